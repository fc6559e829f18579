//! A campaign's contracts, miners, rivals and growth.

use crate::{
    assert_told, campaign, change_the_policy, choose, company, company_at_work, mine, send_everyone,
    sign_for_the_first_claim, tell_the_company,
};
use shiftboss_campaign::miners::Whereabouts;
use shiftboss_campaign::order::CompanyOrder;
use shiftboss_campaign::policy::Searching;
use shiftboss_campaign::stakes::Reading;
use shiftboss_campaign::view::MinerView;
use shiftboss_game::notices::all_notices;
use shiftboss_game::prospects::Prospect;
use shiftboss_game::{Game, Order};
use shiftboss_rules::calendar::SHIFTS_PER_WEEK;
use shiftboss_rules::campaign::{Asset, Trait};
use shiftboss_rules::find::Metal;
use shiftboss_rules::land::region::AreaId;
use shiftboss_rules::loyalty::loyalty_score;
use shiftboss_rules::people::Job;
use shiftboss_rules::rolls::RollName;
use shiftboss_rules::units::{Coins, Gp, ManWeeks};
use shiftboss_sim::claim::Stage;
use shiftboss_sim::common::ids::ClaimId;
use shiftboss_sim::ore::dues::DuesOrder;

const WEEK: u32 = SHIFTS_PER_WEEK;

fn entered(game: &Game, item: &str) -> Gp {
    game.players_view()
        .ledger
        .iter()
        .filter(|line| line.item.contains(item))
        .map(|line| line.amount)
        .sum::<Gp>()
        .rounded()
}

fn with_every_miner(game: &Game, character: Option<Trait>) -> Game {
    let mut snapshot = game.snapshot();
    snapshot.state.workers.iter_mut().for_each(|state| state.worker.character = character);
    Game::resume(snapshot).unwrap()
}

#[test]
fn a_contract_is_filled_unasked_at_its_price_and_the_ruler_has_his_share() {
    let mut game = company_at_work("");
    let contract = sign_for_the_first_claim(&mut game);
    game.advance(11 * WEEK).unwrap();
    let (view, price) = (game.players_view(), contract.price(game.rules()));
    assert_eq!(campaign(&game).contracts[0].wanted(), Coins::ZERO);
    assert_eq!(view.books.sales.rounded(), price);
    assert_eq!(view.books.ruler_share.rounded(), view.books.sales.percent(30).rounded());
    assert_eq!(campaign(&game).company.standing, 4 + (view.books.ruler_share.get() / 200.0) as u32);
    assert!(game.snapshot().state.claims[0].stocks.0[0].is_accounted_for());
}

#[test]
fn an_unfilled_contract_forfeits_a_fifth() {
    let mut game = company("ventures.fair.purse_gp = 9000");
    let contract = sign_for_the_first_claim(&mut game);
    game.advance(12 * WEEK).unwrap();
    assert_eq!(
        Gp::ZERO - entered(&game, "Forfeit"),
        contract.price_of(contract.coins, game.rules()).percent(20).rounded()
    );
    assert_eq!(campaign(&game).company.contracts_on_offer().map(|(_, it)| it.week).collect::<Vec<_>>(), [24; 4]);
}

#[test]
fn a_rivals_first_bid_worsens_an_offer_and_his_second_takes_it() {
    let mut game = company("rivals.bid_percent = 100");
    let terms = |game: &Game| {
        (
            campaign(game).company.contracts_on_offer().next().unwrap().1.multiple,
            campaign(game).company.applicants().next().unwrap().0.price,
        )
    };
    let (multiple, fee) = terms(&game);
    game.advance(WEEK).unwrap();
    assert_eq!(terms(&game), (multiple * 0.85, fee.percent(115).rounded()));
    game.advance(WEEK).unwrap();
    assert_eq!(campaign(&game).company.rivals.iter().map(|rival| rival.contracts).sum::<u32>(), 4);
    assert!(tell_the_company(&mut game, CompanyOrder::Take(0)).is_err());
}

