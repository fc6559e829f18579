//! Corrects the mouse's and the keyboard's input before any panel reads it.

pub mod double_clicks;
mod keys;

use bevy::prelude::App;
pub use double_clicks::Repeatable;
pub use keys::{escape_is_free, focused, was_down};

pub fn plugin(app: &mut App) {
    app.add_plugins((double_clicks::plugin, keys::plugin));
}
