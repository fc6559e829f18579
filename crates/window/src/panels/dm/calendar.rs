//! The form for the campaign's calendar.

use crate::panels::context::PanelContext;
use crate::panels::context::ordering_form::OrderingForm;
use crate::panels::context::state::Dialog;
use crate::ui::form::{Form, number, row, words};
use crate::ui::widgets::{Widgets, icon, number_box};
use bevy_egui::egui::{Button, Ui};
use shiftboss_game::Order;
use shiftboss_game::orders::DmOrder;
use shiftboss_game::views::Options;
use shiftboss_rules::dates::{Calendar, LATEST_YEAR, LONGEST_MONTH, MOST_MONTHS};

pub struct CalendarForm {
    calendar: Calendar,
    form: OrderingForm,
}

impl CalendarForm {
    pub fn of(options: &Options) -> Self {
        let blank = || Calendar { months: vec![(String::new(), 30)], day: 1, month: 0, year: 1, era: String::new() };
        Self { calendar: options.calendar.clone().unwrap_or_else(blank), form: OrderingForm::default() }
    }
}

fn fill_in(ui: &mut Ui, it: &mut Calendar) -> Result<(), String> {
    ui.note("The months, in order. A festival between two of them is a short month.");
    let (mut removed, can_remove) = (None, it.months.len() > 1);
    for (nth, (name, days)) in it.months.iter_mut().enumerate() {
        row(ui, &format!("Month {}", nth + 1), |ui| {
            words(ui, &format!("month {nth}"), name, "its name", 200.0);
            number(ui, days, " days", 1..=LONGEST_MONTH);
            removed = removed.or(ui.add_enabled(can_remove, Button::new(icon::TRASH)).clicked().then_some(nth));
        });
    }
    if let Some(nth) = removed {
        it.months.remove(nth);
        it.month = it.month.saturating_sub(usize::from(nth <= it.month));
    }
    if it.months.len() < MOST_MONTHS && ui.button(format!("{} Add a month", icon::PLUS)).clicked() {
        it.months.push((String::new(), it.months.last().map_or(30, |(_, days)| *days)));
    }
    row(ui, "Play began on", |ui| {
        number(ui, &mut it.day, "", 1..=it.months[it.month].1);
        ui.pick("first month", 130.0, &mut it.month, &(0..it.months.len()).collect::<Vec<_>>(), |nth| {
            it.months[nth].0.clone()
        });
        ui.add(number_box(&mut it.year, "").range(0..=LATEST_YEAR).speed(0.1));
        words(ui, "era", &mut it.era, "era", 70.0);
    });
    if it.months.iter().any(|(name, _)| name.trim().is_empty()) {
        return Err("Give each month a name.".into());
    }
    Ok(it.check()?)
}

impl Dialog for CalendarForm {
    fn show(&mut self, ui: &Ui, panel: &mut PanelContext) -> bool {
        let (known, mut is_dropped) = (panel.known(), false);
        let with = |calendar| Order::Dm(known.focus, DmOrder::PlayBy(Options { calendar, ..known.options.clone() }));
        let is_done =
            self.form.show(ui, panel.session, Form { title: "The calendar", take: "Use it", width: 520.0 }, |ui| {
                let checked = fill_in(ui, &mut self.calendar);
                is_dropped = known.options.calendar.is_some() && ui.button("Count weeks instead").clicked();
                checked?;
                ui.figure("So today is", self.calendar.date_of(known.now));
                Ok(vec![with(Some(self.calendar.clone()))])
            });
        if is_dropped {
            panel.session.give([with(None)]);
        }
        is_done || is_dropped
    }
}
