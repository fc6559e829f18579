//! How long nothing has moved in the window.

use bevy::prelude::*;

#[derive(Resource, Default)]
pub struct IdleTimer {
    pub seconds: f32,
    pub is_dozing: bool,
}

impl IdleTimer {
    pub fn reset_idle_time(&mut self) {
        self.seconds = 0.0;
    }
}
