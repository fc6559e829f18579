//! Reads a mine's passages and junctions out of the world. What has not changed is shared with the last view.

use crate::claim::index::Claims;
use crate::common::ids::{ClaimId, JunctionId, PassageId};
use crate::common::places::Spot;
use crate::common::rulebook::Rulebook;
use crate::view::workings::{JunctionView, PassageView};
use crate::water::basins::basin_of_each;
use crate::water::volume::passage_holds_below;
use crate::water::{Pool, Pools};
use crate::workings::access::AccessItem;
use crate::workings::network::{LISTED, Network, Networks};
use crate::workings::obstacles::{Closures, Rubble};
use crate::workings::passages::{Junction, Passage, Stop, Workings};
use crate::workings::routes::Routes;
use crate::workings::sets::Bays;
use bevy_ecs::change_detection::Tick;
use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParam;
use shiftboss_rules::units::Feet;
use std::collections::BTreeMap;
use std::sync::Arc;

/// One mine's workings, as they were last read.
pub struct KnownWorkings {
    pub passages: Vec<Arc<PassageView>>,
    pub junctions: Arc<[JunctionView]>,
    /// When each thing that bears on the whole mine had last changed. There is none while water stands in it.
    made_from: Option<[Tick; 5]>,
    /// When each passage and its bays had last changed.
    passages_made_from: Vec<[Tick; 2]>,
}

type Layout = (Ref<'static, Workings>, Ref<'static, Routes>, Ref<'static, Rubble>, Ref<'static, Closures>);

#[derive(SystemParam)]
pub struct WorkingsReader<'w, 's> {
    rulebook: Res<'w, Rulebook>,
    claims: Claims<'w, 's, (Layout, &'static Pools)>,
    networks: Networks<'w, 's>,
    passages: Query<'w, 's, (Ref<'static, Passage>, Ref<'static, Bays>)>,
    junctions: Query<'w, 's, &'static Junction>,
    last: Local<'s, BTreeMap<ClaimId, KnownWorkings>>,
}

impl WorkingsReader<'_, '_> {
    pub fn of(&mut self, id: ClaimId) -> &KnownWorkings {
        let ((workings, routes, rubble, closures), pools) = self.claims.get(id);
        let ticks = [
            workings.last_changed(),
            routes.last_changed(),
            rubble.last_changed(),
            closures.last_changed(),
            self.rulebook.last_changed(),
        ];
        let made_from = Some(ticks).filter(|_| pools.0.is_empty());
        let known = match self.last.remove(&id).filter(|last| made_from.is_some() && last.made_from == made_from) {
            Some(last) => self.with_what_has_grown(last, &workings),
            None => {
                let access = AccessItem { routes: &routes, rubble: &rubble, closures: &closures };
                KnownWorkings { made_from, ..self.read_it_all(&workings, access, &pools.0) }
            }
        };
        self.last.entry(id).or_insert(known)
    }

    /// Nothing has happened but that some passages are longer, or have other sets or uses.
    fn with_what_has_grown(&self, mut known: KnownWorkings, workings: &Workings) -> KnownWorkings {
        let views = known.passages.iter_mut().zip(&mut known.passages_made_from);
        for ((passage, bays), (view, made_from)) in self.passages.iter_many(&workings.passages).zip(views) {
            let ticks = [passage.last_changed(), bays.last_changed()];
            if std::mem::replace(made_from, ticks) != ticks {
                let passage = Passage { stops: view.stops.clone(), ..without_the_vein_ahead(&passage) };
                *view = Arc::new(PassageView { passage, sets: bays.sets().clone(), ..**view });
            }
        }
        known
    }

