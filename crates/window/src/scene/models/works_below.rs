//! What has been built in a mountain's workings: pumps, guard posts, the strongroom, the hoist and the tramway's tubs.

use crate::scene::mesh::course::Layout;
use crate::scene::mesh::mesher::{Light, Mesher};
use crate::scene::mesh::palette::{GOLD, IRON, OLD_TIMBER, RUBBLE, STEEL, TIMBER, hex};
use crate::scene::models::tunnel::draw_lantern;
use crate::scene::models::village::draw_a_wheel;
use bevy::prelude::*;
use shiftboss_game::views::Mountain;
use shiftboss_rules::mountain::buildings::Building;

pub fn draw_works_below(mesher: &mut Mesher, mountain: &Mountain, layout: &Layout) {
    for (building, spot) in mountain.buildings.iter().filter_map(|built| Some((built.building, built.site.spot()?))) {
        let frame = layout.frame(spot.passage, spot.at.get() as f32);
        let (at, right) = (|aside: f32, up: f32, ahead: f32| frame.point(aside, up, ahead), frame.right());
        mesher.light = Light::lamp(Vec3::Y + frame.ahead * 0.5, 1.0);
        match building {
            Building::Pump => {
                mesher.turned(at(3.0, 0.0, 0.0), 5.0, [1.3, 1.1], 7, hex(0x4a86b8));
                mesher.beam(at(4.2, 0.0, 0.0), at(4.2, 10.0, 0.0), right, 0.7, IRON);
                mesher.timber(at(3.0, 5.0, -1.0), at(3.0, 6.6, 4.0), right, 0.5, TIMBER);
            }
            Building::GuardPost => {
                for side in [-1.0, 1.0] {
                    mesher.tapered(
                        [at(3.6 * side, 0.0, 0.0), at(3.6 * side, 3.4, 0.0)],
                        right,
                        [vec2(2.6, 1.6), vec2(2.2, 1.0)],
                        RUBBLE,
                    );
                    mesher.shard(at(4.0 * side, 0.0, 1.2), at(3.6 * side, 8.5, 1.2), 0.5, STEEL);
                }
                draw_lantern(mesher, at(3.6, 3.5, 0.0));
            }
            Building::Strongroom => {
                for (aside, ahead) in [(-3.2, -2.0), (-3.2, 1.6), (3.2, 0.0)] {
                    mesher.tapered(
                        [at(aside, 0.0, ahead), at(aside, 2.4, ahead)],
                        right,
                        [vec2(2.2, 3.2); 2],
                        OLD_TIMBER,
                    );
                    mesher.tapered(
                        [at(aside, 0.0, ahead), at(aside, 2.5, ahead)],
                        right,
                        [vec2(2.3, 0.6); 2],
                        GOLD * 0.7,
                    );
                }
            }
            Building::Hoist => draw_a_wheel(mesher, frame.floor, right, 4.0, TIMBER),
            _ => {
                for ahead in [-2.4, 2.4] {
                    mesher.tapered(
                        [at(0.0, 0.8, ahead), at(0.0, 3.4, ahead)],
                        right,
                        [vec2(2.4, 3.2), vec2(3.0, 4.0)],
                        IRON,
                    );
                }
            }
        }
    }
}
