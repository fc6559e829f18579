//! Offers the panels to screen readers, through AccessKit.
//!
//! egui describes its own widgets. Much of the game is painted by hand, so those words are added here.

use crate::ui::painted_text::{PaintedText, painted_in};
use crate::ui::theme::is_an_icon;
use bevy::a11y::{AccessibilityRequested, ActionRequest};
use bevy::prelude::*;
use bevy_egui::egui::accesskit::{self, Action, Node, NodeId, Role, TreeUpdate};
use bevy_egui::{EguiContext, EguiFullOutput, EguiInput, EguiPostUpdateSet, EguiPreUpdateSet, egui};

pub fn plugin(app: &mut App) {
    app.add_systems(PreUpdate, listen.after(EguiPreUpdateSet::ProcessInput).before(EguiPreUpdateSet::BeginPass))
        .add_systems(PostUpdate, describe.after(EguiPostUpdateSet::EndPass).before(EguiPostUpdateSet::ProcessOutput));
}

/// Passes a reader's clicks on. The description costs a part of each frame, so it is made only once a reader has asked.
fn listen(
    requested: Res<AccessibilityRequested>,
    mut actions: MessageReader<ActionRequest>,
    contexts: Query<(&mut EguiContext, &mut EguiInput)>,
) {
    let events: Vec<_> = actions.read().map(|action| egui::Event::AccessKitActionRequest(action.0.clone())).collect();
    for (mut context, mut input) in contexts {
        if requested.get() {
            context.get_mut().enable_accesskit()
        } else {
            context.get_mut().disable_accesskit()
        }
        input.events.extend(events.iter().cloned());
    }
}

fn describe(outputs: Query<&mut EguiFullOutput>) {
    for mut output in outputs {
        if let Some(egui::FullOutput { platform_output, shapes, .. }) = &mut output.0
            && let Some(tree) = &mut platform_output.accesskit_update
        {
            complete(tree, &painted_in(shapes));
        }
    }
}

/// The words without their icons. An icon that stands alone is called by its name.
fn spoken(text: &str) -> String {
    match text.replace(is_an_icon, "").trim() {
        "" => match egui_phosphor::regular::ICONS.iter().find(|(_, icon)| *icon == text.trim()) {
            Some(("X", _)) => "Close".into(),
            Some((name, _)) => name.replace('_', " ").to_lowercase(),
            None => String::new(),
        },
        words => words.into(),
    }
}

fn bounds_of(rect: egui::Rect) -> accesskit::Rect {
    accesskit::Rect::new(rect.left().into(), rect.top().into(), rect.right().into(), rect.bottom().into())
}

/// Names each hand-painted button by the words on it, and makes a label of all other painted words.
fn complete(tree: &mut TreeUpdate, painted: &[PaintedText]) {
    let mut labels = Vec::new();
    for words in painted.iter().filter(|words| words.text().chars().any(char::is_alphanumeric)) {
        let middle = accesskit::Point::new(words.rect.center().x.into(), words.rect.center().y.into());
        let is_under = |node: &Node| node.bounds().is_some_and(|bounds| bounds.contains(middle));
        let says_it =
            |node: &Node| node.label().into_iter().chain(node.value()).any(|said| said.contains(words.text()));
        if tree.nodes.iter().any(|(_, node)| is_under(node) && says_it(node)) {
            continue;
        }
        let nameless = tree
            .nodes
            .iter_mut()
            .map(|(_, node)| node)
            .filter(|node| node.role() == Role::Unknown && node.supports_action(Action::Click) && is_under(node));
        let area = |node: &&mut Node| node.bounds().map_or(0, |bounds| bounds.area() as u64);
        match nameless.min_by_key(area) {
            Some(button) => button.set_label(format!("{} {}", button.label().unwrap_or_default(), words.text())),
            None => {
                let mut label = Node::new(Role::Label);
                label.set_value(words.text());
                label.set_bounds(bounds_of(words.rect));
                labels.push((NodeId(egui::Id::new(("painted", labels.len())).value()), label));
            }
        }
    }
    if let Some((_, root)) = tree.nodes.iter_mut().find(|(_, node)| node.role() == Role::Window) {
        root.set_label("Shiftboss");
        labels.iter().for_each(|(id, _)| root.push_child(*id));
    }
    tree.nodes.extend(labels);
    for (_, node) in &mut tree.nodes {
        if node.role() == Role::Unknown && node.supports_action(Action::Click) {
            node.set_role(Role::Button);
        }
        node.label().map(spoken).into_iter().for_each(|label| node.set_label(label));
        if node.role() == Role::Label {
            node.value().map(spoken).into_iter().for_each(|value| node.set_value(value));
        }
    }
}
