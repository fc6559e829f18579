//! Saves: the whole state and journal, as versioned JSON.

use super::{Fault, read_up_to, store, write_whole};
use crate::game::{Game, Snapshot};
use serde::{Deserialize, Serialize};
use std::path::Path;

/// A change to the saved state that old saves cannot be read as needs a new version, and a migration in [`from_text`].
pub const VERSION: u64 = 1;

pub(super) const LARGEST_BYTES: usize = 1 << 30;

#[derive(Serialize, Deserialize)]
struct SaveFile<Contents> {
    shiftboss_save: u64,
    game: Contents,
}

pub(super) fn holds_a_save(path: &Path) -> bool {
    read_up_to(path, 1024).is_ok_and(|head| encoding_rs::UTF_8.decode(&head).0.contains("\"shiftboss_save\""))
}

fn text_of(game: Snapshot) -> String {
    serde_json::to_string(&SaveFile { shiftboss_save: VERSION, game }).expect("a snapshot is plain data")
}

#[cfg(test)]
pub fn to_text(game: &Game) -> String {
    text_of(game.snapshot_at_rest())
}

pub fn from_text(text: &str, path: &Path) -> Result<Game, Fault> {
    let damaged = |why: &dyn std::fmt::Display| {
        Fault::of(path, format!("is not a whole Shiftboss save: {why}"))
            .remedy("Open another save, an autosave or the sheet. The file has not been changed.")
    };
    let header: SaveFile<Option<serde::de::IgnoredAny>> = serde_json::from_str(text).map_err(|why| damaged(&why))?;
    match header.shiftboss_save {
        VERSION => {
            let save: SaveFile<Snapshot> = serde_json::from_str(text).map_err(|why| damaged(&why))?;
            Game::resume(save.game).map_err(|why| damaged(&why))
        }
        0 => Err(damaged(&"there is no format 0")),
        newer => Err(Fault::of(
            path,
            format!("was saved by a newer version of Shiftboss (format {newer}; this one reads up to {VERSION})"),
        )
        .remedy("Update Shiftboss to open it.")),
    }
}

pub(super) fn check_its_size(path: &Path) -> Result<(), Fault> {
    if store::entry(path).is_some_and(|file| file.bytes > LARGEST_BYTES as u64) {
        return Err(Fault::of(path, "is too large").remedy("A save can be at most 1 GB."));
    }
    Ok(())
}

/// Whatever else the file holds is refused, a sheet too.
pub fn read(path: &Path) -> Result<Game, Fault> {
    check_its_size(path)?;
    from_text(&encoding_rs::UTF_8.decode(&read_up_to(path, LARGEST_BYTES)?).0, path)
}

/// Only a save or an empty file is ever written over, so a slip cannot cost someone his sheet.
pub fn check_destination(path: &Path) -> Result<(), Fault> {
    if store::entry(path).is_some_and(|file| !file.is_file || file.bytes > 0 && !holds_a_save(path)) {
        return Err(Fault::of(path, "exists and is not a save, so it is left as it is")
            .remedy("Save under another name, such as mine.json."));
    }
    Ok(())
}

pub fn write(game: &Game, path: &Path) -> Result<(), Fault> {
    check_destination(path)?;
    write_over(game, path)
}

/// A save that could not be opened again never takes the place of one that can.
pub(super) fn write_over(game: &Game, path: &Path) -> Result<(), Fault> {
    let snapshot = game.snapshot_at_rest();
    snapshot.check().map_err(|why| {
        Fault::of(path, format!("is not written, since it could not be opened again: {why}"))
            .remedy("Undo the last step, or save after fewer weeks. This is a fault in Shiftboss.")
    })?;
    let text = text_of(snapshot);
    if text.len() > LARGEST_BYTES {
        return Err(
            Fault::of(path, "is not written: the game has grown past 1 GB").remedy("Save it after fewer weeks.")
        );
    }
    write_whole(path, text.as_bytes())
}
