//! A shift's digging, panning and clearing, played in time order, and the ore that it wins.

use crate::claim::Stage;
use crate::claim::index::Claims;
use crate::common::context::ShiftContext;
use crate::common::ids::ClaimId;
use crate::common::places::BayId;
use crate::common::running::run;
use crate::digging::arrivals::WorkDone;
use crate::digging::site::{DigSite, DigSiteItem, Diggings};
use crate::ore::output::gather_ore;
use crate::ore::stock::Stocks;
use crate::people;
use crate::people::assignments::{Assignments, WorkParty, Worksite};
use crate::workings::network::{LISTED, Network, NetworksMut};
use crate::workings::obstacles::HeapEnd;
use crate::workings::passages::Passage;
use crate::workings::vein::Vein;
use bevy_ecs::prelude::*;
use shiftboss_rules::units::{Feet, ManWeeks};

/// How far this shift's digging has got: the claim that is being dug, and its time from 0 to 1.
#[derive(Clone, Copy, Default)]
pub struct DigProgress {
    claim: ClaimId,
    time: f64,
    is_resumed: bool,
}

/// A part of the shift, from 0 to 1, in which every party keeps to one place and one pace.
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

/// The next place where something changes for a party.
#[derive(Clone, Copy)]
pub struct Milestone {
    to_go: Feet,
    arrives: f64,
}

/// When something happens that changes who works where, it stops, and goes on from there with new assignments.
pub fn dig(
    In(from): In<DigProgress>,
    mut commands: Commands,
    mut context: ShiftContext,
    mut claims: Claims<(DigSite, &Assignments, &mut Stocks)>,
    mut diggings: Diggings,
    (mut milestones, mut done): (Local<Vec<Milestone>>, Local<WorkDone>),
) {
    for (mut site, assignments, mut stocks) in claims.iter_mut().skip(from.claim.0 as usize) {
        let parties = &assignments.in_shift(context.now(), context.options()).parties;
        let mut time = if site.claim.id == from.claim { from.time } else { 0.0 };
        if site.claim.id != from.claim || !from.is_resumed {
            site.dug.0.clear();
        }
        // A sheet can begin at the limit, and a DM can reopen a mine that ended there.
        let mut needs_new_rotas = site.claim.stage == Stage::Working && site.extent.is_at_the_limit();
        if needs_new_rotas {
            site.claim.end(Stage::AtTheLimit, &mut context);
        }
        while time < 1.0 && !parties.is_empty() && !needs_new_rotas {
            milestones.clear();
            milestones.extend(parties.iter().map(|party| site.milestone(party, parties, time, &diggings.networks)));
            time = site.work((parties, &milestones), time, &mut diggings, &mut done);
            if done.needs_a_look || site.extent.is_at_the_limit() {
                needs_new_rotas =
                    site.see_what_was_reached(&done, assignments, &mut diggings, &mut commands, &mut context);
            }
        }
        if needs_new_rotas {
            let progress = DigProgress { claim: site.claim.id, time, is_resumed: true };
            return commands.queue(move |world: &mut World| {
                people::assign_the_crews(world);
                run(world, dig, progress);
            });
        }
        for (stock, vein) in stocks.0.iter_mut().zip(&site.workings.veins) {
            gather_ore(&site.claim, diggings.veins.get(*vein).expect(LISTED), stock, context.rules());
        }
    }
}

/// The next point of a passage that ends a bay, a plan or 10 ft of vein, or is a junction.
fn next_mark(passage: &Passage) -> Feet {
    let bay_ends = BayId::at(passage.end()).end();
    let length_ends = match passage.is_unfinished() {
        true => passage.planned,
        false => passage.planned + BayId { row: passage.lengths_on_the_vein(), ..BayId::at(passage.end()) }.end(),
    };
    let next_stop = passage.stops.get(passage.stops_reached().len());
    next_stop.map_or(bay_ends, |stop| stop.at.min(bay_ends)).min(length_ends)
}

