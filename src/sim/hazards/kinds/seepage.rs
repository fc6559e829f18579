//! The water table rises into the workings. Unscripted, seepage begins only when they go down to it.

use super::*;

const RISE_FT: f64 = 10.0;

pub const THREAT: Threat = Threat {
    title: "Seepage",
    family: Hazard::Water,
    cause: "It begins when the workings go down to the water table.",
    takes: &["head_ft"],
    needs_a_tunnel: true,
    foretell: |mine, incident| {
        let table = (mine.it.workings.deepest_ft() + incident.given.head_ft.unwrap_or(RISE_FT)).min(0.0);
        mine.it.hidden.water_table_ft = Some(mine.it.hidden.water_table_ft.map_or(table, |old| old.max(table)));
        incident.setting = Setting::Spring;
        mine.report(incident, News::Water, "The ground water rises, and the walls begin to run.");
        Next::Over
    },
    ..Threat::USUAL
};
