//! A mountain's Dig panel: the pen, and which gang is to dig what it has drawn.

use super::cards::offer_each_gang;
use super::{order, wide_button};
use crate::panels::common::stage::{SceneArea, Sight};
use crate::panels::company::entry;
use crate::panels::context::PanelContext;
use crate::panels::dig::{self, with_the_pen};
use crate::panels::pen::{Pen, chalk, naming};
use crate::ui::phone::OnAPhone;
use crate::ui::theme::{self};
use crate::ui::widgets::{Reckoned, Widgets, icon};
use bevy::math::DVec3;
use bevy_egui::egui::{self, Ui};
use shiftboss_game::Order;
use shiftboss_game::mountain::MountainView;
use shiftboss_game::notices::Remedy;
use shiftboss_game::orders::{MountainOrder, PlanOrder};
use shiftboss_game::views::{Bore, Drive, GangId, MineView, Passage, Proposal, Skill, Work};
use shiftboss_rules::words::{count, figure};
use std::sync::Arc;

const MOST_LISTED: usize = 40;

fn drive_of(pen: &Pen, mine: &MineView, proposal: &Proposal) -> Option<Drive> {
    Some(Drive {
        design: pen.design()?,
        passage: Passage { name: naming::name(pen, mine, proposal), ..proposal.passage.clone() },
        replaces: None,
    })
}

fn remedy_for(drive: &Drive, gang: GangId, can_wait: bool, known: &MountainView) -> Remedy {
    let orders = known
        .orders_to_dig(drive, gang, can_wait)
        .into_iter()
        .chain([Order::Mountain(MountainOrder::Practise(Skill::Draw))])
        .collect();
    Remedy { label: String::new(), terms: String::new(), orders, is_doubtful: false }
}

/// One that is idle, or else the first.
fn likeliest_gang(known: &MountainView) -> Option<GangId> {
    known.gangs().min_by_key(|gang| gang.work().is_some()).map(|gang| gang.id)
}

/// If the orders were refused, the line stays to be mended.
fn lift_if_it_is_planned(pen: &mut Pen, panel: &PanelContext) {
    if panel.session.view.known.mine().passages.len() > panel.mine().passages.len() {
        pen.lift();
    }
}

pub fn take_keys(context: &egui::Context, panel: &mut PanelContext, known: &MountainView) -> bool {
    dig::is_open(panel)
        && with_the_pen(panel, |pen, panel| {
            if pen.take_keys(context, known.mine)
                && let Some(Ok(proposal)) = pen.verdict(known.view.mine()).as_deref()
                && let Some((drive, gang)) = drive_of(pen, known.mine, proposal).zip(likeliest_gang(known))
            {
                panel.session.give(remedy_for(&drive, gang, true, known).orders);
                lift_if_it_is_planned(pen, panel);
            }
            pen.is_down()
        })
}

pub fn work_the_stage(
    ui: &Ui,
    panel: &mut PanelContext,
    known: &MountainView,
    response: &egui::Response,
    stage: SceneArea,
) {
    with_the_pen(panel, |pen, panel| {
        // The scene can be a frame behind the game, and the pen must agree with whichever it is given.
        pen.keep_to(panel.diorama.mine());
        pen.take_the_pointer(ui, response, (panel.diorama, panel.rig, stage));
        let verdict = pen.verdict(panel.diorama.view().mine());
        let is_current = Arc::ptr_eq(panel.diorama.view().mine(), known.view.mine());
        let estimate = verdict
            .as_deref()
            .filter(|_| is_current)
            .and_then(|verdict| known.estimate(&verdict.as_ref().ok()?.passage, likeliest_gang(known)?));
        chalk::draw(
            pen,
            ui,
            (Sight { diorama: panel.diorama, rig: panel.rig, stage }, response),
            verdict.as_deref(),
            estimate.map(|it| count(it.days(), "day")),
        );
    });
}

fn offer_a_bore(ui: &mut Ui, panel: &mut PanelContext, known: &MountainView, drive: &Drive) -> Option<()> {
    let (from, end) = (
        drive.passage.off.filter(|_| drive.passage.line.len() == 1)?,
        drive.passage.floor_at(drive.passage.planned) + DVec3::Z * 5.0,
    );
    let bore = Bore::between(
        known.mine.passage(from.passage).floor_at(from.at) + DVec3::Z * 5.0,
        end,
        known.view.now,
        known.rules,
    )
    .ok()?;
    let label = format!("Only bore along it: {}, {}", bore.price, count(bore.days(), "day"));
    ui.add(wide_button(ui, &label)).clicked().then(|| order(panel, MountainOrder::Bore(from, bore.end)))
}

pub fn show(ui: &mut Ui, panel: &mut PanelContext, known: &MountainView) {
    with_the_pen(panel, |pen, panel| {
        pen.offer_shapes(ui);
        let Some(verdict) = pen.verdict(known.view.mine()) else {
            ui.note(ui.hint(pen.hint()));
            return;
        };
        ui.card(theme::slab(), |ui| {
            pen.offer_figures(ui, known.mine, &verdict);
            if let Some(drive) = verdict.as_ref().as_ref().ok().and_then(|proposal| drive_of(pen, known.mine, proposal))
            {
                offer_each_gang(ui, panel, known, &|gang, can_wait| {
                    Some((known.terms_of(&drive, gang), remedy_for(&drive, gang, can_wait, known)))
                });
                lift_if_it_is_planned(pen, panel);
                offer_a_bore(ui, panel, known, &drive).inspect(|()| pen.lift());
            }
        });
    });
    if let Some(drive) = known.starts().drain() {
        ui.section("An adit to the valley");
        ui.note(format!(
            "All above {} ft down would drain by itself. It is also a way out, and a way in.",
            figure(-drive.passage.line[0].height_ft, 0)
        ));
        offer_each_gang(ui, panel, known, &|gang, can_wait| {
            Some((known.terms_of(&drive, gang), remedy_for(&drive, gang, can_wait, known)))
        });
    }
    for (nth, plan) in
        known.mine.plans.waiting.iter().map(|plan| known.mine.passage(plan.passage)).enumerate().take(MOST_LISTED)
    {
        if nth == 0 {
            ui.section("Plans");
        }
        let gang = known.gangs().find(|gang| gang.works.contains(&Work::Plan(plan.id)));
        entry(ui, |ui| {
            let rub_out = |ui: &mut Ui| {
                if ui.button(icon::ERASER).named("Rub out what is not yet dug").clicked() {
                    panel.order(Order::Plan, PlanOrder::RubOut(plan.id));
                }
            };
            ui.sides(rub_out, |ui| {
                ui.bold(plan.title());
                let who = gang.map_or("Drag a gang onto it".into(), |gang| format!("For the {}", gang.name));
                ui.note(format!("{} of {} ft. {who}.", figure(plan.dug.get(), 0), figure(plan.planned.get(), 0)));
            });
        });
    }
    if ui.is_a_phone() {
        return;
    }
    egui::CollapsingHeader::new("By the keys")
        .show_unindented(ui, |ui| Pen::KEYS.iter().for_each(|(what, keys)| _ = ui.figure(what, keys)));
}
