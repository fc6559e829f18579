//! Files that the page keeps. It has no folders, only names with slashes in them.

use super::StoredFile;
use crate::page;
use std::io;
use std::path::Path;
use std::time::Duration;

pub fn entry(path: &Path) -> Option<StoredFile> {
    let name = path.to_string_lossy();
    let written = Duration::from_millis(page::written(&name)? as u64);
    Some(StoredFile { is_file: true, bytes: page::read(&name)?.length().into(), written })
}

pub fn open(path: &Path) -> io::Result<impl io::Read + use<>> {
    Ok(io::Cursor::new(page::read(&path.to_string_lossy()).ok_or(io::ErrorKind::NotFound)?.to_vec()))
}

/// Hands the file to the page at once. `outcome_of_writing` tells later whether the browser stored it.
pub fn write(path: &Path, bytes: &[u8]) -> io::Result<()> {
    page::write(&path.to_string_lossy(), bytes.to_vec());
    Ok(())
}

/// Whether the browser stored what was written. `None` while it has not answered.
pub fn outcome_of_writing() -> Option<Result<(), String>> {
    page::refusal_to_keep().map(|why| if why.is_empty() { Ok(()) } else { Err(why) })
}

/// Fails if there is such a file already.
pub fn create(path: &Path, bytes: &[u8]) -> io::Result<()> {
    entry(path).map_or_else(|| write(path, bytes), |_| Err(io::ErrorKind::AlreadyExists.into()))
}

pub fn remove(path: &Path) -> io::Result<()> {
    page::remove(&path.to_string_lossy());
    Ok(())
}

pub fn make_folder(_: &Path) -> io::Result<()> {
    Ok(())
}

pub fn names_in(folder: &Path) -> Vec<String> {
    let within = |name: &String| Some(Path::new(name).strip_prefix(folder).ok()?.to_string_lossy().into());
    page::names().iter().filter_map(within).collect()
}
