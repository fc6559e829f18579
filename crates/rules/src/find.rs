//! What a find holds and how long it lasts: Tables 30, 31 and 33, and placers.

use super::Rules;
use super::dice::{D100, Dice, Formula};
use super::gems::roll_table_32;
use super::rolls::Roller;
use super::table::marked;
use super::units::ManWeeks;
use super::words::{figure, listed};
use crate::digging::Rock;
use crate::gems::Gem;
use crate::named;
use crate::named::Named;
use crate::rolls::RollName;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

pub const HIGHEST_QUALITY: u32 = 10;

named! {
    Metal {
        Copper = "copper",
        Tin = "tin",
        Lead = "lead",
        Iron = "iron",
        Silver = "silver",
        Gold = "gold",
        Platinum = "platinum",
        Mithril = "mithril" | "mithral",
        Adamantite = "adamantite" | "adamantine",
    }
}

impl Metal {
    pub fn is_precious(self) -> bool {
        self.can_be_panned() || matches!(self, Self::Mithril | Self::Adamantite)
    }

    pub fn can_be_panned(self) -> bool {
        matches!(self, Self::Silver | Self::Gold | Self::Platinum)
    }
}

named! {
    /// The rows of Table 30.
    ProductRow {
        Copper = "copper",
        Tin = "tin",
        Lead = "lead",
        Iron = "iron",
        Silver = "silver",
        Gold = "gold",
        Platinum = "platinum",
        MithrilCheck = "mithril check",
        Gemstones = "gemstones",
    }
}

named! {
    SiteKind { Tunnel = "tunnel", Placer = "placer" }
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct BorrowedRow {
    pub row: Metal,
    pub percent: u32,
}

marked!(LifeRule { weeks_per_month: u32, weeks_per_year: u32 });
marked!(PlacerRule { percent: Formula });

/// The ground that a find lies in.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Site {
    pub kind: SiteKind,
    pub rock: Rock,
    /// Deep in bedrock: mithril is possible, and there is no surface.
    pub deep: bool,
}

impl Default for Site {
    fn default() -> Self {
        Self { kind: SiteKind::Tunnel, rock: Rock::Soft, deep: false }
    }
}

