//! Where each worker is drawn, and what he is seen doing.

use crate::scene::diorama::Diorama;
use crate::scene::mesh::course::Frame;
use crate::scene::mesh::visual_rng::VisualRng;
use crate::scene::models::camp::{BATTLE_LINE_FT, Camp};
use crate::scene::models::figure::Action;
use crate::scene::models::rubble::span_of;
use crate::scene::models::stream::{bed_height, half_width, midstream};
use bevy::prelude::*;
use shiftboss_game::views::{
    BayId, Duty, HeapEnd, Idleness, IncidentView, MineView, PassageId, Place, WorkerView, Worksite,
};
use shiftboss_rules::calendar::ShiftNumber;
use shiftboss_rules::people::Job;
use std::f32::consts::TAU;

/// No more than this many are drawn in any one place.
const CROWD: usize = 24;
const WALK_FT_PER_SECOND: f32 = 4.5;

pub struct Casting<'a> {
    pub hand: &'a WorkerView,
    pub place: Frame,
    pub action: Action,
    pub underground: bool,
}

/// The latest watch on which anyone works. Showing it keeps a one-watch crew visible on all three shifts.
fn watch_on_show(mine: &MineView, now: ShiftNumber) -> usize {
    let works = |watch: &usize| mine.crew.iter().any(|hand| matches!(hand.duties[*watch], Duty::Work(_) | Duty::Shore));
    (0..3).map(|ago| (now.watch() as usize + 3 - ago) % 3).find(works).unwrap_or(0)
}

fn is_fighting(mine: &MineView) -> bool {
    let is_a_fight =
        |incident: &IncidentView| incident.place == Place::Camp && incident.won.is_some() && incident.holds.is_none();
    mine.affairs.incidents.iter().any(is_a_fight)
}

struct Director<'a> {
    diorama: &'a Diorama,
    camp: Camp,
    seconds: f32,
}

type Placement = (Frame, Action, bool);

pub fn roles(diorama: &Diorama, camp: Camp, seconds: f32) -> Vec<Casting<'_>> {
    let (mine, director) = (diorama.mine(), Director { diorama, camp, seconds });
    let watch = watch_on_show(mine, diorama.view().now);
    let mut crowds: Vec<(Duty, usize)> = Vec::new();
    let role = |hand| {
        let hand: &WorkerView = hand;
        let duty = match hand.duties[watch] {
            // While a fight is shown, wounded guards are drawn still fighting.
            Duty::Healing if hand.post.job == Job::Guard && is_fighting(mine) => Duty::Guard,
            Duty::Idle(_) => Duty::Idle(Idleness::NoRoom),
            duty => duty,
        };
        let crowd = crowds.iter().position(|(theirs, _)| *theirs == duty).unwrap_or_else(|| {
            crowds.push((duty, 0));
            crowds.len() - 1
        });
        let nth = crowds[crowd].1;
        crowds[crowd].1 += 1;
        let (place, action, underground) = (nth < CROWD).then(|| director.pose(hand, duty, nth))??;
        Some(Casting { hand, place, action, underground })
    };
    mine.crew.iter().filter_map(role).collect()
}

