//! What can be built on a mountain or in it, and the House numbers that each changes.

use super::Ware;
use super::{add_to, multiply, scale};
use crate::named::Named;
use crate::units::Gp;
use crate::words::{count, figure};
use crate::{Rules, named};
use serde::{Deserialize, Serialize};

named! {
    /// Those from the pump on stand in the workings, and the rest in the village.
    Building {
        Bunkhouse = "bunkhouse",
        Smelter = "smelter",
        WeighHouse = "weigh-house",
        Stable = "stable",
        Sawmill = "sawmill",
        Tavern = "tavern",
        Smithy = "smithy",
        Cutter = "cutter",
        Infirmary = "infirmary",
        Pump = "pump",
        GuardPost = "guard post",
        Strongroom = "strongroom",
        Hoist = "hoist",
        Tramway = "tramway",
    }
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct BuildingRow {
    pub gp: f64,
    pub upkeep_gp: f64,
    pub gives: u32,
    pub most: u32,
}

impl Building {
    pub fn is_below(self) -> bool {
        self >= Self::Pump
    }

    /// The price of another, where this many stand.
    pub fn price(self, standing: usize, rules: &Rules) -> Gp {
        Gp::new(rules.buildings[self].gp * (1.0 + standing as f64 / 4.0)).rounded()
    }

    pub fn meaning(self, rules: &Rules) -> String {
        let (gives, haul) = (rules.buildings[self].gives, &rules.haul);
        match self {
            Self::Bunkhouse => format!("Bunks for {} more.", count(gives, "miner")),
            Self::Smelter => format!("Smelting loses only {gives}% of the metal, so most ore is worth more."),
            Self::WeighHouse => format!("The town buys {gives}% more of every ore each week."),
            Self::Stable => format!("Mules take {}% off the haul along passages.", haul.mules_save_percent),
            Self::Sawmill => format!("Timber costs {gives}% less."),
            Self::Tavern => format!("+{gives}% each week that a miner asks for work."),
            Self::Smithy => format!("Bores cost {gives}% less, and reach {gives}% farther."),
            Self::Cutter => format!("Cutting costs only {gives}% of the stones' worth."),
            Self::Infirmary => format!("The hurt heal {gives} times as fast."),
            Self::Pump => format!("Lifts {} cu ft of water a day.", figure(rules.water.pump, 0)),
            Self::GuardPost => format!("{} meet any band that comes this way.", count(gives, "guard")),
            Self::Strongroom => "The ore is kept here, behind whatever doors you hang.".into(),
            Self::Hoist => format!("Takes {}% off the haul up from the deep.", haul.hoist_saves_percent),
            Self::Tramway => format!("Rails take {}% off the haul along passages.", haul.rails_save_percent),
        }
    }

    /// Changes the House numbers that it bears on, so that every quote reflects it.
    pub fn amend(self, rules: &mut Rules) {
        let gives = rules.buildings[self].gives;
        let (less, more) = (1.0 - f64::from(gives) / 100.0, 1.0 + f64::from(gives) / 100.0);
        match self {
            Self::Bunkhouse => add_to(&mut rules.labour.bunks, gives),
            Self::Smelter => rules.town.smelter_percent = rules.town.smelter_percent.min(gives),
            Self::WeighHouse => Ware::ALL.iter().for_each(|ware| multiply(&mut rules.buyers[*ware].gp, more)),
            Self::Sawmill => rules.woods.first_gp *= less,
            Self::Tavern => add_to(&mut rules.labour.applicant_percent, gives),
            Self::Smithy => {
                (rules.bores.gp, rules.bores.gp_per_ft) = (rules.bores.gp * less, rules.bores.gp_per_ft * less);
                scale(&mut rules.bores.reach_ft, more);
            }
            Self::Cutter => rules.town.cutter_percent = rules.town.cutter_percent.min(gives),
            Self::Infirmary => scale(&mut rules.injury.healed_per_day, gives.into()),
            Self::Stable | Self::Pump | Self::GuardPost | Self::Strongroom | Self::Hoist | Self::Tramway => {}
        }
    }
}
