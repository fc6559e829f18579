//! Turns what a sheet says into the state of a new game or a new claim, rolling whatever it leaves out.

mod laying;
mod prospectus;

pub use prospectus::{Contradiction, GivenLife, GivenWorkings, Leg, Prospectus, Subject};

use super::books::Books;
use super::cave_in::Roof;
use super::claim::{Claim, ClaimId, Life, Stage, Tenure};
use super::crew::Hirings;
use super::dice::{ClaimDice, DiceCup, stable_hash};
use super::dues::Dues;
use super::finishing::Works;
use super::hazards::{Hidden, Perils};
use super::journal::Journal;
use super::management::{Foreman, Management};
use super::office::{Hazard, Options, Rulebook};
use super::payroll::Pay;
use super::prospecting::{Land, Search};
use super::rubble::Rubble;
use super::state::{Affairs, ClaimState, State, WorkerState};
use super::stock::{Stock, Takings};
use super::theft::Guile;
use super::trade::check_smelter;
use super::water::{Water, roll_water_table};
use super::workings::{Drift, Workings};
use crate::land::region::{Plot, Region};
use crate::rules::Rules;
use crate::rules::calendar::ShiftNumber;
use crate::rules::claim::Country;
use crate::rules::digging::roll_depth;
use crate::rules::find::{Chosen, Deposit, Site, roll_deposit, roll_life};
use crate::rules::gems::dice_for_stones;
use crate::rules::rolls::Roller;
use crate::rules::units::{Coins, Feet, Gp, ManWeeks};
use prospectus::{Founded, contradiction};
use std::collections::BTreeMap;
use std::sync::Arc;
use unicode_normalization::UnicodeNormalization;

/// A mine that a sheet does not place is this far from town.
const USUAL_MILES: u32 = 4;

/// The `nth` find of a seed, with its depth and its life. The first is the one that an empty sheet gets.
pub fn roll_find(site: Site, seed: u64, nth: u32, rules: &Rules) -> (Deposit, Feet, ManWeeks) {
    let (cup, log) = (&mut DiceCup::new(seed, BTreeMap::new()), &mut Vec::new());
    let dice = &mut ClaimDice { cup, log, rules, claim: ClaimId(nth), shift: ShiftNumber(0) };
    let double_zero_is_doubles = Options::default().double_zero_is_doubles;
    (
        roll_deposit(site, &Chosen::default(), rules, dice),
        roll_depth(rules, dice),
        roll_life(site, double_zero_is_doubles, rules, dice),
    )
}

impl Prospectus {
    fn name(&self) -> String {
        self.name.clone().unwrap_or_else(|| if self.site.is_placer() { "The Placer" } else { "The Mine" }.into())
    }

    /// From the name's letters alone, so that a curly apostrophe or another way of storing an accent changes nothing.
    fn public_seed(&self) -> u64 {
        stable_hash(
            &self
                .name()
                .nfkd()
                .filter(|letter| letter.is_alphanumeric())
                .flat_map(char::to_lowercase)
                .collect::<String>(),
        )
    }

    pub fn region(&self) -> Region {
        let mut region = Region::drawn_from(self.land.seed.unwrap_or_else(|| self.public_seed()));
        // A sheet's ruler is strong unless it says otherwise, by word or by his share.
        let by_the_sheet = self.plot.is_none().then(|| self.ruler_percent.is_none_or(|percent| percent > 30));
        region.ruler.strong = self.land.ruler_is_strong.or(by_the_sheet).unwrap_or(region.ruler.strong);
        region.ruler.name = self.land.ruler_name.clone().unwrap_or(region.ruler.name);
        region
    }

