//! How the careful bot looks after the mine that it is working: its hazards, its stones and its thieves.

use super::BotContext;
use crate::Bot;
use shiftboss_game::Order;
use shiftboss_game::orders::{Answer, CrewOrder, Hiring, ManagementOrder};
use shiftboss_game::views::{Choice, Closure, HazardKind, IncidentView, MineView, Phase, Post};
use shiftboss_rules::campaign::Venture;
use shiftboss_rules::people::{Job, Race};
use shiftboss_rules::units::Gp;

impl BotContext<'_> {
    pub(super) fn orders_against_dangers(&self) -> Vec<Order> {
        let mut wishes = Vec::new();
        for mine in self.prospects.iter().filter(|prospect| prospect.miners > 0).map(|prospect| prospect.mine) {
            let (id, affairs) = (mine.claim.id, &mine.affairs);
            for (incident, choices) in affairs.incidents.iter().zip(&affairs.choices) {
                let mut ranked: Vec<_> = choices
                    .iter()
                    .filter_map(|choice| Some((self.rank(mine, incident, choice, choices)?, choice.answer)))
                    .collect();
                ranked.sort_by_key(|(rank, _)| *rank);
                wishes.extend(ranked.into_iter().map(|(_, answer)| Order::Answer(id, (incident.id, answer))));
            }
            let rescuers = mine.crew.iter().filter(|hand| hand.caught.is_none() && hand.hurt.is_none()).count() as u32;
            if mine.crew.iter().any(|hand| hand.caught.is_some_and(|caught| !caught.cornered)) && rescuers < 12 {
                wishes.push(Order::Crew(
                    id,
                    CrewOrder::Hire(Hiring::of(12 - rescuers, Race::Human, Post::of(Job::Help))),
                ));
            }
            let cutters = mine.crew.iter().filter(|hand| hand.post.job == Job::Cut).count() as f64;
            if affairs.last_week.won.stones as f64 > (cutters + 0.2) * 7.0 * self.view.rules.cutting.finish.mean() {
                wishes.push(Order::Crew(id, CrewOrder::Hire(Hiring::of(1, Race::Human, Post::of(Job::Cut)))));
            }
            if mine.claim.deposit.tempts_thieves() {
                wishes.extend(self.anti_theft_order(mine).map(|order| Order::Management(id, order)));
            }
        }
        wishes
    }

    /// Once thieves appear, orders searches, and raises pay to at most a fifth of the mine's output.
    fn anti_theft_order(&self, mine: &MineView) -> Option<ManagementOrder> {
        let (management, wages) =
            (&mine.affairs.management, mine.crew.iter().map(|hand| hand.monthly_wage).sum::<Gp>().times(0.25));
        let runaways = mine.affairs.incident_record.iter().filter(|(kind, _)| *kind == HazardKind::Runaway).count();
        let doubled = 2 * management.pay_multiple;
        match () {
            _ if runaways < 2 && self.campaign.company.venture != Venture::GemThieves => None,
            _ if !management.searches => Some(ManagementOrder::SearchEachShift(true)),
            _ => (wages.times(5.0 * f64::from(doubled)) < mine.affairs.last_week.worth)
                .then_some(ManagementOrder::Pay(doubled)),
        }
    }

    /// A choice's priority: the lowest is tried first, and `None` is never chosen.
    fn rank(&self, mine: &MineView, incident: &IncidentView, choice: &Choice, choices: &[Choice]) -> Option<u8> {
        let is_outmatched =
            choices.iter().any(|other| matches!(other.answer, Answer::HireGuards(_) | Answer::ArmTheMiners));
        let is_open = is_outmatched && !incident.lying_low;
        let at_stake = mine.affairs.last_week.profit.times(2.0) + Gp::whole(300);
        match choice.answer {
            // This bot takes every fight, and hires guards for one in three.
            Answer::HireGuards(_) if self.bot == Bot::AlwaysFight => incident.id.0.is_multiple_of(3).then_some(0),
            Answer::Attack | Answer::ArmTheMiners if self.bot == Bot::AlwaysFight => Some(0),
            Answer::LieLow | Answer::PayOff | Answer::Pact if self.bot == Bot::AlwaysFight && incident.miners_armed => {
                None
            }
            Answer::ShoreEverything => (self.bot != Bot::NeverShore && mine.bare_bays > 3).then_some(0),
            Answer::LieLow if incident.kind.def().strains => (mine.cave_in_percent > Some(25)).then_some(1),
            Answer::LieLow if matches!(incident.kind, HazardKind::Bulette | HazardKind::Watchers) => Some(0),
            Answer::Own(_) if incident.kind == HazardKind::War => None,
            Answer::Own(0) if incident.kind == HazardKind::Landlord => Some(5),
            Answer::Own(nth) => (incident.kind == HazardKind::Bulette
                || choice.price <= at_stake
                || incident.kind == HazardKind::Arrest)
                .then_some(nth),
            Answer::Attack => (!is_outmatched).then_some(0),
            Answer::HireGuards(_) => (self.bot != Bot::NeverGuard && is_open && !choice.is_rash()).then_some(2),
            Answer::PayOff => {
                (is_open && choice.price < mine.affairs.last_week.profit.times(2.0) + Gp::new(1000.0)).then_some(3)
            }
            Answer::LieLow => is_open.then_some(4),
            Answer::Pact => (is_open && incident.phase == Phase::Upon).then_some(5),
            Answer::WallUp => mine.closures.0.iter().all(|(_, why)| *why != Closure::WalledUp).then_some(6),
            Answer::ArmTheMiners | Answer::ComeClean | Answer::Declare(_) => None,
        }
    }
}
