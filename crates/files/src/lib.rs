//! What is read and written: sheets, house rules, saves and reports.

mod document;
pub mod doubts;
pub mod examples;
pub mod export;
mod fault;
pub mod figures;
pub mod fonts;
pub mod house_rules;
pub mod keys;
mod mending;
mod opening;
mod packing;
#[cfg(target_family = "wasm")]
pub mod page;
pub mod picture;
pub mod places;
pub mod players_file;
pub mod reply;
pub mod report;
pub mod rules_draft;
pub mod save;
pub mod save_folder;
pub mod settings;
pub mod sheet;
pub mod store;

pub use document::Source;
pub use fault::Fault;
pub use opening::{Contents, Overrides, fresh_seed};
use shiftboss_rules::limits;
use std::io::Read;
use std::path::Path;

fn unreadable(path: &Path, why: std::io::Error) -> Fault {
    Fault::of(path, format!("cannot be read: {why}")).remedy("Check the file's name and folder.")
}

/// A file's first bytes, up to one more than `limit`.
pub fn read_up_to(path: &Path, limit: usize) -> Result<Vec<u8>, Fault> {
    let mut bytes = Vec::new();
    let read = store::open(path).and_then(|file| file.take(limit as u64 + 1).read_to_end(&mut bytes));
    read.map(|_| bytes).map_err(|why| unreadable(path, why))
}

impl Source {
    pub fn read(path: &Path) -> Result<Self, Fault> {
        Self::of(path, &read_up_to(path, limits::FILE_BYTES)?)
    }

    fn of(path: &Path, bytes: &[u8]) -> Result<Self, Fault> {
        if bytes.len() > limits::FILE_BYTES {
            return Err(Fault::of(path, "is too large").remedy("A sheet or a rules file can be at most 1 MB."));
        }
        let (text, _, garbled) = encoding_rs::UTF_8.decode(bytes);
        // An empty sheet is valid, so a save truncated to nothing must not be read as one.
        if text.trim().is_empty() && !has_extension(path, "toml") {
            return Err(Fault::of(path, "is empty").remedy("Only a .toml file may be. Open another."));
        }
        let source = Self { name: path.display().to_string(), text: text.into_owned() };
        match source.text.find(|c| c == '\0' || garbled && c == char::REPLACEMENT_CHARACTER) {
            Some(at) => Err(source.fault(at..at, "this is not UTF-8 text").remedy("Save it as plain text, in UTF-8.")),
            None => Ok(source),
        }
    }
}

pub fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|its| its.eq_ignore_ascii_case(extension))
}

/// Writes a file, creating its folder first if needed.
pub fn write_with_its_folder(path: &Path, bytes: &[u8]) -> Result<(), Fault> {
    // If the folder cannot be made, the write below reports the error.
    _ = path.parent().map(store::make_folder);
    write_whole(path, bytes)
}

/// A failure leaves the old file whole.
pub fn write_whole(path: &Path, bytes: &[u8]) -> Result<(), Fault> {
    store::write(path, bytes).map_err(|why| {
        Fault::of(path, format!("cannot be written: {}", why.kind()))
            .remedy("Check that the folder exists, can be written to and has room.")
    })
}
