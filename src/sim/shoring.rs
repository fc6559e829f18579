//! Sets of timber: which lengths have them, and the standing and breaking of them.

use super::books::Account;
use super::cave_in::CaveIn;
use super::claim::{self, Claim, ClaimId, Closure};
use super::field::Mine;
use super::management::Management;
use super::muster::{Ground, Hands, Roster};
use super::office::Office;
use super::rubble::{Heap, Rubble};
use super::workings::{Passage, Spot, Workings};
use super::{Verdict, refuse};
use crate::rules::Rules;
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
#[derive(Component, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct ShoringSet {
    pub stood: ShiftNumber,
    pub material: Material,
}

named! {
    /// A flood does not sweep stone away, and a fall that starts on it does not spread.
    Material { Timber = "timber" | "wood", Stone = "stone" }
}

impl Material {
    pub fn price(self, rules: &Rules) -> Gp {
        Gp::new(if self == Self::Stone { rules.prices.stone_set_gp } else { rules.prices.timber_set_gp })
    }
}

named! {
    /// Which bare length is shored next.
    ShoringPriority { Oldest = "oldest", Newest = "newest" }
}

/// What the shorers have been told and have done.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ShoringPlan {
    pub priority: ShoringPriority,
    pub material: Material,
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
            material: Material::Timber,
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
    set: Option<(Entity, Material)>,
}

/// A length as plain data: its age, and its set.
pub type SavedLength = (u32, Option<ShoringSet>);

#[derive(Component, Default)]
pub struct Timbering {
    lengths: [Vec<Length>; 3],
    /// The lengths with no set, so that a shift never searches the whole tunnel.
    bare: [BTreeSet<usize>; 3],
    pub plan: ShoringPlan,
}

impl Timbering {
    pub fn restore(saved: &[Vec<SavedLength>; 3], plan: ShoringPlan, world: &mut World) -> Self {
        let mut length =
            |&(age, set): &SavedLength| Length { age, set: set.map(|set| (world.spawn(set).id(), set.material)) };
        let lengths = saved.each_ref().map(|lengths| lengths.iter().map(&mut length).collect());
        let bare = saved.each_ref().map(|lengths| (0..lengths.len()).filter(|&nth| lengths[nth].1.is_none()).collect());
        Self { lengths, bare, plan }
    }

    pub fn saved(&self, world: &World) -> [Vec<SavedLength>; 3] {
        let stood = |(set, _)| world.get::<ShoringSet>(set).copied();
        self.lengths
            .each_ref()
            .map(|lengths| lengths.iter().map(|length| (length.age, length.set.and_then(stood))).collect())
    }

    pub fn length_count(&self) -> usize {
        self.lengths.iter().map(Vec::len).sum()
    }

    pub fn lengths_in(&self, passage: Passage) -> usize {
        self.lengths[passage as usize].len()
    }

    pub fn material_at(&self, spot: Spot) -> Option<Material> {
        Some(self.lengths[spot.passage as usize].get((spot.at.split().0 / LENGTH_FT) as usize)?.set?.1)
    }

