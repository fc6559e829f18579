//! Where the workings lie on a map. A unit is a foot: x is east and y is south.

use shiftboss_game::views::{
    Landmark, Levels, Material, MineView, PassageId, PassageView, Secret, Setting, Spot, Stretch, Topic,
};
use shiftboss_rules::digging::{Course, CrossSection};
use shiftboss_rules::units::Feet;
use std::f64::consts::TAU;
use std::ops::Range;

pub type Point = [f64; 2];

/// Of the book's tunnel.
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
    /// Of the passage that it is in.
    pub half_width: f64,
}

impl Station {
    /// A place in the open.
    pub fn facing(at: Point, heading_deg: f64) -> Self {
        Self { at, heading_deg, height_ft: 0.0, half_width: HALF_WIDTH }
    }

    fn on(stretch: &Stretch, along: f64, size: CrossSection) -> Self {
        let floor = stretch.floor((along - stretch.from.get()).clamp(0.0, stretch.length.get()));
        let (heading_deg, half_width) = (stretch.course.heading_deg, size.width_ft / 2.0);
        Self { at: on_the_map(floor.to_array()), heading_deg, height_ft: floor.z, half_width }
    }

    pub fn turned(self) -> Self {
        Self { heading_deg: self.heading_deg + 180.0, ..self }
    }
    pub fn offset(self, right: f64, ahead: f64) -> Point {
        let (east, north) = Course::level(self.heading_deg).run(1.0);
        [self.at[0] + east * ahead + north * right, self.at[1] - north * ahead + east * right]
    }

    /// From wall to wall.
    pub fn across(self) -> [Point; 2] {
        [-self.half_width, self.half_width].map(|right| self.offset(right, 0.0))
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

/// An upright part of a passage, where it opens on one level.
#[derive(Clone)]
pub struct Way {
    pub passage: PassageId,
    /// The upright stretch, as far as it is dug.
    stretch: Stretch,
    pub size: CrossSection,
    pub level: usize,
    pub station: Station,
    /// The places that it can be left for on that level.
    pub opens_on: Vec<Spot>,
    pub goes_up: bool,
    pub goes_down: bool,
}

impl Way {
    pub fn holds(&self, along: Feet) -> bool {
        (self.stretch.from..=self.stretch.end()).contains(&along)
    }

    pub fn is_part_of_the_same(&self, other: &Self) -> bool {
        (self.passage, self.stretch.from) == (other.passage, other.stretch.from)
    }

    /// The middles of its front and back walls.
    pub fn lengthwise(&self) -> [Point; 2] {
        [-0.5, 0.5].map(|share| self.station.offset(0.0, share * self.size.height_ft))
    }

    pub fn reach_ft(&self) -> f64 {
        self.size.width_ft.max(self.size.height_ft) / 2.0
    }

    /// "up", "down", "up and down".
    pub fn direction(&self) -> &'static str {
        match (self.goes_up, self.goes_down) {
            (true, true) => "up and down",
            (false, true) => "down",
            _ => "up",
        }
    }
}

#[derive(Clone, Copy)]
pub struct Survey<'a>(pub &'a MineView);

impl<'a> Survey<'a> {
    pub fn dug(self, passage: PassageId) -> f64 {
        self.0.passage(passage).dug.get()
    }

    /// At a corner, it faces the way that it has come.
    pub fn station(self, passage: PassageId, along: f64) -> Station {
        let passage = self.0.passage(passage);
        Station::on(passage.stretch_at(Feet::new(along)), along, passage.size)
    }

    /// At a corner, it faces the way that it will go.
    pub fn station_leaving(self, passage: PassageId, along: f64) -> Station {
        Station { heading_deg: self.station(passage, along + 0.01).heading_deg, ..self.station(passage, along) }
    }

    pub fn station_of(self, spot: Spot) -> Station {
        self.station(spot.passage, spot.at.get())
    }

