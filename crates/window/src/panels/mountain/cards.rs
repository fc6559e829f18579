//! The card that opens beside whatever is clicked in a mountain's scene, with the few things that can be done there.

use super::callout::beside;
use super::vein_cards::{show_a_face, show_a_lead};
use super::workings_cards::{show_a_gang, show_a_spot};
use super::{chips, offer, town, wide_button};
use crate::panels::common::stage::SceneArea;
use crate::panels::context::PanelContext;
use crate::panels::context::state::Selection;
use crate::scene::mesh::course::in_the_scene;
use crate::ui::phone::OnAPhone;
use crate::ui::theme::{self, DUST};
use crate::ui::widgets::Widgets;
use bevy::math::DVec3;
use bevy_egui::egui::Ui;
use shiftboss_game::mountain::MountainView;
use shiftboss_game::notices::Remedy;
use shiftboss_game::views::{GangId, Spot};
use shiftboss_rules::words::{capitalised, figure};

/// Returns whether the selection has one of these cards. A worker has the usual one.
pub fn show(ui: &mut Ui, panel: &mut PanelContext, known: &MountainView, stage: SceneArea) -> bool {
    let (mine, mountain) = (known.mine, known.mountain);
    let mut card =
        |panel: &mut PanelContext, place: DVec3, title: String, contents: &dyn Fn(&mut Ui, &mut PanelContext)| {
            beside(ui, "card", stage.project(panel.rig, in_the_scene(place)), stage.rect, |ui| {
                if !ui.is_a_phone() {
                    ui.ctx().move_to_top(ui.layer_id());
                }
                ui.card(theme::stone().inner_margin(12).stroke((1.0, DUST)), |ui| {
                    ui.spacing_mut().item_spacing.y = 4.0;
                    let close = |ui: &mut Ui| _ = panel.state.selection.take_if(|_| ui.close_button().clicked());
                    ui.sides(close, |ui| _ = ui.title(title, 19.0));
                    contents(ui, panel);
                });
            });
        };
    match panel.state.selection {
        Some(Selection::Lead(id)) if let Some(lead) = mountain.open_leads().find(|lead| lead.id == id) => {
            let title = format!("{}, {} ft down", capitalised(lead.hint.cause()), figure(lead.depth_ft().max(0.0), 0));
            card(panel, lead.place(), title, &|ui, panel| show_a_lead(ui, panel, known, lead));
        }
        Some(Selection::Face(id)) if let Some(face) = known.open_face(id) => {
            card(panel, face.drift.floor_at(face.drift.dug), face.drift.title(), &|ui, panel| {
                show_a_face(ui, known, face);
                offer_each_gang(ui, panel, known, &|gang, can_wait| {
                    Some((
                        format!("{} a week", known.weekly_at(face, gang).rounded()),
                        known.work_at(face, gang, can_wait),
                    ))
                });
                if known.wall_it_up(face.drift).is_some_and(|remedy| offer(ui, panel, &remedy)) {
                    panel.state.selection = None;
                }
            });
        }
        Some(Selection::Gang(id)) if let Some(gang) = mountain.gang(id) => {
            card(panel, chips::place_of(gang, known), format!("The {}", gang.name), &|ui, panel| {
                show_a_gang(ui, panel, known, gang)
            });
        }
        Some(Selection::Applicants) if known.campaign.company.applicants().next().is_some() => {
            card(panel, DVec3::Z * 20.0, "Asking for work".into(), &|ui, panel| town::offer_miners(ui, panel, known));
        }
        Some(Selection::Length(bay))
            if let Some(passage) = mine.passages.get(bay.passage.index()).filter(|it| bay.start() < it.dug) =>
        {
            let spot = Spot { at: bay.middle().at.min(passage.dug), ..bay.middle() };
            card(panel, passage.floor_at(spot.at), passage.title(), &|ui, panel| show_a_spot(ui, panel, known, spot));
        }
        _ => return false,
    }
    true
}

/// A button for each gang, with its terms, and for one that is busy a second that lets the work wait.
pub(super) fn offer_each_gang(
    ui: &mut Ui,
    panel: &mut PanelContext,
    known: &MountainView,
    remedy: &dyn Fn(GangId, bool) -> Option<(String, Remedy)>,
) -> bool {
    let mut chosen = None;
    for gang in known.gangs() {
        let Some((terms, at_once)) = remedy(gang.id, false) else { continue };
        let mut can_wait = false;
        let later = |ui: &mut Ui| {
            can_wait = gang.work().is_some() && ui.button("Queue").on_hover_text("After what they are doing").clicked()
        };
        ui.sides(later, |ui| {
            let button = wide_button(ui, &format!("{}: {terms}", gang.name));
            chosen = ui
                .add(button)
                .on_hover_text(format!("At once. They are {}.", known.doing(gang)))
                .clicked()
                .then_some(at_once)
                .or(chosen.take());
        });
        chosen = chosen.or_else(|| can_wait.then(|| remedy(gang.id, true))?.map(|(_, remedy)| remedy));
    }
    let Some(remedy) = chosen else { return false };
    panel.state.selection = None;
    panel.session.give(remedy.orders);
    true
}
