//! The lessons of a campaign's first claim, and of a mountain. Which one is due is read from the state, so they can be done in any order.

use super::PlayersView;
use super::notices::Destination;
use crate::mountain::MountainView;
use shiftboss_campaign::contracts::Contract;
use shiftboss_campaign::policy::Searching;
use shiftboss_campaign::view::CampaignView;
use shiftboss_mountain::mountain::Skill;
use shiftboss_rules::units::{Feet, ManWeeks};
use shiftboss_sim::view::mine::MineView;

pub struct Lesson {
    pub title: &'static str,
    pub text: &'static str,
    /// Where in the interface the lesson is done.
    pub destination: fn(&PlayersView) -> Option<Destination>,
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
        destination: |_| Some(Destination::Company),
        is_past: |view, campaign| campaign.main_claim().is_some() || first_mine(view).length() > Feet::ZERO,
    },
    Lesson {
        title: "Sign a contract",
        text: "At the list price, base metal hardly pays its wages. A contract pays ten or twenty times that. In Town, sign the one for your claim's metal.",
        destination: |_| Some(Destination::Town),
        is_past: |view, campaign| {
            campaign.contracts.iter().any(|contract| is_wanted(view, contract))
                || campaign.company.contracts_on_offer().all(|(_, contract)| !is_wanted(view, contract))
        },
    },
    Lesson {
        title: "Mind the roof",
        text: "A bare roof falls every other week, and a shored one about once a year. In the Company panel's Orders, have the roof shored with Timber.",
        destination: |_| Some(Destination::Orders),
        is_past: |view, campaign| campaign.company.policy.shoring.is_some() || first_mine(view).tally.sets_stood > 0,
    },
    Lesson {
        title: "Start the clock",
        text: "Press Run on, or N. The game plays until something needs you. Watch the shaft go down to the vein.",
        destination: |_| None,
        is_past: |view, _| view.mines.iter().any(|mine| mine.tally.worked > ManWeeks::ZERO),
    },
    Lesson {
        title: "Look for the next",
        text: "This vein will be dug out in weeks. In the Company panel's Orders, have the owner search Ruled land. You can also choose each place on the map.",
        destination: |_| Some(Destination::Orders),
        is_past: |view, campaign| {
            campaign.company.policy.searching != Searching::Nowhere
                || view.land.search.is_some()
                || view.land.last.is_some()
        },
    },
    Lesson {
        title: "Hire a miner",
        text: "Miners are scarce, and rivals bid for them. In Town, hire one. A dwarf digs more, but only a rich vein repays the wage.",
        destination: |_| Some(Destination::Town),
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
        destination: |_| None,
        is_past: |view, campaign| {
            view.mines.iter().any(|mine| !mine.affairs.stock.sold.is_empty())
                || campaign.contracts.iter().all(|contract| contract.is_closed || !is_wanted(view, contract))
        },
    },
    Lesson {
        title: "Meet the debt",
        text: "A payment falls due every 12 weeks, each larger than the last. Keep a claim for each metal, and spend what you can spare in Town. Hover over any figure to see how it was reckoned.",
        destination: |_| None,
        is_past: |_, _| false,
    },
];

fn has_practised(view: &PlayersView, skill: Skill) -> bool {
    view.mountain.as_ref().is_some_and(|mountain| mountain.skills.contains(&skill))
}

fn nearest_vein(view: &PlayersView) -> Option<Destination> {
    let known = MountainView::of(view)?;
    let leads = known.mountain.open_leads().filter(|lead| lead.hint.ware().is_some() && !lead.is_proved());
    leads.min_by_key(|lead| Feet::new(known.starts().feet_to(lead.place()))).map(|lead| Destination::Lead(lead.id))
}

fn first_gang(view: &PlayersView) -> Option<Destination> {
    Some(Destination::Gang(view.mountain.as_ref()?.gangs[0].id))
}

/// Each is past only once it has been done.
pub const MOUNTAIN_LESSONS: [Lesson; 9] = [
    Lesson {
        title: "Follow a sign",
        text: "Each coloured pin is where some signs say that a vein lies, and its ring is the doubt. Drag the Badgers onto the nearest, which has a price.",
        destination: nearest_vein,
        is_past: |view, _| {
            has_practised(view, Skill::Drive) || view.mountain.as_ref().is_some_and(|it| !it.veins.is_empty())
        },
    },
    Lesson {
        title: "Dig",
        text: "Press Run on, or N. The signs grow stronger as the gang nears the vein, and the pin moves. If they miss, drag them to it again.",
        destination: |_| None,
        is_past: |view, _| view.mountain.as_ref().is_some_and(|mountain| !mountain.veins.is_empty()),
    },
    Lesson {
        title: "Bore for the next",
        text: "The gang follows the vein by itself, and the ore is sold each week. But every vein ends. Click another pin and bore for it: a hit tells just where it is, and what it is worth. A dot is a pin that promises less.",
        destination: nearest_vein,
        is_past: |view, _| has_practised(view, Skill::Bore),
    },
    Lesson {
        title: "Two gangs",
        text: "One gang can dig ore while another opens new ground. Click the Badgers, and split them.",
        destination: first_gang,
        is_past: |view, _| has_practised(view, Skill::Split),
    },
    Lesson {
        title: "Draw your own way",
        text: "You can dig anywhere. On the Dig panel, drag from any wall to where you want to go, and give it to a gang. New walls show new signs, and richer veins lie deeper.",
        destination: |_| Some(Destination::Dig),
        is_past: |view, _| has_practised(view, Skill::Draw),
    },
    Lesson {
        title: "Mind the roof",
        text: "The more of the mine is bare, the likelier a fall, but timber grows dearer with every set. Click a passage, and choose whether it is timbered.",
        destination: |view| {
            let begun = view.mine().own_passages().filter(|it| it.is_begun());
            let barest =
                begun.max_by_key(|it| (it.sets.iter().filter(|set| set.is_none()).count(), it.face.is_some()))?;
            Some(Destination::Spot(barest.end()))
        },
        is_past: |view, _| has_practised(view, Skill::Timber),
    },
    Lesson {
        title: "Hire a miner",
        text: "Miners who want work wait at the camp. Click them, and hire one. If nobody is there, run on until someone comes.",
        destination: |_| Some(Destination::Town),
        is_past: |view, campaign| campaign.miners.len() > view.rules.ventures[campaign.company.venture].miners as usize,
    },
    Lesson {
        title: "Grow the village",
        text: "More miners need more bunks. On the Build panel choose a bunkhouse, and click a plot in the village.",
        destination: |_| Some(Destination::Build),
        is_past: |view, _| has_practised(view, Skill::Build),
    },
    Lesson {
        title: "Meet the debt",
        text: "The strip shows the next twelve weeks, and the cash that you can expect. The payments grow faster than shallow veins can pay, so go down. Under the water table you will need a pump.",
        destination: |_| None,
        is_past: |_, _| false,
    },
];

pub fn lessons(view: &PlayersView) -> &'static [Lesson] {
    if view.mountain.is_some() { &MOUNTAIN_LESSONS } else { &LESSONS }
}

/// The index of the first unfinished lesson. Once the first claim is over, only the last lesson is left.
pub fn lesson_due(view: &PlayersView) -> Option<usize> {
    let campaign =
        view.campaign.as_deref().filter(|campaign| campaign.company.tutorial && !campaign.company.is_over())?;
    if first_mine(view).claim.stage.is_over() {
        return Some(LESSONS.len() - 1);
    }
    lessons(view).iter().position(|lesson| !(lesson.is_past)(view, campaign))
}
