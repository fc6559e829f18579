//! Shoring sets: which bays have one, and which are bare.

use crate::common::ids::PassageId;
use crate::common::places::{BayId, Spot};
use crate::common::shared_vec::SharedVec;
use crate::workings::access::AccessItem;
use crate::workings::passages::{Passage, Workings};
use bevy_ecs::lifecycle::HookContext;
use bevy_ecs::prelude::*;
use bevy_ecs::world::DeferredWorld;
use serde::{Deserialize, Serialize};
use shiftboss_rules::calendar::ShiftNumber;
use shiftboss_rules::digging::CrossSection;
use shiftboss_rules::shoring::{Span, cave_in_percent};
use shiftboss_rules::units::Gp;
use shiftboss_rules::{Rules, named};
use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

/// Two posts and a cap, which hold up the roof of one bay.
#[derive(Component, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[component(immutable)]
pub struct ShoringSet {
    pub stood: ShiftNumber,
    pub material: Material,
}

named! {
    /// A flood does not sweep stone away, and a fall that starts on it does not spread.
    Material { Timber = "timber" | "wood", Stone = "stone" }
}

impl Material {
    /// Of one set, for a passage of this size.
    pub fn price(self, size: CrossSection, rules: &Rules) -> Gp {
        let usual = if self == Self::Stone { rules.prices.stone_set_gp } else { rules.prices.timber_set_gp };
        Gp::new(usual * size.timber_share())
    }
}

named! {
    /// Which bare bay is shored next.
    ShoringPriority { Oldest = "oldest", Newest = "newest" }
}

/// What the shorers have been told and have done.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ShoringPlan {
    pub priority: ShoringPriority,
    pub material: Material,
    /// Bays to be shored before all others.
    pub urgent: Vec<BayId>,
    /// Passages in which only those bays are shored.
    pub left_bare: BTreeSet<PassageId>,
    /// Hours put into a set that is not yet standing.
    pub hours: u32,
    pub sets_stood: u32,
    pub bracing_ft: f64,
    /// The last set stood, which is where the shorers are at the end of that shift.
    pub last_stood: Option<(ShiftNumber, BayId)>,
}

impl Default for ShoringPlan {
    fn default() -> Self {
        Self {
            priority: ShoringPriority::Oldest,
            material: Material::Timber,
            urgent: Vec::new(),
            left_bare: BTreeSet::new(),
            hours: 0,
            sets_stood: 0,
            bracing_ft: 0.0,
            last_stood: None,
        }
    }
}

/// Ties a set to its passage's entity and its bay, and keeps that passage's [`Bays`] up to date.
#[derive(Component, Clone, Copy)]
#[component(immutable, on_insert = list_the_set, on_remove = unlist_the_set)]
pub struct StandsIn {
    pub passage: Entity,
    pub bay: usize,
}

/// The whole bays of one passage, row by row.
#[derive(Component, Default)]
pub struct Bays {
    /// Each one's place among all the mine's bays, in the order that they were dug.
    ages: SharedVec<u32>,
    /// A copy of each one's set, for views and saves to share.
    sets: SharedVec<Option<ShoringSet>>,
    set_entities: Vec<Option<Entity>>,
}

impl Bays {
    /// Bays with these ages, all bare until their sets are spawned.
    pub fn of_ages(ages: SharedVec<u32>) -> Self {
        Self { sets: ages.iter().map(|_| None).collect(), set_entities: vec![None; ages.len()], ages }
    }

    pub fn ages(&self) -> &SharedVec<u32> {
        &self.ages
    }

    pub fn sets(&self) -> &SharedVec<Option<ShoringSet>> {
        &self.sets
    }

    /// The sets whose bays overlap this stretch of the passage, each with its place in the lists.
    /// In a wide passage only those count that lie in these columns.
    pub fn sets_in(
        &self,
        passage: &Passage,
        span: Span,
        columns: Range<usize>,
    ) -> impl Iterator<Item = (usize, ShoringSet)> {
        let across = passage.size.bays_across();
        let places =
            span.rows().flat_map(move |row| columns.clone().take(across).map(move |column| row * across + column));
        places.filter_map(|place| Some((place, (*self.sets.get(place)?)?)))
    }

    fn record(&mut self, bay: usize, set: Option<(Entity, ShoringSet)>) {
        self.set_entities[bay] = set.map(|(entity, _)| entity);
        self.sets.get_mut(bay).into_iter().for_each(|listed| *listed = set.map(|(_, set)| set));
    }
}

fn list_the_set(mut world: DeferredWorld, HookContext { entity, .. }: HookContext) {
    if let Ok((&set, &StandsIn { passage, bay })) = world.entity(entity).get_components::<(&ShoringSet, &StandsIn)>()
        && let Some(mut bays) = world.get_mut::<Bays>(passage)
    {
        bays.record(bay, Some((entity, set)));
    }
}

fn unlist_the_set(mut world: DeferredWorld, HookContext { entity, .. }: HookContext) {
    if let Some(&StandsIn { passage, bay }) = world.get(entity)
        && let Some(mut bays) = world.get_mut::<Bays>(passage)
    {
        bays.record(bay, None);
    }
}

/// The shoring of a whole mine. Sets are stood and broken only through it.
#[derive(Component)]
pub struct Shoring {
    pub plan: ShoringPlan,
    bay_count: usize,
    /// How many of those lie in passages that have been walled off, and so do not count.
    walled_off: usize,
    /// The bays with no set, each with its age, so that a shift never searches the whole tunnel.
    bare: BTreeMap<BayId, u32>,
    /// The same bays, by their ages.
    bare_by_age: BTreeMap<u32, BayId>,
}

