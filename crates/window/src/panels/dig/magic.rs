//! The spells and items that are at work in the mine, and the setting of another to work.

use crate::panels::common::magic::MagicForm;
use crate::panels::context::PanelContext;
use crate::scene::diorama::busiest_passage;
use crate::ui::widgets::{Reckoned, Widgets, icon};
use bevy_egui::egui::Ui;
use shiftboss_game::Order;
use shiftboss_game::orders::PlanOrder;
use shiftboss_game::views::{Magic, PassageId};
use shiftboss_rules::words::{capitalised, figure};

#[derive(Default)]
struct AnotherForm {
    magic: MagicForm,
    passage: Option<PassageId>,
}

pub fn show(ui: &mut Ui, panel: &mut PanelContext) {
    let (known, mine) = (panel.known(), panel.mine());
    ui.section("Magic that digs");
    for (nth, magic) in mine.plans.magic.iter().enumerate() {
        let stop = |ui: &mut Ui| {
            if ui.button(icon::X).named("Stop using it").clicked() {
                panel.order(Order::Plan, PlanOrder::RemoveMagic(nth));
            }
        };
        let words = format!(
            "{}: {} cu ft a day, in {}",
            capitalised(&magic.name),
            figure(magic.cu_ft.into(), 0),
            mine.name(magic.passage)
        );
        ui.sides(stop, |ui| _ = ui.label(words + if mine.has_work_for(magic) { "" } else { ", with nothing to dig" }));
    }
    let form = panel.state.forms.get::<AnotherForm>();
    ui.push_id("more magic", |ui| form.magic.ask(ui, known));
    let Some(mut magic) = form.magic.at(PassageId::FIRST, known) else { return };
    let passages: Vec<_> =
        mine.passage_ids().filter(|&passage| mine.has_work_for(&Magic { passage, ..magic.clone() })).collect();
    let usual = [form.passage, Some(busiest_passage(mine))].into_iter().flatten().find(|id| passages.contains(id));
    let Some(passage) = usual.or(passages.last().copied()) else {
        ui.note("There is no plan, face or fall that it could work at.");
        return;
    };
    magic.passage = passage;
    ui.field("At", |ui| {
        ui.pick("magic's passage", 226.0, &mut magic.passage, &passages, |id| capitalised(mine.name(id)))
    });
    form.passage = Some(magic.passage);
    if ui.primary(format!("{} Use it each day", icon::MAGIC_WAND)).clicked() {
        *form = AnotherForm::default();
        panel.order(Order::Plan, PlanOrder::AddMagic(magic));
    }
}
