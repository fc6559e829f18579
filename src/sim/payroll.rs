//! Wages: paid at each week's end, and when a worker leaves.

use super::books::Account;
use super::claim::{Claim, ClaimId};
use super::crew::{Post, Worker};
use super::journal::News;
use super::management::Management;
use super::muster::Roster;
use super::office::Office;
use super::rescue::Caught;
use crate::rules::Rules;
use crate::rules::calendar::{SHIFTS_PER_MONTH, ShiftNumber};
use crate::rules::units::Gp;
use crate::rules::words::{agree, count, listed};
use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};

#[derive(Component, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Pay {
    /// Earned up to `since`, and not yet paid.
    pub arrears: Gp,
    pub since: ShiftNumber,
    pub hired: ShiftNumber,
    pub missed_paydays: u32,
}

impl Pay {
    pub fn starting(now: ShiftNumber) -> Self {
        Self { arrears: Gp::ZERO, since: now, hired: now, missed_paydays: 0 }
    }

    pub fn owed(&self, worker: &Worker, post: Post, now: ShiftNumber, rules: &Rules) -> Gp {
        let months = f64::from(now.0.saturating_sub(self.since.0)) / f64::from(SHIFTS_PER_MONTH);
        self.arrears + rules.monthly_wage(worker.race, post.job).times(months)
    }

    /// Fixes what has been earned so far, before the wage changes or is paid.
    pub fn reckon_up(&mut self, worker: &Worker, post: Post, now: ShiftNumber, rules: &Rules) {
        self.arrears = self.owed(worker, post, now, rules);
        self.since = now;
    }
}

pub type Payee<'a> = (Entity, &'a Worker, &'a Post, &'a Pay);

/// Removes these workers, paying them or their kin as much of their due as the purse holds.
pub fn strike_off<'a>(
    claim: ClaimId,
    leaving: impl Iterator<Item = Payee<'a>>,
    commands: &mut Commands,
    office: &mut Office,
) {
    let mut owed = Gp::ZERO;
    for (entity, worker, post, pay) in leaving {
        owed += pay.owed(worker, *post, office.now(), office.rules());
        commands.entity(entity).despawn();
    }
    let paid = office.pay_toward(claim, Account::Wages, "Last wages", owed);
    if (owed - paid).to_the_hundredth() > Gp::ZERO {
        office.tell(claim, News::Money, format!("{} of last wages goes unpaid.", owed - paid));
    }
}

pub fn pay_wages(
    mut commands: Commands,
    mut office: Office,
    claims: Query<(&Claim, &mut Roster, &mut Management)>,
    mut staff: Query<(Entity, &Worker, &Post, &mut Pay, Has<Caught>)>,
) {
    for (claim, mut roster, mut management) in claims.into_iter().filter(|(claim, ..)| !claim.crew_paid_off) {
        let mut crew: Vec<_> = staff.iter_mut().filter(|(_, worker, ..)| worker.claim == claim.id).collect();
        // A short purse pays those listed first.
        if office.books.purse.is_some() {
            crew.sort_by_key(|(_, worker, ..)| worker.id);
        }
        let (mut paid, mut unpaid, mut quitting) = (Gp::ZERO, 0, Vec::new());
        for (entity, worker, post, mut pay, caught) in crew {
            pay.reckon_up(worker, *post, office.now(), office.rules());
            if office.books.can_afford(paid + pay.arrears) {
                paid += std::mem::take(&mut pay.arrears);
                pay.missed_paydays = 0;
                continue;
            }
            pay.missed_paydays = pay.missed_paydays.saturating_add(1);
            if pay.missed_paydays >= office.rules().loyalty.paydays_borne
                && !caught
                && !claim.delving.contains(&worker.id)
            {
                management.lose([(worker.race, *post)]);
                commands.entity(entity).despawn();
                quitting.push(worker.name.clone());
            } else {
                unpaid += 1;
            }
        }
        office.spend(claim.id, Account::Wages, "Wages", paid);
        management.pay_the_bonus(claim.id, paid, &mut office);
        if unpaid > 0 {
            let text =
                format!("The purse is empty: {} {} unpaid.", count(unpaid, "worker"), agree(unpaid, "goes", "go"));
            office.tell(claim.id, News::Money, text);
        }
        if !quitting.is_empty() {
            roster.tear_up();
            let text = format!("{} {}, unpaid too long.", listed(&quitting), agree(quitting.len(), "leaves", "leave"));
            office.tell(claim.id, News::Crew, text);
        }
    }
}

/// Once a mine is over and nobody is left to rescue.
pub fn pay_off_finished_crews(
    mut commands: Commands,
    mut office: Office,
    claims: Query<(&mut Claim, &mut Roster)>,
    staff: Query<((Entity, &Worker, &Post, &Pay), Has<Caught>)>,
) {
    for (mut claim, mut roster) in claims.into_iter().filter(|(claim, _)| claim.stage.is_over() && !claim.crew_paid_off)
    {
        let id = claim.id;
        let crew = || staff.iter().filter(|((_, worker, ..), _)| worker.claim == id);
        if crew().any(|(_, caught)| caught) || !claim.delving.is_empty() {
            continue;
        }
        if crew().next().is_some() {
            office.tell(id, News::Crew, "The crew is paid off.");
        }
        strike_off(id, crew().map(|(payee, _)| payee), &mut commands, &mut office);
        claim.crew_paid_off = true;
        roster.tear_up();
    }
}
