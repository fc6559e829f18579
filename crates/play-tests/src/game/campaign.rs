//! A campaign's frame: its rules, its debt, its alerts, its tutorial and its saves.

use crate::{
    assert_told, campaign, change_the_policy, choose, company, company_at_work, reloaded, seen_by_players,
    send_everyone, sign_for_the_first_claim, tell_the_company,
};
use shiftboss_campaign::company::Ending;
use shiftboss_campaign::debt::Payment;
use shiftboss_campaign::miners::Whereabouts;
use shiftboss_campaign::order::CompanyOrder;
use shiftboss_campaign::policy::Searching;
use shiftboss_campaign::state::CampaignState;
use shiftboss_campaign::ventures::venture_rules;
use shiftboss_game::epilogue::epilogue;
use shiftboss_game::notices::{Alert, Destination, all_notices};
use shiftboss_game::tutorial::{LESSONS, lesson_due};
use shiftboss_game::{Game, Order};
use shiftboss_rules::Rules;
use shiftboss_rules::calendar::{SHIFTS_PER_WEEK, ShiftNumber};
use shiftboss_rules::campaign::{Asset, Venture};
use shiftboss_rules::find::Metal;
use shiftboss_rules::named::Named;
use shiftboss_rules::people::{Job, Race};
use shiftboss_rules::scramble::UnloggedRng;
use shiftboss_rules::units::{Gp, ManWeeks};
use shiftboss_sim::claim::standing_orders::StandingOrders;
use shiftboss_sim::common::dice::DiceOrder;
use shiftboss_sim::common::ids::ClaimId;
use shiftboss_sim::dm::DmOrder;
use shiftboss_sim::ore::trade::TradeOrder;
use shiftboss_sim::people::hiring::{CrewOrder, Hiring};
use shiftboss_sim::people::worker::{Hurt, Post};
use shiftboss_sim::workings::sets::Material;
use std::sync::Arc;

const WEEK: u32 = SHIFTS_PER_WEEK;

#[test]
fn no_venture_changes_a_book_or_ruling_table_even_when_all_is_bought() {
    let built_in = Rules::built_in().to_tree();
    let mut rich = company("ventures.fair.purse_gp = 50000");
    Asset::ALL.iter().for_each(|asset| tell_the_company(&mut rich, CompanyOrder::Buy(*asset)).unwrap());
    for tree in Venture::ALL.iter().map(|venture| venture_rules(*venture).to_tree()).chain([rich.rules().to_tree()]) {
        let changed: Vec<_> =
            built_in.as_object().unwrap().iter().filter(|(name, table)| tree[name.as_str()] != **table).collect();
        assert!(!changed.is_empty());
        changed.iter().for_each(|(name, table)| assert_eq!(table["mark"], "House", "{name}"));
    }
}

#[test]
fn the_lender_waits_once_at_interest_and_then_forecloses() {
    let mut game = company(
        "ventures.fair = { purse_gp = 1350, payments_gp = [1000, 2000, 3000] }\nwages.dig = 0.0\nclaims.rent_gp = 0.0",
    );
    game.advance(12 * WEEK).unwrap();
    // 600 gp were left after the equipment, so 400 are carried over with a quarter more.
    assert_eq!(campaign(&game).company.debt.next(), Some(Payment { week: 24, gp: Gp::whole(2500) }));
    game.advance(50 * WEEK).unwrap();
    assert_eq!(campaign(&game).company.ending, Some((Ending::Foreclosed, ShiftNumber(24 * WEEK))));
    assert_eq!(game.now(), ShiftNumber(24 * WEEK));
    assert!(game.advance(1).is_err() && tell_the_company(&mut game, CompanyOrder::PlayOn).is_err());
    assert!(epilogue(&game.players_view()).unwrap().paragraphs[0].contains("2,500 gp short"));
}

