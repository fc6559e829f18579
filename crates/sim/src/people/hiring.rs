//! Taking workers on, and the orders that post and dismiss them.

use crate::claim::Claim;
use crate::claim::index::Claims;
use crate::common::context::ShiftContext;
use crate::common::ids::{ClaimId, WorkerId};
use crate::common::journal::News;
use crate::common::names::{TakenNames, worker_name};
use crate::common::order::{OrderResult, refuse};
use crate::people::departures::{Leave, Leaving};
use crate::people::management::Management;
use crate::people::worker::{Crews, Pay, Post, TheftState, Worker, WorksAt, may_be_hired};
use crate::workings::network::{Network, Networks};
use crate::workings::passages::Workings;
use crate::workings::plans::Plans;
use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};
use shiftboss_rules::calendar::Watch;
use shiftboss_rules::limits;
use shiftboss_rules::people::{Job, Race, Strength};
use shiftboss_rules::scramble::UnloggedRng;
use shiftboss_rules::words::agree;
use std::collections::BTreeSet;

/// The id of the next worker to be hired.
#[derive(Resource, Clone, Copy, Default)]
pub struct NextWorkerId(pub u32);

/// A group of identical workers to hire.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Hiring {
    pub count: u32,
    pub race: Race,
    pub strength: Strength,
    pub intelligence: Option<u32>,
    pub post: Post,
    /// The name, when a single worker is hired.
    pub name: Option<String>,
}

impl Hiring {
    pub fn of(count: u32, race: Race, post: Post) -> Self {
        Self { count, race, strength: Strength::default(), intelligence: None, post, name: None }
    }

    /// The workers, given the next ids.
    pub fn workers(&self, claim: &Claim, next_id: &mut NextWorkerId, names: &mut TakenNames) -> Vec<Worker> {
        let first = next_id.0;
        next_id.0 = first.saturating_add(self.count);
        let worker = |id: u32| Worker {
            id: WorkerId(id),
            name: match &self.name {
                Some(given) => names.take(given.clone()),
                None => {
                    names.take_one_of(|tries| worker_name(claim.scenery_seed, id.wrapping_add(101 * tries), self.race))
                }
            },
            player: None,
            named: self.name.is_some(),
            race: self.race,
            strength: self.strength,
            character: None,
            intelligence: self
                .intelligence
                .unwrap_or_else(|| UnloggedRng::of([claim.scenery_seed, id.into()]).ability_score()),
        };
        (first..next_id.0).map(worker).collect()
    }
}

/// What is inserted on a worker to give him a job.
pub fn job_at(claim: ClaimId, post: Post, pay: Pay) -> impl Bundle {
    (WorksAt(claim), post, pay, TheftState::default())
}

pub fn must_have_room_for(more: u32, crews: &Crews) -> OrderResult {
    if more.saturating_add(crews.headcount() as u32) > limits::WORKERS {
        return refuse("A company can have at most 10,000 workers.");
    }
    Ok(())
}

/// Takes workers on at a mine. Nothing happens if there are none, or if they would pass the limit of workers.
#[derive(Event)]
pub struct Hire(pub ClaimId, pub Hiring);

pub fn hire(
    event: On<Hire>,
    mut commands: Commands,
    mut context: ShiftContext,
    mut next_id: ResMut<NextWorkerId>,
    claims: Claims<(&Claim, &Workings, &Plans, &Management)>,
    (networks, everyone): (Networks, Query<&Worker>),
    crews: Crews,
) {
    let Hire(id, hiring) = &*event;
    if hiring.count == 0 || must_have_room_for(hiring.count, &crews).is_err() {
        return;
    }
    let ((claim, workings, plans, management), post) = (claims.get(*id), hiring.post);
    for worker in hiring.workers(claim, &mut next_id, &mut management.names_taken(claim, everyone.iter())) {
        commands.spawn((worker, job_at(*id, post, Pay::starting(context.now()))));
    }
    let digs_at_a_face = post.job == Job::Dig && !claim.site.is_placer();
    let face = match post.gang.and_then(|gang| plans.of_the_gang(gang).next()) {
        _ if !digs_at_a_face => String::new(),
        Some(plan) => format!(" {}", networks.of(workings).name(plan)),
        None => format!(" face {}", post.face),
    };
    let watch = if post.watch == Watch::First { String::new() } else { format!(" on watch {}", post.watch) };
    let (who, work) = (hiring.race.counted(hiring.count), post.work(claim.site));
    context.tell(*id, News::Crew, format!("Hired {who} to {work}{face}{watch}."));
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum CrewOrder {
    Hire(Hiring),
    Post(BTreeSet<WorkerId>, Post),
    Dismiss(BTreeSet<WorkerId>),
}

pub fn apply(
    In((id, order)): In<(ClaimId, CrewOrder)>,
    mut commands: Commands,
    mut context: ShiftContext,
    claims: Claims<(&Claim, &Workings)>,
    crews: Crews,
    mut pay: Query<&mut Pay>,
) -> OrderResult {
    let (claim, workings) = claims.get(id);
    let members = |ids: BTreeSet<WorkerId>| {
        let members = ids.into_iter().map(|worker| crews.find(id, worker)).collect::<Result<Vec<_>, _>>()?;
        if members.is_empty() { refuse("There is no such worker at this mine.") } else { Ok(members) }
    };
    match order {
        CrewOrder::Hire(hiring) => {
            // A mine that is over may still need rescuers.
            if claim.crew_paid_off {
                claim.must_be_open()?;
            }
            if hiring.count == 0 {
                return refuse("Hire at least one worker.");
            }
            workings.must_allow_a_post_at(hiring.post.face)?;
            may_be_hired(hiring.race, hiring.post.job)?;
            must_have_room_for(hiring.count, &crews)?;
            commands.trigger(Hire(id, hiring));
        }
        CrewOrder::Post(ids, post) => {
            workings.must_allow_a_post_at(post.face)?;
            let members = members(ids)?;
            members.iter().try_for_each(|member| member.worker.may_take(post.job))?;
            for member in members {
                if let Ok(mut pay) = pay.get_mut(member.entity) {
                    pay.accrue_wages(member.worker, *member.post, context.now(), context.rules());
                }
                commands.entity(member.entity).insert(post);
            }
        }
        CrewOrder::Dismiss(ids) => {
            let leaving = members(ids)?;
            if let Some(member) = leaving.iter().find(|member| member.caught.is_some()) {
                return refuse(format!("{} is still trapped below.", member.worker.name));
            }
            let workers: Vec<_> = leaving.iter().map(|member| member.entity).collect();
            let what =
                if leaving.iter().all(|member| member.worker.player.is_some()) { "off work" } else { "dismissed" };
            let text = format!("{} {} {what}.", crews.names_of(&workers), agree(workers.len(), "is", "are"));
            context.tell(id, News::Crew, text);
            commands.trigger(Leave { claim: id, workers, why: Leaving::Dismissed });
        }
    }
    Ok(())
}
