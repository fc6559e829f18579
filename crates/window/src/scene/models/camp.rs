//! The camp at the shaft's head: where each thing stands, the headframe, the fire and the tailings. At a deep site it is in a cavern.

use crate::scene::mesh::course::{Frame, Layout};
use crate::scene::mesh::mesher::{Light, Mesher, normal};
use crate::scene::mesh::outdoors::Outdoors;
use crate::scene::mesh::palette::{self, IRON, LAMPLIGHT, OLD_TIMBER, ROPE, RUBBLE, TIMBER, hex};
use crate::scene::mesh::pose::Pose;
use crate::scene::mesh::visual_rng::{VisualRng, ramp};
use crate::scene::models::buildings::Holdings;
use crate::scene::models::rock::RIM;
use crate::scene::models::timber::draw_square_frame;
use crate::scene::models::tunnel::draw_lantern;
use bevy::prelude::*;
use shiftboss_game::views::MineView;
use std::f32::consts::{FRAC_PI_2, PI, TAU};

pub const CAMP_RADIUS_FT: f32 = 46.0;
pub const PULLEY_HEIGHT_FT: f32 = 15.5;

/// The camp's position and light. Its props stand beside and behind the origin, so the cut never removes them.
#[derive(Clone, Copy)]
pub struct Camp {
    pub frame: Frame,
    pub light: Light,
}

impl Camp {
    pub fn of(mine: &MineView, pose: Pose, outdoors: Outdoors) -> Self {
        let site = mine.claim.site;
        let frame = if site.is_placer() {
            Frame::level(super::stream::CAMP_SITE, Vec3::NEG_Z)
        } else {
            Frame::level(Vec3::ZERO, pose.back())
        };
        let light = if site.deep {
            Light::lamp(Vec3::Y - pose.back() * 0.6 - pose.right() * 0.4, 0.72)
        } else {
            outdoors.light(pose.right())
        };
        Self { frame, light }
    }

    /// They are lit more than the camp, so that they can be made out at night.
    pub fn light_on_people(self) -> Light {
        Light { fill: (self.light.fill * 1.4).max(vec3(0.4, 0.36, 0.36)), ..self.light }
    }

    pub fn spot(self, across: f32, behind: f32) -> Vec3 {
        self.frame.point(across, 0.0, behind)
    }

    /// As `spot`, but lower where the ground falls away from the camp. It faces to the right.
    pub fn ground(self, across: f32, behind: f32, layout: &Layout) -> Frame {
        let at = self.spot(across, behind);
        Frame::level(at.with_y(at.y + layout.surface(at).min(0.0)), self.frame.right())
    }

    pub fn fire(self) -> Vec3 {
        self.spot(-21.0, 9.0)
    }

    pub fn tailings(self) -> Vec3 {
        self.spot(24.0, 21.0)
    }

    pub fn stock(self) -> Vec3 {
        self.spot(14.0, 10.0)
    }

    pub fn woodpile(self) -> Vec3 {
        self.spot(8.0, 16.0)
    }

    /// The door of the tents.
    pub fn quarters(self) -> Vec3 {
        self.spot(-24.0, 16.0)
    }

    pub fn draw(self, mesher: &mut Mesher, mine: &MineView, holdings: &Holdings, axis: Vec3) {
        let rng = |purpose: i64| VisualRng::of([mine.claim.scenery_seed as i64, 20, purpose]);
        mesher.light = self.light;
        if !mine.claim.site.is_placer() {
            if mine.has_a_shaft {
                draw_headframe(mesher, axis, holdings.has_a_hoist);
            }
            self.draw_tailings(mesher, mine, holdings.tailings_radius_ft, rng(0));
            for log in 0..5 {
                let (across, up) = ([-1.1, 0.0, 1.1, -0.55, 0.55][log], 0.5 + (log / 3) as f32);
                let ends = [10.5, 18.5].map(|end| self.frame.point(end - 5.0, up, 17.0 + across + end * 0.2));
                mesher.timber(ends[0], ends[1], Vec3::Y, 0.95, TIMBER * rng(log as i64).between(0.75, 1.05));
            }
        }
        for stone in 0..7 {
            let around = Quat::from_rotation_y(TAU * stone as f32 / 7.0) * Vec3::X;
            mesher.lump(self.fire() + around * 1.7, Vec3::splat(0.6), RUBBLE * 0.8, rng(stone));
        }
        self.draw_buildings(mesher, holdings, mine.claim.site.deep);
        self.draw_fittings(mesher, mine, holdings, axis);
    }

