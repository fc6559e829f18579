//! The party's map, and how it goes wrong.

use super::*;
use crate::building::doors::hang;
use crate::sketch::Sketch;
use shiftboss_rules::forcing::Barrier;
use shiftboss_rules::rolls::RollName;
use std::collections::BTreeSet;

/// Two rooms of 20 × 20 ft with a passage of eight squares between them. The first is a step from the breach.
fn two_rooms() -> Dungeon {
    let mut dungeon = passage(1);
    dungeon.dig_a_room(at(0, 11), [2, 2]);
    dungeon.dig_a_passage(&[at(0, 2), at(0, 11)]);
    hang(&mut dungeon, (at(0, 2), AHEAD), Barrier::WOODEN);
    dungeon
}

/// Where the second room is drawn, after this roll for the passage.
fn drawn_at(roll: u32, mappers: usize, dungeon: Dungeon) -> Square {
    let mut trial = TestDelve::with(dungeon, |party| {
        party.members.iter_mut().enumerate().for_each(|(nth, it)| it.maps = nth < mappers)
    });
    trial.walks(2).does(Deed::MapTheRoom).rolling(RollName::Mapping, &[roll]).rolling(RollName::ForceDoor, &[1]);
    trial.does(Deed::Force(AHEAD)).walks(9).known().here().drawn
}

#[test]
fn the_map_may_be_10_or_20_ft_out_and_two_mappers_do_better_than_one() {
    let errors = |mappers| {
        (1..=100).map(move |roll| drawn_at(roll, mappers, two_rooms()).y - 11).filter(|squares| *squares != 0)
    };
    assert_eq!([0, 1, 2].map(|mappers| errors(mappers).count()), [60, 30, 10]);
    assert_eq!(errors(1).collect::<BTreeSet<_>>(), [-2, -1, 1, 2].into());
}

#[test]
fn leaving_a_room_unmapped_is_as_bad_as_having_no_mapper() {
    let mut trial = TestDelve::of(two_rooms());
    trial.walks(2).rolling(RollName::Mapping, &[60]).rolling(RollName::ForceDoor, &[1]).does(Deed::Force(AHEAD));
    assert_eq!(trial.walks(9).known().here().drawn, at(0, 12));
}

#[test]
fn warped_space_a_turning_room_and_an_unnoticed_slope_make_the_map_wrong() {
    let with = |snare, square| {
        let mut dungeon = two_rooms();
        dungeon.tile_mut(square).trap = Some(Trap::of(snare));
        drawn_at(100, 2, dungeon)
    };
    assert_eq!([with(Snare::WarpedSpace, at(0, 6)), with(Snare::TurningRoom, at(0, 1))], [at(0, 15), at(9, 2)]);

    let mut sloping = passage(1);
    sloping.dig_a_passage(&[at(0, 2), at(0, 5), at(0, 9).lowered(1)]);
    let mut trial = TestDelve::of(sloping);
    assert_eq!((trial.walks(8).square().level, trial.known().here().drawn.level), (1, 0));
}

#[test]
fn a_passage_that_is_drawn_too_long_has_no_gap_on_the_paper() {
    let mut trial = TestDelve::of(two_rooms());
    trial
        .walks(2)
        .rolling(RollName::Mapping, &[2])
        .rolling(RollName::ForceDoor, &[1])
        .does(Deed::Force(AHEAD))
        .walks(9);
    let drawn: BTreeSet<_> =
        Sketch::of(&trial.visited.chart, 0).floors.iter().map(|floor| -floor.at[1] as i16).collect();
    assert_eq!(drawn, (0..=14).collect());
}
