//! Where things lie in the rock, and where a passage comes to them.

use crate::common::places::Spot;
use crate::workings::line::Stretch;
use crate::workings::meetings::MEETING_MARGIN;
use crate::workings::network::Network;
use crate::workings::passages::Passage;
use crate::workings::solids::{Solid, Solids};
use bevy_ecs::prelude::*;
use glam::DVec3;
use serde::{Deserialize, Serialize};
use shiftboss_rules::digging::{Course, CrossSection};
use shiftboss_rules::find::Deposit;
use shiftboss_rules::limits;
use shiftboss_rules::units::{Feet, ManWeeks};
use shiftboss_rules::words::figure;

/// The floor at the near side of something in the rock, and the way that it runs from there.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Position {
    /// East, north and up.
    pub floor: [f64; 3],
    pub heading_deg: f64,
}

impl Position {
    /// Just ahead of a passage of this size, at a point of one of its stretches. Off an upright one, that is at its wall.
    pub fn on(stretch: &Stretch, along: Feet, size: CrossSection) -> Self {
        let middle = Self { floor: stretch.floor_at(along).to_array(), heading_deg: stretch.course.heading_deg };
        let to_the_wall = if stretch.course.is_upright() { size.height_ft / 2.0 } else { 0.0 };
        Self { floor: middle.offset(0.0, to_the_wall, 0.0).to_array(), ..middle }
    }

    pub fn offset(self, right_ft: f64, ahead_ft: f64, up_ft: f64) -> DVec3 {
        let (east, north) = Course::level(self.heading_deg).run(1.0);
        DVec3::from(self.floor)
            + DVec3::new(east * ahead_ft + north * right_ft, north * ahead_ft - east * right_ft, up_ft)
    }

    /// A box that starts here, as high as the book's tunnel, and this long and wide.
    pub fn solid(self, side_ft: f64) -> Solid {
        let stretch = Stretch::starting_at(self.floor.into(), Course::level(self.heading_deg), Feet::new(side_ft));
        Solid::of(&stretch, CrossSection { width_ft: side_ft, ..CrossSection::default() })
    }

    pub fn is_possible(self) -> bool {
        self.floor.iter().all(|feet| feet.abs() <= 4.0 * f64::from(limits::WORKINGS_FT))
            && self.heading_deg.abs() <= 360.0
    }

    /// "40 ft east and 20 ft south of the mouth, 30 ft down".
    pub fn in_words(self) -> String {
        let [east, north, up] = self.floor;
        let way = |feet: f64, [more, less]: [&str; 2]| {
            format!("{} ft {}", figure(feet.abs(), 0), if feet > -0.5 { more } else { less })
        };
        format!(
            "{} and {} of the mouth, {}",
            way(east, ["east", "west"]),
            way(north, ["north", "south"]),
            way(-up, ["down", "up"])
        )
    }
}

/// Where something lies: so far along a passage, or at a position, or both.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Anchor {
    pub along: Option<Spot>,
    /// What lies along a vein has none of its own, since it goes wherever the vein does.
    pub position: Option<Position>,
}

impl Anchor {
    pub fn at(position: Position) -> Self {
        Self { along: None, position: Some(position) }
    }

    pub fn along(spot: Spot) -> Self {
        Self { along: Some(spot), position: None }
    }

    /// The same, with a position unless it lies along a vein, so that it stays where it is if a plan is rubbed out.
    /// Past the end of a passage, it lies straight on.
    pub fn fixed(self, network: &impl Network) -> Self {
        let position = |Spot { passage, at }| {
            let passage = network.passage(passage);
            let stretch = passage.stretch_at(at);
            let carried_on = Stretch { length: stretch.length.max(at - stretch.from), ..*stretch };
            (passage.face.is_none() || at <= passage.planned).then(|| Position::on(&carried_on, at, passage.size))
        };
        Self { position: self.position.or_else(|| position(self.along?)), ..self }
    }

    /// The spot that it lies at, if its own passage has been dug so far.
    pub fn reached(self, network: &impl Network) -> Option<Spot> {
        self.along.filter(|spot| network.passage(spot.passage).is_begun() && spot.at <= network.dug(spot.passage))
    }

    /// Where its own passage has reached it, or where another that ended at one of these spots has touched its solid.
    pub fn met_by(self, dug_from: &[Spot], solid: Option<Solid>, network: &impl Network) -> Option<Spot> {
        let mut others = dug_from.iter().filter(|before| self.along.is_none_or(|own| own.passage != before.passage));
        let touch = |before: &Spot| {
            let passage = network.passage(before.passage);
            passage.first_touch([before.at, passage.dug], &solid?)
        };
        self.reached(network).or_else(|| others.find_map(touch))
    }

