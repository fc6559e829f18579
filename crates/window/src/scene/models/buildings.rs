//! What a camp has: its tents and bunkhouses, its mules and its graves.

use crate::scene::mesh::course::Frame;
use crate::scene::mesh::mesher::{Mesher, Surface};
use crate::scene::mesh::palette::{CANVAS, FLAME, IRON, OLD_TIMBER, RUBBLE, TIMBER, hex};
use crate::scene::models::camp::Camp;
use bevy::prelude::*;
use shiftboss_game::PlayersView;
use shiftboss_game::views::Smelter;
use shiftboss_rules::campaign::Asset;
use shiftboss_rules::doors::DoorKind;
use shiftboss_rules::people::Job;
use shiftboss_rules::trade::WorksSize;

/// Each tent's place across and behind, and its turn. Bunkhouses take the places of the first three.
const TENTS: [[f32; 3]; 6] = [
    [-31.0, 16.0, 0.55],
    [-16.0, 21.0, -0.2],
    [-3.0, 24.0, -0.5],
    [-33.0, 33.0, 0.3],
    [-20.0, 38.0, 0.0],
    [10.0, 36.0, -0.3],
];

/// All that the still part of a camp is drawn from, so that it is built again only when this changes.
#[derive(Clone, PartialEq)]
pub struct Holdings {
    tents: usize,
    bunkhouses: usize,
    mules: u32,
    graves: usize,
    pub smelter: Option<Smelter>,
    pub has_ingots: bool,
    pub has_a_cutter: bool,
    pub has_a_hoist: bool,
    pub pumps: u32,
    pub carts: u32,
    pub has_brush: bool,
    pub door: Option<DoorKind>,
    /// 0 if there is no heap.
    pub tailings_radius_ft: f32,
}

impl Holdings {
    /// What a campaign's company owns stands at the mine where most of its people are.
    pub fn of(view: &PlayersView) -> Self {
        let (mine, claim) = (view.mine(), &view.mine().claim);
        let company = view.campaign.as_deref().filter(|it| it.main_claim() == Some(claim.id)).map(|it| &it.company);
        let owns = |asset| company.is_some_and(|company| company.assets.contains(&asset));
        let companys_smelter = Smelter { size: WorksSize::Middling, underground: false, vented: true };
        let dug_ft = if claim.scatter_tailings { 0.0 } else { mine.length().get() as f32 };
        Self {
            tents: (2 + mine.crew.len() / 13).min(TENTS.len()),
            bunkhouses: usize::from(owns(Asset::Bunkhouse)) + usize::from(owns(Asset::SecondBunkhouse)),
            mules: if owns(Asset::Mules) { 4 } else { claim.mules.min(4) },
            graves: claim.dead.len().min(8),
            smelter: claim.smelter.or(owns(Asset::Smelter).then_some(companys_smelter)),
            has_ingots: !mine.affairs.stock.finished.is_empty(),
            has_a_cutter: owns(Asset::Cutter) || mine.crew.iter().any(|hand| hand.post.job == Job::Cut),
            has_a_hoist: claim.has_a_hoist,
            pumps: if view.mountain.is_some() { 0 } else { mine.affairs.water.pumps.min(3) },
            carts: mine.affairs.works.carts.min(2),
            has_brush: mine.affairs.secrecy.brush,
            door: mine.affairs.secrecy.door.map(|(kind, _)| kind),
            tailings_radius_ft: if dug_ft > 0.0 { (12.0 + 5.2 * dug_ft.cbrt()).round().min(60.0) / 4.0 } else { 0.0 },
        }
    }
}

impl Camp {
    pub(super) fn draw_buildings(self, mesher: &mut Mesher, holdings: &Holdings, is_in_a_cavern: bool) {
        let facing = |turn: f32| Quat::from_rotation_y(turn) * -self.frame.ahead;
        let has_room = |(_, [_, behind, _]): &(usize, [f32; 3])| !is_in_a_cavern || *behind < 30.0;
        let tents = TENTS.into_iter().enumerate().take(holdings.tents).skip([0, 2, 3][holdings.bunkhouses]);
        for (nth, [across, behind, turn]) in tents.filter(has_room) {
            let canvas = [CANVAS, hex(0xc4694a), hex(0xb9c2b0)][nth % 3];
            draw_tent(mesher, Frame::level(self.spot(across, behind), facing(turn)), canvas);
        }
        let bunkhouses = [(-27.0, 23.0, 0.25, hex(0x4f6a78)), (-4.0, 30.0, -0.1, hex(0x8e4630))];
        for (across, behind, turn, roof) in bunkhouses.into_iter().take(holdings.bunkhouses) {
            let behind = if is_in_a_cavern { 0.75 * behind } else { behind };
            draw_bunkhouse(mesher, Frame::level(self.spot(across, behind), facing(turn)), roof);
        }
        for mule in (0..holdings.mules).map(|nth| nth as f32) {
            draw_mule(mesher, Frame::level(self.spot(-42.0 + 2.2 * mule, 3.0 + 2.6 * mule), self.frame.right()));
        }
        for grave in
            (0..holdings.graves).map(|nth| self.spot(37.0 + 2.6 * (nth % 4) as f32, 15.0 + 4.0 * (nth / 4) as f32))
        {
            let sizes = [vec2(1.7, 0.5), vec2(1.2, 0.4)];
            mesher.tapered([grave, grave + Vec3::Y * 2.7], self.frame.right(), sizes, hex(0xc4c0b6));
        }
    }
}

