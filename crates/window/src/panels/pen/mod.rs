//! The tool that draws a passage in the scene. It serves a game that is being played and the sheet's form alike.

mod aiming;
pub mod chalk;
mod controls;
mod gestures;
mod keys;
pub mod naming;
pub mod pointing;

use bevy::math::DVec3;
pub use controls::figure_box;
use shiftboss_game::orders::{Design, Destination, Leg, Outset, Undiggable, outside_the_wall};
use shiftboss_game::views::{ClaimId, MineView, PieceIndex, Proposal, Spot, Stretch};
use shiftboss_rules::digging::{Course, CrossSection};
use shiftboss_rules::named;
use shiftboss_rules::units::Feet;
use std::sync::Arc;

/// Lengths, widths and places snap to multiples of this.
const GRID_FT: f64 = 5.0;
/// Headings and slopes snap to multiples of this.
const GRID_DEG: f64 = 15.0;
const USUAL_ROOM: CrossSection = CrossSection { width_ft: 30.0, height_ft: 10.0 };

named! { Shape { Passage = "Passage", Room = "Room", Shaft = "Up or down" } }

pub type Verdict = Result<Proposal, Undiggable>;

pub struct Pen {
    pub shape: Shape,
    size: CrossSection,
    /// The slope that the next leg is drawn with.
    slope_deg: f64,
    from: Option<Outset>,
    legs: Vec<Leg>,
    to: Option<Destination>,
    /// As it has been typed. If it is empty, one is made up.
    name: String,
    /// During a drag, how many of the legs stay as they are.
    legs_held: Option<usize>,
    /// The mine that is being drawn in.
    claim: ClaimId,
    /// These two are kept from frame to frame, each with what it was worked out from.
    pieces: Option<(Arc<MineView>, PieceIndex)>,
    verdict: Option<(Design, Arc<Verdict>)>,
}

impl Default for Pen {
    fn default() -> Self {
        Self {
            shape: Shape::Passage,
            size: CrossSection::default(),
            slope_deg: 0.0,
            from: None,
            legs: Vec::new(),
            to: None,
            name: String::new(),
            legs_held: None,
            claim: ClaimId::default(),
            pieces: None,
            verdict: None,
        }
    }
}

fn snapped(figure: f64, step: f64) -> f64 {
    (figure / step).round() * step + 0.0
}

/// Every leg that the pen draws has a heading.
fn course_of(leg: &Leg) -> Course {
    Course { slope_deg: leg.slope_deg, ..Course::level(leg.heading_deg.unwrap_or_default()) }
}

impl Pen {
    pub fn is_down(&self) -> bool {
        self.from.is_some()
    }

    pub fn has_a_line(&self) -> bool {
        !self.legs.is_empty() || self.to.is_some()
    }

    /// The spot that has been chosen, while nothing is drawn from it yet.
    pub fn chosen_spot(&self) -> Option<Spot> {
        if let Some(Outset::Off(spot)) = self.from.filter(|_| !self.has_a_line()) { Some(spot) } else { None }
    }

    /// Drops what is drawn, and keeps the shape and the size.
    pub fn lift(&mut self) {
        *self = Self { shape: self.shape, size: self.size, claim: self.claim, ..Self::default() };
    }

    pub fn put_down(&mut self, from: Outset) {
        (self.from, self.legs, self.to) = (Some(from), Vec::new(), None);
    }

    fn choose(&mut self, shape: Shape) {
        if (shape == Shape::Room) != (self.shape == Shape::Room) {
            self.size = if shape == Shape::Room { USUAL_ROOM } else { CrossSection::default() };
        }
        (self.shape, self.legs, self.to, self.slope_deg) = (shape, Vec::new(), None, 0.0);
    }

    fn add_a_leg(&mut self, course: Course, length_ft: f64) {
        let heading_deg = Some(course.heading_deg.rem_euclid(360.0));
        self.legs.push(Leg { length: Feet::new(length_ft), heading_deg, slope_deg: course.slope_deg });
    }

