//! The workers, and the orders that hire, post and dismiss them.

use super::claim::{self, Claim, ClaimId};
use super::field::Field;
use super::journal::News;
use super::muster::Roster;
use super::names::worker_name;
use super::office::Office;
use super::payroll::{self, Pay};
use super::rescue::Caught;
use super::workings::Face;
use super::{Refusal, Verdict, refuse};
use crate::rules::calendar::Watch;
use crate::rules::campaign::Trait;
use crate::rules::find::Site;
use crate::rules::named::Named;
use crate::rules::people::{Job, Race, Strength};
use crate::rules::scramble::Scratch;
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
    /// Whether a person gave him his name, and not the program.
    #[serde(default)]
    pub named: bool,
    pub race: Race,
    pub strength: Strength,
    pub intelligence: u32,
    /// Only a campaign's miners have one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub character: Option<Trait>,
}

impl Worker {
    pub fn fights_as(&self, post: Post) -> Job {
        if self.character == Some(Trait::OldSoldier) { Job::Guard } else { post.job }
    }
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

impl Post {
    pub fn of(job: Job) -> Self {
        Self { job, ..Self::default() }
    }

    /// What he is there to do: "dig", "pan", "guard".
    pub fn work(self, site: Site) -> &'static str {
        if site.is_placer() && self.job == Job::Dig { "pan" } else { self.job.name() }
    }
}

/// Some like workers to be taken on.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Hiring {
    pub count: u32,
    pub race: Race,
    pub strength: Strength,
    pub intelligence: Option<u32>,
    pub post: Post,
    /// For a single worker.
    pub name: Option<String>,
}

impl Hiring {
    pub fn of(count: u32, race: Race, post: Post) -> Self {
        Self { count, race, strength: Strength::default(), intelligence: None, post, name: None }
    }

    /// The workers, given the next ids.
    pub fn workers(&self, claim: &Claim, hirings: &mut Hirings) -> Vec<Worker> {
        let first = hirings.0;
        hirings.0 = first.saturating_add(self.count);
        let worker = |id| Worker {
            id: WorkerId(id),
            claim: claim.id,
            name: self.name.clone().unwrap_or_else(|| worker_name(claim.scenery_seed, id, self.race)),
            named: self.name.is_some(),
            race: self.race,
            strength: self.strength,
            character: None,
            intelligence: self
                .intelligence
                .unwrap_or_else(|| Scratch::of([claim.scenery_seed, id.into()]).ability_score()),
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

type Reposting<'w, 's> =
    (Commands<'w, 's>, Office<'w>, Query<'w, 's, (&'static Claim, &'static mut Roster)>, Staff<'w, 's>);
type Staff<'w, 's> = Query<'w, 's, (Entity, &'static Worker, &'static mut Post, &'static mut Pay, Has<Caught>)>;

pub fn obey(In((id, order)): In<(ClaimId, CrewOrder)>, mut world: ParamSet<(Field, Reposting)>) -> Verdict {
    if let CrewOrder::Hire(hiring) = &order {
        return world.p0().at(id, |mine| {
            // A finished mine may still need rescuers.
            if mine.it.claim.crew_paid_off {
                mine.it.claim.must_be_open()?;
            }
            mine.hire(hiring)
        });
    }
    let (mut commands, mut office, claims, mut staff) = world.p1();
    let (_, mut roster) = claim::find(id, claims)?;
    match order {
        CrewOrder::Hire(_) => {}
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
