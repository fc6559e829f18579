//! A form whose orders the game may refuse. It then stays open and says why, so that nothing typed is lost.

use crate::session::Session;
use crate::ui::form::{Ending, Form};
use crate::ui::widgets::Widgets;
use bevy_egui::egui::Ui;
use shiftboss_game::Order;

#[derive(Default)]
pub struct OrderingForm {
    refusal: Option<String>,
}

impl OrderingForm {
    /// `fields` returns the orders as they stand, or what is wrong. Returns whether the form is done with.
    pub fn show(
        &mut self,
        ui: &Ui,
        session: &mut Session,
        form: Form,
        fields: impl FnOnce(&mut Ui) -> Result<Vec<Order>, String>,
    ) -> bool {
        let mut orders = Vec::new();
        let ending = form.show(ui, |ui| {
            let filled_in = fields(ui).map(|filled_in| orders = filled_in);
            self.refusal.iter().for_each(|refusal| ui.warning(refusal));
            filled_in
        });
        if ending == Some(Ending::Taken) {
            self.refusal = session.try_to_give(orders).err();
            return self.refusal.is_none();
        }
        ending.is_some()
    }
}
