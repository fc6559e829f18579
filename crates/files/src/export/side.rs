//! The side view. A shaft's two drifts alone are straightened out on either side of it. Any other mine is drawn as it is
//! seen from the side that shows most of it.

use super::drawing::*;
use super::survey::{Bounds, HALF_WIDTH, Point, Survey, distance, on_the_map};
use maud::{Markup, html};
use shiftboss_game::View;
use shiftboss_game::views::Anchor;
use shiftboss_game::views::Spot;
use shiftboss_game::views::{PassageId, PassageView, Stretch, Topic};
use shiftboss_rules::digging::Course;
use shiftboss_rules::units::Feet;
use shiftboss_rules::words::figure;
use std::ops::Range;

const SIZE: Point = [1000.0, 290.0];
/// The left, top, right and bottom of the drawing.
const FRAME: [f64; 4] = [80.0, 44.0, 960.0, 268.0];

const ROCK: &str = "#ece4d0";

/// The way that is to the right in the picture. With none, the drifts are straightened.
fn rightward(survey: Survey) -> Option<Course> {
    let corners: Vec<_> =
        survey.0.kept_passages().flat_map(|it| survey.line(it.id, 0.0..it.known_length().get())).collect();
    let spread = |course: &Course| {
        let along = || corners.iter().map(|[x, y]| out_along(*course, [*x, -*y, 0.0]));
        along().fold(f64::MIN, f64::max) - along().fold(f64::MAX, f64::min)
    };
    let widest = [0.0, 45.0, 135.0, 90.0]
        .map(Course::level)
        .into_iter()
        .max_by(|one, other| spread(one).total_cmp(&spread(other)));
    widest.filter(|_| !survey.0.has_a_shaft || survey.0.kept_passages().count() > 3)
}

fn out_along(course: Course, [east, north, _]: [f64; 3]) -> f64 {
    let (its_east, its_north) = course.run(1.0);
    east * its_east + north * its_north
}

/// Each corner of a passage and of the vein past it: how far along, how far to the right, and where it really is.
struct Profile(Vec<(f64, f64, [f64; 3])>);

impl Profile {
    fn of(view: &View, passage: &PassageView, rightward: Option<Course>) -> Self {
        let known = passage.known_length();
        let corners = [Feet::ZERO].into_iter().chain(passage.line_to(known).map(|stretch| stretch.end()));
        let (mut along, mut out, mut last) =
            (0.0, if passage.face.is_some() { HALF_WIDTH } else { 0.0 }, None::<[f64; 3]>);
        let corner = |point: [f64; 3]| {
            let before = last.replace(point).unwrap_or(point);
            let level = distance(on_the_map(before), on_the_map(point));
            (along, out) = (along + libm::hypot(level, point[2] - before[2]), out + level);
            let straightened = if passage.id == PassageId(2) { -out } else { out };
            (along, rightward.map_or(straightened, |course| out_along(course, point)), point)
        };
        let vein = view.mine_secrets().into_iter().flat_map(|secrets| &secrets.listed);
        let vein = vein.filter(|secret| matches!(secret.topic, Topic::Vein(its, _) if Some(its) == passage.face));
        let points = corners.map(|along| passage.floor_at(along).to_array());
        Self(points.chain(vein.flat_map(|secret| secret.points.clone())).map(corner).collect())
    }

    fn floor(&self, along: f64) -> Point {
        let nth = self.0.partition_point(|corner| corner.0 < along).min(self.0.len() - 1);
        let ((from, near, low), (to, far, high)) = (self.0[nth.max(1) - 1], self.0[nth]);
        let share = if to > from { ((along - from) / (to - from)).min(1.0) } else { 0.0 };
        [near + (far - near) * share, low[2] + (high[2] - low[2]) * share]
    }

    fn line(&self, span: Range<f64>) -> Vec<Point> {
        let corners = self.0.iter().map(|corner| corner.0).filter(|along| span.contains(along));
        [span.start].into_iter().chain(corners).chain([span.end]).map(|along| self.floor(along)).collect()
    }

    fn length(&self) -> f64 {
        self.0[self.0.len() - 1].0
    }
}

