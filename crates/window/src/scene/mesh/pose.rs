//! Where a camera stands, and which way it looks.

use bevy::prelude::*;

pub const FIELD_OF_VIEW: f32 = 0.5;
pub const FIELD_OF_VIEW_ON_FOOT: f32 = 1.1;

/// The yaw of a camera that looks this way.
pub fn yaw_toward(way: Vec3) -> f32 {
    (-way.x).atan2(-way.z)
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pose {
    pub focus: Vec3,
    /// 0 looks north.
    pub yaw: f32,
    /// 0 is level, and a right angle looks straight down.
    pub pitch: f32,
    pub distance: f32,
}

impl Pose {
    pub fn rotation(self) -> Quat {
        Quat::from_euler(EulerRot::YXZ, self.yaw, -self.pitch, 0.0)
    }

    pub fn eye(self) -> Vec3 {
        self.focus + self.rotation() * Vec3::Z * self.distance
    }

    pub fn right(self) -> Vec3 {
        Quat::from_rotation_y(self.yaw) * Vec3::X
    }

    /// Level, and away from the viewer.
    pub fn back(self) -> Vec3 {
        Vec3::Y.cross(self.right())
    }

    /// Half the height of what is seen at the focus.
    pub fn half_height(self) -> f32 {
        self.distance * (FIELD_OF_VIEW / 2.0).tan()
    }

    pub fn looks_down(self) -> bool {
        self.pitch > 1.05
    }
}
