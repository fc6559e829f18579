//! Opens a sheet, a save, a players' file or their plans from any screen: by the dialog, from the recent files, or dropped on the window.

use crate::panels::context::Exit;
use crate::panels::context::state::PanelState;
use crate::panels::dm::replies;
use crate::panels::remote::Remote;
use crate::screen_state::Screen;
use crate::screens::booth::Booth;
use crate::screens::context::file_opener::FileOpener;
use crate::screens::context::{GameSources, ScreenContext};
use crate::screens::leaving::Departure;
use crate::screens::sheet::SheetForm;
use crate::session::Session;
use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;
use shiftboss_files::{Contents, Fault, reply};

pub fn plugin(app: &mut App) {
    let has_loaded =
        |screen: Res<State<Screen>>| !matches!(screen.get(), Screen::Loading | Screen::Failed | Screen::Loaded);
    app.init_resource::<FileOpener>()
        .add_systems(Update, catch_dropped_files)
        .add_systems(EguiPrimaryContextPass, open_files.run_if(resource_exists::<GameSources>.and_then(has_loaded)));
}

/// What is dropped on the booth is ignored: visitors are not to reach files.
fn catch_dropped_files(
    mut drops: MessageReader<FileDragAndDrop>,
    mut opener: ResMut<FileOpener>,
    booth: Option<Res<Booth>>,
) {
    let on_the_window = drops.read().filter_map(|drop| match drop {
        FileDragAndDrop::DroppedFile { path_buf, .. } => Some(path_buf.clone()),
        _ => None,
    });
    #[cfg(target_family = "wasm")]
    let on_the_window = on_the_window.chain(shiftboss_files::page::take_dropped().map(Into::into));
    if let Some(path) = on_the_window.last().filter(|_| booth.is_none()) {
        opener.waiting = Some(path);
    }
}

fn open_files(
    mut context: ScreenContext,
    (sources, screen): (Res<GameSources>, Res<State<Screen>>),
    mut opener: ResMut<FileOpener>,
    (mut departure, mut form): (ResMut<Departure>, ResMut<SheetForm>),
    (session, panels): (Option<ResMut<Session>>, Option<ResMut<PanelState>>),
) {
    let ui = context.ui();
    opener.tell_what_is_wrong(&ui);
    if let Some(path) = opener.picker.show(ui.ctx()).or(opener.waiting.take()) {
        departure.ask(Exit::ToFile(path));
    }
    let Some((path, for_the_form)) = opener.to_open.take() else { return };
    let contents = Contents::read(&path);
    if let Ok(Contents::Sheet(_, file)) = &contents
        && reply::is_in(&file.text)
    {
        let dms_game =
            session.zip(panels).filter(|(session, _)| session.view.secrets.is_some() && *screen.get() == Screen::Play);
        let has_no_game = || {
            Fault::of(&path, "holds the players' plans").remedy("Open their game as its DM, and then open this again.")
        };
        opener.fault = dms_game
            .map_or_else(
                || Err(has_no_game()),
                |(mut session, mut panels)| replies::receive(&file.text, &mut session, &mut panels),
            )
            .err();
        return;
    }
    let opened = contents.and_then(|contents| match &contents {
        _ if let Some(file) = contents.players_file() => file.map(|file| {
            context.commands.insert_resource(Remote::of(file, Some(sources.save_folder.unsent_plans_file())));
            context.leave_for(Screen::Remote);
        }),
        Contents::Sheet(_, source) if for_the_form || *screen.get() == Screen::Sheet => {
            form.open(&path, source, &sources).map(|()| context.leave_for(Screen::Sheet))
        }
        _ => contents.open(&sources.overrides).map(|game| {
            opener.doubts = contents.doubts();
            context.begin(Session::on_new_slot(game, &sources.save_folder));
        }),
    });
    opener.fault = opened.map(|()| sources.save_folder.remember(&path)).err();
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_dropped_file_waits_to_be_opened_and_one_that_only_passes_over_does_not() {
        let mut app = App::new();
        app.add_message::<FileDragAndDrop>().init_resource::<FileOpener>().add_systems(Update, catch_dropped_files);
        let window = Entity::PLACEHOLDER;
        app.world_mut().write_message(FileDragAndDrop::DroppedFile { window, path_buf: "mine.toml".into() });
        app.world_mut().write_message(FileDragAndDrop::HoveredFile { window, path_buf: "other.toml".into() });
        app.update();
        assert_eq!(app.world().resource::<FileOpener>().waiting, Some("mine.toml".into()));
    }
}
