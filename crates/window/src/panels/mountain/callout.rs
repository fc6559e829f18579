//! What stands beside its place in a mountain's scene: a card, or a notice whose choices are about that place.

use super::chips;
use crate::panels::common::stage::SceneArea;
use crate::panels::context::PanelContext;
use crate::panels::mine::notices;
use crate::scene::mesh::course::in_the_scene;
use crate::ui::overlays::float;
use crate::ui::phone::OnAPhone;
use crate::ui::theme;
use bevy::math::DVec3;
use bevy_egui::egui;
use bevy_egui::egui::{Align2, Pos2, Rect, Ui, pos2, vec2};
use shiftboss_game::mountain::MountainView;
use shiftboss_game::notices::{Destination, NoticeKind};

const WIDTH: f32 = 300.0;
const GAP: f32 = 44.0;

#[derive(Default)]
struct LastShown(Option<NoticeKind>);

pub fn beside(ui: &mut Ui, id: &'static str, at: Option<Pos2>, stage: Rect, contents: impl FnOnce(&mut Ui)) {
    if ui.is_a_phone() {
        return ui.push_id(id, contents).inner;
    }
    let at = at.map_or(stage.center(), |at| stage.clamp(at));
    // It stands on the side that is away from the shaft, if there is room, so that it hides none of the way there.
    let is_left = (at.x < stage.center().x || at.x > stage.right() - WIDTH - GAP) && at.x > stage.left() + WIDTH + GAP;
    let height = ui.ctx().memory(|memory| memory.area_rect(egui::Id::new(id))).map_or(240.0, |rect| rect.height());
    let corner = pos2(
        if is_left { at.x - WIDTH - GAP } else { at.x + GAP },
        (at.y - 60.0).min(stage.bottom() - height - 8.0).max(stage.top() + 8.0),
    );
    let edge = Rect::from_min_size(corner, vec2(WIDTH, height)).shrink(8.0).clamp(at);
    ui.painter_at(stage)
        .line_segment([at.lerp(edge, (12.0 / at.distance(edge).max(12.0)).min(1.0)), edge], (1.5, theme::CHALK));
    float(ui, id, (Align2::LEFT_TOP, corner), WIDTH, contents);
}

pub fn show(ui: &mut Ui, panel: &mut PanelContext, known: &MountainView, stage: SceneArea) {
    let Some(notice) = notices::in_the_scene(panel) else { return };
    // A card that was left open would hide it.
    if panel.state.forms.get::<LastShown>().0.replace(notice.kind) != Some(notice.kind) {
        panel.state.selection = None;
    }
    let place = match notice.destination {
        Destination::Spot(spot) => Some(known.mine.passage(spot.passage).floor_at(spot.at) + DVec3::Z * 5.0),
        Destination::Gang(id) => known.mountain.gang(id).map(|gang| chips::place_of(gang, known)),
        _ => None,
    };
    let at = place.and_then(|place| stage.project(panel.rig, in_the_scene(place)));
    beside(ui, "callout", at, stage.rect, |ui| notices::show_a_card(ui, panel, &notice));
}
