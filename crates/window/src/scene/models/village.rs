//! A mountain's village, and the woods round it, which thin as timber is felled.

use super::trees::draw_growth;
use crate::scene::mesh::course::{Frame, Layout};
use crate::scene::mesh::mesher::Mesher;
use crate::scene::mesh::outdoors::Outdoors;
use crate::scene::mesh::palette;
use crate::scene::mesh::palette::{FLAME, IRON, OLD_TIMBER, TIMBER, hex};
use crate::scene::mesh::visual_rng::VisualRng;
use crate::scene::models::buildings::{draw_bunkhouse, draw_mule};
use crate::scene::models::cut::Cut;
use bevy::prelude::*;
use shiftboss_game::PlayersView;
use shiftboss_game::views::{BuildingSite, Built, PLOT_FT, woods_left};
use shiftboss_rules::mountain::buildings::Building;
use std::f32::consts::TAU;

/// The share of the ground that is wooded before any is felled.
const WOODED: f32 = 0.62;

/// All that it is drawn from, so that it is built again only when this changes.
#[derive(Clone, PartialEq)]
pub struct Village {
    pub houses: Vec<(Building, [i32; 2])>,
    /// In twentieths.
    woods_left: u8,
}

impl Village {
    pub fn of(view: &PlayersView) -> Option<Self> {
        let house =
            |built: &Built| if let BuildingSite::Plot(plot) = built.site { Some((built.building, plot)) } else { None };
        let houses = view.mountain.as_ref()?.buildings.iter().filter_map(house).collect();
        Some(Self { houses, woods_left: (20.0 * woods_left(view.mine().shoring.sets_stood, &view.rules)).ceil() as u8 })
    }

    pub fn draw_growth(&self, mesher: &mut Mesher, at: Vec3, size: f32, outdoors: Outdoors, mut rng: VisualRng) {
        match rng.unit() / WOODED {
            1.0.. => {}
            rank if rank < f32::from(self.woods_left) / 20.0 => {
                draw_growth(mesher, at, size, (outdoors, f32::INFINITY), rng)
            }
            _ => mesher.turned(at, 1.6 * size, [0.9 * size, 0.75 * size], 4, hex(0xd8b884)),
        }
    }

    /// From far off the houses are drawn larger, as the trees are.
    pub fn draw(&self, mesher: &mut Mesher, cut: &Cut, layout: &Layout, scale: f32) {
        for (nth, &(building, plot)) in self.houses.iter().enumerate() {
            let (place, first) = (cut.plot(plot, layout), mesher.positions.len());
            let turned =
                Frame::level(place.floor, Quat::from_rotation_y([0.35, -0.2, 0.1, -0.4][nth % 4]) * place.ahead);
            draw_a_house(mesher, building, turned);
            mesher.positions[first..]
                .iter_mut()
                .for_each(|corner| *corner = place.floor + (*corner - place.floor) * scale.sqrt().clamp(1.15, 1.6));
        }
    }
}

/// Walls under a gable that faces the viewer, with a lit door.
fn draw_a_hall(mesher: &mut Mesher, house: Frame, [half, eaves]: [f32; 2], [walls, roof]: [Vec3; 2]) {
    mesher.tapered([house.floor, house.at(0.0, eaves)], house.right(), [vec2(2.0 * half, 12.0); 2], walls);
    let ridge = eaves + 0.8 * half;
    for side in [-1.0, 1.0] {
        mesher.tapered(
            [house.at(0.0, ridge), house.at(side * (half + 1.2), eaves - 0.9)],
            house.ahead,
            [vec2(14.0, 0.6); 2],
            roof,
        );
        let foot = |aside: f32| house.point(aside * side, eaves, 6.0 * side);
        mesher.facet([foot(half), foot(-half), house.point(0.0, ridge, 6.0 * side)], walls * 0.85);
    }
    let door = [0.0, 6.0].map(|up| house.point(0.0, up, 6.1));
    mesher.glowing(0.0, |mesher| mesher.tapered(door, house.right(), [vec2(3.0, 0.4); 2], FLAME * 0.3));
}

