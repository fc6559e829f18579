//! A small jointed figure: a worker, or anything else that goes on two legs.

use crate::scene::mesh::course::Frame;
use crate::scene::mesh::mesher::Mesher;
use crate::scene::mesh::palette::{FLAME, STEEL, hex};
use crate::scene::mesh::visual_rng::{VisualRng, ramp};
use crate::scene::models::beast::draw_beast;
use crate::scene::models::build::{Build, Head, Weapon};
use bevy::prelude::*;
use std::f32::consts::TAU;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Action {
    Swing,
    Shovel,
    /// Walking with a sack of ore.
    Carry,
    Walk,
    Run,
    /// Running with his weapon raised.
    Charge,
    Climb,
    /// With whether it is full.
    PushTub(bool),
    PushBarrow(bool),
    CarryTimber,
    Hammer,
    HoldTimber,
    Pan,
    Stand,
    StandGuard,
    Fight,
    Sit,
    Lie,
    /// Lying, and reaching up for help.
    Struggle,
    /// Sitting back, with nothing to do.
    Lounge,
}

impl Action {
    pub fn is_upright(self) -> bool {
        !matches!(self, Self::Pan | Self::Sit | Self::Lie | Self::Struggle | Self::Lounge)
    }
}

/// Angles are from straight down, turning forward. Lengths are shares of the figure's height.
struct Stance {
    hips: f32,
    lean: f32,
    /// Each thigh and shin.
    legs: [[f32; 2]; 2],
    /// Each upper arm and forearm.
    arms: [[f32; 2]; 2],
}

/// How far the pick is raised, from 0 at the rock to 1 overhead: slowly up, and fast down.
pub fn lift(beat: f32) -> f32 {
    ramp(0.12, 0.75, beat.fract()) * ramp(1.0, 0.84, beat.fract())
}

fn stance(action: Action, beat: f32) -> Stance {
    let (sway, lift) = ((beat * TAU).sin(), lift(beat));
    let braced = [[0.45, 0.05], [-0.2, -0.45]];
    let stride = [sway, -sway].map(|swing| [0.55 * swing + 0.1, 0.55 * swing - 0.3]);
    let (hips, lean, legs, arms) = match action {
        Action::Swing => (0.42, 0.5 - 0.65 * lift, braced, [[0.75 + 1.9 * lift, 1.1 + 2.3 * lift]; 2]),
        Action::Shovel => {
            (0.41, 0.6 + 0.22 * sway, braced, [[0.5 - 0.3 * sway, 1.0 - 0.4 * sway], [0.0, 0.9 - 0.4 * sway]])
        }
        Action::Carry => (0.43, 0.28, stride, [[0.9, 3.0], [0.4 * sway, 0.5 + 0.4 * sway]]),
        Action::Walk => (0.44, 0.06, stride, [-sway, sway].map(|swing| [0.45 * swing, 0.45 * swing + 0.35])),
        Action::Run => {
            let legs = [sway, -sway].map(|swing| [0.95 * swing + 0.3, 0.9 * swing - 0.7]);
            (0.42, 0.42, legs, [-sway, sway].map(|swing| [1.1 * swing + 0.3, 1.1 * swing + 1.7]))
        }
        Action::Charge => (0.42, 0.35, stride, [[1.9, 2.6], [0.9, 1.7]]),
        Action::Climb => {
            let legs = [sway, -sway].map(|step| [0.8 + 0.6 * step, -0.1]);
            (0.42, 0.05, legs, [-sway, sway].map(|reach| [2.1 + 0.5 * reach, 2.7]))
        }
        Action::PushTub(_) => (0.42, 0.5, stride, [[1.0, 1.4]; 2]),
        Action::PushBarrow(_) => (0.43, 0.3, stride, [[0.05, 0.5]; 2]),
        Action::CarryTimber => (0.43, 0.12, stride, [[1.3, 2.9], [0.4 * sway, 0.5 + 0.4 * sway]]),
        Action::Hammer => (0.44, 0.05, braced, [[1.5 + 0.7 * lift, 1.9 + 1.3 * lift], [1.2, 1.8]]),
        Action::HoldTimber => (0.44, 0.08, braced, [[0.9, 1.9], [0.5, 1.4]]),
        Action::Pan => (
            0.23,
            0.72 + 0.05 * sway,
            [[1.55, -0.35], [1.0, -1.2]],
            [[0.7 + 0.12 * sway, 1.3], [0.7 - 0.12 * sway, 1.3]],
        ),
        Action::Stand => (0.45, 0.02 * sway, [[0.06, 0.0], [-0.06, -0.06]], [[0.05, 0.25]; 2]),
        Action::StandGuard => (0.45, 0.0, [[0.12, 0.0], [-0.12, -0.12]], [[0.3, 1.5], [0.1, 1.3]]),
        Action::Fight => {
            (0.41, 0.35 - 0.3 * lift, [[0.65, 0.1], [-0.4, -0.6]], [[1.1 + 1.3 * lift, 1.5 + 1.4 * lift], [0.9, 1.7]])
        }
        Action::Sit => (0.1, 0.12 + 0.03 * sway, [[1.95, 0.75]; 2], [[0.7, 1.5]; 2]),
        Action::Lounge => (0.08, -0.7 + 0.03 * sway, [[1.6, 1.55], [2.2, 0.9]], [[-0.7, -0.5]; 2]),
        Action::Struggle => (0.08, -1.3, [[1.6, 1.5], [2.0, 1.0]], [[2.9 + 0.25 * sway, 3.1 + 0.4 * sway], [1.4, 1.6]]),
        Action::Lie => (0.08, -1.5, [[1.6, 1.5]; 2], [[1.4, 1.6]; 2]),
    };
    Stance { hips, lean, legs, arms }
}

