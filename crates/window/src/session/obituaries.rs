//! The deaths that have still to be told. Each stays up long enough to be read, however fast the game goes.

use shiftboss_game::PlayersView;
use shiftboss_game::views::News;
use std::collections::VecDeque;

const SECONDS_TO_READ: f32 = 6.0;
const MOST_AT_ONCE: usize = 3;

#[derive(Default)]
pub struct Obituaries {
    /// How much of the story has been read. None until it has first been seen.
    read: Option<usize>,
    /// Each with the seconds for which it has been shown.
    waiting: VecDeque<(String, f32)>,
}

impl Obituaries {
    /// Takes in the deaths that are new in this view. After an undo, those that were waiting are dropped.
    pub fn read(&mut self, view: &PlayersView) {
        let read = self.read.replace(view.story.len()).unwrap_or(view.story.len());
        if view.story.len() < read {
            return self.waiting.clear();
        }
        for entry in view.story.iter_from(read).filter(|entry| entry.news == News::Death) {
            let elsewhere = view.mines.get(entry.claim.0 as usize).filter(|_| entry.claim != view.focus);
            let place = elsewhere.map(|mine| format!("At {}: ", mine.claim.name)).unwrap_or_default();
            self.waiting.push_back((place + &entry.text, 0.0));
        }
    }

    pub fn pass(&mut self, seconds: f32) {
        self.waiting.iter_mut().take(MOST_AT_ONCE).for_each(|(_, shown)| *shown += seconds);
        self.waiting.retain(|(_, shown)| *shown < SECONDS_TO_READ);
    }

    pub fn shown(&self) -> impl Iterator<Item = &str> {
        self.waiting.iter().take(MOST_AT_ONCE).map(|(text, _)| text.as_str())
    }
}
