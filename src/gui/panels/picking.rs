//! What a click in the scene lands on.

use super::Desk;
use super::stage::Stage;
use crate::rules::named::Named;
use crate::sim::crew::WorkerId;
use crate::sim::shoring::LengthId;
use crate::sim::workings::Passage;
use bevy::math::Vec3;
use bevy_egui::egui::Pos2;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Selection {
    Worker(WorkerId),
    /// A 10-ft length, with its set if it has one and the section that it is part of.
    Length(LengthId),
}

/// A worker before the tunnel behind him, and otherwise the nearest.
pub fn pick(desk: &Desk, stage: Stage, pointer: Pos2) -> Option<Selection> {
    let hit = |(selection, point, radius_ft): (Selection, Vec3, f32)| {
        let miss = stage.project(desk.rig, point)?.distance(pointer);
        (miss < (radius_ft * stage.foot(desk.rig, point)).max(7.0)).then_some((selection, miss))
    };
    let nearer = |a: &(Selection, f32), b: &(Selection, f32)| a.1.total_cmp(&b.1);
    let workers = desk.diorama.figures.iter().map(|&(id, at)| (Selection::Worker(id), at, 2.6));
    let layout = &desk.diorama.layout;
    let lengths = Passage::ALL.iter().flat_map(|&passage| {
        let lengths = (0..).map(move |nth| LengthId { passage, nth });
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
