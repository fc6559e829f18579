//! A campaign's open claims, each with what it would bring and who wants its metal.

use super::{Order, PlayersView};
use shiftboss_campaign::appraisal::{Appraisal, is_base, pace, usual_multiple};
use shiftboss_campaign::contracts::Contract;
use shiftboss_campaign::order::CompanyOrder;
use shiftboss_campaign::stakes::Reading;
use shiftboss_campaign::view::CampaignView;
use shiftboss_rules::Rules;
use shiftboss_rules::digging::{Rock, rate};
use shiftboss_rules::find::{Metal, Ore, Site};
use shiftboss_rules::land::region::AreaId;
use shiftboss_rules::money::metal_worth;
use shiftboss_rules::people::Race;
use shiftboss_rules::units::{Coins, Feet, Gp, ManWeeks};
use shiftboss_rules::words::{count, listed};
use shiftboss_sim::claim::Stage;
use shiftboss_sim::common::ids::{ClaimId, PassageId};
use shiftboss_sim::ore::market::Quote;
use shiftboss_sim::view::mine::MineView;
use std::collections::BTreeSet;
use std::sync::Arc;

/// Metal dug for a contract that is not yet posted counts for this much of its worth.
const FUTURE_CONTRACT_WEIGHT: f64 = 0.5;

/// Who will buy what a claim yields.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Demand {
    /// Precious metal and stones always sell.
    Anyone,
    /// A contract wants this many man-weeks more than is in stock.
    Signed(f64),
    /// A contract on offer would need this many more man-weeks.
    Offered(f64),
    /// This many more man-weeks would fill a typical contract next quarter.
    Later(f64),
}

#[derive(Clone, Copy)]
pub struct Prospect<'a> {
    pub mine: &'a MineView,
    pub appraisal: Appraisal,
    pub demand: Demand,
    /// In man-weeks: what the shaft still takes, what the rubble does, and a guess at what the vein has left.
    pub shaft: f64,
    pub rubble: f64,
    pub life: f64,
    pub miners: usize,
}

impl PlayersView {
    /// The smelted metal that the stock of every mine would make.
    pub fn metal_in_stock(&self, metal: Metal) -> Coins {
        let of_it = |mine: &Arc<MineView>| {
            let (ore, stock) = (mine.claim.deposit.ore().filter(|ore| ore.metal == metal)?, &mine.affairs.stock);
            Some(stock.finished.coins + stock.raw.coins.times(self.yield_of(ore)))
        };
        self.mines.iter().filter_map(of_it).sum()
    }

    /// The man-weeks that it takes to dig this much rock.
    pub fn work_to_dig(&self, cu_ft: f64, rock: Rock) -> f64 {
        cu_ft / (rate(&self.rules, Race::Human, rock) * f64::from(self.options.work_days))
    }

    /// The man-weeks that a shaft of the average depth takes there.
    pub fn usual_shaft_at(&self, area: AreaId) -> f64 {
        self.work_to_dig(
            Feet::new(self.rules.depth.feet.mean()).cubic_feet(),
            self.land.region.area(area).terrain.rock(),
        )
    }

    fn yield_of(&self, ore: Ore) -> f64 {
        if ore.needs_smelting() { 1.0 - f64::from(self.rules.town.smelter_percent) / 100.0 } else { 1.0 }
    }

    /// The man-weeks at this ore that would bring the stock up to so much metal.
    pub fn work_for(&self, coins: Coins, ore: Ore) -> f64 {
        let short = (coins - self.metal_in_stock(ore.metal)).get().max(0.0);
        short / (ore.coins_per_man_week(&self.rules) * self.yield_of(ore)).max(0.001)
    }

    /// What all the stock would fetch at the list price, after shares.
    pub fn stock_at_list(&self) -> Gp {
        let fetches = |mine: &Arc<MineView>| {
            let stock = &mine.affairs.stock;
            stock.via_town.map_or(Gp::ZERO, Quote::net).max(stock.as_it_is).percent(100 - mine.claim.ruler_percent)
        };
        self.mines.iter().map(fetches).sum()
    }
}

impl<'a> Prospect<'a> {
    pub fn of(mine: &'a MineView, view: &PlayersView, campaign: &CampaignView) -> Self {
        let (claim, rules, stake) = (&mine.claim, &*view.rules, campaign.stake(mine.claim.id));
        let usual = usual_multiple(&claim.deposit, rules);
        let (demand, multiple) =
            claim.deposit.ore().filter(|_| is_base(&claim.deposit)).map_or((Demand::Anyone, 1.0), |ore| {
                let unfilled = |contract: &Contract| {
                    Some((view.work_for(contract.wanted(), ore), contract.multiple)).filter(|it| it.0 > 0.0)
                };
                let offered = campaign.company.contracts_on_offer().find(|(_, contract)| contract.metal == ore.metal);
                let signed = campaign.contract_for(ore.metal);
                match (signed.and_then(unfilled), offered.and_then(|(_, contract)| unfilled(contract))) {
                    (Some((work, multiple)), _) => (Demand::Signed(work), multiple),
                    (None, Some((work, multiple))) => (Demand::Offered(work), multiple),
                    (None, None) => {
                        let next = campaign.company.usual_contract(view.now, rules).get()
                            / (metal_worth(rules, ore.metal, Coins::whole(1)).get() * usual).max(1e-6);
                        let spoken_for = signed.or(offered.map(|it| it.1)).map_or(Coins::ZERO, Contract::wanted);
                        (Demand::Later(view.work_for(Coins::new(next) + spoken_for, ore)), usual)
                    }
                }
            });
        let shares = claim.ruler_percent + mine.affairs.dues.levies.iter().map(|levy| levy.percent).sum::<u32>();
        let unsunk =
            if claim.stage == Stage::Sinking { mine.depth - mine.passage(PassageId::FIRST).dug } else { Feet::ZERO };
        let used = (mine.tally.worked + stake.rush.map_or(ManWeeks::ZERO, |rush| rush.dug)).get();
        let life = Reading::work_left(stake.reading, used);
        let rubble: Feet = mine.heaps.iter().map(|heap| heap.span.length()).sum();
        let rubble_cu_ft = rubble.get() * f64::from(rules.chain.rubble_cu_ft_per_ft);
        Self {
            mine,
            appraisal: Appraisal::of(&claim.deposit, claim.plot.miles_to_town, shares, multiple, rules),
            shaft: view.work_to_dig(unsunk.cubic_feet(), claim.site.rock),
            rubble: view.work_to_dig(rubble_cu_ft, Rock::VerySoft),
            miners: campaign.crew_of(claim.id).count(),
            demand,
            life,
        }
    }

