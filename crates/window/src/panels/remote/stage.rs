//! The scene of a players' file, and the buttons that choose a view of it.

use super::Remote;
use crate::panels::common::stage::{SceneArea, Sight, sense, take_drags};
use crate::panels::common::{bearings, ghosts, levels};
use crate::panels::on_foot::NOWHERE_TO_WALK;
use crate::scene::diorama::Diorama;
use crate::scene::rig::{Aim, Rig};
use crate::scene::walk::Walker;
use crate::ui::overlays::float;
use crate::ui::phone::OnAPhone;
use crate::ui::theme;
use crate::ui::widgets::icon;
use bevy_egui::egui::{Align2, Button, Ui, vec2};
use std::sync::Arc;

pub fn show(ui: &Ui, remote: &mut Remote, diorama: &Diorama, rig: &mut Rig) {
    let (stage, view) = (SceneArea::within(ui, ui.available_rect_before_wrap()), remote.shown().clone());
    rig.stage = stage.shares(stage.rect);
    let sight = Sight { diorama, rig, stage };
    if remote.is_at_the_present() {
        remote.outbox.draw_the_ghosts(ui, sight, &view);
    }
    bearings::show(ui, sight);
    ghosts::show(ui, sight, &diorama.mine().affairs.revealed);
    if remote.is_planning() && Arc::ptr_eq(&view, diorama.view()) {
        remote.planning.work_the_stage(ui, &sense(ui, stage), (diorama, rig, stage));
    } else {
        take_drags(ui, stage, rig);
    }
    let has_workings = !diorama.mine().claim.site.is_placer();
    if has_workings {
        levels::offer(ui, stage.rect.right_top() + vec2(-6.0, 74.0), rig, (diorama.mine(), &diorama.layout));
    }
    float(
        ui,
        "views",
        (Align2::RIGHT_BOTTOM, stage.rect.right_bottom() - vec2(10.0, 10.0)),
        (stage.rect.width() - 20.0).min(700.0),
        |ui| {
            theme::stone().inner_margin(4).show(ui, |ui| {
                ui.row(|ui| {
                    if has_workings {
                        offer_to_walk_in(ui, diorama, rig);
                    }
                    crate::panels::mine_stage::offer_outlooks(ui, rig);
                    for (aim, icon, name) in
                        [(Aim::CAMP, icon::TENT, "Camp"), (Aim::WholeMine, icon::CORNERS_OUT, "All")]
                    {
                        if ui.add(Button::new(format!("{icon} {name}")).selected(rig.aim == aim)).clicked() {
                            rig.aim_at(aim);
                        }
                    }
                })
            })
        },
    );
}

fn offer_to_walk_in(ui: &mut Ui, diorama: &Diorama, rig: &mut Rig) {
    let walker = Walker::at_the_mouth(diorama);
    let button = ui.add_enabled(walker.is_some(), Button::new(format!("{} Walk in", icon::PERSON_SIMPLE_WALK)));
    if button.on_disabled_hover_text(NOWHERE_TO_WALK).clicked() {
        rig.walk(walker);
    }
}
