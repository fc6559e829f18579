//! The camera: where it stands, what it keeps in sight, and how it moves there.

pub mod cropping;
mod framing;

use crate::scene::diorama::Diorama;
use crate::scene::mesh::pose::{FIELD_OF_VIEW, FIELD_OF_VIEW_ON_FOOT, Pose, yaw_toward};
use crate::scene::mesh::slice::Slice;
use crate::scene::models::camp::{BATTLE_LINE_FT, Camp, OUTSKIRTS_FT};
use crate::scene::walk::Walker;
use crate::scene::walk::hollow::SIGHT_FT;
use crate::settings::preferences::Preferences;
use bevy::prelude::*;
use shiftboss_game::views::{FaceId, Fight, Heap, IncidentView, PassageId, Phase, Place, Setting, WorkerId};
use shiftboss_rules::calendar::{SHIFTS_PER_DAY, SHIFTS_PER_WEEK};
use shiftboss_rules::named;
use std::f32::consts::FRAC_PI_2;

pub const NEAR_PLANE_FT: f32 = 2.0;
const NEAR_PLANE_ON_FOOT_FT: f32 = 0.25;
const NEAREST_FT: f32 = 45.0;
const FURTHEST_FT: f32 = 60_000.0;

named! {
    Outlook { Cutaway = "Cutaway", Side = "Side", Plan = "Plan" }
}

/// What the camera keeps in sight.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Aim {
    /// The whole mine while it is small, and then the work.
    Auto,
    WholeMine,
    Face(FaceId),
    Worker(WorkerId),
    /// A stretch of a passage, from and to so many feet along it.
    Place(PassageId, f32, f32),
    /// The camp, from and to so many feet to the right of the shaft.
    Camp(f32, f32),
    /// As much of the mine as shows where the water stands.
    Flood,
    /// Wherever the user has put it.
    Free,
}

#[derive(Component, Clone)]
pub struct Rig {
    pub now: Pose,
    goal: Pose,
    pub outlook: Outlook,
    pub aim: Aim,
    pub slice: Slice,
    /// While there is one, the camera is his eye.
    pub walker: Option<Walker>,
    /// While passages are being drawn, the camera stands higher and further off, to show the rock round the mine.
    pub is_planning: bool,
    /// Whether the user has set the angle (`turned`) or the distance (`zoomed`).
    turned: bool,
    zoomed: bool,
    /// The part of the window that no panel covers, as shares of its width and height.
    pub stage: Rect,
    /// In the same shares: in this frame, and in the next.
    margins: cropping::Margins,
    next_margins: cropping::Margins,
    pub aspect: f32,
    /// Goes straight to the goal on the next frame.
    pub cut_to_goal: bool,
    /// Whether it was last following a party.
    is_below: bool,
}

impl Default for Rig {
    fn default() -> Self {
        let pose = Pose { focus: Vec3::ZERO, yaw: 0.0, pitch: 0.2, distance: 160.0 };
        let stage = Rect::new(0.0, 0.0, 1.0, 1.0);
        Self {
            now: pose,
            goal: pose,
            outlook: Outlook::Cutaway,
            aim: Aim::Auto,
            slice: Slice::WHOLE,
            walker: None,
            is_planning: false,
            turned: false,
            zoomed: false,
            stage,
            margins: default(),
            next_margins: default(),
            aspect: 16.0 / 9.0,
            cut_to_goal: true,
            is_below: false,
        }
    }
}

impl Aim {
    pub const CAMP: Self = Self::Camp(-38.0, 44.0);

    pub fn of(incident: &IncidentView) -> Self {
        match incident.place {
            _ if matches!(incident.setting, Setting::Tremor | Setting::Storm) => Self::Auto,
            _ if incident.setting == Setting::Spring && incident.phase == Phase::Past => Self::Flood,
            Place::Camp if incident.won == Some(true) => Self::Camp(-8.0, 56.0),
            Place::Camp => Self::Camp(-34.0, 54.0),
            Place::Outskirts => Self::Camp(-8.0, OUTSKIRTS_FT + 24.0),
            Place::Below(spot) => Self::Place(spot.passage, spot.at.get() as f32 - 14.0, spot.at.get() as f32 + 20.0),
        }
    }

    pub fn of_a_fight(fight: &Fight) -> Self {
        match fight.spot {
            Some(spot) => Self::Place(spot.passage, spot.at.get() as f32 - 24.0, spot.at.get() as f32 + 4.0),
            None => Self::Camp(BATTLE_LINE_FT - 34.0, BATTLE_LINE_FT + 30.0),
        }
    }

