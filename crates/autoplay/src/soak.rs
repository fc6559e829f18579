//! Long games under random orders, with every hazard on: they must end with no panic and with balanced books.

use crate::Bot;
use crate::delvers::{DelveBot, lead};
use crate::mountain::at_random::random_mountain_orders;
use crate::random_digging::random_digging;
use shiftboss_game::mountain::MountainView;
use shiftboss_game::notices::notices_at;
use shiftboss_game::orders::{
    Answer, ClaimOrder, CrewOrder, DelveOrder, DmOrder, DuesOrder, Hiring, LandOrder, ManagementOrder, Outfit,
    PartyOrder, SecrecyOrder, ShoringOrder, TradeOrder, WaterOrder,
};
use shiftboss_game::setup::{GivenLife, MineSpec, venture_rules};
use shiftboss_game::views::{
    ClaimId, FaceId, HazardKind, IncidentId, Justice, Material, MineView, News, OpeningId, Post, Selling,
    StandingOrders, Who,
};
use shiftboss_game::{Game, Order, PlayersView};
use shiftboss_rules::Rules;
use shiftboss_rules::calendar::{SHIFTS_PER_WEEK, Watch};
use shiftboss_rules::campaign::Venture;
use shiftboss_rules::characters::PlayerCharacter;
use shiftboss_rules::doors::DoorKind;
use shiftboss_rules::find::{Chosen, Metal, Product, SiteKind};
use shiftboss_rules::land::region::AreaId;
use shiftboss_rules::named::Named;
use shiftboss_rules::people::{Job, Race};
use shiftboss_rules::scramble::UnloggedRng;
use shiftboss_rules::trade::{Goods, WorksSize};
use shiftboss_rules::units::{Gp, ManWeeks};
use std::collections::BTreeMap;

const PURSE: Gp = Gp::whole(3000);

/// How often each kind of event, and each kind of news, came up.
pub type Census = BTreeMap<String, u64>;

pub fn empty_census() -> Census {
    let news = News::ALL.iter().map(|news| format!("news of {news}"));
    HazardKind::ALL.iter().map(HazardKind::to_string).chain(news).map(|name| (name, 0)).collect()
}

/// By the tables most mines are poor and soon over, so half the games start on a rich and lasting one.
pub fn opening(seed: u64) -> Game {
    let dice = &mut UnloggedRng::of([seed, 1]);
    let mut named = MineSpec { name: Some(format!("Soak {seed}")), ..MineSpec::default() };
    let region = named.region();
    let area = dice.pick(&AreaId::all().collect::<Vec<_>>());
    named = MineSpec { name: named.name, purse: Some(PURSE), ..MineSpec::of_a_find(area, SiteKind::Tunnel, &region) };
    (named.options.upheavals, named.options.solo) = (true, true);
    named.site.deep = dice.below(4) == 0;
    if dice.below(2) == 0 {
        let product = dice.pick(&[
            Product::Gemstones,
            Product::Metal(Metal::Gold),
            Product::Metal(Metal::Mithril),
            Product::Metal(Metal::Iron),
        ]);
        named.chosen = Chosen { product: Some(product), ..Chosen::default() };
        named.life = Some(GivenLife::Left(ManWeeks::whole(1500)));
    }
    Game::found(&named, seed, Rules::built_in()).expect("with no workings or dice, nothing can contradict")
}

/// A few random orders. Many are refused.
pub fn random_orders(view: &PlayersView, dice: &mut UnloggedRng) -> Vec<Vec<Order>> {
    let open: Vec<_> = view.mines.iter().filter(|mine| !mine.claim.stage.is_over()).collect();
    let mut orders = Vec::new();
    if open.is_empty() || dice.below(150) == 0 {
        let (area, kind) = (AreaId(dice.below(90)), dice.pick(&[SiteKind::Tunnel, SiteKind::Tunnel, SiteKind::Placer]));
        orders.push(vec![Order::Land(LandOrder::Prospect(area, kind))]);
    }
    for mine in open {
        for notice in notices_at(view, mine).into_iter().filter(|notice| !notice.remedies.is_empty()) {
            let remedy = notice.remedies.into_iter().nth(dice.below(5) as usize);
            orders.extend(remedy.map(|remedy| remedy.orders));
        }
        orders.push(vec![random_order(mine, dice)]);
        if dice.below(3) == 0 {
            orders.push(random_digging(mine, dice));
        }
    }
    orders
}

