//! Where a handout may be written. It can replace an earlier one, and never a game's own files.

use crate::players_file;
use crate::{Fault, Source, keys, read_up_to, save, store};
use shiftboss_rules::limits;
use shiftboss_rules::named::plain;
use std::path::{Path, PathBuf};

/// Refuses to overwrite a sheet, a save or a rules file. Checks the contents, since those can have any name.
pub fn check(path: &Path) -> Result<(), Fault> {
    if store::is_file(path) && (save::holds_a_save(path) || looks_like_toml(&read_up_to(path, limits::FILE_BYTES)?)) {
        return Err(Fault::of(path, "looks like a sheet, a save or a rules file, so it is left as it is")
            .remedy("Export under another name."));
    }
    Ok(())
}

/// Guesses from the ASCII bytes alone, so that it accepts TOML with mistakes or in any encoding.
fn looks_like_toml(bytes: &[u8]) -> bool {
    let text: String = bytes.iter().filter(|byte| (1..128).contains(*byte)).map(|byte| char::from(*byte)).collect();
    // Rules out the other handouts first, since their lines can look like TOML.
    let openings: [&[u8]; 5] = [b"glTF", players_file::OPENING.as_bytes(), b"\x89PNG", b"<svg ", b"<!DOCTYPE html>"];
    if openings.iter().any(|opening| bytes.starts_with(opening)) || text.trim().is_empty() {
        return false;
    }
    let is_a_key =
        |key: &str| !key.trim().is_empty() && key.chars().all(|c| c.is_alphanumeric() || " \t_-.\"'".contains(c));
    let is_a_sheets_key = |key: &str| keys::top_level().iter().any(|known| plain(known) == plain(key));
    let is_a_line_of_it = |line: &str| match line.strip_prefix('[') {
        Some(heading) => is_a_key(heading.trim_start_matches('[').split(']').next().unwrap_or_default()),
        None => {
            line.split_once('=').is_some_and(|(key, _)| is_a_key(key))
                || line.split_once(':').is_some_and(|(key, _)| is_a_sheets_key(key))
        }
    };
    let is_in_a_markdown_list = |line: &&str| line.starts_with("- ");
    text.split(['\n', '\r']).map(str::trim).filter(|line| !is_in_a_markdown_list(line)).any(is_a_line_of_it)
        || Source { name: String::new(), text }.parse().is_ok()
}

/// The paths OUT, OUT-2, OUT-3 and so on. They may replace only a whole earlier set, since a leftover DM's map could be
/// mistaken for one of the players'.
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
