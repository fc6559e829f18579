//! A very clever thief, who has planned his escape.

use super::prelude::*;
use crate::claim::Claim;
use crate::common::rulebook::Rulebook;
use crate::incidents::definition::Step;
use crate::incidents::kind::HazardKind;
use crate::ore::stock::{Fate, Stocks};
use crate::ore::theft::{punish, search_the_bunks};
use crate::people::departures::{Leave, Leaving};
use crate::people::worker::{Crews, MemberItem, TheftState};

pub const HAZARD: HazardDef = HazardDef {
    title: "A thief's escape",
    family: HazardFamily::Theft,
    cause: "A clever hireling who fails his loyalty roll may plan one.",
    sign: &[Show(Setting::Skulker), MoveTo(Place::Camp), Run(system!(pick_the_thief)), UNLESS_HE_CANNOT_GO],
    choices: |facts, _, _| {
        let terms = format!("It costs {} points of everyone's loyalty.", facts.rules.thieves.bunk_search_points);
        vec![Choice::new(Answer::Own(0), "Search the bunks", Gp::ZERO, terms)]
    },
    own_answers: &[&[Run(system!(catch_him)), End(Next::Gone)]],
    strike: &[UNLESS_HE_CANNOT_GO, Run(system!(run_off)), End(Next::Over)],
    ..HazardDef::USUAL
};

/// Ends the incident if the thief has left the mine, is trapped below or is exploring.
const UNLESS_HE_CANNOT_GO: Step = When(
    system!(|In(at): In<At>, mut incidents: IncidentWriter, crews: Crews| thief(at, &mut incidents, &crews).is_none()),
    &[End(Next::Gone)],
);

fn thief<'a, 's>(at: At, incidents: &mut IncidentWriter, crews: &'a Crews<'_, 's>) -> Option<MemberItem<'a, 's>> {
    crews.find(at.claim, incidents.presets(at).who?).ok().filter(MemberItem::can_come_and_go)
}

/// The thief is the cleverest of the crew, unless the presets name one.
fn pick_the_thief(In(at): In<At>, mut incidents: IncidentWriter, crews: Crews, rulebook: Res<Rulebook>) {
    let cleverest = crews
        .at(at.claim)
        .filter(|member| member.worker.is_a_hireling())
        .max_by_key(|member| member.worker.intelligence)
        .map(|member| member.worker.id);
    let presets = incidents.presets(at);
    presets.who = presets.who.or(cleverest);
    let key = if rulebook.is_a_campaign { ", and has had a wax print of the store's key" } else { "" };
    incidents.state(at).text = format!("Someone has been buying boots and asking about the roads{key}.");
}

fn catch_him(In(at): In<At>, mut commands: Commands, mut incidents: IncidentWriter, crews: Crews) {
    let runner = thief(at, &mut incidents, &crews).map(|member| member.entity);
    run_later(&mut commands, punish, (at.claim, runner.into_iter().collect(), "found with a packed bag"));
    run_later(&mut commands, search_the_bunks, at.claim);
}

/// In a campaign he empties part of the store. Otherwise he has only what he has stolen already.
fn run_off(
    In(at): In<At>,
    mut commands: Commands,
    mut context: ShiftContext,
    mut incidents: IncidentWriter,
    mut claims: Claims<(&Claim, &mut Stocks)>,
    (crews, mut thefts): (Crews, Query<&mut TheftState>),
) {
    let Some(thief) = thief(at, &mut incidents, &crews) else { return };
    let (claim, mut stocks) = claims.get_mut(at.claim);
    let loot = if context.rulebook().is_a_campaign {
        stocks.plunder(HazardKind::Runaway.row(context.rules()).share_percent, Fate::Stolen, claim, &mut context)
    } else {
        let held = thefts.get_mut(thief.entity).map(|mut theft| (theft.vein, std::mem::take(&mut theft.loot)));
        let (vein, loot) = held.unwrap_or_default();
        stocks[vein].miss(&loot);
        stocks[vein].has_been_robbed |= !loot.is_empty();
        (!loot.is_empty()).then(|| loot.describe(claim.deposit_of(vein)))
    };
    let loot = loot.map(|loot| format!(", with {loot}")).unwrap_or_default();
    incidents.report(at, News::Theft, format!("{} is gone in the night{loot}.", thief.worker.name), &mut context);
    commands.trigger(Leave { claim: at.claim, workers: vec![thief.entity], why: Leaving::Lost });
}
