//! Corrects the mouse's and the keyboard's input before any panel reads it.

mod double_clicks;
mod keys;

pub use double_clicks::{Repeatable, allow_a_second_click};
pub use keys::{escape_is_free, was_down};

use bevy::prelude::App;

pub fn plugin(app: &mut App) {
    app.add_plugins((double_clicks::plugin, keys::plugin));
}
