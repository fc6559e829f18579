//! Why work has stopped or someone stands idle, with the remedy; and passing remarks.

use crate::panels::common::tolls::TollsForm;
use crate::panels::context::PanelContext;
use crate::ui::overlays::float;
use crate::ui::phone::OnAPhone;
use crate::ui::theme;
use crate::ui::widgets::{Reckoned, Widgets, announce, icon};
use bevy_egui::egui::{Align2, Frame, Margin, Rect, RichText, ScrollArea, Ui, vec2};
use shiftboss_game::Order;
use shiftboss_game::decisions::Decision;
use shiftboss_game::notices::{Alert, Destination, Notice, NoticeKind};
use shiftboss_game::orders::Answer;
use shiftboss_game::views::{ClaimId, IncidentId, IncidentView, OpeningId};
use shiftboss_rules::words::capitalised;

pub const WIDTH: f32 = 320.0;

/// Whether the game is paused with notices that reach down to the middle of the scene.
pub fn is_tall(panel: &PanelContext) -> bool {
    let lines = |notice: &Notice| 2 * notice.remedies.len() + notice.text.len() / 36 + 1;
    panel.session.moments.is_empty()
        && !panel.session.is_running()
        && panel.session.notices().iter().map(lines).sum::<usize>() > 9
}

fn there_are_any(panel: &PanelContext) -> bool {
    !(panel.session.notices().is_empty() && panel.session.decisions.is_empty())
}

/// A mountain is played in its scene, so there they head the side panel, if that is open.
pub fn are_in_the_panel(panel: &PanelContext) -> bool {
    panel.known().mountain.is_some() && panel.state.tab.is_some() && panel.rig.walker.is_none()
}

/// On a mountain, the first notice that stops the clock for a choice about one place. It stands beside that place.
pub fn in_the_scene(panel: &PanelContext) -> Option<Notice> {
    let has_a_place = |notice: &Notice| {
        notice.stops_the_clock()
            && !notice.remedies.is_empty()
            && matches!(notice.destination, Destination::Spot(_) | Destination::Gang(_))
    };
    panel
        .session
        .notices()
        .into_iter()
        .find(has_a_place)
        .filter(|_| panel.known().mountain.is_some() && panel.rig.walker.is_none())
}

pub fn show(ui: &Ui, panel: &mut PanelContext, stage: Rect) {
    if there_are_any(panel) && !are_in_the_panel(panel) {
        float(ui, "notices", (Align2::LEFT_TOP, stage.left_top() + vec2(12.0, 12.0)), WIDTH - 10.0, |ui| {
            show_the_cards(ui, panel)
        });
    }
}

pub fn show_in_the_panel(ui: &mut Ui, panel: &mut PanelContext) {
    if there_are_any(panel) && are_in_the_panel(panel) && panel.session.moments.is_empty() {
        let area = ScrollArea::vertical()
            .id_salt("notices")
            .max_height(0.72 * ui.available_height())
            .auto_shrink([false, true]);
        area.show(ui, |ui| {
            Frame::NONE
                .inner_margin(Margin { left: 12, right: 12, top: 6, bottom: 2 })
                .show(ui, |ui| show_the_cards(ui, panel))
        });
    }
}

pub fn show_the_cards(ui: &mut Ui, panel: &mut PanelContext) {
    let unread = panel.session.notices();
    if let Some(decision) = panel.session.decisions.first().cloned() {
        let frame = theme::parchment().inner_margin(10).stroke((2.0, theme::GHOST));
        ui.card(frame, |ui| show_decision_prompt(ui, panel, &decision));
    }
    let called_out = in_the_scene(panel).map(|notice| notice.kind);
    let listed = unread.into_iter().filter(|notice| Some(notice.kind) != called_out);
    for notice in listed.take(if panel.session.decisions.is_empty() { usize::MAX } else { 1 }) {
        show_a_card(ui, panel, &notice);
    }
    if let waiting @ 1.. = panel.session.notices_waiting() {
        theme::stone().inner_margin(5).show(ui, |ui| ui.note(format!("{waiting} more waiting")));
    }
}

pub fn show_a_card(ui: &mut Ui, panel: &mut PanelContext, notice: &Notice) {
    ui.card(theme::parchment().inner_margin(10), |ui| {
        let mut put_away = false;
        let close = |ui: &mut Ui| put_away = ui.close_button().named("Put it away (Backspace)").clicked();
        ui.sides(close, |ui| tell(ui, panel, notice));
        if put_away {
            panel.session.dismiss_notice(notice);
        }
    });
}

