//! The list of plans that wait to be dug, and the gangs that can be dropped on them.

use super::gangs::{GangKey, counted, gangs_of, ids_of};
use super::ordering::in_words;
use crate::panels::common::stage::{SceneArea, Sight};
use crate::panels::context::PanelContext;
use crate::panels::pen::chalk::outline;
use crate::panels::pen::pointing::spot_under;
use crate::scene::rig::Aim;
use crate::ui::phone::OnAPhone;
use crate::ui::theme::{self, LAMP};
use crate::ui::widgets::{Widgets, icon};
use bevy_egui::egui::{Button, Id, Label, Popup, Response, RichText, Stroke, StrokeKind, Ui};
use shiftboss_game::Order;
use shiftboss_game::orders::{CompanyOrder, Hiring, PlanOrder};
use shiftboss_game::views::{Duty, PassageId, PassageView, Post, Worksite};
use shiftboss_rules::people::Race;
use shiftboss_rules::words::{capitalised, count, figure};

/// Those past this many are counted, and can be chosen in the scene.
const MOST_LISTED: usize = 40;
const NEW_GANG: u32 = 6;

fn put_on(panel: &mut PanelContext, plan: PassageId, key: GangKey) {
    if let Some(gang) = gangs_of(panel.mine()).iter().find(|gang| gang.key == key) {
        panel.order(Order::Plan, PlanOrder::PutOn(plan, ids_of(&gang.members)));
    }
}

/// A gang can be dropped on a plan's ghost, as well as on its card.
pub fn take_a_dropped_gang(ui: &Ui, panel: &mut PanelContext, response: &Response, stage: SceneArea) -> Option<()> {
    let (key, sight) =
        (*response.dnd_hover_payload::<GangKey>()?, Sight { diorama: panel.diorama, rig: panel.rig, stage });
    let plans = &sight.diorama.mine().plans.waiting;
    let spot = spot_under(sight, ui.ctx().pointer_interact_pos()?, |passage| {
        plans.iter().any(|plan| plan.passage == passage.id)
    })?;
    let plan = sight.diorama.mine().passage(spot.passage);
    for stretch in plan.line_to(plan.planned) {
        outline(&ui.painter_at(stage.rect), sight, (&stretch, plan.size), Stroke::new(3.0, LAMP));
    }
    response.dnd_release_payload::<GangKey>().map(|_| put_on(panel, spot.passage, key))
}

pub fn show(ui: &mut Ui, panel: &mut PanelContext) {
    let (mine, plans) = (panel.mine(), &panel.mine().plans.waiting);
    if plans.is_empty() {
        return;
    }
    ui.section(&capitalised(count(plans.len(), "plan")));
    for (nth, plan) in plans.iter().enumerate().take(MOST_LISTED) {
        let card = theme::slab()
            .inner_margin(8)
            .show(ui, |ui| show_a_plan(ui, panel, mine.passage(plan.passage), nth))
            .response;
        if card.dnd_hover_payload::<GangKey>().is_some() {
            ui.painter().rect_stroke(card.rect, 6.0, (2.0, LAMP), StrokeKind::Inside);
        }
        card.dnd_release_payload::<GangKey>().inspect(|key| put_on(panel, plan.passage, **key));
    }
    if plans.len() > MOST_LISTED {
        ui.note(ui.hint(&format!("And {} more. Click one in the scene to see it.", plans.len() - MOST_LISTED)));
    }
    let gangs = gangs_of(mine);
    if !gangs.is_empty() {
        ui.section("Gangs");
        ui.note("Drag one onto a plan. A gang digs its plans in the list's order, and then goes back to its face.");
    }
    for gang in gangs.iter().take(MOST_LISTED) {
        ui.dnd_drag_source(Id::new(gang.key), gang.key, |ui| {
            theme::slab().inner_margin(7).stroke((1.0, theme::EDGE)).show(ui, |ui| {
                ui.add(Label::new(format!("{} {}", icon::DOTS_SIX_VERTICAL, capitalised(gang.label(mine)))).truncate())
            })
        });
    }
}

/// `nth` is its place in the list.
pub fn show_a_plan(ui: &mut Ui, panel: &mut PanelContext, plan: &PassageView, nth: usize) {
    let (mine, mut order) = (panel.mine(), None);
    ui.set_width(ui.available_width());
    let buttons = |ui: &mut Ui| {
        ui.spacing_mut().item_spacing.x = 3.0;
        let choices = [
            (icon::ERASER, "Rub out what is not yet dug", true, PlanOrder::RubOut(plan.id)),
            (icon::ARROW_DOWN, "Later", nth + 1 < mine.plans.waiting.len(), PlanOrder::Move(plan.id, nth + 1)),
            (icon::ARROW_UP, "Sooner", nth > 0, PlanOrder::Move(plan.id, nth.saturating_sub(1))),
        ];
        for (icon, tip, is_offered, its_order) in choices {
            if ui.add_enabled(is_offered, Button::new(icon)).on_hover_text(tip).clicked() {
                order = Some(its_order);
            }
        }
    };
    ui.sides(buttons, |ui| {
        let name = RichText::new(plan.title()).font(theme::bold(14.5));
        if ui.words_to_click(name).on_hover_text("Go and look").clicked() {
            panel.rig.aim_at(Aim::Place(plan.id, 0.0, plan.planned.get() as f32));
        }
    });
    ui.meter((plan.dug.get() / plan.planned.get()) as f32, LAMP);
    let (diggers, progress) =
        (mine.diggers_of(plan.id).collect::<Vec<_>>(), format!("{} of {}", figure(plan.dug.get(), 0), plan.planned));
    ui.note(match plan.estimate {
        Some(estimate) => format!("{progress}. Still to come: {}.", in_words(estimate)),
        None if mine.crew.iter().any(|member| member.duty() == Duty::Work(Worksite::End(plan.id))) => {
            format!("{progress}. A gang is digging it, on the way to its own plan.")
        }
        None if diggers.is_empty() => format!("{progress}. It waits for a gang."),
        None => format!("{progress}. Nobody of its gang can work there now."),
    });
    if let Some(campaign) = panel.campaign().filter(|_| mine.claim.stage.is_over()) {
        let free = campaign.on_the_roll().filter(|miner| !miner.is_trapped).map(|miner| miner.worker.id);
        if ui.button(format!("{} Send the company's miners", icon::USERS_THREE)).clicked() {
            panel.tell_the_company(CompanyOrder::Send(free.collect(), mine.claim.id));
        }
        return order.into_iter().for_each(|order| panel.order(Order::Plan, order));
    }
    let who = ui.button(format!(
        "{} {}",
        icon::USERS_THREE,
        if diggers.is_empty() { "Put a gang on it".into() } else { capitalised(counted(&diggers)) }
    ));
    Popup::menu(&who).show(|ui| {
        for gang in gangs_of(mine)
            .iter()
            .take(MOST_LISTED)
            .filter(|gang| ui.button(capitalised(gang.label(mine))).clicked())
            .collect::<Vec<_>>()
        {
            order = Some(PlanOrder::PutOn(plan.id, ids_of(&gang.members)));
        }
        if panel.campaign().is_none() && ui.button(format!("Hire {} for it", Race::Human.counted(NEW_GANG))).clicked() {
            order = Some(PlanOrder::HireFor(plan.id, Hiring::of(NEW_GANG, Race::Human, Post::default())));
        }
        if !mine.plans.waiting[nth].gangs.is_empty() && ui.button("Call them off").clicked() {
            order = Some(PlanOrder::CallOff(plan.id));
        }
    });
    order.into_iter().for_each(|order| panel.order(Order::Plan, order));
}
