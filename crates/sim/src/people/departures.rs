//! How workers leave a mine, alive or dead. A rule triggers [`Leave`] or [`Kill`], and a campaign reads [`Left`] and [`Died`].

use crate::claim::Claim;
use crate::claim::index::Claims;
use crate::common::books::Account;
use crate::common::context::ShiftContext;
use crate::common::ids::{ClaimId, WorkerId};
use crate::common::journal::News;
use crate::common::rulebook::Options;
use crate::people::management::{LostWorker, Management, PendingDeath};
use crate::people::worker::{JobParts, Location, Pay, Post, Remembered, Worker};
use bevy_ecs::prelude::*;
use bevy_ecs::query::QueryData;
use bevy_ecs::system::SystemParam;
use shiftboss_rules::people::Job;
use shiftboss_rules::units::Gp;
use shiftboss_rules::words::listed;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Leaving {
    /// By the owner's order. Their places are not filled.
    Dismissed,
    /// Sent away or run off. A standing order to replace losses will fill their places.
    Lost,
    /// As `Lost`, but they go without the wages that they are owed.
    Unpaid,
    /// The mine is over.
    PaidOff,
}

/// Pays these workers off, and takes them off their mine's crew.
#[derive(Event)]
pub struct Leave {
    pub claim: ClaimId,
    pub workers: Vec<Entity>,
    pub why: Leaving,
}

/// Kills these workers. One whom the DM named is taken off the crew, and waits for his decision.
#[derive(Event)]
pub struct Kill {
    pub claim: ClaimId,
    pub workers: Vec<Entity>,
    /// As it is said of one, and of several: "drowns" and "drown".
    pub how: [String; 2],
}

impl Kill {
    pub fn by(how: [&str; 2], claim: ClaimId, workers: Vec<Entity>) -> Self {
        Self { claim, workers, how: how.map(String::from) }
    }
}

/// A worker has left a mine alive.
#[derive(Message)]
pub struct Left {
    pub worker: WorkerId,
    pub claim: ClaimId,
    pub why: Leaving,
}

#[derive(Message)]
pub struct Died {
    pub worker: WorkerId,
    pub claim: ClaimId,
}

/// Whether [`Kill`] will leave this worker's death to the DM.
pub fn waits_for_the_dm(worker: &Worker, options: &Options) -> bool {
    worker.named && !options.solo
}

#[derive(QueryData)]
pub struct Leaver {
    entity: Entity,
    worker: &'static Worker,
    post: &'static Post,
    pay: &'static Pay,
    is_remembered: Has<Remembered>,
}

pub fn leave(
    event: On<Leave>,
    mut commands: Commands,
    mut context: ShiftContext,
    mut claims: Claims<&mut Management>,
    workers: Query<Leaver>,
    mut left: MessageWriter<Left>,
) {
    let (claim, why) = (event.claim, event.why);
    // A player character only gives up his job.
    let (players, leavers): (Vec<_>, Vec<_>) =
        workers.iter_many(&event.workers).partition(|it| it.worker.player.is_some());
    players.iter().for_each(|player| _ = commands.entity(player.entity).insert(Post::of(Job::AtLeisure)));
    if matches!(why, Leaving::Lost | Leaving::Unpaid) {
        claims.get_mut(claim).add_vacancies(leavers.iter().map(|leaver| (leaver.worker, *leaver.post)));
    }
    if why != Leaving::Unpaid {
        pay_last_wages(claim, &leavers, &mut context);
    }
    for leaver in leavers {
        left.write(Left { worker: leaver.worker.id, claim, why });
        end_the_job(leaver.entity, leaver.is_remembered, &mut commands);
    }
}

pub fn kill(
    event: On<Kill>,
    mut commands: Commands,
    mut context: ShiftContext,
    mut graves: Graves,
    workers: Query<Leaver>,
) {
    let (claim, [one, several]) = (event.claim, &event.how);
    let fallen: Vec<_> = workers.iter_many(&event.workers).collect();
    let (waiting, dead): (Vec<_>, Vec<_>) =
        fallen.iter().partition(|leaver| waits_for_the_dm(leaver.worker, context.options()));
    let how = if dead.len() == 1 { one } else { several };
    graves.bury(claim, &dead.iter().map(|leaver| (leaver.worker, *leaver.post)).collect::<Vec<_>>(), how, &mut context);
    for leaver in dead {
        end_the_job(leaver.entity, leaver.is_remembered, &mut commands);
    }
    for LeaverItem { entity, worker, post, pay, .. } in waiting {
        context.tell(claim, News::Peril, format!("{}'s life hangs by a thread.", worker.name));
        let (name, pay) = (worker.name.clone(), Pay { arrears: Gp::ZERO, ..**pay });
        let pending = PendingDeath { worker: worker.id, name, post: **post, pay, how: one.clone() };
        graves.claims.get_mut(claim).1.pending_deaths.push(pending);
        end_the_job(*entity, true, &mut commands);
    }
    pay_last_wages(claim, &fallen, &mut context);
}

