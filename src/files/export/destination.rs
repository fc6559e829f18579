//! Where a handout may be written. It can replace an earlier one, and never a game's own files.

use crate::files::{Fault, Source, save, store};
use std::path::{Path, PathBuf};

/// A sheet, a save or a rules file can have any name, even one that ends in .txt. No handout reads as TOML.
pub fn check(path: &Path) -> Result<(), Fault> {
    let is_toml = |source: Source| !source.text.trim().is_empty() && source.parse().is_ok();
    if store::is_file(path) && (save::holds_a_save(path) || Source::read(path).is_ok_and(is_toml)) {
        return Err(Fault::of(path, "is a sheet, a save or a rules file, so it is left as it is")
            .remedy("Export under another name."));
    }
    Ok(())
}

/// OUT, OUT-2, OUT-3 and so on. They replace only an earlier set, and never leave a part of one behind:
/// a stretch of the DM's map could then pass for one of the players'.
pub fn of_stretches(out: &Path, count: usize) -> Result<Vec<PathBuf>, Fault> {
    let numbered = |number: usize| {
        let mut name = out.file_stem().unwrap_or_default().to_owned();
        name.push(if number == 1 { ".".into() } else { format!("-{number}.") });
        name.push(out.extension().unwrap_or_default());
        out.with_file_name(name)
    };
    let replaced = if store::exists(out) { count } else { 0 };
    if let Some(stray) = (replaced + 1..=count + 1).map(numbered).find(|path| store::exists(path)) {
        return Err(Fault::of(&stray, "is there already, and would be lost or taken for a stretch of this map")
            .remedy("Export under another name, or move the earlier maps away."));
    }
    (1..=count).map(numbered).map(|path| check(&path).map(|()| path)).collect()
}