    /// Whether this aim is temporary, and the camera returns from it.
    pub fn is_a_detour(self) -> bool {
        matches!(self, Self::Place(..) | Self::Camp(..) | Self::Flood)
    }

    pub fn at(heap: Heap) -> Self {
        Self::Place(heap.passage, heap.span.from.get() as f32, heap.span.to.get() as f32)
    }
}

impl Rig {
    pub fn on_stage(stage: Rect) -> Self {
        Self { stage, ..default() }
    }

    pub fn aim_at(&mut self, aim: Aim) {
        (self.aim, self.zoomed) = (aim, false);
    }

    /// The face after the one that is being followed, in a mine that has this many.
    pub fn next_face(&self, faces: u32) -> FaceId {
        let last = if let Aim::Face(face) = self.aim { face.0 } else { 0 };
        FaceId(last % faces.max(1) + 1)
    }

    /// Copies another camera's aim, to be framed for this camera's stage.
    pub fn follow_along(&mut self, other: &Self) {
        (self.goal, self.outlook, self.aim, self.turned, self.zoomed) =
            (other.goal, other.outlook, other.aim, other.turned, other.zoomed);
        self.slice = other.slice;
        self.walk(other.walker.clone());
    }

    /// Goes on foot, or with no walker goes back to the cutaway.
    pub fn walk(&mut self, walker: Option<Walker>) {
        self.cut_to_goal |= self.walker.is_some() && walker.is_none();
        self.slice = if walker.is_some() { Slice::WHOLE } else { self.slice };
        self.walker = walker;
    }

    pub fn field_of_view(&self) -> f32 {
        if self.walker.is_some() { FIELD_OF_VIEW_ON_FOOT } else { FIELD_OF_VIEW }
    }

    /// The point near which things are drawn most fully, and heard.
    pub fn middle_of_interest(&self) -> Vec3 {
        if self.walker.is_some() { self.now.eye().move_towards(self.now.focus, 8.0) } else { self.now.focus }
    }

    /// The camp turns to face the cutaway, and stays put for a walker.
    pub fn camp(&self, diorama: &Diorama) -> Camp {
        let across_the_first_drift = Pose { yaw: yaw_toward(diorama.layout.axis), ..self.now };
        Camp::of(
            diorama.mine(),
            if self.walker.is_some() { across_the_first_drift } else { self.now },
            diorama.outdoors(),
        )
    }

    /// Whether a thing of about a figure's size can be seen there.
    pub fn has_in_sight(&self, point: Vec3, within_ft: f32) -> bool {
        let (within_ft, size_ft) = if self.walker.is_some() { (SIGHT_FT, 12.0) } else { (within_ft, 8.0) };
        self.now.eye().distance(point) < within_ft && self.may_see(point, size_ft)
    }

    /// Goes to a pose, and stays there.
    pub fn hold(&mut self, pose: Pose) {
        (self.goal, self.aim, self.turned, self.zoomed) = (pose, Aim::Free, true, true);
    }

    /// Stops following anything.
    pub fn stay(&mut self) {
        if self.aim != Aim::Free {
            self.hold(self.now);
        }
    }

    pub fn look(&mut self, outlook: Outlook) {
        (self.outlook, self.turned) = (outlook, false);
        self.aim_at(if outlook == Outlook::Cutaway { Aim::Auto } else { Aim::WholeMine });
    }

    /// Orbits by a drag, given in fractions of the window's height.
    pub fn orbit(&mut self, drag: Vec2) {
        if let Some(walker) = &mut self.walker {
            return walker.turn(drag * 2.6);
        }
        self.goal.yaw -= drag.x * 3.2;
        self.goal.pitch = (self.goal.pitch + drag.y * 2.2).clamp(0.0, FRAC_PI_2);
        self.outlook = if self.goal.looks_down() { Outlook::Plan } else { Outlook::Cutaway };
        self.turned = true;
    }

    pub fn pan(&mut self, drag: Vec2) {
        if self.walker.is_some() {
            return self.orbit(drag);
        }
        self.goal.focus += self.now.rotation() * vec3(-drag.x, drag.y, 0.0) * 2.0 * self.now.half_height();
        (self.aim, self.turned) = (Aim::Free, true);
    }

    pub fn zoom(&mut self, factor: f32) {
        if let Some(walker) = &mut self.walker {
            return walker.push.z = 2.0 * factor.ln().signum();
        }
        self.goal.distance = (self.goal.distance / factor).clamp(NEAREST_FT, FURTHEST_FT);
        self.zoomed = true;
    }

