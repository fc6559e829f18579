//! Fixed-point quantities, so that sums are exact and every machine agrees on them.

use serde::{Deserialize, Serialize};
use std::iter::Sum;
use std::ops::{Add, AddAssign, Sub, SubAssign};

/// Halves go away from zero. `f64::round` is a library call on most machines, and this is in every sum.
#[inline]
fn nearest(figure: f64) -> i64 {
    // With a whole half added, the figure just under a half would round up too.
    (figure + 0.5_f64.next_down().copysign(figure)) as i64
}

macro_rules! quantity {
    ($(#[$doc:meta])* $name:ident, $scale:expr) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
        pub struct $name(i64);

        #[allow(dead_code, reason = "not every quantity needs every operation")]
        impl $name {
            pub const ZERO: Self = Self(0);

            pub const fn whole(amount: i64) -> Self {
                Self(amount.saturating_mul($scale))
            }

            #[inline]
            pub fn new(amount: f64) -> Self {
                Self(nearest(amount * $scale as f64))
            }

            #[inline]
            pub fn get(self) -> f64 {
                self.0 as f64 / $scale as f64
            }

            #[inline]
            pub fn times(self, factor: f64) -> Self {
                Self(nearest(self.0 as f64 * factor))
            }

            /// The whole units, and the fraction that is left over.
            pub fn split(self) -> (i64, Self) {
                (self.0 / $scale, Self(self.0 % $scale))
            }
        }

        impl Add for $name {
            type Output = Self;
            #[inline]
            fn add(self, other: Self) -> Self {
                Self(self.0.saturating_add(other.0))
            }
        }

        impl Sub for $name {
            type Output = Self;
            #[inline]
            fn sub(self, other: Self) -> Self {
                Self(self.0.saturating_sub(other.0))
            }
        }

        impl AddAssign for $name {
            #[inline]
            fn add_assign(&mut self, other: Self) {
                *self = *self + other;
            }
        }

        impl SubAssign for $name {
            #[inline]
            fn sub_assign(&mut self, other: Self) {
                *self = *self - other;
            }
        }

        impl Sum for $name {
            fn sum<I: Iterator<Item = Self>>(parts: I) -> Self {
                parts.fold(Self::ZERO, Add::add)
            }
        }
    };
}

/// Divisible by a week of 6 or 7 shifts and by every human rate of Table 27,
/// so that a shift's work by the book is never rounded.
const WORK_SCALE: i64 = 42 * 150 * 100_000;

quantity!(
    /// A distance along a shaft or a drift.
    Feet, 100_000_000
);
quantity!(
    /// A volume of rock.
    CubicFeet, 1_000_000
);
quantity!(
    /// Work done on the vein: what both yield and depletion are counted in.
    ManWeeks, WORK_SCALE
);
quantity!(
    /// Stones, with the fraction of one that carries over to the next week.
    Stones, WORK_SCALE
);
quantity!(
    /// Metal, by the weight of a coin.
    Coins, 1_000_000
);
quantity!(
    /// Money, in gold pieces.
    Gp, 1_000_000
);
quantity!(
    /// A span of time that need not be a whole shift.
    Shifts, 1_000_000
);

pub const SP_PER_GP: u32 = 20;
pub const CP_PER_SP: u32 = 10;

/// Of a passage that is 10 ft wide and 10 ft high, as the book's tunnel is.
pub const CU_FT_PER_FT: f64 = 100.0;

impl Gp {
    /// As it is printed, and as it is entered in the books. Halves go away from zero.
    pub fn to_the_hundredth(self) -> Self {
        const HUNDREDTH: i64 = 10_000;
        Self(self.0.saturating_add(self.0.signum() * HUNDREDTH / 2) / HUNDREDTH * HUNDREDTH)
    }
}

impl Feet {
    pub const fn hundredths(count: i64) -> Self {
        Self(Self::whole(count).0 / 100)
    }
    /// The rock that this much of the book's tunnel held.
    pub fn cubic_feet(self) -> f64 {
        self.get() * CU_FT_PER_FT
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_nearest_whole_number_is_the_one_that_round_gives() {
        let halves =
            [0.5, 1.5, 2.5, 1e6 + 0.5, 2_f64.powi(51) + 0.5, 2_f64.powi(52) + 1.0, 1e19, f64::INFINITY, f64::NAN];
        for figure in halves.into_iter().flat_map(|half: f64| [half.next_down(), half, half.next_up()]) {
            assert_eq!(
                [nearest(figure), nearest(-figure)],
                [figure.round() as i64, -figure.round() as i64],
                "{figure}"
            );
        }
    }
}
