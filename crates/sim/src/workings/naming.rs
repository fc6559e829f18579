//! The names of passages.

use crate::common::order::{Refusal, refuse};
use crate::workings::passages::Passage;
use shiftboss_rules::limits;
use shiftboss_rules::named::plain;

/// Where a sheet says that a passage sets out from, or goes to, when that is no passage.
pub const SURFACE: &str = "surface";
pub const SHAFT: &str = "the shaft";

pub fn drift_name(number: u32) -> String {
    format!("drift {number}")
}

/// What two names have in common if they are to be taken for the same: all but their case, their spacing and "the".
pub fn key_of(name: &str) -> String {
    let name = name.trim().to_lowercase();
    plain(name.strip_prefix("the ").unwrap_or(&name))
}

/// With single spaces for every line break, tab and run of spaces.
pub fn on_one_line(typed: &str) -> String {
    let words: Vec<_> =
        typed.split(|c: char| c.is_whitespace() || c.is_control()).filter(|word| !word.is_empty()).collect();
    words.join(" ")
}

/// The name on one line, if none of these passages has it.
pub fn must_be_a_new_name<'a>(typed: &str, others: impl Iterator<Item = &'a Passage>) -> Result<String, Refusal> {
    let (name, mut others) = (on_one_line(typed), others.filter(|other| !other.is_rubbed_out()));
    match key_of(&name) {
        key if key.is_empty() => refuse("A passage needs a name."),
        _ if name.chars().count() > limits::NAME_CHARS => refuse("A name can have at most 80 characters."),
        key if key == SURFACE || others.any(|other| key_of(&other.name) == key) => {
            refuse(format!("The name \"{name}\" is taken."))
        }
        _ => Ok(name),
    }
}
