//! Seepage, bailing and floods.

use super::Rules;
use super::dice::Formula;
use super::table::marked;

marked!(WaterRule {
    table: Formula,
    table_above_vein_ft: u32,
    seepage: f64,
    bucket: f64,
    pump: f64,
    pump_gp: f64,
    wading_ft: f64,
    drain_gp_per_ft: f64,
    drain_ft_per_day: u32,
});
marked!(Flood { cu_ft: f64, head_ft: Formula, race_percent: u32, below_percent: u32, sweeps_ft: u32 });

const ROOF_FT: f64 = 10.0;

/// The cubic feet that these bailers lift in a shift, each pump being worked by one of them.
pub fn lift(rules: &Rules, bailers: u32, pumps: u32) -> f64 {
    let pumping = bailers.min(pumps);
    f64::from(pumping) * rules.water.pump + f64::from(bailers - pumping) * rules.water.bucket
}

/// The chance of getting out of a flood from a floor this far under the waterline.
pub fn escape_percent(rules: &Rules, under_ft: f64) -> u32 {
    match under_ft {
        ..=0.0 => 100,
        ..=ROOF_FT => rules.flood.race_percent,
        _ => rules.flood.below_percent,
    }
}
