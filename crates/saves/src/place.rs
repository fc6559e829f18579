//! The file that the place editor saves: JSON, with the format's number in `shiftboss_place`, and the place as a save holds it.

use crate::Unreadable;
use crate::records::delving::Dungeon as DungeonRecord;
use crate::storing::Stores;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use shiftboss_delve::drafting::must_be_playable;
use shiftboss_delve::dungeon::Dungeon;

pub const FORMAT: u64 = 1;

#[derive(Serialize, Deserialize)]
struct PlaceFile<Place> {
    shiftboss_place: u64,
    name: String,
    place: Place,
}

pub fn to_text(name: &str, dungeon: &Dungeon) -> String {
    let place: DungeonRecord = Stores::store(dungeon);
    serde_json::to_string(&PlaceFile { shiftboss_place: FORMAT, name: name.into(), place })
        .expect("records are plain data")
}

/// Returns its name too.
pub fn from_json(json: Value) -> Result<(String, Dungeon), Unreadable> {
    let file: PlaceFile<Value> = serde_json::from_value(json)?;
    if file.shiftboss_place > FORMAT {
        return Err(Unreadable::Newer(file.shiftboss_place));
    }
    let dungeon = serde_json::from_value::<DungeonRecord>(file.place)?.load();
    must_be_playable(&dungeon)?;
    Ok((file.name, dungeon))
}
