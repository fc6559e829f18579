//! Where the camera should stand, to keep what it is aimed at on the stage.

use crate::scene::diorama::party::Below;
use crate::scene::diorama::{Diorama, busiest_passage};
use crate::scene::mesh::course::{Layout, heading, in_the_scene};
use crate::scene::mesh::pose::{FIELD_OF_VIEW, Pose, yaw_toward};
use crate::scene::mesh::slice::Slice;
use crate::scene::rig::{Aim, FURTHEST_FT, NEAREST_FT, Outlook, Rig};
use bevy::prelude::*;
use shiftboss_game::views::{Duty, Heap, MineView, Mountain, PassageId, Worksite};
use std::f32::consts::{FRAC_PI_2, PI, TAU};

const IGNORED_BEND: f32 = 0.24;
const NEAREST_TO_PLAN_FT: f32 = 300.0;

/// Past this distance the miners are specks, so the camera goes to the work instead.
const TOO_FAR_FOR_FIGURES_FT: f32 = 330.0;
/// A lead this near to the workings is kept in the picture.
const LEADS_FRAMED_FT: f32 = 125.0;
/// A deep mine is framed from this far above the ends of so many of its newest passages.
const HEADROOM_FT: f32 = 80.0;
const NEWEST_FRAMED: usize = 6;

impl Rig {
    /// The pose that holds these points on the stage, with a margin in feet.
    fn framing(&self, points: &[Vec3], margin: Vec2) -> Pose {
        let rotation = self.goal.rotation();
        let seen: Vec<_> = points.iter().map(|point| rotation.inverse() * *point).collect();
        let (low, high) =
            seen.iter().fold((Vec3::MAX, Vec3::MIN), |(low, high), point| (low.min(*point), high.max(*point)));
        let middle = low.midpoint(high);
        let reach =
            self.stage.size().max(Vec2::splat(0.2)) * vec2(self.aspect, 1.0) * (FIELD_OF_VIEW / 2.0).tan() * 0.92;
        let needs = |point: &Vec3| (((*point - middle).xy().abs() + margin) / reach).max_element() + point.z - middle.z;
        Pose {
            focus: rotation * middle,
            distance: seen.iter().map(needs).fold(NEAREST_FT, f32::max).min(FURTHEST_FT),
            ..self.goal
        }
    }

    /// Turns the camera, by the shorter way, until `direction` runs across the screen.
    fn turn_across(&mut self, direction: Vec3) {
        if self.turned {
            return;
        }
        let (slant, pitch) = match self.outlook {
            Outlook::Cutaway => (0.26, if self.is_planning { 0.6 } else { 0.21 }),
            Outlook::Side => (0.0, 0.0),
            Outlook::Plan => (0.0, FRAC_PI_2),
        };
        let (yaw, period) =
            if self.outlook == Outlook::Plan { (0.0, TAU) } else { ((-direction.z).atan2(direction.x) + slant, PI) };
        let turn = (yaw - self.goal.yaw + period / 2.0).rem_euclid(period) - period / 2.0;
        // Ignores small bends, or the camera would never stop turning.
        if turn.abs() > IGNORED_BEND || self.cut_to_goal || self.outlook != Outlook::Cutaway {
            self.goal.yaw += turn;
        }
        self.goal.pitch = pitch;
    }

    fn whole_mine(&mut self, layout: &Layout, mine: &MineView) -> Pose {
        let mut points = layout.outline(400.0);
        let plans = mine.plans.waiting.iter().map(|plan| mine.passage(plan.passage)).take(100);
        points.extend(plans.map(|plan| layout.middle(plan.id, plan.planned.get() as f32)));
        points.retain(|point| self.slice.holds(point.y));
        // A network is seen square with its first passage, so that what is drawn from the side is square with it too.
        let (longest, across) = (longest_way(&points).unwrap_or(layout.axis), layout.axis.cross(Vec3::Y));
        let square = if longest.dot(across).abs() > 0.9 { across } else { layout.axis };
        self.turn_across(if !mine.has_a_shaft || mine.own_passages().nth(3).is_some() { square } else { longest });
        if self.slice != Slice::WHOLE && !points.is_empty() {
            return self.framing(&points, Vec2::splat(24.0));
        }
        // Also frames a brink that a face is nearing, the camp, and the shaft's planned depth.
        if let Some(relief) = layout.relief.filter(|relief| !relief.is_level()) {
            let outward = heading(relief.toward_deg as f32);
            let nearest = points.iter().copied().max_by(|a, b| a.dot(outward).total_cmp(&b.dot(outward)));
            points.extend(
                nearest
                    .filter(|point| point.dot(outward) > relief.edge_ft as f32 - 30.0)
                    .map(|point| point + outward * 45.0),
            );
        }
        let right = self.goal.right();
        points.extend([
            Vec3::Y * 24.0,
            right * 32.0,
            right * -32.0,
            Vec3::NEG_Y * if mine.has_a_shaft { layout.depth.min(layout.shown[0] + 30.0) } else { 0.0 },
        ]);
        self.framing(&points, vec2(14.0, 9.0))
    }

