//! The charters that the lender brings. Each changes a House rule for the rest of the game.

use super::Ware;
use super::buildings::Building;
use super::{add_to, multiply, scale};
use crate::find::Metal;
use crate::named::Named;
use crate::people::{Job, Race};
use crate::words::{capitalised, count};
use crate::{Rules, named};

named! {
    Charter {
        ForestRights = "forest rights",
        FreeDrills = "free drills",
        Surveyor = "surveyor",
        Dowser = "dowser",
        Assayer = "assayer",
        OldMaps = "old maps",
        Bronze = "bronze",
        Armoury = "armoury",
        Roofing = "roofing",
        Mint = "mint",
        MarketDay = "market day",
        FreeTrade = "free trade",
        CrownOrders = "crown orders",
        SoleSupplier = "sole supplier",
        DwarfFriend = "dwarf-friend",
        OpenDoor = "open door",
        PumpPatent = "pump patent",
        Wayleave = "wayleave",
        CrownWatch = "crown watch",
        Builders = "builders",
        Patience = "patience",
        RescueBrigade = "rescue brigade",
    }
}

const BASE_METALS: [Metal; 4] = [Metal::Copper, Metal::Tin, Metal::Lead, Metal::Iron];

impl Charter {
    pub fn title(self) -> String {
        match self {
            Self::Surveyor => "A sworn surveyor".into(),
            Self::Dowser => "A dowser".into(),
            Self::Assayer => "An assayer".into(),
            Self::Bronze => "The bronze-founders' favour".into(),
            Self::Armoury => "The armoury's favour".into(),
            Self::Roofing => "The cathedral's favour".into(),
            Self::Mint => "The mint's favour".into(),
            Self::OpenDoor => "An open door".into(),
            Self::Wayleave => "A carters' guild".into(),
            Self::Builders => "The builders' guild".into(),
            Self::Patience => "The lender's patience".into(),
            _ => capitalised(self),
        }
    }

    pub fn meaning(self, rules: &Rules) -> String {
        let figure = rules.charters[self];
        match self {
            Self::ForestRights => {
                format!("What felling has added to the price of timber falls by {figure}%, now and later.")
            }
            Self::FreeDrills => format!("Bores cost {figure}% less, and go twice as fast."),
            Self::Surveyor => format!("New signs are {figure}% less vague."),
            Self::Dowser => format!("Signs show {figure}% farther off."),
            Self::Assayer => "Every sign of ore tells what its vein is worth.".into(),
            Self::OldMaps => format!("{} of the richest veins that are left are marked, closely.", capitalised(figure)),
            Self::Bronze => format!("Copper and tin fetch {figure}% more, and the town buys as many loads."),
            Self::Armoury => format!("Iron fetches {figure}% more, and the town buys as many loads."),
            Self::Roofing => format!("Lead fetches {figure}% more, and the town buys as many loads."),
            Self::Mint => format!("Silver, gold and platinum fetch {figure}% more, and the town buys as many loads."),
            Self::MarketDay => format!("The town buys {figure}% more of every ore each week."),
            Self::FreeTrade => format!("What the town buys grows {figure}% faster, counted from the start."),
            Self::CrownOrders => format!("From next quarter, contracts are {figure}% larger."),
            Self::SoleSupplier => {
                format!("From next quarter, contracts pay {figure}% more for the same ore. There are no more forfeits.")
            }
            Self::DwarfFriend => {
                format!("Dwarves and gnomes work for {figure}% less, and three dwarves ask for work now.")
            }
            Self::OpenDoor => format!("{} more, and miners join for no fee.", count(figure, "bunk")),
            Self::PumpPatent => format!("{figure}% less water seeps in."),
            Self::Wayleave => format!("The haul takes {figure}% less of a shift."),
            Self::CrownWatch => format!("Bands come {figure}% less often, and the crown pays the guards."),
            Self::Builders => format!("Buildings and their upkeep cost {figure}% less."),
            Self::Patience => format!("The lender will wait {} more, and charges no interest.", count(figure, "time")),
            Self::RescueBrigade => {
                format!("A fall leaves {figure}% less rubble to dig, and the crown pays the kin of the dead.")
            }
        }
    }

