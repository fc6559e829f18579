//! Files on the disk.

use super::StoredFile;
use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

/// The name prefix of a file that is still being written.
const UNFINISHED: &str = ".shiftboss-unfinished-";
/// Linux's limit on a chain of symbolic links. A longer chain is treated as a loop.
const MOST_LINKS: usize = 40;

pub fn entry(path: &Path) -> Option<StoredFile> {
    let file = path.metadata().ok()?;
    let written = file.modified().ok().and_then(|time| time.duration_since(std::time::UNIX_EPOCH).ok());
    Some(StoredFile { is_file: file.is_file(), bytes: file.len(), written: written.unwrap_or_default() })
}

pub fn open(path: &Path) -> io::Result<impl Read + use<>> {
    File::open(path)
}

/// The file at the end of any symbolic links, which need not exist yet.
fn target_of(path: &Path) -> io::Result<PathBuf> {
    let mut path = std::path::absolute(path)?;
    for _ in 0..MOST_LINKS {
        let Ok(next) = fs::read_link(&path) else { return Ok(path) };
        path.pop();
        path.push(next);
    }
    Err(io::ErrorKind::InvalidInput.into())
}

/// Writes beside the file and then renames, so that a failure leaves the old file whole.
pub fn write(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let path = target_of(path)?;
    let folder = path.parent().ok_or(io::ErrorKind::IsADirectory)?;
    remove_what_was_left_unfinished(folder);
    // Opened as any new file is, since a temporary file's own permissions are private.
    let mut draft = tempfile::Builder::new().prefix(UNFINISHED).make_in(folder, |path| File::create_new(path))?;
    // Some file systems have no locks or no permissions, and the file is written there all the same.
    _ = draft.as_file().lock();
    _ = path.metadata().and_then(|old| draft.as_file().set_permissions(old.permissions()));
    draft.write_all(bytes)?;
    draft.as_file().sync_all()?;
    draft.persist(path).map(drop).map_err(|failed| failed.error)
}

/// Deletes temporary files left by killed writers. A live writer locks its file before writing the first byte.
fn remove_what_was_left_unfinished(folder: &Path) {
    let is_abandoned = |file: File| {
        let is_old = |time: std::time::SystemTime| time.elapsed().is_ok_and(|age| age > Duration::from_secs(60));
        file.metadata().is_ok_and(|it| it.len() > 0 || it.modified().is_ok_and(is_old)) && file.try_lock().is_ok()
    };
    for path in names_in(folder).iter().filter(|name| name.starts_with(UNFINISHED)).map(|name| folder.join(name)) {
        if File::open(&path).is_ok_and(is_abandoned) {
            _ = fs::remove_file(path);
        }
    }
}

/// Always `Ok`: a write to disk reports its failure at once.
pub fn outcome_of_writing() -> Option<Result<(), String>> {
    Some(Ok(()))
}

/// Fails if there is such a file already.
pub fn create(path: &Path, bytes: &[u8]) -> io::Result<()> {
    File::create_new(path)?.write_all(bytes)
}

pub fn remove(path: &Path) -> io::Result<()> {
    fs::remove_file(path)
}

pub fn make_folder(path: &Path) -> io::Result<()> {
    fs::create_dir_all(path)
}

pub fn names_in(folder: &Path) -> Vec<String> {
    fs::read_dir(folder)
        .into_iter()
        .flatten()
        .flatten()
        .filter_map(|entry| entry.file_name().into_string().ok())
        .collect()
}
