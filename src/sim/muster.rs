//! Who does what on a watch. Plans are kept until something changes, so a quiet shift never visits the crew.

use super::claim::{Claim, Closure, Stage};
use super::crew::{Post, Worker};
use super::injury::Hurt;
use super::office::{ManWeek, Rulebook};
use super::rescue::Caught;
use super::rubble::Rubble;
use super::workings::{Face, Passage, Spot, Workings};
use crate::rules::calendar::Watch;
use crate::rules::digging::{FaceRoom, Rock};
use crate::rules::find::Metal;
use crate::rules::named::Named;
use crate::rules::people::{Job, Race};
use crate::rules::units::{CU_FT_PER_FT, Feet};
use bevy_ecs::prelude::*;
use bevy_ecs::query::QueryData;
use serde::Serialize;

#[derive(QueryData)]
pub struct Hand {
    pub entity: Entity,
    pub worker: &'static Worker,
    pub post: &'static Post,
    pub hurt: Option<&'static Hurt>,
    pub caught: Option<&'static Caught>,
}

pub type Hands<'w, 's> = Query<'w, 's, Hand>;

/// A place where a gang can work.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub enum Worksite {
    Stream,
    /// The end of the shaft or of a drift.
    End(Passage),
    /// A heap of rubble by its place in the list, from the mouth's side or from behind.
    Heap {
        heap: usize,
        from_behind: bool,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub enum Idleness {
    NoRoom,
    NoEquipment,
    NoHelper,
    NoShorer,
    NoTunnel,
    NoWorks,
    Closed(Closure),
    MineIsOver,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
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
}

/// Everyone at one worksite, and what they do together in a whole shift.
#[derive(Clone, Copy, Debug)]
pub struct Gang {
    pub site: Worksite,
    pub feet: f64,
    pub man_weeks: f64,
    room: FaceRoom,
}

#[derive(Clone, Debug, Default)]
pub struct Plan {
    /// In the order that the workers were listed.
    pub duties: Vec<(Entity, Duty)>,
    pub gangs: Vec<Gang>,
    /// Shorers who are able to stand a set.
    pub shorers: u32,
    pub bailers: u32,
    pub cutters: u32,
    /// Everyone at the smelter, if its master is among them.
    pub at_the_smelter: u32,
    /// For each job, on any watch: how many hold it, and how many of them are fit.
    pub heads: [(u32, u32); Job::ALL.len()],
}

/// The plans for the three watches and the day of rest. Never saved: it can always be drawn up again.
#[derive(Component, Default)]
pub struct Roster([Option<Plan>; 4]);

impl Roster {
    /// To be called on any change to the crew, the rubble, the faces or the rules.
    pub fn tear_up(&mut self) {
        *self = Self::default();
    }

    pub fn plan(&mut self, watch: Option<Watch>, ground: Ground, hands: &Hands) -> &Plan {
        self.0[watch.map_or(3, |watch| watch as usize)].get_or_insert_with(|| ground.muster(watch, hands.iter()))
    }
}

/// What a plan depends on, apart from the workers.
#[derive(Clone, Copy)]
pub struct Ground<'a> {
    pub claim: &'a Claim,
    pub workings: &'a Workings,
    pub rubble: &'a Rubble,
    /// Whether the crew is searched after each shift, which takes some of it.
    pub searched: bool,
    pub rulebook: &'a Rulebook,
}

