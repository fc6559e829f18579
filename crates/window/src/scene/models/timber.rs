//! Shoring sets: two posts and a cap in a level passage, and a frame in an upright one.

use crate::scene::mesh::course::Frame;
use crate::scene::mesh::mesher::{Mesher, Surface};
use crate::scene::mesh::palette::{self, TIMBER, hex};
use crate::scene::models::tunnel::{Detail, TunnelPiece};
use bevy::prelude::*;
use shiftboss_game::views::{BayId, Material, ShoringSet};
use shiftboss_rules::shoring::LENGTH_FT;

/// The sets that stand in this part of a passage.
pub fn sets<'a>(tunnel: &'a TunnelPiece) -> impl Iterator<Item = (BayId, ShoringSet)> + use<'a> {
    let passage = tunnel.mine.passage(tunnel.passage);
    let row_of = move |row: i64| {
        (0..passage.size.bays_across()).map(move |column| BayId { passage: passage.id, row: row as usize, column })
    };
    let bays = tunnel.every(LENGTH_FT as f32, LENGTH_FT as f32 / 2.0).flat_map(move |(row, _)| row_of(row));
    bays.filter_map(|bay| Some((bay, (*passage.sets.get(passage.place_of(bay))?)?)))
}

pub fn draw_sets(tunnel: &TunnelPiece, mesher: &mut Mesher) {
    let passage = tunnel.mine.passage(tunnel.passage);
    let size = tunnel.size() / vec2(passage.size.bays_across() as f32, 1.0);
    for (bay, set) in sets(tunnel).filter(|_| tunnel.detail < Detail::Distant) {
        let (along, mut rng) = (bay.middle().at.get() as f32, tunnel.rng(3000, passage.place_of(bay) as i64));
        let row = tunnel.frame(along);
        let frame = Frame { floor: row.at((bay.column as f32 + 0.5) * size.x - tunnel.size().x / 2.0, 0.0), ..row };
        let (color, thickness) = if set.material == Material::Stone { (hex(0xbcc0c8), 1.5) } else { (TIMBER, 0.95) };
        let color = color * rng.between(0.78, 1.05);
        mesher.light = tunnel.light(along);
        if tunnel.is_upright(along) {
            let goes_down = tunnel.frame(along + 1.0).floor.y < row.floor.y;
            let is_at_the_foot = goes_down && passage.planned.get() as f32 - along < 9.0;
            draw_square_frame(mesher, frame, size, color, is_at_the_foot);
        } else {
            draw_a_set(tunnel, (frame, along), size, (color, thickness), rng.signed() * 0.2, mesher);
        }
    }
}

/// Cracked slabs hang from each bay that has no set, so that a bare roof is seen to be a danger.
pub fn draw_bare_bays(tunnel: &TunnelPiece, mesher: &mut Mesher) {
    let (passage, size) = (tunnel.mine.passage(tunnel.passage), tunnel.size());
    for (row, along) in tunnel.every(LENGTH_FT as f32, LENGTH_FT as f32 / 2.0).filter(|_| tunnel.detail <= Detail::Fine)
    {
        let bay = BayId { passage: passage.id, row: row as usize, column: 0 };
        if passage.sets.get(passage.place_of(bay)) != Some(&None) || tunnel.is_upright(along) {
            continue;
        }
        let (mut rng, stone) = (tunnel.rng(3500, row), palette::wall(tunnel.mine.claim.site.rock));
        mesher.light = tunnel.light(along);
        for offset in [-3.0, 0.0, 3.0] {
            let (frame, aside) = (tunnel.frame(along + offset), 0.36 * size.x * rng.signed());
            let (slab, fallen) = (tunnel.grounded(frame.at(aside, size.y - 0.3)), frame.at(aside, 0.2));
            mesher.made_of(Surface::Rock, |mesher| {
                mesher.lump(slab, vec3(1.7, 1.1, 1.7) * rng.between(0.7, 1.1), stone * 0.5, rng);
                mesher.lump(fallen, Vec3::splat(rng.between(0.3, 0.8)), stone * 0.8, rng);
            });
        }
    }
}

/// `size` is that of its bay.
fn draw_a_set(
    tunnel: &TunnelPiece,
    (frame, along): (Frame, f32),
    size: Vec2,
    (color, thickness): (Vec3, f32),
    lean: f32,
    mesher: &mut Mesher,
) {
    let (half, height) = (size.x / 2.0, size.y);
    let timber = if tunnel.detail <= Detail::Fine { Mesher::timber } else { Mesher::stick };
    let deck = [-5.0, 5.0].map(|offset| tunnel.frame(along + offset).at(0.0, -0.45));
    if deck.iter().any(|end| end.y > tunnel.layout.surface(*end)) {
        mesher.tapered(deck, frame.right(), [vec2(tunnel.size().x + 0.4, 0.9); 2], TIMBER * 0.9);
    }
    for side in [-1.0, 1.0] {
        let (post, ground) = (frame.at(side * (half - 0.4), -0.1), tunnel.layout.surface(frame.floor));
        timber(mesher, post, frame.point(side * (half * 0.9 - 0.4), height - 1.1, lean), frame.ahead, thickness, color);
        // Over a gorge a set is a trestle, and goes down to the ground.
        if ground < post.y {
            mesher.beam(
                frame.at(side * (half + 2.0), 0.0).with_y(ground - 1.0),
                post,
                frame.ahead,
                thickness,
                color * 0.8,
            );
        }
        if tunnel.detail <= Detail::Fine && half > 3.0 {
            let [low, high] = [(half - 0.8, height - 3.0), (half - 2.6, height - 1.0)]
                .map(|(out, up)| frame.point(side * out, up, lean));
            mesher.timber(low, high, frame.ahead, 0.5, color * 0.8);
        }
    }
    let [left, right] = [-1.0, 1.0].map(|side| frame.point(side * (half + 0.1), height - 0.65, lean));
    timber(mesher, left, right, frame.ahead, 1.1, color * 1.1);
    // Planks lie on the cap and hold the roof, but would hide the passage from above.
    for aside in [-0.72, -0.36, 0.0, 0.36, 0.72].into_iter().filter(|_| tunnel.detail == Detail::Close) {
        let ends =
            [-4.2, 4.2].map(|ahead| frame.point(aside * half + lean, height - 0.2, ahead * (1.0 + aside * lean)));
        mesher.made_of(Surface::Wood(frame.ahead), |mesher| {
            mesher.tapered(ends, frame.right(), [vec2(0.2 * half, 0.22); 2], color * (0.62 + aside * lean))
        });
    }
}

/// Four timbers round an upright passage. At its foot they stand on posts, to leave headroom.
pub fn draw_square_frame(mesher: &mut Mesher, middle: Frame, size: Vec2, color: Vec3, on_posts: bool) {
    let (reach, lift) = (size / 2.0 - 0.5, if on_posts { 4.4 } else { 0.0 });
    let corners =
        [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)].map(|(x, y)| middle.point(x * reach.x, lift, y * reach.y));
    for (nth, corner) in corners.into_iter().enumerate() {
        let way = (corners[(nth + 1) % 4] - corner).normalize_or(middle.ahead) * 0.5;
        mesher.timber(corner - way, corners[(nth + 1) % 4] - way, Vec3::Y, 0.95, color);
        if on_posts {
            mesher.timber(corner - Vec3::Y * (lift + 5.0), corner, middle.ahead, 0.9, color * 0.9);
        }
    }
}
