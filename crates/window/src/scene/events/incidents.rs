//! Draws each incident that is under way.

use crate::scene::diorama::Diorama;
use crate::scene::events::effects::{draw_band, draw_flames, draw_one, draw_smoke};
use crate::scene::events::weather::draw_clouds;
use crate::scene::mesh::canvas::Canvas;
use crate::scene::mesh::course::Frame;
use crate::scene::mesh::mesher::Light;
use crate::scene::mesh::palette::{LAMPLIGHT, OLD_TIMBER, RUBBLE, hex};
use crate::scene::mesh::visual_rng::VisualRng;
use crate::scene::models::build::Build;
use crate::scene::models::camp::{BATTLE_LINE_FT, Camp, OUTSKIRTS_FT};
use crate::scene::models::chamber::{draw_bones, draw_hollow, glow_of, threshold};
use crate::scene::models::figure::Action;
use bevy::prelude::*;
use shiftboss_game::views::{Band, HazardKind, IncidentView, Phase, Place, Setting, Spot};
use shiftboss_rules::fight::Creature;

const WATER: Vec3 = hex(0x8fd4ff);
/// A band marches to each new place from this far off, at this speed.
const MARCH_FT: f32 = 36.0;
const MARCH_FT_PER_SECOND: f32 = 9.0;

/// There is no `camp` if that is not on show.
pub fn draw_incidents(canvas: &mut Canvas, diorama: &Diorama, camp: Option<Camp>) {
    diorama
        .view()
        .mountain
        .iter()
        .flat_map(|mountain| &mountain.groan)
        .for_each(|groan| draw_a_trickle(canvas, diorama, groan.spot));

    // What came of a fight is not drawn until the fight has been seen.
    let is_being_fought =
        |it: &&IncidentView| diorama.replay.as_ref().is_some_and(|replay| replay.fight.incident == it.id);
    for incident in diorama.mine().affairs.incidents.iter().filter(|it| !is_being_fought(it)) {
        match (incident.spot(), camp) {
            (Some(spot), _) => draw_below(canvas, diorama, incident, spot),
            _ if incident.setting == Setting::Tremor => draw_grit(canvas, diorama, incident.phase),
            (None, Some(camp)) => draw_above(canvas, camp, incident, diorama),
            (None, None) => {}
        }
    }
}

/// The living of a band that has been beaten have run.
fn what_is_left_of(incident: &IncidentView) -> Option<Band> {
    incident.band.map(|band| if incident.won == Some(true) { Band { count: 0, ..band } } else { band })
}

fn draw_below(canvas: &mut Canvas, diorama: &Diorama, incident: &IncidentView, spot: Spot) {
    let (layout, light) = (&diorama.layout, glow_of(incident.setting));
    let spot = Spot { at: spot.at.min(shiftboss_rules::units::Feet::new(layout.shown(spot.passage).into())), ..spot };
    let floor = threshold(layout, spot);
    canvas.solid.light =
        Light { fill: Vec3::splat(0.42) + light * 0.1, ..Light::lamp(Vec3::Y - canvas.pose.back() * 0.8, 0.7) };
    let in_its_burrow = incident.setting == Setting::Burrow && incident.holds.is_none() && incident.won.is_none();
    if in_its_burrow {
        let burrow = Frame::level(floor.point(0.0, -17.0, -22.0), floor.ahead);
        draw_hollow(&mut canvas.solid, burrow, [13.0, 13.0, 34.0], LAMPLIGHT * 0.55, false);
        let digger = incident.band.map(|band| Band { count: 1, ..band });
        digger.inspect(|band| {
            draw_band(canvas, *band, Action::Fight, |_, _| Frame::level(burrow.point(0.0, 0.0, 19.0), burrow.ahead))
        });
    } else if incident.phase == Phase::Sign && incident.kind != HazardKind::Marauders {
        draw_sign(canvas, incident.setting, floor, light);
    } else if let Some(band) = what_is_left_of(incident) {
        // A band in a chamber faces the drift. A burrowing beast faces the miners that it has cut off.
        let (first, way) = match incident.setting {
            Setting::Burrow => (0.0, 1.0),
            Setting::Runes | Setting::Nothing => (-4.0, -1.0),
            _ => (7.0, 1.0),
        };
        let facing = if incident.setting == Setting::Burrow { floor.ahead } else { -floor.ahead };
        draw_band(canvas, band, Action::Fight, |nth, room| {
            let (along, aside) =
                (first + way * room * nth as f32, if room > 5.0 { 0.0 } else { [0.0, 2.6, -2.6][nth as usize % 3] });
            let in_the_drift = along < 0.0 && !layout.is_upright(spot.passage, spot.at.get() as f32);
            let ground = if in_the_drift {
                layout.frame(spot.passage, (spot.at.get() as f32 + along).max(-4.0)).at(aside, 0.1)
            } else {
                floor.point(aside, 0.1, along)
            };
            Frame::level(ground, facing)
        });
    } else if incident.setting == Setting::Spring {
        if incident.kind.def().in_the_rock {
            draw_gush(canvas, floor)
        } else {
            draw_sign(canvas, incident.setting, floor, light)
        }
    }
}

