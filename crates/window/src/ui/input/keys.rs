//! Fixes cases where egui's keyboard state would differ from the keys really held.

use bevy::ecs::message::MessageCursor;
use bevy::input::InputSystems;
use bevy::input::keyboard::{Key, KeyboardInput};
use bevy::prelude::*;
use bevy_egui::input::{ModifierKeysState, write_modifiers_keys_state_system};
use bevy_egui::{EguiContext, EguiInputSet, EguiPreUpdateSet, egui};

pub fn plugin(app: &mut App) {
    app.add_systems(
        PreUpdate,
        (
            release_what_was_pressed.before(InputSystems).before(EguiPreUpdateSet::ProcessInput),
            keep_quick_chords
                .after(InputSystems)
                .after(write_modifiers_keys_state_system)
                .before(EguiInputSet::ReadBevyMessages),
            note_the_focus.before(EguiPreUpdateSet::BeginPass),
        ),
    );
}

/// A key can go down as "+" and, once Shift is let go, come up as "=". The "+" would then stay down for ever.
fn release_what_was_pressed(
    mut messages: ResMut<Messages<KeyboardInput>>,
    mut cursor: Local<MessageCursor<KeyboardInput>>,
    mut down: Local<Vec<(KeyCode, Key)>>,
) {
    let mut releases = Vec::new();
    for stroke in cursor.read(&messages) {
        let key = (stroke.key_code, stroke.logical_key.clone());
        if !stroke.state.is_pressed() {
            let meanings = down.extract_if(.., |(place, _)| *place == key.0).filter(|other| *other != key);
            releases.extend(meanings.map(|(_, logical_key)| KeyboardInput { logical_key, ..stroke.clone() }));
        } else if !down.contains(&key) {
            down.push(key);
        }
    }
    messages.write_batch(releases);
    cursor.clear(&messages);
}

/// bevy_egui reads the modifiers at a frame's end, so a Ctrl+S tapped within one slow frame would be a plain S.
fn keep_quick_chords(keys: Res<ButtonInput<Key>>, mut modifiers: ResMut<ModifierKeysState>) {
    (modifiers.ctrl, modifiers.shift) = (was_down(&keys, Key::Control), was_down(&keys, Key::Shift));
    modifiers.win = was_down(&keys, Key::Super) || was_down(&keys, Key::Meta);
}

/// Whether the key was down at any time in this frame.
pub fn was_down(keys: &ButtonInput<Key>, key: Key) -> bool {
    keys.pressed(key.clone()) || keys.just_pressed(key.clone()) || keys.just_released(key)
}

fn had_a_focus() -> egui::Id {
    egui::Id::new("something had the focus")
}

/// Records whether a widget has the focus. On Escape egui drops it before any panel can look.
fn note_the_focus(contexts: Query<&mut EguiContext>) {
    for mut context in contexts {
        let has_a_focus = context.get_mut().memory(|memory| memory.focused().is_some());
        context.get_mut().data_mut(|data| data.insert_temp(had_a_focus(), has_a_focus));
    }
}

/// Whether Escape is available in this frame: it is not closing a popup or leaving a focused widget.
pub fn escape_is_free(context: &egui::Context) -> bool {
    !egui::Popup::is_any_open(context) && context.data(|data| data.get_temp(had_a_focus())) != Some(true)
}

pub fn focused(context: &egui::Context) -> Option<egui::Response> {
    context.memory(|memory| memory.focused()).and_then(|id| context.read_response(id))
}

#[cfg(test)]
mod tests {
    use super::*;
    use bevy::input::{ButtonState, InputPlugin};

    #[test]
    fn a_key_that_comes_up_with_another_meaning_is_no_longer_down() {
        let mut app = App::new();
        app.add_plugins(InputPlugin).add_systems(PreUpdate, release_what_was_pressed.before(InputSystems));
        let mut keys_down_after = |state, meaning: &str| {
            let (key_code, logical_key) = (KeyCode::Equal, Key::Character(meaning.into()));
            let window = Entity::PLACEHOLDER;
            let stroke = KeyboardInput { key_code, logical_key, state, text: None, repeat: false, window };
            app.world_mut().write_message(stroke);
            app.update();
            app.world().resource::<ButtonInput<Key>>().get_pressed().count()
        };
        assert_eq!(keys_down_after(ButtonState::Pressed, "+"), 1);
        assert_eq!(keys_down_after(ButtonState::Released, "="), 0);
    }
}
