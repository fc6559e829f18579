//! The camera: where it stands, what it keeps in sight, and how it moves there.

use super::Diorama;
use super::below::Below;
use super::course::{Layout, heading};
use super::happenings::OUTSKIRTS_FT;
use crate::gui::preferences::Preferences;
use crate::rules::calendar::{SHIFTS_PER_DAY, SHIFTS_PER_WEEK};
use crate::rules::named::named;
use crate::sim::hazards::{Incident, Phase, Place, Setting};
use crate::sim::rubble::Heap;
use crate::sim::workings::{Face, Passage};
use bevy::camera::{MainPassResolutionOverride, SubCameraView};
use bevy::prelude::*;
use bevy::render::Extract;
use bevy::render::sync_world::RenderEntity;
use std::f32::consts::{FRAC_PI_2, PI, TAU};

pub const FIELD_OF_VIEW: f32 = 0.5;
const IGNORED_BEND: f32 = 0.24;
const NEAREST_FT: f32 = 45.0;
const FURTHEST_FT: f32 = 60_000.0;

/// Past this distance the miners are specks, so the camera goes to the work instead.
const TOO_FAR_FOR_FIGURES_FT: f32 = 330.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pose {
    pub focus: Vec3,
    /// 0 looks north.
    pub yaw: f32,
    /// 0 is level, and a right angle looks straight down.
    pub pitch: f32,
    pub distance: f32,
}

impl Pose {
    pub fn rotation(self) -> Quat {
        Quat::from_euler(EulerRot::YXZ, self.yaw, -self.pitch, 0.0)
    }

    pub fn eye(self) -> Vec3 {
        self.focus + self.rotation() * Vec3::Z * self.distance
    }

    pub fn right(self) -> Vec3 {
        Quat::from_rotation_y(self.yaw) * Vec3::X
    }

    /// Level, and away from the viewer.
    pub fn back(self) -> Vec3 {
        Vec3::Y.cross(self.right())
    }

    /// Half the height of what is seen at the focus.
    pub fn half_height(self) -> f32 {
        self.distance * (FIELD_OF_VIEW / 2.0).tan()
    }

    pub fn looks_down(self) -> bool {
        self.pitch > 1.05
    }
}

named! {
    Outlook { Cutaway = "Cutaway", Side = "Side", Plan = "Plan" }
}

/// What the camera keeps in sight.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Aim {
    /// The whole mine while it is small, and then the work.
    Auto,
    WholeMine,
    Face(Face),
    /// A stretch of a passage, from and to so many feet along it.
    Place(Passage, f32, f32),
    /// The camp, from and to so many feet to the right of the shaft.
    Camp(f32, f32),
    /// As much of the mine as shows where the water stands.
    Flood,
    /// Wherever the user has put it.
    Free,
}

#[derive(Component)]
pub struct Rig {
    pub now: Pose,
    goal: Pose,
    pub outlook: Outlook,
    pub aim: Aim,
    /// Whether the user has set the angle, or the distance, himself.
    turned: bool,
    zoomed: bool,
    /// The part of the window that no panel covers, as shares of its width and height.
    pub stage: Rect,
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
            turned: false,
            zoomed: false,
            stage,
            aspect: 16.0 / 9.0,
            cut_to_goal: true,
            is_below: false,
        }
    }
}

impl Aim {
    pub const CAMP: Self = Self::Camp(-38.0, 44.0);

    pub fn of(incident: &Incident) -> Self {
        match incident.place {
            _ if matches!(incident.setting, Setting::Tremor | Setting::Storm) => Self::Auto,
            _ if incident.setting == Setting::Spring && incident.phase == Phase::Past => Self::Flood,
            Place::Camp if incident.won == Some(true) => Self::Camp(-8.0, 50.0),
            Place::Camp => Self::Camp(-34.0, 48.0),
            Place::Outskirts => Self::Camp(-8.0, OUTSKIRTS_FT + 24.0),
            Place::Below(spot) => Self::Place(spot.passage, spot.at.get() as f32 - 14.0, spot.at.get() as f32 + 20.0),
        }
    }

    /// Whether it is somewhere that the camera goes for a while, and comes back from.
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

    /// Keeps in sight what another camera does, framed for its own stage.
    pub fn follow_along(&mut self, other: &Self) {
        (self.goal, self.outlook, self.aim, self.turned, self.zoomed) =
            (other.goal, other.outlook, other.aim, other.turned, other.zoomed);
    }

    /// Goes to a pose, and stays there.
    pub fn hold(&mut self, pose: Pose) {
        (self.goal, self.aim, self.turned, self.zoomed) = (pose, Aim::Free, true, true);
    }

