//! Clouds, rain and snow over the camp.

use crate::scene::diorama::Diorama;
use crate::scene::mesh::canvas::Canvas;
use crate::scene::mesh::mesher::Light;
use crate::scene::mesh::palette::hex;
use crate::scene::mesh::visual_rng::VisualRng;
use crate::scene::models::camp::Camp;
use bevy::prelude::*;
use shiftboss_game::views::{IncidentView, Phase, Setting};
use shiftboss_rules::weather::Weather;

pub fn draw_clouds(canvas: &mut Canvas, camp: Camp, darkness: f32) {
    canvas.solid.light = Light { fill: camp.light.fill * 2.0, key: camp.light.key * 0.5, ..camp.light };
    for nth in 0..16 {
        let mut rng = VisualRng::of([105, nth]);
        let across = (nth as f32 * 17.0 + canvas.seconds * 0.8) % 272.0 - 136.0;
        let at = camp.spot(across, rng.between(45.0, 70.0)) + Vec3::Y * rng.between(27.0, 36.0);
        canvas.solid.lump(
            at,
            vec3(17.0, 5.0, 12.0) * rng.between(0.8, 1.2),
            hex(0xb4b8cc).lerp(hex(0x3a3c4e), darkness) * rng.between(0.8, 1.1),
            rng,
        );
    }
}

pub fn draw_weather(canvas: &mut Canvas, diorama: &Diorama, camp: Camp) {
    let is_a_storm = |it: &IncidentView| it.setting == Setting::Storm && it.phase == Phase::Upon;
    let weather = match diorama.mine() {
        mine if mine.claim.site.deep => Weather::Fair,
        mine if mine.affairs.incidents.iter().any(is_a_storm) => Weather::HeavyRain,
        _ => diorama.view().weather.this_week,
    };
    let flakes = match weather {
        Weather::Fair => return,
        Weather::SteadyRain | Weather::ThinSnow => 160,
        Weather::HeavyRain | Weather::DeepSnow => 420,
    };
    draw_clouds(
        canvas,
        camp,
        if weather == Weather::HeavyRain {
            1.0
        } else if weather.is_snow() {
            0.1
        } else {
            0.55
        },
    );
    let (speed, length, width, color) =
        if weather.is_snow() { (0.16, 0.5, 0.25, hex(0xf6f8ff)) } else { (1.1, 2.6, 0.08, hex(0xb4c8e6)) };
    let (right, slant) = (canvas.pose.right() * width, Vec3::Y * length - canvas.pose.right() * length * 0.2);
    for nth in 0..flakes {
        let mut rng = VisualRng::of([106, nth]);
        let up = 1.0 - (canvas.seconds * speed + rng.unit()).fract();
        let at = camp.spot(rng.signed() * 120.0 - 8.0 * up, rng.between(1.0, 30.0)) + Vec3::Y * 40.0 * up;
        canvas.solid.painted_quad([at - right, at + right, at + right + slant, at - right + slant], [color; 4]);
    }
}
