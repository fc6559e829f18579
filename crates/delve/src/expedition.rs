//! A party below, as it stands. Its members know all of this.

use super::chart::CellId;
use super::deed::Deed;
use super::grid::Square;
use super::party::{Delver, Party};
use crate::grid::Way;
use crate::party::Boon;
use crate::snare::Snare;
use serde::{Deserialize, Serialize};
use shiftboss_rules::calendar::ShiftNumber;
use shiftboss_rules::dice::Damage;
use shiftboss_rules::exploring::{DungeonKind, Lighting, TURNS_PER_SHIFT, Ticks};
use shiftboss_rules::fight::{Creature, Fighter};
use shiftboss_rules::units::Gp;
use shiftboss_rules::{Rules, limits};
use shiftboss_sim::incidents::incident::Band;
use shiftboss_sim::workings::landmarks::{Mood, OpeningId};

/// A square that the light reaches, and where it is from the party.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Glimpse {
    pub cell: CellId,
    pub offset: [i16; 2],
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Foes {
    pub creature: Creature,
    /// The damage that each foe has taken.
    pub damage: Vec<u32>,
    /// The room of the map that they live in, unless they are wanderers.
    pub room: Option<usize>,
    pub way: Way,
    pub are_behind: bool,
    pub are_surprised: bool,
    pub since: Ticks,
    /// A cleric has had his one try at them.
    pub were_faced_by_a_cleric: bool,
}

impl Foes {
    pub fn fighters(&self, rules: &Rules) -> Vec<Fighter> {
        self.damage.iter().map(|&damage| Fighter { damage, ..Fighter::of(self.creature, rules) }).collect()
    }

    pub fn band(&self, rules: &Rules) -> Band {
        let count = self.fighters(rules).iter().filter(|fighter| fighter.stands()).count() as u32;
        Band { creature: self.creature, count, slain: self.damage.len() as u32 - count }
    }
}

/// How much a log line matters. Any tone but `Plain` interrupts a walk.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Tone {
    Plain,
    Notable,
    Good,
    Danger,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Line {
    pub at: Ticks,
    /// The number of the deed that produced this line.
    pub deed: u32,
    pub tone: Tone,
    pub text: String,
}

/// What there was to see in the last deed.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Spectacle {
    /// A sprung trap, and the member whom it hit hardest.
    Sprung(Snare, Option<usize>),
    /// The foes as they were after a round of fighting.
    Clash(Foes),
}

/// A night's rest that has been interrupted.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Night {
    pub left: Ticks,
    pub interruptions: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Homecoming {
    pub came_out: bool,
    pub treasure: Gp,
    /// The adventurers' share of the treasure.
    pub shares: Gp,
    pub mood: Mood,
}

impl Homecoming {
    pub fn is_a_win(self) -> bool {
        self.came_out && self.treasure > Gp::ZERO
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Expedition {
    pub opening: OpeningId,
    pub kind: DungeonKind,

    pub party: Party,
    pub outlay: Gp,
    pub began: ShiftNumber,
    pub now: Ticks,

    pub here: CellId,
    /// The party's position by dead reckoning from the breach, ignoring any trick that has moved it.
    pub felt: Square,
    pub facing: Way,
    pub lit: Vec<Glimpse>,

    /// The burning light, and when it goes out.
    pub flame: Option<(Lighting, Ticks)>,
    pub finds_traps_until: Ticks,
    pub rest_due: Ticks,
    pub next_check: Ticks,
    pub night: Option<Night>,
    pub is_roped: bool,
    pub probes_every_square: bool,

    pub has_stirred_it_up: bool,

    pub foes: Option<Foes>,
    pub held_by: Option<Snare>,
    pub deeds: u32,
    pub last_deed: Option<Deed>,
    pub spectacle: Option<Spectacle>,
    pub log: Vec<Line>,
    pub ending: Option<Homecoming>,
}

impl Expedition {
    /// The mine plays a shift for each 8 hours below, and at the end the one that has been begun.
    pub fn shift_reached(&self) -> ShiftNumber {
        let shift = Ticks::TURN.times(TURNS_PER_SHIFT).0;
        let shifts = if self.ending.is_some() { self.now.0.div_ceil(shift) } else { self.now.0 / shift };
        ShiftNumber(self.began.0.saturating_add(shifts).min(limits::SHIFTS))
    }

    pub fn needs_a_rest(&self) -> bool {
        self.now >= self.rest_due
    }

    /// Whether a rest is more than a turn overdue, as it is when fights or a trap have left no time for it.
    pub fn is_weary(&self) -> bool {
        self.now > self.rest_due + Ticks::TURN
    }

    /// The light that the party sees by, or `None` in the dark. Any flame spoils infravision.
    pub fn sees_by(&self) -> Option<Lighting> {
        let infravision = self.party.standing().any(|member| member.folk.has_infravision());
        self.flame.map(|(light, _)| light).or(infravision.then_some(Lighting::Infravision))
    }

    pub fn sight_ft(&self, rules: &Rules) -> u32 {
        self.sees_by().map_or(0, |light| rules.lights[light].feet)
    }

    /// The slowest member's movement rate, less the penalties for burden and weariness.
    pub fn inches(&self, rules: &Rules) -> u32 {
        let slowest = self.party.standing().map(|member| member.inches).min().unwrap_or(0);
        let burden = u32::from(self.party.is_burdened(rules)) * rules.loads.inches;
        let inches =
            slowest.saturating_sub(burden + u32::from(self.is_weary()) * rules.care.weary_inches).max(slowest.min(3));
        if self.party.enjoys(Boon::Haste) { 2 * inches } else { inches }
    }

    /// What the last deed led to.
    pub fn news(&self) -> &[Line] {
        &self.log[self.log.partition_point(|line| line.deed < self.deeds)..]
    }

    pub fn dead(&self) -> Vec<String> {
        self.party.members.iter().filter(|member| member.is_dead).map(|member| member.name.clone()).collect()
    }

    /// A member's current fighting statistics.
    pub fn fighter(&self, member: &Delver, rules: &Rules) -> Fighter {
        let is_blind = self.flame.is_none() && !member.folk.has_infravision();
        let handicap =
            u32::from(self.is_weary()) * rules.care.weary_points + u32::from(is_blind) * rules.care.blind_points;
        let (has, mut row) = (|boon| u32::from(self.party.is_on(boon, member)), member.row);
        row.hit_dice += rules.boons.points * (has(Boon::Bless) + has(Boon::Sword) + 2 * has(Boon::Strength));
        row.armour_class -= (rules.boons.points * has(Boon::Ring)) as i32;
        if has(Boon::Strength) > 0 {
            row.damage = row
                .damage
                .map(|own| Damage { plus: own.plus.saturating_add((row.blow * 7 / 400).min(1000) as i16), ..own });
            row.blow += row.blow / 2;
        }
        Fighter { row, hit_points: member.hit_points, damage: member.damage, handicap }
    }
}
