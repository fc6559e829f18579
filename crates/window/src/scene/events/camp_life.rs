//! What moves in a camp: the fire, the bucket, the smelter, and the stock as it is heaped up, sold or stolen.

use crate::scene::diorama::Diorama;
use crate::scene::diorama::stockpile::{LEAVING_SECONDS, LOADING_SECONDS};
use crate::scene::events::effects::{draw_flames, draw_one, draw_smoke};
use crate::scene::mesh::canvas::Canvas;
use crate::scene::mesh::course::Frame;
use crate::scene::mesh::mesher::{Light, Mesher};
use crate::scene::mesh::palette::{self, LAMPLIGHT, OLD_TIMBER, ROPE, RUBBLE, hex};
use crate::scene::mesh::visual_rng::VisualRng;
use crate::scene::models::build::Build;
use crate::scene::models::buildings::{Holdings, draw_mule_cart};
use crate::scene::models::camp::{Camp, PULLEY_HEIGHT_FT};
use crate::scene::models::figure::Action;
use crate::scene::models::stream::draw_current;
use bevy::prelude::*;
use shiftboss_game::views::{Duty, Justice, MineView, PassageId, RoomUse};
use shiftboss_rules::calendar::SHIFTS_PER_DAY;
use shiftboss_rules::fight::Creature;
use std::f32::consts::TAU;

/// How far a cart or a thief goes before he is no longer drawn.
const OUT_OF_SIGHT_FT: f32 = 62.0;

pub fn draw_camp_life(canvas: &mut Canvas, diorama: &Diorama, camp: Camp) {
    let (view, mine) = (diorama.view(), diorama.mine());
    draw_flames(canvas, camp.fire(), 1.0 + 0.4 * diorama.outdoors().darkness());
    draw_smoke(canvas, camp.fire() + Vec3::Y * 3.5, 17.0, 1.1, hex(0xb9b4bd) * camp.light.fill.y * 3.0);
    if mine.claim.site.is_placer() {
        draw_current(&mut canvas.solid, canvas.seconds)
    } else if mine.has_a_shaft {
        draw_the_bucket(canvas, diorama)
    }
    // A company's smelter takes all that its mines send.
    let is_lit = mine.affairs.works.burned_within(SHIFTS_PER_DAY + 1, view.now) || mine.claim.smelter.is_none();
    if let Some(smelter) = Holdings::of(view).smelter.filter(|_| is_lit) {
        let furnace = camp.furnace(mine, smelter);
        furnace.draw_fire(&mut canvas.solid, canvas.seconds);
        canvas.glow(furnace.point(0.0, 2.0, 4.0), 8.0 * furnace.scale, LAMPLIGHT * vec3(0.8, 0.5, 0.25));
        let height = if smelter.uses_up_the_air() { 3.0 } else { 30.0 };
        draw_smoke(canvas, furnace.flue, height, 2.2 * furnace.scale, hex(0x3c3840));
    }
    canvas.solid.light = camp.light_on_people();
    draw_what_is_taken(canvas, diorama, camp);
    let just_caught =
        mine.affairs.management.last_thief.as_ref().filter(|(when, _)| view.now.0 < when.0 + 2 * SHIFTS_PER_DAY);
    if let Some((_, thief)) = just_caught {
        let is_in_the_stocks = mine.affairs.management.justice == Justice::Stocks;
        let (place, action) = (
            Frame::level(camp.stocks(), -camp.frame.ahead),
            if is_in_the_stocks { Action::Sit } else { Action::Carry },
        );
        draw_one(canvas, Build::of(thief.race), thief.id.0.into(), place, action);
        if is_in_the_stocks {
            camp.draw_stocks(&mut canvas.solid);
        }
    }
}

/// It lies in the store if there is one, and otherwise in the camp, if that is on show.
pub fn draw_the_stock(canvas: &mut Canvas, diorama: &Diorama, camp: Option<Camp>) {
    let (mine, layout) = (diorama.mine(), &diorama.layout);
    let store = mine.own_passages().find(|it| it.used_as == Some(RoomUse::Store) && !it.is_unfinished());
    let (at, light, room_ft) = match (store, camp) {
        (Some(store), _) => {
            let floor = layout.frame(store.id, layout.shown(store.id) / 2.0).floor;
            (floor, Light::lamp(Vec3::Y, 0.9), layout.size(store.id).x.min(layout.shown(store.id)) / 2.0)
        }
        (None, Some(camp)) => (camp.stock(), camp.light_on_people(), f32::INFINITY),
        (None, None) => return,
    };
    canvas.solid.light = light;
    draw_a_heap_of_ore(&mut canvas.solid, at, diorama.stockpile.radius_ft.min(room_ft), mine);
}

