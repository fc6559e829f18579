//! The creatures that are not shaped like people.

use crate::scene::mesh::course::Frame;
use crate::scene::mesh::mesher::Mesher;
use crate::scene::mesh::palette::{FLAME, hex};
use crate::scene::mesh::visual_rng::VisualRng;
use bevy::prelude::*;
use shiftboss_rules::fight::Creature;
use std::f32::consts::TAU;

const IVORY: Vec3 = hex(0xf2ecd8);

/// `beat` counts the cycles of its movement.
pub fn draw_beast(mesher: &mut Mesher, creature: Creature, place: Frame, beat: f32) {
    let sway = (beat * TAU).sin();
    match creature {
        Creature::Spider => draw_spider(mesher, place, beat),
        Creature::Anhkheg => draw_anhkheg(mesher, place, sway),
        Creature::UmberHulk => draw_umber_hulk(mesher, place, sway),
        Creature::Bulette => draw_bulette(mesher, place, sway),
        _ => draw_elemental(mesher, place, beat),
    }
}

fn draw_eyes(mesher: &mut Mesher, place: Frame, [apart, up, ahead]: [f32; 3], color: Vec3) {
    for side in [-apart, apart] {
        mesher.glowing(0.6, |mesher| {
            mesher.lump(place.point(side, up, ahead), Vec3::splat(0.34), color, VisualRng::of([70]))
        });
    }
}

fn draw_leg(mesher: &mut Mesher, joints: [Vec3; 3], thickness: f32, color: Vec3) {
    mesher.beam(joints[0], joints[1], Vec3::Y, thickness, color);
    mesher.tapered([joints[1], joints[2]], Vec3::X, [Vec2::splat(thickness), Vec2::splat(0.1)], color * 0.8);
}

fn draw_spider(mesher: &mut Mesher, place: Frame, beat: f32) {
    let black = hex(0x3a3040);
    mesher.lump(place.point(0.0, 3.6, -2.6), vec3(2.7, 2.3, 2.7), black, VisualRng::of([71]));
    mesher.lump(place.point(0.0, 5.3, -2.4), vec3(1.3, 0.7, 1.3), hex(0xe03a2a), VisualRng::of([72]));
    mesher.lump(place.point(0.0, 2.7, 0.9), Vec3::splat(1.5), black * 1.4, VisualRng::of([73]));
    draw_eyes(mesher, place, [0.7, 3.3, 2.0], hex(0xff4030));
    for (side, nth) in [-1.0, 1.0].into_iter().flat_map(|side| (0..4).map(move |nth| (side, nth as f32))) {
        let reach = 5.0 - 3.3 * nth + 0.7 * ((beat + nth * 0.5) * TAU).sin();
        draw_leg(
            mesher,
            [
                place.point(side, 2.7, 0.6),
                place.point(side * 2.9, 6.0, reach * 0.6),
                place.point(side * 4.3, 0.0, reach * 1.2),
            ],
            0.45,
            black * 1.5,
        );
    }
}

fn draw_anhkheg(mesher: &mut Mesher, place: Frame, sway: f32) {
    let shell = hex(0xc9982e);
    let joint =
        |nth: f32| place.point(0.0, 1.9 + (0.21 + 0.02 * sway) * (nth - 1.0).max(0.0).powi(2), -6.5 + 2.1 * nth);
    for nth in 0..6_u8 {
        let at = joint(nth.into());
        mesher.lump(
            at,
            Vec3::splat(1.3 + 0.12 * f32::from(nth)),
            shell * if nth % 2 == 0 { 1.0 } else { 0.6 },
            VisualRng::of([74, nth.into()]),
        );
        for side in [-1.0, 1.0].into_iter().filter(|_| (1..4).contains(&nth)) {
            let knee = at + place.right() * side * 2.6 + Vec3::Y;
            draw_leg(mesher, [at, knee, (knee + place.right() * side).with_y(place.floor.y)], 0.4, shell * 0.5);
        }
    }
    for side in [-1.0, 1.0] {
        let head = joint(5.0) + place.right() * side;
        mesher.shard(head, head + place.ahead * 4.0 + Vec3::Y * side * (0.9 + 0.5 * sway), 0.9, hex(0x4a2a18));
        mesher.beam(head, head + Vec3::Y * 3.6 + place.ahead * 1.6, Vec3::X, 0.14, shell);
    }
    draw_eyes(mesher, place, [1.3, joint(5.0).y - place.floor.y + 0.6, 5.1], hex(0x202020));
}