pub fn svg(view: &View) -> Markup {
    let (survey, mine) = (Survey(view.known.mine()), view.known.mine());
    let rightward = rightward(survey);
    let profiles: Vec<_> =
        mine.kept_passages().map(|passage| (passage, Profile::of(view, passage, rightward))).collect();
    let table =
        view.ghosts().iter().find(|secret| secret.topic == Topic::WaterTable).and_then(|secret| secret.points.first());
    let table = mine.affairs.water.table_ft.or(table.map(|point| point[2]));
    let corners = profiles.iter().flat_map(|(passage, profile)| {
        profile
            .0
            .iter()
            .flat_map(|(_, out, point)| [0.0, passage.size.height_ft - 10.0].map(|up| [*out, point[2] + up]))
    });
    let bounds = corners
        .chain(table.map(|height| [0.0, height]))
        .fold(Bounds::around([0.0; 2], 10.0), |all, it| all.with(it, 10.0));
    let room = [FRAME[2] - FRAME[0], FRAME[3] - FRAME[1]];
    let fits = [0, 1].map(|axis| (room[axis] / bounds.size()[axis]).min(4.0));
    let foot = if fits[1] > 2.0 * fits[0] { [fits[0], fits[1].min(10.0 * fits[0])] } else { [fits[0].min(fits[1]); 2] };
    let middle = bounds.low[0].midpoint(bounds.high[0]);
    let place = |[out, height]: Point| {
        [FRAME[0].midpoint(FRAME[2]) + (out - middle) * foot[0], FRAME[1] + (bounds.high[1] - height) * foot[1]]
    };
    let level = |height: f64| [0.0, SIZE[0]].map(|x| [x, place([0.0, height])[1]]);
    // Each stretch is a shape of its own, since a passage can double back in the picture.
    let tunnel = |(passage, profile): &(&PassageView, Profile), span: Range<f64>, fill: &str, edge: f64| {
        let outline = |stretch: &Stretch| {
            let [from, to] = [stretch.from.get().max(span.start), stretch.end().get().min(span.end)]
                .map(|along| profile.floor(along));
            let seen_across =
                rightward.map_or(0.0, |it| libm::sin((stretch.course.heading_deg - it.heading_deg).to_radians()).abs());
            let (beside, up) = match stretch.course.is_upright() {
                true => (passage.size.width_ft * seen_across + passage.size.height_ft * (1.0 - seen_across), 0.0),
                false => (passage.size.width_ft * seen_across, passage.size.height_ft),
            };
            let [left, right] = if from[0] <= to[0] { [from, to] } else { [to, from] };
            let corner = |[out, height]: Point, side: f64, rise: f64| place([out + side * beside / 2.0, height + rise]);
            let (floor, roof) = if left[1] <= right[1] {
                ([left, left, right], [right, right, left])
            } else {
                ([left, right, right], [right, left, left])
            };
            let middle_side = if left[1] <= right[1] { 1.0 } else { -1.0 };
            let floor = [corner(floor[0], -1.0, 0.0), corner(floor[1], middle_side, 0.0), corner(floor[2], 1.0, 0.0)];
            floor.into_iter().chain([
                corner(roof[0], 1.0, up),
                corner(roof[1], -middle_side, up),
                corner(roof[2], -1.0, up),
            ])
        };
        let within = passage.line.iter().filter(|it| it.end().get() > span.start && it.from.get() < span.end);
        html! { @for stretch in within { (shape(outline(stretch), fill, fill, edge)) } }
    };
    let step = round_feet(26.0 / foot[1]);
    let stretched = if foot[1] > foot[0] {
        format!(" Heights are drawn {} times too tall.", figure(foot[1] / foot[0], 1))
    } else {
        String::new()
    };
    let how = rightward.map_or("From the side, with the drifts straightened".into(), |course| {
        format!("From the {}", Course::level(course.heading_deg + 90.0).compass_point())
    });
    let contents = html! {
        (ground(survey, &profiles, rightward, place, [bounds.low[0], bounds.high[0]]))
        @for depth in (0..).map(|nth| f64::from(nth) * step).take_while(|depth| level(-depth)[0][1] < SIZE[1] - 6.0) {
            (line([[66.0, level(-depth)[0][1]], level(-depth)[1]], FAINT, 0.8))
            (words([62.0, level(-depth)[0][1] + 4.0], "end", 13.0, [INK, PAPER], &format!("{} ft", figure(depth, 0))))
        }
        @for it @ (passage, _) in &profiles { g opacity="0.3" { (tunnel(it, passage.dug.get()..passage.planned.get(), RUBBLE, 0.0)) } }
        @for it @ (passage, _) in &profiles { (tunnel(it, 0.0..passage.dug.get(), INK, 3.0)) }
        @for it @ (passage, _) in &profiles { (tunnel(it, 0.0..passage.dug.get(), FLOOR, 0.4)) }
        @for it @ (passage, profile) in &profiles {
            @let (id, dug) = (passage.id, passage.known_length().get());
            @for wet in survey.flooded(id) { (tunnel(it, wet, WATER, 0.0)) }
            @for [out, height] in survey.sets(id).map(|(along, ..)| profile.floor(along)).filter(|_| foot[0] > 0.3) {
                (line([[out, height], [out, height + passage.size.height_ft]].map(place), TIMBER, foot[0].max(1.0)))
            }
            @for heap in survey.rubble(id) { (tunnel(it, heap, RUBBLE, 0.0)) }
            @if let Some(face) = passage.face.filter(|_| dug > 0.0) {
                @let [x, y] = place(profile.floor(dug));
                (words([x, y + 17.0], "middle", 14.0, [INK, PAPER], &format!("Face {face}")))
            }
            @if profile.length() > dug + 0.5 { (dashed(profile.line(dug..profile.length()).into_iter().map(place), SECRET, 2.0)) }
            @for secret in view.ghosts() {
                @if let Topic::Pocket(_, Anchor { along: Some(Spot { passage: its, at }), .. }) | Topic::BuriedVein(Anchor { along: Some(Spot { passage: its, at }), .. }) = secret.topic {
                    @if its == passage.id && at.get() <= profile.length() + 0.5 {
                        @let [x, y] = place(profile.floor(at.get()));
                        g opacity="0.3" { (disc([x, y - 6.0], 10.0, SECRET)) }
                        (words([x, y - 21.0], "middle", 14.0, [SECRET, PAPER], secret.label()))
                    }
                }
            }
        }
        @if let Some(height) = table {
            (dashed([[66.0, level(height)[0][1]], level(height)[1]], WATER, 2.0))
            (words([SIZE[0] - 10.0, level(height)[0][1] - 5.0], "end", 14.0, [INK, PAPER], "The water table"))
        }
        (words([12.0, 22.0], "start", 15.0, [INK, PAPER], &format!("{how}.{stretched}")))
        (shape([[1.0, 1.0], [SIZE[0] - 1.0, 1.0], [SIZE[0] - 1.0, SIZE[1] - 1.0], [1.0, SIZE[1] - 1.0]], "none", INK, 1.5))
    };
    sheet(SIZE, PAPER, contents)
}

