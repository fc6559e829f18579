//! What a click in the scene lands on.

use crate::panels::common::stage::SceneArea;
use crate::panels::context::PanelContext;
use crate::panels::context::state::Selection;
use bevy::math::Vec3;
use bevy_egui::egui::Pos2;

/// What is under the pointer. A worker wins over the tunnel behind him; otherwise the nearest wins.
pub fn pick(panel: &PanelContext, stage: SceneArea, pointer: Pos2) -> Option<Selection> {
    let hit = |(selection, point, radius_ft): (Selection, Vec3, f32)| {
        let miss = stage.project(panel.rig, point).filter(|_| panel.rig.slice.holds(point.y))?.distance(pointer);
        (miss < (radius_ft * stage.foot(panel.rig, point)).max(7.0)).then_some((selection, miss))
    };
    let nearer = |a: &(Selection, f32), b: &(Selection, f32)| a.1.total_cmp(&b.1);
    let workers = panel.diorama.figures.iter().map(|&(id, at)| (Selection::Worker(id), at, 2.6));
    let layout = &panel.diorama.layout;
    let lengths = panel.diorama.mine().passage_ids().flat_map(|passage| {
        let across = panel.diorama.mine().passage(passage).size.bays_across();
        let bays = (0..).map(move |place| panel.diorama.mine().passage(passage).bay(place));
        bays.take_while(move |bay| (bay.start().get() as f32) < layout.shown(passage))
            .map(move |bay| (Selection::Length(bay), layout.middle_of_a_bay(bay, across), 7.5))
    });
    workers
        .filter_map(hit)
        .min_by(nearer)
        .or_else(|| lengths.filter_map(hit).min_by(nearer))
        .map(|(selection, _)| selection)
}
