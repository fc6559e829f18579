//! Standing orders.

use crate::*;
use shiftboss_game::notices::notices;

#[test]
fn keep_it_shored_hires_shorers_and_keeps_the_risk_down() {
    let bare = |more: &str| mine(&played(&quiet(more), 210)).bare_bays;
    assert_eq!([bare(""), bare("orders.keep_shored = true")], [35, 0]);
}

#[test]
fn keep_the_faces_full_fills_both_faces_on_each_watch_that_it_names() {
    let workers = |orders: &str| number(&played(&quiet(&format!("orders = {{ {orders} }}")), 9), "workers");
    assert_eq!(
        ["keep_faces_full = true", "keep_faces_full = 3", "keep_faces_full = 1, fill_with = 'dwarf'"].map(workers),
        [24.0, 72.0, 28.0]
    );
}

#[test]
fn replace_losses_hires_like_for_like() {
    let drowning =
        "events = [{ week = 1, kind = 'breach', head_ft = 20 }]\ndice.escape = [1, 1, 1, 1, 1, 1, 1, 99, 99, 99]";
    assert_eq!(
        [false, true].map(|replace| number(
            &played(&quiet(&format!("{drowning}\norders.replace_losses = {replace}")), 9),
            "workers"
        )),
        [7.0, 10.0]
    );
}

#[test]
fn sell_at_waits_until_the_stock_would_fetch_that_much() {
    assert_eq!(
        [42, 63].map(|shifts| number(&played(&quiet("orders.sell_at_gp = 600"), shifts), "accounts/sales")),
        [0.0, 750.0]
    );
}

#[test]
fn below_the_reserve_nobody_is_hired_and_the_stock_is_sold() {
    let game = |shifts| played(&quiet("purse_gp = 100\norders = { reserve_gp = 200, guards = 2 }"), shifts);
    assert_eq!(
        [21, 22].map(|shifts| (number(&game(shifts), "workers"), number(&game(shifts), "accounts/sales"))),
        [(10.0, 250.0), (12.0, 250.0)]
    );
}

#[test]
fn under_standing_orders_a_mine_with_every_hazard_on_runs_for_a_year_unattended() {
    for seed in 1..=12 {
        let orders = "sell = 'raw', keep_shored = true, keep_dry = true, keep_faces_full = 1, replace_losses = true, guards = 10, reserve_gp = 200";
        let sheet = format!(
            "seed = {seed}\npurse_gp = 2000\nsite.deep = true\nclaim.kind = 'wilderness'\norders = {{ {orders} }}\n\
             find = {{ product = 'gold', quality = 4, life_man_weeks = 9000 }}"
        );
        let game = played(&sheet, 48 * 21);
        // Two full faces could work 1,152 man-weeks.
        assert!(
            number(&game, "man_weeks_worked") > 700.0 && number(&game, "accounts/net") > 5000.0,
            "seed {seed}: {:?}",
            notices(&game.players_view())
        );
    }
}

const OWN_SMELTER: &str = "smelter.vented = true\n[[crew]]\njob = 'smelt'";

#[test]
fn sell_at_counts_only_the_metal_when_the_ore_is_waiting_for_the_mines_own_smelter() {
    let sheet = quiet(&format!("orders = {{ sell = 'finished', sell_at_gp = 700 }}\n{OWN_SMELTER}"));
    assert_eq!([21, 42].map(|shifts| number(&played(&sheet, shifts), "accounts/sales").round()), [0.0, 800.0]);
}

#[test]
fn ore_does_not_wait_for_a_smelter_that_has_no_fuel() {
    let game = played(&quiet(&format!("purse_gp = 0\norders.sell = 'finished'\n{OWN_SMELTER}")), 21);
    assert_eq!(number(&game, "accounts/sales"), 600.0);
}

#[test]
fn a_small_lot_is_at_least_one_stone() {
    let sheet = "options.hazards = []\nfind.gems = ['ruby']\nstock = { cut_stones = 10, cut_stones_gp = 9000 }\norders = { sell = 'finished', small_lots = true }";
    assert_eq!(number(&played(sheet, 42), "accounts/sales"), 1800.0);
}
