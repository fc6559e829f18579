//! Pace, light, rest, wandering checks and spells.

use super::*;
use shiftboss_rules::forcing::Barrier;
use shiftboss_rules::odds::Odds;
use shiftboss_rules::people::Race;
use shiftboss_rules::rolls::RollName;
use shiftboss_rules::units::Gp;

#[test]
fn exploring_covers_a_square_a_turn_for_each_inch_of_the_slowest() {
    for inches in [6, 9, 12] {
        let mut trial = TestDelve::with(passage(30), |party| {
            party.members.iter_mut().zip([12, inches, 12, 12, 12, 12]).for_each(|(it, rate)| it.inches = rate)
        });
        assert_eq!(trial.walks(inches).expedition.now, Ticks::TURN, "at {inches} inches");
    }
}

#[test]
fn mapped_ground_is_crossed_five_times_as_fast() {
    let mut trial = TestDelve::of(passage(30));
    let out = trial.walks(9).expedition.now;
    assert_eq!(trial.repeats(Deed::Step(Way::Back), 9).expedition.now.since(out).times(5), out);
}

#[test]
fn mapping_a_room_takes_a_turn_and_a_search_a_turn_for_20_by_20_ft_double_in_clutter_and_nothing_if_bare() {
    let search = |clutter, squares| {
        let mut dungeon = passage(1);
        (dungeon.rooms[0].clutter, dungeon.rooms[0].squares) = (clutter, squares);
        let mut trial = TestDelve::of(dungeon);
        assert_eq!(trial.walks(1).offer(Deed::MapTheRoom).0, "1 turn");
        trial.does(Deed::MapTheRoom).known().time_of(Deed::SearchTheRoom).map(Ticks::whole_turns)
    };
    let rooms = [(Clutter::Furnished, 4), (Clutter::Furnished, 12), (Clutter::Cluttered, 4), (Clutter::Bare, 12)];
    assert_eq!(rooms.map(|(clutter, squares)| search(clutter, squares)), [Some(1), Some(3), Some(2), None]);
}

#[test]
fn a_look_finds_what_is_in_view_a_search_what_is_hidden_and_only_so_much_can_be_carried() {
    let mut dungeon = passage(1);
    (dungeon.rooms[0].in_view.coins, dungeon.rooms[0].hidden) =
        (1300, Hoard { coins: 1500, gems_gp: 70, relics: vec![Relic::Ring] });
    let mut trial = TestDelve::of(dungeon);
    assert!(!trial.walks(1).known().can(Deed::Take));
    trial.does(Deed::MapTheRoom).does(Deed::Take);
    assert_eq!(
        (trial.expedition.party.haul.coins, trial.expedition.inches(&trial.rules)),
        (1300, 6),
        "over half a load slows it"
    );
    trial.does(Deed::SearchTheRoom).does(Deed::Take);
    assert_eq!(
        (trial.expedition.party.haul.worth(), trial.visited.dungeon.rooms[0].in_view.coins),
        (Gp::whole(2400 + 70 + 400), 400)
    );
}

#[test]
fn listening_checking_a_door_and_tapping_10_ft_of_wall_take_a_round_each() {
    let mut trial = TestDelve::of(behind_a_door(Barrier::WOODEN, |_| {}));
    assert_eq!([Deed::Listen(AHEAD), Deed::CheckForTraps(AHEAD)].map(|deed| trial.offer(deed).0), ["1 round"; 2]);
    trial.rolling(RollName::ForceDoor, &[1]).does(Deed::Force(AHEAD)).walks(1);
    assert_eq!(trial.offer(Deed::Tap).0, "1 turn", "seven walls take seven rounds, which round up");
    assert_eq!(TestDelve::of(passage(9)).offer(Deed::Tap).0, "2 rounds");
}

#[test]
fn the_party_must_rest_one_turn_in_six_and_grows_weary_if_it_is_kept_from_that() {
    let mut trial = TestDelve::of(passage(70));
    assert!(
        !trial.walks(44).expedition.needs_a_rest()
            && trial.walks(1).expedition.needs_a_rest()
            && !trial.expedition.is_weary()
    );
    let handicap =
        |trial: &TestDelve| trial.expedition.fighter(&trial.expedition.party.members[0], &trial.rules).handicap;
    assert!(!trial.known().can(Deed::Step(AHEAD)) && !trial.known().can(Deed::Tap));
    trial.expedition.now = trial.expedition.now + Ticks::TURN.times(2);
    assert_eq!((trial.expedition.is_weary(), trial.expedition.inches(&trial.rules), handicap(&trial)), (true, 6, 2));
    trial.does(Deed::Rest);
    assert_eq!(
        (
            trial.expedition.rest_due.since(trial.expedition.now).whole_turns(),
            trial.expedition.inches(&trial.rules),
            handicap(&trial)
        ),
        (5, 9, 0)
    );
}

