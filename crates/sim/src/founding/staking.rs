//! The state that one claim starts in.

use crate::claim::{Claim, Stage, Tenure};
use crate::common::dice::ClaimDice;
use crate::common::rulebook::{HazardFamily, Options};
use crate::common::shared_vec::SharedVec;
use crate::founding::passages::ground_for_an_adit;
use crate::founding::spec::{Founded, GivenLife, MineSpec, Subject, contradiction};
use crate::founding::{contents, laying};
use crate::incidents::hidden::HiddenHazards;
use crate::ore::dues::Dues;
use crate::ore::finishing::Works;
use crate::ore::output::WeeklyOutput;
use crate::ore::stock::{Stock, Stocks};
use crate::ore::trade::{check_smelter, check_smelter_at};
use crate::people::management::{Foreman, Management};
use crate::roof::cave_in::Roof;
use crate::state::ClaimState;
use crate::state::workings_state::WorkingsState;
use crate::water::{Water, roll_water_table};
use crate::workings::fixtures::Fixtures;
use crate::workings::network::Network;
use shiftboss_rules::Rules;
use shiftboss_rules::claim::Country;
use shiftboss_rules::find::{Deposit, roll_deposit, roll_life};
use shiftboss_rules::gems::dice_for_stones;
use shiftboss_rules::land::region::{Plot, Region};
use shiftboss_rules::rolls::Roller;
use shiftboss_rules::units::{Coins, Feet, ManWeeks};
use std::collections::BTreeSet;

/// A mine that a sheet does not place is this far from town.
const USUAL_MILES: u32 = 4;

/// The claim takes its id from the dice.
pub fn stake(spec: &MineSpec, options: &Options, region: &Region, dice: &mut ClaimDice) -> Founded<ClaimState> {
    let (rules, site) = (dice.rules, spec.site);
    let deposit = roll_deposit(site, &spec.chosen, rules, dice);
    check_the_dice(spec, &deposit, rules)?;
    check_the_belongings(spec, &deposit)?;
    let tenure = spec.tenure.unwrap_or(if spec.ruler_percent.is_some() { Tenure::Charter } else { Tenure::Title });
    let plot = plot(spec, tenure, region);
    let mut workings = laying::lay_out(spec, (!site.deep).then_some(plot.relief), dice)?;
    let life = match spec.life {
        _ if deposit == Deposit::Barren => ManWeeks::ZERO,
        Some(GivenLife::Left(left)) => left,
        Some(GivenLife::Whole(whole)) => laying::life_left_of(whole, &workings, (&deposit, site.rock), options, rules)?,
        None => roll_life(site, options.double_zero_is_doubles, rules, dice),
    };
    workings.veins[0].life = life;
    let plans = laying::list_the_plans(spec, &workings);

    let usual_share = if tenure == Tenure::Charter { region.ruler.share_percent(rules) } else { 0 };
    let claim = Claim {
        id: dice.claim,
        name: spec.name(),
        scenery_seed: spec.public_seed(),
        site,
        plot,
        deposit,
        further_deposits: Vec::new(),
        strata: spec.strata.clone(),
        block: None,
        tenure,
        ruler_percent: spec.ruler_percent.unwrap_or(usual_share),
        stage: Stage::Working,
        ended: None,
        crew_paid_off: false,
        equipped: spec.is_under_way(),
        mules: spec.mules,
        has_rails: spec.has_rails,
        has_a_hoist: spec.has_a_hoist,
        smelter: spec.smelter,
        scatter_tailings: spec.scatter_tailings,
        dead: SharedVec::default(),
    };

    let has_a_table = options.plays(HazardFamily::Water) && !site.is_placer();
    let water_table_ft = spec.water_table_ft.unwrap_or_else(|| has_a_table.then(|| water_table_under(&workings, dice)));
    laying::stand_the_given_sets(spec, &mut workings)?;
    let mut script = spec.events.clone();
    script.sort_by_key(|event| event.week);
    let mut mine = ClaimState {
        management: management(spec, &claim),
        claim,
        workings,
        plans,
        pools: Vec::new(),
        shoring: spec.shoring.clone(),
        rubble: Vec::new(),
        closures: BTreeSet::new(),
        landmarks: Vec::new(),
        fixtures: Fixtures::default(),
        buried_veins: Vec::new(),
        roof: Roof::default(),
        water: Water { pumps: spec.pumps, ..Water::default() },
        water_table_ft,
        stocks: Stocks(vec![Stock::opening(spec.raw.clone(), spec.finished.clone())]),
        last_week: WeeklyOutput::default(),
        works: Works { carts: spec.carts, ..Works::default() },
        dues: Dues { declared_percent: spec.declared_percent.unwrap_or(100), ..Dues::default() },
        secrecy: spec.secrecy,
        standing: spec.standing.clone(),
        incidents: Vec::new(),
        incident_record: SharedVec::default(),
        deserted: false,
        hidden: HiddenHazards { pockets: Vec::new(), script, ..HiddenHazards::default() },
        revealed: Vec::new(),
    };
    contents::place_the_pockets(spec, &mut mine)?;
    contents::bury_the_veins(spec, options, &mut mine, dice)?;
    contents::fit_out(spec, &mut mine)?;
    check_the_smelter(&mine, rules)?;
    let stage = first_stage(&mine);
    (mine.claim.stage, mine.claim.ended, mine.claim.crew_paid_off) =
        (stage, stage.is_over().then_some(dice.shift), stage.is_over());
    Ok(mine)
}

