//! Exploring what the miners break into, on a clock of rounds and turns.
//!
//! A [`Dungeon`](dungeon::Dungeon) is the truth, and is secret. A [`Chart`] is the party's own map of it, and an
//! [`Expedition`] is the party as it stands. Whatever is offered, advised or drawn comes from those two alone.

// A Bevy system names all its data in its parameters.
#![allow(clippy::type_complexity)]

pub mod advice;
pub mod bots;
pub mod building;
pub mod chart;
pub mod deed;
pub mod drafting;
pub mod drawn;
pub mod dungeon;
pub mod expedition;
pub mod grid;
pub mod hollows;
pub mod in_the_mine;
mod journey;
pub mod offers;
pub mod one_page;
mod open_places;
pub mod party;
mod play;
pub mod recruits;
pub mod routes;
mod shapes;
pub mod sketch;
pub mod snare;
pub mod standalone;
pub mod truth;
mod validation;

use bevy_ecs::prelude::*;
use chart::Chart;
use drawn::DrawnPlaces;
use dungeon::Dungeon;
use expedition::Expedition;
pub use journey::{DelveOrder, apply};
pub use play::{Bearing, Bearings};
use recruits::Guild;
use recruits::LaidUp;
use serde::{Deserialize, Serialize};
use shiftboss_rules::Rules;
use shiftboss_rules::calendar::ShiftNumber;
use shiftboss_sim::workings::landmarks::OpeningId;

/// A place that a party has been into.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Visited {
    pub opening: OpeningId,
    pub dungeon: Dungeon,
    pub chart: Chart,
    pub bearings: Bearings,
}

/// All that a game holds of the places below. Much of it is secret.
#[derive(Resource, Clone, Debug, Default, PartialEq)]
pub struct Delving {
    pub visited: Vec<Visited>,
    /// The current expedition, or an ended one that has not been closed yet.
    pub expedition: Option<Expedition>,
    pub guild: Guild,
    pub laid_up: LaidUp,
    pub drawn: DrawnPlaces,
}

/// All that the players know of the places below.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct DelvingView {
    pub expedition: Option<Expedition>,
    pub charts: Vec<(OpeningId, Chart)>,
    pub guild: Guild,
    pub laid_up: LaidUp,
}

/// An expedition as its members know it.
#[derive(Clone, Copy)]
pub struct Known<'a> {
    pub expedition: &'a Expedition,
    pub chart: &'a Chart,
    pub rules: &'a Rules,
}

impl Delving {
    pub fn is_under_way(&self) -> bool {
        self.expedition.as_ref().is_some_and(|it| it.ending.is_none())
    }

    /// How many shifts the mine must play to have kept pace with the party.
    pub fn shifts_due(&self, now: ShiftNumber) -> u32 {
        self.expedition.as_ref().map_or(0, |it| it.shift_reached().0.saturating_sub(now.0))
    }

    pub fn known<'a>(&'a self, rules: &'a Rules) -> Option<Known<'a>> {
        let it = self.expedition.as_ref()?;
        Some(Known { expedition: it, chart: &self.visit_to(it.opening)?.chart, rules })
    }

    pub fn view(&self) -> DelvingView {
        let charts = self.visited.iter().map(|visited| (visited.opening, visited.chart.clone()));
        DelvingView {
            expedition: self.expedition.clone(),
            charts: charts.collect(),
            guild: self.guild,
            laid_up: self.laid_up.clone(),
        }
    }

    fn visit_to(&self, opening: OpeningId) -> Option<&Visited> {
        self.visited.iter().find(|visited| visited.opening == opening)
    }
}

impl DelvingView {
    pub fn chart_of(&self, opening: OpeningId) -> Option<&Chart> {
        self.charts.iter().find(|(id, chart)| *id == opening && !chart.cells.is_empty()).map(|(_, chart)| chart)
    }

    pub fn known<'a>(&'a self, rules: &'a Rules) -> Option<Known<'a>> {
        let it = self.expedition.as_ref()?;
        Some(Known { expedition: it, chart: self.chart_of(it.opening)?, rules })
    }
}

#[cfg(test)]
mod tests;
