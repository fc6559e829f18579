//! Each gang's name tag in the scene, which is dragged to its work.

use super::marks::Marker;
use super::pins::{self, Pin};
use crate::panels::common::free_space;
use crate::panels::common::stage::{SceneArea, Sight};
use crate::panels::context::PanelContext;
use crate::panels::context::state::Selection;
use crate::panels::pen::pointing::spot_under;
use crate::ui::theme::{self, CHALK, EMBER, LAMP, STONE};
use crate::ui::widgets::icon;
use bevy::math::DVec3;
use bevy_egui::egui::{self, Align2, Pos2, Rect, Sense, Stroke, Ui, vec2};
use shiftboss_game::mountain::MountainView;
use shiftboss_game::notices::{Destination, Remedy};
use shiftboss_game::views::{Gang, GangId};

/// Where a gang is, or its plan sets out from. One with no work is in the camp.
pub fn place_of(gang: &Gang, known: &MountainView) -> DVec3 {
    gang.work()
        .map(|work| known.passage_of(work))
        .map_or(DVec3::Z * 4.0, |passage| passage.floor_at(passage.dug) + DVec3::Z * 5.0)
}

/// Makes something a handle by which a gang is dragged, or clicked for its card.
pub fn make_a_handle(ui: &Ui, response: &egui::Response, gang: GangId, panel: &mut PanelContext) {
    response.dnd_set_drag_payload(gang);
    if response.hovered() {
        ui.ctx().set_cursor_icon(egui::CursorIcon::Grab);
    }
    if response.clicked() {
        panel.go(Destination::Gang(gang));
    }
}

pub fn show(ui: &Ui, panel: &mut PanelContext, known: &MountainView, stage: SceneArea, pins: &[Pin]) {
    let (painter, rig) = (&ui.painter_at(stage.rect), panel.rig.clone());
    let (marker, mut chips) =
        (Marker { painter, sight: Sight { diorama: panel.diorama, rig: &rig, stage } }, Vec::new());
    for gang in known.gangs() {
        let Some(at) = marker.at(place_of(gang, known)) else { continue };
        let (is_idle, heads) = (gang.work().is_none(), known.members(gang.id).count());
        let words = format!("{} {} {heads}{}", icon::DOTS_SIX_VERTICAL, gang.name, if is_idle { ", idle" } else { "" });
        let galley = painter.layout_no_wrap(words, theme::bold(14.0), theme::INK);
        // Out to the side, away from the shaft, it hides least of the mine.
        let side = marker.at(DVec3::ZERO).map_or(1.0, |shaft| (at.x - shaft.x).signum());
        let around = [
            vec2(side, 0.0),
            vec2(side, -0.8),
            vec2(side, 0.8),
            vec2(-side, 0.0),
            vec2(-side, -0.8),
            vec2(-side, 0.8),
            vec2(0.0, -1.0),
            vec2(0.0, 1.0),
        ];
        let rect_at = |off: egui::Vec2| Rect::from_center_size(at + off, galley.size() + vec2(14.0, 10.0));
        let places =
            [1.1, 1.9, 2.8].into_iter().flat_map(|far| around.map(|way| rect_at(way * vec2(76.0, 34.0) * far)));
        let rect = free_space::take(ui.ctx(), places, stage.rect)
            .unwrap_or(free_space::kept_within(rect_at(vec2(0.0, -34.0)), stage.rect));
        let fill = if is_idle { EMBER } else { LAMP };
        painter.line_segment([rect.clamp(at), at], (1.5, fill));
        painter.rect_filled(rect, 6.0, fill);
        painter.galley(rect.min + vec2(6.0, 5.0), galley, theme::INK);
        let grip = rect.union(Rect::from_center_size(rect.center(), ui.spacing().interact_size));
        make_a_handle(ui, &ui.interact(grip, ui.id().with(gang.id), Sense::click_and_drag()), gang.id, panel);
        chips.push((gang.id, rect));
    }
    if let Some((gang, pointer)) = egui::DragAndDrop::payload::<GangId>(ui.ctx())
        .and_then(|id| known.mountain.gang(*id))
        .zip(ui.ctx().pointer_interact_pos())
    {
        let can_wait = ui.input(|input| input.modifiers.shift);
        let remedy = stage
            .rect
            .contains(pointer)
            .then(|| what_is_under(pointer, (gang, can_wait), known, marker, (pins, &chips)))
            .flatten();
        let from = chips.iter().find(|(id, _)| *id == gang.id).map_or(pointer, |(_, rect)| rect.center());
        painter.extend(egui::Shape::dashed_line(&[from, pointer], Stroke::new(2.0, LAMP), 8.0, 5.0));
        let words = remedy
            .as_ref()
            .map_or(format!("Drop the {} on a pin", gang.name), |remedy| format!("{}\n{}", remedy.label, remedy.terms));
        let galley = painter.layout_no_wrap(words.trim_end().into(), theme::bold(14.0), CHALK);
        let rect = free_space::kept_within(
            Align2::CENTER_BOTTOM.anchor_size(pointer - vec2(0.0, 36.0), galley.size() + vec2(16.0, 10.0)),
            stage.rect,
        );
        let on_top = ui.ctx().layer_painter(egui::LayerId::new(egui::Order::Tooltip, egui::Id::new("a dragged gang")));
        on_top.rect(rect, 5.0, STONE, (1.5, LAMP), egui::StrokeKind::Inside);
        on_top.galley(rect.min + vec2(8.0, 5.0), galley, CHALK);
        if let Some(remedy) = remedy.filter(|_| ui.input(|input| input.pointer.any_released())) {
            egui::DragAndDrop::clear_payload(ui.ctx());
            panel.state.selection = None;
            panel.session.give(remedy.orders);
        }
    }
}

/// What dropping a gang here would do.
fn what_is_under(
    pointer: Pos2,
    (gang, can_wait): (&Gang, bool),
    known: &MountainView,
    marker: Marker,
    (pins, chips): (&[Pin], &[(GangId, Rect)]),
) -> Option<Remedy> {
    match pins::under(pins, pointer).map(|pin| pin.selection) {
        Some(Selection::Lead(id)) => return known.drive_to(known.mountain.lead(id), gang.id, can_wait),
        Some(Selection::Face(id)) => return Some(known.work_at(known.open_face(id)?, gang.id, can_wait)),
        _ => {}
    }
    if let Some((other, _)) = chips.iter().find(|(id, rect)| *id != gang.id && rect.contains(pointer)) {
        return known.join(gang.id, *other);
    }
    let plan = spot_under(marker.sight, pointer, |passage| passage.is_unfinished())?.passage;
    (plan.index() < known.mine.passages.len()).then(|| known.dig_on(plan, gang.id, can_wait))
}
