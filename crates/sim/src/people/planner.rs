//! The rules that give each worker his duty on a watch.

use crate::claim::Claim;
use crate::common::ids::VeinId;
use crate::common::places::Spot;
use crate::common::rulebook::{ManWeek, Rulebook};
use crate::people::assignments::{Digging, Duty, Idleness, Rota, WorkParty, Worksite};
use crate::people::going::Going;
use crate::people::worker::MemberItem;
use crate::people::worksites::{Worksites, site_of_magic};
use crate::workings::access::AccessItem;
use crate::workings::network::{LiveNetwork, Network};
use crate::workings::obstacles::{Closure, HeapEnd};
use crate::workings::plans::Magic;
use shiftboss_rules::Rules;
use shiftboss_rules::calendar::Watch;
use shiftboss_rules::digging::{CrossSection, FaceRoom, Rock, rate};
use shiftboss_rules::find::Metal;
use shiftboss_rules::people::{Job, Race};
use shiftboss_rules::shoring::shores_alone;
use shiftboss_rules::units::Feet;

pub(super) struct Planner<'a, 's> {
    pub claim: &'a Claim,
    pub network: LiveNetwork<'a, 's>,
    pub access: AccessItem<'a, 's>,
    pub sites: &'a Worksites,
    pub magic: &'a [Magic],
    pub searches: bool,
    pub rulebook: &'a Rulebook,
}

impl Planner<'_, '_> {
    /// With no watch, it is the day of rest.
    pub fn rota_for(&self, watch: Option<Watch>, crew: &[MemberItem]) -> Rota {
        let (mut rota, rescues) = (Rota::default(), self.rescues(crew));
        // Each with his place in the crew. Only helpers can be left over.
        let mut on_the_job = Vec::with_capacity(crew.len());
        rota.duties.extend(crew.iter().enumerate().map(|(nth, member)| {
            let duty = self.duty_before_his_job(member, watch, &rescues, &mut rota.parties);
            if duty.is_none() {
                on_the_job.push((nth, *member.post, member.worker));
            }
            (member.entity, duty.unwrap_or(Duty::Idle(Idleness::NoShorer)))
        }));
        let holding = |job: Job| on_the_job.iter().filter(move |(_, post, _)| post.job == job);
        let (duties, parties) = (&mut rota.duties, &mut rota.parties);
        // Those whose own face is shut take only the places that the others leave.
        for displaced in [false, true] {
            for &(nth, post, worker) in holding(Job::Dig).filter(|it| self.sites.is_displaced(it.1) == displaced) {
                duties[nth].1 = match self.sites.of_a_digger(post) {
                    Err(why) => Duty::Idle(why),
                    Ok(site) if self.join_a_party(site, worker.race, parties) => Duty::Work(site),
                    Ok(_) => Duty::Idle(Idleness::NoRoom),
                };
            }
        }
        if watch == Some(Watch::First) {
            self.magic.iter().for_each(|magic| self.add_magic(magic, parties));
        }
        let (mut helpers, mut mules) = (holding(Job::Help), 0..self.claim.mules);
        for &(nth, _, worker) in holding(Job::Shore) {
            let able = shores_alone(&self.rulebook.rules, worker.race, worker.strength)
                || helpers.next().map(|(helper, ..)| duties[*helper].1 = Duty::Help).is_some()
                || mules.next().is_some();
            rota.shorers += u32::from(able);
            duties[nth].1 = if able { Duty::Shore } else { Duty::Idle(Idleness::NoHelper) };
        }
        let mut set_to = |job, duty, has_works: bool| {
            let duty = if has_works { duty } else { Duty::Idle(Idleness::NoWorks) };
            holding(job).map(|(nth, ..)| duties[*nth].1 = duty).filter(|()| has_works).count() as u32
        };
        rota.bailers = set_to(Job::Bail, Duty::Bail, true);
        rota.cutters = set_to(Job::Cut, Duty::Cut, self.claim.has_stones());
        rota.at_the_smelter = set_to(Job::Smelt, Duty::Smelt, self.claim.smelter.is_some());
        if rota.at_the_smelter > 0 {
            rota.at_the_smelter += helpers.map(|(nth, ..)| duties[*nth].1 = Duty::Smelt).count() as u32;
        }
        let ends = parties
            .iter()
            .filter_map(|party| if let Worksite::End(passage) = party.site { Some(passage) } else { None });
        rota.passages_dug.extend(ends);
        rota.passages_dug.sort_unstable();
        rota
    }

