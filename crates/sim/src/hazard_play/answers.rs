//! Carries out the player's answer to an incident, and the guards' standing order to attack.

use crate::claim::index::Claims;
use crate::common::context::ShiftContext;
use crate::common::ids::{ClaimId, IncidentId};
use crate::common::journal::News;
use crate::common::order::{OrderResult, Refusal, refuse};
use crate::common::running::run;
use crate::hazard_play::course::{conclude, strike};
use crate::hazard_play::step_runner::{state_of, take_steps};
use crate::incidents::choices::Answer;
use crate::incidents::combat::Combat;
use crate::incidents::defenders::Garrisons;
use crate::incidents::definition::Step::*;
use crate::incidents::definition::{Next, system};
use crate::incidents::facts::FactReader;
use crate::incidents::hidden::Presets;
use crate::incidents::incident::{At, Incident, IncidentReader, Phase};
use crate::incidents::kind::HazardKind;
use crate::ore::dues;
use crate::ore::dues::{Dues, DuesOrder, Levy};
use crate::people::hiring::{Hire, Hiring, must_have_room_for};
use crate::people::worker::Post;
use crate::roof::shoring::shore_everything;
use crate::workings::landmarks::wall_up;
use bevy_ecs::prelude::*;
use shiftboss_rules::people::{Job, Race};

/// Guards attack by standing order at this chance of winning.
const WORTH_ATTACKING: u32 = 70;

pub fn apply(In((claim, id, answer)): In<(ClaimId, IncidentId, Answer)>, world: &mut World) -> OrderResult {
    let at = run(world, check_and_pay, (claim, id, answer))?;
    let next = carry_out(world, at, answer)?;
    conclude(world, at, next);
    Ok(())
}

/// Refuses an answer that is not on offer, or that the purse cannot pay for.
fn check_and_pay(
    In((claim, id, answer)): In<(ClaimId, IncidentId, Answer)>,
    mut context: ShiftContext,
    facts: FactReader,
    incidents: IncidentReader,
    garrisons: Garrisons,
) -> Result<At, Refusal> {
    let Some((at, _)) = incidents.at(claim).find(|(_, it)| it.id == id && it.phase != Phase::Past) else {
        return refuse("That is over.");
    };
    let incident = incidents.view(at);
    if matches!(answer, Answer::Declare(_)) && incident.band.is_some() && incident.kind.is_fought() {
        return Ok(at);
    }
    let choices = incident.choices(&facts.of(claim), &garrisons.defenders(claim));
    let Some(choice) = choices.into_iter().find(|choice| choice.answer == answer) else {
        return refuse("That cannot be done now.");
    };
    match answer {
        // It is paid for as the order to own up always is.
        Answer::ComeClean => return Ok(at),
        Answer::HireGuards(more) => must_have_room_for(more, &garrisons.crews)?,
        _ => {}
    }
    context.buy(claim, choice.label, choice.price).map(|()| at)
}

fn carry_out(world: &mut World, at: At, answer: Answer) -> Result<Next, Refusal> {
    let Incident { kind, phase, .. } = *state_of(world, at);
    let over_if = |won| if won { Next::Over } else { Next::GoesOn };
    Ok(match answer {
        Answer::Attack => over_if(run(world, attack, (at, false))),
        Answer::ArmTheMiners => {
            state_of(world, at).miners_armed = true;
            over_if(phase == Phase::Upon && run(world, attack, (at, true)))
        }
        Answer::HireGuards(more) => {
            world.trigger(Hire(at.claim, Hiring::of(more, Race::Human, Post::of(Job::Guard))));
            world.flush();
            Next::GoesOn
        }
        Answer::LieLow => take_steps(world, at, &[Change(|it| it.lying_low = true)]),
        Answer::ShoreEverything => {
            run(world, shore_everything, at.claim);
            Next::GoesOn
        }
        Answer::Declare(won) if phase == Phase::Sign => {
            world.entity_mut(at.incident).entry::<Presets>().and_modify(|mut presets| presets.won = Some(won));
            strike(world, at)
        }
        Answer::Declare(won) => {
            state_of(world, at).text.clear();
            over_if(run(
                world,
                |In((at, won)): In<(At, bool)>, mut combat: Combat| combat.conclude(at, won, 0),
                (at, won),
            ))
        }
        Answer::PayOff => take_steps(
            world,
            at,
            &[Tell(News::Money, |it| format!("{} paid to go away.", it.who_does("is", "are"))), End(Next::Gone)],
        ),
        Answer::Pact => take_steps(world, at, &[Run(system!(swear_a_pact)), End(Next::Gone)]),
        Answer::WallUp => {
            let passage = state_of(world, at).passage();
            run(world, wall_up, (at.claim, passage));
            Next::Gone
        }
        Answer::ComeClean => run(world, dues::apply, (at.claim, DuesOrder::ComeClean)).map(|()| Next::Gone)?,
        Answer::Own(nth) => match take_steps(world, at, kind.def().own_answers[usize::from(nth)]) {
            Next::Gone if phase == Phase::Sign && quieten_a_drawn_place(world, at, nth) => Next::GoesOn,
            next => next,
        },
    })
}

/// If the sign is of a place that the DM has drawn, this remedy only keeps things from coming out of it. Returns whether it is.
fn quieten_a_drawn_place(world: &mut World, at: At, remedy: u8) -> bool {
    let Some(mut presets) = world.get_mut::<Presets>(at.incident).filter(|presets| presets.is_drawn) else {
        return false;
    };
    presets.is_quiet = true;
    let incident = state_of(world, at);
    incident.chosen = Some(remedy);
    incident.text += " Nothing stirs there now.";
    true
}

fn attack(In((at, with_miners)): In<(At, bool)>, mut combat: Combat) -> bool {
    combat.attack(at, with_miners)
}

fn swear_a_pact(In(at): In<At>, mut context: ShiftContext, incidents: IncidentReader, mut claims: Claims<&mut Dues>) {
    let incident = incidents.view(at);
    let (percent, pact_with) =
        (incident.kind.row(context.rules()).share_percent, incident.band.map(|band| band.creature));
    let to = format!("the {}", pact_with.map_or("band".into(), |creature| creature.plural()));
    context.tell(at.claim, News::Money, format!("A pact is sworn with {to}, for {percent}% of each sale."));
    claims.get_mut(at.claim).levies.push(Levy { to, percent, pact_with });
}

/// Whether the guards can go out against it: it holds part of the mine, or is following the seller.
pub fn is_in_the_guards_reach(incident: &Incident) -> bool {
    incident.holds.is_some() || incident.kind == HazardKind::Followed && incident.phase == Phase::Sign
}

/// The guards attack the band, if they are likely to win.
pub fn attack_by_standing_order(world: &mut World, at: At) {
    let attack = |In(at): In<At>, mut combat: Combat| {
        combat.guards_have_a_chance_of(WORTH_ATTACKING, at) && combat.attack(at, false)
    };
    if run(world, attack, at) {
        conclude(world, at, Next::Over);
    }
}
