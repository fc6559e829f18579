//! The orders that a campaign does not allow, and those that cannot be given while a party is below.

use super::Order;
use bevy_ecs::prelude::*;
use shiftboss_campaign::company::Company;
use shiftboss_campaign::miners::Miner;
use shiftboss_campaign::order::CompanyOrder;
use shiftboss_delve::DelveOrder;
use shiftboss_delve::deed::Deed;
use shiftboss_rules::people::{Job, Race};
use shiftboss_sim::common::dice::{DiceOrder, RollOverride};
use shiftboss_sim::common::ids::WorkerId;
use shiftboss_sim::common::order::{OrderResult, refuse};
use shiftboss_sim::common::running::run_alone;
use shiftboss_sim::digging::ClaimOrder;
use shiftboss_sim::digging::fitting_out::FixtureOrder;
use shiftboss_sim::digging::planning::PlanOrder;
use shiftboss_sim::dm::DmOrder;
use shiftboss_sim::dm::corrections::Correction;
use shiftboss_sim::dm::party::PartyOrder;
use shiftboss_sim::founding::prospecting::LandOrder;
use shiftboss_sim::hazard_play::openings::OpeningOrder;
use shiftboss_sim::incidents::choices::Answer;
use shiftboss_sim::ore::dues::DuesOrder;
use shiftboss_sim::ore::trade::TradeOrder;
use shiftboss_sim::people::hiring::{CrewOrder, Hiring};
use shiftboss_sim::people::worker::Worker;
use shiftboss_sim::roof::shoring::ShoringOrder;

pub const CAMPAIGN_OVER_MESSAGE: &str = "The company's story has ended.";

pub const A_PARTY_IS_BELOW: &str = "A party is below, and the mine's clock keeps pace with it.";

impl Order {
    /// Whether this order could remove a party member or block the party's way home.
    pub(super) fn must_wait_for_the_party(&self) -> bool {
        matches!(
            self,
            Self::Crew(_, CrewOrder::Dismiss(_))
                | Self::Claim(_, ClaimOrder::Abandon)
                | Self::Answer(_, (_, Answer::WallUp))
                | Self::Opening(_, OpeningOrder::WallUp)
                | Self::Dm(
                    _,
                    DmOrder::Draw(_)
                        | DmOrder::Party(PartyOrder::Remove(_) | PartyOrder::Edit(..))
                        | DmOrder::Correct(Correction::BringBack(_))
                )
                | Self::Company(
                    CompanyOrder::Send(..)
                        | CompanyOrder::Dismiss(_)
                        | CompanyOrder::GiveUp(_)
                        | CompanyOrder::PayOff
                        | CompanyOrder::Retire
                )
        )
    }
    /// Whether it rolls dice or uncovers a secret as soon as it is given.
    pub(super) fn tempts_fate(&self) -> bool {
        matches!(self, Self::Delve(_) | Self::Dice(_) | Self::Answer(_, (_, Answer::Attack | Answer::ArmTheMiners)))
    }

    fn why_not_on_a_mountain(&self) -> Option<&'static str> {
        Some(match self {
            Self::Land(LandOrder::Prospect(..))
            | Self::Claim(..)
            | Self::Dues(..)
            | Self::Secrecy(..)
            | Self::SeekAcrossTheGorge(..)
            | Self::Company(CompanyOrder::Send(..) | CompanyOrder::GiveUp(_) | CompanyOrder::Petition(_)) => {
                "The mountain is the company's one claim, and is held by clear title."
            }
            Self::Trade(..) | Self::Company(CompanyOrder::SellEverything) => {
                "On a mountain, ore goes to contracts, to the town or to the dealer."
            }
            Self::Water(..)
            | Self::Fixture(_, FixtureOrder::Use(..))
            | Self::Company(CompanyOrder::Buy(_) | CompanyOrder::Policy(_)) => {
                "On a mountain, what is needed is built where you place it."
            }
            Self::Crew(_, CrewOrder::Post(..)) | Self::Plan(_, PlanOrder::PutOn(..) | PlanOrder::CallOff(_)) => {
                "On a mountain, work is given to a gang."
            }
            Self::Crew(_, CrewOrder::Hire(hiring)) if hiring.post.job != Job::Help => {
                "On a mountain, only rescuers are hired by the day."
            }
            _ => return None,
        })
    }

    pub(super) fn must_be_fair_in_a_campaign(&self, world: &mut World) -> OrderResult {
        let on_the_roll =
            |miners: Query<&Worker, With<Miner>>| miners.iter().map(|worker| worker.id).collect::<Vec<_>>();
        let (miners, campaign) = (run_alone(world, on_the_roll), world.resource::<Company>());
        let is_a_miner = |id: &WorkerId| miners.contains(id);
        let why = match self {
            Self::Company(CompanyOrder::PlayOn) => return Ok(()),
            // A party that is below when the story ends can still come out.
            Self::Delve(DelveOrder::Close) => return Ok(()),
            Self::Delve(DelveOrder::Do(deed)) if *deed != Deed::Prevail => return Ok(()),
            Self::Dice(DiceOrder::Override(_, RollOverride::BrokenOff)) => return Ok(()),
            _ if campaign.is_over() => CAMPAIGN_OVER_MESSAGE,
            _ if campaign.venture.is_a_mountain()
                && let Some(why) = self.why_not_on_a_mountain() =>
            {
                why
            }
            Self::Crew(_, CrewOrder::Hire(Hiring { post, .. }) | CrewOrder::Post(_, post))
                if post.job == Job::Guard =>
            {
                "Guards are kept by the company's orders, or hired from the notice of a fight."
            }
            Self::Dm(..)
            | Self::Dice(_)
            | Self::Answer(_, (_, Answer::Declare(_)))
            | Self::Plan(_, PlanOrder::AddMagic(_))
            | Self::Delve(DelveOrder::Do(Deed::Prevail) | DelveOrder::Record(_) | DelveOrder::Draw(_)) => {
                "A campaign has no DM, and its dice fall as they fall."
            }
            Self::Crew(_, CrewOrder::Hire(Hiring { race: Race::Creature(_), .. })) => "No such creature is for hire.",
            Self::Trade(_, TradeOrder::Invest(_)) => "The owner has put in all that he had.",
            Self::Crew(_, CrewOrder::Hire(hiring)) if hiring.post.job == Job::Dig => {
                "Miners are scarce. Hire those who ask for work in town."
            }
            Self::Plan(_, PlanOrder::HireFor(..)) => "Miners are scarce. Hire those who ask for work in town.",
            Self::Plan(_, PlanOrder::PutOn(_, ids)) if !ids.iter().all(is_a_miner) => {
                "Only the company's miners can dig."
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
            Self::Land(LandOrder::Prospect(..)) | Self::Claim(_, ClaimOrder::Abandon)
                if campaign.venture.is_scenario() =>
            {
                "A scenario is played at its one mine."
            }
            _ => return Ok(()),
        };
        refuse(why)
    }
}
