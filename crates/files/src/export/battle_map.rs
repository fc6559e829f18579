//! The picture under a stretch's walls: lamp-lit floor in dark rock.

use super::drawing::{dashed, disc, line, path_of, shape, sheet, words};
use super::stretch::Stretch;
use super::survey::{HALF_WIDTH, Point, Station, Survey, on_the_map};
use maud::{Markup, html};
use shiftboss_game::View;
use shiftboss_game::views::{FaceId, Material, Setting, Topic};
use shiftboss_rules::doors::DoorKind;
use shiftboss_rules::scramble::UnloggedRng;

const ROCK: &str = "#1d1f26";
const WALL: &str = "#45424a";
const FLOOR: &str = "#8f7857";
const CHALK: &str = "#ece5d3";
const GHOST: &str = "#f08066";
const WOOD: &str = "#a8703c";

/// `corner` is the place of its top left, and `foot` is pixels to the foot.
pub fn svg(view: &View, stretch: &Stretch, corner: Point, size: Point, foot: f64) -> Markup {
    let (mine, floor, walls) = (stretch.survey.0, stretch.floor(), stretch.walls());
    let outline: String = floor.iter().map(|contour| path_of(contour.iter().copied()) + "Z").collect();
    let contents = html! {
        radialGradient #lamp {
            stop offset="0" stop-color="#ffd98a" stop-opacity="0.55" {}
            stop offset="1" stop-color="#ffd98a" stop-opacity="0" {}
        }
        g transform=(format!("scale({foot}) translate({} {})", -corner[0], -corner[1])) {
            @if mine.claim.site.is_placer() { (stream()) } @else {
                @for wall in &walls { (line(wall.clone(), "#2b2c35", 8.0)) (line(wall.clone(), WALL, 3.0)) }
                path d=(outline) fill=(FLOOR) fill-rule="evenodd" {}
                @for face in Survey::faces() { (furnishings(stretch, face)) }
                @for landmark in stretch.landmarks() { (relics(stretch.survey.station_of(landmark.spot), landmark.setting)) }
                @if stretch.has_the_shaft { (shaft(stretch.survey.foot(FaceId::ONE))) }
                @for wall in walls { (line(wall, "#0c0d11", 0.6)) }
                @for (station, kind) in stretch.entrance_doors() { (door(station, kind, view.secrets.is_some())) }
            }
            @for lamp in stretch.lamps() { (disc(lamp, HALF_WIDTH, "url(#lamp)")) (disc(lamp, 0.45, "#fff3c4")) }
            @for (exit, map) in stretch.exits() {
                @let [x, y] = exit.offset(0.0, 11.0);
                (shape([exit.offset(-2.0, 1.5), exit.offset(0.0, 4.0), exit.offset(2.0, 1.5)], CHALK, "none", 0.0))
                (words([x, y + 1.0], "middle", 2.8, [CHALK, ROCK], &format!("To map {map}")))
            }
            (ghosts(view, stretch))
            @if let Some(caption) = super::dm_copy_label(view) {
                (words([corner[0] + 2.0, corner[1] + 4.0], "start", 2.6, [GHOST, ROCK], &caption))
            }
        }
    };
    sheet(size, if mine.claim.site.is_placer() { "#5b7a46" } else { ROCK }, contents)
}

fn stream() -> Markup {
    let course = || (-14..=14).map(|nth| [f64::from(nth) * 5.0, 14.0 + 5.0 * libm::sin(f64::from(nth) / 4.0)]);
    html! {
        (line(course(), "#a39570", 24.0)) (line(course(), "#3f7fb5", 16.0)) (line(course(), "#5b9bd0", 7.0))
        @for x in [-22.0, 12.0] { (shape([[x, -20.0], [x + 10.0, -20.0], [x + 10.0, -8.0], [x, -8.0]], "#e2d3ae", "#70502f", 0.4)) (line([[x + 5.0, -20.0], [x + 5.0, -8.0]], "#70502f", 0.4)) }
        (disc([0.0; 2], 2.2, WALL)) (disc([0.0; 2], 1.4, "#e0561c"))
    }
}

/// Stones lying about a part of a drift. They lie where they do on every map of this mine.
fn stones(
    stretch: &Stretch,
    face: FaceId,
    span: std::ops::Range<f64>,
    per_foot: u32,
    radius: f64,
    colors: [&str; 3],
) -> Markup {
    let mut drawn = Vec::new();
    for feet in span.start.ceil() as u64..span.end as u64 {
        let mut grain =
            UnloggedRng::of([stretch.survey.0.claim.scenery_seed, face.index() as u64, feet, per_foot.into()]);
        for _ in 0..per_foot {
            let size = radius * (0.5 + f64::from(grain.below(50)) / 100.0);
            let right = (HALF_WIDTH - size) * (f64::from(grain.below(201)) / 100.0 - 1.0);
            let at = stretch.survey.station(face, feet as f64 + 0.5).offset(right, 0.0);
            let stone = Station { at, heading_deg: grain.below(360).into(), height_ft: 0.0 };
            let corners = [[0.0, 1.0], [0.9, 0.4], [0.6, -0.8], [-0.5, -0.9], [-1.0, 0.2]];
            drawn.push(shape(
                corners.map(|[x, y]| stone.offset(x * size, y * size)),
                grain.pick(&colors),
                "#4a4038",
                size / 8.0,
            ));
        }
    }
    html! { @for stone in drawn { (stone) } }
}

