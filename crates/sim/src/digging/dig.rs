//! A shift's digging, panning and clearing, played in time order.

use crate::claim::index::Claims;
use crate::claim::{Claim, Stage};
use crate::common::context::ShiftContext;
use crate::common::ids::{ClaimId, FaceId};
use crate::common::journal::News;
use crate::common::places::BayId;
use crate::common::running::run;
use crate::digging::gorge;
use crate::people;
use crate::people::assignments::{Assignments, Gang, WatchPlan, Worksite};
use crate::workings::network::{Extent, LISTED, Network, NetworksMut};
use crate::workings::obstacles::{Closures, HeapEnd, Rubble};
use crate::workings::passages::Workings;
use crate::workings::sets::{Bays, Shoring};
use crate::workings::vein::{SectionOf, Vein, VeinAhead};
use bevy_ecs::prelude::*;
use bevy_ecs::query::QueryData;
use bevy_ecs::system::SystemParam;
use shiftboss_rules::units::{Feet, ManWeeks};

/// The parts of a claim that digging reads and changes.
#[derive(QueryData)]
#[query_data(mutable)]
pub struct DigSite {
    claim: &'static mut Claim,
    workings: &'static mut Workings,
    extent: &'static mut Extent,
    closures: &'static Closures,
    rubble: &'static mut Rubble,
    shoring: &'static mut Shoring,
}

/// The entities of the workings that digging changes.
#[derive(SystemParam)]
pub struct Diggings<'w, 's> {
    networks: NetworksMut<'w, 's>,
    veins: Query<'w, 's, &'static mut Vein>,
    bays: Query<'w, 's, &'static mut Bays>,
    ahead: Query<'w, 's, &'static mut VeinAhead>,
    /// Room for [`DigSiteItem::work`] to list each gang's next milestone in.
    milestones: Local<'s, Vec<(Feet, f64)>>,
}

/// How far this shift's digging has got: the claim that is being dug, and its time from 0 to 1.
#[derive(Clone, Copy, Default)]
pub struct DigProgress {
    claim: ClaimId,
    time: f64,
}

/// A part of the shift, from 0 to 1, in which every gang keeps to one place and one pace.
#[derive(Clone, Copy)]
struct Stint {
    start: f64,
    end: f64,
}

impl Stint {
    // Amounts are differences of totals since the shift began, so a shift cut into stints loses nothing to rounding.
    fn feet(self, pace: f64) -> Feet {
        Feet::new(pace * self.end) - Feet::new(pace * self.start)
    }

    fn man_weeks(self, pace: f64) -> ManWeeks {
        ManWeeks::new(pace * self.end) - ManWeeks::new(pace * self.start)
    }
}

/// What came of one stint.
struct WorkDone {
    until: f64,

    reached_a_milestone: bool,
}

/// When something happens that changes who works where, it stops, and goes on from there with new assignments.
pub fn dig(
    In(from): In<DigProgress>,
    mut commands: Commands,
    mut context: ShiftContext,
    mut claims: Claims<(DigSite, &Assignments)>,
    mut diggings: Diggings,
) {
    for (mut site, assignments) in claims.iter_mut().skip(from.claim.0 as usize) {
        let plan = assignments.in_shift(context.now(), context.options());
        let mut time = if site.claim.id == from.claim { from.time } else { 0.0 };

        // A sheet can begin at the limit, and a DM can reopen a mine that ended there.

        let mut needs_new_plans = site.claim.stage == Stage::Working && site.extent.is_at_the_limit();
        if needs_new_plans {
            site.claim.end(Stage::AtTheLimit, &mut context);
        }
        while time < 1.0 && !plan.gangs.is_empty() && !needs_new_plans {
            let done = site.work(&plan.gangs, time, &mut diggings);
            time = done.until;
            if done.reached_a_milestone || site.extent.is_at_the_limit() || site.claim.stage == Stage::Sinking {
                needs_new_plans = site.note_what_was_reached(plan, &mut diggings, &mut commands, &mut context);
            }
        }
        if needs_new_plans {
            let progress = DigProgress { claim: site.claim.id, time };
            return commands.queue(move |world: &mut World| {
                people::assign_the_crews(world);
                run(world, dig, progress);
            });
        }
    }
}

