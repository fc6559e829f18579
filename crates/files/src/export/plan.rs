//! The plan of each level of a mine, in ink on squared paper, with a scale and a north arrow.

use super::drawing::*;
use super::survey::{Bounds, HALF_WIDTH, Point, Station, Survey, Way, on_the_map};
use maud::{Markup, html};
use shiftboss_game::View;
use shiftboss_game::views::{Hollow, Landmark, Levels, PassageId, PassageView, Secret, Setting, Solid, Spot, Topic};
use shiftboss_rules::digging::SECTION;
use shiftboss_rules::doors::DoorKind;
use shiftboss_rules::land::relief::Landform;
use shiftboss_rules::units::Feet;
use shiftboss_rules::words::{capitalised, figure};
use std::ops::Range;

const WIDTH: f64 = 1000.0;
const FOOTER: f64 = 58.0;
/// Room around the workings for their labels.
const MARGIN: Point = [130.0, 55.0];
const LARGEST_FOOT: f64 = 4.0;
/// The levels past this many are drawn together, in the last picture.
const MOST_LEVELS: usize = 12;

const MOST_PLACES: usize = 12;

fn outline_of(hollow: &Hollow) -> [Point; 4] {
    let Solid { middle, axes, reach } = hollow.solid();
    let lengthwise = if hollow.stretch.course.is_upright() { axes[2] * reach.z } else { axes[0] * reach.x };
    [[-1.0, -1.0], [1.0, -1.0], [1.0, 1.0], [-1.0, 1.0]]
        .map(|[x, y]| on_the_map((middle + axes[1] * reach.y * x + lengthwise * y).to_array()))
}

/// How feet become the picture's units.
struct PlanDrawing<'a> {
    survey: Survey<'a>,
    foot: f64,
    levels: &'a Levels,
    level: usize,
    ways: &'a [Way],
    /// The parts of the places in the rock, which only a DM has.
    hollows: &'a [Hollow],
    /// Where the first mouth is.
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
    let (survey, levels) = (Survey(view.known.mine()), Levels::of(view.known.mine()));
    let ways = survey.ways(&levels);
    let lines = survey.0.kept_passages().flat_map(|passage| {
        survey
            .line(passage.id, 0.0..passage.known_length().get())
            .into_iter()
            .map(|point| (point, passage.size.width_ft / 2.0))
    });
    let chambers = survey.0.affairs.landmarks.iter().filter_map(|landmark| survey.chamber(*landmark)).flatten();
    let hollows: Vec<_> = view.truths().take(MOST_PLACES).flat_map(|truth| truth.hollows(&view.known.rules)).collect();
    let ghosts = view.ghosts().iter().flat_map(|secret| &secret.points).map(|point| on_the_map(*point));
    let ghosts = ghosts.chain(hollows.iter().flat_map(outline_of));
    let points = lines.chain(chambers.chain(ghosts).map(|point| (point, HALF_WIDTH)));
    let start = survey.station(PassageId::FIRST, 0.0).at;
    let bounds = points.fold(Bounds::around(start, 25.0), |all, (point, reach)| all.with(point, reach + 1.0));
    let [across, down] = bounds.size();
    let foot = ((WIDTH - 2.0 * MARGIN[0]) / across).min((tallest - 2.0 * MARGIN[1]) / down).min(LARGEST_FOOT);
    let height = (down * foot + 2.0 * MARGIN[1]).max(300.0).round();
    let drawing_of = |level: usize| {
        let top = top + level.min(MOST_LEVELS - 1) as f64 * height;
        let middle = [WIDTH / 2.0, top + height / 2.0];
        let origin = [0, 1].map(|axis| middle[axis] - bounds.low[axis].midpoint(bounds.high[axis]) * foot);
        PlanDrawing {
            survey,
            foot,
            levels: &levels,
            level,
            ways: &ways,
            hollows: &hollows,
            origin,
            top,
            bottom: top + height,
        }
    };
    let last = drawing_of(levels.count() - 1);
    let contents = html! {
        @for level in 0..levels.count() { (drawing_of(level).picture(view)) }
        (title) (last.scale()) (last.key(!view.ghosts().iter().all(|secret| secret.points.is_empty())))
    };
    sheet([WIDTH, last.bottom + FOOTER], PAPER, contents)
}