impl Director<'_> {
    fn pose(&self, hand: &WorkerView, duty: Duty, nth: usize) -> Option<Placement> {
        let (mine, layout) = (self.diorama.mine(), &self.diorama.layout);
        Some(match duty {
            Duty::Work(Worksite::Stream) => self.at_the_stream(nth),
            Duty::Work(Worksite::End(passage)) if layout.is_upright(passage, layout.shown(passage) + 0.01) => {
                self.in_a_shaft(passage, layout.shown(passage), nth)?
            }
            Duty::Work(Worksite::End(passage)) => self.at_a_face(passage, layout.shown(passage), 0.0, nth),
            Duty::Work(Worksite::Heap(HeapEnd { heap, is_far_end: from_behind })) => {
                let (passage, span) = mine.heaps.get(heap).map(|heap| (heap.passage, span_of(heap)))?;
                match (layout.is_upright(passage, span.start.midpoint(span.end)), from_behind) {
                    (true, false) => self.in_a_shaft(passage, (span.start - 1.0).max(0.0), nth)?,
                    (true, true) => self.in_a_shaft(passage, layout.shown(passage), nth % 4)?,
                    (false, false) => self.at_a_face(passage, span.start, 0.0, nth),
                    (false, true) => self.at_a_face(passage, span.end, layout.shown(passage), nth),
                }
            }
            Duty::Shore | Duty::Help => self.at_the_timber(duty == Duty::Help, nth),
            Duty::Guard => self.on_guard(nth),
            Duty::Delving => return None,
            Duty::Bail if (nth as u32) < mine.affairs.water.pumps.min(3) => (
                Frame::level(self.camp.pump(nth as u32) - self.camp.frame.right() * 3.0, self.camp.frame.right()),
                Action::Shovel,
                false,
            ),
            Duty::Bail if mine.affairs.water.level_ft.is_some() || mine.affairs.water.inflow > 0.0 => {
                let (out, laden) = self.shuttle(20.0, nth);
                let way = self.camp.frame.right() * if laden { -1.0 } else { 1.0 };
                (
                    Frame::level(self.camp.spot(-7.0 - out, 1.5), way),
                    if laden { Action::Carry } else { Action::Walk },
                    false,
                )
            }
            Duty::Bail => self.standing_about(nth, -9.0),
            Duty::Smelt => {
                let furnace = self.camp.furnace(mine, mine.claim.smelter?);
                let (side, back) = ([-1.0, 1.0][nth % 2], (nth / 2) as f32);
                let at = furnace.point(side * 4.2, 0.0, 5.2 - back) + furnace.floor.right() * side * 2.6 * back;
                (Frame::level(at, furnace.floor.right() * -side), Action::Shovel, false)
            }
            Duty::Cut => {
                let side = self.camp.frame.right() * [-1.0, 1.0][nth % 2];
                (Frame::level(self.camp.bench() + side * (3.6 + (nth / 2) as f32 * 2.0), -side), Action::Hammer, false)
            }
            Duty::Waiting => {
                let caught = hand.caught.filter(|caught| !caught.buried)?;
                let frame = self.floor(
                    caught.spot.passage,
                    caught.spot.at.get() as f32 - 1.5 * (nth / 2) as f32,
                    [-3.0, 3.0][nth % 2],
                    1.0,
                );
                (frame, Action::Sit, true)
            }
            Duty::Healing => (
                Frame::level(
                    self.camp.spot(-36.0 + 3.0 * (nth % 4) as f32, 4.0 + 2.0 * (nth / 4) as f32),
                    self.camp.frame.right(),
                ),
                Action::Lie,
                false,
            ),
            Duty::Idle(_) => self.standing_about(nth, -12.0),
            Duty::OffWatch => {
                let around = Quat::from_rotation_y(TAU * (nth as f32 * 0.382 + 0.05)) * self.camp.frame.right();
                (Frame::level(self.camp.fire() + around * (4.4 + 0.16 * nth as f32), -around), Action::Sit, false)
            }
        })
    }

    /// A place on a passage's floor, facing the face if `way` is positive.
    fn floor(&self, passage: PassageId, along: f32, aside: f32, way: f32) -> Frame {
        let layout = &self.diorama.layout;
        let frame =
            layout.frame(passage, if layout.is_upright(passage, along) { layout.shown(passage) } else { along });
        // `aside` is given for the book's tunnel.
        Frame::level(frame.at(aside * layout.size(passage).x.min(24.0) / 10.0, 0.1), frame.ahead * way)
    }

    /// How far out along a round trip of this length, and whether on the outward leg.
    fn shuttle(&self, length: f32, nth: usize) -> (f32, bool) {
        let lap = (self.seconds * WALK_FT_PER_SECOND / (2.0 * length.max(1.0)) + nth as f32 * 0.382).fract();
        (length * (1.0 - (2.0 * lap - 1.0).abs()), lap < 0.5)
    }

    /// Places a digger: three swing at the rock, two shovel, and the rest haul toward `haul_to`.
    fn at_a_face(&self, drift: PassageId, rock: f32, haul_to: f32, nth: usize) -> Placement {
        let way = if haul_to > rock { -1.0 } else { 1.0 };
        // Counts the shaft's floor as standing room too.
        let room = (rock - haul_to).abs() + if way > 0.0 { 9.0 } else { 0.0 };
        let place = |back: f32, aside: f32, facing: f32| {
            self.floor(drift, rock - way * back.min(room - 1.0), aside, way * facing)
        };
        let (frame, action) = match nth {
            0..3 => (place([2.4, 3.6, 3.0][nth], [-2.7, 2.6, 0.0][nth], 1.0), Action::Swing),
            3..5 => (place(4.5 + nth as f32 * 1.3, [-2.4, 2.4][nth - 3], 1.0), Action::Shovel),
            _ if room < 20.0 || way < 0.0 => {
                (place(4.0 + (nth - 4) as f32 * 1.9, [-2.9, 0.0, 2.9][nth % 3], 1.0), Action::Shovel)
            }
            _ => {
                let (out, laden) = self.shuttle((room - 14.0).min(52.0), nth);
                let (aside, action) = match (nth, laden) {
                    (5, _) if room > 34.0 => (0.0, Action::PushTub),
                    (_, true) => (2.8, Action::Carry),
                    (_, false) => (-2.8, Action::Walk),
                };
                (place(12.0 + out, aside, if laden { -1.0 } else { 1.0 }), action)
            }
        };
        (frame, action, true)
    }

    /// Places a digger in an upright passage. Four fit at its end. At the shaft the rest work the windlass and carry the
    /// spoil away, and elsewhere they wait where the passage starts.
    fn in_a_shaft(&self, passage: PassageId, along: f32, nth: usize) -> Option<Placement> {
        let (mine, layout) = (self.diorama.mine(), &self.diorama.layout);
        let (end, axis) = (layout.frame(passage, along), layout.frame(passage, along).ahead);
        Some(match nth {
            0..4 => {
                let (side, way) = ([-0.24, 0.24][nth % 2] * layout.size(passage).x, [1.0, -1.0][(nth / 2 + nth) % 2]);
                // In a raise they stand on a staging, under the rock.
                let staging =
                    if layout.frame(passage, along + 1.0).floor.y > end.floor.y { -along.min(7.0) } else { 0.05 };
                let floor = end.point(side, staging, way * [0.4, 1.6][nth / 2]);
                (
                    Frame::level(floor, axis * way),
                    if nth < 2 { Action::Swing } else { Action::Shovel },
                    floor.y < layout.surface(floor).min(0.0) - 4.0,
                )
            }
            _ if !mine.is_the_shaft(passage) => {
                let (start, way) = (mine.passage(passage).off?, [-1.0, 1.0][nth % 2]);
                let along = start.at.get() as f32 + way * (7.0 + 1.2 * (nth - 4) as f32);
                (
                    self.floor(
                        start.passage,
                        along.clamp(0.0, layout.shown(start.passage)),
                        [-2.6, 2.6][nth / 2 % 2],
                        -way,
                    ),
                    Action::Shovel,
                    true,
                )
            }

            4 => (Frame::level(axis * -11.0, axis), Action::Shovel, false),
            _ => {
                let (from, to) = (
                    self.camp.spot(7.0, 3.0 + (nth % 3) as f32 * 1.6),
                    self.camp.spot(36.0, 2.5 + (nth % 3) as f32 * 1.4),
                );
                let (out, laden) = self.shuttle(from.distance(to), nth);
                let way = (to - from).normalize();
                (
                    Frame::level(from + way * out, if laden { way } else { -way }),
                    if laden { Action::Carry } else { Action::Walk },
                    false,
                )
            }
        })
    }

    fn at_the_timber(&self, helping: bool, nth: usize) -> Placement {
        let (mine, layout) = (self.diorama.mine(), &self.diorama.layout);
        let just_stood = mine
            .shoring
            .last_stood
            .filter(|(shift, _)| self.diorama.view().now.0.saturating_sub(shift.0) < 9)
            .map(|(_, length)| length);
        let reachable = |length: &BayId| {
            mine.heaps.iter().all(|heap| {
                !mine.is_the_shaft(heap.passage) && (heap.passage != length.passage || heap.span.from >= length.end())
            })
        };
        let in_a_drift = mine
            .next_to_shore
            .or(just_stood.filter(reachable))
            .filter(|bay| !layout.is_upright(bay.passage, bay.middle().at.get() as f32));
        let action = if helping { Action::HoldTimber } else { Action::Hammer };
        match in_a_drift {
            Some(length) => {
                let along =
                    (length.middle().at.get() as f32).min(layout.shown(length.passage) - 4.0) - 7.0 * nth as f32;
                let (offset, way) = if helping { (2.6, -1.0) } else { (-2.2, 1.0) };
                (self.floor(length.passage, (along + offset).max(-4.0), -3.1, way), action, true)
            }
            // Shorers with no drift set to stand are drawn cutting timber at the woodpile.
            None => {
                let (across, way) = if helping { (13.0, -1.0) } else { (7.5, 1.0) };
                (
                    Frame::level(self.camp.spot(across, 15.0 + 2.0 * (nth % 3) as f32), self.camp.frame.right() * way),
                    action,
                    false,
                )
            }
        }
    }

    /// Places a guard between the shaft and the attackers.
    fn on_guard(&self, nth: usize) -> Placement {
        let (front, action) = if is_fighting(self.diorama.mine()) {
            (BATTLE_LINE_FT - 3.0, Action::Fight)
        } else {
            (-6.5, Action::StandGuard)
        };
        let at = self.camp.spot(front - 1.9 * nth as f32, [2.5, 6.5, 4.5][nth % 3]);
        (Frame::level(at, self.camp.frame.right()), action, false)
    }

    fn standing_about(&self, nth: usize, across: f32) -> Placement {
        let mut rng = VisualRng::of([50, nth as i64]);
        let at = self.camp.spot(across - 2.8 * (nth % 3) as f32 + rng.signed(), 2.5 + 2.4 * (nth / 3) as f32);
        (Frame::level(at, Quat::from_rotation_y(rng.signed()) * -self.camp.frame.ahead), Action::Stand, false)
    }

    /// Places a panner. They line both banks, outward from the camp.
    fn at_the_stream(&self, nth: usize) -> Placement {
        let mut rng = VisualRng::of([51, nth as i64]);
        let east = [1.0, -1.0][nth % 2] * (3.0 + nth as f32 * 3.4).min([98.0, 38.0][nth % 2]) + rng.signed();
        let bank = if nth % 3 == 2 { 1.0 } else { -1.0 };
        let digs = nth % 5 == 4;
        let at = midstream(east) + Vec3::Z * bank * (half_width(east) + if digs { 4.0 } else { 0.4 });
        let facing = (Vec3::Z * -bank + Vec3::X * rng.pick(&[-0.9, 0.9, -0.5, 0.5])).normalize();
        let floor = at.with_y(bed_height(at.xz(), self.diorama.mine().claim.scenery_seed).max(at.y - 0.2));
        (Frame::level(floor, facing), if digs { Action::Shovel } else { Action::Pan }, false)
    }
}
