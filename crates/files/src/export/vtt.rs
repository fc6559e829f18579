//! Universal VTT maps. Importers are strict, so every key is there, and every place is in squares from the top left.

use super::map_cutting::cut;
use super::map_sheet::MapSheet;
use super::survey::{HALF_WIDTH, Point, Station, Survey};
use super::walls::joined;
use super::{battle_map, drawing};
use crate::Fault;
use crate::export::Grid;
use base64::prelude::{BASE64_STANDARD, Engine};
use maud::Markup;
use serde_json::{Value, json};
use shiftboss_game::View;
use shiftboss_rules::doors::DoorKind;

pub const PIXELS_TO_A_SQUARE: u32 = 64;
pub const MOST_PIXELS: u32 = 4096;
const LAMP_REACH_FT: f64 = 20.0;

/// One for each sheet, made as it is asked for.
pub fn maps(view: &View, grid: Grid) -> impl ExactSizeIterator<Item = Result<String, Fault>> {
    // Fitting a sheet to the squares can add one on each side.
    let longest_ft = f64::from(MOST_PIXELS / PIXELS_TO_A_SQUARE - 2) * grid.feet();
    cut(Survey(view.known.mine()), longest_ft).into_iter().map(move |sheet| map(view, &sheet, grid.feet()))
}

fn map(view: &View, sheet: &MapSheet, square_ft: f64) -> Result<String, Fault> {
    // The lines of the grid run along the shaft's sides, and so along a drift that runs true.
    let line_before = |feet: f64| ((feet - HALF_WIDTH) / square_ft).floor() * square_ft + HALF_WIDTH;
    let corner = sheet.bounds.low.map(line_before);
    let squares = [0, 1].map(|axis| ((sheet.bounds.high[axis] - corner[axis]) / square_ft).ceil() as u32);
    let in_squares = |point: Point| [0, 1].map(|axis| ((point[axis] - corner[axis]) / square_ft * 1e4).round() / 1e4);
    let place = |point: Point| as_json(in_squares(point));
    let portal = |doorway: Station| {
        let (bounds, rotation) = (doorway.across().map(place), doorway.heading_deg.rem_euclid(360.0).to_radians());
        json!({ "position": place(doorway.at), "bounds": bounds, "rotation": rotation, "closed": true, "freestanding": false })
    };
    let lamp = |at: Point| json!({ "position": place(at), "range": LAMP_REACH_FT / square_ft, "intensity": 1.0, "color": "ffffc878", "shadows": true });

    let (mut walls, mut portals) = (sheet.walls(), Vec::new());
    for (doorway, kind) in sheet.doors() {
        if kind == DoorKind::Secret && view.secrets.is_none() {
            walls.push(doorway.across().into());
        } else {
            portals.push(portal(doorway));
        }
    }

    // Rubble blocks sight. Its wall goes through the heap's middle, so that the heap is visible from both sides.
    for heap in sheet.survey.0.heaps.iter().filter(|heap| sheet.survey.0.passage(heap.passage).size.can_be_blocked()) {
        let middles =
            sheet.shares_of(heap.passage, heap.span.from.get()..heap.span.to.get()).map(|it| it.start.midpoint(it.end));
        walls.extend(middles.map(|along| sheet.survey.station(heap.passage, along).across().into()));
    }

    let pixels = squares.map(|squares| f64::from(squares * PIXELS_TO_A_SQUARE));
    let picture = battle_map::svg(view, sheet, corner, pixels, f64::from(PIXELS_TO_A_SQUARE) / square_ft);
    let walls = walls.into_iter().map(|wall| wall.into_iter().map(in_squares).collect()).collect();
    let lights = sheet.lamps().into_iter().map(lamp).collect();
    document((squares, PIXELS_TO_A_SQUARE), walls, [portals.into(), lights], picture)
}

pub fn as_json([x, y]: Point) -> Value {
    json!({ "x": x, "y": y })
}

/// The portals must all be closed ones: importers make a wall or a window of an open one.
pub fn document(
    (squares, pixels_to_a_square): ([u32; 2], u32),
    walls: Vec<Vec<Point>>,
    [portals, lights]: [Value; 2],
    picture: Markup,
) -> Result<String, Fault> {
    let walls: Value = joined(walls).into_iter().map(|line| line.into_iter().map(as_json).collect::<Value>()).collect();
    let map = json!({
        "format": 0.3,
        "resolution": {
            "map_origin": { "x": 0, "y": 0 },
            "map_size": { "x": squares[0], "y": squares[1] },
            "pixels_per_grid": pixels_to_a_square,
        },
        "line_of_sight": walls,
        "objects_line_of_sight": [],
        "portals": portals,
        "lights": lights,
        "environment": { "baked_lighting": false, "ambient_light": "ffffffff" },
        "image": BASE64_STANDARD.encode(drawing::png(&picture.into_string(), 1.0)?),
    });
    Ok(map.to_string())
}
