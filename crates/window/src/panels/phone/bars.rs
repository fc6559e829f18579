//! A phone's bars: the mine's name and figures, the clock, and the views.

use crate::panels::common::drawer::stone;
use crate::panels::common::gauges::offer_undo;
use crate::panels::common::levels;
use crate::panels::context::PanelContext;
use crate::panels::{bar, mine_stage};
use crate::session::Speed;
use crate::ui::input::Repeatable;
use crate::ui::phone::{OnAPhone, TARGET};
use crate::ui::theme::{self, CHALK, DUST};
use crate::ui::widgets::{Widgets, icon, primary_button, write_up_to};
use bevy_egui::egui::{Align, Button, Layout, Margin, Panel, Popup, Sense, Ui, vec2};
use shiftboss_rules::named::Named;
use shiftboss_rules::words::capitalised;

const HEIGHT: f32 = TARGET + 6.0;

fn bar_from_the_right(ui: &mut Ui, panel: Panel, contents: impl FnOnce(&mut Ui)) {
    panel.exact_size(HEIGHT).resizable(false).frame(stone().inner_margin(Margin::symmetric(4, 0))).show(ui, |ui| {
        (ui.spacing_mut().item_spacing.x, ui.spacing_mut().button_padding.x) = (3.0, 8.0);
        ui.with_layout(Layout::right_to_left(Align::Center), contents)
    });
}

pub fn show(ui: &mut Ui, panel: &mut PanelContext) {
    let is_upright = ui.is_upright();
    bar_from_the_right(ui, Panel::top("bar"), |ui| {
        offer_undo(ui, panel.session);
        if !is_upright {
            offer_the_clock(ui, panel);
            // What is left must also hold the menu, the compass and the name.
            let room = ((ui.available_width() - 190.0) / 107.0) as usize;
            bar::show_the_figures(ui, panel, room);
        }
        ui.with_layout(Layout::left_to_right(Align::Center), |ui| show_the_name(ui, panel));
    });
    if is_upright {
        bar_from_the_right(ui, Panel::top("figures"), |ui| bar::show_the_figures(ui, panel, 3));
        bar_from_the_right(ui, Panel::bottom("clock"), |ui| offer_the_clock(ui, panel));
    }
}

fn show_the_name(ui: &mut Ui, panel: &mut PanelContext) {
    bar::offer_the_menu_and_the_map(ui, panel);
    let (rect, _) = ui.allocate_exact_size(vec2(ui.available_width(), TARGET), Sense::hover());
    let (known, left) = (panel.known(), rect.left_center() + vec2(5.0, 0.0));
    let date = capitalised(known.options.date_of(known.now));
    write_up_to(
        ui.painter(),
        left - vec2(0.0, 8.0),
        rect.right(),
        &panel.mine().claim.name,
        (theme::display(17.0), CHALK),
    );
    write_up_to(ui.painter(), left + vec2(0.0, 10.0), rect.right(), &date, (theme::plain(13.0), DUST));
}

/// Laid out from right to left.
fn offer_the_clock(ui: &mut Ui, panel: &mut PanelContext) {
    let (is_a_campaign, session) = (panel.campaign().is_some(), &mut *panel.session);
    let go = format!("{} {}", icon::PLAY, if is_a_campaign { "Run on" } else { "Play" });
    let button =
        if session.is_running() { Button::new(format!("{} Pause", icon::PAUSE)) } else { primary_button(go, 14.5) };
    let width = if ui.is_upright() { ui.available_width() - 230.0 } else { 84.0 };
    if ui.add_sized([width, TARGET], button).clicked() {
        match session.is_running() {
            false if is_a_campaign => session.dismiss_and_resume(),
            is_running => session.run(!is_running),
        }
    }
    let speed = [icon::PLAY, icon::FAST_FORWARD, icon::LIGHTNING][session.speed as usize];
    if ui.icon_button(speed, &format!("The speed is {}", session.speed), false).clicked_repeatably() {
        session.speed = Speed::ALL[(session.speed as usize + 1) % Speed::ALL.len()];
    }
    if ui.button(format!("{} Week", icon::SKIP_FORWARD)).clicked_repeatably() {
        session.step_a_week();
    }
    if !is_a_campaign && ui.is_upright() && ui.button("Shift").clicked_repeatably() {
        session.step_a_shift();
    }
    let views =
        Button::new(if is_a_campaign && ui.is_upright() { format!("{} View", icon::EYE) } else { "View".into() });
    let views = ui.add_enabled(panel.rig.walker.is_none() && !panel.session.map_is_open, views);
    Popup::menu(&views).width(270.0).style(bevy_egui::egui::style::StyleModifier::default()).show(|ui| {
        ui.set_width(270.0);
        ui.row(|ui| mine_stage::offer_each_view(ui, panel));
        if panel.known().mountain.is_none() && !panel.mine().claim.site.is_placer() {
            levels::offer_in_a_row(ui, panel.rig, panel.diorama.mine());
        }
    });
}
