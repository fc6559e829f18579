//! The folder where the window keeps games: one save and three rotating autosaves for each.

use super::{Fault, save, store};
use crate::game::Game;
use std::path::{Path, PathBuf};
use std::time::Duration;

const AUTOSAVES: u32 = 3;
const RECENT_FILES: usize = 8;

/// A mine's name as a part of a file's.
pub fn file_stem(mine_name: &str) -> String {
    let letters: String = mine_name.chars().filter(|c| c.is_alphanumeric() || *c == ' ').take(40).collect();
    let words = letters.split_whitespace().collect::<Vec<_>>().join("-").to_lowercase();
    if words.is_empty() { "mine".into() } else { words }
}

/// Without its folder.
pub fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into()
}

#[derive(Clone, Debug)]
pub struct Shelf {
    folder: PathBuf,
}

/// One game's place on the shelf.
#[derive(Clone, Debug)]
pub struct Slot {
    folder: PathBuf,
    stem: String,
}

#[derive(Clone, Debug)]
pub struct ShelvedGame {
    pub slot: Slot,
    /// Its save and its autosaves, the latest first.
    pub files: Vec<PathBuf>,
}

fn written(path: &Path) -> Option<Duration> {
    store::entry(path).map(|file| file.written)
}

impl Shelf {
    pub fn at(folder: PathBuf) -> Self {
        Self { folder }
    }

    /// In the user's data folder, unless `SHIFTBOSS_SAVES` names another.
    pub fn of_this_user() -> Self {
        let usual = || directories::ProjectDirs::from("", "", "Shiftboss").map(|dirs| dirs.data_dir().join("saves"));
        Self::at(
            std::env::var_os("SHIFTBOSS_SAVES").map(PathBuf::from).or_else(usual).unwrap_or_else(|| "saves".into()),
        )
    }

    pub fn settings_file(&self) -> PathBuf {
        self.folder.join("settings.toml")
    }

    pub fn scoreboard_file(&self) -> PathBuf {
        self.folder.join("booth.scores")
    }

    fn list_of_recent_files(&self) -> PathBuf {
        self.folder.join("recent.list")
    }

    /// The sheets and saves last opened or written elsewhere, that are still there: the latest first.
    pub fn recent_files(&self) -> Vec<PathBuf> {
        let list = store::read(&self.list_of_recent_files(), crate::rules::limits::FILE_BYTES).ok();
        let paths: Vec<PathBuf> = list.and_then(|list| serde_json::from_slice(&list).ok()).unwrap_or_default();
        paths.into_iter().filter(|path| store::is_file(path)).collect()
    }

    /// The list is only a convenience, so a failure to keep it is no fault.
    pub fn remember(&self, path: &Path) {
        // A browser has no current folder.
        let path = std::path::absolute(path).unwrap_or_else(|_| path.into());
        let earlier = self.recent_files().into_iter().filter(|other| *other != path);
        let paths: Vec<_> =
            [path.clone()].into_iter().chain(earlier).filter(|it| store::is_file(it)).take(RECENT_FILES).collect();
        if let Ok(list) = serde_json::to_vec(&paths) {
            _ = super::write_with_its_folder(&self.list_of_recent_files(), &list);
        }
    }

    fn slot(&self, stem: String) -> Slot {
        Slot { folder: self.folder.clone(), stem }
    }

    /// A place that no other game has, named for the mine.
    pub fn new_slot(&self, mine_name: &str) -> Slot {
        let slots = (1..).map(|nth| self.slot(format!("{}-{nth}", file_stem(mine_name))));
        let is_free = |slot: &Slot| slot.files().is_empty() && !store::exists(&slot.sheet_path());
        slots.into_iter().find(is_free).expect("the numbers never run out")
    }

    /// The games here, the one last played first.
    pub fn games(&self) -> Vec<ShelvedGame> {
        let names = store::names_in(&self.folder).into_iter();
        let stems: std::collections::BTreeSet<_> =
            names.filter_map(|name| Some(name.split_once('.')?.0.to_owned())).collect();
        let games = stems.into_iter().map(|stem| self.slot(stem)).map(|slot| ShelvedGame { files: slot.files(), slot });
        let mut games: Vec<_> = games.filter(|game| !game.files.is_empty()).collect();
        games.sort_by_cached_key(|game| std::cmp::Reverse(written(&game.files[0])));
        games
    }
}

impl Slot {
    pub fn save_path(&self) -> PathBuf {
        self.folder.join(format!("{}.json", self.stem))
    }

    fn sheet_path(&self) -> PathBuf {
        self.folder.join(format!("{}.toml", self.stem))
    }

    /// Keeps the sheet of a game that was started from the form, so that what was typed is not lost.
    pub fn keep_sheet(&self, text: &str) -> Result<PathBuf, Fault> {
        self.make_the_folder()?;
        super::write_whole(&self.sheet_path(), text.as_bytes()).map(|()| self.sheet_path())
    }

    fn make_the_folder(&self) -> Result<(), Fault> {
        store::make_folder(&self.folder).map_err(|why| Fault::of(&self.folder, format!("cannot be made: {why}")))
    }

    fn autosave_paths(&self) -> impl Iterator<Item = PathBuf> {
        (1..=AUTOSAVES).map(|nth| self.folder.join(format!("{}.auto{nth}.json", self.stem)))
    }

    fn files(&self) -> Vec<PathBuf> {
        let mut files: Vec<_> =
            self.autosave_paths().chain([self.save_path()]).filter(|path| store::is_file(path)).collect();
        files.sort_by_cached_key(|path| std::cmp::Reverse(written(path)));
        files
    }

    fn write(&self, game: &Game, path: PathBuf) -> Result<PathBuf, Fault> {
        self.make_the_folder()?;
        save::write_over(game, &path).map(|()| path)
    }

    pub fn save(&self, game: &Game) -> Result<PathBuf, Fault> {
        self.write(game, self.save_path())
    }

    /// Replaces the oldest autosave.
    pub fn autosave(&self, game: &Game) -> Result<PathBuf, Fault> {
        self.write(game, self.autosave_paths().min_by_key(|path| written(path)).expect("there are three"))
    }
}
