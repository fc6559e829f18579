//! One mine as the players know it, and, apart from that, its secrets.

use super::affairs_view::AffairsView;
use super::claim::Claim;
use super::claim::Life;
use super::crew::{Post, Worker};
use super::dm::Secret;
use super::field::HoldingReadOnlyItem;
use super::hazards::Hidden;
use super::injury::Hurt;
use super::journal::Tally;
use super::management::{Management, Owner};
use super::muster::{Duty, Ground, Hand, HandItem, Worksite};
use super::office::{Clock, Rulebook};
use super::payroll::Pay;
use super::prospecting::Land;
use super::rescue::Caught;
use super::rubble::Heap;
use super::shoring::ShoringSet;
use super::shoring::{LengthId, ShoringPlan};
use super::state::{all, segments_of};
use super::stock::Produce;
use super::theft::Guile;
use super::workings::{Face, Passage, VeinSegment};
use crate::rules::calendar::{ShiftNumber, Watch};
use crate::rules::loyalty::Lot;
use crate::rules::named::Named;
use crate::rules::people::Job;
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
    /// Points that have come since this week's check, for the next.
    pub later_strain: u32,
    pub tally: Tally,
    pub mined: Produce,

    /// Work on a gem vein whose stones are rolled at the week's end.
    pub unweighed: ManWeeks,
    pub affairs: AffairsView,
}

#[derive(Clone, Debug, Serialize)]
pub struct PassageView {
    pub dug: Feet,
    pub run_out: bool,
    /// The sections that have been dug into. The shaft has none.
    pub sections: Vec<VeinSegment>,
    /// For each full length, its set.
    pub sets: Vec<Option<ShoringSet>>,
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
    /// What his loyalty score is reckoned from.
    pub lot: Lot,
}

impl WorkerView {
    pub fn is_fit(&self) -> bool {
        self.hurt.is_none() && self.caught.is_none() && self.duty() != Duty::Delving
    }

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
    pub hidden: Hidden,
    pub spies: Vec<String>,
    /// Those who have loot about the camp.
    pub thieves: Vec<String>,
    pub unnoticed_thefts: Produce,
    /// Each in words, and with its place if it has one.
    pub listed: Vec<Secret>,
}

impl MineSecrets {
    pub fn of((whole, life): &(HoldingReadOnlyItem, &Life), world: &World) -> Self {
        let mut crew = all::<(&Worker, &Guile)>(world);
        crew.retain(|(worker, _)| worker.claim == whole.claim.id);
        crew.sort_by_key(|(worker, _)| worker.id);
        let those = |test: fn(&Guile) -> bool| {
            crew.iter().filter(|(_, guile)| test(guile)).map(|(worker, _)| worker.name.clone()).collect()
        };
        let mut secrets = Self {
            listed: Vec::new(),
            life: life.total,
            life_left: life.left(),
            check_due: whole.roof.check_due,
            hidden: whole.hidden.clone(),
            spies: those(|guile| guile.spy),
            thieves: those(|guile| !guile.loot.is_empty()),
            unnoticed_thefts: whole.stock.unnoticed.clone(),
        };
        secrets.listed = secrets.list(whole, world);
        secrets
    }
}

impl MineView {
    pub fn of((whole, life): &(HoldingReadOnlyItem, &Life), world: &World) -> Self {
        let &HoldingReadOnlyItem { claim, workings, timbering, rubble, roof, stock, management, takings, .. } = whole;
        let rulebook = world.resource::<Rulebook>();
        let ground = Ground { claim, workings, rubble, searched: management.searches, rulebook };
        let crew = if claim.crew_paid_off { Vec::new() } else { crew_of(ground, management, takings.worth, world) };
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
            affairs: AffairsView::of(whole, &crew, world),
            crew,
            worksites: [Face::One, Face::Two].map(|face| ground.worksite_for(face)),
            shoring: timbering.plan.clone(),
            next_to_shore: timbering.next_to_shore(claim, rubble),
            cave_in_percent,
            chance_this_week: cave_in_percent.map(|percent| roof.chance(percent)),
            later_strain: roof.later_strain,
            tally: Tally::of(workings, life, stock, timbering),
            mined: stock.mined.clone(),

            unweighed: life.worked - stock.counted,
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

fn crew_of(ground: Ground, management: &Management, weeks_worth: Gp, world: &World) -> Vec<WorkerView> {
    let owner_is_here = world.resource::<Owner>().is_at(ground.claim.id, world.resource::<Land>());
    let digs = |hand: &HandItem| {
        hand.worker.claim == ground.claim.id
            && hand.post.job == Job::Dig
            && hand.hurt.is_none()
            && hand.caught.is_none()
    };
    let each_digs = weeks_worth.times(1.0 / all::<Hand>(world).into_iter().filter(digs).count().max(1) as f64);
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
            missed_pay: pay.missed_paydays > 0,
            lot: management.lot(
                rules.monthly_wage(worker.race, post.job),
                if post.job == Job::Dig { each_digs } else { Gp::ZERO },
                (worker, pay),
                owner_is_here,
                now,
            ),
        })
    };
    plans[0].duties.iter().enumerate().filter_map(view).collect()
}