    /// The workings, the village and the leads that lie near them, or else the whole claim.
    /// Once all the newest work is deep, what is far above it is left out.
    fn mountain(&mut self, diorama: &Diorama, mountain: &Mountain, is_whole: bool) -> Pose {
        let (layout, mine) = (&diorama.layout, diorama.mine());
        self.turn_across(Vec3::X);
        // It is always seen from the south, or a fight could leave east and west changed over.
        if !self.turned && self.goal.yaw.cos() < 0.0 {
            self.goal.yaw += PI;
        }
        // From higher up, what lies far to the north or south would seem to be at another depth.
        if !self.turned && self.outlook == Outlook::Cutaway {
            self.goal.pitch = 0.13;
        }
        let mut points = layout.outline(200.0);
        let is_near = |place: &Vec3| points.iter().any(|point| point.distance(*place) < LEADS_FRAMED_FT);
        let leads: Vec<_> = mountain.open_leads().map(|lead| in_the_scene(lead.place())).filter(is_near).collect();
        points.extend(
            mine.plans
                .waiting
                .iter()
                .map(|plan| mine.passage(plan.passage))
                .map(|plan| layout.middle(plan.id, plan.planned.get() as f32)),
        );
        points.extend(leads.into_iter().chain([-90.0, 90.0].map(|across| self.goal.right() * across + Vec3::Y * 36.0)));
        // The village stands behind all that is dug.
        let back = self.goal.rotation() * Vec3::NEG_Z;
        points.extend(
            points
                .iter()
                .copied()
                .max_by(|a, b| a.with_y(0.0).dot(back).total_cmp(&b.with_y(0.0).dot(back)))
                .map(|furthest| furthest.with_y(30.0)),
        );
        points.extend(layout.block.into_iter().flatten().filter(|_| is_whole));
        let newest = mine.own_passages().rev().filter(|passage| passage.is_begun()).take(NEWEST_FRAMED);
        let top = newest.map(|passage| layout.middle(passage.id, layout.shown(passage.id)).y).fold(f32::MIN, f32::max)
            + HEADROOM_FT;
        if !is_whole && (f32::MIN / 2.0..-HEADROOM_FT).contains(&top) {
            points.retain(|point| point.y < top);
        }
        self.framing(&points, vec2(16.0, 14.0))
    }

    fn stretch(&mut self, layout: &Layout, passage: PassageId, from: f32, to: f32) -> Pose {
        let points = [0.0, 0.25, 0.5, 0.75, 1.0].map(|share| layout.middle(passage, from.lerp(to, share).max(0.0)));
        self.turn_across(longest_way(&points).unwrap_or(layout.axis));
        self.framing(&points, vec2(20.0, 21.0))
    }

    /// Frames the end of a passage or, if that is not begun, of the one that leads to it.
    fn follow(&mut self, layout: &Layout, mine: &MineView, passage: PassageId) -> Pose {
        let way_back = std::iter::successors(Some(passage), |id| Some(mine.passage(*id).off?.passage));
        let passage = way_back.take(mine.passages.len()).find(|id| layout.shown(*id) > 0.0).unwrap_or(PassageId::FIRST);
        let end = layout.shown(passage);
        self.stretch(layout, passage, end - 64.0, end)
    }

    /// Frames the party from above and behind, with the top of its map away from the viewer.
    fn follow_the_party(&mut self, below: Below) {
        if !self.turned {
            let ahead = below.floor([0, 0]).ahead;
            let turn = (yaw_toward(ahead) + 0.3 - self.goal.yaw + PI).rem_euclid(TAU) - PI;
            (self.goal.yaw, self.goal.pitch) = (self.goal.yaw + turn, 0.86);
        }
        let wanted = self.framing(&[below.centre_of_interest()], Vec2::splat(below.half_width_of_interest()));
        let distance = if self.zoomed { self.goal.distance.min(300.0) } else { wanted.distance };
        (self.goal, self.aim) = (Pose { distance, pitch: self.goal.pitch.max(0.35), ..wanted }, Aim::Auto);
    }

