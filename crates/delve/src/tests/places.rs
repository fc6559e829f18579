//! What is true of every place that is built.

use super::*;
use crate::bots::DelveBot;
use crate::validation::is_whole;
use shiftboss_rules::forcing::Barrier;
use shiftboss_rules::named::Named;
use shiftboss_rules::rolls::RollName;
use shiftboss_sim::common::dice::DiceState;
use std::collections::BTreeSet;

fn thousand_places() -> impl Iterator<Item = Dungeon> {
    (0..1000).map(|seed| build(DungeonKind::ALL[seed % 4], seed as u64, &Rules::built_in()))
}

/// The squares with no way to the breach that needs no spell and no search, with every wall shifted the wrong way.
fn dead_ends(dungeon: &Dungeon) -> usize {
    let shifts = |square: Square| dungeon.tiles[&square].trap.is_some_and(|trap| trap.snare == Snare::ShiftingWall);
    let mut leads_out = BTreeSet::from([Square::BREACH]);
    loop {
        let goes_on = |square: Square, way: Way| {
            let next = match dungeon.door_at(square, way).map(|door| &dungeon.doors[door]) {
                None => dungeon.next(square, way),
                Some(door) if door.is_one_way && square == door.inside => None,
                Some(door) => (door.cover_from(square).is_none() && door.barrier_from(square).lock.is_none())
                    .then(|| square.toward(way)),
            };
            next.is_some_and(|next| leads_out.contains(&next) && !shifts(next))
        };
        let gets_out = |&(&square, tile): &(&Square, &Tile)| {
            let climbs = tile.stairs.is_some_and(|stairs| !stairs.is_under_a_rug && leads_out.contains(&stairs.to));
            // On a shifting wall's own square, either side may be the one that is shut.
            !leads_out.contains(&square)
                && (climbs || Way::each().filter(|way| goes_on(square, *way)).count() > usize::from(shifts(square)))
        };
        let more: Vec<_> = dungeon.tiles.iter().filter(gets_out).map(|(square, _)| *square).collect();
        if more.is_empty() {
            return dungeon.tiles.len() - leads_out.len();
        }
        leads_out.extend(more);
    }
}

#[test]
fn every_square_of_1000_places_has_a_way_out() {
    assert_eq!(thousand_places().filter(|dungeon| !is_whole(dungeon) || dead_ends(dungeon) > 0).count(), 0);
    assert_eq!(dead_ends(&behind_a_door(Barrier::WOODEN, |door| door.is_one_way = true)), 8, "the check can fail");
}

#[test]
fn a_party_that_walks_into_everything_finds_its_way_out_of_1000_places() {
    let mut strandings = 0;
    for (seed, mut dungeon) in thousand_places().enumerate() {
        dungeon.rooms.iter_mut().for_each(|room| room.dwellers = None);
        let dice_state = DiceState::new(seed as u64, [(RollName::TrapSave, vec![1; 99].into())].into());
        let (mut trial, mut bound_for, mut was_stranded) = (
            TestDelve::seeded(dungeon, dice_state, |party| {
                party.members.iter_mut().for_each(|it| it.hit_points = 9999)
            }),
            None,
            false,
        );
        let is_out = (0..5000).any(|_| {
            let deed = DelveBot::Reckless
                .choose(trial.known(), &mut bound_for)
                .unwrap_or_else(|| panic!("place {seed} leaves it nothing to do"));
            was_stranded |= trial.does(deed).expedition.spectacle.is_some()
                && trial.known().routes().steps_to(CellId::BREACH).is_none();
            deed == Deed::Leave
        });
        assert!(is_out && trial.visited.is_whole(), "place {seed}");
        strandings += u32::from(was_stranded);
    }
    assert!(strandings > 100, "only {strandings} parties were ever cut off");
}

#[test]
fn every_kind_of_door_trap_and_trick_occurs_and_those_that_kill_only_deep_or_by_a_vault() {
    let (mut snares, mut doors) = (BTreeSet::new(), BTreeSet::new());
    for dungeon in thousand_places() {
        assert!(
            dungeon.levels() > 1 && dungeon.rooms.iter().any(|room| room.dwellers.is_none()) && !dungeon.is_cleared()
        );
        let on_the_floor = || dungeon.tiles.iter().filter_map(|(square, tile)| Some((square.level, tile.trap?)));
        snares.extend(on_the_floor().map(|(_, trap)| trap.snare));
        snares.extend(dungeon.doors.iter().filter_map(|door| Some(door.trap?.snare)));
        assert!(
            on_the_floor().filter(|(level, trap)| *level == 0 && trap.snare.purpose() == Purpose::Kill).count() <= 1,
            "a level has one vault"
        );
        doors.extend(on_the_floor().map(|(_, trap)| format!("a trap with a {}", trap.trigger)));
        doors.extend(
            dungeon
                .tiles
                .values()
                .filter(|tile| tile.stairs.is_some_and(|it| it.is_under_a_rug))
                .map(|_| "a rug".into()),
        );
        for door in &dungeon.doors {
            let marks = [
                (door.is_one_way, "one-way"),
                (door.elsewhere.is_some(), "two places"),
                (door.niche.is_some(), "niche"),
                (door.trap.is_some(), "trapped"),
            ];
            doors.extend(marks.into_iter().filter(|(has, _)| *has).map(|(_, mark)| mark.into()));
            doors.extend([
                door.barrier.in_words(),
                format!("{} ft", door.barrier.width_ft),
                format!("{:?} 1s", door.barrier.lock),
            ]);
            doors.extend(door.cover.map(|cover| match cover {
                Cover::Secret { sides, catch } => {
                    format!("d{sides}{}", if catch.is_some() { " or by saying" } else { "" })
                }
                cover => format!("{cover:?}"),
            }));
        }
    }
    assert_eq!(snares, Snare::ALL.iter().copied().collect());
    let wanted = "wooden door,reinforced door,very heavy reinforced door,locked wooden door,locked iron door,very heavy portcullis,\
        secret door,3 ft,8 ft,Some(2) 1s,Some(3) 1s,Curtain,Plaster,a rug,d6,d8,d10,d6 or by saying,one-way,two places,niche,trapped,\
        a trap with a plate,a trap with a cord";
    assert_eq!(wanted.split(',').filter(|kind| !doors.contains(*kind)).collect::<Vec<_>>(), [""; 0]);
}

#[test]
fn miscounting_never_puts_the_map_more_than_20_ft_out() {
    let mut worst = 0;
    for (seed, mut dungeon) in thousand_places().take(60).enumerate() {
        dungeon.rooms.iter_mut().for_each(|room| room.dwellers = None);
        dungeon.tiles.values_mut().for_each(|tile| tile.trap = None);
        dungeon.doors.iter_mut().for_each(|door| (door.trap, door.elsewhere) = (None, None));
        let (mut trial, mut bound_for) = (
            TestDelve::seeded(dungeon, DiceState::new(seed as u64, [].into()), |party| party.members.truncate(3)),
            None,
        );
        while let Some(deed) =
            DelveBot::Reckless.choose(trial.known(), &mut bound_for).filter(|deed| *deed != Deed::Leave)
        {
            trial.does(deed);
        }
        let errors = trial
            .visited
            .chart
            .each()
            .flat_map(|(id, cell)| cell.drawn.offset_from(trial.visited.bearings.square_of(id)));
        worst = errors.map(i16::abs).fold(worst, i16::max);
    }
    assert_eq!(worst, 2);
}
