//! The Values panel: the figures that a DM can set, the hazards that are played, and the log of his changes.

use crate::game::{Order, View};
use crate::gui::panels::Desk;
use crate::gui::widgets::{Widgets, icon};
use crate::rules::named::Named;
use crate::rules::words::capitalised;
use crate::sim::dm::{Dial, DmOrder};
use crate::sim::office::Hazard;
use bevy_egui::egui::{Id, Key, Ui};
use std::sync::{Arc, Weak};

const CHANGES_LISTED: usize = 50;

/// Each value as it stands and as it is typed, and the view that they were read for.
#[derive(Default)]
pub struct Form {
    read_for: Weak<View>,
    dials: Vec<(Dial, String, String)>,
}

pub fn show(ui: &mut Ui, desk: &mut Desk) {
    set_values(ui, desk);
    set_options(ui, desk);
    let changes = desk.view.secrets.as_ref().map_or(&[][..], |secrets| &secrets.changes);
    if !changes.is_empty() {
        ui.section("Your changes");
    }
    for change in changes.iter().rev().take(CHANGES_LISTED) {
        ui.label(format!("{} {}", icon::PENCIL_SIMPLE, change.text));
        ui.add_space(-6.0);
        ui.note(capitalised(change.shift));
    }
}

fn set_values(ui: &mut Ui, desk: &mut Desk) {
    let (form, view) = (&mut desk.papers.dm.values, Arc::downgrade(&desk.session.view));
    if !form.read_for.ptr_eq(&view) {
        let as_typed =
            |value: Option<f64>| value.map(|value| ((value * 100.0).round() / 100.0).to_string()).unwrap_or_default();
        let dials = desk.session.game().dials(desk.view.known.focus).into_iter();
        *form = Form {
            read_for: view,
            dials: dials.map(|(dial, value)| (dial, as_typed(value), as_typed(value))).collect(),
        };
    }
    ui.add_space(4.0);
    ui.note("Type a value, and press Enter.");
    let mut entered = None;
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = 2.0;
        for (dial, standing, typed) in &mut form.dials {
            let take = |ui: &mut Ui| {
                let field = ui.line_to_type(Id::new(*dial), typed, "none", 92.0);
                if field.has_focus() && desk.session.is_running() {
                    desk.session.run(false);
                }
                if field.lost_focus() && typed != standing {
                    let typed = std::mem::replace(typed, standing.clone());
                    entered = (!ui.input(|input| input.key_pressed(Key::Escape))).then_some((*dial, typed));
                }
            };
            ui.sides(take, |ui| _ = ui.horizontal(|ui| ui.label(dial.name())));
        }
    });
    if let Some((dial, typed)) = entered {
        match typed.trim().parse() {
            Ok(value) => desk.order(Order::Dm, DmOrder::Set(dial, value)),
            Err(_) => desk.session.say(format!("{dial}: type a number, such as 2000 or 7.5, with no comma."), true),
        }
    }
}

fn set_options(ui: &mut Ui, desk: &mut Desk) {
    let mut options = desk.known().options.clone();
    ui.section("Hazards that are played");
    ui.horizontal_wrapped(|ui| {
        for &family in Hazard::ALL {
            if ui.checkbox(&mut options.hazards.contains(&family), capitalised(family)).changed()
                && !options.hazards.remove(&family)
            {
                options.hazards.insert(family);
            }
        }
    });
    ui.tick(&mut options.upheavals, "Wars, gates and new landlords", "Whether the dice are rolled for them at all.");
    let mut asks = !options.solo;
    ui.tick(&mut asks, "Wait for my yes", "Before any of those, and before the death of anyone you named.");
    options.solo = !asks;
    if options != desk.known().options {
        desk.order(Order::Dm, DmOrder::PlayBy(options));
    }
}
