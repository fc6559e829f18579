//! Every hazard, one to a file. `docs/architecture.md` says how to add one.

mod arrest;
mod betrayal;
mod breach;
mod bulette;
mod burrowers;
mod claim_jumpers;
mod drow;
mod earthquake;
mod followed;
mod gate;
mod informer;
mod inspection;
mod lair;
mod landlord;
mod marauders;
mod old_workings;
mod outpost;
mod raid;
mod rain;
mod runaway;
mod seepage;
mod sortie;
mod spy;
mod tomb;
mod war;
mod watchers;

use crate::incidents::choices::Choice;
use crate::incidents::defenders::Defenders;
use crate::incidents::definition::HazardDef;
use crate::incidents::facts::HazardFacts;
use crate::incidents::incident::{Incident, IncidentView, Phase};
use crate::incidents::kind::HazardKind;

/// What nearly every hazard's file uses.
mod prelude {
    pub use crate::claim::index::Claims;
    pub use crate::common::context::ShiftContext;
    pub use crate::common::journal::News;
    pub use crate::common::rulebook::HazardFamily;
    pub use crate::common::running::run_later;
    pub use crate::incidents::choices::{Answer, Choice};
    pub use crate::incidents::defenders::Defenders;
    pub use crate::incidents::definition::Step::*;
    pub(crate) use crate::incidents::definition::system;
    pub use crate::incidents::definition::{HazardDef, Next};
    pub use crate::incidents::facts::HazardFacts;
    pub use crate::incidents::incident::{At, IncidentReader, IncidentView, IncidentWriter, Phase, Place};
    pub use crate::incidents::steps::*;
    pub use crate::workings::landmarks::Setting;
    pub use bevy_ecs::prelude::{Commands, In, Query, Res};
    pub use shiftboss_rules::fight::Creature;
    pub use shiftboss_rules::rolls::{RollName, Roller};
    pub use shiftboss_rules::units::Gp;
}

impl HazardKind {
    pub fn def(self) -> &'static HazardDef {
        match self {
            Self::Earthquake => &earthquake::HAZARD,
            Self::Rain => &rain::HAZARD,
            Self::Burrowers => &burrowers::HAZARD,
            Self::Bulette => &bulette::HAZARD,
            Self::Breach => &breach::HAZARD,
            Self::Seepage => &seepage::HAZARD,
            Self::Tomb => &tomb::HAZARD,
            Self::Lair => &lair::HAZARD,
            Self::Gate => &gate::HAZARD,
            Self::Drow => &drow::HAZARD,
            Self::ClaimJumpers => &claim_jumpers::HAZARD,
            Self::Raid => &raid::HAZARD,
            Self::Betrayal => &betrayal::HAZARD,
            Self::Followed => &followed::HAZARD,
            Self::Landlord => &landlord::HAZARD,
            Self::War => &war::HAZARD,
            Self::Spy => &spy::HAZARD,
            Self::Inspection => &inspection::HAZARD,
            Self::Watchers => &watchers::HAZARD,
            Self::Informer => &informer::HAZARD,
            Self::Arrest => &arrest::HAZARD,
            Self::Runaway => &runaway::HAZARD,
            Self::OldWorkings => &old_workings::HAZARD,
            Self::Outpost => &outpost::HAZARD,
            Self::Sortie => &sortie::HAZARD,
            Self::Marauders => &marauders::HAZARD,
        }
    }

    pub fn is_fought(self) -> bool {
        self.def().takes.contains(&"outcome")
    }

    /// This week's chance, in thousandths.
    pub fn per_mille(self, facts: &HazardFacts) -> u32 {
        let (def, options) = (self.def(), facts.options);
        let is_switched_off = !options.plays(def.family) || def.upheaval && !options.upheavals;
        if is_switched_off || def.needs_a_tunnel && facts.claim.site.is_placer() {
            return 0;
        }
        match (def.odds)(facts) {
            ..=0.0 => 0,
            cause => {
                let row = self.row(facts.rules);
                (10.0 * row.percent * cause / row.per).round().min(1000.0) as u32
            }
        }
    }
}

impl Incident {
    /// Against a strain on the roof, the crew need only stay up for the week that it lasts.
    pub fn stops_the_work(&self) -> bool {
        self.lying_low && (self.phase == Phase::Upon || !self.kind.def().strains)
    }

    /// A band has been seen, and the day of its coming is known.
    pub fn is_a_band_on_its_way(&self) -> bool {
        self.phase == Phase::Sign && self.due.is_some() && self.kind.is_fought()
    }
}

impl IncidentView {
    /// What the player can do about it now.
    pub fn choices(&self, facts: &HazardFacts, defenders: &Defenders) -> Vec<Choice> {
        let is_too_late = self.phase == Phase::Past || facts.claim.stage.is_over();
        let is_quietened = self.kind.opens().is_some() && self.chosen.is_some();
        if is_too_late || is_quietened { Vec::new() } else { (self.kind.def().choices)(facts, self, defenders) }
    }
}