#[test]
fn a_shared_seed_brings_the_same_applicants_however_it_is_played() {
    let names = |mut game: Game| {
        game.advance(11 * WEEK).unwrap();
        game.players_view()
            .story
            .into_iter()
            .filter(|entry| entry.text.contains("asks for work"))
            .map(|entry| entry.text.clone())
            .collect::<Vec<_>>()
    };
    let idle = names(company(""));
    assert!(idle.len() > 2);
    assert_eq!(names(company_at_work("")), idle);
}

#[test]
fn miners_outlast_a_mine_move_to_the_next_and_are_paid_on_the_way() {
    let mut game = company_at_work("ventures.fair = { purse_gp = 30000, payments_gp = [] }\ninjury.damage.dice = 'd1'");
    change_the_policy(&mut game, |policy| policy.searching = Searching::RuledLand);
    let names = |game: &Game, nth: usize| {
        game.players_view().mines[nth]
            .crew
            .iter()
            .filter(|hand| hand.post.job == Job::Dig)
            .map(|hand| hand.worker.name.clone())
            .collect::<Vec<_>>()
    };
    let founders = names(&game, 0);
    game.advance(24 * WEEK).unwrap();
    assert_eq!(mine(&game).claim.stage, Stage::PlayedOut);
    assert!(campaign(&game).miners.iter().all(|miner| miner.place == Whereabouts::InTown && miner.is_veteran));
    // Six humans at 10 gp, wherever they were.
    let others = game.players_view().books.wages - Gp::whole(24 * 60);
    assert!(Gp::ZERO < others && others < Gp::whole(6 * 16), "{others} for the shorers");
    send_everyone(&mut game, 1);
    assert_eq!(names(&game, 1), [""; 0]);
    game.advance(6).unwrap();
    assert_eq!(names(&game, 1), founders);
    assert!(campaign(&game).miners[0].history.last().unwrap().1.contains(&game.players_view().mines[1].claim.name));
}

#[test]
fn a_veterans_reading_holds_the_true_life_and_nobody_else_can_read() {
    let mut game = with_every_miner(&company("ventures.fair = { purse_gp = 30000, payments_gp = [] }"), None);
    change_the_policy(&mut game, |policy| policy.searching = Searching::Wilderness);
    game.advance(19 * WEEK).unwrap();
    assert!(
        campaign(&game).stakes.len() > 3 && campaign(&game).stakes[1..].iter().all(|stake| stake.reading.is_none())
    );
    game.advance(WEEK + 1).unwrap();
    for (stake, secrets) in campaign(&game).stakes.iter().zip(game.view(true).secrets.unwrap().mines) {
        let (Reading { least, most }, life) = (stake.reading.unwrap(), secrets.life.get());
        assert!(f64::from(least) < life && most.is_none_or(|most| life <= f64::from(most)), "{life}");
    }
}

#[test]
fn a_reading_allows_for_a_vein_that_comes_to_daylight_before_its_life_is_up() {
    let company = company_at_work(
        "ventures.fair = { purse_gp = 90000, payments_gp = [] }\nrivals.rush_gp = 1e6\n\
         vein_path.rows = [[5, 'straight on'], [7, 'shallow ascent'], [8, 'steep ascent']]",
    );
    let mut ran_out_early = 0;
    for seed in 0..24 {
        let mut snapshot = with_every_miner(&company, Some(Trait::VeinWise)).snapshot();
        (snapshot.state.dice.seed, snapshot.state.claims[0].workings.veins[0].life) = (seed, ManWeeks::whole(900));
        snapshot.campaign.iter_mut().for_each(|campaign| campaign.stakes[0].reading = None);
        let mut game = Game::resume(snapshot).unwrap();
        game.advance(30 * WEEK).unwrap();
        let (Reading { least, most }, worked) =
            (campaign(&game).stakes[0].reading.unwrap(), mine(&game).tally.worked.get());
        if mine(&game).claim.stage == Stage::RunOut {
            assert!(f64::from(least) < worked && most.is_none_or(|most| worked <= most.into()), "{seed}: {worked}");
            ran_out_early += u32::from(worked <= 100.0);
        }
    }
    assert!(ran_out_early > 0);
}

