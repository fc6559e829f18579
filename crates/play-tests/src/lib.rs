//! Tests that play whole games from sheets, and the helpers that they and the window's tests share.

#[cfg(test)]
mod bots;
#[cfg(test)]
mod files;
#[cfg(test)]
mod game;
#[cfg(test)]
mod mountain;
pub mod mountains;
mod networks;

pub use networks::{any_network, any_passage};

use proptest::prelude::*;
use proptest::sample::select;
use serde_json::Value;
use shiftboss_campaign::contracts::Contract;
use shiftboss_campaign::order::CompanyOrder;
use shiftboss_campaign::policy::Policy;
use shiftboss_campaign::ventures::venture_rules;
use shiftboss_campaign::view::CampaignView;
use shiftboss_files::{Fault, Overrides, Source, report, save, sheet};
use shiftboss_game::notices::all_notices;
use shiftboss_game::orders::{Design, Leg, Outset, PlanOrder};
use shiftboss_game::views::{PartnerView, PassageId, Spot};
use shiftboss_game::{Game, Order};
use shiftboss_rules::campaign::Venture;
use shiftboss_rules::named::Named;
use shiftboss_rules::people::Race;
use shiftboss_rules::units::Feet;
use shiftboss_sim::common::ids::ClaimId;
use shiftboss_sim::common::order::OrderResult;
use shiftboss_sim::dm::DmOrder;
use shiftboss_sim::view::mine::MineView;
use shiftboss_sim::workings::sets::Material;
use std::path::Path;
use std::sync::Arc;

pub fn source(text: &str) -> Source {
    Source { name: "sheet.toml".into(), text: text.into() }
}

/// Seed 1, unless the sheet names one.
pub fn try_sheet(text: &str) -> Result<Game, Fault> {
    sheet::found(&source(text), None, &Overrides { seed: (!text.contains("seed")).then_some(1), rules: None })
}

pub fn game(text: &str) -> Game {
    try_sheet(text).unwrap_or_else(|fault| panic!("{fault}"))
}

pub fn played(text: &str, shifts: u32) -> Game {
    let mut game = game(text);
    game.advance(shifts).unwrap();
    game
}

/// The DM's JSON report.
pub fn report(game: &Game) -> Value {
    report::json(&game.view(true))
}

pub fn number(game: &Game, key: &str) -> f64 {
    report(game).pointer(&format!("/{key}")).and_then(Value::as_f64).unwrap_or_else(|| panic!("no figure at {key}"))
}

/// The text of its save.
pub fn saved(game: &Game) -> String {
    shiftboss_saves::to_text(game).unwrap()
}

