use crate::{campaign, reloaded, seen_by_players};
use serde::{Deserialize, Serialize};
use shiftboss_autoplay::tally::RunTotals;
use shiftboss_autoplay::{Bot, spending};
use shiftboss_campaign::company::Ending;
use shiftboss_campaign::miners::Whereabouts;
use shiftboss_campaign::order::CompanyOrder;
use shiftboss_campaign::ventures::venture_rules;
use shiftboss_game::notices::{Alert, all_notices};
use shiftboss_game::{Game, Order};
use shiftboss_rules::calendar::ShiftNumber;
use shiftboss_rules::campaign::Venture;
use shiftboss_rules::digging::Rock;
use shiftboss_rules::find::Site;
use shiftboss_rules::named::Named;
use shiftboss_rules::people::{Job, Race};
use shiftboss_rules::scramble::UnloggedRng;
use shiftboss_rules::units::Gp;
use shiftboss_sim::common::books::Books;
use shiftboss_sim::common::ids::{ClaimId, WorkerId};
use std::path::Path;
use std::sync::Arc;

fn embark(venture: Venture, seed: u64) -> Game {
    Game::embark(venture, seed, false, Arc::new(venture_rules(venture))).unwrap()
}

fn wins(bot: Bot, venture: Venture, seeds: u64) -> u32 {
    RunTotals::over(0..seeds, (bot, venture), &Arc::new(venture_rules(venture)), || {}).unwrap().wins
}

/// A game's orders, and what came of them. It is replayed with no bot, so only a change to the game can break it.
#[derive(Serialize, Deserialize)]
struct Recording {
    venture: Venture,
    seed: u64,
    ending: (Ending, ShiftNumber),
    books: Books,
    orders: Vec<(ShiftNumber, Order)>,
}

impl Recording {
    fn of(bot: Bot, venture: Venture, seed: u64) -> Self {
        let (mut game, mut orders) = (embark(venture, seed), Vec::new());
        bot.play(&mut game, |view, given| orders.extend(given.iter().map(|order| (view.now, order.clone()))));
        Self {
            venture,
            seed,
            ending: campaign(&game).company.ending.unwrap(),
            books: game.players_view().books,
            orders,
        }
    }

    /// `between` may put another game in its place before each order.
    fn replayed(&self, mut between: impl FnMut(Game) -> Game) -> Game {
        let mut game = embark(self.venture, self.seed);
        for (shift, order) in &self.orders {
            game.advance(shift.0 - game.now().0).unwrap();
            game = between(game);
            game.give([order.clone()]).unwrap_or_else(|why| panic!("{order:?} at {shift}: {why}"));
        }
        game.advance(self.ending.1.0 - game.now().0).unwrap();
        game
    }
}

#[test]
fn recorded_campaigns_end_as_they_did() {
    let games = [
        (Bot::Careful, Venture::Fair, 1),
        (Bot::Careless, Venture::Gentle, 2),
        (Bot::AlwaysCheat, Venture::Harsh, 3),
        (Bot::Careful, Venture::TooDeep, 4),
        (Bot::Careful, Venture::Mountain, 2),
        (Bot::NeverShore, Venture::HarshMountain, 3),
        (Bot::Shallow, Venture::GentleMountain, 4),
    ];
    for (bot, venture, seed) in games {
        let name = format!("campaigns/{bot}-{venture}.json").replace(' ', "-");
        let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(&name);
        if std::env::var_os("SHIFTBOSS_RECORD").is_some() {
            std::fs::write(&path, serde_json::to_string(&Recording::of(bot, venture, seed)).unwrap() + "\n").unwrap();
        }
        let recording: Recording = serde_json::from_slice(&std::fs::read(path).unwrap()).unwrap();
        let game = recording.replayed(|game| game);
        assert_eq!(
            (campaign(&game).company.ending, game.players_view().books),
            (Some(recording.ending), recording.books),
            "{name}"
        );
    }
}

#[test]
fn saving_and_loading_all_through_a_campaign_changes_nothing() {
    for (venture, every) in [(Venture::Fair, 8), (Venture::Mountain, 23)] {
        let (recording, mut orders) = (Recording::of(Bot::Careful, venture, 7), 0);
        let now_and_then = |game: Game| {
            orders += 1;
            if orders % every == 0 { reloaded(&game) } else { game }
        };
        assert!(
            seen_by_players(&recording.replayed(now_and_then)) == seen_by_players(&recording.replayed(|game| game)),
            "{venture}"
        );
    }
}