impl Shoring {
    pub fn new(plan: ShoringPlan, [bay_count, walled_off]: [usize; 2], bare: BTreeMap<BayId, u32>) -> Self {
        Self { plan, bay_count, walled_off, bare_by_age: bare.iter().map(|(bay, age)| (*age, *bay)).collect(), bare }
    }

    fn lay_bare(&mut self, bay: BayId, age: u32) {
        self.bare.insert(bay, age);
        self.bare_by_age.insert(age, bay);
    }

    pub fn bay_count(&self) -> usize {
        self.bay_count - self.walled_off
    }

    /// Takes all of a passage's sets away, and its bays out of the count.
    pub fn wall_off(&mut self, passage: &Passage, bays: &Bays, commands: &mut Commands) {
        bays.set_entities.iter().flatten().for_each(|set| commands.entity(*set).despawn());
        for (place, age) in bays.ages.iter().enumerate() {
            self.bare.remove(&passage.bay(place));
            self.bare_by_age.remove(age);
        }
        self.plan.urgent.retain(|bay| bay.passage != passage.id);
        self.walled_off += bays.ages.len();
    }

    /// The bays of a passage that was walled off count again, and are bare.
    pub fn reopen(&mut self, passage: &Passage, bays: &Bays) {
        bays.ages.iter().enumerate().for_each(|(place, age)| self.lay_bare(passage.bay(place), *age));
        self.walled_off -= bays.ages.len();
    }

    pub fn bare_count(&self) -> usize {
        self.bare.len()
    }

    pub fn is_bare(&self, bay: BayId) -> bool {
        self.bare.contains_key(&bay)
    }

    pub fn bare_bays(&self) -> impl Iterator<Item = BayId> {
        self.bare.keys().copied()
    }

    /// The weekly chance of a cave-in, from the shoring alone. There is none before the first whole bay.
    pub fn cave_in_percent(&self, rules: &Rules) -> Option<u32> {
        cave_in_percent(rules, self.bare_count(), self.bay_count())
    }

    /// Where a set was last stood, if that was in this shift.
    pub fn shorers_in(&self, shift: ShiftNumber) -> Option<Spot> {
        self.plan.last_stood.filter(|(when, _)| *when == shift).map(|(_, bay)| bay.middle())
    }

    /// Adds each bay of this passage that has been fully dug since the last call.
    pub fn add_new_bays(&mut self, passage: &Passage, bays: &mut Bays) {
        for place in bays.ages.len()..passage.bay_count() {
            self.lay_bare(passage.bay(place), self.bay_count as u32);
            bays.ages.push(self.bay_count as u32);
            bays.sets.push(None);
            bays.set_entities.push(None);
            self.bay_count += 1;
        }
    }

    /// The bare bay to shore next, among those that can be reached.
    pub fn next_to_shore(&self, access: AccessItem) -> Option<BayId> {
        self.plan.urgent.iter().copied().find(|bay| access.can_reach(*bay)).or_else(|| {
            if access.is_all_open() && self.plan.left_bare.is_empty() {
                let mut bare = self.bare_by_age.values().copied();
                return if self.plan.priority == ShoringPriority::Oldest { bare.next() } else { bare.next_back() };
            }
            let row_of = |passage, row| BayId { passage, row, column: 0 };
            let first_from = |passage| Some(self.bare.range(row_of(passage, 0)..).next()?.0.passage);
            let passages = std::iter::successors(first_from(PassageId(0)), |last| first_from(PassageId(last.0 + 1)));
            let stretches = passages.filter(|passage| !self.plan.left_bare.contains(passage)).flat_map(|passage| {
                let bare_in =
                    move |rows: Range<usize>| self.bare.range(row_of(passage, rows.start)..row_of(passage, rows.end));
                access.rows_within_reach(passage).map(bare_in)
            });
            // Along one passage, the bays are in the order that they were dug.
            let found = match self.plan.priority {
                ShoringPriority::Oldest => stretches.filter_map(|mut bare| bare.next()).min_by_key(|(_, age)| **age),
                ShoringPriority::Newest => {
                    stretches.filter_map(|mut bare| bare.next_back()).max_by_key(|(_, age)| **age)
                }
            };
            found.map(|(bay, _)| *bay)
        })
    }

    /// The passage is that of the bay.
    pub fn stand(
        &mut self,
        (passage, bay): (&Passage, BayId),
        set: ShoringSet,
        workings: &Workings,
        rules: &Rules,
        commands: &mut Commands,
    ) {
        commands.spawn((set, StandsIn { passage: workings.passage(bay.passage), bay: passage.place_of(bay) }));
        self.plan.sets_stood = self.plan.sets_stood.saturating_add(1);
        self.plan.bracing_ft += f64::from(rules.shoring.bracing_ft) * passage.size.timber_share();
        self.plan.urgent.retain(|urgent| *urgent != bay);
        self.bare.remove(&bay).inspect(|age| _ = self.bare_by_age.remove(age));
    }

    /// Takes away these sets of a passage, by their places in its lists. Returns how many they were.
    pub fn break_sets(
        &mut self,
        (passage, bays): (&Passage, &Bays),
        places: impl Iterator<Item = usize>,
        commands: &mut Commands,
    ) -> usize {
        let bare_before = self.bare.len();
        for place in places {
            bays.set_entities[place].inspect(|set| commands.entity(*set).despawn());
            self.lay_bare(passage.bay(place), bays.ages[place]);
        }
        self.bare.len() - bare_before
    }
}
