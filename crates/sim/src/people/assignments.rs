//! Who does what on each watch. It is worked out again only when something that it depends on has changed,
//! so a quiet shift never visits the crew.

use super::going::Going;
use super::planner::Planner;
use super::worksites::Worksites;
use crate::claim::Claim;
use crate::common::ids::{FaceId, GangId, PassageId, VeinId};
use crate::common::rulebook::{Options, Rulebook};
use crate::people::management::Management;
use crate::people::worker::{Crew, Member};
use crate::workings::access::AccessItem;
use crate::workings::network::Networks;
use crate::workings::obstacles::{Closure, Closures, HeapEnd, Rubble};
use crate::workings::passages::Workings;
use crate::workings::plans::Plans;
use crate::workings::routes::Routes;
use crate::workings::vein::Vein;

use bevy_ecs::prelude::*;

use serde::{Deserialize, Serialize};
use shiftboss_rules::calendar::{SHIFTS_PER_DAY, ShiftNumber, Watch};
use shiftboss_rules::digging::{CrossSection, FaceRoom};
use shiftboss_rules::named::Named;
use shiftboss_rules::people::Job;
use shiftboss_rules::units::Gp;
use std::cell::LazyCell;
use std::collections::BTreeSet;

/// A place where a party can work.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Worksite {
    Stream,
    /// The end of a passage.
    End(PassageId),
    Heap(HeapEnd),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Idleness {
    NoRoom,
    NoEquipment,
    NoHelper,
    NoShorer,
    NoTunnel,
    NoWorks,
    Closed(Closure),
    MineIsOver,
    /// There is no vein to follow, and he has been put on no plan.
    NothingToDig,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Duty {
    Work(Worksite),
    Shore,
    Help,
    Bail,
    Guard,
    /// At the smelter, as its master or a helper.
    Smelt,
    Cut,
    Idle(Idleness),
    OffWatch,
    Healing,
    /// Buried, or trapped and unable to dig.
    Waiting,
    /// With a party, beyond the workings.
    Delving,
    /// These two are for player characters: in camp with no job, and away from the mine.
    AtLeisure,
    Absent,
}

/// Everyone at one worksite, and what they do together in a whole shift.
#[derive(Clone, Copy, Debug)]
pub struct WorkParty {
    pub site: Worksite,
    pub feet: f64,
    /// How much of the vein's life the party uses in a shift.
    pub man_weeks: f64,
    pub digging: Digging,
    pub(super) room: FaceRoom,
}

/// All about a worksite that decides how much a worker does there.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Digging {
    pub size: CrossSection,
    pub going: Going,
    pub vein: VeinId,
    pub is_on_a_vein: bool,
}

#[derive(Clone, Debug, Default)]
pub struct Rota {
    /// In the order of the mine's [`Crew`].
    pub duties: Vec<(Entity, Duty)>,
    pub parties: Vec<WorkParty>,
    /// The passages whose ends a party digs at, in the order of their ids.
    pub passages_dug: Vec<PassageId>,
    /// Shorers who are able to stand a set.
    pub shorers: u32,
    pub bailers: u32,
    pub cutters: u32,
    /// Everyone at the smelter, if its master is among them.
    pub at_the_smelter: u32,
}

/// For each job, how many hold it on any watch.
#[derive(Clone, Copy, Debug, Default)]
pub struct Headcount {
    all: [u32; Job::ALL.len()],
    /// Those who are neither hurt nor caught.
    fit: [u32; Job::ALL.len()],
    /// These three are of every job together.
    pub hurt: u32,
    pub caught: u32,
    pub monthly_wages: Gp,
}

impl Headcount {
    pub fn all(self, job: Job) -> u32 {
        self.all[job as usize]
    }

    pub fn fit(self, job: Job) -> u32 {
        self.fit[job as usize]
    }
}

/// It is derived by [`update`], and never saved.
#[derive(Component, Default)]
pub struct Assignments {
    watches: [Rota; 3],
    /// The rota for the day of rest, when only rescuers work.
    day_of_rest: Rota,
    pub headcount: Headcount,
    /// Whether the rotas were made with searches. [`Management`] changes too often to be watched whole.
    searches: bool,
    /// What the rotas were made from, so that a change of layout which leaves these alone need not visit the crew.
    gangs: BTreeSet<GangId>,
    sites: Option<Worksites>,
    mine_closed_by: Option<Closure>,
}

impl Assignments {
    /// Where a digger who is posted to each face works.
    pub fn worksites(&self) -> impl Iterator<Item = (FaceId, Worksite)> {
        self.sites.iter().flat_map(Worksites::of_the_faces)
    }