#[test]
fn a_debt_paid_early_wins_and_the_company_can_play_on_and_retire() {
    let mut game = company_at_work("ventures.fair.payments_gp = [500, 600]");
    assert!(tell_the_company(&mut game, CompanyOrder::Retire).is_err());
    choose(&mut game, "Pay it all: 1,100 gp");
    assert_eq!(epilogue(&game.players_view()).unwrap().title, "Free and clear");
    tell_the_company(&mut game, CompanyOrder::PlayOn).unwrap();
    sign_for_the_first_claim(&mut game);
    game.advance(13 * WEEK).unwrap();
    tell_the_company(&mut game, CompanyOrder::Retire).unwrap();
    let story = epilogue(&game.players_view()).unwrap();
    assert_eq!((story.title, story.best_mine.map(|best| best.0)), ("Retired", Some(ClaimId(0))));
    assert_eq!(campaign(&game).company.weeks.len(), 13);
}

#[test]
fn playing_on_after_the_last_payment_brings_the_quarters_contracts() {
    let mut game = company("ventures.fair.payments_gp = [10]");
    game.advance(12 * WEEK).unwrap();
    tell_the_company(&mut game, CompanyOrder::PlayOn).unwrap();
    assert_eq!(campaign(&game).company.contracts_on_offer().map(|(_, it)| it.week).collect::<Vec<_>>(), [24; 4]);
}

#[test]
fn a_campaign_refuses_free_money_free_miners_and_the_dms_powers() {
    let (mut game, id) = (company_at_work(""), ClaimId(0));
    game.give([Order::Crew(id, CrewOrder::Hire(Hiring::of(1, Race::Human, Post::of(Job::Help))))]).unwrap();
    let helper = game.players_view().mine().crew.last().unwrap().worker.id;
    let before = seen_by_players(&game);
    let cheats = [
        Order::Trade(id, TradeOrder::Invest(Gp::whole(1000))),
        Order::Crew(id, CrewOrder::Hire(Hiring::of(1, Race::Dwarf, Post::default()))),
        Order::Crew(id, CrewOrder::Post([helper].into(), Post::default())),
        Order::Crew(id, CrewOrder::Post([helper].into(), Post::of(Job::Guard))),
        Order::Standing(id, StandingOrders { full_watches: 3, ..StandingOrders::default() }),
        Order::Dm(id, DmOrder::Wound(helper, 1)),
        Order::Dice(DiceOrder::Reseed(2)),
    ];
    cheats.into_iter().for_each(|order| assert!(game.give([order.clone()]).is_err(), "{order:?}"));
    assert!(game.change_roll(0, 1).is_err());
    assert_eq!(seen_by_players(&game), before);
}

#[test]
fn the_players_view_of_a_campaign_holds_no_seed() {
    let game = Game::embark(Venture::Fair, 987_654_321, false, Arc::new(venture_rules(Venture::Fair))).unwrap();
    let mut other = game.snapshot();
    other.state.dice.seed = 5;
    other.state.claims[0].workings.veins[0].life += ManWeeks::whole(1);
    assert_eq!(seen_by_players(&Game::resume(other).unwrap()), seen_by_players(&game));
    assert!(!seen_by_players(&game).contains("987654321"));
}

#[test]
fn undo_takes_back_the_company_with_its_mines() {
    let mut game = company_at_work("ventures.fair.purse_gp = 9000");
    let before = seen_by_players(&game);
    sign_for_the_first_claim(&mut game);
    tell_the_company(&mut game, CompanyOrder::Buy(Asset::Smelter)).unwrap();
    game.advance(50 * WEEK).unwrap();
    let after = seen_by_players(&game);
    (0..3).for_each(|_| game.undo().unwrap());
    assert_eq!(seen_by_players(&game), before);
    (0..3).for_each(|_| game.redo().unwrap());
    assert_eq!(seen_by_players(&game), after);
}

