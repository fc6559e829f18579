//! What a campaign's company has to decide, each with the orders that would settle it.

use super::{Alert, Destination, Kind, Remedy, Trouble};
use crate::campaign::appraisal::{Appraisal, weekly_gain, weekly_wage};
use crate::campaign::contracts::Contract;
use crate::campaign::miners::{Miner, WEEKS_WAITED, Whereabouts};
use crate::campaign::offers::Offer;
use crate::campaign::policy::{Policy, Searching};
use crate::campaign::stakes::resale_price;
use crate::campaign::{Campaign, CompanyOrder};
use crate::game::budget::Budget;
use crate::game::prospects::{Demand, Prospect, prospects, weeks_promised, weeks_to_fill};
use crate::game::{Order, PlayersView};
use crate::rules::calendar::{SHIFTS_PER_DAY, SHIFTS_PER_WEEK, ShiftNumber, WEEKS_PER_QUARTER};
use crate::rules::campaign::Asset;
use crate::rules::find::Metal;
use crate::rules::people::Race;
use crate::rules::units::Gp;
use crate::rules::words::{agree, capitalised, count, listed};
use crate::sim::claim::ClaimId;
use crate::sim::crew::WorkerId;

/// How long before a payment or a contract's close a shortfall is warned of.
const WEEKS_OF_WARNING: f64 = 2.0;
const MOST_CLAIMS_OFFERED: usize = 3;
/// Another claim is urged only if it promises this much more, since the road takes days.
const WORTH_MOVING: f64 = 1.3;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Concern {
    /// By the last of those who died together.
    Death(WorkerId),
    CanPayOff,
    /// Of the payment due in this week.
    Short(u32),
    Missed(u32),
    Audit(ShiftNumber),
    Find(ClaimId),
    /// Whether there is anywhere to send them.
    Idle(bool),
    /// From the first, to the second.
    BetterElsewhere(ClaimId, ClaimId),
    /// Those that close in this week.
    Contracts(u32),
    /// By the offer's id, as are the next two.
    CanBeFilled(u32),
    Applicant(u32),
    ForSale(u32),
    Behind(Metal),
    Tempted(WorkerId),
    Rush(ClaimId),
    CanGrow(Asset),
    NotSearching,
}

impl Concern {
    /// Whether it is good news.
    pub fn is_a_chance(self) -> bool {
        let is_an_offer =
            matches!(self, Self::Contracts(_) | Self::CanBeFilled(_) | Self::Applicant(_) | Self::ForSale(_));
        is_an_offer || matches!(self, Self::CanPayOff | Self::Find(_) | Self::BetterElsewhere(..))
    }
}

struct Board<'a> {
    view: &'a PlayersView,
    campaign: &'a Campaign,
    prospects: Vec<Prospect<'a>>,
    /// Nothing dearer is urged.
    spare: Gp,
}

pub(super) fn concerns(view: &PlayersView, campaign: &Campaign) -> Vec<Trouble> {
    let prospects = prospects(view, campaign);
    let board = Board { view, campaign, spare: Budget::of(&prospects, view, campaign).spare(), prospects };
    let mut found: Vec<_> = board
        .deaths()
        .into_iter()
        .chain(board.the_debt())
        .chain(board.audit())
        .chain(board.finds())
        .chain(board.contracts())
        .collect();
    if found.iter().all(|trouble| !matches!(trouble.kind, Kind::Company(Concern::Find(_)))) {
        found.extend(board.idle().or_else(|| board.better_elsewhere()));
    }
    found.extend(board.behind().chain(board.tempted()).chain(board.rushes()));
    found.extend(board.applicants().chain(board.for_sale()).chain(board.not_searching()).chain(board.can_grow()));
    found
}

fn concern(
    (concern, alert, destination): (Concern, Alert, Destination),
    title: &'static str,
    text: String,
    remedies: impl IntoIterator<Item = Remedy>,
) -> Trouble {
    let (kind, remedies) = (Kind::Company(concern), remedies.into_iter().collect());
    Trouble { claim: ClaimId::COMPANY, kind, alert, destination, title: Some(title), text, remedies }
}