fn first_stage(ClaimState { claim, workings, plans, .. }: &ClaimState) -> Stage {
    let has_a_plan_to_dig = plans.waiting.iter().any(|plan| !plan.gangs.is_empty() || plans.magic_at(plan.passage) > 0);
    match () {
        _ if claim.deposit == Deposit::Barren => Stage::Barren,
        _ if workings.veins.iter().all(|vein| vein.is_worked_out()) && !has_a_plan_to_dig => Stage::PlayedOut,
        _ if workings.is_sinking() => Stage::Sinking,
        _ if has_a_plan_to_dig || workings.faces.is_empty() => Stage::Working,
        _ if workings.faces().all(|face| workings.has_run_out(face)) => Stage::RunOut,
        _ => Stage::Working,
    }
}

fn check_the_smelter(ClaimState { claim, buried_veins, .. }: &ClaimState, rules: &Rules) -> Founded<()> {
    let Some(size) = claim.smelter.map(|smelter| smelter.size) else { return Ok(()) };
    let will_be_of_use = buried_veins.iter().any(|vein| check_smelter(size, &vein.deposit, rules).is_ok());
    match check_smelter_at(claim, size, rules) {
        Err(why) if !will_be_of_use => contradiction(
            Subject::Smelter,
            format!("the smelter is no use. {why}"),
            "Change its size or the find, or take it out.",
        ),
        _ => Ok(()),
    }
}

/// Every typed value must be one that its dice can show, whether or not it is ever used.
fn check_the_dice(spec: &MineSpec, deposit: &Deposit, rules: &Rules) -> Founded<()> {
    let kinds: Vec<_> = deposit.gems().map(|(gem, _)| gem).collect();
    for (&name, values) in &spec.dice {
        for (nth, &value) in values.iter().enumerate() {
            let fixed = rules.roll(name).0.or(rules.widest_dice(name));
            let dice = fixed.or_else(|| dice_for_stones(name, nth, &kinds, rules));
            if let Some(Err(why)) = dice.map(|dice| dice.read(value)) {
                let remedy =
                    "Give the total of the dice, before any sum or product. Stones are rolled in alphabetical order.";
                let remedy =
                    if fixed.is_some() { "Give the total of the dice, before any sum or product." } else { remedy };
                return contradiction(Subject::Die(name, nth), format!("{}: {why}", name.table()), remedy);
            }
        }
    }
    Ok(())
}

/// The ground is level unless the sheet says otherwise or has an adit, whatever the map shows there.
fn plot(spec: &MineSpec, tenure: Tenure, region: &Region) -> Plot {
    let (land, site) = (&spec.land, spec.site);
    spec.plot.unwrap_or_else(|| {
        let placed = land.area.map(|area| region.plot(area));
        let usual = [Country::Settled, Country::Frontier, Country::Wild][tenure as usize];
        let country = land.country.or(placed.map(|plot| plot.country)).unwrap_or(usual);
        Plot {
            area: land.area.unwrap_or_else(|| region.area_like(country, site.rock, site.is_placer())),
            country,
            miles_to_town: land.miles_to_town.or(placed.map(|plot| plot.miles_to_town)).unwrap_or(USUAL_MILES),
            relief: land.relief.or_else(|| ground_for_an_adit(spec)).unwrap_or_default(),
        }
    })
}

fn check_the_belongings(spec: &MineSpec, deposit: &Deposit) -> Founded<()> {
    let (stock, metal) = (spec.raw.and(&spec.finished), deposit.ore().map(|ore| ore.metal));
    let product = deposit.product().unwrap_or("nothing");
    if stock.coins > Coins::ZERO && metal.is_none() || stock.stones > 0 && deposit.gems().next().is_none() {
        return contradiction(
            Subject::Stock,
            format!("the stock is not of the find, which is {product}"),
            "Give coins for a metal, and stones for gems.",
        );
    }
    if let Some(goods) = spec.standing.goods.filter(|goods| Some(goods.metal()) != metal) {
        return contradiction(
            Subject::Goods,
            format!("{goods} cannot be made of {product}"),
            "Choose goods of the mine's own metal, or leave this out.",
        );
    }
    Ok(())
}

/// Workings that a sheet describes are dry, so the table is put under them if it is rolled any higher.
fn water_table_under(workings: &WorkingsState, dice: &mut ClaimDice) -> f64 {
    let height = roll_water_table(workings.depth(), dice.rules, dice).min(workings.deepest_ft() - 10.0);
    dice.note(format!("{} down", Feet::new(-height)));
    height
}

fn management(spec: &MineSpec, claim: &Claim) -> Management {
    let usual = Foreman::offering(claim, 0);
    let scores = std::array::from_fn(|nth| spec.foremans_scores[nth].unwrap_or(usual.scores[nth]));
    let usual = Management::under(Foreman { name: spec.foremans_name.clone().unwrap_or(usual.name), scores });
    let pay_multiple = spec.pay_multiple.unwrap_or(usual.pay_multiple);
    Management {
        searches: spec.searches_the_crew,
        justice: spec.justice.unwrap_or(usual.justice),
        pay_multiple,
        paid_multiple: pay_multiple,
        ..usual
    }
}
