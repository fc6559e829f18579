//! Turns what is said of a passage into its floor line, or says why it cannot be dug. The same code serves a sheet,
//! an order and the ghost of a plan, and reads nothing that is secret.

use crate::claim::block::Block;
use crate::common::ids::PassageId;
use crate::common::places::Spot;

use crate::workings::line::Stretch;
use crate::workings::meetings::pieces_of;
use crate::workings::passages::Passage;
use glam::DVec3;
use serde::{Deserialize, Serialize};
use shiftboss_rules::digging::{Course, CrossSection};
use shiftboss_rules::land::relief::Relief;
use shiftboss_rules::limits;
use shiftboss_rules::units::Feet;

/// A passage that leaves another at a finer angle than this gives, about 20°, would run along inside it.
const MOST_WIDTHS_TO_THE_WALL: f64 = 1.5;
/// Two places that are nearer than this on the plan are one above the other.
const PLUMB_FT: f64 = 0.5;
/// Lengths and gaps under this are nothing.
const HAIR_FT: f64 = 0.01;
/// No ground is so steep that a foot of passage loses more than this much cover.
const MOST_COVER_LOST: f64 = 9.0;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Outset {
    /// From the ground over this place.
    Surface {
        east_ft: f64,
        north_ft: f64,
    },
    Off(Spot),
}

/// A straight part of a plan. With no heading, it keeps on as before.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Leg {
    pub length: Feet,
    pub heading_deg: Option<f64>,
    pub slope_deg: f64,
}

/// Where a passage goes straight on to, after its legs.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Destination {
    /// Straight up.
    Surface,
    /// To this far along another passage, or else to its nearest point.
    Join(PassageId, Option<Feet>),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Design {
    pub from: Outset,
    pub legs: Vec<Leg>,
    pub to: Option<Destination>,
    pub size: CrossSection,
}

/// What a passage comes to at its end.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum PassageEnd {
    Rock,
    Daylight,
    Joins(Spot),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Surveyed {
    /// Never empty.
    pub line: Vec<Stretch>,
    pub ending: PassageEnd,
}

impl Surveyed {
    pub fn length(&self) -> Feet {
        self.line.last().map_or(Feet::ZERO, Stretch::end)
    }

    /// Whether it can be dug in a claim with these bounds. One that sets out beyond them may lead back.
    pub fn must_keep_to(&self, block: Option<Block>) -> Result<(), Undiggable> {
        let Some(block) = block else { return Ok(()) };
        let is_too_steep =
            |it: &Stretch| !it.course.is_upright() && it.course.slope_deg.abs() > block.steepest_deg + 0.5;
        if self.line.iter().any(is_too_steep) {
            let what = format!("is steeper than {}°, which no barrow can climb", block.steepest_deg);
            return undiggable(what, "Make it gentler, or straight up or down.");
        }
        match self.line.iter().all(|stretch| block.holds(stretch.floor(stretch.length.get()))) {
            true => Ok(()),
            false => undiggable("goes past the edge of the claim", "Keep it within the mountain."),
        }
    }

    /// The passage, with none of it dug and no junction yet.
    pub fn passage(&self, id: PassageId, name: String, design: &Design) -> Passage {
        Passage {
            name,
            size: design.size,
            off: if let Outset::Off(spot) = design.from { Some(spot) } else { None },
            line: self.line.iter().copied().collect(),
            planned: self.length(),
            ..Passage::blank(id)
        }
    }
}