    fn draw_tailings(self, mesher: &mut Mesher, mine: &MineView, radius: f32, mut rng: VisualRng) {
        if radius == 0.0 {
            return;
        }
        let color = palette::wall(mine.claim.site.rock).lerp(RUBBLE, 0.5);
        mesher.turned(self.tailings(), radius * 0.72, [radius, radius * 0.08], 9, color * 0.8);
        for _ in 0..26 {
            let (out, around) = (rng.unit().sqrt(), Quat::from_rotation_y(rng.unit() * TAU) * Vec3::X);
            let at = self.tailings() + around * out * radius + Vec3::Y * (1.0 - out) * radius * 0.7;
            mesher.lump(at, Vec3::splat(rng.between(0.07, 0.16) * radius), color * rng.between(0.6, 1.1), rng);
        }
    }

    /// The hollow that a deep mine's camp stands in, seen from the inside and lit by its fire.
    pub fn draw_cavern(self, mesher: &mut Mesher, mine: &MineView) {
        const AROUND: i64 = 26;
        const UP: i64 = 8;
        let rock = palette::wall(mine.claim.site.rock);
        let corner = |around: i64, up: i64, grown: f32| {
            let rough = VisualRng::of([mine.claim.scenery_seed as i64, 21, if up == UP { 0 } else { around }, up])
                .offset()
                * 1.3;
            let (turn, climb) = (PI * around as f32 / AROUND as f32, FRAC_PI_2 * up.max(0) as f32 / UP as f32);
            let out = climb.cos().powf(0.6).max(0.0) * if up < 0 { (UP + up) as f32 / UP as f32 } else { 1.0 };
            let at = vec3(
                -turn.cos() * out * (CAMP_RADIUS_FT + grown),
                climb.sin() * (25.0 + grown),
                turn.sin() * out * (30.0 + grown),
            );
            self.frame.point(
                at.x + rough.x,
                if up <= 0 { -0.05 - grown } else { at.y + rough.y },
                at.z - 1.0 + rough.z * turn.sin(),
            )
        };
        for (around, up) in (0..AROUND).flat_map(|around| (-UP..UP).map(move |up| (around, up))) {
            let quad = |grown| {
                [
                    corner(around, up, grown),
                    corner(around + 1, up, grown),
                    corner(around + 1, up + 1, grown),
                    corner(around, up + 1, grown),
                ]
            };
            let [a, b, c, d] = quad(0.0);
            let mut rng = VisualRng::of([22, around, up]);
            for corners in [[a, b, c], [a, c, d]] {
                let shade = rock * rng.between(0.8, 1.1) * (0.85 + 0.3 * normal(corners).y);
                let glow =
                    |at: Vec3| 0.75 * ramp(42.0, 0.0, at.distance(self.fire())) + 0.4 * ramp(36.0, 0.0, at.length());
                // The floor has a hole in it for the shaft.
                if up >= 0 || corners.iter().any(|at| at.xz().length() > 7.0) {
                    mesher.painted(
                        corners,
                        corners.map(|at| shade * (vec3(0.07, 0.07, 0.1) + LAMPLIGHT * glow(at).powi(2))),
                    );
                }
            }
            if up >= 0 {
                mesher.painted_quad(quad(1.8), [RIM; 4]);
            }
            if up > 2 && rng.unit() < 0.2 {
                mesher.light = Light { key: self.light.key * 0.5, fill: self.light.fill * 0.4, ..self.light };
                mesher.shard(a + Vec3::Y * 1.5, a + Vec3::NEG_Y * rng.between(2.0, 5.5), 1.5, rock * 0.7);
            }
        }
    }
}

