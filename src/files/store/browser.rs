//! Files that the page keeps. It has no folders, only names with slashes in them.

use super::Entry;
use crate::page;
use std::io;
use std::path::Path;
use std::time::Duration;

pub fn entry(path: &Path) -> Option<Entry> {
    let name = path.to_string_lossy();
    let written = Duration::from_millis(page::written(&name)? as u64);
    Some(Entry { is_file: true, bytes: page::read(&name)?.length().into(), written })
}

pub fn read(path: &Path, most_bytes: usize) -> io::Result<Vec<u8>> {
    let bytes = page::read(&path.to_string_lossy()).ok_or(io::ErrorKind::NotFound)?;
    Ok(bytes.subarray(0, most_bytes as u32).to_vec())
}

pub fn write(path: &Path, bytes: &[u8]) -> io::Result<()> {
    page::write(&path.to_string_lossy(), bytes.to_vec());
    Ok(())
}

pub fn make_folder(_: &Path) -> io::Result<()> {
    Ok(())
}

pub fn names_in(folder: &Path) -> Vec<String> {
    let within = |name: &String| Some(Path::new(name).strip_prefix(folder).ok()?.to_string_lossy().into());
    page::names().iter().filter_map(within).collect()
}
