//! Meeting what lives there.

use super::*;
use crate::building::doors::hang;
use shiftboss_rules::forcing::Barrier;
use shiftboss_rules::rolls::RollName;

fn orcs_behind_a_door(count: u32) -> Dungeon {
    let mut dungeon = passage(5);
    hang(&mut dungeon, (at(0, 4), AHEAD), Barrier::WOODEN);
    dungeon.rooms[0].dwellers = orcs(count);
    dungeon
}

fn in_a_fight(count: u32, change: impl FnOnce(&mut Party)) -> TestDelve {
    let mut trial = TestDelve::with(orcs_behind_a_door(count), change);
    trial.walks(4).rolling(RollName::ForceDoor, &[1]).rolling(RollName::Surprise, &[6, 6]).does(Deed::Force(AHEAD));
    trial
}

#[test]
fn a_fight_is_rounded_up_to_whole_turns_and_calls_for_a_rest() {
    for (misses, turns) in [(1, 1), (9, 1), (10, 2)] {
        let mut trial = in_a_fight(1, |_| {});
        let began = trial.expedition.now;
        trial.rolling(RollName::Attack, &vec![1; 4 * misses as usize]).repeats(Deed::Fight, misses);
        trial.rolling(RollName::Attack, &[20, 1, 1, 1]).rolling(RollName::Damage, &[6]).does(Deed::Fight);
        assert_eq!(
            (trial.expedition.now.since(began), trial.expedition.foes.is_none(), trial.expedition.needs_a_rest()),
            (Ticks::TURN.times(turns), true, true)
        );
    }
}

#[test]
fn a_guard_at_an_end_of_the_line_makes_surprise_there_1_in_6_instead_of_3() {
    let surprises = |from: u32, unguarded: usize| {
        let is_surprised = |roll: &u32| {
            let mut trial = TestDelve::with(passage(9), |party| party.members[unguarded].can_guard = false);
            trial
                .walks(3)
                .rolling(RollName::Wandering, &[1])
                .rolling(RollName::Unseen, &[from])
                .rolling(RollName::Surprise, &[*roll]);
            trial.repeats(Deed::Rest, 3).was_told("is surprised")
        };
        (1..=6).filter(is_surprised).count()
    };
    assert_eq!([surprises(1, 5), surprises(1, 0), surprises(6, 0), surprises(6, 5)], [1, 3, 1, 3]);
}

#[test]
fn what_comes_from_behind_strikes_the_rear() {
    let mut trial = TestDelve::of(passage(9));
    trial.walks(3).rolling(RollName::Wandering, &[1]).rolling(RollName::Unseen, &[4]).rolling(RollName::Surprise, &[1]);
    let damage = trial.rolling(RollName::Attack, &[20; 3]).repeats(Deed::Rest, 3).damage();
    assert_eq!(damage.iter().map(|damage| *damage > 0).collect::<Vec<_>>(), [false, false, false, true, true, true]);
}

#[test]
fn listening_betters_the_chance_of_surprising_them_and_a_failed_shove_throws_it_away() {
    let in_6 = |listens: bool, shoves: &[u32]| {
        let surprises = |roll: &u32| {
            let mut trial = TestDelve::of(orcs_behind_a_door(2));
            trial.walks(4).rolling(RollName::Listen, &[4]).repeats(Deed::Listen(AHEAD), listens.into());
            trial.rolling(RollName::ForceDoor, shoves).rolling(RollName::Surprise, &[*roll, 6]);
            trial.repeats(Deed::Force(AHEAD), shoves.len() as u32 / 3).was_told("They are surprised")
        };
        (1..=6).filter(surprises).count()
    };
    assert_eq!([in_6(false, &[1; 3]), in_6(true, &[1; 3]), in_6(true, &[6, 6, 6, 1, 1, 1])], [3, 4, 0]);
}

#[test]
fn a_party_that_flees_leaves_its_fallen_and_marks_the_band_on_its_map() {
    let mut trial = in_a_fight(5, |party| party.members[1].damage = 200);
    assert_eq!(trial.offer(Deed::Flee).1, "3 in 6", "it is bearing one of its own");
    assert!(trial.rolling(RollName::Flee, &[4, 3]).does(Deed::Flee).expedition.foes.is_some());
    trial.does(Deed::Flee);
    assert_eq!(
        (trial.square(), trial.expedition.dead(), trial.visited.chart.rooms[0].band),
        (at(0, 0), vec!["Ben".into()], orcs(5))
    );
}

#[test]
fn a_party_can_flee_up_the_stairs_that_it_came_down_and_must_flee_even_at_the_breach() {
    let mut dungeon = passage(3);
    let below = dungeon.dig_a_room(Square::BREACH.lowered(1), [2, 2]);
    dungeon.rooms[below].dwellers = orcs(9);
    dungeon.join_by_stairs(Square::BREACH, Square::BREACH.lowered(1), false);
    let mut trial = TestDelve::of(dungeon);
    assert_eq!(trial.does(Deed::Climb).rolling(RollName::Flee, &[1]).does(Deed::Flee).square(), Square::BREACH);
    trial.rolling(RollName::Wandering, &[1]).repeats(Deed::Rest, 2);
    assert_eq!([Deed::Leave, Deed::Flee].map(|deed| trial.known().can(deed)), [false, true]);
}

#[test]
fn the_loads_of_the_dead_are_left_behind() {
    let mut trial = TestDelve::with(passage(3), |party| (party.haul.coins, party.members[0].is_dead) = (2400, true));
    assert_eq!(trial.walks(1).expedition.party.haul.coins, 2000);
}

#[test]
fn the_worst_hurt_in_front_can_be_relieved_by_the_strongest_behind() {
    let mut trial = in_a_fight(2, |party| {
        party.members.iter_mut().zip([9, 50, 0, 60, 5, 7]).for_each(|(it, damage)| it.damage = damage)
    });
    assert_eq!(trial.does(Deed::Relieve).damage(), [9, 5, 0, 60, 50, 7]);
}

#[test]
fn a_cure_raises_one_who_is_down_and_never_one_who_is_dead() {
    let cured = |is_dead| {
        let mut trial = TestDelve::with(passage(3), |party| {
            party.members[2].spells = vec![Spell::Cure];
            (party.members[0].damage, party.members[0].is_dead, party.members[1].damage) = (201, is_dead, 30);
        });
        trial.rolling(RollName::Spell, &[5]).does(Deed::Cast(Spell::Cure, None)).damage()[..2].to_vec()
    };
    assert_eq!([cured(false), cured(true)], [[193, 30], [201, 22]]);
}
