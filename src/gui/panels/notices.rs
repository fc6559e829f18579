//! Why work has stopped or someone stands idle, with the remedy; and passing remarks.

use super::Desk;
use crate::game::Order;
use crate::game::troubles::{Alert, Kind, Trouble};
use crate::gui::theme::{self, EMBER, RUST};
use crate::gui::widgets::{Widgets, float, icon};
use crate::rules::words::capitalised;
use crate::sim::claim::ClaimId;
use crate::sim::hazards::{Answer, Incident};
use crate::sim::openings::OpeningId;
use bevy_egui::egui::{Align2, Button, Label, Rect, RichText, Sense, Ui, vec2};

pub const WIDTH: f32 = 320.0;

/// Whether the notices come down as far as the middle of the scene, while the player is stopped to read them.
pub fn is_tall(desk: &Desk) -> bool {
    let lines = |trouble: &Trouble| 2 * trouble.remedies.len() + trouble.text.len() / 36 + 1;
    desk.session.moments.is_empty()
        && !desk.session.is_running()
        && desk.session.notices().iter().map(lines).sum::<usize>() > 9
}

pub fn show(ui: &Ui, desk: &mut Desk, stage: Rect) {
    let unread = desk.session.notices();
    if unread.is_empty() && desk.session.decisions.is_empty() {
        return;
    }
    float(ui, "notices", (Align2::LEFT_TOP, stage.left_top() + vec2(12.0, 12.0)), WIDTH - 10.0, |ui| {
        if let Some(decision) = desk.session.decisions.first().cloned() {
            let frame = theme::parchment().inner_margin(10).stroke((2.0, theme::GHOST));
            ui.card(frame, |ui| super::dm::ask_for_a_yes(ui, desk, &decision));
        }
        for trouble in unread.into_iter().take(if desk.session.decisions.is_empty() { usize::MAX } else { 1 }) {
            ui.card(theme::parchment().inner_margin(10), |ui| {
                let mut put_away = false;
                ui.sides(
                    |ui| {
                        put_away = ui
                            .add(Button::new(icon::X).small().frame(false))
                            .on_hover_text("Put it away (Backspace)")
                            .clicked()
                    },
                    |ui| tell(ui, desk, &trouble),
                );
                if put_away {
                    desk.session.put_it_away(&trouble);
                }
            });
        }
        if let waiting @ 1.. = desk.session.notices_waiting() {
            theme::stone().inner_margin(5).show(ui, |ui| ui.note(format!("{waiting} more waiting")));
        }
    });
}

pub fn tell(ui: &mut Ui, desk: &mut Desk, trouble: &Trouble) {
    ui.horizontal_top(|ui| {
        let (icon, color) = if trouble.stops_the_clock() {
            let is_bad = !matches!(trouble.kind, Kind::Company(concern) if concern.is_a_chance());
            if is_bad {
                (icon::WARNING, ui.visuals().error_fg_color)
            } else {
                (icon::PAUSE_CIRCLE, ui.visuals().hyperlink_color)
            }
        } else {
            (if trouble.alert == Alert::Flag { icon::FLAG } else { icon::INFO }, ui.visuals().hyperlink_color)
        };
        ui.label(RichText::new(icon).size(19.0).color(color)).on_hover_text(capitalised(trouble.alert));
        ui.vertical(|ui| {
            if trouble.claim != desk.known().focus
                && trouble.claim != ClaimId::COMPANY
                && ui.link(format!("At {}", desk.known().mines[trouble.claim.0 as usize].claim.name)).clicked()
            {
                desk.session.go_to(trouble.claim);
            }
            let incident = incident_of(desk, trouble);
            let heading =
                |title| Label::new(RichText::new(title).font(theme::display(20.0)).color(color)).sense(Sense::click());
            let on_the_title =
                trouble.title.is_some_and(|title| ui.add(heading(title)).on_hover_text("Go and look").clicked());
            let told = ui.add(Label::new(&trouble.text).sense(Sense::CLICK));
            if on_the_title || told.clicked() {
                desk.go(trouble.destination);
                desk.session.to_be_seen = incident.map(|incident| incident.id);
            }
            if let Some(band) = incident.and_then(|incident| incident.band) {
                let row = desk.known().rules.creatures[band.creature];
                told.on_hover_text(format!(
                    "{}\nHit dice {}, armour class {}, morale {}.",
                    band.creature.description(),
                    row.hit_dice,
                    row.armour_class,
                    row.morale
                ));
            }
            let opening = match trouble.kind {
                Kind::Opening(nth, _) => Some(OpeningId(trouble.claim, nth)),
                _ => incident.and_then(|incident| desk.known().mine_at(trouble.claim).opening_held_by(incident)),
            };
            if let Some(opening) = opening {
                super::delve::muster::offer_to_go_in(ui, desk, opening, trouble.urged().is_none());
            }
            offer_remedies(ui, desk, trouble);
            if let Some(fight) = incident.filter(|incident| {
                desk.view.secrets.is_some()
                    && incident.band.is_some()
                    && incident.kind.is_fought()
                    && !trouble.remedies.is_empty()
            }) {
                offer_outcomes(ui, desk, trouble, fight.id);
            }
        });
    });
}

