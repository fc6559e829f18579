//! Makes a tap count as a click does.

use bevy::prelude::*;
use bevy_egui::egui::{Context, Event, InputOptions};
use bevy_egui::{EguiContext, EguiInput, EguiPreUpdateSet};

/// A finger rolls as it lands and lifts. A tap may slide this many of the screen's pixels.
const SLIDE_OF_A_TAP: f32 = 16.0;

pub fn plugin(app: &mut App) {
    app.register_required_components::<EguiContext, Finger>().add_systems(
        PreUpdate,
        (|windows: Query<(&mut EguiContext, &mut EguiInput, &mut Finger)>| {
            for (mut context, mut input, mut finger) in windows {
                finger.correct(context.get_mut(), &mut input.events);
            }
        })
        .after(EguiPreUpdateSet::ProcessInput)
        .before(EguiPreUpdateSet::BeginPass),
    );
}

#[derive(Component, Default)]
pub struct Finger {
    /// Whether it was lifted in the last frame.
    has_left: bool,
}

impl Finger {
    /// The pointer stays for the frame in which a finger is lifted, so that a tap is still over what it has tapped.
    pub fn correct(&mut self, context: &Context, events: &mut Vec<Event>) {
        let is_a_touch = events.iter().any(|event| matches!(event, Event::Touch { .. }));
        let has_left = is_a_touch && events.extract_if(.., |event| *event == Event::PointerGone).count() > 0;
        let is_down_again = events.iter().rev().find_map(|event| match event {
            Event::PointerButton { pressed, .. } => Some(*pressed),
            _ => None,
        });
        if std::mem::replace(&mut self.has_left, has_left && is_down_again != Some(true)) {
            events.insert(0, Event::PointerGone);
        }
        if is_down_again.is_some() {
            let slide = if is_a_touch {
                SLIDE_OF_A_TAP / context.zoom_factor()
            } else {
                InputOptions::default().max_click_dist
            };
            context.options_mut(|options| options.input_options.max_click_dist = slide);
        }
    }
}
