//! The orders that a campaign does not allow, and those that cannot be given while a party is below.

use super::Order;
use crate::campaign::{Campaign, CompanyOrder};
use crate::delve::DelveOrder;
use crate::delve::deed::Deed;
use crate::rules::people::Job;
use crate::sim::claim::ClaimOrder;
use crate::sim::crew::{CrewOrder, Hiring, WorkerId};
use crate::sim::dues::DuesOrder;
use crate::sim::hazards::Answer;
use crate::sim::openings::OpeningOrder;
use crate::sim::shoring::ShoringOrder;
use crate::sim::trade::TradeOrder;
use crate::sim::{Verdict, refuse};

pub const IT_IS_OVER: &str = "The company's story has ended.";

pub const A_PARTY_IS_BELOW: &str = "A party is below, and the mine's clock keeps pace with it.";

impl Order {
    /// Whether it could take away one of the party, or its way home.
    pub(super) fn must_wait_for_the_party(&self) -> bool {
        matches!(
            self,
            Self::Crew(_, CrewOrder::Dismiss(_))
                | Self::Claim(_, ClaimOrder::Abandon)
                | Self::Answer(_, (_, Answer::WallUp))
                | Self::Opening(_, OpeningOrder::WallUp)
                | Self::Company(
                    CompanyOrder::Send(..)
                        | CompanyOrder::Dismiss(_)
                        | CompanyOrder::GiveUp(_)
                        | CompanyOrder::PayOff
                        | CompanyOrder::Retire
                )
        )
    }
    pub(super) fn must_be_fair_in(&self, campaign: &Campaign) -> Verdict {
        let is_a_miner = |id: &WorkerId| campaign.on_the_roll().any(|miner| miner.worker.id == *id);
        let why = match self {
            Self::Company(CompanyOrder::PlayOn) => return Ok(()),
            // A party that is below when the story ends can still come out.
            Self::Delve(order) if !matches!(order, DelveOrder::SetOut(..) | DelveOrder::Do(Deed::Prevail)) => {
                return Ok(());
            }
            _ if campaign.is_over() => IT_IS_OVER,
            Self::Crew(_, CrewOrder::Hire(Hiring { post, .. }) | CrewOrder::Post(_, post))
                if post.job == Job::Guard =>
            {
                "Guards are kept by the company's orders, or hired from the notice of a fight."
            }
            Self::Dm(..)
            | Self::Dice(_)
            | Self::Answer(_, (_, Answer::Declare(_)))
            | Self::Delve(DelveOrder::Do(Deed::Prevail)) => "A campaign has no DM, and its dice fall as they fall.",
            Self::Trade(_, TradeOrder::Invest(_)) => "The owner has put in all that he had.",
            Self::Crew(_, CrewOrder::Hire(hiring)) if hiring.post.job == Job::Dig => {
                "Miners are scarce. Hire those who ask for work in town."
            }
            Self::Crew(_, CrewOrder::Post(ids, post)) if post.job == Job::Dig && !ids.iter().all(is_a_miner) => {
                "Only the company's miners can dig."
            }
            Self::Crew(_, CrewOrder::Post(ids, post)) if post.job != Job::Dig && ids.iter().any(is_a_miner) => {
                "The company's miners are hired to dig."
            }
            Self::Standing(..) | Self::Dues(_, DuesOrder::Declare(_)) | Self::Shoring(_, ShoringOrder::BuildIn(_)) => {
                "In a campaign that is an order to the whole company."
            }
            Self::Land(_) | Self::Claim(_, ClaimOrder::Abandon) if campaign.venture.is_scenario() => {
                "A scenario is played at its one mine."
            }
            _ => return Ok(()),
        };
        refuse(why)
    }
}
