//! Smelting, cutting, hauling, bargaining and building.

use crate::*;
use shiftboss_game::Order;
use shiftboss_rules::Rules;
use shiftboss_rules::doors::{DoorKind, door_price};
use shiftboss_sim::claim::standing_orders::Selling;
use shiftboss_sim::common::ids::ClaimId;
use shiftboss_sim::ore::trade::TradeOrder;

const SMELTER: &str = "[[crew]]\njob = 'smelt'\n";

fn sales(more: &str) -> f64 {
    number(&played(&quiet(more), 21), "accounts/sales")
}

fn stocked(find: &str, more: &str) -> String {
    format!("options.hazards = []\nfind = {{ {find}, life_man_weeks = 99 }}\nworkings = {{}}\n{more}\n")
}

#[test]
fn raw_ore_fetches_less_the_further_the_buyer_must_haul_it_but_never_under_5_percent() {
    let at = |miles: u32| sales(&format!("orders.sell = 'raw'\nland.miles_to_town = {miles}"));
    assert_eq!([4, 20, 900].map(at), [250.0, 210.0, 50.0]);
}

#[test]
fn a_mule_and_a_cart_haul_the_ore_that_a_buyer_would_take_points_off_for() {
    let with = |stock: &str| sales(&format!("orders.sell = 'raw'\nland.miles_to_town = 20\nstock = {{ {stock} }}"));
    assert_eq!(["carts = 1", "mules = 1", "mules = 1, carts = 1"].map(with), [210.0, 224.0, 250.0]);
}

#[test]
fn haggling_moves_the_price_on_the_foremans_charisma_but_never_past_25_percent() {
    let with = |roll: u32, miles: u32| {
        sales(&format!(
            "orders = {{ sell = 'raw', haggle = true }}\nforeman.charisma = 12\ndice.haggle = [{roll}]\nland.miles_to_town = {miles}"
        ))
    };
    assert_eq!([with(12, 40), with(13, 40), with(1, 4)], [210.0, 120.0, 250.0]);
}

#[test]
fn the_town_smelter_keeps_a_share_and_charges_for_haulage() {
    let game = played(&quiet("orders.sell = 'finished'\nland.miles_to_town = 10"), 21);
    assert_eq!(
        ["accounts/sales", "accounts/other", "produce/shared/coins"].map(|key| number(&game, key)),
        [600.0, 4.0, 400.0]
    );
}

#[test]
fn small_middling_and_large_works_serve_4_20_and_100_miners_and_need_their_smelter_and_helpers() {
    let smelted = |size: &str, crew: &str| {
        let sheet = stocked(
            "product = 'gold', quality = 4",
            &format!("stock.ore_coins = 99000\nsmelter.size = '{size}'\n{crew}"),
        );
        number(&played(&sheet, 21), "produce/finished/coins").round()
    };
    let manned = format!("{SMELTER}[[crew]]\njob = 'help'\ncount = 6");
    assert_eq!(["small", "middling", "large"].map(|size| smelted(size, &manned)), [400.0, 2000.0, 10000.0]);
    assert_eq!([smelted("middling", SMELTER), smelted("middling", "crew = [{ job = 'help' }]")], [667.0, 0.0]);
}

#[test]
fn a_smelter_burns_coal_for_most_ores_and_wood_for_tin_and_lead() {
    let fuel = |metal: &str| {
        let sheet =
            stocked(&format!("product = '{metal}'"), &format!("stock.ore_coins = 99000\nsmelter = {{}}\n{SMELTER}"));
        played(&sheet, 1).players_view().ledger[0].item.to_string()
    };
    assert_eq!(["iron", "tin", "lead"].map(fuel), ["Coal", "Wood", "Wood"]);
}

#[test]
fn a_smelter_underground_uses_up_the_air_until_it_is_vented() {
    let mut game = played(&(quiet("smelter = {}\nstock.ore_coins = 9000") + SMELTER), 9);
    assert_eq!(number(&game, "dug_cu_ft"), 500.0);
    choose(&mut game, "vent");
    game.advance(6).unwrap();
    assert_eq!(number(&game, "dug_cu_ft"), 1000.0);
}

