//! Draws up a region from a public seed: lowland and a town in the west, rising to mountains in the east.

use super::region::{Area, AreaId, COLUMNS, ROWS, Region, Ruler};
use super::relief::Relief;
use crate::land::region::Terrain;
use crate::land::relief::Landform;
use crate::scramble::UnloggedRng;

const STEPS: [[i32; 2]; 4] = [[-1, 0], [0, 1], [0, -1], [1, 0]];

/// From 0 to 100, in swells about three areas across.
fn swell(seed: u64, layer: u64, area: AreaId) -> i32 {
    let [x, y] = area.column_and_row();
    let corner = |right: i32, down: i32| {
        let weight = |at: i32, far: i32| if far == 1 { at % 3 } else { 3 - at % 3 };
        let height = UnloggedRng::of([seed, layer, (x / 3 + right) as u64, (y / 3 + down) as u64]).below(101) as i32;
        height * weight(x, right) * weight(y, down)
    };
    (corner(0, 0) + corner(1, 0) + corner(0, 1) + corner(1, 1)) / 9
}

fn beside(area: AreaId, [right, down]: [i32; 2]) -> Option<AreaId> {
    let [x, y] = area.column_and_row();
    AreaId::at([x + right, y + down])
}

impl Region {
    pub fn drawn_from(seed: u64) -> Self {
        let mut scratch = UnloggedRng::of([seed]);
        let height = |area: AreaId| swell(seed, 0, area) + 9 * area.column_and_row()[0];
        let mut by_height: Vec<_> = AreaId::all().collect();
        by_height.sort_by_key(|area| -height(*area));
        let level = Area { terrain: Terrain::Fields, stream: None, relief: Relief::default() };
        let mut areas = vec![level; by_height.len()];
        for (rank, area) in by_height.iter().enumerate() {
            areas[area.0 as usize].terrain = match 100 * rank / by_height.len() {
                ..22 => Terrain::Mountains,
                22..56 => Terrain::Hills,
                _ if swell(seed, 1, *area) > 48 => Terrain::Forest,
                _ => Terrain::Fields,
            };
        }
        let town = AreaId((2 + scratch.below(ROWS - 4)) * COLUMNS + 1 + scratch.below(2));
        for (terrain, ranks) in [(Terrain::Lava, 0..16), (Terrain::Sand, 40..70), (Terrain::Dirt, 66..88)] {
            let mut area = scratch.pick(&by_height[ranks]);
            for _ in 0..4 {
                areas[area.0 as usize].terrain = terrain;
                area = beside(area, scratch.pick(&STEPS)).unwrap_or(area);
            }
        }
        areas[town.0 as usize].terrain = Terrain::Fields;
        for rows in [0..3, 3..5, 5..8] {
            let source = by_height.iter().find(|area| rows.contains(&area.column_and_row()[1]));
            run_a_stream(&mut areas, source.copied(), &height);
        }
        areas.iter_mut().for_each(|area| area.relief = relief_of(*area, &mut scratch));
        let town_name = [
            scratch.pick(&["Ash", "Brack", "Cold", "Dun", "Harrow", "Marl", "Stan", "Wen"]),
            scratch.pick(&["bridge", "bury", "ford", "gate", "minster", "wick"]),
        ]
        .concat();
        let strong = scratch.below(2) == 0;
        let style = scratch.pick(if strong { &["Duke", "Margrave"] } else { &["Baron", "Lord"] });
        let name =
            format!("{style} {}", scratch.pick(&["Aldemar", "Corvin", "Hewald", "Osmund", "Radomar", "Tancred"]));
        Self { seed, town, town_name, ruler: Ruler { name, strong }, areas }
    }
}

/// Downhill, until it leaves the map or joins another. It never turns east or back, so it cannot circle.
fn run_a_stream(areas: &mut [Area], mut at: Option<AreaId>, height: &dyn Fn(AreaId) -> i32) {
    let mut back = [0, 0];
    while let Some(here) = at.filter(|here| areas[here.0 as usize].stream.is_none()) {
        let lowness = |step: &[i32; 2]| match beside(here, *step) {
            Some(next) => height(next),
            None if step[0] < 0 => i32::MIN,
            None => i32::MAX,
        };
        let step =
            STEPS[..3].iter().copied().filter(|step| *step != back).min_by_key(lowness).expect("west is always open");
        areas[here.0 as usize].stream = Some(step);
        (at, back) = (beside(here, step), step.map(|part| -part));
    }
}

fn relief_of(area: Area, scratch: &mut UnloggedRng) -> Relief {
    let form = match (area.terrain, area.stream, scratch.below(10)) {
        (Terrain::Mountains, Some(_), _) | (Terrain::Hills, Some(_), ..4) => Landform::Gorge,
        (Terrain::Mountains, None, ..4) | (Terrain::Hills, None, ..2) => Landform::Cliff,
        (Terrain::Mountains | Terrain::Hills, ..) => Landform::Hillside,
        _ => Landform::Level,
    };
    Relief {
        form,
        toward_deg: f64::from(45 * scratch.below(8)),
        edge_ft: f64::from(60 + 10 * scratch.below(7)),
        drop_ft: f64::from(60 + 10 * scratch.below(5)),
        ..Relief::default()
    }
}
