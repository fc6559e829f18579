//! Falls, traps and tricks, and what lessens them.

use super::*;
use crate::sketch::Sketch;
use shiftboss_rules::people::Race;
use shiftboss_rules::rolls::RollName;

/// On the second square of a long passage. What carries the party off puts it in a passage on the level below.
fn trapped(snare: Snare) -> Dungeon {
    let (mut dungeon, landing) = (passage(9), at(20, 5).lowered(1));
    dungeon.dig_a_passage(&[landing, landing.moved([0, 6])]);
    dungeon.tile_mut(at(0, 1)).trap = Some(Trap { to: Some(landing), ..Trap::of(snare) });
    dungeon
}

#[test]
fn a_fall_does_a_d6_for_each_10_ft_and_a_250_ft_fall_20d6() {
    let dice = |feet| dice_of_a_fall(&Rules::built_in(), feet).map(|dice| dice.to_string()).unwrap_or_default();
    assert_eq!([9, 10, 39, 200, 250].map(dice), ["", "d6", "3d6", "20d6", "20d6"]);
}

#[test]
fn a_fall_is_adjusted_for_what_is_landed_on_and_a_rope_can_break_it() {
    let fall = |snare, rope: Option<u32>| {
        let mut trial = TestDelve::of(trapped(snare));
        rope.inspect(|roll| _ = trial.does(Deed::RopeUp(true)).rolling(RollName::Rope, &[*roll]));
        trial.rolling(RollName::Fall, &[9]).walks(1).damage()[0]
    };
    assert_eq!(
        [fall(Snare::Pit, None), fall(Snare::SpikedPit, None), fall(Snare::Pit, Some(5)), fall(Snare::Pit, Some(4))],
        [9, 18, 9, 0]
    );
}

#[test]
fn traps_that_injure_or_kill_strike_the_front_and_a_save_halves_them() {
    let struck = |snare, save| {
        let mut trial = TestDelve::of(trapped(snare));
        trial.rolling(RollName::TrapDamage, &[12, 12]).rolling(RollName::TrapSave, &[save, save]).walks(1);
        (trial.rolls(RollName::TrapDamage)[0].dice.count, trial.damage()[..3].to_vec())
    };
    assert_eq!([Snare::Blade, Snare::Spears].map(|snare| struck(snare, 8)), [(3, vec![12, 0, 0]), (3, vec![12, 0, 0])]);
    assert_eq!(struck(Snare::Arrows, 7), (3, vec![6, 6, 0]));
    for snare in [Snare::FireChute, Snare::TiltingFloor, Snare::FallingBlock] {
        assert_eq!(struck(snare, 8), (8, vec![12, 0, 0]), "{snare}");
    }
}

#[test]
fn poison_kills_outright_and_a_cleric_betters_the_save() {
    let dies = |calling, save| {
        let mut trial = TestDelve::with(trapped(Snare::Poison), |party| party.members[2].calling = Some(calling));
        trial.rolling(RollName::TrapSave, &[save]).walks(1).expedition.dead().len()
    };
    let saves = [(Calling::Fighter, 7), (Calling::Fighter, 8), (Calling::Cleric, 11), (Calling::Cleric, 12)];
    assert_eq!(saves.map(|(calling, save)| dies(calling, save)), [0, 1, 0, 1]);
}

#[test]
fn traps_that_confine_hold_the_party_until_it_heaves_free_and_have_a_way_in_for_a_captor() {
    for snare in [Snare::Bars, Snare::Blocks] {
        let mut trial = TestDelve::of(trapped(snare));
        assert!(!trial.walks(1).known().can(Deed::Step(AHEAD)), "{snare}");
        assert!(trial.rolling(RollName::ForceDoor, &[3, 3, 3]).does(Deed::Heave).expedition.held_by.is_some());
        assert!(
            trial
                .rolling(RollName::ForceDoor, &[1])
                .rolling(RollName::HeavyDoor, &[1])
                .does(Deed::Heave)
                .does(Deed::Rest)
                .known()
                .can(Deed::Step(AHEAD))
        );
    }
    for snare in [Snare::Bars, Snare::Blocks, Snare::ClosingPit] {
        let mut captured = TestDelve::of(trapped(snare));
        assert!(
            captured.rolling(RollName::Wandering, &[3]).walks(1).expedition.foes.is_some()
                && !captured.known().can(Deed::Flee)
        );
    }
}

#[test]
fn a_flooding_room_hurts_everyone_in_each_round_that_it_holds() {
    let mut trial = TestDelve::of(trapped(Snare::FloodingRoom));
    trial.walks(1).rolling(RollName::ForceDoor, &[6; 6]).rolling(RollName::TrapDamage, &[2, 5]).repeats(Deed::Heave, 2);
    assert_eq!(trial.damage(), [7; 6]);
}

#[test]
fn a_shifting_wall_channels_the_party_onward() {
    let mut trial = TestDelve::of(trapped(Snare::ShiftingWall));
    trial.walks(1);
    assert_eq!([Way::Back, AHEAD].map(|way| trial.known().can(Deed::Step(way))), [false, true]);
}

