//! The rules that give each worker his duty on a watch.

use crate::claim::Claim;
use crate::common::ids::{FaceId, PassageId};
use crate::common::rulebook::{ManWeek, Rulebook};
use crate::people::assignments::{Duty, Gang, Idleness, WatchPlan, Worksite};
use crate::people::worker::MemberItem;
use crate::workings::network::Network;
use crate::workings::obstacles::Closure;
use crate::workings::routes::AccessItem;
use crate::workings::vein::Face;
use shiftboss_rules::calendar::Watch;
use shiftboss_rules::digging::{FaceRoom, Rock, rate};
use shiftboss_rules::find::Metal;
use shiftboss_rules::people::{Job, Race};
use shiftboss_rules::shoring::shores_alone;
use shiftboss_rules::units::CU_FT_PER_FT;

/// What is true of one face, for those who are posted to it.
struct FacePlan {
    id: FaceId,
    /// It has run out, or is closed.
    is_shut: bool,
    /// Where its diggers work. If it is shut, that is at the first face that is not.
    site: Worksite,
}

pub(super) struct Planner<'a, 's> {
    claim: &'a Claim,
    access: AccessItem<'a, 's>,
    searches: bool,
    rulebook: &'a Rulebook,
    faces: Vec<FacePlan>,
}

impl<'a, 's> Planner<'a, 's> {
    pub fn new(
        claim: &'a Claim,
        network: impl Network,
        access: AccessItem<'a, 's>,
        searches: bool,
        rulebook: &'a Rulebook,
    ) -> Self {
        let is_shut = |face: &Face| network.has_run_out(face) || access.closure(face.id.drift()).is_some();
        let first_open = network.faces().find(|face| !is_shut(face));
        let plan = |face: &Face| {
            let worked = first_open.filter(|_| is_shut(face)).unwrap_or(face);
            let site = if claim.site.is_placer() { Worksite::Stream } else { first_obstacle(worked, &network, access) };
            FacePlan { id: face.id, is_shut: is_shut(face), site }
        };
        Self { claim, access, searches, rulebook, faces: network.faces().map(plan).collect() }
    }

    pub fn worksites(&self) -> Vec<(FaceId, Worksite)> {
        self.faces.iter().map(|face| (face.id, face.site)).collect()
    }

    pub fn every_face_is_shut(&self) -> bool {
        self.faces.iter().all(|face| face.is_shut)
    }

    /// With no watch, it is the day of rest.
    pub fn plan(&self, watch: Option<Watch>, crew: &[MemberItem]) -> WatchPlan {
        let mut gangs = Vec::new();
        let mut duties = self.duties_before_jobs(watch, crew, &mut gangs);
        let on_the_job: Vec<_> = (0..crew.len()).filter(|&nth| duties[nth].is_none()).collect();
        let free = |duties: &[Option<Duty>], job: Job| -> Vec<usize> {
            on_the_job.iter().copied().filter(|&nth| crew[nth].post.job == job && duties[nth].is_none()).collect()
        };

        // Those whose own face is shut take only the places that the others leave.
        let mut diggers = free(&duties, Job::Dig);
        diggers.sort_by_key(|&nth| self.face(crew[nth].post.face).is_shut);
        let nowhere = self.why_nobody_can_dig();
        for nth in diggers {
            let site = self.face(crew[nth].post.face).site;
            duties[nth] = Some(match nowhere {
                Some(why) => Duty::Idle(why),
                None if self.join_a_gang(site, crew[nth].worker.race, &mut gangs) => Duty::Work(site),
                None => Duty::Idle(Idleness::NoRoom),
            });
        }

        let mut helpers = free(&duties, Job::Help).into_iter();
        let (mut mules, mut shorers) = (0..self.claim.mules, 0);
        for nth in free(&duties, Job::Shore) {
            let worker = crew[nth].worker;
            let able = shores_alone(&self.rulebook.rules, worker.race, worker.strength)
                || helpers.next().map(|helper| duties[helper] = Some(Duty::Help)).is_some()
                || mules.next().is_some();
            shorers += u32::from(able);
            duties[nth] = Some(if able { Duty::Shore } else { Duty::Idle(Idleness::NoHelper) });
        }

        let mut set_to = |job, duty| {
            let theirs = free(&duties, job);
            theirs.iter().for_each(|&nth| duties[nth] = Some(duty));
            if matches!(duty, Duty::Idle(_)) { 0 } else { theirs.len() as u32 }
        };
        let unless = |lacking: bool, duty| if lacking { Duty::Idle(Idleness::NoWorks) } else { duty };
        let bailers = set_to(Job::Bail, Duty::Bail);
        let cutters = set_to(Job::Cut, unless(self.claim.deposit.ore().is_some(), Duty::Cut));
        let masters = set_to(Job::Smelt, unless(self.claim.smelter.is_none(), Duty::Smelt));
        let at_the_smelter = if masters > 0 { masters + set_to(Job::Help, Duty::Smelt) } else { 0 };
        // Only helpers can be left over.
        let duty = |(member, duty): (&MemberItem, Option<Duty>)| {
            (member.entity, duty.unwrap_or(Duty::Idle(Idleness::NoShorer)))
        };
        let duties = crew.iter().zip(duties).map(duty).collect();
        let ends =
            gangs.iter().filter_map(|gang| if let Worksite::End(passage) = gang.site { Some(passage) } else { None });
        let mut passages_dug: Vec<_> = ends.collect();
        passages_dug.sort_unstable();
        WatchPlan { duties, gangs, passages_dug, shorers, bailers, cutters, at_the_smelter }
    }

