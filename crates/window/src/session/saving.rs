//! Getting a session into a file: by itself, when asked, and as a copy.

use crate::IN_A_BROWSER;
use crate::session::Session;
use shiftboss_files::save_folder::{Slot, Writer};
use shiftboss_files::{Fault, save, store};
use std::path::Path;

/// The time between autosaves. It is short in a browser, since a closing tab gives no chance to save.
const AUTOSAVE_SECONDS: f32 = if IN_A_BROWSER { 3.0 } else { 20.0 };

/// Another window has opened this game, and is now the one that saves it.
#[derive(Clone)]
pub struct Takeover {
    pub slot: Slot,
    /// Whether this window has had to move its play to a slot of its own.
    pub is_kept_apart: bool,
}

fn outcome_of_saving() -> Option<Result<(), String>> {
    let refused = |why| format!("Not saved: this browser is not keeping files ({why}). Use “Download the save”.");
    store::outcome_of_writing().map(|outcome| outcome.map_err(refused))
}

impl Session {
    pub(super) fn autosave_when_due(&mut self, seconds: f32) {
        self.unsaved_seconds = self.unsaved_seconds.map(|waited| waited + seconds);
        let is_still = !self.running && !self.is_walking() || self.question().is_some();
        // A browser saves as soon as play stops, since a hidden tab runs no more frames.
        if IN_A_BROWSER && is_still || self.unsaved_seconds > Some(AUTOSAVE_SECONDS) {
            self.autosave_or_warn();
        }
    }

    pub fn autosave_or_warn(&mut self) {
        if let Err(fault) = self.autosave() {
            self.remarks.say(format!("The autosave failed. {fault}"), true);
        }
    }

    /// Saves any unsaved play.
    pub fn autosave(&mut self) -> Result<(), Fault> {
        if self.unsaved_seconds.is_none() {
            return Ok(());
        }
        self.move_if_displaced();
        let written = self.writer.as_ref().map_or(Ok(()), |writer| writer.autosave(&self.game).map(drop));
        self.unsaved_seconds = written.is_err().then_some(0.0);
        written
    }

    pub fn save(&mut self) {
        self.move_if_displaced();
        match self.writer.as_ref().map(|writer| writer.save(&self.game)) {
            Some(Ok(path)) => {
                self.unsaved_seconds = None;
                self.remarks.say_when_done(outcome_of_saving, format!("Saved as {}", path.display()));
            }
            Some(Err(fault)) => self.remarks.say(format!("Not saved. {fault}"), true),
            None => {}
        }
    }

    pub fn write_the_players_file(&mut self, path: &Path) -> Result<(), Fault> {
        shiftboss_files::export::write_the_players_file(&mut self.game, self.view.known.focus, path)
    }

    pub fn save_a_copy(&mut self, path: &Path) {
        match save::write(&self.game, path) {
            Ok(()) => self.remarks.say(format!("A copy is saved as {}", path.display()), false),
            Err(fault) => self.remarks.say(format!("Not saved. {fault}"), true),
        }
    }

    /// Marks the game as saved, so that the player can leave one that cannot be.
    pub fn give_up_saving(&mut self) {
        self.unsaved_seconds = None;
    }

    /// Stops the clock if another window has taken the game over, and keeps whatever was played only here.
    pub fn look_for_a_takeover(&mut self) {
        let Some(writer) = self.writer.as_ref().filter(|writer| self.takeover.is_none() && writer.is_displaced())
        else {
            return;
        };
        self.takeover = Some(Takeover { slot: writer.slot.clone(), is_kept_apart: false });
        self.running = false;
        self.autosave_or_warn();
    }

    /// Answers a takeover by continuing this window's game in a slot of its own.
    pub fn continue_in_new_slot(&mut self) {
        self.unsaved_seconds.get_or_insert(0.0);
        self.autosave_or_warn();
        self.takeover = None;
    }

    fn move_if_displaced(&mut self) {
        if let Some(Writer { slot, .. }) = self.writer.take_if(|writer| writer.is_displaced()) {
            self.writer = Some(slot.save_folder().new_slot(&self.name()));
            (self.takeover, self.running) = (Some(Takeover { slot, is_kept_apart: true }), false);
        }
    }
}

/// Some ways of quitting, such as Cmd+Q on macOS, run no more frames. Bevy still drops its resources.
impl Drop for Session {
    fn drop(&mut self) {
        // A panic may have left the game half changed.
        if !std::thread::panicking()
            && let Err(fault) = self.autosave()
        {
            eprintln!("The game is not saved. {fault}");
        }
    }
}
