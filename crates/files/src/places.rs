//! Maps of places: a One Page Dungeon file, one that the editor has saved, or one that a sheet holds packed.

use crate::{Fault, packing, read_up_to, store, write_whole};
use serde_json::Value;
use shiftboss_game::setup::{Imported, OnePageDungeon};
use shiftboss_game::views::Dungeon;
use shiftboss_rules::exploring::DungeonKind;
use shiftboss_saves::Unreadable;
use std::path::Path;

/// A place of ten full levels comes to about 40 MB.
const LARGEST_BYTES: usize = 64 << 20;
/// It begins a sheet's `map` that holds the map itself, and not a file's name.
pub const PACKED: &str = "packed:";

/// The place is of this kind, whatever the file says.
pub fn read(path: &Path, kind: DungeonKind) -> Result<Imported, Fault> {
    if store::entry(path).is_some_and(|file| file.bytes > LARGEST_BYTES as u64) {
        return Err(Fault::of(path, "is too large").remedy("A map can be at most 64 MB, and 200 squares a side."));
    }
    from_bytes(&read_up_to(path, LARGEST_BYTES)?, kind).map_err(|(what, remedy)| Fault::of(path, what).remedy(remedy))
}

/// The error says what is wrong, and what to do.
fn from_bytes(bytes: &[u8], kind: DungeonKind) -> Result<Imported, (String, String)> {
    let not_a_map = |why: &dyn std::fmt::Display| {
        (
            format!("is not a whole map: {why}"),
            "Give a JSON file from One Page Dungeon, or one that the place editor has saved.".into(),
        )
    };
    let json: Value = serde_json::from_str(&encoding_rs::UTF_8.decode(bytes).0).map_err(|why| not_a_map(&why))?;
    if json.get("shiftboss_place").is_none() {
        let map: OnePageDungeon = serde_json::from_value(json).map_err(|why| not_a_map(&why))?;
        return map.import(kind).map_err(|why| ("cannot be used".into(), why.into()));
    }
    match shiftboss_saves::place::from_json(json) {
        Ok((title, dungeon)) => Ok(Imported { title, dungeon: Dungeon { kind, ..dungeon }, unused: Vec::new() }),
        Err(Unreadable::Damaged(why)) => Err(not_a_map(&why.trim_end_matches('.'))),
        Err(Unreadable::Newer(_)) => {
            Err(("was saved by a newer version of Shiftboss".into(), "Update Shiftboss to open it.".into()))
        }
    }
}

/// What a sheet's `map` stands for. A file is looked for in `folder`.
pub fn named_by(map: &str, folder: Option<&Path>, kind: DungeonKind) -> Result<Imported, Fault> {
    let Some(letters) = map.strip_prefix(PACKED) else { return read(&folder.unwrap_or(Path::new("")).join(map), kind) };
    let unpacked = packing::unpack_letters(letters, LARGEST_BYTES).and_then(|bytes| from_bytes(&bytes, kind).ok());
    unpacked.ok_or_else(|| {
        Fault::new("the map that is packed here is damaged").remedy("Copy the whole of it again, or name a map's file.")
    })
}

pub fn packed(dungeon: &Dungeon) -> String {
    format!("{PACKED}{}", packing::pack_as_letters(&shiftboss_saves::place::to_text("", dungeon)))
}

/// Only an earlier place is ever written over.
pub fn write(name: &str, dungeon: &Dungeon, path: &Path) -> Result<(), Fault> {
    if store::is_file(path) && !read_up_to(path, 64)?.starts_with(b"{\"shiftboss_place\"") {
        return Err(Fault::of(path, "exists and is not a place that the editor saved, so it is left as it is")
            .remedy("Save under another name."));
    }
    write_whole(path, shiftboss_saves::place::to_text(name, dungeon).as_bytes())
}
