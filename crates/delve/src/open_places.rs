//! The places that lie open in one mine, and which of the passages that are being dug are near them.

use shiftboss_rules::exploring::DungeonKind;
use shiftboss_rules::units::Feet;
use shiftboss_sim::common::ids::PassageId;
use shiftboss_sim::common::places::Spot;
use shiftboss_sim::workings::anchors::{Anchor, Position};
use shiftboss_sim::workings::landmarks::Landmark;
use shiftboss_sim::workings::network::Network;
use shiftboss_sim::workings::solids::Solids;
use std::collections::BTreeMap;
use std::sync::Arc;

/// Where a place that has been opened lies.
pub fn position_of(Anchor { along, position }: Anchor, network: &impl Network) -> Option<Position> {
    let on_its_passage =
        |Spot { passage, at }| Position::on(network.passage(passage).stretch_at(at), at, network.passage(passage).size);
    position.or_else(|| along.map(on_its_passage))
}

pub struct OpenPlace {
    /// Its index among the mine's landmarks.
    pub nth: usize,
    pub kind: DungeonKind,
    pub position: Position,
    /// Each of its parts that has become a passage, with that passage, in the order of their ids.
    pub parts: Vec<(usize, PassageId)>,
}

/// It is derived, and changes no result.
#[derive(Default)]
pub struct OpenPlaces {
    pub all: Vec<OpenPlace>,
    /// How many of the mine's passages have been looked at, and those that are parts of places, by their landmarks.
    pub passages_seen: usize,
    parts: BTreeMap<usize, Vec<(usize, PassageId)>>,
    /// How far each passage can be dug without coming to any part that is still shut. Most shifts ask nothing more.
    clear_to: BTreeMap<PassageId, Feet>,
}

impl OpenPlaces {
    /// The mine now has this many passages.
    pub fn catch_up(&mut self, landmarks: &[Landmark], network: &impl Network, passages: usize) {
        for id in (self.passages_seen..passages).map(|nth| PassageId(nth as u32)) {
            network.passage(id).part_of.inspect(|it| self.parts.entry(it.landmark).or_default().push((it.part, id)));
        }
        let open = |(nth, place): (usize, &Landmark)| {
            let (kind, position) = (place.kind().filter(|_| place.lies_open())?, position_of(place.anchor, network)?);
            Some(OpenPlace { nth, kind, position, parts: self.parts.get(&nth).cloned().unwrap_or_default() })
        };
        self.all = landmarks.iter().enumerate().filter_map(open).collect();
        self.passages_seen = passages;
    }

    pub fn measure_the_gaps_again(&mut self) {
        self.clear_to.clear();
    }

    /// The passages that may have come to a part that is still shut, since they ended at these spots.
    /// Each is given by that spot, after the place's index among the landmarks.
    pub fn near(
        &mut self,
        dug_from: &[Spot],
        reach_ft: f64,
        network: &impl Network,
        mut solids_of: impl FnMut(&OpenPlace) -> Arc<Solids>,
    ) -> Vec<(usize, Spot)> {
        let mut near = Vec::new();
        for &before in dug_from {
            let passage = network.passage(before.passage);
            if self.clear_to.get(&passage.id).is_some_and(|clear_to| passage.dug < *clear_to) {
                continue;
            }
            let (floor, range_ft) = (passage.floor_at(before.at), passage.range_ft([before.at, passage.dug]));
            let mut spare_ft = reach_ft;
            for place in &self.all {
                let mut gap_ft = floor.distance(place.position.floor.into()) - reach_ft - range_ft;
                if gap_ft < 0.0 {
                    let is_shut = |part| place.parts.iter().all(|(open, _)| *open != part);
                    gap_ft = solids_of(place).distance_up_to(floor, spare_ft.max(1.0) + range_ft, is_shut) - range_ft;
                    near.extend((gap_ft < 0.0).then_some((place.nth, before)));
                }
                spare_ft = spare_ft.min(gap_ft);
            }
            self.clear_to.insert(passage.id, passage.dug + Feet::new(spare_ft));
        }
        near
    }
}