fn furnishings(stretch: &Stretch, face: FaceId) -> Markup {
    let survey = stretch.survey;
    html! {
        (stones(stretch, face, stretch.span(face), 1, 0.5, ["#7d684b", "#9d8663", "#6f6a66"]))
        @for wet in survey.flooded(face).into_iter().filter_map(|wet| stretch.share_of(face, wet)) {
            g stroke-opacity="0.8" { (line(survey.line(face, wet), "#3f7fb5", 2.0 * HALF_WIDTH)) }
        }
        @for (along, material) in survey.sets(face).filter(|(along, _)| stretch.span(face).contains(along)) {
            @let (set, color) = (survey.station(face, along), if material == Material::Stone { "#b9b4bd" } else { WOOD });
            g stroke-opacity="0.3" { (line(set.across(), "#3b2812", 1.0)) }
            @for side in [-1.0, 1.0] {
                (shape([[3.7, -0.6], [4.9, -0.6], [4.9, 0.6], [3.7, 0.6]].map(|[x, y]| set.offset(x * side, y)), color, "#2c1c0c", 0.2))
            }
        }
        @for heap in survey.rubble(face).filter_map(|heap| stretch.share_of(face, heap)) {
            (line(survey.line(face, heap.clone()), "#4d4946", 2.0 * HALF_WIDTH))
            (stones(stretch, face, heap, 4, 1.8, ["#8d8781", "#6f6a66", "#a29c95"]))
        }
    }
}

fn shaft(foot: Station) -> Markup {
    html! {
        (shape([[-4.4, -4.4], [4.4, -4.4], [4.4, 4.4], [-4.4, 4.4]].map(|[x, y]| foot.offset(x, y)), "#b3a17c", WOOD, 0.9))
        @for right in [2.0, 3.6] { (line([-2.5, 2.5].map(|ahead| foot.offset(right, ahead)), "#4a3014", 0.3)) }
        @for rung in -2..=2 { (line([2.0, 3.6].map(|right| foot.offset(right, rung.into())), "#4a3014", 0.25)) }
    }
}

fn relics(threshold: Station, setting: Setting) -> Markup {
    let middle = threshold.offset(0.0, 16.0);
    html! {
        @match setting {
            Setting::Wall => (line(threshold.across(), "#b9b4bd", 2.0)),
            Setting::Tomb => @for side in [-1.0, 1.0] {
                (shape([[5.5, 12.0], [8.5, 12.0], [8.5, 20.0], [5.5, 20.0]].map(|[x, y]| threshold.offset(x * side, y)), "#c9c4b4", WALL, 0.4))
            },
            Setting::Gate => { (disc(middle, 5.0, "#7c2f14")) (disc(middle, 3.6, "#f07a26")) }
            Setting::Spring => (disc(middle, 8.0, "#3f7fb5")),
            _ => {}
        }
    }
}

/// To the players, a secret door is a wall like any other.
fn door(doorway: Station, kind: DoorKind, for_the_dm: bool) -> Markup {
    let [x, y] = doorway.at;
    html! {
        @if kind == DoorKind::Secret {
            (line(doorway.across(), WALL, 1.5)) (line(doorway.across(), "#0c0d11", 0.6))
            @if for_the_dm { (words([x, y + 1.4], "middle", 4.0, [GHOST, ROCK], "S")) }
        } @else {
            (line(doorway.across(), "#1a1208", 1.4))
            (line(doorway.across(), if matches!(kind, DoorKind::Iron | DoorKind::Portcullis) { "#8f98a6" } else { WOOD }, 0.9))
        }
    }
}

/// Draws the secrets that lie past a face on this map.
fn ghosts(view: &View, stretch: &Stretch) -> Markup {
    let holds = |face: FaceId| {
        stretch.neighbours[face.index()][1].is_none() && (stretch.has_the_shaft || !stretch.span(face).is_empty())
    };
    html! {
        @for secret in view.ghosts() {
            @let points: Vec<_> = secret.points.iter().map(|point| on_the_map(*point)).collect();
            @match (secret.topic, points.first()) {
                (Topic::Vein(face, _), _) if holds(face) => (dashed(points, GHOST, 0.5)),
                (Topic::Pocket(_, face, _), Some(&[x, y])) if holds(face) => {
                    g opacity="0.35" { (disc([x, y], 6.0, GHOST)) }
                    (words([x, y + 1.0], "middle", 2.8, [CHALK, ROCK], secret.label()))
                }
                _ => {}
            }
        }
    }
}
