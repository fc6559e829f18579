//! The title screen: New, Continue and the examples, in front of a mine at work.

use super::booth::Booth;
use super::opening::Doorway;
use super::{Lobby, Screen, Theatre, rig_beside};
use crate::booth::Terms;
use crate::delve::outset::OPENING;
use crate::files::examples::EXAMPLES;
use crate::files::shelf::ShelvedGame;
use crate::files::shelf::file_name;
use crate::files::{self, Fault, Overrides};
use crate::gui::IN_A_BROWSER;
use crate::gui::preferences::Preferences;
use crate::gui::quality::Quality;
use crate::gui::session::Session;
use crate::gui::theme::{self, CHALK, DUST, LAMP, STONE};
use crate::gui::widgets::{Widgets, dialog, icon, primary_button};
use crate::rules::exploring::DungeonKind;
use crate::rules::named::Named;
use bevy::prelude::{
    App, AppExit, Commands, IntoScheduleConfigs, MessageWriter, OnEnter, Res, ResMut, Resource, in_state,
};
use bevy_egui::EguiPrimaryContextPass;
use bevy_egui::egui::{self, Align, Align2, Button, Frame, Layout, Margin, Response, RichText, Ui, vec2};
use std::path::PathBuf;
use std::sync::Arc;

const WIDTH: f32 = 400.0;

/// Reading every save on a full shelf would hold up the screen.
const GAMES_LISTED: usize = 12;

pub fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Screen::Title), set_the_scene)
        .add_systems(EguiPrimaryContextPass, offer_games.run_if(in_state(Screen::Title)));
}

#[derive(Resource)]
struct Offers {
    /// Each with a line that says where it stands.
    games: Vec<(ShelvedGame, String)>,
    recent_files: Vec<PathBuf>,
    listing_games: bool,
    settings_are_open: bool,
    fault: Option<Fault>,
}

/// The latest of a game's files that is whole, and the fault of the latest if that one is not.
fn reopen(shelved: &ShelvedGame, overrides: &Overrides) -> Result<Session, Fault> {
    let mut attempts = shelved.files.iter().map(|path| files::open(path, overrides));
    let session = |game| Session::of(game, Some(shelved.slot.clone()));
    attempts.next().expect("a shelved game has a file").map(session).or_else(|fault| {
        let mut session = attempts.find_map(Result::ok).map(session).ok_or(fault.clone())?;
        session.say(format!("An earlier save is open instead of the latest. {fault}"), true);
        Ok(session)
    })
}

fn set_the_scene(mut commands: Commands, mut theatre: Theatre, lobby: Res<Lobby>) {
    let backdrop = EXAMPLES[0].found(&Overrides { seed: Some(1), rules: None }).expect("the examples are tested");
    theatre.show(Arc::new(backdrop.players_view()), rig_beside(WIDTH / 1280.0));
    let describe = |shelved: ShelvedGame| {
        let line = reopen(&shelved, &Overrides::default()).map_or("A save that cannot be opened".into(), |session| {
            format!("{}, week {}", session.name(), session.view.known.now.week())
        });
        (shelved, line)
    };
    let games = lobby.shelf.games().into_iter().take(GAMES_LISTED).map(describe).collect();
    commands.insert_resource(Offers {
        games,
        recent_files: lobby.shelf.recent_files(),
        listing_games: false,
        settings_are_open: false,
        fault: None,
    });
}

/// A wide button with an icon, a name, and a line under it.
fn tile(ui: &mut Ui, icon: &str, name: &str, line: &str) -> Response {
    let response = ui.add_sized([ui.available_width(), 48.0], Button::new(""));
    let (painter, left) = (ui.painter_at(response.rect.shrink(6.0)), response.rect.left_center());
    painter.text(left + vec2(25.0, 0.0), Align2::CENTER_CENTER, icon, theme::plain(24.0), LAMP);
    painter.text(left + vec2(50.0, -9.0), Align2::LEFT_CENTER, name, theme::bold(15.5), CHALK);
    painter.text(left + vec2(50.0, 10.0), Align2::LEFT_CENTER, line, theme::plain(12.5), DUST);
    response
}

fn button(icon: &str, name: &str) -> Button<'static> {
    Button::new(format!("{icon} {name}")).min_size(vec2(0.0, 34.0))
}

fn offer_the_presenters_screens(ui: &mut Ui, theatre: &mut Theatre, lobby: &Lobby, fault: &mut Option<Fault>) {
    ui.section("For a presenter");
    ui.horizontal(|ui| {
        if ui
            .add(button(icon::TIMER, "The three-minute game"))
            .on_hover_text("As it is played in a convention booth")
            .clicked()
        {
            match Booth::open(Terms::USUAL, false, lobby) {
                Ok(booth) => {
                    theatre.commands.insert_resource(booth);
                    theatre.screen.set(Screen::Booth);
                }
                Err(why) => *fault = Some(why),
            }
        }
        if ui.add(button(icon::DICE_FIVE, "Rules bench")).on_hover_text("Show any table with a real die").clicked() {
            theatre.screen.set(Screen::Bench);
        }
    });
}

