//! The window while a fight is shown. The other panels are hidden, since they would tell how it ends.

use crate::panels::common::fight_card;
use crate::panels::common::stage::{SceneArea, Sight, take_drags};
use crate::panels::context::PanelContext;
use crate::session::fighting;
use crate::session::replay::{Part, Replay};
use crate::ui::widgets::icon;
use bevy_egui::egui::{Button, Key, Modifiers, Ui};

const TERMS: &str = "When this round ends they give up the field, and bring away those who have fallen (B)";

pub fn show(ui: &Ui, panel: &mut PanelContext, replay: &Replay) {
    let stage = SceneArea::within(ui, ui.max_rect());
    panel.rig.stage = stage.shares(stage.rect.with_max_y(stage.rect.bottom() - 150.0));
    take_drags(ui, stage, panel.rig);
    let (mut skips, mut pauses, mut breaks_off) = (false, false, false);
    fight_card::show(ui, Sight { diorama: panel.diorama, rig: panel.rig, stage }, replay, |ui| {
        skips |= ui.button(format!("{} Skip", icon::SKIP_FORWARD)).on_hover_text("Go to how it ends (Esc)").clicked();
        let pause = if replay.is_paused { format!("{} Go on", icon::PLAY) } else { format!("{} Pause", icon::PAUSE) };
        pauses |= ui.button(pause).on_hover_text("(Space)").clicked();
        if !matches!(replay.part(), Part::Aftermath(_)) {
            let label = if replay.is_breaking_off { "Breaking off" } else { "Break off" };
            let button = Button::new(format!("{} {label}", icon::PERSON_SIMPLE_RUN)).selected(replay.is_breaking_off);
            breaks_off |= ui.add(button).on_hover_text(TERMS).clicked();
        }
    });
    steer(panel, [skips, pauses, breaks_off]);
}

pub fn take_keys(ui: &Ui, panel: &mut PanelContext) {
    let pressed = |key| ui.ctx().input_mut(|input| input.consume_key(Modifiers::NONE, key));
    steer(panel, [Key::Escape, Key::Space, Key::B].map(pressed));
}

fn steer(panel: &mut PanelContext, [skips, pauses, breaks_off]: [bool; 3]) {
    if let Some(replay) = &mut panel.session.replay {
        replay.is_breaking_off |= breaks_off;
        replay.is_paused = replay.is_paused != pauses && !breaks_off;
    }
    if skips {
        fighting::skip(panel.session);
    }
}