/// Whether a mine with these passages can take one more of this length.
pub fn must_have_room_for_a_passage<'a>(
    length: Feet,
    passages: impl Iterator<Item = &'a Passage>,
) -> Result<(), Undiggable> {
    let (mut kept, mut all, mut length) = (0, 0, length);
    for passage in passages {
        all += 1;
        if !passage.is_rubbed_out() && passage.part_of.is_none() {
            (kept, length) = (kept + 1, length + passage.known_length());
        }
    }
    match () {
        _ if kept >= limits::PASSAGES => undiggable("is one passage too many", "A mine can have at most 2,000."),
        _ if all >= limits::PASSAGES_EVER => {
            undiggable("is one plan too many", "A mine can have had at most 20,000, with those rubbed out.")
        }
        _ if length > Feet::whole(limits::WORKINGS_FT.into()) => {
            undiggable(format!("brings the workings to {length}"), "The limit is 500,000 ft for a whole mine.")
        }
        _ => Ok(()),
    }
}

/// Why a passage cannot be dug. It reads on from the passage's name.
#[derive(Clone, Debug, PartialEq)]
pub struct Undiggable {
    pub what: String,
    pub remedy: &'static str,
}

fn undiggable<T>(what: impl Into<String>, remedy: &'static str) -> Result<T, Undiggable> {
    Err(Undiggable { what: what.into(), remedy })
}

/// The passages that are there already, and the ground over them.
pub struct Surveyor<'a> {
    pub passage: &'a dyn Fn(PassageId) -> Option<&'a Passage>,
    /// A deep site has none.
    pub surface: Option<Relief>,
}

impl Surveyor<'_> {
    pub fn survey(&self, design: &Design) -> Result<Surveyed, Undiggable> {
        check_the_figures(design)?;
        let parent = match design.from {
            Outset::Off(spot) => Some((self.passage_holding(spot)?, spot.at)),
            Outset::Surface { .. } => None,
        };
        let mut heading_deg = parent.map_or(0.0, |(parent, at)| parent.stretch_at(at).course.heading_deg);
        let mut place = match design.from {
            Outset::Off(spot) => self.passage_holding(spot)?.floor_at(spot.at),
            Outset::Surface { east_ft, north_ft } => {
                DVec3::new(east_ft, north_ft, self.surface.map_or(0.0, |relief| relief.height(east_ft, north_ft)))
            }
        };
        let mut line: Vec<Stretch> = Vec::new();
        for leg in &design.legs {
            heading_deg = leg.heading_deg.unwrap_or(heading_deg);
            let course = Course { slope_deg: leg.slope_deg, ..Course::level(heading_deg) };
            if let Some((parent, at)) = parent.filter(|_| line.is_empty()) {
                place = outside_the_wall(parent, at, course)?;
            }
            place = extend(&mut line, place, course, leg.length);
        }
        let ending = match design.to {
            None => PassageEnd::Rock,
            Some(Destination::Surface) => self.rise_to_the_surface(&mut line, place, heading_deg)?,
            Some(Destination::Join(id, at)) => {
                let spot = Spot { passage: id, at: at.map_or_else(|| self.nearest_point(id, place), Ok)? };
                let target = self.passage_holding(spot)?;
                if let Some((parent, at)) = parent.filter(|_| line.is_empty()) {
                    place = outside_the_wall(parent, at, course_between(place, target.floor_at(spot.at), heading_deg))?;
                }
                go_on_to(&mut line, place, (target, spot.at), heading_deg);
                PassageEnd::Joins(spot)
            }
        };
        if line.is_empty() {
            return undiggable("has no length", "Give it a leg, or somewhere further off to go to.");
        }
        let survey = self.cut_at_daylight(Surveyed { line, ending })?;
        if survey.length() > Feet::whole(limits::WORKINGS_FT.into()) {
            return undiggable(format!("comes to {}", survey.length()), "The limit is 500,000 ft for a whole mine.");
        }
        Ok(survey)
    }

    fn passage_holding(&self, spot: Spot) -> Result<&Passage, Undiggable> {
        let Some(passage) = (self.passage)(spot.passage).filter(|passage| !passage.is_rubbed_out()) else {
            return undiggable("names a passage that is not there", "Choose another.");
        };
        if !(Feet::ZERO..=passage.known_length()).contains(&spot.at) {
            let what =
                format!("cannot meet {} at {}, since that is {} long", passage.name, spot.at, passage.known_length());
            return undiggable(what, "Choose a place within it.");
        }
        Ok(passage)
    }

    fn nearest_point(&self, id: PassageId, place: DVec3) -> Result<Feet, Undiggable> {
        let passage = self.passage_holding(Spot { passage: id, at: Feet::ZERO })?;
        let pieces = passage.line_to(passage.known_length()).flat_map(|stretch| pieces_of(id, stretch, passage.size));
        let points = pieces.map(|piece| piece.spot_nearest(place).at.min(passage.known_length()));
        let distance = |at: &Feet| passage.floor_at(*at).distance(place);
        Ok(points.min_by(|one, other| distance(one).total_cmp(&distance(other))).unwrap_or_default())
    }

    fn rise_to_the_surface(
        &self,
        line: &mut Vec<Stretch>,
        from: DVec3,
        heading_deg: f64,
    ) -> Result<PassageEnd, Undiggable> {
        let Some(relief) = self.surface else {
            return undiggable("cannot reach the surface from so deep a site", "Give it somewhere else to go.");
        };
        let cover_ft = relief.height(from.x, from.y) - from.z;
        if cover_ft > HAIR_FT {
            extend(line, from, Course { slope_deg: 90.0, ..Course::level(heading_deg) }, Feet::new(cover_ft));
        }
        Ok(PassageEnd::Daylight)
    }

    fn cut_at_daylight(&self, Surveyed { mut line, ending }: Surveyed) -> Result<Surveyed, Undiggable> {
        let daylight = self.surface.and_then(|relief| {
            line.iter().enumerate().find_map(|(nth, stretch)| Some((nth, reaches_the_surface(stretch, relief)?)))
        });
        let Some((nth, at)) = daylight else { return Ok(Surveyed { line, ending }) };
        if at.get() <= 2.0 * PLUMB_FT {
            return undiggable("sets out into the open air", "Slope it down, or turn it into the hill.");
        }
        line.truncate(nth + 1);
        line[nth] = line[nth].cut_at(at);
        line.retain(|stretch| stretch.length > Feet::ZERO);
        Ok(Surveyed { line, ending: PassageEnd::Daylight })
    }
}

