//! That what is printed in one place agrees with what is printed in another.

use crate::*;
use proptest::prelude::*;
use shiftboss_files::figures::{self, Unit};
use shiftboss_files::report::text;
use shiftboss_rules::units::Gp;

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn the_printed_ledger_and_accounts_add_up_to_the_printed_net(sheet in any_sheet(), shifts in 0..400_u32) {
        let hundredths = |sum: Gp| (figures::read(&sum.to_string(), Unit::of("gp")).ok().unwrap() * 100.0).round();
        let view = played(&sheet, shifts).players_view();
        let (books, net) = (view.books, hundredths(view.books.net()));
        prop_assert_eq!(view.ledger.iter().map(|line| hundredths(line.amount)).sum::<f64>(), net);
        prop_assert_eq!(hundredths(books.sales) - [books.ruler_share, books.wages, books.other].map(hundredths).iter().sum::<f64>(), net);
    }
}

#[test]
fn a_report_gives_no_chance_of_a_cave_in_when_they_are_off() {
    let quotes_one = |families| text(&game(&exposed_to(families, "")).view(true)).contains("chance of a cave-in");
    assert_eq!(["", "'cave-ins'"].map(quotes_one), [false, true]);
}

#[test]
fn a_raid_on_a_gem_mine_says_why_it_gets_none_of_the_weeks_stones() {
    let sheet = quiet("events = [{ week = 1, kind = 'raid', outcome = 'lost' }]");
    let game = played(&sheet.replace("find.product = 'gold'\nfind.quality = 4", "find.gems = ['jet']"), 21);
    assert!(story(&game).contains("brought in only at its end") && number(&game, "produce/mined/stones") > 0.0);
}

#[test]
fn a_hazard_check_that_fails_says_so() {
    let game = played(&exposed_to("'weather'", "dice.hazard = [1000]"), 1);
    let first =
        game.view(true).rolls().iter().find(|roll| roll.name == shiftboss_rules::rolls::RollName::Hazard).cloned();
    assert!(first.unwrap().row.to_string().starts_with("no "));
}

#[test]
fn a_falls_roll_gives_both_its_distance_from_the_mouth_and_its_place_in_the_drift() {
    let dice = "dice.cave_in_shift = [1]\ndice.cave_in = [1]\ndice.cave_in_place = [60]";
    let game = played(&exposed_to("'cave-ins'", dice).replace("count = 10", "count = 0"), 1);
    assert!(report(&game)["rolls"].to_string().contains("78 ft of the whole 130 ft, which is 48 ft along drift 1"));
}
