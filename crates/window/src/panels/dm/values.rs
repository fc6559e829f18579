//! The Values panel: the figures that a DM can set, the hazards that are played, and the log of his changes.

use crate::panels::context::PanelContext;
use crate::panels::dm::calendar::CalendarForm;
use crate::ui::phone::OnAPhone;
use crate::ui::widgets::{Widgets, icon};
use bevy_egui::egui::{Id, Key, Ui};
use shiftboss_files::figures::{self, Misread, Unit};
use shiftboss_game::orders::DmOrder;
use shiftboss_game::views::{Dial, HazardFamily};
use shiftboss_game::{Order, View};
use shiftboss_rules::named::Named;
use shiftboss_rules::words::capitalised;
use std::sync::{Arc, Weak};

const CHANGES_LISTED: usize = 50;

/// Each value as it is now and as typed, with the view that the values were read from.
#[derive(Default)]
pub struct ValuesForm {
    read_for: Weak<View>,
    dials: Vec<(Dial, Option<f64>, String)>,
}

fn as_typed(value: Option<f64>) -> String {
    value.map(|value| ((value * 100.0).round() / 100.0).to_string()).unwrap_or_default()
}

/// "+500" adds to the value that stands. "-500" takes from it, unless the value itself can be negative.
fn read_a_value(typed: &str, dial: Dial, standing: Option<f64>) -> Result<f64, String> {
    let typed = typed.trim().replace('−', "-");
    let (sign, digits) = typed.split_at(usize::from(typed.starts_with(['+', '-'])));
    let figure = figures::read(&format!("{sign}{}", digits.trim_start()), Unit::of(dial.name()));
    let figure = figure.map_err(|misread| match misread {
        Misread::Mendable(how) => how,
        Misread::NoFigure => "Type a number, such as 2,000 or +500.".into(),
    })?;
    if sign == "+" || sign == "-" && !dial.can_be_negative() {
        return standing.map(|value| value + figure).ok_or("It is not set, so type its value with no sign.".into());
    }
    Ok(figure)
}

pub fn show(ui: &mut Ui, panel: &mut PanelContext) {
    set_values(ui, panel);
    set_options(ui, panel);
    crate::panels::dm::corrections::list(ui, panel);
    let changes = panel.view.secrets.as_ref().map(|secrets| secrets.changes.clone()).unwrap_or_default();
    if !changes.is_empty() {
        ui.section("Your changes");
    }
    for change in changes.iter().rev().take(CHANGES_LISTED) {
        ui.label(format!("{} {}", icon::PENCIL_SIMPLE, change.text));
        ui.add_space(-6.0);
        ui.note(capitalised(panel.known().options.date_of(change.shift)));
    }
}

fn set_values(ui: &mut Ui, panel: &mut PanelContext) {
    let (form, view) = (panel.state.forms.get::<ValuesForm>(), Arc::downgrade(&panel.session.view));
    if !form.read_for.ptr_eq(&view) {
        let dials = panel.session.game().dials(panel.view.known.focus).into_iter();
        *form =
            ValuesForm { read_for: view, dials: dials.map(|(dial, value)| (dial, value, as_typed(value))).collect() };
    }
    ui.add_space(4.0);
    ui.note(ui.hint("Type a value, or +500 to add to it, and press Enter."));
    let mut entered = None;
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = 2.0;
        for (dial, standing, typed) in &mut form.dials {
            let take = |ui: &mut Ui| {
                let field = ui.line_to_type(Id::new(*dial), typed, "none", 92.0);
                if field.has_focus() && panel.session.is_running() {
                    panel.session.run(false);
                }
                if field.lost_focus() && *typed != as_typed(*standing) {
                    let value = read_a_value(&std::mem::replace(typed, as_typed(*standing)), *dial, *standing);
                    entered = (!ui.input(|input| input.key_pressed(Key::Escape))).then_some((*dial, value));
                }
            };
            ui.sides(take, |ui| _ = ui.row(|ui| ui.label(dial.name())));
        }
    });
    match entered {
        Some((dial, Ok(value))) => panel.order(Order::Dm, DmOrder::Set(dial, value)),
        Some((dial, Err(why))) => panel.session.remarks.say(format!("{dial}: not changed. {why}"), true),
        None => {}
    }
}

fn set_options(ui: &mut Ui, panel: &mut PanelContext) {
    let mut options = panel.known().options.clone();
    ui.section("Hazards that are played");
    ui.horizontal_wrapped(|ui| {
        for &family in HazardFamily::ALL {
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
    let tip = "Otherwise their window, their handouts and their file have no hazards' odds, loyalty scores or coming wandering checks.";
    ui.tick(&mut options.shows_odds, "The players see the odds", tip);
    if ui.button(format!("{} The calendar…", icon::CALENDAR)).clicked() {
        panel.state.open(CalendarForm::of(&options));
    }
    if options != panel.known().options {
        panel.order(Order::Dm, DmOrder::PlayBy(options));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_value_is_read_as_people_type_it_and_a_sign_adds_or_takes() {
        let purse = |typed| read_a_value(typed, Dial::Purse, Some(2000.0));
        let typed = ["7", "1,500 gp", "+500", "+ 1,000", "-500", "−500"];
        assert_eq!(typed.map(purse), [7.0, 1500.0, 2500.0, 3000.0, 1500.0, 1500.0].map(Ok));
        assert_eq!(purse("30 ft"), Err("Give it in gp.".into()));
        assert!(read_a_value("+500", Dial::Purse, None).is_err());
        assert_eq!(read_a_value("20%", Dial::Share, Some(10.0)), Ok(20.0));
        assert_eq!(["-10", "+10"].map(|typed| read_a_value(typed, Dial::Treatment, Some(5.0))), [Ok(-10.0), Ok(15.0)]);
    }
}