    /// Takes back the last leg, or else the start.
    fn take_back(&mut self) {
        if self.to.take().is_none() && self.legs.pop().is_none() {
            self.lift();
        }
    }

    fn can_bend(&self) -> bool {
        self.to.is_none() && !self.legs.is_empty() && self.shape != Shape::Room
    }

    /// Drops what is drawn if its start is gone, as after an undo or in another mine. Call it before all else in a frame.
    pub fn keep_to(&mut self, mine: &MineView) {
        let is_there = |spot: Spot| {
            mine.passages
                .get(spot.passage.index())
                .is_some_and(|it| !it.is_rubbed_out() && spot.at <= it.known_length())
        };
        let is_another = std::mem::replace(&mut self.claim, mine.claim.id) != mine.claim.id;
        if is_another || matches!(self.from, Some(Outset::Off(spot)) if !is_there(spot)) {
            self.lift();
        }
    }

    pub fn design(&self) -> Option<Design> {
        let from = self.from.filter(|_| self.has_a_line())?;
        Some(Design { from, legs: self.legs.clone(), to: self.to, size: self.size })
    }

    /// What would come of the passage that is drawn, or why it cannot be dug.
    pub fn verdict(&mut self, mine: &Arc<MineView>) -> Option<Arc<Verdict>> {
        let design = self.design()?;
        if self.pieces.take_if(|(of, _)| !Arc::ptr_eq(of, mine)).is_some() {
            self.verdict = None;
        }
        let (_, pieces) = self.pieces.get_or_insert_with(|| (mine.clone(), mine.pieces()));
        self.verdict.take_if(|(of, _)| *of != design);
        Some(
            self.verdict
                .get_or_insert_with(|| (design.clone(), Arc::new(Proposal::of(&design, mine, pieces))))
                .1
                .clone(),
        )
    }

    /// The floor where it sets out, and the heading of what is there. On a slope, that is into the hill.
    fn start(&self, mine: &MineView) -> Option<(DVec3, f64)> {
        Some(match self.from? {
            Outset::Off(Spot { passage, at }) => {
                (mine.passage(passage).floor_at(at), mine.passage(passage).stretch_at(at).course.heading_deg)
            }
            Outset::Surface { east_ft, north_ft } => {
                let height_ft = mine.claim.surface().map_or(0.0, |relief| relief.height(east_ft, north_ft));
                (DVec3::new(east_ft, north_ft, height_ft), (mine.claim.plot.relief.toward_deg + 180.0) % 360.0)
            }
        })
    }

    /// Where the next leg would begin, on this course. The first begins at the wall.
    fn next_start(&self, mine: &MineView, course: Course) -> Option<DVec3> {
        match self.from? {
            Outset::Off(spot) if self.legs.is_empty() => {
                outside_the_wall(mine.passage(spot.passage), spot.at, course).ok()
            }
            _ => None,
        }
        .or(self.tip(mine).map(|(floor, _)| floor))
    }

    /// The legs as they are drawn, whether or not they can be dug.
    fn line(&self, mine: &MineView) -> Vec<Stretch> {
        let (Some((middle, _)), Some(first)) = (self.start(mine), self.legs.first()) else { return Vec::new() };
        let mut place = match self.from {
            Some(Outset::Off(spot)) => {
                outside_the_wall(mine.passage(spot.passage), spot.at, course_of(first)).unwrap_or(middle)
            }
            _ => middle,
        };
        let stretch = |leg: &Leg| {
            let stretch = Stretch::starting_at(place, course_of(leg), leg.length);
            place = stretch.floor(leg.length.get());
            stretch
        };
        self.legs.iter().map(stretch).collect()
    }

    /// The floor at the end of the last leg and its heading, or else those of the start.
    fn tip(&self, mine: &MineView) -> Option<(DVec3, f64)> {
        let end = self.line(mine).last().map(|last| (last.floor(last.length.get()), last.course.heading_deg));
        end.or_else(|| self.start(mine))
    }
}
