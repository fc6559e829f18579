//! The rules of exploring underground: time, light, falls, searching and the stocking of places.

use super::Rules;
use super::calendar::HOURS_PER_SHIFT;
use super::dice::{Dice, Formula};
use super::rolls::Roller;
use super::table::marked;
use super::words::count;
use crate::fight::Creature;
use crate::named;
use crate::named::Named;
use crate::rolls::RollName;
use serde::{Deserialize, Serialize};

/// A span of exploring time. Ticks are fine enough that a square at any usual rate takes a whole number of them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Ticks(pub u32);

pub const ROUNDS_PER_TURN: u32 = 10;
pub const TURNS_PER_SHIFT: u32 = HOURS_PER_SHIFT * 60 / ROUNDS_PER_TURN;
pub const SQUARE_FT: u32 = 10;
pub const D6: Dice = Dice::one(6);

impl Ticks {
    pub const NONE: Self = Self(0);
    pub const ROUND: Self = Self(18);
    pub const TURN: Self = Self::ROUND.times(ROUNDS_PER_TURN);

    pub const fn times(self, count: u32) -> Self {
        Self(self.0.saturating_mul(count))
    }

    /// The time to cross one square, exploring and mapping at this movement rate.
    pub fn for_a_square(inches: u32) -> Self {
        Self(Self::TURN.0.div_ceil(inches.max(1)))
    }

    pub fn since(self, earlier: Self) -> Self {
        Self(self.0.saturating_sub(earlier.0))
    }

    /// The turn that this moment falls in. The first is 1.
    pub fn turn(self) -> u32 {
        self.0 / Self::TURN.0 + 1
    }

    /// A part of a turn counts as one.
    pub fn whole_turns(self) -> u32 {
        self.0.div_ceil(Self::TURN.0)
    }
}

impl std::ops::Add for Ticks {
    type Output = Self;

    fn add(self, more: Self) -> Self {
        Self(self.0.saturating_add(more.0))
    }
}

/// To the nearest round.
impl std::fmt::Display for Ticks {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        let rounds = self.0.saturating_add(Self::ROUND.0 / 2) / Self::ROUND.0;
        f.pad(&match (rounds / ROUNDS_PER_TURN, rounds % ROUNDS_PER_TURN) {
            (0, 0) => if *self == Self::NONE { "no time" } else { "a moment" }.into(),
            (0, rounds) => count(rounds, "round"),
            (turns, 0) => count(turns, "turn"),
            (turns, rounds) => format!("{turns}.{rounds} turns"),
        })
    }
}

named! {
    DungeonKind {
        Tomb = "tomb",
        Cave = "cave" | "lair" | "cavern",
        OldWorkings = "old workings",
        Outpost = "outpost",
    }
}

impl DungeonKind {
    /// "a tomb", "old workings".
    pub fn in_words(self) -> &'static str {
        ["a tomb", "a cave", "old workings", "an outpost"][self as usize]
    }

    /// Those who live there, from the weakest up.
    pub fn dwellers(self) -> &'static [Creature] {
        use super::fight::Creature::*;
        match self {
            Self::Tomb => &[Skeleton, Skeleton, Ghoul, Spider],
            Self::Cave => &[Goblin, Spider, Ogre, Troll],
            Self::OldWorkings => &[Goblin, Orc, Ogre, Anhkheg],
            Self::Outpost => &[Orc, Duergar, Drow, Spider],
        }
    }
}

named! {
    Lighting { Torch = "torch", Lantern = "lantern", Spell = "light spell", Infravision = "infravision" }
}

named! {
    Gear { Torch = "torch", Oil = "flask of oil", Pole = "pole", Rope = "rope", Spike = "spike" }
}

impl Gear {
    pub fn counted(self, how_many: u32) -> String {
        match self {
            Self::Torch if how_many != 1 => format!("{how_many} torches"),
            Self::Oil => count(how_many, "flask") + " of oil",
            _ => count(how_many, self.name()),
        }
    }
}

named! {
    Calling { Fighter = "fighter", Cleric = "cleric", MagicUser = "magic-user", Scout = "scout" }
}