    pub fn is_upright_at(self, spot: Spot) -> bool {
        self.0.passage(spot.passage).stretch_at(spot.at).course.is_upright()
    }

    /// The floor line of a part of a passage.
    pub fn line(self, passage: PassageId, span: Range<f64>) -> Vec<Point> {
        let line = &self.0.passage(passage).line;
        let first = line.partition_point(|stretch| stretch.from.get() <= span.start);
        let corners = line.iter_from(first).map(|stretch| stretch.from.get()).take_while(|along| *along < span.end);
        [span.start].into_iter().chain(corners).chain([span.end]).map(|along| self.station(passage, along).at).collect()
    }

    /// The ways out that have been dug.
    pub fn mouths(self) -> impl Iterator<Item = Spot> {
        let spots = self.0.junctions.iter().filter(|junction| junction.is_exit).flat_map(|exit| &exit.spots).copied();
        spots.filter(move |spot| self.0.passage(spot.passage).is_begun() && spot.at <= self.0.passage(spot.passage).dug)
    }

    /// Whether a passage has been dug to where it ends in another.
    pub fn ends_in_another(self, passage: PassageId) -> bool {
        let passage = self.0.passage(passage);
        passage
            .stops
            .last()
            .is_some_and(|stop| stop.at == passage.dug && !self.0.junctions[stop.junction.index()].is_exit)
    }

    /// Each upright stretch that has been begun, once for each level that it opens on.
    pub fn ways(self, levels: &Levels) -> Vec<Way> {
        let mut ways: Vec<Way> = Vec::new();
        for passage in self.0.kept_passages().filter(|passage| passage.is_begun() || self.0.is_the_shaft(passage.id)) {
            let uprights = passage
                .line
                .iter()
                .filter(|it| it.course.is_upright() && (it.from < passage.dug || it.from == Feet::ZERO));
            for stretch in uprights.map(|stretch| stretch.cut_at(passage.dug)) {
                let mut landings = self.landings(passage, &stretch, levels);
                if landings.is_empty() {
                    landings.push((levels.nearest(stretch.height_at(stretch.end())), stretch.end(), None));
                }
                for (level, at, other) in landings {
                    let station = Station::on(&stretch, at.get(), passage.size);
                    let ends =
                        [stretch.height_ft, stretch.height_at(stretch.end())].map(|height| height - station.height_ft);
                    let (goes_up, goes_down) =
                        (ends.iter().any(|rise| *rise > 1.0), ends.iter().any(|rise| *rise < -1.0));
                    let way = Way {
                        passage: passage.id,
                        stretch,
                        size: passage.size,
                        level,
                        station,
                        opens_on: Vec::from_iter(other),
                        goes_up,
                        goes_down,
                    };
                    match ways
                        .iter_mut()
                        .rev()
                        .take_while(|it| it.is_part_of_the_same(&way))
                        .find(|it| it.level == level)
                    {
                        Some(known) => known.opens_on.extend(other),
                        None => ways.push(way),
                    }
                }
            }
        }
        ways
    }

    /// Where an upright stretch can be left for one that is not: on which level, how far along, and for what place.
    fn landings(self, passage: &PassageView, upright: &Stretch, levels: &Levels) -> Vec<(usize, Feet, Option<Spot>)> {
        let stops = passage.stops.iter().filter(|stop| (upright.from..=upright.end()).contains(&stop.at));
        let joined =
            stops.flat_map(|stop| self.0.junctions[stop.junction.index()].spots.iter().map(|spot| (stop.at, *spot)));
        let own = [(upright.from, upright.from), (upright.end(), upright.end() + Feet::hundredths(1))];
        let own = own.map(|(at, beside)| (at, Spot { passage: passage.id, at: beside }));
        let is_a_landing =
            |(_, spot): &(Feet, Spot)| spot.at <= self.0.passage(spot.passage).dug && !self.is_upright_at(*spot);
        let landing = |(at, spot): (Feet, Spot)| (self.level_of(spot, levels), at, Some(spot));
        joined.chain(own).filter(is_a_landing).map(landing).collect()
    }

