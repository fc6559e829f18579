//! What the panels remember between frames. None of it is part of the game.

use crate::panels::context::PanelContext;
use bevy::prelude::Resource;
use bevy::utils::TypeIdMap;
use bevy_egui::egui::Ui;
use shiftboss_game::PlayersView;
use shiftboss_game::views::{BayId, FaceId, GangId, LeadId, WorkerId};
use shiftboss_rules::named;
use std::any::{Any, TypeId};

named! {
Tab { Company = "Company", Town = "Town", Miners = "Miners", Charts = "Charts", Mine = "Mine", Dig = "Dig", Crew = "Crew", Shoring = "Shoring", Trade = "Trade", Claim = "Claim", Orders = "Orders", Ledger = "Ledger", Rolls = "Rolls",
Table = "Table", Party = "Party", Steer = "Steer", Values = "Values", Dice = "Dice", Build = "Build" }}

impl Tab {
    /// A solo game has five panels. This is the one that holds this tab as a section, or else the tab itself.
    pub fn panel_in(self, known: &PlayersView) -> Self {
        match self {
            _ if known.campaign.is_none() => self,
            Self::Charts | Self::Orders | Self::Ledger | Self::Rolls => Self::Company,
            Self::Miners => Self::Crew,
            Self::Mine | Self::Shoring if known.mountain.is_some() => Self::Build,
            Self::Shoring | Self::Trade | Self::Claim => Self::Mine,
            _ => self,
        }
    }

    /// Outside a solo game. The last row is the DM's.
    pub fn row(self) -> usize {
        [Self::Mine, Self::Claim, Self::Table].iter().filter(|first| self >= **first).count()
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Selection {
    Worker(WorkerId),
    /// A 10-ft length, with its set if it has one and the section that it is part of.
    Length(BayId),
    /// The rest are only on a mountain.
    Lead(LeadId),
    Gang(GangId),
    Face(FaceId),
    Applicants,
}

/// A modal dialog. The clock is paused while it is open.
pub trait Dialog: Send + Sync {
    /// Returns whether the dialog should close.
    fn show(&mut self, ui: &Ui, panel: &mut PanelContext) -> bool;

    /// Whether it needs frames to go on coming, though nobody touches anything.
    fn is_at_work(&self) -> bool {
        false
    }
}

/// What has been typed or picked and not yet ordered. Each panel keeps it in a type of its own.
#[derive(Default)]
pub struct Forms(TypeIdMap<Box<dyn Any + Send + Sync>>);

impl Forms {
    pub fn get<Form: Any + Default + Send + Sync>(&mut self) -> &mut Form {
        let form = self.0.entry(TypeId::of::<Form>()).or_insert_with(|| Box::<Form>::default());
        form.downcast_mut().expect("a form is kept under its own type")
    }
}

#[derive(Resource, Default)]
pub struct PanelState {
    /// The open tab. `None` hides the side panel.
    pub tab: Option<Tab>,
    pub selection: Option<Selection>,
    pub forms: Forms,
    pub dialog: Option<Box<dyn Dialog>>,
    pub menu_is_open: bool,
}

impl PanelState {
    pub fn open(&mut self, dialog: impl Dialog + 'static) {
        self.dialog = Some(Box::new(dialog));
    }

    pub fn pauses_the_game(&self) -> bool {
        self.menu_is_open || self.dialog.is_some()
    }
}
