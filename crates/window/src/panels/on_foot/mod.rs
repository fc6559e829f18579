//! The window while the camera is on foot: its keys, its clicks and its buttons.

pub mod gamepad;

use crate::panels::common::sights;
use crate::panels::common::stage::{SceneArea, Sight, take_drags};
use crate::panels::context::PanelContext;
use crate::scene::diorama::Diorama;
use crate::scene::rig::Rig;
use crate::scene::walk::Walker;
use crate::ui::input::escape_is_free;
use crate::ui::overlays::float;
use crate::ui::phone::OnAPhone;
use crate::ui::theme;
use crate::ui::widgets::icon;
use bevy::math::{Vec2, Vec3};
use bevy_egui::egui::{Align2, Button, Key, Modifiers, Rect, Ui, vec2};
use shiftboss_rules::words::capitalised;

const RADIANS_A_SECOND: f32 = 2.0;
const HINT: &str = "Drag to look, and click to go there. W A S D or the arrows walk, and Q and E climb.";
pub const NOWHERE_TO_WALK: &str = "There is nowhere to walk: no way in is open.";
const WALKING_KEYS: [Key; 4] = [Key::W, Key::A, Key::S, Key::D];

/// Whether a walking key has been down ever since the camera was last on foot.
#[derive(Default)]
struct HeldOver(bool);

pub fn can_walk(panel: &PanelContext) -> bool {
    !panel.mine().claim.site.is_placer()
}

fn begin(panel: &mut PanelContext, walker: Option<Walker>) {
    match walker {
        Some(walker) => {
            panel.state.selection = None;
            panel.rig.walk(Some(walker))
        }
        None => panel.session.remarks.say(NOWHERE_TO_WALK, true),
    }
}

pub fn walk_in(panel: &mut PanelContext) {
    begin(panel, Walker::at_the_mouth(panel.diorama));
}

pub fn take_the_tour(panel: &mut PanelContext) {
    begin(panel, Walker::on_the_tour(panel.diorama));
}

/// Takes the keys that mean something else on foot, so that no other panel sees them.
pub fn take_keys(ui: &Ui, panel: &mut PanelContext) {
    let pressed = |key| ui.ctx().input_mut(|input| input.consume_key(Modifiers::NONE, key));
    // A key that is still held as the walk ends must not go on to play a week.
    let is_any_down = ui.input(|input| WALKING_KEYS.iter().any(|key| input.key_down(*key)));
    let is_held_over = &mut panel.state.forms.get::<HeldOver>().0;
    let was_held_over = std::mem::replace(is_held_over, is_any_down && (*is_held_over || panel.rig.walker.is_some()));
    let Some(walker) = &mut panel.rig.walker else {
        WALKING_KEYS.into_iter().filter(|_| was_held_over).for_each(|key| _ = pressed(key));
        if can_walk(panel) && !panel.session.map_is_open && pressed(Key::I) {
            walk_in(panel);
        }
        return;
    };
    walk_by_the_keys(ui, walker);
    WALKING_KEYS.into_iter().chain([Key::V, Key::F, Key::L]).for_each(|key| _ = pressed(key));
    if pressed(Key::T) {
        take_the_tour(panel);
    }
    let escapes = panel.session.moments.is_empty() && escape_is_free(ui.ctx()) && pressed(Key::Escape);
    if pressed(Key::I) || escapes {
        panel.rig.walk(None);
    }
}

pub fn walk_by_the_keys(ui: &Ui, walker: &mut Walker) {
    let has_the_arrows = ui.memory(|memory| memory.focused().is_none());
    ui.input(|input| {
        let is_down = |key: Key| input.key_down(key) || input.key_pressed(key);
        let held = |letter, other| {
            f32::from(!input.modifiers.command && (is_down(letter) || has_the_arrows && is_down(other)))
        };
        let ahead = held(Key::W, Key::ArrowUp) - held(Key::S, Key::ArrowDown);
        let up = held(Key::E, Key::PageUp) - held(Key::Q, Key::PageDown);
        let push = Vec3::new(held(Key::D, Key::D) - held(Key::A, Key::A), up, ahead);
        walker.push += push * if input.modifiers.shift { 2.0 } else { 1.0 };
        let turn =
            f32::from(has_the_arrows) * (f32::from(is_down(Key::ArrowRight)) - f32::from(is_down(Key::ArrowLeft)));
        walker.turn(Vec2::X * turn * RADIANS_A_SECOND * input.stable_dt.min(0.1));
    });
}

