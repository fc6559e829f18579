//! The plan of a mine, in ink on squared paper, with a scale and a north arrow.

use super::drawing::*;
use super::survey::{Bounds, HALF_WIDTH, Point, Station, Survey, on_the_map};
use maud::{Markup, html};
use shiftboss_game::View;
use shiftboss_game::views::{FaceId, Landmark, Setting, Topic};
use shiftboss_rules::doors::DoorKind;
use shiftboss_rules::land::relief::Landform;
use shiftboss_rules::words::{capitalised, figure};

const WIDTH: f64 = 1000.0;
const FOOTER: f64 = 58.0;
/// Room around the workings for their labels.
const MARGIN: Point = [130.0, 55.0];
const LARGEST_FOOT: f64 = 4.0;

/// How feet become the picture's units.
struct PlanDrawing<'a> {
    survey: Survey<'a>,
    foot: f64,
    /// Where the shaft is.
    origin: Point,
    top: f64,
    bottom: f64,
}

pub fn svg(view: &View) -> Markup {
    let name = &view.known.mine().claim.name;
    let title = html! {
        (words([20.0, 40.0], "start", (1500.0 / name.chars().count().max(50) as f64).floor(), [INK, PAPER], name))
        @let caption = [capitalised(view.known.now) + ".", super::dm_copy_label(view).unwrap_or_default()].join(" ");
        (words([20.0, 64.0], "start", 15.0, [if view.secrets.is_some() { SECRET } else { INK }, PAPER], &caption))
    };
    draw(view, 76.0, 900.0, title)
}

/// The plan, drawn small enough to share a page with the side view.
pub fn within_a_page(view: &View) -> Markup {
    draw(view, 0.0, 500.0, html! {})
}

fn draw(view: &View, top: f64, tallest: f64, title: Markup) -> Markup {
    let survey = Survey(view.known.mine());
    let lines = Survey::faces().flat_map(|face| survey.line(face, 0.0..survey.dug(face)));
    let chambers = survey.0.affairs.landmarks.iter().filter_map(|landmark| survey.chamber(*landmark)).flatten();
    let ghosts = view.ghosts().iter().flat_map(|secret| &secret.points).map(|point| on_the_map(*point));
    let bounds =
        lines.chain(chambers).chain(ghosts).fold(Bounds::around([0.0; 2], 25.0), |all, point| all.with(point, 6.0));
    let [across, down] = bounds.size();
    let foot = ((WIDTH - 2.0 * MARGIN[0]) / across).min((tallest - 2.0 * MARGIN[1]) / down).min(LARGEST_FOOT);
    let bottom = top + (down * foot + 2.0 * MARGIN[1]).max(300.0).round();
    let middle = [WIDTH / 2.0, top.midpoint(bottom)];
    let origin = [0, 1].map(|axis| middle[axis] - bounds.low[axis].midpoint(bounds.high[axis]) * foot);
    let plan = PlanDrawing { survey, foot, origin, top, bottom };
    let contents = html! {
        (plan.squares())
        @if survey.0.claim.site.is_placer() { (plan.stream()) } @else { (plan.brinks()) (plan.workings()) (plan.labels(view.secrets.is_some())) }
        (plan.ghosts(view))
        // The ground's lines run past the frame, so what lies outside it is papered over.
        rect width=(WIDTH) height=(top) fill=(PAPER) {}
        rect y=(bottom) width=(WIDTH) height=(FOOTER) fill=(PAPER) {}
        (shape([[1.0, top + 1.0], [WIDTH - 1.0, top + 1.0], [WIDTH - 1.0, bottom], [1.0, bottom]], "none", INK, 1.5))
        (title) (plan.north()) (plan.scale()) (plan.key(!view.ghosts().iter().all(|secret| secret.points.is_empty())))
    };
    sheet([WIDTH, bottom + FOOTER], PAPER, contents)
}

