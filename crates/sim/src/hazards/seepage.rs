//! The workings go down to the water table or, by a sheet's event, it rises into them.

use super::prelude::*;
use crate::water::{Water, WaterTable};
use crate::workings::network::{Network, Networks};
use crate::workings::passages::Workings;
use shiftboss_rules::units::Feet;

const RISE_FT: f64 = 10.0;

pub const HAZARD: HazardDef = HazardDef {
    title: "Seepage",
    family: HazardFamily::Water,
    cause: "It begins when the workings go down to the water table.",
    takes: &["head_ft"],
    needs_a_tunnel: true,
    sign: &[Show(Setting::Spring), Run(system!(start_to_seep)), End(Next::Over)],
    ..HazardDef::USUAL
};

fn start_to_seep(
    In(at): In<At>,
    mut context: ShiftContext,
    mut incidents: IncidentWriter,
    mut claims: Claims<(&Workings, &mut WaterTable, &mut Water)>,
    networks: Networks,
) {
    let ((workings, mut table, mut water), presets) = (claims.get_mut(at.claim), incidents.presets(at));
    if presets.scripted {
        let risen = (networks.of(workings).deepest_ft() + presets.head_ft.unwrap_or(RISE_FT)).min(0.0);
        table.0 = Some(table.0.map_or(risen, |old| old.max(risen)));
        water.table_ft = table.0;
    }
    let text = format!(
        "The walls begin to run: the water table lies {} down.",
        Feet::new(-water.table_ft.unwrap_or_default())
    );
    incidents.report(at, News::Water, text, &mut context);
}
