//! Draws a fight from its record: the charge, each round's blows, those who fall, and the side that gives way.

use crate::scene::diorama::Diorama;
use crate::scene::events::effects::draw_a_creature;
use crate::scene::mesh::canvas::Canvas;
use crate::scene::mesh::course::Frame;
use crate::scene::mesh::mesher::Light;
use crate::scene::mesh::palette::{FLAME, RUBBLE, hex};
use crate::scene::mesh::visual_rng::{VisualRng, ramp};
use crate::scene::models::build::{Build, Head, Weapon};
use crate::scene::models::camp::{BATTLE_LINE_FT, Camp};
use crate::scene::models::chamber::threshold;
use crate::scene::models::figure::{Action, Figure};
use crate::session::replay::{BLOWS_LAND, Part, Replay};
use bevy::prelude::*;
use shiftboss_game::views::{Defender, Fight, Outcome};
use shiftboss_rules::fight::{Blow, Side};

const MOST_DRAWN_A_SIDE: usize = 24;
/// How far the attackers charge, and the losers run.
const CHARGE_FT: f32 = 34.0;

/// Each fighter's place, by side: feet toward the attackers' side, and feet aside.
type Places = [Vec<Vec2>; 2];

/// The middle of each pair that is fighting. They are spread out, so that each can be seen from the side.
fn place_of_a_pair(nth: usize, pairs: usize, is_below: bool) -> Vec2 {
    let columns = pairs.min(4);
    match is_below {
        true => vec2(-7.0 - 4.5 * nth as f32, [0.0, 2.8, -2.8][nth % 3]),
        false => {
            let across = (nth % columns) as f32 - (columns - 1) as f32 / 2.0 + 0.33 * (nth / columns) as f32;
            vec2(10.0 * across, 1.5 + 3.2 * (nth / columns) as f32)
        }
    }
}

/// Where everyone is during a round. One who has fallen stays where he was.
fn places_in(fight: &Fight, round: usize) -> Places {
    let is_below = fight.spot.is_some();
    let mut places = [Side::Ours, Side::Theirs].map(|side| vec![Vec2::ZERO; fight.strength_of(side)]);
    for (round, blows) in fight.rounds.iter().enumerate().take(round + 1) {
        let front = |side| blows.iter().filter(move |blow| blow.side == side).map(|blow| blow.attacker);
        let pairs = front(Side::Ours).count().min(front(Side::Theirs).count()).max(1);
        for (side, way) in [(Side::Ours, -1.0), (Side::Theirs, 1.0)] {
            let standing = fight.hit_points_after(round, side).into_iter().enumerate().filter(|(_, left)| *left > 0);
            let (abreast, edge) =
                (front(side).count(), (0..pairs).map(|nth| way * place_of_a_pair(nth, pairs, is_below).x));
            let edge = edge.fold(f32::MIN, f32::max);
            for (rank, (nth, _)) in standing.enumerate() {
                places[side as usize][nth] = match rank.checked_sub(abreast) {
                    None => {
                        let behind = (rank / pairs) as f32;
                        place_of_a_pair(rank % pairs, pairs, is_below) + vec2(way * (2.4 + 1.3 * behind), 1.1 * behind)
                    }
                    Some(waiting) => {
                        let aside = [0.0, 2.6, -2.6][waiting % 3] + if is_below { 0.0 } else { 4.5 };
                        vec2(way * (edge + 7.5 + 1.5 * waiting as f32), aside)
                    }
                };
            }
        }
    }
    places
}

fn build_of(defender: &Defender) -> Build {
    let build = Build::of(defender.race);
    match defender.worker {
        None => Build { head: Head::Plumed, weapon: Weapon::Sword, clothes: hex(0xd9a441), ..build },
        Some(_) if defender.is_a_guard => Build { head: Head::Helm, ..build },
        Some(_) => build,
    }
}

/// The ground at a place, facing the attackers' side.
fn ground_at(place: Vec2, fight: &Fight, diorama: &Diorama, camp: Camp) -> Frame {
    let layout = &diorama.layout;
    let Some(spot) = fight.spot.filter(|spot| spot.passage.index() < layout.shown.len()) else {
        return camp.ground(BATTLE_LINE_FT + place.x, place.y, layout);
    };
    let along = spot.at.get() as f32 + place.x;
    let frame = match place.x < 0.0 && !layout.is_upright(spot.passage, spot.at.get() as f32) {
        true => layout.frame(spot.passage, along.max(-4.0)),
        false => {
            let floor = threshold(layout, spot);
            Frame::level(floor.point(0.0, 0.0, place.x.max(-9.0)), floor.ahead)
        }
    };
    Frame::level(frame.at(place.y.clamp(-3.5, 3.5), 0.1), frame.ahead)
}

