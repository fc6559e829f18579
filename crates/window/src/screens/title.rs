//! The title screen: New, Continue and the examples, in front of a mine at work.

use crate::IN_A_BROWSER;
use crate::screen_state::Screen;
use crate::screens::booth::Booth;
use crate::screens::context::file_opener::FileOpener;
use crate::screens::context::{GameSources, ScreenContext, form_panel, rig_beside};
use crate::screens::saved_games::{SavedGames, SavedGamesResult, describe};
use crate::session::Session;
use crate::settings::preferences::Preferences;
use crate::settings::quality::Quality;
use crate::ui::overlays::dialog;
use crate::ui::phone::OnAPhone;
use crate::ui::theme::{self, CHALK, DUST, LAMP};
use crate::ui::widgets::{Reckoned, Widgets, icon, primary_button, write_up_to};
use bevy::prelude::{
    App, AppExit, Commands, IntoScheduleConfigs, MessageWriter, OnEnter, Res, ResMut, Resource, SystemCondition,
    Update, in_state,
};
use bevy::time::common_conditions::on_real_timer;
use bevy_egui::EguiPrimaryContextPass;
use bevy_egui::egui::{self, Align, Align2, Button, Layout, Margin, Response, RichText, Ui, vec2};
use shiftboss_exhibits::booth::BoothTerms;
use shiftboss_files::examples::EXAMPLES;
use shiftboss_files::save_folder::{Slot, file_name};
use shiftboss_files::{Fault, Overrides, has_extension};
use shiftboss_game::views::OPENING;
use shiftboss_rules::exploring::DungeonKind;
use shiftboss_rules::named::Named;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

const WIDTH: f32 = 400.0;
const CREDIT: &str = "Unofficial. It plays the mining rules of the AD&D Dungeoneer's Survival Guide.";

pub fn plugin(app: &mut App) {
    // Refreshes each second, since another window may be saving the game.
    let now_and_then = in_state(Screen::Title).and_then(on_real_timer(Duration::from_secs(1)));
    app.add_systems(OnEnter(Screen::Title), (set_the_scene, list_the_save_folder).chain())
        .add_systems(Update, list_the_save_folder.run_if(now_and_then))
        .add_systems(EguiPrimaryContextPass, offer_games.run_if(in_state(Screen::Title)));
}

#[derive(Resource, Default)]
struct Offers {
    /// The latest game's slot, when it was written, and its description.
    last_game: Option<(Slot, Option<Duration>, String)>,
    recent_files: Vec<PathBuf>,
    saved_games: Option<SavedGames>,
    settings_are_open: bool,
    fault: Option<Fault>,
}

fn set_the_scene(mut commands: Commands, mut context: ScreenContext) {
    let backdrop = EXAMPLES[0].found(&Overrides { seed: Some(1), rules: None }).expect("the examples are tested");
    context.show(Arc::new(backdrop.players_view()), rig_beside(WIDTH / 1280.0));
    commands.insert_resource(Offers::default());
}

fn list_the_save_folder(sources: Res<GameSources>, mut offers: ResMut<Offers>) {
    let earlier = offers.last_game.take();
    offers.recent_files = sources.save_folder.recent_files();
    offers.last_game = sources.save_folder.last_game().map(|slot| {
        let written = slot.last_written();
        earlier.filter(|(other, when, _)| (other, *when) == (&slot, written)).unwrap_or_else(|| {
            let line = describe(&slot);
            (slot, written, line)
        })
    });
}

/// Returns the game that is picked from the list, if the list is open.
fn offer_the_saved_games(
    ui: &Ui,
    offers: &mut Offers,
    sources: &GameSources,
    opener: &mut FileOpener,
) -> Option<Session> {
    let list = offers.saved_games.as_mut()?;
    match list.show(ui)? {
        SavedGamesResult::Chosen(slot) if slot.holds_a_game() => {
            return Session::resume(slot, &sources.overrides).map_err(|fault| list.fault = Some(fault)).ok();
        }
        SavedGamesResult::Chosen(slot) => opener.to_open = Some((slot.sheet_path(), true)),
        SavedGamesResult::Closed => {}
    }
    // The latest game may have been renamed in the list.
    offers.last_game.iter_mut().for_each(|(slot, _, line)| *line = describe(slot));
    offers.saved_games = None;
    None
}