    /// Each face has run out, is closed, or is on a vein that has been worked out.
    pub fn every_face_is_shut(&self) -> bool {
        self.sites.as_ref().is_some_and(Worksites::every_face_is_shut)
    }

    /// Some digger's gang has been put on a plan. While that is so, the mine does not end with its vein.
    pub fn a_plan_has_a_gang(&self) -> bool {
        self.sites.as_ref().is_some_and(|sites| sites.a_plan_has_a_gang)
    }

    pub fn on(&self, watch: Watch) -> &Rota {
        &self.watches[watch as usize]
    }

    pub fn on_every_watch(&self) -> &[Rota; 3] {
        &self.watches
    }

    pub fn in_shift(&self, shift: ShiftNumber, options: &Options) -> &Rota {
        options.watch_on(shift).map_or(&self.day_of_rest, |watch| self.on(watch))
    }

    /// Those who dig at this passage's end in this shift or, if nobody does, on the next watch that digs there.
    pub fn diggers_at(&self, passage: PassageId, now: ShiftNumber) -> Vec<Entity> {
        let mut rotas = (0..SHIFTS_PER_DAY).map(|later| self.on(ShiftNumber(now.0 + later).watch()));
        let duties = rotas.find(|rota| rota.passages_dug.contains(&passage)).into_iter().flat_map(|rota| &rota.duties);
        duties.filter(|(_, duty)| *duty == Duty::Work(Worksite::End(passage))).map(|(entity, _)| *entity).collect()
    }
}

pub(super) fn update(
    rulebook: Res<Rulebook>,
    claims: Query<(
        (Ref<Claim>, Ref<Crew>, Ref<Workings>, Ref<Routes>, Ref<Closures>),
        (Ref<Plans>, &Management, &Rubble),
        &mut Assignments,
    )>,
    networks: Networks,
    veins: Query<&Vein>,
    members: Query<Member>,
) {
    for ((claim, crew, workings, routes, closures), (plans, management, rubble), mut assignments) in claims {
        let layout_has_changed = workings.is_changed() || routes.is_changed() || closures.is_changed();
        let orders_have_changed =
            rulebook.is_changed() || plans.is_changed() || assignments.searches != management.searches;
        let is_only_the_layout = !(claim.is_changed() || crew.is_changed() || orders_have_changed);
        if is_only_the_layout && !layout_has_changed {
            continue;
        }
        let network = networks.of(&workings);
        let access = AccessItem { routes: &routes, rubble, closures: &closures };
        let members = LazyCell::new(|| {
            let mut all = Vec::with_capacity(crew.entities().len());
            all.extend(members.iter_many(crew.entities()));
            all
        });
        if crew.is_changed() {
            let diggers = members.iter().filter(|member| member.post.job == Job::Dig);
            assignments.bypass_change_detection().gangs = diggers.filter_map(|member| member.post.gang).collect();
        }
        let is_worked_out =
            |vein: VeinId| veins.get(workings.veins[vein.0 as usize]).is_ok_and(|vein| vein.is_worked_out());
        let sites = Worksites::find(&claim, &network, access, (&plans, &assignments.gangs), is_worked_out);
        let planner = Planner {
            claim: &claim,
            network,
            access,
            sites: &sites,
            magic: &plans.magic,
            searches: management.searches,
            rulebook: &rulebook,
        };
        // Rescuers and magic go where the layout sends them, and not only to the worksites.
        if is_only_the_layout
            && assignments.headcount.caught == 0
            && plans.magic.is_empty()
            && assignments.sites.as_ref() == Some(&sites)
            && assignments.mine_closed_by == routes.mine_closed_by
            && assignments.watches.iter().all(|rota| planner.finds_the_same_digging(rota))
        {
            continue;
        }
        let (crew, mut headcount) = (&members[..], Headcount::default());
        for member in crew {
            headcount.monthly_wages += member.worker.monthly_wage(member.post.job, &rulebook.rules);
            headcount.all[member.post.job as usize] += 1;
            headcount.fit[member.post.job as usize] += u32::from(member.hurt.is_none() && member.caught.is_none());
            headcount.hurt += u32::from(member.hurt.is_some());
            headcount.caught += u32::from(member.caught.is_some());
        }
        let has_a_day_of_rest = rulebook.options.work_days < 7;
        *assignments = Assignments {
            watches: [Watch::First, Watch::Second, Watch::Third].map(|watch| planner.rota_for(Some(watch), crew)),
            day_of_rest: if has_a_day_of_rest { planner.rota_for(None, crew) } else { Rota::default() },
            headcount,
            searches: management.searches,
            gangs: std::mem::take(&mut assignments.gangs),
            sites: Some(sites),
            mine_closed_by: routes.mine_closed_by,
        };
    }
}
