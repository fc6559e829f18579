//! A gate to another plane. Something comes through it far more often than miners go.

use super::prelude::*;
use crate::incidents::hidden::Presets;
use crate::people::assignments::Assignments;
use crate::people::departures::GoMissing;
use crate::people::worker::Crews;
use crate::workings::landmarks::Landmarks;
use shiftboss_rules::words::agree;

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
        Run(system!(find_where_it_leads)),
        Report(News::Peril, |it| {
            let plane = if leads_below(it) { "the lower planes" } else { "a plane of fire" };
            format!("The picks uncover a gate to {plane}, at the end of {}.", it.passage_name)
        }),
        When(
            system!(something_comes_through),
            &[
                WhenIt(leads_below, &[Gather(&[Creature::Fiend])]),
                WhenIt(|it| !leads_below(it), &[Gather(&[Creature::FireElemental])]),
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

fn leads_below(incident: &IncidentView) -> bool {
    incident.setting == Setting::LowerGate
}

fn find_where_it_leads(
    In(at): In<At>,
    mut context: ShiftContext,
    mut incidents: IncidentWriter,
    mut claims: Claims<&mut Landmarks>,
) {
    let setting = match incidents.presets(at).creature {
        Some(Creature::Fiend) => Setting::LowerGate,
        Some(Creature::FireElemental) => Setting::Gate,
        _ => context.dice(at.claim).one_of(&[Setting::Gate, Setting::LowerGate]),
    };
    incidents.state(at).setting = setting;
    claims.get_mut(at.claim).0.last_mut().into_iter().for_each(|gate| gate.setting = setting);
}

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
    mut context: ShiftContext,
    incidents: IncidentReader,
    claims: Claims<&Assignments>,
    crews: Crews,
) {
    let mut nearest = claims.get(at.claim).diggers_at(incidents.view(at).passage(), context.now());
    nearest.truncate(MOST_WHO_GO);
    if !nearest.is_empty() {
        let (names, are) = (crews.names_of(&nearest), agree(nearest.len(), "is", "are"));
        context.tell(at.claim, News::Peril, format!("{names} {are} drawn through the gate, and {are} missing."));
        commands.trigger(GoMissing { claim: at.claim, workers: nearest });
    }
}