impl Ground<'_> {
    pub fn muster<'w, 's>(self, watch: Option<Watch>, hands: impl Iterator<Item = HandItem<'w, 's>>) -> Plan {
        let mut hands: Vec<_> = hands.filter(|hand| hand.worker.claim == self.claim.id).collect();
        // They are nearly in order already, which this sort is quick at.
        hands.sort_by_key(|hand| hand.worker.id);
        let mut muster = Muster { ground: self, gangs: Vec::new() };
        let mut duties = muster.answer_emergency(watch, &hands);

        let free = |duties: &[Option<Duty>], job: Job| -> Vec<usize> {
            (0..hands.len()).filter(|&nth| duties[nth].is_none() && hands[nth].post.job == job).collect()
        };
        // Those whose own face is shut take only the places that the others leave.
        let mut diggers = free(&duties, Job::Dig);
        diggers.sort_by_key(|&nth| self.is_shut(hands[nth].post.face));
        let nowhere = self.nowhere_to_dig();
        for nth in diggers {
            if let Some(why) = nowhere {
                duties[nth] = Some(Duty::Idle(why));
                continue;
            }
            let site = self.worksite_for(hands[nth].post.face);
            let placed = muster.place(site, hands[nth].worker.race);
            duties[nth] = Some(if placed { Duty::Work(site) } else { Duty::Idle(Idleness::NoRoom) });
        }

        let mut helpers = free(&duties, Job::Help).into_iter();
        let (mut mules, mut shorers) = (0..self.claim.mules, 0);
        for nth in free(&duties, Job::Shore) {
            let worker = hands[nth].worker;
            let able = self.rulebook.rules.shores_alone(worker.race, worker.strength)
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
        let mut heads = [(0, 0); Job::ALL.len()];
        for hand in &hands {
            let (all, fit) = &mut heads[hand.post.job as usize];
            (*all, *fit) = (*all + 1, *fit + u32::from(hand.hurt.is_none() && hand.caught.is_none()));
        }
        let duties = hands.iter().zip(duties);
        let duties = duties.map(|(hand, duty)| (hand.entity, duty.unwrap_or(Duty::Idle(Idleness::NoShorer)))).collect();
        Plan { duties, gangs: muster.gangs, shorers, bailers, cutters, at_the_smelter, heads }
    }

    fn is_shut(self, face: Face) -> bool {
        self.workings.drift(face).has_run_out() || self.claim.closure(face.drift()).is_some()
    }

    fn nowhere_to_dig(self) -> Option<Idleness> {
        let why = || self.claim.closed.iter().map(|(_, why)| *why).min().map_or(Idleness::MineIsOver, Idleness::Closed);
        (self.is_shut(Face::One) && self.is_shut(Face::Two)).then(why)
    }

    /// Why someone with this job cannot get at it.
    fn kept_from(self, job: Job) -> Option<Closure> {
        self.claim.closure(Passage::Shaft).filter(|why| match job {
            Job::Dig | Job::Shore => true,
            Job::Bail => *why != Closure::Flooded,
            Job::Help | Job::Smelt | Job::Cut => *why == Closure::Held,
            Job::Guard => false,
        })
    }

    /// Where a digger posted to this face works: at the first thing in his way.
    pub fn worksite_for(self, face: Face) -> Worksite {
        if self.claim.site.is_placer() {
            return Worksite::Stream;
        }
        let face = if self.is_shut(face) && !self.is_shut(face.other()) { face.other() } else { face };
        let passage = if self.claim.stage == Stage::Sinking { Passage::Shaft } else { face.drift() };
        match self.rubble.first_heap_before(Spot { passage, at: self.workings.dug(passage) }) {
            Some(heap) => Worksite::Heap { heap, from_behind: false },
            None => Worksite::End(passage),
        }
    }

    /// Where those at a worksite stand: a pace back from the rock. None is out of doors.
    pub fn stand_at(self, site: Worksite) -> Option<Spot> {
        let pace = Feet::whole(5);
        let (passage, at) = match site {
            Worksite::Stream => return None,
            Worksite::End(passage) => (passage, self.workings.dug(passage) - pace),
            Worksite::Heap { heap, from_behind } => {
                let heap = self.rubble.heaps.get(heap)?;
                (heap.passage, if from_behind { heap.span.to + pace } else { heap.span.from - pace })
            }
        };
        let at = at.min(self.workings.dug(passage));
        match passage {
            _ if at > Feet::ZERO => Some(Spot { passage, at }),
            Passage::Shaft => None,
            _ => Some(Spot { passage: Passage::Shaft, at: self.workings.sunk }),
        }
    }

    /// Where a worker with this duty is underground, if he is. Shorers are at the set that they stood in this shift.
    pub fn whereabouts(self, duty: Duty, caught: Option<Caught>, shorers: Option<Spot>) -> Option<Spot> {
        match (caught, duty) {
            (Some(caught), _) => Some(caught.spot),
            (None, Duty::Work(site)) => self.stand_at(site),
            (None, Duty::Shore | Duty::Help) => shorers,
            (None, _) => None,
        }
    }

    /// One worker's shift at a worksite: feet of it dug, and man-weeks of the vein used.
    fn output(self, site: Worksite, race: Race) -> (f64, f64) {
        let Rulebook { rules, options, .. } = self.rulebook;
        let pace = if self.claim.scatter_tailings { rules.tailings.share() } else { 1.0 };
        let pace = if self.searched { pace * f64::from(rules.thieves.searching_rate_percent) / 100.0 } else { pace };
        let one_man = pace / f64::from(options.work_days);
        let feet = |rock| pace * rules.rate(race, rock) / CU_FT_PER_FT;
        match site {
            Worksite::Stream => (0.0, one_man),
            Worksite::Heap { .. } => {
                (feet(Rock::VerySoft) * CU_FT_PER_FT / f64::from(rules.chain.rubble_cu_ft_per_ft), 0.0)
            }
            Worksite::End(Passage::Shaft) => (feet(self.claim.site.rock), 0.0),
            Worksite::End(_) => {
                let adamantite = self.claim.deposit.is_of(Metal::Adamantite);
                let (rock, share) =
                    if adamantite { (Rock::Hard, rules.adamantite.share()) } else { (self.claim.site.rock, 1.0) };
                let men = match options.man_week {
                    ManWeek::Work => rules.rate(race, rock) / rules.rate(Race::Human, rock),
                    ManWeek::Heads => 1.0,
                };
                (feet(rock) * share, one_man * men)
            }
        }
    }
}