pub struct Figure {
    pub build: Build,
    /// Seeds the small differences between figures of one kind.
    pub id: i64,
    /// His feet, and the way that he faces.
    pub place: Frame,
    pub action: Action,
    /// How many cycles of the action he has done.
    pub beat: f32,
    pub ore: Vec3,
    pub underground: bool,
}

impl Figure {
    /// The direction at this angle from straight down.
    fn turned(&self, angle: f32) -> Vec3 {
        self.place.ahead * angle.sin() - Vec3::Y * angle.cos()
    }

    /// A body and a head, for a figure that is only a few pixels high.
    pub fn draw_from_afar(&self, mesher: &mut Mesher) {
        let (build, stance, side) = (self.build, stance(self.action, self.beat), self.place.right());
        let along_the_spine =
            |share: f32| self.place.floor + (Vec3::Y * stance.hips - self.turned(-stance.lean) * share) * build.height;
        let (shoulders, broad) = (along_the_spine(0.32), build.height * build.girth);
        mesher.stick(self.place.floor, shoulders, side, 0.3 * broad, build.clothes);
        mesher.stick(shoulders, along_the_spine(0.52), side, 0.2 * broad, build.skin);
    }

    pub fn draw(&self, mesher: &mut Mesher) {
        match self.build.beast {
            Some(creature) => draw_beast(mesher, creature, self.place, self.beat),
            None => _ = self.draw_the_body(mesher),
        }
    }

    /// With eyes, a nose and hair, for one who is seen from a few steps away.
    pub fn draw_up_close(&self, mesher: &mut Mesher) {
        if self.build.beast.is_some() {
            return self.draw(mesher);
        }

        let (at, side, size) = (self.draw_the_body(mesher), self.place.right(), self.head_size());
        for eye in [-0.2, 0.2] {
            mesher.beam(at(eye, 0.62, 0.45), at(eye, 0.62, 0.52), side, 0.13 * size, hex(0x201814));
        }
        mesher.shard(at(0.0, 0.5, 0.4), at(0.0, 0.38, 0.72), 0.26 * size, self.build.skin * 0.75);
        if self.build.head != Head::Bald {
            let hair = VisualRng::of([43, self.id]).pick(&[hex(0x2a1e16), hex(0x5a3a20), hex(0x8a6a3a)]);
            mesher.tapered([at(0.0, 0.3, -0.2), at(0.0, 0.86, -0.2)], side, [vec2(0.96, 0.5) * size; 2], hair);
        }
    }