/// The rock, up to the surface: over each drift if they are straightened, or else along a line through the first mouth.
fn ground(
    survey: Survey,
    profiles: &[(&PassageView, Profile)],
    rightward: Option<Course>,
    place: impl Fn(Point) -> Point,
    [least, most]: [f64; 2],
) -> Markup {
    let Some(relief) = survey.0.claim.surface() else {
        return html! { rect width=(SIZE[0]) height=(SIZE[1]) fill=(ROCK) {} };
    };
    let mut surface: Vec<_> = match rightward {
        None => {
            let corners = profiles[2].1.0.iter().rev().chain(&profiles[1].1.0);
            corners.map(|(_, out, [east, north, _])| place([*out, relief.height(*east, *north)])).collect()
        }
        Some(course) => {
            let outs = (0..=200).map(|nth| least + (most - least) * f64::from(nth) / 200.0);
            outs.map(|out| place([out, relief.height(course.run(out).0, course.run(out).1)])).collect()
        }
    };
    surface.insert(0, [0.0, surface[0][1]]);
    surface.push([SIZE[0], surface[surface.len() - 1][1]]);
    html! {
        (shape(surface.iter().copied().chain([SIZE, [0.0, SIZE[1]]]), ROCK, "none", 0.0))
        (line(surface, "#5b8546", 3.0))
    }
}
