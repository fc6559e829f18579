//! A company's story, told from its books and its roll when it has ended.

use super::PlayersView;
use shiftboss_campaign::company::Ending;
use shiftboss_campaign::view::{CampaignView, MinerView};
use shiftboss_mountain::market::worth_of;
use shiftboss_mountain::mountain::Mountain;
use shiftboss_rules::mountain::Ware;
use shiftboss_rules::units::{Coins, Feet, Gp};
use shiftboss_rules::words::{count, figure, listed};
use shiftboss_sim::common::books::Account;
use shiftboss_sim::common::ids::ClaimId;
use shiftboss_sim::view::mine::FurtherVein;
use std::collections::BTreeMap;

pub struct Epilogue {
    pub title: &'static str,
    pub paragraphs: Vec<String>,
    /// The mine that sold the most, and how much.
    pub best_mine: Option<(ClaimId, Gp)>,
}

pub fn epilogue(view: &PlayersView) -> Option<Epilogue> {
    let campaign = view.campaign.as_deref()?;
    let (ending, when) = campaign.company.ending?;
    let mut sales = BTreeMap::<_, Gp>::new();
    for line in view.ledger.iter().filter(|line| line.account == Account::Sales) {
        *sales.entry(line.claim).or_default() += line.amount;
    }
    let worked = |id: &ClaimId| view.mines.get(id.0 as usize).is_some_and(|mine| !mine.mined.is_empty());
    let best_mine =
        sales.into_iter().filter(|(id, _)| worked(id)).max_by_key(|(_, sum)| *sum).map(|(id, sum)| (id, sum.rounded()));
    let title = match ending {
        Ending::Paid if campaign.miners.iter().any(MinerView::is_dead) => "Paid, at a price",
        Ending::Paid => "Free and clear",
        Ending::Foreclosed => "Foreclosed",
        Ending::Ruined => "Ruined",
        Ending::Retired => "Retired",
    };
    let parts = [
        the_end(view, campaign, ending, when.week()),
        the_work(view, campaign),
        the_people(campaign),
        the_neighbours(view, campaign),
    ];
    Some(Epilogue { title, paragraphs: parts.into_iter().filter(|part| !part.is_empty()).collect(), best_mine })
}

fn the_end(view: &PlayersView, campaign: &CampaignView, ending: Ending, week: u32) -> String {
    let (debt, purse, town) = (&campaign.company.debt, view.purse().rounded(), &view.land.region.town_name);
    let end = match ending {
        Ending::Paid => format!(
            "In week {week} the last of {} was counted out in {town}, with {purse} left in the purse.",
            debt.paid.rounded()
        ),
        Ending::Foreclosed => {
            let short = debt.next().map_or(Gp::ZERO, |payment| Gp::new(payment.gp.get().ceil()));
            format!(
                "In week {week} the purse was {short} short, and the lender took the company. He had been paid {}.",
                debt.paid.rounded()
            )
        }
        Ending::Ruined => format!("By week {week} the last miner had gone, and so had the last coin."),
        Ending::Retired => format!("In week {week} the owner took a house in {town}, and {purse} to keep it on."),
    };
    let waited: Vec<_> =
        debt.missed.iter().map(|missed| format!("for {} in week {}", missed.gp, missed.week)).collect();
    if waited.is_empty() { end } else { format!("{end} The lender had already waited {}.", listed(&waited)) }
}

fn the_work(view: &PlayersView, campaign: &CampaignView) -> String {
    let worked = view.mines.iter().filter(|mine| mine.tally.dug > Feet::ZERO || !mine.mined.is_empty()).count();
    let dug = figure(view.mines.iter().map(|mine| mine.tally.dug.get()).sum(), 0);
    let mut text = format!("The company dug {dug} ft and sold {}.", view.books.sales.rounded());
    if let Some(mountain) = &view.mountain {
        return text + &the_mountain(view, mountain);
    }
    if !campaign.company.venture.is_scenario() {
        let filled = campaign.contracts.iter().filter(|contract| contract.wanted() == Coins::ZERO).count();
        text += &format!(
            " It staked {} and worked {worked}, and filled {filled} of {}.",
            count(view.mines.len(), "claim"),
            count(campaign.contracts.len(), "contract")
        );
    }
    let bought: Vec<_> = campaign.company.assets.iter().map(|asset| asset.in_a_sentence()).collect();
    if bought.is_empty() { text } else { format!("{text} It came to own {}.", listed(&bought)) }
}

fn the_mountain(view: &PlayersView, mountain: &Mountain) -> String {
    let mine = view.mine();
    let deepest_ft = mine.own_passages().filter_map(|passage| passage.lowest_ft()).fold(0.0, f64::min);
    let mut text = format!(
        " It struck {} of the mountain's {} veins, and went {} ft down.",
        mountain.veins.len(),
        view.rules.mountain.veins,
        figure(-deepest_ft, 0)
    );
    let worth = |vein: &FurtherVein| worth_of(&vein.mined, mine.claim.deposit_of(vein.id), &view.rules).rounded();
    if let Some((vein, known)) = mine.further_veins.iter().zip(&mountain.veins).max_by_key(|(vein, _)| worth(vein)) {
        text += &format!(
            " The best was the {} vein, which gave {} of {}.",
            known.name,
            worth(vein),
            Ware::of(mine.claim.deposit_of(vein.id))
        );
    }
    text
}

fn the_people(campaign: &CampaignView) -> String {
    let dead: Vec<_> =
        campaign.miners.iter().filter(|miner| miner.is_dead()).map(|miner| miner.worker.name.clone()).collect();
    let mut text = format!("{} signed its roll", count(campaign.miners.len(), "miner"));
    text += &if dead.is_empty() {
        ", and none of them died.".into()
    } else {
        format!(". {} died in its mines.", listed(&dead))
    };
    if let Some(miner) =
        campaign.on_the_roll().max_by_key(|miner| (miner.history.len(), std::cmp::Reverse(miner.joined)))
    {
        text += &format!(
            " Of those still with it, {} had seen the most, since week {}.",
            miner.worker.name,
            miner.joined.week()
        );
    }
    text
}

fn the_neighbours(view: &PlayersView, campaign: &CampaignView) -> String {
    let (ruler, share) = (&view.land.region.ruler.name, view.books.ruler_share.rounded());
    let mut sentences = Vec::new();
    match campaign.company.found_out {
        Some(shift) => {
            sentences.push(format!("{ruler} caught it cheating in week {}, and did not forget.", shift.week()))
        }
        None if share > Gp::ZERO => sentences.push(format!("{ruler} had {share} of it.")),
        None => {}
    }
    for rival in &campaign.company.rivals {
        let taken = [(rival.contracts, "contract"), (rival.miners, "miner"), (rival.claims, "claim")];
        let taken: Vec<_> =
            taken.into_iter().filter(|(many, _)| *many > 0).map(|(many, what)| count(many, what)).collect();
        sentences.extend((!taken.is_empty()).then(|| format!("{} won {}.", rival.name, listed(&taken))));
    }
    sentences.join(" ")
}
