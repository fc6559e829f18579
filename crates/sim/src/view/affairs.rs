//! A mine's trade, standing and dangers, as the players know them.

use crate::claim::Claim;
use crate::claim::index::Claims;
use crate::claim::standing_orders::{Selling, StandingOrders};
use crate::common::context::Clock;
use crate::common::ids::ClaimId;
use crate::common::ids::VeinId;
use crate::common::produce::Produce;
use crate::common::shared_vec::SharedVec;
use crate::incidents::choices::Choice;
use crate::incidents::defenders::Garrisons;
use crate::incidents::facts::FactReader;
use crate::incidents::incident::{IncidentReader, IncidentView, Incidents};
use crate::incidents::kind::HazardKind;
use crate::ore::dues::Dues;
use crate::ore::finishing::Works;
use crate::ore::market::{Market, Quote};
use crate::ore::output::WeeklyOutput;
use crate::ore::secrecy::{Exposure, Secrecy};
use crate::ore::stock::{Stock, Stocks};
use crate::people::management::Management;
use crate::secrets::{Revealed, Secret};
use crate::water::{Drain, Water, drain_on_offer};
use crate::workings::anchors::BuriedVeins;
use crate::workings::landmarks::Landmark;
use crate::workings::network::Network;
use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParam;
use serde::{Deserialize, Serialize};
use shiftboss_rules::Rules;
use shiftboss_rules::calendar::ShiftNumber;
use shiftboss_rules::named::Named;
use shiftboss_rules::units::Gp;
use std::cell::LazyCell;

/// The stock by the tally, which knows nothing of thefts that have not come to light.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct StockView {
    pub has_been_robbed: bool,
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

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct AffairsView {
    /// From the find. [`MineView::further_veins`](super::mine::MineView::further_veins) has the rest.
    pub stock: StockView,
    pub last_week: WeeklyOutput,
    pub works: Works,
    pub dues: Dues,
    pub secrecy: Secrecy,
    pub exposure: Exposure,
    pub management: Management,
    pub standing: StandingOrders,
    pub owner_is_here: bool,
    pub water: Water,
    pub drain_on_offer: Result<(Drain, Gp), String>,
    /// In the order that they began.
    pub incidents: Vec<IncidentView>,
    /// The choices for each incident, in the same order.
    pub choices: Vec<Vec<Choice>>,
    /// The kind and the first shift of every incident that has been seen.
    pub incident_record: SharedVec<(HazardKind, ShiftNumber)>,
    /// It is a campaign's claim that is kept and not worked.
    pub deserted: bool,
    pub landmarks: Vec<Landmark>,
    /// The secrets that the DM has revealed, less those that the faces have passed, and the veins that are known to lie in the rock.
    pub revealed: Vec<Secret>,
    /// Each hazard's chance in the coming week, in thousandths.
    pub odds: Vec<(HazardKind, u32)>,
}

#[derive(SystemParam)]
pub struct AffairsReader<'w, 's> {
    clock: Res<'w, Clock>,
    claims: Claims<
        'w,
        's,
        (
            (&'static Stocks, &'static Works, &'static Secrecy, &'static Management, &'static StandingOrders),
            (&'static Water, &'static Incidents, &'static Revealed, &'static BuriedVeins),
        ),
    >,
    facts: FactReader<'w, 's>,
    incidents: IncidentReader<'w, 's>,
    garrisons: Garrisons<'w, 's>,
}

impl AffairsReader<'_, '_> {
    pub fn stock_from(&self, vein: VeinId, claim: &Claim, rules: &Rules) -> StockView {
        let ((stocks, works, _, _, standing), _) = self.claims.get(claim.id);
        stock_view(&stocks[vein], Market { claim, deposit: claim.deposit_of(vein), works, standing, rules })
    }
    pub fn of(&self, id: ClaimId, network: &impl Network) -> AffairsView {
        let ((_, works, secrecy, management, standing), (water, list, revealed, buried)) = self.claims.get(id);
        let facts = self.facts.of(id);
        let (claim, rules) = (facts.claim, facts.rules);
        let incidents: Vec<_> = self.incidents.at(id).map(|(at, _)| self.incidents.view(at)).collect();
        let defenders = LazyCell::new(|| self.garrisons.defenders(id));
        let checked = HazardKind::ALL.iter().filter(|_| !claim.stage.is_over() && !list.deserted);
        let known_veins = buried
            .0
            .iter()
            .filter(|vein| vein.is_known)
            .map(|vein| Secret::of_a_vein(vein, vein.anchor.position, network));
        AffairsView {
            stock: self.stock_from(VeinId::FIND, claim, rules),
            last_week: facts.last_week.clone(),
            works: works.clone(),
            dues: facts.dues.clone(),
            secrecy: *secrecy,
            exposure: facts.exposure.clone(),
            management: management.clone(),
            standing: standing.clone(),
            owner_is_here: self.garrisons.owner_is_at(id),
            water: *water,
            drain_on_offer: drain_on_offer(claim, network, water, self.clock.0, rules).map_err(|why| why.0),
            choices: incidents.iter().map(|incident| incident.choices(&facts, &defenders)).collect(),
            incidents,
            incident_record: list.record.clone(),
            deserted: list.deserted,
            landmarks: facts.landmarks.to_vec(),
            revealed: revealed
                .0
                .iter()
                .filter(|secret| secret.is_still_ahead(network, facts.landmarks))
                .cloned()
                .chain(known_veins)
                .collect(),
            odds: checked.map(|&kind| (kind, kind.per_mille(&facts))).filter(|(_, per_mille)| *per_mille > 0).collect(),
        }
    }
}

fn stock_view(stock: &Stock, market: Market) -> StockView {
    let raw = stock.raw_on_paper();
    let quote = |form| market.quote((&raw, &stock.finished), stock.unsorted, form, 0.0);
    let mut stolen = stock.stolen.clone();
    stolen.deduct(&stock.unnoticed);
    StockView {
        has_been_robbed: stock.has_been_robbed,
        as_it_is: quote(Selling::Raw).price,
        via_town: market.town_percent().filter(|_| !raw.is_empty()).map(|_| quote(Selling::Finished)),
        finished_worth: raw.and(&stock.finished).worth(market.deposit, market.rules).finished,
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
