//! Doors of every kind, and the hollows that are no doors.

use super::{Builder, RoomRole};
use crate::dungeon::{Cover, Door, Dungeon, Fitting, Hoard, Motion, Side};
use crate::grid::{Square, Way};
use crate::snare::{Snare, Trap};
use shiftboss_rules::doors::DoorKind;
use shiftboss_rules::exploring::DungeonKind;
use shiftboss_rules::forcing::Barrier;
use shiftboss_rules::named::Named;

/// Adds a door on this side of a square, with its inside beyond. Returns the door for further setup.
pub(crate) fn hang(dungeon: &mut Dungeon, (square, way): (Square, Way), barrier: Barrier) -> &mut Door {
    dungeon.set_side(square, way, Side::Door(dungeon.doors.len()));
    dungeon.doors.push_mut(Door::shut(barrier, square.toward(way)))
}

pub(crate) const SECRET: Barrier = Barrier { kind: DoorKind::Secret, width_ft: 4, ..Barrier::WOODEN };
const IRON: Barrier = Barrier { kind: DoorKind::Iron, lock: Some(3), ..Barrier::WOODEN };

pub(super) fn hang_doors(builder: &mut Builder) {
    let is_built = builder.dungeon.kind != DungeonKind::Cave;
    for nth in 0..builder.passages.len() {
        let (squares, role) = (&builder.passages[nth].squares, builder.passages[nth].role);
        let (first, last) = (squares[0], squares[squares.len() - 2]);
        match role {
            RoomRole::Vault => hide_a_vault(builder, first),
            RoomRole::Trunk if builder.chance(if is_built { 62 } else { 12 }) => hang_a_plain_door(builder, last),
            RoomRole::Loop if is_built && builder.chance(55) => {
                let portcullis = Barrier { kind: DoorKind::Portcullis, width_ft: 10, is_heavy: true, lock: None };
                let barrier = builder.dice.pick(&[Barrier::WOODEN, Barrier::WOODEN, portcullis, IRON]);
                hang(&mut builder.dungeon, first, barrier).is_one_way = barrier == Barrier::WOODEN;
            }
            _ => {}
        }
    }
    (0..builder.dungeon.rooms.len()).for_each(|room| maybe_cut_a_niche(builder, room));
}

fn hang_a_plain_door(builder: &mut Builder, at: (Square, Way)) {
    let (wooden, reinforced) = (Barrier::WOODEN, Barrier { kind: DoorKind::Reinforced, ..Barrier::WOODEN });
    let barrier = match builder.dice.below(12) {
        0..5 => wooden,
        5 | 6 => Barrier { width_ft: 4, ..wooden },
        7 => Barrier { width_ft: 3, ..wooden },
        8 => reinforced,
        9 => Barrier { is_heavy: true, ..reinforced },
        _ => Barrier { lock: Some(builder.dice.pick(&[2, 2, 3])), ..wooden },
    };
    let snares = if at.0.level == 0 {
        &[Snare::Blade, Snare::Arrows][..]
    } else {
        &[Snare::Blade, Snare::Spears, Snare::Poison]
    };
    let trap = builder.chance(22).then(|| Trap::of(builder.dice.pick(snares)));
    hang(&mut builder.dungeon, at, barrier).trap = trap;
}

fn any_secret_cover(builder: &mut Builder) -> Cover {
    let catch = (builder.dice.pick(Fitting::ALL), builder.dice.pick(Motion::ALL));
    Cover::Secret { sides: builder.dice.pick(&[6, 6, 8, 10]), catch: builder.chance(65).then_some(catch) }
}

fn hide_a_vault(builder: &mut Builder, at: (Square, Way)) {
    let (barrier, cover) = match builder.dice.below(if builder.dungeon.kind == DungeonKind::Cave { 4 } else { 8 }) {
        0..4 => (SECRET, Some(any_secret_cover(builder))),
        4 => (Barrier::WOODEN, Some(Cover::Plaster)),
        5 => (Barrier::WOODEN, Some(Cover::Curtain)),
        _ => (IRON, None),
    };
    let elsewhere = (barrier == SECRET && builder.chance(20)).then(|| somewhere_on(builder, at.0.level));
    let door = hang(&mut builder.dungeon, at, barrier);
    (door.cover, door.elsewhere) = (cover, elsewhere);
}

/// The middle of one of the passages that lead back to the breach.
pub(super) fn somewhere_on(builder: &mut Builder, level: i16) -> Square {
    let trunks = builder.passages.iter().filter(|it| it.role == RoomRole::Trunk && it.squares[0].0.level == level);
    builder.dice.pick(&trunks.map(|passage| passage.squares[passage.squares.len() / 2].0).collect::<Vec<_>>())
}

fn maybe_cut_a_niche(builder: &mut Builder, room: usize) {
    let at @ (square, way) = (builder.any_square_of(room), builder.dice.pick(Way::ALL));
    if builder.dungeon.tiles.contains_key(&square.toward(way)) || !builder.chance(45) {
        return;
    }
    let is_hung = builder.dungeon.kind != DungeonKind::Cave && builder.chance(35);
    let cover = if is_hung { Cover::Curtain } else { any_secret_cover(builder) };
    let gems_gp = builder.dice.pick(&[0, 0, 50, 100]) * (square.level as u32 + 1);
    let niche = hang(&mut builder.dungeon, at, SECRET);
    (niche.cover, niche.niche) = (Some(cover), Some(Hoard { gems_gp, ..Hoard::default() }));
}