#[test]
fn an_edited_company_that_could_not_be_played_is_refused() {
    let edits: [fn(&mut CampaignState); 4] = [
        |it| it.stakes.clear(),
        |it| it.miners[0].1.away = Some(Whereabouts::At(ClaimId(7))),
        |it| it.contracts[0].metal = Metal::Gold,
        |it| it.company.policy.declared_percent = 101,
    ];
    let mut game = company("");
    sign_for_the_first_claim(&mut game);
    assert_eq!(campaign(&reloaded(&game)), campaign(&game));
    for edit in edits {
        let mut snapshot = game.snapshot();
        edit(snapshot.campaign.as_mut().unwrap());
        assert!(Game::resume(snapshot).is_err());
    }
}

#[test]
fn each_level_of_alert_is_used_and_leads_somewhere() {
    let mut game = company("");
    let alerts = |game: &Game| {
        all_notices(&game.players_view()).iter().map(|it| (it.title, it.alert, it.destination)).collect::<Vec<_>>()
    };
    assert!(alerts(&game).contains(&(Some("Idle miners"), Alert::Pause, Destination::Company)));
    assert!(alerts(&game).contains(&(Some("The owner is idle"), Alert::Flag, Destination::Map)));
    send_everyone(&mut game, 0);
    let mut snapshot = game.snapshot();
    snapshot.state.workers[0].job.as_mut().unwrap().hurt = Some(Hurt { damage: 3 });
    let alerts = alerts(&Game::resume(snapshot).unwrap());
    assert!(alerts.contains(&(None, Alert::Note, Destination::Mine(ClaimId(0)))));
    assert!(alerts.is_sorted_by_key(|it| it.1) && alerts.iter().all(|it| it.0 != Some("Idle miners")));
}

#[test]
fn the_tutorial_reaches_its_end_whatever_order_its_lessons_are_done_in() {
    let deeds: [fn(&mut Game); 6] = [
        |game| send_everyone(game, 0),
        |game| drop(sign_for_the_first_claim(game)),
        |game| change_the_policy(game, |policy| policy.shoring = Some(Material::Timber)),
        |game| change_the_policy(game, |policy| policy.searching = Searching::RuledLand),
        |game| choose(game, "Hire for"),
        |game| game.advance(WEEK).unwrap(),
    ];
    let mut dice = UnloggedRng::of([1]);
    for _ in 0..25 {
        let (mut game, mut left) = (company(""), deeds.to_vec());
        assert_eq!(lesson_due(&game.players_view()), Some(0));
        while !left.is_empty() {
            assert!(lesson_due(&game.players_view()).is_some());
            left.swap_remove(dice.below(left.len() as u32) as usize)(&mut game);
        }
        game.advance(3 * WEEK).unwrap();
        let due = lesson_due(&game.players_view()).unwrap();
        assert_eq!(LESSONS[due].title, "Meet the debt");
        tell_the_company(&mut game, CompanyOrder::EndTheTutorial).unwrap();
        assert_eq!(lesson_due(&game.players_view()), None);
    }
}

#[test]
fn giving_up_the_first_claim_leaves_only_the_last_lesson() {
    let mut game = company("");
    tell_the_company(&mut game, CompanyOrder::GiveUp(ClaimId(0))).unwrap();
    assert_eq!(lesson_due(&game.players_view()), Some(LESSONS.len() - 1));
    assert_told(&game, "is sold to");
}

#[test]
fn a_fight_at_poor_odds_or_a_ransom_past_the_purse_is_never_urged() {
    let mut game =
        company_at_work("hazards.claim-jumpers = { percent = 1000.0, gp = 1.0 }\nremedies.ransom_weeks = 50.0");
    game.advance(2 * WEEK + 1).unwrap();
    let jumpers = all_notices(&game.players_view()).into_iter().find(|it| it.title == Some("Claim-jumpers")).unwrap();
    assert!(jumpers.stops_the_clock() && jumpers.remedies.len() > 1);
    assert!(jumpers.urged().is_none(), "{:?}", jumpers.remedies);
}
