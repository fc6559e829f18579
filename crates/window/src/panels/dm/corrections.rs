//! What the DM can put right or take back, long after undo has passed it.

use crate::panels::context::PanelContext;
use crate::panels::context::ordering_form::OrderingForm;
use crate::panels::context::state::Dialog;
use crate::panels::dm::character::CharacterForm;
use crate::panels::mine::hiring::pick_race;
use crate::ui::form::{self, Form, number, row, words};
use crate::ui::theme::GHOST;
use crate::ui::widgets::{Widgets, icon};
use bevy_egui::egui::{RichText, Ui};
use shiftboss_game::Order;
use shiftboss_game::orders::{Correction, DmOrder};
use shiftboss_game::views::{Closure, MineView, Options, Stage, WorkerId, WorkerView};
use shiftboss_rules::people::Race;

/// Of the dead, the latest are listed.
const MOST_LOST_LISTED: usize = 40;

/// Each with what it is about, and the words on its button.
fn corrections_at(mine: &MineView, options: &Options) -> Vec<(String, &'static str, Correction)> {
    let lost = mine.affairs.management.lost.iter().rev().take(MOST_LOST_LISTED).map(|lost| {
        let fate = if lost.is_missing { "missing since" } else { "died" };
        (
            format!("{}, {fate} {}", lost.worker.name, options.date_of(lost.when)),
            "Bring back",
            Correction::BringBack(lost.worker.id),
        )
    });
    let rubble = mine.heaps.iter().enumerate().map(|(nth, heap)| {
        (format!("The fall in {}", mine.name(heap.passage)), "Clear it", Correction::ClearRubble(nth))
    });
    let walls = mine.closures.0.iter().filter(|(_, closure)| *closure == Closure::WalledUp);
    let walls = walls.map(|(passage, _)| {
        (format!("The wall in {}", mine.name(*passage)), "Take it down", Correction::Unwall(*passage))
    });
    let incidents = mine
        .affairs
        .incidents
        .iter()
        .map(|incident| (incident.kind.def().title.into(), "Call it off", Correction::CallOff(incident.id)));
    let is_closed = matches!(mine.claim.stage, Stage::Abandoned | Stage::Seized);
    let closed = is_closed.then(|| (format!("The mine is {}", mine.claim.stage), "Open it again", Correction::Reopen));
    closed.into_iter().chain(incidents).chain(rubble).chain(walls).chain(lost).collect()
}

pub fn list(ui: &mut Ui, panel: &mut PanelContext) {
    ui.section("Take back");
    for (what, label, correction) in corrections_at(panel.mine(), &panel.known().options) {
        let button = |ui: &mut Ui| {
            if ui.button(label).clicked() {
                panel.order(Order::Dm, DmOrder::Correct(correction));
            }
        };
        ui.sides(button, |ui| _ = ui.label(what));
    }
    ui.note("Deaths, falls, walls and incidents are listed here. Take back a sum in the Ledger, and change a roll under Rolls.");
    if ui.button(format!("{} Rename the mine…", icon::PENCIL_SIMPLE)).clicked() {
        panel.state.open(MineNameForm(panel.mine().claim.name.clone(), OrderingForm::default()));
    }
}

struct MineNameForm(String, OrderingForm);

impl Dialog for MineNameForm {
    fn show(&mut self, ui: &Ui, panel: &mut PanelContext) -> bool {
        let claim = panel.known().focus;
        self.1.show(ui, panel.session, Form { title: "The mine's name", take: "Rename it", width: 420.0 }, |ui| {
            words(ui, "name", &mut self.0, "", 340.0);
            Ok(vec![Order::Dm(claim, DmOrder::Correct(Correction::RenameTheMine(self.0.clone())))])
        })
    }
}

struct HirelingForm {
    id: WorkerId,
    name: String,
    race: Race,
    typed_strength: String,
    intelligence: u32,
    form: OrderingForm,
}

impl Dialog for HirelingForm {
    fn show(&mut self, ui: &Ui, panel: &mut PanelContext) -> bool {
        let (known, races) = (panel.known(), panel.races());
        self.form.show(
            ui,
            panel.session,
            Form { title: "One of the crew", take: "Keep the changes", width: 480.0 },
            |ui| {
                row(ui, "Name", |ui| words(ui, "name", &mut self.name, "", 280.0));
                row(ui, "Race", |ui| pick_race(ui, &mut self.race, &races, known.mine().claim.site, &known.rules));
                row(ui, "Strength", |ui| words(ui, "strength", &mut self.typed_strength, "10", 60.0));
                row(ui, "Intelligence", |ui| number(ui, &mut self.intelligence, "", 3..=18));
                let strength = form::read(&self.typed_strength)?.unwrap_or_default();
                let correction = Correction::Worker(self.id, self.name.clone(), self.race, strength, self.intelligence);
                Ok(vec![Order::Dm(known.focus, DmOrder::Correct(correction))])
            },
        )
    }
}

fn edit(panel: &mut PanelContext, hand: &WorkerView) {
    let it = &hand.worker;
    match panel.known().party.iter().find(|partner| partner.id == it.id) {
        Some(partner) => panel.state.open(CharacterForm::of(partner)),
        None => panel.state.open(HirelingForm {
            id: it.id,
            name: it.name.clone(),
            race: it.race,
            typed_strength: it.strength.to_string(),
            intelligence: it.intelligence,
            form: OrderingForm::default(),
        }),
    }
}

/// Controls on a worker's card with which the DM records what happened to him at the table.
pub fn offer_a_workers_fate(ui: &mut Ui, panel: &mut PanelContext, hand: &WorkerView) {
    let (id, damage) = (hand.worker.id, hand.hurt.map_or(0, |hurt| hurt.damage));
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing.x = 3.0;
        ui.label(RichText::new(icon::GHOST).color(GHOST));
        if ui.button("Edit").clicked() {
            edit(panel, hand);
        }
        let fates = [
            (true, "1 damage", DmOrder::Wound(id, damage.saturating_add(1))),
            (damage > 0, "Heal", DmOrder::Wound(id, 0)),
            (!panel.mine().claim.site.is_placer(), "Shaft fall", DmOrder::Drop(id)),
            (true, "Kill", DmOrder::Kill(id)),
        ];
        for (_, _, order) in fates.into_iter().filter(|(offered, label, _)| *offered && ui.button(*label).clicked()) {
            panel.order(Order::Dm, order);
        }
    });
}
