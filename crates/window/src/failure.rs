//! How a system stops the app with a message.

use bevy::prelude::*;
use shiftboss_files::Fault;
use std::sync::{Arc, OnceLock};

/// Why the app had to stop. Running an app consumes it, so this is shared with whoever ran it.
#[derive(Resource, Clone, Default)]
pub struct Failure(pub Arc<OnceLock<Fault>>);

impl Failure {
    pub fn stop(&self, fault: Fault, exit: &mut MessageWriter<AppExit>) {
        self.0.get_or_init(|| fault);
        exit.write(AppExit::error());
    }
}
