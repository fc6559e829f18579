//! The clicks and drags that work the pen. A finger does all that a mouse does.

use super::aiming::{aim, snap_a_spot};
use super::pointing::{ground_under, spot_under};
use super::{GRID_FT, Pen, Shape, snapped};
use crate::panels::common::stage::{SceneArea, Sight, move_the_camera};
use crate::scene::diorama::Diorama;
use crate::scene::mesh::course::{heading, in_the_scene};
use crate::scene::rig::Rig;
use bevy::math::{Vec2, Vec3};
use bevy_egui::egui::{PointerButton, Pos2, Response, Ui};
use shiftboss_game::orders::{Destination, Outset};
use shiftboss_rules::digging::Course;

pub const HANDLE_POINTS: f32 = 13.0;
/// How far from a handle's middle it can still be taken hold of.
const GRASP_POINTS: f32 = 22.0;
/// A drag this near the stage's edge moves the camera on.
const EDGE_POINTS: f32 = 24.0;
const USUAL_SHAFT_FT: f64 = 30.0;

/// Where the handles are on the screen.
pub struct Handles {
    /// It moves the end of the last leg.
    pub end: Pos2,
    /// It pulls out another leg.
    pub bend: Option<Pos2>,
}

impl Pen {
    pub(super) fn handles(&self, sight: Sight) -> Option<Handles> {
        let mine = sight.diorama.mine();
        let (floor, heading_deg) = match self.to {
            Some(Destination::Join(passage, at)) => (mine.passages.get(passage.index())?.floor_at(at?), 0.0),
            _ => self.tip(mine).filter(|_| self.has_a_line())?,
        };
        let (ahead, is_upright) =
            (heading(heading_deg as f32), self.to.is_none() && self.legs.last()?.slope_deg.abs() == 90.0);
        let to_a_corner = if self.shape == Shape::Room { self.size.width_ft as f32 / 2.0 } else { 0.0 };
        let lift = if is_upright { 0.0 } else { self.size.height_ft as f32 / 2.0 };
        let place = in_the_scene(floor) + Vec3::Y * lift + ahead.cross(Vec3::Y) * to_a_corner;
        let (end, further) = (sight.stage.project(sight.rig, place)?, sight.stage.project(sight.rig, place + ahead)?);
        let bend = self
            .can_bend()
            .then(|| end + (further - end + bevy_egui::egui::Vec2::X * 1e-3).normalized() * 1.8 * GRASP_POINTS);
        Some(Handles { end, bend })
    }

    /// Takes the stage's clicks and drags. Those that are not on a passage, the ground or a handle move the camera.
    pub fn take_the_pointer(
        &mut self,
        ui: &Ui,
        response: &Response,
        (diorama, rig, stage): (&Diorama, &mut Rig, SceneArea),
    ) {
        let sight = Sight { diorama, rig, stage };
        let (pressed_at, modifiers, is_a_pinch) =
            ui.input(|input| (input.pointer.press_origin(), input.modifiers, input.multi_touch().is_some()));
        if let Some(at) =
            pressed_at.filter(|_| response.drag_started_by(PointerButton::Primary) && !modifiers.shift && !is_a_pinch)
        {
            self.legs_held = self.take_hold(sight, at);
        }
        self.legs_held.take_if(|_| is_a_pinch);
        match (self.legs_held, response.interact_pointer_pos()) {
            (Some(held), Some(pointer)) => {
                self.legs.truncate(held);
                self.to = None;
                aim(self, sight, pointer, modifiers.alt);
                let past_the_edge = pointer - stage.rect.shrink(EDGE_POINTS).clamp(pointer);
                rig.stay();
                rig.pan(
                    Vec2::new(past_the_edge.x, past_the_edge.y).clamp_length_max(EDGE_POINTS)
                        * -0.02
                        * ui.input(|input| input.stable_dt.min(0.1)),
                );
            }
            (None, Some(pointer)) if response.clicked() => self.click(sight, pointer, modifiers.alt),
            _ => {}
        }
        move_the_camera(ui, response, stage, rig, self.legs_held.is_none());
        self.legs_held.take_if(|_| !response.dragged());
    }

    /// Returns how many legs the drag that starts here leaves as they are, if it is the pen's.
    fn take_hold(&mut self, sight: Sight, at: Pos2) -> Option<usize> {
        let is_held = |handle: Pos2| handle.distance(at) < GRASP_POINTS;
        match self.handles(sight) {
            Some(Handles { end, .. }) if is_held(end) => Some(self.legs.len() - usize::from(self.to.is_none())),
            Some(Handles { bend: Some(bend), .. }) if is_held(bend) => Some(self.legs.len()),
            _ if self.start_at_a_wall(sight, at) => Some(0),
            // A line that is drawn is not given up for a drag on the grass, and on the plan the grass is everywhere.
            _ if self.has_a_line()
                || sight.rig.now.looks_down() && self.shape != Shape::Shaft && self.is_level_ground(sight, at) =>
            {
                None
            }
            _ => self.start_on_the_ground(sight, at).then_some(0),
        }
    }

    fn click(&mut self, sight: Sight, at: Pos2, is_free: bool) {
        let is_on_a_handle = self.handles(sight).is_some_and(|handles| handles.end.distance(at) < GRASP_POINTS);
        match () {
            _ if is_on_a_handle || !self.has_a_line() && self.start_at_a_wall(sight, at) => {}
            _ if !self.is_down() => {
                if self.start_on_the_ground(sight, at) && self.shape == Shape::Shaft {
                    self.add_a_leg(Course { slope_deg: -90.0, ..Course::level(0.0) }, USUAL_SHAFT_FT);
                }
            }
            _ => {
                if self.has_a_line() && !self.can_bend() {
                    self.take_back();
                }
                aim(self, sight, at, is_free);
            }
        }
    }

    fn start_at_a_wall(&mut self, sight: Sight, at: Pos2) -> bool {
        let spot = spot_under(sight, at, |_| true).map(|spot| snap_a_spot(sight.diorama.mine(), spot));
        spot.inspect(|spot| self.put_down(Outset::Off(*spot))).is_some()
    }

    fn is_level_ground(&self, sight: Sight, at: Pos2) -> bool {
        let height = |place: Vec3| sight.diorama.layout.surface(place);
        let is_level = |place| {
            [Vec3::X, Vec3::NEG_X, Vec3::Z, Vec3::NEG_Z].iter().all(|way| height(place + *way * 6.0) <= height(place))
        };
        ground_under(sight, at).is_none_or(is_level)
    }

    /// Level ground can only be dug down into, so there the pen takes up a shaft, unless it is set to a slope.
    fn start_on_the_ground(&mut self, sight: Sight, at: Pos2) -> bool {
        let Some(place) = ground_under(sight, at) else { return false };
        if self.is_level_ground(sight, at) && (self.slope_deg >= 0.0 || self.shape == Shape::Room) {
            self.choose(Shape::Shaft);
        }
        // On a slope, 5 ft along the ground could be 40 ft up it.
        let step_ft = if self.shape == Shape::Shaft { GRID_FT } else { 0.25 };
        self.put_down(Outset::Surface {
            east_ft: snapped(place.x.into(), step_ft),
            north_ft: snapped((-place.z).into(), step_ft),
        });
        true
    }
}
