//! What a company can spend without missing its next payment.

use super::PlayersView;
use super::prospects::{Demand, Prospect, crews_pace};
use shiftboss_campaign::view::CampaignView;
use shiftboss_rules::units::Gp;

/// Cash kept in reserve for wages and timber.
const FLOAT: Gp = Gp::whole(400);
/// Of what contracts and precious ore should bring before the payment, only this much is counted on.
const INCOME_TRUSTED: f64 = 0.35;
/// Timber, guards and rent come on top of the miners' wages.
const COSTS_TO_A_WAGE: f64 = 1.4;

/// The money in hand and expected up to the next debt payment. All amounts are positive.
#[derive(Clone, Copy)]
pub struct Budget {
    pub purse: Gp,
    pub float: Gp,
    pub income: Gp,
    pub costs: Gp,
    pub payment: Gp,
}

impl Budget {
    pub fn of(prospects: &[Prospect], view: &PlayersView, campaign: &CampaignView) -> Self {
        let (weeks, payment) =
            campaign.company.debt.next().map_or((0.0, Gp::ZERO), |due| (view.now.weeks_until(due.week), due.gp));
        let open = campaign.open_contracts();
        let from_contracts: Gp = open.map(|contract| contract.price_of(contract.wanted(), &view.rules)).sum();
        let work = crews_pace(campaign, &view.rules) * weeks;
        let precious = prospects.iter().filter(|it| it.demand == Demand::Anyone && it.miners > 0);
        let from_precious: Gp = precious.map(|it| it.appraisal.net().times(it.life.min(work))).sum();
        let wages = campaign.weekly_wages(&view.rules);
        let income = (from_contracts + from_precious).times(INCOME_TRUSTED);
        Self { purse: view.purse(), float: FLOAT, income, costs: wages.times(COSTS_TO_A_WAGE * weeks), payment }
    }

    /// What can be spent now. Future income can offset future costs, but never adds to this.
    pub fn spare(self) -> Gp {
        self.purse - self.float + (self.income - self.costs - self.payment).min(Gp::ZERO)
    }
}
