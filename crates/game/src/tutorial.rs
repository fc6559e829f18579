//! The lessons of the first claim. Which one is due is read from the state, so they can be done in any order.

use super::PlayersView;
use super::notices::Destination;
use shiftboss_campaign::contracts::Contract;
use shiftboss_campaign::policy::Searching;
use shiftboss_campaign::view::CampaignView;
use shiftboss_rules::units::{Feet, ManWeeks};
use shiftboss_sim::view::mine::MineView;

pub struct Lesson {
    pub title: &'static str,
    pub text: &'static str,
    /// Where in the interface the lesson is done.
    pub destination: Option<Destination>,
    /// Whether it has been done, or no longer can be.
    is_past: fn(&PlayersView, &CampaignView) -> bool,
}

fn first_mine(view: &PlayersView) -> &MineView {
    &view.mines[0]
}

fn is_wanted(view: &PlayersView, contract: &Contract) -> bool {
    first_mine(view).claim.deposit.is_of(contract.metal)
}

pub const LESSONS: [Lesson; 8] = [
    Lesson {
        title: "Put the crew to work",
        text: "You have a claim, a few miners and a debt. On the Company panel, press Send the crew.",
        destination: Some(Destination::Company),
        is_past: |view, campaign| campaign.main_claim().is_some() || first_mine(view).length() > Feet::ZERO,
    },
    Lesson {
        title: "Sign a contract",
        text: "At the list price, base metal hardly pays its wages. A contract pays ten or twenty times that. In Town, sign the one for your claim's metal.",
        destination: Some(Destination::Town),
        is_past: |view, campaign| {
            campaign.contracts.iter().any(|contract| is_wanted(view, contract))
                || campaign.company.contracts_on_offer().all(|(_, contract)| !is_wanted(view, contract))
        },
    },
    Lesson {
        title: "Mind the roof",
        text: "A bare roof falls every other week, and a shored one about once a year. Under Orders, have the roof shored with Timber.",
        destination: Some(Destination::Orders),
        is_past: |view, campaign| campaign.company.policy.shoring.is_some() || first_mine(view).tally.sets_stood > 0,
    },
    Lesson {
        title: "Start the clock",
        text: "Press Run on, or N. The game plays until something needs you. Watch the shaft go down to the vein.",
        destination: None,
        is_past: |view, _| view.mines.iter().any(|mine| mine.tally.worked > ManWeeks::ZERO),
    },
    Lesson {
        title: "Look for the next",
        text: "This vein will be dug out in weeks. Under Orders, have the owner search Ruled land. You can also choose each place on the map.",
        destination: Some(Destination::Orders),
        is_past: |view, campaign| {
            campaign.company.policy.searching != Searching::Nowhere
                || view.land.search.is_some()
                || view.land.last.is_some()
        },
    },
    Lesson {
        title: "Hire a miner",
        text: "Miners are scarce, and rivals bid for them. In Town, hire one. A dwarf digs more, but only a rich vein repays the wage.",
        destination: Some(Destination::Town),
        is_past: |view, campaign| {
            let has_hired = campaign.miners.len() > view.rules.ventures[campaign.company.venture].miners as usize;
            let has_a_bunk = campaign.on_the_roll().count() < campaign.company.bunks(&view.rules);
            has_hired
                || !has_a_bunk
                || campaign.company.applicants().all(|(offer, _)| !view.books.can_afford(offer.price))
        },
    },
    Lesson {
        title: "Get paid",
        text: "Run on to the week's end. The ore then goes to the smelter and on to the buyer, with no more orders from you.",
        destination: None,
        is_past: |view, campaign| {
            view.mines.iter().any(|mine| !mine.affairs.stock.sold.is_empty())
                || campaign.contracts.iter().all(|contract| contract.is_closed || !is_wanted(view, contract))
        },
    },
    Lesson {
        title: "Meet the debt",
        text: "A payment falls due every 12 weeks, each larger than the last. Keep a claim for each metal, and spend what you can spare in Town. Hover over any figure to see how it was reckoned.",
        destination: None,
        is_past: |_, _| false,
    },
];

/// The index of the first unfinished lesson. Once the first claim is over, only the last lesson is left.
pub fn lesson_due(view: &PlayersView) -> Option<usize> {
    let campaign =
        view.campaign.as_deref().filter(|campaign| campaign.company.tutorial && !campaign.company.is_over())?;
    if first_mine(view).claim.stage.is_over() {
        return Some(LESSONS.len() - 1);
    }
    LESSONS.iter().position(|lesson| !(lesson.is_past)(view, campaign))
}
