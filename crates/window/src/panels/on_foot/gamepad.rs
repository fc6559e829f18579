//! Walking with a gamepad: the left stick moves, the right looks, and the triggers climb.

use crate::scene::diorama::Diorama;
use crate::scene::rig::Rig;
use crate::scene::walk::Walker;
use bevy::prelude::*;
use bevy_egui::PrimaryEguiContext;

const RADIANS_A_SECOND: f32 = 2.4;
/// A stick that leans less than this is at rest.
const DEAD_ZONE: f32 = 0.15;

pub fn steer(time: Res<Time>, pads: Query<&Gamepad>, camera: Single<(&Diorama, &mut Rig), With<PrimaryEguiContext>>) {
    let (diorama, mut rig) = camera.into_inner();
    for pad in pads {
        if let Some(walker) = pad.just_pressed(GamepadButton::West).then(|| Walker::on_the_tour(diorama)).flatten() {
            rig.walk(Some(walker));
        } else if pad.just_pressed(GamepadButton::North) && rig.walker.is_none() {
            rig.walk(Walker::at_the_mouth(diorama));
        } else if pad.any_just_pressed([GamepadButton::North, GamepadButton::East]) {
            rig.walk(None);
        }
        if let Some(walker) = &mut rig.walker {
            let [left, right] = [pad.left_stick(), pad.right_stick()].map(|it| it * f32::from(it.length() > DEAD_ZONE));
            let up = f32::from(pad.any_pressed([GamepadButton::RightTrigger, GamepadButton::RightTrigger2]))
                - f32::from(pad.any_pressed([GamepadButton::LeftTrigger, GamepadButton::LeftTrigger2]));
            walker.push += vec3(left.x, up, left.y);
            walker.turn(right * vec2(1.0, -1.0) * RADIANS_A_SECOND * time.delta_secs());
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use bevy::input::InputPlugin;
    use bevy::input::gamepad::{RawGamepadAxisChangedEvent, RawGamepadButtonChangedEvent, RawGamepadEvent};
    use shiftboss_play_tests::game;
    use std::sync::Arc;

    #[test]
    fn a_gamepad_walks_in_pushes_the_walker_and_walks_out() {
        let mut app = App::new();
        app.add_plugins(InputPlugin).init_resource::<Time>().add_systems(Update, steer);
        let diorama = Diorama::of(Arc::new(game("workings.drift_ft = [100, 0]").players_view()));
        let camera = app.world_mut().spawn((diorama, Rig::default(), PrimaryEguiContext)).id();
        let pad = app.world_mut().spawn(Gamepad::default()).id();
        let mut push_after = |event| {
            app.world_mut().write_message(event);
            app.update();
            app.world().get::<Rig>(camera).unwrap().walker.as_ref().map(|walker| walker.push)
        };
        let press = |button| RawGamepadEvent::Button(RawGamepadButtonChangedEvent::new(pad, button, 1.0));
        let lean = |to| RawGamepadEvent::Axis(RawGamepadAxisChangedEvent::new(pad, GamepadAxis::LeftStickY, to));
        assert_eq!(push_after(press(GamepadButton::North)), Some(Vec3::ZERO));
        assert_eq!(push_after(lean(0.1)), Some(Vec3::ZERO));
        assert_eq!(push_after(lean(1.0)), Some(Vec3::Z));
        assert_eq!(push_after(press(GamepadButton::East)), None);
    }
}