    pub fn found(&self, seed: u64, rules: Arc<Rules>) -> Founded<(State, Journal)> {
        let (shift, mut land) = (ShiftNumber(0), Land::unsearched(self.region()));
        let (mut cup, mut journal) = (DiceCup::new(seed, self.dice.clone()), Journal::default());
        cup.settled.clone_from(&self.settled);
        let mut dice = ClaimDice { cup: &mut cup, log: &mut journal.rolls, rules: &rules, claim: ClaimId(0), shift };
        let claim = Founding { prospectus: self, options: &self.options, region: &land.region, rules: &rules }
            .stake(&mut dice)?;
        cup.by_hand.clone_from(&self.by_hand);
        land.searches.clone_from(&self.land.searches);
        land.searches.entry(claim.claim.plot.area).or_insert(1);
        if let Some((area, kind)) = self.land.search {
            let terms = land.terms(area, kind, (&self.owner, self.sky, shift), &rules);
            let terms = terms.or_else(|why| {
                contradiction(
                    Subject::Search,
                    format!("{area} cannot be searched. {why}"),
                    "Choose another area, or leave this out.",
                )
            })?;
            land.search = Some(Search { area, kind, ends: ShiftNumber(terms.shifts), terms, deep: self.site.deep });
        }
        let (mut hirings, mut workers) = (Hirings::default(), Vec::new());
        for (nth, hiring) in self.crew.iter().enumerate().filter(|_| !claim.claim.stage.is_over()) {
            let guile = Guile { spy: self.spies.contains(&nth), ..Guile::default() };
            let hired = hiring.workers(&claim.claim, &mut hirings).into_iter();
            workers.extend(hired.map(|worker| WorkerState {
                worker,
                post: hiring.post,
                pay: Pay::starting(shift),
                guile: guile.clone(),
                hurt: None,
                caught: None,
            }));
        }
        let rulebook = Rulebook { rules: rules.clone(), options: self.options.clone(), is_a_campaign: false };
        let books = Books { purse: self.purse.map(Gp::to_the_hundredth), ..Books::default() };
        let (owner, sky, hirings) = (self.owner, self.sky, hirings.0);
        Ok((
            State { shift, rulebook, dice: cup, books, hirings, owner, land, sky, claims: vec![claim], workers },
            journal,
        ))
    }

    /// Every typed value must be one that its dice can show, whether or not it is ever used.
    fn check_dice(&self, deposit: &Deposit, rules: &Rules) -> Founded<()> {
        let kinds: Vec<_> = deposit.gems().map(|(gem, _)| gem).collect();
        for (&name, values) in &self.dice {
            for (nth, &value) in values.iter().enumerate() {
                let fixed = rules.roll(name).0.or(rules.widest_dice(name));
                let dice = fixed.or_else(|| dice_for_stones(name, nth, &kinds, rules));
                if let Some(Err(why)) = dice.map(|dice| dice.read(value)) {
                    let remedy = "Give the total of the dice, before any sum or product. Stones are rolled in alphabetical order.";
                    let remedy =
                        if fixed.is_some() { "Give the total of the dice, before any sum or product." } else { remedy };
                    return contradiction(Subject::Die(name, nth), format!("{}: {why}", name.table()), remedy);
                }
            }
        }
        Ok(())
    }
}

/// One claim being staked.
pub struct Founding<'a> {
    pub prospectus: &'a Prospectus,
    pub options: &'a Options,
    pub region: &'a Region,
    pub rules: &'a Rules,
}

