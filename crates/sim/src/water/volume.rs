//! How much water passages hold at a given level. Heights are in feet, against the first mouth.

use crate::workings::passages::Passage;
use shiftboss_rules::shoring::LENGTH_FT;
use shiftboss_rules::units::Feet;
use std::collections::BTreeMap;

const ROW_FT: f64 = LENGTH_FT as f64;

/// A part of a passage, taken as having upright walls.
#[derive(Clone, Copy, Debug)]
pub struct Hollow {
    bottom_ft: f64,
    top_ft: f64,
    square_feet: f64,
    /// How many bays seep once its floor is under the water table. An upright passage has none of its own.
    bays: Option<f64>,
}

impl Hollow {
    /// The hollows of what has been dug of a passage's planned part.
    pub fn all_of(passage: &Passage) -> impl Iterator<Item = Self> {
        let size = passage.size;
        let pieces = passage.line_to(passage.dug.min(passage.planned)).flat_map(|stretch| {
            let is_one_hollow = stretch.course.is_upright() || stretch.course.slope_deg == 0.0;
            stretch.in_pieces_of(if is_one_hollow { stretch.length } else { Feet::whole(LENGTH_FT) })
        });
        pieces.map(move |piece| {
            let (ends, length) = ([piece.height_ft, piece.height_at(piece.end())], piece.length.get());
            if piece.course.is_upright() {
                return Self {
                    bottom_ft: ends[0].min(ends[1]),
                    top_ft: ends[0].max(ends[1]),
                    square_feet: size.square_feet(),
                    bays: None,
                };
            }
            let (bottom_ft, bays) =
                (f64::midpoint(ends[0], ends[1]), Some(length / ROW_FT * size.bays_across() as f64));
            Self { bottom_ft, top_ft: bottom_ft + size.height_ft, square_feet: size.width_ft * length, bays }
        })
    }

    /// Gives what it adds to the totals, at each height where that changes.
    fn for_each_step(self, mut add: impl FnMut(Step)) {
        let area = |height_ft, square_feet, bays| Step {
            height_ft,
            volume: Ramp::from(height_ft, square_feet),
            bays: Ramp { rate: 0.0, at_zero: bays },
        };
        let bays = |height_ft, rate| Step { height_ft, volume: Ramp::default(), bays: Ramp::from(height_ft, rate) };
        let second_bay_ft = self.bottom_ft + ROW_FT;
        add(area(self.bottom_ft, self.square_feet, self.bays.unwrap_or(1.0)));
        add(area(self.top_ft, -self.square_feet, 0.0));
        if self.bays.is_none() && second_bay_ft < self.top_ft {
            add(bays(second_bay_ft, 1.0 / ROW_FT));
            add(bays(self.top_ft, -1.0 / ROW_FT));
        }
    }

    fn holds_below(&self, level_ft: f64) -> f64 {
        self.square_feet * (level_ft.min(self.top_ft) - self.bottom_ft).max(0.0)
    }

    /// An upright passage that reaches the height counts as at least one.
    fn bays_under(&self, height_ft: f64) -> f64 {
        let of_a_shaft = || ((height_ft.min(self.top_ft) - self.bottom_ft) / ROW_FT).max(1.0);
        if self.bottom_ft <= height_ft { self.bays.unwrap_or_else(of_a_shaft) } else { 0.0 }
    }
}

/// An amount that grows steadily with the height.
#[derive(Clone, Copy, Debug, Default)]
struct Ramp {
    rate: f64,
    at_zero: f64,
}

impl Ramp {
    /// It is nothing at this height.
    fn from(height_ft: f64, rate: f64) -> Self {
        Self { rate, at_zero: -rate * height_ft }
    }

    fn plus(self, other: Self) -> Self {
        Self { rate: self.rate + other.rate, at_zero: self.at_zero + other.at_zero }
    }

    fn at(self, height_ft: f64) -> f64 {
        self.rate * height_ft + self.at_zero
    }
}

/// The volume and the bays under any level from this height to the next step's. A floor adds its area to the
/// volume's rate, and a roof takes it away again.
#[derive(Clone, Copy, Debug, Default)]
struct Step {
    height_ft: f64,
    volume: Ramp,
    bays: Ramp,
}

/// Many hollows as running totals, so that water finds its level without visiting each.
#[derive(Clone, Debug, Default)]
pub struct HollowTable {
    /// All that is added at each height, by its bits. A mine has far fewer heights than hollows.
    steps: BTreeMap<u64, Step>,
    /// In order of height.
    totals: Vec<Step>,
}

impl Step {
    fn plus(self, other: Self) -> Self {
        Self { volume: self.volume.plus(other.volume), bays: self.bays.plus(other.bays), ..other }
    }
}

