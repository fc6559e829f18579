//! The ruler, rivals, raiders and hiding.

use crate::*;
use shiftboss_game::{Game, Order};
use shiftboss_rules::named::Named;
use shiftboss_sim::common::ids::{ClaimId, IncidentId};
use shiftboss_sim::incidents::choices::Answer;
use shiftboss_sim::incidents::incident::Phase;
use shiftboss_sim::incidents::kind::HazardKind;
use shiftboss_sim::ore::dues::DuesOrder;

const CHEAT: &str = "claim = { kind = 'charter', declared_percent = 0 }\norders.sell = 'raw'\n";

/// After a week in which no check comes up.
fn after_a_week(more: &str) -> Game {
    played(&exposed_to("'claim'", &format!("dice.hazard = {:?}\n{more}", [1000; 12])), 21)
}

fn event(kind: &str, keys: &str, more: &str) -> String {
    quiet(&format!("events = [{{ week = 2, kind = '{kind}', {keys} }}]\n{more}"))
}

#[test]
fn a_strong_ruler_takes_half_a_weak_one_30_percent_and_title_or_wilderness_nothing() {
    let share = |claim: &str| {
        number(&played(&quiet(&format!("orders.sell = 'raw'\nclaim = {{ {claim} }}")), 21), "accounts/ruler_share")
    };
    assert_eq!(
        ["kind = 'charter'", "kind = 'charter', ruler = 'weak'", "kind = 'title'", "kind = 'wilderness'"].map(share),
        [125.0, 75.0, 0.0, 0.0]
    );
}

#[test]
fn the_share_can_be_of_the_profit_instead() {
    let game = played(&quiet("orders.sell = 'raw'\nclaim.kind = 'charter'\noptions.share_of = 'profit'"), 42);
    assert_eq!(number(&game, "accounts/ruler_share"), (500.0 - 10.0) / 2.0);
}

#[test]
fn twice_the_profit_draws_twice_the_claim_jumping() {
    // Each miner's week sells for 75 gp, and his wage is 1.
    let with = |miners: u32| {
        let sheet = exposed_to(
            "'claim'",
            &format!("claim.kind = 'wilderness'\nentrance.known = true\ndice.hazard = {:?}", [1000; 9]),
        );
        odds(
            &played(
                &sheet.replace("count = 10", &format!("count = {miners}")).replace("quality = 4", "quality = 6"),
                21,
            ),
            "claim-jumpers",
        )
    };
    assert_eq!([with(5), with(10)], [7.4, 14.8]);
}

#[test]
fn a_rulers_land_is_protected_and_the_wilderness_is_not() {
    let with = |kind: &str| {
        ["claim-jumpers", "raid"]
            .map(|hazard| odds(&after_a_week(&format!("claim.kind = '{kind}'\nentrance.known = true")), hazard))
    };
    assert_eq!(["wilderness", "charter", "title"].map(with), [[4.8, 6.0], [1.2, 1.5], [1.2, 0.0]]);
}

#[test]
fn great_wealth_draws_powerful_claim_jumpers_from_afar() {
    let who = |quality: &str| story(&played(&event("claim-jumpers", "", "").replace("quality = 4", quality), 22));
    assert!(who("quality = 4").contains("bandits") && who("quality = 10\nfind.pure = false").contains("mercenaries"));
}

#[test]
fn claim_jumpers_take_the_stock_and_hold_the_mine_until_they_are_beaten() {
    let mut game = played(&event("claim-jumpers", "count = 3", ""), 42);
    let dug = number(&game, "dug_cu_ft");
    assert_eq!((number(&game, "stock_raw_gp"), dug), (0.0, 12.0 * 500.0));
    game.give([Order::Answer(ClaimId(0), (IncidentId(0), Answer::Declare(true)))]).unwrap();
    game.advance(3).unwrap();
    assert_eq!(number(&game, "dug_cu_ft"), dug + 500.0);
}

