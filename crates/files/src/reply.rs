//! The players' requests as one line of text, which can be pasted into a chat or saved as a small file.

use crate::{Fault, packing};
use shiftboss_game::PlayersView;
use shiftboss_game::requests::Requests;

const OPENING: &str = "shiftboss-plans-";
const FORMAT: &str = "1";
/// What one message of a chat can hold.
pub const LONGEST_FOR_A_CHAT: usize = 2000;
const LARGEST_UNPACKED_BYTES: usize = 1 << 20;

/// It ends in a full stop, so that whatever is written after it can be told apart.
pub fn line_of(requests: &Requests) -> String {
    format!(
        "{OPENING}{FORMAT}:{}.",
        packing::pack_as_letters(&serde_json::to_string(requests).expect("they are plain data"))
    )
}

pub fn is_in(text: &str) -> bool {
    text.contains(OPENING)
}

/// Finds the line in whatever was pasted, and refuses it unless it is whole and is for this game as it stands.
pub fn read(pasted: &str, view: &PlayersView) -> Result<Requests, Fault> {
    let Some((_, rest)) = pasted.split_once(OPENING) else {
        return Err(Fault::new("that holds no plans")
            .remedy(format!("Paste the line that begins {OPENING}{FORMAT}, with all that follows.")));
    };
    let damaged =
        || Fault::new("those plans are damaged or cut short").remedy("Ask for the whole line again, or for the file.");
    let (format, rest) = rest.split_once(':').ok_or_else(damaged)?;
    if format != FORMAT {
        return Err(Fault::new("those plans were made by another version of Shiftboss")
            .remedy("Update Shiftboss, and send a fresh players' file."));
    }
    let json = packing::unpack_letters(rest.split('.').next().unwrap_or_default(), LARGEST_UNPACKED_BYTES)
        .ok_or_else(damaged)?;
    let requests: Requests = serde_json::from_slice(&json).map_err(|_| damaged())?;
    requests
        .must_suit(view)
        .map_err(|why| Fault::new("those plans cannot be used").remedy(why + " Send a fresh players' file."))?;
    Ok(requests)
}