    fn head_size(&self) -> f32 {
        0.55 + 0.095 * self.build.height * self.build.girth.sqrt()
    }

    /// Returns a function that gives a point of his head: to its right, up and forward from the neck, in heads.
    fn draw_the_body(&self, mesher: &mut Mesher) -> impl Fn(f32, f32, f32) -> Vec3 + use<> {
        let (build, stance) = (self.build, stance(self.action, self.beat));
        let mut rng = VisualRng::of([40, self.id]);
        let (tall, broad, side) = (build.height, build.height * build.girth, self.place.right());
        let clothes = build.clothes.lerp(hex(0xc8b89a), 0.12 * rng.unit()) * rng.between(0.5, 1.3);
        let skin = build.skin
            * if build.head == Head::Hat && build.girth == 1.0 {
                rng.between(0.4, 1.1)
            } else {
                rng.between(0.85, 1.1)
            };
        let spine = -self.turned(-stance.lean);
        let hips = self.place.floor + Vec3::Y * stance.hips * tall;
        let shoulders = hips + spine * 0.32 * tall;
        mesher.tapered(
            [hips - spine * 0.04 * tall, shoulders],
            side,
            [vec2(0.21, 0.15) * broad, vec2(0.26, 0.16) * broad],
            clothes,
        );
        mesher.tapered(
            [hips + spine * 0.02 * tall, hips + spine * 0.06 * tall],
            side,
            [vec2(0.23, 0.17) * broad; 2],
            hex(0x3a2718),
        );

        let mut hands = [Vec3::ZERO; 2];
        for (limb, outward) in [side, -side].into_iter().enumerate() {
            let mut jointed = |root: Vec3, [upper, lower]: [f32; 2], length: f32, thick: f32, colors: [Vec3; 2]| {
                let joint = root + self.turned(upper) * length;
                let end = joint + self.turned(lower) * length;
                mesher.beam(root, joint, side, thick, colors[0]);
                mesher.beam(joint, end, side, thick * 0.88, colors[1]);
                end
            };
            jointed(
                hips + outward * 0.06 * broad,
                stance.legs[limb],
                0.225 * tall,
                0.095 * broad,
                if matches!(build.head, Head::Skull) || build.weapon == Weapon::Claws {
                    [skin; 2]
                } else {
                    [hex(0x55443a), hex(0x33261e)]
                },
            );
            hands[limb] = jointed(
                shoulders + outward * 0.15 * broad - spine * 0.03 * tall,
                stance.arms[limb],
                0.17 * tall,
                0.075 * broad,
                [clothes, skin],
            );
        }
        let (up, size) = (-self.turned(-stance.lean * 0.6), self.head_size());
        let at = move |right: f32, high: f32, forward: f32| {
            shoulders + (side * right + up * high + up.cross(side) * forward) * size
        };
        self.draw_head(mesher, &Build { skin, ..build }, at, rng);
        self.draw_gear(mesher, hands, self.turned(stance.arms[0][1]), shoulders, tall.clamp(4.6, 7.5));
        at
    }

