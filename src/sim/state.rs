//! The whole world as plain data, for saves and for undo.

use super::books::Books;
use super::cave_in::{CaveIn, Roof};
use super::claim::{Claim, Life};
use super::crew::{Hirings, Post, Worker};
use super::dice::DiceCup;
use super::dues::Dues;
use super::field::{HoldingReadOnly, HoldingReadOnlyItem};
use super::finishing::Works;
use super::hazards::{Hidden, Perils};
use super::injury::Hurt;
use super::management::{Management, Owner};
use super::office::{Clock, Options, Rulebook};
use super::payroll::Pay;
use super::prospecting::Land;
use super::rescue::{Below, Caught};
use super::rubble::Rubble;
use super::secrecy::Secrecy;
use super::shoring::{SavedLength, ShoringPlan, ShoringSet, Timbering};
use super::standing::StandingOrders;
use super::stock::Stock;
use super::stock::Takings;
use super::theft::Guile;
use super::water::Water;
use super::weather::Sky;
use super::workings::{VeinSegment, Workings};
use crate::rules::Rules;
use crate::rules::calendar::ShiftNumber;
use bevy_ecs::prelude::*;
use bevy_ecs::query::ReadOnlyQueryData;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use std::sync::Arc;

#[derive(Clone, Serialize, Deserialize)]
pub struct State {
    pub shift: ShiftNumber,
    pub rulebook: Rulebook,
    pub dice: DiceCup,
    pub books: Books,
    pub hirings: u32,
    pub owner: Owner,
    pub land: Land,
    pub sky: Sky,
    pub claims: Vec<ClaimState>,
    pub workers: Vec<WorkerState>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct ClaimState {
    pub claim: Claim,
    pub life: Life,
    pub workings: Workings,
    /// Face 1's in order, then face 2's.
    pub segments: Vec<VeinSegment>,
    pub lengths: [Vec<SavedLength>; 3],
    pub shoring: ShoringPlan,
    pub rubble: Rubble,
    pub roof: Roof,
    pub stock: Stock,
    pub affairs: Affairs,
}

#[derive(Bundle, Clone, Serialize, Deserialize)]
pub struct Affairs {
    pub takings: Takings,
    pub works: Works,
    pub dues: Dues,
    pub secrecy: Secrecy,
    pub management: Management,
    pub water: Water,
    pub perils: Perils,
    pub hidden: Hidden,
    pub standing: StandingOrders,
}

impl ClaimState {
    pub fn spawn(self, world: &mut World) {
        let timbering = Timbering::restore(&self.lengths, self.shoring, world);
        world.spawn_batch(self.segments);
        world.spawn((
            self.claim,
            self.life,
            self.workings,
            timbering,
            self.rubble,
            self.roof,
            self.stock,
            self.affairs,
            Below::default(),
        ));
    }
}

#[derive(Clone, Serialize, Deserialize)]
pub struct WorkerState {
    pub worker: Worker,
    pub post: Post,
    pub pay: Pay,
    pub guile: Guile,
    pub hurt: Option<Hurt>,
    pub caught: Option<Caught>,
}

/// Every component of a claim.
pub type WholeClaim = (HoldingReadOnly, &'static Life);

/// Every match of a query, from a world that is only borrowed.
pub fn all<'w, Data: ReadOnlyQueryData + bevy_ecs::query::ReleaseStateQueryData>(
    world: &'w World,
) -> Vec<Data::Item<'w, 'static>> {
    let mut query = world.try_query::<Data>().expect("a restored world knows every component");
    query.iter(world).map(Data::release_state).collect()
}

/// A claim's segments: face 1's in order, then face 2's.
pub fn segments_of(claim: &Claim, world: &World) -> Vec<VeinSegment> {
    let mut segments: Vec<_> =
        all::<&VeinSegment>(world).into_iter().filter(|segment| segment.claim == claim.id).copied().collect();
    segments.sort_unstable_by_key(|segment| (segment.face, segment.from));
    segments
}

impl State {
    pub fn of(world: &World) -> Self {
        let claim = |(whole, life): (HoldingReadOnlyItem, &Life)| ClaimState {
            claim: whole.claim.clone(),
            life: *life,
            workings: whole.workings.clone(),
            segments: segments_of(whole.claim, world),
            lengths: whole.timbering.saved(world),
            shoring: whole.timbering.plan.clone(),
            rubble: whole.rubble.clone(),
            roof: *whole.roof,
            stock: whole.stock.clone(),
            affairs: Affairs {
                takings: whole.takings.clone(),
                works: whole.works.clone(),
                dues: whole.dues.clone(),
                secrecy: *whole.secrecy,
                management: whole.management.clone(),
                water: *whole.water,
                perils: whole.perils.clone(),
                hidden: whole.hidden.clone(),
                standing: whole.standing.clone(),
            },
        };
        let mut workers: Vec<_> = all::<(&Worker, &Post, &Pay, &Guile, Option<&Hurt>, Option<&Caught>)>(world)
            .into_iter()
            .map(|(worker, &post, &pay, guile, hurt, caught)| WorkerState {
                guile: guile.clone(),
                worker: worker.clone(),
                post,
                pay,
                hurt: hurt.copied(),
                caught: caught.copied(),
            })
            .collect();
        workers.sort_unstable_by_key(|state| state.worker.id);
        Self {
            shift: world.resource::<Clock>().0,
            rulebook: world.resource::<Rulebook>().clone(),
            dice: world.resource::<DiceCup>().clone(),
            books: *world.resource::<Books>(),
            hirings: world.resource::<Hirings>().0,
            owner: *world.resource(),
            land: world.resource::<Land>().clone(),
            sky: *world.resource(),
            claims: all::<WholeClaim>(world).into_iter().map(claim).collect(),
            workers,
        }
    }

