//! The window. It sends the same orders and reads the same views as the command line.

mod app;
mod assets;
mod audience;
mod capture;
mod clipboard;
pub mod frame_timing;
mod graphics;
mod ink;
mod input;
mod pacing;
mod panels;
#[cfg_attr(target_family = "wasm", path = "picker_in_a_browser.rs")]
mod picker;
mod preferences;
mod probe;
mod quality;
mod rules_editor;
mod scene;
mod screens;
mod session;
#[cfg(any(test, feature = "sound"))]
mod sound;
mod theme;
mod widgets;

use crate::booth::Terms;
use crate::files::picture::Subject;
use crate::files::shelf::Shelf;
use crate::files::{Fault, Overrides};
use crate::game::Game;
use bevy::prelude::*;
use bevy::window::WindowMode;
use screens::Lobby;
use screens::booth::Booth;
use screens::opening::Doorway;
use session::Session;
use std::path::PathBuf;

/// A page has one canvas, and cannot be quit.
const IN_A_BROWSER: bool = cfg!(target_family = "wasm");

/// Opens the window, on the title screen unless there is a game to show, with what is doubtful in its file.
pub fn play(opened: Option<(PathBuf, Game, Vec<Fault>)>, overrides: Overrides) -> Result<(), Fault> {
    let shelf = Shelf::of_this_user();
    let lobby = Lobby::new(shelf.clone(), overrides)?;
    let mut app = app::game_window(app::ordinary_window())?;
    if let Some((path, game, doubts)) = opened {
        app.world_mut().resource_mut::<Doorway>().doubts = doubts;
        shelf.remember(&path);
        app.insert_resource(Session::on_new_slot(game, &shelf));
    }
    run_for_people(app, lobby, &shelf)
}

/// Opens the booth, which only the presenter's chord can leave.
pub fn kiosk(terms: Terms, fills_the_screen: bool, overrides: Overrides) -> Result<(), Fault> {
    let shelf = Shelf::of_this_user();
    let lobby = Lobby::new(shelf.clone(), overrides)?;
    let booth = Booth::open(terms, true, &lobby)?;
    let mut window = app::ordinary_window();
    if fills_the_screen {
        window.mode = WindowMode::BorderlessFullscreen(MonitorSelection::Primary);
    }
    let mut app = app::game_window(window)?;
    app.insert_resource(booth);
    run_for_people(app, lobby, &shelf)
}

fn run_for_people(mut app: App, lobby: Lobby, shelf: &Shelf) -> Result<(), Fault> {
    app.insert_resource(lobby)
        .insert_resource(preferences::Preferences::kept_in(shelf.settings_file()))
        .add_plugins((probe::plugin, pacing::plugin));
    #[cfg(feature = "sound")]
    app.add_plugins(sound::speaker::plugin);
    app::run(app)
}

/// Draws the window once, and writes it to a PNG file. Nothing is saved.
pub fn screenshot(game: Game, with_secrets: bool, subject: Subject, size: [u32; 2], out: PathBuf) -> Result<(), Fault> {
    let mut app = app::game_window(app::fixed_window(size))?;
    let mut session = Session::of(game, None);
    session.show_secrets(with_secrets);
    app.insert_resource(session).add_plugins(capture::Capture { out, subject });
    app::run(app)
}
