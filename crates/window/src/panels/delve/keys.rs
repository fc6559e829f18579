//! The keyboard while a party is below.

use crate::panels::context::PanelContext;
use crate::panels::delve::open_the_atlas;
use bevy_egui::egui::{Key, Ui};
use shiftboss_game::orders::Deed;
use shiftboss_game::views::{Known, Way};

pub const KEYS: [(&str, &str); 11] = [
    ("Do what is lit", "Enter"),
    ("A step, or force a door", "arrows"),
    ("Stop walking", "Space"),
    ("Go to a button, press it", "Tab  Enter"),
    ("Rest, listen, tap", "R  L  T"),
    ("The whole map", "M"),
    ("Turn the view, zoom", "drag, wheel"),
    ("Undo, redo", "Ctrl+Z  Ctrl+Y"),
    ("Save", "Ctrl+S"),
    ("The players' view, and back", "F2"),
    ("Freeze it, black it out", "F3  F4"),
];

pub fn handle_keys(ui: &Ui, panel: &mut PanelContext, known: Known, pressed: impl Fn(Key) -> bool) {
    if known.expedition.ending.is_some() {
        return;
    }
    panel.state.menu_is_open |= crate::ui::input::escape_is_free(ui.ctx()) && pressed(Key::Escape);
    if pressed(Key::M) {
        open_the_atlas(panel);
    }
    if ui.memory(|memory| memory.focused().is_some()) {
        return;
    }
    if pressed(Key::Space) {
        panel.session.halt();
    }
    // Ignores Enter during a walk, so that a stray press cannot answer whatever interrupts the walk.
    if pressed(Key::Enter) && !panel.session.is_walking() {
        crate::panels::delve::choices(panel, known).advice.inspect(|advice| panel.session.follow(*advice));
    }
    // The arrow keys are relative to the screen, however the camera is turned.
    let turns = panel.diorama.below().map_or(0, |below| below.quarters_turned(panel.rig.now));
    let arrows = [Key::ArrowUp, Key::ArrowRight, Key::ArrowDown, Key::ArrowLeft].into_iter().zip(Way::each());
    let mut wanted: Vec<_> = arrows
        .filter(|(key, _)| pressed(*key))
        .flat_map(|(_, way)| [Deed::Step, Deed::Force].map(|deed| deed(way.turned(turns))))
        .collect();
    wanted.extend(
        [(Key::R, Deed::Rest), (Key::T, Deed::Tap)].into_iter().filter(|(key, _)| pressed(*key)).map(|(_, deed)| deed),
    );
    if pressed(Key::L) {
        wanted.extend(Way::each().map(Deed::Listen));
    }
    wanted.into_iter().find(|deed| known.can(*deed)).inspect(|deed| panel.session.lead(*deed));
}
