//! Sets of timber: which lengths have them, and the standing and breaking of them.

use super::books::Account;
use super::cave_in::CaveIn;
use super::claim::{self, Claim, ClaimId};
use super::muster::{Ground, Hands, Roster};
use super::office::Office;
use super::rubble::{Heap, Rubble};
use super::workings::{Passage, Spot, Workings};
use super::{Verdict, refuse};
use crate::rules::calendar::{HOURS_PER_SHIFT, ShiftNumber};
use crate::rules::named::{Named, named};
use crate::rules::shoring::LENGTH_FT;
use crate::rules::units::{Feet, Gp};
use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;

/// One 10-ft length, counted from 0 at the start of its passage.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct LengthId {
    pub passage: Passage,
    pub nth: usize,
}

impl LengthId {
    pub fn start(self) -> Feet {
        Feet::whole((self.nth as i64).saturating_mul(LENGTH_FT))
    }

    pub fn end(self) -> Feet {
        self.start() + Feet::whole(LENGTH_FT)
    }

    pub fn middle(self) -> Spot {
        Spot { passage: self.passage, at: self.start() + Feet::whole(LENGTH_FT / 2) }
    }
}

/// Two posts and a cap.
#[derive(Component, Clone, Copy, Debug)]
pub struct ShoringSet {
    pub stood: ShiftNumber,
}

named! {
    /// Which bare length is shored next.
    ShoringPriority { Oldest = "oldest", Newest = "newest" }
}

/// What the shorers have been told and have done.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ShoringPlan {
    pub priority: ShoringPriority,
    /// Lengths to be shored before all others.
    pub urgent: Vec<LengthId>,
    /// Hours put into a set that is not yet standing.
    pub hours: u32,
    pub sets_stood: u32,
    pub bracing_ft: u64,
    /// The last set stood, which is where the shorers are at the end of that shift.
    pub last_stood: Option<(ShiftNumber, LengthId)>,
}

impl Default for ShoringPlan {
    fn default() -> Self {
        Self {
            priority: ShoringPriority::Oldest,
            urgent: Vec::new(),
            hours: 0,
            sets_stood: 0,
            bracing_ft: 0,
            last_stood: None,
        }
    }
}

#[derive(Clone, Copy)]
struct Length {
    /// Its place among all the mine's lengths, in the order that they were dug.
    age: u32,
    set: Option<Entity>,
}

/// A length as plain data: its age, and the shift in which its set was stood.
pub type SavedLength = (u32, Option<ShiftNumber>);

#[derive(Component, Default)]
pub struct Timbering {
    lengths: [Vec<Length>; 3],
    /// The lengths with no set, so that a shift never searches the whole tunnel.
    bare: [BTreeSet<usize>; 3],
    pub plan: ShoringPlan,
}

impl Timbering {
    pub fn restore(saved: &[Vec<SavedLength>; 3], plan: ShoringPlan, world: &mut World) -> Self {
        let mut length = |&(age, stood): &SavedLength| Length {
            age,
            set: stood.map(|stood| world.spawn(ShoringSet { stood }).id()),
        };
        let lengths = saved.each_ref().map(|lengths| lengths.iter().map(&mut length).collect());
        let bare = saved.each_ref().map(|lengths| (0..lengths.len()).filter(|&nth| lengths[nth].1.is_none()).collect());
        Self { lengths, bare, plan }
    }

    pub fn saved(&self, world: &World) -> [Vec<SavedLength>; 3] {
        let stood = |set| world.get::<ShoringSet>(set).map(|set| set.stood);
        self.lengths
            .each_ref()
            .map(|lengths| lengths.iter().map(|length| (length.age, length.set.and_then(stood))).collect())
    }

    pub fn length_count(&self) -> usize {
        self.lengths.iter().map(Vec::len).sum()
    }

    pub fn bare_count(&self) -> usize {
        self.bare.iter().map(BTreeSet::len).sum()
    }

    pub fn next_length_ends(&self, passage: Passage) -> Feet {
        LengthId { passage, nth: self.lengths[passage as usize].len() }.end()
    }

    /// A length counts once it is fully dug.
    pub fn count_new_lengths(&mut self, workings: &Workings) {
        for &passage in Passage::ALL {
            while self.next_length_ends(passage) <= workings.dug(passage) {
                let age = self.length_count() as u32;
                self.bare[passage as usize].insert(self.lengths[passage as usize].len());
                self.lengths[passage as usize].push(Length { age, set: None });
            }
        }
    }

    fn is_bare(&self, length: LengthId) -> bool {
        self.bare[length.passage as usize].contains(&length.nth)
    }