    /// Where a set was last stood, if that was in this shift.
    pub fn shorers_in(&self, shift: ShiftNumber) -> Option<Spot> {
        self.plan.last_stood.filter(|(when, _)| *when == shift).map(|(_, length)| length.middle())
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

    /// The bare length to shore next, among those that can be reached.
    pub fn next_to_shore(&self, claim: &Claim, rubble: &Rubble) -> Option<LengthId> {
        let within_reach = |passage| within_reach(passage, claim, rubble);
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
    pub fn sets_under(&self, heap: Heap) -> impl Iterator<Item = (usize, (Entity, Material))> {
        heap.span.lengths().filter_map(move |nth| Some((nth, self.lengths[heap.passage as usize].get(nth)?.set?)))
    }

    /// Takes away the sets in a stretch that are of these materials, and says how many they were.
    pub fn break_sets(&mut self, stretch: Heap, materials: &[Material], commands: &mut Commands) -> usize {
        let broken: Vec<_> =
            self.sets_under(stretch).filter(|(_, (_, material))| materials.contains(material)).collect();
        for &(nth, (set, _)) in &broken {
            commands.entity(set).despawn();
            self.lengths[stretch.passage as usize][nth].set = None;
            self.bare[stretch.passage as usize].insert(nth);
        }
        broken.len()
    }

    pub fn bare_lengths(&self) -> impl Iterator<Item = LengthId> {
        Passage::ALL
            .iter()
            .flat_map(|&passage| self.bare[passage as usize].iter().map(move |&nth| LengthId { passage, nth }))
    }

    fn stand(&mut self, length: LengthId, set: ShoringSet, rules: &Rules, commands: &mut Commands) {
        self.lengths[length.passage as usize][length.nth].set = Some((commands.spawn(set).id(), set.material));
        self.plan.sets_stood = self.plan.sets_stood.saturating_add(1);
        self.plan.bracing_ft = self.plan.bracing_ft.saturating_add(rules.shoring.bracing_ft.into());
        self.bare[length.passage as usize].remove(&length.nth);
        self.plan.urgent.retain(|urgent| *urgent != length);
    }
}

/// How many of a passage's lengths, from its start, a shorer can get at.
pub fn within_reach(passage: Passage, claim: &Claim, rubble: &Rubble) -> usize {
    match claim.closure(passage) {
        Some(Closure::WalledUp | Closure::Abandoned) | None => {
            rubble.open_until(passage).map_or(usize::MAX, |open| (open.split().0 / LENGTH_FT) as usize)
        }
        Some(_) => 0,
    }
}

impl Mine<'_, '_, '_> {
    /// Stands timber in these bare lengths at once, for work that is paid for otherwise.
    pub fn stand_sets_where(&mut self, wanted: impl Fn(LengthId) -> bool) {
        let set = ShoringSet { stood: self.now(), material: Material::Timber };
        for length in self.it.timbering.bare_lengths().filter(|length| wanted(*length)).collect::<Vec<_>>() {
            self.it.timbering.stand(length, set, &self.rules, self.commands);
        }
    }
}

pub fn one_has_bare_lengths(claims: Query<(&Claim, &Timbering)>) -> bool {
    claims.iter().any(|(claim, timbering)| !claim.crew_paid_off && timbering.bare_count() > 0)
}

pub fn stand_sets(
    mut commands: Commands,
    mut office: Office,
    claims: Query<(&Claim, &Workings, &Rubble, &Management, &mut Timbering, &mut Roster)>,
    hands: Hands,
) {
    let now = office.now();
    for (claim, workings, rubble, management, mut timbering, mut roster) in claims {
        let ground = Ground { claim, workings, rubble, searched: management.searches, rulebook: &office.rulebook };
        let shorers = roster.plan(office.rulebook.options.watch_on(now), ground, &hands).shorers;
        if shorers == 0 {
            continue;
        }
        let (man_hours, material) = (office.rules().shoring.man_hours, timbering.plan.material);
        let (item, price) =
            (if material == Material::Stone { "Dressed stone" } else { "Timber" }, material.price(office.rules()));
        let mut hours = std::mem::take(&mut timbering.plan.hours).saturating_add(shorers * HOURS_PER_SHIFT);
        while let Some(length) = timbering.next_to_shore(claim, rubble) {
            if hours < man_hours {
                timbering.plan.hours = hours;
                break;
            }
            if !office.spend(claim.id, Account::Other, item, price) {
                break;
            }
            hours -= man_hours;
            timbering.stand(length, ShoringSet { stood: now, material }, office.rules(), &mut commands);
            timbering.plan.last_stood = Some((now, length));
        }
    }
}

pub fn break_sets(mut commands: Commands, mut falls: MessageReader<CaveIn>, mut claims: Query<&mut Timbering>) {
    for CaveIn { claim, fall } in falls.read() {
        let Ok(mut timbering) = claims.get_mut(*claim) else { continue };
        timbering.break_sets(fall.heap, Material::ALL, &mut commands);
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum ShoringOrder {
    Prefer(ShoringPriority),
    BuildIn(Material),
    ShoreNext(LengthId),
}

pub fn obey(In((id, order)): In<(ClaimId, ShoringOrder)>, claims: Query<(&Claim, &mut Timbering)>) -> Verdict {
    let (claim, mut timbering) = claim::find(id, claims)?;
    claim.must_be_open()?;
    match order {
        ShoringOrder::Prefer(priority) => timbering.plan.priority = priority,
        ShoringOrder::BuildIn(material) => timbering.plan.material = material,
        ShoringOrder::ShoreNext(length) if timbering.is_bare(length) => {
            timbering.plan.urgent.retain(|urgent| *urgent != length);
            timbering.plan.urgent.insert(0, length);
        }
        ShoringOrder::ShoreNext(_) => return refuse("That length is not bare, or is not fully dug."),
    }
    Ok(())
}
