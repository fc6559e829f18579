//! Forcing, chopping and blasting doors, and finding those that are hidden.

use super::*;
use crate::building::doors::hang;
use shiftboss_rules::dice::Dice;
use shiftboss_rules::doors::DoorKind;
use shiftboss_rules::fight::Creature;
use shiftboss_rules::forcing::Barrier;
use shiftboss_rules::odds::Odds;
use shiftboss_rules::people::{Race, Strength};
use shiftboss_rules::roll_note::RollNote;
use shiftboss_rules::rolls::{RollName, Roller};
use shiftboss_sim::incidents::incident::Band;

const IRON: Barrier = Barrier { kind: DoorKind::Iron, lock: Some(3), ..Barrier::WOODEN };

/// Counts through every way that the dice can fall.
fn by_every_throw(barrier: Barrier, pushers: &[Strength], dice: u32) -> Odds {
    struct Digits(u32);
    impl Roller for Digits {
        fn throw(&mut self, _: RollName, _: Dice, _: &dyn Fn() -> String) -> u32 {
            let face = self.0 % 6 + 1;
            self.0 /= 6;
            face
        }
        fn note(&mut self, _: impl Into<RollNote>) {}
        fn note_house(&mut self) {}
    }
    let rules = Rules::built_in();
    let opened = (0..6_u32.pow(dice)).filter(|throw| barrier.roll(pushers, &rules, &mut Digits(*throw))).count();
    let counted = Odds::of(opened as u32, 6_u32.pow(dice));
    assert_eq!(counted, barrier.odds(pushers, &rules), "the odds that are shown");
    counted
}

#[test]
fn three_ordinary_people_force_a_door_19_times_in_27() {
    assert_eq!(by_every_throw(Barrier::WOODEN, &[Strength::default(); 6], 3), Odds::of(19_u32, 27_u32));
    assert_eq!(
        TestDelve::of(behind_a_door(Barrier::WOODEN, |_| {})).offer(Deed::Force(AHEAD)),
        ("1 round".into(), "19 in 27".into())
    );
}

#[test]
fn strength_opens_a_door_on_1_to_5() {
    let in_6 = |strength: &str| by_every_throw(Barrier::WOODEN, &[strength.to_owned().try_into().unwrap()], 1);
    let strengths = ["3", "7", "8", "15", "16", "18/50", "18/51", "18/99", "18/00"];
    assert_eq!(strengths.map(in_6), [1, 1, 2, 2, 3, 3, 4, 4, 5].map(Odds::in_6));
}

#[test]
fn three_push_at_8_ft_and_one_at_3() {
    let odds =
        |width_ft| by_every_throw(Barrier { width_ft, ..Barrier::WOODEN }, &[Strength::default(); 6], 3).to_string();
    assert_eq!([2, 3, 4, 8, 10].map(odds), ["2 in 6", "2 in 6", "5 in 9", "19 in 27", "19 in 27"]);
}

#[test]
fn a_very_heavy_door_halves_each_chance_and_a_lock_needs_two_or_three_1s_at_once() {
    let (three, heavy) = ([Strength::default(); 3], Barrier { is_heavy: true, ..Barrier::WOODEN });
    assert_eq!(by_every_throw(heavy, &three[..1], 2), Odds::in_6(1));
    assert_eq!(by_every_throw(heavy, &three, 6), Odds::of(91_u32, 216_u32));
    let locked = |ones| by_every_throw(Barrier { lock: Some(ones), ..Barrier::WOODEN }, &three, 3);
    assert_eq!([locked(2), locked(3)], [Odds::of(2_u32, 27_u32), Odds::of(1_u32, 216_u32)]);
}

#[test]
fn a_door_swings_shut_behind_the_party_unless_it_is_spiked_and_a_spike_can_slip() {
    let stays_open = |spike: Option<u32>| {
        let mut trial = TestDelve::of(behind_a_door(Barrier::WOODEN, |_| {}));
        trial.rolling(RollName::ForceDoor, &[1]).does(Deed::Force(AHEAD));
        spike.inspect(|roll| _ = trial.rolling(RollName::Unseen, &[*roll]).does(Deed::SpikeOpen(AHEAD)));
        trial.walks(2).repeats(Deed::Rest, 2).visited.dungeon.doors[0].hang.is_open()
    };
    assert_eq!([None, Some(5), Some(6)].map(stays_open), [false, true, false]);
}