fn order(label: impl Into<String>, order: CompanyOrder) -> Remedy {
    Remedy::new(label, [Order::Company(order)])
}

pub(super) fn sell_everything(view: &PlayersView) -> Option<Remedy> {
    let fetches = Gp::new(view.stock_at_list().get().floor());
    let remedy = order(format!("Sell all the stock: about {fetches}"), CompanyOrder::SellEverything);
    (fetches > Gp::ZERO).then(|| {
        remedy.on_terms("What no contract wants goes at the list price.").doubtful_if(fetches < Gp::whole(100))
    })
}

impl Board<'_> {
    fn is_recent(&self, shift: ShiftNumber) -> bool {
        self.view.now.0.saturating_sub(shift.0) < SHIFTS_PER_DAY
    }

    fn send(&self, label: String, prospect: &Prospect) -> Option<Remedy> {
        let product = prospect.mine.claim.deposit.product().unwrap_or_default();
        let terms = format!(
            "{}, about {} a man-week. {}",
            capitalised(product),
            prospect.a_man_week(),
            prospect.demand_in_words()
        );
        Some(Remedy::new(label, [prospect.send_the_crew(self.campaign)?]).on_terms(terms))
    }

    fn ways_to_send(&self) -> impl Iterator<Item = Remedy> {
        let to = |prospect: &Prospect| self.send(format!("To {}", prospect.mine.claim.name), prospect);
        let (bought, unasked): (Vec<&Prospect>, Vec<_>) = self.prospects.iter().partition(|it| {
            matches!(it.demand, Demand::Signed(_)) || it.demand == Demand::Anyone && it.id() == self.prospects[0].id()
        });
        bought.into_iter().chain(unasked).filter_map(to).take(MOST_CLAIMS_OFFERED)
    }

    fn deaths(&self) -> Option<Trouble> {
        let is_just_dead = |miner: &&Miner| matches!(miner.place, Whereabouts::Dead(died) if self.is_recent(died));
        let dead: Vec<_> = self.campaign.miners.iter().filter(is_just_dead).collect();
        let (last, now) = (dead.iter().max_by_key(|miner| miner.history.last().map(|deed| deed.0))?, self.view.now);
        let (title, who) = match dead[..] {
            [one] => {
                let served = count(now.weeks_since(one.joined), "week");
                (
                    "A miner is dead",
                    format!("{}, after {served} with the company. {}. {}", one.worker.name, one.in_brief(), one.past),
                )
            }
            _ => {
                let names: Vec<_> = dead.iter().map(|miner| miner.worker.name.clone()).collect();
                ("Miners are dead", format!("{}. The Miners panel has their histories.", listed(&names)))
            }
        };
        let paid = Gp::new(self.view.rules.labour.blood_money_gp * dead.len() as f64);
        let text = format!("{who}\nThe kin are paid {paid}, and for a quarter fewer will ask you for work.");
        Some(concern((Concern::Death(last.worker.id), Alert::Pause, Destination::Miners), title, text, None))
    }

    /// The first thing that a growing company wants, once the purse holds it and the next payment too.
    fn can_grow(&self) -> Option<Trouble> {
        let (campaign, rules) = (self.campaign, &self.view.rules);
        let is_full = campaign.on_the_roll().count() >= campaign.bunks(rules);
        let wanted = [Some(Asset::Smelter), is_full.then_some(Asset::Bunkhouse), Some(Asset::Mules)];
        let asset = wanted.into_iter().flatten().find(|asset| campaign.can_buy(*asset))?;
        let price = Gp::new(rules.assets[asset].gp);
        let has_time = campaign.debt.payments.len() != 1 && !campaign.venture.is_scenario() && self.view.now.0 > 0;
        (has_time && self.spare >= price).then(|| {
            let buy =
                order(format!("{}: {price}", asset.title()), CompanyOrder::Buy(asset)).on_terms(asset.meaning(rules));
            let text = "The payments grow, and so must the company. Town has more to buy.".into();
            concern((Concern::CanGrow(asset), Alert::Flag, Destination::Town), "Money to spare", text, [buy])
        })
    }

    fn the_debt(&self) -> Option<Trouble> {
        let (debt, purse) = (&self.campaign.debt, self.view.purse());
        let due = debt.next()?;
        let of = |concern| (concern, Alert::Pause, Destination::Company);
        let otherwise = if debt.can_wait() { "the lender will wait, at interest" } else { "the lender will foreclose" };
        if let Some(missed) =
            debt.missed.last().filter(|missed| self.is_recent(ShiftNumber(missed.week * SHIFTS_PER_WEEK)))
        {
            let text = format!(
                "You were {} short. The next payment is now {}, and if that is short {otherwise}.",
                missed.gp, due.gp
            );
            return Some(concern(of(Concern::Missed(missed.week)), "A payment is missed", text, None));
        }
        if purse >= debt.owed() {
            let pay = order(format!("Pay it all: {}", debt.owed()), CompanyOrder::PayOff);
            return Some(concern(
                of(Concern::CanPayOff),
                "The debt can be paid",
                "The purse holds all that you still owe.".into(),
                [pay],
            ));
        }
        (purse < due.gp && self.view.now.weeks_until(due.week) <= WEEKS_OF_WARNING).then(|| {
            let short = Gp::new((due.gp - purse).get().ceil());
            let text = format!("{} is due at the end of week {}, and the purse is {short} short. All the stock is then sold. If that is not enough, {otherwise}.", due.gp, due.week);
            concern(of(Concern::Short(due.week)), "A payment is near", text, None)
        })
    }

    fn audit(&self) -> Option<Trouble> {
        let found_out = self.campaign.found_out.filter(|shift| self.is_recent(*shift))?;
        let text = "His clerks have found the arrears. He has taken them with a fine, and every mine that kept them back. Your standing is gone.";
        Some(concern(
            (Concern::Audit(found_out), Alert::Pause, Destination::Company),
            "The ruler's audit",
            text.into(),
            None,
        ))
    }

    fn finds(&self) -> impl Iterator<Item = Trouble> {
        self.prospects.iter().filter(|prospect| self.campaign.stake(prospect.id()).is_new).map(|prospect| {
            let (claim, rules) = (&prospect.mine.claim, &self.view.rules);
            let lasts = self.campaign.stake(claim.id).reading.map(|reading| format!(" It should last {reading}."));
            let text = format!(
                "{}: {}, about {} a man-week. The shaft will take {}.{} {}",
                claim.name,
                claim.deposit.ore().map_or_else(
                    || claim.deposit.describe(rules),
                    |ore| format!("{} of quality {}", ore.metal, ore.quality)
                ),
                prospect.a_man_week(),
                count(prospect.shaft.ceil() as i64, "man-week"),
                lasts.unwrap_or_default(),
                prospect.demand_in_words()
            );
            let now_at = self.prospects.iter().find(|other| Some(other.id()) == self.campaign.main_claim());
            let leaving = now_at.map_or("They have no other work.".into(), |at| {
                format!("They would leave {}, at {} a man-week.", at.mine.claim.name, at.a_man_week())
            });
            let work = self.send("Send the crew".into(), prospect).map(|remedy| remedy.on_terms(leaving));
            let keep = order("Keep it for later", CompanyOrder::Keep(claim.id))
                .on_terms(format!("{} a week in rent.", Gp::new(rules.claims.rent_gp)));
            let sell = order(format!("Sell it for {}", resale_price(claim, rules)), CompanyOrder::GiveUp(claim.id));
            let is_best = self.prospects[0].id() == claim.id
                && now_at.is_none_or(|at| prospect.promise() > WORTH_MOVING * at.promise())
                && (now_at.is_none_or(|at| !matches!(at.demand, Demand::Signed(_)))
                    || matches!(prospect.demand, Demand::Signed(_) | Demand::Anyone));
            let remedies = match () {
                _ if prospect.a_man_week() < weekly_wage(Race::Human, rules).times(2.0) => {
                    [Some(sell), Some(keep), work]
                }
                _ if is_best => [work, Some(keep), Some(sell)],
                _ => [Some(keep), work, Some(sell)],
            };
            concern(
                (Concern::Find(claim.id), Alert::Pause, Destination::Mine(claim.id)),
                "A new claim",
                text,
                remedies.into_iter().flatten(),
            )
        })
    }

    fn idle(&self) -> Option<Trouble> {
        let idle: Vec<_> = self.campaign.on_the_roll().filter(|miner| miner.place == Whereabouts::InTown).collect();
        let wages: Gp = idle.iter().map(|miner| weekly_wage(miner.worker.race, &self.view.rules)).sum();
        let last = self
            .view
            .mines
            .iter()
            .find(|mine| mine.claim.id == idle.first().map_or(ClaimId::COMPANY, |miner| miner.worker.claim));
        let ended = last
            .filter(|mine| mine.claim.stage.is_over())
            .map(|mine| format!("{} is {}. ", mine.claim.name, mine.claim.stage));
        let has_work = !self.prospects.is_empty();
        let text = format!(
            "{}{} {} in town, at {} a week.{}",
            ended.unwrap_or_default(),
            count(idle.len(), "miner"),
            agree(idle.len(), "waits", "wait"),
            wages.rounded(),
            if has_work { "" } else { " You have no claim to send them to." }
        );
        (!idle.is_empty()).then(|| {
            concern(
                (Concern::Idle(has_work), Alert::Pause, Destination::Company),
                "Idle miners",
                text,
                self.ways_to_send(),
            )
        })
    }

    fn better_elsewhere(&self) -> Option<Trouble> {
        let now_at = self.prospects.iter().find(|prospect| Some(prospect.id()) == self.campaign.main_claim())?;
        // A signed contract comes before metal that nobody has asked for, however rich.
        let signed = self.prospects.iter().find(|it| matches!(it.demand, Demand::Signed(_)));
        let richer = self.prospects.first().filter(|best| best.promise() > WORTH_MOVING * now_at.promise().max(0.0));
        let best = signed.or(richer).filter(|best| best.miners == 0)?;
        let is_settled = self
            .campaign
            .on_the_roll()
            .all(|miner| !miner.is_trapped && !matches!(miner.place, Whereabouts::BoundFor(..)));
        let text = format!("The crew is at {}. {}", now_at.mine.claim.name, now_at.demand_in_words());
        let of = (Concern::BetterElsewhere(now_at.id(), best.id()), Alert::Pause, Destination::Company);
        let is_due = match (now_at.demand, best.demand) {
            (_, Demand::Later(0.0)) => false,
            (Demand::Later(more), Demand::Later(_)) => more == 0.0,
            (Demand::Later(_) | Demand::Offered(_), Demand::Signed(_) | Demand::Anyone) => true,
            (Demand::Later(more), Demand::Offered(_)) => more == 0.0,
            _ => false,
        };
        (is_settled && is_due).then(|| concern(of, "Time to move?", text, self.ways_to_send()))
    }

    /// All of them as they are posted, and later each that a new claim has brought within reach.
    fn contracts(&self) -> impl Iterator<Item = Trouble> {
        let (view, rules) = (self.view, &self.view.rules);
        let promised = weeks_promised(&self.prospects, view, self.campaign);
        let within_reach = |(offer, contract): (&Offer, &Contract)| {
            let weeks = weeks_to_fill(contract, &self.prospects, view, self.campaign)
                .filter(|weeks| *weeks == 0.0 || weeks + promised < view.now.weeks_until(contract.week))?;
            let label =
                format!("Sign for {}: {}", contract.metal, self.campaign.as_signed(contract, rules).price(rules));
            let terms = if weeks == 0.0 {
                "It is all in stock.".into()
            } else {
                format!("About {} of the crew's work.", count(weeks.ceil() as i64, "week"))
            };
            Some((offer.id, contract.week, order(label, CompanyOrder::Take(offer.id)).on_terms(terms)))
        };
        let fillable: Vec<_> = self.campaign.contracts_on_offer().filter_map(within_reach).collect();
        let week = self.campaign.contracts_on_offer().map(|(_, contract)| contract.week).next();
        let are_new = week.filter(|week| view.now.weeks_until(*week) > f64::from(WEEKS_PER_QUARTER) - 1.0);
        let found = match are_new {
            Some(week) => {
                let has_signed = self.campaign.contracts.last().is_some_and(|last| last.week == week);
                let alert = if has_signed && fillable.is_empty() { Alert::Note } else { Alert::Pause };
                let reach = if fillable.is_empty() { " None of those on offer is within reach." } else { "" };
                let next = self.campaign.debt.next().map(|due| format!(" {} is due to the lender then.", due.gp));
                let text = format!(
                    "They close at the end of week {week}, and rivals are bidding.{}{reach}",
                    next.unwrap_or_default()
                );
                let remedies = fillable.into_iter().map(|(.., remedy)| remedy);
                vec![concern((Concern::Contracts(week), alert, Destination::Town), "New contracts", text, remedies)]
            }
            None => {
                let one = |(id, week, remedy)| {
                    let text = format!("Your claims could fill a contract that closes in week {week}.");
                    concern(
                        (Concern::CanBeFilled(id), Alert::Pause, Destination::Town),
                        "A contract within reach",
                        text,
                        [remedy],
                    )
                };
                fillable.into_iter().map(one).collect()
            }
        };
        found.into_iter()
    }

    fn behind(&self) -> impl Iterator<Item = Trouble> {
        self.campaign.contracts.iter().filter(|contract| !contract.is_closed).filter_map(|contract| {
            let left = self.view.now.weeks_until(contract.week);
            let needed = weeks_to_fill(contract, &self.prospects, self.view, self.campaign);
            let of_its_metal =
                |prospect: &&Prospect| prospect.mine.claim.deposit.ore().is_some_and(|ore| ore.metal == contract.metal);
            let claim = self.prospects.iter().find(of_its_metal);
            let is_in_hand =
                needed == Some(0.0) || self.prospects.iter().filter(of_its_metal).any(|prospect| prospect.miners > 0);
            (!is_in_hand && left <= needed.unwrap_or(0.0) + WEEKS_OF_WARNING).then(|| {
                let (metal, week, forfeit) = (contract.metal, contract.week, contract.forfeit(&self.view.rules));
                let text = format!(
                    "Nobody is digging {metal}, and its contract closes in week {week}. The forfeit would be {forfeit}."
                );
                let send = claim.and_then(|prospect| self.send(format!("To {}", prospect.mine.claim.name), prospect));
                // Moving the crew would only put another contract behind.
                let is_busy = self.prospects.iter().any(|it| it.miners > 0 && matches!(it.demand, Demand::Signed(_)));
                let alert = if send.is_some() && !is_busy { Alert::Pause } else { Alert::Flag };
                let send = send.map(|remedy| remedy.doubtful_if(is_busy));
                concern((Concern::Behind(metal), alert, Destination::Company), "A contract is behind", text, send)
            })
        })
    }

    fn tempted(&self) -> impl Iterator<Item = Trouble> {
        self.campaign.on_the_roll().filter_map(|miner| {
            let ((rival, week), id) = (miner.tempted?, miner.worker.id);
            let text = format!(
                "{} has an offer from {}, and will take it in week {week}. {}.",
                miner.worker.name,
                self.campaign.rival(rival),
                miner.in_brief()
            );
            let outbid =
                order(format!("Outbid them: {}", Gp::new(self.view.rules.rivals.tempt_gp)), CompanyOrder::Outbid(id))
                    .doubtful_if(Gp::new(self.view.rules.rivals.tempt_gp) > self.spare);
            Some(concern(
                (Concern::Tempted(id), Alert::Pause, Destination::Miners),
                "A veteran is tempted",
                text,
                [outbid],
            ))
        })
    }

    fn rushes(&self) -> impl Iterator<Item = Trouble> {
        self.prospects.iter().filter_map(|prospect| {
            let (rush, id) = (self.campaign.stake(prospect.id()).rush?, prospect.id());
            let text = format!(
                "{} has {} on the vein of {}, and more each week. What they dig is lost to you.",
                self.campaign.rival(rush.rival),
                count(rush.miners, "miner"),
                prospect.mine.claim.name
            );
            Some(concern(
                (Concern::Rush(id), Alert::Flag, Destination::Mine(id)),
                "A rush",
                text,
                self.send("Send everyone".into(), prospect),
            ))
        })
    }

    fn applicants(&self) -> impl Iterator<Item = Trouble> {
        let rules = &self.view.rules;
        let has_a_bunk = self.campaign.on_the_roll().count() < self.campaign.bunks(rules);
        self.campaign.applicants().filter(move |_| has_a_bunk).map(move |(offer, miner)| {
            let (race, mut terms) =
                (miner.worker.race, format!("The wage is {} a week.", weekly_wage(miner.worker.race, rules)));
            let mut is_dear = true;
            // The crew moves on, so a hire is judged by a middling claim and not by the best.
            if let Some(best) = self.prospects.get(self.prospects.len().saturating_sub(1).min(2) / 2) {
                let [gain, usual] = [race, Race::Human]
                    .map(|race| weekly_gain(race, best.mine.claim.site, best.appraisal.net(), rules));
                terms += &format!(" At {} that leaves you {}.", best.mine.claim.name, gain.rounded());
                is_dear = gain < usual || offer.price > self.spare;
            }
            let hire = order(format!("Hire for {}", offer.price), CompanyOrder::Take(offer.id))
                .on_terms(terms)
                .doubtful_if(is_dear);
            // The first are seen before the clock is started.
            let alert = if offer.week <= WEEKS_WAITED { Alert::Flag } else { Alert::Pause };
            concern(
                (Concern::Applicant(offer.id), alert, Destination::Town),
                "A miner asks for work",
                format!("{}. {}.", miner.worker.name, miner.in_brief()),
                [hire],
            )
        })
    }

    fn for_sale(&self) -> impl Iterator<Item = Trouble> {
        self.campaign.claims_for_sale().map(|(offer, area, ore)| {
            let a_man_week = Appraisal::of_ore_at(area, ore, &self.view.land.region, &self.view.rules).net().rounded();
            let ours = self
                .prospects
                .iter()
                .filter(|prospect| prospect.mine.claim.deposit.ore().is_some_and(|other| other.metal == ore.metal));
            let best = ours.map(Prospect::a_man_week).max();
            let beside = best.map_or(format!("You have no {}.", ore.metal), |best| {
                format!("Your best {} brings {best}.", ore.metal)
            });
            let text = format!(
                "{} of quality {} at {area}, about {a_man_week} a man-week. {beside}",
                capitalised(ore.metal),
                ore.quality
            );
            let alert = if best.is_none_or(|best| best.times(WORTH_MOVING) < a_man_week)
                && self.view.books.can_afford(offer.price)
            {
                Alert::Pause
            } else {
                Alert::Note
            };
            let is_poor = a_man_week < weekly_wage(Race::Human, &self.view.rules).times(3.0);
            let is_dear = offer.price > self.spare || is_poor;
            let buy = order(format!("Buy it for {}", offer.price), CompanyOrder::Take(offer.id)).doubtful_if(is_dear);
            concern((Concern::ForSale(offer.id), alert, Destination::Town), "A claim for sale", text, [buy])
        })
    }

    fn not_searching(&self) -> Option<Trouble> {
        let policy = &self.campaign.policy;
        if policy.searching != Searching::Nowhere
            || self.view.land.search.is_some()
            || self.campaign.venture.is_scenario()
        {
            return None;
        }
        let keep = |searching: Searching, terms: &str| {
            order(
                format!("Keep searching {}", searching.in_words()),
                CompanyOrder::Policy(Policy { searching, ..policy.clone() }),
            )
            .on_terms(terms)
        };
        let remedies = [
            keep(Searching::RuledLand, "Near and safe, but the ruler takes a share."),
            keep(Searching::Wilderness, "No share, but a long haul and raiders."),
        ];
        let text = "Most veins are dug out in weeks, and nobody is looking for the next.".into();
        Some(concern((Concern::NotSearching, Alert::Flag, Destination::Map), "The owner is idle", text, remedies))
    }
}
