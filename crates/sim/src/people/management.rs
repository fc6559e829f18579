//! The foreman, and how a mine's crew is treated.

use crate::claim::Claim;
use crate::common::books::Account;
use crate::common::context::{Clock, ShiftContext};
use crate::common::ids::{ClaimId, WorkerId};
use crate::common::names::{TakenNames, worker_name};
use crate::common::shared_vec::SharedVec;
use crate::people::worker::{MemberItem, Pay, Post, Worker};
use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};
use shiftboss_rules::calendar::{SHIFTS_PER_MONTH, SHIFTS_PER_WEEK, ShiftNumber};
use shiftboss_rules::loyalty::Lot;
use shiftboss_rules::people::Race;
use shiftboss_rules::scramble::UnloggedRng;
use shiftboss_rules::units::Gp;
use shiftboss_rules::{Rules, named};
use std::collections::BTreeMap;

pub const MOST_PAY_MULTIPLE: u32 = 1000;

named! {
    Ability {
        Strength = "strength",
        Intelligence = "intelligence",
        Wisdom = "wisdom",
        Dexterity = "dexterity",
        Constitution = "constitution",
        Charisma = "charisma",
    }
}

/// He has the miner proficiency, covers every watch, and is the crew's liege.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Foreman {
    pub name: String,
    pub scores: [u32; 6],
}

impl Foreman {
    /// The `nth` to offer himself at this mine.
    pub fn offering(claim: &Claim, nth: u32) -> Self {
        let mut scratch = UnloggedRng::of([claim.scenery_seed, u64::MAX, nth.into()]);
        let name = worker_name(!claim.scenery_seed, nth, scratch.pick(&[Race::Human, Race::Dwarf]));
        Self { name, scores: std::array::from_fn(|_| scratch.ability_score()) }
    }

    /// Three offer themselves each month.
    pub fn candidates(claim: &Claim, now: ShiftNumber) -> [Self; 3] {
        [1, 2, 3].map(|nth| Self::offering(claim, now.0 / SHIFTS_PER_MONTH * 3 + nth))
    }

    pub fn score(&self, ability: Ability) -> u32 {
        self.scores[ability as usize]
    }
}

named! {
    /// What is done with a thief who is caught. What he took is always taken back.
    Justice { Warn = "warn", Stocks = "stocks", Dismiss = "dismiss" }
}

/// The death of someone whom the DM named, waiting for his decision. Till then the worker has no job.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct PendingDeath {
    pub worker: WorkerId,
    pub name: String,
    /// The job that he goes back to if he is spared.
    pub post: Post,
    pub pay: Pay,
    /// "drowns".
    pub how: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct LostWorker {
    pub worker: Worker,
    pub post: Post,
    pub when: ShiftNumber,
    /// He has gone through a gate, and is not known to be dead.
    pub is_missing: bool,
}

#[derive(Component, Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Management {
    pub foreman: Foreman,
    /// The crew is searched after each shift, which takes some of its time.
    pub searches: bool,
    /// The crew is paid this many times the usual wage.
    pub pay_multiple: u32,
    /// The multiple that the last payday really came to.
    pub paid_multiple: u32,
    pub justice: Justice,
    /// Points of loyalty for how the crew has been treated. It fades by one a week.
    pub treatment: i32,
    /// For each recent death, when it stops counting against the crew's loyalty.
    pub mourned_until: Vec<ShiftNumber>,
    /// How many of each race and post have died or gone, and have not been replaced.
    pub vacancies: Vec<(Race, Post, u32)>,
    pub pending_deaths: Vec<PendingDeath>,
    /// The last to be caught stealing, and when.
    pub last_thief: Option<(ShiftNumber, Worker)>,
    /// Outside a campaign, those who have died or gone missing, so that the DM can bring them back.
    pub lost: SharedVec<LostWorker>,
}

impl Management {
    pub fn under(foreman: Foreman) -> Self {
        Self {
            foreman,
            searches: false,
            pay_multiple: 1,
            paid_multiple: 1,
            justice: Justice::Warn,
            treatment: 0,
            mourned_until: Vec::new(),
            vacancies: Vec::new(),
            pending_deaths: Vec::new(),
            last_thief: None,
            lost: SharedVec::default(),
        }
    }

    pub fn mourn(&mut self, deaths: usize, now: ShiftNumber, rules: &Rules) {
        let until = ShiftNumber(now.0 + rules.loyalty.weeks_mourned * SHIFTS_PER_WEEK);
        self.mourned_until.extend(std::iter::repeat_n(until, deaths));
    }

    /// The foreman's, and those of the dead, the missing and these workers.
    pub fn names_taken<'a>(&'a self, claim: &'a Claim, workers: impl Iterator<Item = &'a Worker>) -> TakenNames {
        let workers = workers.chain(self.lost.iter().map(|lost| &lost.worker)).map(|worker| &worker.name);
        workers.chain(&claim.dead).chain([&self.foreman.name]).collect()
    }

    pub fn add_vacancies<'a>(&mut self, lost: impl IntoIterator<Item = (&'a Worker, Post)>) {
        let mut counts: BTreeMap<_, u32> =
            self.vacancies.drain(..).map(|(race, post, count)| ((race, post), count)).collect();
        for (worker, post) in lost.into_iter().filter(|(worker, _)| worker.is_a_hireling()) {
            let count = counts.entry((worker.race, post)).or_default();
            *count = count.saturating_add(1);
        }
        self.vacancies.extend(counts.into_iter().map(|((race, post), count)| (race, post, count)));
    }

    pub fn treat(&mut self, points: i32, rules: &Rules) {
        let most = rules.loyalty.most_for_treatment as i32;
        self.treatment = self.treatment.saturating_add(points).clamp(-most, most);
    }

    /// Pays the bonus over the usual wages, but only if the purse covers all of it.
    pub fn pay_the_bonus(&mut self, claim: ClaimId, wages: Gp, context: &mut ShiftContext) {
        let bonus = wages.times(f64::from(self.pay_multiple) - 1.0);
        self.paid_multiple =
            if context.spend(claim, Account::Wages, "Pay over the usual wage", bonus) { self.pay_multiple } else { 1 };
    }

    /// What a worker's loyalty score is reckoned from. `weekly_output` is what he digs in a week.
    pub fn lot(
        &self,
        member: MemberItem,
        pay: &Pay,
        weekly_output: Gp,
        owner_present: bool,
        now: ShiftNumber,
        rules: &Rules,
    ) -> Lot {
        let monthly_wage = member.worker.monthly_wage(member.post.job, rules);
        Lot {
            foremans_charisma: self.foreman.score(Ability::Charisma),
            weekly_wage: monthly_wage.times(0.25 * f64::from(self.paid_multiple)),
            weekly_output,
            months_served: now.0.saturating_sub(pay.hired.0) / SHIFTS_PER_MONTH,
            recent_deaths: self.mourned_until.len() as u32,
            missed_paydays: pay.missed_paydays,
            treatment: self.treatment,
            character: member.worker.character,
            searched: self.searches,
            owner_present,
        }
    }
}

pub fn decay_loyalty_modifiers(clock: Res<Clock>, claims: Query<&mut Management>) {
    for mut management in claims {
        management.treatment -= management.treatment.signum();
        management.mourned_until.retain(|until| *until > clock.0);
    }
}
