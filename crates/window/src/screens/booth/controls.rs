//! Turns mouse, keyboard, touch and gamepad input into a visitor's `Intent`. egui handles clicks and taps on cards.

use crate::ui::input::was_down;
use bevy::ecs::system::SystemParam;
use bevy::input::keyboard::{Key, KeyboardInput};
use bevy::input::mouse::{AccumulatedMouseMotion, AccumulatedMouseScroll};
use bevy::prelude::*;

/// The fraction of a stick's full travel that counts as a push.
const STICK_THRESHOLD: f32 = 0.6;

/// The presenter's shortcuts, each pressed with Ctrl and Alt.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Chord {
    Exit,
    Bench,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Intent {
    /// Whether there was any input at all, even a mouse movement.
    pub is_present: bool,
    pub presses: bool,
    /// Moves the highlight to the next choice, or to the previous one if negative.
    pub nudge: isize,
    /// The same, down a row or up.
    pub rows: isize,
    /// The capitals that were typed in this frame, in order.
    pub letters: [Option<u8>; 3],
    pub erases: bool,
    pub confirms: bool,
    /// The index of a choice picked by its number key.
    pub number: Option<usize>,
    pub escapes: bool,
    pub chord: Option<Chord>,
}

#[derive(SystemParam)]
pub struct Controls<'w, 's> {
    keys: Res<'w, ButtonInput<KeyCode>>,
    meanings: Res<'w, ButtonInput<Key>>,
    strokes: MessageReader<'w, 's, KeyboardInput>,
    buttons: Res<'w, ButtonInput<MouseButton>>,
    motion: Res<'w, AccumulatedMouseMotion>,
    wheel: Res<'w, AccumulatedMouseScroll>,
    touches: Res<'w, Touches>,
    pads: Query<'w, 's, &'static Gamepad>,
    /// The way that a stick leant in the last frame.
    leaning: Local<'s, isize>,
}

impl Controls<'_, '_> {
    pub fn intent(&mut self) -> Intent {
        let strokes: Vec<_> =
            self.strokes.read().filter(|stroke| stroke.state.is_pressed() && !stroke.repeat).collect();
        let mut capitals = strokes.into_iter().filter_map(|stroke| match &stroke.logical_key {
            Key::Character(text) => {
                text.bytes().next().filter(u8::is_ascii_alphabetic).map(|it| it.to_ascii_uppercase())
            }
            _ => None,
        });
        let letters = std::array::from_fn(|_| capitals.next());
        let stick: f32 = self.pads.iter().map(|pad| pad.left_stick().x).sum();
        let leaning = isize::from(stick > STICK_THRESHOLD) - isize::from(stick < -STICK_THRESHOLD);
        let flick = if std::mem::replace(&mut *self.leaning, leaning) == leaning { 0 } else { leaning };
        let either = |keys: &[KeyCode], button| {
            self.keys.any_just_pressed(keys.iter().copied()) || self.pads.iter().any(|pad| pad.just_pressed(button))
        };
        let typed = |letter: &str| {
            self.meanings
                .get_just_pressed()
                .any(|key| matches!(key, Key::Character(it) if it.eq_ignore_ascii_case(letter)))
        };
        // Matches the letter or the physical key, since Alt changes the letter on some keyboards.
        let chord = |letter, place| {
            was_down(&self.meanings, Key::Control)
                && was_down(&self.meanings, Key::Alt)
                && (typed(letter) || self.keys.just_pressed(place))
        };
        let presses = self.keys.get_just_pressed().len() + self.buttons.get_just_pressed().len() > 0
            || self.touches.any_just_pressed()
            || self.pads.iter().any(|pad| pad.get_just_pressed().next().is_some())
            || self.wheel.delta != Vec2::ZERO
            || flick != 0;
        let numbers = [
            [KeyCode::Digit1, KeyCode::Numpad1],
            [KeyCode::Digit2, KeyCode::Numpad2],
            [KeyCode::Digit3, KeyCode::Numpad3],
        ];
        Intent {
            is_present: presses || self.motion.delta != Vec2::ZERO || self.touches.iter().next().is_some(),
            presses,
            nudge: flick + isize::from(either(&[KeyCode::ArrowRight], GamepadButton::DPadRight))
                - isize::from(either(&[KeyCode::ArrowLeft], GamepadButton::DPadLeft)),
            rows: isize::from(either(&[KeyCode::ArrowDown], GamepadButton::DPadDown))
                - isize::from(either(&[KeyCode::ArrowUp], GamepadButton::DPadUp)),
            letters,
            erases: either(&[KeyCode::Backspace], GamepadButton::East),
            confirms: either(&[KeyCode::Enter, KeyCode::NumpadEnter, KeyCode::Space], GamepadButton::South),
            number: numbers.into_iter().position(|keys| self.keys.any_just_pressed(keys)),
            escapes: self.keys.just_pressed(KeyCode::Escape),
            chord: chord("q", KeyCode::KeyQ)
                .then_some(Chord::Exit)
                .or(chord("b", KeyCode::KeyB).then_some(Chord::Bench)),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use bevy::input::InputPlugin;
    use bevy::input::gamepad::{RawGamepadAxisChangedEvent, RawGamepadButtonChangedEvent, RawGamepadEvent};
    use bevy::input::touch::TouchPhase;

    #[derive(Resource, Default)]
    struct Meant(Intent);

    fn after(app: &mut App, message: impl Message) -> Intent {
        app.world_mut().write_message(message);
        app.update();
        app.world().resource::<Meant>().0
    }

    #[test]
    fn a_gamepad_picks_and_confirms_and_a_finger_starts_a_game() {
        let mut app = App::new();
        app.add_plugins(InputPlugin).init_resource::<Meant>();
        app.add_systems(Update, |mut controls: Controls, mut meant: ResMut<Meant>| meant.0 = controls.intent());
        let pad = app.world_mut().spawn(Gamepad::default()).id();
        let lean = |to| RawGamepadEvent::Axis(RawGamepadAxisChangedEvent::new(pad, GamepadAxis::LeftStickX, to));
        let press = |button| RawGamepadEvent::Button(RawGamepadButtonChangedEvent::new(pad, button, 1.0));

        assert_eq!([0.3, 0.9, 1.0, 0.0, -1.0].map(|to| after(&mut app, lean(to)).nudge), [0, 1, 0, 0, -1]);
        assert_eq!(after(&mut app, press(GamepadButton::DPadRight)).nudge, 1);
        assert!(after(&mut app, press(GamepadButton::South)).confirms);
        assert_eq!(
            after(&mut app, press(GamepadButton::Start)),
            Intent { is_present: true, presses: true, ..default() }
        );
        let touch = |phase| TouchInput { phase, position: Vec2::ONE, window: Entity::PLACEHOLDER, force: None, id: 1 };
        assert_eq!(
            [TouchPhase::Started, TouchPhase::Ended].map(|phase| after(&mut app, touch(phase)).presses),
            [true, false]
        );
    }
}
