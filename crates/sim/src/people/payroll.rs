//! Wages: paid at each week's end, and when a mine is over.

use crate::claim::Claim;
use crate::claim::index::Claims;
use crate::common::books::Account;
use crate::common::context::{ShiftContext, tell_afterwards};
use crate::common::journal::News;
use crate::people::departures::{Leave, Leaving};
use crate::people::management::Management;
use crate::people::worker::{Crews, Pay};
use bevy_ecs::prelude::*;
use shiftboss_rules::people::Job;
use shiftboss_rules::units::Gp;
use shiftboss_rules::words::{agree, count};

/// A short purse pays those who were hired first.
pub fn pay_wages(
    mut commands: Commands,
    mut context: ShiftContext,
    mut claims: Claims<(&Claim, &mut Management)>,
    crews: Crews,
    mut pay: Query<&mut Pay>,
) {
    let (now, rules) = (context.now(), context.rules());
    for (claim, mut management) in claims.iter_mut().filter(|(claim, _)| !claim.crew_paid_off) {
        let (mut paid, mut unpaid, mut quitting) = (Gp::ZERO, 0, Vec::new());
        for member in crews.at(claim.id) {
            let Ok(mut pay) = pay.get_mut(member.entity) else { continue };
            pay.accrue_wages(member.worker, *member.post, now, rules);
            if member.worker.player.is_some() || context.books.can_afford(paid + pay.arrears) {
                paid += std::mem::take(&mut pay.arrears);
                pay.missed_paydays = 0;
                continue;
            }
            pay.missed_paydays = pay.missed_paydays.saturating_add(1);
            if pay.missed_paydays >= rules.loyalty.paydays_borne && member.can_come_and_go() {
                quitting.push(member.entity);
            } else {
                unpaid += 1;
            }
        }
        context.spend(claim.id, Account::Wages, "Wages", paid);
        management.pay_the_bonus(claim.id, paid, &mut context);
        if unpaid > 0 {
            let text =
                format!("The purse is empty: {} {} unpaid.", count(unpaid, "worker"), agree(unpaid, "goes", "go"));
            context.tell(claim.id, News::Money, text);
        }
        if !quitting.is_empty() {
            let (names, leave) = (crews.names_of(&quitting), agree(quitting.len(), "leaves", "leave"));
            context.tell(claim.id, News::Crew, format!("{names} {leave}, unpaid too long."));
            commands.trigger(Leave { claim: claim.id, workers: quitting, why: Leaving::Unpaid });
        }
    }
}

/// Pays off the crew of each mine that is over, once nobody is left below.
pub fn pay_off_finished_crews(mut commands: Commands, mut claims: Claims<&mut Claim>, crews: Crews) {
    for mut claim in claims.iter_mut().filter(|claim| claim.is_winding_up()) {
        if crews.at(claim.id).all(|member| member.can_come_and_go() || member.is_absent) {
            claim.crew_paid_off = true;
            let workers: Vec<_> = crews
                .at(claim.id)
                .filter(|member| member.post.job != Job::AtLeisure)
                .map(|member| member.entity)
                .collect();
            if !workers.is_empty() {
                commands.queue(tell_afterwards(claim.id, News::Crew, "The crew is paid off.".into()));
                commands.trigger(Leave { claim: claim.id, workers, why: Leaving::PaidOff });
            }
        }
    }
}