/// A plan being drawn up.
struct Muster<'a> {
    ground: Ground<'a>,
    gangs: Vec<Gang>,
}

impl Muster<'_> {
    fn place(&mut self, site: Worksite, race: Race) -> bool {
        let nth = self.gangs.iter().position(|gang| gang.site == site).unwrap_or_else(|| {
            self.gangs.push(Gang { site, feet: 0.0, man_weeks: 0.0, room: FaceRoom::default() });
            self.gangs.len() - 1
        });
        let gang = &mut self.gangs[nth];
        let fits = site == Worksite::Stream || gang.room.admit(race, &self.ground.rulebook.rules);
        if fits {
            let (feet, man_weeks) = self.ground.output(site, race);
            gang.feet += feet;
            gang.man_weeks += man_weeks;
        }
        fits
    }

    /// Settles everyone who is not free for his own job: the hurt, the caught, their rescuers, and those off watch.
    fn answer_emergency(&mut self, watch: Option<Watch>, hands: &[HandItem]) -> Vec<Option<Duty>> {
        let Ground { claim, rubble, rulebook, .. } = self.ground;
        let mut heaps: Vec<_> = hands.iter().filter_map(|hand| rubble.first_heap_before(hand.caught?.spot)).collect();
        heaps.sort_unstable();
        heaps.dedup();
        let duty = |hand: &HandItem| {
            if claim.delving.contains(&hand.worker.id) {
                return Some(Duty::Delving);
            }
            let on_watch = watch == Some(hand.post.watch);
            let turns_out = hand.hurt.is_none() && (on_watch || rulebook.rules.rescue.all_hands);
            let mut dig_at = |site| (turns_out && self.place(site, hand.worker.race)).then_some(Duty::Work(site));
            if let Some(caught) = hand.caught {
                let heap = rubble.last_heap_before(caught.spot).filter(|_| !caught.buried);
                return heap
                    .and_then(|heap| dig_at(Worksite::Heap { heap, from_behind: true }))
                    .or(Some(Duty::Waiting));
            }
            // With people behind two heaps, the rescuers divide.
            let turn = heaps.iter().cycle().skip(hand.worker.id.0 as usize % 2).take(heaps.len());
            turn.copied().find_map(|heap| dig_at(Worksite::Heap { heap, from_behind: false })).or(match () {
                _ if hand.hurt.is_some() => Some(Duty::Healing),
                _ if hand.post.job == Job::Guard => Some(Duty::Guard),
                _ if !on_watch => Some(Duty::OffWatch),
                _ if claim.stage.is_over() => Some(Duty::Idle(Idleness::MineIsOver)),
                _ if claim.lacks_equipment() => Some(Duty::Idle(Idleness::NoEquipment)),
                _ if claim.site.is_placer() && hand.post.job != Job::Dig => Some(Duty::Idle(Idleness::NoTunnel)),
                _ => self.ground.kept_from(hand.post.job).map(|why| Duty::Idle(Idleness::Closed(why))),
            })
        };
        hands.iter().map(duty).collect()
    }
}
