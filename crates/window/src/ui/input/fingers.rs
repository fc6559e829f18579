//! Makes a tap count as a click does.

use bevy::prelude::*;
use bevy_egui::egui::{Context, Event, InputOptions};
use bevy_egui::{EguiContext, EguiInput, EguiPreUpdateSet};

/// A finger rolls as it lands and lifts. A tap may slide this many of the screen's pixels.
const SLIDE_OF_A_TAP: f32 = 16.0;
/// A finger that stays longer is reading a tip, and presses nothing.
const SECONDS_OF_A_TAP: f64 = 1.5;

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
        let Some(is_down) = is_down_again else { return };
        let (mouse, slide) = (InputOptions::default(), SLIDE_OF_A_TAP / context.zoom_factor());
        let limits = match (is_a_touch, is_down) {
            (false, _) => (mouse.max_click_dist, mouse.max_click_duration),
            // egui would take a finger that rests past the limit for a right click, and let go of what it is about to drag.
            (true, true) => (slide, f64::INFINITY),
            (true, false) => (slide, SECONDS_OF_A_TAP),
        };
        context.options_mut(|all| (all.input_options.max_click_dist, all.input_options.max_click_duration) = limits);
    }
}
