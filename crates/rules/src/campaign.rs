//! The figures of the campaign and the scenarios. `assets/rules/campaign.toml` says what each is.

use super::Rules;
use super::table::marked;
use crate::named;
use crate::words::count;
use serde::{Deserialize, Serialize};

named! {
    /// A solo game: the campaign or the mountain at some difficulty, or a scenario.
    Venture {
        Gentle = "gentle" | "easy",
        Fair = "fair" | "middle" | "normal",
        Harsh = "harsh" | "hard",
        Endless = "endless",
        RottenRoof = "rotten roof",
        GreedyDuke = "greedy duke",
        WetMine = "wet mine",
        GemThieves = "gem thieves",
        TooDeep = "too deep",
        GentleMountain = "gentle mountain" | "easy mountain",
        Mountain = "mountain" | "fair mountain",
        HarshMountain = "harsh mountain" | "hard mountain",
        EndlessMountain = "endless mountain",
    }
}

impl Venture {
    /// A scenario is played at one mine, with no searches and no contracts.
    pub fn is_scenario(self) -> bool {
        (Self::RottenRoof..=Self::TooDeep).contains(&self)
    }

    pub fn is_a_mountain(self) -> bool {
        self >= Self::GentleMountain
    }

    /// Whether the company has many claims, which it searches a region for.
    pub fn has_a_region(self) -> bool {
        self <= Self::Endless
    }

    pub fn title(self) -> &'static str {
        match self {
            Self::Gentle => "Gentle",
            Self::Fair => "Fair",
            Self::Harsh => "Harsh",
            Self::Endless => "Endless",
            Self::GentleMountain => "A gentle mountain",
            Self::Mountain => "A fair mountain",
            Self::HarshMountain => "A harsh mountain",
            Self::EndlessMountain => "An endless mountain",
            Self::RottenRoof => "A rotten roof",
            Self::GreedyDuke => "A greedy duke",
            Self::WetMine => "A wet mine",
            Self::GemThieves => "Thieves in a gem mine",
            Self::TooDeep => "Digging too deep",
        }
    }

    pub fn blurb(self) -> &'static str {
        match self {
            Self::Gentle | Self::GentleMountain => "A small debt, a patient lender and sleepy rivals.",
            Self::Fair | Self::Mountain => "Careful play pays this debt more often than not.",
            Self::Harsh | Self::HarshMountain => "A heavy debt, and rivals who miss nothing.",
            Self::Endless | Self::EndlessMountain => {
                "No debt and no last week. Grow the company, and retire when you like."
            }
            Self::RottenRoof => {
                "The last owner dug 600 ft of gold drift and sold the timber. The purse will not shore it all at once, and bad weather is coming."
            }
            Self::GreedyDuke => {
                "A good vein, and a duke who takes half. Pay him, cheat him, buy the land or earn it as a favour: half will not meet the debt."
            }
            Self::WetMine => {
                "The gold lies under the water table, and more water waits in the rock. Bail, pump, or drive a drain out of the hillside."
            }
            Self::GemThieves => {
                "Turquoise is worth little until a cutter of your own has had it for a week, and the crew knows where it lies. Pay, searches and the foreman decide who runs off with it."
            }
            Self::TooDeep => {
                "Platinum, far down in bedrock. The faster you dig and the richer you grow, the more of what lives there will come."
            }
        }
    }
}

named! {
    /// What a company can buy, once.
    Asset {
        Smelter = "smelter",
        Cutter = "cutter",
        Mules = "mules",
        Bunkhouse = "bunkhouse",
        SecondBunkhouse = "second bunkhouse",
    }
}

