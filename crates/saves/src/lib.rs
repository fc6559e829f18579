//! The text of a save: JSON, with the format's number in `shiftboss_save`.
//!
//! A save has types of its own, in [`records`], so the model can change without breaking one. It also carries the game's
//! history, but the state is the truth: a history that does not replay to that state is left out when the save is opened.

mod format_1;
mod history;
pub mod place;
mod records;
mod storing;

use crate::storing::Stores;
use records::game::Snapshot as SnapshotRecord;
use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use shiftboss_game::{Game, Snapshot};

/// A change to the records that old saves cannot be read under needs a new number, and a migration in [`read_parts`].
pub const FORMAT: u64 = 2;

#[derive(Serialize, Deserialize)]
struct SaveFile<Contents, History> {
    shiftboss_save: u64,
    game: Contents,
    history: Option<History>,
}

/// Why a text cannot be opened as a game.
pub enum Unreadable {
    /// Holds a description of the damage.
    Damaged(String),
    /// Holds the save's format number.
    Newer(u64),
}

impl<Why: ToString> From<Why> for Unreadable {
    fn from(why: Why) -> Self {
        Self::Damaged(why.to_string())
    }
}

/// Refuses, and says why, if the text could not be opened again.
pub fn to_text(game: &Game) -> Result<String, &'static str> {
    let (snapshot, timeline) = game.at_rest();
    snapshot.validate()?;
    let file = SaveFile {
        shiftboss_save: FORMAT,
        game: SnapshotRecord::store(&snapshot),
        history: Some(history::store(&timeline, &snapshot)),
    };
    Ok(serde_json::to_string(&file).expect("records are plain data"))
}

pub fn from_text(text: &str) -> Result<Game, Unreadable> {
    let (snapshot, history) = read_parts(text)?;
    snapshot.validate()?;
    match history.and_then(|history| history::replay(history, &snapshot)) {
        Some(game) => Ok(game),
        None => Ok(Game::resume(snapshot)?),
    }
}

fn read_parts(text: &str) -> Result<(Snapshot, Option<Value>), Unreadable> {
    match serde_json::from_str::<SaveFile<Option<IgnoredAny>, IgnoredAny>>(text)?.shiftboss_save {
        0 => Err("there is no format 0".into()),
        1 => {
            let file: SaveFile<format_1::OldGame, IgnoredAny> = serde_json::from_str(text)?;
            let mut snapshot: Snapshot = file.game.migrate()?.load();
            snapshot.validate()?;
            snapshot.state.claims.iter_mut().for_each(|mine| _ = mine.workings.join_the_drifts());
            Ok((snapshot, None))
        }
        FORMAT => {
            let file: SaveFile<SnapshotRecord, Value> = serde_json::from_str(text)?;
            Ok((file.game.load(), file.history))
        }
        newer => Err(Unreadable::Newer(newer)),
    }
}