/// A wide button with an icon, a name, and a line under it.
fn tile(ui: &mut Ui, icon: &str, name: &str, line: &str) -> Response {
    let response = ui.add_sized([ui.available_width(), 48.0], Button::new(""));
    let (painter, left) = (ui.painter_at(response.rect.shrink(6.0)), response.rect.left_center());
    painter.text(left + vec2(25.0, 0.0), Align2::CENTER_CENTER, icon, theme::plain(24.0), LAMP);
    painter.text(left + vec2(50.0, -9.0), Align2::LEFT_CENTER, name, theme::bold(15.5), CHALK);
    write_up_to(&painter, left + vec2(50.0, 10.0), response.rect.right() - 6.0, line, (theme::plain(12.5), DUST));
    response
}

fn button(icon: &str, name: &str) -> Button<'static> {
    Button::new(format!("{icon} {name}")).min_size(vec2(0.0, 34.0))
}

fn offer_the_presenters_screens(
    ui: &mut Ui,
    context: &mut ScreenContext,
    sources: &GameSources,
    fault: &mut Option<Fault>,
) {
    ui.section("For a presenter");
    ui.row(|ui| {
        if ui
            .add(button(icon::TIMER, "The three-minute game"))
            .on_hover_text("As it is played in a convention booth")
            .clicked()
        {
            match Booth::open(BoothTerms::USUAL, false, sources) {
                Ok(booth) => {
                    context.commands.insert_resource(booth);
                    context.screen.set(Screen::Booth);
                }
                Err(why) => *fault = Some(why),
            }
        }
        if ui.add(button(icon::DICE_FIVE, "Rules bench")).on_hover_text("Show any table with a real die").clicked() {
            context.screen.set(Screen::Bench);
        }
    });
}

/// Returns whether the form is asked for.
fn offer_the_dms_files(ui: &mut Ui, recent_files: &[PathBuf], opener: &mut FileOpener) -> bool {
    ui.section("For the DM");
    let row = ui.row(|ui| {
        let form =
            ui.add(button(icon::NOTE_PENCIL, "The party's mine")).on_hover_text("Describe it in a form").clicked();
        if ui
            .add(button(icon::FOLDER_OPEN, "Open…"))
            .on_hover_text("A sheet, a save or a players' file. You can also drop one on this window.")
            .clicked()
        {
            opener.ask_for_a_file();
        }
        let recent = ui.add_enabled(!recent_files.is_empty(), button(icon::CLOCK_COUNTER_CLOCKWISE, "Recent"));
        egui::Popup::menu(&recent).show(|ui| {
            for path in recent_files {
                ui.row(|ui| {
                    let is_a_sheet = !has_extension(path, "json") && !has_extension(path, "shiftboss");
                    let edit = ui
                        .add_enabled(is_a_sheet, Button::new(icon::PENCIL_SIMPLE))
                        .named("Edit it in the form")
                        .clicked();
                    if ui.button(file_name(path)).on_hover_text(path.display().to_string()).clicked() || edit {
                        opener.to_open = Some((path.clone(), edit));
                    }
                });
            }
        });
        form
    });
    row.inner
}

