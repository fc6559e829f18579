//! Builds faceted meshes with their light baked in.

use crate::scene::mesh::palette::LAMPLIGHT;
use crate::scene::mesh::pose::FIELD_OF_VIEW;
use crate::scene::mesh::visual_rng::VisualRng;
use bevy::asset::RenderAssetUsages;
use bevy::mesh::PrimitiveTopology;
use bevy::prelude::*;
use std::f32::consts::TAU;

/// The light that falls on a small thing.
#[derive(Clone, Copy)]
pub struct Light {
    pub fill: Vec3,
    pub key: Vec3,
    /// Toward the key light.
    pub from: Vec3,
}

impl Light {
    pub const NONE: Self = Self { fill: Vec3::ONE, key: Vec3::ZERO, from: Vec3::Y };

    pub fn lamp(from: Vec3, strength: f32) -> Self {
        Self {
            fill: Vec3::new(0.50, 0.40, 0.31) * strength,
            key: LAMPLIGHT * strength,
            from: from.normalize_or(Vec3::Y),
        }
    }

    pub fn on(self, normal: Vec3) -> Vec3 {
        // Wrap lighting, so that sides turned from the light still differ in shade.
        self.fill + self.key * ((normal.dot(self.from) + 0.35) / 1.35).max(0.0)
    }
}

#[derive(Clone)]
pub struct Mesher {
    pub positions: Vec<Vec3>,
    colors: Vec<Vec4>,
    pub light: Light,
    /// Of the next shapes.
    surface: Surface,
}

/// What a shape is made of, for the grain that the shader gives it.
#[derive(Clone, Copy)]
pub enum Surface {
    Smooth,
    /// How much it twinkles, from 0 to 1.
    Glinting(f32),
    /// Ore in its rock, seen from close by.
    Seam,
    Rock,
    WetRock,
    /// With its grain running this way.
    Wood(Vec3),
}

impl Surface {
    /// As `paint.wgsl` reads it from a vertex's alpha.
    fn code(self) -> f32 {
        match self {
            Self::Smooth => 0.0,
            Self::Glinting(glint) => glint,
            Self::Seam => 1.01,
            Self::Rock => -1.0,
            Self::WetRock => -2.0,
            Self::Wood(grain) if grain.y.abs() > grain.xz().length() => -3.0,
            Self::Wood(grain) => -4.0 - (grain.xz().to_angle() / TAU).rem_euclid(1.0),
        }
    }
}

impl Mesher {
    pub fn lit(light: Light) -> Self {
        Self { positions: Vec::new(), colors: Vec::new(), light, surface: Surface::Smooth }
    }

    /// Back-face culling, for a mesh that is seen only from `eye`.
    pub fn seen_from(self, eye: Vec3) -> Self {
        self.keeping(|[a, b, c]| (b - a).cross(c - a).dot(eye - a) > 0.0)
    }

    /// As `seen_from`, for an eye that may yet move by this share of its distance.
    pub fn seen_from_near(self, eye: Vec3, leeway: f32) -> Self {
        self.keeping(|corners| normal(corners).dot((eye - corners[0]).normalize_or_zero()) > -leeway)
    }

    /// Leaves out each triangle that is under a pixel, at this distance in a window 720 pixels high.
    pub fn without_specks(self, distance_ft: impl Fn(Vec3) -> f32) -> Self {
        let pixel = (FIELD_OF_VIEW / 2.0).tan() / 360.0;
        self.keeping(|[a, b, c]| (b - a).cross(c - a).length() / 2.0 > (pixel * distance_ft(a)).powi(2))
    }

    pub fn keeping(mut self, is_wanted: impl Fn([Vec3; 3]) -> bool) -> Self {
        let mut kept = 0;
        for first in (0..self.positions.len()).step_by(3) {
            if is_wanted([0, 1, 2].map(|corner| self.positions[first + corner])) {
                self.positions.copy_within(first..first + 3, kept);
                self.colors.copy_within(first..first + 3, kept);
                kept += 3;
            }
        }
        self.positions.truncate(kept);
        self.colors.truncate(kept);
        self
    }

    pub fn append(&mut self, other: Self) {
        self.positions.extend(other.positions);
        self.colors.extend(other.colors);
    }

    /// Multiplies the colour of each vertex from index `first` on by `share` of its position.
    pub fn dim_from(&mut self, first: usize, share: impl Fn(Vec3) -> f32) {
        for (at, color) in self.positions.iter().zip(&mut self.colors).skip(first) {
            *color = (color.xyz() * share(*at)).extend(color.w);
        }
    }