impl PlanDrawing<'_> {
    fn place(&self, point: Point) -> Point {
        [0, 1].map(|axis| self.origin[axis] + point[axis] * self.foot)
    }

    fn placed(&self, points: impl IntoIterator<Item = Point>) -> Vec<Point> {
        points.into_iter().map(|point| self.place(point)).collect()
    }

    fn square_ft(&self) -> f64 {
        round_feet(18.0 / self.foot)
    }

    fn squares(&self) -> Markup {
        let step = self.square_ft() * self.foot;
        let rules = |from: f64, to: f64, through: f64| {
            (0..)
                .map(move |nth| from + (through - from).rem_euclid(step) + f64::from(nth) * step)
                .take_while(move |at| *at < to)
        };
        html! {
            @for x in rules(0.0, WIDTH, self.origin[0]) { (line([[x, self.top], [x, self.bottom]], FAINT, 0.8)) }
            @for y in rules(self.top, self.bottom, self.origin[1]) { (line([[0.0, y], [WIDTH, y]], FAINT, 0.8)) }
        }
    }

    fn stream(&self) -> Markup {
        let course = self.placed((-30..=30).map(|nth| [f64::from(nth) * 5.0, 6.0 * libm::sin(f64::from(nth) / 5.0)]));
        html! {
            (line(course.clone(), INK, 16.0 * self.foot + 3.0)) (line(course, WATER, 16.0 * self.foot))
            (shape(self.placed([[-5.0, -17.0], [0.0, -25.0], [5.0, -17.0]]), FLOOR, INK, 1.5))
            (words(self.place([8.0, -19.0]), "start", 16.0, [INK, PAPER], "Camp"))
            (words(self.place([0.0, 19.0]), "middle", 16.0, [INK, PAPER], "The stream"))
        }
    }

    /// Where the ground falls away.
    fn brinks(&self) -> Markup {
        let Some(relief) = self.survey.0.claim.surface().filter(|relief| !relief.is_level()) else { return html! {} };
        let outward = Station { at: [0.0; 2], heading_deg: relief.toward_deg, height_ft: 0.0 };
        let far_rim = (relief.form == Landform::Gorge).then_some(relief.edge_ft + relief.width_ft);
        let reach = 1500.0 / self.foot;
        html! {
            @for edge in [relief.edge_ft].into_iter().chain(far_rim) {
                (dashed(self.placed([-reach, reach].map(|right| outward.offset(right, edge))), RUBBLE, 2.0))
            }
            (words(self.place(outward.offset(-50.0 / self.foot, relief.edge_ft)), "middle", 14.0, [RUBBLE, PAPER], &capitalised(relief.form)))
        }
    }

    fn workings(&self) -> Markup {
        let (survey, width) = (self.survey, (2.0 * HALF_WIDTH * self.foot).max(2.5));
        let landmarks = &survey.0.affairs.landmarks;
        let drift = |face: FaceId| self.placed([[0.0; 2]].into_iter().chain(survey.line(face, 0.0..survey.dug(face))));
        let (shaft, half) = (survey.foot(FaceId::ONE), HALF_WIDTH.max(4.0 / self.foot));
        let corners = self.placed(
            [[-1.0, -1.0], [1.0, -1.0], [1.0, 1.0], [-1.0, 1.0]].map(|[x, y]| shaft.offset(x * half, y * half)),
        );
        html! {
            @for face in Survey::faces() {
                (line(drift(face), INK, width + 3.0))
                (line(self.placed(survey.station(face, survey.dug(face)).across()), INK, 3.0))
            }
            @for outline in landmarks.iter().filter_map(|landmark| survey.chamber(*landmark)) {
                (shape(self.placed(outline), FLOOR, INK, 1.5))
            }
            @for face in Survey::faces() {
                (line(drift(face), FLOOR, width))
                @for wet in survey.flooded(face) { (line(self.placed(survey.line(face, wet)), WATER, width)) }
                // Closer than this, the sets would be one smear.
                @for (along, _) in survey.sets(face).filter(|_| self.foot > 0.3) {
                    (line(self.placed(survey.station(face, along).across()), TIMBER, self.foot.max(1.0)))
                }
                @for heap in survey.rubble(face) {
                    (line(self.placed(survey.line(face, heap.clone())), RUBBLE, width))
                    @let middle = self.place(survey.station(face, heap.start.midpoint(heap.end)).at);
                    (words([middle[0], middle[1] + 4.5], "middle", 13.0, [PAPER, RUBBLE], "×"))
                }
            }
            @for wall in landmarks.iter().filter(|landmark| landmark.setting == Setting::Wall) {
                (line(self.placed(survey.station_of(wall.spot).across()), INK, 3.0 * self.foot.max(2.0)))
            }
            (shape(corners.clone(), PAPER, INK, 2.0))
            (line([corners[0], corners[2]], INK, 1.2)) (line([corners[1], corners[3]], INK, 1.2))
        }
    }

    /// Draws a label above or below workings that extend `reach_ft` to each side of `station`.
    fn label(&self, station: Station, reach_ft: f64, above: bool, text: &str) -> Markup {
        let clear = reach_ft + 10.0 / self.foot;
        let [left, right] = [-clear, clear].map(|side| self.place(station.offset(side, 0.0)));
        let (at, other) = if (left[1] < right[1]) == above { (left, right) } else { (right, left) };
        let sideways = (at[0] - other[0]) / (2.0 * clear * self.foot);
        let anchor = if sideways.abs() < 0.3 {
            "middle"
        } else if sideways > 0.0 {
            "start"
        } else {
            "end"
        };
        words([at[0], at[1] + if above { 0.0 } else { 11.0 }], anchor, 15.0, [INK, PAPER], text)
    }

    fn labels(&self, for_the_dm: bool) -> Markup {
        let (survey, mine) = (self.survey, self.survey.0);
        let down = |station: Station| format!("{} ft down", figure(-station.height_ft, 0));
        let door = mine.affairs.secrecy.door.filter(|(kind, _)| for_the_dm || *kind != DoorKind::Secret);
        let door = door.map(|(kind, _)| format!(", {}", kind.in_full())).unwrap_or_default();
        html! {
            (self.label(survey.foot(FaceId::ONE), HALF_WIDTH, true, &format!("Shaft{door}")))
            @for face in Survey::faces().filter(|face| survey.dug(*face) > 0.0) {
                @let end = survey.station(face, survey.dug(face));
                @let state = if mine.passage(face.drift()).run_out { "run out".into() } else { down(end) };
                @let comes_from_below = survey.station(face, (survey.dug(face) - 40.0).max(0.0)).at[1] > end.at[1] + HALF_WIDTH;
                @let ends_in = |it: &Landmark| it.spot.passage == face.drift() && it.spot.at.get() + 30.0 > survey.dug(face);
                @let reach_ft = if mine.affairs.landmarks.iter().any(ends_in) { 16.0 } else { HALF_WIDTH };
                (self.label(end, reach_ft, comes_from_below, &format!("Face {face}, {state}")))
            }
            @for landmark in mine.affairs.landmarks.iter().filter(|landmark| landmark.setting != Setting::Wall) {
                @let [x, y] = self.place(survey.station_of(landmark.spot).offset(0.0, 15.0));
                (words([x, y + 4.0], "middle", 13.0, [INK, FLOOR], &landmark.kind().map_or_else(|| format!("{:?}", landmark.setting), capitalised)))
            }
        }
    }

    fn ghosts(&self, view: &View) -> Markup {
        html! {
            @for secret in view.ghosts() {
                @let points = self.placed(secret.points.iter().map(|point| on_the_map(*point)));
                @match (secret.topic, points.first()) {
                    (Topic::Vein(..), _) => (dashed(points, SECRET, 2.0)),
                    (Topic::Pocket(..), Some(&[x, y])) => {
                        @let radius = (7.0 * self.foot).max(6.0);
                        g opacity="0.3" { (disc([x, y], radius, SECRET)) }
                        (words([x, y - radius - 5.0], "middle", 15.0, [SECRET, PAPER], secret.label()))
                    }
                    _ => {}
                }
            }
        }
    }

    fn north(&self) -> Markup {
        let [x, y] = [WIDTH - 40.0, self.top + 34.0];
        html! {
            (words([x, y - 6.0], "middle", 18.0, [INK, PAPER], "N"))
            (shape([[x, y], [x + 10.0, y + 42.0], [x, y + 33.0]], INK, INK, 1.2))
            (shape([[x, y], [x - 10.0, y + 42.0], [x, y + 33.0]], PAPER, INK, 1.2))
        }
    }

    fn scale(&self) -> Markup {
        let (square, y) = (self.square_ft(), self.bottom + 16.0);
        let x = |squares: u32| 20.0 + f64::from(squares) * square * self.foot;
        html! {
            @for nth in 0..5 {
                (shape([[x(nth), y], [x(nth + 1), y], [x(nth + 1), y + 8.0], [x(nth), y + 8.0]], [INK, PAPER][nth as usize % 2], INK, 1.2))
            }
            (words([x(0), y + 27.0], "middle", 14.0, [INK, PAPER], "0"))
            (words([x(5), y + 27.0], "middle", 14.0, [INK, PAPER], &format!("{} ft", figure(5.0 * square, 0))))
            (words([x(5) + 14.0, y + 9.0], "start", 14.0, [INK, PAPER], &format!("A square is {} ft", figure(square, 0))))
        }
    }

    fn key(&self, with_ghosts: bool) -> Markup {
        let (mine, y) = (self.survey.0, self.bottom + 20.0);
        let marks = [
            (mine.sets() > 0 && self.foot > 0.3, "Set", TIMBER, 3.0),
            (!mine.heaps.is_empty(), "Rubble", RUBBLE, 18.0),
            (mine.affairs.water.level_ft.is_some(), "Water", WATER, 18.0),
            (with_ghosts, "Not yet dug", SECRET, 0.0),
        ];
        html! {
            @for (nth, (_, name, color, length)) in marks.into_iter().filter(|mark| mark.0).enumerate() {
                @let x = 590.0 + 100.0 * nth as f64;
                @if length > 0.0 { (line([[x - length, y], [x, y]], color, 14.0)) } @else { (dashed([[x - 26.0, y], [x, y]], color, 2.0)) }
                (words([x + 7.0, y + 5.0], "start", 14.0, [INK, PAPER], name))
            }
        }
    }
}
