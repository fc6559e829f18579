//! The ruler's surprise inspection.

use super::*;

pub const THREAT: Threat = Threat {
    title: "Inspection",
    cause: "Any charter may bring one, and only a cheat need fear it.",
    odds: |facts| facts.rulers_vigilance(),
    foretell: |mine, incident| {
        mine.muster_band(incident, &[Creature::Soldier], 1.0);
        incident.setting = Setting::Banners;
        if mine.it.dues.withheld == Gp::ZERO {
            incident.place = Place::Camp;
            mine.report(incident, News::Money, "The ruler's assayer comes unannounced, and finds the books in order.");
            return Next::Over;
        }
        incident.text = "The ruler's assayer is on the road with an escort, and will be at the books tomorrow.".into();
        Next::GoesOn
    },
    choices: |facts, incident, _| {
        [facts.remedy(incident, 0, "Bribe the assayer", "He sees nothing, this time.")]
            .into_iter()
            .chain(facts.come_clean())
            .collect()
    },
    answer: |mine, _, _| {
        mine.tell(News::Money, "The assayer dines well, and does not open the books.");
        Next::Gone
    },
    strike: |mine, incident| mine.look_for_cheating(incident, "The assayer"),
    ..Threat::USUAL
};
