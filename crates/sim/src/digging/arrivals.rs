//! What follows when digging gets somewhere: new bays, a new section of vein, a junction, a plan's end or the mine's.

use crate::claim::Stage;
use crate::common::context::ShiftContext;
use crate::common::ids::{FaceId, PassageId};
use crate::common::journal::News;
use crate::common::places::Spot;
use crate::common::running::run_later;
use crate::digging::dead_ends::reopen_those_at;
use crate::digging::gorge;
use crate::digging::site::{DigSiteItem, Diggings};
use crate::people::assignments::Assignments;
use crate::workings::meetings::lay_section;
use crate::workings::network::{LISTED, LiveJoining, Network};
use crate::workings::obstacles::Closure;
use crate::workings::passages::{Passage, Stop};
use crate::workings::vein::{SectionOf, VeinSegment};
use bevy_ecs::prelude::*;
use shiftboss_rules::units::Feet;
use shiftboss_rules::words::capitalised;

/// What came of one stint of digging.
#[derive(Default)]
pub struct WorkDone {
    /// The passages that were dug at, in order, each by where it ended before.
    pub passages: Vec<Spot>,
    pub dug_rubble: bool,
    pub worked_out_a_vein: bool,
    /// A party has come to other rock, or to a longer haul.
    pub changes_a_pace: bool,
    /// Without this, nothing has happened but that passages are a little longer.
    pub needs_a_look: bool,
}

impl DigSiteItem<'_, '_> {
    /// Returns whether anything has happened that changes who works where.
    pub(super) fn see_what_was_reached(
        &mut self,
        done: &WorkDone,
        assignments: &Assignments,
        diggings: &mut Diggings,
        commands: &mut Commands,
        context: &mut ShiftContext,
    ) -> bool {
        let (id, stage, mut layout_has_changed) =
            (self.claim.id, self.claim.stage, done.worked_out_a_vein || done.changes_a_pace);
        let cleared = if done.dug_rubble { self.rubble.remove_cleared() } else { Vec::new() };
        for passage in &cleared {
            let text = format!("The rubble in {} is cleared.", diggings.networks.of(&self.workings).name(*passage));
            context.tell(id, News::Work, text);
        }
        for &before in &done.passages {
            layout_has_changed |= self.see_to_a_passage(before, diggings, commands, context);
        }
        if layout_has_changed {
            self.workings.set_changed();
        }
        let network = diggings.networks.of(&self.workings);
        if stage == Stage::Sinking && !network.is_sinking() {
            self.claim.stage = Stage::Working;
            context.tell(id, News::Strike, format!("The shaft reaches the vein, {} down.", network.depth()));
        }

        let ending = match () {
            _ if self.claim.stage != Stage::Working => None,
            _ if assignments.a_plan_has_a_gang() || self.claim.block.is_some() => None,
            _ if diggings.veins.iter_many(&self.workings.veins).all(|vein| vein.is_worked_out()) => {
                Some(Stage::PlayedOut)
            }
            _ => gorge::no_face_is_left(&self.claim, &network, self.closures).then_some(Stage::RunOut),
        };
        let at_the_limit = self.claim.stage == Stage::Working && self.extent.is_at_the_limit();
        ending.or(at_the_limit.then_some(Stage::AtTheLimit)).inspect(|ending| self.claim.end(*ending, context));
        if done.worked_out_a_vein && !self.claim.stage.is_over() && self.claim.block.is_none() {
            context.tell(id, News::Strike, "The last of a vein has been taken. The other digging goes on.");
        }
        layout_has_changed || !cleared.is_empty() || self.claim.stage != stage
    }

