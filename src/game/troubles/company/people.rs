//! Miners who die, are tempted away, or ask for work.

use super::{Board, Concern, concern, order};
use crate::campaign::CompanyOrder;
use crate::campaign::appraisal::{weekly_gain, weekly_wage};
use crate::campaign::miners::{Miner, WEEKS_WAITED, Whereabouts};
use crate::game::troubles::{Alert, Destination, Trouble};
use crate::rules::people::Race;
use crate::rules::units::Gp;
use crate::rules::words::{count, listed};

impl Board<'_> {
    pub(super) fn deaths(&self) -> Option<Trouble> {
        let is_just_dead = |miner: &&Miner| matches!(miner.place, Whereabouts::Dead(died) if self.is_recent(died));
        let dead: Vec<_> = self.campaign.miners.iter().filter(is_just_dead).collect();
        let (last, now) = (dead.iter().max_by_key(|miner| miner.history.last().map(|deed| deed.0))?, self.view.now);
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
                ("Miners are dead", format!("{}. The Miners panel has their histories.", listed(&names)))
            }
        };
        let paid = Gp::new(self.view.rules.labour.blood_money_gp * dead.len() as f64);
        let text = format!("{who}\nThe kin are paid {paid}, and for a quarter fewer will ask you for work.");
        Some(concern((Concern::Death(last.worker.id), Alert::Pause, Destination::Miners), title, text, None))
    }

    pub(super) fn tempted(&self) -> impl Iterator<Item = Trouble> {
        self.campaign.on_the_roll().filter_map(|miner| {
            let ((rival, week), id) = (miner.tempted?, miner.worker.id);
            let text = format!(
                "{} has an offer from {}, and will take it in week {week}. {}.",
                miner.worker.name,
                self.campaign.rival(rival),
                miner.in_brief()
            );
            let outbid =
                order(format!("Outbid them: {}", Gp::new(self.view.rules.rivals.tempt_gp)), CompanyOrder::Outbid(id))
                    .doubtful_if(Gp::new(self.view.rules.rivals.tempt_gp) > self.spare);
            Some(concern(
                (Concern::Tempted(id), Alert::Pause, Destination::Miners),
                "A veteran is tempted",
                text,
                [outbid],
            ))
        })
    }

    pub(super) fn applicants(&self) -> impl Iterator<Item = Trouble> {
        let rules = &self.view.rules;
        let has_a_bunk = self.campaign.on_the_roll().count() < self.campaign.bunks(rules);
        self.campaign.applicants().filter(move |_| has_a_bunk).map(move |(offer, miner)| {
            let (race, mut terms) =
                (miner.worker.race, format!("The wage is {} a week.", weekly_wage(miner.worker.race, rules)));
            let mut is_dear = true;
            // The crew moves on, so a hire is judged by a middling claim and not by the best.
            if let Some(best) = self.prospects.get(self.prospects.len().saturating_sub(1).min(2) / 2) {
                let [gain, usual] = [race, Race::Human]
                    .map(|race| weekly_gain(race, best.mine.claim.site, best.appraisal.net(), rules));
                terms += &format!(" At {} that leaves you {}.", best.mine.claim.name, gain.rounded());
                is_dear = gain < usual || offer.price > self.spare;
            }
            let hire = order(format!("Hire for {}", offer.price), CompanyOrder::Take(offer.id))
                .on_terms(terms)
                .doubtful_if(is_dear);
            // The first are seen before the clock is started.
            let alert = if offer.week <= WEEKS_WAITED { Alert::Flag } else { Alert::Pause };
            concern(
                (Concern::Applicant(offer.id), alert, Destination::Town),
                "A miner asks for work",
                format!("{}. {}.", miner.worker.name, miner.in_brief()),
                [hire],
            )
        })
    }
}
