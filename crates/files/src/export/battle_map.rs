//! The picture under a map's walls: lamp-lit floor in dark rock.

use super::drawing::{dashed, disc, in_brief, line, path_of, shape, sheet, words};
use super::map_sheet::MapSheet;
use super::survey::{HALF_WIDTH, Point, Station, Way, on_the_map};
use maud::{Markup, html};
use shiftboss_game::View;
use shiftboss_game::views::{Levels, Material, PassageId, PassageView, Setting, Spot, Topic};
use shiftboss_rules::doors::DoorKind;
use shiftboss_rules::scramble::UnloggedRng;
use shiftboss_rules::words::{capitalised, listed};
use std::ops::Range;

const ROCK: &str = "#1d1f26";
const WALL: &str = "#45424a";
const FLOOR: &str = "#8f7857";
const CHALK: &str = "#ece5d3";
const GHOST: &str = "#f08066";
const WOOD: &str = "#a8703c";

/// `corner` is the place of its top left, and `foot` is pixels to the foot.
pub fn svg(view: &View, map: &MapSheet, corner: Point, size: Point, foot: f64) -> Markup {
    let (mine, floor, walls) = (map.survey.0, map.floor(), map.walls());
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
                @for (passage, span) in &map.spans { (furnishings(map, *passage, span.clone())) }
                @for landmark in map.landmarks().filter(|it| !mine.shows_the_parts_of(*it)) { (relics(map.survey.threshold(landmark.spot), landmark.setting)) }
                @for (way, _) in &map.ways { (shaft(way)) }
                @for wall in map.built_walls() { (line(wall.across(), "#b9b4bd", 2.0)) }
                @for wall in walls { (line(wall, "#0c0d11", 0.6)) }
                @for (station, kind) in map.doors() { (door(station, kind, view.secrets.is_some())) }
            }
            @for lamp in map.lamps() { (disc(lamp, HALF_WIDTH, "url(#lamp)")) (disc(lamp, 0.45, "#fff3c4")) }
            @for (way, maps) in map.ways.iter().filter(|_| !mine.claim.site.is_placer()) {
                @let maps: Vec<_> = maps.iter().map(usize::to_string).collect();
                @let leads_to = if maps.is_empty() { String::new() } else { format!(" to map {}", listed(&maps)) };
                @let [x, y] = way.station.at;
                (words([x, y - way.reach_ft() - 2.0], "middle", 2.8, [CHALK, ROCK], &capitalised(format!("{}{leads_to}", way.direction()))))
            }
            @let levels = Levels::of(mine);
            @if levels.count() > 1 { (words([corner[0] + 2.0, corner[1] + 8.0], "start", 3.2, [CHALK, ROCK], &levels.title(map.level))) }
            @for (exit, other) in &map.exits {
                @let [x, y] = exit.offset(0.0, 11.0);
                (shape([exit.offset(-2.0, 1.5), exit.offset(0.0, 4.0), exit.offset(2.0, 1.5)], CHALK, "none", 0.0))
                (words([x, y + 1.0], "middle", 2.8, [CHALK, ROCK], &format!("To map {other}")))
            }
            (labels(map)) (ghosts(view, map))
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

