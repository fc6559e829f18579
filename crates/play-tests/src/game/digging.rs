use crate::*;
use serde_json::json;
use shiftboss_game::notices::notices;
use shiftboss_rules::Rules;
use shiftboss_rules::find::{Deposit, Site};
use shiftboss_sim::founding::new_game::roll_find;

/// Gold of 100 coins a man-week, 10 ft down in soft rock, with no hazards.
fn gold(rest: &str) -> String {
    format!(
        "options.hazards = []\nfind = {{ product = 'gold', quality = 4, depth_ft = 10, life_man_weeks = 500 }}\n{rest}"
    )
}

#[test]
fn the_shaft_yields_nothing_and_leftover_work_carries_on_past_its_foot() {
    let sheet = gold("crew = [{ count = 12 }]");
    assert_eq!(report(&played(&sheet, 1))["state"], "sinking");
    assert_eq!(number(&played(&sheet, 3), "coins_mined"), 0.0);
    let game = played(&sheet, 4);
    assert_eq!((number(&game, "length_ft"), number(&game, "dug_cu_ft")), (12.0, 1200.0));
    assert!((number(&game, "man_weeks_worked") - 4.0 / 7.0).abs() < 1e-6);
}

#[test]
fn two_faces_and_three_watches_each_have_their_own_room() {
    let gangs =
        (1..=3).flat_map(|watch| [1, 2].map(|face| format!("{{ count = 13, watch = {watch}, face = {face} }}")));
    let game = played(
        &gold(&format!("site.deep = true\nworkings = {{}}\ncrew = [{}]", gangs.collect::<Vec<_>>().join(","))),
        21,
    );
    assert_eq!((number(&game, "man_weeks_worked"), number(&game, "dug_cu_ft")), (72.0, 72.0 * 350.0));
    assert!(notices(&game.players_view())[0].text.starts_with("6 miners stand idle"));
}

#[test]
fn a_dwarf_is_1_4_men_in_soft_rock_unless_heads_are_counted() {
    let worked = |option| {
        number(
            &played(&gold(&format!("{option}\nworkings = {{}}\ncrew = [{{ race = 'dwarf' }}]")), 21),
            "man_weeks_worked",
        )
    };
    assert_eq!([worked(""), worked("options.man_week = 'heads'")], [1.4, 1.0]);
}

#[test]
fn a_six_day_week_rests_on_the_seventh() {
    let game = played(&gold("options.work_days = 6\nworkings = {}\ncrew = [{}]"), 21);
    assert_eq!((number(&game, "man_weeks_worked"), number(&game, "dug_cu_ft")), (1.0, 300.0));
}

#[test]
fn scattering_the_tailings_leaves_a_quarter_of_the_work() {
    let game = played(&gold("orders.scatter_tailings = true\nworkings = {}\ncrew = [{ count = 4 }]"), 21);
    assert_eq!(["dug_cu_ft", "man_weeks_worked", "coins_mined"].map(|key| number(&game, key)), [350.0, 1.0, 100.0]);
}

#[test]
fn work_stops_at_the_moment_the_life_is_used_up() {
    let game = played(&gold("workings = {}\ncrew = [{ count = 12 }]").replace("= 500", "= 2.5"), 42);
    assert_eq!(report(&game)["state"], "played out");
    assert_eq!(["dug_cu_ft", "coins_mined", "workers"].map(|key| number(&game, key)), [875.0, 250.0, 0.0]);
}

#[test]
fn a_face_that_reaches_daylight_sends_its_diggers_to_the_other_and_two_end_the_mine() {
    let game =
        played(&gold("workings = {}\ncrew = [{ count = 12 }]\ndice = { vein_path = [8, 8], steep = [6, 6] }"), 84);
    assert_eq!(report(&game)["state"], "run out");
    assert!((number(&game, "length_ft") - (10.0 + 2.0 * (20.0 + 10.0 * 2_f64.sqrt()))).abs() < 1e-5);
}

#[test]
fn adamantite_is_dug_at_half_the_hard_rate() {
    let game = played(&gold("workings = {}\ncrew = [{}]").replace("gold", "adamantite"), 21);
    assert_eq!(number(&game, "dug_cu_ft"), 7.0 * 12.5);
}

#[test]
fn a_placer_has_no_cap_and_counts_heads() {
    let sheet = "site.type = 'placer'\nfind = { product = 'gold', quality = 3, life_man_weeks = 90 }\ndice.placer = [4]\n\
                 crew = [{ race = 'dwarf', count = 40 }]";
    assert_eq!(["coins_mined", "length_ft"].map(|key| number(&played(sheet, 21), key)), [800.0, 0.0]);
}

#[test]
fn stones_are_rolled_weekly_in_alphabetical_order_and_fractions_carry_over() {
    let sheet = "options.hazards = []\nfind = { gems = ['ruby', 'jade', 'jade'], life_man_weeks = 99 }\nworkings = {}\n\
                 crew = [{ race = 'dwarf' }]\n\
                 dice = { gem_count = [2, 4, 2, 4], gem_value = [10, 1, 10, 1], exceptional = [1, 100], exceptional_kind = [2], exceptional_value = [5] }";
    assert_eq!(number(&played(sheet, 20), "stones_mined"), 0.0);
    assert_eq!(["stones_mined", "stones_value_gp"].map(|key| number(&played(sheet, 21), key)), [5.0 + 2.0, 900.0]);
    assert_eq!(number(&played(sheet, 42), "stones_mined"), 11.0 + 5.0);
    assert_eq!(report(&played(sheet, 42))["exceptional_gp"], json!([1000]));
}

#[test]
fn seeded_finds_come_up_at_the_tables_odds() {
    const FINDS: u32 = 40_000;
    let rules = Rules::built_in();
    let finds: Vec<_> = (0..FINDS).map(|nth| roll_find(Site::default(), 7, nth, &rules)).collect();
    let check = |what: &str, chance: f64, is_one: &dyn Fn(&Deposit) -> bool| {
        let (seen, expected) = (finds.iter().filter(|find| is_one(&find.0)).count() as f64, chance * f64::from(FINDS));
        assert!((seen - expected).abs() < 4.0 * (expected * (1.0 - chance)).sqrt(), "{what}: {seen}, not {expected}");
    };
    let rows = [
        ("copper", 30),
        ("tin", 10),
        ("lead", 26),
        ("iron", 18),
        ("silver", 8),
        ("gold", 5),
        ("platinum", 1),
        ("gemstones", 1),
    ];
    for (product, faces) in rows {
        check(product, f64::from(faces) / 99.0, &|deposit| deposit.product() == Some(product));
    }
    check("pure", 0.01 * 98.0 / 99.0, &|deposit| deposit.ore().is_some_and(|ore| ore.pure));
    let mean_life = finds.iter().map(|find| find.2.get()).sum::<f64>() / f64::from(FINDS);
    assert!((mean_life - 97.63).abs() < 6.5, "{mean_life}");
}
