//! The records of the logs.

use super::workings::{Heap, Spot};
use crate::storing::{Stores, choice, record};
use serde::{Deserialize, Serialize};
use shiftboss_rules::calendar::ShiftNumber;
use shiftboss_rules::dice::Dice;
use shiftboss_rules::fight::Creature;
use shiftboss_rules::people::Race;
use shiftboss_rules::rolls::RollName;
use shiftboss_rules::table::Mark;
use shiftboss_rules::units::{Coins, CubicFeet, Feet, Gp, ManWeeks};
use shiftboss_sim::common::books::Account;
use shiftboss_sim::common::ids::{ClaimId, IncidentId, WorkerId};
use shiftboss_sim::common::journal::News;
use shiftboss_sim::common::{journal, roll_log};
use std::borrow::Cow;

record!(LedgerLine stores shiftboss_sim::common::books::LedgerLine {
    shift: ShiftNumber, claim: ClaimId, account: Account, item: Cow<'static, str>, amount: Gp,
});
record!(Entry stores shiftboss_sim::common::journal::Entry {
    shift: ShiftNumber, claim: ClaimId, news: News, text: String,
});
record!(Fall stores shiftboss_sim::common::journal::Fall {
    shift: ShiftNumber, claim: ClaimId, from_mouth: Feet, spot: Spot, heap: Heap, sets_crushed: usize,
});
record!(Fight stores shiftboss_sim::common::fights::Fight {
    shift: ShiftNumber, claim: ClaimId, incident: IncidentId, spot: Option<Spot>, defenders: Vec<Defender>,
    creature: Creature, attackers: Vec<u32>, rounds: Vec<Vec<Blow>>, outcome: Outcome, earlier_attacks: usize,
});
record!(Defender stores shiftboss_sim::common::fights::Defender {
    worker: Option<WorkerId>, name: String, race: Race, is_a_guard: bool, hit_points: u32,
});
record!(Blow stores shiftboss_rules::fight::Blow { side: Side, attacker: usize, target: usize, die: u32, damage: u32 });
choice!(Side stores shiftboss_rules::fight::Side { Ours, Theirs });
choice!(Outcome stores shiftboss_sim::common::fights::Outcome { Won, Lost, BrokenOff });
record!(WeekEnd stores shiftboss_sim::common::journal::WeekEnd { week: u32, claim: ClaimId, tally: Tally });
record!(Tally stores shiftboss_sim::common::journal::Tally {
    dug: Feet, volume: CubicFeet, worked: ManWeeks, coins: Coins, stones: i64, stones_value: Gp, sets_stood: u32,
});
record!(Change stores shiftboss_sim::common::journal::Change { shift: ShiftNumber, claim: ClaimId, text: String });

#[derive(Serialize, Deserialize)]
pub(crate) struct Roll {
    shift: ShiftNumber,
    claim: ClaimId,
    name: RollName,
    dice: Dice,
    result: u32,
    typed: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    changed_from: Option<u32>,
    mark: Mark,
    row: String,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Journal {
    pub rolls: Vec<Roll>,
    pub ledger: Vec<LedgerLine>,
    pub story: Vec<Entry>,
    pub falls: Vec<Fall>,
    #[serde(default)]
    pub fights: Vec<Fight>,
    pub weeks: Vec<WeekEnd>,
    pub changes: Vec<Change>,
}

impl Stores<journal::Journal> for Journal {
    fn store(model: &journal::Journal) -> Self {
        let roll = |(nth, roll): (usize, &roll_log::Roll)| {
            let roll_log::Roll { shift, claim, name, dice, result, typed, mark, ref row } = *roll;
            let changed_from = model.rolls.changed_from.get(&nth).copied();
            Roll { shift, claim, name, dice, result, typed, changed_from, mark, row: row.to_string() }
        };
        Self {
            rolls: model.rolls.all.iter().enumerate().map(roll).collect(),
            ledger: Stores::store(&model.ledger),
            story: Stores::store(&model.story),
            falls: Stores::store(&model.falls),
            fights: Stores::store(&model.fights),
            weeks: Stores::store(&model.weeks),
            changes: Stores::store(&model.changes),
        }
    }

    fn load(self) -> journal::Journal {
        let changed_from =
            self.rolls.iter().enumerate().filter_map(|(nth, roll)| Some((nth, roll.changed_from?))).collect();
        let roll = |Roll { shift, claim, name, dice, result, typed, mark, row, .. }| roll_log::Roll {
            shift,
            claim,
            name,
            dice,
            result,
            typed,
            mark,
            row: row.into(),
        };
        journal::Journal {
            rolls: roll_log::RollLog::of(self.rolls.into_iter().map(roll).collect(), changed_from),
            ledger: self.ledger.load(),
            story: self.story.load(),
            falls: self.falls.load(),
            fights: self.fights.load(),
            weeks: self.weeks.load(),
            changes: self.changes.load(),
        }
    }
}
