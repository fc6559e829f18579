//! Takes the steps that a hazard's definition lists.

use crate::claim::index::Claims;
use crate::claim::{Claim, Stage};
use crate::common::context::{ShiftContext, tell_afterwards};
use crate::common::ids::ClaimId;
use crate::common::journal::News;
use crate::common::running::run;
use crate::hazard_play::course::begin;
use crate::incidents::combat::BandBeaten;
use crate::incidents::definition::{Next, Step, Words};
use crate::incidents::hidden::Presets;
use crate::incidents::incident::{At, Incident, IncidentReader, IncidentView, IncidentWriter};
use crate::incidents::steps::gather_a_band;
use crate::people;
use bevy_ecs::prelude::*;

pub fn take_steps(world: &mut World, at: At, steps: &[Step]) -> Next {
    steps_until_an_end(world, at, steps).unwrap_or(Next::GoesOn)
}

fn steps_until_an_end(world: &mut World, at: At, steps: &[Step]) -> Option<Next> {
    steps.iter().find_map(|step| take_step(world, at, step))
}

/// Returns what becomes of the incident, if this step ends the list.
fn take_step(world: &mut World, at: At, step: &Step) -> Option<Next> {
    match *step {
        Step::Show(setting) => state_of(world, at).setting = setting,
        Step::MoveTo(place) => state_of(world, at).place = place,
        Step::Gather(creatures) => run(world, gather_a_band, (at, creatures, 1.0)),
        Step::GatherExactly(count, creature) => {
            let mut presets = world.get_mut::<Presets>(at.incident)?;
            (presets.count, presets.creature) = (presets.count.or(Some(count)), presets.creature.or(Some(creature)));
            run(world, gather_a_band, (at, &[], 1.0));
        }
        Step::Describe(words) => state_of(world, at).text = words(&view_of(world, at)),
        Step::Tell(news, words) => tell_afterwards(at.claim, news, words(&view_of(world, at)))(world),
        Step::Report(news, words) => run(world, report, (at, news, words, false)),
        Step::ReportMore(news, words) => run(world, report, (at, news, words, true)),
        Step::Change(change) => change(state_of(world, at)),
        Step::Run(system) => {
            people::refresh(world);
            system(world, at);
        }
        Step::When(system, steps) => {
            people::refresh(world);
            return system(world, at).then(|| steps_until_an_end(world, at, steps))?;
        }
        Step::WhenIt(is_so, steps) => {
            return is_so(&view_of(world, at)).then(|| steps_until_an_end(world, at, steps))?;
        }
        Step::Do(steps) => return steps_until_an_end(world, at, steps),
        Step::Begin(kind) => _ = begin(world, at.claim, kind, Presets::default()),
        Step::EndTheMine(stage) => run(world, end_the_mine, (at.claim, stage)),
        Step::End(next) => return Some(next),
    }

    None
}

pub fn take_the_steps_of_defeat(event: On<BandBeaten>, mut commands: Commands) {
    let at = event.0;
    commands.queue(move |world: &mut World| {
        let steps = state_of(world, at).kind.def().beaten;
        take_steps(world, at, steps);
    });
}

pub fn state_of(world: &mut World, at: At) -> &mut Incident {
    world.get_mut::<Incident>(at.incident).expect("an incident's steps are run only while it is under way").into_inner()
}

pub fn view_of(world: &mut World, at: At) -> IncidentView {
    run(world, |In(at): In<At>, incidents: IncidentReader| incidents.view(at), at)
}

fn report(
    In((at, news, words, is_more)): In<(At, News, Words, bool)>,
    mut context: ShiftContext,
    mut incidents: IncidentWriter,
) {
    let text = words(&incidents.view(at));
    if is_more {
        incidents.report_more(at, news, text, &mut context)
    } else {
        incidents.report(at, news, text, &mut context)
    }
}

fn end_the_mine(In((id, stage)): In<(ClaimId, Stage)>, mut context: ShiftContext, mut claims: Claims<&mut Claim>) {
    claims.get_mut(id).end(stage, &mut context);
}