impl DigSiteItem<'_, '_> {
    /// Works until the shift ends or some party reaches its milestone, and returns that time.
    fn work(
        &mut self,
        (parties, milestones): (&[WorkParty], &[Milestone]),
        start: f64,
        diggings: &mut Diggings,
        done: &mut WorkDone,
    ) -> f64 {
        // A vein's pace, and when its life ends at that pace.
        let use_of = |vein: &Vein| {
            let pace: f64 =
                parties.iter().filter(|party| party.digging.vein == vein.id).map(|party| party.man_weeks).sum();
            (
                pace,
                if pace > 0.0 { (ManWeeks::new(pace * start) + vein.life_left()).get() / pace } else { f64::INFINITY },
            )
        };
        let lives_end = self.workings.veins.iter().map(|vein| use_of(diggings.veins.get(*vein).expect(LISTED)).1);
        let end = milestones.iter().map(|milestone| milestone.arrives).chain(lives_end).fold(1.0, f64::min);
        let stint = Stint { start, end: end.max(start) };

        (done.worked_out_a_vein, done.dug_rubble, done.changes_a_pace) = (false, false, false);
        for vein in &self.workings.veins {
            let mut vein = diggings.veins.get_mut(*vein).expect(LISTED);
            let ((pace, life_ends), life_left) = (use_of(&vein), vein.life_left());
            vein.worked += if life_ends <= end { life_left } else { stint.man_weeks(pace).min(life_left) };
            done.worked_out_a_vein |= pace > 0.0 && vein.is_worked_out();
        }
        done.needs_a_look = done.worked_out_a_vein;
        done.passages.clear();
        for (party, &Milestone { to_go, arrives }) in parties.iter().zip(milestones) {
            let feet = if arrives <= end { to_go } else { stint.feet(party.feet).min(to_go) };
            match party.site {
                Worksite::Stream => {}
                Worksite::End(id) => {
                    let mut passage = diggings.networks.passage(&self.workings, id);
                    // What is planned can get deeper between milestones.
                    done.needs_a_look |= feet == to_go || passage.is_unfinished() || passage.dug == Feet::ZERO;
                    done.passages.push(passage.end());
                    if self.dug.0.iter().all(|earlier| earlier.passage != id) {
                        self.dug.0.push(passage.end());
                    }
                    self.extent.dig(&mut passage, feet);
                    done.changes_a_pace |= party.digging.going.until == Some(passage.dug);
                }
                Worksite::Heap(end) => {
                    self.rubble.dig(end, feet);
                    // Two parties can clear a heap between them, with neither at its own milestone.
                    (done.needs_a_look, done.dug_rubble) = (true, true);
                }
            }
        }
        done.passages.sort_unstable_by_key(|end| end.passage);
        stint.end
    }

    fn milestone(&self, party: &WorkParty, parties: &[WorkParty], start: f64, networks: &NetworksMut) -> Milestone {
        let (to_go, pace) = match party.site {
            Worksite::Stream => return Milestone { to_go: Feet::ZERO, arrives: f64::INFINITY },
            Worksite::End(id) => {
                let network = networks.of(&self.workings);
                let passage = network.passage(id);
                let reach = passage.face.map_or(passage.planned, |face| network.face(face).reach());
                let reach = party.digging.going.until.map_or(reach, |until| until.min(reach));
                (next_mark(passage).min(reach) - passage.dug, party.feet)
            }
            Worksite::Heap(HeapEnd { heap, .. }) => {
                let at_this_heap = |other: &&WorkParty| matches!(other.site, Worksite::Heap(end) if end.heap == heap);
                (
                    self.rubble.heaps[heap].span.length(),
                    parties.iter().filter(at_this_heap).map(|other| other.feet).sum(),
                )
            }
        };
        // A party that had no room for anyone has no pace.
        Milestone {
            to_go,
            arrives: if pace > 0.0 { (Feet::new(pace * start) + to_go).get() / pace } else { f64::INFINITY },
        }
    }
}