    /// "120 ft along drift 1", or else its position.
    pub fn in_words(self, network: &impl Network) -> String {
        let is_still_meant = |spot: &Spot| {
            let passage = network.passage(spot.passage);
            passage.face.is_some() || spot.at <= passage.planned
        };
        let along = self.along.filter(is_still_meant).map(|spot| network.place_in_words(spot));
        along.or(self.position.map(Position::in_words)).unwrap_or_default()
    }
}

/// Where each passage that has been dug at in this shift ended before it. It is never saved.
#[derive(Component, Default)]
pub struct DugThisShift(pub Vec<Spot>);

impl Passage {
    /// Where it first meets a solid, between two points of its line.
    pub fn first_touch(&self, [from, to]: [Feet; 2], solid: &Solid) -> Option<Spot> {
        let stretches = self.line.iter_from(self.line.partition_point(|stretch| stretch.end() <= from));
        let mut parts =
            stretches.take_while(|stretch| stretch.from < to).map(|stretch| stretch.part_past(from).cut_at(to));
        parts.find_map(|part| {
            let own = Solid::of(&part, self.size).grown(MEETING_MARGIN);
            let is_near = own.middle.distance(solid.middle) <= own.reach.length() + solid.reach.length();
            let into_ft = is_near.then(|| own.first_touch_ft(solid))??;
            Some(Spot { passage: self.id, at: (part.from + Feet::new(into_ft)).min(part.end()) })
        })
    }

    /// Nothing that it meets between these two points of its line is further than this from its floor at the first.
    pub fn range_ft(&self, [from, to]: [Feet; 2]) -> f64 {
        (to - from).get() + self.size.width_ft / 2.0 + self.size.height_ft
    }

    /// Those of the solids that it may meet between two points of its line, each with its place in the list.
    pub fn may_touch<'a>(
        &self,
        span: [Feet; 2],
        solids: &'a Solids,
    ) -> impl Iterator<Item = (usize, &'a Solid)> + use<'a> {
        solids.near(self.floor_at(span[0]), self.range_ft(span))
    }
}

/// A further vein that no passage has come to yet. It is secret unless it `is_known`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct BuriedVein {
    pub deposit: Deposit,
    pub life: ManWeeks,
    pub anchor: Anchor,
    /// By Table 28.
    pub heading_deg: f64,
    /// It has been prospected or revealed, and then has a position.
    pub is_known: bool,
}

impl BuriedVein {
    /// The side of the box that a passage has to touch, to strike it.
    pub const SIDE_FT: f64 = 10.0;
}

#[derive(Component, Clone, Debug, Default)]
pub struct BuriedVeins(pub Vec<BuriedVein>);

#[cfg(test)]
mod tests {
    use super::*;
    use crate::common::ids::PassageId;
    use proptest::prelude::*;

    fn any_stretch() -> impl Strategy<Value = (Stretch, CrossSection)> {
        let slope = prop_oneof![Just(-90.0), Just(90.0), -45.0..45.0];
        ([-25.0..25.0, -25.0..25.0, -25.0..25.0], 0.0..360.0, slope, 1.0..30.0, [3.0..40.0, 3.0..20.0]).prop_map(
            |(start, heading_deg, slope_deg, length_ft, [width_ft, height_ft])| {
                let stretch =
                    Stretch::starting_at(start.into(), Course { heading_deg, slope_deg }, Feet::new(length_ft));
                (stretch, CrossSection { width_ft, height_ft })
            },
        )
    }

    proptest! {
        #![proptest_config(shiftboss_rules::seeded_cases!(500))]

        #[test]
        fn whatever_a_passage_touches_is_among_what_it_may_touch(
            (stretch, size) in any_stretch(),
            others in prop::collection::vec(any_stretch(), 1..12),
            share in 0.0..0.95,
        ) {
            let passage = Passage { line: [stretch].into_iter().collect(), size, ..Passage::blank(PassageId::FIRST) };
            let (span, solids) = ([stretch.length.times(share), stretch.length], others.iter().map(|(it, size)| Solid::of(it, *size)));
            let near: Vec<_> = passage.may_touch(span, &solids.clone().collect()).map(|(nth, _)| nth).collect();
            for (nth, solid) in solids.enumerate() {
                prop_assert!(near.contains(&nth) || passage.first_touch(span, &solid).is_none());
            }
        }
    }
}
