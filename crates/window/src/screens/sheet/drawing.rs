//! The pen, as the form uses it: what is drawn on the sheet's mine is written into the sheet.

use super::fields::Fields;
use super::tracing::Tracing;
use crate::panels::common::stage::{SceneArea, Sight, sense};
use crate::panels::common::{bearings, levels};
use crate::panels::pen::{Pen, Shape, chalk, naming};
use crate::scene::diorama::Diorama;
use crate::scene::rig::{Aim, Rig};
use crate::ui::overlays::float;
use crate::ui::phone::OnAPhone;
use crate::ui::theme;
use crate::ui::widgets::{Widgets, icon};
use bevy_egui::egui::{Align2, Key, Modifiers, Ui, vec2};
use shiftboss_files::keys::{PASSAGES, PATH};
use shiftboss_files::sheet::drawn::{Drawn, drift_lengthened_by};
use shiftboss_game::views::MineView;

use std::sync::Arc;

#[derive(Default)]
pub struct Drawing {
    pen: Pen,
    pub tracing: Tracing,
    /// Whether the line is along the vein, if the user has said.
    is_on_the_vein: Option<bool>,
}

impl Drawing {
    /// The pen's controls. Nothing can be drawn on a sheet that is not `is_sound`, since its mine is then an older one.
    pub fn offer(&mut self, ui: &mut Ui, fields: &mut Fields, mine: &Arc<MineView>, is_sound: bool) {
        self.pen.keep_to(mine);
        if !is_sound {
            self.pen.lift();
            ui.note("Mend what is wrong with the sheet, or undo it, to go on drawing.");
            return;
        }
        let mut is_dug = self.pen.take_keys(ui.ctx(), mine).then_some(true);
        if ui.memory(|memory| memory.focused().is_none())
            && self.pen.has_a_line()
            && ui.input_mut(|input| input.consume_key(Modifiers::NONE, Key::P))
        {
            is_dug = Some(false);
        }
        ui.card(theme::slab(), |ui| {
            ui.row(|ui| self.pen.offer_shapes(ui));
            let Some(verdict) = self.pen.verdict(mine) else { return self.offer_a_start(ui, fields, mine) };
            self.pen.offer_figures(ui, mine, &verdict);
            ui.add_enabled_ui(verdict.is_ok(), |ui| {
                ui.row(|ui| {
                    let choices = [
                        (ui.primary(format!("{} It is dug", icon::CHECK)).on_hover_text("Enter"), true),
                        (ui.button("It is only planned").on_hover_text("P"), false),
                    ];
                    is_dug = choices.iter().find(|(button, _)| button.clicked()).map(|(_, is_dug)| *is_dug).or(is_dug);
                    let mut is_on_the_vein = self.is_on_the_vein(mine);
                    if ui.tick(
                        &mut is_on_the_vein,
                        "It ends at a face on the vein",
                        "The crew then digs on from there, wherever the vein goes.",
                    ) {
                        self.is_on_the_vein = Some(is_on_the_vein);
                    }
                })
            });
        });
        is_dug.inspect(|is_dug| self.write_it_in(fields, mine, *is_dug));
    }

    /// Unless the user says otherwise, a line that carries a drift on does so along the vein.
    fn is_on_the_vein(&self, mine: &MineView) -> bool {
        let lengthens_a_drift = || {
            self.pen.shape == Shape::Passage
                && self.pen.design().is_some_and(|design| drift_lengthened_by(&design, mine).is_some())
        };
        self.is_on_the_vein.unwrap_or_else(lengthens_a_drift)
    }

    fn offer_a_start(&mut self, ui: &mut Ui, fields: &mut Fields, mine: &MineView) {
        self.is_on_the_vein = None;
        ui.horizontal_wrapped(|ui| {
            ui.note(ui.hint(self.pen.hint()));
            let is_blank = fields.draft.count(&PASSAGES) + fields.draft.count(&PATH) == 0
                && mine.own_passages().all(|passage| mine.is_the_shaft(passage.id) || !passage.is_begun());
            if is_blank && ui.button(format!("{} An adit, and no shaft", icon::MOUNTAINS)).clicked() {
                fields.draft.begin_with_an_adit(mine.claim.plot.relief);
            }
        });
        // A passage that is clicked has its card opened.
        if let Some(spot) = self.pen.chosen_spot() {
            fields.open_the_passage(spot.passage.index().checked_sub(3 * usize::from(mine.has_a_shaft)));
        }
    }

    fn write_it_in(&mut self, fields: &mut Fields, mine: &Arc<MineView>, is_dug: bool) {
        let verdict = self.pen.verdict(mine);
        let (Some(Ok(proposal)), Some(design)) = (verdict.as_deref(), self.pen.design()) else { return };
        let drawn = Drawn {
            name: &naming::name(&self.pen, mine, proposal),
            design: &design,
            is_dug,
            is_on_the_vein: self.is_on_the_vein(mine),
        };
        let place = fields.draft.write_in(drawn, mine);
        fields.open_the_passage(place.map(|place| place.1));
        self.pen.lift();
    }

    /// Works the part of the window that the form leaves.
    pub fn work_the_stage(&mut self, ui: &Ui, diorama: &Diorama, rig: &mut Rig) {
        let stage = SceneArea::within(ui, ui.available_rect_before_wrap());
        let response = sense(ui, stage);
        rig.stage = stage.shares(stage.rect);
        self.tracing.draw(ui, Sight { diorama, rig, stage });
        bearings::show(ui, Sight { diorama, rig, stage });
        if !self.tracing.take_the_pointer(ui, &response, (diorama, rig, stage)) {
            self.pen.keep_to(diorama.mine());
            self.pen.take_the_pointer(ui, &response, (diorama, rig, stage));
            let verdict = self.pen.verdict(diorama.view().mine());
            chalk::draw(&self.pen, ui, (Sight { diorama, rig, stage }, &response), verdict.as_deref(), None);
        }
        levels::offer(ui, stage.rect.right_top() + vec2(-6.0, 74.0), rig, (diorama.mine(), &diorama.layout));
        float(ui, "views", (Align2::RIGHT_BOTTOM, stage.rect.right_bottom() - vec2(10.0, 10.0)), 400.0, |ui| {
            theme::stone().inner_margin(4).show(ui, |ui| {
                ui.row(|ui| {
                    crate::panels::mine_stage::offer_outlooks(ui, rig);
                    if ui.button(format!("{} All", icon::CORNERS_OUT)).clicked() {
                        rig.aim_at(Aim::WholeMine);
                    }
                })
            })
        });
    }
}
