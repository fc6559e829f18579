//! A worker's components. He is one entity from the day that he is hired, whatever jobs he then takes and leaves.

use crate::claim::index::{ClaimIndex, Claims};
use crate::common::ids::{ClaimId, FaceId, GangId, VeinId, WorkerId};
use crate::common::order::{OrderResult, Refusal, refuse};
use crate::common::places::Spot;
use crate::common::produce::Produce;
use bevy_ecs::lifecycle::HookContext;
use bevy_ecs::prelude::*;
use bevy_ecs::query::QueryData;
use bevy_ecs::system::SystemParam;
use bevy_ecs::world::DeferredWorld;
use serde::{Deserialize, Serialize};
use shiftboss_rules::Rules;
use shiftboss_rules::calendar::{SHIFTS_PER_MONTH, ShiftNumber, Watch};
use shiftboss_rules::campaign::Trait;
use shiftboss_rules::characters::PlayerCharacter;
use shiftboss_rules::fight::Fighter;
use shiftboss_rules::find::Site;
use shiftboss_rules::money::monthly_wage;
use shiftboss_rules::named::Named;
use shiftboss_rules::people::{Job, Race, Strength};
use shiftboss_rules::units::{Gp, Shifts};
use shiftboss_rules::words::listed;

#[derive(Component, Clone, Debug, PartialEq, Serialize, Deserialize)]
#[require(Location)]
pub struct Worker {
    pub id: WorkerId,
    pub name: String,
    /// A person gave him his name, and not the program.
    pub named: bool,
    pub race: Race,
    pub strength: Strength,
    pub intelligence: u32,
    /// Only a campaign's miners have one.
    pub character: Option<Trait>,
    /// The figures of a player character. His name, race, Strength and Intelligence above follow from them.
    pub player: Option<Box<PlayerCharacter>>,
}

impl Worker {
    pub fn played_as(id: WorkerId, character: PlayerCharacter) -> Self {
        Self {
            id,
            name: character.name.clone(),
            named: true,
            race: character.works_as(),
            strength: character.strength,
            intelligence: character.scores[0],
            character: None,
            player: Some(Box::new(character)),
        }
    }

    pub fn fights_as(&self, post: Post) -> Job {
        let is_a_fighter = self.player.is_some() || self.character == Some(Trait::OldSoldier);
        if is_a_fighter { Job::Guard } else { post.job }
    }

    pub fn fighter(&self, post: Post, rules: &Rules) -> Fighter {
        self.player
            .as_ref()
            .map_or_else(|| Fighter::of_the_crew(self.race, self.fights_as(post), rules), |it| it.fighter(rules))
    }

    pub fn hit_points(&self, rules: &Rules) -> u32 {
        self.player.as_ref().map_or_else(|| self.race.hit_points(rules), |player| player.hit_points)
    }

    pub fn monthly_wage(&self, job: Job, rules: &Rules) -> Gp {
        if self.player.is_some() { Gp::ZERO } else { monthly_wage(rules, self.race, job) }
    }

    /// He is neither a player character nor a creature, so he can steal or spy, and his place can be filled.
    pub fn is_a_hireling(&self) -> bool {
        self.player.is_none() && !matches!(self.race, Race::Creature(_))
    }

    /// Refuses a job that is not for him.
    pub fn may_take(&self, job: Job) -> OrderResult {
        match (&self.player, self.race) {
            (Some(player), _) => player.may_take(job).or_else(refuse),
            (None, race) => may_be_hired(race, job),
        }
    }
}

pub fn may_be_hired(race: Race, job: Job) -> OrderResult {
    match race {
        _ if job == Job::AtLeisure => refuse("Only a player character can have no job."),
        Race::Creature(_) if !matches!(job, Job::Dig | Job::Guard) => refuse("A creature can only dig or guard."),
        _ => Ok(()),
    }
}