pub(super) fn draw_a_wheel(mesher: &mut Mesher, hub: Vec3, across: Vec3, radius: f32, color: Vec3) {
    let rim = |spoke: u8| {
        let turn = Vec2::from_angle(TAU * f32::from(spoke) / 8.0) * radius;
        hub + across * turn.x + Vec3::Y * turn.y
    };
    for spoke in 0..8 {
        mesher.beam(rim(spoke), rim(spoke + 1), across.cross(Vec3::Y), 0.2 * radius, color);
        if spoke < 4 {
            mesher.beam(rim(spoke), rim(spoke + 4), across.cross(Vec3::Y), 0.1 * radius, color);
        }
    }
}

fn draw_a_house(mesher: &mut Mesher, building: Building, house: Frame) {
    let (stone, plaster, slate, tile, thatch) =
        (hex(0x9a968e), hex(0xe6dcc4), hex(0x4f6a78), hex(0x9e4a30), hex(0xc9a85a));
    let mut hall = |size, colors| draw_a_hall(mesher, house, size, colors);
    match building {
        Building::Smelter => {
            hall([7.0, 8.0], [stone, slate]);
            mesher.turned(house.at(9.5, 0.0), 28.0, [3.4, 1.7], 6, hex(0x8a5440));
            mesher.glowing(0.3, |mesher| mesher.shard(house.at(9.5, 27.0), house.at(9.5, 33.0), 2.6, FLAME));
        }
        Building::WeighHouse => {
            hall([6.5, 13.0], [plaster, tile]);
            mesher.beam(house.point(-5.0, 11.0, 7.5), house.point(5.0, 11.0, 7.5), Vec3::Y, 0.6, IRON);
            for side in [-4.6, 4.6] {
                mesher.turned(house.point(side, 7.0, 7.5), 4.0, [1.8, 0.0], 5, palette::GOLD * 0.7);
            }
        }
        Building::Stable => {
            hall([8.0, 6.5], [TIMBER, thatch]);
            draw_mule(mesher, Frame::level(house.point(7.0, 0.0, 9.0), house.right()));
        }
        Building::Sawmill => {
            hall([6.5, 8.0], [OLD_TIMBER * 1.5, slate]);
            draw_a_wheel(mesher, house.point(9.0, 6.0, 6.5), house.right(), 6.0, TIMBER);
        }
        Building::Tavern => {
            hall([8.0, 12.0], [plaster, thatch]);
            for side in [-4.6, 4.6] {
                let window = [7.5, 10.5].map(|up| house.point(side, up, 6.1));
                mesher.glowing(0.0, |mesher| mesher.tapered(window, house.right(), [vec2(3.0, 0.4); 2], FLAME * 0.4));
                mesher.turned(house.point(side, 0.0, 8.0), 3.0, [1.4, 1.3], 6, TIMBER);
            }
        }
        Building::Smithy => {
            hall([6.0, 7.0], [stone * 0.7, tile]);
            mesher.beam(house.at(-7.0, 0.0), house.at(-7.0, 16.0), house.right(), 3.0, stone);
            mesher.tapered(
                [house.point(5.0, 0.0, 8.5), house.point(5.0, 3.0, 8.5)],
                house.right(),
                [vec2(1.4, 1.4), vec2(4.0, 1.6)],
                IRON,
            );
        }
        Building::Cutter => {
            hall([5.0, 11.0], [hex(0x7fa0b8), slate]);
            mesher.glowing(1.0, |mesher| {
                mesher.shard(house.point(0.0, 7.5, 7.0), house.point(0.0, 12.5, 7.0), 3.4, hex(0xae6bf2))
            });
        }
        Building::Infirmary => {
            hall([7.5, 7.5], [Vec3::splat(0.95), hex(0x4f8a5c)]);
            mesher.turned(house.at(0.0, 13.0), 6.0, [1.8, 0.0], 4, palette::GOLD * 0.6);
        }
        _ => draw_bunkhouse(mesher, house, [slate, tile, thatch][(house.floor.x.abs() / PLOT_FT) as usize % 3]),
    }
}
