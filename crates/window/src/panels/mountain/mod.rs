//! A mountain's panels, and all that is done to things in its scene.

mod building;
pub mod callout;
pub mod cards;
mod chips;
mod company;
mod crew;
mod digest;
mod drawing;
pub mod ending;
pub mod marks;
pub mod pins;
pub mod strip;
mod town;
mod vein_cards;
mod workings_cards;
use crate::panels::common::stage::{SceneArea, sense, take_drags};
use crate::panels::context::PanelContext;
use crate::panels::context::state::{Selection, Tab};
use crate::panels::dig;
use crate::ui::phone::OnAPhone;
use crate::ui::widgets::Widgets;
use bevy_egui::egui::{self, Pos2, Ui, vec2};
use pins::Pin;
use shiftboss_game::Order;
use shiftboss_game::mountain::MountainView;
use shiftboss_game::notices::Remedy;
use shiftboss_game::orders::MountainOrder;
use shiftboss_rules::units::Feet;

/// Gives an order that only a mountain takes.
fn order(panel: &mut PanelContext, order: MountainOrder) {
    panel.session.give([Order::Mountain(order)]);
}

/// A button as wide as its card, with its terms under it. Returns whether it was pressed.
fn offer(ui: &mut Ui, panel: &mut PanelContext, remedy: &Remedy) -> bool {
    let is_pressed = ui.add(wide_button(ui, &remedy.label)).clicked();
    if !remedy.terms.is_empty() {
        ui.add_space(-3.0);
        ui.note(&remedy.terms);
    }
    if is_pressed {
        panel.session.give(remedy.orders.clone());
    }
    is_pressed
}

fn wide_button(ui: &Ui, label: &str) -> egui::Button<'static> {
    let button = egui::Button::new(label.to_owned()).right_text("").min_size(vec2(ui.available_width(), 26.0));
    if ui.is_a_phone() { button.wrap() } else { button.truncate() }
}

pub fn show_a_panel(ui: &mut Ui, panel: &mut PanelContext, known: &MountainView, tab: Tab) {
    ui.add_space(4.0);
    match tab {
        Tab::Town => town::show(ui, panel, known),
        Tab::Crew => crew::show(ui, panel, known),
        Tab::Build => building::show(ui, panel, known),
        Tab::Dig => drawing::show(ui, panel, known),
        _ => {
            company::show(ui, panel, known);
            if ui.is_a_phone() {
                ui.separator();
                strip::draw(ui, panel, known);
            }
        }
    }
}

/// Takes the scene's clicks and drags. `pick` finds a worker or a length under the pointer.
pub fn work_the_stage(
    ui: &Ui,
    panel: &mut PanelContext,
    known: &MountainView,
    (stage, pins): (SceneArea, &[Pin]),
    pick: fn(&PanelContext, SceneArea, Pos2) -> Option<Selection>,
) {
    if dig::is_open(panel) {
        panel.state.selection = None;
        drawing::work_the_stage(ui, panel, known, &sense(ui, stage), stage);
    } else {
        let response = take_drags(ui, stage, panel.rig);
        let under = |pointer: Pos2| pins::under(pins, pointer).map(|pin| pin.selection);
        if !building::place(ui, panel, known, &response, stage) {
            response.hover_pos().and_then(under).inspect(|_| ui.ctx().set_cursor_icon(egui::CursorIcon::PointingHand));
            if let Some(pointer) = response.interact_pointer_pos().filter(|_| response.clicked()) {
                panel.state.selection = under(pointer).or_else(|| pick(panel, stage, pointer));
            }
        }
    }
    chips::show(ui, panel, known, stage, pins);
}

/// Returns whether the pen is down, and so has the arrow keys.
pub fn take_keys(context: &egui::Context, panel: &mut PanelContext, known: &MountainView) -> bool {
    let pressed = |key| context.input_mut(|input| input.consume_key(egui::Modifiers::NONE, key));
    let after = |all: Vec<Selection>, now: Option<Selection>| {
        all.iter().skip_while(|it| Some(**it) != now).nth(1).or(all.first()).copied()
    };
    if pressed(egui::Key::G) {
        panel.state.selection =
            after(known.gangs().map(|gang| Selection::Gang(gang.id)).collect(), panel.state.selection);
    }
    if pressed(egui::Key::J) {
        let mut leads: Vec<_> = known.mountain.open_leads().collect();
        leads.sort_by_cached_key(|lead| Feet::new(known.starts().feet_to(lead.place())));
        let faces = known.open_faces().map(|face| Selection::Face(face.id));
        panel.state.selection =
            after(leads.iter().map(|lead| Selection::Lead(lead.id)).chain(faces).collect(), panel.state.selection);
    }
    // egui drops what is being dragged at Esc, which then must not also open the menu.
    if context.input(|input| input.pointer.is_decidedly_dragging()) && !dig::is_open(panel) {
        pressed(egui::Key::Escape);
    }
    building::take_keys(panel, known, pressed);
    drawing::take_keys(context, panel, known)
}