    pub fn look(&mut self, outlook: Outlook) {
        (self.outlook, self.turned) = (outlook, false);
        self.aim_at(if outlook == Outlook::Cutaway { Aim::Auto } else { Aim::WholeMine });
    }

    /// By shares of the window's height, as a drag gives them.
    pub fn orbit(&mut self, drag: Vec2) {
        self.goal.yaw -= drag.x * 3.2;
        self.goal.pitch = (self.goal.pitch + drag.y * 2.2).clamp(0.0, FRAC_PI_2);
        self.outlook = if self.goal.looks_down() { Outlook::Plan } else { Outlook::Cutaway };
        self.turned = true;
    }

    pub fn pan(&mut self, drag: Vec2) {
        self.goal.focus += self.now.rotation() * vec3(-drag.x, drag.y, 0.0) * 2.0 * self.now.half_height();
        (self.aim, self.turned) = (Aim::Free, true);
    }

    pub fn zoom(&mut self, factor: f32) {
        self.goal.distance = (self.goal.distance / factor).clamp(NEAREST_FT, FURTHEST_FT);
        self.zoomed = true;
    }

    /// Where a point is seen, as shares of the window from its top left.
    pub fn project(&self, point: Vec3) -> Option<Vec2> {
        let seen = self.now.rotation().inverse() * (point - self.now.eye());
        let height = -2.0 * seen.z * (FIELD_OF_VIEW / 2.0).tan();
        (seen.z < -1.0).then(|| self.stage.center() + vec2(seen.x / self.aspect, -seen.y) / height)
    }

    /// The furthest that the picture goes from the stage's centre, as shares of the window.
    pub fn reach(&self) -> Vec2 {
        self.stage.center().max(self.stage.max - self.stage.center())
    }

    /// Whether anything within this many feet of a point can be in the picture.
    pub fn may_see(&self, point: Vec3, radius: f32) -> bool {
        let seen = self.now.rotation().inverse() * (point - self.now.eye());
        let reach = vec2(self.aspect, 1.0) * self.reach();
        (seen.xy().abs() - radius).cmplt(reach * 2.0 * (radius - seen.z) * (FIELD_OF_VIEW / 2.0).tan()).all()
    }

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

    /// Turns, by the shorter way, until this direction runs across the picture.
    fn turn_across(&mut self, direction: Vec3) {
        if self.turned {
            return;
        }
        let (slant, pitch) = match self.outlook {
            Outlook::Cutaway => (0.26, 0.21),
            Outlook::Side => (0.0, 0.0),
            Outlook::Plan => (0.0, FRAC_PI_2),
        };
        let (yaw, period) =
            if self.outlook == Outlook::Plan { (0.0, TAU) } else { ((-direction.z).atan2(direction.x) + slant, PI) };
        let turn = (yaw - self.goal.yaw + period / 2.0).rem_euclid(period) - period / 2.0;
        // It does not follow every small bend, which would keep the whole picture drifting.
        if turn.abs() > IGNORED_BEND || self.cut_to_goal || self.outlook != Outlook::Cutaway {
            self.goal.yaw += turn;
        }
        self.goal.pitch = pitch;
    }

