//! Randomness for visuals. It depends only on position, so a rebuilt mesh looks the same.

use bevy::prelude::*;
use noise::{NoiseFn, Perlin};
use shiftboss_rules::scramble::scramble;
use std::sync::LazyLock;

/// A uniform random generator, seeded from a few integers.
#[derive(Clone, Copy)]
pub struct VisualRng(u64);

impl VisualRng {
    pub fn of<const N: usize>(keys: [i64; N]) -> Self {
        Self(keys.iter().fold(0x9e37_79b9, |mixed, &key| scramble(mixed ^ key as u64).wrapping_add(1)))
    }

    /// From 0 to 1.
    pub fn unit(&mut self) -> f32 {
        self.0 = scramble(self.0.wrapping_add(0x9e37_79b9_7f4a_7c15));
        (self.0 >> 40) as f32 / (1 << 24) as f32
    }

    pub fn between(&mut self, low: f32, high: f32) -> f32 {
        low + (high - low) * self.unit()
    }

    /// From -1 to 1.
    pub fn signed(&mut self) -> f32 {
        self.between(-1.0, 1.0)
    }

    pub fn offset(&mut self) -> Vec3 {
        Vec3::new(self.signed(), self.signed(), self.signed())
    }

    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[(self.unit() * choices.len() as f32) as usize % choices.len()]
    }
}

/// Perlin noise from about -1 to 1, with features about `size` feet across.
pub fn swell(at: Vec2, size: f32, seed: u64) -> f32 {
    static PERLIN: LazyLock<Perlin> = LazyLock::new(|| Perlin::new(1));
    let shift = (seed % 997) as f64 * 1.37 + 0.5;
    PERLIN.get([f64::from(at.x / size) + shift, f64::from(at.y / size) - 0.7 * shift]) as f32
}

/// Smoothstep: 0 at `from` and 1 at `to`. `from` may be the greater.
pub fn ramp(from: f32, to: f32, at: f32) -> f32 {
    let share = ((at - from) / (to - from)).clamp(0.0, 1.0);
    share * share * (3.0 - 2.0 * share)
}