fn draw_headframe(mesher: &mut Mesher, axis: Vec3, has_a_hoist: bool) {
    let frame = Frame::level(Vec3::ZERO, axis);
    draw_square_frame(mesher, Frame::level(Vec3::Y * 0.3, axis), Vec2::splat(10.0), TIMBER, false);
    let leg = |right: f32, ahead: f32, up: f32| {
        let spread = 5.0 - 3.0 * up / PULLEY_HEIGHT_FT;
        frame.point(right * spread, up, ahead * spread)
    };
    let corners = [(1.0, 1.0), (1.0, -1.0), (-1.0, -1.0), (-1.0, 1.0)];
    for (nth, (right, ahead)) in corners.into_iter().enumerate() {
        let (next_right, next_ahead) = corners[(nth + 1) % 4];
        mesher.timber(leg(right, ahead, 0.0), leg(right, ahead, PULLEY_HEIGHT_FT + 3.0), axis, 0.85, TIMBER);
        for up in [8.0, PULLEY_HEIGHT_FT - 2.2] {
            mesher.timber(leg(right, ahead, up), leg(next_right, next_ahead, up), Vec3::Y, 0.6, TIMBER * 0.85);
        }
        mesher.beam(
            leg(right, ahead, 8.0),
            leg(next_right, next_ahead, PULLEY_HEIGHT_FT - 2.2),
            Vec3::Y,
            0.4,
            OLD_TIMBER,
        );
    }
    let ridge = PULLEY_HEIGHT_FT + 5.6;
    for side in [-1.0, 1.0] {
        let ends = [frame.point(0.0, ridge, 0.0), frame.point(0.0, ridge - 2.9, side * 4.3)];
        mesher.tapered(ends, frame.right(), [vec2(6.4, 0.4); 2], hex(0x8e4630));
    }
    let rim = |spoke: u32| {
        let turn = Vec2::from_angle(TAU * spoke as f32 / 10.0) * 2.0;
        frame.point(0.0, PULLEY_HEIGHT_FT + turn.y, turn.x)
    };
    for spoke in 0..10 {
        mesher.beam(rim(spoke), rim(spoke + 1), frame.right(), 0.4, IRON);
        if spoke < 5 {
            mesher.beam(rim(spoke), rim(spoke + 5), frame.right(), 0.16, IRON);
        }
    }
    mesher.beam(rim(5), frame.point(0.0, 2.8, -8.5), frame.right(), 0.16, ROPE);
    mesher.beam(frame.point(-1.8, 2.6, -8.5), frame.point(1.8, 2.6, -8.5), Vec3::Y, 1.3, ROPE * 0.8);
    for side in [-2.0, 2.0] {
        mesher.tapered(
            [frame.point(side, 0.0, -8.5), frame.point(side, 3.3, -8.5)],
            frame.right(),
            [vec2(0.5, 2.4), vec2(0.5, 0.8)],
            TIMBER,
        );
    }
    // A hoist is wound by a treadwheel.
    for spoke in (0..12).filter(|_| has_a_hoist) {
        let tread = |nth: u8, aside: f32| {
            let turn = Vec2::from_angle(TAU * f32::from(nth) / 12.0) * 4.6;
            frame.point(aside, 4.8 + turn.y, turn.x - 10.5)
        };
        mesher.tapered([tread(spoke, 3.4), tread(spoke + 1, 3.4)], frame.right(), [vec2(2.4, 0.4); 2], TIMBER);
        if spoke < 6 && spoke % 2 == 0 {
            mesher.timber(tread(spoke, 2.4), tread(spoke + 6, 2.4), frame.right(), 0.35, OLD_TIMBER);
        }
    }
    draw_lantern(mesher, frame.point(0.0, 6.3, 3.6));
}

pub const OUTSKIRTS_FT: f32 = 58.0;

/// The guards and their attackers meet this far to the right of the shaft.
pub const BATTLE_LINE_FT: f32 = 27.0;