#[test]
fn the_entrance_tailings_noise_and_smoke_give_a_mine_away_and_hiding_nearly_never_works_in_settled_land() {
    let hidden = "entrance.door = 'secret'\norders.scatter_tailings = true";
    let smelting = format!("{hidden}\nsmelter.vented = true\nstock.ore_coins = 900\n[[crew]]\njob = 'smelt'");
    let exposure = |country: &str, more: &str| {
        number(
            &played(&quiet(&format!("land.country = '{country}'\n{more}")).replace("site.deep = true", ""), 21),
            "exposure_percent",
        )
    };
    assert_eq!(
        ["", "entrance.brush = true", hidden, &smelting].map(|more| exposure("wild", more)),
        [77.0, 57.0, 20.0, 100.0]
    );
    assert_eq!([exposure("settled", hidden), exposure("remote", &smelting)], [90.0, 32.0]);
}

#[test]
fn selling_100_lb_of_gold_at_once_gets_the_seller_followed_home_and_small_lots_do_not() {
    let selling = |coins: u32, small: bool| {
        after_a_week(&format!("stock.metal_coins = {coins}\norders = {{ sell = 'raw', small_lots = {small} }}"))
    };
    assert_eq!(
        [selling(749, false), selling(750, false), selling(5000, true)].map(|game| odds(&game, "followed")),
        [0.0, 100.0, 0.0]
    );
    let mut game = selling(750, false);
    game.advance(7).unwrap();
    assert_eq!(number(&game, "exposure_percent"), 100.0);
}

#[test]
fn each_of_the_rulers_four_checks_can_find_a_cheat_out_who_then_loses_the_mine() {
    for check in ["spy", "inspection", "watchers", "informer"] {
        let state = |more: &str| report(&played(&event(check, "", more), 63))["state"].clone();
        let states = [
            state(&format!("{CHEAT}dice.outcome = [1]")),
            state(&format!("{CHEAT}dice.outcome = [100]")),
            state("claim.kind = 'charter'\norders.sell = 'raw'"),
        ];
        assert_eq!(states, ["seized", "working", "working"], "{check}");
    }
}

#[test]
fn only_a_cheat_is_watched_and_only_one_who_uses_a_smelter_is_informed_on() {
    let checks =
        |more: &str| ["spy", "inspection", "watchers", "informer"].map(|check| odds(&after_a_week(more), check) > 0.0);
    assert_eq!(checks("claim.kind = 'charter'"), [true, true, false, false]);
    assert_eq!(checks(CHEAT), [true, true, true, false]);
    assert_eq!(checks(&CHEAT.replace("raw", "finished")), [true; 4]);
}

#[test]
fn a_cheat_is_usually_put_to_death_but_not_in_a_dms_world_unasked() {
    let sentence = |roll: u32, upheavals: bool| {
        played(
            &event(
                "arrest",
                "",
                &format!("{CHEAT}dice.outcome = [{roll}]\noptions.solo = true\noptions.upheavals = {upheavals}"),
            ),
            42,
        )
    };
    assert_told(&sentence(75, true), "is put to death");
    assert_told(&sentence(76, true), "life is spared");
    assert_told(&sentence(75, false), "for the DM to say");
}

#[test]
fn owning_up_costs_the_arrears_and_a_fine_and_clear_title_ends_the_share() {
    let mut game = played(&quiet(CHEAT), 21);
    assert!(game.give([Order::Dues(ClaimId(0), DuesOrder::BuyTitle)]).is_err());
    game.give([DuesOrder::ComeClean, DuesOrder::BuyTitle].map(|order| Order::Dues(ClaimId(0), order))).unwrap();
    game.advance(21).unwrap();
    assert_eq!(
        ["accounts/ruler_share", "accounts/other", "withheld_gp"].map(|key| number(&game, key)),
        [187.5, 10_000.0, 0.0]
    );
}

#[test]
fn raiders_carry_off_the_stock_unless_guards_or_a_door_keep_them_from_it() {
    let stolen = |keys: &str, more: &str| {
        number(
            &played(&event("raid", &format!("creature = 'goblin', count = 4, {keys}"), more), 42),
            "produce/stolen/coins",
        )
        .round()
    };
    assert_eq!(
        [stolen("", ""), stolen("outcome = 'won'", ""), stolen("", "[[crew]]\njob = 'guard'\ncount = 12")],
        [1571.0, 0.0, 0.0]
    );
    assert_eq!(
        [75, 76].map(|roll| stolen("", &format!("entrance.door = 'iron'\ndice.door = [{roll}]"))),
        [0.0, 1571.0]
    );
}

