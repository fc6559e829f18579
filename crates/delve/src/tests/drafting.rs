//! Drawing a place on squared paper.

use super::*;
use crate::drafting::{PlaceDraft, must_be_playable};
use shiftboss_rules::doors::DoorKind;
use shiftboss_rules::named::Named;
use shiftboss_rules::scramble::UnloggedRng;

#[test]
fn a_corridor_opens_into_the_rooms_at_its_ends_and_filling_it_in_cuts_one_off() {
    let mut draft = PlaceDraft::blank(DungeonKind::Tomb);
    draft.dig_a_room(&[at(0, 1), at(1, 1)], None);
    draft.dig_a_room(&[at(0, 4)], None);
    assert_eq!(draft.rooms_out_of_reach(), [2]);
    draft.dig_a_corridor(&[1, 2, 3, 4].map(|y| at(0, y)));
    draft.hang_a_door(at(0, 4), Way::Back, DoorKind::Secret);
    draft.tidy();
    assert!(draft.rooms_out_of_reach().is_empty() && draft.0.doors[0].inside == at(0, 4));
    draft.fill_in(&[at(0, 3), Square::BREACH]);
    draft.tidy();
    assert_eq!((draft.rooms_out_of_reach(), draft.0.doors.len(), must_be_playable(&draft.0)), (vec![2], 0, Ok(())));
}

#[test]
fn a_slope_joins_two_levels_until_either_end_is_walled_up_or_filled_in() {
    let mut level = PlaceDraft::blank(DungeonKind::Tomb);
    level.dig_a_room(&[at(0, 1)], None);
    let foot = at(0, 2).lowered(1);
    level.dig_a_room(&[foot], None);
    level.tidy();
    let mut sloping = level.clone();
    sloping.dig_a_slope(at(0, 1), Way::Ahead);
    sloping.tidy();
    assert_eq!((level.rooms_out_of_reach(), sloping.rooms_out_of_reach()), (vec![2], vec![]));
    assert_eq!(sloping.0.next(foot, Way::Back), Some(at(0, 1)));
    for (square, way) in [(at(0, 1), Way::Ahead), (foot, Way::Back)] {
        let mut walled = sloping.clone();
        walled.set_open(square, way, false);
        walled.tidy();
        assert_eq!(walled, level);
    }
    sloping.fill_in(&[foot]);
    sloping.tidy();
    assert_eq!(sloping.0.tiles[&at(0, 1)], level.0.tiles[&at(0, 1)]);
}

#[test]
fn a_niche_or_a_slope_needs_a_wall_with_rock_behind_it() {
    let mut before = PlaceDraft::blank(DungeonKind::Tomb);
    before.dig_a_room(&[at(0, 1)], None);
    before.dig_a_room(&[at(1, 1)], None);
    for (square, way) in [(Square::BREACH, Way::Back), (at(0, 1), Way::Right), (at(5, 5), Way::Left)] {
        let mut draft = before.clone();
        draft.cut_a_niche(square, way);
        draft.dig_a_slope(square, way);
        assert_eq!(draft, before);
    }
}

#[test]
fn tidying_keeps_every_slope_of_a_generated_place() {
    let slopes = |dungeon: &Dungeon| {
        let tops = dungeon.tiles.iter().filter(|(_, tile)| tile.slopes_down().is_some());
        tops.map(|(square, tile)| (*square, tile.trap)).collect::<Vec<_>>()
    };
    let mut seen = 0;
    for (seed, kind) in (0..1000).zip(DungeonKind::ALL.iter().cycle()) {
        let mut draft = PlaceDraft(crate::building::build(*kind, seed, &Rules::built_in()));
        let before = slopes(&draft.0);
        draft.tidy();
        assert_eq!(slopes(&draft.0), before, "{seed}");
        seen += before.len();
    }
    assert!(seen > 5, "{seen}");
}

#[test]
fn whatever_is_drawn_can_be_explored() {
    for seed in 0..60 {
        let dice = &mut UnloggedRng::of([seed]);
        let mut draft = PlaceDraft(crate::building::build(DungeonKind::Tomb, seed, &Rules::built_in()));
        for _ in 0..40 {
            let squares: Vec<_> = draft.0.tiles.keys().copied().collect();
            let (square, way) = (dice.pick(&squares), dice.pick(Way::ALL));
            let run: Vec<_> = std::iter::successors(Some(square), |it| Some(it.toward(way)))
                .take(1 + dice.below(4) as usize)
                .collect();
            match dice.below(9) {
                0 => draft.dig_a_room(&run, None),
                1 => draft.dig_a_corridor(&run),
                2 => draft.fill_in(&run),
                3 => _ = draft.hang_a_door(square, way, dice.pick(&DoorKind::ALL[1..])),
                4 => draft.set_open(square, way, dice.below(2) == 0),
                5 => draft.dig_stairs_down(square),
                6 => draft.cut_a_niche(square, way),
                7 => draft.dig_a_slope(square, way),
                _ => draft.set_a_trap(square, Some(dice.pick(Snare::ALL))),
            }
            draft.tidy();
        }
        assert_eq!(must_be_playable(&draft.0), Ok(()), "{seed}");
        let (mut trial, mut bound_for) = (TestDelve::of(draft.0), None);
        for _ in 0..400 {
            let deed = crate::bots::DelveBot::Thoughtful.choose(trial.known(), &mut bound_for);
            let Some(deed) =
                deed.filter(|deed| *deed != Deed::Leave && trial.expedition.party.standing().next().is_some())
            else {
                break;
            };
            trial.does(deed);
        }
        assert!(trial.visited.is_whole(), "{seed}");
    }
}
