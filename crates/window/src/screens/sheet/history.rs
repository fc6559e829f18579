//! Undo and redo for the form.

use bevy_egui::egui::Id;
use shiftboss_files::sheet::draft::Draft;

const MOST_STEPS: usize = 200;

pub struct History {
    earlier: Vec<Draft>,
    later: Vec<Draft>,
    now: Draft,
    /// The field that the last change was typed in. All that is typed in one go is one step.
    typed_in: Option<Id>,
}

impl History {
    pub fn starting_at(now: Draft) -> Self {
        Self { earlier: Vec::new(), later: Vec::new(), now, typed_in: None }
    }

    /// Call it whenever the draft may have changed.
    pub fn record(&mut self, draft: &Draft, typed_in: Option<Id>) {
        if draft.text() == self.now.text() {
            return;
        }
        let before = std::mem::replace(&mut self.now, draft.clone());
        if std::mem::replace(&mut self.typed_in, typed_in) != typed_in || typed_in.is_none() {
            self.earlier.push(before);
            self.earlier.drain(..self.earlier.len().saturating_sub(MOST_STEPS));
        }
        self.later.clear();
    }

    pub fn can_undo_and_redo(&self) -> [bool; 2] {
        [!self.earlier.is_empty(), !self.later.is_empty()]
    }

    /// Returns the draft as it was a step earlier, or else a step later.
    pub fn step(&mut self, is_back: bool) -> Option<Draft> {
        let (from, to) =
            if is_back { (&mut self.earlier, &mut self.later) } else { (&mut self.later, &mut self.earlier) };
        to.extend([std::mem::replace(&mut self.now, from.pop()?)]);
        self.typed_in = None;
        Some(self.now.clone())
    }
}
