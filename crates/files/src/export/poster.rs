//! A poster of a mine: the whole of it from one corner, glowing in its block of rock.

use super::drawing::{disc, line, shape, sheet, words};
use glam::{DVec2, DVec3};
use maud::{Markup, html};
use shiftboss_game::PlayersView;
use shiftboss_game::epilogue::epilogue;
use shiftboss_game::views::{BuildingSite, MineView, Mountain, PassageView, Stretch, worth_of};
use shiftboss_rules::mountain::Ware;
use shiftboss_rules::named::Named;
use shiftboss_rules::words::{agree, capitalised, figure};
use std::collections::BTreeSet;

const SIZE: [f64; 2] = [1000.0, 1250.0];
const NIGHT: &str = "#14161d";
const CHALK: &str = "#ece5d3";
const LAMP: &str = "#f2b54b";
const DUST: &str = "#a9a596";
const MOST_NAMED: usize = 14;

/// The colour of a ware, as sRGB. The window's pins have the same.
pub fn color_of(ware: Ware) -> u32 {
    [0x35c9a5, 0xc8d6d4, 0x8f9fe0, 0xe8643c, 0xf4f7ff, 0xffd02e, 0xf7c6e0, 0x9fe3ff, 0xd06bf2][ware as usize]
}

fn ink_of(ware: Ware) -> String {
    format!("#{:06x}", color_of(ware))
}

/// Looks north-west and a little down, and fits a block to the page.
struct Projection {
    least: DVec3,
    most: DVec3,
    scale: f64,
}

impl Projection {
    fn of(mine: &MineView) -> Self {
        let places =
            mine.own_passages().flat_map(|passage| passage.line_to(passage.dug)).map(|it| it.floor(it.length.get()));
        let around = places.fold([DVec3::ZERO; 2], |[least, most], place| [least.min(place), most.max(place)]);
        let [least, most] = mine.claim.block.map_or([around[0] - 40.0, (around[1] + 40.0).with_z(0.0)], |block| {
            [block.least.into(), block.most.into()]
        });
        let size = most - least;
        Self {
            least,
            most,
            scale: (900.0 / (0.9 * size.x + 0.44 * size.y)).min(800.0 / (size.z + 0.15 * size.x + 0.3 * size.y)),
        }
    }

    fn at(&self, place: DVec3) -> [f64; 2] {
        let off = (place - self.least.midpoint(self.most)) * self.scale;
        [500.0 + 0.9 * off.x + 0.44 * off.y, 640.0 - off.z + 0.15 * off.x - 0.3 * off.y]
    }

    /// The larger, the further from the eye.
    fn distance(place: DVec3) -> f64 {
        0.9 * place.y - 0.44 * place.x
    }
}

/// The two far walls, with the strata and the water table on them, and the outline of the ground.
fn draw_the_block(mine: &MineView, seen: &Projection) -> Markup {
    let (least, most) = (seen.least, seen.most);
    let ground = |east: f64, north: f64| mine.claim.surface().map_or(0.0, |relief| relief.height(east, north));
    let along = |from: [f64; 2], to: [f64; 2], height: f64| {
        (0..=120)
            .map(move |nth| DVec2::from(from).lerp(to.into(), f64::from(nth) / 120.0))
            .map(move |it| seen.at(it.extend(height.min(ground(it.x, it.y)))))
    };
    let corners = [[least.x, least.y], [least.x, most.y], [most.x, most.y], [most.x, least.y]];
    let tops = [0.0].into_iter().chain(mine.claim.strata.iter().map(|stratum| -stratum.depth.get()));
    html! {
        (shape(corners.map(|[east, north]| seen.at(DVec3::new(east, north, least.z))), "#191c26", "none", 0.0))
        @for (wall, opacity) in corners.windows(2).take(2).zip([0.72, 1.0]) {
            g opacity=(opacity) {
                @for top in tops.clone().filter(|top| *top > least.z) {
                    @let color = ["#3d3a38", "#2f3442", "#222838"][mine.claim.rock_at(top - 1.0) as usize];
                    (shape(along(wall[0], wall[1], top).chain(along(wall[1], wall[0], least.z)), color, "none", 0.0))
                }
                @if let Some(table) = mine.affairs.water.table_ft { (line(along(wall[0], wall[1], table), "#3f6f9c", 1.5)) }
                (line(along(wall[0], wall[1], 0.0), "#5b8546", 5.0))
            }
        }
        g opacity="0.2" {
            (shape(along(corners[1], corners[2], 0.0).chain(along(corners[3], corners[0], 0.0)), "#5b8546", "none", 0.0))
        }
        g opacity="0.3" {
            (line(along(corners[2], corners[3], 0.0).chain(along(corners[3], corners[0], 0.0)), "#7fae62", 1.5))
            (line([0.0, least.z].map(|height| seen.at(DVec3::new(most.x, least.y, height.min(ground(most.x, least.y))))), DUST, 1.0))
        }
    }
}