fn random_order(mine: &MineView, dice: &mut UnloggedRng) -> Order {
    let (id, mut flip) = (mine.claim.id, UnloggedRng::of([dice.below(u32::MAX).into()]));
    let mut often = || flip.below(3) > 0;
    let post = Post {
        job: dice.pick(&[&[Job::Dig; 4], Job::PAID].concat()),
        watch: dice.pick(Watch::ALL),
        face: dice.pick(&FaceId::FROM_THE_SHAFT),
        gang: None,
    };
    let someone =
        mine.crew.get(dice.below(mine.crew.len() as u32) as usize).map(|hand| hand.worker.id).into_iter().collect();
    match dice.below(26) {
        0..3 if mine.crew.len() < 40 => {
            Order::Crew(id, CrewOrder::Hire(Hiring::of(dice.below(8), dice.pick(Race::ALL), post)))
        }
        0..5 => Order::Crew(id, CrewOrder::Dismiss(someone)),
        5 => Order::Crew(id, CrewOrder::Post(someone, post)),
        6..9 => Order::Standing(
            id,
            StandingOrders {
                sell: dice.pick(Selling::ALL),
                sell_at: Gp::whole(dice.pick(&[0, 0, 100, 2000])),
                haggle: often(),
                small_lots: !often(),
                goods: Some(dice.pick(Goods::ALL)),
                reserve: Gp::whole(dice.pick(&[0, 200])),
                keep_shored: often(),
                keep_dry: often(),
                replace_losses: often(),
                full_watches: dice.below(2),
                fill_with: dice.pick(&[Race::Human, Race::Dwarf, Race::Ogre]),
                guards: dice.pick(&[0, 0, 4, 12]),
            },
        ),
        9 => Order::Trade(id, TradeOrder::SellNow(dice.pick(Selling::ALL))),
        10 => Order::Trade(id, if often() { TradeOrder::BuyMule } else { TradeOrder::BuyCart }),
        11 => Order::Trade(id, TradeOrder::BuildSmelter { size: dice.pick(WorksSize::ALL), underground: !often() }),
        12 => Order::Trade(id, TradeOrder::Invest(Gp::whole(500))),
        13 => Order::Dues(id, DuesOrder::Declare(dice.pick(&[0, 50, 100, 100, 100]))),
        14 => Order::Dues(
            id,
            [DuesOrder::ComeClean, DuesOrder::BuyTitle, DuesOrder::BreakPact][dice.below(3) as usize].clone(),
        ),
        15 => Order::Secrecy(
            id,
            if often() {
                SecrecyOrder::HangDoor(dice.pick(DoorKind::ALL), [dice.below(9), 7], dice.below(5))
            } else {
                SecrecyOrder::PlantBrush
            },
        ),
        16 => Order::Water(id, if often() { WaterOrder::BuyPump } else { WaterOrder::DigDrain }),
        17 => Order::Management(
            id,
            if often() { ManagementOrder::SearchEachShift(often()) } else { ManagementOrder::SearchTheBunks },
        ),
        18 => Order::Management(
            id,
            if often() {
                ManagementOrder::Pay(dice.below(4))
            } else {
                ManagementOrder::Justice(dice.pick(Justice::ALL))
            },
        ),
        19 => Order::Management(
            id,
            if often() { ManagementOrder::Attend(often()) } else { ManagementOrder::Appoint(dice.below(4) as usize) },
        ),
        20 => Order::Shoring(id, ShoringOrder::BuildIn(dice.pick(Material::ALL))),
        21 => Order::Claim(
            id,
            if dice.below(12) == 0 { ClaimOrder::Abandon } else { ClaimOrder::ScatterTailings(dice.below(6) == 0) },
        ),
        22 => Order::SeekAcrossTheGorge(id, post.face),
        23 => Order::Land(LandOrder::CallOff),
        _ => Order::Answer(
            id,
            (
                mine.affairs.incidents.last().map_or(IncidentId(0), |incident| incident.id),
                dice.pick(&[
                    Answer::Declare(true),
                    Answer::Declare(false),
                    Answer::Attack,
                    Answer::Own(0),
                    Answer::Own(9),
                ]),
            ),
        ),
    }
}

