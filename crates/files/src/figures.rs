//! Figures as people write them: with commas between the thousands, and with their unit.

use shiftboss_rules::units::{CP_PER_SP, SP_PER_GP};

/// What a figure is in.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Unit {
    /// The words by which a key or a label says that it is in this unit.
    signs: &'static [&'static str],
    /// What can follow the figure. The first is the one that messages use.
    spellings: &'static [&'static str],
}

pub const GP: Unit = Unit { signs: &["gp"], spellings: &["gp", "gold", "gold pieces"] };

/// The first that fits is taken, so `rough_stones_gp` is in gp.
const UNITS: [Unit; 13] = [
    GP,
    Unit { signs: &["cu ft", "cubic feet"], spellings: &["cubic feet", "cu ft", "cubic ft", "ft3", "ft³"] },
    Unit { signs: &["ft", "feet"], spellings: &["ft", "feet", "foot", "'", "’", "′"] },
    Unit { signs: &["percent", "%"], spellings: &["%", "percent", "per cent"] },
    Unit { signs: &["deg", "°"], spellings: &["degrees", "degree", "deg", "°"] },
    Unit { signs: &["coins"], spellings: &["coins", "coin"] },
    Unit { signs: &["man weeks"], spellings: &["man-weeks", "man-week"] },
    Unit { signs: &["man hours"], spellings: &["man-hours", "man-hour"] },
    Unit { signs: &["miles"], spellings: &["miles", "mile", "mi"] },
    Unit { signs: &["weeks"], spellings: &["weeks", "week"] },
    Unit { signs: &["days"], spellings: &["days", "day"] },
    Unit { signs: &["hit dice"], spellings: &["hit dice", "hd"] },
    Unit { signs: &["stones"], spellings: &["stones", "stone"] },
];

impl Unit {
    /// The unit that a key such as `depth_ft` names, or a label such as "The purse, in gp".
    pub fn of(key: &str) -> Option<Self> {
        let words = format!(" {} ", key.to_lowercase().replace(['_', '-', ','], " "));
        let before_any_rate = words.find(" per ").map_or(&words[..], |rate| &words[..=rate]);
        UNITS.into_iter().find(|unit| unit.signs.iter().any(|sign| before_any_rate.contains(&format!(" {sign} "))))
    }

    fn is_spelt(self, typed: &str) -> bool {
        let plain = |text: &str| shiftboss_rules::named::plain(&text.replace('.', ""));
        self.spellings.iter().any(|spelling| plain(spelling) == plain(typed))
    }
}

/// Why some text is not a figure.
#[derive(Clone, Debug, PartialEq)]
pub enum Misread {
    NoFigure,
    /// The text starts like a figure. Holds advice on how to fix it.
    Mendable(String),
}

/// Whether digits are split by commas as thousands are: 12,500 or 1,000,000.
fn is_grouped(whole: &str) -> bool {
    let mut groups = whole.trim_start_matches(['+', '-']).split(',');
    let first = groups.next().unwrap_or_default();
    (1..=3).contains(&first.len()) && !first.starts_with('0') && groups.all(|group| group.len() == 3)
}

pub fn read(typed: &str, unit: Option<Unit>) -> Result<f64, Misread> {
    let typed = typed.trim();
    if let Ok(number) = typed.parse() {
        return Ok(number);
    }
    let (digits, rest) = typed.split_at(typed.find(|c: char| !"0123456789+-.,".contains(c)).unwrap_or(typed.len()));
    let number = digits.replace(',', "").parse().map_err(|_| Misread::NoFigure)?;
    let (whole, fraction) = digits.split_once('.').unwrap_or((digits, ""));
    if digits.contains(',') && (!is_grouped(whole) || fraction.contains(',')) {
        return Err(Misread::Mendable("A comma goes between thousands, as in 1,500. Write a half as 0.5.".into()));
    }
    match unit {
        _ if rest.is_empty() => Ok(number),
        Some(GP) if let Some(gp) = in_coins(typed) => Ok(gp),
        Some(unit) if unit.is_spelt(rest) => Ok(number),
        _ if rest.contains(|c: char| c.is_ascii_digit()) => Err(Misread::NoFigure),
        Some(unit) => Err(Misread::Mendable(format!("Give it in {}.", unit.spellings[0]))),
        None => Err(Misread::Mendable("Give the number alone, with no unit.".into())),
    }
}

/// Whether the comma between these two could be one of thousands, as in 1,200. 100,100 is likelier two figures.
pub fn could_be_one_figure(before: &str, after: &str) -> bool {
    let digits = |text: &str| text.bytes().take_while(u8::is_ascii_digit).count();
    (1..=2).contains(&before.len()) && digits(before) == before.len() && !before.starts_with('0') && digits(after) == 3
}

/// Whether the comma is almost surely a thousands separator: true for 1,200 and 12,000, false for 80,120.
pub fn is_one_figure(before: &str, after: &str) -> bool {
    could_be_one_figure(before, after) && (before.len() == 1 || after.starts_with('0'))
}

/// The items of a typed list. In a list of amounts, 1,200 is one item.
pub fn split_a_list(typed: &str, unit: Option<Unit>) -> Vec<String> {
    let mut items: Vec<String> = Vec::new();
    for piece in typed.split(',') {
        match items.last_mut().filter(|last| unit.is_some() && is_one_figure(last, piece)) {
            Some(last) => *last += &format!(",{}", piece.trim_end()),
            None => items.push(piece.trim_start().into()),
        }
    }
    items.iter().map(|item| item.trim().to_owned()).filter(|item| !item.is_empty()).collect()
}

/// "52 gp 10 sp", as the game prints it, in gold pieces.
fn in_coins(typed: &str) -> Option<f64> {
    let lower = typed.to_lowercase();
    let (sign, mut rest) = lower.strip_prefix('-').map_or((1.0, &lower[..]), |rest| (-1.0, rest));
    let mut gp = 0.0;
    for (coin, in_a_gp) in [("gp", 1), ("sp", SP_PER_GP), ("cp", SP_PER_GP * CP_PER_SP)] {
        if let Some((number, after)) = rest.split_once(coin) {
            gp += read(number, None).ok().filter(|it| *it >= 0.0)? / f64::from(in_a_gp);
            rest = after.trim_start_matches([',', ' ']);
        }
    }
    rest.is_empty().then_some(sign * gp)
}
