//! The space that a straight stretch of passage takes up, and whether two such spaces meet.

use crate::workings::line::Stretch;
use glam::DVec3;
use shiftboss_rules::digging::CrossSection;

/// A box that can lie at any angle.
#[derive(Clone, Copy, Debug)]
pub struct Solid {
    pub middle: DVec3,
    /// Along it, to its right, and from its floor to its roof.
    pub axes: [DVec3; 3],
    /// How far it reaches from its middle, each way along each axis.
    pub reach: DVec3,
}

/// A direction in which one solid may lie apart from another.
#[derive(Clone, Copy)]
struct Parting {
    direction: DVec3,
    own_shares: DVec3,
    others_reach: f64,
}

impl Solid {
    /// An upright passage is centred on its line. Any other stands on it.
    pub fn of(stretch: &Stretch, size: CrossSection) -> Self {
        let (course, length) = (stretch.course, stretch.length.get());
        let (east, north) = libm::sincos(course.heading_deg.to_radians());
        let (rise, run) = libm::sincos(course.slope_deg.to_radians());
        let (along, right) = (DVec3::new(east * run, north * run, rise), DVec3::new(north, -east, 0.0));
        let (up, start) = (right.cross(along), DVec3::new(stretch.east_ft, stretch.north_ft, stretch.height_ft));
        let lift = if course.is_upright() { 0.0 } else { size.height_ft / 2.0 };
        Self {
            middle: start + along * length / 2.0 + up * lift,
            axes: [along, right, up],
            reach: DVec3::new(length, size.width_ft, size.height_ft) / 2.0,
        }
    }

    /// Larger by these amounts on each side: at its ends, at its walls, and at its floor and roof.
    pub fn grown(self, by: DVec3) -> Self {
        Self { reach: self.reach + by, ..self }
    }

    /// Only its first part, this long.
    pub fn first_part(self, length_ft: f64) -> Self {
        let middle = self.middle + self.axes[0] * (length_ft / 2.0 - self.reach.x);
        Self { middle, reach: self.reach.with_x(length_ft / 2.0), ..self }
    }

    /// How much of a foot along each of its axes lies along this direction.
    fn shares_along(&self, direction: DVec3) -> DVec3 {
        let [along, right, up] = self.axes;
        DVec3::new(along.dot(direction), right.dot(direction), up.dot(direction)).abs()
    }

    fn reach_along(&self, direction: DVec3) -> f64 {
        self.shares_along(direction).dot(self.reach)
    }

    /// Its least and its greatest east, north and height.
    pub fn bounds(&self) -> [DVec3; 2] {
        let reach = DVec3::from(DVec3::AXES.map(|axis| self.reach_along(axis)));
        [self.middle - reach, self.middle + reach]
    }

    /// Each direction that could part the two.
    /// If two boxes are apart, a plane between them lies along a side of one, or along an edge of each.
    fn partings_from<'a>(&'a self, other: &'a Self) -> impl Iterator<Item = Parting> + 'a {
        let across_edges = (0..9).map(|pair| self.axes[pair / 3].cross(other.axes[pair % 3]));
        let across_edges = across_edges.filter(|axis| axis.length_squared() > 1e-9).map(DVec3::normalize);
        self.axes.iter().chain(&other.axes).copied().chain(across_edges).map(|direction| Parting {
            direction,
            own_shares: self.shares_along(direction),
            others_reach: other.reach_along(direction),
        })
    }

    fn gap_along(&self, parting: &Parting, other: &Self) -> f64 {
        (other.middle - self.middle).dot(parting.direction).abs()
            - parting.own_shares.dot(self.reach)
            - parting.others_reach
    }

    /// The width of the widest gap between the two, which is zero or less if they meet.
    pub fn gap_to(&self, other: &Self) -> f64 {
        self.partings_from(other).map(|parting| self.gap_along(&parting, other)).fold(f64::MIN, f64::max)
    }

    /// How far along it a digger first comes to the other, if he does.
    pub fn first_touch_ft(&self, other: &Self) -> Option<f64> {
        // Only a direction that parts its start from the other can part any more of it.
        let (start, mut partings) = (self.first_part(0.0), Vec::new());
        self.partings_from(other).try_for_each(|parting| {
            partings.extend(Some(parting).filter(|parting| start.gap_along(parting, other) > 0.0));
            (self.gap_along(&parting, other) <= 0.0).then_some(())
        })?;
        let (mut clear, mut touching) = (0.0, if partings.is_empty() { 0.0 } else { 2.0 * self.reach.x });
        while touching - clear > 0.01 {
            let middle = f64::midpoint(clear, touching);
            let part = self.first_part(middle);
            let is_clear = partings.iter().any(|parting| part.gap_along(parting, other) > 0.0);
            *(if is_clear { &mut clear } else { &mut touching }) = middle;
        }
        Some(clear)
    }

    /// How far along it the point lies that is nearest to this place.
    pub fn nearest_ft(&self, place: DVec3) -> f64 {
        (place - self.middle).dot(self.axes[0]).clamp(-self.reach.x, self.reach.x) + self.reach.x
    }

    /// How far a place is outside it. Inside, it is negative.
    pub fn distance_to(&self, place: DVec3) -> f64 {
        let outside = self.shares_along(place - self.middle) - self.reach;
        outside.max(DVec3::ZERO).length() + outside.max_element().min(0.0)
    }
}

/// The parts of one thing in the rock, kept so that those near a place are quickly found.
#[derive(Clone, Debug, Default)]
pub struct Solids {
    parts: Vec<Solid>,
    bounds: Vec<[DVec3; 2]>,
    whole: [DVec3; 2],
}

impl FromIterator<Solid> for Solids {
    fn from_iter<Parts: IntoIterator<Item = Solid>>(parts: Parts) -> Self {
        let parts: Vec<_> = parts.into_iter().collect();
        let bounds: Vec<_> = parts.iter().map(Solid::bounds).collect();
        let whole = bounds.iter().copied().reduce(|one, other| [one[0].min(other[0]), one[1].max(other[1])]);
        Self { parts, bounds, whole: whole.unwrap_or_default() }
    }
}

/// Nothing inside these bounds is nearer to the place than this.
fn least_distance_ft(place: DVec3, [least, most]: &[DVec3; 2]) -> f64 {
    (*least - place).max(place - *most).max_element()
}

impl Solids {
    /// How far it is from a place to the nearest of the parts that are wanted, or `most_ft` if that is less.
    pub fn distance_up_to(&self, place: DVec3, most_ft: f64, is_wanted: impl Fn(usize) -> bool) -> f64 {
        let bounds = if least_distance_ft(place, &self.whole) < most_ft { &self.bounds[..] } else { &[] };
        bounds.iter().zip(&self.parts).enumerate().fold(most_ft, |nearest_ft, (nth, (bounds, part))| {
            let may_be_nearer = least_distance_ft(place, bounds) < nearest_ft && is_wanted(nth);
            if may_be_nearer { nearest_ft.min(part.distance_to(place)) } else { nearest_ft }
        })
    }

    /// Those within this range of a place, each with its place in the list.
    pub fn near(&self, place: DVec3, range_ft: f64) -> impl Iterator<Item = (usize, &Solid)> {
        let is_near = move |bounds| least_distance_ft(place, bounds) <= range_ft;
        let bounds = if is_near(&self.whole) { &self.bounds[..] } else { &[] };
        let parts = bounds.iter().zip(&self.parts).enumerate().filter(move |(_, (bounds, _))| is_near(bounds));
        parts.map(|(nth, (_, part))| (nth, part)).filter(move |(_, part)| part.distance_to(place) <= range_ft)
    }
}
