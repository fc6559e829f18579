//! What needs the player: why work has stopped, what threatens, and the orders that would mend it.

mod affairs;
mod company;
mod openings;
mod work;

pub use company::Concern;

use super::{Order, PlayersView};
use crate::rules::named::named;
use crate::sim::claim::ClaimId;
use crate::sim::hazards::Phase;
use crate::sim::muster::Idleness;
use crate::sim::view::MineView;
use crate::sim::workings::Face;

/// A trouble keeps its kind for as long as it lasts, so that it is told only once.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    Trapped,
    /// By its id, and whether it stops the clock.
    Incident(u32, Phase, bool),
    /// By its place among the landmarks, and whether it is stirred up.
    Opening(usize, bool),
    Gorge(Face),
    Flooded,
    FoulAir,
    NoEquipment,
    NoDiggers,
    Blocked,
    NoRoom,
    Unpaid,
    NobodyShoring,
    NoHelper,
    NoTimber,
    NoShorer,
    NoTunnel,
    NoWorks,
    NoSmelterHand,
    NoFuel,
    Seepage,
    Thieving,
    Hurt,
    Company(Concern),
}

named! {
    /// How much of the player's attention something asks for.
    Alert { Pause = "pauses the game", Flag = "flagged", Note = "noted" }
}

/// Where a click on an alert goes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Destination {
    Mine(ClaimId),
    Company,
    Town,
    Miners,
    Orders,
    Map,
}

impl Kind {
    /// Whether it stays put away even if it ends and comes back.
    pub fn is_told_only_once(self) -> bool {
        matches!(
            self,
            Self::Opening(_, false)
                | Self::Company(
                    Concern::CanBeFilled(_)
                        | Concern::Applicant(_)
                        | Concern::Short(_)
                        | Concern::CanPayOff
                        | Concern::CanGrow(_)
                )
        )
    }

    fn alert(self) -> Alert {
        let stops_work = matches!(
            self,
            Self::NoEquipment | Self::NoDiggers | Self::Unpaid | Self::NoTimber | Self::Flooded | Self::FoulAir
        );
        if stops_work || matches!(self, Self::Trapped | Self::Incident(.., true) | Self::Gorge(_)) {
            Alert::Pause
        } else {
            Alert::Flag
        }
    }
}

#[derive(Clone, Debug)]
pub struct Trouble {
    pub claim: ClaimId,
    pub kind: Kind,
    pub alert: Alert,
    pub destination: Destination,
    pub title: Option<&'static str>,
    pub text: String,
    /// The likeliest first.
    pub remedies: Vec<Remedy>,
}

#[derive(Clone, Debug)]
pub struct Remedy {
    pub label: String,
    /// What it costs or risks, if the label does not say.
    pub terms: String,
    pub orders: Vec<Order>,
    /// It is on offer, and is not to be urged.
    pub is_doubtful: bool,
}

impl Trouble {
    pub fn urged(&self) -> Option<&Remedy> {
        self.remedies.first().filter(|remedy| !remedy.is_doubtful)
    }
    /// Whether time should not run on unless the player has seen it.
    pub fn stops_the_clock(&self) -> bool {
        self.alert == Alert::Pause
    }
}

impl Remedy {
    fn doubtful_if(self, is_doubtful: bool) -> Self {
        Self { is_doubtful, ..self }
    }
    fn on_terms(self, terms: impl Into<String>) -> Self {
        Self { terms: terms.into(), ..self }
    }
    fn new(label: impl Into<String>, orders: impl IntoIterator<Item = Order>) -> Self {
        Self { label: label.into(), terms: String::new(), orders: orders.into_iter().collect(), is_doubtful: false }
    }
}

/// One mine's troubles, most pressing first.
pub fn troubles_at(view: &PlayersView, mine: &MineView) -> Vec<Trouble> {
    let survey = Survey { view, mine };
    let mut found: Vec<_> = survey.trapped().into_iter().chain(survey.incidents()).collect();
    if !mine.claim.stage.is_over() && !mine.affairs.perils.deserted {
        let of_the_work = [
            survey.gorge(Face::One),
            survey.gorge(Face::Two),
            survey.water(),
            survey.foul_air(),
            survey.no_equipment(),
            survey.no_diggers(),
            survey.blocked(),
            survey.no_room(),
            survey.unpaid(),
            survey.nobody_shoring(),
            survey.no_helper(),
            survey.no_timber(),
            survey.no_use(Idleness::NoShorer, Kind::NoShorer, "no shorer or smelter on that watch needs help"),
            survey.no_use(Idleness::NoTunnel, Kind::NoTunnel, "a placer has only panning and guarding to do"),
            survey.no_use(Idleness::NoWorks, Kind::NoWorks, "there is no smelter to work, or no stone to cut"),
            survey.idle_smelter(),
            survey.thieving(),
            survey.hurt(),
        ];
        found.extend(of_the_work.into_iter().flatten().chain(survey.openings()));
    }
    found.sort_by_key(|trouble| trouble.alert);
    found
}

/// Those of every mine and of the company, most pressing first, and among those the mine that is being looked at.
pub fn all_troubles(view: &PlayersView) -> Vec<Trouble> {
    let mut found: Vec<_> = view.mines.iter().flat_map(|mine| troubles_at(view, mine)).collect();
    found.sort_by_key(|trouble| trouble.claim != view.focus);
    match view.campaign.as_deref() {
        Some(campaign) if campaign.is_over() => found.clear(),
        Some(campaign) => found.extend(company::concerns(view, campaign)),
        None => {}
    }
    found.sort_by_key(|trouble| trouble.alert);
    found
}

/// Those of the mine that is being looked at.
pub fn troubles(view: &PlayersView) -> Vec<Trouble> {
    troubles_at(view, view.mine())
}

struct Survey<'a> {
    view: &'a PlayersView,
    mine: &'a MineView,
}

impl Survey<'_> {
    /// Miners cannot be had for the asking in one, and nor can the owner's money.
    fn is_a_campaign(&self) -> bool {
        self.view.campaign.is_some()
    }
    fn trouble(
        &self,
        kind: Kind,
        text: impl Into<String>,
        remedies: impl IntoIterator<Item = Remedy>,
    ) -> Option<Trouble> {
        Some(Trouble {
            claim: self.mine.claim.id,
            kind,
            alert: kind.alert(),
            destination: Destination::Mine(self.mine.claim.id),
            title: None,
            text: text.into(),
            remedies: remedies.into_iter().collect(),
        })
    }
}
