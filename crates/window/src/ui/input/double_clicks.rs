//! A double click counts as one click. Its second half would hit whatever the first has moved under the pointer.

use crate::ui::input::focused;
use bevy::prelude::*;
use bevy_egui::egui::{Context, Event, Id, PointerButton, Pos2, Response};
use bevy_egui::{EguiContext, EguiInput, EguiPreUpdateSet, PrimaryEguiContext};

const DOUBLE_CLICK_SECONDS: f32 = 0.4;
/// Wide enough for two taps of a finger.
const SAME_PLACE_POINTS: f32 = 16.0;
/// Clicks carry no time, and a second one that waited through a slow frame must still count as quick.
const LONGEST_FRAME_SECONDS: f32 = 0.1;

pub fn plugin(app: &mut App) {
    app.add_systems(
        PreUpdate,
        drop_second_clicks.after(EguiPreUpdateSet::ProcessInput).before(EguiPreUpdateSet::BeginPass),
    );
}

fn permission() -> Id {
    Id::new("a second click is allowed")
}

/// Call it in the frame of a click that may be followed at once by another.
pub fn allow_a_second_click(context: &Context) {
    context.data_mut(|data| data.insert_temp(permission(), ()));
}

pub trait Repeatable {
    /// Like `clicked`, for a button that stays where it is and is meant to be clicked in quick succession.
    fn clicked_repeatably(&self) -> bool;
}

impl Repeatable for Response {
    fn clicked_repeatably(&self) -> bool {
        if self.clicked() {
            allow_a_second_click(&self.ctx);
        }
        self.clicked()
    }
}

#[derive(Default)]
struct Guard {
    pressed_at: Option<Pos2>,
    /// Where the last click was, and how many seconds ago.
    last_click: Option<(Pos2, f32)>,
    is_dropping: bool,
}

impl Guard {
    fn pass(&mut self, seconds: f32) {
        self.last_click = self.last_click.map(|(at, age)| (at, age + seconds.min(LONGEST_FRAME_SECONDS)));
        self.last_click.take_if(|(_, age)| *age > DOUBLE_CLICK_SECONDS);
    }

    fn lets_through(&mut self, at: Pos2, is_a_press: bool) -> bool {
        let is_near = |other: Pos2| other.distance(at) <= SAME_PLACE_POINTS;
        if is_a_press {
            self.is_dropping = self.last_click.is_some_and(|(last, _)| is_near(last));
            self.pressed_at = (!self.is_dropping).then_some(at);
            return !self.is_dropping;
        }
        if self.pressed_at.take().is_some_and(is_near) {
            self.last_click = Some((at, 0.0));
        }
        !std::mem::take(&mut self.is_dropping)
    }
}

fn drop_second_clicks(
    time: Res<Time<Real>>,
    window: Single<(&mut EguiContext, &mut EguiInput), With<PrimaryEguiContext>>,
    mut guard: Local<Guard>,
) {
    let (mut context, mut input) = window.into_inner();
    let context = context.get_mut();
    // In a text field a double click selects a word.
    let field = focused(context).filter(|_| context.text_edit_focused());
    let is_allowed = context.data_mut(|data| data.remove_temp::<()>(permission())).is_some();
    guard.last_click.take_if(|(at, _)| is_allowed || field.is_some_and(|field| field.rect.contains(*at)));
    guard.pass(time.delta_secs());
    input.events.retain(|event| match *event {
        Event::PointerButton { pos, button: PointerButton::Primary, pressed, .. } => guard.lets_through(pos, pressed),
        _ => true,
    });
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Which of these strokes get through: each after some frames, and from one place to another.
    fn let_through<const N: usize>(strokes: [(&[f32], f32, f32); N]) -> [bool; N] {
        let mut guard = Guard::default();
        strokes.map(|(frames, from, to)| {
            frames.iter().for_each(|seconds| guard.pass(*seconds));
            let halves = [(from, true), (to, false)].map(|(x, down)| guard.lets_through(Pos2::new(x, 0.0), down));
            assert_eq!(halves[0], halves[1], "a press and its release go together");
            halves[0]
        })
    }

    #[test]
    fn only_a_quick_second_click_in_the_same_place_is_dropped() {
        let first = (&[][..], 0.0, 0.0);
        assert_eq!(let_through([first, (&[0.02; 10], 5.0, 5.0)]), [true, false]);
        assert_eq!(let_through([first, (&[2.0], 0.0, 0.0)]), [true, false]);
        assert_eq!(let_through([first, (&[0.02; 25], 0.0, 0.0)]), [true, true]);
        assert_eq!(let_through([first, (&[0.02], 40.0, 40.0)]), [true, true]);
        assert_eq!(let_through([(&[], 0.0, 90.0), (&[0.02], 90.0, 0.0)]), [true, true]);
    }
}
