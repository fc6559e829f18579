//! Corrects the input of the mouse, the keys and fingers before any panel reads it.

pub mod double_clicks;
pub mod fingers;
mod keys;
#[cfg(target_family = "wasm")]
mod on_screen_keyboard;
mod shortcuts;

use bevy::prelude::App;
pub use double_clicks::Repeatable;
pub use keys::{escape_is_free, focused, was_down};
pub use shortcuts::for_this_keyboard;

pub fn plugin(app: &mut App) {
    app.add_plugins((double_clicks::plugin, fingers::plugin, keys::plugin));
    #[cfg(target_family = "wasm")]
    app.add_plugins(on_screen_keyboard::plugin);
}