fn draw_umber_hulk(mesher: &mut Mesher, place: Frame, sway: f32) {
    let (shell, across) = (hex(0x6b4226), place.right());
    mesher.lump(place.point(0.0, 5.4, -0.5), vec3(3.0, 3.3, 3.0), shell, VisualRng::of([75]));
    mesher.lump(place.point(0.0, 4.6, 0.9), vec3(2.0, 2.4, 2.0), hex(0xc9a45a), VisualRng::of([76]));
    mesher.lump(place.point(0.0, 7.7, 1.8), Vec3::splat(1.5), shell * 0.7, VisualRng::of([77]));
    draw_eyes(mesher, place, [1.1, 8.1, 2.8], hex(0xc070ff));
    for side in [-1.0, 1.0] {
        mesher.beam(
            place.point(side * 1.4, 0.0, side * 0.8),
            place.point(side * 1.3, 3.4, -0.4),
            across,
            1.6,
            shell * 0.7,
        );
        let (elbow, hand) = (place.point(side * 3.2, 4.8, 1.6), place.point(side * 2.6, 5.0 + 1.6 * sway * side, 4.4));
        mesher.beam(place.point(side * 2.4, 7.0, 0.2), elbow, across, 1.4, shell);
        mesher.beam(elbow, hand, across, 1.6, shell * 1.2);
        mesher.shard(hand, hand + place.ahead * 2.6, 1.3, IVORY);
        mesher.shard(place.point(side * 0.8, 7.2, 2.5), place.point(side * 0.2, 6.4, 5.2), 0.6, IVORY);
    }
}

fn draw_bulette(mesher: &mut Mesher, place: Frame, sway: f32) {
    let (plate, across) = (hex(0x6f8698), place.right());
    let sections = [(-9.0, 2.0, 0.6), (-5.0, 3.4, 4.4), (-1.0, 4.3, 6.4), (2.6, 4.2, 5.8)];
    for (nth, pair) in sections.windows(2).enumerate() {
        let ends = [pair[0], pair[1]].map(|(ahead, up, _)| place.point(0.0, up, ahead));
        mesher.tapered(
            ends,
            across,
            [vec2(1.0, 0.85) * pair[0].2 * 0.9, vec2(1.0, 0.85) * pair[1].2],
            plate * (0.8 + 0.15 * nth as f32),
        );
    }
    mesher.tapered(
        [place.point(0.0, 6.2, -0.6), place.point(0.0, 10.0, -3.0)],
        across,
        [vec2(1.0, 4.6), vec2(0.1, 0.3)],
        plate * 1.4,
    );
    let gape = 0.9 + 0.6 * sway;
    mesher.tapered(
        [place.point(0.0, 5.2, 2.4), place.point(0.0, 4.4 + gape, 8.4)],
        across,
        [vec2(5.4, 3.2), vec2(1.0, 0.6)],
        plate * 1.15,
    );
    mesher.tapered(
        [place.point(0.0, 2.8, 2.4), place.point(0.0, 3.0 - gape, 7.2)],
        across,
        [vec2(4.8, 1.8), vec2(1.2, 0.5)],
        hex(0xb05a5a),
    );
    draw_eyes(mesher, place, [2.3, 5.7, 3.9], hex(0xffd83a));
    for side in [-1.0, 1.0] {
        for ahead in [-4.2, 1.2] {
            mesher.beam(
                place.point(side * 2.6, 0.0, ahead + 0.6),
                place.point(side * 2.3, 3.0, ahead),
                across,
                1.7,
                plate * 0.6,
            );
        }
        for tooth in [4.2, 5.4, 6.6] {
            mesher.shard(
                place.point(side * (3.9 - 0.45 * tooth), 4.4, tooth),
                place.point(side * (3.9 - 0.45 * tooth), 3.0, tooth),
                0.5,
                IVORY,
            );
        }
    }
}

fn draw_elemental(mesher: &mut Mesher, place: Frame, beat: f32) {
    for tongue in 0..22 {
        let mut rng = VisualRng::of([78, tongue]);
        let up = rng.between(0.0, 6.5);
        let wide = 0.5 + 0.36 * up;
        let root = place.point(rng.signed() * wide, up, rng.signed() * wide);
        let lick = ((beat * 2.0 + rng.unit()) * TAU).sin();
        let color = FLAME * vec3(0.5, rng.between(0.08, 0.45), 0.06);
        mesher.glowing(0.0, |mesher| mesher.shard(root, root + vec3(0.4 * lick, 3.2 + 0.7 * lick, 0.0), 1.9, color));
    }
    draw_eyes(mesher, place, [0.9, 7.2, 2.7], Vec3::splat(2.0));
}
