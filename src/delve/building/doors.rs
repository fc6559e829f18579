//! Doors of every kind, and the hollows that are no doors.

use super::{Builder, Role};
use crate::delve::dungeon::{Cover, Door, Dungeon, Fitting, Hoard, Motion, Side};
use crate::delve::grid::{Square, Way};
use crate::delve::snare::{Snare, Trap};
use crate::rules::doors::DoorKind;
use crate::rules::exploring::DungeonKind;
use crate::rules::forcing::Barrier;
use crate::rules::named::Named;

impl Dungeon {
    /// On this side of a square, with its inside beyond. Returns it, to be made more particular.
    pub(in crate::delve) fn hang(&mut self, (square, way): (Square, Way), barrier: Barrier) -> &mut Door {
        self.set_side(square, way, Side::Door(self.doors.len()));
        self.doors.push_mut(Door::shut(barrier, square.toward(way)))
    }
}

const SECRET: Barrier = Barrier { kind: DoorKind::Secret, width_ft: 4, ..Barrier::WOODEN };
const IRON: Barrier = Barrier { kind: DoorKind::Iron, lock: Some(3), ..Barrier::WOODEN };

impl Builder<'_> {
    pub(super) fn hang_doors(&mut self) {
        let is_built = self.dungeon.kind != DungeonKind::Cave;
        for nth in 0..self.passages.len() {
            let (squares, role) = (&self.passages[nth].squares, self.passages[nth].role);
            let (first, last) = (squares[0], squares[squares.len() - 2]);
            match role {
                Role::Vault => self.hide_a_vault(first),
                Role::Trunk if self.chance(if is_built { 62 } else { 12 }) => self.hang_a_plain_door(last),
                Role::Loop if is_built && self.chance(55) => {
                    let portcullis = Barrier { kind: DoorKind::Portcullis, width_ft: 10, is_heavy: true, lock: None };
                    let barrier = self.dice.pick(&[Barrier::WOODEN, Barrier::WOODEN, portcullis, IRON]);
                    self.dungeon.hang(first, barrier).is_one_way = barrier == Barrier::WOODEN;
                }
                _ => {}
            }
        }
        (0..self.dungeon.rooms.len()).for_each(|room| self.maybe_cut_a_niche(room));
    }

    fn hang_a_plain_door(&mut self, at: (Square, Way)) {
        let (wooden, reinforced) = (Barrier::WOODEN, Barrier { kind: DoorKind::Reinforced, ..Barrier::WOODEN });
        let barrier = match self.dice.below(12) {
            0..5 => wooden,
            5 | 6 => Barrier { width_ft: 4, ..wooden },
            7 => Barrier { width_ft: 3, ..wooden },
            8 => reinforced,
            9 => Barrier { is_heavy: true, ..reinforced },
            _ => Barrier { lock: Some(self.dice.pick(&[2, 2, 3])), ..wooden },
        };
        let snares = if at.0.level == 0 {
            &[Snare::Blade, Snare::Arrows][..]
        } else {
            &[Snare::Blade, Snare::Spears, Snare::Poison]
        };
        let trap = self.chance(22).then(|| Trap::of(self.dice.pick(snares)));
        self.dungeon.hang(at, barrier).trap = trap;
    }

    fn any_secret_cover(&mut self) -> Cover {
        let catch = (self.dice.pick(Fitting::ALL), self.dice.pick(Motion::ALL));
        Cover::Secret { sides: self.dice.pick(&[6, 6, 8, 10]), catch: self.chance(65).then_some(catch) }
    }

    fn hide_a_vault(&mut self, at: (Square, Way)) {
        let (barrier, cover) = match self.dice.below(if self.dungeon.kind == DungeonKind::Cave { 4 } else { 8 }) {
            0..4 => (SECRET, Some(self.any_secret_cover())),
            4 => (Barrier::WOODEN, Some(Cover::Plaster)),
            5 => (Barrier::WOODEN, Some(Cover::Curtain)),
            _ => (IRON, None),
        };
        let elsewhere = (barrier == SECRET && self.chance(20)).then(|| self.somewhere_on(at.0.level));
        let door = self.dungeon.hang(at, barrier);
        (door.cover, door.elsewhere) = (cover, elsewhere);
    }

    /// The middle of one of the passages that lead back to the breach.
    pub(super) fn somewhere_on(&mut self, level: i16) -> Square {
        let trunks = self.passages.iter().filter(|it| it.role == Role::Trunk && it.squares[0].0.level == level);
        self.dice.pick(&trunks.map(|passage| passage.squares[passage.squares.len() / 2].0).collect::<Vec<_>>())
    }

    fn maybe_cut_a_niche(&mut self, room: usize) {
        let at @ (square, way) = (self.dice.pick(&self.squares_of(room)), self.dice.pick(Way::ALL));
        if self.dungeon.tiles.contains_key(&square.toward(way)) || !self.chance(45) {
            return;
        }
        let is_hung = self.dungeon.kind != DungeonKind::Cave && self.chance(35);
        let cover = if is_hung { Cover::Curtain } else { self.any_secret_cover() };
        let gems_gp = self.dice.pick(&[0, 0, 50, 100]) * (square.level as u32 + 1);
        let niche = self.dungeon.hang(at, SECRET);
        (niche.cover, niche.niche) = (Some(cover), Some(Hoard { gems_gp, ..Hoard::default() }));
    }
}
