//! The party in its marching order, its light and its rope, and the bands that it meets.

use crate::scene::below::furnishings::furthest_in;
use crate::scene::diorama::party::Below;
use crate::scene::events::effects::draw_band;
use crate::scene::events::effects::draw_flames;
use crate::scene::mesh::canvas::Canvas;
use crate::scene::mesh::course::Frame;
use crate::scene::mesh::mesher::Light;
use crate::scene::mesh::palette::{GOLD, OLD_TIMBER, ROPE, TIMBER};
use crate::scene::mesh::visual_rng::ramp;
use crate::scene::models::build::Build;
use crate::scene::models::figure::{Action, Figure};
use bevy::prelude::*;
use shiftboss_game::orders::Deed;
use shiftboss_game::views::{Band, Delver, LARGEST_PARTY, Spectacle};
use shiftboss_rules::exploring::Lighting;

/// Each member's offset, as [right, ahead]. The first three fight abreast.
const PLACES: [[f32; 2]; LARGEST_PARTY] =
    [[0.0, 3.0], [-3.0, 2.0], [3.0, 2.0], [-1.9, -1.2], [1.9, -1.2], [0.0, -4.0], [-3.0, -4.6], [3.0, -4.6]];

/// Where one of the party is. Whoever has just sprung a pit goes into it, and is then helped out.
pub fn place_of(below: Below, nth: usize) -> Frame {
    let (it, line, seconds) = (below.known.expedition, below.line(), below.march.seconds);
    let rank = it.party.members[..nth].iter().filter(|member| member.stands()).count();
    let [right, ahead] = PLACES[if it.party.members[nth].stands() || it.party.members[nth].fresh_damage > 0 {
        rank
    } else {
        LARGEST_PARTY - 1
    }];
    let shove = matches!(it.last_deed, Some(Deed::Force(_) | Deed::Heave)) && rank < 3;
    let mut at =
        line.point(right, 0.05, ahead + f32::from(shove) * 1.4 * ramp(0.0, 0.2, seconds) * ramp(0.8, 0.35, seconds));
    if let Some(Spectacle::Sprung(snare, victim)) = it.spectacle
        && victim == Some(nth)
        && below.known.here().snare == Some(snare)
        && snare.is_a_hole()
    {
        let depth = if it.party.members[nth].fresh_damage > 0 { 7.5 } else { 3.5 };
        let in_the_pit = below.floor([0, 0]).at(0.0, -depth * ramp(0.3, 0.75, seconds));
        let stays = it.held_by.is_some() || it.party.members[nth].is_dead;
        at = at.lerp(in_the_pit, ramp(0.0, 0.25, seconds) * if stays { 1.0 } else { ramp(3.4, 2.4, seconds) });
    }
    Frame::level(at, line.ahead)
}

fn action_of(below: Below, member: &Delver, rank: usize) -> Action {
    let it = below.known.expedition;
    match it.last_deed {
        _ if !member.stands() => Action::Lie,
        _ if it.foes.is_some() || below.foes().is_some() && below.march.seconds < 0.8 => {
            if rank < 3 {
                Action::Fight
            } else {
                Action::StandGuard
            }
        }
        _ if below.march.is_moving => Action::Walk,
        Some(Deed::Rest | Deed::HoleUp) if rank > 0 => Action::Sit,
        Some(Deed::Tap | Deed::SpikeOpen(_) | Deed::SpikeShut(_)) if rank == 0 && below.march.seconds < 1.5 => {
            Action::Hammer
        }
        Some(Deed::Chop(_)) if rank < 2 && below.march.seconds < 1.5 => Action::Swing,
        Some(Deed::SearchTheRoom | Deed::Take) if rank < 3 && below.march.seconds < 1.5 => Action::Shovel,
        _ if member.can_guard => Action::StandGuard,
        _ => Action::Stand,
    }
}

