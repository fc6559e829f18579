//! A shift's digging, panning and clearing, played in time order.

use super::claim::{Claim, Life, Stage};
use super::gorge;
use super::hazards::Hidden;
use super::journal::News;
use super::management::Management;
use super::muster::{Gang, Ground, Hands, Roster, Worksite};
use super::office::Office;
use super::rubble::Rubble;
use super::shoring::Timbering;
use super::workings::{Face, Passage, Workings};
use crate::rules::named::Named;
use crate::rules::units::{Feet, ManWeeks};
use bevy_ecs::prelude::*;
use bevy_ecs::query::QueryData;

#[derive(QueryData)]
#[query_data(mutable)]
pub struct Pit {
    claim: &'static mut Claim,
    workings: &'static mut Workings,
    rubble: &'static mut Rubble,
    life: &'static mut Life,
    hidden: &'static mut Hidden,
    timbering: &'static mut Timbering,
    management: &'static Management,
    roster: &'static mut Roster,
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

pub fn dig(mut commands: Commands, mut office: Office, pits: Query<Pit>, hands: Hands, mut gangs: Local<Vec<Gang>>) {
    let watch = office.rulebook.options.watch_on(office.now());
    for mut pit in pits {
        // A sheet can begin there, and a DM can open a mine again that ended there.
        if pit.claim.stage == Stage::Working && pit.workings.are_at_the_limit() {
            pit.claim.end(Stage::AtTheLimit, &mut pit.roster, &mut office);
        }
        let mut start = 0.0;
        while start < 1.0 {
            let ground = Ground {
                claim: &pit.claim,
                workings: &pit.workings,
                rubble: &pit.rubble,
                searched: pit.management.searches,
                rulebook: &office.rulebook,
            };
            gangs.clone_from(&pit.roster.plan(watch, ground, &hands).gangs);
            if gangs.is_empty() {
                break;
            }
            start = pit.work(&gangs, start);
            pit.mark_progress(&gangs, &mut commands, &mut office);
        }
    }
}

impl PitItem<'_, '_> {
    /// Works until the shift ends or some gang reaches a milestone, and returns that time.
    fn work(&mut self, gangs: &[Gang], start: f64) -> f64 {
        let vein_pace: f64 = gangs.iter().map(|gang| gang.man_weeks).sum();
        let life_ends = (ManWeeks::new(vein_pace * start) + self.life.left()).get() / vein_pace;
        let life_ends = if vein_pace > 0.0 { life_ends } else { f64::INFINITY };
        let end = gangs.iter().map(|gang| self.milestone(gang, gangs, start).1).fold(life_ends.min(1.0), f64::min);
        let stint = Stint { start, end: end.max(start) };

        let life_left = self.life.left();
        self.life.worked += if life_ends <= end { life_left } else { stint.man_weeks(vein_pace).min(life_left) };
        for gang in gangs {
            let (to_go, arrives) = self.milestone(gang, gangs, start);
            let feet = if arrives <= end { to_go } else { stint.feet(gang.feet).min(to_go) };
            match gang.site {
                Worksite::Stream => {}
                Worksite::End(Passage::Shaft) => self.workings.sunk += feet,
                Worksite::End(Passage::DriftOne) => self.workings.drifts[0].dug += feet,
                Worksite::End(Passage::DriftTwo) => self.workings.drifts[1].dug += feet,
                Worksite::Heap { heap, from_behind } => self.rubble.heaps[heap].clear(feet, from_behind),
            }
        }
        stint.end
    }

    /// How far a gang is from the next place where something changes, and when it will get there.
    fn milestone(&self, gang: &Gang, gangs: &[Gang], start: f64) -> (Feet, f64) {
        let (to_go, pace) = match gang.site {
            Worksite::Stream => return (Feet::ZERO, f64::INFINITY),
            Worksite::End(passage) => {
                let reach = passage.face().map_or(self.workings.depth, |face| self.workings.drift(face).reach());
                (reach.min(self.timbering.next_length_ends(passage)) - self.workings.dug(passage), gang.feet)
            }
            Worksite::Heap { heap, .. } => {
                let at_this_heap =
                    |other: &&Gang| matches!(other.site, Worksite::Heap { heap: theirs, .. } if theirs == heap);
                (self.rubble.heaps[heap].span.length(), gangs.iter().filter(at_this_heap).map(|other| other.feet).sum())
            }
        };
        (to_go, (Feet::new(pace * start) + to_go).get() / pace)
    }

    fn mark_progress(&mut self, gangs: &[Gang], commands: &mut Commands, office: &mut Office) {
        self.timbering.count_new_lengths(&self.workings);
        let id = self.claim.id;
        for passage in self.rubble.remove_cleared() {
            self.roster.tear_up();
            office.tell(id, News::Work, format!("The rubble in {passage} is cleared."));
        }
        if self.claim.stage == Stage::Sinking && self.workings.sunk >= self.workings.depth {
            self.claim.stage = Stage::Working;
            self.roster.tear_up();
            office.tell(id, News::Strike, format!("The shaft reaches the vein, {} down.", self.workings.depth));
        }
        for &face in Face::ALL {
            if gangs.iter().any(|gang| gang.site == Worksite::End(face.drift())) {
                self.follow_the_vein(face, commands, office);
            }
        }
        let ending = match () {
            _ if self.claim.stage != Stage::Working => return,
            _ if self.life.left() <= ManWeeks::ZERO => Stage::PlayedOut,
            _ if gorge::no_face_is_left(&self.claim, &self.workings) => Stage::RunOut,
            _ if self.workings.are_at_the_limit() => Stage::AtTheLimit,
            _ => return,
        };
        self.claim.end(ending, &mut self.roster, office);
    }

    /// Rolls the next section if this one is finished, and tells of a face that has run out.
    fn follow_the_vein(&mut self, face: Face, commands: &mut Commands, office: &mut Office) {
        let drift = &mut self.workings.drifts[face as usize];
        drift.survey();
        if !drift.has_run_out() && drift.dug >= drift.lead.end() {
            let section = self.hidden.section_after(&drift.lead, office.dice(self.claim.id).1);
            drift.enter(section, self.claim.surface());
            commands.spawn(section);
        }
        if drift.has_run_out() {
            self.roster.tear_up();
            let text = format!("Face {face} breaks into daylight after {}: the vein has run out there.", drift.dug);
            office.tell(self.claim.id, News::Work, text);
        }
    }
}
