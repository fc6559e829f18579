//! The names of the hazards.

use shiftboss_rules::claim::HazardRow;
use shiftboss_rules::exploring::DungeonKind;
use shiftboss_rules::named::Named;
use shiftboss_rules::{Rules, named};

named! {
    /// A hazard, by its name in a sheet's `[[events]]`. They are checked for in this order.
    HazardKind {
        Earthquake = "earthquake" | "quake",
        Rain = "rain" | "heavy rain",
        Burrowers = "burrowers" | "burrower",
        Bulette = "bulette",
        Breach = "breach" | "flood",
        Seepage = "seepage",
        Tomb = "tomb" | "burial ground",
        Lair = "lair" | "deep monsters" | "cave" | "cavern",
        Gate = "gate",
        Drow = "drow" | "duergar",
        ClaimJumpers = "claim-jumpers" | "claim-jumper",
        Raid = "raid",
        Betrayal = "betrayal",
        Followed = "followed",
        Landlord = "landlord" | "unknown owner",
        War = "war",
        Spy = "spy",
        Inspection = "inspection",
        Watchers = "watchers" | "watcher",
        Informer = "informer",
        Arrest = "arrest",
        Runaway = "runaway" | "theft",
        OldWorkings = "old workings",
        Outpost = "outpost",
        Sortie = "sortie",
        Marauders = "marauders",
    }
}

impl HazardKind {
    /// Its figures, from `assets/rules/hazards.toml`.
    pub fn row(self, rules: &Rules) -> HazardRow {
        rules.hazards.row(self)
    }

    /// The hazard that breaks into this kind of place.
    pub fn opening(place: DungeonKind) -> Self {
        [Self::Tomb, Self::Lair, Self::OldWorkings, Self::Outpost][place as usize]
    }

    /// The kind of place that it breaks into, if any.
    pub fn opens(self) -> Option<DungeonKind> {
        DungeonKind::ALL.iter().copied().find(|place| Self::opening(*place) == self)
    }
}