/// Where a worker is. It is derived by `location::update`, and never saved.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Location {
    /// He is not at any mine.
    #[default]
    Away,
    /// At his mine, and above ground.
    Camp,
    Below(Spot),
    /// With a party, in a place that opens off the workings.
    Exploring,
}

/// His entity is kept when he leaves a mine or dies, since something else still has a record of him.
#[derive(Component, Default)]
pub struct Remembered;

/// The components that a worker has only while he works at a mine.
pub type JobParts = (WorksAt, Post, Pay, TheftState, Hurt, Caught, Exploring, Absent);

/// The mine that employs him. Inserting and removing it keeps that mine's [`Crew`] up to date.
#[derive(Component, Clone, Copy)]
#[component(immutable, on_insert = join_the_crew, on_remove = leave_the_crew)]
pub struct WorksAt(pub ClaimId);

/// What a worker has been told to do.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[component(immutable, on_insert = mark_the_crew_changed)]
pub struct Post {
    pub job: Job,
    pub watch: Watch,
    pub face: FaceId,
    /// While his gang has been put on a plan, a digger works at that and not at his face.
    pub gang: Option<GangId>,
}

impl Default for Post {
    fn default() -> Self {
        Self { job: Job::Dig, watch: Watch::First, face: FaceId::ONE, gang: None }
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
        self.arrears + worker.monthly_wage(post.job, rules).times(months)
    }

    /// Fixes what has been earned so far, before the wage changes or is paid.
    pub fn accrue_wages(&mut self, worker: &Worker, post: Post, now: ShiftNumber, rules: &Rules) {
        self.arrears = self.owed(worker, post, now, rules);
        self.since = now;
    }
}

/// What a worker is hiding. It is secret.
#[derive(Component, Clone, Debug, Default)]
pub struct TheftState {
    /// He is in the ruler's pay.
    pub spy: bool,
    /// What he has taken and still has about the camp.
    pub loot: Produce,
    /// The vein that it came from.
    pub vein: VeinId,
}

/// Off work until this damage has healed.
#[derive(Component, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[component(on_add = mark_the_crew_changed, on_remove = mark_the_crew_changed)]
pub struct Hurt {
    pub damage: u32,
}

impl Hurt {
    /// A player character fights on with the hit points that he has left. Anyone else who is hurt is laid up.
    pub fn lays_up(self, worker: &Worker) -> bool {
        worker.player.as_ref().is_none_or(|player| self.damage >= player.hit_points)
    }
}

/// Unable to get out of the mine.
#[derive(Component, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[component(immutable, on_insert = mark_the_crew_changed, on_remove = mark_the_crew_changed)]
pub struct Caught {
    pub spot: Spot,
    /// Under the rubble, rather than behind it.
    pub buried: bool,
    pub air: Shifts,
    /// A beast is in the way and not rock, so the air does not run out.
    pub cornered: bool,
}

/// Gone with a party into a place that the mine has opened.
#[derive(Component)]
#[component(on_add = mark_the_crew_changed, on_remove = mark_the_crew_changed)]
pub struct Exploring;

/// A player character who is away with the party, or out on a search. It is derived by `party::follow_the_owner`.
#[derive(Component)]
#[component(on_add = mark_the_crew_changed, on_remove = mark_the_crew_changed)]
pub struct Absent;

/// Those who work at a mine, in the order of their ids. It counts as changed whenever one of them takes another post,
/// is hurt or healed, is caught or freed, or goes exploring or comes back.
#[derive(Component, Default)]
pub struct Crew(Vec<(WorkerId, Entity)>);

impl Crew {
    pub fn entities(&self) -> impl ExactSizeIterator<Item = Entity> {
        self.0.iter().map(|(_, entity)| *entity)
    }

    pub fn find(&self, id: WorkerId) -> Result<Entity, Refusal> {
        let place = self.0.binary_search_by_key(&id, |(id, _)| *id);
        place.map(|place| self.0[place].1).or_else(|_| refuse("There is no such worker at this mine."))
    }
}