#[test]
fn a_claims_card_counts_its_shaft_and_its_rubble() {
    let unpaid_work =
        |game: &Game| Prospect::of(&mine(game), &game.players_view(), &campaign(game)).unpaid_work_in_words();
    let mut game = company_at_work("");
    // 20 ft of shaft is 2,000 cubic feet, and a man digs 350 of soft rock in a week.
    assert_eq!(unpaid_work(&game), " It first takes 6 man-weeks for the shaft, with no ore.");
    game.advance(3 * WEEK).unwrap();
    assert_eq!(unpaid_work(&game), "");
    let mut snapshot = game.snapshot();
    snapshot.state.dice.typed.extend([(RollName::CaveInShift, [1].into()), (RollName::CaveIn, [1].into())]);
    let mut game = Game::resume(snapshot).unwrap();
    game.advance(1).unwrap();
    assert!(unpaid_work(&game).contains("for the rubble"));
}

#[test]
fn hiring_stops_at_the_bunks_until_a_bunkhouse_is_built() {
    let mut game = company_at_work("labour.bunks = 7\nventures.fair.purse_gp = 5000");
    let applicants: Vec<_> =
        campaign(&game).company.applicants().map(|(offer, _)| CompanyOrder::Take(offer.id)).collect();
    tell_the_company(&mut game, applicants[0].clone()).unwrap();
    assert!(tell_the_company(&mut game, applicants[1].clone()).unwrap_err().0.contains("bunk"));
    tell_the_company(&mut game, CompanyOrder::Buy(Asset::Bunkhouse)).unwrap();
    tell_the_company(&mut game, applicants[1].clone()).unwrap();
    assert_eq!(mine(&game).crew.len(), 8);
}

#[test]
fn a_death_costs_blood_money_and_applicants_and_the_roof_wise_live_through_the_same_falls() {
    let play = |character| {
        let mut game = with_every_miner(
            &company(
                "cave_in.bare_percent = 100\ninjury.damage = { dice = 'd1', plus = 33 }\nrescue.buried_days = 99\nrescue.cu_ft_per_day = 1\nventures.fair.purse_gp = 9000\nchain.percent = 100",
            ),
            character,
        );
        send_everyone(&mut game, 0);
        while game.players_view().rolls.iter().all(|roll| roll.name != RollName::CaveInDamage) {
            game.advance(1).unwrap();
        }
        game
    };
    let game = play(None);
    let dead = campaign(&game).miners.iter().filter(|miner| miner.is_dead()).count() as i64;
    assert!(dead > 0);
    assert_eq!(entered(&game, "To the kin"), Gp::whole(-200 * dead));
    assert_eq!(i64::from(campaign(&game).applicant_percent(game.now(), game.rules())), (40 - 8 * dead).max(0));
    assert!(all_notices(&game.players_view()).iter().any(|it| it.title.is_some_and(|title| title.ends_with("dead"))));
    assert!(!campaign(&play(Some(Trait::RoofWise))).miners.iter().any(MinerView::is_dead));
}

#[test]
fn character_moves_loyalty_a_contracts_price_and_who_stands_as_a_guard() {
    let game = company_at_work("");
    let loyalty = |character| loyalty_score(game.rules(), mine(&with_every_miner(&game, character)).crew[0].lot);
    assert_eq!([loyalty(Some(Trait::Steady)) - 25, loyalty(Some(Trait::LightFingered)) + 25], [loyalty(None); 2]);
    let multiple = |character| sign_for_the_first_claim(&mut with_every_miner(&game, character)).multiple;
    assert!((multiple(Some(Trait::Shrewd)) / multiple(None) - 1.05).abs() < 1e-9);
    let raided = company_at_work("hazards.claim-jumpers.percent = 1000.0");
    let is_fought = |character| {
        let mut game = with_every_miner(&raided, character);
        game.advance(3 * WEEK).unwrap();
        game.players_view().rolls.iter().any(|roll| roll.name == RollName::Attack)
    };
    assert_eq!([None, Some(Trait::OldSoldier)].map(is_fought), [false, true]);
}