#[test]
fn a_wandering_check_is_1_in_6_every_third_turn() {
    let mut trial = TestDelve::of(passage(9));
    assert_eq!(trial.known().risk_of(None, Ticks::TURN.times(6)), Odds::of(11_u32, 36_u32));
    let checks: Vec<_> = (0..9).map(|_| trial.does(Deed::Rest).rolls(RollName::Wandering).len()).collect();
    assert_eq!(checks, [0, 0, 1, 1, 1, 2, 2, 2, 3]);
    assert!(trial.rolling(RollName::Wandering, &[2, 1]).repeats(Deed::Rest, 5).expedition.foes.is_none());
    assert!(trial.does(Deed::Rest).expedition.foes.is_some());
}

#[test]
fn a_torch_lights_40_ft_for_6_turns_a_lantern_30_ft_for_24_and_infravision_60_ft() {
    let furthest_ft = |trial: &TestDelve| trial.expedition.lit.iter().map(|glimpse| 10 * glimpse.offset[1]).max();
    let burning = |gear: Gear, folk| {
        let mut trial =
            TestDelve::with(passage(12), |party| (party.gear, party.members[1].folk) = ([(gear, 1)].into(), folk));
        let lit = furthest_ft(&trial);
        let turns = (1..).find(|_| trial.does(Deed::Rest).expedition.flame.is_none());
        [lit, turns, furthest_ft(&trial)].map(Option::unwrap)
    };
    assert_eq!(burning(Gear::Torch, Folk::Of(Race::Human)), [40, 6, 0]);
    assert_eq!(burning(Gear::Oil, Folk::Of(Race::Dwarf)), [30, 24, 60]);
}

#[test]
fn light_does_not_go_round_a_corner_or_through_a_door() {
    let mut bent = passage(9);
    bent.dig_a_passage(&[at(0, 2), at(4, 2)]);
    let offsets =
        |dungeon| TestDelve::of(dungeon).expedition.lit.iter().map(|glimpse| glimpse.offset).collect::<Vec<_>>();
    assert_eq!(offsets(bent), [[0, 0], [0, 1], [0, 2], [0, 3], [0, 4], [1, 2]]);
    assert_eq!(offsets(behind_a_door(Barrier::WOODEN, |_| {})), [[0, 0]]);
}

#[test]
fn spells_last_their_turns() {
    let mut trial = TestDelve::with(passage(9), learned(&[Spell::Light, Spell::FindTraps]));
    trial.does(Deed::Cast(Spell::Light, None));
    assert_eq!((1..).find(|_| trial.does(Deed::Rest).expedition.sees_by() != Some(Lighting::Spell)), Some(12));
    trial.does(Deed::Cast(Spell::FindTraps, None));
    assert_eq!(trial.expedition.finds_traps_until.since(trial.expedition.now), Ticks::TURN.times(3));
    assert!(!trial.known().can(Deed::Cast(Spell::Light, None)), "each is cast once");
    let mut overnight = TestDelve::with(passage(1), learned(&[Spell::Light]));
    assert_eq!(
        overnight.walks(1).does(Deed::Cast(Spell::Light, None)).does(Deed::HoleUp).expedition.sees_by(),
        Some(Lighting::Torch)
    );
}

#[test]
fn a_night_holed_up_is_checked_less_often_and_too_many_interruptions_spoil_the_spells() {
    let night = |checks: &[u32]| {
        let mut trial = TestDelve::with(passage(1), |party| {
            (party.members[2].calling, party.members[2].damage) = (Some(Calling::Cleric), 9)
        });
        trial.walks(1).rolling(RollName::Wandering, checks).rolling(RollName::Surprise, &[6; 4]);
        while trial.does(Deed::HoleUp).expedition.foes.is_some() {
            trial.does(Deed::Prevail);
        }
        (trial.rolls(RollName::Wandering).len(), trial.expedition.party.knows(Spell::Cure), trial.damage()[2])
    };
    assert_eq!([night(&[]), night(&[1]), night(&[1, 6, 1])], [(4, 3, 5), (4, 3, 5), (4, 0, 5)]);
}

#[test]
fn a_door_spiked_shut_keeps_the_night_unbroken_unless_it_is_forced() {
    let is_broken = |shove: [u32; 3]| {
        let mut trial = TestDelve::of(behind_a_door(Barrier::WOODEN, |door| door.hang = Hang::Open));
        trial
            .walks(1)
            .does(Deed::SpikeShut(Way::Back))
            .rolling(RollName::Wandering, &[1])
            .rolling(RollName::ForceDoor, &shove);
        trial.does(Deed::HoleUp).expedition.night.is_some()
    };
    assert_eq!([is_broken([1, 2, 2]), is_broken([1, 1, 6])], [false, true]);
}
