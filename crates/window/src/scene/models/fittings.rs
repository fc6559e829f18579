//! What is built or bought for the camp: a smelter, a cutter's bench, pumps, carts, a door, brush and the stocks.

use crate::scene::mesh::course::Frame;
use crate::scene::mesh::mesher::Mesher;
use crate::scene::mesh::palette::{self, FLAME, GRASS, IRON, LAMPLIGHT, OLD_TIMBER, RUBBLE, STEEL, TIMBER, hex};
use crate::scene::mesh::visual_rng::VisualRng;
use crate::scene::models::buildings::Holdings;
use crate::scene::models::camp::Camp;
use crate::scene::models::chamber::draw_hollow;
use bevy::prelude::*;
use shiftboss_game::views::{MineView, Smelter};
use shiftboss_rules::doors::DoorKind;

const UNDERGROUND_FT: f32 = 19.0;

/// Where a smelter stands, and how big it is.
#[derive(Clone, Copy)]
pub struct Furnace {
    /// Facing the viewer.
    pub floor: Frame,
    pub scale: f32,
    /// Where its smoke comes out.
    pub flue: Vec3,
}

impl Camp {
    pub fn furnace(self, mine: &MineView, smelter: Smelter) -> Furnace {
        let dug_in = smelter.underground && !mine.claim.site.deep;
        let floor = if dug_in { self.spot(30.0, 1.0) - Vec3::Y * UNDERGROUND_FT } else { self.spot(31.0, 7.0) };
        let scale = [0.85, 1.1, 1.4][smelter.size as usize] * if smelter.underground { 0.7 } else { 1.0 };
        let top = floor + Vec3::Y * 14.0 * scale;
        let flue =
            if smelter.underground && smelter.vented { top.with_y(if dug_in { 3.0 } else { 24.0 }) } else { top };
        Furnace { floor: Frame::level(floor, -self.frame.ahead), scale, flue }
    }

    pub fn bench(self) -> Vec3 {
        self.spot(22.0, 4.0)
    }

    pub fn pump(self, nth: u32) -> Vec3 {
        self.spot(-8.5 - 3.4 * nth as f32, 3.0)
    }

    pub fn stocks(self) -> Vec3 {
        self.spot(-12.0, 12.0)
    }

    pub fn draw_fittings(self, mesher: &mut Mesher, mine: &MineView, holdings: &Holdings, axis: Vec3) {
        let across = self.frame.right();
        if let Some(smelter) = holdings.smelter {
            let furnace = self.furnace(mine, smelter);
            if furnace.floor.floor.y < -1.0 {
                draw_hollow(
                    mesher,
                    Frame::level(furnace.floor.floor - across * 16.0, across),
                    [15.0, 15.0, 30.0],
                    LAMPLIGHT,
                    false,
                );
            }
            furnace.draw(mesher, mine, holdings.has_ingots);
        }
        if holdings.has_a_cutter {
            mesher.tapered(
                [self.bench(), self.bench() + Vec3::Y * 2.8],
                across,
                [vec2(3.4, 1.6), vec2(4.6, 2.4)],
                TIMBER,
            );
            let colors = palette::ore(&mine.claim.deposit);
            for (nth, color) in colors.iter().cycle().take(4).enumerate() {
                let at = self.bench() + Vec3::Y * 2.8 + across * (nth as f32 - 1.5);
                mesher.glowing(1.0, |mesher| mesher.shard(at, at + Vec3::Y * 1.1, 0.8, *color));
            }
        }
        for pump in (0..holdings.pumps).map(|nth| self.pump(nth)) {
            mesher.turned(pump, 4.2, [0.8, 0.7], 6, hex(0x3f7f8c));
            mesher.beam(pump + Vec3::Y * 5.4 - across * 2.2, pump + Vec3::Y * 4.0 + across, Vec3::Y, 0.35, IRON);
            mesher.beam(pump + Vec3::Y * 0.4, self.spot(-4.0, 2.0) + Vec3::Y * 0.4, Vec3::Y, 0.5, IRON);
        }
        for nth in 0..holdings.carts {
            let cart = self.spot(-41.0 + 5.0 * nth as f32, 12.0 + 13.0 * nth as f32) + Vec3::Y * 2.6;
            mesher.tapered([cart, cart + Vec3::Y * 1.8], across, [vec2(5.2, 3.0), vec2(6.0, 3.6)], OLD_TIMBER * 1.3);
            mesher.lump(
                cart - Vec3::Y - self.frame.ahead * 1.9,
                vec3(1.7, 1.7, 1.7),
                TIMBER * 0.5,
                VisualRng::of([90]),
            );
            mesher.beam(cart + across * 2.0, cart + across * 7.0 - Vec3::Y * 2.4, Vec3::Y, 0.3, TIMBER);
        }
        if holdings.has_brush {
            for nth in 0..8 {
                let mut rng = VisualRng::of([91, nth]);
                let around = Quat::from_rotation_y(nth as f32 * 0.45) * across * 8.0;
                mesher.lump(
                    self.frame.floor + around + Vec3::Y * 2.0,
                    Vec3::splat(rng.between(2.4, 3.6)),
                    GRASS * rng.between(0.5, 0.8),
                    rng,
                );
            }
        }
        if let Some(kind) = holdings.door {
            draw_door(mesher, kind, axis);
        }
    }

