//! What the game asks of a desktop, and has no use for in a browser.

mod icon;
mod screen_readers;
mod screen_saver;

use bevy::prelude::App;

pub fn plugin(app: &mut App) {
    app.add_plugins((icon::plugin, screen_readers::plugin, screen_saver::plugin));
}