/// The text of its save, without the history. Two games that have come to the same state by different ways have the same.
pub fn saved_state(game: &Game) -> String {
    let text = saved(game);
    let (state, _) = text.rsplit_once(r#","history":{"checksum""#).expect("the history comes last");
    format!("{state}}}")
}

pub fn opened(save: &str) -> Game {
    save::from_text(save, Path::new("save.json")).unwrap_or_else(|fault| panic!("{fault}"))
}

/// From its state alone, since a history would be replayed and so would hide what the state had lost.
pub fn reloaded(game: &Game) -> Game {
    opened(&saved_state(game))
}

pub fn story(game: &Game) -> String {
    game.players_view().story.iter().map(|entry| entry.text.clone() + "\n").collect()
}

/// A mine under way, in which nothing happens unasked. Its ten miners dig 5 ft a day, and win 1,000 coins of gold a week.
pub const QUIET: &str = "options.hazards = []\nsite.deep = true\nfind.product = 'gold'\nfind.quality = 4\nfind.depth_ft = 30\n\
                         find.life_man_weeks = 9000\nworkings.drift_ft = [100, 0]\nworkings.sets = 'all'\ndice.vein_path = [5, 5, 5, 5, 5, 5, 5, 5, 5, 5, 5, 5]\n";

/// The quiet mine with ten miners, and these lines.
pub fn quiet(more: &str) -> String {
    format!("{QUIET}{more}\n[[crew]]\ncount = 10\nintelligence = 10\n")
}

/// The quiet mine with these families of hazard on.
pub fn exposed_to(families: &str, more: &str) -> String {
    quiet(more).replace("hazards = []", &format!("hazards = [{families}]"))
}

pub fn mine(game: &Game) -> Arc<MineView> {
    game.players_view().mine().clone()
}

/// So far along the passage with this name.
pub fn spot(game: &Game, name: &str, feet: i64) -> Spot {
    let passage = mine(game).kept_passages().find(|passage| passage.name == name).map(|passage| passage.id);
    Spot { passage: passage.unwrap_or_else(|| panic!("no passage is called {name}")), at: Feet::whole(feet) }
}

/// One leg of the usual size.
pub fn straight(from: Spot, feet: i64, heading_deg: f64, slope_deg: f64) -> Design {
    let leg = Leg { length: Feet::whole(feet), heading_deg: Some(heading_deg), slope_deg };
    Design { from: Outset::Off(from), legs: vec![leg], to: None, size: Default::default() }
}

pub fn order_a_plan(game: &mut Game, order: PlanOrder) -> OrderResult {
    game.give([Order::Plan(ClaimId(0), order)])
}

/// Lays out a passage, and puts the whole crew on it.
pub fn set_to_dig(game: &mut Game, name: &str, design: Design) -> PassageId {
    let (id, everyone) =
        (PassageId(mine(game).passages.len() as u32), mine(game).crew.iter().map(|hand| hand.worker.id).collect());
    order_a_plan(game, PlanOrder::Lay(name.into(), design)).unwrap();
    order_a_plan(game, PlanOrder::PutOn(id, everyone)).unwrap();
    id
}

/// A hazard's chance for the coming week, in percent.
pub fn odds(game: &Game, kind: &str) -> f64 {
    report(game)["hazard_percent"][kind].as_f64().unwrap_or(0.0)
}

/// Takes the remedy on offer whose label has these words.
pub fn choose(game: &mut Game, words: &str) {
    let remedies: Vec<_> = all_notices(&game.players_view()).into_iter().flat_map(|notice| notice.remedies).collect();
    let labels: Vec<_> = remedies.iter().map(|remedy| remedy.label.clone()).collect();
    let remedy =
        remedies.into_iter().find(|remedy| remedy.label.contains(words)).unwrap_or_else(|| panic!("only {labels:?}"));
    game.give(remedy.orders).unwrap();
}

#[track_caller]
pub fn assert_told(game: &Game, words: &str) {
    assert!(story(game).contains(words), "\"{words}\" is not in:\n{}", story(game));
}

pub fn seen_by_players(game: &Game) -> String {
    let view = game.view(false);
    [serde_json::to_string(&view).unwrap(), report::json(&view).to_string(), report::text(&view)].concat()
}

pub fn seeded(cases: u32) -> ProptestConfig {
    shiftboss_rules::seeded_cases!(cases)
}

/// A tunnel of any find, with a mixed crew and any of the options.
pub fn any_sheet() -> impl Strategy<Value = String> {
    let gang = (select(Race::ALL), 1..14, select(&["dig", "dig", "dig", "shore", "help"][..]), 1..=3, 1..=2);
    let gang = gang.prop_map(|(race, count, job, watch, face)| {
        format!("{{ race = '{race}', count = {count}, job = '{job}', watch = {watch}, face = {face} }}")
    });
    let site = (select(&["very soft", "soft", "hard"][..]), any::<bool>());
    let find = select(&["", "product = 'gold',", "product = 'gemstones',", "product = 'adamantite',"][..]);
    let play = (select(&["hold", "raw", "finished"][..]), 6..=7, 0..60, 760..2000);
    (any::<u32>(), site, find, 5..900, prop::collection::vec(gang, 1..7), play).prop_map(
        |(seed, (rock, deep), find, life, crew, (sell, work_days, share, purse))| {
            format!(
                "seed = {seed}\npurse_gp = {purse}\nsite = {{ rock = '{rock}', deep = {deep} }}\n\
                 find = {{ {find} life_man_weeks = {life} }}\ncrew = [{}]\norders.sell = '{sell}'\n\
                 options.work_days = {work_days}\nclaim.share_percent = {share}\n",
                crew.join(", ")
            )
        },
    )
}

/// A fair campaign under these house rules, in which no rival stirs and nothing attacks unless they say so.
pub fn company(house_rules: &str) -> Game {
    let calm = "rivals = { bid_percent = 0, search_percent = 0, tempt_percent = 0 }\n\
        [hazards]\nraid.percent = 0.0\nclaim-jumpers.percent = 0.0\nbulette.percent = 0.0\nlandlord.percent = 0.0\n\
        breach.percent = 0.0\ntomb.percent = 0.0\nlair.percent = 0.0\ngate.percent = 0.0\ndrow.percent = 0.0\n\
        spy.percent = 0.0\ninspection.percent = 0.0\nwatchers.percent = 0.0\ninformer.percent = 0.0";
    let rules = venture_rules(Venture::Fair).amended(calm).amended(house_rules);
    Game::embark(Venture::Fair, 1, true, Arc::new(rules)).unwrap()
}

pub fn campaign(game: &Game) -> Arc<CampaignView> {
    game.players_view().campaign.unwrap()
}

pub fn tell_the_company(game: &mut Game, order: CompanyOrder) -> OrderResult {
    game.give([Order::Company(order)])
}

pub fn change_the_policy(game: &mut Game, change: impl FnOnce(&mut Policy)) {
    let mut policy = campaign(game).company.policy.clone();
    change(&mut policy);
    tell_the_company(game, CompanyOrder::Policy(policy)).unwrap();
}

pub fn send_everyone(game: &mut Game, to: u32) {
    let everyone = campaign(game).on_the_roll().map(|miner| miner.worker.id).collect();
    tell_the_company(game, CompanyOrder::Send(everyone, ClaimId(to))).unwrap();
}

/// Signs for the first claim's metal, and returns the contract.
pub fn sign_for_the_first_claim(game: &mut Game) -> Contract {
    let metal = mine(game).claim.deposit.ore().unwrap().metal;
    let offered =
        campaign(game).company.contracts_on_offer().find(|(_, it)| it.metal == metal).map(|(offer, _)| offer.id);
    tell_the_company(game, CompanyOrder::Take(offered.unwrap())).unwrap();
    campaign(game).contracts.last().unwrap().clone()
}

/// A calm company whose whole crew digs its first claim, under a shored roof.
pub fn company_at_work(house_rules: &str) -> Game {
    let mut game = company(house_rules);
    change_the_policy(&mut game, |policy| policy.shoring = Some(Material::Timber));
    send_everyone(&mut game, 0);
    game
}

/// The pointer to every number and flag in a tree, outside the rules.
pub fn leaves(tree: &Value, at: String, found: &mut Vec<String>) {
    match tree {
        Value::Object(keys) => keys
            .iter()
            .filter(|(key, _)| *key != "rules")
            .for_each(|(key, tree)| leaves(tree, format!("{at}/{key}"), found)),
        Value::Array(items) => {
            items.iter().enumerate().for_each(|(nth, tree)| leaves(tree, format!("{at}/{nth}"), found))
        }
        Value::Number(_) | Value::Bool(_) => found.push(at),
        _ => {}
    }
}

/// Three characters, with shares of 3, 2 and 1: a dwarf who digs, a magic-user and a cleric.
pub const PARTY: &str = "party = [\n\
 { name = 'Thorgrim', race = 'dwarf', level = 7, hit_points = 55, armour_class = 2, proficiencies = ['miner'], share = 3, job = 'dig' },\n\
 { name = 'Ysolde', race = 'elf', class = 'magic-user', level = 9, hit_points = 24, share = 2 },\n\
 { name = 'Anselm', class = 'cleric', level = 6, hit_points = 33 }]\n";

pub fn as_the_dm(game: &mut Game, order: DmOrder) -> OrderResult {
    game.give([Order::Dm(ClaimId(0), order)])
}

pub fn partner(game: &Game, name: &str) -> PartnerView {
    game.players_view()
        .party
        .into_iter()
        .find(|partner| partner.character.name == name)
        .expect("there is such a character")
}
