//! The tour, which leads a walker from the mouth to the farthest face.

use crate::scene::diorama::Diorama;
use crate::scene::walk::hollow::Hollow;
use crate::scene::walk::{EYE_HEIGHT_FT, Walker};
use crate::scene::ways::route::{Pace, Route};
use crate::scene::ways::spot_at;
use bevy::prelude::*;
use shiftboss_game::views::{PassageView, Spot};

const PACE: Pace = Pace { ft_per_second: 9.0, most_seconds: 90.0 };
/// It ends this far from the face, behind those who work there.
const SHORT_OF_THE_FACE_FT: f32 = 21.0;
/// The walker looks at the way this far ahead.
const LOOK_AHEAD_FT: f32 = 12.0;
/// It stays at the face for this long, to turn toward it.
const SECONDS_TO_SETTLE: f32 = 1.5;

#[derive(Clone)]
pub struct Tour {
    route: Route,
    goal: Spot,
    /// How many the mine had when it began. With fewer, as after an undo, its route may be gone.
    passages: usize,
    seconds: f32,
}

impl Tour {
    /// To the farthest end that can be reached: of a face that is being worked if there is one, or else of any passage.
    pub fn of(diorama: &Diorama) -> Option<Self> {
        let (mine, layout) = (diorama.mine(), &diorama.layout);
        let reach = |passage: &PassageView| {
            let dug = layout.shown(passage.id);
            let end = spot_at(passage.id, if layout.is_upright(passage.id, dug) { dug - 0.5 } else { dug - 1.0 });
            let is_worked = (passage.face.is_some() && !passage.run_out) || passage.is_unfinished();
            let distance = diorama.ways().distance_ft(mine, end).filter(|_| dug > 1.0)?;
            Some((end, (is_worked, distance as u32)))
        };
        let (goal, _) = mine.kept_passages().filter_map(reach).max_by_key(|(_, rank)| *rank)?;
        Some(Self { route: diorama.way_out(goal)?.reversed(), goal, passages: mine.passages.len(), seconds: 0.0 })
    }

    fn length_ft(&self) -> f32 {
        (self.route.length() - SHORT_OF_THE_FACE_FT).max(0.0)
    }

    /// From 0 to 1.
    pub fn progress(&self) -> f32 {
        (self.seconds / PACE.seconds_for(self.length_ft())).min(1.0)
    }

    fn eye_at(&self, distance_ft: f32, diorama: &Diorama) -> Vec3 {
        let footing = self.route.at(distance_ft, &diorama.layout);
        match footing.spot.filter(|_| footing.climb == 0.0) {
            Some(spot) => footing.place.at(0.0, EYE_HEIGHT_FT.min(diorama.layout.size(spot.passage).y - 1.0)),
            None => footing.place.point(0.0, EYE_HEIGHT_FT, -0.8),
        }
    }

    /// Moves the walker on. Returns the rest of the tour, unless he has arrived or the way has been cut.
    pub(super) fn lead(mut self, walker: &mut Walker, seconds: f32, diorama: &Diorama) -> Option<Self> {
        diorama.mine().passages.get(self.passages - 1)?;
        diorama.ways().distance_ft(diorama.mine(), self.goal)?;
        self.seconds += seconds;
        let distance = PACE.distance_ft(self.length_ft(), self.progress());
        let eye = self.eye_at(distance, diorama);
        let hollow = Hollow::around(eye, diorama);
        match hollow.spot_of(eye) {
            Some(_) => {
                (walker.eye, walker.is_on_a_ladder) = (eye, self.route.at(distance, &diorama.layout).climb != 0.0)
            }
            // It ends at deep water.
            None if hollow.holds(eye) => return None,
            None => {}
        }
        let ahead = self.eye_at(distance + LOOK_AHEAD_FT, diorama) - Vec3::Y * 0.8;
        let middle = |spot: Spot| diorama.layout.frame(spot.passage, spot.at.get() as f32).floor.with_y(ahead.y);
        let footing = self.route.at(distance + LOOK_AHEAD_FT, &diorama.layout);
        let ahead = footing.spot.filter(|_| footing.climb != 0.0).map_or(ahead, middle);
        walker.turn_toward(ahead - walker.eye, 3.5 * seconds);
        (self.seconds < PACE.seconds_for(self.length_ft()) + SECONDS_TO_SETTLE).then_some(self)
    }
}

impl Walker {
    /// At the start of the tour. None if there is nowhere to go.
    pub fn on_the_tour(diorama: &Diorama) -> Option<Self> {
        Some(Self { tour: Some(Tour::of(diorama)?), ..Self::at_the_mouth(diorama)? })
    }

    /// Where the tour ends, or at the mouth if there is no tour.
    pub fn at_the_face(diorama: &Diorama) -> Option<Self> {
        let Some(mut walker) = Self::on_the_tour(diorama) else { return Self::at_the_mouth(diorama) };
        while walker.tour.is_some() {
            walker.pass(0.25, diorama);
        }
        Some(walker)
    }
}