/// A long log house with a lit door, lit windows and a stone chimney.
pub(super) fn draw_bunkhouse(mesher: &mut Mesher, house: Frame, roof: Vec3) {
    let (half, depth, eaves, ridge) = (10.0, 5.0, 7.7, 12.5);
    for course in 0..7 {
        let ends = [-half, half].map(|end| house.at(end, 0.55 + 1.1 * course as f32));
        mesher.made_of(Surface::Wood(house.right()), |mesher| {
            let size = vec2(1.1, 2.0 * depth + 0.3 * (course % 2) as f32);
            mesher.tapered(ends, Vec3::Y, [size; 2], TIMBER * [0.95, 0.72][course % 2])
        });
    }
    for side in [-1.0, 1.0] {
        let slope = [house.at(0.0, ridge), house.point(0.0, eaves - 0.6, side * (depth + 1.2))];
        mesher.tapered(slope, house.right(), [vec2(2.0 * half + 2.0, 0.5); 2], roof);
        let foot = |ahead: f32| house.point(side * half, eaves, ahead * side);
        mesher.facet([foot(-depth), foot(depth), house.at(side * half, ridge)], OLD_TIMBER);
    }
    for (aside, [low, high], width) in [(0.0, [0.0, 6.2], 2.8), (-6.0, [3.2, 5.6], 2.2), (6.0, [3.2, 5.6], 2.2)] {
        let ends = [low, high].map(|up| house.point(aside, up, depth + 0.1));
        mesher.tapered(ends, house.right(), [vec2(width + 0.7, 0.4); 2], OLD_TIMBER * 0.5);
        mesher.glowing(0.0, |mesher| mesher.tapered(ends, house.right(), [vec2(width, 0.5); 2], FLAME * 0.3));
    }
    mesher.beam(house.at(half - 2.0, eaves), house.at(half - 2.0, ridge + 2.5), house.right(), 2.0, RUBBLE);
}

/// Its load lies 3.8 ft over the ground.
pub fn draw_mule_cart(mesher: &mut Mesher, cart: Frame) {
    draw_mule(mesher, Frame::level(cart.point(0.0, 0.0, 7.0), cart.ahead));
    mesher.tapered([cart.at(0.0, 2.2), cart.at(0.0, 4.0)], cart.right(), [vec2(3.2, 5.4), vec2(3.8, 6.2)], TIMBER);
    for side in [-1.0, 1.0] {
        mesher.timber(cart.point(side, 2.8, 2.5), cart.point(side, 3.2, 8.0), Vec3::Y, 0.25, OLD_TIMBER);
        for spoke in [Vec3::Y, Vec3::Y + cart.ahead] {
            mesher.beam(cart.at(side * 1.9, 1.7), cart.at(side * 2.2, 1.7), spoke, 2.6, IRON * 0.5);
        }
    }
}

fn draw_tent(mesher: &mut Mesher, tent: Frame, canvas: Vec3) {
    let section = |ahead: f32| [tent.point(-4.8, 0.0, ahead), tent.point(0.0, 7.2, ahead), tent.point(4.8, 0.0, ahead)];
    let (front, rear) = (section(4.5), section(-4.5));
    mesher.quad([rear[0], front[0], front[1], rear[1]], canvas);
    mesher.quad([front[2], rear[2], rear[1], front[1]], canvas);
    mesher.facet([front[2], front[1], front[0]], canvas * 0.9);
    mesher.facet([rear[0], rear[1], rear[2]], canvas * 0.9);
    let door = [tent.point(1.7, 0.0, 4.6), tent.point(0.0, 5.4, 4.6), tent.point(-1.7, 0.0, 4.6)];
    mesher.painted(door, [hex(0xd98a3a), hex(0x3a2214), hex(0xd98a3a)]);
    mesher.beam(tent.point(0.0, 7.2, -5.3), tent.point(0.0, 7.2, 5.3), Vec3::Y, 0.3, OLD_TIMBER);
}

pub(super) fn draw_mule(mesher: &mut Mesher, mule: Frame) {
    let (coat, side) = (hex(0x7d6655), mule.right());
    mesher.beam(mule.point(0.0, 3.3, -2.0), mule.point(0.0, 3.4, 1.9), side, 1.7, coat);
    mesher.beam(mule.point(0.0, 3.6, 1.6), mule.point(0.0, 5.0, 2.9), side, 0.9, coat);
    mesher.tapered(
        [mule.point(0.0, 5.2, 2.7), mule.point(0.0, 4.3, 4.1)],
        side,
        [Vec2::splat(0.95), Vec2::splat(0.6)],
        coat * 1.25,
    );
    for (right, ahead) in [(-0.55, -1.6), (0.55, -1.6), (-0.55, 1.5), (0.55, 1.5)] {
        mesher.beam(mule.point(right, 0.0, ahead), mule.point(right, 2.8, ahead), side, 0.42, coat * 0.7);
        mesher.shard(mule.point(right * 0.5, 5.3, 2.7), mule.point(right, 6.7, 2.4), 0.4, coat);
    }
}
