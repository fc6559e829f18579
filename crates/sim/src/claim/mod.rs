//! A claim, which is one mine from its find to its end, and the land and weather round it.

pub mod block;
pub mod index;
pub mod land;
pub mod standing_orders;
pub mod weather;

use crate::common::context::ShiftContext;
use crate::common::ids::{ClaimId, VeinId};
use crate::common::journal::News;
use crate::common::order::{OrderResult, refuse};
use crate::common::shared_vec::SharedVec;
use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};
use shiftboss_rules::calendar::ShiftNumber;
use shiftboss_rules::digging::{Rock, Stratum};
use shiftboss_rules::find::{Deposit, Site};
use shiftboss_rules::land::region::Plot;
use shiftboss_rules::land::relief::Relief;
use shiftboss_rules::named;
use shiftboss_rules::trade::WorksSize;

named! {
    Stage {
        Sinking = "sinking",
        Working = "working",
        PlayedOut = "played out",
        RunOut = "run out",
        Barren = "barren",
        Abandoned = "abandoned",
        AtTheLimit = "at the limit",
        Seized = "seized",
        Sold = "sold",
    }
}

impl Stage {
    pub fn is_over(self) -> bool {
        !matches!(self, Self::Sinking | Self::Working)
    }

    pub fn epitaph(self) -> &'static str {
        match self {
            Self::Sinking | Self::Working => "The mine is still at work.",
            Self::PlayedOut => "The last of it has been taken: the mine is played out.",
            Self::RunOut => "No face can go on: the mine has run out.",
            Self::Barren => "The stream holds nothing that can be panned.",
            Self::Abandoned => "The mine is abandoned.",
            Self::Sold => "The claim has been sold.",
            Self::Seized => "The mine is seized, and its people are turned off the land.",
            Self::AtTheLimit => "The workings have reached the limit of 500,000 ft.",
        }
    }
}

named! {
    Tenure { Title = "title", Charter = "charter", Wilderness = "wilderness" }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Smelter {
    pub size: WorksSize,
    pub underground: bool,
    pub vented: bool,
}

impl Smelter {
    pub fn uses_up_the_air(self) -> bool {
        self.underground && !self.vented
    }
}

/// The public facts of a mine. The claim's entity also holds its stock, its dues and so on, as components of their own.
#[derive(Component, Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Claim {
    pub id: ClaimId,
    pub name: String,
    pub site: Site,
    pub plot: Plot,
    /// What was found.
    pub deposit: Deposit,
    /// What each vein that has been struck since holds.
    pub further_deposits: Vec<Deposit>,
    /// From the highest down. Above the first, the rock is the site's.
    pub strata: Vec<Stratum>,
    /// Only a mountain has one.
    pub block: Option<block::Block>,
    pub tenure: Tenure,
    pub ruler_percent: u32,
    /// Decides the scenery and the workers' names. It is independent of the secret seed.
    pub scenery_seed: u64,
    pub stage: Stage,
    pub ended: Option<ShiftNumber>,
    pub crew_paid_off: bool,
    pub equipped: bool,
    pub mules: u32,
    pub has_rails: bool,
    pub has_a_hoist: bool,
    pub smelter: Option<Smelter>,
    pub scatter_tailings: bool,
    /// The names of those who have died here.
    pub dead: SharedVec<String>,
}

impl Claim {
    /// Does nothing to a mine that is over already.
    pub fn end(&mut self, stage: Stage, context: &mut ShiftContext) {
        if !self.stage.is_over() {
            (self.stage, self.ended) = (stage, Some(context.now()));
            context.tell(self.id, News::End, stage.epitaph());
        }
    }

    /// For a mine that had lost its vein, and is to be dug again.
    pub fn reopen(&mut self, context: &mut ShiftContext) {
        (self.stage, self.ended, self.crew_paid_off) = (Stage::Working, None, false);
        context.tell(self.id, News::Work, "The mine is opened again.");
    }

    pub fn deposit_of(&self, vein: VeinId) -> &Deposit {
        vein.index().checked_sub(1).map_or(&self.deposit, |nth| &self.further_deposits[nth])
    }

    /// Of each vein that has been struck, the find first.
    pub fn deposits(&self) -> impl Iterator<Item = (VeinId, &Deposit)> + Clone {
        (0..).map(VeinId).zip([&self.deposit].into_iter().chain(&self.further_deposits))
    }

    pub fn has_stones(&self) -> bool {
        self.deposits().any(|(_, deposit)| deposit.ore().is_none())
    }

    /// A floor that lies just on top of a stratum is in the rock above.
    pub fn rock_at(&self, height_ft: f64) -> Rock {
        let above = self.strata.iter().take_while(|stratum| stratum.depth.get() < -height_ft - 1e-6);
        above.last().map_or(self.site.rock, |stratum| stratum.rock)
    }

    /// A mine can still be dug and searched after its vein has ended, but not once it has been given up, sold or seized.
    pub fn must_be_diggable(&self) -> OrderResult {
        let has_only_lost_its_vein = matches!(self.stage, Stage::PlayedOut | Stage::RunOut);
        if has_only_lost_its_vein && !self.site.is_placer() { Ok(()) } else { self.must_have_a_tunnel() }
    }

    /// The ground that a vein can run out of. A deep site has none.
    pub fn surface(&self) -> Option<Relief> {
        (!self.site.deep).then_some(self.plot.relief)
    }

    /// Whether this open mine still needs its equipment. A placer needs none.
    pub fn lacks_equipment(&self) -> bool {
        !self.equipped && !self.site.is_placer() && !self.stage.is_over()
    }

    /// It is over, and its crew has still to be paid off.
    pub fn is_winding_up(&self) -> bool {
        self.stage.is_over() && !self.crew_paid_off
    }

    pub fn must_be_open(&self) -> OrderResult {
        if self.stage.is_over() { refuse(self.stage.epitaph()) } else { Ok(()) }
    }

    pub fn must_have_a_tunnel(&self) -> OrderResult {
        if self.site.is_placer() { refuse("A placer has no tunnel.") } else { self.must_be_open() }
    }
}