#[test]
fn care_wins_more_than_any_bad_habit() {
    let careful = wins(Bot::Careful, Venture::Fair, 30);
    assert!((14..=26).contains(&careful), "{careful}");
    // The bot that takes every fight is there to test the odds that are quoted.
    for &bot in
        Bot::ALL.iter().filter(|bot| ![Bot::Careful, Bot::AlwaysFight].contains(bot) && bot.can_play(Venture::Fair))
    {
        assert!(wins(bot, Venture::Fair, 30) + 3 <= careful, "{bot}");
    }
}

#[test]
fn every_scenario_is_mostly_won_with_care_and_mostly_lost_without() {
    for &venture in Venture::ALL.iter().filter(|venture| venture.is_scenario()) {
        let [careful, careless] = [Bot::Careful, Bot::Careless].map(|bot| wins(bot, venture, 20));
        assert!(careful > 10 && careless < 10, "{venture}: {careful} and {careless}");
    }
}

#[test]
fn the_best_hire_goes_by_the_rock_and_by_what_the_vein_is_worth() {
    let rules = venture_rules(Venture::Fair);
    let best = |rock, gp| spending::best_hire(Site { rock, ..Site::default() }, Gp::whole(gp), &rules);
    assert_eq!(
        [best(Rock::Soft, 40), best(Rock::Soft, 80), best(Rock::Soft, 180), best(Rock::Soft, 600)],
        [Race::Halfling, Race::Gnome, Race::Dwarf, Race::Ogre]
    );
    assert_eq!(best(Rock::VerySoft, 140), Race::Halfling);
}

#[test]
fn random_orders_never_break_a_campaign() {
    for seed in 0..27 {
        let (mut game, dice) =
            (embark(Venture::ALL[seed as usize % Venture::ALL.len()], seed), &mut UnloggedRng::of([seed]));
        let opening = Gp::whole(game.rules().ventures[campaign(&game).company.venture].purse_gp.into());
        while !campaign(&game).company.is_over() && game.now().week() < 40 {
            let view = game.players_view();
            let remedies =
                all_notices(&view).into_iter().flat_map(|notice| notice.remedies).map(|remedy| remedy.orders);
            let (claim, who) = (ClaimId(dice.below(view.mines.len() as u32 + 1)), WorkerId(dice.below(9)));
            let wild = [
                CompanyOrder::Send([who].into(), claim),
                CompanyOrder::Take(dice.below(30)),
                CompanyOrder::Petition(claim),
                CompanyOrder::SellEverything,
                CompanyOrder::Outbid(who),
            ];
            let careful =
                Bot::Careful.wishes(&view).into_iter().chain(wild.map(Order::Company)).map(|order| vec![order]);
            let all: Vec<_> =
                remedies.chain(careful).chain(shiftboss_autoplay::soak::random_orders(&view, dice)).collect();
            all.into_iter().filter(|_| dice.below(3) == 0).for_each(|orders| _ = game.give(orders));
            _ = game.advance(1 + dice.below(14));
            let (snapshot, view) = (game.snapshot(), game.players_view());
            assert_eq!(view.purse(), opening + view.ledger.iter().map(|line| line.amount).sum(), "seed {seed}");
            let diggers =
                view.mines.iter().flat_map(|mine| &mine.crew).filter(|hand| hand.post.job == Job::Dig).count();
            assert_eq!(
                diggers,
                campaign(&game).miners.iter().filter(|miner| matches!(miner.place, Whereabouts::At(_))).count(),
                "seed {seed}"
            );
            assert_eq!(Game::resume(snapshot).err(), None, "seed {seed}");
        }
    }
}

#[test]
fn a_newcomer_who_takes_each_lit_choice_mostly_pays_a_gentle_debt() {
    let pays = |seed: &u64| {
        let (mut game, mut mines) = (embark(Venture::Gentle, *seed), Vec::new());
        while !campaign(&game).company.is_over() {
            for _ in 0..6 {
                let view = game.players_view_reusing(&mines);
                let notices = all_notices(&view).into_iter().filter(|notice| notice.alert != Alert::Note);
                let has_acted =
                    notices.filter_map(|notice| notice.urged().cloned()).any(|remedy| game.give(remedy.orders).is_ok());
                mines = view.mines;
                if !has_acted {
                    break;
                }
            }
            _ = game.play_until_there_is_news();
        }
        campaign(&game).company.debt.owed() == Gp::ZERO
    };
    let paid = (0..30).filter(pays).count();
    println!("{paid} of 30");
    assert!(paid >= 20, "{paid} of 30");
}