#[test]
fn a_tempted_veteran_goes_unless_he_is_outbid() {
    let tempted = || {
        let mut game = with_every_miner(&company("labour.veteran_weeks = 1\nrivals.tempt_percent = 100"), None);
        game.advance(WEEK).unwrap();
        game
    };
    let (mut kept, mut lost) = (tempted(), tempted());
    choose(&mut kept, "Outbid them");
    [&mut kept, &mut lost].into_iter().for_each(|game| game.advance(2 * WEEK).unwrap());
    assert_eq!([&kept, &lost].map(|game| campaign(game).on_the_roll().count()), [6, 5]);
    assert_told(&lost, "goes over to");
}

#[test]
fn a_rush_digs_away_the_vein() {
    let worked = |house_rules| {
        let mut game = company_at_work(house_rules);
        sign_for_the_first_claim(&mut game);
        game.advance(20 * WEEK).unwrap();
        (mine(&game).tally.worked, campaign(&game).stakes[0].rush.map(|rush| rush.dug))
    };
    let ((alone, no_rush), (ours, theirs)) = (worked(""), worked("rivals.rush_gp = 1.0"));
    assert!(no_rush.is_none() && ours < alone);
    assert_eq!(ours + theirs.unwrap(), alone);
}

#[test]
fn the_audit_takes_a_cheats_mine_and_standing_and_leaves_an_honest_owner_alone() {
    let after_a_quarter = |declared| {
        let mut game = company_at_work("standing.audit_percent = 100\nventures.fair.miners = 3");
        change_the_policy(&mut game, |policy| policy.declared_percent = declared);
        sign_for_the_first_claim(&mut game);
        game.advance(12 * WEEK).unwrap();
        (mine(&game).claim.stage, campaign(&game).company.found_out.is_some())
    };
    assert_eq!([100, 50].map(after_a_quarter), [(Stage::Working, false), (Stage::Seized, true)]);
}

#[test]
fn standing_buys_a_title() {
    let mut game = company_at_work("standing.favour = 5");
    assert!(tell_the_company(&mut game, CompanyOrder::Petition(ClaimId(0))).is_err());
    sign_for_the_first_claim(&mut game);
    game.advance(7 * WEEK).unwrap();
    let before = campaign(&game).company.standing;
    tell_the_company(&mut game, CompanyOrder::Petition(ClaimId(0))).unwrap();
    assert_eq!((mine(&game).claim.ruler_percent, campaign(&game).company.standing), (0, before - 5));
}

#[test]
fn an_appraisal_is_what_a_man_week_really_brings_with_or_without_the_smelter_and_mules() {
    let brings = |assets: &[Asset]| {
        let mut game = company_at_work("ventures.fair.purse_gp = 9000");
        assets.iter().for_each(|asset| tell_the_company(&mut game, CompanyOrder::Buy(*asset)).unwrap());
        sign_for_the_first_claim(&mut game);
        let view = game.players_view();
        let foretold = Prospect::of(view.mine(), &view, &campaign(&game)).appraisal.net();
        game.advance(3 * WEEK).unwrap();
        let books = game.players_view().books;
        let brought =
            (books.sales - books.ruler_share + entered(&game, "Haulage")).get() / mine(&game).tally.worked.get();
        assert!((brought - foretold.get()).abs() < 0.1, "{brought} against {foretold}");
        brought
    };
    assert!(
        brings(&[]) < brings(&[Asset::Smelter]) && brings(&[Asset::Smelter]) < brings(&[Asset::Smelter, Asset::Mules])
    );
}