fn check_the_figures(Design { from, legs, size, .. }: &Design) -> Result<(), Undiggable> {
    let farthest = f64::from(limits::WORKINGS_FT);
    let is_possible = |leg: &Leg| {
        (HAIR_FT..=farthest).contains(&leg.length.get())
            && leg.slope_deg.abs() <= 90.0
            && leg.heading_deg.is_none_or(|heading| heading.abs() <= 360.0)
    };
    match *from {
        _ if !size.is_possible() => {
            undiggable("is of a size that cannot be dug", "A passage is 3 to 100 ft wide, and 5 to 50 ft high.")
        }
        _ if legs.len() > limits::LEGS => undiggable("has too many legs", "A passage can have at most 1,000."),
        _ if !legs.iter().all(is_possible) => {
            undiggable("has a leg that cannot be dug", "A leg has some length, and a slope of at most 90° either way.")
        }
        Outset::Surface { east_ft, north_ft } if ![east_ft, north_ft].iter().all(|feet| feet.abs() <= farthest) => {
            undiggable("sets out too far away", "The limit is 500,000 ft.")
        }
        _ => Ok(()),
    }
}

/// Adds a stretch, and returns the place where it ends.
fn extend(line: &mut Vec<Stretch>, start: DVec3, course: Course, length: Feet) -> DVec3 {
    let from = line.last().map_or(Feet::ZERO, Stretch::end);
    let stretch = Stretch { from, ..Stretch::starting_at(start, course, length) };
    line.push(stretch);
    stretch.floor(length.get())
}

