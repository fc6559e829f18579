//! One battle map's share of the workings: its floor, its walls, its doors and its lamps.

use super::survey::{Bounds, Point, Station, Survey, Way, distance};
use i_overlay::core::fill_rule::FillRule;
use i_overlay::float::simplify::SimplifyShape;
use i_overlay::mesh::float::stroke::offset::StrokeOffset;
use i_overlay::mesh::float::style::{LineJoin, StrokeStyle};
use shiftboss_game::views::{Landmark, PassageId, Spot};
use shiftboss_rules::doors::DoorKind;
use std::ops::Range;

const LAMP_EVERY_FT: f64 = 20.0;
/// Floors that only touch are drawn this far into each other, so that no wall is left between them.
const OVERLAP_FT: f64 = 0.3;

/// Some of one level.
pub struct MapSheet<'a> {
    pub survey: Survey<'a>,
    pub level: usize,
    /// The parts of passages that it holds, in feet along each.
    pub spans: Vec<(PassageId, Range<f64>)>,
    /// The upright passages that open on it, each with the other maps that it leads to.
    pub ways: Vec<(Way, Vec<usize>)>,
    /// Each place where a passage leaves it, facing the way out, and the number of the map that it goes on in.
    pub exits: Vec<(Station, usize)>,
    pub bounds: Bounds,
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
    corners.dedup_by(|one, other| distance(*one, *other) < 0.01);
    corners
}

/// The outline of a floor of this width along a line.
fn floor_along(line: &[Point], width_ft: f64) -> Vec<Vec<Point>> {
    corners_of(line).stroke(StrokeStyle::new(width_ft).line_join(LineJoin::Miter(1.5)), false).concat()
}

