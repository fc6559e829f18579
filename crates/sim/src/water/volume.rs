//! How much water the workings hold at a given level. Heights are in feet, against the shaft's mouth.

use crate::workings::floors::Floors;
use crate::workings::network::Network;
use crate::workings::passages::Shape;
use shiftboss_rules::units::CU_FT_PER_FT;

/// The height of every passage.
const HEIGHT_FT: f64 = 10.0;

/// The shape of one mine's workings, as far as water is concerned.
pub struct Basin<'a> {
    /// The depth of each shaft.
    shafts: Vec<f64>,
    drifts: Vec<&'a Floors>,
    pub deepest_ft: f64,
}

impl<'a> Basin<'a> {
    pub fn of(network: &'a impl Network) -> Self {
        let mut basin = Self { shafts: Vec::new(), drifts: Vec::new(), deepest_ft: 0.0 };
        for passage in network.passages() {
            basin.deepest_ft = passage.lowest_ft().map_or(basin.deepest_ft, |lowest| lowest.min(basin.deepest_ft));
            match passage.shape {
                Shape::Shaft { .. } => basin.shafts.push(passage.dug.get()),
                Shape::Drift => basin.drifts.push(&passage.floors),
            }
        }
        basin
    }

    /// The cubic feet that it holds when the water stands at this height.
    pub fn holds_below(&self, level_ft: f64) -> f64 {
        let in_drifts: f64 = self.drifts.iter().map(|floors| floors.depths_at(level_ft, HEIGHT_FT)).sum();
        let in_shafts: f64 = self.shafts.iter().map(|depth| (level_ft + depth).clamp(0.0, *depth)).sum();
        CU_FT_PER_FT * (in_drifts + in_shafts)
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

    /// How many bays lie at or under this height. A shaft that reaches it counts as at least one.
    pub fn bays_under(&self, height_ft: f64) -> f64 {
        let in_drifts: i64 = self.drifts.iter().map(|floors| floors.lengths_up_to(height_ft)).sum();
        let reaching = self.shafts.iter().filter(|depth| -**depth <= height_ft);
        reaching.fold(in_drifts as f64, |bays, depth| ((height_ft + depth) / HEIGHT_FT).max(1.0) + bays)
    }
}
