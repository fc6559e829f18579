//! Where files are kept: on the disk, or in a browser's own storage. Nothing else touches either.

#[cfg_attr(target_family = "wasm", path = "browser.rs")]
#[cfg_attr(not(target_family = "wasm"), path = "disk.rs")]
mod medium;

pub use medium::{create, entry, make_folder, names_in, open, outcome_of_writing, remove, write};
use std::path::Path;
use std::time::Duration;

#[derive(Clone, Copy)]
pub struct StoredFile {
    pub is_file: bool,
    pub bytes: u64,
    /// When the file was written, as time since 1970.
    pub written: Duration,
}

pub fn is_file(path: &Path) -> bool {
    entry(path).is_some_and(|entry| entry.is_file)
}

pub fn exists(path: &Path) -> bool {
    entry(path).is_some()
}