#[test]
fn clever_monsters_take_a_share_for_peace_and_only_chaotic_ones_break_their_word() {
    let pact = |creature: &str| {
        let more = format!(
            "claim.kind = 'wilderness'\norders.sell = 'raw'\nevents = [{{ week = 1, kind = 'raid', creature = '{creature}' }}]\ndice.hazard = {:?}",
            [1000; 9]
        );
        let mut game = played(&exposed_to("'claim'", &more), 1);
        choose(&mut game, "15% of each sale");
        game.advance(20).unwrap();
        [number(&game, "accounts/other"), odds(&game, "raid"), odds(&game, "betrayal")]
    };
    assert_eq!([pact("orc"), pact("ogre")], [[37.5, 0.0, 0.0], [37.5, 0.0, 6.0]]);
}

#[test]
fn the_winner_of_a_war_taxes_those_who_helped_or_stood_aside_and_drives_out_the_rest() {
    let war = |side: Option<&str>| {
        let more = format!(
            "claim.kind = 'wilderness'\noptions.solo = true\noptions.upheavals = true\ndice.outcome = [1]\ndice.hazard = [1000, 1000, 1000, 1000, 1000, 1{}]",
            ", 1000".repeat(30)
        );
        let mut game = played(&exposed_to("'claim'", &more), 22);
        side.inspect(|side| choose(&mut game, side));
        game.advance(42).unwrap();
        (report(&game)["state"].as_str().unwrap().to_owned(), number(&game, "share_percent"))
    };
    assert_eq!(
        [Some("the ruler"), None, Some("the rival")].map(war),
        [("working".into(), 25.0), ("working".into(), 50.0), ("seized".into(), 0.0)]
    );
}

#[test]
fn an_unknown_owner_who_is_not_bought_out_or_beaten_takes_a_share() {
    assert_eq!(mine(&played(&event("landlord", "", ""), 126)).affairs.dues.levies[0].percent, 20);
}

#[test]
fn wars_gates_and_landlords_never_come_unasked_and_each_family_can_be_switched_off() {
    let coming = |families: &str, upheavals: bool| {
        let more = format!(
            "claim.kind = 'wilderness'\noptions.solo = true\noptions.upheavals = {upheavals}\ndice.hazard = {:?}\ndice.weather = [1]",
            [1000; 20]
        );
        mine(&played(&exposed_to(families, &more), 21))
            .affairs
            .odds
            .iter()
            .map(|(kind, _)| kind.name())
            .collect::<Vec<_>>()
            .join(" ")
    };
    assert_eq!(coming("'claim'", false), "claim-jumpers raid");
    assert_eq!(coming("'claim'", true), "claim-jumpers raid landlord war");
    assert_eq!(coming("'monsters'", false), "burrowers bulette tomb lair drow old workings outpost");
    assert_eq!(coming("'monsters'", true), "burrowers bulette tomb lair gate drow old workings outpost");
    assert_eq!([coming("'water'", true), coming("'weather'", true), coming("", true)], ["breach", "earthquake", ""]);
}

#[test]
fn every_hazard_has_its_figures_and_can_be_scripted_with_its_family_off() {
    for &kind in HazardKind::ALL {
        let game = played(&event(kind.name(), if kind == HazardKind::Burrowers { "hit_dice = 8" } else { "" }, ""), 42);
        assert!(game.rules().hazards.rows().contains_key(kind.name()) && !kind.def().cause.is_empty(), "{kind}");
        assert_eq!(report(&game)["events"][0], serde_json::json!({ "shift": 22, "kind": kind }));
        let is_only_foretold = mine(&game)
            .affairs
            .incidents
            .iter()
            .any(|incident| incident.id == IncidentId(0) && incident.phase == Phase::Sign);
        assert!(!is_only_foretold, "{kind} has not struck within its week");
    }
}
