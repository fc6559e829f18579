//! The rules that give each worker his duty on a watch.

use crate::claim::Claim;
use crate::common::ids::VeinId;
use crate::common::places::Spot;
use crate::common::rulebook::{ManWeek, Rulebook};
use crate::people::assignments::{Duty, Idleness, Rota, WorkParty, Worksite};
use crate::people::going::Going;
use crate::people::worker::MemberItem;
use crate::people::worksites::{Worksites, site_of_magic};
use crate::workings::access::AccessItem;
use crate::workings::network::{LiveNetwork, Network};
use crate::workings::obstacles::Closure;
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
        let mut parties = Vec::new();
        let mut duties = self.duties_before_jobs(watch, crew, &mut parties);
        let on_the_job: Vec<_> = (0..crew.len()).filter(|&nth| duties[nth].is_none()).collect();
        let holding = |job: Job| on_the_job.iter().copied().filter(move |&nth| crew[nth].post.job == job);

        // Those whose own face is shut take only the places that the others leave.
        let is_displaced = |nth: &usize| self.sites.is_displaced(*crew[*nth].post);
        for nth in holding(Job::Dig).filter(|nth| !is_displaced(nth)).chain(holding(Job::Dig).filter(is_displaced)) {
            duties[nth] = Some(match self.sites.of_a_digger(*crew[nth].post) {
                Err(why) => Duty::Idle(why),
                Ok(site) if self.join_a_party(site, crew[nth].worker.race, &mut parties) => Duty::Work(site),
                Ok(_) => Duty::Idle(Idleness::NoRoom),
            });
        }

        if watch == Some(Watch::First) {
            self.magic.iter().for_each(|magic| self.add_magic(magic, &mut parties));
        }
        let mut helpers = holding(Job::Help);
        let (mut mules, mut shorers) = (0..self.claim.mules, 0);
        for nth in holding(Job::Shore) {
            let worker = crew[nth].worker;
            let able = shores_alone(&self.rulebook.rules, worker.race, worker.strength)
                || helpers.next().map(|helper| duties[helper] = Some(Duty::Help)).is_some()
                || mules.next().is_some();
            shorers += u32::from(able);
            duties[nth] = Some(if able { Duty::Shore } else { Duty::Idle(Idleness::NoHelper) });
        }

        let mut set_to = |job, duty| {
            let set = holding(job).map(|nth| *duties[nth].get_or_insert(duty)).filter(|given| *given == duty).count();
            if matches!(duty, Duty::Idle(_)) { 0 } else { set as u32 }
        };
        let unless = |lacking: bool, duty| if lacking { Duty::Idle(Idleness::NoWorks) } else { duty };
        let bailers = set_to(Job::Bail, Duty::Bail);
        let cutters = set_to(Job::Cut, unless(!self.claim.has_stones(), Duty::Cut));
        let masters = set_to(Job::Smelt, unless(self.claim.smelter.is_none(), Duty::Smelt));
        let at_the_smelter = if masters > 0 { masters + set_to(Job::Help, Duty::Smelt) } else { 0 };
        // Only helpers can be left over.
        let duty = |(member, duty): (&MemberItem, Option<Duty>)| {
            (member.entity, duty.unwrap_or(Duty::Idle(Idleness::NoShorer)))
        };
        let duties = crew.iter().zip(duties).map(duty).collect();
        let ends = parties
            .iter()
            .filter_map(|party| if let Worksite::End(passage) = party.site { Some(passage) } else { None });
        let mut passages_dug: Vec<_> = ends.collect();
        passages_dug.sort_unstable();
        Rota { duties, parties, passages_dug, shorers, bailers, cutters, at_the_smelter }
    }

    /// Gives a duty to everyone who is not free for his own job: the hurt, the caught, their rescuers and those off watch.
    fn duties_before_jobs(
        &self,
        watch: Option<Watch>,
        crew: &[MemberItem],
        parties: &mut Vec<WorkParty>,
    ) -> Vec<Option<Duty>> {
        let Self { claim, access, rulebook, .. } = *self;
        let mut rescues: Vec<_> =
            crew.iter().filter_map(|member| access.first_heap_before(member.caught?.spot)).collect();
        rescues.sort_unstable();
        rescues.dedup();
        let mine_closed_by = access.routes.mine_closed_by;
        let duty = |member: &MemberItem| {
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
            // With people behind two heaps, the rescuers divide.
            let choices =
                if rescues.is_empty() || self.sites.is_digging_round(*member.post) { 0 } else { rescues.len() };
            let mut in_turn = (0..choices).map(|nth| rescues[(nth + member.worker.id.0 as usize % 2) % choices]);
            in_turn.find_map(&mut dig_at).or(match () {
                _ if member.hurt.is_some() => Some(Duty::Healing),
                _ if job == Job::Guard => Some(Duty::Guard),
                _ if job == Job::AtLeisure => Some(Duty::AtLeisure),
                _ if !on_watch => Some(Duty::OffWatch),
                _ if claim.stage.is_over() => Some(Duty::Idle(Idleness::MineIsOver)),
                _ if claim.lacks_equipment() => Some(Duty::Idle(Idleness::NoEquipment)),
                _ if claim.site.is_placer() && job != Job::Dig => Some(Duty::Idle(Idleness::NoTunnel)),
                _ => mine_closed_by.filter(|why| stops(*why, job)).map(|why| Duty::Idle(Idleness::Closed(why))),
            })
        };
        crew.iter().map(duty).collect()
    }

    fn size_at(&self, site: Worksite) -> CrossSection {
        match site {
            Worksite::Stream => CrossSection::default(),
            Worksite::End(passage) => self.network.passage(passage).size,
            Worksite::Heap(end) => self.network.passage(self.access.rubble.heaps[end.heap].passage).size,
        }
    }

    fn empty_party(&self, site: Worksite) -> WorkParty {
        let (room, going) =
            (FaceRoom::of(self.size_at(site)), Going { rock: self.claim.site.rock, share: 1.0, until: None });
        let party = WorkParty { site, feet: 0.0, man_weeks: 0.0, vein: VeinId::FIND, going, room };
        let Worksite::End(id) = site else { return party };
        let (passage, Rulebook { rules, options, .. }) = (self.network.passage(id), self.rulebook);
        // A plan's spoil goes back the way that it came, so that an estimate need not guess what it will break into.
        let distance_out = |at| match passage.is_unfinished() {
            true => passage.off.map_or(Feet::ZERO, |start| self.access.distance_out(start)) + at,
            false => self.access.distance_out(Spot { passage: id, at }),
        };
        WorkParty {
            vein: passage.face.map_or(VeinId::FIND, |face| self.network.face(face).vein),
            going: Going::at((passage, passage.dug), distance_out, self.claim, (rules, options)),
            ..party
        }
    }

    fn party_at<'a>(&self, site: Worksite, parties: &'a mut Vec<WorkParty>) -> &'a mut WorkParty {
        let nth = parties.iter().position(|party| party.site == site).unwrap_or_else(|| {
            parties.push(self.empty_party(site));
            parties.len() - 1
        });
        &mut parties[nth]
    }

    /// Magic takes no room at a face, and neither the haul nor the searches slow it.
    fn add_magic(&self, magic: &Magic, parties: &mut Vec<WorkParty>) {
        let Some(site) = site_of_magic(magic, self.claim, &self.network, self.access, self.sites) else { return };
        let (party, Rulebook { rules, options, .. }) = (self.party_at(site, parties), self.rulebook);
        let humans = |party: &WorkParty| f64::from(magic.cu_ft) / rate(rules, Race::Human, party.going.rock);
        let (per_foot, is_on_a_vein) = match site {
            Worksite::End(id) => (self.size_at(site).square_feet(), !self.network.passage(id).is_unfinished()),
            _ => (f64::from(rules.chain.rubble_cu_ft_per_ft) * self.size_at(site).rubble_share(), false),
        };
        party.feet += f64::from(magic.cu_ft) / per_foot;
        party.man_weeks += if is_on_a_vein { humans(party) / f64::from(options.work_days) } else { 0.0 };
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
    fn output(&self, &WorkParty { site, vein, going, .. }: &WorkParty, race: Race) -> (f64, f64) {
        let (rulebook, claim) = (self.rulebook, self.claim);
        let Rulebook { rules, options, .. } = rulebook;
        let pace = pace_of_work(claim, self.searches, rules) * going.share;
        let one_man = pace / f64::from(options.work_days);
        let cu_ft = |rock| pace * rate(rules, race, rock);
        match site {
            Worksite::Stream => (0.0, one_man),
            Worksite::Heap(_) => {
                let per_foot = f64::from(rules.chain.rubble_cu_ft_per_ft) * self.size_at(site).rubble_share();
                (cu_ft(Rock::VerySoft) / per_foot, 0.0)
            }
            Worksite::End(id) => {
                let passage = self.network.passage(id);
                if passage.is_unfinished() || passage.face.is_none() {
                    return (cu_ft(going.rock) / passage.size.square_feet(), 0.0);
                }
                let adamantite = claim.deposit_of(vein).is_of(Metal::Adamantite);
                let (rock, share) = if adamantite { (Rock::Hard, rules.adamantite.share()) } else { (going.rock, 1.0) };
                let men = match options.man_week {
                    ManWeek::Work => rate(rules, race, rock) / rate(rules, Race::Human, rock),
                    ManWeek::Heads => 1.0,
                };
                (cu_ft(rock) / passage.size.square_feet() * share, one_man * men)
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
