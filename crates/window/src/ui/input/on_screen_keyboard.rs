//! Lets a finger type in a browser. The page shows the field's text in a box of its own, and the game copies what that holds.
//!
//! The other side is `web/typing.js`.

use bevy::prelude::*;
use bevy_egui::egui::accesskit::{Node, Role};
use bevy_egui::egui::{self, Event, Key, Modifiers};
use bevy_egui::{EguiContext, EguiFullOutput, EguiInput, EguiPostUpdateSet, EguiPreUpdateSet, PrimaryEguiContext};
use shiftboss_files::page;

pub fn plugin(app: &mut App) {
    app.add_systems(PreUpdate, copy_the_box.after(EguiPreUpdateSet::ProcessInput).before(EguiPreUpdateSet::BeginPass))
        .add_systems(
            PostUpdate,
            tell_of_the_field.after(EguiPostUpdateSet::EndPass).before(EguiPostUpdateSet::ProcessOutput),
        );
}

fn stroke(key: Key, modifiers: Modifiers) -> [Event; 2] {
    [true, false].map(|pressed| Event::Key { key, physical_key: None, pressed, repeat: false, modifiers })
}

fn copy_the_box(window: Single<(&mut EguiContext, &mut EguiInput), With<PrimaryEguiContext>>) {
    let (mut context, mut input) = window.into_inner();
    let context = context.get_mut();
    if page::is_typing() {
        // The box has taken the browser's focus, and the field must keep the game's.
        input.focused = true;
        input.events.retain(|event| !matches!(event, Event::WindowFocused(false)));
    }
    if let Some(text) = page::take_typed() {
        input
            .events
            .extend(stroke(Key::A, Modifiers::COMMAND).into_iter().chain(stroke(Key::Backspace, Modifiers::NONE)));
        input.events.push(Event::Paste(text));
    } else if page::take_enter() {
        input.events.extend(stroke(Key::Enter, Modifiers::NONE));
    }
    // egui tells which widgets are fields, and what they hold, only in its description for screen readers.
    let is_touched = input.events.iter().any(|event| matches!(event, Event::Touch { .. }));
    match is_touched || context.text_edit_focused() {
        true => context.enable_accesskit(),
        false if context.input(|input| input.any_touches()) => {}
        false => context.disable_accesskit(),
    }
}

fn tell_of_the_field(window: Single<(&mut EguiContext, &EguiFullOutput), With<PrimaryEguiContext>>) {
    let (mut context, output) = window.into_inner();
    let context = context.get_mut();
    let tree = output.0.as_ref().and_then(|output| output.platform_output.accesskit_update.as_ref());
    let field = |id: egui::Id| -> Option<&Node> {
        let (_, node) = tree?.nodes.iter().find(|(its, _)| *its == id.accesskit_id())?;
        matches!(node.role(), Role::TextInput | Role::MultilineTextInput | Role::SpinButton).then_some(node)
    };
    let hovered = context.interaction_snapshot(|pointer| pointer.hovered.clone());
    page::expect_typing(hovered.into_iter().any(|id| field(id).is_some()));
    match context.memory(|memory| memory.focused()).filter(|_| context.text_edit_focused()) {
        Some(id) => {
            if let Some(node) = field(id) {
                page::edit(
                    &id.value().to_string(),
                    node.value().unwrap_or_default(),
                    node.role() == Role::MultilineTextInput,
                );
            }
        }
        None => page::stop_editing(),
    }
}
