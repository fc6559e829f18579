//! Floods and seepage.

use crate::*;
use shiftboss_game::Game;

fn level(game: &Game) -> Option<f64> {
    report(game)["water"]["depth_to_level_ft"].as_f64().map(|feet| (feet * 10.0).round() / 10.0)
}

#[test]
fn the_rock_weeps_before_a_breach_and_then_the_mine_floods_at_once_and_cannot_be_worked() {
    let mut game =
        played(&quiet("water = [{ at_ft = 140, head_ft = 6 }]\ndice.escape = [1, 1, 1, 1, 1, 1, 1, 1, 1, 1]"), 3);
    assert!(!story(&game).contains("weeps"));
    game.advance(3).unwrap();
    assert_told(&game, "weeps");
    game.advance(60).unwrap();
    assert_eq!((level(&game), number(&game, "length_ft"), number(&game, "dead")), (Some(24.0), 170.0, 0.0));
}

#[test]
fn water_that_is_bored_for_or_walled_off_never_comes_in() {
    for (choice, face_1) in [("Bore", 210.0), ("Wall up", 110.0)] {
        let mut game = played(&quiet("water = [{ at_ft = 140 }]"), 6);
        choose(&mut game, choice);
        game.advance(60).unwrap();
        assert_eq!((level(&game), mine(&game).passages[1].dug.get()), (None, face_1));
    }
}

#[test]
fn escape_is_easy_above_the_waterline_a_race_at_it_and_unlikely_below() {
    let drowned = |head_ft: u32| {
        let more = format!(
            "events = [{{ week = 1, kind = 'breach', head_ft = {head_ft} }}]\ndice.escape = [5, 15, 25, 26, 45, 55, 65, 75, 76, 100]"
        );
        number(&played(&quiet(&more), 1), "dead")
    };
    assert_eq!([0, 10, 11].map(drowned), [0.0, 2.0, 7.0]);
}

#[test]
fn a_flood_adds_to_the_chance_of_a_cave_in_and_sweeps_away_timber_but_not_stone() {
    let flooded = |material: &str| {
        let game = played(
            &exposed_to(
                "'cave-ins'",
                &format!(
                    "workings.sets_of = '{material}'\nevents = [{{ week = 1, kind = 'flood' }}]\ndice.rain = [3]\ndice.cave_in_shift = [21]"
                ),
            ),
            1,
        );
        (number(&game, "sets"), mine(&game).chance_this_week.unwrap() - mine(&game).cave_in_percent.unwrap())
    };
    assert_eq!([flooded("timber"), flooded("stone")], [(7.0, 30), (13.0, 30)]);
}

#[test]
fn workings_under_the_water_table_fill_slowly_up_to_it_which_kills_no_one_and_closes_the_mine() {
    let wet = quiet("ground.water_table_ft = 25");
    assert!(level(&played(&wet, 3)) > Some(29.5));
    let (closed, later) = (played(&wet, 63), played(&wet, 210));
    assert_eq!(
        (level(&later), number(&later, "dead"), number(&later, "dug_cu_ft")),
        (Some(25.0), 0.0, number(&closed, "dug_cu_ft"))
    );
    assert_eq!(level(&played(&quiet("ground.water_table_ft = 31"), 63)), None);
}

#[test]
fn a_wet_mine_stays_open_if_bailers_or_a_pump_take_out_more_than_comes_in() {
    let dug = |more: &str| number(&played(&quiet(&format!("ground.water_table_ft = 25\n{more}")), 105), "dug_cu_ft");
    let bailers = |count: u32| format!("[[crew]]\njob = 'bail'\ncount = {count}");
    assert!(dug(&bailers(0)) < 17_500.0 / 2.0);
    assert_eq!([dug(&bailers(3)), dug(&format!("stock.pumps = 1\n{}", bailers(1)))], [17_500.0; 2]);
}

#[test]
fn a_drainage_tunnel_needs_a_hillside_takes_time_and_then_empties_the_mine() {
    let flooded = |ground: &str| {
        played(
            &quiet(&format!("ground = {{ water_table_ft = 25, {ground} }}\ndice.direction = [1]"))
                .replace("site.deep = true", ""),
            63,
        )
    };
    assert!(mine(&flooded("")).affairs.drain_on_offer.is_err());
    let mut game = flooded("form = 'hillside'");
    choose(&mut game, "drain");
    game.advance(59).unwrap();
    assert!(level(&game).is_some());
    game.advance(1).unwrap();
    assert_eq!((level(&game), number(&game, "accounts/other")), (None, 472.5));
}

#[test]
fn a_flood_after_the_weeks_check_counts_toward_the_next_and_no_further() {
    let more = "workings.sets_of = 'stone'\nwater = [{ at_ft = 110, head_ft = 1 }]\n\
                dice.rain = [3]\ndice.cave_in_shift = [1, 21, 21]\ndice.cave_in = [100, 100]";
    let strain = |shifts| {
        let mine = mine(&played(&exposed_to("'cave-ins'", more), shifts));
        [mine.chance_this_week.unwrap() - mine.cave_in_percent.unwrap(), mine.later_strain]
    };
    assert_eq!([20, 22, 43].map(strain), [[0, 30], [30, 0], [0, 0]]);
}

#[test]
fn only_those_on_watch_can_drown() {
    let drowned = |watch: u32| {
        let more = format!(
            "events = [{{ week = 1, kind = 'breach', head_ft = 24 }}]\n\
             dice.escape = [1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 99, 99, 99]\n[[crew]]\ncount = 3\nface = 2\nwatch = {watch}"
        );
        number(&played(&quiet(&more), 1), "dead")
    };
    assert_eq!([1, 3].map(drowned), [3.0, 0.0]);
}
