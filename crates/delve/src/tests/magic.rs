//! Spells that last, potions, turning undead, and illusions.

use super::*;
use crate::dungeon::Relic;
use crate::party::Boon;
use shiftboss_rules::doors::DoorKind;

fn on_the_next_square(snare: Snare) -> Dungeon {
    let mut dungeon = passage(9);
    dungeon.tile_mut(at(0, 1)).trap = Some(Trap { to: snare.carries().then_some(at(0, 7)), ..Trap::of(snare) });
    dungeon
}

/// The party has just walked in on them.
fn facing(creature: Creature, count: u32, change: impl FnOnce(&mut Party)) -> TestDelve {
    let mut dungeon = passage(1);
    dungeon.rooms[0].dwellers = Some(Band { creature, count, slain: 0 });
    let mut trial = TestDelve::with(dungeon, change);
    if trial.expedition.foes.is_none() {
        trial.rolling(RollName::Surprise, &[6, 6]).walks(1);
    }
    trial
}

#[test]
fn bless_haste_and_strength_last_their_times_and_then_wear_off() {
    for (spell, boon, rounds) in
        [(Spell::Bless, Boon::Bless, 6), (Spell::Haste, Boon::Haste, 9), (Spell::Strength, Boon::Strength, 360)]
    {
        let mut trial = TestDelve::with(passage(9), learned(&[spell]));
        let cast_at = trial.does(Deed::Cast(spell, None)).expedition.now;
        assert_eq!(trial.expedition.party.boons[0].until, Some(cast_at + Ticks::ROUND.times(rounds)), "{spell}");
        assert!(trial.repeats(Deed::Rest, rounds.div_ceil(10) - 1).expedition.party.enjoys(boon), "{spell}");
        assert!(!trial.does(Deed::Rest).expedition.party.enjoys(boon) && trial.was_told("wears off"), "{spell}");
    }
}

#[test]
fn haste_doubles_the_partys_blows_and_its_pace() {
    let blows = |deed| {
        let mut trial = facing(Creature::Troll, 1, learned(&[Spell::Haste]));
        trial.rolling(RollName::Attack, &[1; 20]).does(deed).rolls(RollName::Attack).len()
    };
    assert_eq!([blows(Deed::Fight), blows(Deed::Cast(Spell::Haste, None))], [3, 6]);
    let mut trial = TestDelve::with(passage(9), learned(&[Spell::Haste]));
    let usual = trial.expedition.inches(&trial.rules);
    assert_eq!(trial.does(Deed::Cast(Spell::Haste, None)).expedition.inches(&Rules::built_in()), 2 * usual);
}

#[test]
fn a_potion_is_used_up_and_a_ring_is_kept() {
    let mut trial = TestDelve::with(passage(9), |party| {
        (party.haul.relics, party.members[1].damage) = (vec![Relic::Healing, Relic::Might, Relic::Ring], 20)
    });
    trial
        .rolling(RollName::Spell, &[5])
        .does(Deed::Use(Relic::Healing))
        .does(Deed::Use(Relic::Might))
        .does(Deed::Use(Relic::Ring));
    assert_eq!((trial.damage()[1], trial.expedition.party.pushers()[0]), (13, Strength::of(18, 100)));
    let party = &trial.repeats(Deed::Rest, 6).expedition.party;
    assert!(party.haul.relics == [Relic::Ring] && party.enjoys(Boon::Ring) && !party.enjoys(Boon::Strength));
}

#[test]
fn a_cleric_has_one_try_at_turning_the_undead_and_none_at_the_living() {
    let with_a_cleric = |creature| facing(creature, 4, |party| party.members[2].cleric_level = 2);
    assert!(
        !with_a_cleric(Creature::Orc).known().can(Deed::TurnUndead)
            && !facing(Creature::Skeleton, 4, |_| {}).known().can(Deed::TurnUndead)
    );
    let after = |roll| {
        let mut trial = with_a_cleric(Creature::Skeleton);
        trial
            .rolling(RollName::TurnUndead, &[roll])
            .rolling(RollName::Spell, &[12])
            .rolling(RollName::Attack, &[1; 20])
            .does(Deed::TurnUndead);
        (trial.expedition.foes.is_some(), trial.known().can(Deed::TurnUndead))
    };
    assert_eq!([after(6), after(7)], [(true, false), (false, false)]);
}