impl PlanDrawing<'_> {
    /// One level, in its frame.
    fn picture(&self, view: &View) -> Markup {
        let (top, bottom, frame) = (self.top, self.bottom, format!("level-{}", self.level));
        let corners = [[1.0, top + 1.0], [WIDTH - 1.0, top + 1.0], [WIDTH - 1.0, bottom], [1.0, bottom]];
        let has_its_own = self.level < MOST_LEVELS;
        html! {
            clipPath id=(frame) { (shape(corners, INK, "none", 0.0)) }
            g clip-path=(format!("url(#{frame})")) {
                @if has_its_own { (self.squares()) }
                @if self.survey.0.claim.site.is_placer() { (self.stream()) } @else {
                    @if has_its_own { (self.brinks()) (self.other_levels()) }
                    (self.places_in_the_rock()) (self.workings()) (self.fixtures(view.secrets.is_some())) (self.labels(view.secrets.is_some()))
                }
                (self.ghosts(view))
            }
            @if has_its_own {
                (shape(corners, "none", INK, 1.5)) (self.north())
                @if self.levels.count() > 1 { (words([16.0, top + 28.0], "start", 18.0, [INK, PAPER], &self.levels.title(self.level))) }
            }
        }
    }

    /// The parts of this level's passages between these lengths, leaving out what is upright.
    fn parts(&self, level: usize, lengths: impl Fn(&PassageView) -> [Feet; 2]) -> Vec<(&PassageView, Range<f64>)> {
        let mut parts: Vec<(&PassageView, Range<f64>)> = Vec::new();
        for passage in self.survey.0.kept_passages() {
            let [from, to] = lengths(passage);
            let flat = passage.line_to(to).filter(|stretch| !stretch.course.is_upright() && stretch.end() > from);
            let pieces = flat.flat_map(|stretch| stretch.in_pieces_of(SECTION)).filter(|piece| piece.end() > from);
            for piece in pieces.filter(|piece| self.levels.of_part(passage, piece) == level) {
                let span = piece.from.max(from).get()..piece.end().get();
                match parts.last_mut() {
                    Some((its, last)) if its.id == passage.id && last.end == span.start => last.end = span.end,
                    _ => parts.push((passage, span)),
                }
            }
        }
        parts
    }

    /// The level that this point is drawn on, if it is dug and not upright.
    fn level_along(&self, passage: &PassageView, feet: f64) -> Option<usize> {
        let mut pieces = passage.line_to(passage.dug).flat_map(|stretch| stretch.in_pieces_of(SECTION));
        let piece = pieces.find(|piece| (piece.from.get()..piece.end().get()).contains(&feet))?;
        (!piece.course.is_upright()).then(|| self.levels.of_part(passage, &piece))
    }

    fn is_here(&self, spot: Spot) -> bool {
        self.survey.level_of(spot, self.levels) == self.level
    }

    fn width_of(&self, passage: &PassageView) -> f64 {
        (passage.size.width_ft * self.foot).max(2.5)
    }

    /// The levels above and below, faintly, to show how this one lies between them.
    fn other_levels(&self) -> Markup {
        let neighbours =
            [self.level.wrapping_sub(1), self.level + 1].into_iter().filter(|level| *level < self.levels.count());
        html! {
            @for (passage, span) in neighbours.flat_map(|level| self.parts(level, |it| [Feet::ZERO, it.dug])) {
                (line(self.placed(self.survey.line(passage.id, span)), FAINT, self.width_of(passage)))
            }
        }
    }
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
        let outward = Station::facing([0.0; 2], relief.toward_deg);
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
        let (survey, parts) = (self.survey, self.parts(self.level, |passage| [Feet::ZERO, passage.dug]));
        let landmarks: Vec<_> = survey.0.affairs.landmarks.iter().filter(|it| self.is_here(it.spot)).collect();
        // The ink of a wall is covered where one passage opens into another.
        let floor_of = |passage: &PassageView, span: &Range<f64>| {
            let mut line = survey.line(passage.id, span.clone());
            if passage.off.is_some() && passage.part_of.is_none() && span.start == 0.0 {
                line.insert(0, survey.station_leaving(passage.id, 0.0).offset(0.0, -2.0 / self.foot));
            }
            if survey.ends_in_another(passage.id) && span.end == passage.dug.get() {
                line.push(survey.station(passage.id, span.end).offset(0.0, 2.0 / self.foot));
            }
            self.placed(line)
        };
        let is_a_mouth =
            |passage: &PassageView, at: Feet| survey.mouths().any(|mouth| mouth == Spot { passage: passage.id, at });
        html! {
            @for (passage, span) in self.parts(self.level, |passage| [passage.dug, passage.planned]) {
                g opacity="0.35" { (line(self.placed(survey.line(passage.id, span.clone())), RUBBLE, self.width_of(passage))) }
                (dashed(self.placed(survey.line(passage.id, span)), INK, 1.5))
            }
            @for (passage, span) in &parts {
                (line(self.placed(survey.line(passage.id, span.clone())), INK, self.width_of(passage) + 3.0))
                @for at in [Feet::ZERO, passage.dug].into_iter().filter(|at| [span.start, span.end].contains(&at.get()) && !is_a_mouth(passage, *at)) {
                    (line(self.placed(survey.station(passage.id, at.get()).across()), INK, 3.0))
                }
            }
            @for outline in landmarks.iter().filter_map(|landmark| survey.chamber(**landmark)) {
                (shape(self.placed(outline), FLOOR, INK, 1.5))
            }
            @for (passage, span) in &parts { (self.floor(passage, floor_of(passage, span), span)) }
            @for (passage, span) in &parts { (self.contents(passage, span)) }
            @for (_, wall) in survey.walls().filter(|(spot, _)| self.is_here(*spot)) {
                (line(self.placed(wall.across()), INK, 3.0 * self.foot.max(2.0)))
            }
            @for way in self.ways.iter().filter(|way| way.level == self.level) {
                @let [right, ahead] = [way.size.width_ft, way.size.height_ft].map(|side| (side / 2.0).max(4.0 / self.foot));
                @let corners = self.placed([[-1.0, -1.0], [1.0, -1.0], [1.0, 1.0], [-1.0, 1.0]].map(|[x, y]| way.station.offset(x * right, y * ahead)));
                (shape(corners.clone(), PAPER, INK, 2.0))
                @if way.goes_down { (shape(corners[..3].to_vec(), INK, INK, 1.2)) }
                (line([corners[0], corners[2]], INK, 1.2)) (line([corners[1], corners[3]], INK, 1.2))
            }
        }
    }

    /// The top level of each place is drawn on the level that is nearest to it, and its lower ones more faintly there.
    fn places_in_the_rock(&self) -> Markup {
        html! {
            @for hollow in self.hollows.iter().filter(|hollow| self.levels.nearest(hollow.stretch.height_ft) == self.level) {
                @let is_on_it = (hollow.stretch.height_ft - self.levels.height_ft(self.level)).abs() < 15.0;
                g opacity=(if is_on_it { "0.3" } else { "0.1" }) { (shape(self.placed(outline_of(hollow)), SECRET, SECRET, 1.0)) }
            }
        }
    }

    /// The doors and the notes. To the players, a secret door is a wall.
    fn fixtures(&self, for_the_dm: bool) -> Markup {
        let (survey, fixtures) = (self.survey, &self.survey.0.fixtures);
        html! {
            @for door in fixtures.doors.iter().filter(|door| self.is_here(door.spot)) {
                @let doorway = survey.station_leaving(door.spot.passage, door.spot.at.get());
                @let leaf = [[-1.0, -1.0], [1.0, -1.0], [1.0, 1.0], [-1.0, 1.0]].map(|[x, y]| doorway.offset(x * 2.5_f64.max(4.0 / self.foot), y * 1.2_f64.max(2.0 / self.foot)));
                (line(self.placed(doorway.across()), INK, 2.0))
                @if door.kind != DoorKind::Secret { (shape(self.placed(leaf), PAPER, INK, 1.5)) }
                @else if for_the_dm { (words(self.place(doorway.offset(0.0, -1.5)), "middle", 15.0, [SECRET, PAPER], "S")) }
            }
            @for note in fixtures.notes.iter().filter(|note| self.is_here(note.spot)) {
                @let station = survey.station_of(note.spot);
                (disc(self.place(station.at), 3.5, INK)) (self.label(station, station.half_width, true, &in_brief(&note.text)))
            }
        }
    }

    /// Where a passage is wider than the one that it opens off, only its doorway is open.
    fn floor(&self, passage: &PassageView, mut line_of_it: Vec<Point>, span: &Range<f64>) -> Markup {
        let parent = passage
            .off
            .filter(|_| span.start == 0.0 && passage.part_of.is_none())
            .map(|start| self.survey.0.passage(start.passage));
        let leaves_its_end = |parent: &&PassageView| passage.off.is_some_and(|start| start.at == parent.dug);
        let narrower = parent.filter(leaves_its_end).filter(|parent| parent.size.width_ft < passage.size.width_ft);
        let doorway = narrower.map(|parent| {
            let outside = line_of_it.remove(0);
            line(
                [outside, self.place(self.survey.station_leaving(passage.id, 0.0).offset(0.0, 2.0 / self.foot))],
                FLOOR,
                self.width_of(parent),
            )
        });
        html! { (line(line_of_it, FLOOR, self.width_of(passage))) (doorway.unwrap_or_default()) }
    }

    /// The water, the sets and the rubble in a part of a passage.
    fn contents(&self, passage: &PassageView, span: &Range<f64>) -> Markup {
        let (survey, id, width) = (self.survey, passage.id, self.width_of(passage));
        let share_of =
            |part: Range<f64>| Some(part.start.max(span.start)..part.end.min(span.end)).filter(|it| !it.is_empty());
        html! {
            @for wet in survey.flooded(id).into_iter().filter_map(share_of) { (line(self.placed(survey.line(id, wet)), WATER, width)) }
            // Closer than this, the sets would be one smear.
            @for (_, set, _) in survey.sets(id).filter(|(along, ..)| self.foot > 0.3 && span.contains(along)) {
                (line(self.placed(set.across()), TIMBER, self.foot.max(1.0)))
            }
            @for heap in survey.rubble(id).filter_map(share_of) {
                (line(self.placed(survey.line(id, heap.clone())), RUBBLE, width.min((20.0 * self.foot).max(2.5))))
                @let middle = self.place(survey.station(id, heap.start.midpoint(heap.end)).at);
                (words([middle[0], middle[1] + 4.5], "middle", 13.0, [PAPER, RUBBLE], "×"))
            }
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
            @for way in self.ways.iter().filter(|way| way.level == self.level) {
                @let text = match mine.is_the_shaft(way.passage) {
                    true if self.levels.count() == 1 => format!("Shaft{door}"),
                    true => format!("Shaft, {}{door}", way.direction()),
                    false => format!("{}, {}", capitalised(mine.name(way.passage)), way.direction()),
                };
                (self.label(way.station, way.reach_ft(), true, &text))
            }
            @for (nth, mouth) in survey.mouths().enumerate().filter(|(_, it)| self.is_here(*it) && !survey.is_upright_at(*it)) {
                @if !mine.passage(mouth.passage).run_out || mouth.at == Feet::ZERO {
                    (self.label(survey.station_of(mouth), survey.station_of(mouth).half_width, true, &format!("Way out{}", if nth == 0 { &door } else { "" })))
                }
            }
            @for (passage, span) in self.parts(self.level, |passage| [Feet::ZERO, passage.dug]) {
                @for (at, beyond) in [(span.start, span.start - 0.5), (span.end, span.end + 0.5)] {
                    @if let Some(other) = self.level_along(passage, beyond).filter(|other| *other != self.level) {
                        @let station = survey.station(passage.id, at);
                        @let way = if other > self.level { "Down" } else { "Up" };
                        (self.label(station, station.half_width, true, &format!("{way} to level {}", other + 1)))
                    }
                }
            }
            @for (passage, span) in self.named_parts() {
                @let middle = survey.station(passage.id, span.start.midpoint(span.end));
                @let [x, y] = self.place(middle.at);
                @if self.width_of(passage) >= 70.0 { (words([x, y + 5.0], "middle", 15.0, [INK, FLOOR], &passage.title())) }
                @else { (self.label(middle, middle.half_width, false, &passage.title())) }
            }
            @for (face, drift) in mine.face_ids().map(|face| (face, mine.drift(face))).filter(|(_, it)| it.is_begun() && !it.is_unfinished() && self.is_here(it.end())) {
                @let (end, dug) = (survey.station_of(drift.end()), drift.dug.get());
                @let state = if drift.run_out { "run out".into() } else { down(end) };
                @let comes_from_below = survey.station(drift.id, (dug - 40.0).max(0.0)).at[1] > end.at[1] + HALF_WIDTH;
                @let ends_in = |it: &Landmark| it.spot.passage == drift.id && it.spot.at.get() + 30.0 > dug;
                @let reach_ft = if mine.affairs.landmarks.iter().any(ends_in) { 16.0 } else { end.half_width };
                (self.label(end, reach_ft, comes_from_below || drift.planned > Feet::ZERO, &format!("Face {face}, {state}")))
            }
            @for landmark in mine.affairs.landmarks.iter().filter(|it| it.setting != Setting::Wall && self.is_here(it.spot)) {
                @let [x, y] = self.place(survey.threshold(landmark.spot).offset(0.0, 15.0));
                (words([x, y + 4.0], "middle", 13.0, [INK, FLOOR], &landmark.kind().map_or_else(|| format!("{:?}", landmark.setting), capitalised)))
            }
        }
    }

    /// The longest planned part of each passage on this level, if it is long enough on the paper to bear a name.
    fn named_parts(&self) -> Vec<(&PassageView, Range<f64>)> {
        let mut parts = self.parts(self.level, |passage| [Feet::ZERO, passage.planned]);
        parts.sort_by(|(one, its), (other, theirs)| {
            one.id.cmp(&other.id).then((theirs.end - theirs.start).total_cmp(&(its.end - its.start)))
        });
        parts.dedup_by_key(|(passage, _)| passage.id);
        parts.retain(|(passage, span)| {
            passage.part_of.is_none_or(|part| part.is_a_room) && (span.end - span.start) * self.foot >= 20.0
        });
        parts
    }

    fn ghosts(&self, view: &View) -> Markup {
        let is_here = |secret: &&Secret| self.survey.level_of_a_secret(secret, self.levels) == self.level;
        html! {
            @for secret in view.ghosts().iter().filter(is_here) {
                @let points = self.placed(secret.points.iter().map(|point| on_the_map(*point)));
                @match (secret.topic, points.first()) {
                    (Topic::Vein(..), _) => (dashed(points, SECRET, 2.0)),
                    (Topic::Pocket(..) | Topic::BuriedVein(_), Some(&[x, y])) => {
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
