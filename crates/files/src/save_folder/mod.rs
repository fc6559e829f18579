//! The folder where the window keeps games, and the sheets that were typed into its form.

mod slot;

use super::{read_up_to, store};
use shiftboss_rules::limits;
pub use slot::{Slot, Writer};
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

const RECENT_FILES: usize = 8;

/// A mine's name as a part of a file's.
pub fn file_stem(mine_name: &str) -> String {
    let letters: String = mine_name.chars().filter(|c| c.is_alphanumeric() || *c == ' ').take(40).collect();
    let words = letters.split_whitespace().collect::<Vec<_>>().join("-").to_lowercase();
    if words.is_empty() { "mine".into() } else { words }
}

/// A path's file name, without its folder.
pub fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into()
}

#[derive(Clone, Debug)]
pub struct SaveFolder {
    folder: PathBuf,
}

impl SaveFolder {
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

    /// The plans that a player has drawn in a players' file, and may not have sent yet.
    pub fn unsent_plans_file(&self) -> PathBuf {
        self.folder.join("unsent-plans.txt")
    }

    pub fn scoreboard_file(&self) -> PathBuf {
        self.folder.join("booth.scores")
    }

    fn list_of_recent_files(&self) -> PathBuf {
        self.folder.join("recent.list")
    }

    /// The sheets and saves last opened or written elsewhere, that are still there: the latest first.
    pub fn recent_files(&self) -> Vec<PathBuf> {
        let list = read_up_to(&self.list_of_recent_files(), limits::FILE_BYTES).ok();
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

    /// Claims an unused slot, named after the mine.
    pub fn new_slot(&self, mine_name: &str) -> Writer {
        let slots = (1..).map(|nth| Slot::at(&self.folder, format!("{}-{nth}", file_stem(mine_name))));
        slots.into_iter().find_map(Slot::take_if_free).expect("the numbers never run out")
    }

    fn slots(&self) -> impl Iterator<Item = Slot> {
        let names = store::names_in(&self.folder).into_iter();
        let stems: BTreeSet<_> = names.filter_map(|name| Some(name.split_once('.')?.0.to_owned())).collect();
        stems.into_iter().map(|stem| Slot::at(&self.folder, stem))
    }

    /// The games and the sheets here, the one last written first.
    pub fn contents(&self) -> Vec<Slot> {
        let is_ours = |slot: &Slot| slot.sheet_path() != self.settings_file() && slot.last_written().is_some();
        let mut slots: Vec<_> = self.slots().filter(is_ours).collect();
        slots.sort_by_cached_key(|slot| std::cmp::Reverse(slot.last_written()));
        slots
    }

    pub fn last_game(&self) -> Option<Slot> {
        self.contents().into_iter().find(Slot::holds_a_game)
    }
}