/// Returns each blow that has just hit, with where its target's head is.
pub fn draw_the_battle(canvas: &mut Canvas, replay: &Replay, diorama: &Diorama, camp: Camp) -> Vec<(Blow, Vec3)> {
    let (fight, part, last) = (&*replay.fight, replay.part(), replay.fight.rounds.len().saturating_sub(1));
    let (round, share) = match part {
        Part::Approach(_) => (0, 0.0),
        Part::Round(round, share) => (round, share),
        Part::Aftermath(_) => (last, 1.0),
    };
    let (before, places) = (places_in(fight, round.saturating_sub(1)), places_in(fight, round));
    let blows = fight.rounds.get(round).filter(|_| matches!(part, Part::Round(..))).map_or(&[][..], Vec::as_slice);
    let loser = if fight.outcome == Outcome::Won { Side::Theirs } else { Side::Ours };
    let below = Light { fill: Vec3::splat(0.5), ..Light::lamp(Vec3::Y - canvas.pose.back() * 0.8, 0.8) };
    canvas.solid.light = if fight.spot.is_some() { below } else { camp.light_on_people() };
    let mut hits = Vec::new();
    for (side, way) in [(Side::Ours, -1.0), (Side::Theirs, 1.0)] {
        let left = fight.hit_points_after(replay.rounds_seen(), side);
        for (nth, &left) in left.iter().enumerate().take(MOST_DRAWN_A_SIDE) {
            let strikes = blows.iter().any(|blow| blow.side == side && blow.attacker == nth);
            let (back_ft, action) = match part {
                _ if left == 0 => (0.0, Action::Lie),
                Part::Approach(share) if side == Side::Theirs => (CHARGE_FT * (1.0 - share), Action::Charge),
                Part::Aftermath(share) if side == loser => (CHARGE_FT * share, Action::Run),
                Part::Round(..) if strikes => (-0.9 * ramp(0.25, 0.0, (share - BLOWS_LAND).abs()), Action::Fight),
                _ => (0.0, Action::StandGuard),
            };
            let place = before[side as usize][nth].lerp(places[side as usize][nth], ramp(0.0, 0.25, share));
            let ground = ground_at(place + Vec2::X * way * back_ft, fight, diorama, camp);
            let place = Frame::level(ground.floor, ground.ahead * if action == Action::Run { way } else { -way });
            // A blow is timed to come down as it lands.
            let beat = if action == Action::Fight {
                (share / BLOWS_LAND).min(1.1)
            } else {
                2.2 * replay.seconds + 0.37 * nth as f32
            };
            match side {
                Side::Ours => {
                    let (defender, underground) = (&fight.defenders[nth], fight.spot.is_some());
                    let id = defender.worker.map_or(-1, |id| id.0.into());
                    Figure { build: build_of(defender), id, place, action, beat, ore: RUBBLE, underground }
                        .draw(&mut canvas.solid);
                }
                Side::Theirs => draw_a_creature(canvas, fight.creature, nth as i64, (place, action), beat),
            }
            let landed =
                blows.iter().filter(|it| it.side != side && it.target == nth && it.damage > 0 && share > BLOWS_LAND);
            for blow in landed {
                draw_a_hit(canvas, place.at(0.0, 3.5), (share - BLOWS_LAND) / (1.0 - BLOWS_LAND), nth);
                hits.push((*blow, place.at(0.0, 7.5)));
            }
        }
    }
    hits
}

/// `age` is from 0 to 1.
fn draw_a_hit(canvas: &mut Canvas, at: Vec3, age: f32, nth: usize) {
    let mut rng = VisualRng::of([110, nth as i64]);
    for _ in 0..6 {
        let way = rng.offset().normalize_or(Vec3::Y);
        let from = at + way * (0.6 + 2.4 * age);
        canvas.solid.glowing(0.0, |mesher| mesher.shard(from, from + way * 1.3, 0.4 * (1.0 - age), FLAME));
    }
    canvas.glow(at, 3.5, vec3(1.0, 0.35, 0.2) * 0.7 * (1.0 - age));
}
