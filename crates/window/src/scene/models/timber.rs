//! Shoring sets: two posts and a cap in a drift, and a frame in the shaft.

use crate::scene::mesh::course::HALF_WIDTH;
use crate::scene::mesh::mesher::Mesher;
use crate::scene::mesh::palette::{TIMBER, hex};
use crate::scene::models::tunnel::{Detail, TunnelPiece};
use bevy::prelude::*;
use shiftboss_game::views::{Material, PassageId};
use shiftboss_rules::shoring::LENGTH_FT;

/// The sets that stand in this stretch: each length's number and its middle.
pub fn sets(tunnel: &TunnelPiece) -> impl Iterator<Item = (i64, f32)> {
    let sets = &tunnel.mine.passage(tunnel.passage).sets;
    tunnel
        .every(LENGTH_FT as f32, LENGTH_FT as f32 / 2.0)
        .filter(|(nth, _)| sets.get(*nth as usize).is_some_and(Option::is_some))
}

pub fn draw_sets(tunnel: &TunnelPiece, mesher: &mut Mesher) {
    for (nth, along) in sets(tunnel).filter(|_| tunnel.detail < Detail::Distant) {
        let (frame, mut rng) = (tunnel.frame(along), tunnel.rng(3000, nth));
        let of_stone =
            tunnel.mine.passage(tunnel.passage).sets[nth as usize].is_some_and(|set| set.material == Material::Stone);
        let (color, thickness) = if of_stone { (hex(0xbcc0c8), 1.5) } else { (TIMBER, 0.95) };
        let color = color * rng.between(0.78, 1.05);
        mesher.light = tunnel.light(along);
        if tunnel.passage == PassageId::SHAFT {
            draw_square_frame(mesher, frame.floor, frame.ahead, color, tunnel.layout.depth - along < 9.0);
            continue;
        }
        let lean = rng.signed() * 0.2;
        let deck = [-5.0, 5.0].map(|offset| tunnel.frame(along + offset).at(0.0, -0.45));
        if deck.iter().any(|end| end.y > tunnel.layout.surface(*end)) {
            mesher.tapered(deck, frame.right(), [vec2(10.4, 0.9); 2], TIMBER * 0.9);
        }
        for side in [-1.0, 1.0] {
            mesher.beam(frame.at(side * 4.6, -0.1), frame.point(side * 4.1, 8.9, lean), frame.ahead, thickness, color);
            // Over a gorge a set is a trestle, and goes down to the ground.
            let (post, ground) = (frame.at(side * 4.6, 0.0), tunnel.layout.surface(frame.floor));
            if ground < post.y {
                mesher.beam(frame.at(side * 7.0, 0.0).with_y(ground - 1.0), post, frame.ahead, thickness, color * 0.8);
            }
            if tunnel.detail == Detail::Fine {
                mesher.beam(
                    frame.point(side * 4.2, 7.0, lean),
                    frame.point(side * 2.4, 9.0, lean),
                    frame.ahead,
                    0.5,
                    color * 0.8,
                );
            }
        }
        mesher.beam(frame.point(-5.1, 9.35, lean), frame.point(5.1, 9.35, lean), frame.ahead, 1.1, color * 1.1);
    }
}

/// Four timbers round the shaft. At its foot they stand on posts, to leave headroom.
pub fn draw_square_frame(mesher: &mut Mesher, middle: Vec3, axis: Vec3, color: Vec3, on_posts: bool) {
    let (side, reach) = (axis.cross(Vec3::Y), HALF_WIDTH - 0.5);
    let level = middle + Vec3::Y * if on_posts { 4.4 } else { 0.0 };
    for (out, along) in [(axis, side), (side, -axis), (-axis, -side), (-side, axis)] {
        mesher.beam(
            level + out * reach - along * (reach + 0.5),
            level + out * reach + along * (reach - 0.5),
            Vec3::Y,
            0.95,
            color,
        );
        if on_posts {
            let post = (out + along) * reach;
            mesher.beam(middle + post - Vec3::Y * 5.0, level + post, axis, 0.9, color * 0.9);
        }
    }
}