pub(super) fn draw_the_party(below: Below, canvas: &mut Canvas) {
    let (it, pose, mut waists) = (below.known.expedition, canvas.pose, Vec::new());
    let glow = below.tint().lerp(Vec3::ONE, 0.4);
    canvas.solid.light = Light {
        fill: glow * 0.5,
        key: glow * 0.8,
        from: (Vec3::Y - pose.back() * 0.7 + pose.right() * 0.4).normalize(),
    };
    // A dead member is drawn only until the next deed.
    for (nth, member) in it.party.members.iter().enumerate().filter(|(_, it)| !it.is_dead || it.fresh_damage > 0) {
        let (place, build) = (place_of(below, nth), Build::of_delver(member));
        let beat = canvas.seconds * if below.march.is_moving { 2.4 } else { 0.9 } + 0.37 * nth as f32;
        Figure {
            build,
            id: nth as i64,
            place,
            action: action_of(below, member, waists.len()),
            beat,
            ore: GOLD,
            underground: false,
        }
        .draw(&mut canvas.solid);
        waists.extend(member.stands().then(|| place.at(0.0, 0.48 * build.height)));
    }
    for pair in waists.windows(2).filter(|_| it.is_roped) {
        canvas.solid.beam(pair[0], pair[1], Vec3::Y, 0.2, ROPE * 1.3);
    }
    if let Some(first) =
        waists.first().filter(|_| it.probes_every_square || matches!(it.last_deed, Some(Deed::Probe(_))))
    {
        let tip = below.line().point((canvas.seconds * 3.0).sin() * 1.5, 0.1, 12.0);
        canvas.solid.beam(*first, tip, Vec3::Y, 0.25, TIMBER * 1.3);
    }
    if let Some((hand, (light, _))) = waists.get(waists.len().min(4).saturating_sub(1)).zip(it.flame) {
        let flame = *hand + below.line().right() * -1.1 + Vec3::Y * 4.2;
        canvas.solid.beam(flame - Vec3::Y * 3.2, flame, below.line().ahead, 0.25, OLD_TIMBER);
        match light {
            Lighting::Torch => draw_flames(canvas, flame, 0.6),
            _ => canvas.solid.glowing(0.5, |mesher| mesher.turned(flame, 1.2, [0.55, 0.4], 6, below.tint() * 2.0)),
        }
        canvas.glow(flame, 7.0, below.tint() * 0.22);
    }
}

pub(super) fn draw_bands(below: Below, canvas: &mut Canvas) {
    let pose = canvas.pose;
    let light = |strength: f32| Light {
        fill: below.tint().lerp(Vec3::ONE, 0.3) * 0.45 * strength,
        ..Light::lamp(Vec3::Y - pose.back() * 0.7, 0.8 * strength)
    };
    let in_ranks = |front: Frame, nth: u32, room: f32| {
        let (right, back) = if room > 5.0 {
            (0.0, 2.5 + room * nth as f32)
        } else {
            ([0.0, -3.0, 3.0][nth as usize % 3], 3.0 * (nth / 3) as f32)
        };
        Frame::level(front.point(right, 0.05, -back), front.ahead)
    };
    if let Some(foes) = below.foes() {
        let (band, toward) = (foes.band(below.known.rules), below.direction(foes.way));
        let has_run = below.known.expedition.foes.is_none() && below.march.seconds > 0.8;
        let front = Frame::level(below.floor([0, 0]).floor + toward * 9.0, -toward);
        canvas.solid.light = light(1.0);
        draw_band(
            canvas,
            Band { count: if has_run { 0 } else { band.count }, slain: 0, ..band },
            Action::Fight,
            |nth, room| in_ranks(front, nth, room),
        );
        draw_band(canvas, Band { count: 0, ..band }, Action::Lie, |nth, _| {
            Frame::level(front.point([1.5, -2.0, 3.4][nth as usize % 3], 0.05, -2.5 - nth as f32), front.right())
        });
    }
    for (nth, room) in below
        .known
        .chart
        .rooms
        .iter()
        .enumerate()
        .filter(|(nth, _)| below.foes().is_none_or(|foes| foes.room != Some(*nth)))
    {
        if let Some((band, glimpse)) = room.band.zip(furthest_in(below, Some(nth))) {
            let at = below.floor(glimpse.offset).floor;
            let facing = (below.line().floor - at).with_y(0.0).normalize_or(Vec3::X);
            canvas.solid.light = light(below.brightness(at).max(0.25));
            draw_band(canvas, band, Action::StandGuard, |nth, room| {
                in_ranks(Frame::level(at + facing * 3.0, facing), nth, room)
            });
        }
    }
}
