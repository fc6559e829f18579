//! What lives below, and fights.

use crate::*;
use shiftboss_rules::Rules;
use shiftboss_rules::fight::{Creature, Fighter, roll_fight};
use shiftboss_rules::scramble::UnloggedRng;

#[test]
fn twice_the_value_draws_twice_the_drow() {
    let with = |quality: &str| {
        odds(
            &played(
                &exposed_to("'monsters'", &format!("dice.hazard = {:?}", [1000; 9])).replace("quality = 4", quality),
                21,
            ),
            "drow",
        )
    };
    assert_eq!([with("quality = 5"), with("quality = 7")], [2.0, 4.0]);
}

#[test]
fn drow_or_duergar_take_the_stock_and_hold_the_drift() {
    let game = played(&quiet("events = [{ week = 2, kind = 'duergar' }]"), 42);
    assert_told(&game, "duergar come up into drift 1");
    assert!(
        number(&game, "produce/stolen/coins") > 1000.0 && mine(&game).passages[2].dug.get() > 0.0,
        "the miners have gone to the other face"
    );
}

#[test]
fn opening_a_burial_ground_wakes_its_dead_and_beating_them_wins_their_goods() {
    let tomb = |more: &str| {
        played(
            &quiet(&format!("lairs = [{{ kind = 'tomb', at_ft = 110, creature = 'skeleton', count = 3 }}]\n{more}")),
            9,
        )
    };
    let (unguarded, guarded) = (tomb(""), tomb("[[crew]]\njob = 'guard'\ncount = 9"));
    assert_told(&unguarded, "3 skeletons wake");
    assert_eq!(
        [&unguarded, &guarded]
            .map(|game| (mine(game).passages[1].dug.get(), number(game, "accounts/sales") > 0.0))
            .map(|(dug, goods)| (dug > 110.0, goods)),
        [(false, false), (true, true)]
    );
}

#[test]
fn digging_alarms_deep_monsters_which_brimstone_drives_off() {
    let mut game = played(&quiet("lairs = [{ at_ft = 105, creature = 'troll' }]\ndice.attack = [1]"), 3);
    assert_told(&game, "Out of it comes a troll");
    choose(&mut game, "brimstone");
    game.advance(3).unwrap();
    assert_eq!((mine(&game).passages[1].dug.get(), number(&game, "accounts/other")), (110.0, 80.0));
}

#[test]
fn something_comes_through_a_gate_far_more_often_than_miners_go() {
    let gate =
        |roll: u32| played(&quiet(&format!("events = [{{ week = 1, kind = 'gate' }}]\ndice.outcome = [{roll}]")), 1);
    assert_told(&gate(90), " steps through");
    assert_told(&gate(91), "are drawn through the gate");
}

#[test]
fn noise_draws_a_bulette_between_the_crew_and_the_way_out_and_silence_loses_it() {
    let circling = || played(&quiet("events = [{ week = 1, kind = 'bulette' }]\ndice.attack = [1]"), 1);
    let [mut noisy, mut silent] = [circling(), circling()];
    choose(&mut silent, "keep silent");
    silent.advance(12).and(noisy.advance(12)).unwrap();
    assert_told(&silent, "wanders off");
    assert_told(&noisy, "between 10 miners and the way out");
    assert!(mine(&noisy).crew.iter().all(|hand| hand.caught.is_some()));
    choose(&mut noisy, "bait");
    noisy.advance(1).unwrap();
    assert!(mine(&noisy).crew.iter().all(|hand| hand.caught.is_none()) && number(&noisy, "workers") == 10.0);
}

#[test]
fn umber_hulks_and_anhkhegs_add_a_point_for_each_hit_die() {
    let strain = |keys: &str| {
        let more = format!("dice.cave_in_shift = [21]\nevents = [{{ week = 1, kind = 'burrowers', {keys} }}]");
        mine(&played(&exposed_to("'cave-ins'", &more), 1)).chance_this_week.unwrap() - 2
    };
    assert_eq!([strain("count = 2"), strain("count = 2, creature = 'anhkheg'")], [18, 10]);
}

#[test]
fn a_blow_hits_on_20_less_armour_class_and_hit_dice_and_a_shaken_side_checks_its_morale() {
    // The owner needs 9 against an orc, and his blow is 180% of the die.
    let dice =
        "dice.attack = [9, 1, 1, 1, 1]\ndice.damage = [3]\ndice.morale = [56]\n[[crew]]\njob = 'guard'\ncount = 2";
    let game =
        played(&quiet(&format!("events = [{{ week = 1, kind = 'raid', creature = 'orc', count = 2 }}]\n{dice}")), 12);
    assert_told(&game, "The defenders hold the field, and leave an orc dead.");
    let rolls = report(&game)["rolls"]
        .as_array()
        .unwrap()
        .iter()
        .filter(|roll| roll["shift"] == 10 && roll["secret"] == false)
        .count();
    assert_eq!(rolls, 7);
}

#[test]
fn the_stronger_side_wins_most_fights_and_even_sides_about_half() {
    let (rules, dice) = (Rules::built_in(), &mut UnloggedRng::of([1]));
    let mut wins = |ours: usize, theirs: usize| {
        let side = |count| vec![Fighter::of(Creature::Orc, &rules); count];
        (0..1000).filter(|_| roll_fight(&mut side(ours), &mut side(theirs), 12, &rules, dice)).count()
    };
    assert!(wins(10, 4) > 950 && (450..650).contains(&wins(8, 8)) && wins(4, 10) < 100);
}

#[test]
fn two_blows_in_one_shift_each_find_the_crew_as_the_other_left_it() {
    let sheet = quiet("events = [{ week = 1, kind = 'bulette' }, { week = 1, kind = 'bulette' }]");
    let (mut broken, whole) = (reloaded(&played(&sheet, 12)), played(&sheet, 21));
    broken.advance(9).unwrap();
    assert_eq!((report(&broken), number(&whole, "dug_cu_ft")), (report(&whole), 2000.0));
    assert_eq!(story(&whole).matches("between 10 miners").count(), 1);
}

#[test]
fn a_bulette_strains_the_roof_by_its_hit_dice() {
    let more = "dice.cave_in_shift = [21]\nevents = [{ week = 1, kind = 'bulette' }]";
    let game = played(&exposed_to("'cave-ins'", more), 20);
    let mine = mine(&game);
    assert_eq!(
        mine.chance_this_week.unwrap() - mine.cave_in_percent.unwrap(),
        Creature::Bulette.row(&Rules::built_in()).hit_dice
    );
}