named! {
    /// What sets one miner apart. No trait changes a number marked Book.
    Trait {
        Steady = "steady",
        LightFingered = "light-fingered",
        RoofWise = "roof-wise",
        OldSoldier = "old soldier",
        VeinWise = "vein-wise",
        WellLiked = "well liked",
        Shrewd = "shrewd",
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct VentureRow {
    pub purse_gp: u32,
    pub payments_gp: Vec<u32>,
    pub weeks: u32,
    pub graces: u32,
    pub miners: u32,
    pub rivalry_percent: u32,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct AssetRow {
    pub gp: f64,
    pub upkeep_gp: f64,
    pub gives: u32,
}

marked!(Lender { interest_percent: u32 });
marked!(ContractRule {
    gp: f64,
    more_each_quarter_gp: f64,
    most_gp: f64,
    percent_per_standing: f64,
    spread_percent: u32,
    forfeit_percent: u32,
});
marked!(RivalRule {
    bid_percent: u32,
    worse_percent: u32,
    search_percent: u32,
    tempt_percent: u32,
    tempt_gp: f64,
    rush_gp: f64,
    rush_miners: u32,
});
marked!(Labour {
    bunks: u32,
    applicant_percent: u32,
    per_death: u32,
    fee_weeks: u32,
    veteran_weeks: u32,
    blood_money_gp: f64,
    miles_a_day: u32,
});
marked!(TraitRule { loyalty: u32, roof_wise_percent: u32, well_liked_percent: u32, shrewd_percent: u32 });
marked!(ClaimRule { rent_gp: f64, rumour_percent: u32, sale_percent: u32, price_man_weeks: u32, resale_percent: u32 });
marked!(StandingRule { filled: u32, share_gp: f64, defaulted: u32, death: u32, favour: u32, audit_percent: u32 });

impl Asset {
    pub fn title(self) -> &'static str {
        ["The town's smelter", "A cutter of your own", "A mule train", "A bunkhouse", "A second bunkhouse"]
            [self as usize]
    }

    pub fn in_a_sentence(self) -> String {
        self.title().to_lowercase().replace("your", "its")
    }

    pub fn meaning(self, rules: &Rules) -> String {
        let gives = rules.assets[self].gives;
        match self {
            Self::Smelter => format!("Smelting in town loses only {gives}% of the metal."),
            Self::Cutter => format!("Cutting in town costs only {gives}% of the stones' worth."),
            Self::Mules => format!("Haulage, and the days on the road, fall by {}%.", 100 - gives),
            Self::Bunkhouse | Self::SecondBunkhouse => format!("Bunks for {} more.", count(gives, "miner")),
        }
    }
}

impl Trait {
    pub fn meaning(self, rules: &Rules) -> String {
        let rule = &rules.traits;
        match self {
            Self::Steady => format!("+{} loyalty, and deaf to rivals' offers.", rule.loyalty),
            Self::LightFingered => format!("−{} loyalty, and asks half the fee.", rule.loyalty),
            Self::RoofWise => format!("Hears a fall coming, and takes {}% of its damage.", rule.roof_wise_percent),
            Self::OldSoldier => "Fights as a guard.".into(),
            Self::VeinWise => "Can tell how long a vein will last, as a veteran can.".into(),
            Self::WellLiked => format!("+{}% each week that another miner asks for work.", rule.well_liked_percent),
            Self::Shrewd => format!("Gets {}% more for each contract that you sign.", rule.shrewd_percent),
        }
    }
}

pub(super) fn check_the_campaign(rules: &Rules) -> Result<(), String> {
    rules.applicants.check(100)?;
    let shares = [rules.contracts.spread_percent, rules.rivals.worse_percent];
    let kept = [Asset::Smelter, Asset::Cutter, Asset::Mules].map(|asset| rules.assets[asset].gives);
    let mut counts = rules.contract_multiples.values().copied().chain([rules.labour.miles_a_day]);
    match () {
        _ if shares.iter().any(|percent| *percent > 90) => Err("this must be from 0 to 90".into()),
        _ if kept.iter().any(|percent| *percent > 100) => Err("a percentage must be from 0 to 100".into()),
        _ if counts.any(|count| count == 0) || rules.standing.share_gp < 1.0 => Err("this must be at least 1".into()),
        _ if rules.ventures.values().any(|row| !(1..=480).contains(&row.weeks)) => {
            Err("payments must be from 1 to 480 weeks apart".into())
        }
        _ if rules.ventures.values().any(|row| row.miners > 100) => {
            Err("a company starts with at most 100 miners".into())
        }
        _ => Ok(()),
    }
}
