//! What each room is, who lives in it and what it holds.

use super::Builder;
use crate::dungeon::{Clutter, Hoard, Relic};
use shiftboss_rules::exploring::DungeonKind;
use shiftboss_rules::fight::Creature;
use shiftboss_rules::{Rules, limits};
use shiftboss_sim::incidents::incident::Band;

/// The room names for this kind of place, comma-separated, and the name of its vault.
fn rooms(kind: DungeonKind) -> (&'static str, &'static str) {
    match kind {
        DungeonKind::Tomb => (
            "antechamber,crypt,ossuary,chapel,embalming room,hall of urns,gallery of the dead,mourners' hall,offering room",
            "royal vault",
        ),
        DungeonKind::Cave => (
            "dripping cave,grotto,den,fungus cave,bat roost,gallery of pillars,dry streambed,crystal hollow,bone pit",
            "hidden hollow",
        ),
        DungeonKind::OldWorkings => (
            "stope,tool store,winze head,crib room,sorting floor,pump chamber,stable,timber yard,worked-out gallery",
            "strongroom",
        ),
        DungeonKind::Outpost => {
            ("guardroom,barracks,armoury,shrine,cistern,slave pen,mess hall,forge,captain's quarters", "treasury")
        }
    }
}

/// A band of this place's dwellers, with about `hit_dice` in total. The strongest appear only on deep levels.
pub fn band_of(kind: DungeonKind, hit_dice: u32, pick: usize, rules: &Rules) -> Band {
    let each = |creature: &Creature| creature.row(rules).hit_dice;
    let fitting: Vec<_> = kind.dwellers().iter().copied().filter(|creature| each(creature) <= hit_dice).collect();
    let creature = fitting.get(pick % fitting.len().max(1)).copied().unwrap_or(kind.dwellers()[0]);
    Band { creature, count: (hit_dice / each(&creature)).clamp(1, limits::BAND), slain: 0 }
}

pub(super) fn stock(builder: &mut Builder) {
    let (kind, rule) = (builder.dungeon.kind, &builder.rules.stocking);
    let (names, first): (Vec<_>, _) = (rooms(kind).0.split(',').collect(), builder.dice.below(8) as usize);
    let last_hall = (0..builder.dungeon.rooms.len()).rfind(|room| !builder.vaults.contains(room));
    for nth in 0..builder.dungeon.rooms.len() {
        let (level, is_a_vault) = (builder.dungeon.rooms[nth].middle.level as usize, builder.vaults.contains(&nth));
        // Room 0 is for the band from the breach. Vaults have no dwellers, so clearing a place needs no search.
        let is_inhabited = nth > 0 && !is_a_vault && (builder.chance(rule.inhabited_percent) || Some(nth) == last_hall);
        let hit_dice = rule.hit_dice[level] * (70 + builder.dice.below(61)) / 100;
        let dwellers = is_inhabited.then(|| band_of(kind, hit_dice, builder.dice.below(12) as usize, builder.rules));
        let clutter = builder.dice.pick(&[Clutter::Bare, Clutter::Furnished, Clutter::Furnished, Clutter::Cluttered]);
        let usual = rule.treasure_gp[level];
        let mut in_view = match () {
            _ if is_a_vault => hoard(builder, usual * rule.vault_times),
            _ if is_inhabited && builder.chance(75) => hoard(builder, usual),
            _ => Hoard::default(),
        };
        in_view.relics.extend((is_a_vault && builder.chance(60)).then(|| builder.dice.pick(&Relic::LASTING)));
        let odds = [0, 35, 65][clutter as usize];
        let hidden = if builder.chance(odds) { hoard(builder, usual * rule.hidden_times) } else { Hoard::default() };
        let name = match nth {
            0 => names[0],
            _ if is_a_vault => rooms(kind).1,
            _ => names[1 + (first + nth) % (names.len() - 1)],
        };
        let room = &mut builder.dungeon.rooms[nth];
        (room.name, room.clutter, room.dwellers, room.in_view, room.hidden) =
            (name.into(), clutter, dwellers, in_view, hidden);
    }
}

fn hoard(builder: &mut Builder, about_gp: u32) -> Hoard {
    let tens = about_gp * (50 + builder.dice.below(101)) / 1000;
    let gems = tens * builder.dice.pick(&[0, 0, 1, 2]) / 3;
    Hoard { coins: 10 * (tens - gems), gems_gp: 10 * gems, relics: Vec::new() }
}
