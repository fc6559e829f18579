//! Games on a mountain, for the tests of the rules and of the window.

use shiftboss_campaign::ventures::venture_rules;
use shiftboss_game::mountain::MountainView;
use shiftboss_game::orders::MountainOrder;
use shiftboss_game::{Game, Order};
use shiftboss_mountain::leads::LeadId;
use shiftboss_rules::campaign::Venture;
use shiftboss_sim::common::ids::GangId;
use shiftboss_sim::common::order::OrderResult;
use std::sync::Arc;

/// No roof falls, no band comes and no rival bids.
pub const CALM: &str = "cave_in = { shored_percent = 0, bare_percent = 0 }\n\
    bands = { place_percent = 0, bedrock_percent = 0, most_percent = 0 }\n\
    rivals = { bid_percent = 0, tempt_percent = 0 }\n\
    ventures.mountain.purse_gp = 40000";

pub fn mountain_under(house_rules: &[&str], seed: u64) -> Game {
    let rules = house_rules.iter().fold(venture_rules(Venture::Mountain), |rules, more| rules.amended(more));
    Game::embark(Venture::Mountain, seed, false, Arc::new(rules)).unwrap()
}

/// Asks something of what the player knows.
pub fn ask<T>(game: &Game, question: impl FnOnce(&MountainView) -> T) -> T {
    question(&MountainView::of(&game.players_view()).unwrap())
}

pub fn first_gang(game: &Game) -> GangId {
    ask(game, |known| known.mountain.gangs[0].id)
}

pub fn tell_the_mountain(game: &mut Game, order: MountainOrder) -> OrderResult {
    game.give([Order::Mountain(order)])
}

/// Sends the first gang to the vein beside the shaft, again if it misses, and plays until that is struck.
pub fn strike_the_first_vein(game: &mut Game) {
    while ask(game, |known| known.mountain.veins.is_empty()) {
        assert!(game.now().week() < 10, "the first vein is never struck");
        let drive = ask(game, |known| {
            let gang = known.gangs().next().filter(|gang| gang.work().is_none())?;
            known.drive_to(known.mountain.lead(LeadId(0)), gang.id, false)
        });
        drive.into_iter().for_each(|drive| game.give(drive.orders).unwrap());
        game.advance(1).unwrap();
    }
}

pub fn mountain_at_work(house_rules: &str) -> Game {
    let mut game = mountain_under(&[CALM, house_rules], 1);
    strike_the_first_vein(&mut game);
    game
}
