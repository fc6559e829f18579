//! The workers, and the orders that hire, post and dismiss them.

use super::claim::{self, Claim, ClaimId};
use super::journal::News;
use super::muster::Roster;
use super::names::worker_name;
use super::office::Office;
use super::payroll::{self, Pay};
use super::rescue::Caught;
use super::workings::Face;
use super::{Refusal, Verdict, refuse};
use crate::rules::calendar::Watch;
use crate::rules::limits;
use crate::rules::people::{Job, Race, Strength};
use crate::rules::words::{agree, listed};
use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;

/// Workers take their places in the order of their ids, which is the order they were listed or hired in.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct WorkerId(pub u32);

/// How many have ever been hired, which is the next id.
#[derive(Resource, Clone, Copy, Default)]
pub struct Hirings(pub u32);

#[derive(Component, Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Worker {
    pub id: WorkerId,
    pub claim: ClaimId,
    pub name: String,
    pub race: Race,
    pub strength: Strength,
}

/// What a worker has been told to do.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Post {
    pub job: Job,
    pub watch: Watch,
    pub face: Face,
}

impl Default for Post {
    fn default() -> Self {
        Self { job: Job::Dig, watch: Watch::First, face: Face::One }
    }
}

/// Some like workers to be taken on.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Hiring {
    pub count: u32,
    pub race: Race,
    pub strength: Strength,
    pub post: Post,
    /// For a single worker.
    pub name: Option<String>,
}

impl Hiring {
    pub fn of(count: u32, race: Race, post: Post) -> Self {
        Self { count, race, strength: Strength::default(), post, name: None }
    }

    /// The workers, given the next ids.
    pub fn workers(&self, claim: &Claim, hirings: &mut Hirings) -> Vec<Worker> {
        let first = hirings.0;
        hirings.0 = first.saturating_add(self.count);
        let worker = |id| Worker {
            id: WorkerId(id),
            claim: claim.id,
            name: self.name.clone().unwrap_or_else(|| worker_name(claim.scenery_seed, id, self.race)),
            race: self.race,
            strength: self.strength,
        };
        (first..hirings.0).map(worker).collect()
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum CrewOrder {
    Hire(Hiring),
    Post(BTreeSet<WorkerId>, Post),
    Dismiss(BTreeSet<WorkerId>),
}

type Staff<'w, 's> = Query<'w, 's, (Entity, &'static Worker, &'static mut Post, &'static mut Pay, Has<Caught>)>;

pub fn obey(
    In((id, order)): In<(ClaimId, CrewOrder)>,
    mut commands: Commands,
    mut office: Office,
    mut hirings: ResMut<Hirings>,
    claims: Query<(&Claim, &mut Roster)>,
    mut staff: Staff,
) -> Verdict {
    let (claim, mut roster) = claim::find(id, claims)?;
    match order {
        CrewOrder::Hire(hiring) => {
            // A finished mine may still need rescuers.
            if claim.crew_paid_off {
                claim.must_be_open()?;
            }
            if hiring.count == 0 {
                return refuse("Hire at least one worker.");
            }
            if hiring.count.saturating_add(staff.count() as u32) > limits::WORKERS {
                return refuse("A company can have at most 10,000 workers.");
            }
            for worker in hiring.workers(claim, &mut hirings) {
                commands.spawn((worker, hiring.post, Pay::starting(office.now(), office.rules())));
            }
            let job = if claim.site.is_placer() && hiring.post.job == Job::Dig {
                "pan".into()
            } else {
                hiring.post.job.to_string()
            };
            office.tell(id, News::Crew, format!("Hired {} to {job}.", hiring.race.counted(hiring.count)));
        }
        CrewOrder::Post(ids, new_post) => {
            for entity in named_workers(id, &ids, &staff)? {
                let Ok((_, worker, mut post, mut pay, _)) = staff.get_mut(entity) else { continue };
                pay.reckon_up(worker, *post, office.now(), office.rules());
                *post = new_post;
            }
        }
        CrewOrder::Dismiss(ids) => {
            let leaving = named_workers(id, &ids, &staff)?;
            if let Some((_, worker, ..)) = staff.iter_many(&leaving).find(|(.., caught)| *caught) {
                return refuse(format!("{} is still trapped below.", worker.name));
            }
            let rows = || staff.iter_many(&leaving).map(|(entity, worker, post, pay, _)| (entity, worker, post, pay));
            let names: Vec<_> = rows().map(|(_, worker, ..)| worker.name.clone()).collect();
            office.tell(id, News::Crew, format!("{} {} dismissed.", listed(&names), agree(names.len(), "is", "are")));
            payroll::strike_off(id, rows(), &mut commands, &mut office);
        }
    }
    roster.tear_up();
    Ok(())
}

/// The entities of these workers, in order, if they all work at this mine.
fn named_workers(claim: ClaimId, ids: &BTreeSet<WorkerId>, staff: &Staff) -> Result<Vec<Entity>, Refusal> {
    let named = staff.iter().filter(|(_, worker, ..)| worker.claim == claim && ids.contains(&worker.id));
    let mut named: Vec<_> = named.map(|(entity, worker, ..)| (worker.id, entity)).collect();
    if named.len() != ids.len() || ids.is_empty() {
        return refuse("There is no such worker at this mine.");
    }
    named.sort_unstable_by_key(|(id, _)| *id);
    Ok(named.into_iter().map(|(_, entity)| entity).collect())
}
