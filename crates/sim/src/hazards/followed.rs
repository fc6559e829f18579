//! Selling a great deal at once gets the seller followed home.

use super::prelude::*;
use crate::incidents::kind::HazardKind;
use crate::ore::secrecy::Secrecy;

pub const HAZARD: HazardDef = HazardDef {
    title: "Followed home",
    cause: "It comes of selling a big lot at once. Small lots pass unnoticed.",
    odds: |facts| f64::from(facts.last_week.biggest_lot >= 1.0 && !facts.way_is_known),
    sign: &[
        GatherExactly(1, Creature::Bandit),
        Describe(|_| {
            "A stranger has been on the seller's heels since the big sale, and is close to finding the mine.".into()
        }),
    ],
    choices: |facts, incident, defenders| {
        let guards = facts
            .against_a_band(incident, defenders, true)
            .into_iter()
            .filter(|choice| choice.answer == Answer::Attack);
        guards
            .chain([facts.remedy(incident, 0, "Lay a false trail", "He follows it, and the mine stays hidden.")])
            .collect()
    },
    own_answers: &[&[Tell(News::Work, |_| "The stranger is led off into the hills.".into()), End(Next::Gone)]],
    strike: &[
        Tell(News::Peril, |_| "The stranger has seen the mine, and now everyone will know the way.".into()),
        Run(system!(|In(at): In<At>, mut claims: Claims<&mut Secrecy>| claims.get_mut(at.claim).known = true)),
        When(system!(brings_friends), &[Begin(HazardKind::ClaimJumpers)]),
        End(Next::Gone),
    ],
    ..HazardDef::USUAL
};

fn brings_friends(In(at): In<At>, mut context: ShiftContext, incidents: IncidentReader) -> bool {
    turns_out(&incidents.view(at), ["he brings friends", "he only talks"], &mut context)
}
