//! The pen, as a player uses it from afar: what he draws is added to what he asks for.

use super::outbox::Outbox;
use crate::panels::common::magic::MagicForm;
use crate::panels::common::stage::{SceneArea, Sight};
use crate::panels::dig::gangs::{gangs_of, ids_of};
use crate::panels::dig::ordering::{in_words, show_the_estimate};
use crate::panels::pen::{Pen, chalk, naming};
use crate::scene::diorama::Diorama;
use crate::scene::rig::Rig;
use crate::ui::phone::OnAPhone;
use crate::ui::theme;
use crate::ui::widgets::{Widgets, icon, primary_button};
use bevy_egui::egui::{Response, Ui};
use shiftboss_game::PlayersView;
use shiftboss_game::requests::DigRequest;
use shiftboss_game::views::{Estimate, MineView};

#[derive(Default)]
pub struct Planning {
    pen: Pen,
    /// By its place among the gangs.
    gang: usize,
    /// How many of the gang go, if not all.
    heads: Option<u32>,
    magic: MagicForm,
}

impl Planning {
    /// What is drawn, if it can be dug, with its estimate.
    fn request(&mut self, view: &PlayersView) -> Option<(DigRequest, Option<Estimate>)> {
        let (verdict, design) = (self.pen.verdict(view.mine())?, self.pen.design()?);
        let proposal = verdict.as_ref().as_ref().ok()?;
        let mut members = gangs_of(view.mine()).into_iter().nth(self.gang).map(|gang| gang.members).unwrap_or_default();
        members.truncate(self.heads.map_or(usize::MAX, |heads| heads as usize));
        let (name, magic) = (naming::name(&self.pen, view.mine(), proposal), self.magic.at(proposal.passage.id, view));
        let request = DigRequest { name, design, diggers: ids_of(&members), magic };
        let estimate = request.estimate(&proposal.passage, view);
        Some((request, estimate))
    }

    fn add_it(&mut self, view: &PlayersView, outbox: &mut Outbox) {
        if let Some((request, _)) = self.request(view).filter(|_| outbox.has_room()) {
            outbox.ask_to_dig(request);
            self.pen.lift();
            self.magic = MagicForm::default();
        }
    }

    /// Returns whether the pen is down, and so has the arrow keys.
    pub fn take_keys(&mut self, ui: &Ui, view: &PlayersView, outbox: &mut Outbox) -> bool {
        self.pen.keep_to(view.mine());
        if self.pen.take_keys(ui.ctx(), view.mine()) {
            self.add_it(view, outbox);
        }
        self.pen.is_down()
    }

    pub fn work_the_stage(
        &mut self,
        ui: &Ui,
        response: &Response,
        (diorama, rig, stage): (&Diorama, &mut Rig, SceneArea),
    ) {
        self.pen.take_the_pointer(ui, response, (diorama, rig, stage));
        let costs =
            self.request(diorama.view()).map(|(_, estimate)| estimate.map_or("Nobody can dig it".into(), in_words));
        let verdict = self.pen.verdict(diorama.view().mine());
        chalk::draw(&self.pen, ui, (Sight { diorama, rig, stage }, response), verdict.as_deref(), costs);
    }

    fn choose_the_diggers(&mut self, ui: &mut Ui, mine: &MineView) {
        let (gangs, before) = (gangs_of(mine), self.gang);
        let Some(all) = gangs.get(self.gang).map(|gang| gang.members.len() as u32) else { return };
        ui.field("Who", |ui| {
            ui.pick("diggers", 226.0, &mut self.gang, &(0..gangs.len()).collect::<Vec<_>>(), |nth| {
                gangs[nth].label(mine)
            })
        });
        let mut heads = self.heads.unwrap_or(all);
        ui.field("", |ui| {
            ui.stepper(&mut heads, 1..=all);
            ui.weak(" of them");
        });
        self.heads = Some(heads).filter(|heads| *heads < all && self.gang == before);
    }

    pub fn show(&mut self, ui: &mut Ui, view: &PlayersView, outbox: &mut Outbox) {
        let mine = view.mine();
        if let Err(why) = mine.claim.must_be_diggable() {
            ui.note(why);
            return;
        }
        self.pen.keep_to(mine);
        self.pen.offer_shapes(ui);
        let Some(verdict) = self.pen.verdict(mine) else {
            ui.note(ui.hint(self.pen.hint()));
            return;
        };
        ui.card(theme::slab(), |ui| {
            self.pen.offer_figures(ui, mine, &verdict);
            let Some((_, estimate)) = self.request(view) else { return };
            self.choose_the_diggers(ui, mine);
            self.magic.ask(ui, view);
            show_the_estimate(ui, estimate);
            let button = ui
                .add_enabled(outbox.has_room(), primary_button(format!("{} Ask for it", icon::ENVELOPE_SIMPLE), 14.5));
            if button.on_hover_text("Enter").on_disabled_hover_text("One message holds at most 7 plans.").clicked() {
                self.add_it(view, outbox);
            }
        });
    }
}
