//! The rarer traps, the illusions and the potions. They come last, and so change nothing of a place's shape or its stock.

use super::Builder;
use super::doors::somewhere_on;
use super::snares::clear_the_landings;
use crate::dungeon::{Cover, Fitting, Relic};
use crate::snare::{Snare, Trap};
use shiftboss_rules::exploring::DungeonKind;
use shiftboss_rules::named::Named;

pub(super) fn vary(builder: &mut Builder) {
    vary_the_traps(builder);
    clear_the_landings(builder);
    if matches!(builder.dungeon.kind, DungeonKind::Tomb | DungeonKind::Outpost) {
        cast_illusions(builder);
    }
    vary_the_doors(builder);
    for nth in 0..builder.dungeon.rooms.len() {
        if !builder.dungeon.rooms[nth].hidden.is_empty() && builder.chance(60) {
            let potion = builder.dice.pick(&[Relic::Healing, Relic::Healing, Relic::Speed, Relic::Might]);
            builder.dungeon.rooms[nth].hidden.relics.push(potion);
        }
    }
}

fn vary_the_traps(builder: &mut Builder) {
    let traps: Vec<_> = builder.dungeon.tiles.iter().filter_map(|(square, tile)| Some((*square, tile.trap?))).collect();
    for (square, trap) in traps {
        let (snare, to) = match trap.snare {
            Snare::SpikedPit if builder.chance(35) => (Snare::PoisonedSpikes, None),
            Snare::Pit if square.level + 1 < builder.dungeon.levels() && builder.chance(30) => {
                (Snare::PitWithAChute, Some(somewhere_on(builder, square.level + 1)))
            }
            Snare::SlidingRoom if square.level > 0 && builder.chance(60) => {
                (Snare::RisingRoom, Some(somewhere_on(builder, square.level - 1)))
            }
            _ => continue,
        };
        builder.dungeon.tile_mut(square).trap = Some(Trap { snare, to, ..trap });
    }
}

fn cast_illusions(builder: &mut Builder) {
    for nth in 0..builder.passages.len() {
        let (between, snare) = (
            builder.passages[nth].between().to_vec(),
            builder.dice.pick(&[Snare::FalseCreatures, Snare::FalsePit, Snare::FalseFire]),
        );
        let is_plain = between.iter().all(|(square, _)| builder.dungeon.tiles[square].trap.is_none());
        if is_plain && builder.chance(15) {
            builder.dungeon.tile_mut(between[1].0).trap = Some(Trap::of(snare));
        }
    }
    for nth in 1..builder.dungeon.rooms.len() {
        let room = &builder.dungeon.rooms[nth];
        let (middle, is_empty) = (room.middle, room.dwellers.is_none() && room.in_view.is_empty());
        if is_empty && builder.chance(12) {
            builder.dungeon.tile_mut(middle).trap.get_or_insert(Trap::of(Snare::FalseTreasure));
        }
    }
}

fn vary_the_doors(builder: &mut Builder) {
    for nth in 0..builder.dungeon.doors.len() {
        let (deceives, door) = (builder.chance(10), &mut builder.dungeon.doors[nth]);
        match door.cover {
            Some(Cover::Secret { catch: Some(catch @ (fitting, motion)), .. }) if door.elsewhere.is_some() => {
                door.two_catches = Some([catch, (Fitting::ALL[(fitting.place() + 1) % Fitting::ALL.len()], motion)]);
            }
            None if deceives && door.trap.is_none() => door.trap = Some(Trap::of(Snare::FalseSounds)),
            _ => {}
        }
    }
}