    /// The bare length to shore next, among those that rubble does not cut off.
    pub fn next_to_shore(&self, rubble: &Rubble) -> Option<LengthId> {
        let within_reach =
            |passage| rubble.open_until(passage).map_or(usize::MAX, |open| (open.split().0 / LENGTH_FT) as usize);
        let urgent = self.plan.urgent.iter().find(|length| length.nth < within_reach(length.passage));
        urgent.copied().or_else(|| {
            let oldest_first = self.plan.priority == ShoringPriority::Oldest;
            let candidates = Passage::ALL.iter().filter_map(|&passage| {
                let mut bare = self.bare[passage as usize].range(..within_reach(passage));
                Some(LengthId { passage, nth: *if oldest_first { bare.next() } else { bare.next_back() }? })
            });
            let age = |length: &LengthId| self.lengths[length.passage as usize][length.nth].age;
            if oldest_first { candidates.min_by_key(age) } else { candidates.max_by_key(age) }
        })
    }

    /// A fall destroys every set whose length it overlaps.
    pub fn sets_under(&self, heap: Heap) -> impl Iterator<Item = (usize, Entity)> {
        heap.span.lengths().filter_map(move |nth| Some((nth, self.lengths[heap.passage as usize].get(nth)?.set?)))
    }

    fn stand(&mut self, length: LengthId, set: Entity) {
        self.lengths[length.passage as usize][length.nth].set = Some(set);
        self.bare[length.passage as usize].remove(&length.nth);
        self.plan.urgent.retain(|urgent| *urgent != length);
    }
}

pub fn one_has_bare_lengths(claims: Query<&Timbering>) -> bool {
    claims.iter().any(|timbering| timbering.bare_count() > 0)
}

pub fn stand_sets(
    mut commands: Commands,
    mut office: Office,
    claims: Query<(&Claim, &Workings, &Rubble, &mut Timbering, &mut Roster)>,
    hands: Hands,
) {
    let now = office.now();
    for (claim, workings, rubble, mut timbering, mut roster) in claims {
        let ground = Ground { claim, workings, rubble, rulebook: &office.rulebook };
        let shorers = roster.plan(office.rulebook.options.watch_on(now), ground, &hands).shorers;
        if shorers == 0 {
            continue;
        }
        let (man_hours, bracing_ft) = (office.rules().shoring.man_hours, office.rules().shoring.bracing_ft);
        let price = Gp::new(office.rules().prices.timber_set_gp);
        let mut hours = std::mem::take(&mut timbering.plan.hours).saturating_add(shorers * HOURS_PER_SHIFT);
        while let Some(length) = timbering.next_to_shore(rubble) {
            if hours < man_hours {
                timbering.plan.hours = hours;
                break;
            }
            if !office.spend(claim.id, Account::Other, "Timber", price) {
                break;
            }
            hours -= man_hours;
            timbering.stand(length, commands.spawn(ShoringSet { stood: now }).id());
            let plan = &mut timbering.plan;
            plan.sets_stood = plan.sets_stood.saturating_add(1);
            plan.bracing_ft = plan.bracing_ft.saturating_add(bracing_ft.into());
            plan.last_stood = Some((now, length));
        }
    }
}

pub fn break_sets(mut commands: Commands, mut falls: MessageReader<CaveIn>, mut claims: Query<&mut Timbering>) {
    for CaveIn { claim, fall } in falls.read() {
        let Ok(mut timbering) = claims.get_mut(*claim) else { continue };
        let passage = fall.heap.passage as usize;
        for (nth, set) in timbering.sets_under(fall.heap).collect::<Vec<_>>() {
            commands.entity(set).despawn();
            timbering.lengths[passage][nth].set = None;
            timbering.bare[passage].insert(nth);
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum ShoringOrder {
    Prefer(ShoringPriority),
    ShoreNext(LengthId),
}

pub fn obey(In((id, order)): In<(ClaimId, ShoringOrder)>, claims: Query<(&Claim, &mut Timbering)>) -> Verdict {
    let (claim, mut timbering) = claim::find(id, claims)?;
    claim.must_be_open()?;
    match order {
        ShoringOrder::Prefer(priority) => timbering.plan.priority = priority,
        ShoringOrder::ShoreNext(length) if timbering.is_bare(length) => {
            timbering.plan.urgent.retain(|urgent| *urgent != length);
            timbering.plan.urgent.insert(0, length);
        }
        ShoringOrder::ShoreNext(_) => return refuse("That length is not bare, or is not fully dug."),
    }
    Ok(())
}
