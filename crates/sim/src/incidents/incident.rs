//! The entities of a hazard that is under way: the incident, and its band.

use crate::claim::index::Claims;
use crate::common::context::ShiftContext;
use crate::common::ids::FaceId;
use crate::common::ids::{ClaimId, IncidentId, PassageId};
use crate::common::journal::News;
use crate::common::places::Spot;
use crate::common::shared_vec::SharedVec;
use crate::incidents::hidden::Presets;
use crate::incidents::kind::HazardKind;
use crate::workings::landmarks::{Landmark, Setting};
use crate::workings::passages::Passage;
use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParam;
use serde::{Deserialize, Serialize};
use shiftboss_rules::calendar::{SHIFTS_PER_DAY, ShiftNumber};
use shiftboss_rules::fight::Creature;
use shiftboss_rules::units::Feet;
use shiftboss_rules::words::capitalised;
use std::fmt;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Phase {
    /// There is a warning, and time to answer it.
    Sign,
    /// It has struck, and is still there.
    Upon,
    /// It is over, and what it left can still be seen.
    Past,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Place {
    Camp,
    /// Within sight of the camp, and some way off.
    Outskirts,
    Below(Spot),
}

/// Creatures of one kind. At a mine, a band is an entity for as long as the incident that brought it.
#[derive(Component, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Band {
    pub creature: Creature,
    pub count: u32,
    pub slain: u32,
}

impl fmt::Display for Band {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.creature.counted(self.count))
    }
}

/// A band has the id of the incident that brought it.
#[derive(Component)]
#[relationship(relationship_target = Brought)]
pub struct BroughtBy(pub Entity);

/// The entity of an incident's band.
#[derive(Component)]
#[relationship_target(relationship = BroughtBy, linked_spawn)]
pub struct Brought(Entity);

impl Brought {
    pub fn band(&self) -> Entity {
        self.0
    }
}

/// What everyone at the mine can see of an incident. What is secret is in its [`Presets`].
#[derive(Component, Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Incident {
    pub id: IncidentId,
    pub claim: ClaimId,
    pub kind: HazardKind,
    pub phase: Phase,
    /// When the phase ends. What lies in the rock has no such time, and waits to be dug into.
    pub due: Option<ShiftNumber>,
    /// How things stand, in a sentence or two.
    pub text: String,
    pub place: Place,
    /// What its passage was called when it came there.
    pub passage_name: String,
    /// The face at the end of that passage.
    pub face: Option<FaceId>,
    pub setting: Setting,
    /// The passage that nobody can work while it stays.
    pub holds: Option<PassageId>,
    pub lying_low: bool,
    pub miners_armed: bool,
    /// Whether the defenders won the last fight.
    pub won: Option<bool>,
    /// Which of the hazard's own choices was taken, if it goes on after that.
    pub chosen: Option<u8>,
}

impl Incident {
    pub fn spot(&self) -> Option<Spot> {
        if let Place::Below(spot) = self.place { Some(spot) } else { None }
    }

    /// Until it strikes or, once it has, until it leaves. A part of a day counts as a whole one.
    pub fn days_left(&self, now: ShiftNumber) -> Option<u32> {
        self.due.map(|due| due.0.saturating_sub(now.0).div_ceil(SHIFTS_PER_DAY).max(1))
    }

    /// Above ground, it counts as being in the first passage.
    pub fn passage(&self) -> PassageId {
        self.spot().map_or(PassageId::FIRST, |spot| spot.passage)
    }

    /// Puts it at a spot of this passage.
    pub fn move_to(&mut self, passage: &Passage, at: Feet) {
        self.place = Place::Below(Spot { passage: passage.id, at });
        (self.passage_name, self.face) = (passage.name.clone(), passage.face);
    }

    /// Whether its band came out of this place, and still holds the way in.
    pub fn holds_the_way_into(&self, place: Landmark) -> bool {
        self.holds.is_some() && self.setting == place.setting && self.spot() == Some(place.spot)
    }
}

/// A copy of an incident with its band, as views, choices and the words of the story take it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct IncidentView {
    pub incident: Incident,
    pub band: Option<Band>,
}

impl std::ops::Deref for IncidentView {
    type Target = Incident;

    fn deref(&self) -> &Incident {
        &self.incident
    }
}

impl IncidentView {
    /// "9 orcs", "A troll": the band, at the start of a sentence.
    pub fn who(&self) -> String {
        self.band.map_or("They".into(), capitalised)
    }