    fn read_it_all(&self, workings: &Workings, access: AccessItem, pools: &[Pool]) -> KnownWorkings {
        let network = self.networks.of(workings);
        let junctions: Vec<_> = self.junctions.iter_many(&workings.junctions).copied().collect();
        let basins = if pools.is_empty() { Vec::new() } else { basin_of_each(network.passages(), junctions.len()) };
        let level_in = |id: PassageId| {
            let basin = (*basins.get(id.index())?)?;
            let its_pools = pools.iter().filter(|pool| basins[pool.passage.index()] == Some(basin));
            its_pools.map(|pool| pool.level_ft).reduce(f64::max)
        };
        let mut passages_made_from = Vec::with_capacity(workings.passages.len());
        let view = |passage: Passage| {
            let (live, bays) = self.passages.get(workings.passage(passage.id)).expect(LISTED);
            passages_made_from.push([live.last_changed(), bays.last_changed()]);
            let water_level_ft = level_in(passage.id);
            PassageView {
                run_out: passage.face.is_some_and(|face| network.has_run_out(network.face(face))),
                closure: access.closure(passage.id),
                sets: bays.sets().clone(),
                water_cu_ft: water_level_ft.map_or(0.0, |level| passage_holds_below(&passage, level)),
                water_level_ft,
                estimate: None,
                passage,
            }
        };
        let (passages, mut junctions) = without_secrets(&network, &junctions);
        let mut passages: Vec<_> = passages.into_iter().map(view).collect();
        share_out_the_water(&mut passages, &basins, pools);
        for junction in junctions.iter_mut().filter(|_| self.rulebook.options.haul) {
            let dug_to = junction.spots.iter().find(|spot| network.has_dug_to(**spot));
            junction.distance_out = dug_to.map(|spot| access.distance_out(*spot));
        }
        let passages = passages.into_iter().map(Arc::new).collect();
        KnownWorkings { passages, junctions: junctions.into(), made_from: None, passages_made_from }
    }
}

fn without_the_vein_ahead(passage: &Passage) -> Passage {
    let mut passage = passage.clone();
    // A face's first section is no secret, since it keeps the heading that its passage has.
    let shown = passage.known_length().max(passage.planned + Feet::hundredths(1));
    passage.line.truncate(passage.line.partition_point(|stretch| stretch.from < shown));
    passage
}

/// The passages with their secrets left out, and the junctions that they then have.
/// Those are numbered afresh, since a gap in the numbers would give a secret one away.
fn without_secrets(network: &impl Network, junctions: &[Junction]) -> (Vec<Passage>, Vec<JunctionView>) {
    let mut is_secret = vec![false; junctions.len()];
    for passage in network.faces().map(|face| network.passage(face.passage)) {
        let ahead = passage.stops.iter().rev().take_while(|stop| stop.at > passage.known_length());
        ahead.for_each(|stop| is_secret[stop.junction.index()] = true);
    }
    let (mut numbers, mut known) = (vec![None; junctions.len()], Vec::<JunctionView>::new());
    let as_known = |passage: &Passage| {
        let mut passage = without_the_vein_ahead(passage);
        passage.stops.retain(|stop| !is_secret[stop.junction.index()]);
        for Stop { at, junction } in &mut passage.stops {
            let number = *numbers[junction.index()].get_or_insert_with(|| {
                known.push(JunctionView {
                    is_exit: junctions[junction.index()].is_exit,
                    distance_out: None,
                    spots: Vec::new(),
                });
                known.len() - 1
            });
            known[number].spots.push(Spot { passage: passage.id, at: *at });
            *junction = JunctionId(number as u32);
        }
        passage
    };
    (network.passages().map(as_known).collect(), known)
}

/// A level is found only to a hundredth of a foot, so the passages' shares are scaled to add up to their pool.
fn share_out_the_water(passages: &mut [PassageView], basins: &[Option<usize>], pools: &[Pool]) {
    let mut totals: BTreeMap<usize, [f64; 2]> = BTreeMap::new();
    for pool in pools {
        basins[pool.passage.index()].inspect(|basin| totals.entry(*basin).or_default()[0] += pool.cu_ft);
    }
    for (passage, basin) in passages.iter().zip(basins) {
        basin.and_then(|basin| totals.get_mut(&basin)).into_iter().for_each(|total| total[1] += passage.water_cu_ft);
    }
    for (passage, basin) in passages.iter_mut().zip(basins).filter(|(passage, _)| passage.water_cu_ft > 0.0) {
        basin.and_then(|basin| totals.get(&basin)).inspect(|[there, counted]| passage.water_cu_ft *= there / counted);
    }
}