    pub fn id(&self) -> ClaimId {
        self.mine.claim.id
    }

    pub fn a_man_week(&self) -> Gp {
        self.appraisal.net().rounded()
    }

    /// What a man-week spent on it now is worth, with the shaft, the rubble and the wait for a buyer counted against it.
    pub fn promise(&self) -> f64 {
        let haste = match self.demand {
            Demand::Anyone | Demand::Signed(_) | Demand::Offered(_) => 1.0,
            Demand::Later(0.0) => 0.1,
            Demand::Later(_) => FUTURE_CONTRACT_WEIGHT,
        };
        self.appraisal.net().get() * haste * self.life / (self.life + self.shaft + self.rubble).max(1.0)
    }

    /// Describes the digging needed before there is ore. The text starts with a space, or is empty.
    pub fn unpaid_work_in_words(&self) -> String {
        let part = |(name, work): (&str, f64)| {
            (work > 0.0).then(|| format!("{} for the {name}", count(work.ceil() as i64, "man-week")))
        };
        let parts: Vec<_> = [("shaft", self.shaft), ("rubble", self.rubble)].into_iter().filter_map(part).collect();
        if parts.is_empty() { String::new() } else { format!(" It first takes {}, with no ore.", listed(&parts)) }
    }

    pub fn demand_in_words(&self) -> String {
        let man_weeks = |work: f64| count(work.ceil() as i64, "man-week");
        match self.demand {
            Demand::Anyone => "It sells with no contract.".into(),
            Demand::Signed(work) => format!("Your contract needs {} more.", man_weeks(work)),
            Demand::Offered(work) => format!("A contract on offer would need {}.", man_weeks(work)),
            Demand::Later(0.0) => "There is enough in stock for the next contract too.".into(),
            Demand::Later(_) => "No contract needs more of it now.".into(),
        }
    }

    /// Sends everyone who is free to go.
    pub fn send_the_crew(&self, campaign: &CampaignView) -> Option<Order> {
        let free = campaign.on_the_roll().filter(|miner| !miner.is_trapped && miner.place.claim() != Some(self.id()));
        let who: BTreeSet<_> = free.map(|miner| miner.worker.id).collect();
        (!who.is_empty()).then(|| Order::Company(CompanyOrder::Send(who, self.id())))
    }
}

/// The most promising first.
pub fn prospects<'a>(view: &'a PlayersView, campaign: &CampaignView) -> Vec<Prospect<'a>> {
    let open = view.mines.iter().filter(|mine| !mine.claim.stage.is_over());
    let mut found: Vec<_> = open.map(|mine| Prospect::of(mine, view, campaign)).collect();
    found.sort_by(|a, b| b.promise().total_cmp(&a.promise()));
    found
}

/// The man-weeks that the whole crew does in a week, in soft rock.
pub fn crews_pace(campaign: &CampaignView, rules: &Rules) -> f64 {
    campaign.on_the_roll().map(|miner| pace(miner.worker.race, Site::default(), rules)).sum()
}

/// The weeks that the whole crew would take to fill a contract from the best claims for it. None if they would run out.
pub fn weeks_to_fill(
    contract: &Contract,
    prospects: &[Prospect],
    view: &PlayersView,
    campaign: &CampaignView,
) -> Option<f64> {
    let (mut left, mut work) = (1.0, 0.0);
    if view.metal_in_stock(contract.metal) >= contract.wanted() {
        return Some(0.0);
    }
    for prospect in prospects {
        let Some(ore) = prospect.mine.claim.deposit.ore().filter(|ore| ore.metal == contract.metal) else { continue };
        let whole = view.work_for(contract.wanted(), ore);
        work += prospect.shaft + prospect.rubble + prospect.life.min(left * whole);
        left -= prospect.life / whole;
        if left <= 0.0 {
            return Some(work / crews_pace(campaign, &view.rules).max(0.1));
        }
    }
    None
}

/// The weeks of work that the signed contracts still need, with a little for the road to each.
pub fn weeks_promised(prospects: &[Prospect], view: &PlayersView, campaign: &CampaignView) -> f64 {
    let open = campaign.open_contracts();
    open.filter_map(|contract| weeks_to_fill(contract, prospects, view, campaign))
        .filter(|weeks| *weeks > 0.0)
        .map(|weeks| weeks + 0.3)
        .sum()
}
