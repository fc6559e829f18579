//! A mine's workers, as the players know them.

use crate::claim::index::Claims;
use crate::common::context::Clock;
use crate::common::ids::ClaimId;
use crate::common::rulebook::Rulebook;
use crate::incidents::defenders::Garrisons;
use crate::ore::output::WeeklyOutput;
use crate::people::assignments::{Assignments, Duty};
use crate::people::management::Management;
use crate::people::worker::{Caught, Crew, Hurt, Location, Member, MemberItem, Pay, Post, Worker};
use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParam;
use serde::{Deserialize, Serialize};
use shiftboss_rules::loyalty::Lot;
use shiftboss_rules::people::Job;
use shiftboss_rules::units::Gp;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct WorkerView {
    pub worker: Worker,
    pub post: Post,
    /// Where he was in the last shift.
    pub location: Location,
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
        self.hurt.is_none() && self.caught.is_none() && !matches!(self.duty(), Duty::Delving | Duty::Absent)
    }

    /// A player character can go on with the hit points that he has left.
    pub fn can_fight(&self) -> bool {
        !self.hurt.is_some_and(|hurt| hurt.lays_up(&self.worker))
            && self.caught.is_none()
            && !matches!(self.duty(), Duty::Delving | Duty::Absent)
    }

    pub fn damage(&self) -> u32 {
        self.hurt.map_or(0, |hurt| hurt.damage)
    }

    /// What he does on his own watch.
    pub fn duty(&self) -> Duty {
        self.duties[self.post.watch as usize]
    }
}

#[derive(SystemParam)]
pub struct CrewReader<'w, 's> {
    clock: Res<'w, Clock>,
    rulebook: Res<'w, Rulebook>,
    garrisons: Garrisons<'w, 's>,
    claims: Claims<'w, 's, (&'static Crew, &'static Assignments, &'static Management, &'static WeeklyOutput)>,
    workers: Query<'w, 's, (Member, &'static Pay, &'static Location)>,
}

impl CrewReader<'_, '_> {
    pub fn of(&self, id: ClaimId) -> Vec<WorkerView> {
        let ((crew, assignments, management, last_week), now) = (self.claims.get(id), self.clock.0);
        let (rules, owner_is_here) = (&self.rulebook.rules, self.garrisons.owner_is_at(id));
        let each_digs = last_week.worth.times(1.0 / f64::from(assignments.headcount.fit(Job::Dig).max(1)));
        let view = |(nth, (member, pay, &location)): (usize, (MemberItem, &Pay, &Location))| {
            let (worker, post) = (member.worker, *member.post);
            let digs = if post.job == Job::Dig { each_digs } else { Gp::ZERO };
            WorkerView {
                worker: worker.clone(),
                post,
                location,
                duties: assignments.on_every_watch().each_ref().map(|plan| plan.duties[nth].1),
                hurt: member.hurt.copied(),
                caught: member.caught.copied(),
                monthly_wage: worker.monthly_wage(post.job, rules),
                owed: pay.owed(worker, post, now, rules),
                missed_pay: pay.missed_paydays > 0,
                lot: management.lot(member, pay, digs, owner_is_here, now, rules),
            }
        };
        let mut views = Vec::with_capacity(crew.entities().len());
        views.extend(self.workers.iter_many(crew.entities()).enumerate().map(view));
        views
    }
}
