//! Exact chances, as they are shown before a die is rolled.

use super::words::figure;

/// In its lowest terms.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Odds {
    ways: u128,
    of: u128,
}

impl Odds {
    pub fn of(ways: impl Into<u128>, of: impl Into<u128>) -> Self {
        let of = of.into();
        let ways = ways.into().min(of);
        let (mut common, mut rest) = (of, ways);
        while rest > 0 {
            (common, rest) = (rest, common % rest);
        }
        Self { ways: ways / common, of: of / common }
    }

    pub fn in_6(ways: u32) -> Self {
        Self::of(ways, 6_u32)
    }

    /// The chance that at least one of these happens.
    pub fn any_of(chances: impl IntoIterator<Item = Self>) -> Self {
        let both = |one: Self, other: Self| {
            let of = one.of * other.of;
            Self::of(of - (one.of - one.ways) * (other.of - other.ways), of)
        };
        chances.into_iter().fold(Self::in_6(0), both)
    }

    /// The chance that `dice` d6 show at least `least` 1s.
    pub fn of_ones(least: u32, dice: u32) -> Self {
        let choose =
            |ones: u32| (0..ones).fold(1_u128, |ways, nth| ways * u128::from(dice - nth) / u128::from(nth + 1));
        Self::of((least..=dice).map(|ones| choose(ones) * 5_u128.pow(dice - ones)).sum::<u128>(), 6_u128.pow(dice))
    }

    pub fn halved(self) -> Self {
        Self::of(self.ways, 2 * self.of)
    }

    pub fn percent(self) -> f64 {
        100.0 * self.ways as f64 / self.of as f64
    }
}

/// "4 in 6", "19 in 27", or a percentage where the fraction would be hard to read.
impl std::fmt::Display for Odds {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.pad(&match (self.ways, self.of) {
            (0, _) => "no chance".into(),
            (_, 1) => "certain".into(),
            (ways, of @ (2 | 3)) => format!("{} in 6", ways * 6 / of),
            (ways, of) if of <= 36 || ways == 1 => format!("{ways} in {of}"),
            _ => format!("{}%", figure(self.percent().clamp(1.0, 99.0), 0)),
        })
    }
}
