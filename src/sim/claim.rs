//! A claim: one mine, from its find to its end.

use super::crew::WorkerId;
use super::finishing::Smelter;
use super::journal::News;
use super::muster::Roster;
use super::office::Office;
use super::rescue::Caught;
use super::workings::{Face, Passage};
use super::{Refusal, Verdict, refuse};
use crate::land::region::Plot;
use crate::land::relief::Relief;
use crate::rules::calendar::ShiftNumber;
use crate::rules::find::{Deposit, Site};
use crate::rules::named::named;
use crate::rules::units::ManWeeks;
use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct ClaimId(pub u32);

impl ClaimId {
    /// For the rolls, money and news of a campaign that belong to no one mine.
    pub const COMPANY: Self = Self(u32::MAX);
}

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
            Self::RunOut => "Neither face can go on: the mine has run out.",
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

/// Why nobody works in a passage. The shaft's closes the whole mine, a placer too.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Closure {
    Held,
    LyingLow,
    Flooded,
    FoulAir,
    WalledUp,
    /// By the owner's order, for fear of what it has opened.
    Abandoned,
}

/// What anyone can know of a mine.
#[derive(Component, Clone, Debug, PartialEq, Serialize, Deserialize)]
#[require(Roster)]
pub struct Claim {
    pub id: ClaimId,
    pub name: String,
    pub site: Site,
    pub plot: Plot,
    pub deposit: Deposit,
    pub tenure: Tenure,
    pub ruler_percent: u32,
    /// Decides the scenery and the workers' names. It owes nothing to the secret seed.
    pub scenery_seed: u64,
    pub stage: Stage,
    pub ended: Option<ShiftNumber>,
    pub crew_paid_off: bool,
    pub equipped: bool,
    pub mules: u32,
    pub smelter: Option<Smelter>,
    pub scatter_tailings: bool,
    pub dead: Vec<String>,
    pub closed: BTreeSet<(Passage, Closure)>,
    /// Those of the crew who have gone into some place with a party.
    #[serde(default, skip_serializing_if = "BTreeSet::is_empty")]
    pub delving: BTreeSet<WorkerId>,
}

impl Claim {
    pub fn end(&mut self, stage: Stage, roster: &mut Roster, office: &mut Office) {
        self.stage = stage;
        self.ended = Some(office.now());
        roster.tear_up();
        office.tell(self.id, News::End, stage.epitaph());
    }

    /// What shuts this passage, or the shaft that leads to it.
    pub fn closure(&self, passage: Passage) -> Option<Closure> {
        self.closed.iter().find(|(shut, _)| [Passage::Shaft, passage].contains(shut)).map(|(_, why)| *why)
    }

    /// Returns whether that is a change.
    pub fn set_closed(&mut self, passage: Passage, why: Closure, closed: bool, roster: &mut Roster) -> bool {
        let changed = if closed { self.closed.insert((passage, why)) } else { self.closed.remove(&(passage, why)) };
        if changed {
            roster.tear_up();
        }
        changed
    }

    /// The ground that a vein can run out of. A deep site has none.
    pub fn surface(&self) -> Option<Relief> {
        (!self.site.deep).then_some(self.plot.relief)
    }

    /// Panning needs none.
    pub fn lacks_equipment(&self) -> bool {
        !self.equipped && !self.site.is_placer() && !self.stage.is_over()
    }

    pub fn is_walled_up(&self, face: Face) -> bool {
        self.closed.contains(&(face.drift(), Closure::WalledUp))
    }

    pub fn must_be_open(&self) -> Verdict {
        if self.stage.is_over() { refuse(self.stage.epitaph()) } else { Ok(()) }
    }
}

/// How much work the vein holds, which is secret, and how much has been done.
#[derive(Component, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Life {
    pub total: ManWeeks,
    pub worked: ManWeeks,
}

impl Life {
    pub fn left(self) -> ManWeeks {
        self.total - self.worked
    }
}

/// The claim with this id, among the rows of a query that starts with `Claim`.
pub fn find<C: std::ops::Deref<Target = Claim>, Rest>(
    id: ClaimId,
    claims: impl IntoIterator<Item = (C, Rest)>,
) -> Result<(C, Rest), Refusal> {
    claims.into_iter().find(|(claim, _)| claim.id == id).map_or_else(|| refuse("There is no such mine."), Ok)
}

pub fn one_has_just_ended(claims: Query<&Claim>) -> bool {
    claims.iter().any(|claim| claim.stage.is_over() && !claim.crew_paid_off)
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum ClaimOrder {
    ScatterTailings(bool),
    Abandon,
}

pub fn obey(
    In((id, order)): In<(ClaimId, ClaimOrder)>,
    mut office: Office,
    claims: Query<(&mut Claim, &mut Roster)>,
    caught: Query<&super::crew::Worker, With<Caught>>,
) -> Verdict {
    let (mut claim, mut roster) = find(id, claims)?;
    claim.must_be_open()?;
    match order {
        ClaimOrder::ScatterTailings(scatter) => {
            claim.scatter_tailings = scatter;
            roster.tear_up();
        }
        ClaimOrder::Abandon if caught.iter().any(|worker| worker.claim == id) => {
            return refuse("People are still trapped below.");
        }
        ClaimOrder::Abandon => claim.end(Stage::Abandoned, &mut roster, &mut office),
    }
    Ok(())
}