#[test]
fn chopping_takes_a_turn_three_wandering_checks_and_a_rest() {
    let mut trial = TestDelve::of(behind_a_door(Barrier::WOODEN, |_| {}));
    assert_eq!(trial.known().risk_of(Some(Deed::Chop(AHEAD)), Ticks::TURN), Odds::of(91_u32, 216_u32));
    trial.does(Deed::Chop(AHEAD));
    assert_eq!((trial.expedition.now, trial.rolls(RollName::Wandering).len()), (Ticks::TURN, 3));
    assert!(trial.ahead().is_open() && trial.expedition.needs_a_rest());
}

#[test]
fn blasting_draws_nothing_at_once_but_passers_by_notice_the_wreck_and_clever_ones_mend_it() {
    let later = |creature| {
        let mut dungeon = passage(12);
        hang(&mut dungeon, (Square::BREACH, AHEAD), IRON);
        dungeon.rooms[1].dwellers = Some(Band { creature, count: 1, slain: 0 });
        let mut trial = TestDelve::with(dungeon, learned(&[Spell::Bolt]));
        assert!(trial.does(Deed::Cast(Spell::Bolt, Some(AHEAD))).rolls(RollName::Wandering).is_empty());
        let dungeon = &trial.walks(8).rolling(RollName::Unseen, &[2]).repeats(Deed::Rest, 3).visited.dungeon;
        (dungeon.rooms[1].is_alert, dungeon.doors[0].hang)
    };
    assert_eq!([later(Creature::Orc), later(Creature::Skeleton)], [(true, Hang::Shut), (true, Hang::Wrecked)]);
}

#[test]
fn no_wreck_is_mended_under_the_partys_nose_even_in_the_dark() {
    let mut trial =
        TestDelve::with(behind_a_door(Barrier::WOODEN, |door| door.hang = Hang::Wrecked), |party| party.gear.clear());
    assert_eq!(
        trial.rolling(RollName::Unseen, &[1]).repeats(Deed::Rest, 3).visited.dungeon.doors[0].hang,
        Hang::Wrecked
    );
}

#[test]
fn a_locked_metal_door_cannot_be_chopped_and_opens_to_knock() {
    let mut trial = TestDelve::with(behind_a_door(IRON, |_| {}), learned(&[Spell::Knock]));
    assert_eq!((trial.known().can(Deed::Chop(AHEAD)), trial.offer(Deed::Force(AHEAD)).1), (false, "1 in 216".into()));
    assert!(trial.does(Deed::Cast(Spell::Knock, Some(AHEAD))).ahead().is_open());
}

#[test]
fn a_concealed_door_is_plain_once_uncovered() {
    let covered = |cover| TestDelve::of(behind_a_door(Barrier::WOODEN, |door| door.cover = Some(cover)));
    assert!(covered(Cover::Curtain).does(Deed::Uncover(AHEAD)).ahead().shut_door().is_some());
    let mut plastered = covered(Cover::Plaster);
    assert_eq!([plastered.ahead(), plastered.does(Deed::Tap).ahead()], [Edge::Wall, Edge::Plaster]);
    assert!(plastered.does(Deed::Uncover(AHEAD)).ahead().shut_door().is_some());

    let mut dungeon = passage(3);
    dungeon.dig_a_room(Square::BREACH.lowered(1), [2, 2]);
    dungeon.join_by_stairs(Square::BREACH, Square::BREACH.lowered(1), true);
    let mut on_a_rug = TestDelve::of(dungeon);
    assert!(!on_a_rug.known().can(Deed::Climb));
    assert_eq!(on_a_rug.does(Deed::LiftTheRug).does(Deed::Climb).square().level, 1);
}

fn secret(sides: u16, catch: Option<(Fitting, Motion)>) -> Dungeon {
    behind_a_door(Barrier { kind: DoorKind::Secret, ..Barrier::WOODEN }, |door| {
        door.cover = Some(Cover::Secret { sides, catch })
    })
}

#[test]
fn tapping_finds_hollows_which_need_not_be_doors() {
    let mut with_a_niche = secret(6, None);
    with_a_niche.doors[0].niche = Some(Hoard { gems_gp: 50, ..Hoard::default() });
    let [mut door, mut niche] = [secret(6, None), with_a_niche].map(TestDelve::of);
    assert_eq!([door.does(Deed::Tap).ahead(), niche.does(Deed::Tap).ahead()], [Edge::Hollow(None); 2]);
    let found = [&mut door, &mut niche]
        .map(|trial| trial.rolling(RollName::SecretDoor, &[1]).does(Deed::Seek(AHEAD)).ahead().is_open());
    assert_eq!((found, niche.expedition.party.haul.gems_gp), ([true, false], 50));
}

