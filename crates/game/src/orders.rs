//! The parts of an [`Order`](crate::Order).

pub use shiftboss_campaign::order::CompanyOrder;
pub use shiftboss_delve::DelveOrder;
pub use shiftboss_delve::deed::Deed;
pub use shiftboss_delve::drafting::{MOST_IN_A_HOARD, MOST_LEVELS, MOST_SQUARES_A_SIDE, PlaceDraft, must_be_playable};
pub use shiftboss_delve::drawn::PlaceEdit;
pub use shiftboss_delve::party::Toll;
pub use shiftboss_delve::recruits::Outfit;
pub use shiftboss_mountain::gangs::GangOrder;
pub use shiftboss_mountain::order::MountainOrder;
pub use shiftboss_sim::common::dice::DiceOrder;
pub use shiftboss_sim::digging::ClaimOrder;
pub use shiftboss_sim::digging::fitting_out::FixtureOrder;
pub use shiftboss_sim::digging::planning::PlanOrder;
pub use shiftboss_sim::dm::DmOrder;
pub use shiftboss_sim::dm::corrections::Correction;
pub use shiftboss_sim::dm::drawing::Drawing;
pub use shiftboss_sim::dm::party::PartyOrder;
pub use shiftboss_sim::foreman::orders::ManagementOrder;
pub use shiftboss_sim::founding::prospecting::LandOrder;
pub use shiftboss_sim::incidents::choices::Answer;
pub use shiftboss_sim::ore::dues::DuesOrder;
pub use shiftboss_sim::ore::secrecy::SecrecyOrder;
pub use shiftboss_sim::ore::trade::TradeOrder;
pub use shiftboss_sim::people::hiring::{CrewOrder, Hiring};
pub use shiftboss_sim::roof::shoring::ShoringOrder;
pub use shiftboss_sim::water::WaterOrder;
pub use shiftboss_sim::workings::surveying::{
    Design, Destination, Leg, Outset, PassageEnd, Surveyed, Surveyor, Undiggable, outside_the_wall,
};