    /// Makes an existing world hold this state and no other. The journal is left alone.
    pub fn restore(&self, world: &mut World) {
        type OfTheGame = Or<(With<Claim>, With<Worker>, With<VeinSegment>, With<ShoringSet>)>;
        let old: Vec<_> = world.query_filtered::<Entity, OfTheGame>().iter(world).collect();
        for entity in old {
            world.despawn(entity);
        }
        world.register_bundle::<(Worker, Post, Pay, Guile, Hurt, Caught)>();
        world.init_resource::<Messages<CaveIn>>();
        world.insert_resource(Clock(self.shift));
        world.insert_resource(self.rulebook.clone());
        world.insert_resource(self.dice.clone());
        world.insert_resource(self.books);
        world.insert_resource(Hirings(self.hirings));
        world.insert_resource(self.owner);
        world.insert_resource(self.land.clone());
        world.insert_resource(self.sky);
        self.claims.iter().for_each(|claim| claim.clone().spawn(world));
        for state in &self.workers {
            let mut worker = world.spawn((state.worker.clone(), state.post, state.pay, state.guile.clone()));
            if let Some(hurt) = state.hurt {
                worker.insert(hurt);
            }
            if let Some(caught) = state.caught {
                worker.insert(caught);
            }
        }
    }

    /// About how many entities it holds, which is what taking and restoring it costs.
    pub fn size(&self) -> usize {
        self.workers.len() + self.claims.iter().map(|claim| 3 * claim.segments.len()).sum::<usize>()
    }
}

/// A save carries the rules that it was played with.
#[derive(Serialize, Deserialize)]
struct SavedRulebook {
    options: Options,
    rules: serde_json::Value,
}

impl Serialize for Rulebook {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        SavedRulebook { options: self.options.clone(), rules: self.rules.to_tree() }.serialize(to)
    }
}

impl<'de> Deserialize<'de> for Rulebook {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        let SavedRulebook { options, rules } = SavedRulebook::deserialize(from)?;
        let rules = Arc::new(Rules::from_tree(rules).map_err(serde::de::Error::custom)?);
        Ok(Self { options, rules, is_a_campaign: false })
    }
}