    /// Gives a duty to everyone who is not free for his own job: the hurt, the caught, their rescuers and those off watch.
    fn duties_before_jobs(
        &self,
        watch: Option<Watch>,
        crew: &[MemberItem],
        gangs: &mut Vec<Gang>,
    ) -> Vec<Option<Duty>> {
        let Self { claim, access, rulebook, .. } = *self;
        let mut rescues: Vec<_> =
            crew.iter().filter_map(|member| access.first_heap_before(member.caught?.spot)).collect();
        rescues.sort_unstable();
        rescues.dedup();
        let mine_closed_by = access.closure(PassageId::SHAFT);
        let duty = |member: &MemberItem| {
            if member.is_exploring {
                return Some(Duty::Delving);
            }
            let (job, on_watch) = (member.post.job, watch == Some(member.post.watch));
            let can_dig_to_rescue = member.hurt.is_none() && (on_watch || rulebook.rules.rescue.all_hands);
            let mut dig_at = |end| {
                let site = Worksite::Heap(end);
                (can_dig_to_rescue && self.join_a_gang(site, member.worker.race, gangs)).then_some(Duty::Work(site))
            };
            if let Some(caught) = member.caught {
                let way_out = access.first_heap_from(caught.spot).filter(|_| !caught.buried);
                return way_out.and_then(dig_at).or(Some(Duty::Waiting));
            }
            // With people behind two heaps, the rescuers divide.
            let in_turn = rescues.iter().cycle().skip(member.worker.id.0 as usize % 2).take(rescues.len());
            in_turn.copied().find_map(&mut dig_at).or(match () {
                _ if member.hurt.is_some() => Some(Duty::Healing),
                _ if job == Job::Guard => Some(Duty::Guard),
                _ if !on_watch => Some(Duty::OffWatch),
                _ if claim.stage.is_over() => Some(Duty::Idle(Idleness::MineIsOver)),
                _ if claim.lacks_equipment() => Some(Duty::Idle(Idleness::NoEquipment)),
                _ if claim.site.is_placer() && job != Job::Dig => Some(Duty::Idle(Idleness::NoTunnel)),
                _ => mine_closed_by.filter(|why| stops(*why, job)).map(|why| Duty::Idle(Idleness::Closed(why))),
            })
        };
        crew.iter().map(duty).collect()
    }

    fn face(&self, id: FaceId) -> &FacePlan {
        &self.faces[self.faces.partition_point(|face| face.id < id)]
    }

    fn why_nobody_can_dig(&self) -> Option<Idleness> {
        let closure = self.access.closures.0.iter().map(|(_, why)| *why).min();
        self.every_face_is_shut().then(|| closure.map_or(Idleness::MineIsOver, Idleness::Closed))
    }

    /// Adds a worker of this race to the gang at a worksite. Returns whether there was room for him.
    fn join_a_gang(&self, site: Worksite, race: Race, gangs: &mut Vec<Gang>) -> bool {
        let nth = gangs.iter().position(|gang| gang.site == site).unwrap_or_else(|| {
            gangs.push(Gang { site, feet: 0.0, man_weeks: 0.0, room: FaceRoom::default() });
            gangs.len() - 1
        });
        let gang = &mut gangs[nth];
        let fits = site == Worksite::Stream || gang.room.admit(race, &self.rulebook.rules);
        if fits {
            let (feet, man_weeks) = self.output(site, race);
            gang.feet += feet;
            gang.man_weeks += man_weeks;
        }
        fits
    }

    /// One worker's shift at a worksite: feet of it dug, and man-weeks of the vein used.
    fn output(&self, site: Worksite, race: Race) -> (f64, f64) {
        let Rulebook { rules, options, .. } = self.rulebook;
        let pace = if self.claim.scatter_tailings { rules.tailings.share() } else { 1.0 };
        let pace = if self.searches { pace * f64::from(rules.thieves.searching_rate_percent) / 100.0 } else { pace };
        let one_man = pace / f64::from(options.work_days);
        let feet = |rock| pace * rate(rules, race, rock) / CU_FT_PER_FT;
        match site {
            Worksite::Stream => (0.0, one_man),
            Worksite::Heap(_) => {
                (feet(Rock::VerySoft) * CU_FT_PER_FT / f64::from(rules.chain.rubble_cu_ft_per_ft), 0.0)
            }
            Worksite::End(PassageId::SHAFT) => (feet(self.claim.site.rock), 0.0),
            Worksite::End(_) => {
                let adamantite = self.claim.deposit.is_of(Metal::Adamantite);
                let (rock, share) =
                    if adamantite { (Rock::Hard, rules.adamantite.share()) } else { (self.claim.site.rock, 1.0) };
                let men = match options.man_week {
                    ManWeek::Work => rate(rules, race, rock) / rate(rules, Race::Human, rock),
                    ManWeek::Heads => 1.0,
                };
                (feet(rock) * share, one_man * men)
            }
        }
    }
}

/// The first thing that has to be dug on the way to a face: rubble, an unfinished passage, or else the face itself.
fn first_obstacle(face: &Face, network: &impl Network, access: AccessItem) -> Worksite {
    let is_unfinished =
        |id: &PassageId| network.passage(*id).planned_length().is_some_and(|length| network.dug(*id) < length);
    let passage = access.route_to(face.id.drift()).filter(is_unfinished).last().unwrap_or(face.id.drift());
    access.first_heap_before(network.end_of(passage)).map_or(Worksite::End(passage), Worksite::Heap)
}

/// Whether a closure of the whole mine stops this job.
fn stops(why: Closure, job: Job) -> bool {
    match job {
        Job::Dig | Job::Shore => true,
        Job::Bail => why != Closure::Flooded,
        Job::Help | Job::Smelt | Job::Cut => why == Closure::Held,
        Job::Guard => false,
    }
}