impl MapSheet<'_> {
    pub fn holds(&self, spot: Spot) -> bool {
        let is_within =
            |span: &Range<f64>| (span.start < spot.at.get() || span.start == 0.0) && spot.at.get() <= span.end;
        self.spans.iter().any(|(passage, span)| *passage == spot.passage && is_within(span))
            || self.ways.iter().any(|(way, _)| way.passage == spot.passage && way.holds(spot.at))
    }

    /// The parts of this span of a passage that are on this map.
    pub fn shares_of(&self, passage: PassageId, span: Range<f64>) -> impl Iterator<Item = Range<f64>> {
        let own = self.spans.iter().filter(move |(its, _)| *its == passage);
        own.map(move |(_, own)| span.start.max(own.start)..span.end.min(own.end)).filter(|part| !part.is_empty())
    }

    /// Whether the end of this passage is on this map or, if none of it is dug, the place where it sets out.
    pub fn holds_the_end_of(&self, passage: PassageId) -> bool {
        let passage = self.survey.0.passage(passage);
        self.holds(passage.off.filter(|_| !passage.is_begun()).unwrap_or(passage.end()))
    }

    pub fn landmarks(&self) -> impl Iterator<Item = Landmark> {
        let landmarks = self.survey.0.affairs.landmarks.iter().copied();
        landmarks.filter(|it| self.holds(it.spot) || it.spot.at.get() == 0.0 && self.holds_the_end_of(it.spot.passage))
    }

    /// The closed outlines of everywhere that can be walked.
    pub fn floor(&self) -> Vec<Vec<Point>> {
        let mut outlines: Vec<Vec<Point>> =
            self.ways.iter().flat_map(|(way, _)| floor_along(&way.lengthwise(), way.size.width_ft)).collect();
        for (id, span) in &self.spans {
            let (passage, mut line) = (self.survey.0.passage(*id), self.survey.line(*id, span.clone()));
            if let Some(start) =
                passage.off.filter(|start| span.start == 0.0 && self.holds(*start) && passage.part_of.is_none())
            {
                let doorway = self.survey.station(*id, 0.0);
                let width_ft = passage.size.width_ft.min(self.survey.0.passage(start.passage).size.width_ft);
                outlines.extend(floor_along(
                    &[self.survey.station_of(start).at, doorway.offset(0.0, OVERLAP_FT)],
                    width_ft,
                ));
                line.insert(0, doorway.offset(0.0, -OVERLAP_FT));
            }
            if self.survey.ends_in_another(*id) && span.end >= passage.dug.get() {
                line.push(self.survey.station(*id, span.end).offset(0.0, OVERLAP_FT));
            }
            outlines.extend(floor_along(&line, passage.size.width_ft));
        }
        let chambers = self.landmarks().filter_map(|landmark| self.survey.chamber(landmark));
        outlines.extend(chambers.flat_map(|chamber| chamber.simplify_shape(FillRule::NonZero).concat()));
        if self.survey.0.claim.site.is_placer() {
            Vec::new()
        } else {
            outlines.simplify_shape(FillRule::NonZero).concat()
        }
    }

    /// The floor's outline, left open where a passage leaves the map or comes out in daylight.
    pub fn walls(&self) -> Vec<Vec<Point>> {
        let daylight = self.survey.mouths().filter(|spot| self.holds(*spot) && !self.survey.is_upright_at(*spot));
        let daylight =
            daylight.filter(|spot| spot.at.get() == 0.0 || *spot == self.survey.0.passage(spot.passage).end());
        let openings: Vec<_> = self
            .exits
            .iter()
            .map(|(station, _)| *station)
            .chain(daylight.map(|spot| self.survey.station_of(spot)))
            .collect();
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
        walls.extend(self.built_walls().map(|wall| wall.across().into()));
        walls.retain(|wall| wall.len() > 1);
        walls
    }

    pub fn built_walls(&self) -> impl Iterator<Item = Station> {
        let is_here = |spot: Spot| self.holds(spot) || spot.at.get() == 0.0 && self.holds_the_end_of(spot.passage);
        self.survey.walls().filter(move |(spot, _)| is_here(*spot)).map(|(_, station)| station)
    }

    /// The entrance's door, and those that have been hung in level passages.
    pub fn doors(&self) -> Vec<(Station, DoorKind)> {
        let hung = self
            .survey
            .0
            .fixtures
            .doors
            .iter()
            .filter(|door| self.holds(door.spot) && !self.survey.is_upright_at(door.spot));
        let hung = hung.map(|door| (self.survey.station_leaving(door.spot.passage, door.spot.at.get()), door.kind));
        self.entrance_doors().into_iter().chain(hung).collect()
    }

    /// The entrance's door. In a mine with a shaft, it is put across each way out of the shaft's foot.
    fn entrance_doors(&self) -> Vec<(Station, DoorKind)> {
        let (mine, survey) = (self.survey.0, self.survey);
        let Some((kind, _)) = mine.affairs.secrecy.door else { return Vec::new() };
        let doorways: Vec<_> = if mine.has_a_shaft {
            let [one, two] = [1, 2].map(PassageId);
            let leads_on = |drift: &PassageId| survey.dug(*drift) > 0.0 || *drift == one && survey.dug(two) == 0.0;
            let has_the_foot = self.holds(mine.passage(PassageId::FIRST).end());
            [one, two]
                .into_iter()
                .filter(|drift| has_the_foot && leads_on(drift))
                .map(|drift| survey.station(drift, 0.0))
                .collect()
        } else {
            let mouth = survey.mouths().next().filter(|spot| self.holds(*spot) && !survey.is_upright_at(*spot));
            mouth.map(|spot| survey.station_of(spot)).into_iter().collect()
        };
        doorways.into_iter().map(|doorway| (doorway, kind)).collect()
    }

    /// The lamps' positions, as in the 3D scene. There are none under rubble or water.
    pub fn lamps(&self) -> Vec<Point> {
        let mut lamps: Vec<_> = self.ways.iter().map(|(way, _)| way.station.at).collect();
        for (id, span) in self.spans.iter().filter(|(id, _)| self.survey.0.passage(*id).part_of.is_none()) {
            let first = (span.start / LAMP_EVERY_FT - 0.5).ceil() as u32;
            let places =
                (first..).map(|nth| (f64::from(nth) + 0.5) * LAMP_EVERY_FT).take_while(|along| *along < span.end);
            let clear = places.filter(|along| !self.survey.rubble(*id).any(|heap| heap.contains(along)));
            let is_dry =
                |it: &Station| self.survey.0.passage(*id).water_level_ft.is_none_or(|level| level < it.height_ft + 8.0);
            lamps.extend(clear.map(|along| self.survey.station(*id, along)).filter(is_dry).map(|station| station.at));
        }
        lamps
    }
}
