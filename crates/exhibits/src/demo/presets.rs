//! The rules' worked examples.

use super::chart::RollChart;
use super::staging::{Act, Contest};
use shiftboss_rules::digging::Rock;
use shiftboss_rules::people::Race;
use shiftboss_rules::rolls::RollName;

pub const DWARVES_AND_HUMANS: Contest = Contest { rock: Rock::Soft, crews: [(Race::Dwarf, 10), (Race::Human, 10)] };

pub const PRESETS: [(&str, Act); 5] = [
    ("A dwarf against a human, in soft rock", Act::Race(DWARVES_AND_HUMANS)),
    ("An exceptional stone: 20 gp and a 68", Act::Roll(RollChart::of(RollName::ExceptionalValue), Some(68))),
    ("A placer: 50 gp and a 4", Act::Roll(RollChart::of(RollName::Placer), Some(4))),
    ("A fall: 30 in a 1,200-ft mine", Act::Roll(RollChart::of(RollName::CaveInPlace), Some(30))),
    ("Exploring at 9\"", Act::March),
];
