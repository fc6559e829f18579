use crate::*;
use serde_json::json;
use shiftboss_game::Order;
use shiftboss_game::notices::{NoticeKind, notices};
use shiftboss_sim::common::ids::{ClaimId, PassageId};
use shiftboss_sim::common::places::BayId;
use shiftboss_sim::roof::shoring::ShoringOrder;

/// 1,200 ft of workings, checked at the end of the first shift of each of three weeks.
fn mine(rest: &str) -> String {
    format!(
        "options.hazards = ['cave-ins']\nsite.deep = true\nfind = {{ product = 'iron', depth_ft = 30, life_man_weeks = 900 }}\n\
         workings.drift_ft = [1170, 0]\ndice.cave_in_shift = [1, 1, 1]\n{rest}"
    )
}

#[test]
fn the_roof_falls_on_a_roll_at_or_under_the_chance() {
    let falls = |roll| {
        let rest =
            format!("workings.sets = 60\ndice.cave_in = [{roll}]\ndice.cave_in_place = [30]\ndice.chain = [99, 99]");
        report(&played(&mine(&rest), 21))
    };
    assert_eq!(falls(27)["cave_ins"], json!([]));
    assert_eq!(falls(26)["cave_ins"], json!([{ "shift": 1, "at_ft": 360, "length_ft": 20 }]));
    assert_eq!(falls(26)["sets"], 58);
}

#[test]
fn quakes_rain_and_burrowers_add_up_for_their_week_only() {
    let sheet = mine(
        "workings.sets = 'all'\ndice.quake = [4]\ndice.rain = [1]\ndice.cave_in = [100, 100]\n\
         events = [{ week = 1, kind = 'earthquake' }, { week = 1, kind = 'rain' }, { week = 1, kind = 'burrowers', hit_dice = 8 }]",
    );
    assert_eq!(
        [1, 22].map(|shifts| played(&sheet, shifts).players_view().mine().chance_this_week),
        [Some(60), Some(2)]
    );
}

#[test]
fn a_shorer_stands_two_sets_a_shift_if_he_can_bring_them_in() {
    let sets = |crew: &str| number(&played(&mine(&format!("dice.cave_in = [100]\n{crew}")), 3), "sets");
    assert_eq!(sets("crew = [{ job = 'shore', strength = 18 }]"), 0.0);
    assert_eq!(sets("crew = [{ job = 'shore' }, { job = 'help', watch = 2 }]"), 0.0);
    assert_eq!(sets("crew = [{ job = 'shore', count = 2 }, { job = 'help' }]"), 2.0);
    assert_eq!(sets("crew = [{ job = 'shore' }]\nstock.mules = 1"), 2.0);
    assert_eq!(sets("crew = [{ job = 'shore', strength = '18/50' }]"), 2.0);
}

#[test]
fn the_oldest_length_is_shored_first_unless_another_is_ordered() {
    let mut game = game(&mine("dice.cave_in = [100]\ncrew = [{ job = 'shore', race = 'ogre' }]"));
    let urgent = BayId { passage: PassageId(1), column: 0, row: 50 };
    game.give([Order::Shoring(ClaimId(0), ShoringOrder::ShoreNext(urgent))]).unwrap();
    game.advance(1).unwrap();
    let standing = game
        .players_view()
        .mine()
        .passages
        .iter()
        .map(|passage| passage.sets.iter().position(Option::is_some))
        .collect::<Vec<_>>();
    assert_eq!(standing, [Some(0), Some(50), None]);
}

#[test]
fn nothing_beyond_rubble_can_be_shored() {
    let rest = "dice.cave_in = [1, 100]\ndice.cave_in_place = [5]\ndice.chain = [99, 99]\ncrew = [{ job = 'shore', race = 'ogre', watch = 2 }]";
    assert_eq!(number(&played(&mine(rest), 42), "sets"), 5.0);
}

#[test]
fn the_trapped_dig_from_their_side_and_rubble_yields_no_ore() {
    let sheet = mine("dice.cave_in = [1]\ndice.cave_in_place = [30]\ndice.chain = [99, 99]\ncrew = [{ count = 10 }]");
    let (fallen, freed) = (played(&sheet, 1), played(&sheet, 4));
    assert_eq!(notices(&fallen.players_view())[0].kind, NoticeKind::Trapped);
    assert!(!story(&played(&sheet, 3)).contains("brought out") && story(&freed).contains("brought out alive"));
    assert_eq!(number(&played(&sheet, 3), "coins_mined"), number(&fallen, "coins_mined"));
}

#[test]
fn gangs_on_both_sides_of_a_heap_clear_it_no_faster_than_their_paces_together() {
    let rest = "dice.cave_in = [1]\ndice.cave_in_place = [30]\ndice.chain = [99, 99]\n\
                crew = [{ count = 10 }, { count = 10, watch = 2 }]";
    // Twenty humans shift 1,500 cu ft of rubble, which is 15 ft of the 20.
    let after_a_shift = played(&mine(rest), 2).snapshot().state.claims.remove(0);
    assert_eq!(after_a_shift.rubble.iter().map(|heap| heap.span.length().get()).collect::<Vec<_>>(), [5.0]);
}

#[test]
fn those_under_a_fall_take_4d8_or_half_and_die_unless_dug_out() {
    let rest = "dice.cave_in = [1]\ndice.cave_in_place = [100]\ndice.chain = [99]\ncrew = [{ name = 'Ann' }, { name = 'Bo' }]\n\
                dice.cave_in_damage = [16, 16]\ndice.cave_in_save = [13, 14]\noptions.solo = true";
    let fallen = played(&mine(rest), 1).players_view();
    assert_eq!(
        (&fallen.mine().claim.dead.to_vec()[..], fallen.mine().crew[0].hurt.unwrap().damage),
        (&["Ann".to_owned()][..], 8)
    );
    assert!(story(&played(&mine(rest), 10)).contains("Bo dies for want of air"));

    let mut rescued = played(&mine(rest), 1);
    rescued.give(notices(&fallen)[0].remedies[0].clone().orders).unwrap();
    rescued.advance(10).unwrap();
    assert!(story(&rescued).contains("Bo is brought out alive"));
}

#[test]
fn with_cave_ins_switched_off_there_is_no_check() {
    let game = played(&mine("").replace("['cave-ins']", "[]"), 210);
    assert!(game.view(true).rolls().iter().all(|roll| roll.shift.0 == 0));
}
