//! A gate to another plane. Something comes through it far more often than miners go.

use super::prelude::*;
use crate::common::context::Clock;
use crate::incidents::hidden::Presets;
use crate::people::assignments::Assignments;
use crate::people::departures::Kill;

const MOST_WHO_GO: usize = 2;

pub const HAZARD: HazardDef = HazardDef {
    title: "A gate",
    family: HazardFamily::Monsters,
    cause: "Each foot of new ground may hide one. The rock grows warm first.",
    takes: &["face", "hit_dice", "creature", "count", "outcome"],
    upheaval: true,
    needs_a_tunnel: true,
    in_the_rock: true,
    odds: |facts| facts.new_ground(),
    sign: &[
        Show(Setting::Gate),
        Describe(|it| {
            format!("The end of {} is hot to the touch, and hums. Light shows in its cracks.", it.passage_name)
        }),
    ],
    choices: |facts, incident, defenders| {
        let seal = facts.remedy(incident, 0, "Hire a wizard to seal it", "Whatever has come through goes back.");
        facts.against_any_band(incident, defenders).into_iter().chain([seal]).chain(facts.wall_up(incident)).collect()
    },
    own_answers: &[&[Tell(News::Fight, |_| "A wizard seals the gate.".into()), End(Next::Gone)]],
    strike: &[
        Report(News::Peril, |it| {
            format!("The picks uncover a gate to a plane of fire, at the end of {}.", it.passage_name)
        }),
        When(
            system!(something_comes_through),
            &[
                Gather(&[Creature::FireElemental]),
                ReportMore(News::Peril, |it| format!("{} through.", it.who_does("steps", "step"))),
                BREAK_IN,
                End(Next::GoesOn),
            ],
        ),
        Run(system!(draw_in_the_nearest)),
        ReportMore(News::Peril, |_| "It takes whoever is nearest, and goes dark.".into()),
        End(Next::Over),
    ],
    ..HazardDef::USUAL
};

/// Whether a band comes through the gate. Always true if the presets describe a band.
fn something_comes_through(In(at): In<At>, mut context: ShiftContext, mut incidents: IncidentWriter) -> bool {
    let Presets { creature, count, hit_dice, won, .. } = *incidents.presets(at);
    creature.is_some()
        || count.or(hit_dice).is_some()
        || won.is_some()
        || turns_out(incidents.state(at), ["something comes through", "it draws miners in"], &mut context)
}

fn draw_in_the_nearest(
    In(at): In<At>,
    mut commands: Commands,
    clock: Res<Clock>,
    incidents: IncidentReader,
    claims: Claims<&Assignments>,
) {
    let mut nearest = claims.get(at.claim).diggers_at(incidents.view(at).passage(), clock.0);
    nearest.truncate(MOST_WHO_GO);
    commands.trigger(Kill::by(["is drawn through the gate", "are drawn through the gate"], at.claim, nearest));
}
