//! The meshes that are made afresh in each frame.

use crate::scene::mesh::mesher::Mesher;
use crate::scene::mesh::pose::Pose;

pub struct Canvas {
    pub solid: Mesher,
    pub haze: Mesher,
    pub pose: Pose,
    pub seconds: f32,
}
