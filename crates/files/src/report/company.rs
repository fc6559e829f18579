//! A campaign's company, in the report.

use serde_json::{Value, json};
use shiftboss_game::PlayersView;
use shiftboss_game::epilogue::{Epilogue, epilogue};
use shiftboss_game::views::CampaignView;
use shiftboss_rules::words::{count, figure};

/// The company's story if it has ended, and otherwise its current state. Empty for a sandbox.
pub fn the_company(known: &PlayersView) -> Vec<String> {
    let Some(campaign) = known.campaign.as_deref() else { return Vec::new() };
    if let Some(Epilogue { title, paragraphs, best_mine }) = epilogue(known) {
        let best = best_mine.map(|(id, sales)| {
            let claim = &known.mine_at(id).claim;
            format!("Its best mine was {}, which sold {sales}: {}.", claim.name, claim.deposit.describe(&known.rules))
        });
        return [format!("{title}.")].into_iter().chain(paragraphs).chain(best).collect();
    }
    let debt = campaign.company.debt.next().map(|due| {
        format!("It owes {}, of which {} is due in week {}.", campaign.company.debt.owed(), due.gp, due.week)
    });
    let roll = format!(
        "It has {}, and a standing of {}.",
        count(campaign.on_the_roll().count(), "miner"),
        campaign.company.standing
    );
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
    let of = |campaign: &CampaignView| {
        json!({
            "venture": campaign.company.venture,
            "owed_gp": campaign.company.debt.owed().get(),
            "miners": campaign.on_the_roll().count(),
            "standing": campaign.company.standing,
            "ending": campaign.company.ending.map(|(ending, _)| ending),
        })
    };
    known.campaign.as_deref().map(of).into()
}
