//! The meshes that are made afresh in each frame.

use crate::scene::mesh::mesher::{Light, Mesher};
use crate::scene::mesh::pose::Pose;
use bevy::prelude::*;

pub struct Canvas {
    pub solid: Mesher,
    pub haze: Mesher,
    /// Those who show through the rubble that they are under.
    pub buried: Mesher,
    /// The flames that throw shadows, each with its strength.
    pub lamps: Vec<Vec4>,
    /// The foot and the height of each upright thing that has a shadow.
    pub blockers: Vec<Vec4>,
    pub pose: Pose,
    pub seconds: f32,
}

impl Canvas {
    pub fn new(light: Light, pose: Pose, seconds: f32) -> Self {
        let (solid, haze, buried) = (Mesher::lit(light), Mesher::lit(Light::NONE), Mesher::lit(light));
        Self { solid, haze, buried, lamps: Vec::new(), blockers: Vec::new(), pose, seconds }
    }

    pub fn glow(&mut self, at: Vec3, radius: f32, color: Vec3) {
        // It is moved toward the viewer, so that no wall clips it. From close by it is kept from filling the picture.
        let (facing, to_the_eye) = (self.pose.rotation(), self.pose.eye() - at);
        let radius = radius.min(0.16 * to_the_eye.length());
        self.haze.haze(at + to_the_eye.normalize_or_zero() * radius, radius, color, 0.0, facing);
    }
}
