//! One mine as the players know it, and, apart from that, its secrets.

use super::claim::Claim;
use super::crew::{Post, Worker};
use super::injury::Hurt;
use super::journal::Tally;
use super::muster::{Duty, Ground, Hand, Worksite};
use super::office::{Clock, Rulebook};
use super::payroll::Pay;
use super::rescue::Caught;
use super::rubble::Heap;
use super::shoring::{LengthId, ShoringPlan};
use super::state::{WholeClaimItem, all, segments_of};
use super::stock::{Produce, Worth};
use super::strain::ScriptedEvent;
use super::trade::Selling;
use super::workings::{Face, Passage, VeinSegment};
use crate::rules::calendar::{ShiftNumber, Watch};
use crate::rules::named::Named;
use crate::rules::units::{Feet, Gp, ManWeeks};
use bevy_ecs::prelude::*;
use serde::Serialize;

/// Nothing in here may depend on the seed, the life, or the vein beyond the faces.
#[derive(Clone, Debug, Serialize)]
pub struct MineView {
    pub claim: Claim,
    pub depth: Feet,
    /// The way face 1 sets out from the shaft.
    pub bearing_deg: f64,
    /// The shaft, then each drift.
    pub passages: [PassageView; 3],
    pub heaps: Vec<Heap>,
    pub crew: Vec<WorkerView>,
    /// Where a digger posted to each face would work now.
    pub worksites: [Worksite; 2],
    pub shoring: ShoringPlan,
    pub next_to_shore: Option<LengthId>,
    /// From the shoring alone.
    pub cave_in_percent: Option<u32>,
    /// With this week's quakes, rain and burrowers.
    pub chance_this_week: Option<u32>,
    pub tally: Tally,
    pub mined: Produce,
    pub held: Produce,
    pub held_worth: Worth,
    /// Work on a gem vein whose stones are rolled at the week's end.
    pub unweighed: ManWeeks,
    pub selling: Selling,
}

#[derive(Clone, Debug, Serialize)]
pub struct PassageView {
    pub dug: Feet,
    pub run_out: bool,
    /// The sections that have been dug into. The shaft has none.
    pub sections: Vec<VeinSegment>,
    /// For each full length, when its set was stood.
    pub sets: Vec<Option<ShiftNumber>>,
}

#[derive(Clone, Debug, Serialize)]
pub struct WorkerView {
    pub worker: Worker,
    pub post: Post,
    /// What he would do on each watch, as things stand.
    pub duties: [Duty; 3],
    pub hurt: Option<Hurt>,
    pub caught: Option<Caught>,
    pub monthly_wage: Gp,
    pub owed: Gp,
    pub missed_pay: bool,
}

impl WorkerView {
    /// What he does on his own watch.
    pub fn duty(&self) -> Duty {
        self.duties[self.post.watch as usize]
    }
}

#[derive(Clone, Debug, Serialize)]
pub struct MineSecrets {
    pub life: ManWeeks,
    pub life_left: ManWeeks,
    pub check_due: Option<ShiftNumber>,
    pub events_to_come: Vec<ScriptedEvent>,
}

impl MineSecrets {
    pub fn of(whole: &WholeClaimItem) -> Self {
        Self {
            life: whole.life.total,
            life_left: whole.life.left(),
            check_due: whole.roof.check_due,
            events_to_come: whole.script.0.clone(),
        }
    }
}

impl MineView {
    pub fn of(whole: &WholeClaimItem, world: &World) -> Self {
        let &WholeClaimItem { claim, life, workings, timbering, rubble, roof, stock, selling, .. } = whole;
        let rulebook = world.resource::<Rulebook>();
        let ground = Ground { claim, workings, rubble, rulebook };
        let (segments, lengths) = (segments_of(claim, world), timbering.saved(world));
        let passage = |passage: Passage| {
            let (dug, face) = (workings.dug(passage), passage.face());
            PassageView {
                dug,
                run_out: face.is_some_and(|face| workings.drift(face).has_run_out()),
                sections: segments
                    .iter()
                    .filter(|segment| Some(segment.face) == face && segment.from < dug)
                    .copied()
                    .collect(),
                sets: lengths[passage as usize].iter().map(|(_, stood)| *stood).collect(),
            }
        };
        let cave_in_percent = rulebook.rules.cave_in_percent(timbering.bare_count(), timbering.length_count());
        Self {
            claim: claim.clone(),
            depth: workings.depth,
            bearing_deg: segments[0].course.heading_deg,
            passages: std::array::from_fn(|nth| passage(Passage::ALL[nth])),
            heaps: rubble.heaps.clone(),
            crew: crew_of(ground, world),
            worksites: [Face::One, Face::Two].map(|face| ground.worksite_for(face)),
            shoring: timbering.plan.clone(),
            next_to_shore: timbering.next_to_shore(rubble),
            cave_in_percent,
            chance_this_week: cave_in_percent.map(|percent| roof.chance(percent)),
            tally: Tally::of(workings, life, stock, timbering),
            mined: stock.mined.clone(),
            held: stock.held.clone(),
            held_worth: stock.held.worth(&claim.deposit, &rulebook.rules),
            unweighed: life.worked - stock.counted,
            selling: *selling,
        }
    }

    pub fn passage(&self, passage: Passage) -> &PassageView {
        &self.passages[passage as usize]
    }

    pub fn length(&self) -> Feet {
        self.passages.iter().map(|passage| passage.dug).sum()
    }

    pub fn lengths(&self) -> usize {
        self.passages.iter().map(|passage| passage.sets.len()).sum()
    }

    pub fn sets(&self) -> usize {
        self.passages.iter().flat_map(|passage| &passage.sets).flatten().count()
    }

    pub fn bare(&self) -> usize {
        self.lengths() - self.sets()
    }

    pub fn wages_owed(&self) -> Gp {
        self.crew.iter().map(|hand| hand.owed).sum()
    }

    /// Over, with the crew gone and the last stones counted.
    pub fn is_finished(&self) -> bool {
        self.claim.crew_paid_off && self.unweighed == ManWeeks::ZERO
    }
}

fn crew_of(ground: Ground, world: &World) -> Vec<WorkerView> {
    let (now, rules) = (world.resource::<Clock>().0, &ground.rulebook.rules);
    let plans = [Watch::First, Watch::Second, Watch::Third]
        .map(|watch| ground.muster(Some(watch), all::<Hand>(world).into_iter()));
    let view = |(nth, (entity, _)): (usize, &(Entity, Duty))| {
        let hand = world.entity(*entity);
        let (worker, &post, pay) = (hand.get::<Worker>()?, hand.get::<Post>()?, hand.get::<Pay>()?);
        Some(WorkerView {
            worker: worker.clone(),
            post,
            duties: plans.each_ref().map(|plan| plan.duties[nth].1),
            hurt: hand.get().copied(),
            caught: hand.get().copied(),
            monthly_wage: rules.monthly_wage(worker.race, post.job),
            owed: pay.owed(worker, post, now, rules),
            missed_pay: pay.loyalty < rules.loyalty.start && pay.arrears > Gp::ZERO,
        })
    };
    plans[0].duties.iter().enumerate().filter_map(view).collect()
}