/// Returns whether the form is asked for.
fn offer_the_dms_files(ui: &mut Ui, recent_files: &[PathBuf], door: &mut Doorway) -> bool {
    ui.section("For the DM");
    let row = ui.horizontal(|ui| {
        let form =
            ui.add(button(icon::NOTE_PENCIL, "The party's mine")).on_hover_text("Describe it in a form").clicked();
        if ui
            .add(button(icon::FOLDER_OPEN, "Open…"))
            .on_hover_text("A sheet or a save. You can also drop one on this window.")
            .clicked()
        {
            door.ask_for_a_file();
        }
        let recent = ui.add_enabled(!recent_files.is_empty(), button(icon::CLOCK_COUNTER_CLOCKWISE, "Recent"));
        egui::Popup::menu(&recent).show(|ui| {
            for path in recent_files {
                ui.horizontal(|ui| {
                    let is_a_sheet = path.extension().is_none_or(|extension| extension != "json");
                    let edit = ui
                        .add_enabled(is_a_sheet, Button::new(icon::PENCIL_SIMPLE))
                        .on_hover_text("Edit it in the form")
                        .clicked();
                    if ui.button(file_name(path)).on_hover_text(path.display().to_string()).clicked() || edit {
                        door.knocking = Some((path.clone(), edit));
                    }
                });
            }
        });
        form
    });
    row.inner
}

fn offer_games(
    mut theatre: Theatre,
    lobby: Res<Lobby>,
    mut door: ResMut<Doorway>,
    mut offers: ResMut<Offers>,
    (quality, mut preferences): (Res<Quality>, ResMut<Preferences>),
    mut exit: MessageWriter<AppExit>,
) {
    if offers.settings_are_open {
        let mut is_done = false;
        is_done |= dialog(&theatre.ui(), "settings", theme::stone(), 400.0, |ui| {
            preferences.offer(ui, &quality);
            is_done = ui.primary("Done").clicked();
        });
        offers.settings_are_open = !is_done;
    }
    let mut chosen = None;
    let frame = Frame::NONE.fill(STONE).inner_margin(Margin::symmetric(26, 20));
    egui::Panel::left("title").exact_size(WIDTH).resizable(false).frame(frame).show(&mut theatre.ui(), |ui| {
        ui.label(RichText::new("Shiftboss").font(theme::display(66.0)).color(LAMP));
        ui.add_space(-12.0);
        ui.label(RichText::new("Sink a shaft. Follow the vein. Mind the roof.").font(theme::display(17.5)));
        ui.add_space(6.0);
        ui.horizontal(|ui| {
            let campaign = ui.add_sized([204.0, 46.0], primary_button(format!("{}  Campaign", icon::BANK), 18.0));
            if campaign.on_hover_text("A company with a debt to meet, or one of five scenarios").clicked() {
                theatre.screen.set(Screen::NewCampaign);
            }
            let sandbox =
                ui.add_sized([ui.available_width(), 46.0], Button::new(format!("{}  New mine", icon::SHOVEL)));
            if sandbox.on_hover_text("The book's rules alone, with no goal").clicked() {
                theatre.screen.set(Screen::NewGame);
            }
        });
        let expedition = tile(ui, icon::DOOR_OPEN, "An expedition", "Ten minutes in what the miners have broken into.");
        egui::Popup::menu(&expedition).width(expedition.rect.width()).show(|ui| {
            for &kind in DungeonKind::ALL {
                if ui.button(format!("Into {}", kind.in_words())).clicked() {
                    chosen = Some(lobby.overrides.open_a_breach(Some(kind)).map(|game| {
                        let mut session = Session::on_new_slot(game, &lobby.shelf);
                        session.to_be_entered = Some(OPENING);
                        session
                    }));
                }
            }
        });
        let last_played = offers.games.first();
        ui.add_enabled_ui(last_played.is_some(), |ui| {
            if tile(ui, icon::PLAY, "Continue", last_played.map_or("No mine has been saved yet.", |(_, line)| line))
                .clicked()
            {
                chosen = last_played.map(|(shelved, _)| reopen(shelved, &lobby.overrides));
            }
        });
        if offer_the_dms_files(ui, &offers.recent_files, &mut door) {
            theatre.screen.set(Screen::Sheet);
        }
        offer_the_presenters_screens(ui, &mut theatre, &lobby, &mut offers.fault);
        if offers.listing_games {
            ui.section("Saved mines");
            egui::ScrollArea::vertical().max_height(105.0).show(ui, |ui| {
                for (shelved, line) in &offers.games {
                    if ui.add_sized([ui.available_width(), 28.0], Button::new(line).truncate()).clicked() {
                        chosen = Some(reopen(shelved, &lobby.overrides));
                    }
                }
            });
        } else {
            ui.section("Examples");
            ui.horizontal(|ui| {
                for (example, icon) in EXAMPLES.iter().zip([icon::COINS, icon::SKETCH_LOGO, icon::WAVES]) {
                    if ui.add(button(icon, example.title)).on_hover_text(example.blurb).clicked() {
                        chosen =
                            Some(example.found(&lobby.overrides).map(|game| Session::on_new_slot(game, &lobby.shelf)));
                    }
                }
            });
        }
        if let Some(fault) = offers.fault.as_ref().or(preferences.fault.as_ref()) {
            ui.colored_label(theme::EMBER, format!("{} {fault}", icon::WARNING));
        }
        ui.with_layout(Layout::bottom_up(Align::Min), |ui| {
            ui.note("Unofficial. It plays the mining rules of the AD&D Dungeoneer's Survival Guide.");
            ui.horizontal(|ui| {
                let other_list = if offers.listing_games { "Examples" } else { "Saved mines" };
                if offers.games.len() > 1 && ui.button(other_list).clicked() {
                    offers.listing_games ^= true;
                }
                offers.settings_are_open |= ui.button(format!("{} Settings", icon::GEAR)).clicked();
                if !IN_A_BROWSER && ui.button(format!("{} Quit", icon::SIGN_OUT)).clicked() {
                    exit.write(AppExit::Success);
                }
            });
        });
    });
    match chosen {
        Some(Ok(session)) => theatre.begin(session),
        Some(Err(fault)) => offers.fault = Some(fault),
        None => {}
    }
}
