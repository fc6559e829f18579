//! Figures and phrases as the game says them, in the report and the window alike.

use super::units::{Feet, Gp};
use crate::units::{CP_PER_SP, SP_PER_GP};
use std::fmt;

/// A figure with grouped thousands and at most `decimals` places.
pub fn figure(amount: f64, decimals: usize) -> String {
    let text = format!("{:.decimals$}", amount.abs());
    let (whole, fraction) = text.split_once('.').unwrap_or((&text, ""));
    let fraction = fraction.trim_end_matches('0');
    let mut shown = String::new();
    if amount < 0.0 && (whole != "0" || !fraction.is_empty()) {
        shown.push('-');
    }
    for (place, digit) in whole.chars().enumerate() {
        if place > 0 && (whole.len() - place) % 3 == 0 {
            shown.push(',');
        }
        shown.push(digit);
    }
    if !fraction.is_empty() {
        shown.push('.');
        shown.push_str(fraction);
    }
    shown
}

/// The total of some amounts as each is printed to one place, so that a reader's own sum comes to the same.
pub fn sum_of_tenths(parts: impl IntoIterator<Item = f64>) -> f64 {
    parts.into_iter().map(|part| format!("{part:.1}").parse().unwrap_or(part)).sum()
}

/// "1 set", "1,200 sets".
pub fn count(how_many: impl TryInto<i64>, noun: &str) -> String {
    match how_many.try_into().unwrap_or(i64::MAX) {
        1 => format!("1 {noun}"),
        several => format!("{} {noun}s", figure(several as f64, 0)),
    }
}

/// Picks the verb that agrees with a count.
pub fn agree(how_many: usize, one: &'static str, several: &'static str) -> &'static str {
    if how_many == 1 { one } else { several }
}

/// "A", "A and B", "A, B and C"; past six, the rest are counted.
pub fn listed(names: &[String]) -> String {
    match names {
        [] => String::new(),
        [only] => only.clone(),
        _ if names.len() > 6 => format!("{} and {}", names[..5].join(", "), count(names.len() - 5, "other")),
        [rest @ .., last] => format!("{} and {last}", rest.join(", ")),
    }
}

/// As [`listed`], but that those past the first `most` are counted: "A, B and 3 others".
pub fn listed_up_to(most: usize, mut names: Vec<String>) -> String {
    let more = names.split_off(names.len().min(most)).len();
    names.extend((more > 0).then(|| count(more, "other")));
    listed(&names)
}

pub fn capitalised(text: impl fmt::Display) -> String {
    let text = text.to_string();
    let mut letters = text.chars();
    letters.next().map(|first| first.to_uppercase().chain(letters).collect()).unwrap_or_default()
}

/// As a table counts it: "52 gp 10 sp". A coin of which there are none is left out.
impl fmt::Display for Gp {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (gold, fraction) = self.to_the_hundredth().split();
        let copper = (fraction.get().abs() * f64::from(CP_PER_SP * SP_PER_GP)).round() as u32;
        let coins =
            [(gold.unsigned_abs(), "gp"), ((copper / CP_PER_SP).into(), "sp"), ((copper % CP_PER_SP).into(), "cp")];
        let parts: Vec<_> = coins
            .iter()
            .filter(|(count, _)| *count > 0)
            .map(|(count, coin)| format!("{} {coin}", figure(*count as f64, 0)))
            .collect();
        let sign = if self.get() < 0.0 { "-" } else { "" };
        f.pad(&if parts.is_empty() { "0 gp".into() } else { format!("{sign}{}", parts.join(" ")) })
    }
}

impl fmt::Display for Feet {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(&format!("{} ft", figure(self.get(), 1)))
    }
}

/// "a troll", "an ogre".
pub fn with_an_article(noun: &str) -> String {
    format!("{} {noun}", if noun.to_lowercase().starts_with(['a', 'e', 'i', 'o', 'u']) { "an" } else { "a" })
}

/// By the usual rules of English.
pub fn plural_of(noun: &str) -> String {
    match noun.strip_suffix('y').filter(|stem| !stem.ends_with(['a', 'e', 'o', 'u'])) {
        Some(stem) => format!("{stem}ies"),
        None if ["s", "x", "ch", "sh"].iter().any(|end| noun.ends_with(end)) => format!("{noun}es"),
        None => format!("{noun}s"),
    }
}
