//! What a figure holds, carries or pushes.

use crate::scene::mesh::mesher::Mesher;
use crate::scene::mesh::palette::{IRON, OLD_TIMBER, STEEL, TIMBER, hex};
use crate::scene::mesh::visual_rng::VisualRng;
use crate::scene::models::build::Weapon;
use crate::scene::models::figure::{Action, Figure};
use bevy::prelude::*;

impl Figure {
    pub(super) fn draw_gear(&self, mesher: &mut Mesher, hands: [Vec3; 2], forearm: Vec3, shoulders: Vec3, size: f32) {
        let (side, grip, ahead) = (self.place.right(), hands[0].midpoint(hands[1]), self.place.ahead);
        let mut rng = VisualRng::of([41, self.id]);
        match self.action {
            Action::Swing => {
                let haft = Quat::from_axis_angle(side, 0.45) * forearm;
                let (top, bite) = (grip + haft * 0.42 * size, haft.cross(side));
                mesher.beam(grip - haft * 0.06 * size, top, side, 0.24, TIMBER);
                for point in [-1.0, 1.0] {
                    mesher.tapered(
                        [top, top + (bite * point * 0.2 - haft * 0.05) * size],
                        side,
                        [Vec2::splat(0.36), Vec2::splat(0.06)],
                        STEEL,
                    );
                }
            }
            Action::Shovel => {
                let blade = grip + forearm * 0.36 * size;
                mesher.beam(grip - forearm * 0.15 * size, blade, side, 0.22, TIMBER);
                mesher.tapered(
                    [blade, blade + forearm * 0.18 * size],
                    side,
                    [vec2(1.0, 0.3), vec2(0.8, 0.1)],
                    STEEL * 0.7,
                );
            }
            Action::Carry => {
                let sack = shoulders - ahead * 0.16 * size;
                mesher.lump(sack, vec3(0.17, 0.2, 0.17) * size, hex(0xcdb482), rng);
                mesher.glowing(0.8, |mesher| {
                    mesher.lump(sack + Vec3::Y * 0.17 * size, Vec3::splat(0.085 * size), self.ore * 0.8, rng)
                });
            }
            Action::PushTub(is_full) => {
                let tub = |up: f32| self.place.point(0.0, up, 0.3 * size + 2.0);
                mesher.tapered([tub(0.9), tub(3.0)], side, [vec2(2.2, 2.8), vec2(2.8, 3.7)], OLD_TIMBER * 1.2);
                mesher.tapered([tub(2.7), tub(3.05)], side, [vec2(2.9, 3.8); 2], IRON);
                for along in [-1.0, 1.0] {
                    mesher.beam(
                        tub(0.75) + ahead * along - side * 1.5,
                        tub(0.75) + ahead * along + side * 1.5,
                        ahead + Vec3::Y,
                        0.95,
                        IRON * 0.5,
                    );
                    rng.unit();
                    if is_full {
                        mesher.glowing(0.8, |mesher| {
                            mesher.lump(tub(3.1) + ahead * along * 0.7, vec3(1.1, 0.8, 1.1), self.ore * 0.8, rng)
                        });
                    }
                }
            }
            Action::PushBarrow(is_full) => {
                let (tray, axle) = (self.place.point(0.0, 1.3, 3.2), self.place.point(0.0, 0.75, 4.9));
                mesher.tapered([tray, tray + Vec3::Y * 1.2], side, [vec2(1.3, 1.7), vec2(2.2, 3.0)], TIMBER * 0.9);
                hands.into_iter().for_each(|hand| mesher.stick(hand, axle, side, 0.22, OLD_TIMBER));
                for spoke in [Vec3::Y, Vec3::Y + ahead] {
                    mesher.beam(axle - side * 0.15, axle + side * 0.15, spoke, 1.15, IRON * 0.6);
                }
                if is_full {
                    mesher.glowing(0.8, |it| it.lump(tray + Vec3::Y * 1.4, vec3(1.1, 0.85, 1.2), self.ore * 0.8, rng));
                }
            }
            Action::CarryTimber => {
                let middle = shoulders + side * 0.8 + Vec3::Y * 0.45;
                let half = ahead * 4.2 + Vec3::Y * 0.5;
                mesher.timber(middle - half, middle + half, side, 0.85, TIMBER * 1.15);
            }
            // His pick lies beside him.
            Action::Lounge => {
                let [butt, top] = [-1.4, 1.4].map(|ahead| self.place.point(1.7, 0.15, ahead));
                mesher.stick(butt, top, side, 0.24, TIMBER);
                mesher.shard(top - side, top + side, 0.4, STEEL);
            }
            Action::Hammer => {
                let top = hands[0] + forearm * 0.24 * size;
                mesher.beam(hands[0], top, side, 0.22, TIMBER);
                mesher.beam(top - forearm.cross(side) * 0.5, top + forearm.cross(side) * 0.5, side, 0.6, OLD_TIMBER);
            }
            Action::HoldTimber => {
                mesher.beam(self.place.point(0.0, 0.0, 2.6), self.place.point(0.0, 8.4, 1.0), side, 0.85, TIMBER * 1.15)
            }
            Action::Pan => {
                let pan = grip + ahead * 0.7 - Vec3::Y * 0.3;
                mesher.turned(pan, 0.32, [0.65, 1.15], 8, STEEL * 0.45);
                mesher.glowing(1.0, |mesher| mesher.lump(pan + Vec3::Y * 0.32, vec3(0.5, 0.16, 0.5), self.ore, rng));
            }
            Action::StandGuard => self.draw_weapon(mesher, hands, Vec3::Y, size),
            Action::Fight | Action::Charge => {
                self.draw_weapon(mesher, hands, if self.build.weapon == Weapon::Spear { ahead } else { forearm }, size)
            }
            Action::Walk
            | Action::Run
            | Action::Climb
            | Action::Stand
            | Action::Sit
            | Action::Lie
            | Action::Struggle => {}
        }
    }

    fn draw_weapon(&self, mesher: &mut Mesher, hands: [Vec3; 2], along: Vec3, size: f32) {
        let (side, at) = (self.place.right(), |share: f32| hands[0] + along * share * size);
        match self.build.weapon {
            Weapon::Spear => {
                mesher.beam(at(-0.5), at(0.65), side, 0.2, TIMBER);
                mesher.shard(at(0.6), at(0.85), 0.5, STEEL);
                mesher.lump(hands[1], vec3(0.17, 0.21, 0.17) * size, self.build.clothes * 1.2, VisualRng::of([42]));
            }
            Weapon::Sword => mesher.shard(at(-0.08), at(0.6), 0.45, STEEL * 1.2),
            Weapon::Axe => {
                mesher.beam(at(-0.05), at(0.45), side, 0.22, OLD_TIMBER);
                mesher.tapered(
                    [at(0.38), at(0.38) + along.cross(side) * 1.2],
                    side,
                    [vec2(0.3, 0.5), vec2(0.1, 1.5)],
                    STEEL,
                );
            }
            Weapon::Club => {
                mesher.tapered([at(-0.05), at(0.6)], side, [Vec2::splat(0.4), Vec2::splat(1.2)], OLD_TIMBER)
            }
            Weapon::Claws => {
                hands.into_iter().for_each(|hand| mesher.shard(hand, hand + along * 0.25 * size, 0.6, hex(0xf2ecd8)))
            }
        }
    }
}
