//! Gets the form's sheet into a file: on the shelf after each change, and elsewhere when asked.

use super::{Lobby, SheetForm};
use crate::files::sheet::draft::{Draft, Place};
use crate::files::sheet::keys;
use crate::files::shelf::Slot;
use crate::files::{Fault, Source, write_whole};
use crate::gui::IN_A_BROWSER;
use std::path::{Path, PathBuf};

impl SheetForm {
    /// The file is left as it is: changes go to a copy on the shelf.
    pub fn open(&mut self, path: &Path, source: &Source, lobby: &Lobby) -> Result<(), Fault> {
        let draft = Draft::read(source)?;
        self.keep(lobby)?;
        *self = Self::of(draft, Some(path.into()));
        Ok(())
    }

    /// The first time that the form is shown, it goes on with the sheet that was last typed into it.
    pub(super) fn go_on_with_the_last_sheet(&mut self, lobby: &Lobby) {
        if std::mem::replace(&mut self.has_been_shown, true) || self.file.is_some() {
            return;
        }
        if let Some(path) = lobby.shelf.contents().iter().find(|slot| !slot.holds_a_game()).map(Slot::sheet_path) {
            self.remark = Source::read(&path).and_then(|source| self.open(&path, &source, lobby)).err().map(Err);
        }
    }

    pub(super) fn keep(&mut self, lobby: &Lobby) -> Result<(), Fault> {
        let text = self.fields.draft.text();
        if text == self.kept {
            return Ok(());
        }
        // The copy that has the workings stays on the shelf.
        if std::mem::take(&mut self.fields.has_just_lost_its_workings) {
            self.writer = None;
        }
        self.writer.take_if(|writer| writer.is_displaced());
        let for_the_shelf = self.draft_for(None)?.text();
        self.writer.get_or_insert_with(|| lobby.shelf.new_slot("sheet")).keep_sheet(&for_the_shelf)?;
        self.kept = text;
        Ok(())
    }

    /// The sheet as it must be written in another folder, so that it still finds its house rules.
    fn draft_for(&self, new_folder: Option<&Path>) -> Result<Draft, Fault> {
        let mut draft = self.fields.draft.clone();
        let Some(path) = draft.rules_file(self.folder()) else { return Ok(draft) };
        // A browser forgets a file that was opened in it.
        if IN_A_BROWSER && let Ok(rules) = Source::read(&path) {
            draft.hold_rules(&rules)?;
        } else if let Ok(path) = std::path::absolute(&path) {
            let shortest = new_folder.and_then(|folder| path.strip_prefix(folder).ok()).unwrap_or(&path);
            draft.put(Place(&keys::TOP, 0), "rules", shortest.display());
        }
        Ok(draft)
    }

    pub(super) fn save_as(&mut self, path: PathBuf, lobby: &Lobby) {
        let written =
            self.draft_for(path.parent()).and_then(|draft| write_whole(&path, draft.text().as_bytes()).map(|()| draft));
        self.remark = Some(written.map(|draft| {
            lobby.shelf.remember(&path);
            (self.kept, self.fields.draft, self.file) = (draft.text(), draft, Some(path.clone()));
            format!("Saved as {}", path.display())
        }));
    }
}
