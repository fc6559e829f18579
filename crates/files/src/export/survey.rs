//! Where the workings lie on a map. A unit is a foot: x is east and y is south.

use shiftboss_game::views::{
    BayId, FaceId, Landmark, Material, MineView, PassageId, Setting, SharedVec, Spot, VeinSegment,
};
use shiftboss_rules::digging::Course;
use std::f64::consts::TAU;
use std::ops::Range;

pub type Point = [f64; 2];

pub const HALF_WIDTH: f64 = 5.0;

pub fn on_the_map([east, north, _]: [f64; 3]) -> Point {
    [east, -north]
}

pub fn distance([ax, ay]: Point, [bx, by]: Point) -> f64 {
    libm::hypot(ax - bx, ay - by)
}

/// A place, and the way that is ahead there.
#[derive(Clone, Copy)]
pub struct Station {
    pub at: Point,
    pub heading_deg: f64,
    pub height_ft: f64,
}

impl Station {
    pub fn offset(self, right: f64, ahead: f64) -> Point {
        let (east, north) = Course::level(self.heading_deg).run(1.0);
        [self.at[0] + east * ahead + north * right, self.at[1] - north * ahead + east * right]
    }

    /// From wall to wall.
    pub fn across(self) -> [Point; 2] {
        [-HALF_WIDTH, HALF_WIDTH].map(|right| self.offset(right, 0.0))
    }
}

/// The smallest upright box around some points.
#[derive(Clone, Copy)]
pub struct Bounds {
    pub low: Point,
    pub high: Point,
}

impl Bounds {
    pub fn around([x, y]: Point, margin: f64) -> Self {
        Self { low: [x - margin, y - margin], high: [x + margin, y + margin] }
    }

    pub fn with(self, point: Point, margin: f64) -> Self {
        Self {
            low: [0, 1].map(|axis| self.low[axis].min(point[axis] - margin)),
            high: [0, 1].map(|axis| self.high[axis].max(point[axis] + margin)),
        }
    }

    pub fn size(self) -> Point {
        [0, 1].map(|axis| self.high[axis] - self.low[axis])
    }
}

#[derive(Clone, Copy)]
pub struct Survey<'a>(pub &'a MineView);

impl<'a> Survey<'a> {
    pub fn dug(self, face: FaceId) -> f64 {
        self.0.passage(face.drift()).dug.get()
    }

    pub fn sections(self, face: FaceId) -> &'a SharedVec<VeinSegment> {
        &self.0.passage(face.drift()).sections
    }

    /// The shaft's foot, facing a drift.
    pub fn foot(self, face: FaceId) -> Station {
        let heading_deg = self.0.bearing_deg + 180.0 * face.index() as f64;
        Station { at: [0.0; 2], heading_deg, height_ft: -self.0.passage(PassageId::SHAFT).dug.get() }
    }

    pub fn doorway(self, face: FaceId) -> Station {
        Station { at: self.foot(face).offset(0.0, HALF_WIDTH), ..self.foot(face) }
    }

    pub fn station(self, face: FaceId, along: f64) -> Station {
        let sections = self.sections(face);
        let nth = sections.partition_point(|section| section.from.get() < along).max(1) - 1;
        sections.get(nth).map_or(self.doorway(face), |section| {
            let floor = section.floor(along - section.from.get());
            Station { at: on_the_map(floor), heading_deg: section.course.heading_deg, height_ft: floor[2] }
        })
    }

    pub fn station_of(self, spot: Spot) -> Station {
        spot.passage.face().map_or(self.doorway(FaceId::ONE), |face| self.station(face, spot.at.get()))
    }

    /// The floor line of a part of a drift.
    pub fn line(self, face: FaceId, span: Range<f64>) -> Vec<Point> {
        let sections = self.sections(face);
        let first = sections.partition_point(|section| section.from.get() <= span.start);
        let corners = sections.iter_from(first).map(|section| section.from.get()).take_while(|along| *along < span.end);
        [span.start].into_iter().chain(corners).chain([span.end]).map(|along| self.station(face, along).at).collect()
    }

    /// Each set in a drift, and how far along it stands.
    pub fn sets(self, face: FaceId) -> impl Iterator<Item = (f64, Material)> {
        let middle = move |nth| BayId { passage: face.drift(), nth }.middle().at.get();
        let sets = self.0.passage(face.drift()).sets.iter().enumerate();
        sets.filter_map(move |(nth, set)| Some((middle(nth), set.as_ref()?.material)))
    }

    pub fn rubble(self, face: FaceId) -> impl Iterator<Item = Range<f64>> {
        let heaps = self.0.heaps.iter().filter(move |heap| heap.passage == face.drift());
        heaps.map(|heap| heap.span.from.get()..heap.span.to.get())
    }

    /// The parts of a drift whose floor is under water.
    pub fn flooded(self, face: FaceId) -> Vec<Range<f64>> {
        let mut parts: Vec<Range<f64>> = Vec::new();
        let Some(level) = self.0.affairs.water.level_ft else { return parts };
        for section in self.sections(face) {
            let (from, to, rise) = (section.from.get(), section.end().get().min(self.dug(face)), section.course.rise());
            let shore = (from + (level - section.height_ft) / rise).clamp(from, to);
            let wet = match rise {
                0.0 if section.height_ft < level => from..to,
                0.0 => continue,
                ..0.0 => shore..to,
                _ => from..shore,
            };
            match parts.last_mut() {
                Some(last) if last.end == wet.start => last.end = wet.end,
                _ if wet.is_empty() => {}
                _ => parts.push(wet),
            }
        }
        parts
    }

    /// The outline of what the picks have opened. A wall has none.
    pub fn chamber(self, landmark: Landmark) -> Option<Vec<Point>> {
        let station = self.station_of(landmark.spot);
        let corners: Vec<Point> = match landmark.setting {
            Setting::Wall => return None,
            Setting::Tomb => vec![[-10.0, -0.5], [10.0, -0.5], [10.0, 30.0], [-10.0, 30.0]],
            _ => {
                let corner = |nth: u32| {
                    let ((sin, cos), swell) =
                        (libm::sincos(TAU * f64::from(nth) / 14.0), 1.0 + 0.08 * f64::from(nth * 5 % 3));
                    [11.0 * sin * swell, 13.0 + 16.0 * cos * swell]
                };
                (0..14).map(corner).collect()
            }
        };
        Some(corners.into_iter().map(|[right, ahead]| station.offset(right, ahead)).collect())
    }

    pub fn faces() -> impl Iterator<Item = FaceId> + Clone {
        FaceId::FROM_THE_SHAFT.into_iter()
    }
}
