//! What each room is, who lives in it and what it holds.

use super::Builder;
use crate::delve::dungeon::{Clutter, Hoard, Relic};
use crate::rules::exploring::DungeonKind;
use crate::rules::fight::Creature;
use crate::rules::named::Named;
use crate::rules::{Rules, limits};
use crate::sim::hazards::Band;

impl DungeonKind {
    /// Its rooms' names, and a vault's.
    fn rooms(self) -> (&'static str, &'static str) {
        match self {
            Self::Tomb => (
                "antechamber,crypt,ossuary,chapel,embalming room,hall of urns,gallery of the dead,mourners' hall,offering room",
                "royal vault",
            ),
            Self::Cave => (
                "dripping cave,grotto,den,fungus cave,bat roost,gallery of pillars,dry streambed,crystal hollow,bone pit",
                "hidden hollow",
            ),
            Self::OldWorkings => (
                "stope,tool store,winze head,crib room,sorting floor,pump chamber,stable,timber yard,worked-out gallery",
                "strongroom",
            ),
            Self::Outpost => {
                ("guardroom,barracks,armoury,shrine,cistern,slave pen,mess hall,forge,captain's quarters", "treasury")
            }
        }
    }

    /// About this many hit dice of those who live there. The strongest keep to the deep.
    pub fn band(self, hit_dice: u32, pick: usize, rules: &Rules) -> Band {
        let each = |creature: &Creature| rules.creatures[*creature].hit_dice;
        let fitting: Vec<_> = self.dwellers().iter().copied().filter(|creature| each(creature) <= hit_dice).collect();
        let creature = fitting.get(pick % fitting.len().max(1)).copied().unwrap_or(self.dwellers()[0]);
        Band { creature, count: (hit_dice / each(&creature)).clamp(1, limits::BAND), slain: 0 }
    }
}

impl Builder<'_> {
    pub(super) fn stock(&mut self) {
        let (kind, rule) = (self.dungeon.kind, &self.rules.stocking);
        let (names, first): (Vec<_>, _) = (kind.rooms().0.split(',').collect(), self.dice.below(8) as usize);
        let last_hall = (0..self.dungeon.rooms.len()).rfind(|room| !self.vaults.contains(room));
        for nth in 0..self.dungeon.rooms.len() {
            let (level, is_a_vault) = (self.dungeon.rooms[nth].middle.level as usize, self.vaults.contains(&nth));
            // The first is left for whatever came out at the breach, and a place need never be searched to be cleared.
            let is_inhabited =
                nth > 0 && !is_a_vault && (self.chance(rule.inhabited_percent) || Some(nth) == last_hall);
            let hit_dice = rule.hit_dice[level] * (70 + self.dice.below(61)) / 100;
            let dwellers = is_inhabited.then(|| kind.band(hit_dice, self.dice.below(12) as usize, self.rules));
            let clutter = self.dice.pick(&[Clutter::Bare, Clutter::Furnished, Clutter::Furnished, Clutter::Cluttered]);
            let usual = rule.treasure_gp[level];
            let mut in_view = match () {
                _ if is_a_vault => self.hoard(3 * usual),
                _ if is_inhabited && self.chance(75) => self.hoard(usual),
                _ => Hoard::default(),
            };
            in_view.relics.extend((is_a_vault && self.chance(60)).then(|| self.dice.pick(Relic::ALL)));
            let odds = [0, 35, 65][clutter as usize];
            let hidden = if self.chance(odds) { self.hoard(usual) } else { Hoard::default() };
            let name = match nth {
                0 => names[0],
                _ if is_a_vault => kind.rooms().1,
                _ => names[1 + (first + nth) % (names.len() - 1)],
            };
            let room = &mut self.dungeon.rooms[nth];
            (room.name, room.clutter, room.dwellers, room.in_view, room.hidden) =
                (name.into(), clutter, dwellers, in_view, hidden);
        }
    }

    fn hoard(&mut self, about_gp: u32) -> Hoard {
        let tens = about_gp * (50 + self.dice.below(101)) / 1000;
        let gems = tens * self.dice.pick(&[0, 0, 1, 2]) / 3;
        Hoard { coins: 10 * (tens - gems), gems_gp: 10 * gems, relics: Vec::new() }
    }
}
