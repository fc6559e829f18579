//! One place in the save folder. It holds a game, as one save and three rotating autosaves, or else a sheet.

use super::SaveFolder;
use crate::{Fault, Overrides, Source, fresh_seed, read_up_to, save, store, write_with_its_folder};
use shiftboss_game::Game;
use shiftboss_rules::limits;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::time::Duration;

const AUTOSAVES: u32 = 3;

#[derive(Clone, Debug, PartialEq)]
pub struct Slot {
    folder: PathBuf,
    stem: String,
}

fn written(path: &Path) -> Option<Duration> {
    store::entry(path).map(|file| file.written)
}

impl Slot {
    pub(super) fn at(folder: &Path, stem: String) -> Self {
        Self { folder: folder.into(), stem }
    }

    pub fn save_folder(&self) -> SaveFolder {
        SaveFolder::at(self.folder.clone())
    }

    fn path(&self, ending: &str) -> PathBuf {
        self.folder.join(format!("{}.{ending}", self.stem))
    }

    pub fn sheet_path(&self) -> PathBuf {
        self.path("toml")
    }

    fn autosave_paths(&self) -> impl Iterator<Item = PathBuf> {
        (1..=AUTOSAVES).map(|nth| self.path(&format!("auto{nth}.json")))
    }

    /// Its save and its autosaves, the latest first.
    pub fn saves(&self) -> Vec<PathBuf> {
        let mut files: Vec<_> =
            self.autosave_paths().chain([self.path("json")]).filter(|path| store::is_file(path)).collect();
        files.sort_by_cached_key(|path| std::cmp::Reverse(written(path)));
        files
    }

    pub fn holds_a_game(&self) -> bool {
        !self.saves().is_empty()
    }

    /// When the slot was last written, as time since 1970. `None` if it is empty.
    pub fn last_written(&self) -> Option<Duration> {
        written(self.saves().first().unwrap_or(&self.sheet_path()))
    }

    /// Opens the newest readable save. If the very newest was unreadable, also returns its fault.
    pub fn open(&self, overrides: &Overrides) -> Result<(Game, Option<Fault>), Fault> {
        let mut fault = None;
        for path in self.saves() {
            match save::read(&path) {
                Ok(game) => return Ok((overrides.apply_to_a_save(game, &path)?, fault)),
                Err(why) => fault = fault.or(Some(why)),
            }
        }
        Err(fault.unwrap_or_else(|| Fault::new("That game has been deleted.")))
    }

    /// The name that the player has given it in the list, if any.
    pub fn title(&self) -> Option<String> {
        Source::read(&self.path("title")).ok().map(|file| file.text.trim().chars().take(limits::NAME_CHARS).collect())
    }

    /// Sets the slot's title. An empty one restores the default.
    pub fn rename(&self, title: &str) -> Result<(), Fault> {
        write_with_its_folder(&self.path("title"), title.trim().as_bytes())
    }

    pub fn delete(&self) -> Result<(), Fault> {
        // Deletes the oldest first, so that a failure partway does not leave an old save as the latest.
        let contents = if self.holds_a_game() { self.saves() } else { vec![self.sheet_path()] };
        let mut files = contents.into_iter().rev().chain(["title", "writer"].map(|ending| self.path(ending)));
        files.try_for_each(|path| match store::remove(&path) {
            Err(why) if why.kind() != ErrorKind::NotFound => Err(Fault::of(&path, format!("cannot be deleted: {why}"))),
            _ => Ok(()),
        })
    }

    fn writers_mark(&self) -> Option<Vec<u8>> {
        read_up_to(&self.path("writer"), 100).ok()
    }

    /// Makes this window the slot's only writer, displacing any other.
    pub fn take_over(self) -> Writer {
        // Ignores a failure here: the first save will fail too, and report it.
        _ = write_with_its_folder(&self.path("writer"), fresh_seed().to_string().as_bytes());
        Writer { mark: self.writers_mark(), slot: self }
    }

    pub(super) fn take_if_free(self) -> Option<Writer> {
        if self.last_written().is_some() {
            return None;
        }
        _ = store::make_folder(&self.folder);
        // Of two windows that try at once, only one can create it.
        match store::create(&self.path("writer"), fresh_seed().to_string().as_bytes()) {
            Err(why) if why.kind() == ErrorKind::AlreadyExists => None,
            _ => Some(Writer { mark: self.writers_mark(), slot: self }),
        }
    }
}

/// The right to write in a slot. It goes to whichever window or tab opened the slot last, which leaves a random mark
/// there. Unlike a lock, this works both on disk and in a browser, and a crash cannot leave it stuck.
#[derive(Debug)]
pub struct Writer {
    pub slot: Slot,
    mark: Option<Vec<u8>>,
}

impl Writer {
    pub fn is_displaced(&self) -> bool {
        self.slot.writers_mark().is_some_and(|mark| Some(mark) != self.mark)
    }

    fn write(&self, path: PathBuf, write: impl FnOnce(&Path) -> Result<(), Fault>) -> Result<PathBuf, Fault> {
        if self.is_displaced() {
            return Err(Fault::of(&path, "now belongs to another window"));
        }
        let folder = &self.slot.folder;
        store::make_folder(folder).map_err(|why| Fault::of(folder, format!("cannot be made: {why}")))?;
        write(&path).map(|()| path)
    }

    pub fn save(&self, game: &Game) -> Result<PathBuf, Fault> {
        self.write(self.slot.path("json"), |path| save::write_over(game, path))
    }

    /// Replaces the oldest autosave.
    pub fn autosave(&self, game: &Game) -> Result<PathBuf, Fault> {
        let oldest = self.slot.autosave_paths().min_by_key(|path| written(path)).expect("there are three");
        self.write(oldest, |path| save::write_over(game, path))
    }

    pub fn keep_sheet(&self, text: &str) -> Result<PathBuf, Fault> {
        self.write(self.slot.sheet_path(), |path| crate::write_whole(path, text.as_bytes()))
    }
}