impl DigSiteItem<'_, '_> {
    /// Works until the shift ends or some gang reaches a milestone.
    fn work(&mut self, gangs: &[Gang], start: f64, diggings: &mut Diggings) -> WorkDone {
        let Diggings { networks, veins, milestones, .. } = diggings;
        let mut vein = veins.get_mut(self.workings.first_vein()).expect(LISTED);
        let (vein_pace, life_left) = (gangs.iter().map(|gang| gang.man_weeks).sum::<f64>(), vein.life_left());
        let life_ends = (ManWeeks::new(vein_pace * start) + life_left).get() / vein_pace;
        let life_ends = if vein_pace > 0.0 { life_ends } else { f64::INFINITY };
        milestones.clear();
        milestones.extend(gangs.iter().map(|gang| self.milestone(gang, gangs, start, networks)));
        let end = milestones.iter().map(|(_, arrives)| *arrives).fold(life_ends.min(1.0), f64::min);
        let stint = Stint { start, end: end.max(start) };

        let worked = if life_ends <= end { life_left } else { stint.man_weeks(vein_pace).min(life_left) };
        vein.worked += worked;
        let mut done = WorkDone { until: stint.end, reached_a_milestone: worked == life_left };
        for (gang, &(to_go, arrives)) in gangs.iter().zip(milestones.iter()) {
            let feet = if arrives <= end { to_go } else { stint.feet(gang.feet).min(to_go) };
            match gang.site {
                Worksite::Stream => {}
                Worksite::End(passage) => {
                    networks.passage(&self.workings, passage).dug += feet;
                    self.extent.length += feet;
                    done.reached_a_milestone |= feet == to_go;
                }
                Worksite::Heap(end) => {
                    self.rubble.dig(end, feet);
                    // Two gangs can clear a heap between them, with neither at its own milestone.
                    done.reached_a_milestone = true;
                }
            }
        }
        done
    }

    /// How far a gang is from the next place where something changes, and when it will get there.
    fn milestone(&self, gang: &Gang, gangs: &[Gang], start: f64, networks: &NetworksMut) -> (Feet, f64) {
        let (to_go, pace) = match gang.site {
            Worksite::Stream => return (Feet::ZERO, f64::INFINITY),
            Worksite::End(id) => {
                let network = networks.of(&self.workings);
                let passage = network.passage(id);
                let reach = passage.planned_length().or_else(|| Some(network.face(id.face()?).reach()));
                let bay_ends = BayId::at(passage.end()).end();
                (reach.map_or(bay_ends, |reach| reach.min(bay_ends)) - passage.dug, gang.feet)
            }
            Worksite::Heap(HeapEnd { heap, .. }) => {
                let at_this_heap = |other: &&Gang| matches!(other.site, Worksite::Heap(end) if end.heap == heap);
                (self.rubble.heaps[heap].span.length(), gangs.iter().filter(at_this_heap).map(|other| other.feet).sum())
            }
        };
        (to_go, (Feet::new(pace * start) + to_go).get() / pace)
    }

    /// Deals with the milestones that a stint has reached. Returns whether any of them changes who works where.
    fn note_what_was_reached(
        &mut self,
        plan: &WatchPlan,

        diggings: &mut Diggings,
        commands: &mut Commands,
        context: &mut ShiftContext,
    ) -> bool {
        let (id, stage, mut needs_new_plans) = (self.claim.id, self.claim.stage, false);
        if plan.gangs.iter().any(|gang| matches!(gang.site, Worksite::Heap(_))) {
            for passage in self.rubble.remove_cleared() {
                context.tell(id, News::Work, format!("The rubble in {passage} is cleared."));
                needs_new_plans = true;
            }
        }
        for &passage in &plan.passages_dug {
            let bays = diggings.bays.get_mut(self.workings.passage(passage)).expect(LISTED);
            self.shoring.add_new_bays(diggings.networks.of(&self.workings).passage(passage), bays.into_inner());
            if let Some(face) = passage.face() {
                needs_new_plans |= self.follow_the_vein(face, diggings, commands, context);
            }
            self.extent.reach_down_to(diggings.networks.of(&self.workings).passage(passage));
        }
        let network = diggings.networks.of(&self.workings);
        if stage == Stage::Sinking && network.has_reached_the_vein() {
            self.claim.stage = Stage::Working;
            context.tell(id, News::Strike, format!("The shaft reaches the vein, {} down.", network.depth()));
        }
        let ending = match diggings.veins.get(self.workings.first_vein()).expect(LISTED) {
            _ if self.claim.stage != Stage::Working => None,
            vein if vein.life_left() <= ManWeeks::ZERO => Some(Stage::PlayedOut),
            _ if gorge::no_face_is_left(&self.claim, &network, self.closures) => Some(Stage::RunOut),
            _ => self.extent.is_at_the_limit().then_some(Stage::AtTheLimit),
        };
        ending.inspect(|ending| self.claim.end(*ending, context));
        needs_new_plans || self.claim.stage != stage
    }

    /// Rolls the next section if this one is finished. Returns whether the face has run out.
    fn follow_the_vein(
        &mut self,
        id: FaceId,
        diggings: &mut Diggings,
        commands: &mut Commands,
        context: &mut ShiftContext,
    ) -> bool {
        let ((mut face, mut drift), entity) = (diggings.networks.face(&self.workings, id), self.workings.face(id));
        drift.survey(&face.lead);
        if !face.runs_out_by(drift.dug) && drift.dug >= face.lead.end() {
            let mut ahead = diggings.ahead.get_mut(entity).expect(LISTED);
            let section = ahead.section_after(&face.lead, &mut context.dice(self.claim.id));
            face.enter(section, self.claim.surface());
            commands.spawn((section, SectionOf(entity)));
        }
        let has_run_out = face.runs_out_by(drift.dug);
        if has_run_out {
            self.workings.set_changed();
            let text = format!("Face {id} breaks into daylight after {}: the vein has run out there.", drift.dug);
            context.tell(self.claim.id, News::Work, text);
        }
        has_run_out
    }
}