/// These workers are gone, and nobody knows that they are dead.
#[derive(Event)]
pub struct GoMissing {
    pub claim: ClaimId,
    pub workers: Vec<Entity>,
}

pub fn go_missing(
    event: On<GoMissing>,
    mut commands: Commands,
    mut context: ShiftContext,
    mut claims: Claims<&mut Management>,
    workers: Query<Leaver>,
    mut left: MessageWriter<Left>,
) {
    let (claim, gone): (_, Vec<_>) = (event.claim, workers.iter_many(&event.workers).collect());
    record_the_loss(
        &mut claims.get_mut(claim),
        &gone.iter().map(|it| (it.worker, *it.post)).collect::<Vec<_>>(),
        true,
        &context,
    );
    pay_last_wages(claim, &gone, &mut context);
    for leaver in gone {
        left.write(Left { worker: leaver.worker.id, claim, why: Leaving::Lost });
        end_the_job(leaver.entity, leaver.is_remembered, &mut commands);
    }
}

fn record_the_loss(management: &mut Management, lost: &[(&Worker, Post)], is_missing: bool, context: &ShiftContext) {
    management.add_vacancies(lost.iter().copied());
    let record = |&(worker, post): &(&Worker, Post)| LostWorker {
        worker: worker.clone(),
        post,
        when: context.now(),
        is_missing,
    };
    management.lost.extend(lost.iter().filter(|_| !context.rulebook().is_a_campaign).map(record));
}

/// The system parameters for recording a death.
#[derive(SystemParam)]
pub struct Graves<'w, 's> {
    claims: Claims<'w, 's, (&'static mut Claim, &'static mut Management)>,
    died: MessageWriter<'w, Died>,
}

impl Graves<'_, '_> {
    /// Tells how these workers died, and counts them against the crew's loyalty and as places to be filled.
    pub fn bury(&mut self, id: ClaimId, dead: &[(&Worker, Post)], how: &str, context: &mut ShiftContext) {
        if dead.is_empty() {
            return;
        }
        let (mut claim, mut management) = self.claims.get_mut(id);
        let names: Vec<_> = dead.iter().map(|(worker, _)| worker.name.clone()).collect();
        context.tell(id, News::Death, format!("{} {how}.", listed(&names)));
        claim.dead.extend(names);
        management.mourn(dead.len(), context.now(), context.rules());
        record_the_loss(&mut management, dead, false, context);
        self.died.write_batch(dead.iter().map(|(worker, _)| Died { worker: worker.id, claim: id }));
    }

    pub fn take_pending_death(&mut self, id: ClaimId, worker: WorkerId) -> Option<PendingDeath> {
        let pending = &mut self.claims.get_mut(id).1.into_inner().pending_deaths;
        pending.iter().position(|death| death.worker == worker).map(|nth| pending.remove(nth))
    }

    pub fn claim(&self, id: ClaimId) -> &Claim {
        self.claims.get(id).0
    }
}

/// Pays them, or their kin, as much of their due as the purse holds.
fn pay_last_wages(claim: ClaimId, leavers: &[LeaverItem], context: &mut ShiftContext) {
    let owed = |leaver: &LeaverItem| leaver.pay.owed(leaver.worker, *leaver.post, context.now(), context.rules());
    let owed: Gp = leavers.iter().map(owed).sum();
    let paid = context.pay_toward(claim, Account::Wages, "Last wages", owed);
    if (owed - paid).to_the_hundredth() > Gp::ZERO {
        context.tell(claim, News::Money, format!("{} of last wages goes unpaid.", owed - paid));
    }
}

fn end_the_job(worker: Entity, keep_the_entity: bool, commands: &mut Commands) {
    if keep_the_entity {
        commands.entity(worker).remove::<JobParts>().insert(Location::Away);
    } else {
        commands.entity(worker).despawn();
    }
}
