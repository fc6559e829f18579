//! Selling a great deal at once gets the seller followed home.

use super::*;

pub const THREAT: Threat = Threat {
    title: "Followed home",
    cause: "It comes of selling a big lot at once. Small lots pass unnoticed.",
    odds: |facts| f64::from(facts.takings.biggest_lot >= 1.0 && !facts.way_is_known),
    foretell: |mine, incident| {
        incident.given.count.get_or_insert(1);
        mine.muster_band(incident, &[Creature::Bandit], 1.0);
        incident.text =
            "A stranger has been on the seller's heels since the big sale, and is close to finding the mine.".into();
        Next::GoesOn
    },
    choices: |facts, incident, defenders| {
        let guards = facts
            .against_a_band(incident, defenders, true)
            .into_iter()
            .filter(|choice| choice.answer == Answer::Attack);
        guards
            .chain([facts.remedy(incident, 0, "Lay a false trail", "He follows it, and the mine stays hidden.")])
            .collect()
    },
    answer: |mine, _, _| {
        mine.tell(News::Work, "The stranger is led off into the hills.");
        Next::Gone
    },
    strike: |mine, incident| {
        mine.it.secrecy.known = true;
        mine.tell(News::Peril, "The stranger has seen the mine, and now everyone will know the way.");
        if mine.turns_out(incident, ["he brings friends", "he only talks"]) {
            mine.begin(EventKind::ClaimJumpers, Given::default());
        }
        Next::Gone
    },
    ..Threat::USUAL
};