pub fn tell(ui: &mut Ui, panel: &mut PanelContext, notice: &Notice) {
    ui.horizontal_top(|ui| {
        let (icon, color) = if notice.stops_the_clock() {
            let is_bad = !matches!(notice.kind, NoticeKind::Company(concern) if concern.is_a_chance());
            if is_bad {
                (icon::WARNING, ui.visuals().error_fg_color)
            } else {
                (icon::PAUSE_CIRCLE, ui.visuals().hyperlink_color)
            }
        } else {
            (if notice.alert == Alert::Flag { icon::FLAG } else { icon::INFO }, ui.visuals().hyperlink_color)
        };
        ui.label(RichText::new(icon).size(19.0).color(color)).on_hover_text(capitalised(notice.alert));
        ui.vertical(|ui| {
            if notice.claim != panel.known().focus
                && notice.claim != ClaimId::COMPANY
                && ui.link_to(format!("At {}", panel.known().mines[notice.claim.0 as usize].claim.name)).clicked()
            {
                panel.session.go_to(notice.claim);
            }
            let incident = incident_of(panel, notice);
            let heading = |title| RichText::new(title).font(theme::display(20.0)).color(color);
            let on_the_title = notice
                .title
                .is_some_and(|title| ui.words_to_click(heading(title)).on_hover_text("Go and look").clicked());
            let told = ui.long_words_to_click(&notice.text);
            announce(&told);
            if on_the_title || told.clicked() {
                panel.go(notice.destination);
                panel.session.to_be_seen = incident.map(|incident| incident.id);
            }
            if let Some(band) = incident.and_then(|incident| incident.band) {
                let row = band.creature.row(&panel.known().rules);
                told.on_hover_text(format!(
                    "{}\nHit dice {}, armour class {}, morale {}.",
                    band.creature.description(),
                    row.hit_dice,
                    row.armour_class,
                    row.morale
                ));
            }
            if let Some(opening) = opening_of(panel, notice) {
                crate::panels::delve::party_form::offer_to_go_in(ui, panel, opening, notice.urged().is_none());
            }
            offer_remedies(ui, panel, notice);
            if let Some(fight) = incident.filter(|incident| {
                panel.view.secrets.is_some()
                    && incident.band.is_some()
                    && incident.kind.is_fought()
                    && !notice.remedies.is_empty()
            }) {
                offer_outcomes(ui, panel, notice, fight.id);
            }
        });
    });
}

fn incident_of<'a>(panel: &PanelContext<'a>, notice: &Notice) -> Option<&'a IncidentView> {
    let NoticeKind::Incident(id, ..) = notice.kind else { return None };
    panel.known().mines.get(notice.claim.0 as usize)?.affairs.incidents.iter().find(|incident| incident.id == id)
}

fn offer_remedies(ui: &mut Ui, panel: &mut PanelContext, notice: &Notice) {
    ui.spacing_mut().item_spacing.y = 1.0;
    ui.style_mut().wrap_mode = Some(bevy_egui::egui::TextWrapMode::Wrap);
    for (nth, remedy) in notice.remedies.iter().enumerate() {
        if if nth == 0 && notice.urged().is_some() { ui.primary(&remedy.label) } else { ui.button(&remedy.label) }
            .clicked()
        {
            panel.session.give(remedy.orders.clone());
        }
        if !remedy.terms.is_empty() {
            ui.note(&remedy.terms);
        }
        ui.add_space(4.0);
    }
}

/// Buttons with which the DM enters the result of a fight played at the table.
fn offer_outcomes(ui: &mut Ui, panel: &mut PanelContext, notice: &Notice, id: IncidentId) {
    ui.note(format!("{} If it was fought at the table:", icon::LOCK_SIMPLE));
    ui.row(|ui| {
        for (label, won) in [("The party won", true), ("It lost", false)] {
            if ui.button(label).clicked() {
                panel.session.give([Order::Answer(notice.claim, (id, Answer::Declare(won)))]);
            }
        }
    });
    if ui.button("With wounds, deaths or spells…").clicked() {
        panel.state.open(TollsForm::at_the_mine(panel.known().mine_at(notice.claim), panel.known(), Some(id)));
    }
}

pub fn show_decision_prompt(ui: &mut Ui, panel: &mut PanelContext, decision: &Decision) {
    ui.title(format!("{} {}", icon::GAVEL, decision.title), 20.0);
    announce(&ui.label(&decision.text));
    ui.horizontal_wrapped(|ui| {
        for (label, order) in &decision.answers {
            if ui.button(*label).clicked() {
                panel.session.give([order.clone()]);
            }
        }
    });
}

/// The place that this notice offers to lead a party into.
pub fn opening_of(panel: &PanelContext, notice: &Notice) -> Option<OpeningId> {
    match notice.kind {
        NoticeKind::Opening(nth, _) => Some(OpeningId(notice.claim, nth)),
        _ => incident_of(panel, notice).and_then(|it| panel.known().mine_at(notice.claim).opening_held_by(it)),
    }
}
