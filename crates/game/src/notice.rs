//! A notice to the player, and the remedies that it offers. `notices` finds them.

use crate::Order;
use shiftboss_mountain::leads::LeadId;
use shiftboss_rules::calendar::ShiftNumber;
use shiftboss_rules::campaign::Asset;
use shiftboss_rules::find::Metal;
use shiftboss_rules::named;
use shiftboss_sim::common::ids::{ClaimId, FaceId, GangId, IncidentId, PassageId, VeinId, WorkerId};
use shiftboss_sim::common::places::Spot;
use shiftboss_sim::incidents::incident::Phase;

/// A notice keeps its kind for as long as it lasts, so that it is told only once.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum NoticeKind {
    Trapped,
    /// By its id, and whether it stops the clock.
    Incident(IncidentId, Phase, bool),
    /// By its place among the landmarks, and whether it is stirred up.
    Opening(usize, bool),
    Gorge(FaceId),
    Flooded,
    FoulAir,
    NoEquipment,
    NoDiggers,
    Blocked,
    NoRoom,
    NothingToDig,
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
    Dig,
    Build,
    /// These are things in a mountain's scene.
    Gang(GangId),
    Lead(LeadId),
    Spot(Spot),
}

impl NoticeKind {
    /// Whether this notice stays dismissed even if it ends and recurs.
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

    pub(crate) fn alert(self) -> Alert {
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
pub struct Notice {
    pub claim: ClaimId,
    pub kind: NoticeKind,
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
    /// Whether the remedy is offered but not recommended.
    pub is_doubtful: bool,
}

impl Notice {
    pub fn urged(&self) -> Option<&Remedy> {
        self.remedies.first().filter(|remedy| !remedy.is_doubtful)
    }

    /// Whether time should not run on unless the player has seen it.
    pub fn stops_the_clock(&self) -> bool {
        self.alert == Alert::Pause
    }
}

impl Remedy {
    pub(crate) fn doubtful_if(self, is_doubtful: bool) -> Self {
        Self { is_doubtful, ..self }
    }

    pub(crate) fn on_terms(self, terms: impl Into<String>) -> Self {
        Self { terms: terms.into(), ..self }
    }

    pub(crate) fn new(label: impl Into<String>, orders: impl IntoIterator<Item = Order>) -> Self {
        Self { label: label.into(), terms: String::new(), orders: orders.into_iter().collect(), is_doubtful: false }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Concern {
    /// Holds the last of the workers who died together.
    Death(WorkerId),
    CanPayOff,
    /// Money is short for the payment due in this week.
    Short(u32),
    Missed(u32),
    Audit(ShiftNumber),
    Find(ClaimId),
    /// Miners are idle. If there is anywhere to send them it holds the weeks gone by, so that it is told again each week.
    Idle(Option<u32>),
    /// The crew would do better to move from the first claim to the second.
    BetterElsewhere(ClaimId, ClaimId),
    /// Contracts are on offer that close in this week.
    Contracts(u32),
    /// Holds the offer's id, as do the next two.
    CanBeFilled(u32),
    Applicant(u32),
    ForSale(u32),
    Behind(Metal),
    Tempted(WorkerId),
    Rush(ClaimId),
    CanGrow(Asset),
    NotSearching,
    /// The lender has brought charters, in this quarter.
    Charters(u32),
    /// It holds the last time that there was something new to choose from, so that it is told again then.
    GangIdle(GangId, ShiftNumber),
    /// Fresh signs show that a plan will miss a lead.
    Astray(PassageId, LeadId),
    Strike(VeinId),
    Glut(VeinId),
    Bored(LeadId),
    /// Water stops a gang in this week.
    Flooded(u32),
    Groan(ShiftNumber),
}

impl Concern {
    /// Whether it is good news.
    pub fn is_a_chance(self) -> bool {
        let is_an_offer =
            matches!(self, Self::Contracts(_) | Self::CanBeFilled(_) | Self::Applicant(_) | Self::ForSale(_));
        is_an_offer
            || matches!(
                self,
                Self::Charters(_)
                    | Self::GangIdle(..)
                    | Self::Strike(_)
                    | Self::Glut(_)
                    | Self::Bored(_)
                    | Self::Astray(..)
                    | Self::CanPayOff
                    | Self::Find(_)
                    | Self::BetterElsewhere(..)
            )
    }
}
