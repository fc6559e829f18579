//! The window. It sends the same orders and reads the same views as the command line.

// A Bevy system names its data in its parameter types.
#![allow(clippy::type_complexity)]

mod app;
mod assets;
mod audience;
mod auto_quality;
mod capture;
#[cfg(not(target_family = "wasm"))]
mod desktop;
mod failure;
pub mod frame_timing;
mod graphics;
mod os_window;
mod pacing;
mod panels;
mod players_window;
mod probe;
mod scene;
mod screen_state;
mod screens;
mod session;
mod settings;
#[cfg(any(test, feature = "sound"))]
mod sound;
mod stillness;
mod ui;
mod zoom;

use crate::scene::diorama::Diorama;
use crate::scene::walk::Walker;
use crate::screens::booth::Booth;
use crate::screens::context::GameSources;
use crate::screens::context::file_opener::FileOpener;
use crate::session::Session;
use crate::settings::preferences::Preferences;
use bevy::prelude::*;
use bevy::window::WindowMode;
use shiftboss_exhibits::booth::BoothTerms;
use shiftboss_files::picture::PictureSubject;
use shiftboss_files::players_file::PlayersFile;
use shiftboss_files::save_folder::SaveFolder;
use shiftboss_files::{Fault, Overrides};
use shiftboss_game::Game;
use std::path::PathBuf;

/// A web page has only one canvas, and cannot be quit.
const IN_A_BROWSER: bool = cfg!(target_family = "wasm");

/// Opens the window on the given game, with its file's warnings, or else on the title screen.
pub fn play(opened: Option<(PathBuf, Game, Vec<Fault>)>, overrides: Overrides) -> Result<(), Fault> {
    let save_folder = SaveFolder::of_this_user();
    let sources = GameSources::new(save_folder.clone(), overrides)?;
    let mut app = app::game_window(crate::os_window::ordinary_window())?;
    if let Some((path, game, doubts)) = opened {
        app.world_mut().resource_mut::<FileOpener>().doubts = doubts;
        save_folder.remember(&path);
        app.insert_resource(Session::on_new_slot(game, &save_folder));
    }
    run_interactive(app, sources, &save_folder)
}

/// Opens the window on a players' file.
pub fn show_a_players_file(path: PathBuf, file: PlayersFile, overrides: Overrides) -> Result<(), Fault> {
    let save_folder = SaveFolder::of_this_user();
    let sources = GameSources::new(save_folder.clone(), overrides)?;
    let mut app = app::game_window(crate::os_window::ordinary_window())?;
    save_folder.remember(&path);
    app.insert_resource(panels::remote::Remote::of(file, Some(save_folder.unsent_plans_file())));
    run_interactive(app, sources, &save_folder)
}

/// Opens the window on the mine that a visitor has taken home from the booth.
pub fn play_on_from_the_booth((game, is_as_he_left_it): (Game, bool), overrides: Overrides) -> Result<(), Fault> {
    let save_folder = SaveFolder::of_this_user();
    let sources = GameSources::new(save_folder.clone(), overrides)?;
    let mut app = app::game_window(crate::os_window::ordinary_window())?;
    let mut session = Session::on_new_slot(game, &save_folder);
    let greeting = match is_as_he_left_it {
        true => "This is your mine from the booth. Drag your gang to a pin, and run on.",
        false => "This mine was dug with another version of Shiftboss, and has come out a little differently.",
    };
    session.remarks.say(greeting, !is_as_he_left_it);
    app.insert_resource(session);
    run_interactive(app, sources, &save_folder)
}

/// Opens the booth. Only the presenter's key chord exits it.
pub fn kiosk(terms: BoothTerms, fills_the_screen: bool, overrides: Overrides) -> Result<(), Fault> {
    let save_folder = SaveFolder::of_this_user();
    let sources = GameSources::new(save_folder.clone(), overrides)?;
    let booth = Booth::open(terms, true, &sources)?;
    let mut window = crate::os_window::ordinary_window();
    if fills_the_screen {
        window.mode = WindowMode::BorderlessFullscreen(MonitorSelection::Primary);
    }
    let mut app = app::game_window(window)?;
    app.insert_resource(booth);
    run_interactive(app, sources, &save_folder)
}

fn run_interactive(mut app: App, sources: GameSources, save_folder: &SaveFolder) -> Result<(), Fault> {
    app.insert_resource(sources)
        .insert_resource(Preferences::kept_in(save_folder.settings_file()))
        .add_plugins((probe::plugin, pacing::plugin));
    #[cfg(not(target_family = "wasm"))]
    app.add_plugins(desktop::plugin);
    #[cfg(feature = "sound")]
    app.add_plugins(sound::speaker::plugin);
    app::run(app)
}

/// Draws the window once, and writes it to a PNG file. A bare picture has no panels and no words. Nothing is saved.
pub fn screenshot(
    game: Game,
    with_secrets: bool,
    (subject, is_bare): (PictureSubject, bool),
    size: [u32; 2],
    out: PathBuf,
) -> Result<(), Fault> {
    let mut session = Session::of(game, None);
    if subject == PictureSubject::Walk && Walker::at_the_mouth(&Diorama::of(session.view.known.clone())).is_none() {
        let remedy = "A placer has no workings. For a mine that is not begun, play on with --weeks.";
        return Err(Fault::new("there is nowhere to walk: no way in is open").remedy(remedy));
    }
    let mut app = app::game_window(crate::os_window::fixed_window(size))?;
    session.show_secrets(with_secrets);
    app.insert_resource(session).add_plugins(capture::Capture { out, subject, is_bare });
    app::run(app)
}