fn draw_a_heap_of_ore(mesher: &mut Mesher, foot: Vec3, radius: f32, mine: &MineView) {
    if radius < 0.3 {
        return;
    }
    let latest =
        mine.stocks().filter(|(_, stock)| !stock.is_empty()).last().map_or(&mine.claim.deposit, |(deposit, _)| deposit);
    let (ores, mut rng) = (palette::ore(latest), VisualRng::of([111]));
    mesher.turned(foot, 0.8 * radius, [radius, 0.0], 7, ores[0].lerp(RUBBLE, 0.4) * 0.55);
    for _ in 0..(4.0 + 2.0 * radius).min(20.0) as u32 {
        let (out, around) = (rng.unit().sqrt(), Quat::from_rotation_y(rng.unit() * TAU) * Vec3::X);
        let (at, color) = (foot + (around * out + Vec3::Y * (1.0 - out) * 0.75) * radius, rng.pick(&ores));
        mesher.glowing(0.8, |mesher| mesher.lump(at, Vec3::splat(0.4 + 0.13 * radius), color * 0.85, rng));
    }
}

/// A cart takes away what has been sold, and a hooded runner what has been stolen.
fn draw_what_is_taken(canvas: &mut Canvas, diorama: &Diorama, camp: Camp) {
    let gone =
        |seconds: f32| OUT_OF_SIGHT_FT * (seconds - LOADING_SECONDS).max(0.0) / (LEAVING_SECONDS - LOADING_SECONDS);
    let on_the_road = |across: f32, behind: f32| camp.ground(across, behind, &diorama.layout);
    if let Some(seconds) = diorama.stockpile.sale {
        let cart = on_the_road(18.0 + gone(seconds), 3.0);
        draw_mule_cart(&mut canvas.solid, cart);
        draw_a_heap_of_ore(
            &mut canvas.solid,
            cart.at(0.0, 3.8),
            2.0 * (seconds / LOADING_SECONDS).min(1.0),
            diorama.mine(),
        );
    }
    if let Some((seconds, hooded)) = diorama.stockpile.theft.zip(Build::of_creature(Creature::Bandit)) {
        let action = if seconds < LOADING_SECONDS { Action::Shovel } else { Action::Carry };
        draw_one(canvas, hooded, 0, on_the_road(12.0 + gone(seconds), 3.0), action);
    }
}

/// While anyone digs, it goes up and down the clear part of the shaft.
fn draw_the_bucket(canvas: &mut Canvas, diorama: &Diorama) {
    let (mine, layout) = (diorama.mine(), &diorama.layout);
    let blocked =
        mine.heaps.first().filter(|heap| heap.passage == PassageId::FIRST).map(|heap| heap.span.from.get() as f32);
    let clear = (blocked.unwrap_or(layout.shown(PassageId::FIRST)).min(200.0) - 9.0).max(-5.0);
    let is_worked = mine.crew.iter().any(|hand| matches!(hand.duties[diorama.hours.crews_watch], Duty::Work(_)));
    let lowered = if is_worked { 0.5 + 0.5 * (canvas.seconds * 0.45).cos() } else { 0.0 };
    let bucket = layout.axis * 2.0 + Vec3::Y * 5.0_f32.lerp(-clear, lowered * 0.8);
    canvas.solid.light = Light::lamp(Vec3::Y - canvas.pose.back(), 0.8);
    canvas.solid.beam(bucket.with_y(PULLEY_HEIGHT_FT), bucket + Vec3::Y * 1.8, layout.axis, 0.16, ROPE);
    canvas.solid.turned(bucket, 1.8, [0.9, 1.2], 7, OLD_TIMBER);
    canvas.solid.lump(bucket + Vec3::Y * 1.8, vec3(1.0, 0.6, 1.0), RUBBLE, VisualRng::of([62]));
    canvas.glow(layout.axis * 3.6 + Vec3::Y * 6.8, 4.0, LAMPLIGHT * 0.45);
}
