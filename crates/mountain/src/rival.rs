//! The rival's tunnel, on a contested mountain. He goes by the signs that the player has, so it gives nothing away.

use crate::generation::Geology;
use crate::hidden::HiddenRock;
use crate::leads::{Lead, LeadId, LeadState};
use crate::mountain::Mountain;
use bevy_ecs::prelude::*;
use glam::DVec3;
use serde::{Deserialize, Serialize};
use shiftboss_campaign::company::Company;
use shiftboss_campaign::rivals::RivalId;
use shiftboss_rules::Rules;
use shiftboss_sim::common::context::ShiftContext;
use shiftboss_sim::common::ids::ClaimId;
use shiftboss_sim::common::journal::News;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct RivalMine {
    /// From its mouth in the valley. It is never empty.
    pub line: Vec<[f64; 3]>,
    pub toward: Option<LeadId>,
    /// He works the last vein that he took until this week's end.
    pub busy_until: u32,
}

impl RivalMine {
    pub(crate) fn from_the_valley(geology: &Geology) -> Self {
        let (relief, height_ft) = (geology.relief, geology.relief.foot_ft() / 2.0);
        let east = |feet: f64| feet * libm::sin(relief.toward_deg.to_radians());
        let line = [0.0, 40.0].map(|inward| [east(relief.daylight_ft(height_ft) - inward), 0.0, height_ft]).into();
        Self { line, toward: None, busy_until: 0 }
    }

    pub fn end(&self) -> DVec3 {
        self.line[self.line.len() - 1].into()
    }

    /// Until he has this lead's vein, if he is making for it.
    pub fn weeks_to(&self, lead: &Lead, rules: &Rules) -> Option<u32> {
        let weeks = self.end().distance(lead.place()) / f64::from(rules.rival_mine.ft_per_week.max(1));
        (self.toward == Some(lead.id)).then_some((weeks.ceil() as u32).max(1))
    }
}

pub(crate) fn dig_for_a_week(
    mut context: ShiftContext,
    company: Res<Company>,
    mut mountain: ResMut<Mountain>,
    mut rock: ResMut<HiddenRock>,
) {
    let (week, rule, name) = (context.now().week(), &context.rules().rival_mine, company.rival(RivalId::First));
    let Mountain { rival: Some(rival), leads, .. } = &mut *mountain else { return };
    if week < rival.busy_until {
        return;
    }
    let distance = |lead: &&Lead| lead.place().distance(rival.end());
    let veins = leads.iter().filter(|lead| lead.state == LeadState::Open && lead.hint.ware().is_some());
    let kept = veins.clone().find(|lead| Some(lead.id) == rival.toward);
    let Some(lead) = kept.or_else(|| veins.min_by(|one, other| distance(one).total_cmp(&distance(other)))) else {
        return;
    };
    let (id, goal, ware) = (lead.id, lead.place(), lead.hint.cause());
    let end = rival.end().move_towards(goal, rule.ft_per_week.into());
    if rival.toward.replace(id) == Some(id) {
        rival.line.pop();
    } else {
        context.tell(
            ClaimId::COMPANY,
            News::Town,
            format!("{name} turns its tunnel toward the {ware} that you know of."),
        );
    }
    rival.line.push(end.to_array());
    if end == goal {
        rock.causes.retain(|cause| cause.lead != Some(id));
        (leads[id.index()].state, rival.toward, rival.busy_until) = (LeadState::Lost, None, week + rule.weeks);
        context.tell(ClaimId::COMPANY, News::Town, format!("{name} is first to the {ware}, and it is lost to you."));
    }
}
