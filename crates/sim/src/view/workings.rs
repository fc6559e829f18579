//! A mine's passages and junctions, as the players know them.

use crate::common::ids::JunctionId;
use crate::common::places::Spot;
use crate::common::shared_vec::SharedVec;
use crate::people::estimates::Estimate;
use crate::workings::line::Stretch;
use crate::workings::network::Network;
use crate::workings::obstacles::Closure;
use crate::workings::passages::{Junction, Passage, Stop};
use crate::workings::sets::ShoringSet;
use serde::{Deserialize, Serialize};
use shiftboss_rules::units::Feet;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct PassageView {
    /// Without any section of vein that has not been dug into, or any junction that lies ahead of a face.
    pub passage: Passage,
    pub run_out: bool,
    /// What closes it, or a passage that leads to it.
    pub closure: Option<Closure>,
    /// For each whole bay, its set.
    pub sets: SharedVec<Option<ShoringSet>>,
    pub water_cu_ft: f64,
    /// The level of any water in the passages that it is joined to.
    pub water_level_ft: Option<f64>,
    /// What is left of its plan, if anyone is to dig it.
    pub estimate: Option<Estimate>,
}

impl std::ops::Deref for PassageView {
    type Target = Passage;

    fn deref(&self) -> &Passage {
        &self.passage
    }
}

impl PassageView {
    /// The sections of vein that have been dug into.
    pub fn dug_sections(&self) -> impl Iterator<Item = &Stretch> {
        self.sections().take_while(|section| section.from < self.dug)
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct JunctionView {
    pub is_exit: bool,
    /// How far it is from there to the nearest way out, if the haul counts and it has been dug to.
    pub distance_out: Option<Feet>,
    /// Where each passage comes to it, or is planned to.
    pub spots: Vec<Spot>,
}

/// The passages with their secrets left out, and the junctions that they then have.
/// Those are numbered afresh, since a gap in the numbers would give a secret one away.
pub(super) fn without_secrets(network: &impl Network, junctions: &[Junction]) -> (Vec<Passage>, Vec<JunctionView>) {
    let mut is_secret = vec![false; junctions.len()];
    for passage in network.passages().filter(|passage| passage.face.is_some()) {
        let ahead = passage.stops.iter().rev().take_while(|stop| stop.at > passage.known_length());
        ahead.for_each(|stop| is_secret[stop.junction.index()] = true);
    }
    let (mut numbers, mut known) = (vec![None; junctions.len()], Vec::<JunctionView>::new());
    let as_known = |passage: &Passage| {
        let mut passage = passage.clone();
        // A face's first section is no secret, since it keeps the heading that its passage has.
        let shown = passage.known_length().max(passage.planned + Feet::hundredths(1));
        passage.line.truncate(passage.line.partition_point(|stretch| stretch.from < shown));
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