    pub(super) fn choose_goal(&mut self, diorama: &Diorama) {
        let (layout, mine, below) = (&diorama.layout, diorama.mine(), diorama.below());
        if below.is_some() != self.is_below {
            (self.is_below, self.zoomed) = (below.is_some(), false);
            self.look(Outlook::Cutaway);
        }
        if let Some(below) = below {
            return self.follow_the_party(below);
        }
        let is_gone = match self.aim {
            Aim::Worker(id) => mine.crew.iter().all(|hand| hand.worker.id != id),
            Aim::Place(passage, ..) => passage.index() >= mine.passages.len(),
            _ => false,
        };
        if is_gone {
            self.aim_at(Aim::Auto);
        }
        let wanted = match self.aim {
            Aim::Worker(_) => {
                let Some(feet) = diorama.followed_at else { return };
                self.framing(&[feet + Vec3::Y * 4.0], vec2(30.0, 20.0))
            }
            _ if diorama.mine().claim.site.is_placer() => {
                self.turn_across(Vec3::X);
                if !self.turned && self.outlook == Outlook::Cutaway {
                    self.goal.pitch = 0.34;
                }
                if self.aim == Aim::Free {
                    return;
                }
                let reach = match self.aim {
                    Aim::WholeMine => 105.0,
                    Aim::Camp(_, right) => right + 8.0,
                    _ => 42.0,
                };
                self.framing(&[vec3(-reach, 6.0, -8.0), vec3(reach, 6.0, -8.0)], vec2(4.0, 20.0))
            }
            Aim::Free => return,
            Aim::Camp(left, right) => {
                self.turn_across(layout.axis);
                let across = self.goal.right();
                self.framing(&[across * left - Vec3::Y * 8.0, across * right + Vec3::Y * 26.0], Vec2::splat(3.0))
            }
            Aim::Auto | Aim::WholeMine if let Some(mountain) = &diorama.view().mountain => {
                let wanted = self.mountain(diorama, mountain, self.aim == Aim::WholeMine);
                // The camera keeps still for small changes, so that what is about to be clicked does not creep away.
                let is_close = wanted.focus.distance(self.goal.focus)
                    + (wanted.distance - self.goal.distance).abs() / 2.0
                    < 0.03 * wanted.distance;
                if !is_close || self.cut_to_goal {
                    self.goal =
                        Pose { distance: if self.zoomed { self.goal.distance } else { wanted.distance }, ..wanted };
                }
                return;
            }
            Aim::WholeMine => self.whole_mine(layout, mine),
            Aim::Flood if let Some(surge) = &diorama.surge => {
                let front = surge.from.at.get() as f32 - surge.reach_ft();
                self.stretch(
                    layout,
                    surge.from.passage,
                    front - 30.0,
                    (front + 32.0).min(layout.shown(surge.from.passage)),
                )
            }
            Aim::Face(face) => {
                self.follow(layout, mine, mine.faces.get(face.index()).map_or(PassageId::FIRST, |face| face.passage))
            }
            Aim::Place(passage, from, to) => self.stretch(layout, passage, from, to),
            Aim::Auto if let Some(heap) = heap_of_a_rescue(mine).filter(|_| !self.is_planning) => {
                self.stretch(layout, heap.passage, heap.span.from.get() as f32 - 16.0, heap.span.to.get() as f32 + 6.0)
            }
            Aim::Auto | Aim::Flood => {
                let before = self.goal;
                let whole = self.whole_mine(layout, mine);
                let wants_it_all = self.aim == Aim::Flood || self.is_planning || self.slice != Slice::WHOLE;
                let is_a_network = mine.own_passages().nth(3).is_some();
                if whole.distance
                    > TOO_FAR_FOR_FIGURES_FT
                        * if wants_it_all {
                            3.0
                        } else if is_a_network {
                            1.8
                        } else {
                            1.0
                        }
                {
                    self.goal = before;
                    self.follow(layout, mine, busiest_passage(mine))
                } else {
                    whole
                }
            }
        };
        let distance =
            if self.is_planning { (wanted.distance * 1.15).max(NEAREST_TO_PLAN_FT) } else { wanted.distance };
        self.goal = Pose { distance: if self.zoomed { self.goal.distance } else { distance }, ..wanted };
    }
}

/// The heap that is being dug at while anyone is trapped.
fn heap_of_a_rescue(mine: &MineView) -> Option<Heap> {
    let dug_at =
        |duty| if let Duty::Work(Worksite::Heap(end)) = duty { mine.heaps.get(end.heap).copied() } else { None };
    mine.crew.iter().find_map(|hand| dug_at(hand.duty())).filter(|_| mine.trapped() > 0)
}

/// The level direction in which these points are most spread out, if they are spread at all.
fn longest_way(points: &[Vec3]) -> Option<Vec3> {
    let middle = points.iter().sum::<Vec3>() / points.len() as f32;
    let spread = points
        .iter()
        .map(|point| (*point - middle).xz())
        .map(|off| vec2(off.x * off.x - off.y * off.y, 2.0 * off.x * off.y))
        .sum::<Vec2>();
    let way = Vec2::from_angle(spread.to_angle() / 2.0);
    (spread.length() > 1.0).then_some(vec3(way.x, 0.0, way.y))
}