    pub fn into_mesh(self) -> Option<Mesh> {
        (!self.positions.is_empty()).then(|| {
            Mesh::new(PrimitiveTopology::TriangleList, RenderAssetUsages::default())
                .with_inserted_attribute(Mesh::ATTRIBUTE_POSITION, self.positions)
                .with_inserted_attribute(Mesh::ATTRIBUTE_COLOR, self.colors)
        })
    }

    /// A triangle with its colours as given. It is seen from the side on which its corners run anticlockwise.
    pub fn painted(&mut self, corners: [Vec3; 3], colors: [Vec3; 3]) {
        self.positions.extend(corners);
        let code = self.surface.code();
        self.colors.extend(colors.map(|color| color.extend(code)));
    }

    pub fn painted_quad(&mut self, [a, b, c, d]: [Vec3; 4], colors: [Vec3; 4]) {
        self.painted([a, b, c], [colors[0], colors[1], colors[2]]);
        self.painted([a, c, d], [colors[0], colors[2], colors[3]]);
    }

    pub fn facet(&mut self, corners: [Vec3; 3], color: Vec3) {
        self.painted(corners, [color * self.light.on(normal(corners)); 3]);
    }

    pub fn quad(&mut self, [a, b, c, d]: [Vec3; 4], color: Vec3) {
        self.painted_quad([a, b, c, d], [color * self.light.on(normal([a, b, c])); 4]);
    }

    /// Shapes that give their own light.
    pub fn glowing(&mut self, glint: f32, draw: impl FnOnce(&mut Self)) {
        let glow = Light { fill: Vec3::splat(0.62), key: Vec3::splat(0.55), ..self.light };
        let light = std::mem::replace(&mut self.light, glow);
        self.made_of(Surface::Glinting(glint), draw);
        self.light = light;
    }

    pub fn made_of(&mut self, surface: Surface, draw: impl FnOnce(&mut Self)) {
        let before = std::mem::replace(&mut self.surface, surface);
        draw(self);
        self.surface = before;
    }

    /// A beam of wood.
    pub fn timber(&mut self, from: Vec3, to: Vec3, across: Vec3, thickness: f32, color: Vec3) {
        self.made_of(Surface::Wood(to - from), |mesher| mesher.beam(from, to, across, thickness, color));
    }

    /// A four-sided beam between two points. `sizes` is each end's cross-section, with x along `across`.
    pub fn tapered(&mut self, ends: [Vec3; 2], across: Vec3, sizes: [Vec2; 2], color: Vec3) {
        let along = (ends[1] - ends[0]).normalize_or(Vec3::Y);
        let x = across.reject_from_normalized(along).try_normalize().unwrap_or_else(|| along.any_orthonormal_vector());
        let y = along.cross(x);
        let corners = |end: usize| {
            [(-0.5, -0.5), (0.5, -0.5), (0.5, 0.5), (-0.5, 0.5)]
                .map(|(u, v)| ends[end] + x * u * sizes[end].x + y * v * sizes[end].y)
        };
        let (start, end) = (corners(0), corners(1));
        for side in 0..4 {
            let next = (side + 1) % 4;
            self.quad([start[side], start[next], end[next], end[side]], color);
        }
        self.quad(end, color);
        self.quad([start[3], start[2], start[1], start[0]], color);
    }

    pub fn beam(&mut self, from: Vec3, to: Vec3, across: Vec3, thickness: f32, color: Vec3) {
        self.tapered([from, to], across, [Vec2::splat(thickness); 2], color);
    }

    /// A beam that is too far off to need more than three sides, or any ends.
    pub fn stick(&mut self, from: Vec3, to: Vec3, across: Vec3, thickness: f32, color: Vec3) {
        let (x, y) = (across * thickness, (to - from).normalize_or(Vec3::Y).cross(across) * thickness);
        let corners = [y * 0.7, -x * 0.6 - y * 0.35, x * 0.6 - y * 0.35];
        for (one, next) in [(0, 1), (1, 2), (2, 0)].map(|(one, next)| (corners[one], corners[next])) {
            self.quad([from + one, from + next, to + next, to + one], color);
        }
    }

