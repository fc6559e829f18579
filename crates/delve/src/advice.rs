//! What a sensible party would do next.

use super::Known;
use super::chart::{Cell, CellId};
use super::deed::Deed;
use super::party::Delver;
use super::routes::{Goal, Unexplored};
use crate::grid::Way;
use crate::party::Spell;
use crate::play::fights::chance_against;
use crate::snare::Snare;
use shiftboss_rules::exploring::Gear;

/// Under this chance of winning, a fight is better fled.
const WORTH_FIGHTING: u32 = 60;
/// Foes with this many hit dice are worth a bolt spell.
const WORTH_A_BOLT: u32 = 7;

/// With less than this of its hit points, in percent, it is time to go home.
const LEAST_VIGOUR: u32 = 62;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Advice {
    Do(Deed),
    Go(Goal),
}

impl Known<'_> {
    /// The suggested next move. It leaves searching for hidden things, turning, potions and most spells to the player.
    pub fn advice(self) -> Option<Advice> {
        let home = || match self.can(Deed::Leave) {
            true => Some(Advice::Do(Deed::Leave)),
            false => Some(Advice::Go(Goal::Cell(CellId::BREACH)))
                .filter(|_| self.routes().steps_to(CellId::BREACH).is_some()),
        };
        let onward = || match self.routes().likeliest_lead()? {
            lead if lead.cell == self.expedition.here => self.careful_look().map(Advice::Do),
            lead => Some(Advice::Go(Goal::Beyond(lead.cell))),
        };
        let advice = self.pressing().map(Advice::Do);
        match advice.or_else(|| if self.is_spent() { home().or_else(onward) } else { onward().or_else(home) })? {
            Advice::Go(goal) if let Some(probe @ Deed::Probe(_)) = self.toward(goal).map(|deed| self.warily(deed)) => {
                Some(Advice::Do(probe))
            }
            advice => Some(advice),
        }
    }

    /// Whether the party is badly hurt, or on its last light.
    pub fn is_spent(self) -> bool {
        let party = &self.expedition.party;
        party.vigour() < LEAST_VIGOUR || self.expedition.deeds > 0 && party.has(Gear::Torch) + party.has(Gear::Oil) == 0
    }
    fn first_possible(self, deeds: impl IntoIterator<Item = Deed>) -> Option<Deed> {
        deeds.into_iter().find(|deed| self.can(*deed))
    }

    /// The deed that the situation calls for: a fight, a trap, a wound, a rest, a new room or treasure.
    pub fn pressing(self) -> Option<Deed> {
        let (it, party) = (self.expedition, &self.expedition.party);
        if let Some(foes) = &it.foes {
            let (theirs, band) = (foes.fighters(self.rules), foes.band(self.rules));
            let chance = chance_against(self, &theirs);
            let hit_dice = band.count * band.creature.row(self.rules).hit_dice;
            let is_strong = chance < 85 || hit_dice >= WORTH_A_BOLT;

            // A member is in danger if one more blow could bring him down.
            let is_in_danger =
                |nth: usize| party.members[nth].left() <= theirs[0].row.blow * self.rules.fight.damage.highest() / 100;
            let wanted = [
                (
                    self.relief().is_some_and(|[worst, fresh]| is_in_danger(worst) && !is_in_danger(fresh)),
                    Deed::Relieve,
                ),
                (is_strong, Deed::Cast(Spell::Bolt, None)),
                (chance < WORTH_FIGHTING, Deed::Flee),
                (party.worst_hurt().is_some_and(is_in_danger), Deed::Cast(Spell::Cure, None)),
                (true, Deed::Fight),
            ];
            return self.first_wanted(wanted);
        }
        let is_bad =
            |member: &Delver| !member.stands() || f64::from(member.damage) > self.rules.spells.cure.mean() + 2.0;
        let wanted = [
            (it.held_by == Some(Snare::FloodingRoom), Deed::Cast(Spell::Knock, None)),
            (true, Deed::Heave),
            (true, Deed::WeighDownTheLid),
            (true, Deed::SeekTheCaptorsWay),
            (party.worst_hurt().is_some_and(|nth| is_bad(&party.members[nth])), Deed::Cast(Spell::Cure, None)),
            (it.night.is_some(), Deed::HoleUp),
            (it.needs_a_rest(), Deed::Rest),
            (it.flame.is_none(), Deed::Cast(Spell::Light, None)),
            (true, Deed::MapTheRoom),
            (true, Deed::Take),
        ];
        self.first_wanted(wanted)
    }

    pub(crate) fn first_wanted(self, deeds: impl IntoIterator<Item = (bool, Deed)>) -> Option<Deed> {
        self.first_possible(deeds.into_iter().filter(|(is_wanted, _)| *is_wanted).map(|(_, deed)| deed))
    }

    /// The best way to open a door: by force if that has a fair chance, and otherwise by spell or axe.
    pub fn best_way_through(self, way: Way) -> Option<Deed> {
        let door = self.here().edge(way).shut_door()?;
        let is_fair = door.barrier.odds(&self.expedition.party.pushers(), self.rules).percent() >= 15.0;
        let others = [
            Deed::Chop(way),
            Deed::Cast(Spell::Knock, Some(way)),
            Deed::Cast(Spell::Bolt, Some(way)),
            Deed::Force(way),
        ];
        self.first_possible(is_fair.then_some(Deed::Force(way)).into_iter().chain(others))
    }

    /// The next thing to do, with care, at whatever is unexplored on this very square.
    pub fn careful_look(self) -> Option<Deed> {
        match self.unexplored_at(self.here())? {
            Unexplored::Door(way) => {
                self.first_possible([Deed::Listen(way), Deed::CheckForTraps(way)]).or(self.best_way_through(way))
            }
            Unexplored::Wall(way) => self.first_possible([Deed::Uncover(way), Deed::Seek(way)]),
            Unexplored::Passage(way) => Some(Deed::Step(way)),
            Unexplored::Climb(_) => self.first_possible([Deed::LiftTheRug, Deed::Climb]),
            Unexplored::Room => None,
        }
    }

    /// Replaces a step onto a suspect square with a probe of it.
    pub fn warily(self, deed: Deed) -> Deed {
        match deed {
            Deed::Step(way) if self.beside(way).is_some_and(Cell::is_suspect) && self.can(Deed::Probe(way)) => {
                Deed::Probe(way)
            }
            _ => deed,
        }
    }
}