    /// "9 orcs", "a troll": the band, inside a sentence.
    pub fn whom(&self) -> String {
        self.band.map(|band| band.to_string()).unwrap_or_default()
    }

    /// The form of a verb that agrees with the band.
    pub fn verb(&self, one: &'static str, several: &'static str) -> &'static str {
        if self.band.is_some_and(|band| band.count == 1) { one } else { several }
    }

    /// "9 orcs come", "A troll comes".
    pub fn who_does(&self, one: &'static str, several: &'static str) -> String {
        format!("{} {}", self.who(), self.verb(one, several))
    }
}

/// A mine's incidents.
#[derive(Component, Default)]
pub struct Incidents {
    /// In the order that they began.
    pub under_way: Vec<Entity>,
    /// The kind and the first shift of every incident that has been seen. An incident's id is its place here.
    pub record: SharedVec<(HazardKind, ShiftNumber)>,
    /// It is a campaign's claim that is kept and not worked, so no hazard is checked for.
    pub deserted: bool,
}

/// Says which incident a step of a hazard is about.
#[derive(Clone, Copy)]
pub struct At {
    pub claim: ClaimId,
    pub incident: Entity,
}

const UNDER_WAY: &str = "an incident's steps are run only while it is under way";

/// Read access to the incidents of every mine.
#[derive(SystemParam)]
pub struct IncidentReader<'w, 's> {
    lists: Claims<'w, 's, &'static Incidents>,
    incidents: Query<'w, 's, (Entity, &'static Incident, Option<&'static Brought>)>,
    bands: Query<'w, 's, &'static Band>,
}

impl IncidentReader<'_, '_> {
    /// In the order that they began.
    pub fn at(&self, claim: ClaimId) -> impl Iterator<Item = (At, &Incident)> {
        let under_way = self.incidents.iter_many(&self.lists.get(claim).under_way);
        under_way.map(move |(incident, state, _)| (At { claim, incident }, state))
    }

    pub fn view(&self, at: At) -> IncidentView {
        let (_, incident, brought) = self.incidents.get(at.incident).expect(UNDER_WAY);
        IncidentView { incident: incident.clone(), band: brought.and_then(|band| self.bands.get(band.0).ok()).copied() }
    }

    /// The incident whose band came out of this place, if that still holds the way in.
    pub fn holding(&self, claim: ClaimId, place: Landmark) -> Option<At> {
        self.at(claim).find(|(_, incident)| incident.holds_the_way_into(place)).map(|(at, _)| at)
    }
}

/// Write access to an incident, its presets and its band.
#[derive(SystemParam)]
pub struct IncidentWriter<'w, 's> {
    incidents: Query<'w, 's, (&'static mut Incident, &'static mut Presets, Option<&'static Brought>)>,
    bands: Query<'w, 's, &'static mut Band>,
}

impl IncidentWriter<'_, '_> {
    pub fn view(&self, at: At) -> IncidentView {
        let (incident, _, brought) = self.incidents.get(at.incident).expect(UNDER_WAY);
        IncidentView { incident: incident.clone(), band: brought.and_then(|band| self.bands.get(band.0).ok()).copied() }
    }

    pub fn state(&mut self, at: At) -> &mut Incident {
        self.incidents.get_mut(at.incident).expect(UNDER_WAY).0.into_inner()
    }

    pub fn presets(&mut self, at: At) -> &mut Presets {
        self.incidents.get_mut(at.incident).expect(UNDER_WAY).1.into_inner()
    }

    pub fn band(&mut self, at: At) -> Option<&mut Band> {
        let brought = self.incidents.get(at.incident).expect(UNDER_WAY).2?;
        self.bands.get_mut(brought.0).ok().map(Mut::into_inner)
    }

    /// Adds a line to the story, and makes it the incident's text.
    pub fn report(&mut self, at: At, news: News, text: impl Into<String>, context: &mut ShiftContext) {
        let state = self.state(at);
        state.text = text.into();
        context.tell(at.claim, news, state.text.clone());
    }

    /// Adds a line to the story, and to the end of the incident's text.
    pub fn report_more(&mut self, at: At, news: News, text: impl Into<String>, context: &mut ShiftContext) {
        let text = text.into();
        self.state(at).text += &format!(" {text}");
        context.tell(at.claim, news, text);
    }
}