    /// An upright round piece. With a top radius of 0 it is a cone.
    pub fn turned(&mut self, base: Vec3, height: f32, [bottom, top]: [f32; 2], sides: u32, color: Vec3) {
        let rim = |side: u32, radius: f32, y: f32| {
            let (sin, cos) = (TAU * side as f32 / sides as f32 + base.x).sin_cos();
            base + Vec3::new(sin * radius, y, cos * radius)
        };
        for side in 0..sides {
            let (a, b, c, d) = (
                rim(side, bottom, 0.0),
                rim(side + 1, bottom, 0.0),
                rim(side + 1, top, height),
                rim(side, top, height),
            );
            self.facet([a, b, c], color);
            if top > 0.0 {
                self.facet([a, c, d], color);
                self.facet([d, c, base + Vec3::Y * height], color);
            }
        }
    }

    /// A rough stone, bush or heap: a ring of five above a ring of five, between two points.
    pub fn lump(&mut self, centre: Vec3, radii: Vec3, color: Vec3, mut rng: VisualRng) {
        let turn = Quat::from_scaled_axis(rng.offset() * Vec3::new(0.5, 3.0, 0.5));
        let mut point = |unit: Vec3| centre + turn * unit * rng.between(0.8, 1.15) * radii;
        let mut ring = |y: f32, twist: f32| -> [Vec3; 5] {
            std::array::from_fn(|nth| {
                let (sin, cos) = (TAU * (nth as f32 + twist) / 5.0).sin_cos();
                point(Vec3::new(sin * 0.9, y, cos * 0.9))
            })
        };
        let (upper, lower) = (ring(0.45, 0.0), ring(-0.45, 0.5));
        let (top, bottom) = (point(Vec3::Y * 0.9), point(Vec3::NEG_Y * 0.9));
        for nth in 0..5 {
            let next = (nth + 1) % 5;
            self.facet([top, upper[nth], upper[next]], color);
            self.facet([upper[nth], lower[nth], upper[next]], color);
            self.facet([upper[next], lower[nth], lower[next]], color);
            self.facet([bottom, lower[next], lower[nth]], color);
        }
    }

    /// A four-sided point: a crystal, a nugget, a flame.
    pub fn shard(&mut self, base: Vec3, tip: Vec3, width: f32, color: Vec3) {
        let (x, y) = (tip - base).normalize_or(Vec3::Y).any_orthonormal_pair();
        let waist = [x, y, -x, -y].map(|side| base.lerp(tip, 0.4) + side * width / 2.0);
        for nth in 0..4 {
            self.facet([waist[nth], waist[(nth + 1) % 4], tip], color);
            self.facet([waist[(nth + 1) % 4], waist[nth], base], color);
        }
    }

    /// A sheet that can be seen through, for a mesh of haze.
    pub fn veil(&mut self, corners: [Vec3; 4], colors: [Vec3; 4], opacity: f32) {
        for nth in [0, 1, 2, 0, 2, 3] {
            self.positions.push(corners[nth]);
            self.colors.push((colors[nth] * opacity).extend(opacity));
        }
    }

    /// A soft round patch that faces the viewer. With no opacity it only adds light.
    pub fn haze(&mut self, centre: Vec3, radius: f32, color: Vec3, opacity: f32, facing: Quat) {
        const SIDES: u32 = 10;
        let rim = |side: u32, share: f32| {
            centre + facing * (Vec2::from_angle(TAU * side as f32 / SIDES as f32) * radius * share).extend(0.0)
        };
        let heart = color.extend(opacity);
        let shoulder = heart * if opacity > 0.0 { 0.62 } else { 0.25 };
        for side in 0..SIDES {
            let (a, b, c, d) = (rim(side, 0.45), rim(side + 1, 0.45), rim(side + 1, 1.0), rim(side, 1.0));
            self.positions.extend([centre, a, b, a, d, c, a, c, b]);
            self.colors.extend([
                heart,
                shoulder,
                shoulder,
                shoulder,
                Vec4::ZERO,
                Vec4::ZERO,
                shoulder,
                Vec4::ZERO,
                shoulder,
            ]);
        }
    }
}

pub fn normal([a, b, c]: [Vec3; 3]) -> Vec3 {
    (b - a).cross(c - a).normalize_or(Vec3::Y)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_small_thing_is_left_out_from_far_off_and_a_large_one_is_kept() {
        let mut mesher = Mesher::lit(Light::NONE);
        for size in [0.5, 20.0] {
            mesher.beam(Vec3::ZERO, Vec3::Y * size, Vec3::X, size, Vec3::ONE);
        }
        let triangles_from = |feet: f32| mesher.clone().without_specks(|_| feet).positions.len() / 3;
        assert_eq!([50.0, 2000.0].map(triangles_from), [24, 12]);
    }
}
