//! A place below, on graph paper: the party's own map or, for the DM, the truth with that laid over it.

use super::drawing::{FAINT, FLOOR, INK, PAPER, SECRET, dashed, disc, line, shape, sheet, words};
use super::survey::Point;
use super::vtt;
use crate::Fault;
use crate::export::Grid;
use maud::{Markup, html};
use serde_json::json;
use shiftboss_game::View;
use shiftboss_game::maps::PlaceMap;
use shiftboss_game::views::{Doorway, Dot, Sketch, Way, dot_of};
use shiftboss_rules::Rules;
use shiftboss_rules::exploring::SQUARE_FT;

const SQUARE: f64 = 28.0;
const HEADING: f64 = 34.0;
const THEIR_INK: &str = "#2f62b3";

/// Each level in turn: what is drawn in black, and what is laid over that.
pub fn levels(map: &PlaceMap, rules: &Rules) -> Vec<(i16, Sketch, Option<Sketch>)> {
    let whole = map.truth.map(|truth| truth.dungeon(rules).whole_chart());
    let Some(main) = whole.as_ref().or(map.chart) else { return Vec::new() };
    let over = map.chart.filter(|_| whole.is_some());
    main.levels()
        .into_iter()
        .map(|level| (level, Sketch::of(main, level), over.map(|chart| Sketch::of(chart, level))))
        .collect()
}

fn placed([x, y]: Dot) -> Point {
    [f64::from(x) * SQUARE, f64::from(y) * SQUARE]
}

pub fn svg(view: &View, map: &PlaceMap) -> Markup {
    let (mut top, mut width, mut drawn) = (70.0, 640.0_f64, Vec::new());
    for (level, sketch, over) in levels(map, &view.known.rules) {
        let [low, high] = Sketch::bounds([&sketch].into_iter().chain(&over), 2.0).map(placed);
        let party = map.truth.map_or(map.party, |truth| truth.party).filter(|square| square.level == level);
        drawn.push(html! {
            (words([20.0, top + 22.0], "start", 18.0, [INK, PAPER], &format!("Level {}", level + 1)))
            g transform=(format!("translate({} {})", 20.0 - low[0], top + HEADING - low[1])) {
                (graph_paper([low, high]))
                (floors_and_walls(&sketch))
                @if let Some(over) = &over { g opacity="0.75" { @for wall in &over.walls { (dashed(wall.map(placed), THEIR_INK, 1.6)) } } }
                (notes(&sketch))
                @if let Some(square) = party { (disc(placed(dot_of(square)), 8.0, THEIR_INK)) }
            }
        });
        (top, width) = (top + HEADING + high[1] - low[1], width.max(high[0] - low[0] + 40.0));
    }
    let up = map.chart.map(|chart| format!(" The top is {}.", chart.compass(Way::Ahead))).unwrap_or_default();
    let caption = match (map.truth, map.chart) {
        (None, _) => "The party's own map, which may be wrong.",
        (_, None) => "The DM's copy.",
        _ => "The DM's copy, with the party's map in blue.",
    };
    let contents = html! {
        (words([20.0, 34.0], "start", 22.0, [INK, PAPER], &map.title))
        (words([20.0, 58.0], "start", 14.0, [if map.truth.is_some() { SECRET } else { INK }, PAPER], &format!("{caption} A square is 10 ft.{up}")))
        @for level in drawn { (level) }
        (words([20.0, top + 24.0], "start", 13.0, [INK, PAPER], Doorway::KEY))
    };
    sheet([width, top + 40.0], PAPER, contents)
}

fn graph_paper([low, high]: [Point; 2]) -> Markup {
    let rules = |axis: usize| {
        (0..=((high[axis] - low[axis]) / SQUARE) as u32).map(move |nth| low[axis] + f64::from(nth) * SQUARE)
    };
    html! {
        @for x in rules(0) { (line([[x, low[1]], [x, high[1]]], FAINT, 0.8)) }
        @for y in rules(1) { (line([[low[0], y], [high[0], y]], FAINT, 0.8)) }
    }
}

