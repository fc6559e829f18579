//! The whole world as plain data, for saves and for undo.

use super::books::Books;
use super::cave_in::{CaveIn, Roof};
use super::claim::{Claim, Life};
use super::crew::{Hirings, Post, Worker};
use super::dice::DiceCup;
use super::injury::Hurt;
use super::office::{Clock, Options, Rulebook};
use super::payroll::Pay;
use super::rescue::{Below, Caught};
use super::rubble::Rubble;
use super::shoring::{SavedLength, ShoringPlan, ShoringSet, Timbering};
use super::stock::Stock;
use super::strain::Script;
use super::trade::Selling;
use super::workings::{VeinSegment, Workings};
use crate::rules::Rules;
use crate::rules::calendar::ShiftNumber;
use bevy_ecs::prelude::*;
use bevy_ecs::query::{QueryData, ReadOnlyQueryData};
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use std::sync::Arc;

#[derive(Clone, Serialize, Deserialize)]
pub struct State {
    pub shift: ShiftNumber,
    pub rulebook: Rulebook,
    pub dice: DiceCup,
    pub books: Books,
    pub hirings: u32,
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
    pub script: Script,
    pub stock: Stock,
    pub selling: Selling,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct WorkerState {
    pub worker: Worker,
    pub post: Post,
    pub pay: Pay,
    pub hurt: Option<Hurt>,
    pub caught: Option<Caught>,
}

/// Every component of a claim.
#[derive(QueryData)]
pub struct WholeClaim {
    pub claim: &'static Claim,
    pub life: &'static Life,
    pub workings: &'static Workings,
    pub timbering: &'static Timbering,
    pub rubble: &'static Rubble,
    pub roof: &'static Roof,
    pub script: &'static Script,
    pub stock: &'static Stock,
    pub selling: &'static Selling,
}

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
        let claim = |whole: WholeClaimItem| ClaimState {
            claim: whole.claim.clone(),
            life: *whole.life,
            workings: whole.workings.clone(),
            segments: segments_of(whole.claim, world),
            lengths: whole.timbering.saved(world),
            shoring: whole.timbering.plan.clone(),
            rubble: whole.rubble.clone(),
            roof: *whole.roof,
            script: whole.script.clone(),
            stock: whole.stock.clone(),
            selling: *whole.selling,
        };
        let mut workers: Vec<_> = all::<(&Worker, &Post, &Pay, Option<&Hurt>, Option<&Caught>)>(world)
            .into_iter()
            .map(|(worker, &post, &pay, hurt, caught)| WorkerState {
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
        world.register_bundle::<(Worker, Post, Pay, Hurt, Caught)>();
        world.init_resource::<Messages<CaveIn>>();
        world.insert_resource(Clock(self.shift));
        world.insert_resource(self.rulebook.clone());
        world.insert_resource(self.dice.clone());
        world.insert_resource(self.books);
        world.insert_resource(Hirings(self.hirings));
        for state in self.claims.iter().cloned() {
            let timbering = Timbering::restore(&state.lengths, state.shoring, world);
            world.spawn_batch(state.segments);
            let ClaimState { claim, life, workings, rubble, roof, script, stock, selling, .. } = state;
            world.spawn((claim, life, workings, timbering, rubble, roof, script, stock, selling, Below::default()));
        }
        for state in &self.workers {
            let mut worker = world.spawn((state.worker.clone(), state.post, state.pay));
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
        Ok(Self { options, rules: Arc::new(Rules::from_tree(rules).map_err(serde::de::Error::custom)?) })
    }
}
