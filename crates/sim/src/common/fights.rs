//! The record of a fight at a mine, blow by blow, so that it can be shown as it was rolled.

use crate::common::ids::{ClaimId, IncidentId, WorkerId};
use crate::common::places::Spot;
use crate::common::roll_log::RollId;
use serde::{Deserialize, Serialize};
use shiftboss_rules::calendar::ShiftNumber;
use shiftboss_rules::fight::{Blow, Creature, Side};
use shiftboss_rules::people::Race;
use shiftboss_rules::rolls::RollName;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Fight {
    pub shift: ShiftNumber,
    pub claim: ClaimId,
    pub incident: IncidentId,
    /// None is the camp.
    pub spot: Option<Spot>,
    pub defenders: Vec<Defender>,
    pub creature: Creature,
    /// The hit points of each attacker.
    pub attackers: Vec<u32>,
    pub rounds: Vec<Vec<Blow>>,
    pub outcome: Outcome,
    /// How many rolls to hit had been made at this mine in this shift when it began.
    pub earlier_attacks: usize,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Defender {
    /// None is the owner.
    pub worker: Option<WorkerId>,
    pub name: String,
    pub race: Race,
    pub is_a_guard: bool,
    pub hit_points: u32,
}

/// For the defenders.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Outcome {
    Won,
    Lost,
    /// They were called off between two rounds, and brought their fallen away.
    BrokenOff,
}

impl Fight {
    /// The first roll of a round, counted from 0.
    pub fn first_roll_of(&self, round: usize) -> RollId {
        let nth = self.earlier_attacks + self.rounds.iter().take(round).map(Vec::len).sum::<usize>();
        RollId { shift: self.shift, claim: self.claim, name: RollName::Attack, nth }
    }

    pub fn strength_of(&self, side: Side) -> usize {
        if side == Side::Ours { self.defenders.len() } else { self.attackers.len() }
    }

    /// The hit points that each of a side has left after this many rounds.
    pub fn hit_points_after(&self, rounds: usize, side: Side) -> Vec<u32> {
        let mut left = match side {
            Side::Ours => self.defenders.iter().map(|defender| defender.hit_points).collect(),
            Side::Theirs => self.attackers.clone(),
        };
        for blow in self.rounds.iter().take(rounds).flatten().filter(|blow| blow.side != side) {
            left[blow.target] = left[blow.target].saturating_sub(blow.damage);
        }
        left
    }

    /// Whether every blow is between two who took part.
    pub fn is_whole(&self) -> bool {
        let is_between_them = |blow: &Blow| {
            blow.attacker < self.strength_of(blow.side) && blow.target < self.strength_of(blow.side.other())
        };
        self.rounds.iter().flatten().all(is_between_them)
    }
}