#[test]
fn illusions_cost_time_or_hurt_those_who_believe_them() {
    let stepped_on = |snare, save| {
        let mut trial = TestDelve::of(on_the_next_square(snare));
        trial.rolling(RollName::TrapSave, &[save]).rolling(RollName::TrapDamage, &[9]).walks(1);
        (trial.damage()[0], trial.expedition.now > Ticks::TURN, trial.expedition.foes.is_some())
    };
    assert_eq!(
        [stepped_on(Snare::FalseFire, 7), stepped_on(Snare::FalseFire, 8)],
        [(0, false, false), (9, false, false)]
    );
    assert_eq!(
        [stepped_on(Snare::FalsePit, 1), stepped_on(Snare::FalseCreatures, 1)],
        [(0, true, false), (0, false, true)]
    );
}

#[test]
fn false_sounds_are_heard_at_a_door_with_nothing_behind_it() {
    let hears = |trap| {
        let mut trial = TestDelve::of(behind_a_door(Barrier::WOODEN, |door| door.trap = trap));
        trial.rolling(RollName::Listen, &[1]).does(Deed::Listen(AHEAD)).ahead().shut_door().unwrap().heard
    };
    assert_eq!([hears(None), hears(Some(Trap::of(Snare::FalseSounds)))], [Some(false), Some(true)]);
}

#[test]
fn spikes_can_be_poisoned_a_pit_can_end_in_a_chute_and_a_room_can_rise() {
    let sprung = |snare, save| {
        let mut trial = TestDelve::of(on_the_next_square(snare));
        trial.rolling(RollName::Fall, &[9]).rolling(RollName::TrapSave, &[save]).walks(1);
        (trial.expedition.dead().len(), trial.damage()[0].min(99), trial.square())
    };
    assert_eq!(
        [sprung(Snare::PoisonedSpikes, 7), sprung(Snare::PoisonedSpikes, 8)],
        [(0, 18, at(0, 1)), (1, 99, at(0, 1))]
    );
    assert_eq!([sprung(Snare::PitWithAChute, 1), sprung(Snare::RisingRoom, 1)], [(0, 9, at(0, 7)), (0, 0, at(0, 7))]);
}

#[test]
fn a_closing_pit_opens_only_to_weight_from_above_and_the_captors_way_can_be_found() {
    let mut trial = TestDelve::of(on_the_next_square(Snare::ClosingPit));
    assert!(!trial.walks(1).known().can(Deed::Heave) && trial.does(Deed::WeighDownTheLid).expedition.held_by.is_none());
    let mut trial = TestDelve::of(on_the_next_square(Snare::Bars));
    assert!(
        trial
            .walks(1)
            .rolling(RollName::SecretDoor, &[6; 6])
            .does(Deed::SeekTheCaptorsWay)
            .expedition
            .held_by
            .is_some()
    );
    assert!(trial.rolling(RollName::SecretDoor, &[1]).does(Deed::SeekTheCaptorsWay).expedition.held_by.is_none());
}

#[test]
fn a_two_way_secret_door_leads_by_how_it_is_worked() {
    let catches = [(Fitting::Sconce, Motion::Turn), (Fitting::Face, Motion::Press)];
    let comes_to = |(fitting, motion): (Fitting, Motion)| {
        let mut dungeon = behind_a_door(Barrier { kind: DoorKind::Secret, ..Barrier::WOODEN }, |door| {
            door.cover = Some(Cover::Secret { sides: 6, catch: Some(catches[0]) });
            (door.elsewhere, door.two_catches) = (Some(at(20, 0)), Some(catches));
        });
        dungeon.dig_a_passage(&[at(20, 0), at(20, 3)]);
        let mut trial = TestDelve::of(dungeon);
        trial.does(Deed::Tap).does(Deed::Work(AHEAD, motion, fitting)).walks(1).square()
    };
    assert_eq!(catches.map(comes_to), [at(0, 1), at(20, 0)]);
}
