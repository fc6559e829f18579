//! A vein, the faces at which it is worked, and the sections in which Table 29 lays it out.

use crate::common::dice::ClaimDice;
use crate::common::ids::{ClaimId, FaceId, VeinId};
use crate::common::shared_vec::SharedVec;
use bevy_ecs::lifecycle::HookContext;
use bevy_ecs::prelude::*;
use bevy_ecs::world::DeferredWorld;
use serde::{Deserialize, Serialize};
use shiftboss_rules::digging::{Course, SECTION, breaks_surface, roll_table_29};
use shiftboss_rules::land::relief::Relief;
use shiftboss_rules::units::{Feet, ManWeeks};

/// A drift starts this far from the middle of the shaft.
const SHAFT_WALL_FT: f64 = 5.0;
/// The step of the search for where a section leaves uneven ground.
const STEP_FT: f64 = 0.25;

#[derive(Component, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Vein {
    pub id: VeinId,
    /// All the work that it holds. It is secret.
    pub life: ManWeeks,
    pub worked: ManWeeks,
}

impl Vein {
    pub fn life_left(self) -> ManWeeks {
        self.life - self.worked
    }
}

/// One section of the vein. It is an entity from the moment that it is rolled, and secret until it is dug into.
#[derive(Component, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[component(immutable)]
pub struct VeinSegment {
    pub claim: ClaimId,
    pub face: FaceId,
    /// Along the drift, from the shaft's foot.
    pub from: Feet,
    pub length: Feet,
    pub course: Course,
    /// The floor's height at its start: negative below the surface.
    pub height_ft: f64,
    /// Where it starts, from the middle of the shaft.
    pub east_ft: f64,
    pub north_ft: f64,
}

impl VeinSegment {
    pub fn first(claim: ClaimId, face: FaceId, depth: Feet, course: Course) -> Self {
        let (east_ft, north_ft) = course.run(SHAFT_WALL_FT);
        Self { claim, face, from: Feet::ZERO, length: SECTION, course, height_ft: -depth.get(), east_ft, north_ft }
    }

    /// East, north and height of the floor, this far into the section.
    pub fn floor(&self, into_ft: f64) -> [f64; 3] {
        let (east, north) = self.course.run(into_ft);
        [self.east_ft + east, self.north_ft + north, self.height_ft + self.course.rise() * into_ft]
    }

    /// The floor's height this far along the drift, or at whichever end of the section is nearer.
    pub fn height_at(&self, along: Feet) -> f64 {
        self.height_ft + self.course.rise() * (along - self.from).clamp(Feet::ZERO, self.length).get()
    }

    pub fn end(&self) -> Feet {
        self.from + self.length
    }

    pub fn followed_by(&self, course: Course) -> Self {
        let [east_ft, north_ft, height_ft] = self.floor(self.length.get());
        Self { from: self.end(), length: SECTION, course, height_ft, east_ft, north_ft, ..*self }
    }

    /// The next section, by Table 29. Its dice go by its place, so the vein lies where it does whoever digs first.
    pub fn roll_the_next(&self, dice: &mut ClaimDice) -> Self {
        let (rules, place) = (dice.rules, (16.0 * self.end().get()) as u64 * 2 + u64::from(self.face.0 - 1));
        self.followed_by(roll_table_29(self.course.heading_deg, rules, &mut dice.at_place(place)))
    }

    /// The part of it that lies before this point of the drift.
    pub fn cut_at(&self, along: Feet) -> Self {
        Self { length: along - self.from, ..*self }
    }

    /// Where along the drift this section leaves the ground, if it does.
    pub fn leaves_ground(&self, relief: Relief) -> Option<Feet> {
        if relief.is_level() {
            return breaks_surface(self.height_ft, self.course, self.length).map(|reach| self.from + reach);
        }
        let steps = (self.length.get() / STEP_FT).ceil() as u32;
        let in_the_open = |step: &u32| self.cover_ft(f64::from(step + 1) * STEP_FT, relief) < -1e-6;
        (0..steps).find(in_the_open).map(|step| self.from + Feet::new(f64::from(step) * STEP_FT))
    }

    /// The rock between the floor and the surface, this far into the section.
    pub fn cover_ft(&self, into_ft: f64, relief: Relief) -> f64 {
        let [east, north, height] = self.floor(into_ft);
        relief.height(east, north) - height
    }
}

