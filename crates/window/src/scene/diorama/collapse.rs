//! A cave-in that is being shown, and how far it has got.

use crate::scene::diorama::Diorama;
use crate::scene::mesh::mesher::Mesher;
use crate::scene::mesh::palette::hex;
use crate::scene::mesh::visual_rng::ramp;
use crate::scene::models::rubble::{pieces, rubble_light, span_of};
use crate::scene::models::tunnel::{Detail, TunnelPiece};
use bevy::prelude::*;
use shiftboss_game::views::{Fall, PassageId};
use std::ops::Range;

/// The delay before rock falls, which gives the camera time to arrive.
pub const WARNING_SECONDS: f32 = 0.9;

pub const FALLING_SECONDS: f32 = 1.9;

pub const DUST_SECONDS: f32 = 5.0;

#[derive(Clone, Copy)]
pub struct Collapse {
    pub fall: Fall,
    pub seconds: f32,
}

impl Collapse {
    /// The time into the collapse that a screenshot shows.
    pub const HEIGHT_SECONDS: f32 = WARNING_SECONDS + 1.05;

    pub fn is_over(&self) -> bool {
        self.seconds > WARNING_SECONDS + DUST_SECONDS
    }

    pub fn has_landed(&self) -> bool {
        self.seconds > WARNING_SECONDS + FALLING_SECONDS
    }

    /// The part of a passage whose rubble has not yet come to rest.
    pub fn in_the_air(&self, passage: PassageId) -> Range<f32> {
        if passage == self.fall.heap.passage && !self.has_landed() { span_of(&self.fall.heap) } else { 0.0..0.0 }
    }

    /// How far the camera is shaken just now, in feet.
    pub fn rumble(&self) -> Vec3 {
        let strength = ramp(0.0, WARNING_SECONDS + 0.4, self.seconds)
            * ramp(WARNING_SECONDS + 2.6, WARNING_SECONDS + 1.0, self.seconds);
        vec3((self.seconds * 47.0).sin(), (self.seconds * 61.0).sin(), (self.seconds * 37.0).sin()) * 0.4 * strength
    }

    pub fn draw(&self, diorama: &Diorama, solid: &mut Mesher, haze: &mut Mesher, facing: Quat) {
        let Fall { heap, spot, .. } = self.fall;
        let span = span_of(&heap);
        let stretch = TunnelPiece {
            mine: diorama.mine(),
            layout: &diorama.layout,
            passage: heap.passage,
            span: span.clone(),
            detail: Detail::Fine,
        };
        let since = self.seconds - WARNING_SECONDS;
        // The fall starts at the rolled spot, and spreads outward from it.
        let delay = |along: f32| 0.6 * (along - spot.at.get() as f32).abs() / (span.end - span.start).max(1.0);
        for mut piece in
            pieces(&stretch, &heap, &[self.fall].into_iter().collect()).into_iter().filter(|_| !self.has_landed())
        {
            let mut rng = piece.rng;
            let falling = since - delay(piece.along) - 0.75 * piece.layer - rng.between(0.0, 0.15);
            if falling > 0.0 {
                let drop = (13.0 - 13.0 * piece.layer).max(2.0) * (1.0 - (falling / 0.42).min(1.0).powi(2));
                solid.light = rubble_light(&stretch, piece.along);
                piece.at = stretch.grounded(piece.at + Vec3::Y * drop);
                piece.draw(solid, piece.at);
            }
        }
        for (nth, along) in stretch.every(1.1, 0.0) {
            let (mut rng, frame) = (stretch.rng(5000, nth), stretch.frame(along));
            let trickle = (self.seconds * rng.between(1.2, 2.0) + rng.unit()).fract();
            if since < FALLING_SECONDS + 1.0 {
                let grit = frame.point(rng.signed() * 5.0, 10.0 - 10.0 * trickle * trickle, rng.signed() * 6.0);
                solid.lump(grit, Vec3::splat(rng.between(0.15, 0.5)), hex(0xb5a898), rng);
            }
            let age = ((since - delay(along) - 0.3) / (DUST_SECONDS - 1.0)).clamp(0.0, 1.0);
            let spread = 1.0 - (1.0 - age).powi(4);
            let blown = along + (along - span.start.midpoint(span.end)).signum() * rng.between(0.0, 20.0) * spread;
            let blown = blown.clamp(0.0, diorama.layout.shown(heap.passage));
            let at = diorama.layout.middle(heap.passage, blown)
                + rng.offset() * 2.8
                + Vec3::Y * (2.5 * age - 1.8)
                + facing * Vec3::Z * 6.5;
            let opacity = 0.46 * ramp(0.0, 0.06, age) * (1.0 - age).powi(2);
            haze.haze(
                at,
                rng.between(3.0, 6.0) * (0.5 + spread),
                hex(0xcdb08c) * rng.between(0.55, 1.0) * opacity,
                opacity,
                facing,
            );
        }
    }
}