fn incident_of<'a>(desk: &Desk<'a>, trouble: &Trouble) -> Option<&'a Incident> {
    let Kind::Incident(id, ..) = trouble.kind else { return None };
    desk.known().mines.get(trouble.claim.0 as usize)?.affairs.perils.incidents.iter().find(|incident| incident.id == id)
}

fn offer_remedies(ui: &mut Ui, desk: &mut Desk, trouble: &Trouble) {
    ui.spacing_mut().item_spacing.y = 1.0;
    for (nth, remedy) in trouble.remedies.iter().enumerate() {
        if if nth == 0 && trouble.urged().is_some() { ui.primary(&remedy.label) } else { ui.button(&remedy.label) }
            .clicked()
        {
            desk.session.give(remedy.orders.clone());
        }
        if !remedy.terms.is_empty() {
            ui.note(&remedy.terms);
        }
        ui.add_space(4.0);
    }
}

/// For a DM who has played the fight at the table.
fn offer_outcomes(ui: &mut Ui, desk: &mut Desk, trouble: &Trouble, id: u32) {
    ui.note(format!("{} If it was fought at the table:", icon::LOCK_SIMPLE));
    ui.horizontal(|ui| {
        for (label, won) in [("The party won", true), ("It lost", false)] {
            if ui.button(label).clicked() {
                desk.session.give([Order::Answer(trouble.claim, (id, Answer::Declare(won)))]);
            }
        }
    });
}

/// The last thing said, or else that the clock is waiting.
pub fn show_the_remark(ui: &Ui, desk: &Desk, stage: Rect) {
    let session = &desk.session;
    if let Some(remark) = &session.remark {
        float(ui, "remark", (Align2::CENTER_BOTTOM, stage.center_bottom() - vec2(0.0, 58.0)), 620.0, |ui| {
            let (icon, color, edge) =
                if remark.is_trouble { (icon::WARNING, EMBER, RUST) } else { (icon::CHECK, theme::CHALK, theme::EDGE) };
            let frame = theme::stone().inner_margin(10).stroke((1.0, edge));
            frame.show(ui, |ui| ui.colored_label(color, format!("{icon}  {}", remark.text)));
        });
    } else if !session.is_running()
        && desk.known().below().is_none()
        && session.moments.is_empty()
        && desk.campaign().map_or(!desk.mine().is_finished() || desk.known().land.search.is_some(), |it| !it.is_over())
        && !session.is_a_picture()
    {
        // A campaign's news takes the foot of the scene.
        let (at, words) = match desk.campaign() {
            Some(_) => (stage.right_bottom() - vec2(110.0, 72.0), "Paused: press N to run on"),
            None => (stage.center_bottom() - vec2(0.0, 72.0), "Paused: press Space to go on"),
        };
        let painter = ui.painter();
        painter.rect_filled(Rect::from_center_size(at, vec2(200.0, 28.0)), 14.0, theme::STONE.gamma_multiply(0.85));
        painter.text(at, Align2::CENTER_CENTER, words, theme::plain(13.5), theme::CHALK);
    }
}
