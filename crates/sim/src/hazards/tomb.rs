//! A burial ground, and the dead that wake when it is opened.

use super::prelude::*;
use crate::common::books::Account;
use crate::incidents::kind::HazardKind;
use crate::workings::landmarks::{Landmarks, Mood};
use crate::workings::obstacles::{Closure, Closures, set_closed};

pub const HAZARD: HazardDef = HazardDef {
    title: "A burial ground",
    family: HazardFamily::Monsters,
    cause: "Each foot of new ground may hide one. Bones and cut stone show first.",
    takes: &["face", "hit_dice", "creature", "count", "outcome"],
    needs_a_tunnel: true,
    in_the_rock: true,
    odds: |facts| facts.new_ground(),
    sign: &[
        Show(Setting::Tomb),
        Describe(|it| format!("The spoil from {} has bones in it, and stones that someone has cut.", it.passage_name)),
    ],
    choices: |facts, incident, defenders| {
        let priest =
            facts.remedy(incident, 0, "Send for a priest", "The dead are laid to rest, and he keeps the grave goods.");
        facts.against_any_band(incident, defenders).into_iter().chain([priest]).chain(facts.wall_up(incident)).collect()
    },
    own_answers: &[&[
        Tell(News::Fight, |_| "A priest lays the dead to rest, and takes their goods for his temple.".into()),
        Run(system!(seal_it)),
        End(Next::Gone),
    ]],
    strike: &[
        Gather(&[Creature::Skeleton, Creature::Skeleton, Creature::Ghoul]),
        Report(News::Peril, |it| {
            format!("The picks break into a tomb at the end of {}. {}.", it.passage_name, it.who_does("wakes", "wake"))
        }),
        BREAK_IN,
    ],
    beaten: &[Run(system!(sell_the_grave_goods))],
    ..HazardDef::USUAL
};

/// With nothing left to fear, a face that was given up is taken up again.
fn seal_it(In(at): In<At>, incidents: IncidentReader, mut claims: Claims<(&mut Landmarks, &mut Closures)>) {
    let (incident, (mut landmarks, mut closures)) = (incidents.view(at), claims.get_mut(at.claim));
    let opened = landmarks.0.iter_mut().filter(|landmark| incident.holds_the_way_into(**landmark));
    opened.for_each(|landmark| landmark.mood = Mood::Sealed);
    set_closed(&mut closures, incident.passage(), Closure::Abandoned, false);
}

fn sell_the_grave_goods(In(at): In<At>, mut context: ShiftContext, mut incidents: IncidentWriter) {
    let goods =
        Gp::new(HazardKind::Tomb.row(context.rules()).gp * context.dice(at.claim).one_of(&[1.0, 2.0, 3.0, 4.0]));
    context.enter(at.claim, Account::Sales, "Grave goods", goods);
    incidents.report_more(at, News::Strike, format!("The grave goods sell for {goods}."), &mut context);
}