    /// Changes the House numbers that it bears on. The mountain sees to the rest.
    pub fn amend(self, rules: &mut Rules) {
        let figure = rules.charters[self];
        let (less, more) = (1.0 - f64::from(figure) / 100.0, 1.0 + f64::from(figure) / 100.0);

        let mut pay_more_for = |wares: &[Ware]| {
            for &ware in wares {
                multiply(&mut rules.buyers[ware].multiple, more);
                multiply(&mut rules.buyers[ware].gp, more);
            }
        };
        match self {
            Self::Bronze => pay_more_for(&[Ware::Copper, Ware::Tin]),
            Self::Armoury => pay_more_for(&[Ware::Iron]),
            Self::Roofing => pay_more_for(&[Ware::Lead]),
            Self::Mint => pay_more_for(&[Ware::Silver, Ware::Gold, Ware::Platinum]),
            Self::ForestRights => scale(&mut rules.woods.sets_to_double, 1.0 / less),
            Self::FreeDrills => {
                (rules.bores.gp, rules.bores.gp_per_ft) = (rules.bores.gp * less, rules.bores.gp_per_ft * less);
                scale(&mut rules.bores.ft_per_day, 2.0);
            }
            Self::Surveyor => scale(&mut rules.signs.spread_deg, less),
            Self::Dowser => scale(&mut rules.signs.range_ft, more),
            Self::MarketDay => Ware::ALL.iter().for_each(|ware| multiply(&mut rules.buyers[*ware].gp, more)),
            Self::FreeTrade => scale(&mut rules.demand.growth_percent, more),
            Self::CrownOrders => {
                let rule = &mut rules.contracts;
                [&mut rule.gp, &mut rule.more_each_quarter_gp, &mut rule.most_gp]
                    .into_iter()
                    .for_each(|gp| multiply(gp, more));
            }
            Self::SoleSupplier => {
                BASE_METALS.into_iter().for_each(|metal| scale(&mut rules.contract_multiples[metal], more));
                let rule = &mut rules.contracts;
                [&mut rule.gp, &mut rule.more_each_quarter_gp, &mut rule.most_gp]
                    .into_iter()
                    .for_each(|gp| multiply(gp, more));
                rule.forfeit_percent = 0;
            }
            Self::DwarfFriend => {
                [Race::Dwarf, Race::Gnome].into_iter().for_each(|race| scale(&mut rules.race_wages[race], less))
            }
            Self::OpenDoor => {
                add_to(&mut rules.labour.bunks, figure);
                rules.labour.fee_weeks = 0;
            }
            Self::PumpPatent => rules.water.seepage *= less,
            Self::Wayleave => {
                scale(&mut rules.haul.percent_per_100_ft, less);
                scale(&mut rules.haul.percent_per_100_ft_down, less);
            }
            Self::CrownWatch => {
                let rule = &mut rules.bands;
                [&mut rule.place_percent, &mut rule.bedrock_percent, &mut rule.most_percent]
                    .into_iter()
                    .for_each(|percent| scale(percent, less));
                rules.wages[Job::Guard] = 0.0;
            }
            Self::Builders => {
                for &building in Building::ALL {
                    rules.buildings[building].gp *= less;
                    rules.buildings[building].upkeep_gp *= less;
                }
            }
            Self::Patience => rules.lender.interest_percent = 0,
            Self::RescueBrigade => {
                scale(&mut rules.chain.rubble_cu_ft_per_ft, less);
                rules.labour.blood_money_gp = 0.0;
            }
            Self::Assayer | Self::OldMaps => {}
        }
    }
}