fn draw_the_workings(view: &PlayersView, seen: &Projection) -> Markup {
    let mine = view.mine();
    let mut parts: Vec<_> =
        mine.own_passages().flat_map(|passage| passage.line_to(passage.dug).map(move |part| (passage, part))).collect();
    parts.sort_by(|one, other| {
        Projection::distance(other.1.floor(0.0)).total_cmp(&Projection::distance(one.1.floor(0.0)))
    });
    let look = |(passage, part): &(&PassageView, Stretch)| {
        let is_on_a_vein = passage.face.is_some() && part.from >= passage.planned;
        let color = if is_on_a_vein { ink_of(Ware::of(mine.deposit_along(passage.id))) } else { "#b98c56".into() };
        (
            [0.0, part.length.get()].map(|into| seen.at(part.floor(into))),
            color,
            (0.6 * passage.size.width_ft * seen.scale).clamp(1.0, 16.0),
        )
    };
    html! {
        g stroke-linecap="round" {
            g opacity="0.13" { @for (ends, color, width) in parts.iter().map(look) { (line(ends, &color, 3.4 * width)) } }
            @for (ends, _, width) in parts.iter().map(look) { (line(ends, NIGHT, width + 3.0)) }
            @for (ends, color, width) in parts.iter().map(look) { (line(ends, &color, width)) }
        }
        @for fall in view.falls_here().filter(|fall| fall.spot.at <= mine.passage(fall.spot.passage).dug) {
            (disc(seen.at(mine.passage(fall.spot.passage).floor_at(fall.spot.at)), 2.2, NIGHT))
        }
    }
}

/// A roof for each building, the headframe, and the names of the veins that gave most.
fn draw_the_names(view: &PlayersView, mountain: &Mountain, seen: &Projection) -> Markup {
    let mine = view.mine();
    let mut veins: Vec<_> = mine.further_veins.iter().zip(&mountain.veins).collect();
    veins
        .sort_by_key(|(vein, _)| std::cmp::Reverse(worth_of(&vein.mined, mine.claim.deposit_of(vein.id), &view.rules)));
    let mut named: Vec<([f64; 2], &str, Ware)> = Vec::new();
    for (vein, known) in veins {
        let [x, y] = seen.at(mine.passage(known.spot.passage).floor_at(known.spot.at));
        if named.len() < MOST_NAMED
            && named.iter().all(|([other_x, other_y], ..)| (other_x - x).abs() > 90.0 || (other_y - y).abs() > 20.0)
        {
            named.push(([x, y], &known.name, Ware::of(mine.claim.deposit_of(vein.id))));
        }
    }
    let plots = mountain
        .buildings
        .iter()
        .filter_map(|built| if let BuildingSite::Plot(plot) = built.site { Some(plot) } else { None });
    let [x, y] = seen.at(DVec3::ZERO);
    html! {
        @for [column, row] in plots {
            @let [x, y] = seen.at(DVec3::new(f64::from(column) * 34.0, f64::from(row) * 55.0 + 25.0, 0.0));
            (shape([[x - 12.0, y], [x - 12.0, y - 11.0], [x, y - 21.0], [x + 12.0, y - 11.0], [x + 12.0, y]], "#8e5a38", NIGHT, 1.5))
            (disc([x, y - 7.0], 2.4, LAMP))
        }
        (line([[x - 11.0, y], [x, y - 36.0], [x + 11.0, y]], LAMP, 3.0))
        (disc([x, y - 34.0], 5.0, LAMP))
        @for ([x, y], name, ware) in named { (words([x, y - 13.0], "middle", 15.0, [&ink_of(ware), NIGHT], name)) }
    }
}

pub fn svg(view: &PlayersView) -> Markup {
    let (mine, seen) = (view.mine(), Projection::of(view.mine()));
    let deepest_ft = mine.own_passages().filter_map(|passage| passage.lowest_ft()).fold(0.0, f64::min);
    let wares: BTreeSet<_> = mine
        .own_passages()
        .filter(|it| it.face.is_some() && it.is_begun())
        .map(|it| Ware::of(mine.deposit_along(it.id)))
        .collect();
    let ending = epilogue(view).map_or(String::new(), |epilogue| format!("{}, in ", epilogue.title));
    let figures = [
        (format!("{} ft", figure(mine.length().get(), 0)), "of workings"),
        (format!("{} ft", figure(-deepest_ft, 0)), "deep"),
        (
            mine.claim.deposits().count().saturating_sub(usize::from(view.mountain.is_some())).to_string(),
            "veins struck",
        ),
        (view.books.sales.rounded().to_string(), "sold"),
        (mine.claim.dead.len().to_string(), agree(mine.claim.dead.len(), "life lost", "lives lost")),
    ];
    sheet(
        SIZE,
        NIGHT,
        html! {
            (shape([[22.0, 22.0], [978.0, 22.0], [978.0, 1228.0], [22.0, 1228.0]], "none", "#6b5328", 2.0))
            (words([500.0, 118.0], "middle", (1500.0 / mine.claim.name.chars().count().max(1) as f64).min(72.0), [LAMP, "none"], &mine.claim.name))
            (words([500.0, 162.0], "middle", 23.0, [CHALK, "none"], &capitalised(format!("{ending}week {}", view.now.week()))))
            (draw_the_block(mine, &seen))
            (draw_the_workings(view, &seen))
            @if let Some(mountain) = &view.mountain { (draw_the_names(view, mountain, &seen)) }
            @for (ware, nth) in wares.iter().zip(0..) {
                @let x = 500.0 + 100.0 * (f64::from(nth) - wares.len() as f64 / 2.0);
                (disc([x + 16.0, 1085.0], 6.0, &ink_of(*ware)))
                (words([x + 28.0, 1090.0], "start", 15.0, [DUST, "none"], ware.name()))
            }
            @for ((figure, caption), nth) in figures.iter().zip(0..) {
                (words([140.0 + 180.0 * f64::from(nth), 1160.0], "middle", 29.0, [CHALK, "none"], figure))
                (words([140.0 + 180.0 * f64::from(nth), 1186.0], "middle", 16.0, [DUST, "none"], caption))
            }
        },
    )
}
