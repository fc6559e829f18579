//! A vein, the faces at which it is worked, and the sections in which Table 29 lays it out.

use crate::common::dice::ClaimDice;
use crate::common::ids::{FaceId, PassageId, VeinId};
use crate::workings::line::Stretch;
use crate::workings::passages::Passage;
use bevy_ecs::lifecycle::HookContext;
use bevy_ecs::prelude::*;
use bevy_ecs::world::DeferredWorld;
use serde::{Deserialize, Serialize};
use shiftboss_rules::digging::{Course, roll_table_29};
use shiftboss_rules::land::relief::Relief;
use shiftboss_rules::units::{Feet, ManWeeks};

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

    pub fn is_worked_out(self) -> bool {
        self.worked >= self.life
    }
}

/// One section of the vein. It is an entity from the moment that it is rolled, and secret until it is dug into.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
#[component(immutable)]
pub struct VeinSegment(pub Stretch);

/// Ties a segment to its passage's entity, and keeps the end of that passage's line up to date.
#[derive(Component)]
#[component(immutable, on_insert = list_the_section, on_remove = unlist_the_section)]
pub struct SectionOf(pub Entity);

/// The entity of a passage's last segment, which is the only one that is ever despawned in play.
#[derive(Component, Default)]
pub struct LastSection(pub Option<Entity>);

fn list_the_section(mut world: DeferredWorld, HookContext { entity, .. }: HookContext) {
    if let Ok((&VeinSegment(section), &SectionOf(passage))) =
        world.entity(entity).get_components::<(&VeinSegment, &SectionOf)>()
    {
        world.get_mut::<Passage>(passage).into_iter().for_each(|mut passage| passage.line.push(section));
        world.get_mut::<LastSection>(passage).into_iter().for_each(|mut last| last.0 = Some(entity));
    }
}

fn unlist_the_section(mut world: DeferredWorld, HookContext { entity, .. }: HookContext) {
    if let Some(&SectionOf(passage)) = world.get(entity)
        && let Some(mut passage) = world.get_mut::<Passage>(passage)
    {
        let others = passage.line.len() - 1;
        passage.line.truncate(others);
    }
}

/// The end of a passage that follows a vein.
#[derive(Component, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Face {
    pub id: FaceId,
    pub passage: PassageId,
    pub vein: VeinId,
    /// The section that the face is in, or is about to enter.
    pub lead: Stretch,
    /// Where the lead section leaves the ground.
    pub daylight: Option<Feet>,
    /// The vein has been sought across the gorge that it came out in, and not found.
    pub sought: bool,
}

impl Face {
    /// With no relief there is no surface.
    pub fn enter(&mut self, section: Stretch, relief: Option<Relief>) {
        self.lead = section;
        self.daylight = relief.and_then(|relief| section.leaves_ground(relief));
    }

    /// Whether a drift of this length has reached daylight.
    pub fn runs_out_by(&self, dug: Feet) -> bool {
        self.daylight.is_some_and(|daylight| dug >= daylight)
    }

    /// The section after the lead, by Table 29. Its dice go by its place, so the vein lies where it does whoever digs first.
    pub fn roll_the_next(id: FaceId, lead: &Stretch, dice: &mut ClaimDice) -> Stretch {
        let (pair, side) = (u64::from(id.0 - 1) / 2, u64::from(id.0 - 1) % 2);
        let (rules, place) = (dice.rules, (pair << 32) + (16.0 * lead.end().get()) as u64 * 2 + side);
        lead.followed_by(roll_table_29(lead.course.heading_deg, rules, &mut dice.at_place(place)))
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

    pub fn section_after(self, lead: &Stretch) -> Stretch {
        lead.followed_by(Course { slope_deg: self.slope_deg, ..Course::level(lead.course.heading_deg + self.turn_deg) })
    }
}

/// What has been settled about the vein past a face. It is secret.
#[derive(Component, Clone, Debug, Default)]
pub struct VeinAhead {
    pub next_bend: Option<Bend>,
    /// In a forecast, the sections that are known already, and so are not rolled again.
    pub known: Vec<Stretch>,
}

impl VeinAhead {
    /// The section after `lead`: the DM's bend, or else the known course, or else a roll on Table 29.
    pub fn section_after(&mut self, id: FaceId, lead: &Stretch, dice: &mut ClaimDice) -> Stretch {
        self.settled_section_after(lead).unwrap_or_else(|| Face::roll_the_next(id, lead, dice))
    }

    /// The same, unless it has to be rolled.
    pub fn settled_section_after(&mut self, lead: &Stretch) -> Option<Stretch> {
        let bent = self.next_bend.take().map(|bend| bend.section_after(lead));
        bent.or_else(|| Some(lead.followed_by(self.known_course_from(lead.end())?)))
    }

    pub fn known_course_from(&self, along: Feet) -> Option<Course> {
        self.known.iter().rfind(|section| section.from == along).map(|section| section.course)
    }
}
