//! The things that many events are drawn with: figures, bands, flames and smoke.

use crate::scene::mesh::canvas::Canvas;
use crate::scene::mesh::course::Frame;
use crate::scene::mesh::palette::{FLAME, GOLD, LAMPLIGHT};
use crate::scene::mesh::visual_rng::{VisualRng, ramp};
use crate::scene::models::beast::draw_beast;
use crate::scene::models::build::Build;
use crate::scene::models::figure::{Action, Figure};
use bevy::prelude::*;
use shiftboss_game::views::Band;
use shiftboss_rules::fight::Creature;

const MOST_OF_A_BAND: u32 = 10;
const MOST_SLAIN: u32 = 3;
const MOST_BEASTS: u32 = 3;

pub fn draw_one(canvas: &mut Canvas, build: Build, id: i64, place: Frame, action: Action) {
    let beat = canvas.seconds * 0.9 + VisualRng::of([100, id]).unit();
    Figure { build, id, place, action, beat, ore: GOLD, underground: false }.draw(&mut canvas.solid);
}

/// A beast that is slain is not drawn.
pub fn draw_a_creature(canvas: &mut Canvas, creature: Creature, id: i64, (place, action): (Frame, Action), beat: f32) {
    match Build::of_creature(creature) {
        Some(build) => Figure { build, id, place, action, beat, ore: GOLD, underground: false }.draw(&mut canvas.solid),
        None if action == Action::Lie => {}
        None => draw_beast(&mut canvas.solid, creature, place, 0.66 * beat),
    }
    if creature == Creature::FireElemental && action != Action::Lie {
        canvas.glow(place.at(0.0, 5.0), 9.0, LAMPLIGHT * 0.6);
    }
}

/// Draws a band, and then its slain. `place` gives a creature's position from its index and the room that it needs.
pub fn draw_band(canvas: &mut Canvas, band: Band, action: Action, place: impl Fn(u32, f32) -> Frame) {
    let (most, room) =
        Build::of_creature(band.creature).map_or((MOST_BEASTS, 9.0), |it| (MOST_OF_A_BAND, 0.45 * it.height.max(5.0)));
    let standing = band.count.min(most);
    for nth in 0..standing + band.slain.min(MOST_SLAIN) {
        let beat = canvas.seconds * 0.9 + VisualRng::of([100, nth.into()]).unit();
        let action = if nth < standing { action } else { Action::Lie };
        draw_a_creature(canvas, band.creature, nth.into(), (place(nth, room), action), beat);
    }
}

pub fn draw_flames(canvas: &mut Canvas, fire: Vec3, size: f32) {
    for tongue in 0..5 {
        let mut rng = VisualRng::of([61, tongue]);
        let root = fire + rng.offset().with_y(0.0) * 0.7 * size;
        let flicker = (canvas.seconds * rng.between(6.0, 11.0) + tongue as f32).sin();
        let color = FLAME * vec3(1.0, rng.between(0.12, 0.5), 0.1);
        canvas.solid.glowing(0.0, |mesher| {
            mesher.shard(root, root + vec3(flicker * 0.2, 2.3 + 0.7 * flicker, 0.0) * size, 1.2 * size, color)
        });
    }
    canvas.lamps.push((fire + Vec3::Y * 2.0 * size).extend(0.8));
    canvas.glow(
        fire + Vec3::Y * size,
        6.5 + 2.0 * size,
        LAMPLIGHT * vec3(0.55, 0.4, 0.25) * (1.0 + 0.08 * (canvas.seconds * 9.0).sin()),
    );
}

pub fn draw_smoke(canvas: &mut Canvas, from: Vec3, height: f32, thickness: f32, color: Vec3) {
    for puff in 0..10 {
        let age = (canvas.seconds * 0.11 + puff as f32 / 10.0).fract();
        let at = from
            + Vec3::Y * height * age
            + canvas.pose.right() * (8.0 * age * age + 0.6 * (age * 9.0 + puff as f32).sin());
        let opacity = (0.33 * thickness).min(0.85) * ramp(0.0, 0.08, age) * (1.0 - age);
        canvas.haze.haze(at, thickness * (1.2 + 3.0 * age), color * opacity, opacity, canvas.pose.rotation());
    }
}
