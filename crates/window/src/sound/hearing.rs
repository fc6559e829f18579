//! How loud a sound is in each ear, from where the camera is.

use crate::scene::rig::Rig;
use bevy::prelude::*;

/// A walker hears a sound at half its strength from this far.
const ON_FOOT_FT: f32 = 28.0;
/// The cutaway hears what it looks at in full from this near, and less from further off.
const IN_FULL_FT: f32 = 170.0;

/// The left ear's share and the right's, each from 0 to 1.
pub fn shares_of_the_ears(source: Vec3, rig: &Rig) -> [f32; 2] {
    let (listener, half_ft, nearness) = match rig.walker {
        Some(_) => (rig.now.eye(), ON_FOOT_FT, 1.0),
        None => (rig.now.focus, 2.0 * rig.now.half_height(), (IN_FULL_FT / rig.now.distance).clamp(0.25, 1.0)),
    };
    let away = source - listener;
    let strength = nearness / (1.0 + away.length_squared() / half_ft.powi(2));
    let rightward = away.dot(rig.now.right()) / (away.length() + 0.3 * half_ft);
    [1.0 - rightward, 1.0 + rightward].map(|ear| strength * ear.min(1.0))
}
