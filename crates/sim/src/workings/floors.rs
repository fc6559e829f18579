//! The heights of a drift's floor, kept as running totals so that water finds its level without walking the drift.

use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// Some 10-ft lengths: how many they are, and the sum of their floors' heights in feet.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct Total {
    lengths: i64,
    heights: i64,
}

/// Each height that a length's floor has, the lowest first, with the total of all at or under it.
/// It is saved as the number of lengths at each height.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(from = "BTreeMap<i32, u32>", into = "BTreeMap<i32, u32>")]
pub struct Floors(Vec<(i32, Total)>);

impl Floors {
    pub fn add(&mut self, height: i32, lengths: u32) {
        let nth = self.0.binary_search_by_key(&height, |step| step.0).unwrap_or_else(|nth| {
            self.0.insert(nth, (height, self.total_before(nth)));
            nth
        });
        for (_, total) in &mut self.0[nth..] {
            total.lengths += i64::from(lengths);
            total.heights = total.heights.wrapping_add(i64::from(lengths) * i64::from(height));
        }
    }

    fn total_before(&self, nth: usize) -> Total {
        nth.checked_sub(1).map_or(Total::default(), |last| self.0[last].1)
    }

    fn total_up_to(&self, height_ft: f64) -> Total {
        self.total_before(self.0.partition_point(|step| f64::from(step.0) <= height_ft))
    }

    /// How many bays have been added.
    pub fn count(&self) -> usize {
        self.total_before(self.0.len()).lengths as usize
    }

    pub fn lowest(&self) -> Option<i32> {
        self.0.first().map(|step| step.0)
    }

    pub fn highest(&self) -> Option<i32> {
        self.0.last().map(|step| step.0)
    }

    /// How many lengths have their floor at or under this height.
    pub fn lengths_up_to(&self, height_ft: f64) -> i64 {
        self.total_up_to(height_ft).lengths
    }

    /// The depth of water that stands at this level, summed over the lengths. None holds more than `most_ft`.
    pub fn depths_at(&self, level_ft: f64, most_ft: f64) -> f64 {
        let (full, wet) = (self.total_up_to(level_ft - most_ft), self.total_up_to(level_ft));
        let partly = (wet.lengths - full.lengths) as f64 * level_ft - (wet.heights - full.heights) as f64;
        full.lengths as f64 * most_ft + partly
    }
}

impl From<BTreeMap<i32, u32>> for Floors {
    fn from(counts: BTreeMap<i32, u32>) -> Self {
        let mut floors = Self::default();
        counts.into_iter().for_each(|(height, lengths)| floors.add(height, lengths));
        floors
    }
}

impl From<Floors> for BTreeMap<i32, u32> {
    fn from(floors: Floors) -> Self {
        let steps = floors.0.iter().enumerate();
        steps
            .map(|(nth, (height, total))| (*height, (total.lengths - floors.total_before(nth).lengths) as u32))
            .collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;

    proptest! {
        #![proptest_config(shiftboss_rules::seeded_cases!(200))]

        #[test]
        fn the_totals_give_what_walking_the_drift_does(heights in prop::collection::vec(-40..0, 0..60), level in -50.0..20.0_f64) {
            let mut floors = Floors::default();
            heights.iter().for_each(|height| floors.add(*height, 1));
            let walked: f64 = heights.iter().map(|height| (level - f64::from(*height)).clamp(0.0, 10.0)).sum();
            prop_assert!((floors.depths_at(level, 10.0) - walked).abs() < 1e-9);
            prop_assert_eq!(Floors::from(BTreeMap::from(floors.clone())), floors);
        }
    }
}