impl Site {
    pub fn is_placer(self) -> bool {
        self.kind == SiteKind::Placer
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Ore {
    pub metal: Metal,
    /// Table 33's column.
    pub quality: u32,
    pub pure: bool,
    /// The share of the column's yield that panning wins, at a placer.
    pub placer_percent: Option<u32>,
}

impl Ore {
    /// Table 33.
    pub fn coins_per_man_week(self, rules: &Rules) -> f64 {
        let (row, percent) = match rules.borrowed_quality.get(self.metal) {
            Some(borrowed) => (borrowed.row, borrowed.percent),
            None => (self.metal, 100),
        };
        let column = rules.quality[row][self.quality.clamp(1, HIGHEST_QUALITY) as usize - 1];
        f64::from(column) * f64::from(percent) * f64::from(self.placer_percent.unwrap_or(100)) / 10_000.0
    }

    pub fn needs_smelting(self) -> bool {
        !self.pure && self.placer_percent.is_none()
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Deposit {
    Ore(Ore),
    /// Each kind of stone, and how many times it came up.
    Gems(BTreeMap<Gem, u32>),
    Barren,
}

impl Deposit {
    pub fn product(&self) -> Option<&'static str> {
        match self {
            Self::Ore(ore) => Some(ore.metal.name()),
            Self::Gems(_) => Some("gemstones"),
            Self::Barren => None,
        }
    }

    /// Theft matters only where there are stones or precious metal.
    pub fn tempts_thieves(&self) -> bool {
        matches!(self, Self::Gems(_)) || self.ore().is_some_and(|ore| ore.metal.is_precious())
    }

    pub fn is_of(&self, metal: Metal) -> bool {
        self.ore().is_some_and(|ore| ore.metal == metal)
    }

    pub fn ore(&self) -> Option<Ore> {
        match self {
            Self::Ore(ore) => Some(*ore),
            _ => None,
        }
    }

    /// The kinds of stone in alphabetical order, each with how many times it came up.
    pub fn gems(&self) -> impl Iterator<Item = (Gem, u32)> {
        let gems = if let Self::Gems(gems) = self { Some(gems) } else { None };
        gems.into_iter().flatten().map(|(gem, times)| (*gem, *times))
    }

    pub fn describe(&self, rules: &Rules) -> String {
        match self {
            Self::Ore(ore) => format!(
                "{}{} of quality {}, yielding {} coins a man-week",
                if ore.pure { "pure " } else { "" },
                ore.metal,
                ore.quality,
                figure(ore.coins_per_man_week(rules), 2)
            ),
            Self::Gems(_) => {
                let kind =
                    |(gem, times): (Gem, u32)| if times > 1 { format!("{gem} (×{times})") } else { gem.to_string() };
                listed(&self.gems().map(kind).collect::<Vec<_>>())
            }
            Self::Barren => "nothing that can be panned".into(),
        }
    }
}

/// What a sheet has already settled about the deposit. The rest is rolled.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Chosen {
    pub product: Option<Product>,
    pub quality: Option<u32>,
    pub pure: Option<bool>,
    pub gems: Vec<Gem>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Product {
    Metal(Metal),
    Gemstones,
}

pub fn roll_deposit(site: Site, chosen: &Chosen, rules: &Rules, dice: &mut impl Roller) -> Deposit {
    let (product, table_quality) = match chosen.product {
        Some(product) => (product, None),
        None => roll_tables_30_and_31(site, rules, dice),
    };
    match product {
        Product::Metal(metal) if metal.can_be_panned() || !site.is_placer() => {
            let quality = chosen.quality.or(table_quality).unwrap_or_else(|| roll_table_33(metal, rules, dice));
            let pure = chosen.pure.unwrap_or_else(|| quality == HIGHEST_QUALITY && roll_pure(dice));
            let placer_percent =
                site.is_placer().then(|| dice.reckon(RollName::Placer, rules.placer.percent, "% of the yield"));
            Deposit::Ore(Ore { metal, quality, pure, placer_percent })
        }
        Product::Gemstones if !site.is_placer() => {
            let kinds = if chosen.gems.is_empty() { roll_table_32(rules, dice) } else { chosen.gems.clone() };
            let mut gems = BTreeMap::new();
            for gem in kinds {
                *gems.entry(gem).or_default() += 1;
            }
            Deposit::Gems(gems)
        }
        _ => Deposit::Barren,
    }
}

/// The product, and its quality where Table 31 sets it.
fn roll_tables_30_and_31(site: Site, rules: &Rules, dice: &mut impl Roller) -> (Product, Option<u32>) {
    loop {
        let metal = match dice.look_up(RollName::Product, &rules.product) {
            ProductRow::Copper => Metal::Copper,
            ProductRow::Tin => Metal::Tin,
            ProductRow::Lead => Metal::Lead,
            ProductRow::Iron => Metal::Iron,
            ProductRow::Silver => Metal::Silver,
            ProductRow::Gold => Metal::Gold,
            ProductRow::Platinum => Metal::Platinum,
            ProductRow::Gemstones => return (Product::Gemstones, None),
            ProductRow::MithrilCheck if site.deep => {
                let metal = dice.look_up(RollName::Mithril, &rules.mithril);
                return (Product::Metal(metal), (metal != Metal::Mithril).then_some(HIGHEST_QUALITY));
            }
            ProductRow::MithrilCheck => {
                dice.note("too shallow for mithril: roll again");
                continue;
            }
        };
        return (Product::Metal(metal), None);
    }
}

fn roll_table_33(metal: Metal, rules: &Rules, dice: &mut impl Roller) -> u32 {
    let quality = dice.roll(RollName::Quality, Dice::one(10));
    let ore = Ore { metal, quality, pure: false, placer_percent: None };
    dice.note(format!("{} coins a man-week", figure(ore.coins_per_man_week(rules), 2)));
    if rules.borrowed_quality.get(metal).is_some() {
        dice.note_house();
    }
    quality
}

fn roll_pure(dice: &mut impl Roller) -> bool {
    let pure = dice.roll(RollName::Pure, Dice::one(10)) == 10;
    dice.note(if pure { "pure: needs no smelting" } else { "needs smelting" });
    pure
}

/// Man-weeks; on doubles, man-months more; on doubles again, man-years until a roll is not doubles.
pub fn roll_life(site: Site, double_zero_is_doubles: bool, rules: &Rules, dice: &mut impl Roller) -> ManWeeks {
    let first_units = [(1, "man-weeks"), (rules.life.weeks_per_month, "man-months")];
    let mut life = ManWeeks::ZERO;
    for (weeks, unit) in first_units.into_iter().chain(std::iter::repeat((rules.life.weeks_per_year, "man-years"))) {
        let roll = dice.roll(RollName::Life, D100);
        life += ManWeeks::whole(i64::from(roll) * i64::from(weeks));
        let doubles = !site.is_placer() && if roll == 100 { double_zero_is_doubles } else { roll.is_multiple_of(11) };
        dice.note(format!("{roll} {unit}{}", if doubles { ", and doubles" } else { "" }));
        if !doubles {
            break;
        }
    }
    life
}
