//! The history in a save. Nothing in it is promised to later versions, which open the save without it if they must,
//! so its orders are written as the model's own types.

use crate::records::game::Snapshot as SnapshotRecord;
use crate::storing::Stores;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use shiftboss_game::history::{PlayLog, Timeline};
use shiftboss_game::{Game, Snapshot};
use shiftboss_sim::common::journal::{Bookmark, Journal};
use shiftboss_sim::common::seeded::stable_hash;

/// Large parts of a state that seldom change. The stored opening omits them if they match the present state.
const SHARED_PARTS: [&str; 2] = ["/state/rulebook/rules", "/state/land/region"];

#[derive(Serialize, Deserialize)]
struct StoredHistory {
    /// The opening snapshot, with an empty journal.
    opening: Value,
    /// How much of the present's journal had been written at the opening.
    journal: Bookmark,
    log: PlayLog,
}

/// A snapshot as JSON, without its journal.
fn tree_of(snapshot: &Snapshot) -> Value {
    json!(SnapshotRecord::store(&Snapshot { journal: Journal::default(), ..snapshot.clone() }))
}

/// Detects an edited history, which must not be used since a history is replayed without validation.
fn checksum(history: &Value) -> String {
    format!("{:016x}", stable_hash(&history.to_string()))
}

pub(crate) fn store(Timeline { opening, log }: &Timeline, present: &Snapshot) -> Value {
    let (mut tree, present) = (tree_of(opening), tree_of(present));
    for part in SHARED_PARTS {
        tree.pointer_mut(part).filter(|value| Some(&**value) == present.pointer(part)).map(Value::take);
    }
    let contents = json!(StoredHistory { opening: tree, journal: opening.journal.bookmark(), log: log.clone() });
    json!({ "checksum": checksum(&contents), "contents": contents })
}

/// The game with its history, if that is whole and replays to the present.
pub(crate) fn replay(mut stored: Value, present: &Snapshot) -> Option<Game> {
    let contents = stored.get_mut("contents")?.take();
    if stored["checksum"] != checksum(&contents) {
        return None;
    }
    let (StoredHistory { opening: mut tree, journal, log }, present_tree) =
        (serde_json::from_value(contents).ok()?, tree_of(present));
    for part in SHARED_PARTS {
        if let Some(left_out) = tree.pointer_mut(part).filter(|value| value.is_null()) {
            *left_out = present_tree.pointer(part)?.clone();
        }
    }
    let mut opening =
        Snapshot { journal: present.journal.clone(), ..serde_json::from_value::<SnapshotRecord>(tree).ok()?.load() };
    opening.journal.truncate_to(journal);
    let game = Game::replay(Timeline { opening, log })?;
    let replayed = game.snapshot();
    (tree_of(&replayed) == present_tree && replayed.journal == present.journal).then_some(game)
}
