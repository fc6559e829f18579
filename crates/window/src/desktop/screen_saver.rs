//! Keeps the screen from blanking while the booth is open.

use crate::screens::booth::Booth;
use bevy::prelude::*;
use std::sync::mpsc::{Sender, channel};

pub fn plugin(app: &mut App) {
    app.add_systems(Update, |booth: Option<Res<Booth>>, mut hold: Local<Option<Sender<()>>>| {
        *hold = booth.map(|_| hold.take().unwrap_or_else(hold_off_the_screen_savers));
    });
}

/// Holds them off until the result is dropped. It has a thread, since a desktop can be slow to answer.
fn hold_off_the_screen_savers() -> Sender<()> {
    let (hold, released) = channel();
    std::thread::spawn(move || {
        #[cfg(target_os = "linux")]
        let _x11s_own = suspend_x11s_own();
        // A desktop with no such service has nothing to hold off.
        let _the_desktops = keepawake::Builder::default()
            .display(true)
            .reason("The booth is open")
            .app_name("Shiftboss")
            .app_reverse_domain("shiftboss")
            .create();
        _ = released.recv();
    });
    hold
}

/// The X server neither blanks the screen nor powers it down while this connection is open.
#[cfg(target_os = "linux")]
fn suspend_x11s_own() -> Option<impl Sized> {
    use x11rb::protocol::screensaver::ConnectionExt;
    let (x11, _) = x11rb::connect(None).ok()?;
    x11.screensaver_suspend(1).ok()?.check().ok()?;
    Some(x11)
}
