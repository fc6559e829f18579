//! The keys that move the camera.

use crate::panels::common::levels;
use crate::scene::rig::{Aim, Outlook, Rig};
use bevy::math::Vec2;
use bevy_egui::egui::{Key, Ui};
use shiftboss_game::views::MineView;
use shiftboss_rules::named::Named;

pub fn steer(ui: &Ui, rig: &mut Rig, mine: &MineView, pressed: impl Fn(Key) -> bool, has_the_arrows: bool) {
    let faces = mine.faces.len() as u32;
    if pressed(Key::V) {
        rig.look(Outlook::ALL[(rig.outlook as usize + 1) % Outlook::ALL.len()]);
    }
    if pressed(Key::F) {
        rig.aim_at(Aim::Face(rig.next_face(faces)));
    }
    if pressed(Key::L) {
        levels::show_the_next(rig, mine);
    }
    if pressed(Key::A) {
        rig.aim_at(Aim::WholeMine);
    }
    if ui.memory(|memory| memory.focused().is_some()) || rig.walker.is_some() {
        return;
    }
    ui.input(|input| {
        let held = |key| f32::from(input.key_down(key)) * input.stable_dt.min(0.1);
        let push = Vec2::new(held(Key::ArrowLeft) - held(Key::ArrowRight), held(Key::ArrowUp) - held(Key::ArrowDown));
        if push != Vec2::ZERO && has_the_arrows {
            if input.modifiers.shift { rig.pan(push * 0.9) } else { rig.orbit(push * 0.45) }
        }
        let nearer = held(Key::Plus).max(held(Key::Equals)) - held(Key::Minus);
        if nearer != 0.0 {
            rig.zoom((nearer * 1.8).exp());
        }
    });
}