    /// Deals with a passage that has been dug on from this spot. Returns whether that has changed the layout.
    fn see_to_a_passage(
        &mut self,
        before: Spot,
        diggings: &mut Diggings,
        commands: &mut Commands,
        context: &mut ShiftContext,
    ) -> bool {
        let (network, id) = (diggings.networks.of(&self.workings), before.passage);
        let passage = network.passage(id);
        self.shoring.add_new_bays(passage, &mut diggings.bays.get_mut(self.workings.passage(id)).expect(LISTED));
        let reached = passage.stops_reached();
        let new_stops = &reached[reached.partition_point(|stop| stop.at <= before.at)..];
        let is_the_shaft = id == PassageId::FIRST && self.workings.origin.has_a_shaft;
        let is_finished = before.at < passage.planned && !passage.is_unfinished();
        for &stop in new_stops.iter().filter(|_| !is_the_shaft) {
            breakthrough(passage, stop, &network).inspect(|text| context.tell(self.claim.id, News::Strike, text));
        }
        if is_finished && !is_the_shaft {
            let what = if passage.face.is_some() { "reaches the vein" } else { "is finished" };
            context.tell(self.claim.id, News::Strike, capitalised(format!("{} {what}.", passage.name)));
            self.plans.remove(id);
            self.plans.magic.retain(|magic| magic.passage != id || passage.face.is_some() || !magic.cuts_rock);
        }
        let is_begun = before.at == Feet::ZERO && passage.dug > Feet::ZERO;
        if self.closures.0.iter().any(|(_, why)| *why == Closure::WalledOff) {
            let junctions = if is_begun { reached } else { new_stops };
            junctions.iter().for_each(|stop| run_later(commands, reopen_those_at, (self.claim.id, stop.junction)));
        }
        let has_changed = is_begun || is_finished || !new_stops.is_empty();
        let face = passage.face.filter(|_| !passage.is_unfinished());
        let has_run_out = face.is_some_and(|face| self.follow_the_vein(face, diggings, commands, context));
        self.extent.reach_down_to(diggings.networks.of(&self.workings).passage(id));
        has_changed || has_run_out
    }

    /// Rolls the next section if this one is finished. Returns whether the face has run out.
    fn follow_the_vein(
        &mut self,
        id: FaceId,
        diggings: &mut Diggings,
        commands: &mut Commands,
        context: &mut ShiftContext,
    ) -> bool {
        let (mut face, mut drift) = diggings.networks.face(&self.workings, id);
        drift.survey(&face.lead);
        let (dug, needs_a_section) = (drift.dug, !face.runs_out_by(drift.dug) && drift.dug >= face.lead.end());
        if needs_a_section {
            let mut ahead = diggings.ahead.get_mut(self.workings.face(id)).expect(LISTED);
            let section = ahead.section_after(id, &face.lead, &mut context.dice(self.claim.id));
            face.enter(section, self.claim.surface());
            commands.spawn((VeinSegment(section), SectionOf(self.workings.passage(face.passage))));
        }
        let face = *face;
        if needs_a_section {
            let mut mine =
                LiveJoining { workings: self.workings.reborrow(), networks: &mut diggings.networks, commands };
            lay_section(&mut mine, &mut self.pieces, &face);
        }
        if face.runs_out_by(dug) {
            let text = format!("Face {id} breaks into daylight after {dug}: the vein has run out there.");
            context.tell(self.claim.id, News::Work, text);
        }
        face.runs_out_by(dug)
    }
}

/// The news of a passage's coming to one of its stops, if it finds anything there.
fn breakthrough(passage: &Passage, stop: Stop, network: &impl Network) -> Option<String> {
    let is_there = |other: &&Passage| {
        let mut stops = other.stops_reached().iter();
        other.is_begun() && stops.any(|its| its.junction == stop.junction && (other.id != passage.id || *its != stop))
    };
    let is_alone = || {
        !network
            .passages()
            .any(|other| other.id != passage.id && other.stops.iter().any(|its| its.junction == stop.junction))
    };
    let what = match network.passages().find(is_there) {
        Some(other) if other.id == passage.id => "comes round and breaks into itself".into(),
        Some(other) => format!("breaks into {}", other.name),
        None if stop.at == passage.planned && is_alone() => "comes out into daylight, and is a way out".into(),
        None => return None,
    };
    Some(capitalised(format!("{} {what}.", passage.name)))
}
