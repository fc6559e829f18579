//! Cuts the workings into stretches that each fit one map, and finds each one's floor, walls, doors and lamps.

use super::survey::{Bounds, HALF_WIDTH, Point, Station, Survey, distance};
use i_overlay::core::fill_rule::FillRule;
use i_overlay::core::overlay_rule::OverlayRule;
use i_overlay::float::single::SingleFloatOverlay;
use i_overlay::mesh::float::stroke::offset::StrokeOffset;
use i_overlay::mesh::float::style::{LineJoin, StrokeStyle};
use shiftboss_game::views::{FaceId, Landmark, Setting};
use shiftboss_rules::doors::DoorKind;
use std::ops::Range;

const STEP_FT: f64 = 10.0;
/// The margin of rock around a floor line, and around the way into a chamber.
const MARGIN_FT: f64 = 20.0;
const CHAMBER_MARGIN_FT: f64 = 42.0;
const LAMP_EVERY_FT: f64 = 20.0;

/// The workings on one map. The first has the shaft and the start of both drifts; each later one, part of a drift.
pub struct Stretch<'a> {
    pub survey: Survey<'a>,
    pub has_the_shaft: bool,
    pub spans: [Range<f64>; 2],
    pub bounds: Bounds,
    /// For each drift, the numbers of the maps on which it goes on: toward the shaft, and toward the face.
    pub neighbours: [[Option<usize>; 2]; 2],
    /// The places passed so far, each with how far it is from the start on the level. Drift 2 counts backward.
    trail: Vec<(Station, f64)>,
}

