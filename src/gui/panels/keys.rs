//! The keyboard, and the list of its keys.

use super::{Desk, Tab};
use crate::gui::audience::overlay;
use crate::gui::input::escape_is_free;
use crate::gui::scene::rig::{Aim, Outlook};
use crate::gui::session::{Moment, Speed};
use crate::rules::named::Named;
use crate::sim::workings::Face;
use bevy::math::Vec2;
use bevy_egui::egui::{Key, Modifiers, Ui};

pub const LISTED: [(&str, &str); 17] = [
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
    ("Next panel, hide the panel", "P  H"),
    ("The map, the company, the town", "M  C  T"),
    ("Undo, redo", "Ctrl+Z  Ctrl+Y"),
    ("Save", "Ctrl+S"),
    ("The players' view, and back", "F2"),
    ("Freeze it, black it out", "F3  F4"),
];

pub fn obey(ui: &Ui, desk: &mut Desk) {
    let context = ui.ctx();
    let with = |modifiers, key| context.input_mut(|input| input.consume_key(modifiers, key));
    let pressed = |key| with(Modifiers::NONE, key);
    desk.audience.has_the_main_window ^= pressed(Key::F2);
    overlay::obey_keys(context, desk.audience);
    let is_held = desk.papers.hold_the_clock() || desk.session.question().is_some();
    if desk.audience.has_the_main_window {
        if pressed(Key::Space) && !is_held {
            desk.session.run(!desk.session.is_running());
        }
        return steer(ui, desk, pressed);
    }
    if context.text_edit_focused() || is_held {
        return;
    }
    if with(Modifiers::COMMAND, Key::S) {
        desk.session.save();
    }
    if with(Modifiers::COMMAND | Modifiers::SHIFT, Key::Z) || with(Modifiers::COMMAND, Key::Y) {
        desk.session.redo();
    }
    if with(Modifiers::COMMAND, Key::Z) {
        desk.session.undo();
    }
    if let Some(known) = desk.known().below() {
        return super::delve::obey_keys(ui, desk, known, pressed);
    }
    // Space also presses a button that Tab has reached.
    if context.memory(|memory| memory.focused().is_none()) && pressed(Key::Space) {
        desk.session.run(!desk.session.is_running());
    }
    for (key, &speed) in [Key::Num1, Key::Num2, Key::Num3].into_iter().zip(Speed::ALL) {
        if pressed(key) {
            desk.session.speed = speed;
            desk.session.run(true);
        }
    }
    if desk.campaign().is_some() && pressed(Key::N) {
        desk.session.run_on();
    }
    if context.memory(|memory| memory.focused().is_none()) {
        answer(desk, pressed);
    }
    for (key, tab) in [(Key::C, Tab::Company), (Key::T, Tab::Town)] {
        if pressed(key) && desk.campaign().is_some() {
            desk.open(tab);
        }
    }
    if pressed(Key::S) {
        desk.session.step_a_shift();
    }
    if pressed(Key::W) {
        desk.session.step_a_week();
    }
    if escape_is_free(context) && pressed(Key::Escape) {
        match () {
            _ if !desk.session.moments.is_empty() => desk.session.next_moment(),
            _ if desk.session.map_is_open => desk.session.map_is_open = false,
            _ => desk.papers.menu_is_open = desk.papers.selection.take().is_none(),
        }
    }
    if pressed(Key::P) {
        let later = desk.tabs().iter().copied().find(|&tab| Some(tab) > desk.papers.tab);
        desk.papers.tab = later.or(Some(desk.tabs()[0]));
    }
    desk.session.map_is_open ^= pressed(Key::M);
    if pressed(Key::H) {
        desk.papers.tab = desk.papers.tab.xor(Some(Tab::Mine));
    }

    if !desk.session.map_is_open {
        steer(ui, desk, pressed);
    }
}

/// Enter and Backspace, for the map or for what is being told.
fn answer(desk: &mut Desk, pressed: impl Fn(Key) -> bool) {
    if desk.session.map_is_open {
        return super::region::obey_keys(desk, pressed);
    }
    let (takes, puts_away) = (pressed(Key::Enter), pressed(Key::Backspace));
    match desk.session.moments.first() {
        _ if !takes && !puts_away => {}
        Some(Moment::CaveIn(_)) => desk.session.next_moment(),
        Some(Moment::Ending(_)) => {}
        None => {
            let Some(notice) = desk.session.notices().into_iter().next() else { return };
            match notice.urged().filter(|_| takes) {
                Some(remedy) => desk.session.give(remedy.orders.clone()),
                None => desk.session.put_it_away(&notice),
            }
        }
    }
}

fn steer(ui: &Ui, desk: &mut Desk, pressed: impl Fn(Key) -> bool) {
    let rig = &mut *desk.rig;
    if pressed(Key::V) {
        rig.look(Outlook::ALL[(rig.outlook as usize + 1) % Outlook::ALL.len()]);
    }
    if pressed(Key::F) {
        rig.aim_at(Aim::Face(if rig.aim == Aim::Face(Face::One) { Face::Two } else { Face::One }));
    }
    if pressed(Key::A) {
        rig.aim_at(Aim::WholeMine);
    }
    if ui.memory(|memory| memory.focused().is_some()) {
        return;
    }
    ui.input(|input| {
        let held = |key| f32::from(input.key_down(key)) * input.stable_dt.min(0.1);
        let push = Vec2::new(held(Key::ArrowLeft) - held(Key::ArrowRight), held(Key::ArrowUp) - held(Key::ArrowDown));
        if push != Vec2::ZERO {
            if input.modifiers.shift { rig.pan(push * 0.9) } else { rig.orbit(push * 0.45) }
        }
        let nearer = held(Key::Plus).max(held(Key::Equals)) - held(Key::Minus);
        if nearer != 0.0 {
            rig.zoom((nearer * 1.8).exp());
        }
    });
}
