//! The players' file: their view, and the views before it that make its time-lapse. It is a line that names the format,
//! and then compressed JSON. Each view after the first holds only what has changed.

use crate::{Fault, packing};
use serde_json::{Map, Value, json};
use shiftboss_game::views::ClaimId;
use shiftboss_game::{Game, PlayersView};
use std::path::Path;

pub const EXTENSION: &str = "shiftboss";
pub(crate) const OPENING: &str = "Shiftboss players' file, format ";
/// A view is written as it is, so a change to one that an old file cannot be read under needs a new number.
const FORMAT: u32 = 1;
pub(crate) const LARGEST_BYTES: usize = 64 << 20;
const LARGEST_UNPACKED_BYTES: usize = 512 << 20;
const MOST_FRAMES: u32 = 42;

pub struct PlayersFile {
    /// From the earliest. The last is the present, and there is always one.
    pub views: Vec<PlayersView>,
}

pub fn is_one(bytes: &[u8]) -> bool {
    bytes.starts_with(OPENING.as_bytes())
}

impl PlayersFile {
    /// Its time-lapse runs from the start of the last absence, or else from as early as the game remembers.
    pub fn of(game: &mut Game, focus: ClaimId) -> Self {
        let since = game.view_before_the_absence().map(|view| view.now).unwrap_or_default();
        let mut views: Vec<_> =
            game.views_since(since, MOST_FRAMES).iter().map(|view| view.without_the_odds().looking_at(focus)).collect();
        views.reverse();
        views.dedup_by_key(|view| view.now);
        views.reverse();
        Self { views }
    }

    pub fn present(&self) -> &PlayersView {
        self.views.last().expect("there is always one")
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        let mut last = Map::new();
        let changes = |view: &PlayersView| {
            let Value::Object(whole) = json!(view) else { unreachable!("a view is a struct") };
            let changed: Map<_, _> =
                whole.iter().filter_map(|(key, new)| Some((key.clone(), change(last.get(key), new)?))).collect();
            last = whole;
            changed
        };
        let frames: Vec<_> = self.views.iter().map(changes).collect();
        [format!("{OPENING}{FORMAT}\n").into_bytes(), packing::pack(&json!(frames).to_string())].concat()
    }

    pub fn from_bytes(bytes: &[u8], path: &Path) -> Result<Self, Fault> {
        let again = "Ask your DM to send it again.";
        let damaged = || Fault::of(path, "is not a whole players' file").remedy(again);
        let rest = bytes.strip_prefix(OPENING.as_bytes()).ok_or_else(damaged)?;
        let (format, packed) = rest.split_at(rest.iter().position(|byte| *byte == b'\n').ok_or_else(damaged)?);
        match String::from_utf8_lossy(format).parse::<u32>() {
            Ok(newer) if newer > FORMAT => {
                return Err(
                    Fault::of(path, "was made by a newer version of Shiftboss").remedy("Update Shiftboss to open it.")
                );
            }
            _ if bytes.len() > LARGEST_BYTES => {
                return Err(Fault::of(path, "is too large").remedy("A players' file can be at most 64 MB."));
            }
            _ => {}
        }
        let frames =
            packing::unpack(&packed[1..], LARGEST_UNPACKED_BYTES).and_then(|json| serde_json::from_slice(&json).ok());
        let views = frames.and_then(views_of).filter(|views| !views.is_empty()).ok_or_else(damaged)?;
        Ok(Self { views })
    }
}

/// `{"more": items}` for a log that has only grown, `{"now": value}` for any other change, and None for none.
fn change(old: Option<&Value>, new: &Value) -> Option<Value> {
    match (old, new) {
        _ if old == Some(new) => None,
        (Some(Value::Array(old)), Value::Array(new)) if new.starts_with(old) => {
            Some(json!({ "more": new[old.len()..] }))
        }
        _ => Some(json!({ "now": new })),
    }
}

fn views_of(frames: Vec<Map<String, Value>>) -> Option<Vec<PlayersView>> {
    let mut whole = json!({});
    let view = |frame: Map<String, Value>| {
        for (key, mut change) in frame {
            match change.get_mut("more").map(Value::take) {
                Some(Value::Array(more)) => whole[&key].as_array_mut()?.extend(more),
                _ => whole[&key] = change.get_mut("now")?.take(),
            }
        }
        let view: PlayersView = serde::Deserialize::deserialize(&whole).ok()?;
        ((view.focus.0 as usize) < view.mines.len() && view.options.calendar.iter().all(|it| it.check().is_ok()))
            .then_some(view)
    };
    (frames.len() <= 2 * MOST_FRAMES as usize).then(|| frames.into_iter().map(view).collect())?
}
