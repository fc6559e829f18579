//! What is planned and not yet dug, in chalk lines.

use crate::scene::mesh::course::{Layout, in_the_scene};
use crate::scene::mesh::mesher::{Light, Mesher};
use crate::scene::mesh::palette::hex;
use bevy::prelude::*;
use shiftboss_game::views::{MineView, Solid, Stretch};
use shiftboss_rules::digging::CrossSection;
use shiftboss_rules::units::Feet;

const CHALK: Vec3 = hex(0xe9f1f4);
/// No more dashes than this are drawn along one edge, or in all.
const MOST_DASHES: f32 = 60.0;
const MOST_STRETCHES: usize = 400;

/// The four corners of each end of a stretch.
pub fn corners_of(stretch: &Stretch, size: CrossSection) -> [[Vec3; 4]; 2] {
    let Solid { middle, axes: [along, right, up], reach } = Solid::of(stretch, size);
    [-1.0, 1.0].map(|end| {
        let corner =
            |(x, y): (f64, f64)| in_the_scene(middle + along * end * reach.x + right * x * reach.y + up * y * reach.z);
        [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)].map(corner)
    })
}

/// `thickness` is that of a line.
pub fn draw_plans(mine: &MineView, layout: &Layout, thickness: f32, mesher: &mut Mesher) {
    mesher.light = Light::NONE;
    let parts = mine.plans.waiting.iter().flat_map(|plan| {
        let (passage, color) = (mine.passage(plan.passage), if plan.gangs.is_empty() { CHALK * 0.45 } else { CHALK });
        let shown = Feet::new(layout.shown(passage.id).into());
        let undug = move |stretch: Stretch| {
            let from = shown.max(stretch.from);
            (stretch.end() > from)
                .then(|| Stretch::starting_at(stretch.floor_at(from), stretch.course, stretch.end() - from))
        };
        passage
            .line_to(passage.planned)
            .filter_map(undug)
            .map(move |stretch| (corners_of(&stretch, passage.size), color))
    });
    for ([near, far], color) in parts.take(MOST_STRETCHES) {
        for nth in 0..4 {
            mesher.beam(far[nth], far[(nth + 1) % 4], Vec3::ONE, thickness, color);
            // Counted from the far end, so that the dashes stay where they are while the near end is dug away.
            let length = far[nth].distance(near[nth]);
            let (dash, back) =
                ((length / MOST_DASHES).max(12.0 * thickness).log2().ceil().exp2(), (near[nth] - far[nth]) / length);
            for start in (0..(length / dash).ceil() as u32).map(|nth| nth as f32 * dash) {
                mesher.beam(
                    far[nth] + back * start,
                    far[nth] + back * (start + 0.65 * dash).min(length),
                    Vec3::ONE,
                    thickness,
                    color,
                );
            }
        }
    }
}
