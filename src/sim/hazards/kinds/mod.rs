//! Every hazard. A new one is a file here, a line below, and its row of figures in `assets/rules/hazards.toml`.

use super::{Answer, Choice, Defenders, Facts, Given, Incident, Next, Phase, Place, Setting, Threat};
use crate::rules::dice::D100;
use crate::rules::exploring::DungeonKind;
use crate::rules::fight::Creature;
use crate::rules::named::named;
use crate::rules::rolls::{RollName, Roller};
use crate::rules::units::Gp;
use crate::sim::field::Mine;
use crate::sim::journal::News;
use crate::sim::office::Hazard;

macro_rules! register {
    ($($module:ident: $variant:ident = $name:literal $(| $alias:literal)*,)+) => {
        $(mod $module;)+

        named! {
            /// A hazard by its name in a sheet's `[[events]]`.
            EventKind { $($variant = $name $(| $alias)*),+ }
        }

        impl EventKind {
            pub fn threat(self) -> &'static Threat {
                match self { $(Self::$variant => &$module::THREAT),+ }
            }
        }
    };
}

register! {
    earthquake: Earthquake = "earthquake" | "quake",
    rain: Rain = "rain" | "heavy rain",
    burrowers: Burrowers = "burrowers" | "burrower",
    bulette: Bulette = "bulette",
    breach: Breach = "breach" | "flood",
    seepage: Seepage = "seepage",
    tomb: Tomb = "tomb" | "burial ground",
    lair: Lair = "lair" | "deep monsters" | "cave" | "cavern",
    gate: Gate = "gate",
    drow: Drow = "drow" | "duergar",
    claim_jumpers: ClaimJumpers = "claim-jumpers" | "claim-jumper",
    raid: Raid = "raid",
    betrayal: Betrayal = "betrayal",
    followed: Followed = "followed",
    landlord: Landlord = "landlord" | "unknown owner",
    war: War = "war",
    spy: Spy = "spy",
    inspection: Inspection = "inspection",
    watchers: Watchers = "watchers" | "watcher",
    informer: Informer = "informer",
    arrest: Arrest = "arrest",
    runaway: Runaway = "runaway" | "theft",
    old_workings: OldWorkings = "old workings",
    outpost: Outpost = "outpost",
    sortie: Sortie = "sortie",
}

impl Mine<'_, '_, '_> {
    /// Adds to the chance of the next cave-in check. Returns that in words, if there will be one.
    fn add_strain(&mut self, points: u32) -> Option<String> {
        let now = self.now();
        let week = if self.it.roof.is_checked(now) { "next" } else { "this" };
        let strain = self.it.roof.coming_strain(now);
        *strain = strain.saturating_add(points);
        let matters = self.office.plays(Hazard::CaveIns) && !self.it.claim.site.is_placer();
        matters.then(|| format!("+{points} to {week} week's chance of a cave-in"))
    }

    /// The points that a band of burrowers adds, or as many hit dice as the sheet says.
    fn undermining(&self, incident: &Incident) -> u32 {
        let of_the_band = incident.band.map_or(0, |band| band.count * self.rules.creatures[band.creature].hit_dice);
        incident.given.hit_dice.unwrap_or(of_the_band).saturating_mul(self.rules.strain.per_hit_die)
    }

    /// The whole blow of a hazard that only strains the roof.
    fn strain(&mut self, incident: &mut Incident, what: &str, points: u32) -> Next {
        let text = self.add_strain(points).map_or(format!("{what}."), |added| format!("{what}: {added}."));
        self.report(incident, News::Strain, text);
        Next::GoesOn
    }

    /// The picks open a place, and a band of one of these kinds comes out of it.
    fn break_into(&mut self, incident: &mut Incident, place: DungeonKind, kinds: &[Creature]) -> Next {
        self.muster_band(incident, kinds, 1.0);
        let comes = format!("Out of it {} {}", incident.verb("comes", "come"), incident.who().to_lowercase());
        let text = format!("The picks break into {} at the end of {}. {comes}.", place.in_words(), incident.passage());
        self.report(incident, News::Peril, text);
        self.break_in(incident)
    }

    /// The hazard's own second roll.
    fn turns_out(&mut self, incident: &Incident, outcomes: [&str; 2]) -> bool {
        let percent = self.row(incident).odds_percent;
        self.dice().check(RollName::Outcome, D100, percent, outcomes)
    }

    /// One of the ruler's checks comes to its end. An honest owner has nothing to fear from it.
    fn look_for_cheating(&mut self, incident: &mut Incident, who: &str) -> Next {
        if self.it.dues.withheld > Gp::ZERO
            && self.turns_out(incident, ["the cheating is found out", "nothing is proved"])
        {
            self.tell(News::Peril, format!("{who} can show that the ruler has been cheated."));
            if !self.it.perils.incidents.iter().any(|other| other.kind == EventKind::Arrest) {
                self.begin(EventKind::Arrest, Given::default());
            }
            return Next::Gone;
        }
        self.report(incident, News::Money, format!("{who} can prove nothing against the mine."));
        Next::Over
    }
}