    fn draw_head(&self, mesher: &mut Mesher, build: &Build, at: impl Fn(f32, f32, f32) -> Vec3, mut rng: VisualRng) {
        let (side, size) = (self.place.right(), self.head_size());
        let hair = rng.pick(&[hex(0xd2691e), hex(0x4a3020), hex(0xe4dccc), hex(0xd9a441)]);
        mesher.beam(at(0.0, 0.05, 0.05), at(0.0, 1.0, 0.05), side, 0.9 * size, build.skin);
        match build.head {
            Head::Hat => {
                mesher.beam(at(0.0, 0.8, 0.1), at(0.0, 0.92, 0.1), side, 1.4 * size, hex(0x7a5630));
                mesher.tapered(
                    [at(0.0, 0.9, 0.05), at(0.0, 1.3, 0.05)],
                    side,
                    [Vec2::splat(size), Vec2::splat(0.7 * size)],
                    hex(0x8d6638),
                );
            }
            Head::Bearded => {
                mesher.tapered(
                    [at(0.0, 0.42, 0.35), at(0.0, -0.85, 0.72)],
                    side,
                    [vec2(1.0, 0.62) * size, vec2(0.35, 0.2) * size],
                    hair,
                );
                mesher.tapered(
                    [at(0.0, 0.74, 0.05), at(0.0, 1.28, 0.05)],
                    side,
                    [Vec2::splat(1.1 * size), Vec2::splat(0.55 * size)],
                    STEEL * 0.7,
                );
            }
            Head::PointedCap => {
                mesher.tapered(
                    [at(0.0, 0.78, 0.05), at(0.0, 2.1, -0.25)],
                    side,
                    [Vec2::splat(1.1 * size), Vec2::splat(0.05)],
                    hex(0xd8402e),
                );
                mesher.shard(at(0.0, 0.45, 0.35), at(0.0, -0.45, 0.7), 0.8 * size, hex(0xece6da));
            }
            Head::BigEars => [-1.0, 1.0].into_iter().for_each(|ear| {
                mesher.shard(at(ear * 0.3, 0.55, 0.0), at(ear * 1.0, 1.15, -0.6), 0.5 * size, build.skin)
            }),
            Head::Snout => {
                mesher.tapered(
                    [at(0.0, 0.42, 0.4), at(0.0, 0.3, 1.15)],
                    side,
                    [Vec2::splat(0.6 * size), Vec2::splat(0.34 * size)],
                    build.skin * 0.6,
                );
                [-0.3, 0.3].into_iter().for_each(|ear| {
                    mesher.shard(at(ear, 0.85, -0.1), at(ear * 1.4, 1.6, -0.3), 0.36 * size, build.skin * 0.6)
                });
            }
            Head::Tusks => {
                [-0.3, 0.3].into_iter().for_each(|tusk| {
                    mesher.shard(at(tusk, 0.1, 0.5), at(tusk * 1.2, 0.7, 0.75), 0.22 * size, hex(0xf2ecd8))
                });
                mesher.beam(at(0.0, 1.05, 0.3), at(0.0, 0.9, -0.6), side, 0.4 * size, hex(0x201a18));
            }
            Head::Hood => {
                mesher.tapered(
                    [at(0.0, 0.62, -0.05), at(0.0, 1.5, -0.3)],
                    side,
                    [Vec2::splat(1.15 * size), Vec2::splat(0.3 * size)],
                    build.clothes,
                );
                mesher.beam(at(0.0, -0.1, 0.12), at(0.0, 0.38, 0.12), side, size, hex(0xc22f2a));
            }
            Head::Helm | Head::Plumed => {
                let brow = if build.head == Head::Helm { 0.62 } else { 0.0 };
                mesher.tapered(
                    [at(0.0, brow, 0.05), at(0.0, 1.3, 0.05)],
                    side,
                    [Vec2::splat(1.15 * size), Vec2::splat(0.7 * size)],
                    STEEL,
                );
                if build.head == Head::Plumed {
                    mesher.shard(at(0.0, 1.1, 0.2), at(0.0, 2.2, -0.8), 0.7 * size, hex(0xe0342a));
                }
            }
            Head::Skull => [-0.24, 0.24].into_iter().for_each(|eye| {
                mesher.glowing(0.6, |mesher| {
                    mesher.beam(at(eye * 1.3, 0.6, 0.2), at(eye * 1.3, 0.6, 0.56), side, 0.32 * size, hex(0x38e08a))
                })
            }),
            Head::WhiteMane => mesher.tapered(
                [at(0.0, 1.12, -0.08), at(0.0, -0.5, -0.5)],
                side,
                [Vec2::splat(1.02 * size), vec2(0.9, 0.4) * size],
                hex(0xf6f4ff),
            ),
            Head::Bald => mesher.tapered(
                [at(0.0, 0.42, 0.35), at(0.0, -0.85, 0.72)],
                side,
                [vec2(1.0, 0.62) * size, vec2(0.35, 0.2) * size],
                hex(0xe8e8ee),
            ),
        }
        if self.underground {
            mesher.glowing(0.3, |mesher| mesher.shard(at(0.0, 0.9, 0.62), at(0.0, 1.4, 0.66), 0.3 * size, FLAME));
        }
    }
}
