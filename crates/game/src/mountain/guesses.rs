//! What a vein is likely to be worth, from the book's tables and from the rule that the richer lie deeper.

use shiftboss_mountain::market::worth_of_a_man_week;
use shiftboss_rules::Rules;
use shiftboss_rules::find::{Deposit, HIGHEST_QUALITY, Metal, Ore};
use shiftboss_rules::gems::Gem;
use shiftboss_rules::mountain::Ware;
use shiftboss_rules::named::Named;
use shiftboss_rules::units::Gp;
use shiftboss_rules::words::figure;

/// How far a vein usually lies from the depth that its worth would give it.
const DOUBT_FT: f64 = 50.0;

/// Of a man-week. Four veins in five lie between `least` and `most`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Guess {
    pub least: Gp,
    pub mean: Gp,
    pub most: Gp,
}

impl Guess {
    pub(super) fn exactly(worth: Gp) -> Self {
        Self { least: worth, mean: worth, most: worth }
    }
}

impl std::fmt::Display for Guess {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        match [self.least, self.most].map(Gp::rounded) {
            [least, most] if least == most => most.fmt(f),
            [least, most] => write!(f, "{} to {most}", figure(least.get(), 0)),
        }
    }
}

/// Every ware and worth that the tables give, the poorest first, with its chance and its usual depth.
pub(super) struct Guesser(Vec<(Ware, Gp, f64, f64)>);

impl Guesser {
    pub fn of(rules: &Rules) -> Self {
        let chance_of = |name: &str| rules.product.mean(|row| f64::from(row.name() == name)).max(0.001);
        let mut finds = Vec::new();
        for &metal in Metal::ALL.iter().filter(|metal| **metal != Metal::Adamantite) {
            let ores = (1..=HIGHEST_QUALITY)
                .map(|quality| Deposit::Ore(Ore { metal, quality, pure: false, placer_percent: None }));
            finds.extend(ores.map(|deposit| (deposit, chance_of(metal.name()) / f64::from(HIGHEST_QUALITY))));
        }
        finds.extend(
            Gem::ALL
                .iter()
                .map(|gem| (Deposit::Gems([(*gem, 1)].into()), chance_of("gemstones") / Gem::ALL.len() as f64)),
        );
        let mut finds: Vec<_> = finds
            .iter()
            .map(|(deposit, chance)| (Ware::of(deposit), worth_of_a_man_week(deposit, rules), *chance, 0.0))
            .collect();
        finds.sort_by_key(|(_, worth, ..)| *worth);
        let mut poorer = 0.0;
        for (.., chance, depth_ft) in &mut finds {
            *depth_ft = 35.0 + (f64::from(rules.mountain.depth_ft) - 80.0) * (poorer + *chance / 2.0);
            poorer += *chance;
        }
        Self(finds)
    }

    pub fn guess(&self, ware: Ware, depth_ft: f64) -> Guess {
        // Much like a normal curve, but with tails that never reach zero.
        let fit = |usual_ft: f64| (1.0 + ((depth_ft - usual_ft) / DOUBT_FT).powi(2) / 8.0).powi(-5);
        let likely: Vec<_> = self
            .0
            .iter()
            .filter(|it| it.0 == ware)
            .map(|&(_, worth, chance, usual_ft)| (worth, chance * fit(usual_ft)))
            .collect();
        let all: f64 = likely.iter().map(|(_, weight)| weight).sum();
        let at = |share: f64| {
            let mut so_far = likely.iter().scan(0.0, |sum, (worth, weight)| {
                *sum += weight;
                Some((*worth, *sum))
            });
            so_far.find(|(_, sum)| *sum >= share * all).map_or(Gp::ZERO, |(worth, _)| worth)
        };
        Guess {
            least: at(0.1),
            mean: likely.iter().map(|(worth, weight)| worth.times(weight / all)).sum(),
            most: at(0.9),
        }
    }
}
