//! Finds claims by id, and goes through them in the order of their ids, so that nothing depends on a query's order.

use crate::common::ids::ClaimId;
use crate::common::order::{OrderResult, refuse};
use bevy_ecs::entity::EntityIndexSet;
use bevy_ecs::prelude::*;
use bevy_ecs::query::{IterQueryData, QueryData, ROQueryItem};
use bevy_ecs::system::SystemParam;

/// The entity of each claim, by its id.
#[derive(Resource, Default)]
pub struct ClaimIndex(EntityIndexSet);

impl ClaimIndex {
    pub fn add(&mut self, claim: Entity) {
        self.0.insert(claim);
    }

    pub fn count(&self) -> usize {
        self.0.len()
    }

    pub fn ids(&self) -> impl Iterator<Item = ClaimId> + use<> {
        (0..self.0.len() as u32).map(ClaimId)
    }

    pub fn entity(&self, id: ClaimId) -> Option<Entity> {
        self.0.get_index(id.0 as usize).copied()
    }

    /// Every order that names a claim passes this first, so the rules can take the claim for granted.
    pub fn must_have(&self, id: ClaimId) -> OrderResult {
        self.entity(id).map_or_else(|| refuse("There is no such mine."), |_| Ok(()))
    }
}

/// A query over the claims' entities.
#[derive(SystemParam)]
pub struct Claims<'w, 's, Data: QueryData + 'static> {
    index: Res<'w, ClaimIndex>,
    query: Query<'w, 's, Data>,
}

impl<'s, Data: IterQueryData> Claims<'_, 's, Data> {
    pub fn iter(&self) -> impl Iterator<Item = ROQueryItem<'_, 's, Data>> {
        self.query.iter_many_unique(&self.index.0)
    }

    pub fn iter_mut(&mut self) -> impl Iterator<Item = Data::Item<'_, 's>> {
        self.query.iter_many_unique_mut(&self.index.0)
    }

    pub fn get(&self, id: ClaimId) -> ROQueryItem<'_, 's, Data> {
        self.query.get(self.index.0[id.0 as usize]).expect("a claim has every component")
    }

    pub fn get_mut(&mut self, id: ClaimId) -> Data::Item<'_, 's> {
        self.query.get_mut(self.index.0[id.0 as usize]).expect("a claim has every component")
    }
}

/// One component of a claim, for code that has the whole world.
pub fn part_of<Part: Component>(world: &World, id: ClaimId) -> &Part {
    world.get(world.resource::<ClaimIndex>().0[id.0 as usize]).expect("a claim has every component")
}

pub fn part_of_mut<Part: Component<Mutability = bevy_ecs::component::Mutable>>(
    world: &mut World,
    id: ClaimId,
) -> Mut<'_, Part> {
    world.get_mut(world.resource::<ClaimIndex>().0[id.0 as usize]).expect("a claim has every component")
}
