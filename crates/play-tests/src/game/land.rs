//! Prospecting, the weather and the ground.

use crate::*;
use shiftboss_game::{Game, Order};
use shiftboss_rules::Rules;
use shiftboss_rules::find::SiteKind;
use shiftboss_rules::land::region::{AreaId, Region, Terrain};
use shiftboss_rules::prospecting::{Conditions, search_terms};
use shiftboss_rules::weather::{Season, Weather};
use shiftboss_sim::common::ids::ClaimId;
use shiftboss_sim::founding::prospecting::LandOrder;
use shiftboss_sim::people::hiring::{CrewOrder, Hiring};
use shiftboss_sim::people::worker::Post;

const GOOD: Conditions =
    Conditions { wisdom: 14, earlier_searches: 0, rough: false, season: Season::Summer, weather: Weather::Fair };

fn terms(conditions: Conditions) -> Option<(u32, u32)> {
    search_terms(&Rules::built_in(), conditions).ok().map(|terms| (terms.shifts, terms.target))
}

fn area_of(game: &Game, terrain: Terrain) -> AreaId {
    let land = game.players_view().land;
    AreaId::all().find(|area| land.region.area(*area).terrain == terrain && !land.searches.contains_key(area)).unwrap()
}

fn search(area: AreaId) -> [Order; 1] {
    [Order::Land(LandOrder::Prospect(area, SiteKind::Tunnel))]
}

#[test]
fn the_nth_search_takes_n_weeks_and_needs_wisdom_less_3_less_one_for_each_before() {
    assert_eq!(
        [0, 1, 2, 10, 11].map(|earlier_searches| terms(Conditions { earlier_searches, ..GOOD })),
        [Some((21, 11)), Some((42, 10)), Some((63, 9)), Some((231, 1)), None]
    );
}

#[test]
fn rain_rough_ground_winter_and_thin_snow_lengthen_a_search_and_deep_snow_prevents_it() {
    let shifts = |conditions| terms(conditions).map(|terms| terms.0);
    assert_eq!(
        [Weather::SteadyRain, Weather::ThinSnow, Weather::DeepSnow]
            .map(|weather| shifts(Conditions { weather, ..GOOD })),
        [Some(32), Some(42), None]
    );
    assert_eq!(shifts(Conditions { rough: true, season: Season::Winter, ..GOOD }), Some(42));
}

#[test]
fn a_search_finds_at_or_under_its_target_and_the_find_is_a_second_claim_that_shares_the_equipment() {
    let mut game = game(&quiet("dice.prospect = [12, 10]\ndice.product = [95]\ndice.quality = [3]"));
    let hills = area_of(&game, Terrain::Hills);
    game.give(search(hills)).unwrap();
    assert!(!mine(&game).affairs.owner_is_here, "the searcher is not also at the mine");
    game.advance(21).unwrap();
    assert_told(&game, "finds nothing");
    game.give(search(hills)).unwrap();
    game.advance(41).unwrap();
    assert_eq!(game.players_view().mines.len(), 1);
    game.advance(1).unwrap();
    game.give([Order::Crew(
        ClaimId(1),
        CrewOrder::Hire(Hiring::of(2, shiftboss_rules::people::Race::Human, Post::default())),
    )])
    .unwrap();
    game.advance(3).unwrap();
    assert_eq!(
        ["other_claims/0/coins_per_man_week", "other_claims/0/dug_cu_ft", "accounts/other"]
            .map(|key| number(&game, key)),
        [50.0, 100.0, 0.0]
    );
}

#[test]
fn barren_ground_holds_nothing_though_its_stream_can_be_panned() {
    let (game, rules) = (game(QUIET), Rules::built_in());
    let view = game.players_view();
    let (mut land, area) = (view.land.clone(), area_of(&game, Terrain::Sand));
    std::sync::Arc::make_mut(&mut land.region).areas[area.0 as usize].stream = Some([-1, 0]);
    let possible = |kind| land.terms(area, kind, (&view.owner, view.weather, view.now), &rules).is_ok();
    assert_eq!([SiteKind::Tunnel, SiteKind::Placer].map(possible), [false, true]);
}

#[test]
fn every_region_has_hills_mountains_barren_ground_wilderness_and_streams_that_leave_it() {
    for seed in 0..300 {
        let region = Region::drawn_from(seed);
        let has = |test: fn(Terrain) -> bool| region.areas.iter().any(|area| test(area.terrain));
        assert!(
            has(|terrain| terrain == Terrain::Hills) && has(Terrain::is_rough) && has(Terrain::is_barren),
            "seed {seed}"
        );
        assert!(AreaId::all().any(|area| region.plot(area).country == shiftboss_rules::claim::Country::Remote));
        for source in AreaId::all().filter(|area| region.area(*area).stream.is_some()) {
            let next = |area: &AreaId| {
                let ([x, y], [right, down]) =
                    (area.column_and_row(), region.area(*area).stream.expect("a stream never stops short"));
                AreaId::at([x + right, y + down])
            };
            assert!(std::iter::successors(Some(source), next).take(200).count() < 200, "seed {seed}");
        }
    }
}

