//! The Dig panel: the pen, what its line would cost, and the plans that wait.

pub mod gangs;
mod magic;
pub mod ordering;
mod plans;
pub mod requests;
mod spot;
use crate::panels::common::stage::{SceneArea, Sight};
use crate::panels::context::PanelContext;
use crate::panels::context::state::Tab;
use crate::panels::pen::{Pen, chalk};
use crate::ui::phone::OnAPhone;
use crate::ui::theme;
use crate::ui::widgets::Widgets;
use bevy_egui::egui::{CollapsingHeader, Context, Response, Ui};
use shiftboss_game::orders::Outset;
use shiftboss_game::views::Spot;

/// Whether the scene's drags and the arrow keys are the pen's.
pub fn is_open(panel: &PanelContext) -> bool {
    panel.state.tab == Some(Tab::Dig) && !panel.session.map_is_open && panel.mine().claim.must_be_diggable().is_ok()
}

pub fn toggle(panel: &mut PanelContext) {
    panel.open(if is_open(panel) { panel.tabs()[0] } else { Tab::Dig });
}

/// Runs `work` with the pen, which is kept among the panels' forms.
pub fn with_the_pen<T>(panel: &mut PanelContext, work: impl FnOnce(&mut Pen, &mut PanelContext) -> T) -> T {
    let mut pen = std::mem::take(panel.state.forms.get::<Pen>());
    pen.keep_to(panel.mine());
    let result = work(&mut pen, panel);
    *panel.state.forms.get() = pen;
    result
}

pub fn open_at(panel: &mut PanelContext, spot: Spot) {
    panel.open(Tab::Dig);
    panel.state.selection = None;
    with_the_pen(panel, |pen, _| pen.put_down(Outset::Off(spot)));
}

/// Returns whether the pen is down, and so has the arrow keys.
pub fn take_keys(context: &Context, panel: &mut PanelContext) -> bool {
    is_open(panel)
        && with_the_pen(panel, |pen, panel| {
            if pen.take_keys(context, panel.mine()) {
                ordering::dig_it(pen, panel);
            }
            pen.is_down()
        })
}

pub fn work_the_stage(ui: &Ui, panel: &mut PanelContext, response: &Response, stage: SceneArea) {
    plans::take_a_dropped_gang(ui, panel, response, stage);
    with_the_pen(panel, |pen, panel| {
        // The scene can be a frame behind the game, and the pen must agree with whichever it is given.
        pen.keep_to(panel.diorama.mine());
        pen.take_the_pointer(ui, response, (panel.diorama, panel.rig, stage));
        let verdict = pen.verdict(panel.diorama.view().mine());
        let costs =
            verdict.as_deref().and_then(|verdict| Some(ordering::costs_in_words(panel, verdict.as_ref().ok()?)));
        chalk::draw(
            pen,
            ui,
            (Sight { diorama: panel.diorama, rig: panel.rig, stage }, response),
            verdict.as_deref(),
            costs,
        );
    });
}

pub fn show(ui: &mut Ui, panel: &mut PanelContext) {
    ui.add_space(4.0);
    if let Err(why) = panel.mine().claim.must_be_diggable() {
        ui.note(why);
        return;
    }
    with_the_pen(panel, |pen, panel| {
        pen.offer_shapes(ui);
        match pen.verdict(panel.known().mine()) {
            Some(verdict) => ui.card(theme::slab(), |ui| {
                pen.offer_figures(ui, panel.mine(), &verdict);
                verdict.iter().for_each(|proposal| ordering::offer(ui, pen, panel, proposal));
            }),
            None => _ = ui.note(ui.hint(pen.hint())),
        }
        pen.chosen_spot().inspect(|spot| ui.card(theme::slab(), |ui| spot::show(ui, panel, *spot)));
    });
    plans::show(ui, panel);
    if panel.campaign().is_none() && !panel.state.forms.get::<Pen>().has_a_line() {
        magic::show(ui, panel);
    }
    ui.add_space(6.0);
    CollapsingHeader::new("By the keys").show_unindented(ui, |ui| {
        Pen::KEYS.iter().for_each(|(what, keys)| _ = ui.figure(what, keys));
        ui.figure("Drag with no snapping", "Alt");
    });
}
