//! The rules of exploring, each in a place that is laid out for it.

mod doors;
mod drafting;
mod fights;
mod magic;
mod maps;
mod places;
mod snares;
mod time;

use super::building::build;
use super::chart::*;
use super::deed::Deed;
use super::dungeon::*;
use super::expedition::*;
use super::grid::*;
use super::party::*;
use super::play::Delve;
use super::recruits::Outfit;
use super::routes::*;
use super::snare::*;
use super::standalone::OPENING;
use super::*;
use crate::building::doors::hang;
use shiftboss_rules::exploring::*;
use shiftboss_rules::fight::Creature;
use shiftboss_rules::forcing::Barrier;
use shiftboss_rules::people::Strength;
use shiftboss_rules::rolls::RollName;
use shiftboss_sim::common::dice::{ClaimDice, DiceState};
use shiftboss_sim::common::ids::ClaimId;
use shiftboss_sim::common::roll_log::{Roll, RollLog};
use shiftboss_sim::incidents::incident::Band;
use std::sync::Arc;

const AHEAD: Way = Way::Ahead;

fn at(x: i16, y: i16) -> Square {
    Square { level: 0, x, y }
}

fn orcs(count: u32) -> Option<Band> {
    Some(Band { creature: Creature::Orc, count, slain: 0 })
}

/// A straight passage of this many squares, with a room of 20 × 20 ft at its end.
/// Orcs live in a second room, which nothing leads to, so that the place is never cleared.
fn passage(squares: i16) -> Dungeon {
    let mut dungeon = Dungeon::solid(DungeonKind::Outpost);
    dungeon.dig_a_room(at(0, squares), [2, 2]);
    dungeon.dig_a_passage(&[Square::BREACH, at(0, squares)]);
    let far = dungeon.dig_a_room(at(40, 0), [2, 2]);
    dungeon.rooms[far].dwellers = orcs(1);
    dungeon
}

/// The party stands at the door as it steps in.
fn behind_a_door(barrier: Barrier, change: impl FnOnce(&mut Door)) -> Dungeon {
    let mut dungeon = passage(1);
    change(hang(&mut dungeon, (Square::BREACH, AHEAD), barrier));
    dungeon
}

/// Six ordinary humans with 200 hit points each. The ends are guarded, and the fourth and fifth map.
fn ordinary_party() -> Party {
    let fighter = Guild::default().for_hire(1, &Rules::built_in()).remove(0);
    let scores = Scores { intelligence: 10, wisdom: 10, dexterity: 10, constitution: 10, charisma: 10 };
    let member = |nth: usize| Delver {
        name: ["Ada", "Ben", "Cal", "Dot", "Eve", "Fay"][nth].into(),
        strength: Strength::default(),
        scores,
        hit_points: 200,
        maps: matches!(nth, 3 | 4),
        ..fighter.clone()
    };
    Party { members: (0..6).map(member).collect(), gear: Outfit::default().gear, ..Party::default() }
}

/// A party in a place. Nothing wanders by and the mappers count right, unless other dice are given.
struct TestDelve {
    expedition: Expedition,
    visited: Visited,
    rules: Arc<Rules>,
    dice_state: DiceState,
    log: RollLog,
}

impl TestDelve {
    fn of(dungeon: Dungeon) -> Self {
        Self::with(dungeon, |_| {})
    }

    fn with(dungeon: Dungeon, change: impl FnOnce(&mut Party)) -> Self {
        let quiet =
            [(RollName::Wandering, 6), (RollName::Mapping, 100)].map(|(name, roll)| (name, vec![roll; 400].into()));
        Self::seeded(dungeon, DiceState::new(1, quiet.into()), change)
    }

    fn seeded(dungeon: Dungeon, dice_state: DiceState, change: impl FnOnce(&mut Party)) -> Self {
        let mut party = ordinary_party();
        change(&mut party);
        let it = Expedition::setting_out(OPENING, dungeon.kind, party, ShiftNumber(0));
        let mut trial = Self {
            expedition: it,
            visited: Visited::first(OPENING, dungeon),
            rules: Rules::built_in(),
            dice_state,
            log: RollLog::default(),
        };
        trial.delve().begin(Lighting::Torch);
        trial
    }

    fn delve(&mut self) -> Delve<'_> {
        let dice = ClaimDice {
            state: &mut self.dice_state,
            log: &mut self.log,
            rules: &self.rules,
            claim: ClaimId(0),
            shift: ShiftNumber(0),
        };
        Delve::of(&mut self.expedition, &mut self.visited, &self.rules, dice)
    }

    fn known(&self) -> Known<'_> {
        Known { expedition: &self.expedition, chart: &self.visited.chart, rules: &self.rules }
    }

    /// The next rolls of this name.
    fn rolling(&mut self, name: RollName, totals: &[u32]) -> &mut Self {
        totals.iter().rev().for_each(|total| self.dice_state.typed.entry(name).or_default().push_front(*total));
        self
    }

    #[track_caller]
    fn does(&mut self, deed: Deed) -> &mut Self {
        self.delve().act(deed).unwrap_or_else(|refusal| panic!("{deed:?}: {refusal}"));
        self
    }

    #[track_caller]
    fn repeats(&mut self, deed: Deed, times: u32) -> &mut Self {
        (0..times).for_each(|_| _ = self.does(deed));
        self
    }

    #[track_caller]
    fn walks(&mut self, squares: u32) -> &mut Self {
        self.repeats(Deed::Step(AHEAD), squares)
    }

    fn offer(&self, deed: Deed) -> (String, String) {
        let offer = self.known().offer(deed).expect("it can be done");
        (offer.time.to_string(), offer.odds.unwrap_or_default())
    }

    fn rolls(&self, name: RollName) -> Vec<&Roll> {
        self.log.all.iter().filter(|roll| roll.name == name).collect()
    }

    fn was_told(&self, words: &str) -> bool {
        self.expedition.log.iter().any(|line| line.text.contains(words))
    }

    fn ahead(&self) -> Edge {
        self.known().here().edge(AHEAD)
    }

    fn square(&self) -> Square {
        self.visited.bearings.square_of(self.expedition.here)
    }

    fn damage(&self) -> Vec<u32> {
        self.expedition.party.members.iter().map(|member| member.damage).collect()
    }
}

fn learned(spells: &[Spell]) -> impl FnOnce(&mut Party) {
    |party| party.members[2].spells = spells.into()
}
