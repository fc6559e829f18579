//! Every roll that a DM can tick is asked for before it is made.

use crate::*;
use shiftboss_autoplay::delvers::DelveBot;
use shiftboss_autoplay::soak::random_orders;
use shiftboss_game::orders::{Deed, DelveOrder, DiceOrder};
use shiftboss_game::views::{OPENING, mine_at_a_breach};
use shiftboss_game::{Game, Order, Reply};
use shiftboss_rules::Rules;
use shiftboss_rules::named::Named;
use shiftboss_rules::rolls::RollName;
use shiftboss_rules::scramble::UnloggedRng;
use std::collections::BTreeSet;

/// Between them, these bring up the rolls that few mines ever make.
const SHEETS: [&str; 6] = [
    "find.product = 'gold'",
    "find.product = 'gemstones'\nfind.life_man_weeks = 900",
    "site.type = 'placer'",
    "",
    "site.deep = true\ndice.product = [99]",
    "find = { gems = ['jade', 'ruby'], depth_ft = 10, life_man_weeks = 900 }\nworkings.drift_ft = [50, 0]\n\
     dice.exceptional = [100]\nentrance.door = 'wooden'\nevents = [{ week = 4, kind = 'raid', count = 90 }]",
];

/// Only a campaign rolls for its town, and that has no DM.
fn tickable() -> impl Iterator<Item = RollName> {
    RollName::ALL.iter().copied().filter(|name| *name != RollName::Town)
}

/// Answers each question by leaving that roll to the game from then on, and adds its name to `asked`.
fn answer_all(game: &mut Game, asked: &mut BTreeSet<RollName>) {
    while let Some(question) = game.question() {
        asked.insert(question.roll.name);
        game.answer(Reply::RollTheseFromNowOn).unwrap();
    }
}

fn made_unasked(game: &Game, since: usize, asked: &BTreeSet<RollName>) -> BTreeSet<RollName> {
    let view = game.view(true);
    let made = view.rolls().iter().skip(since).filter(|roll| !roll.typed);
    made.map(|roll| roll.name).filter(|name| !asked.contains(name)).collect()
}

fn asked_at_a_mine(seed: u64) -> BTreeSet<RollName> {
    let names: Vec<_> = tickable().map(RollName::name).collect();
    let sheet = SHEETS[seed as usize % SHEETS.len()];
    let mut game = game(&format!(
        "seed = {seed}\noptions.ask_for = {names:?}\n{sheet}\npurse_gp = 9000\norders = {{ sell = 'raw', haggle = true }}\n\
         crew = [{{ count = 12 }}, {{ count = 6, job = 'guard' }}]"
    ));
    let (mut asked, dice) = (BTreeSet::new(), &mut UnloggedRng::of([seed]));
    answer_all(&mut game, &mut asked);
    for _ in 0..40 {
        for orders in random_orders(&game.players_view(), dice) {
            _ = game.give(orders);
            answer_all(&mut game, &mut asked);
        }
        game.advance(21).unwrap();
        answer_all(&mut game, &mut asked);
    }
    assert_eq!(made_unasked(&game, 0, &asked), [].into(), "{seed}");
    asked
}

fn asked_below(seed: u64) -> BTreeSet<RollName> {
    let mut game = Game::found(&mine_at_a_breach(None, seed), seed, Rules::built_in()).unwrap();
    let (mut asked, mut bound_for, since) = (BTreeSet::new(), None, game.view(true).rolls().len());
    let bot = [DelveBot::Thoughtful, DelveBot::Reckless][seed as usize % 2];
    game.give(tickable().map(|name| Order::Dice(DiceOrder::RollByHand(name, true)))).unwrap();
    let mut order = Some(DelveOrder::SetOut(OPENING, bot.outfit()));
    for _ in 0..400 {
        let Some(next) = order else { break };
        game.give([Order::Delve(next)]).unwrap();
        answer_all(&mut game, &mut asked);
        let Some(known) = game.below() else { break };
        let flees = bot == DelveBot::Reckless && !asked.contains(&RollName::Flee) && known.can(Deed::Flee);
        order = flees.then_some(Deed::Flee).or_else(|| bot.choose(known, &mut bound_for)).map(DelveOrder::Do);
    }
    assert_eq!(made_unasked(&game, since, &asked), [].into(), "{seed}");
    asked
}

#[test]
fn no_ticked_roll_is_made_without_asking() {
    let asked: BTreeSet<_> = (0..24).flat_map(asked_at_a_mine).chain((0..40).flat_map(asked_below)).collect();
    let never_came_up: Vec<_> = tickable().filter(|name| !asked.contains(name)).collect();
    assert_eq!(never_came_up, []);
}
