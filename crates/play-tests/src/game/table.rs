//! What a table of players leans on: undo, real dice, and secrets that stay secret.

use crate::*;
use shiftboss_game::{Game, Order, Reply};
use shiftboss_rules::people::Race;
use shiftboss_rules::rolls::RollName;
use shiftboss_sim::common::dice::DiceOrder;
use shiftboss_sim::common::ids::{ClaimId, WorkerId};
use shiftboss_sim::people::hiring::{CrewOrder, Hiring};
use shiftboss_sim::people::worker::Post;

const BUSY: &str = "options.hazards = ['cave-ins', 'theft']\nsite.deep = true\nfind = { product = 'gemstones', life_man_weeks = 9000 }\n\
                    crew = [{ count = 9 }, { count = 9, face = 2, watch = 2 }]\n";

fn hire(count: u32) -> Order {
    Order::Crew(ClaimId(0), CrewOrder::Hire(Hiring::of(count, Race::Dwarf, Post::default())))
}

#[test]
fn undo_and_redo_pass_through_every_step_exactly() {
    let mut game = game(BUSY);
    let mut steps = vec![saved_state(&game)];
    for shifts in [5, 1500, 1, 900] {
        game.advance(shifts).unwrap();
        steps.push(saved_state(&game));
        game.give([hire(2)]).unwrap();
        steps.push(saved_state(&game));
    }
    for step in steps.iter().rev().skip(1) {
        game.undo().unwrap();
        assert!(saved_state(&game) == *step);
    }
    assert!(game.undo().is_err());
    for step in &steps[1..] {
        game.redo().unwrap();
        assert!(saved_state(&game) == *step);
    }
}

#[test]
fn a_refused_order_changes_nothing_even_among_good_ones() {
    let mut game = played(BUSY, 9);
    let before = saved_state(&game);
    let nobody = Order::Crew(ClaimId(0), CrewOrder::Dismiss([WorkerId(999)].into()));
    assert_eq!(game.give([hire(1), nobody]).unwrap_err().0, "There is no such worker at this mine.");
    assert!(game.give([hire(9_990)]).unwrap_err().0.contains("10,000"));
    assert!(saved_state(&game) == before);
}

#[test]
fn a_shift_stops_for_a_die_and_ends_as_if_it_had_been_typed_beforehand() {
    let mut asked = game(BUSY);
    let by_hand =
        |ask| [RollName::CaveIn, RollName::CaveInPlace].map(|name| Order::Dice(DiceOrder::RollByHand(name, ask)));
    asked.give(by_hand(true)).unwrap();
    asked.advance(42).unwrap();
    let stopped_after = asked.now().0;
    assert_eq!(asked.question().unwrap().stake, "On 50 or less the roof falls.");
    assert!(asked.answer(Reply::Total(101)).is_err());
    asked.answer(Reply::Total(1)).unwrap();
    assert_eq!((asked.question().unwrap().roll.name, asked.now().0), (RollName::CaveInPlace, stopped_after));
    asked.answer(Reply::Total(0)).unwrap();
    while asked.question().is_some() {
        asked.answer(Reply::RollThisOne).unwrap();
    }
    asked.give(by_hand(false)).unwrap();
    let typed = played(&format!("{BUSY}dice = {{ cave_in = [1], cave_in_place = [100] }}"), 42);
    assert_eq!(report(&asked), report(&typed));
}

#[test]
fn the_players_view_is_byte_identical_when_only_spies_thefts_water_and_lairs_differ() {
    let with = |loyalty: u32, more: &str| {
        let dice =
            format!("dice.loyalty = {:?}\ndice.notice = {:?}\ndice.hazard = {:?}", [loyalty; 20], [20; 20], [1000; 20]);
        played(&exposed_to("'theft', 'water', 'claim'", &format!("claim.kind = 'charter'\n{dice}\n{more}")), 42)
    };
    let honest = with(1, "ground.water_table_ft = 'none'");
    let secrets = "ground.water_table_ft = 70\nwater = [{ at_ft = 300 }]\nlairs = [{ at_ft = 260, kind = 'tomb' }, { face = 2, at_ft = 90 }]";
    let robbed = with(100, secrets);
    let mut spied_on = robbed.snapshot();
    spied_on.state.workers[3].job.as_mut().unwrap().theft.spy = true;
    let robbed = Game::resume(spied_on).unwrap();
    let secrets = &report(&robbed)["secrets"];
    assert!(
        secrets["unnoticed_thefts"]["coins"].as_f64() > Some(20.0) && secrets["spies"].as_array().unwrap().len() == 1
    );
    assert_eq!(seen_by_players(&honest), seen_by_players(&robbed));
}

#[test]
fn the_players_view_is_byte_identical_when_only_secrets_differ() {
    // Exactly one section is dug, so the next has been rolled and not yet seen.
    let with = |seed: u32, life: &str, vein: &str, more: &str| {
        let sheet = format!(
            "seed = {seed}\nfind = {{ product = 'gold', quality = 4, depth_ft = 30 }}\nworkings = {{}}\ncrew = [{{ count = 10 }}]\n\
             {more}\n[dice]\nweather = [1]\ndirection = [2]\nlife = [{life}]\nvein_path = [{vein}]"
        );
        played(&(sheet + &format!("\ncave_in_shift = [{}]", 15 + seed % 5)), 10)
    };
    let first = with(123_456_781, "54", "5", "");
    let second = with(987_654_322, "22, 33, 7", "1, 8", "events = [{ week = 2, kind = 'earthquake' }]");
    assert_ne!(report(&first), report(&second));
    assert_eq!(seen_by_players(&first), seen_by_players(&second));
    assert!(!seen_by_players(&first).contains("123456781"));

    let [mut first, mut second] = [first, second];
    first.advance(3).unwrap();
    second.advance(3).unwrap();
    assert_ne!(seen_by_players(&first), seen_by_players(&second), "the vein shows once it is dug into");
}

#[test]
fn a_typed_die_shifts_no_roll_of_another_name() {
    let lives = |more: &str| report(&game(&format!("find.product = 'tin'\n{more}")))["life_man_weeks"].clone();
    assert_eq!(lives(""), lives("dice = { quality = [10], depth = [6] }"));
}
