//! A bulette, drawn by the noise, which comes up between the crew and the way out.

use super::prelude::*;
use crate::claim::Claim;
use crate::common::places::Spot;
use crate::incidents::combat::Combat;
use crate::people::assignments::Assignments;
use crate::people::rescue::{corner, let_out};
use crate::people::worker::MemberItem;
use crate::roof::cave_in::Roof;
use crate::workings::network::{Network, Networks};
use crate::workings::passages::Workings;
use shiftboss_rules::units::Feet;
use shiftboss_rules::words::count;

const BEHIND_THE_FACE: Feet = Feet::whole(32);
/// The numbers of this hazard's `Answer::Own` choices.
const BAIT: u8 = 0;
const RUN: u8 = 1;

pub const HAZARD: HazardDef = HazardDef {
    title: "Bulette",
    family: HazardFamily::Monsters,
    cause: "It follows the noise of digging, and loses interest in a silent mine.",
    takes: &["face", "outcome"],
    needs_a_tunnel: true,
    odds: |facts| facts.last_week.dug.get(),
    sign: &[
        GatherExactly(1, Creature::Bulette),
        Show(Setting::Burrow),
        Describe(|it| {
            format!("Something huge is circling in the rock around {}, closer at each blow of a pick.", it.passage_name)
        }),
    ],
    choices,
    own_answers: &[
        &[Tell(News::Fight, |_| "The bulette takes the mule, and is gone.".into()), End(Next::Gone)],
        &[Run(system!(run_past_it))],
    ],
    strike: &[
        Run(system!(undermine)),
        WhenIt(
            |it| it.lying_low,
            &[Tell(News::Fight, |_| "The bulette hears nothing more, and wanders off.".into()), End(Next::Gone)],
        ),
        When(system!(burst_in_and_be_beaten), &[End(Next::Over)]),
    ],
    leave: &[
        Run(system!(run_past_it)),
        Tell(News::Fight, |_| "The bulette has had enough, and swims away through the rock.".into()),
    ],
    ..HazardDef::USUAL
};

fn choices(facts: &HazardFacts, incident: &IncidentView, defenders: &Defenders) -> Vec<Choice> {
    if incident.phase == Phase::Sign {
        return facts.lie_low(incident, "Down tools and keep silent").into_iter().collect();
    }
    let bait = facts.remedy(incident, BAIT, "Drive a mule in as bait", "It takes the mule, and goes.");
    let run = Choice::new(Answer::Own(RUN), "Have them run past it", Gp::ZERO, "It gets one bite.");
    let run = Some(run).filter(|_| incident.chosen.is_none());
    [bait].into_iter().chain(run).chain(facts.against_a_band(incident, defenders, true)).collect()
}

fn undermine(
    In(at): In<At>,
    mut context: ShiftContext,
    mut incidents: IncidentWriter,
    mut claims: Claims<(&Claim, &mut Roof)>,
) {
    let (claim, mut roof) = claims.get_mut(at.claim);
    let points = undermining(incidents.view(at).band, incidents.presets(at), context.rules());
    if let Some(added) = roof.add_strain(points, claim, &context) {
        context.tell(at.claim, News::Strain, format!("The bulette has undermined the workings: {added}."));
    }
}

/// Returns whether the guards beat it. If not, it holds the passage and corners the diggers.
fn burst_in_and_be_beaten(
    In(at): In<At>,
    mut combat: Combat,
    claims: Claims<(&Workings, &Assignments)>,
    networks: Networks,
) -> bool {
    let (workings, assignments) = claims.get(at.claim);
    let face = networks.of(workings).end_of(combat.incidents.state(at).passage());
    let diggers = assignments.diggers_at(face.passage, combat.context.now());
    let spot = Spot { at: (face.at - BEHIND_THE_FACE).max(Feet::ZERO), ..face };
    combat.incidents.state(at).place = Place::Below(spot);
    let cut_off = (!diggers.is_empty()).then(|| format!(", between {} and the way out", count(diggers.len(), "miner")));
    let text =
        format!("A bulette bursts in {}{}.", networks.of(workings).place_in_words(spot), cut_off.unwrap_or_default());
    combat.incidents.report(at, News::Peril, text, &mut combat.context);
    let is_beaten = combat.confront(at);
    if !is_beaten {
        let incident = combat.incidents.state(at);
        (incident.holds, incident.chosen) = (Some(face.passage), diggers.is_empty().then_some(RUN));
        run_later(&mut combat.commands, corner, (diggers, face));
    }
    is_beaten
}

fn run_past_it(In(at): In<At>, mut combat: Combat) {
    let cornered = || combat.garrisons.crews.at(at.claim).filter(MemberItem::is_cornered);
    let runners: Vec<_> = cornered().map(|member| member.entity).collect();
    if combat.incidents.state(at).chosen.replace(RUN).is_none() && !runners.is_empty() {
        cornered().for_each(|member| let_out(member, &mut combat.commands));
        combat.incidents.report(at, News::Peril, "The miners run past the bulette.", &mut combat.context);
        combat.maul(at, &runners);
    }
}
