//! What a game remembers of its past after it has been saved and opened again.

use crate::{company_at_work, exposed_to, opened, played, saved, saved_state, seen_by_players};
use serde_json::{Value, json};
use shiftboss_autoplay::soak;
use shiftboss_game::{Game, Order};
use shiftboss_rules::rolls::RollName;
use shiftboss_rules::scramble::UnloggedRng;
use shiftboss_sim::common::ids::{ClaimId, WorkerId};
use shiftboss_sim::common::seeded::stable_hash;
use shiftboss_sim::foreman::orders::ManagementOrder;
use shiftboss_sim::people::hiring::CrewOrder;

fn reopened(game: &Game) -> Game {
    opened(&saved(game))
}

fn with_a_cave_in_roll(roll: u32) -> String {
    exposed_to("'cave-ins'", &format!("dice.cave_in = [{roll}, 99, 99]"))
}

#[test]
fn under_random_orders_undo_and_redo_pass_through_the_same_steps_after_quitting() {
    for seed in 300..306 {
        let (mut game, dice) = (soak::opening(seed), &mut UnloggedRng::of([seed]));
        for _ in 0..5 {
            for orders in soak::random_orders(&game.players_view(), dice) {
                _ = game.give(orders);
            }
            game.advance(1 + dice.below(90)).unwrap();
        }
        game.undo().unwrap();
        let mut again = reopened(&game);
        assert!(again.can_undo() && again.can_redo(), "seed {seed}");
        for step in [Game::redo, Game::undo] {
            while step(&mut game).is_ok() {
                step(&mut again).unwrap();
                assert!(saved_state(&again) == saved_state(&game), "seed {seed}");
            }
            assert!(step(&mut again).is_err());
        }
    }
}

#[test]
fn a_campaign_keeps_its_undo() {
    let mut game = company_at_work("");
    let before = saved_state(&game);
    game.advance(200).unwrap();
    let mut again = reopened(&game);
    again.undo().unwrap();
    assert!(saved_state(&again) == before);
}

#[test]
fn a_roll_can_be_changed_after_quitting_and_that_change_undone_after_quitting_again() {
    let first = played(&with_a_cave_in_roll(99), 63);
    let nth = first.view(true).rolls().iter().position(|roll| roll.name == RollName::CaveIn).unwrap();
    let mut changed = reopened(&first);
    changed.change_roll(nth, 1).unwrap();
    assert_eq!(seen_by_players(&changed), seen_by_players(&played(&with_a_cave_in_roll(1), 63)));

    let mut again = reopened(&changed);
    assert_eq!(again.view(true).changed_from(nth), Some(99));
    again.undo().unwrap();
    assert!(saved_state(&again) == saved_state(&first));
}

#[test]
fn an_opening_roll_can_be_changed_after_quitting() {
    let mut game = reopened(&played("dice.product = [1]\nworkings = {}\ncrew = [{ count = 2 }]", 30));
    game.change_roll(0, 90).unwrap();
    assert_eq!(crate::report(&reopened(&game))["product"], "silver");
    assert!(reopened(&game).can_undo());
}

#[test]
fn the_report_of_weeks_away_and_its_time_lapse_are_there_after_quitting() {
    let mut game = played(&with_a_cave_in_roll(1), 5);
    let mut just_left = reopened(&game);
    just_left.give([Order::Management(ClaimId(0), ManagementOrder::BeAway(true))]).unwrap();
    let before = just_left.players_view();
    assert!(game.view_before_the_absence().is_none());
    game.go_away(3).unwrap();
    let mut again = reopened(&game);
    let left = again.view_before_the_absence().unwrap();
    assert!(json!(left) == json!(before));
    assert!(json!(again.views_since(left.now, 9)) == json!(game.views_since(left.now, 9)));
    again.undo().unwrap();
    assert!(reopened(&again).view_before_the_absence().is_none());
    again.redo().unwrap();
    assert!(reopened(&again).view_before_the_absence().is_some());
    again.undo().unwrap();
    again.advance(5).unwrap();
    assert!(again.view_before_the_absence().is_none());
}

/// The save of a played game, changed as `edit` says. Its history's checksum is then made right, or left wrong.
fn edited(mend_the_checksum: bool, edit: impl FnOnce(&mut Value)) -> Game {
    let mut game = played(&with_a_cave_in_roll(99), 10);
    game.give([Order::Crew(ClaimId(0), CrewOrder::Dismiss([WorkerId(0)].into()))]).unwrap();
    game.advance(30).unwrap();
    let mut save: Value = serde_json::from_str(&saved(&game)).unwrap();
    edit(&mut save);
    if mend_the_checksum {
        save["history"]["checksum"] = json!(format!("{:016x}", stable_hash(&save["history"]["contents"].to_string())));
    }
    opened(&save.to_string())
}

#[test]
fn the_state_is_the_truth_and_a_history_that_does_not_lead_to_it_is_left_out() {
    let untouched = edited(true, |_| {});
    assert!(untouched.can_undo());

    // To a later version, a save made before a rule was corrected looks like these.
    let other_state = edited(true, |save| save["game"]["state"]["claims"][0]["claim"]["mules"] = json!(3));
    assert!(!other_state.can_undo() && crate::mine(&other_state).claim.mules == 3);
    type Edit = fn(&mut Value);
    let histories: [(bool, Edit); 4] = [
        (true, |save| save["history"]["contents"]["opening"]["state"]["workers"] = json!([])),
        (true, |save| save["history"]["contents"]["log"]["orders"][0][1] = json!("an order of another version")),
        (false, |save| save["history"]["contents"]["log"]["present"]["shift"] = json!(4_000_000_000_u32)),
        (false, |save| save["history"] = json!([1, 2])),
    ];
    for (mend_the_checksum, edit) in histories {
        let game = edited(mend_the_checksum, edit);
        assert!(!game.can_undo() && saved_state(&game) == saved_state(&untouched));
    }
}
