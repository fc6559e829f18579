//! Reads and writes saves. `shiftboss_saves` has their format.

use super::{Fault, read_up_to, store, write_whole};
use shiftboss_game::Game;
use shiftboss_saves::{FORMAT, Unreadable};
use std::path::Path;

pub(super) const LARGEST_BYTES: usize = 1 << 30;

pub(super) fn holds_a_save(path: &Path) -> bool {
    read_up_to(path, 1024).is_ok_and(|head| encoding_rs::UTF_8.decode(&head).0.contains("\"shiftboss_save\""))
}

pub fn from_text(text: &str, path: &Path) -> Result<Game, Fault> {
    shiftboss_saves::from_text(text).map_err(|why| match why {
        Unreadable::Damaged(why) => Fault::of(path, format!("is not a whole Shiftboss save: {why}"))
            .remedy("Open another save, an autosave or the sheet. The file has not been changed."),
        Unreadable::Newer(format) => Fault::of(
            path,
            format!("was saved by a newer version of Shiftboss (format {format}; this one reads up to {FORMAT})"),
        )
        .remedy("Update Shiftboss to open it."),
    })
}

pub(super) fn check_its_size(path: &Path) -> Result<(), Fault> {
    if store::entry(path).is_some_and(|file| file.bytes > LARGEST_BYTES as u64) {
        return Err(Fault::of(path, "is too large").remedy("A save can be at most 1 GB."));
    }
    Ok(())
}

/// Reads a save. Refuses any other file, including a sheet.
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

/// Writes a save, but only if it could be opened again.
pub(super) fn write_over(game: &Game, path: &Path) -> Result<(), Fault> {
    let text = shiftboss_saves::to_text(game).map_err(|why| {
        Fault::of(path, format!("is not written, since it could not be opened again: {why}"))
            .remedy("Undo the last step, or save after fewer weeks. This is a fault in Shiftboss.")
    })?;
    if text.len() > LARGEST_BYTES {
        return Err(
            Fault::of(path, "is not written: the game has grown past 1 GB").remedy("Save it after fewer weeks.")
        );
    }
    write_whole(path, text.as_bytes())
}
