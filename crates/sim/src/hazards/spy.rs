//! The ruler's spy in the crew. Nobody knows of him until he has something to tell.

use super::prelude::*;
use crate::ore::dues::Dues;
use crate::people::departures::{Leave, Leaving};
use crate::people::worker::{Crews, TheftState};
use bevy_ecs::entity::Entity;

pub const HAZARD: HazardDef = HazardDef {
    title: "The ruler's spy",
    cause: "Any charter may bring one, and only a cheat need fear him.",
    odds: |facts| facts.rulers_vigilance(),
    sign: &[
        When(system!(plant_one_and_keep_quiet), &[End(Next::Gone)]),
        Show(Setting::Skulker),
        MoveTo(Place::Camp),
        Describe(|_| "Someone has been at the tally by night, and is only waiting for a day off to go to town.".into()),
    ],
    choices: |facts, incident, _| {
        let catch = facts.remedy(incident, 0, "Pay to have him named", "He is turned off before he can talk.");
        [catch].into_iter().chain(facts.come_clean()).collect()
    },
    own_answers: &[&[Run(system!(dismiss_the_spies)), End(Next::Gone)]],
    strike: &[
        When(
            system!(|In(at): In<At>, crews: Crews, thefts: Query<&TheftState>| spies(at, &crews, thefts).is_empty()),
            &[End(Next::Gone)],
        ),
        LOOK_FOR_CHEATING,
    ],
    ..HazardDef::USUAL
};

/// The spies in the crew, except any who are trapped below.
fn spies(at: At, crews: &Crews, thefts: Query<&TheftState>) -> Vec<Entity> {
    let free = crews.at(at.claim).filter(|member| member.caught.is_none()).map(|member| member.entity);
    free.filter(|worker| thefts.get(*worker).is_ok_and(|theft| theft.spy)).collect()
}

/// Makes someone a spy if nobody is. Returns whether there is no sign of it: a new spy gives none, and nor does one at
/// an honest mine, unless the sheet has called for the event.
fn plant_one_and_keep_quiet(
    In(at): In<At>,
    mut context: ShiftContext,
    mut incidents: IncidentWriter,
    claims: Claims<&Dues>,
    (crews, mut thefts): (Crews, Query<&mut TheftState>),
) -> bool {
    let is_new = spies(at, &crews, thefts.as_readonly()).is_empty();
    let crew: Vec<_> =
        crews.at(at.claim).filter(|member| member.worker.is_a_hireling()).map(|member| member.entity).collect();
    if is_new
        && !crew.is_empty()
        && let Ok(mut theft) = thefts.get_mut(context.dice(at.claim).one_of(&crew))
    {
        theft.spy = true;
    }
    crew.is_empty() || !incidents.presets(at).scripted && (is_new || claims.get(at.claim).withheld == Gp::ZERO)
}

fn dismiss_the_spies(
    In(at): In<At>,
    mut commands: Commands,
    mut context: ShiftContext,
    crews: Crews,
    thefts: Query<&TheftState>,
) {
    let workers = spies(at, &crews, thefts);
    for spy in crews.among(&workers) {
        context.tell(at.claim, News::Crew, format!("{} was the ruler's spy, and is turned off.", spy.worker.name));
    }
    commands.trigger(Leave { claim: at.claim, workers, why: Leaving::Lost });
}
