//! The ruler's surprise inspection.

use super::prelude::*;
use crate::ore::dues::Dues;

pub const HAZARD: HazardDef = HazardDef {
    title: "Inspection",
    cause: "Any charter may bring one, and only a cheat need fear it.",
    odds: |facts| facts.rulers_vigilance(),
    sign: &[
        Gather(&[Creature::Soldier]),
        Show(Setting::Banners),
        When(
            system!(|In(at): In<At>, claims: Claims<&Dues>| claims.get(at.claim).withheld == Gp::ZERO),
            &[
                MoveTo(Place::Camp),
                Report(News::Money, |_| "The ruler's assayer comes unannounced, and finds the books in order.".into()),
                End(Next::Over),
            ],
        ),
        Describe(|_| "The ruler's assayer is on the road with an escort, and will be at the books tomorrow.".into()),
    ],
    choices: |facts, incident, _| {
        [facts.remedy(incident, 0, "Bribe the assayer", "He sees nothing, this time.")]
            .into_iter()
            .chain(facts.come_clean())
            .collect()
    },
    own_answers: &[&[
        Tell(News::Money, |_| "The assayer dines well, and does not open the books.".into()),
        End(Next::Gone),
    ]],
    strike: &[LOOK_FOR_CHEATING],
    ..HazardDef::USUAL
};
