//! Figures and phrases as the game says them, in the report and the window alike.

use super::units::{Feet, Gp};
use crate::units::{CP_PER_SP, SP_PER_GP};
use std::fmt::{self, Write};
use std::ops::Range;

/// A figure with grouped thousands and at most `decimals` places.
pub fn figure(amount: f64, decimals: usize) -> String {
    // A whole number is written many times faster as an integer.
    let (size, whole) = (amount.abs(), amount.abs() as u32);
    let mut text = if size == f64::from(whole) { whole.to_string() } else { format!("{size:.decimals$}") };
    let point = text.find('.');
    if point.is_some() {
        text.truncate(text.trim_end_matches('0').trim_end_matches('.').len());
    }
    let digits = 0..point.unwrap_or(text.len());
    group_thousands(&mut text, digits);
    if amount < 0.0 && text != "0" {
        text.insert(0, '-');
    }
    text
}

/// Puts the commas into this part of a text, which is a whole number's digits.
fn group_thousands(text: &mut String, digits: Range<usize>) {
    digits.skip(1).rev().skip(2).step_by(3).for_each(|place| text.insert(place, ','));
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
    let mut text = text.to_string();
    if let Some(first) = text.chars().next() {
        text.replace_range(..first.len_utf8(), &first.to_uppercase().to_string());
    }
    text
}

/// As a table counts it: "52 gp 10 sp". A coin of which there are none is left out.
impl fmt::Display for Gp {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (gold, fraction) = self.to_the_hundredth().split();
        let copper = (fraction.get().abs() * f64::from(CP_PER_SP * SP_PER_GP)).round() as u32;
        let coins = [(gold.abs(), "gp"), ((copper / CP_PER_SP).into(), "sp"), ((copper % CP_PER_SP).into(), "cp")];
        let (mut text, mut before) = (String::with_capacity(24), if self.get() < 0.0 { "-" } else { "" });
        for (count, coin) in coins.into_iter().filter(|(count, _)| *count > 0) {
            text += std::mem::replace(&mut before, " ");
            let start = text.len();
            write!(text, "{count}")?;
            let digits = start..text.len();
            group_thousands(&mut text, digits);
            text.extend([" ", coin]);
        }
        f.pad(if text.is_empty() { "0 gp" } else { &text })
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_figure_has_grouped_thousands_and_no_needless_zero_or_sign() {
        for (amount, decimals, expected) in [
            (-0.0, 1, "0"),
            (-0.04, 1, "0"),
            (-0.06, 1, "-0.1"),
            (100.04, 1, "100"),
            (999.96, 1, "1,000"),
            (-1_002_003.0, 2, "-1,002,003"),
            (123_456.50, 2, "123,456.5"),
            (1200.4, 0, "1,200"),
            (5e9, 1, "5,000,000,000"),
        ] {
            assert_eq!(figure(amount, decimals), expected);
        }
    }

    #[test]
    fn a_debt_has_one_sign_for_all_its_coins() {
        assert_eq!(
            [-1200.51, -0.05, -0.001].map(|gp| Gp::new(gp).to_string()),
            ["-1,200 gp 10 sp 2 cp", "-1 sp", "0 gp"]
        );
    }
}
