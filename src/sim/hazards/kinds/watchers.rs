//! The ruler's watchers, who count the loads from a distance.

use super::*;

pub const THREAT: Threat = Threat {
    title: "Watchers",
    cause: "They come to a mine that has cheated the ruler, and see less of a hidden one.",
    odds: |facts| facts.cheats_peril() * facts.exposed(),
    foretell: |mine, incident| {
        incident.given.count.get_or_insert(2);
        mine.muster_band(incident, &[Creature::Soldier], 1.0);
        incident.text = "Men in the ruler's colours lie up on the rise all day, counting the loads.".into();
        Next::GoesOn
    },
    choices: |facts, incident, _| {
        facts.lie_low(incident, "Give them nothing to count").into_iter().chain(facts.come_clean()).collect()
    },
    strike: |mine, incident| {
        incident.place = Place::Outskirts;
        if incident.lying_low {
            mine.tell(News::Work, "The watchers see an idle mine, and go home.");
            return Next::Gone;
        }
        mine.look_for_cheating(incident, "The watchers' count")
    },
    ..Threat::USUAL
};
