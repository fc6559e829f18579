//! What needs the player: why work has stopped, what threatens, and the orders that would mend it.

mod affairs;
mod work;

use super::{Order, PlayersView};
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
}

impl Kind {
    /// Whether time should not run on unless the player has seen it.
    pub fn stops_the_clock(self) -> bool {
        let stops_work = matches!(
            self,
            Self::NoEquipment | Self::NoDiggers | Self::Unpaid | Self::NoTimber | Self::Flooded | Self::FoulAir
        );
        stops_work || matches!(self, Self::Trapped | Self::Incident(.., true) | Self::Gorge(_))
    }
}

#[derive(Clone, Debug)]
pub struct Trouble {
    pub claim: ClaimId,
    pub kind: Kind,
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
}

impl Remedy {
    fn new(label: impl Into<String>, orders: impl IntoIterator<Item = Order>) -> Self {
        Self { label: label.into(), terms: String::new(), orders: orders.into_iter().collect() }
    }
}

/// One mine's troubles, most pressing first.
pub fn troubles_at(view: &PlayersView, mine: &MineView) -> Vec<Trouble> {
    let survey = Survey { view, mine };
    let mut found: Vec<_> = survey.trapped().into_iter().chain(survey.incidents()).collect();
    if !mine.claim.stage.is_over() {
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
        found.extend(of_the_work.into_iter().flatten());
    }
    found.sort_by_key(|trouble| !trouble.kind.stops_the_clock());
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
    fn trouble(
        &self,
        kind: Kind,
        text: impl Into<String>,
        remedies: impl IntoIterator<Item = Remedy>,
    ) -> Option<Trouble> {
        Some(Trouble {
            claim: self.mine.claim.id,
            kind,
            title: None,
            text: text.into(),
            remedies: remedies.into_iter().collect(),
        })
    }
}