/// A drag looks about, and a click or a tap walks to what is under it.
pub fn take_the_pointer(ui: &Ui, (diorama, rig): (&Diorama, &mut Rig), stage: SceneArea) {
    let response = take_drags(ui, stage, rig);
    if let Some(pointer) = response.interact_pointer_pos().filter(|_| response.clicked()) {
        let way = *Sight { diorama, rig, stage }.ray(pointer).direction;
        rig.walker.iter_mut().for_each(|walker| walker.make_for(way, diorama));
    }
}

pub fn show(ui: &Ui, panel: &mut PanelContext) -> SceneArea {
    let (stage, is_shown_to_the_players) = show_the_walk(ui, (panel.diorama, panel.rig), panel.view.secrets.is_some());
    if is_shown_to_the_players {
        panel.audience.share_the_dms_camera(!crate::IN_A_BROWSER);
    }
    stage
}

/// Returns the stage, and whether the DM has asked to show it to the players.
pub fn show_the_walk(ui: &Ui, (diorama, rig): (&Diorama, &mut Rig), is_the_dm: bool) -> (SceneArea, bool) {
    let stage = SceneArea::within(ui, ui.available_rect_before_wrap());
    rig.stage = stage.shares(stage.rect);
    take_the_pointer(ui, (diorama, rig), stage);
    sights::show(ui, Sight { diorama, rig, stage }, 19.0, Some(HINT));
    (stage, offer_buttons(ui, (diorama, rig), stage.rect, is_the_dm))
}

fn offer_buttons(ui: &Ui, (diorama, rig): (&Diorama, &mut Rig), stage: Rect, is_the_dm: bool) -> bool {
    let mut is_shown_to_the_players = false;
    float(
        ui,
        "on foot",
        (Align2::RIGHT_BOTTOM, stage.right_bottom() - vec2(4.0, 4.0)),
        stage.width().min(700.0) - 8.0,
        |ui| {
            theme::stone().inner_margin(4).show(ui, |ui| {
                ui.row(|ui| {
                    if ui.is_a_phone() {
                        (ui.spacing_mut().item_spacing.x, ui.spacing_mut().button_padding.x) = (3.0, 7.0);
                    }
                    let button = |ui: &mut Ui, icon: &str, label: &str| {
                        // A phone has room for an arrow or for one word.
                        let words = match label {
                            _ if !ui.is_a_phone() => format!("{icon} {label}"),
                            "Ahead" | "Back" => icon.into(),
                            _ => capitalised(label.rsplit(' ').next().unwrap_or(label)),
                        };
                        let is_stopping = icon == icon::STOP && ui.is_a_phone();
                        ui.add(
                            Button::new(words).selected(is_stopping).min_size(vec2(ui.spacing().interact_size.x, 32.0)),
                        )
                    };
                    let moves = [
                        (icon::ARROW_UP, "Ahead", Vec3::Z),
                        (icon::ARROW_DOWN, "Back", Vec3::NEG_Z),
                        (icon::LADDER, "Up", Vec3::Y),
                        (icon::LADDER, "Down", Vec3::NEG_Y),
                    ];
                    for (icon, label, push) in moves {
                        let response = button(ui, icon, label);
                        // egui lets go of a button once it has been held too long for a click.
                        let pressed_at = ui.input(|input| input.pointer.press_origin());
                        let is_held = pressed_at.is_some_and(|at| response.rect.contains(at))
                            && response.contains_pointer()
                            || response.clicked();
                        rig.walker.iter_mut().filter(|_| is_held).for_each(|walker| walker.push += push);
                    }
                    ui.add_space(8.0);
                    match rig.walker.as_mut().filter(|walker| walker.tour.is_some()) {
                        Some(walker) => _ = walker.tour.take_if(|_| button(ui, icon::STOP, "Stop the tour").clicked()),
                        None if button(ui, icon::SIGNPOST, "Take the tour")
                            .on_hover_text("From the mouth to the farthest face (T)")
                            .clicked() =>
                        {
                            Walker::on_the_tour(diorama).into_iter().for_each(|walker| rig.walk(Some(walker)))
                        }
                        None => {}
                    }
                    is_shown_to_the_players =
                        is_the_dm && !ui.is_a_phone() && button(ui, icon::MONITOR, "Show the players").clicked();
                    if button(ui, icon::SIGN_OUT, "Walk out").on_hover_text("Back to the cutaway (Esc)").clicked() {
                        rig.walk(None);
                    }
                });
            });
        },
    );
    is_shown_to_the_players
}