/// What shows at the face before anything is broken into.
fn draw_sign(canvas: &mut Canvas, setting: Setting, floor: Frame, light: Vec3) {
    canvas.glow(floor.at(0.0, 5.0), 8.0, light * (0.4 + 0.12 * (canvas.seconds * 2.5).sin()));
    for nth in 0..9 {
        let mut rng = VisualRng::of([102, nth]);
        let (aside, back, age) =
            (rng.signed() * 4.2, rng.between(-9.0, 0.5), (canvas.seconds * 0.9 + rng.unit()).fract());
        match setting {
            Setting::Tomb => draw_bones(&mut canvas.solid, floor.point(aside, 0.1, back - 2.0), rng),
            Setting::Spring => {
                let drop = floor.point(aside, 9.5 * (1.0 - age * age), back);
                canvas.solid.glowing(0.5, |mesher| mesher.shard(drop, drop + Vec3::Y * 1.1, 0.45, WATER));
            }
            _ => {
                let mark = floor.point(aside.signum() * 4.7, rng.between(2.0, 8.0), back);
                let stroke = rng.offset() * 1.3;
                canvas.solid.glowing(1.0, |mesher| mesher.beam(mark - stroke, mark + stroke, Vec3::Y, 0.25, light));
            }
        }
    }
}

fn draw_gush(canvas: &mut Canvas, floor: Frame) {
    for nth in 0..40 {
        let mut rng = VisualRng::of([103, nth]);
        let age = (canvas.seconds * 0.8 + rng.unit()).fract();
        let at = floor.point(rng.signed() * 4.0 * age, 8.0 - 7.5 * age * age + rng.signed(), 2.0 - 15.0 * age);
        canvas.solid.glowing(0.4, |mesher| {
            mesher.lump(at, Vec3::splat(0.5 + 0.7 * age), WATER.lerp(Vec3::ONE, rng.unit()), rng)
        });
    }
}

/// Grit falls where a roof groans.
fn draw_a_trickle(canvas: &mut Canvas, diorama: &Diorama, spot: Spot) {
    canvas.solid.light = Light::lamp(Vec3::Y, 1.0);
    for nth in 0..24 {
        let mut rng = VisualRng::of([105, nth]);
        let along = (spot.at.get() as f32 + 8.0 * rng.signed()).clamp(0.0, diorama.layout.shown(spot.passage));
        let age = (canvas.seconds * 1.3 + rng.unit()).fract();
        let at = diorama.layout.frame(spot.passage, along).at(rng.signed() * 4.0, 10.0 * (1.0 - age * age));
        canvas.solid.lump(at, Vec3::splat(rng.between(0.2, 0.6)), RUBBLE, rng);
    }
}

