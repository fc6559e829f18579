//! Gives each window the game's icon.

use bevy::ecs::system::NonSendMarker;
use bevy::prelude::*;
use bevy::window::WindowCreated;
use bevy::winit::WINIT_WINDOWS;
use winit::window::Icon;

pub fn plugin(app: &mut App) {
    app.add_systems(Update, set_the_icon);
}

fn set_the_icon(mut new_windows: MessageReader<WindowCreated>, _on_the_main_thread: NonSendMarker) {
    for new in new_windows.read() {
        let picture = image::load_from_memory(shiftboss_assets::ICON).expect("it is built in").into_rgba8();
        let icon = Icon::from_rgba(picture.to_vec(), picture.width(), picture.height()).ok();
        WINIT_WINDOWS.with_borrow(|open| _ = open.get_window(new.window).map(|window| window.set_window_icon(icon)));
    }
}
