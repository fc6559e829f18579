//! What digging something will take, with a given gang and no mishap.

use crate::claim::Claim;
use crate::common::rulebook::Options;
use crate::people::going::Going;
use crate::people::planner::pace_of_work;
use crate::people::worker::Post;
use crate::workings::passages::Passage;
use crate::workings::sets::Material;
use serde::{Deserialize, Serialize};
use shiftboss_rules::Rules;
use shiftboss_rules::calendar::{SHIFTS_PER_DAY, SHIFTS_PER_MONTH, SHIFTS_PER_WEEK, ShiftNumber};
use shiftboss_rules::digging::{FaceRoom, rate};
use shiftboss_rules::money::monthly_wage;
use shiftboss_rules::people::Race;
use shiftboss_rules::shoring::LENGTH_FT;
use shiftboss_rules::units::{Feet, Gp};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Estimate {
    /// From now to the end of the shift in which it is finished.
    pub shifts: u32,
    /// The whole gang's, for that many days.
    pub wages: Gp,
    /// The sets that its new bays take, and their price.
    pub sets: usize,
    pub timber: Gp,
}

impl Estimate {
    pub fn days(self) -> u32 {
        self.shifts.div_ceil(SHIFTS_PER_DAY)
    }

    /// With the wages of a gang that draws this much in a month.
    pub fn paying(self, monthly: Gp) -> Self {
        Self {
            wages: monthly.times(f64::from(self.days()) * f64::from(SHIFTS_PER_DAY) / f64::from(SHIFTS_PER_MONTH)),
            ..self
        }
    }

    pub fn cost(self) -> Gp {
        self.wages + self.timber
    }
}

/// What an estimate depends on, besides the work and the gang.
pub struct Estimator<'a> {
    pub claim: &'a Claim,
    pub rules: &'a Rules,
    pub options: &'a Options,
    /// The last shift played.
    pub now: ShiftNumber,
    pub searches: bool,
    pub material: Material,
    /// What magic digs there each day.
    pub magic_cu_ft: u32,
}

/// How many shifts from now have been begun, and how much of the last is gone, from 0 to 1.
#[derive(Clone, Copy)]
struct ShiftClock {
    shifts: u32,
    time: f64,
}

impl Estimator<'_> {
    /// For what is left of a plan that sets out this far from the way out. There is none if nobody of the gang can work there.
    pub fn estimate(&self, plan: &Passage, distance_out: Feet, gang: &[(Race, Post)]) -> Option<Estimate> {
        let (rules, size, [from, to]) = (self.rules, plan.size, [plan.dug, plan.planned]);
        let (mut rooms, mut at, mut clock) = ([FaceRoom::of(size); 3], from, ShiftClock { shifts: 0, time: 1.0 });
        let at_work: Vec<_> =
            gang.iter().filter(|(race, post)| rooms[post.watch as usize].admit(*race, rules)).collect();
        while at < to {
            let going = Going::at((plan, at), |mark| distance_out + mark, self.claim, (rules, self.options));
            let (pace, mut feet) = (pace_of_work(self.claim, self.searches, rules) * going.share, [0.0; 3]);
            feet[0] = f64::from(self.magic_cu_ft) / size.square_feet();
            for (race, post) in &at_work {
                feet[post.watch as usize] += pace * rate(rules, *race, going.rock) / size.square_feet();
            }
            let end = going.until.map_or(to, |until| until.min(to));
            (clock, at) = (self.after_digging(end - at, feet, clock)?, end);
        }
        let shifts = clock.shifts;
        let monthly: Gp = gang.iter().map(|(race, post)| monthly_wage(rules, *race, post.job)).sum();
        let rows = |length: Feet| (length.split().0 / LENGTH_FT) as usize;
        let sets = (rows(to) - rows(from)) * size.bays_across();
        Some(
            Estimate {
                shifts,
                wages: Gp::ZERO,
                sets,
                timber: self.material.price(size, rules).to_the_hundredth().times(sets as f64),
            }
            .paying(monthly),
        )
    }

    /// It rounds as the digging itself does.
    fn after_digging(&self, mut left: Feet, by_each_watch: [f64; 3], mut clock: ShiftClock) -> Option<ShiftClock> {
        let pace_in = |later: u32| {
            let watch = self.options.watch_on(ShiftNumber(self.now.0 + SHIFTS_PER_WEEK + later % SHIFTS_PER_WEEK));
            watch.map_or(0.0, |watch| by_each_watch[watch as usize])
        };
        let in_a_week =
            Some((0..SHIFTS_PER_WEEK).map(pace_in).map(Feet::new).sum()).filter(|feet: &Feet| *feet > Feet::ZERO)?;
        loop {
            let pace = pace_in(clock.shifts);
            let (so_far, whole) = (Feet::new(pace * clock.time), Feet::new(pace));
            if whole - so_far >= left {
                return Some(ShiftClock { time: ((so_far + left).get() / pace).min(1.0), ..clock });
            }
            left -= whole - so_far;
            // All but the last week or two are alike, and need not be counted a shift at a time.
            let weeks = ((left.get() / in_a_week.get()) as u32).saturating_sub(1);
            left -= in_a_week.times(weeks.into());
            clock = ShiftClock {
                shifts: weeks.checked_mul(SHIFTS_PER_WEEK)?.checked_add(clock.shifts)?.checked_add(1)?,
                time: 0.0,
            };
        }
    }
}
