//! The screens, and the ways from one to another.

pub mod bench;
pub mod booth;
pub mod context;
pub mod leaving;
pub mod new_campaign;
pub mod new_game;
pub mod opening;
pub mod play;
pub mod remote;
pub mod saved_games;
pub mod sheet;
pub mod takeover;
pub mod title;

use crate::screen_state::Screen;
use crate::screens::booth::home;
use crate::session::Session;
use bevy::prelude::*;

pub fn plugin(app: &mut App) {
    app.init_state::<Screen>()
        .add_plugins((
            title::plugin,
            new_campaign::plugin,
            new_game::plugin,
            sheet::plugin,
            play::plugin,
            remote::plugin,
            opening::plugin,
            leaving::plugin,
            takeover::plugin,
            booth::plugin,
            bench::plugin,
        ))
        .add_systems(OnEnter(Screen::Loaded), open_the_first_screen);
}

fn open_the_first_screen(
    (session, remote): (Option<Res<Session>>, Option<Res<crate::panels::remote::Remote>>),
    booth: Option<Res<booth::Booth>>,
    mut screen: ResMut<NextState<Screen>>,
) {
    screen.set(if session.is_some() {
        Screen::Play
    } else if remote.is_some() {
        Screen::Remote
    } else {
        home(booth.as_deref())
    });
    #[cfg(target_family = "wasm")]
    shiftboss_files::page::ready();
}
