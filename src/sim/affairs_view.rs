//! A mine's trade, standing and dangers, as the players know them.

use super::dues::Dues;
use super::field::HoldingReadOnlyItem;
use super::finishing::Works;
use super::gorge;
use super::hazards::{Choice, Defenders, EventKind, Facts, Given, Incident, Perils};
use super::management::{Management, Owner};
use super::muster::Duty;
use super::office::{Clock, Hazard, Rulebook};
use super::prospecting::Land;
use super::sale::{Market, Quote};
use super::secrecy::{Exposure, Secrecy};
use super::standing::{Selling, StandingOrders};
use super::stock::{Produce, Takings};
use super::view::WorkerView;
use super::water::{Drain, Water, drain_on_offer};
use super::weather::Sky;
use super::workings::Face;
use crate::rules::named::Named;
use crate::rules::units::Gp;
use bevy_ecs::prelude::*;
use serde::Serialize;

/// By the tally, which knows nothing of thefts that have not come to light.
#[derive(Clone, Debug, Serialize)]
pub struct StockView {
    pub raw: Produce,
    pub finished: Produce,
    pub unsorted: i64,
    /// What it would all fetch as it is, through the town's smelter or cutter, and finished at no cost.
    pub as_it_is: Gp,
    pub via_town: Option<Quote>,
    pub finished_worth: Gp,
    pub big_lot: Gp,
    pub opening: Produce,
    pub sold: Produce,
    pub shared: Produce,
    pub stolen: Produce,
    pub lost: Produce,
}

impl StockView {
    pub fn all(&self) -> Produce {
        self.raw.and(&self.finished)
    }

    pub fn is_empty(&self) -> bool {
        self.raw.is_empty() && self.finished.is_empty()
    }
}

#[derive(Clone, Debug, Serialize)]
pub struct AffairsView {
    pub stock: StockView,
    pub takings: Takings,
    pub works: Works,
    pub dues: Dues,
    pub secrecy: Secrecy,
    pub exposure: Exposure,
    pub management: Management,
    pub owner_is_here: bool,
    pub water: Water,
    pub drain_on_offer: Result<(Drain, Gp), String>,
    /// The price of the search and of the bridge, for a face that may be sought across a gorge.
    pub gorges: [Option<[Gp; 2]>; 2],
    pub perils: Perils,
    /// For each of the incidents.
    pub choices: Vec<Vec<Choice>>,
    /// Each hazard's chance in the coming week, in thousandths.
    pub odds: Vec<(EventKind, u32)>,
    pub standing: StandingOrders,
}

impl AffairsView {
    pub fn of(whole: &HoldingReadOnlyItem, crew: &[WorkerView], world: &World) -> Self {
        let &HoldingReadOnlyItem {
            claim,
            workings,
            timbering,
            rubble,
            takings,
            works,
            dues,
            secrecy,
            water,
            standing,
            ..
        } = whole;
        let (Rulebook { rules, options, .. }, land, now) =
            (world.resource(), world.resource::<Land>(), world.resource::<Clock>().0);
        let exposure = secrecy.exposure(claim, (works, takings), now, rules);
        let facts = Facts {
            rules,
            claim,
            timbering,
            rubble,
            takings,
            dues,
            exposure: exposure.percent,
            way_is_known: secrecy.known,
            roof_can_fall: options.hazards.contains(&Hazard::CaveIns),
            next_weeks_weather: world.resource::<Sky>().next_week,
            ruler_is_strong: land.region.ruler.strong,
            landmarks: &whole.perils.landmarks,
        };
        let owner_is_here = world.resource::<Owner>().is_at(claim.id, land);
        let choices = |incident: &Incident| {
            let free = crew.iter().filter(|hand| hand.caught.is_none() && hand.duty() != Duty::Delving);
            let free = free.map(|hand| (hand.worker.race, hand.worker.fights_as(hand.post), hand.hurt)).collect();
            facts.choices(incident, &Defenders::of(free, (world.resource(), claim.id, land), now, rules))
        };
        let mut perils = whole.perils.clone();
        perils.incidents.iter_mut().for_each(|incident| incident.given = Given::default());
        perils.revealed.retain(|secret| secret.is_still_ahead(workings));
        let odds = EventKind::ALL.iter().map(|&kind| (kind, kind.per_mille(&facts, options)));
        Self {
            stock: stock_of(whole, Market { claim, works, standing, rules }),
            takings: takings.clone(),
            works: works.clone(),
            dues: dues.clone(),
            secrecy: *secrecy,
            management: whole.management.clone(),
            owner_is_here,
            water: *water,
            drain_on_offer: drain_on_offer(claim, workings, water, now, rules).map_err(|why| why.0),
            gorges: [Face::One, Face::Two]
                .map(|face| gorge::bridge(claim, workings, face).map(|spans| gorge::price(spans.len(), rules))),
            choices: perils.incidents.iter().map(choices).collect(),
            odds: odds.filter(|(_, per_mille)| *per_mille > 0 && !claim.stage.is_over() && !perils.deserted).collect(),
            standing: standing.clone(),
            exposure,
            perils,
        }
    }
}

fn stock_of(whole: &HoldingReadOnlyItem, market: Market) -> StockView {
    let (stock, raw) = (whole.stock, whole.stock.raw_on_paper());
    let quote = |form| market.quote((&raw, &stock.finished), stock.unsorted, form, 0.0);
    let mut stolen = stock.stolen.clone();
    stolen.deduct(&stock.unnoticed);
    StockView {
        as_it_is: quote(Selling::Raw).price,
        via_town: market.town_percent().filter(|_| !raw.is_empty()).map(|_| quote(Selling::Finished)),
        finished_worth: raw.and(&stock.finished).worth(&whole.claim.deposit, market.rules).finished,
        big_lot: market.big_lot(),
        finished: stock.finished.clone(),
        unsorted: stock.unsorted,
        opening: stock.opening.clone(),
        sold: stock.sold.clone(),
        shared: stock.shared.clone(),
        lost: stock.lost.clone(),
        stolen,
        raw,
    }
}