/// Ties a segment to its face's entity, and keeps that face's [`Sections`] up to date.
#[derive(Component)]
#[component(immutable, on_insert = list_the_section, on_remove = unlist_the_section)]
pub struct SectionOf(pub Entity);

/// A face's segments in order, for views and saves to share. Only the last is ever despawned in play.
#[derive(Component, Default)]
pub struct Sections {
    list: SharedVec<VeinSegment>,
    last: Option<Entity>,
}

impl Sections {
    pub fn list(&self) -> &SharedVec<VeinSegment> {
        &self.list
    }

    pub fn last_entity(&self) -> Option<Entity> {
        self.last
    }

    /// The floor's height this far along the drift.
    pub fn height_at(&self, along: Feet) -> f64 {
        let nth = self.list.partition_point(|section| section.end() < along);
        self.list[nth.min(self.list.len() - 1)].height_at(along)
    }
}

fn list_the_section(mut world: DeferredWorld, HookContext { entity, .. }: HookContext) {
    if let Ok((&segment, &SectionOf(face))) = world.entity(entity).get_components::<(&VeinSegment, &SectionOf)>()
        && let Some(mut sections) = world.get_mut::<Sections>(face)
    {
        sections.list.push(segment);
        sections.last = Some(entity);
    }
}

fn unlist_the_section(mut world: DeferredWorld, HookContext { entity, .. }: HookContext) {
    if let Some(&SectionOf(face)) = world.get(entity)
        && let Some(mut sections) = world.get_mut::<Sections>(face)
    {
        let others = sections.list.len() - 1;
        sections.list.truncate(others);
        sections.last = None;
    }
}

/// The end of a drift, where the vein is dug.
#[derive(Component, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Face {
    pub id: FaceId,
    pub vein: VeinId,
    /// The section that the face is in, or is about to enter.
    pub lead: VeinSegment,
    /// Where the lead section leaves the ground.
    pub daylight: Option<Feet>,
    /// The vein has been sought across the gorge that it came out in, and not found.
    pub sought: bool,
}

impl Face {
    /// With no relief there is no surface.
    pub fn enter(&mut self, section: VeinSegment, relief: Option<Relief>) {
        self.lead = section;
        self.daylight = relief.and_then(|relief| section.leaves_ground(relief));
    }

    /// Whether a drift of this length has reached daylight.
    pub fn runs_out_by(&self, dug: Feet) -> bool {
        self.daylight.is_some_and(|daylight| dug >= daylight)
    }

    /// How far the drift can go before it runs out or needs another section.
    pub fn reach(&self) -> Feet {
        self.daylight.unwrap_or(self.lead.end())
    }
}

/// The DM's own row of Table 29. Right and up are positive.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Bend {
    pub turn_deg: f64,
    pub slope_deg: f64,
}

impl Bend {
    pub fn is_possible(self) -> bool {
        self.turn_deg.abs() <= 90.0 && self.slope_deg.abs() <= 80.0
    }

    pub fn section_after(self, lead: &VeinSegment) -> VeinSegment {
        lead.followed_by(Course { slope_deg: self.slope_deg, ..Course::level(lead.course.heading_deg + self.turn_deg) })
    }
}

/// What has been settled about the vein past a face. It is secret.
#[derive(Component, Clone, Debug, Default)]
pub struct VeinAhead {
    pub next_bend: Option<Bend>,
    /// In a forecast, the sections that are known already, and so are not rolled again.
    pub known: Vec<VeinSegment>,
}

impl VeinAhead {
    /// The section after `lead`: the DM's bend, or else the known course, or else a roll on Table 29.
    pub fn section_after(&mut self, lead: &VeinSegment, dice: &mut ClaimDice) -> VeinSegment {
        match (self.next_bend.take(), self.known_course_from(lead.end())) {
            (Some(bend), _) => bend.section_after(lead),
            (None, Some(course)) => lead.followed_by(course),
            (None, None) => lead.roll_the_next(dice),
        }
    }

    pub fn known_course_from(&self, along: Feet) -> Option<Course> {
        self.known.iter().rfind(|section| section.from == along).map(|section| section.course)
    }
}
