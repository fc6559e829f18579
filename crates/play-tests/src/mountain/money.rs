//! Selling, building and charters.

use crate::mountains::*;
use crate::{campaign, spot};
use shiftboss_campaign::ventures::venture_rules;
use shiftboss_game::Game;
use shiftboss_game::mountain::digest::Digest;
use shiftboss_game::mountain::weeks_ahead::WeeksAhead;
use shiftboss_game::notices::all_notices;
use shiftboss_game::orders::MountainOrder;
use shiftboss_game::views::{BuildingSite, demand_for};
use shiftboss_rules::Rules;
use shiftboss_rules::calendar::SHIFTS_PER_WEEK;
use shiftboss_rules::campaign::Venture;
use shiftboss_rules::mountain::Ware;
use shiftboss_rules::mountain::buildings::Building;
use shiftboss_rules::mountain::charters::Charter;
use shiftboss_rules::named::Named;
use shiftboss_rules::units::Gp;
use shiftboss_sim::common::ids::VeinId;

fn to_the_end_of_week(game: &mut Game, week: u32) {
    game.advance(week * SHIFTS_PER_WEEK - game.now().0).unwrap();
}

#[test]
fn the_town_buys_only_so_much_and_the_dealer_takes_the_rest_cheaply() {
    let mut game = mountain_at_work("");
    to_the_end_of_week(&mut game, 4);
    let (ware, sold) =
        ask(&game, |known| (Ware::of(known.mine.claim.deposit_of(VeinId(1))), Digest::of(known.view).sold));
    assert!((sold - demand_for(ware, 4, game.rules())).get().abs() < 1.0, "{sold}");
    let (held, purse) = ask(&game, |known| (known.in_store(ware), known.view.purse()));
    tell_the_mountain(&mut game, MountainOrder::SellToTheDealer(ware)).unwrap();
    assert!(held > Gp::whole(500) && (game.players_view().purse() - purse - held.percent(25)).get().abs() < 1.0);
    assert!(tell_the_mountain(&mut game, MountainOrder::SellToTheDealer(ware)).is_err());
}

#[test]
fn the_cash_that_is_expected_in_a_fortnight_is_what_comes() {
    let mut game = mountain_at_work("");
    to_the_end_of_week(&mut game, 3);
    let (week, expected) = ask(&game, |known| WeeksAhead::of(known).cash[1]);
    to_the_end_of_week(&mut game, week);
    assert!(
        (game.players_view().purse() - expected).get().abs() < 25.0,
        "{} against {expected}",
        game.players_view().purse()
    );
}

#[test]
fn a_building_takes_its_plot_and_its_price_and_only_stands_where_it_can() {
    let mut game = mountain_under(&[CALM], 1);
    let (plot, below) = (BuildingSite::Plot([1, 0]), BuildingSite::Below(spot(&game, "the old north drift", 10)));
    let before = (game.players_view().purse(), game.rules().labour.bunks);
    tell_the_mountain(&mut game, MountainOrder::Build(Building::Bunkhouse, plot)).unwrap();
    let refused = [
        (Building::Tavern, plot),
        (Building::Tavern, BuildingSite::Plot([90, 0])),
        (Building::Tavern, below),
        (Building::Hoist, below),
        (Building::Pump, plot),
    ];
    for (building, site) in refused {
        assert!(tell_the_mountain(&mut game, MountainOrder::Build(building, site)).is_err(), "{building}");
    }
    assert_eq!((game.players_view().purse(), game.rules().labour.bunks), (before.0 - Gp::whole(800), before.1 + 4));
}

#[test]
fn the_lender_brings_three_charters_and_one_can_be_taken() {
    let mut game = mountain_at_work("");
    let offered = |game: &Game| ask(game, |known| known.mountain.charters_on_offer.clone());
    to_the_end_of_week(&mut game, 11);
    assert!(offered(&game).is_empty());
    to_the_end_of_week(&mut game, 12);
    let [first, second, _] = offered(&game)[..] else { panic!("{:?}", offered(&game)) };
    let notices = all_notices(&game.players_view());
    let call = notices.iter().find(|notice| notice.title == Some("The lender calls")).unwrap();
    assert!(call.stops_the_clock() && call.urged().is_none());
    tell_the_mountain(&mut game, MountainOrder::Charter(first)).unwrap();
    assert!(tell_the_mountain(&mut game, MountainOrder::Charter(second)).is_err());
    to_the_end_of_week(&mut game, 24);
    assert!(offered(&game).len() == 3 && !offered(&game).contains(&first));
}

