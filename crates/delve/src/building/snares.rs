//! Where the traps and tricks go. Those that kill are kept for the deep levels and the vaults.

use super::{Builder, RoomRole};
use crate::building::doors::somewhere_on;
use crate::dungeon::Side;
use crate::grid::{Square, Way};
use crate::snare::Snare::*;
use crate::snare::{Omen, Purpose, Snare, Trap, Trigger};
use shiftboss_rules::exploring::DungeonKind;
use shiftboss_rules::named::Named;
fn can_have(kind: DungeonKind, snare: Snare) -> bool {
    let is_natural = matches!(snare, Pit | SpikedPit | FallingBlock | FloodingRoom | Chute | Voices | Blocks);
    match kind {
        DungeonKind::Cave => is_natural,
        DungeonKind::OldWorkings => is_natural || matches!(snare, Bars | Arrows | Spears | TiltingFloor | SinkingRoom),
        DungeonKind::Tomb | DungeonKind::Outpost => true,
    }
}

pub(super) fn set_snares(builder: &mut Builder) {
    for nth in 0..builder.passages.len() {
        let passage = &builder.passages[nth];
        let (role, between, beyond) =
            (passage.role, passage.between().to_vec(), passage.squares[passage.squares.len() - 1].0);
        let has_a_door = builder.dungeon.door_at(passage.squares[0].0, passage.squares[0].1).is_some();
        let (square, way) = builder.dice.pick(&between[1..between.len() - 1]);
        if role != RoomRole::Vault && !builder.chance(builder.rules.stocking.trapped_percent) {
            builder.dungeon.tile_mut(square).omen = builder.chance(45).then(|| builder.dice.pick(Omen::ALL));
            continue;
        }
        let has_a_level_below = square.level + 1 < builder.dungeon.levels();
        let weight = |snare: Snare| match snare.purpose() {
            _ if snare == Slope || matches!(snare, Chute | SinkingRoom) && !has_a_level_below => 0,
            Purpose::Kill => usize::from(role == RoomRole::Vault || square.level > 0) * 2,
            _ if role == RoomRole::Vault => 0,
            // Not in a passage with a door: a one-way door at the other end would shut the party in.
            Purpose::Channel => usize::from(role == RoomRole::Loop && !has_a_door) * 8,
            Purpose::Injure => 3,
            Purpose::Confine | Purpose::Trick => 1,
        };
        // Those listed after the chute are left to `variations`.
        let possible =
            Snare::ALL.iter().copied().filter(|snare| *snare <= Chute && can_have(builder.dungeon.kind, *snare));
        let snare = builder
            .dice
            .pick(&possible.flat_map(|snare| std::iter::repeat_n(snare, weight(snare))).collect::<Vec<_>>());
        set(builder, snare, if snare.is_a_room() { beyond } else { square }, way);
    }
    clear_the_landings(builder);
}

fn set(builder: &mut Builder, snare: Snare, square: Square, way: Way) {
    let to = match snare {
        Chute | SinkingRoom => Some(somewhere_on(builder, square.level + 1)),
        SlidingRoom => Some(somewhere_on(builder, square.level)),
        Teleporter => {
            let level = builder.dice.below(builder.dungeon.levels() as u32) as i16;
            Some(somewhere_on(builder, level))
        }
        _ => None,
    };
    let wall = (1..4).map(|turn| way.turned(turn)).find(|side| builder.dungeon.side(square, *side) == Side::Wall);
    let can_have_a_cord = matches!(snare, Blade | Arrows | Spears | Poison | FallingBlock | Bars);
    let trigger = if can_have_a_cord { builder.dice.pick(Trigger::ALL) } else { Trigger::Plate };
    let is_marked = snare.purpose() != Purpose::Trick && builder.chance(builder.rules.stocking.marked_percent);
    let (omen, tile) = (builder.dice.pick(Omen::ALL), builder.dungeon.tile_mut(square));
    tile.trap = Some(Trap { trigger, to, wall: wall.filter(|_| snare == Illusion), ..Trap::of(snare) });
    tile.omen = is_marked.then_some(omen);
}

/// Removes the traps from squares that stairs or other traps deliver a party to.
pub(super) fn clear_the_landings(builder: &mut Builder) {
    let carried = builder.dungeon.tiles.values().filter_map(|tile| tile.trap?.to);
    let on_stairs = builder.dungeon.tiles.values().filter_map(|tile| Some(tile.stairs?.to));
    let landings: Vec<_> = carried.chain(on_stairs).collect();
    landings.into_iter().for_each(|square| builder.dungeon.tile_mut(square).trap = None);
}