    /// Where a point is seen, as shares of the window from its top left.
    pub fn project(&self, point: Vec3) -> Option<Vec2> {
        let seen = self.now.rotation().inverse() * (point - self.now.eye());
        let height = -2.0 * seen.z * (self.field_of_view() / 2.0).tan();
        (seen.z < -1.0).then(|| self.stage.center() + vec2(seen.x / self.aspect, -seen.y) / height)
    }

    /// The inverse of [`Self::project`].
    pub fn ray(&self, seen: Vec2) -> Ray3d {
        let off = (seen - self.stage.center()) * 2.0 * (self.field_of_view() / 2.0).tan();
        Ray3d::new(
            self.now.eye(),
            Dir3::new(self.now.rotation() * vec3(off.x * self.aspect, -off.y, -1.0)).unwrap_or(Dir3::NEG_Z),
        )
    }

    /// The furthest that the picture goes from the stage's centre, as shares of the window.
    pub fn reach(&self) -> Vec2 {
        self.stage.center().max(self.stage.max - self.stage.center())
    }

    /// Whether anything within this many feet of a point can be in the picture.
    pub fn may_see(&self, point: Vec3, radius: f32) -> bool {
        let seen = self.now.rotation().inverse() * (point - self.now.eye());
        let reach = vec2(self.aspect, 1.0) * self.reach();
        (seen.xy().abs() - radius).cmplt(reach * 2.0 * (radius - seen.z) * (self.field_of_view() / 2.0).tan()).all()
    }
}

pub fn move_cameras(
    preferences: Res<Preferences>,
    time: Res<Time>,
    rigs: Query<(&Diorama, &mut Rig, &mut Transform, Option<(&mut Camera, &mut Projection)>)>,
) {
    for (diorama, mut rig, mut transform, camera) in rigs {
        let mut walker = rig.walker.take().filter(|_| diorama.below().is_none());
        // One who is caught by a fall or a flood is put back at the mouth.
        if walker.as_mut().is_some_and(|walker| !walker.pass(time.delta_secs(), diorama)) {
            walker = Walker::at_the_mouth(diorama);
            rig.cut_to_goal = true;
        }
        rig.walker = walker;
        if let Some((mut camera, mut projection)) = camera {
            if !matches!(&*projection, Projection::Perspective(lens) if lens.fov == rig.field_of_view())
                && let Projection::Perspective(lens) = &mut *projection
            {
                lens.fov = rig.field_of_view();
                lens.near = if rig.walker.is_some() { NEAR_PLANE_ON_FOOT_FT } else { NEAR_PLANE_FT };
            }
            let full_size = camera.physical_viewport_size().unwrap_or(UVec2::new(1280, 720)).max(UVec2::ONE);
            rig.aspect = full_size.x as f32 / full_size.y as f32;
            camera.sub_camera_view = Some(rig.crop(full_size));
        }
        rig.choose_goal(diorama);
        let is_calm = preferences.settings.reduced_motion;
        let (now, goal) = (rig.now, rig.goal);
        let ease = |briskness: f32| 1.0 - (-time.delta_secs() * briskness).exp();
        let (moving, turning) =
            (ease(if rig.aim == Aim::Free { 14.0 } else { 4.5 }), ease(if rig.turned { 14.0 } else { 3.0 }));
        let arrived = now.eye().distance(goal.eye()) + now.focus.distance(goal.focus) < goal.distance * 1e-3;
        rig.now = if let Some(walker) = &rig.walker {
            walker.pose()
        } else if std::mem::take(&mut rig.cut_to_goal) || arrived || is_calm {
            goal
        } else {
            Pose {
                focus: now.focus.lerp(goal.focus, moving),
                yaw: now.yaw.lerp(goal.yaw, turning),
                pitch: now.pitch.lerp(goal.pitch, turning),
                distance: now.distance * (goal.distance / now.distance).powf(moving),
            }
        };
        let quaking = diorama.mine().affairs.incidents.iter().any(|incident| {
            let has_just_struck =
                incident.due.is_some_and(|due| due.0 > diorama.view().now.0 + SHIFTS_PER_WEEK - SHIFTS_PER_DAY);
            incident.setting == Setting::Tremor && incident.phase == Phase::Upon && has_just_struck
        });
        let quake = Vec3::Y * (time.elapsed_secs_wrapped() * 40.0).sin() * 0.25 * f32::from(quaking);
        let rumble = if is_calm { Vec3::ZERO } else { diorama.collapse.map_or(quake, |collapse| collapse.rumble()) };
        *transform = Transform::from_translation(rig.now.eye() + rumble).with_rotation(rig.now.rotation());
    }
}