    pub fn level_of(self, spot: Spot, levels: &Levels) -> usize {
        let passage = self.0.passage(spot.passage);
        let stretch = passage.stretch_at(spot.at);
        levels.of_part(passage, &Stretch { length: Feet::ZERO, height_ft: stretch.height_at(spot.at), ..*stretch })
    }

    /// Each set in a passage, but for those in its upright parts: how far along it stands, and the middle of its bay.
    pub fn sets(self, passage: PassageId) -> impl Iterator<Item = (f64, Station, Material)> {
        let passage = self.0.passage(passage);
        passage.sets.iter().enumerate().filter_map(move |(place, set)| {
            let (bay, material) = (passage.bay(place), set.as_ref()?.material);
            let (row, half_width) =
                (self.station_of(bay.middle()), passage.size.width_ft / 2.0 / passage.size.bays_across() as f64);
            let at = row.offset((2 * bay.column + 1) as f64 * half_width - row.half_width, 0.0);
            (!self.is_upright_at(bay.middle())).then_some((
                bay.middle().at.get(),
                Station { at, half_width, ..row },
                material,
            ))
        })
    }

    pub fn rubble(self, passage: PassageId) -> impl Iterator<Item = Range<f64>> {
        let heaps = self.0.heaps.iter().filter(move |heap| heap.passage == passage);
        heaps.map(|heap| heap.span.from.get()..heap.span.to.get())
    }

    /// The parts of a passage whose floor is under water.
    pub fn flooded(self, passage: PassageId) -> Vec<Range<f64>> {
        let (mut parts, passage) = (Vec::<Range<f64>>::new(), self.0.passage(passage));
        let Some(level) = passage.water_level_ft else { return parts };
        for section in passage.line_to(passage.dug) {
            let (from, to, rise) = (section.from.get(), section.end().get(), section.course.rise());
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

    /// Each wall that has been built across a passage.
    pub fn walls(self) -> impl Iterator<Item = (Spot, Station)> {
        let at_ends =
            self.0.affairs.landmarks.iter().filter(|landmark| landmark.setting == Setting::Wall).map(|wall| wall.spot);
        let walled_off = self.0.passage_ids().filter(move |passage| self.0.is_walled_off(*passage));
        at_ends
            .chain(walled_off.map(|passage| Spot { passage, at: Feet::whole(1) }))
            .map(move |spot| (spot, self.station_of(spot)))
    }

    /// The level that a secret lies on.
    pub fn level_of_a_secret(self, secret: &Secret, levels: &Levels) -> usize {
        let along = match secret.topic {
            Topic::Vein(face, _) => Some(self.0.face(face).passage),
            Topic::Pocket(_, anchor) | Topic::BuriedVein(anchor) => {
                anchor.along.filter(|_| anchor.position.is_none()).map(|spot| spot.passage)
            }
            _ => None,
        };
        let past_the_end = |passage| {
            self.level_of(Spot { passage, at: self.0.passage(passage).known_length() + Feet::hundredths(1) }, levels)
        };
        along.map_or_else(|| levels.nearest(secret.points.first().map_or(0.0, |point| point[2])), past_the_end)
    }

    /// The outline of what the picks have opened. A wall has none, and nor has a place whose own parts are on the map.
    pub fn chamber(self, landmark: Landmark) -> Option<Vec<Point>> {
        if self.0.shows_the_parts_of(landmark) {
            return None;
        }
        let station = self.threshold(landmark.spot);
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

    /// Where something that opens off this spot begins. Off an upright passage, that is at its wall.
    pub fn threshold(self, spot: Spot) -> Station {
        let ahead = if self.is_upright_at(spot) { self.0.passage(spot.passage).size.height_ft / 2.0 } else { 0.0 };
        Station { at: self.station_of(spot).offset(0.0, ahead), ..self.station_of(spot) }
    }
}