#[test]
fn heavy_rain_is_foretold_a_week_ahead_and_then_strains_the_roof() {
    let sheet = exposed_to(
        "'weather', 'cave-ins'",
        "dice.weather = [90, 1]\ndice.rain = [2]\ndice.hazard = [1000]\ndice.cave_in = [100, 100]",
    );
    let mut game = played(&sheet.replace("site.deep = true", ""), 1);
    assert_told(&game, "Black cloud");
    assert_eq!(mine(&game).chance_this_week, Some(2));
    game.advance(21).unwrap();
    let strained = mine(&game).cave_in_percent.map(|percent| percent + 20);
    assert_eq!((mine(&game).chance_this_week, game.players_view().weather.this_week), (strained, Weather::HeavyRain));
}

/// Face 1 runs east, 30 ft down, toward an edge 80 ft from the shaft.
fn toward(form: &str, more: &str) -> Game {
    let sheet = quiet(&format!("ground = {{ form = '{form}', edge_ft = 80 }}\ndice.direction = [2]\n{more}"));
    played(&sheet.replace("site.deep = true", "").replace("[100, 0]", "[70, 0]"), 6)
}

#[test]
fn a_vein_runs_out_at_a_cliff() {
    let drift = &mine(&toward("cliff", "")).passages[1];
    assert_eq!((drift.run_out, drift.dug.get()), (true, 78.75));
}

#[test]
fn across_a_gorge_the_vein_is_found_again_half_the_time() {
    let sought = |roll: u32| {
        let mut game = toward("gorge", &format!("dice.gorge = [{roll}]"));
        choose(&mut game, "far side");
        game.advance(3).unwrap();
        reloaded(&game)
    };
    let (found, lost) = (sought(50), sought(51));
    assert_eq!(
        [&found, &lost].map(|game| (mine(game).passages[1].dug.get(), number(game, "accounts/other"))),
        [(143.75, 140.0), (78.75, 20.0)]
    );
    assert_eq!(number(&found, "dug_cu_ft"), number(&lost, "dug_cu_ft"), "the bridge is not dug");
}

#[test]
fn with_no_other_face_the_foreman_tries_the_gorge_himself_and_waits_for_the_money() {
    let more = "purse_gp = 60\norders.sell = 'raw'\nstock.ore_coins = 2000\ndice.gorge = [1]\nlairs = [{ face = 2, at_ft = 25 }]";
    let sheet = quiet(&format!("ground = {{ form = 'gorge', edge_ft = 80 }}\ndice.direction = [2]\n{more}"));
    let mut game = played(&sheet.replace("site.deep = true", "").replace("[100, 0]", "[70, 0]"), 1);
    choose(&mut game, "Wall up");
    game.advance(19).unwrap();
    assert_eq!((report(&game)["state"].as_str(), mine(&game).passages[1].dug.get()), (Some("working"), 78.75));
    game.advance(2).unwrap();
    assert_told(&game, "a bridge carries face 1 over");
}

#[test]
fn a_search_from_a_deep_mine_finds_a_deep_one() {
    let sheet = "site.deep = true\nfind.product = 'gold'\nland.search = 'C4'\noptions.hazards = []\n\
                 dice = { prospect = [1], product = [99], mithril = [10] }";
    assert_eq!(report(&played(sheet, 63))["other_claims"][0]["product"], "mithril");
}

#[test]
fn each_week_of_deep_snow_puts_a_search_back_by_a_week() {
    let ends = |weather: u32| {
        let sheet = format!(
            "land = {{ season = 'winter', search = 'C4' }}\noptions.hazards = ['weather']\n\
             dice = {{ weather = [{weather}, {weather}, 1, 1, 1, 1, 1, 1], prospect = [1] }}"
        );
        let mut game = game(&sheet);
        while game.players_view().land.search.is_some() {
            game.advance(1).unwrap();
        }
        game.now().0
    };
    assert_eq!(ends(100), ends(1) + 42);
}

#[test]
fn panning_needs_no_equipment() {
    let sheet = "purse_gp = 100\nsite.type = 'placer'\nfind = { product = 'gold', quality = 5, life_man_weeks = 50 }\n\
                 crew = [{}]\noptions.hazards = []\ndice.placer = [3]";
    assert_eq!(number(&played(sheet, 21), "coins_mined").round(), 60.0);
}