#[test]
fn each_charter_changes_a_house_rule_and_no_other() {
    let usual = venture_rules(Venture::Mountain);
    let before = usual.to_tree();
    for charter in Charter::ALL.iter().filter(|it| ![Charter::Assayer, Charter::OldMaps].contains(it)) {
        let mut rules = usual.clone();
        charter.amend(&mut rules);
        let after = rules.to_tree();
        let changed: Vec<_> =
            before.as_object().unwrap().iter().filter(|(name, table)| after[name.as_str()] != **table).collect();
        assert!(!changed.is_empty() && changed.iter().all(|(_, table)| table["mark"] == "House"), "{charter}");
    }
}

#[test]
fn the_largest_house_rules_can_still_be_saved_when_all_is_built_and_chartered() {
    let mut rules = venture_rules(Venture::Mountain).amended(
        "buyers.tin = { multiple = 1e6, gp = 1e6 }\nbores = { reach_ft = 1000000, ft_per_day = 1000000 }\n\
         labour = { bunks = 1000000, applicant_percent = 100 }\ncontracts.gp = 1e6\nwoods.sets_to_double = 1000000\n\
         signs.range_ft = 1000000\ninjury.healed_per_day = 1000000",
    );
    Building::ALL.iter().for_each(|building| building.amend(&mut rules));
    Charter::ALL.iter().for_each(|charter| charter.amend(&mut rules));
    assert_eq!(Rules::from_tree(rules.to_tree()).err(), None);
}

#[test]
fn an_assayer_and_old_maps_tell_what_they_know_at_once() {
    let with_only = |kept: Charter| {
        let others: String =
            Charter::ALL.iter().filter(|it| **it != kept).map(|it| format!("charters.'{it}' = 0\n")).collect();
        let mut game = mountain_at_work(&others);
        to_the_end_of_week(&mut game, 12);
        let before = ask(&game, |known| known.mountain.leads.len());
        tell_the_mountain(&mut game, MountainOrder::Charter(kept)).unwrap();
        ask(&game, |known| {
            let unknown = known.mountain.open_leads().filter(|lead| lead.hint.ware().is_some() && lead.assay.is_none());
            (known.mountain.leads.len() - before, unknown.count() > 0)
        })
    };
    assert_eq!([Charter::Assayer, Charter::OldMaps].map(with_only), [(0, false), (3, true)]);
}

#[test]
fn the_clock_stops_for_a_glut() {
    let mut game = mountain_at_work("buyers = { copper.gp = 50.0, tin.gp = 50.0, lead.gp = 50.0, iron.gp = 50.0 }");
    let is_told = |game: &Game| {
        all_notices(&game.players_view()).iter().any(|it| it.title == Some("A glut") && it.stops_the_clock())
    };
    assert!(!is_told(&game));
    game.advance(2 * SHIFTS_PER_WEEK).unwrap();
    assert!(is_told(&game));
}

#[test]
fn an_open_door_waives_the_fee_of_those_who_are_already_asking() {
    let others: String =
        Charter::ALL.iter().filter(|it| **it != Charter::OpenDoor).map(|it| format!("charters.'{it}' = 0\n")).collect();
    let mut game = mountain_at_work(&others);
    to_the_end_of_week(&mut game, 12);
    let fees = |game: &Game| campaign(game).company.applicants().map(|(offer, _)| offer.price).sum::<Gp>();
    assert!(fees(&game) > Gp::ZERO);
    tell_the_mountain(&mut game, MountainOrder::Charter(Charter::OpenDoor)).unwrap();
    assert_eq!(fees(&game), Gp::ZERO);
}