#[test]
fn a_pole_finds_a_pit_on_5_in_6_but_what_confines_or_channels_only_on_1() {
    let in_6 = |snare| {
        let finds = |roll: &u32| {
            TestDelve::of(trapped(snare))
                .rolling(RollName::FindTrap, &[*roll])
                .does(Deed::Probe(AHEAD))
                .was_told("Found")
        };
        (1..=6).filter(finds).count()
    };
    assert_eq!(
        [Snare::Pit, Snare::FallingBlock, Snare::Bars, Snare::ShiftingWall, Snare::Teleporter].map(in_6),
        [5, 5, 1, 1, 0]
    );
}

#[test]
fn a_trap_that_has_been_found_is_noted_on_the_map_and_stepped_round() {
    let mut trial = TestDelve::of(trapped(Snare::SpikedPit));
    trial.rolling(RollName::FindTrap, &[1]).does(Deed::Probe(AHEAD)).walks(2);
    assert_eq!(trial.damage(), [0; 6]);
    assert!(Sketch::of(&trial.visited.chart, 0).notes.iter().any(|note| note.text == "spiked pit" && note.is_danger));
}

#[test]
fn nothing_is_noticed_in_passing_and_each_kind_of_care_finds_its_own() {
    type Gift = fn(&mut Party);
    let cares: [(Gift, Deed, [bool; 3]); 6] = [
        (|party| party.members[1].folk = Folk::Of(Race::Dwarf), Deed::Concentrate, [true, false, false]),
        (|party| party.members[1].folk = Folk::Of(Race::Gnome), Deed::Concentrate, [true, false, false]),
        (|party| party.haul.relics.push(Relic::Sword), Deed::Concentrate, [true, true, false]),
        (|party| party.members[4].calling = Some(Calling::MagicUser), Deed::Concentrate, [false, false, true]),
        (
            |party| party.members[2].spells.push(Spell::FindTraps),
            Deed::Cast(Spell::FindTraps, None),
            [true, true, false],
        ),
        (|_| {}, Deed::ThrowASpike(AHEAD), [false, false, true]),
    ];
    for (gift, deed, found) in cares {
        let finds = |snare| {
            let mut trial = TestDelve::with(trapped(snare), gift);
            assert!(!trial.does(Deed::Rest).was_told("Found"));
            trial.rolling(RollName::FindTrap, &[3]).does(deed).was_told("Found")
        };
        assert_eq!([Snare::Pit, Snare::Blade, Snare::Teleporter].map(finds), found, "{deed:?}");
    }
}

#[test]
fn a_thrown_spike_trips_a_cord() {
    let mut dungeon = trapped(Snare::Arrows);
    dungeon.tile_mut(at(0, 1)).trap.as_mut().unwrap().trigger = Trigger::Cord;
    let mut trial = TestDelve::of(dungeon);
    assert!(trial.rolling(RollName::FindTrap, &[4]).does(Deed::ThrowASpike(AHEAD)).was_told("an arrow trap"));
    assert_eq!(trial.expedition.party.has(Gear::Spike), 7);
}

#[test]
fn probing_every_square_nearly_doubles_the_time_and_so_the_wandering_checks() {
    let checks = |probes| {
        let mut trial = TestDelve::of(passage(60));
        trial.expedition.probes_every_square = probes;
        trial.expedition.rest_due = Ticks::TURN.times(99);
        trial.walks(44);
        (trial.expedition.now.whole_turns(), trial.rolls(RollName::Wandering).len())
    };
    assert_eq!([checks(false), checks(true)], [(5, 1), (10, 3)]);
}

#[test]
fn tricks_carry_the_party_off_while_its_mappers_draw_on_from_where_they_were() {
    for (snare, believed_level) in
        [(Snare::Teleporter, 0), (Snare::SinkingRoom, 0), (Snare::SlidingRoom, 0), (Snare::Chute, 1)]
    {
        let mut trial = TestDelve::of(trapped(snare));
        trial.walks(1);
        assert_eq!(
            (trial.square(), trial.known().here().drawn),
            (at(20, 5).lowered(1), at(0, 1).lowered(believed_level)),
            "{snare}"
        );
        assert_eq!(trial.damage(), [0; 6], "a chute breaks the fall");
    }
}

#[test]
fn false_voices_and_an_illusion_put_on_the_map_what_is_not_there() {
    assert!(TestDelve::of(trapped(Snare::Voices)).walks(1).was_told("Voices"));
    let mut dungeon = trapped(Snare::Illusion);
    dungeon.tile_mut(at(0, 1)).trap.as_mut().unwrap().wall = Some(Way::Left);
    let mut trial = TestDelve::of(dungeon);
    trial.walks(1);
    assert_eq!(trial.known().unexplored_at(trial.known().here()), Some(Unexplored::Passage(Way::Left)));
    assert_eq!(
        (trial.does(Deed::Step(Way::Left)).square(), trial.known().here().edge(Way::Left)),
        (at(0, 1), Edge::Wall)
    );
}