impl HollowTable {
    /// The totals are the same to the last bit, whether hollows are added at once or a few at a time.
    pub fn add(&mut self, hollows: impl Iterator<Item = Hollow>) {
        for hollow in hollows {
            hollow.for_each_step(|step| {
                self.steps.entry(step.height_ft.to_bits()).and_modify(|sum| *sum = sum.plus(step)).or_insert(step);
            });
        }
        self.totals = self.steps.values().copied().collect();
        self.totals.sort_by(|one, other| one.height_ft.total_cmp(&other.height_ft));
        let mut sum = Step::default();
        for step in &mut self.totals {
            sum = sum.plus(*step);
            *step = sum;
        }
    }

    fn up_to(&self, height_ft: f64) -> Step {
        self.totals[..self.totals.partition_point(|step| step.height_ft <= height_ft)]
            .last()
            .copied()
            .unwrap_or_default()
    }
}

/// A list that is made in every shift of a wet mine, and is seldom long enough to need the heap.
pub type Few<T> = smallvec::SmallVec<[T; 4]>;

/// Some passages that water can run between, as they are at this moment.
pub struct Vessel<'a> {
    pub table: &'a HollowTable,
    /// The hollows that are not in the table.
    pub hollows: Few<Hollow>,
    /// The passages that follow a vein. Their planned parts are among the hollows.
    pub drifts: Few<&'a Passage>,
    pub deepest_ft: f64,
}

/// What the part of a passage that follows a vein holds.
fn drift_holds_below(passage: &Passage, level_ft: f64) -> f64 {
    ROW_FT * passage.size.width_ft * passage.floors.depths_at(level_ft, passage.size.height_ft)
}

/// The cubic feet that one passage holds when the water stands at this height.
pub fn passage_holds_below(passage: &Passage, level_ft: f64) -> f64 {
    Hollow::all_of(passage).map(|hollow| hollow.holds_below(level_ft)).sum::<f64>()
        + drift_holds_below(passage, level_ft)
}

impl Vessel<'_> {
    /// The cubic feet that it holds when the water stands at this height.
    pub fn holds_below(&self, level_ft: f64) -> f64 {
        let in_drifts: f64 = self.drifts.iter().map(|drift| drift_holds_below(drift, level_ft)).sum();
        let in_hollows: f64 = self.hollows.iter().map(|hollow| hollow.holds_below(level_ft)).sum();
        self.table.up_to(level_ft).volume.at(level_ft).max(0.0) + in_drifts + in_hollows
    }

    /// The height that this much water stands at, to within a hundredth of a foot.
    pub fn level_of(&self, cu_ft: f64) -> f64 {
        let (mut low, mut high) = (self.deepest_ft, 0.0_f64);
        while high - low > 0.01 {
            let middle = low.midpoint(high);
            *(if self.holds_below(middle) < cu_ft { &mut low } else { &mut high }) = middle;
        }
        high
    }

    /// How many bays lie at or under this height.
    pub fn bays_under(&self, height_ft: f64) -> f64 {
        let of_a_drift =
            |drift: &&Passage| drift.floors.lengths_up_to(height_ft) as f64 * drift.size.bays_across() as f64;
        let in_hollows: f64 = self.hollows.iter().map(|hollow| hollow.bays_under(height_ft)).sum();
        self.table.up_to(height_ft).bays.at(height_ft) + self.drifts.iter().map(of_a_drift).sum::<f64>() + in_hollows
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;

    proptest! {
        #![proptest_config(shiftboss_rules::seeded_cases!(300))]

        #[test]
        fn the_table_gives_what_visiting_each_hollow_does(
            hollows in prop::collection::vec((-90..0, 1..50, 20.0..400.0, prop::option::of(0.5..9.0)), 0..12),
            level in -100..20,
        ) {
            let hollow = |(bottom, height, square_feet, bays): (i32, i32, f64, Option<f64>)| {
                Hollow { bottom_ft: bottom.into(), top_ft: (bottom + height).into(), square_feet, bays }
            };
            let (hollows, level_ft) = (hollows.into_iter().map(hollow).collect::<Vec<_>>(), f64::from(level));
            let [mut table, no_table, mut by_halves] = <[HollowTable; 3]>::default();
            table.add(hollows.iter().copied());
            let (first, second) = hollows.split_at(hollows.len() / 2);
            [first, second].into_iter().for_each(|half| by_halves.add(half.iter().copied()));
            prop_assert_eq!(format!("{by_halves:?}"), format!("{table:?}"));
            let [tabled, visited] = [(&table, Few::new()), (&no_table, hollows.into())]
                .map(|(table, hollows)| Vessel { table, hollows, drifts: Few::new(), deepest_ft: -90.0 });
            prop_assert!((tabled.holds_below(level_ft) - visited.holds_below(level_ft)).abs() < 1e-6);
            prop_assert!((tabled.bays_under(level_ft) - visited.bays_under(level_ft)).abs() < 1e-9);
        }
    }
}
