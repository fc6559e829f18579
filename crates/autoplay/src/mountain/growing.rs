//! What a bot on a mountain signs, hires, builds and takes from the lender.

use super::{Seat, Wish, wish};
use crate::Bot;
use shiftboss_game::Order;
use shiftboss_game::orders::{CompanyOrder, MountainOrder};
use shiftboss_game::views::{Contract, Gang, Spot, demand_for, pace, weekly_wage};
use shiftboss_rules::digging::Rock;
use shiftboss_rules::mountain::Ware;
use shiftboss_rules::mountain::buildings::Building;
use shiftboss_rules::mountain::charters::Charter;
use shiftboss_rules::named::Named;
use shiftboss_rules::people::Race;
use shiftboss_rules::units::Gp;

/// The charters that it likes, the best first.
const FAVOURITES: [Charter; 14] = [
    Charter::MarketDay,
    Charter::Wayleave,
    Charter::Bronze,
    Charter::Armoury,
    Charter::Roofing,
    Charter::OpenDoor,
    Charter::DwarfFriend,
    Charter::Builders,
    Charter::CrownOrders,
    Charter::SoleSupplier,
    Charter::Assayer,
    Charter::Dowser,
    Charter::Mint,
    Charter::FreeDrills,
];

impl Seat<'_> {
    pub(super) fn to_grow(&self) -> Vec<Wish> {
        let (known, spare, company) = (self.known, self.spare(), &self.known.campaign.company);
        let liking = |charter: &&Charter| FAVOURITES.iter().position(|it| it == *charter).unwrap_or(usize::MAX);
        let mut wishes: Vec<_> = known
            .mountain
            .charters_on_offer
            .iter()
            .min_by_key(liking)
            .map(|it| wish(MountainOrder::Charter(*it)))
            .into_iter()
            .collect();
        let contracts =
            company.contracts_on_offer().filter(|(_, contract)| self.can_fill(contract)).map(|(offer, _)| offer);
        let has_a_bunk = known.campaign.on_the_roll().count() < company.bunks(known.rules);
        let miners = company.applicants().filter(|(offer, it)| {
            has_a_bunk && offer.price < spare + Gp::whole(100) && self.is_worth_hiring(it.worker.race)
        });
        wishes.extend(
            contracts
                .chain(miners.map(|(offer, _)| offer))
                .map(|offer| vec![Order::Company(CompanyOrder::Take(offer.id))]),
        );
        let gain = |building: Building| {
            let price = known.mountain.price_of(building, known.rules).filter(|price| *price <= spare)?;
            let weekly = self.weekly_gain_from(building) - known.rules.buildings[building].upkeep_gp;
            Some((weekly * (self.weeks_left - 2.0) / price.get().max(1.0), building)).filter(|(times, _)| *times > 1.3)
        };
        let best = Building::ALL.iter().copied().filter_map(gain).max_by(|one, other| one.0.total_cmp(&other.0));
        wishes.extend(
            best.and_then(|(_, building)| Some(wish(MountainOrder::Build(building, known.usual_site_for(building)?)))),
        );
        wishes
    }

    fn can_fill(&self, contract: &Contract) -> bool {
        let (known, ware) = (self.known, Ware::of_metal(contract.metal));
        let has_time = known.view.now.weeks_until(contract.week) > 0.5;
        has_time
            && known.in_store(ware) + self.ahead.dug_by(ware, contract.week) >= known.ore_wanted_by(contract).times(0.6)
    }

    /// What a human's week of work has lately brought in.
    fn usual_man_week(&self) -> f64 {
        let known = self.known;
        let pace: f64 = known.gangs().map(|gang| known.pace_of(gang.id, Rock::Soft)).sum();
        // Each quarter brings richer veins, so the past is a poor floor.
        (self.usual_weeks_sales().get() / pace.max(1.0)).max(if self.bot == Bot::Shallow {
            0.0
        } else {
            0.6 * self.weeks_left.min(60.0)
        })
    }

    fn is_worth_hiring(&self, race: Race) -> bool {
        let rules = self.known.rules;
        let weekly = self.usual_man_week() * pace(race, Default::default(), rules) - weekly_wage(race, rules).get();
        weekly > 5.0 && self.weeks_left > 8.0
    }

    fn weekly_gain_from(&self, building: Building) -> f64 {
        let (known, rules, sales) = (self.known, self.known.rules, self.usual_weeks_sales().get());
        let (gives, week) = (f64::from(rules.buildings[building].gives), known.view.now.week());
        let ends = || known.gangs().filter_map(Gang::work).map(|work| known.passage_of(work).end());
        let mean = |of: &dyn Fn(Spot) -> f64| ends().map(of).sum::<f64>() / ends().count().max(1) as f64;
        let along =
            mean(&|end| known.mine.distance_out(end).get()) / 100.0 * f64::from(rules.haul.percent_per_100_ft) / 100.0;
        let down = mean(&|end| -known.mine.passage(end.passage).floor_at(end.at).z) / 100.0
            * f64::from(rules.haul.percent_per_100_ft_down)
            / 100.0;
        let free_bunks = known.campaign.company.bunks(rules).saturating_sub(known.campaign.on_the_roll().count());
        let glutted = Ware::ALL
            .iter()
            .map(|ware| (known.in_store(*ware), demand_for(*ware, week, rules)))
            .filter(|(held, demand)| *held > demand.times(6.0));
        match building {
            Building::Bunkhouse if free_bunks == 0 => {
                0.7 * gives * (self.usual_man_week() - weekly_wage(Race::Human, rules).get())
            }
            Building::Tavern if free_bunks >= 3 && week > 8 => self.usual_man_week(),
            Building::Smelter => {
                0.8 * sales * (f64::from(rules.town.smelter_percent) - gives)
                    / (100.0 - f64::from(rules.town.smelter_percent))
            }
            Building::WeighHouse => glutted.map(|(_, demand)| demand.get()).sum::<f64>() * gives / 100.0,
            Building::Stable => sales * along * f64::from(rules.haul.mules_save_percent) / 100.0,
            Building::Tramway => sales * along * f64::from(rules.haul.rails_save_percent) / 100.0,
            Building::Hoist => sales * down * f64::from(rules.haul.hoist_saves_percent) / 100.0,
            Building::Sawmill if known.mountain.timbering.drives => {
                let sets =
                    known.mine.affairs.last_week.dug.get() / if known.mountain.timbering.drifts { 10.0 } else { 20.0 };
                sets * rules.prices.timber_set_gp * gives / 100.0
            }
            Building::Smithy => known.mountain.bores.len() as f64 / f64::from(week.max(12)) * 100.0 * gives / 100.0,
            _ => 0.0,
        }
    }
}
