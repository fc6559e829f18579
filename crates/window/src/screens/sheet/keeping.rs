//! Gets the form's sheet into a file: in the save folder after each change, and elsewhere when asked.

use crate::IN_A_BROWSER;
use crate::screens::sheet::{GameSources, SheetForm};
use shiftboss_files::save_folder::Slot;
use shiftboss_files::sheet::draft::{Draft, KeyPlace};
use shiftboss_files::{Fault, Source, keys, write_whole};
use std::path::{Path, PathBuf};

impl SheetForm {
    /// Loads a sheet into the form. The file is left unchanged: edits go to a copy in the save folder.
    pub fn open(&mut self, path: &Path, source: &Source, sources: &GameSources) -> Result<(), Fault> {
        let mut draft = Draft::read(source)?;
        // The copy in the save folder must not depend on files beside the original.
        draft.hold_maps(path.parent());
        self.keep(sources)?;
        *self = Self::of(draft, Some(path.into()));
        Ok(())
    }

    /// The first time that the form is shown, reopens the sheet that was last edited in it.
    pub(super) fn go_on_with_the_last_sheet(&mut self, sources: &GameSources) {
        if std::mem::replace(&mut self.has_been_shown, true) || self.file.is_some() {
            return;
        }
        if let Some(path) =
            sources.save_folder.contents().iter().find(|slot| !slot.holds_a_game()).map(Slot::sheet_path)
        {
            self.remark = Source::read(&path).and_then(|source| self.open(&path, &source, sources)).err().map(Err);
        }
    }

    pub(super) fn keep(&mut self, sources: &GameSources) -> Result<(), Fault> {
        let text = self.fields.draft.text();
        if text == self.kept {
            return Ok(());
        }
        // Starts a new slot, so that the previous copy, which has the workings, is not overwritten.
        if std::mem::take(&mut self.fields.has_just_lost_its_workings) {
            self.writer = None;
        }
        self.writer.take_if(|writer| writer.is_displaced());
        let text = self.draft_for(None)?.text();
        self.writer.get_or_insert_with(|| sources.save_folder.new_slot("sheet")).keep_sheet(&text)?;
        self.kept = text;
        Ok(())
    }

    /// The sheet as it must be written in another folder, so that it still finds its house rules.
    fn draft_for(&self, new_folder: Option<&Path>) -> Result<Draft, Fault> {
        let mut draft = self.fields.draft.clone();
        let Some(path) = draft.rules_file(self.folder()) else { return Ok(draft) };
        // A browser cannot reopen a file by its path, so embed the rules in the sheet.
        if IN_A_BROWSER && let Ok(rules) = Source::read(&path) {
            draft.hold_rules(&rules)?;
        } else if let Ok(path) = std::path::absolute(&path) {
            let shortest = new_folder.and_then(|folder| path.strip_prefix(folder).ok()).unwrap_or(&path);
            draft.put(KeyPlace(&keys::TOP, 0), "rules", shortest.display());
        }
        Ok(draft)
    }

    pub(super) fn save_as(&mut self, path: PathBuf, sources: &GameSources) {
        let written =
            self.draft_for(path.parent()).and_then(|draft| write_whole(&path, draft.text().as_bytes()).map(|()| draft));
        self.remark = Some(written.map(|draft| {
            sources.save_folder.remember(&path);
            (self.kept, self.fields.draft, self.file) = (draft.text(), draft, Some(path.clone()));
            format!("Saved as {}", path.display())
        }));
    }
}