/// A worker who has a job at some mine.
#[derive(QueryData)]
#[query_data(derive(Clone, Copy))]
pub struct Member {
    pub entity: Entity,
    pub worker: &'static Worker,
    pub post: &'static Post,
    pub hurt: Option<&'static Hurt>,
    pub caught: Option<&'static Caught>,
    pub is_exploring: Has<Exploring>,
    pub is_absent: Has<Absent>,
}

impl MemberItem<'_, '_> {
    pub fn is_fit(&self) -> bool {
        self.hurt.is_none() && self.can_come_and_go()
    }

    pub fn can_come_and_go(&self) -> bool {
        self.caught.is_none() && !self.is_exploring && !self.is_absent
    }

    pub fn can_fight(&self) -> bool {
        self.can_come_and_go() && self.wound_that_lays_him_up().is_none()
    }

    pub fn wound_that_lays_him_up(&self) -> Option<Hurt> {
        self.hurt.copied().filter(|hurt| hurt.lays_up(self.worker))
    }

    /// He is whole once a wound that lays him up has healed.
    pub fn fighter(&self, rules: &Rules) -> Fighter {
        let (whole, borne) =
            (self.worker.fighter(*self.post, rules), self.hurt.filter(|hurt| !hurt.lays_up(self.worker)));
        Fighter { hit_points: whole.hit_points - borne.map_or(0, |hurt| hurt.damage), ..whole }
    }

    pub fn is_cornered(&self) -> bool {
        self.caught.is_some_and(|caught| caught.cornered)
    }
}

/// Read access to each mine's workers.
#[derive(SystemParam)]
pub struct Crews<'w, 's> {
    crews: Claims<'w, 's, &'static Crew>,
    members: Query<'w, 's, Member>,
}

impl<'s> Crews<'_, 's> {
    /// In the order that they were hired.
    pub fn at(&self, claim: ClaimId) -> impl Iterator<Item = MemberItem<'_, 's>> {
        self.members.iter_many(self.crews.get(claim).entities())
    }

    pub fn find(&self, claim: ClaimId, id: WorkerId) -> Result<MemberItem<'_, 's>, Refusal> {
        Ok(self.members.get(self.crews.get(claim).find(id)?).expect("a crew lists only those who have a job"))
    }

    /// Those of these workers who have a job, in the order given.
    pub fn among(&self, workers: &[Entity]) -> impl Iterator<Item = MemberItem<'_, 's>> {
        self.members.iter_many(workers)
    }

    /// "Ann, Bob and Cy".
    pub fn names_of(&self, workers: &[Entity]) -> String {
        listed(&self.among(workers).map(|member| member.worker.name.clone()).collect::<Vec<_>>())
    }

    /// The number of workers at all the mines together.
    pub fn headcount(&self) -> usize {
        self.members.count()
    }
}

fn crew_of<'w>(world: &'w mut DeferredWorld, worker: Entity) -> Option<Mut<'w, Crew>> {
    let claim = world.resource::<ClaimIndex>().entity(world.get::<WorksAt>(worker)?.0)?;
    world.get_mut(claim)
}

fn join_the_crew(mut world: DeferredWorld, HookContext { entity, .. }: HookContext) {
    if let Some(&Worker { id, .. }) = world.get(entity)
        && let Some(mut crew) = crew_of(&mut world, entity)
    {
        let place = crew.0.partition_point(|(other, _)| *other < id);
        crew.0.insert(place, (id, entity));
    }
}

fn leave_the_crew(mut world: DeferredWorld, HookContext { entity, .. }: HookContext) {
    if let Some(&Worker { id, .. }) = world.get(entity)
        && let Some(mut crew) = crew_of(&mut world, entity)
        && let Ok(place) = crew.0.binary_search_by_key(&id, |(id, _)| *id)
    {
        crew.0.remove(place);
    }
}

fn mark_the_crew_changed(mut world: DeferredWorld, HookContext { entity, .. }: HookContext) {
    crew_of(&mut world, entity).into_iter().for_each(|mut crew| crew.set_changed());
}
