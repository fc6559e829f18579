//! What a man-week at a find would bring the company, from what anyone can know.

use shiftboss_rules::Rules;
use shiftboss_rules::digging::rate;
use shiftboss_rules::find::{Deposit, Ore, Site};
use shiftboss_rules::land::region::{AreaId, Region};
use shiftboss_rules::money::{metal_worth, monthly_wage};
use shiftboss_rules::people::{Job, Race};
use shiftboss_rules::trade::{Road, haulage};
use shiftboss_rules::units::{Coins, Gp};
use shiftboss_sim::claim::Claim;

/// Whether it is a metal that contracts are posted for.
pub fn is_base(deposit: &Deposit) -> bool {
    deposit.ore().is_some_and(|ore| !ore.metal.is_precious())
}

/// The parts of a man-week's worth, each as a positive sum.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Appraisal {
    /// The multiple of the list price: 1, or a contract's.
    pub multiple: f64,
    pub gross: Gp,
    /// What the smelter or the cutter keeps.
    pub finishing: Gp,
    /// The shares owed to the ruler and to anyone else.
    pub shares: Gp,
    pub haulage: Gp,
}

impl Appraisal {
    pub fn of(deposit: &Deposit, miles: u32, share_percent: u32, multiple: f64, rules: &Rules) -> Self {
        let (list, kept, haulage) = match deposit.ore() {
            Some(ore) => {
                let coins = Coins::new(ore.coins_per_man_week(rules));
                let haulage = haulage(rules, coins, Road { miles, mules: 0, carts: 0 });
                let (kept, haulage) =
                    if ore.needs_smelting() { (rules.town.smelter_percent, haulage) } else { (0, Gp::ZERO) };
                (metal_worth(rules, ore.metal, coins), kept, haulage)
            }
            None => (deposit.stones_of_a_man_week(rules), rules.town.cutter_percent, Gp::ZERO),
        };
        let gross = list.times(multiple);
        let finishing = gross.percent(kept);
        Self { multiple, gross, finishing, shares: (gross - finishing).percent(share_percent.min(100)), haulage }
    }

    /// At the price that contracts usually pay, if there are any for it.
    fn usual(deposit: &Deposit, miles: u32, share_percent: u32, rules: &Rules) -> Self {
        Self::of(deposit, miles, share_percent, usual_multiple(deposit, rules), rules)
    }

    pub fn of_claim(claim: &Claim, rules: &Rules) -> Self {
        Self::usual(&claim.deposit, claim.plot.miles_to_town, claim.ruler_percent, rules)
    }

    /// For ore that nobody has staked yet.
    pub fn of_ore_at(area: AreaId, ore: Ore, region: &Region, rules: &Rules) -> Self {
        let plot = region.plot(area);
        let share = region.ruler.share_percent(rules);
        Self::usual(&Deposit::Ore(ore), plot.miles_to_town, if plot.country.is_ruled() { share } else { 0 }, rules)
    }

    /// Before wages.
    pub fn net(self) -> Gp {
        self.gross - self.finishing - self.shares - self.haulage
    }
}

pub fn usual_multiple(deposit: &Deposit, rules: &Rules) -> f64 {
    deposit.ore().and_then(|ore| rules.contract_multiples.get(ore.metal)).map_or(1.0, |multiple| f64::from(*multiple))
}

/// The man-weeks that one of this race does in a week at this site.
pub fn pace(race: Race, site: Site, rules: &Rules) -> f64 {
    if site.is_placer() { 1.0 } else { rate(rules, race, site.rock) / rate(rules, Race::Human, site.rock) }
}

pub fn weekly_wage(race: Race, rules: &Rules) -> Gp {
    monthly_wage(rules, race, Job::Dig).times(0.25)
}

/// What one miner leaves the company in a week, after his wage, where a man-week brings this much.
pub fn weekly_gain(race: Race, site: Site, man_week: Gp, rules: &Rules) -> Gp {
    man_week.times(pace(race, site, rules)) - weekly_wage(race, rules)
}