    /// Whether the digging is as it was for each party of a rota that has the same people at the same worksites.
    pub fn finds_the_same_digging(&self, rota: &Rota) -> bool {
        rota.parties.iter().all(|party| party.digging == self.digging_at(party.site))
    }

    /// Where rescuers can dig toward those who are caught.
    fn rescues(&self, crew: &[MemberItem]) -> Vec<HeapEnd> {
        let mut rescues: Vec<_> =
            crew.iter().filter_map(|member| self.access.first_heap_before(member.caught?.spot)).collect();
        rescues.sort_unstable();
        rescues.dedup();
        rescues
    }

    /// The duty of someone who is not free for his own job: the hurt, the caught, their rescuers and those off watch.
    fn duty_before_his_job(
        &self,
        member: &MemberItem,
        watch: Option<Watch>,
        rescues: &[HeapEnd],
        parties: &mut Vec<WorkParty>,
    ) -> Option<Duty> {
        let Self { claim, access, rulebook, .. } = *self;
        if member.is_exploring {
            return Some(Duty::Delving);
        }
        if member.is_absent {
            return Some(Duty::Absent);
        }
        let (job, on_watch) = (member.post.job, watch == Some(member.post.watch));
        let can_dig_to_rescue = member.hurt.is_none() && (on_watch || rulebook.rules.rescue.all_hands);
        let mut dig_at = |end| {
            let site = Worksite::Heap(end);
            (can_dig_to_rescue && self.join_a_party(site, member.worker.race, parties)).then_some(Duty::Work(site))
        };
        if let Some(caught) = member.caught {
            let way_out = access.first_heap_from(caught.spot).filter(|_| !caught.buried);
            return way_out.and_then(dig_at).or(Some(Duty::Waiting));
        }
        if !rescues.is_empty() && !self.sites.is_digging_round(*member.post) {
            // With people behind two heaps, the rescuers divide.
            let mut in_turn = rescues.iter().cycle().skip(member.worker.id.0 as usize % 2).take(rescues.len());
            if let Some(duty) = in_turn.find_map(|end| dig_at(*end)) {
                return Some(duty);
            }
        }
        let closed_by = access.routes.mine_closed_by;
        match () {
            _ if member.hurt.is_some() => Some(Duty::Healing),
            _ if job == Job::Guard => Some(Duty::Guard),
            _ if job == Job::AtLeisure => Some(Duty::AtLeisure),
            _ if !on_watch => Some(Duty::OffWatch),
            _ if claim.stage.is_over() => Some(Duty::Idle(Idleness::MineIsOver)),
            _ if claim.lacks_equipment() => Some(Duty::Idle(Idleness::NoEquipment)),
            _ if claim.site.is_placer() && job != Job::Dig => Some(Duty::Idle(Idleness::NoTunnel)),
            _ => closed_by.filter(|why| stops(*why, job)).map(|why| Duty::Idle(Idleness::Closed(why))),
        }
    }

    fn size_at(&self, site: Worksite) -> CrossSection {
        match site {
            Worksite::Stream => CrossSection::default(),
            Worksite::End(passage) => self.network.passage(passage).size,
            Worksite::Heap(end) => self.network.passage(self.access.rubble.heaps[end.heap].passage).size,
        }
    }

    fn digging_at(&self, site: Worksite) -> Digging {
        let going = Going { rock: self.claim.site.rock, share: 1.0, until: None };
        let digging = Digging { size: self.size_at(site), going, vein: VeinId::FIND, is_on_a_vein: false };
        let Worksite::End(id) = site else { return digging };
        let (passage, Rulebook { rules, options, .. }) = (self.network.passage(id), self.rulebook);
        // A plan's spoil goes back the way that it came, so that an estimate need not guess what it will break into.
        let distance_out = |at| match passage.is_unfinished() {
            true => passage.off.map_or(Feet::ZERO, |start| self.access.distance_out(start)) + at,
            false => self.access.distance_out(Spot { passage: id, at }),
        };
        Digging {
            vein: passage.face.map_or(VeinId::FIND, |face| self.network.face(face).vein),
            going: Going::at((passage, passage.dug), distance_out, self.claim, (rules, options)),
            is_on_a_vein: !passage.is_unfinished() && passage.face.is_some(),
            ..digging
        }
    }

