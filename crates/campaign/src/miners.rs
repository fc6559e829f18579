//! The company's miners. Each is one entity from his joining on, in town, on the road, at a mine, and after his death.

use crate::rivals::RivalId;
use bevy_ecs::entity::EntityIndexSet;
use bevy_ecs::prelude::*;
use bevy_ecs::query::QueryData;
use bevy_ecs::system::SystemParam;
use serde::{Deserialize, Serialize};
use shiftboss_rules::calendar::ShiftNumber;
use shiftboss_rules::campaign::Trait;
use shiftboss_rules::named::Named;
use shiftboss_rules::words::capitalised;
use shiftboss_sim::common::ids::{ClaimId, WorkerId};
use shiftboss_sim::common::order::{Refusal, refuse};
use shiftboss_sim::people::worker::{Caught, Exploring, Hurt, Remembered, Worker, WorksAt};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Whereabouts {
    InTown,
    /// Travelling to this claim, and arriving after this shift.
    BoundFor(ClaimId, ShiftNumber),
    At(ClaimId),
    Dead(ShiftNumber),
    Gone,
}

impl Whereabouts {
    pub fn is_on_the_roll(self) -> bool {
        !matches!(self, Self::Dead(_) | Self::Gone)
    }

    pub fn claim(self) -> Option<ClaimId> {
        if let Self::BoundFor(claim, _) | Self::At(claim) = self { Some(claim) } else { None }
    }
}

/// What the company knows of one of its miners, beyond what any worker has.
#[derive(Component, Clone, Debug, PartialEq, Serialize, Deserialize)]
#[require(Remembered)]
pub struct Miner {
    pub past: String,
    /// Where he is when he has no job at a mine. It is never `At`, since his `WorksAt` says that.
    pub away: Option<Whereabouts>,
    /// The mine that he last worked at, or the company's first if he has worked at none.
    pub last_mine: ClaimId,
    /// The mine that his last journey began at, if it was not the town.
    pub set_out_from: Option<ClaimId>,
    pub joined: ShiftNumber,
    pub is_veteran: bool,
    pub history: Vec<(ShiftNumber, String)>,
    /// A rival's offer, and the week at whose end he takes it.
    pub tempted: Option<(RivalId, u32)>,
    /// When his wounds will have healed, so that they go with him from mine to mine.
    pub fit_after: ShiftNumber,
    /// A mine pays him while he is there. The company owes him for the shifts between.
    pub shifts_unpaid: u32,
}

impl Miner {
    /// He starts in town, and `how` is the first line of his history.
    pub(crate) fn joining(past: String, now: ShiftNumber, how: &str) -> Self {
        Self {
            past,
            away: Some(Whereabouts::InTown),
            last_mine: ClaimId(0),
            set_out_from: None,
            joined: now,
            is_veteran: false,
            history: vec![(now, how.into())],
            tempted: None,
            fit_after: ShiftNumber(0),
            shifts_unpaid: 0,
        }
    }

    pub(crate) fn is_on_the_roll(&self) -> bool {
        self.away.is_none_or(Whereabouts::is_on_the_roll)
    }

    pub(crate) fn leave(&mut self, now: ShiftNumber, how: impl Into<String>) {
        (self.away, self.tempted) = (Some(Whereabouts::Gone), None);
        self.history.push((now, how.into()));
    }
}

/// Everyone who has ever been on the roll, in the order that they joined.
#[derive(Resource, Default)]
pub(crate) struct MinerList(pub EntityIndexSet);

/// Puts a worker on the roll.
pub(crate) fn enrol(world: &mut World, worker: Entity, miner: Miner) {
    world.entity_mut(worker).insert(miner);
    world.resource_mut::<MinerList>().0.insert(worker);
}

#[derive(QueryData)]
#[query_data(mutable)]
pub(crate) struct MinerParts {
    pub entity: Entity,
    pub worker: &'static Worker,
    pub record: &'static mut Miner,
    pub works_at: Option<&'static WorksAt>,
    pub hurt: Option<&'static Hurt>,
    pub is_trapped: Has<Caught>,
    pub is_exploring: Has<Exploring>,
}

impl MinerPartsReadOnlyItem<'_, '_> {
    pub fn place(&self) -> Whereabouts {
        self.record.away.or(self.works_at.map(|job| Whereabouts::At(job.0))).unwrap_or(Whereabouts::Gone)
    }
}

/// The company's miners, in the order that they joined.
#[derive(SystemParam)]
pub(crate) struct Miners<'w, 's> {
    list: Res<'w, MinerList>,
    query: Query<'w, 's, MinerParts>,
}

impl<'s> Miners<'_, 's> {
    pub fn iter(&self) -> impl Iterator<Item = MinerPartsReadOnlyItem<'_, 's>> {
        self.query.iter_many_unique(&self.list.0)
    }

    pub fn iter_mut(&mut self) -> impl Iterator<Item = MinerPartsItem<'_, 's>> {
        self.query.iter_many_unique_mut(&self.list.0)
    }

    pub fn on_the_roll(&self) -> impl Iterator<Item = MinerPartsReadOnlyItem<'_, 's>> {
        self.iter().filter(|miner| miner.record.is_on_the_roll())
    }

    pub fn get_mut(&mut self, id: WorkerId) -> Result<MinerPartsItem<'_, 's>, Refusal> {
        let found = self.iter_mut().find(|miner| miner.worker.id == id && miner.record.is_on_the_roll());
        found.map_or_else(|| refuse("There is no such miner on the roll."), Ok)
    }

    pub fn places(&self) -> Vec<Whereabouts> {
        self.iter().map(|miner| miner.place()).collect()
    }

    pub fn has_one_who_is(&self, character: Trait) -> bool {
        self.on_the_roll().any(|miner| miner.worker.character == Some(character))
    }
}

/// The claim that the most of these miners are at or bound for.
pub(crate) fn main_claim(places: &[Whereabouts]) -> Option<ClaimId> {
    let claims = || places.iter().filter_map(|place| place.claim());
    claims().max_by_key(|claim| claims().filter(|other| other == claim).count())
}

pub fn reads_the_rock(worker: &Worker, is_veteran: bool) -> bool {
    is_veteran || worker.character == Some(Trait::VeinWise)
}

/// "Dwarf, roof-wise, veteran".
pub(crate) fn in_brief(worker: &Worker, is_veteran: bool) -> String {
    let marks = worker.character.map(Named::name).into_iter().chain(is_veteran.then_some("veteran"));
    capitalised([worker.race.name()].into_iter().chain(marks).collect::<Vec<_>>().join(", "))
}