fn floors_and_walls(sketch: &Sketch) -> Markup {
    html! {
        @for floor in &sketch.floors {
            @let corners = [[-0.5, -0.5], [0.5, -0.5], [0.5, 0.5], [-0.5, 0.5]].map(|[x, y]| placed([floor.at[0] + x, floor.at[1] + y]));
            (shape(corners, if floor.is_inked { FLOOR } else { PAPER }, FAINT, 0.8))
        }
        g stroke-linecap="square" { @for wall in &sketch.walls { (line(wall.map(placed), INK, 2.6)) } }
        @for doorway in &sketch.doorways {
            (line(doorway.ends.map(placed), INK, if doorway.is_open { 0.8 } else { 2.6 }))
            (shape(doorway.leaf().map(placed), PAPER, INK, 1.4))
        }
    }
}

fn notes(sketch: &Sketch) -> Markup {
    let ink = |is_danger| if is_danger { SECRET } else { INK };
    html! {
        @for (ends, is_danger) in &sketch.strokes { (line(ends.map(placed), ink(*is_danger), 1.6)) }
        @for note in &sketch.notes {
            @let [x, y] = placed(note.at);
            (words([x, y + 4.5], "middle", 13.0, [ink(note.is_danger), PAPER], &note.text))
        }
    }
}

/// A map for each level: the DM's of all of it, or the party's as it was drawn.
pub fn vtt_maps(view: &View, map: &PlaceMap, grid: Grid) -> Vec<Result<String, Fault>> {
    levels(map, &view.known.rules)
        .into_iter()
        .map(|(_, sketch, _)| vtt_map(&sketch, f64::from(SQUARE_FT) / grid.feet()))
        .collect()
}

/// `scale` is the number of VTT squares to one square of the sketch.
fn vtt_map(sketch: &Sketch, scale: f64) -> Result<String, Fault> {
    let [low, high] = Sketch::bounds([sketch], 1.0);
    let in_squares = |dot: Dot| [0, 1].map(|axis| f64::from(dot[axis] - low[axis]) * scale);
    let place = |dot: Dot| vtt::as_json(in_squares(dot));
    let squares = in_squares(high).map(|squares| squares.round() as u32);
    let pixels_to_a_square = (vtt::MOST_PIXELS / squares[0].max(squares[1])).clamp(1, vtt::PIXELS_TO_A_SQUARE);
    let portal = |doorway: &Doorway| {
        let rotation = if doorway.ends[0][0] == doorway.ends[1][0] { std::f64::consts::FRAC_PI_2 } else { 0.0 };
        json!({ "position": place(doorway.middle()), "bounds": doorway.ends.map(place), "rotation": rotation, "closed": true, "freestanding": false })
    };
    // The players will see this picture, so what is hidden is drawn as wall, and nothing is written on it.
    let (hidden, plain): (Vec<Doorway>, _) = sketch.doorways.iter().partition(|doorway| doorway.is_hidden());
    let walls = sketch.walls.iter().copied().chain(hidden.iter().map(|doorway| doorway.ends)).collect();
    let zoom = f64::from(pixels_to_a_square) * scale / SQUARE;
    let picture = html! {
        g transform=(format!("scale({zoom}) translate({} {})", -placed(low)[0], -placed(low)[1])) {
            (floors_and_walls(&Sketch { walls, doorways: plain, ..sketch.clone() }))
            @for (ends, _) in sketch.strokes.iter().filter(|(_, is_danger)| !is_danger) { (line(ends.map(placed), INK, 1.6)) }
        }
    };
    let picture = sheet(squares.map(|squares| f64::from(squares * pixels_to_a_square)), INK, picture);
    let walls = sketch.walls.iter().map(|wall| wall.map(in_squares).into()).collect();
    let doors = sketch.doorways.iter().filter(|doorway| !doorway.is_open).map(portal).collect();
    vtt::document((squares, pixels_to_a_square), walls, [doors, json!([])], picture)
}
