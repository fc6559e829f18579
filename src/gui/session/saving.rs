//! Getting a session into a file: by itself, when asked, and as a copy.

use super::Session;
use crate::gui::IN_A_BROWSER;

/// While it runs, and at most this often. A browser's tab is closed with no time to save.
const AUTOSAVE_SECONDS: f32 = if IN_A_BROWSER { 3.0 } else { 20.0 };

impl Session {
    pub(super) fn autosave_when_due(&mut self, seconds: f32) {
        self.unsaved_seconds = self.unsaved_seconds.map(|waited| waited + seconds);
        // A tab that is then hidden draws no more frames.
        let cannot_wait = IN_A_BROWSER && !self.running && !self.is_walking() && self.unsaved_seconds.is_some();
        if (cannot_wait || self.unsaved_seconds > Some(AUTOSAVE_SECONDS)) && self.question().is_none() {
            self.autosave();
        }
    }

    /// Returns whether all that has been played is now in a file.
    pub fn autosave(&mut self) -> bool {
        // A save holds no half-done action, such as an absence that waits for a die.
        if self.question().is_some() {
            self.answer(crate::game::Reply::StopHere);
        }
        let Some(slot) = self.slot.as_ref().filter(|_| self.unsaved_seconds.is_some()) else { return true };
        let failure = slot.autosave(&self.game).err();
        self.unsaved_seconds = failure.as_ref().map(|_| 0.0);
        failure.inspect(|fault| self.say(format!("The autosave failed. {fault}"), true)).is_none()
    }

    pub fn save_a_copy(&mut self, path: &std::path::Path) {
        match crate::files::save::write(&self.game, path) {
            Ok(()) => self.say(format!("A copy is saved as {}", path.display()), false),
            Err(fault) => self.say(format!("Not saved. {fault}"), true),
        }
    }

    pub fn save(&mut self) {
        match self.slot.as_ref().map(|slot| slot.save(&self.game)) {
            Some(Ok(path)) => {
                self.unsaved_seconds = None;
                self.say(format!("Saved as {}", path.display()), false);
            }
            Some(Err(fault)) => self.say(format!("Not saved. {fault}"), true),
            None => {}
        }
    }
}