/// Plays one game, adds its events to the census, and says what is wrong with it if anything is.
pub fn play(seed: u64, weeks: u32, census: &mut Census) -> Result<(), String> {
    let (mut game, dice) = (opening(seed), &mut UnloggedRng::of([seed, 2]));
    let last = weeks * SHIFTS_PER_WEEK;
    if seed % 4 == 1 {
        bring_in_a_character(&mut game)?;
    }
    while game.now().0 < last {
        for orders in random_orders(&game.players_view(), dice) {
            _ = game.give(orders);
        }
        maybe_go_below(&mut game, dice)?;
        game.advance((1 + dice.below(30)).min(last.saturating_sub(game.now().0))).map_err(|why| why.0)?;
        if dice.below(40) == 0 {
            audit(&game)?;
        }
    }
    count_the_events(&game, census);
    audit(&game)
}

/// The same on a mountain. The careful bot plays too, so that there is a mine for the random orders to upset.
pub fn play_a_mountain(seed: u64, weeks: u32, census: &mut Census) -> Result<(), String> {
    let (venture, dice) = (Venture::EndlessMountain, &mut UnloggedRng::of([seed, 2]));
    let mut rules = venture_rules(venture)
        .amended("bands = { place_percent = 30, bedrock_percent = 20, store_percent = 10, most_percent = 20 }");
    rules.ventures[venture].purse_gp = PURSE.get() as u32;
    let mut game = Game::embark(venture, seed, false, rules.into()).expect("the built-in rules are tested");
    while game.now().week() <= weeks && game.company().is_some_and(|company| !company.is_over()) {
        let view = game.players_view();
        let careful = Bot::Careful.wishes_anywhere(&view).into_iter().take(4);
        for orders in
            careful.chain(MountainView::of(&view).into_iter().flat_map(|known| random_mountain_orders(&known, dice)))
        {
            _ = game.give(orders);
        }
        maybe_go_below(&mut game, dice)?;
        _ = game.advance(1 + dice.below(9));
        audit(&game)?;
    }
    count_the_events(&game, census);
    Ok(())
}

fn bring_in_a_character(game: &mut Game) -> Result<(), String> {
    let give = |game: &mut Game, order| game.give([Order::Dm(ClaimId(0), DmOrder::Party(order))]).map_err(|why| why.0);
    give(
        game,
        PartyOrder::Add(PlayerCharacter {
            proficiencies: vec!["miner".into()],
            ..PlayerCharacter::named("Hero".into())
        }),
    )?;
    give(game, PartyOrder::PutIn(game.players_view().party[0].id, Gp::whole(100)))
}

fn count_the_events(game: &Game, census: &mut Census) {
    let view = game.players_view();
    let events = view.mines.iter().flat_map(|mine| &mine.affairs.incident_record).map(|(kind, _)| kind.to_string());
    events
        .chain(view.story.iter().map(|entry| format!("news of {}", entry.news)))
        .for_each(|name| *census.entry(name).or_default() += 1);
}

/// Now and then, a bot leads some of the crew into a place that lies open.
fn maybe_go_below(game: &mut Game, dice: &mut UnloggedRng) -> Result<(), String> {
    if dice.below(25) > 0 {
        return Ok(());
    }
    let view = game.players_view();
    let Some(mine) = view.mines.iter().rfind(|mine| !mine.claim.stage.is_over()) else { return Ok(()) };
    let Some(nth) = mine.affairs.landmarks.iter().rposition(|landmark| landmark.lies_open()) else {
        return Ok(());
    };
    let mut outfit = Outfit::default();
    outfit.members.splice(
        ..0,
        mine.crew.iter().filter(|hand| hand.is_fit()).take(2).map(|hand| (Who::Crew(hand.worker.id), false)),
    );
    if game.give([Order::Delve(DelveOrder::SetOut(OpeningId(mine.claim.id, nth), outfit))]).is_ok() {
        lead(dice.pick(DelveBot::ALL), game);
        audit(game)?;
        game.give([Order::Delve(DelveOrder::Close)]).map_err(|why| format!("in {}, {why}", game.now()))?;
    }
    Ok(())
}

/// The ledger adds up to the purse, and the state is one that a save may hold, in which every coin and stone is accounted for.
fn audit(game: &Game) -> Result<(), String> {
    let snapshot = game.snapshot();
    let (books, entered) = (snapshot.state.books, snapshot.journal.ledger.iter().map(|line| line.amount).sum::<Gp>());
    if books.purse != Some(PURSE + entered) || books.net() + books.capital != entered {
        return Err(format!("in {}, the ledger does not add up", game.now()));
    }
    snapshot.validate().map_err(|why| format!("in {}, {why}", game.now()))
}
