//! The workings go down to the water table or, by a sheet's event, it rises into them.

use super::*;
use crate::rules::units::Feet;

const RISE_FT: f64 = 10.0;

pub const THREAT: Threat = Threat {
    title: "Seepage",
    family: Hazard::Water,
    cause: "It begins when the workings go down to the water table.",
    takes: &["head_ft"],
    needs_a_tunnel: true,
    foretell,
    ..Threat::USUAL
};

fn foretell(mine: &mut Mine, incident: &mut Incident) -> Next {
    if incident.given.scripted {
        let risen = (mine.it.workings.deepest_ft() + incident.given.head_ft.unwrap_or(RISE_FT)).min(0.0);
        mine.it.hidden.water_table_ft = Some(mine.it.hidden.water_table_ft.map_or(risen, |old| old.max(risen)));
        mine.it.water.table_ft = mine.it.hidden.water_table_ft;
    }
    let depth = Feet::new(-mine.it.water.table_ft.unwrap_or_default());
    incident.setting = Setting::Spring;
    mine.report(incident, News::Water, format!("The walls begin to run: the water table lies {depth} down."));
    Next::Over
}
