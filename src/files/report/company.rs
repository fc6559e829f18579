//! A campaign's company, in the report.

use crate::campaign::Campaign;
use crate::game::PlayersView;
use crate::game::epilogue::{Epilogue, epilogue};
use crate::rules::words::{count, figure};
use serde_json::{Value, json};

/// Its story if it has ended, and otherwise how it stands. A sandbox has none.
pub fn the_company(known: &PlayersView) -> Vec<String> {
    let Some(campaign) = known.campaign.as_deref() else { return Vec::new() };
    if let Some(Epilogue { title, paragraphs, best_mine }) = epilogue(known) {
        let best = best_mine.map(|(id, sales)| {
            let claim = &known.mine_at(id).claim;
            format!("Its best mine was {}, which sold {sales}: {}.", claim.name, claim.deposit.describe(&known.rules))
        });
        return [format!("{title}.")].into_iter().chain(paragraphs).chain(best).collect();
    }
    let debt = campaign
        .debt
        .next()
        .map(|due| format!("It owes {}, of which {} is due in week {}.", campaign.debt.owed(), due.gp, due.week));
    let roll =
        format!("It has {}, and a standing of {}.", count(campaign.on_the_roll().count(), "miner"), campaign.standing);
    let contracts = campaign.open_contracts().map(|contract| {
        format!(
            "It owes {} {} coins of {} by week {}.",
            contract.buyer,
            figure(contract.wanted().get(), 0),
            contract.metal,
            contract.week
        )
    });
    debt.into_iter().chain([roll]).chain(contracts).collect()
}

pub(super) fn json(known: &PlayersView) -> Value {
    let of = |campaign: &Campaign| {
        json!({
            "venture": campaign.venture,
            "owed_gp": campaign.debt.owed().get(),
            "miners": campaign.on_the_roll().count(),
            "standing": campaign.standing,
            "ending": campaign.ending.map(|(ending, _)| ending),
        })
    };
    known.campaign.as_deref().map(of).into()
}
