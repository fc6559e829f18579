//! Where the traps and tricks go. Those that kill are kept for the deep levels and the vaults.

use super::{Builder, Role};
use crate::delve::dungeon::Side;
use crate::delve::grid::{Square, Way};
use crate::delve::snare::Snare::*;
use crate::delve::snare::{Omen, Purpose, Snare, Trap, Trigger};
use crate::rules::exploring::DungeonKind;
use crate::rules::named::Named;
impl DungeonKind {
    fn can_have(self, snare: Snare) -> bool {
        let is_natural = matches!(snare, Pit | SpikedPit | FallingBlock | FloodingRoom | Chute | Voices | Blocks);
        match self {
            Self::Cave => is_natural,
            Self::OldWorkings => is_natural || matches!(snare, Bars | Arrows | Spears | TiltingFloor | SinkingRoom),
            Self::Tomb | Self::Outpost => true,
        }
    }
}

impl Builder<'_> {
    pub(super) fn set_snares(&mut self) {
        for nth in 0..self.passages.len() {
            let passage = &self.passages[nth];
            let (role, between, beyond) =
                (passage.role, passage.between().to_vec(), passage.squares[passage.squares.len() - 1].0);
            let has_a_door = self.dungeon.door_at(passage.squares[0].0, passage.squares[0].1).is_some();
            let (square, way) = self.dice.pick(&between[1..between.len() - 1]);
            if role != Role::Vault && !self.chance(self.rules.stocking.trapped_percent) {
                self.dungeon.tile_mut(square).omen = self.chance(45).then(|| self.dice.pick(Omen::ALL));
                continue;
            }
            let has_a_level_below = square.level + 1 < self.dungeon.levels();
            let weight = |snare: Snare| match snare.purpose() {
                _ if snare == Slope || matches!(snare, Chute | SinkingRoom) && !has_a_level_below => 0,
                Purpose::Kill => usize::from(role == Role::Vault || square.level > 0) * 2,
                _ if role == Role::Vault => 0,
                // With a one-way door at its other end, it would shut the party in.
                Purpose::Channel => usize::from(role == Role::Loop && !has_a_door) * 8,
                Purpose::Injure => 3,
                Purpose::Confine | Purpose::Trick => 1,
            };
            let possible = Snare::ALL.iter().copied().filter(|snare| self.dungeon.kind.can_have(*snare));
            let snare = self
                .dice
                .pick(&possible.flat_map(|snare| std::iter::repeat_n(snare, weight(snare))).collect::<Vec<_>>());
            self.set(snare, if snare.is_a_room() { beyond } else { square }, way);
        }
        self.clear_the_landings();
    }

    fn set(&mut self, snare: Snare, square: Square, way: Way) {
        let to = match snare {
            Chute | SinkingRoom => Some(self.somewhere_on(square.level + 1)),
            SlidingRoom => Some(self.somewhere_on(square.level)),
            Teleporter => {
                let level = self.dice.below(self.dungeon.levels() as u32) as i16;
                Some(self.somewhere_on(level))
            }
            _ => None,
        };
        let wall = (1..4).map(|turn| way.turned(turn)).find(|side| self.dungeon.side(square, *side) == Side::Wall);
        let can_have_a_cord = matches!(snare, Blade | Arrows | Spears | Poison | FallingBlock | Bars);
        let trigger = if can_have_a_cord { self.dice.pick(Trigger::ALL) } else { Trigger::Plate };
        let is_marked = snare.purpose() != Purpose::Trick && self.chance(self.rules.stocking.marked_percent);
        let (omen, tile) = (self.dice.pick(Omen::ALL), self.dungeon.tile_mut(square));
        tile.trap = Some(Trap { trigger, to, wall: wall.filter(|_| snare == Illusion), ..Trap::of(snare) });
        tile.omen = is_marked.then_some(omen);
    }

    /// Nothing sets a party down on a trap.
    fn clear_the_landings(&mut self) {
        let carried = self.dungeon.tiles.values().filter_map(|tile| tile.trap?.to);
        let on_stairs = self.dungeon.tiles.values().filter_map(|tile| Some(tile.stairs?.to));
        let landings: Vec<_> = carried.chain(on_stairs).collect();
        landings.into_iter().for_each(|square| self.dungeon.tile_mut(square).trap = None);
    }
}