    fn whole_mine(&mut self, layout: &Layout) -> Pose {
        let mut points = layout.outline(400.0);
        self.turn_across(longest_way(&points).unwrap_or(layout.axis));
        // The brink that a face is coming to, the camp, and the depth that the shaft has yet to reach.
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
            Vec3::NEG_Y * layout.depth.min(layout.shown[0] + 30.0),
        ]);
        self.framing(&points, vec2(14.0, 9.0))
    }

    fn stretch(&mut self, layout: &Layout, passage: Passage, from: f32, to: f32) -> Pose {
        let points = [0.0, 0.25, 0.5, 0.75, 1.0].map(|share| layout.middle(passage, from.lerp(to, share).max(0.0)));
        self.turn_across(longest_way(&points).unwrap_or(layout.axis));
        self.framing(&points, vec2(20.0, 21.0))
    }

    fn follow(&mut self, layout: &Layout, face: Face) -> Pose {
        let passage = if layout.shown(face.drift()) > 0.0 { face.drift() } else { Passage::Shaft };
        let end = layout.shown(passage);
        self.stretch(layout, passage, end - 64.0, end)
    }

    /// From above and behind, with the top of the party's map away from the viewer.
    fn follow_the_party(&mut self, below: Below) {
        if !self.turned {
            let ahead = below.floor([0, 0]).ahead;
            let turn = ((-ahead.x).atan2(-ahead.z) + 0.3 - self.goal.yaw + PI).rem_euclid(TAU) - PI;
            (self.goal.yaw, self.goal.pitch) = (self.goal.yaw + turn, 0.86);
        }
        let wanted = self.framing(&[below.centre_of_interest()], Vec2::splat(below.half_width_of_interest()));
        let distance = if self.zoomed { self.goal.distance.min(300.0) } else { wanted.distance };
        (self.goal, self.aim) = (Pose { distance, pitch: self.goal.pitch.max(0.35), ..wanted }, Aim::Auto);
    }

    fn choose_goal(&mut self, diorama: &Diorama) {
        let (layout, below) = (&diorama.layout, diorama.below());
        if below.is_some() != self.is_below {
            (self.is_below, self.zoomed) = (below.is_some(), false);
            self.look(Outlook::Cutaway);
        }
        if let Some(below) = below {
            return self.follow_the_party(below);
        }
        let wanted = match self.aim {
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
            Aim::WholeMine => self.whole_mine(layout),
            Aim::Face(face) => self.follow(layout, face),
            Aim::Place(passage, from, to) => self.stretch(layout, passage, from, to),
            Aim::Auto | Aim::Flood => {
                let before = self.goal;
                let whole = self.whole_mine(layout);
                if whole.distance > TOO_FAR_FOR_FIGURES_FT * if self.aim == Aim::Flood { 3.0 } else { 1.0 } {
                    self.goal = before;
                    self.follow(layout, super::cast::busiest_face(diorama.mine()))
                } else {
                    whole
                }
            }
        };
        self.goal = Pose { distance: if self.zoomed { self.goal.distance } else { wanted.distance }, ..wanted };
    }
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

/// Leaves out the part of the scene that the side panel would cover.
pub fn draw_only_the_stage(mut commands: Commands, cameras: Extract<Query<(RenderEntity, &Camera), With<Rig>>>) {
    for (entity, view) in cameras.iter().filter_map(|(entity, camera)| Some((entity, camera.sub_camera_view?))) {
        commands.entity(entity).insert(MainPassResolutionOverride(view.size));
    }
}

pub fn move_cameras(
    preferences: Res<Preferences>,
    time: Res<Time>,
    rigs: Query<(&Diorama, &mut Rig, &mut Transform, Option<&mut Camera>)>,
) {
    for (diorama, mut rig, mut transform, camera) in rigs {
        if let Some(mut camera) = camera {
            let full_size = camera.physical_viewport_size().unwrap_or(UVec2::new(1280, 720)).max(UVec2::ONE);
            rig.aspect = full_size.x as f32 / full_size.y as f32;
            // The picture's centre is moved to the stage's, so that panels need no camera of their own.
            let offset = (Vec2::splat(0.5) - rig.stage.center()) * full_size.as_vec2();
            let size = full_size.with_x(((rig.stage.max.x * full_size.x as f32).round() as u32).clamp(1, full_size.x));
            camera.sub_camera_view = Some(SubCameraView { full_size, offset, size });
        }
        rig.choose_goal(diorama);
        let is_calm = preferences.settings.reduced_motion;
        let (now, goal) = (rig.now, rig.goal);
        let ease = |briskness: f32| 1.0 - (-time.delta_secs() * briskness).exp();
        let (moving, turning) =
            (ease(if rig.aim == Aim::Free { 14.0 } else { 4.5 }), ease(if rig.turned { 14.0 } else { 3.0 }));
        let arrived = now.eye().distance(goal.eye()) + now.focus.distance(goal.focus) < goal.distance * 1e-3;
        rig.now = if std::mem::take(&mut rig.cut_to_goal) || arrived || is_calm {
            goal
        } else {
            Pose {
                focus: now.focus.lerp(goal.focus, moving),
                yaw: now.yaw.lerp(goal.yaw, turning),
                pitch: now.pitch.lerp(goal.pitch, turning),
                distance: now.distance * (goal.distance / now.distance).powf(moving),
            }
        };
        let quaking = diorama.mine().affairs.perils.incidents.iter().any(|incident| {
            let has_just_struck =
                incident.due.is_some_and(|due| due.0 > diorama.view().now.0 + SHIFTS_PER_WEEK - SHIFTS_PER_DAY);
            incident.setting == Setting::Tremor && incident.phase == Phase::Upon && has_just_struck
        });
        let quake = Vec3::Y * (time.elapsed_secs_wrapped() * 40.0).sin() * 0.25 * f32::from(quaking);
        let rumble = if is_calm { Vec3::ZERO } else { diorama.collapse.map_or(quake, |collapse| collapse.rumble()) };
        *transform = Transform::from_translation(rig.now.eye() + rumble).with_rotation(rig.now.rotation());
    }
}