#[test]
fn each_searcher_finds_a_secret_door_on_1_and_an_elf_or_half_elf_on_2_in_a_turn() {
    let finds = |folk, roll| {
        let mut trial = TestDelve::with(secret(6, None), |party| party.members[5].folk = folk);
        trial.rolling(RollName::SecretDoor, &[2, 2, 2, 2, 2, roll]).does(Deed::Seek(AHEAD));
        assert_eq!(trial.expedition.now, Ticks::TURN);
        trial.ahead().is_open()
    };
    let human = Folk::Of(Race::Human);
    let found = [(human, 1), (human, 2), (Folk::Elf, 2), (Folk::HalfElf, 2), (Folk::Elf, 3)]
        .map(|(folk, roll)| finds(folk, roll));
    assert_eq!(found, [true, false, true, true, false]);
    assert_eq!(
        TestDelve::with(secret(6, None), |party| party.members.truncate(2)).offer(Deed::Seek(AHEAD)).1,
        "11 in 36"
    );
}

#[test]
fn a_harder_secret_door_is_rolled_on_d8_or_d10() {
    let die = |sides| {
        TestDelve::of(secret(sides, None)).does(Deed::Seek(AHEAD)).rolls(RollName::SecretDoor)[0].dice.to_string()
    };
    assert_eq!([6, 8, 10].map(die), ["d6", "d8", "d10"]);
}

#[test]
fn a_catch_can_be_worked_by_saying_how_with_no_roll() {
    let mut trial = TestDelve::of(secret(10, Some((Fitting::Sconce, Motion::Pull))));
    assert_eq!(trial.does(Deed::Tap).ahead(), Edge::Hollow(Some(Motion::Pull)));
    let tries = [(Motion::Turn, Fitting::Sconce), (Motion::Pull, Fitting::Face), (Motion::Pull, Fitting::Sconce)];
    assert_eq!(
        tries.map(|(motion, fitting)| trial.does(Deed::Work(AHEAD, motion, fitting)).ahead().is_open()),
        [false, false, true]
    );
    assert!(trial.rolls(RollName::SecretDoor).is_empty());
}

#[test]
fn an_elf_senses_a_secret_door_on_1_in_6_only_while_concentrating() {
    let mut trial = TestDelve::with(secret(6, None), |party| party.members[3].folk = Folk::Elf);
    assert!(trial.does(Deed::Rest).rolls(RollName::SecretDoor).is_empty());
    assert_eq!(trial.offer(Deed::Concentrate), ("1 turn".into(), "1 in 6".into()));
    let sensed = [2, 1].map(|roll| trial.rolling(RollName::SecretDoor, &[roll]).does(Deed::Concentrate).ahead());
    assert_eq!(sensed, [Edge::Wall, Edge::Hollow(None)]);
}

#[test]
fn a_secret_door_can_open_on_two_places() {
    let mut dungeon = secret(6, None);
    dungeon.doors[0].elsewhere = Some(at(40, 0));
    let mut trial = TestDelve::of(dungeon);
    let leads_to = |trial: &TestDelve| trial.visited.bearings.square_of(trial.known().here().link(AHEAD).unwrap());
    trial.visited.dungeon.rooms[1].dwellers = None;
    let first = leads_to(trial.rolling(RollName::SecretDoor, &[1]).does(Deed::Seek(AHEAD)));
    let second =
        leads_to(trial.does(Deed::SpikeShut(AHEAD)).rolling(RollName::ForceDoor, &[1]).does(Deed::Force(AHEAD)));
    assert_eq!([first, second], [at(40, 0), at(0, 1)]);
}

#[test]
fn a_one_way_door_is_a_blank_wall_behind_the_party() {
    let mut trial = TestDelve::of(behind_a_door(Barrier::WOODEN, |door| door.is_one_way = true));
    trial.rolling(RollName::ForceDoor, &[1]).does(Deed::Force(AHEAD)).walks(1);
    assert_eq!(
        (trial.known().here().edge(Way::Back), trial.known().toward(Goal::Cell(CellId::BREACH))),
        (Edge::Wall, None)
    );
}

#[test]
fn a_trap_on_a_door_goes_off_as_it_opens_unless_it_has_been_found() {
    let hurts = |check: Option<u32>| {
        let mut trial = TestDelve::of(behind_a_door(Barrier::WOODEN, |door| door.trap = Some(Trap::of(Snare::Blade))));
        check.inspect(|roll| _ = trial.rolling(RollName::FindTrap, &[*roll]).does(Deed::CheckForTraps(AHEAD)));
        trial.rolling(RollName::ForceDoor, &[1]).does(Deed::Force(AHEAD)).damage()[0] > 0
    };
    assert_eq!([None, Some(5), Some(4)].map(hurts), [true, true, false]);
}