fn offer_games(
    mut context: ScreenContext,
    sources: Res<GameSources>,
    mut opener: ResMut<FileOpener>,
    mut offers: ResMut<Offers>,
    (quality, mut preferences): (Res<Quality>, ResMut<Preferences>),
    mut exit: MessageWriter<AppExit>,
) {
    if offers.settings_are_open {
        let mut is_done = false;
        is_done |= dialog(&context.ui(), "settings", theme::stone(), 400.0, |ui| {
            preferences.offer(ui, &quality);
            is_done = ui.primary("Done").clicked();
        });
        offers.settings_are_open = !is_done;
    }
    let mut chosen = offer_the_saved_games(&context.ui(), &mut offers, &sources, &mut opener).map(Ok);
    let whole = &mut context.ui();
    let menu = |ui: &mut Ui| {
        ui.label(
            RichText::new("Shiftboss").font(theme::display(if ui.is_a_phone() { 46.0 } else { 66.0 })).color(LAMP),
        );
        ui.add_space(-12.0);
        ui.label(
            RichText::new("Sink a shaft. Follow the vein. Mind the roof.").font(theme::display(if ui.is_a_phone() {
                15.0
            } else {
                17.5
            })),
        );
        ui.add_space(6.0);
        ui.horizontal(|ui| {
            let campaign = ui.add_sized([0.58 * ui.available_width(), 46.0], primary_button(format!("{}  The mountain", icon::MOUNTAINS), 18.0));
            if campaign.on_hover_text("Read the rock, dig where you choose, and pay off a debt. The campaign and the scenarios are here too.").clicked() {
                context.screen.set(Screen::NewCampaign);
            }
            let sandbox =
                ui.add_sized([ui.available_width(), 46.0], Button::new(format!("{}  New mine", icon::SHOVEL)));
            if sandbox.on_hover_text("The book's rules alone, with no goal").clicked() {
                context.screen.set(Screen::NewGame);
            }
        });
        let expedition = tile(ui, icon::DOOR_OPEN, "An expedition", "Ten minutes in what the miners have broken into.");
        egui::Popup::menu(&expedition).width(expedition.rect.width()).show(|ui| {
            for &kind in DungeonKind::ALL {
                if ui.button(format!("Into {}", kind.in_words())).clicked() {
                    chosen = Some(sources.overrides.open_a_breach(Some(kind)).map(|game| {
                        let mut session = Session::on_new_slot(game, &sources.save_folder);
                        session.to_be_entered = Some(OPENING);
                        session
                    }));
                }
            }
        });
        let last_played = offers.last_game.as_ref().map(|(.., line)| line.as_str());
        ui.add_enabled_ui(last_played.is_some(), |ui| {
            if tile(ui, icon::PLAY, "Continue", last_played.unwrap_or("No mine has been saved yet.")).clicked() {
                chosen = sources.save_folder.last_game().map(|slot| Session::resume(slot, &sources.overrides));
            }
        });
        if offer_the_dms_files(ui, &offers.recent_files, &mut opener) {
            context.screen.set(Screen::Sheet);
        }
        offer_the_presenters_screens(ui, &mut context, &sources, &mut offers.fault);
        ui.section("Examples");
        ui.horizontal_wrapped(|ui| {
            for (example, icon) in
                EXAMPLES.iter().zip([icon::COINS, icon::SKETCH_LOGO, icon::WAVES, icon::TREE_STRUCTURE])
            {
                if ui.add(button(icon, example.title)).on_hover_text(example.blurb).clicked() {
                    chosen = Some(
                        example.found(&sources.overrides).map(|game| Session::on_new_slot(game, &sources.save_folder)),
                    );
                }
            }
        });
        if let Some(fault) = offers.fault.as_ref().or(preferences.fault.as_ref()) {
            ui.colored_label(theme::EMBER, format!("{} {fault}", icon::WARNING));
        }
        let mut foot = |ui: &mut Ui| {
            ui.row(|ui| {
                if ui.button(format!("{} Saved games", icon::BOOKS)).clicked() {
                    offers.saved_games = Some(SavedGames::on(&sources.save_folder));
                }
                offers.settings_are_open |= ui.button(format!("{} Settings", icon::GEAR)).clicked();
                if !IN_A_BROWSER && ui.button(format!("{} Quit", icon::SIGN_OUT)).clicked() {
                    exit.write(AppExit::Success);
                }
            });
        };
        if ui.is_a_phone() {
            ui.separator();
            foot(ui);
            ui.note(CREDIT);
        } else {
            ui.with_layout(Layout::bottom_up(Align::Min), |ui| {
                ui.note(CREDIT);
                foot(ui);
            });
        }
    };
    form_panel(whole, "title", WIDTH, Margin::symmetric(26, 20)).show(whole, |ui| ui.scrolled_on_a_phone(menu));
    context.give_the_rest_to_the_scene(whole);
    match chosen {
        Some(Ok(session)) => context.begin(session),
        Some(Err(fault)) => offers.fault = Some(fault),
        None => {}
    }
}