impl Founding<'_> {
    pub fn stake(&self, dice: &mut ClaimDice) -> Founded<ClaimState> {
        let (given, rules, site) = (self.prospectus, self.rules, self.prospectus.site);
        let deposit = roll_deposit(site, &given.chosen, rules, dice);
        given.check_dice(&deposit, rules)?;
        self.check_belongings(&deposit)?;
        let tenure =
            given.tenure.unwrap_or(if given.ruler_percent.is_some() { Tenure::Charter } else { Tenure::Title });
        let plot = self.plot(tenure);
        let (workings, segments) = self.lay_out(dice.claim, (!site.deep).then_some(plot.relief), dice)?;
        let total = match given.life {
            _ if deposit == Deposit::Barren => ManWeeks::ZERO,
            Some(GivenLife::Left(left)) => left,
            Some(GivenLife::Whole(whole)) => self.deduct_workings(whole, &workings, &deposit)?,
            None => roll_life(site, self.options.double_zero_is_doubles, rules, dice),
        };
        let stage = match () {
            _ if deposit == Deposit::Barren => Stage::Barren,
            _ if total == ManWeeks::ZERO => Stage::PlayedOut,
            _ if workings.sunk < workings.depth => Stage::Sinking,
            _ if workings.drifts.iter().all(Drift::has_run_out) => Stage::RunOut,
            _ => Stage::Working,
        };
        let usual_share = self.region.ruler.share_percent(rules);
        let claim = Claim {
            id: dice.claim,
            name: given.name(),
            scenery_seed: given.public_seed(),
            site,
            plot,
            deposit,
            tenure,
            ruler_percent: given.ruler_percent.unwrap_or(if tenure == Tenure::Charter { usual_share } else { 0 }),
            stage,
            ended: stage.is_over().then_some(dice.shift),
            crew_paid_off: stage.is_over(),
            equipped: given.workings.is_some(),
            mules: given.mules,
            smelter: given.smelter,
            scatter_tailings: given.scatter_tailings,
            dead: Vec::new(),
            closed: Default::default(),
            delving: Default::default(),
        };
        Ok(ClaimState {
            affairs: self.affairs(&claim, self.hidden(&workings, dice)?),
            life: Life { total, worked: ManWeeks::ZERO },
            lengths: self.timber(&workings)?,
            shoring: given.shoring.clone(),
            rubble: Rubble::default(),
            roof: Roof::default(),
            stock: Stock::opening(given.raw.clone(), given.finished.clone()),
            claim,
            workings,
            segments,
        })
    }

    /// The ground is level unless the sheet says otherwise, whatever the map shows there.
    fn plot(&self, tenure: Tenure) -> Plot {
        let (land, site) = (&self.prospectus.land, self.prospectus.site);
        self.prospectus.plot.unwrap_or_else(|| {
            let placed = land.area.map(|area| self.region.plot(area));
            let usual = [Country::Settled, Country::Frontier, Country::Wild][tenure as usize];
            let country = land.country.or(placed.map(|plot| plot.country)).unwrap_or(usual);
            Plot {
                area: land.area.unwrap_or_else(|| self.region.area_like(country, site.rock, site.is_placer())),
                country,
                miles_to_town: land.miles_to_town.or(placed.map(|plot| plot.miles_to_town)).unwrap_or(USUAL_MILES),
                relief: land.relief,
            }
        })
    }

    fn check_belongings(&self, deposit: &Deposit) -> Founded<()> {
        let given = self.prospectus;
        if let Some(Err(why)) = given.smelter.map(|smelter| check_smelter(smelter.size, deposit, self.rules)) {
            return contradiction(
                Subject::Smelter,
                format!("the smelter is no use. {why}"),
                "Change its size or the find, or take it out.",
            );
        }
        let (stock, metal) = (given.raw.and(&given.finished), deposit.ore().map(|ore| ore.metal));
        let product = deposit.product().unwrap_or("nothing");
        if stock.coins > Coins::ZERO && metal.is_none() || stock.stones > 0 && deposit.gems().next().is_none() {
            return contradiction(
                Subject::Stock,
                format!("the stock is not of the find, which is {product}"),
                "Give coins for a metal, and stones for gems.",
            );
        }
        if let Some(goods) = given.standing.goods.filter(|goods| Some(goods.metal()) != metal) {
            return contradiction(
                Subject::Goods,
                format!("{goods} cannot be made of {product}"),
                "Choose goods of the mine's own metal, or leave this out.",
            );
        }
        Ok(())
    }

    fn hidden(&self, workings: &Workings, dice: &mut ClaimDice) -> Founded<Hidden> {
        let given = self.prospectus;
        if let Some((nth, pocket)) =
            given.pockets.iter().enumerate().find(|(_, pocket)| pocket.at <= workings.drift(pocket.face).dug)
        {
            let what = format!("face {} is already {} in", pocket.face, workings.drift(pocket.face).dug);
            return contradiction(
                Subject::Pocket(nth),
                what,
                "Put it further along the drift, or make it one of the events.",
            );
        }
        if let Some(nth) = given.openings.iter().position(|open| open.spot.at > workings.dug(open.spot.passage)) {
            let passage = given.openings[nth].spot.passage;
            let what = format!("{passage} is only {} long, so this cannot lie open", workings.dug(passage));
            return contradiction(Subject::Opening(nth), what, "Bring it within the workings, or let it be shut.");
        }
        let water_table_ft = given.water_table_ft.unwrap_or_else(|| {
            (self.options.hazards.contains(&Hazard::Water) && !given.site.is_placer()).then(|| {
                let height = roll_water_table(workings, self.rules, dice);
                // Workings that the sheet describes as they are, are dry.
                let height = height.min(workings.deepest_ft() - 10.0);
                dice.note(format!("{} down", Feet::new(-height)));
                height
            })
        });
        let mut script = given.events.clone();
        script.sort_by_key(|event| event.week);
        Ok(Hidden { water_table_ft, pockets: given.pockets.clone(), script, ..Hidden::default() })
    }

    fn affairs(&self, claim: &Claim, hidden: Hidden) -> Affairs {
        let (given, usual) = (self.prospectus, Foreman::offering(claim, 0));
        let scores = std::array::from_fn(|nth| given.foremans_scores[nth].unwrap_or(usual.scores[nth]));
        let mut management =
            Management::under(Foreman { name: given.foremans_name.clone().unwrap_or(usual.name), scores });
        management.searches = given.searches_the_crew;
        management.justice = given.justice.unwrap_or(management.justice);
        (management.pay_multiple, management.paid_multiple) =
            (given.pay_multiple.unwrap_or(1), given.pay_multiple.unwrap_or(1));
        let mut dues = Dues::default();
        dues.declared_percent = given.declared_percent.unwrap_or(100);
        Affairs {
            takings: Takings::default(),
            works: Works { carts: given.carts, ..Works::default() },
            dues,
            secrecy: given.secrecy,
            management,
            water: Water { pumps: given.pumps, ..Water::default() },
            perils: Perils { landmarks: self.prospectus.openings.clone(), ..Perils::default() },
            hidden,
            standing: given.standing.clone(),
        }
    }
}