    pub fn draw_stocks(self, mesher: &mut Mesher) {
        let (at, across) = (self.stocks() - self.frame.ahead * 1.6, self.frame.right());
        mesher.tapered(
            [at - across * 2.6 + Vec3::Y * 1.2, at + across * 2.6 + Vec3::Y * 1.2],
            Vec3::Y,
            [vec2(1.8, 0.4); 2],
            TIMBER * 1.2,
        );
        for side in [-2.6, 2.6] {
            mesher.beam(at + across * side, at + across * side + Vec3::Y * 3.0, across, 0.6, OLD_TIMBER);
        }
    }
}

/// Draws the entrance door, propped half open over the mouth of the shaft.
fn draw_door(mesher: &mut Mesher, kind: DoorKind, axis: Vec3) {
    let (hinge, lip, side) = (axis * -4.4 + Vec3::Y * 0.9, axis * 2.4 + Vec3::Y * 4.6, axis.cross(Vec3::Y));
    let color = match kind {
        DoorKind::Trap | DoorKind::Wooden | DoorKind::Reinforced => TIMBER * 1.1,
        DoorKind::Iron | DoorKind::Portcullis => STEEL * 0.5,
        DoorKind::Secret => GRASS * 0.8,
    };
    for slat in [-3.0, -1.5, 0.0, 1.5, 3.0] {
        let width = if kind == DoorKind::Portcullis { 0.4 } else { 1.42 };
        mesher.tapered([hinge + side * slat, lip + side * slat], side, [vec2(width, 0.5); 2], color);
    }
    for band in
        [0.2, 0.8].into_iter().filter(|_| matches!(kind, DoorKind::Reinforced | DoorKind::Iron | DoorKind::Portcullis))
    {
        mesher.beam(hinge.lerp(lip, band) - side * 3.8, hinge.lerp(lip, band) + side * 3.8, Vec3::Y, 0.7, IRON);
    }
}

impl Furnace {
    pub fn point(self, right: f32, up: f32, ahead: f32) -> Vec3 {
        self.floor.point(right * self.scale, up * self.scale, ahead * self.scale)
    }

    /// A brick stack with its bellows, its coal and its ingots.
    fn draw(self, mesher: &mut Mesher, mine: &MineView, has_ingots: bool) {
        let (across, brick) = (self.floor.right(), hex(0xa8583c));
        let widths = [7.4, 7.0, 6.2, 4.6, 3.2, 2.8, 2.6, 3.0];
        for (course, pair) in widths.windows(2).enumerate() {
            let ends = [course, course + 1].map(|course| self.point(0.0, 2.0 * course as f32, 0.0));
            let color = if course == 0 { RUBBLE } else { brick * if course % 2 == 0 { 1.0 } else { 0.8 } };
            mesher.tapered(ends, across, [pair[0], pair[1]].map(|width| Vec2::splat(width * self.scale)), color);
        }
        mesher.beam(self.point(0.0, 13.0, 0.0), self.flue, across, 1.6 * self.scale, IRON * 0.6);
        mesher.tapered(
            [self.point(0.0, 0.3, 3.3), self.point(0.0, 4.0, 2.9)],
            across,
            [vec2(3.4, 1.2), vec2(2.0, 1.2)].map(|size| size * self.scale),
            hex(0x1c1210),
        );
        mesher.tapered(
            [self.point(3.6, 1.8, 1.0), self.point(7.6, 2.4, 1.0)],
            Vec3::Y,
            [vec2(0.5, 0.5), vec2(2.6, 2.4)].map(|size| size * self.scale),
            hex(0x6b4428),
        );
        mesher.lump(self.point(-6.0, 0.4, -0.5), vec3(2.6, 1.9, 2.6) * self.scale, hex(0x2a2a30), VisualRng::of([92]));
        let ingots = if has_ingots { 6 } else { 0 };
        for (right, up) in
            [(0.0, 0.0), (1.2, 0.0), (2.4, 0.0), (0.6, 0.7), (1.8, 0.7), (1.2, 1.4)].into_iter().take(ingots)
        {
            let ends = [3.0, 5.4].map(|ahead| self.floor.point(-7.5 * self.scale + right, up + 0.35, ahead));
            mesher.glowing(0.8, |mesher| {
                mesher.tapered(ends, across, [vec2(1.0, 0.65); 2], palette::ore(&mine.claim.deposit)[0])
            });
        }
    }

    /// The fire in its mouth, and the metal running from it.
    pub fn draw_fire(self, mesher: &mut Mesher, seconds: f32) {
        let heat = FLAME * vec3(1.0, 0.45 + 0.08 * (seconds * 7.0).sin(), 0.2);
        mesher.glowing(0.3, |mesher| {
            mesher.tapered(
                [self.point(0.0, 0.5, 3.7), self.point(0.0, 3.4, 3.3)],
                self.floor.right(),
                [vec2(2.5, 0.7), vec2(1.3, 0.7)].map(|size| size * self.scale),
                heat,
            );
            mesher.beam(self.point(0.0, 0.6, 3.8), self.point(-1.6, 0.2, 6.0), Vec3::Y, 0.5, heat);
        });
    }
}
