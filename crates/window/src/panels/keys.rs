//! The keyboard, and the list of its keys.

use super::mountain;
use crate::panels::common::camera_keys::steer;
use crate::panels::context::PanelContext;
use crate::panels::context::state::Tab;
use crate::panels::delve::party_form;
use crate::panels::mine::notices::opening_of;
use crate::panels::{dig, fight, on_foot, players_view};
use crate::session::{Moment, Speed};
use crate::ui::input::escape_is_free;
use bevy_egui::egui::{Key, Modifiers, Ui};
use shiftboss_game::mountain::MountainView;
use shiftboss_rules::named::Named;

pub const LISTED: [(&str, &str); 20] = [
    ("Pause, or go on", "Space"),
    ("Run a campaign on", "N"),
    ("A notice: lit choice, put away", "Enter  Backspace"),
    ("Go to a button, press it", "Tab  Enter"),
    ("Speed", "1  2  3"),
    ("Play a shift, or the week", "S  W"),
    ("Turn the view", "drag, or arrows"),
    ("Move the view", "right-drag, or Shift+arrows"),
    ("Zoom", "wheel, or +  −"),
    ("Cutaway, side view, plan", "V"),
    ("Follow a face, see it all", "F  A"),
    ("Dig, show one level", "D  L"),
    ("Walk in, and out", "I"),
    ("A mountain's next gang, next pin", "G  J"),
    ("Next panel, hide the panel", "P  H"),
    ("The map, the company, the town", "M  C  T"),
    ("Undo, redo", "Ctrl+Z  Ctrl+Y"),
    ("Save", "Ctrl+S"),
    ("The players' view, and back", "F2"),
    ("Freeze it, black it out", "F3  F4"),
];

pub fn obey(ui: &Ui, panel: &mut PanelContext) {
    let context = ui.ctx();
    let with = |modifiers, key| context.input_mut(|input| input.consume_key(modifiers, key));
    let pressed = |key| with(Modifiers::NONE, key);
    panel.audience.has_the_main_window ^= pressed(Key::F2);
    players_view::handle_keys(context, panel.audience);
    let is_held = panel.state.pauses_the_game() || panel.session.question().is_some();
    if panel.session.replay.is_some() {
        return fight::take_keys(ui, panel);
    }
    if !context.text_edit_focused() && !is_held && panel.known().below().is_none() {
        on_foot::take_keys(ui, panel);
    }
    if panel.audience.has_the_main_window {
        panel.audience.has_the_main_window = !pressed(Key::Escape);
        if pressed(Key::Space) && !is_held {
            panel.session.run(!panel.session.is_running());
        }
        return steer(ui, panel.rig, panel.view.known.mine(), pressed, true);
    }
    if context.text_edit_focused() || is_held {
        return;
    }
    if with(Modifiers::COMMAND, Key::S) {
        panel.session.save();
    }
    if with(Modifiers::COMMAND | Modifiers::SHIFT, Key::Z) || with(Modifiers::COMMAND, Key::Y) {
        panel.session.redo();
    }
    if with(Modifiers::COMMAND, Key::Z) {
        panel.session.undo();
    }
    if let Some(known) = panel.known().below() {
        return crate::panels::delve::keys::handle_keys(ui, panel, known, pressed);
    }
    let pen_is_down = panel.session.moments.is_empty()
        && panel.rig.walker.is_none()
        && match MountainView::of(panel.known()) {
            Some(known) => mountain::take_keys(context, panel, &known),
            None => dig::take_keys(context, panel),
        };
    if pressed(Key::D) {
        dig::toggle(panel);
    }
    // Space also presses a focused button, so it toggles the clock only when nothing has the focus.
    if context.memory(|memory| memory.focused().is_none()) && pressed(Key::Space) {
        panel.session.run(!panel.session.is_running());
    }
    for (key, &speed) in [Key::Num1, Key::Num2, Key::Num3].into_iter().zip(Speed::ALL) {
        if pressed(key) {
            panel.session.speed = speed;
            panel.session.run(true);
        }
    }
    if panel.campaign().is_some() && pressed(Key::N) {
        panel.session.dismiss_and_resume();
    }
    if context.memory(|memory| memory.focused().is_none()) {
        answer(panel, pressed);
    }
    for (key, tab) in [(Key::C, Tab::Company), (Key::T, Tab::Town)] {
        if pressed(key) && panel.campaign().is_some() {
            panel.open(tab);
        }
    }
    if pressed(Key::S) {
        panel.session.step_a_shift();
    }
    if pressed(Key::W) {
        panel.session.step_a_week();
    }
    if escape_is_free(context) && pressed(Key::Escape) {
        match () {
            _ if panel.session.retrospect.is_some() => panel.session.retrospect = None,
            _ if !panel.session.moments.is_empty() => panel.session.next_moment(),
            _ if panel.session.map_is_open => panel.session.map_is_open = false,
            _ if dig::is_open(panel) => dig::toggle(panel),
            _ => panel.state.menu_is_open = panel.state.selection.take().is_none(),
        }
    }
    if pressed(Key::P) {
        let open = panel.state.tab.map(|tab| tab.panel_in(panel.known()));
        let later = panel.tabs().iter().copied().skip_while(|tab| Some(*tab) != open).nth(1);
        panel.state.tab = later.or(Some(panel.tabs()[0]));
    }
    panel.session.map_is_open ^= pressed(Key::M) && panel.known().mountain.is_none();
    if pressed(Key::H) {
        panel.state.tab = panel.state.tab.xor(Some(panel.tabs()[0]));
    }

    if !panel.session.map_is_open {
        steer(ui, panel.rig, panel.view.known.mine(), pressed, !pen_is_down);
    }
}

/// Handles Enter and Backspace for the region map, or else for the current moment or notice.
fn answer(panel: &mut PanelContext, pressed: impl Fn(Key) -> bool) {
    if panel.session.map_is_open {
        return crate::panels::region::handle_keys(panel, pressed);
    }
    let (takes, puts_away) = (pressed(Key::Enter), pressed(Key::Backspace));
    match panel.session.moments.first() {
        _ if !takes && !puts_away => {}
        Some(Moment::CaveIn(_) | Moment::RescueOver(..)) => panel.session.next_moment(),
        Some(Moment::Ending(_)) => {}
        None => {
            let Some(notice) = panel.session.notices().into_iter().next() else { return };
            match notice.urged().filter(|_| takes) {
                Some(remedy) => panel.session.give(remedy.orders.clone()),
                None if takes && let Some(opening) = opening_of(panel, &notice) => party_form::open(panel, opening),
                None => panel.session.dismiss_notice(&notice),
            }
        }
    }
}