/// Stones lying about a part of a passage. They lie where they do on every map of this mine.
fn stones(
    map: &MapSheet,
    passage: PassageId,
    span: Range<f64>,
    per_foot: u32,
    radius: f64,
    colors: [&str; 3],
) -> Markup {
    let mut drawn = Vec::new();
    for feet in span.start.ceil() as u64..span.end as u64 {
        let mut grain = UnloggedRng::of([map.survey.0.claim.scenery_seed, passage.0.into(), feet, per_foot.into()]);
        for _ in 0..per_foot {
            let size = radius * (0.5 + f64::from(grain.below(50)) / 100.0);
            let middle = map.survey.station(passage, feet as f64 + 0.5);
            let right = (middle.half_width - size).max(0.0) * (f64::from(grain.below(201)) / 100.0 - 1.0);
            let stone = Station::facing(middle.offset(right, 0.0), grain.below(360).into());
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

fn furnishings(map: &MapSheet, passage: PassageId, span: Range<f64>) -> Markup {
    let (survey, width_ft) = (map.survey, map.survey.0.passage(passage).size.width_ft);
    let share_of =
        |part: Range<f64>| Some(part.start.max(span.start)..part.end.min(span.end)).filter(|it| !it.is_empty());
    html! {
        (stones(map, passage, span.clone(), 1, 0.5, ["#7d684b", "#9d8663", "#6f6a66"]))
        @for wet in survey.flooded(passage).into_iter().filter_map(share_of) {
            g stroke-opacity="0.8" { (line(survey.line(passage, wet), "#3f7fb5", width_ft)) }
        }
        @for (_, set, material) in survey.sets(passage).filter(|(along, ..)| span.contains(along)) {
            @let color = if material == Material::Stone { "#b9b4bd" } else { WOOD };
            g stroke-opacity="0.3" { (line(set.across(), "#3b2812", 1.0)) }
            @for side in [-1.0, 1.0] {
                @let post = [[1.3, -0.6], [0.1, -0.6], [0.1, 0.6], [1.3, 0.6]];
                (shape(post.map(|[x, y]| set.offset((set.half_width - x) * side, y)), color, "#2c1c0c", 0.2))
            }
        }
        @for heap in survey.rubble(passage).filter_map(share_of) {
            (line(survey.line(passage, heap.clone()), "#4d4946", width_ft.min(20.0)))
            (stones(map, passage, heap, 4, 1.8, ["#8d8781", "#6f6a66", "#a29c95"]))
        }
    }
}

/// Its floor is dark if it goes down from here.
fn shaft(way: &Way) -> Markup {
    let (middle, [right, ahead]) = (way.station, [way.size.width_ft, way.size.height_ft].map(|side| side / 2.0 - 0.6));
    let corners =
        [[-right, -ahead], [right, -ahead], [right, ahead], [-right, ahead]].map(|[x, y]| middle.offset(x, y));
    let (rails, wood) = ([right - 2.4, right - 0.8], if way.goes_down { WOOD } else { "#4a3014" });
    html! {
        (shape(corners, if way.goes_down { "#14151a" } else { "#b3a17c" }, WOOD, 0.9))
        @for rail in rails { (line([-1.8, 1.8].map(|ahead| middle.offset(rail, ahead)), wood, 0.3)) }
        @for rung in -2..=2 { (line(rails.map(|rail| middle.offset(rail, 0.75 * f64::from(rung))), wood, 0.25)) }
    }
}

fn relics(threshold: Station, setting: Setting) -> Markup {
    let middle = threshold.offset(0.0, 16.0);
    html! {
        @match setting {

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

/// The names of rooms and of passages that have a use, and the notes.
fn labels(map: &MapSheet) -> Markup {
    let mine = map.survey.0;
    let is_a_room = |passage: &&PassageView| passage.used_as.is_some() || passage.size.width_ft >= 20.0;
    let rooms = mine
        .kept_passages()
        .filter(is_a_room)
        .map(|room| (Spot { passage: room.id, at: room.dug.times(0.5) }, room.title(), 0.0));
    let notes = mine.fixtures.notes.iter().map(|note| (note.spot, in_brief(&note.text), 3.5));
    html! {
        @for (spot, text, lower) in rooms.chain(notes).filter(|(spot, ..)| map.holds(*spot)) {
            @let [x, y] = map.survey.station_of(spot).at;
            (words([x, y + lower], "middle", 2.4, [CHALK, ROCK], &text))
        }
    }
}

/// Draws the secrets that lie on this map's level.
fn ghosts(view: &View, map: &MapSheet) -> Markup {
    let (holds, levels) = (|face| map.holds_the_end_of(map.survey.0.face(face).passage), Levels::of(map.survey.0));
    html! {
        @for secret in view.ghosts() {
            @let points: Vec<_> = secret.points.iter().map(|point| on_the_map(*point)).collect();
            @match (secret.topic, points.first()) {
                (Topic::Vein(face, _), _) if holds(face) => (dashed(points, GHOST, 0.5)),
                (Topic::Pocket(..) | Topic::BuriedVein(_), Some(&[x, y])) if map.survey.level_of_a_secret(secret, &levels) == map.level => {
                    g opacity="0.35" { (disc([x, y], 6.0, GHOST)) }
                    (words([x, y + 1.0], "middle", 2.8, [CHALK, ROCK], secret.label()))
                }
                _ => {}
            }
        }
    }
}