named! {
    Landing { Stone = "stone", Spikes = "spikes", Water = "water" }
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct LightRow {
    pub feet: u32,
    pub turns: u32,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct CallingRow {
    pub level: u32,
    pub hit_dice: u32,
    pub hit_points: u32,
    pub armour_class: u32,
    pub blow: u32,
    pub inches: u32,
    pub gp: f64,
}

marked!(Pace { look_over_turns: u32, clutter_times: u32, turns_between_rests: u32 });
marked!(Care {
    listen_rounds: u32,
    check_rounds: u32,
    tap_rounds: u32,
    probe_rounds: u32,
    squares_searched: u32,
    listen_in_6: u32,
    door_trap_in_6: u32,
    pole_in_6: u32,
    thrown_spike_in_6: u32,
    stonework_in_6: u32,
    magic_in_6: u32,
    rope_in_6: u32,
    spike_holds_in_6: u32,
    mapped_times: u32,
    weary_inches: u32,
    weary_points: u32,
    blind_points: u32,
});
marked!(SecretDoors { anyone: u32, elf: u32, sensed: u32 });
marked!(Falls { feet: u32, most_dice: u32 });
marked!(Wandering {
    in_6: u32,
    every_turns: u32,
    holed_up_every_turns: u32,
    night_turns: u32,
    night_heals: u32,
    most_interruptions: u32,
    surprise_in_6: u32,
    guarded_in_6: u32,
    flee_in_6: u32,
    captor_in_6: u32,
    passers_by_in_6: u32,
});
marked!(Spells { find_traps_turns: u32, find_traps_ft: u32, cure: Formula, bolt: Formula });
marked!(Boons {
    bless_rounds: u32,
    haste_rounds: u32,
    strength_turns: u32,
    potion_turns: u32,
    points: u32,
    potion_heals: Formula,
    wand_fades_in_6: u32
});
marked!(Turning { needs: u32, per_level: u32, turned: Formula });
marked!(Mapping { wrong_percent: [u32; 3] });
marked!(Loads { coins_per_strength: u32, inches: u32, share_percent: u32 });
marked!(Harm {
    injures: Formula,
    kills: Formula,
    drowns: Formula,
    save_points: u32,
    cleric_points: u32,
    pit_ft: u32,
    deep_pit_ft: u32,
});
marked!(Stocking {
    inhabited_percent: u32,
    hit_dice: [u32; 3],
    wanderers: [u32; 3],
    treasure_gp: [u32; 3],
    vault_times: u32,
    hidden_times: u32,
    trapped_percent: u32,
    marked_percent: u32,
});

/// None for a drop too short to hurt.
pub fn dice_of_a_fall(rules: &Rules, feet: u32) -> Option<Dice> {
    let count = (feet / rules.falls.feet).min(rules.falls.most_dice) as u16;
    (count > 0).then_some(Dice { count, sides: 6 })
}

pub(super) fn check_exploring(rules: &Rules) -> Result<(), String> {
    let (wandering, harm) = (&rules.wandering, &rules.harm);
    let callings = rules.callings.values().flat_map(|row| [row.hit_points, row.inches]);
    let mut positive = callings.chain(rules.lights.values().map(|row| row.feet / SQUARE_FT)).chain([
        rules.falls.feet,
        rules.forcing.most,
        rules.forcing.ordinary,
        rules.care.squares_searched,
        rules.care.mapped_times,
        rules.pace.turns_between_rests,
        wandering.every_turns,
        wandering.holed_up_every_turns,
        wandering.night_turns,
    ]);
    let mut counts = [rules.falls.most_dice, rules.forcing.chop_checks, rules.door_strength.tries].into_iter();
    let turns = [rules.pace.look_over_turns, rules.pace.clutter_times, rules.forcing.chop_turns, wandering.night_turns];
    let rounds = [rules.care.listen_rounds, rules.care.check_rounds, rules.care.tap_rounds, rules.care.probe_rounds];
    let formulas = [
        harm.injures,
        harm.kills,
        harm.drowns,
        rules.spells.cure,
        rules.spells.bolt,
        rules.boons.potion_heals,
        rules.turning.turned,
    ];
    let faults = [
        (positive.any(|figure| figure == 0), "this must be at least 1, and a light must reach 10 ft"),
        (counts.any(|count| count > 100), "this can be at most 100"),
        (
            turns
                .into_iter()
                .chain(rounds)
                .chain([
                    rules.door_strength.reinforced_times,
                    rules.stocking.vault_times,
                    rules.stocking.hidden_times,
                    rules.boons.points,
                ])
                .any(|it| it > 100),
            "this can be at most 100",
        ),
        (rules.forcing.most > 8, "at most 8 can push at a door"),
        (
            rules.lights.values().any(|row| row.feet > 120) || rules.spells.find_traps_ft > 120,
            "this can reach at most 120 ft",
        ),
        (rules.loads.share_percent > 12, "eight shares must not come to more than the treasure"),
        (formulas.iter().any(|formula| formula.divides_by_zero()), "`over` must be at least 1"),
    ];
    faults.iter().find(|(found, _)| *found).map_or(Ok(()), |(_, why)| Err((*why).into()))
}

/// The damage of a fall, after what is landed on.
pub fn roll_falling(feet: u32, landing: Landing, rules: &Rules, dice: &mut impl Roller) -> u32 {
    let Some(thrown) = dice_of_a_fall(rules, feet) else { return 0 };
    let rolled = dice.throw(RollName::Fall, thrown, &|| format!("The damage of a fall of {feet} ft, onto {landing}."));
    let damage = (rolled * rules.landings[landing]).div_ceil(100);
    dice.note(format!("{damage} damage, from {feet} ft onto {landing}"));
    damage
}
