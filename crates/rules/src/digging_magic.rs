//! The well-known spells and items that dig.

use crate::table::{Mark, marked};
use crate::{Rules, named};
use serde::{Deserialize, Serialize};

/// The most that one spell or item can dig in a day.
pub const MOST_CU_FT: u32 = 1_000_000;
pub const USUAL_CASTER_LEVEL: u32 = 9;

named! {
    MagicPreset {
        Dig = "dig",
        StoneShape = "stone shape",
        RockToMud = "transmute rock to mud" | "rock to mud",
        Disintegrate = "disintegrate",
        EarthElemental = "conjure earth elemental" | "earth elemental",
        Mattock = "mattock of the titans",
        Spade = "spade of colossal excavation",
    }
}

marked!(DigSpell { cu_ft_per_round: u32, rounds_per_level: u32 });

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct PresetRow {
    pub cu_ft: u32,
    pub per_level: u32,
    pub cuts_rock: bool,
}

impl MagicPreset {
    pub fn row(self, rules: &Rules) -> PresetRow {
        let per_level = rules.dig_spell.cu_ft_per_round.saturating_mul(rules.dig_spell.rounds_per_level);
        if self == Self::Dig { PresetRow { cu_ft: 0, per_level, cuts_rock: false } } else { rules.digging_magic[self] }
    }

    pub fn mark(self, rules: &Rules) -> Mark {
        if self == Self::Dig { rules.dig_spell.mark } else { rules.digging_magic.mark }
    }

    /// What a day's casting or use moves.
    pub fn cu_ft(self, caster_level: u32, rules: &Rules) -> u32 {
        let row = self.row(rules);
        row.per_level.saturating_mul(caster_level).saturating_add(row.cu_ft).min(MOST_CU_FT)
    }
}
