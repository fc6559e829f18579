//! Loyalty and theft.

use crate::*;
use shiftboss_game::{Game, Order};
use shiftboss_rules::Rules;
use shiftboss_rules::loyalty::{Lot, loyalty_score};
use shiftboss_rules::units::Gp;
use shiftboss_sim::common::ids::ClaimId;
use shiftboss_sim::foreman::orders::ManagementOrder;

/// One miner, who wins 750 coins of gold a week, and whose score is 50 less 15 for his pay.
fn lone_miner(intelligence: u32, more: &str) -> String {
    let sheet = exposed_to("'theft'", &format!("foreman = {{ charisma = 10, wisdom = 12 }}\n{more}"));
    sheet
        .replace("count = 10\nintelligence = 10", &format!("intelligence = {intelligence}"))
        .replace("quality = 4", "quality = 9")
}

fn unnoticed(game: &Game) -> f64 {
    number(game, "secrets/unnoticed_thefts/coins").round()
}

#[test]
fn a_hireling_stays_honest_at_or_under_his_score_and_otherwise_steals_d6_tenths_of_a_days_output() {
    let stolen = |roll: u32| {
        unnoticed(&played(
            &lone_miner(10, &format!("dice.loyalty = [{roll}]\ndice.theft = [6]\ndice.notice = [20]")),
            21,
        ))
    };
    assert_eq!([35, 36].map(stolen), [0.0, (750.0 / 7.0 * 0.6_f64).round()]);
}

#[test]
fn theft_matters_for_precious_metals_and_gems_only() {
    let rolls = |product: &str| {
        let game = played(&exposed_to("'theft'", "").replace("'gold'\nfind.quality = 4", product), 21);
        report(&game)["rolls"].as_array().unwrap().iter().filter(|roll| roll["name"] == "temptation").count()
    };
    assert_eq!(["'silver'", "'gemstones'", "'iron'", "'copper'", "'tin'", "'lead'"].map(rolls), [10, 10, 0, 0, 0, 0]);
}

#[test]
fn searching_the_crew_adds_10_and_the_owners_absence_takes_10() {
    let score =
        |more: &str| number(&played(&lone_miner(10, &format!("dice.loyalty = [1]\n{more}")), 21), "loyalty/0/score");
    assert_eq!(["", "orders.search_the_crew = true", "owner.present = false"].map(score), [35.0, 45.0, 25.0]);
}

#[test]
fn the_score_goes_by_charisma_pay_beside_output_time_served_deaths_and_treatment() {
    let usual = Lot {
        foremans_charisma: 10,
        weekly_wage: Gp::whole(20),
        weekly_output: Gp::whole(400),
        owner_present: true,
        ..Lot::default()
    };
    let lots = [
        usual,
        Lot { foremans_charisma: 16, ..usual },
        Lot { weekly_output: Gp::whole(1000), ..usual },
        Lot { months_served: 6, ..usual },
        Lot { recent_deaths: 2, ..usual },
        Lot { treatment: -6, missed_paydays: 1, ..usual },
    ];
    assert_eq!(lots.map(|lot| loyalty_score(&Rules::built_in(), lot)), [50, 68, 46, 56, 40, 24]);
}

#[test]
fn a_thief_of_intelligence_8_has_no_plan_and_is_caught_where_one_of_9_is_not() {
    let with = |intelligence| {
        played(
            &lone_miner(
                intelligence,
                "dice.loyalty = [99]\ndice.theft = [6]\ndice.notice = [8]\norders.thieves = 'dismiss'",
            ),
            21,
        )
    };
    assert_eq!(
        [8, 9].map(|intelligence| (unnoticed(&with(intelligence)), number(&with(intelligence), "workers"))),
        [(0.0, 0.0), (64.0, 1.0)]
    );
}

#[test]
fn a_search_of_the_bunks_finds_an_ordinary_thiefs_loot_but_a_very_clever_one_hides_the_loss() {
    let after_a_search = |intelligence| {
        let mut game = played(
            &lone_miner(intelligence, "dice.loyalty = [99]\ndice.theft = [6]\ndice.notice = [20]\ndice.omen = [99]"),
            21,
        );
        game.give([Order::Management(ClaimId(0), ManagementOrder::SearchTheBunks)]).unwrap();
        (unnoticed(&game), number(&game, "loyalty/0/score"))
    };
    assert_eq!([14, 15].map(after_a_search), [(0.0, 29.0), (64.0, 29.0)]);
}

#[test]
fn a_very_clever_thief_may_plan_his_escape_and_can_be_stopped() {
    let plotting = || played(&lone_miner(17, "dice.loyalty = [99]\ndice.theft = [6]\ndice.omen = [1]"), 22);
    let [mut unheeded, mut stopped] = [plotting(), plotting()];
    choose(&mut stopped, "Search the bunks");
    stopped.advance(9).and(unheeded.advance(9)).unwrap();
    assert_told(&unheeded, "is gone in the night");
    // He has what he stole, and none of the rest of the stock.
    assert_eq!([number(&unheeded, "produce/stolen/coins").round(), unnoticed(&unheeded)], [64.0, 0.0]);
    assert_eq!([number(&stopped, "produce/stolen/coins"), unnoticed(&stopped)], [0.0, 0.0]);
}

#[test]
fn the_owner_learns_of_thefts_when_the_stock_is_weighed_for_sale() {
    let game =
        played(&lone_miner(10, "dice.loyalty = [99]\ndice.theft = [6]\ndice.notice = [20]\norders.sell = 'raw'"), 21);
    assert_told(&game, "short of the tally by ore for 64.3 coins");
    assert_eq!(number(&game, "produce/stolen/coins") + number(&game, "produce/sold/coins"), 750.0);
}

#[test]
fn a_crew_that_is_paid_off_in_mid_week_has_still_had_its_chance_to_steal() {
    // He works two days, and takes six tenths of one.
    let sheet = lone_miner(10, "dice.loyalty = [99]\ndice.theft = [6]")
        .replace("life_man_weeks = 9000", "life_man_weeks = 0.28");
    assert_eq!(unnoticed(&played(&sheet, 21)), 63.0);
}

#[test]
fn in_six_weeks_one_in_five_of_an_ordinary_crew_steals_and_one_in_twenty_if_well_paid_and_searched() {
    let percent_who_steal = |orders: &str| {
        let thieves = |seed: u32| {
            let sheet = exposed_to("'theft'", &format!("seed = {seed}\nname = 'Mine {seed}'\n{orders}"));
            let game = played(&sheet.replace("intelligence = 10", ""), 6 * 21);
            report(&game)["rolls"].as_array().unwrap().iter().filter(|roll| roll["name"] == "theft").count()
        };
        (1..=100).map(thieves).sum::<usize>() as f64 / 10.0
    };
    let shares = ["", "orders = { pay_multiple = 2, search_the_crew = true }"].map(percent_who_steal);
    assert!((17.0..25.0).contains(&shares[0]) && (3.5..7.0).contains(&shares[1]), "{shares:?}");
}
