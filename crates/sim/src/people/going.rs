//! How hard the digging is at a point of a passage: the stratum that it is in, and the haul from there.

use crate::claim::Claim;
use crate::common::rulebook::Options;
use crate::workings::passages::Passage;
use shiftboss_rules::Rules;
use shiftboss_rules::digging::{HaulAids, Rock};
use shiftboss_rules::units::Feet;

/// The haul is measured afresh at each multiple of this along a passage.
const HAUL_STEP_FT: i64 = 100;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Going {
    pub rock: Rock,
    /// The share of a shift that the haul leaves for digging.
    pub share: f64,
    /// The next point of the passage where either can change.
    pub until: Option<Feet>,
}

impl Going {
    /// `distance_out` says how far it is to the nearest way out from a point of the passage.
    pub fn at(
        (passage, along): (&Passage, Feet),
        distance_out: impl FnOnce(Feet) -> Feet,
        claim: &Claim,
        (rules, options): (&Rules, &Options),
    ) -> Self {
        let mut going = Self { rock: claim.site.rock, share: 1.0, until: None };
        if !claim.strata.is_empty() {
            let stretch =
                &passage.line[passage.line.partition_point(|it| it.end() <= along).min(passage.line.len() - 1)];
            let into_ft = |depth: Feet| (-depth.get() - stretch.height_ft) / stretch.course.rise();
            let within = claim
                .strata
                .iter()
                .map(|stratum| into_ft(stratum.depth))
                .filter(|feet| (0.0..stretch.length.get()).contains(feet));
            let until = within
                .map(|feet| stretch.from + Feet::new(feet))
                .filter(|at| *at > along)
                .fold(stretch.end(), Feet::min);
            going.rock = claim.rock_at(stretch.height_at(along).midpoint(stretch.height_at(until)));
            going.until = Some(until).filter(|until| *until > along);
        }
        if options.haul {
            let mark = Feet::whole(along.split().0 / HAUL_STEP_FT * HAUL_STEP_FT);
            let aids = HaulAids { rails: claim.has_rails, mules: claim.mules > 0, hoist: claim.has_a_hoist };
            going.share = rules.haul.share_left(distance_out(mark).get(), -passage.floor_at(mark).z, aids);
            going.until = going.until.into_iter().chain([mark + Feet::whole(HAUL_STEP_FT)]).min();
        }
        going
    }
}