/// Draws grit trickling from the roof near each face.
fn draw_grit(canvas: &mut Canvas, diorama: &Diorama, phase: Phase) {
    canvas.solid.light = Light::lamp(Vec3::Y, 1.0);
    for drift in diorama.mine().faces.iter().map(|face| face.passage).take(4) {
        let shown = diorama.layout.shown(drift);
        for nth in 0..(shown.min(90.0) * if phase == Phase::Sign { 0.25 } else { 0.7 }) as i64 {
            let mut rng = VisualRng::of([104, nth]);
            let (frame, age) = (
                diorama.layout.frame(drift, shown - rng.unit() * shown.min(90.0)),
                (canvas.seconds * 1.3 + rng.unit()).fract(),
            );
            canvas.solid.lump(
                frame.at(rng.signed() * 4.0, 10.0 * (1.0 - age * age)),
                Vec3::splat(rng.between(0.2, 0.55)),
                RUBBLE,
                rng,
            );
        }
    }
}

fn draw_above(canvas: &mut Canvas, camp: Camp, incident: &IncidentView, diorama: &Diorama) {
    let (afar, toward_the_shaft) = (incident.place == Place::Outskirts, -camp.frame.right());
    let ground = |across: f32, behind: f32| camp.ground(across, behind, &diorama.layout).floor;
    let first = if afar { OUTSKIRTS_FT - 8.0 } else { BATTLE_LINE_FT + 3.0 };
    canvas.solid.light = camp.light_on_people();
    let is_at_peace = afar || incident.setting == Setting::Banners || incident.holds.is_some();
    if let Some(band) = what_is_left_of(incident) {
        let marched_ft =
            if incident.won.is_some() { MARCH_FT } else { MARCH_FT_PER_SECOND * diorama.seconds_in_place(incident) };
        let to_go_ft = (MARCH_FT - marched_ft).max(0.0);
        let action = match () {
            _ if to_go_ft > 0.0 => Action::Charge,
            _ if is_at_peace => Action::StandGuard,
            _ => Action::Fight,
        };
        // One that holds the mine stands over its mouth.
        let first = to_go_ft + if incident.holds.is_some() { 7.0 } else { first };
        draw_band(canvas, band, action, |nth, room| {
            Frame::level(ground(first + 0.9 * room * nth as f32, [2.5, 6.5, 4.5][nth as usize % 3]), toward_the_shaft)
        });
    }
    match incident.setting {
        Setting::Banners => draw_banner(canvas, ground(first + 6.0, 9.0), toward_the_shaft),
        Setting::Fire => {
            for (across, behind) in [(-31.0, 13.0), (-16.0, 18.0), (14.0, 20.0)] {
                draw_flames(canvas, camp.spot(across, behind) + Vec3::Y * 1.5, 3.0);
                draw_smoke(canvas, camp.spot(across, behind) + Vec3::Y * 8.0, 24.0, 2.6, hex(0x2e2a2e));
            }
        }
        Setting::Skulker => {
            let out = (canvas.seconds * 0.08).fract();
            let hooded = Build::of_creature(Creature::Bandit).expect("a bandit has two legs");
            draw_one(canvas, hooded, 0, Frame::level(ground(12.0 + 30.0 * out, 2.5), -toward_the_shaft), Action::Carry);
        }
        Setting::Storm => draw_clouds(canvas, camp, 0.85),
        _ if incident.holds.is_some() => draw_banner(canvas, ground(8.0, 8.0), toward_the_shaft),
        _ if afar => draw_flames(canvas, ground(first + 4.0, 11.0), 1.0),
        _ => {}
    }
}

fn draw_banner(canvas: &mut Canvas, foot: Vec3, across: Vec3) {
    canvas.solid.beam(foot, foot + Vec3::Y * 15.0, across, 0.3, OLD_TIMBER);
    let wave = canvas.pose.back() * (canvas.seconds * 3.0).sin() * 0.8;
    let hoist = foot + Vec3::Y * 13.0;
    canvas.solid.tapered(
        [hoist, hoist - across * 6.5 + wave],
        Vec3::Y,
        [vec2(3.8, 0.15), vec2(1.4, 0.15)],
        hex(0x8d48c8),
    );
    canvas.solid.tapered([hoist, hoist - across * 4.0 + wave * 0.6], Vec3::Y, [vec2(1.0, 0.3); 2], hex(0xffd02e));
}