/// `heading_deg` is kept if one place is over the other.
fn course_between(from: DVec3, to: DVec3, heading_deg: f64) -> Course {
    let (way, level_ft) = (to - from, (to - from).truncate().length());
    if level_ft < PLUMB_FT {
        return Course { slope_deg: 90.0_f64.copysign(way.z), ..Course::level(heading_deg) };
    }
    Course {
        slope_deg: libm::atan2(way.z, level_ft).to_degrees(),
        ..Course::level(libm::atan2(way.x, way.y).to_degrees())
    }
}

/// Adds the stretch from a place to the wall of another passage, unless it is there already.
fn go_on_to(line: &mut Vec<Stretch>, from: DVec3, (target, at): (&Passage, Feet), heading_deg: f64) {
    let middle = target.floor_at(at);
    let back = course_between(middle, from, heading_deg);
    let wall = outside_the_wall(target, at, back).unwrap_or(middle);
    let is_inside = (wall - middle).truncate().length() > (from - middle).truncate().length() - HAIR_FT;
    let end = if is_inside { from.with_z(middle.z) } else { wall };
    if end.distance(from) > HAIR_FT {
        extend(line, from, course_between(from, end, heading_deg), Feet::new(end.distance(from)));
    }
}

/// Where a passage that leaves another on this course begins: at the wall, or at the floor if it is upright.
pub fn outside_the_wall(parent: &Passage, at: Feet, course: Course) -> Result<DVec3, Undiggable> {
    let (own, middle) = (parent.stretch_at(at).course, parent.floor_at(at));
    let inside = || undiggable(format!("would run along inside {}", parent.name), "Give it a heading that leads away.");
    if course.is_upright() {
        let goes_on = at == parent.known_length() && own.slope_deg == course.slope_deg;
        return if own.is_upright() && !goes_on { inside() } else { Ok(middle) };
    }
    let (across, along) = libm::sincos((course.heading_deg - own.heading_deg).to_radians());
    let to_the_end = match own.is_upright() {
        true => parent.size.height_ft / 2.0,
        false if along > 0.0 => (parent.known_length() - at).get(),
        false => at.get(),
    };
    // Through the side wall or through the end, whichever comes first.
    let through = |distance: f64, pace: f64| if pace.abs() < 1e-9 { f64::INFINITY } else { distance / pace.abs() };
    let feet = through(parent.size.width_ft / 2.0, across).min(through(to_the_end, along));
    if feet > MOST_WIDTHS_TO_THE_WALL * parent.size.width_ft.max(parent.size.height_ft) {
        return inside();
    }
    let (east, north) = Course::level(course.heading_deg).run(feet);
    // One that turns off at a dead end is set back, so that the two make a square corner.
    let is_a_corner = at == parent.planned && parent.face.is_none() && !own.is_upright() && along < 1e-9;
    let back_ft = if is_a_corner { at.get().min(CrossSection::default().width_ft / 2.0) } else { 0.0 };
    let (back_east, back_north) = Course::level(own.heading_deg).run(back_ft);
    Ok(middle + DVec3::new(east - back_east, north - back_north, 0.0))
}

/// How far along its passage a stretch's floor first comes up to the surface. Its very start does not count.
fn reaches_the_surface(stretch: &Stretch, relief: Relief) -> Option<Feet> {
    let (length, is_open) = (stretch.length.get(), |into_ft| stretch.cover_ft(into_ft, relief) < 1e-6);
    if stretch.height_ft.max(stretch.height_at(stretch.end())) < relief.foot_ft() - HAIR_FT {
        return None;
    }
    let (mut covered, mut open) = (0.0, PLUMB_FT.min(length));
    while !is_open(open) {
        if open == length {
            return None;
        }
        covered = open;
        open = (open + (stretch.cover_ft(open, relief) / MOST_COVER_LOST).max(PLUMB_FT)).min(length);
    }
    for _ in 0..40 {
        let middle = f64::midpoint(covered, open);
        *(if is_open(middle) { &mut open } else { &mut covered }) = middle;
    }
    Some(stretch.from + Feet::new((open * 1e4).round() / 1e4).min(stretch.length))
}
