//! What every panel is given.

pub mod ordering_form;
pub mod state;

use crate::audience::Audience;
use crate::panels::context::state::{PanelState, Selection, Tab};
use crate::scene::diorama::Diorama;
use crate::scene::rig::Rig;
use crate::session::Session;
use crate::settings::preferences::Preferences;
use crate::settings::quality::Quality;
use shiftboss_game::notices::Destination;
use shiftboss_game::orders::CompanyOrder;
use shiftboss_game::views::{BayId, CampaignView, ClaimId, MineView, Spot};
use shiftboss_game::{Order, PlayersView, View};
use shiftboss_rules::campaign::Venture;
use shiftboss_rules::named::Named;
use shiftboss_rules::own_creatures::working_races;
use shiftboss_rules::people::Race;
use shiftboss_rules::units::Feet;

pub enum Exit {
    ToFile(std::path::PathBuf),
    ToTitle,
    ToNewGame,
    /// With this venture chosen.
    ToNewCampaign(Venture),
    Quit,
}

/// What every panel reads and acts on, for one frame.
pub struct PanelContext<'a> {
    pub view: &'a View,
    pub session: &'a mut Session,
    pub state: &'a mut PanelState,
    pub quality: &'a Quality,
    pub preferences: &'a mut Preferences,
    pub audience: &'a mut Audience,
    pub diorama: &'a Diorama,
    pub rig: &'a mut Rig,
    pub leave: Option<Exit>,
    pub wants_a_file: bool,
}

impl<'a> PanelContext<'a> {
    pub fn known(&self) -> &'a PlayersView {
        &self.view.known
    }

    pub fn mine(&self) -> &'a MineView {
        self.view.known.mine()
    }

    pub fn campaign(&self) -> Option<&'a CampaignView> {
        self.view.known.campaign.as_deref()
    }

    /// What can be put to work. Only a DM has the burrowers and his own creatures.
    pub fn races(&self) -> Vec<Race> {
        if self.view.secrets.is_some() { working_races(self.view.creatures()) } else { Race::ALL.to_vec() }
    }

    pub fn tell_the_company(&mut self, order: CompanyOrder) {
        self.session.give([Order::Company(order)]);
    }

    pub fn open(&mut self, tab: Tab) {
        (self.state.tab, self.session.map_is_open) = (Some(tab), false);
    }

    /// The pen takes the scene's clicks, so it is put away.
    fn select(&mut self, selection: Selection) {
        self.state.selection = Some(selection);
        self.state.tab = self.state.tab.map(|tab| if tab == Tab::Dig { Tab::Company } else { tab });
    }

    pub fn go(&mut self, to: Destination) {
        match to {
            Destination::Mine(claim) => self.session.go_to(claim),
            Destination::Map => self.session.map_is_open = true,
            Destination::Company => self.open(Tab::Company),
            Destination::Town => self.open(Tab::Town),
            Destination::Miners => self.open(Tab::Crew),
            Destination::Orders => self.open(Tab::Orders),
            Destination::Dig => self.open(Tab::Dig),
            Destination::Build => self.open(Tab::Build),
            Destination::Gang(gang) => self.select(Selection::Gang(gang)),
            Destination::Lead(lead) => self.select(Selection::Lead(lead)),
            Destination::Spot(spot) => {
                let at = spot.at.min(self.mine().passage(spot.passage).dug - Feet::hundredths(1)).max(Feet::ZERO);
                self.select(Selection::Length(BayId::at(Spot { at, ..spot })));
            }
        }
    }

    /// Gives an order to this mine, as in `panel.order(Order::Trade, TradeOrder::SellNow)`.
    pub fn order<Kind>(&mut self, to: fn(ClaimId, Kind) -> Order, order: Kind) {
        self.session.give([to(self.mine().claim.id, order)]);
    }

    pub fn tabs(&self) -> &'static [Tab] {
        match () {
            _ if self.known().mountain.is_some() => &[Tab::Company, Tab::Town, Tab::Crew, Tab::Build, Tab::Dig],
            _ if self.campaign().is_some() => &[Tab::Company, Tab::Town, Tab::Crew, Tab::Mine, Tab::Dig],
            _ => {
                &Tab::ALL
                    [Tab::Mine as usize..=if self.view.secrets.is_some() { Tab::Dice } else { Tab::Rolls } as usize]
            }
        }
    }
}
