//! What a click in the scene lands on.

use crate::panels::common::stage::SceneArea;
use crate::panels::context::PanelContext;
use crate::panels::context::state::Selection;
use bevy::math::Vec3;
use bevy_egui::egui::Pos2;
use shiftboss_game::views::BayId;

/// What is under the pointer. A worker wins over the tunnel behind him; otherwise the nearest wins.
pub fn pick(panel: &PanelContext, stage: SceneArea, pointer: Pos2) -> Option<Selection> {
    let hit = |(selection, point, radius_ft): (Selection, Vec3, f32)| {
        let miss = stage.project(panel.rig, point)?.distance(pointer);
        (miss < (radius_ft * stage.foot(panel.rig, point)).max(7.0)).then_some((selection, miss))
    };
    let nearer = |a: &(Selection, f32), b: &(Selection, f32)| a.1.total_cmp(&b.1);
    let workers = panel.diorama.figures.iter().map(|&(id, at)| (Selection::Worker(id), at, 2.6));
    let layout = &panel.diorama.layout;
    let lengths = panel.diorama.mine().passage_ids().flat_map(|passage| {
        let lengths = (0..).map(move |nth| BayId { passage, nth });
        lengths.take_while(move |length| (length.start().get() as f32) < layout.shown(passage)).map(move |length| {
            let along = (length.middle().at.get() as f32).min(layout.shown(passage));
            (Selection::Length(length), layout.middle(passage, along), 7.5)
        })
    });
    workers
        .filter_map(hit)
        .min_by(nearer)
        .or_else(|| lengths.filter_map(hit).min_by(nearer))
        .map(|(selection, _)| selection)
}
