//! Bands that walk through the mine, and what is put in their way.

use crate::mountains::*;
use crate::{choose, spot, story};
use shiftboss_game::Game;
use shiftboss_game::notices::all_notices;
use shiftboss_game::orders::MountainOrder;
use shiftboss_game::views::BuildingSite;
use shiftboss_rules::calendar::SHIFTS_PER_DAY;
use shiftboss_rules::mountain::buildings::Building;
use std::sync::Arc;

/// Raiders are at the mouth, and make for a strongroom at the end of the old south drift.
fn with_raiders_coming(house_rules: &str) -> Game {
    let mut game = mountain_at_work(house_rules);
    let strongroom = BuildingSite::Below(spot(&game, "the old south drift", 19));
    tell_the_mountain(&mut game, MountainOrder::Build(Building::Strongroom, strongroom)).unwrap();
    let ware = ask(&game, |known| known.open_faces().next().unwrap().ware);
    tell_the_mountain(&mut game, MountainOrder::Keep(ware, true)).unwrap();
    game.adopt_rules(Arc::new(game.rules().amended("bands = { store_percent = 100, most_percent = 100 }")));
    while ask(&game, |known| known.mountain.marches.is_empty()) {
        assert!(game.now().week() < 8, "nobody comes");
        game.advance(1).unwrap();
    }
    game
}

fn story_of_five_days(mut game: Game) -> String {
    let before = story(&game).len();
    game.advance(5 * SHIFTS_PER_DAY).unwrap();
    story(&game)[before..].to_owned()
}

#[test]
fn raiders_walk_to_the_store_and_rob_it_if_nothing_is_in_their_way() {
    let game = with_raiders_coming("");
    let notices = all_notices(&game.players_view());
    assert!(notices.iter().any(|notice| notice.stops_the_clock() && notice.text.contains("Nothing is in their way")));
    let told = story_of_five_days(game);
    assert!(told.contains("into the store"), "{told}");
}

#[test]
fn only_a_guard_post_that_is_on_their_way_meets_them() {
    let told = |drift| {
        let mut game = with_raiders_coming("");
        let site = BuildingSite::Below(spot(&game, drift, 8));
        tell_the_mountain(&mut game, MountainOrder::Build(Building::GuardPost, site)).unwrap();
        story_of_five_days(game)
    };
    let [on_it, off_it] = ["the old south drift", "the old north drift"].map(told);
    assert!(on_it.contains("The defenders"), "{on_it}");
    assert!(!off_it.contains("The defenders") && off_it.contains("into the store"), "{off_it}");
}

#[test]
fn an_iron_door_that_holds_sends_them_back() {
    let mut game = with_raiders_coming("bands.tries = 1");
    choose(&mut game, "Hang an iron door");
    let told = story_of_five_days(game);
    assert!(told.contains("The door holds") && !told.contains("into the store"), "{told}");
}
