//! Miners who die, are tempted away, or ask for work.

use super::{CompanyNoticeContext, concern, order};
use crate::notice::{Alert, Concern, Destination, Notice};
use shiftboss_campaign::appraisal::{weekly_gain, weekly_wage};
use shiftboss_campaign::miners::Whereabouts;
use shiftboss_campaign::offers::WEEKS_WAITED;
use shiftboss_campaign::order::CompanyOrder;
use shiftboss_campaign::view::MinerView;
use shiftboss_rules::people::Race;
use shiftboss_rules::units::Gp;
use shiftboss_rules::words::{count, listed};

pub(super) fn deaths(context: &CompanyNoticeContext) -> Option<Notice> {
    let is_just_dead = |miner: &&MinerView| matches!(miner.place, Whereabouts::Dead(died) if context.is_recent(died));
    let dead: Vec<_> = context.campaign.miners.iter().filter(is_just_dead).collect();
    let (last, now) = (dead.iter().max_by_key(|miner| miner.history.last().map(|deed| deed.0))?, context.view.now);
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
            ("Miners are dead", format!("{}. The Crew panel has their histories.", listed(&names)))
        }
    };
    let paid = Gp::new(context.view.rules.labour.blood_money_gp * dead.len() as f64);
    let text = format!("{who}\nThe kin are paid {paid}, and for a quarter fewer will ask you for work.");
    Some(concern((Concern::Death(last.worker.id), Alert::Pause, Destination::Miners), title, text, None))
}

pub(super) fn tempted(context: &CompanyNoticeContext) -> impl Iterator<Item = Notice> {
    context.campaign.on_the_roll().filter_map(|miner| {
        let ((rival, week), id) = (miner.tempted?, miner.worker.id);
        let text = format!(
            "{} has an offer from {}, and will take it in week {week}. {}.",
            miner.worker.name,
            context.campaign.company.rival(rival),
            miner.in_brief()
        );
        let outbid =
            order(format!("Outbid them: {}", Gp::new(context.view.rules.rivals.tempt_gp)), CompanyOrder::Outbid(id))
                .doubtful_if(Gp::new(context.view.rules.rivals.tempt_gp) > context.spare);
        Some(concern((Concern::Tempted(id), Alert::Pause, Destination::Miners), "A veteran is tempted", text, [outbid]))
    })
}

pub(super) fn applicants(context: &CompanyNoticeContext) -> impl Iterator<Item = Notice> {
    let rules = &context.view.rules;
    let has_a_bunk = context.campaign.on_the_roll().count() < context.campaign.company.bunks(rules);
    context.campaign.company.applicants().filter(move |_| has_a_bunk).map(move |(offer, miner)| {
        let (race, mut terms) =
            (miner.worker.race, format!("The wage is {} a week.", weekly_wage(miner.worker.race, rules)));
        let mut is_dear = true;
        // The crew moves on, so a hire is judged by a middling claim and not by the best.
        if let Some(best) = context.prospects.get(context.prospects.len().saturating_sub(1).min(2) / 2) {
            let [gain, usual] =
                [race, Race::Human].map(|race| weekly_gain(race, best.mine.claim.site, best.appraisal.net(), rules));
            terms += &format!(" At {} that leaves you {}.", best.mine.claim.name, gain.rounded());
            is_dear = gain < usual || offer.price > context.spare;
        }
        let hire = order(format!("Hire for {}", offer.price), CompanyOrder::Take(offer.id))
            .on_terms(terms)
            .doubtful_if(is_dear);
        // The opening applicants are seen before the clock starts, so they do not pause it.
        let alert = if offer.week <= WEEKS_WAITED { Alert::Flag } else { Alert::Pause };
        concern(
            (Concern::Applicant(offer.id), alert, Destination::Town),
            "A miner asks for work",
            format!("{}. {}.", miner.worker.name, miner.in_brief()),
            [hire],
        )
    })
}
