//! The card of a fight that is being shown: each side's strength, and the round's dice.

use crate::panels::common::bearings::tag;
use crate::panels::common::stage::Sight;
use crate::session::replay::{Part, Replay};
use crate::ui::overlays::float;
use crate::ui::phone::OnAPhone;
use crate::ui::theme::{self, CHALK, DUST, EMBER, INK, LAMP, PARCHMENT, SLAB};
use crate::ui::widgets::Widgets;
use bevy_egui::egui::{Align2, Rect, Sense, Ui, vec2};
use shiftboss_game::views::{Fight, Outcome};
use shiftboss_rules::fight::Side;
use shiftboss_rules::words::{capitalised, listed};

const WIDTH: f32 = 700.0;
const DIE_POINTS: f32 = 24.0;
const MOST_DICE: usize = 12;

fn heading(replay: &Replay) -> String {
    match (replay.part(), replay.fight.outcome) {
        (Part::Approach(_), _) => "To arms!".into(),
        (Part::Round(round, _), _) => format!("Round {}", round + 1),
        (Part::Aftermath(_), Outcome::Won) => "The defenders hold the field".into(),
        (Part::Aftermath(_), Outcome::Lost) => "The defenders are driven back".into(),
        (Part::Aftermath(_), Outcome::BrokenOff) => "The fight is broken off".into(),
    }
}

fn those_down(fight: &Fight, rounds: usize) -> Vec<String> {
    let left = fight.hit_points_after(rounds, Side::Ours);
    fight.defenders.iter().zip(left).filter(|(_, left)| *left == 0).map(|(it, _)| it.name.clone()).collect()
}

fn show_a_side(ui: &mut Ui, replay: &Replay, side: Side) {
    let (fight, seen) = (&replay.fight, replay.rounds_seen());
    let [whole, left] = [0, seen].map(|rounds| fight.hit_points_after(rounds, side));
    let (name, color) =
        if side == Side::Ours { ("Defenders".into(), LAMP) } else { (capitalised(fight.creature.plural()), EMBER) };
    ui.figure(name, format!("{} of {} standing", left.iter().filter(|left| **left > 0).count(), whole.len()));
    let [left, whole] = [left, whole].map(|all| all.into_iter().map(|points| points as f32).sum::<f32>());
    ui.meter(left / whole.max(1.0), color);
    let (row, _) = ui.allocate_exact_size(vec2(ui.available_width(), DIE_POINTS), Sense::hover());
    let blows = seen.checked_sub(1).into_iter().flat_map(|round| &fight.rounds[round]).filter(|blow| blow.side == side);
    for (nth, blow) in blows.take(MOST_DICE.min((row.width() / (DIE_POINTS + 3.0)) as usize)).enumerate() {
        let die =
            Rect::from_min_size(row.min + vec2(nth as f32 * (DIE_POINTS + 3.0), 0.0), vec2(DIE_POINTS, DIE_POINTS));
        // A hit is filled and bold, and a miss is neither.
        let (fill, font, ink) =
            if blow.damage > 0 { (PARCHMENT, theme::bold(15.0), INK) } else { (SLAB, theme::plain(13.0), DUST) };
        ui.painter().rect_filled(die, 5.0, fill);
        ui.painter().text(die.center(), Align2::CENTER_CENTER, blow.die, font, ink);
    }
}

/// `buttons` are laid out from the right of its heading.
pub fn show(ui: &Ui, sight: Sight, replay: &Replay, buttons: impl FnOnce(&mut Ui)) {
    for (blow, at) in sight.diorama.hits.iter().filter_map(|(blow, at)| Some((blow, sight.shows(*at)?))) {
        let color = if blow.side == Side::Ours { CHALK } else { EMBER };
        tag(&ui.painter_at(sight.stage.rect), at, Align2::CENTER_BOTTOM, format!("−{}", blow.damage), color);
    }
    float(ui, "fight", (Align2::CENTER_BOTTOM, sight.stage.rect.center_bottom() - vec2(0.0, 12.0)), WIDTH, |ui| {
        ui.card(theme::stone().inner_margin(12), |ui| {
            ui.sides(buttons, |ui| _ = ui.title(heading(replay), 22.0));
            ui.side_by_side(2, 24.0, |ui, column| show_a_side(ui, replay, [Side::Ours, Side::Theirs][column]));
            let down = those_down(&replay.fight, replay.rounds_seen());
            let note = if down.is_empty() {
                "Each die is a d20 to hit. The pale ones have hit.".into()
            } else {
                format!("Down: {}.", listed(&down))
            };
            ui.add(bevy_egui::egui::Label::new(bevy_egui::egui::RichText::new(note).size(13.0).weak()).truncate());
        })
    });
}
