//! The side view: both drifts straightened out, on either side of the shaft.

use super::drawing::*;
use super::survey::{Bounds, HALF_WIDTH, Point, Survey, distance, on_the_map};
use maud::{Markup, html};
use shiftboss_game::View;
use shiftboss_game::views::{FaceId, PassageId, Topic};
use shiftboss_rules::words::figure;
use std::ops::Range;

const SIZE: Point = [1000.0, 290.0];
/// The left, top, right and bottom of the drawing.
const FRAME: [f64; 4] = [80.0, 44.0, 960.0, 268.0];
const HEADROOM_FT: f64 = 10.0;
const ROCK: &str = "#ece4d0";

/// Each corner of a drift and of the vein past it: how far along, how far out from the shaft, and where it really is.
struct Profile(Vec<(f64, f64, [f64; 3])>);

impl Profile {
    fn of(view: &View, face: FaceId) -> Self {
        let survey = Survey(view.known.mine());
        let corners = survey.sections(face).iter().map(|section| section.from.get()).chain([survey.dug(face)]);
        let dug = corners.map(|along| survey.station(face, along)).map(|it| [it.at[0], -it.at[1], it.height_ft]);
        let (mut along, mut out, mut last) = (0.0, HALF_WIDTH, None::<[f64; 3]>);
        let corner = |point: [f64; 3]| {
            let before = last.replace(point).unwrap_or(point);
            let level = distance(on_the_map(before), on_the_map(point));
            (along, out) = (along + libm::hypot(level, point[2] - before[2]), out + level);
            (along, if face == FaceId::ONE { out } else { -out }, point)
        };
        let vein = view.mine_secrets().into_iter().flat_map(|secrets| &secrets.listed);
        let vein = vein.filter(|secret| matches!(secret.topic, Topic::Vein(its, _) if its == face));
        // While the shaft is being sunk, the vein does not start at its foot.
        let is_down = survey.0.passage(PassageId::SHAFT).dug >= survey.0.depth;
        Self(dug.chain(vein.filter(|_| is_down).flat_map(|secret| secret.points.clone())).map(corner).collect())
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
    let (survey, profiles) =
        (Survey(view.known.mine()), [FaceId::ONE, FaceId::TWO].map(|face| Profile::of(view, face)));
    let (mine, sunk) = (survey.0, survey.0.passage(PassageId::SHAFT).dug.get());
    let table =
        view.ghosts().iter().find(|secret| secret.topic == Topic::WaterTable).and_then(|secret| secret.points.first());
    let table = mine.affairs.water.table_ft.or(table.map(|point| point[2]));
    let corners = profiles.iter().flat_map(|profile| &profile.0).map(|(_, out, point)| [*out, point[2]]);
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
    let tunnel = |floor: Vec<Point>, fill: &str, edge: &str| {
        let roof: Vec<_> = floor.iter().rev().map(|[out, height]| [*out, height + HEADROOM_FT]).collect();
        shape(floor.into_iter().chain(roof).map(place), fill, edge, 1.5)
    };
    let shaft = |from: f64, to: f64, fill: &str, edge: &str| {
        shape(
            [[-HALF_WIDTH, -from], [HALF_WIDTH, -from], [HALF_WIDTH, -to], [-HALF_WIDTH, -to]].map(place),
            fill,
            edge,
            1.5,
        )
    };
    let step = round_feet(26.0 / foot[1]);
    let stretched = if foot[1] > foot[0] {
        format!(" Heights are drawn {} times too tall.", figure(foot[1] / foot[0], 1))
    } else {
        String::new()
    };
    let contents = html! {
        (ground(survey, &profiles, place))
        @for depth in (0..).map(|nth| f64::from(nth) * step).take_while(|depth| level(-depth)[0][1] < SIZE[1] - 6.0) {
            (line([[66.0, level(-depth)[0][1]], level(-depth)[1]], FAINT, 0.8))
            (words([62.0, level(-depth)[0][1] + 4.0], "end", 13.0, [INK, PAPER], &format!("{} ft", figure(depth, 0))))
        }
        @for (face, profile) in Survey::faces().zip(&profiles) {
            @let dug = survey.dug(face);
            @if dug > 0.0 {
                (tunnel(profile.line(0.0..dug), FLOOR, INK))
                @for wet in survey.flooded(face) { (tunnel(profile.line(wet), WATER, "none")) }
                @for ([out, height], _) in survey.sets(face).map(|(along, it)| (profile.floor(along), it)).filter(|_| foot[0] > 0.3) {
                    (line([[out, height], [out, height + HEADROOM_FT]].map(place), TIMBER, foot[0].max(1.0)))
                }
                @for heap in survey.rubble(face) { (tunnel(profile.line(heap), RUBBLE, "none")) }
                @let [x, y] = place(profile.floor(dug));
                (words([x, y + 17.0], "middle", 14.0, [INK, PAPER], &format!("Face {face}")))
            }
            @if profile.length() > dug + 0.5 { (dashed(profile.line(dug..profile.length()).into_iter().map(place), SECRET, 2.0)) }
            @for secret in view.ghosts() {
                @if let Topic::Pocket(_, its, at) = secret.topic {
                    @if its == face && at.get() <= profile.length() + 0.5 {
                        @let [x, y] = place(profile.floor(at.get()));
                        g opacity="0.3" { (disc([x, y - 6.0], 10.0, SECRET)) }
                        (words([x, y - 21.0], "middle", 14.0, [SECRET, PAPER], secret.label()))
                    }
                }
            }
        }
        (shaft(0.0, sunk, FLOOR, INK))
        @if let Some(level) = mine.affairs.water.level_ft.filter(|level| -level < sunk) { (shaft(-level, sunk, WATER, "none")) }
        @for heap in mine.heaps.iter().filter(|heap| heap.passage == PassageId::SHAFT) {
            (shaft(heap.span.from.get(), heap.span.to.get(), RUBBLE, "none"))
        }
        @if let Some(height) = table {
            (dashed([[66.0, level(height)[0][1]], level(height)[1]], WATER, 2.0))
            (words([SIZE[0] - 10.0, level(height)[0][1] - 5.0], "end", 14.0, [INK, PAPER], "The water table"))
        }
        (words([12.0, 22.0], "start", 15.0, [INK, PAPER], &format!("From the side, with the drifts straightened.{stretched}")))
        (shape([[1.0, 1.0], [SIZE[0] - 1.0, 1.0], [SIZE[0] - 1.0, SIZE[1] - 1.0], [1.0, SIZE[1] - 1.0]], "none", INK, 1.5))
    };
    sheet(SIZE, PAPER, contents)
}

/// The rock, up to the surface over each drift.
fn ground(survey: Survey, [right, left]: &[Profile; 2], place: impl Fn(Point) -> Point) -> Markup {
    let Some(relief) = survey.0.claim.surface() else {
        return html! { rect width=(SIZE[0]) height=(SIZE[1]) fill=(ROCK) {} };
    };
    let corners = left.0.iter().rev().chain(&right.0);
    let mut surface: Vec<_> =
        corners.map(|(_, out, [east, north, _])| place([*out, relief.height(*east, *north)])).collect();
    surface.insert(0, [0.0, surface[0][1]]);
    surface.push([SIZE[0], surface[surface.len() - 1][1]]);
    html! {
        (shape(surface.iter().copied().chain([SIZE, [0.0, SIZE[1]]]), ROCK, "none", 0.0))
        (line(surface, "#5b8546", 3.0))
    }
}
