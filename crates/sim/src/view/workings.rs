//! A mine's passages and junctions, as the players know them.

use crate::common::places::Spot;
use crate::common::shared_vec::SharedVec;
use crate::people::estimates::Estimate;
use crate::workings::line::Stretch;
use crate::workings::obstacles::Closure;
use crate::workings::passages::Passage;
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