#[test]
fn mithril_and_adamantite_need_large_enough_works_and_the_town_cannot_melt_adamantite() {
    let builds = |metal: &str, size: &str| {
        try_sheet(&stocked(&format!("product = '{metal}', pure = false"), &format!("smelter.size = '{size}'"))).is_ok()
    };
    assert_eq!(
        [
            builds("mithril", "small"),
            builds("mithril", "middling"),
            builds("adamantite", "middling"),
            builds("adamantite", "large")
        ],
        [false, true, false, true]
    );
    let sheet = stocked("product = 'adamantite', quality = 1", "stock.ore_coins = 10\norders.sell = 'finished'");
    assert_eq!(number(&played(&sheet, 21), "accounts/sales"), 125.0);
}

#[test]
fn iron_becomes_plate_at_1000_coins_spear_points_at_10_and_arrowheads_at_2() {
    let sold_as = |goods: &str| {
        let sheet = stocked(
            "product = 'iron'",
            &format!("stock.metal_coins = 1201\norders = {{ sell = 'finished', goods = '{goods}' }}"),
        );
        number(&played(&sheet, 21), "accounts/sales")
    };
    assert_eq!(["plate armour", "spear points", "arrowheads"].map(sold_as), [42.01, 36.01, 30.01]);
}

#[test]
fn a_cutter_finishes_2d20_stones_a_day_and_crusted_stones_need_heat() {
    let cut = |gem: &str| {
        let more =
            "stock = { rough_stones = 100, rough_stones_gp = 5000 }\ndice.finish = [30, 2]\ncrew = [{ job = 'cut' }]";
        let game = played(&stocked(&format!("gems = ['{gem}']"), more), 6);
        ["produce/finished/stones", "produce/finished/stones_gp", "accounts/other"].map(|key| number(&game, key))
    };
    assert_eq!([cut("jade"), cut("agate")], [[32.0, 1600.0, 0.0], [32.0, 1600.0, 3.2]]);
}

#[test]
fn a_stone_takes_d6_turns_to_identify_and_unknown_ones_fetch_the_least() {
    let with = |turns: u32| {
        let dice = format!(
            "dice = {{ identify = [{turns}], gem_count = [14], gem_value = [10], exceptional = [1] }}\ncrew = [{{ count = 8 }}]\nsite.deep = true"
        );
        let mut game = played(&stocked("gems = ['jade']", &dice), 21);
        let unsorted = mine(&game).affairs.stock.unsorted;
        game.give([Order::Trade(ClaimId(0), TradeOrder::SellNow(Selling::Raw))]).unwrap();
        (unsorted, number(&game, "accounts/sales"))
    };
    assert_eq!([with(3), with(6)], [(0, 1680.0), (56, 1400.0)]);
}

#[test]
fn a_doors_price_goes_by_the_square_foot_and_a_secret_one_is_never_less() {
    let price = |kind, feet| door_price(&Rules::built_in(), kind, feet).get();
    assert_eq!(
        [price(DoorKind::Wooden, [4, 7]), price(DoorKind::Wooden, [4, 8]), price(DoorKind::Wooden, [3, 7])],
        [10.0, 10.4, 9.3]
    );
    assert_eq!(
        [price(DoorKind::Iron, [4, 8]), price(DoorKind::Reinforced, [4, 8]), price(DoorKind::Portcullis, [10, 10])],
        [116.0, 26.0, 400.0]
    );
    assert_eq!(
        [price(DoorKind::Secret, [1, 1]), price(DoorKind::Secret, [3, 4]), price(DoorKind::Trap, [3, 3])],
        [50.0, 70.0, 2.15]
    );
}

#[test]
fn a_fall_that_starts_on_stone_shoring_does_not_spread() {
    let fall = |material: &str| {
        let more = format!(
            "workings.sets_of = '{material}'\ndice.cave_in = [1]\ndice.cave_in_shift = [2]\ndice.cave_in_place = [50]\ndice.chain = [1, 99, 99]"
        );
        number(&played(&exposed_to("'cave-ins'", &more), 2), "cave_ins/0/length_ft")
    };
    assert_eq!([fall("timber"), fall("stone")], [40.0, 20.0]);
}