#[test]
fn the_owner_follows_a_rumour_to_its_metal_and_poor_finds_are_sold_unasked() {
    let mut snapshot = company("claims.rumour_percent = 0").snapshot();
    let land = &mut snapshot.state.land;
    let is_fit = |area: &AreaId| {
        !land.searches.contains_key(area)
            && land.region.plot(*area).miles_to_town == 4
            && !land.region.area(*area).terrain.is_barren()
    };
    let area = AreaId::all().find(is_fit).unwrap();
    land.rumours.insert(area, Metal::Tin);
    snapshot.state.owner.wisdom = 23;
    let mut game = Game::resume(snapshot).unwrap();
    change_the_policy(&mut game, |policy| {
        (policy.searching, policy.least_find) = (Searching::RuledLand, Gp::whole(99_999))
    });
    game.advance(2 * WEEK).unwrap();
    let found = game.players_view().mines[1].claim.clone();
    assert_eq!((found.plot.area, found.deposit.product(), found.stage), (area, Some("tin"), Stage::Sold));
}

#[test]
fn hands_from_town_are_kept_only_where_miners_are() {
    let mut game = company_at_work("");
    change_the_policy(&mut game, |policy| policy.guards = [3, 9]);
    game.advance(3).unwrap();
    assert_eq!(mine(&game).crew.iter().filter(|hand| hand.post.job == Job::Guard).count(), 3);
    let ids: Vec<_> = campaign(&game).miners.iter().map(|miner| miner.worker.id).collect();
    ids.into_iter().for_each(|id| tell_the_company(&mut game, CompanyOrder::Dismiss(id)).unwrap());
    game.advance(3).unwrap();
    assert!(mine(&game).crew.is_empty() && mine(&game).affairs.odds.is_empty());
}

#[test]
fn the_weeks_ore_is_paid_for_before_its_wages_fall_due() {
    let mut game = company("ventures.fair.purse_gp = 810\ncave_in.bare_percent = 0\ncave_in.shored_percent = 0");
    send_everyone(&mut game, 0);
    sign_for_the_first_claim(&mut game);
    game.advance(3 * WEEK).unwrap();
    assert!(!crate::story(&game).contains("unpaid"));
}

#[test]
fn a_forfeit_that_the_purse_cannot_meet_is_added_to_the_debt() {
    let mut game = company("ventures.fair = { purse_gp = 750, weeks = 20 }\nwages.dig = 0.0");
    let forfeit = sign_for_the_first_claim(&mut game).forfeit(game.rules());
    game.advance(12 * WEEK).unwrap();
    assert_eq!(campaign(&game).company.debt.next().unwrap().gp, Gp::whole(1000) + forfeit);
}

#[test]
fn a_cheat_cannot_pay_off_early_until_he_owns_up_which_ends_the_cheating() {
    let mut game = company_at_work("ventures.fair.payments_gp = [100]");
    change_the_policy(&mut game, |policy| policy.declared_percent = 0);
    sign_for_the_first_claim(&mut game);
    game.advance(3 * WEEK).unwrap();
    assert!(tell_the_company(&mut game, CompanyOrder::PayOff).is_err());
    game.give([Order::Dues(ClaimId(0), DuesOrder::ComeClean)]).unwrap();
    assert_eq!(mine(&game).affairs.dues.declared_percent, 100);
    tell_the_company(&mut game, CompanyOrder::PayOff).unwrap();
}

#[test]
fn a_road_is_no_shorter_for_being_turned_aside_on() {
    let mut game = company("labour.miles_a_day = 1\nventures.fair.purse_gp = 9000");
    change_the_policy(&mut game, |policy| policy.searching = Searching::Wilderness);
    game.advance(11 * WEEK).unwrap();
    send_everyone(&mut game, 1);
    let straight_there = campaign(&game).miners[0].place;
    send_everyone(&mut game, 2);
    send_everyone(&mut game, 1);
    assert_eq!(campaign(&game).miners[0].place, straight_there);
}

#[test]
fn under_orders_to_shore_no_length_of_a_new_shaft_is_left_bare_for_a_shift() {
    let mut game = company_at_work("");
    for _ in 0..WEEK {
        game.advance(1).unwrap();
        assert_eq!(mine(&game).bare_bays, 0, "{}", game.now());
    }
    assert!(mine(&game).sets() > 0);
}