/// Cuts the workings into stretches at most `longest_ft` across. None crosses itself, since a map has one level.
pub fn cut(survey: Survey<'_>, longest_ft: f64) -> Vec<Stretch<'_>> {
    let mut stretches = vec![Stretch::from(survey, [0.0; 2], survey.foot(FaceId::ONE), true)];
    // Both drifts grow by turns, so that the shaft is near the middle.
    while Survey::faces().filter(|&face| stretches[0].grow(face, longest_ft)).count() > 0 {}
    for face in Survey::faces() {
        let mut last = 0;
        while let start = stretches[last].spans[face.index()].end
            && start < survey.dug(face)
        {
            let mut next = Stretch::from(survey, [start; 2], survey.station(face, start), false);
            while next.grow(face, longest_ft) {}
            next.neighbours[face.index()][0] = Some(last + 1);
            stretches[last].neighbours[face.index()][1] = Some(stretches.len() + 1);
            last = stretches.len();
            stretches.push(next);
        }
    }
    stretches
}

/// Drops a line's collinear points, where rounding would leave cracks across the floor.
fn corners_of(line: &[Point]) -> Vec<Point> {
    let mut corners: Vec<Point> = Vec::new();
    for &next in line {
        if let [.., before, last] = corners[..]
            && distance(before, last) + distance(last, next) - distance(before, next) < 1e-4
        {
            corners.pop();
        }
        corners.push(next);
    }
    corners
}

impl<'a> Stretch<'a> {
    fn from(survey: Survey<'a>, starts: [f64; 2], first: Station, has_the_shaft: bool) -> Self {
        let bounds = Bounds::around(first.at, if has_the_shaft { CHAMBER_MARGIN_FT + HALF_WIDTH } else { MARGIN_FT });
        let (spans, trail) = (starts.map(|start| start..start), vec![(first, 0.0)]);
        Self { survey, has_the_shaft, spans, bounds, neighbours: Default::default(), trail }
    }

    /// Takes in one more step of a drift, if there is one and it fits.
    fn grow(&mut self, face: FaceId, longest_ft: f64) -> bool {
        let from = self.spans[face.index()].end;
        let to = (from + STEP_FT).min(self.survey.dug(face));
        let (here, next) = (self.survey.station(face, from), self.survey.station(face, to));
        let landmarks = self.survey.0.affairs.landmarks.iter();
        let chambers =
            landmarks.filter(|it| it.spot.passage == face.drift() && (from..=to).contains(&it.spot.at.get()));
        let bounds = chambers.fold(self.bounds.with(next.at, MARGIN_FT), |bounds, chamber| {
            bounds.with(self.survey.station_of(chamber.spot).at, CHAMBER_MARGIN_FT)
        });
        let way = if face == FaceId::ONE { 1.0 } else { -1.0 };
        let out = self.trail.iter().map(|(_, out)| way * out).fold(0.0, f64::max) + distance(here.at, next.at);
        let passes_over = |(other, its_out): &(Station, f64)| {
            distance(other.at, next.at) < 15.0
                && (way * out - its_out).abs() > 30.0
                && (other.height_ft - next.height_ft).abs() > 5.0
        };
        let fits =
            to > from && bounds.size().iter().all(|side| *side <= longest_ft) && !self.trail.iter().any(passes_over);
        if fits {
            (self.spans[face.index()].end, self.bounds) = (to, bounds);
            self.trail.push((next, way * out));
        }
        fits
    }

    pub fn span(&self, face: FaceId) -> Range<f64> {
        self.spans[face.index()].clone()
    }

    /// The part of `span` that is in this stretch.
    pub fn share_of(&self, face: FaceId, span: Range<f64>) -> Option<Range<f64>> {
        Some(span.start.max(self.span(face).start)..span.end.min(self.span(face).end)).filter(|part| !part.is_empty())
    }

    pub fn landmarks(&self) -> impl Iterator<Item = Landmark> {
        self.survey.0.affairs.landmarks.iter().copied().filter(|landmark| match landmark.spot.passage.face() {
            Some(face) if landmark.spot.at.get() > 0.0 => {
                self.span(face).start < landmark.spot.at.get() && landmark.spot.at.get() <= self.span(face).end
            }
            _ => self.has_the_shaft,
        })
    }

    /// Each place where a drift leaves this map, facing the way out, and the map that it goes on in.
    pub fn exits(&self) -> Vec<(Station, usize)> {
        let exits_of = |face: FaceId| {
            let ([inward, outward], span) = (self.neighbours[face.index()], self.span(face));
            let start = Station {
                heading_deg: self.survey.station(face, span.start + 0.01).heading_deg + 180.0,
                ..self.survey.station(face, span.start)
            };
            [inward.map(|map| (start, map)), outward.map(|map| (self.survey.station(face, span.end), map))]
        };
        Survey::faces().flat_map(exits_of).flatten().collect()
    }

    /// The closed outlines of everywhere that can be walked.
    pub fn floor(&self) -> Vec<Vec<Point>> {
        if self.survey.0.claim.site.is_placer() {
            return Vec::new();
        }
        let part = |face| {
            if self.has_the_shaft || !self.span(face).is_empty() {
                self.survey.line(face, self.span(face))
            } else {
                Vec::new()
            }
        };
        let mut line: Vec<Point> = part(FaceId::TWO).into_iter().rev().chain(part(FaceId::ONE)).collect();
        line.dedup_by(|a, b| distance(*a, *b) < 0.01);
        let tunnel =
            corners_of(&line).stroke(StrokeStyle::new(2.0 * HALF_WIDTH).line_join(LineJoin::Miter(1.5)), false);
        let chambers = self.landmarks().filter_map(|landmark| self.survey.chamber(landmark));
        chambers.fold(tunnel, |all, chamber| all.overlay(&chamber, OverlayRule::Union, FillRule::NonZero)).concat()
    }

    /// The floor's outline, left open where a drift leaves the map or comes out in daylight.
    pub fn walls(&self) -> Vec<Vec<Point>> {
        let ends_in_daylight = |face: &FaceId| {
            self.survey.0.passage(face.drift()).run_out
                && !self.span(*face).is_empty()
                && self.neighbours[face.index()][1].is_none()
        };
        let daylight =
            Survey::faces().filter(ends_in_daylight).map(|face| self.survey.station(face, self.span(face).end));
        let openings: Vec<_> = self.exits().into_iter().map(|(station, _)| station).chain(daylight).collect();
        let is_open = |[a, b]: [Point; 2]| {
            openings.iter().any(|opening| distance(opening.at, [a[0].midpoint(b[0]), a[1].midpoint(b[1])]) < 1.0)
        };
        let mut walls = Vec::new();
        for outline in self.floor() {
            walls.push(vec![outline[0]]);
            for (&from, &to) in outline.iter().zip(outline.iter().cycle().skip(1)) {
                match walls.last_mut() {
                    Some(wall) if !is_open([from, to]) => wall.push(to),
                    _ => walls.push(vec![to]),
                }
            }
        }
        let built = self.landmarks().filter(|landmark| landmark.setting == Setting::Wall);
        walls.extend(built.map(|wall| self.survey.station_of(wall.spot).across().into()));
        walls.retain(|wall| wall.len() > 1);
        walls
    }

    /// On the level of the vein the shaft is the entrance, so its door is put across each way out of it.
    pub fn entrance_doors(&self) -> Vec<(Station, DoorKind)> {
        let door = self.survey.0.affairs.secrecy.door.filter(|_| self.has_the_shaft);
        let leads_on =
            |face: &FaceId| self.survey.dug(*face) > 0.0 || *face == FaceId::ONE && self.survey.dug(FaceId::TWO) == 0.0;
        Survey::faces().filter(leads_on).filter_map(|face| Some((self.survey.doorway(face), door?.0))).collect()
    }

    /// The lamps' positions, as in the 3D scene. There are none under rubble or water.
    pub fn lamps(&self) -> Vec<Point> {
        let mut lamps = Vec::from_iter(self.has_the_shaft.then_some([0.0; 2]));
        for face in Survey::faces() {
            let first = (self.span(face).start / LAMP_EVERY_FT - 0.5).ceil() as u32;
            let places = (first..)
                .map(|nth| (f64::from(nth) + 0.5) * LAMP_EVERY_FT)
                .take_while(|along| *along < self.span(face).end);
            let clear = places.filter(|along| !self.survey.rubble(face).any(|heap| heap.contains(along)));
            let is_dry =
                |it: &Station| self.survey.0.affairs.water.level_ft.is_none_or(|level| level < it.height_ft + 8.0);
            lamps.extend(clear.map(|along| self.survey.station(face, along)).filter(is_dry).map(|station| station.at));
        }
        lamps
    }
}