    fn party_at<'a>(&self, site: Worksite, parties: &'a mut Vec<WorkParty>) -> &'a mut WorkParty {
        let nth = parties.iter().position(|party| party.site == site).unwrap_or_else(|| {
            let digging = self.digging_at(site);
            parties.push(WorkParty { site, feet: 0.0, man_weeks: 0.0, digging, room: FaceRoom::of(digging.size) });
            parties.len() - 1
        });
        &mut parties[nth]
    }

    /// Magic takes no room at a face, and neither the haul nor the searches slow it.
    fn add_magic(&self, magic: &Magic, parties: &mut Vec<WorkParty>) {
        let Some(site) = site_of_magic(magic, self.claim, &self.network, self.access, self.sites) else { return };
        let (party, Rulebook { rules, options, .. }) = (self.party_at(site, parties), self.rulebook);
        let Digging { size, going, is_on_a_vein, .. } = party.digging;
        let humans = f64::from(magic.cu_ft) / rate(rules, Race::Human, going.rock);
        let per_foot = match site {
            Worksite::End(_) => size.square_feet(),
            _ => f64::from(rules.chain.rubble_cu_ft_per_ft) * size.rubble_share(),
        };
        party.feet += f64::from(magic.cu_ft) / per_foot;
        party.man_weeks += if is_on_a_vein { humans / f64::from(options.work_days) } else { 0.0 };
    }

    /// Adds a worker of this race to the party at a worksite. Returns whether there was room for him.
    fn join_a_party(&self, site: Worksite, race: Race, parties: &mut Vec<WorkParty>) -> bool {
        let party = self.party_at(site, parties);
        let fits = site == Worksite::Stream || party.room.admit(race, &self.rulebook.rules);
        if fits {
            let (feet, man_weeks) = self.output(party, race);
            party.feet += feet;
            party.man_weeks += man_weeks;
        }
        fits
    }

    /// One worker's shift at a worksite: feet of it dug, and man-weeks of the vein used.
    fn output(&self, party: &WorkParty, race: Race) -> (f64, f64) {
        let Digging { size, going, vein, is_on_a_vein } = party.digging;
        let (rulebook, claim) = (self.rulebook, self.claim);
        let Rulebook { rules, options, .. } = rulebook;
        let pace = pace_of_work(claim, self.searches, rules) * going.share;
        let one_man = pace / f64::from(options.work_days);
        let cu_ft = |rock| pace * rate(rules, race, rock);
        match party.site {
            Worksite::Stream => (0.0, one_man),
            Worksite::Heap(_) => {
                let per_foot = f64::from(rules.chain.rubble_cu_ft_per_ft) * size.rubble_share();
                (cu_ft(Rock::VerySoft) / per_foot, 0.0)
            }
            Worksite::End(_) if !is_on_a_vein => (cu_ft(going.rock) / size.square_feet(), 0.0),
            Worksite::End(_) => {
                let adamantite = claim.deposit_of(vein).is_of(Metal::Adamantite);
                let (rock, share) = if adamantite { (Rock::Hard, rules.adamantite.share()) } else { (going.rock, 1.0) };
                let men = match options.man_week {
                    ManWeek::Work => rate(rules, race, rock) / rate(rules, Race::Human, rock),
                    ManWeek::Heads => 1.0,
                };
                (cu_ft(rock) / size.square_feet() * share, one_man * men)
            }
        }
    }
}

/// The share of Table 27's rates that is left, once time has gone on scattering the tailings and on searches.
pub fn pace_of_work(claim: &Claim, searches: bool, rules: &Rules) -> f64 {
    let pace = if claim.scatter_tailings { rules.tailings.share() } else { 1.0 };
    if searches { pace * f64::from(rules.thieves.searching_rate_percent) / 100.0 } else { pace }
}

/// Whether a closure of the whole mine stops this job.
fn stops(why: Closure, job: Job) -> bool {
    match job {
        Job::Dig | Job::Shore => true,
        Job::Bail => why != Closure::Flooded,
        Job::Help | Job::Smelt | Job::Cut => why == Closure::Held,
        Job::Guard | Job::AtLeisure => false,
    }
}
