//! The list of a mine's secrets, each of which can be revealed, hidden again or taken out.

use crate::panels::common::ghosts;
use crate::panels::context::PanelContext;
use crate::ui::theme::GHOST;
use crate::ui::widgets::{Reckoned, Widgets, icon};
use bevy_egui::egui::{Button, RichText, Ui};
use shiftboss_game::Order;
use shiftboss_game::orders::{Correction, DmOrder};
use shiftboss_game::views::{MineSecrets, Secret, Topic};

/// What takes it out of the game, if anything does.
fn removal_of(secret: &Secret, secrets: &MineSecrets) -> Option<DmOrder> {
    let hidden = &secrets.hidden;
    match secret.topic {
        Topic::BuriedVein(anchor) => Some(DmOrder::RemoveVein(anchor)),
        Topic::Marker(anchor) => {
            hidden.markers.iter().position(|marker| marker.anchor == anchor).map(DmOrder::RemoveMarker)
        }
        Topic::Scripted(..) => {
            // They are listed in the script's order, and two can be alike.
            let mut scripted = secrets.listed.iter().filter(|other| matches!(other.topic, Topic::Scripted(..)));
            scripted
                .position(|other| std::ptr::eq(other, secret))
                .map(|nth| DmOrder::Correct(Correction::Unscript(nth)))
        }
        topic => hidden.pockets.iter().position(|it| topic == Topic::Pocket(it.kind, it.anchor)).map(DmOrder::Remove),
    }
}

pub fn list(ui: &mut Ui, panel: &mut PanelContext) {
    let Some(secrets) = panel.view.mine_secrets() else { return };
    ui.section("Secrets");
    for secret in &secrets.listed {
        let told = panel.mine().affairs.revealed.iter().find(|told| told.words == secret.words);
        let buttons = |ui: &mut Ui| {
            ui.spacing_mut().item_spacing.x = 3.0;
            match told {
                Some(told)
                    if ui
                        .add(Button::new("They know").selected(true))
                        .on_hover_text("Take it off their maps again")
                        .clicked() =>
                {
                    panel.order(Order::Dm, DmOrder::Correct(Correction::Hide(told.topic)))
                }
                None if ui.button("Reveal").on_hover_text("Tell the players this, and only this").clicked() => {
                    panel.order(Order::Dm, DmOrder::Reveal(secret.topic))
                }
                _ => {}
            }
            if let Some(order) =
                removal_of(secret, secrets).filter(|_| ui.button(icon::TRASH).named("Take it out").clicked())
            {
                panel.order(Order::Dm, order);
            }
        };
        let words =
            RichText::new(format!("{} {}", ghosts::icon_of(secret.topic), secret.words)).size(13.5).color(GHOST);
        ui.sides(buttons, |ui| _ = ui.label(words));
    }
}
