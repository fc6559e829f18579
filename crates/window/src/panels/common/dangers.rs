//! The coming week's hazards, each with its chance and its cause.

use crate::ui::widgets::Widgets;
use bevy_egui::egui::Ui;
use shiftboss_game::views::MineView;
use shiftboss_rules::words::figure;

const MOST_LISTED: usize = 5;

pub fn show(ui: &mut Ui, mine: &MineView) {
    let mut odds = mine.affairs.odds.clone();
    if odds.is_empty() {
        return;
    }
    odds.sort_by_key(|(_, per_mille)| std::cmp::Reverse(*per_mille));
    let percent = |per_mille: u32| format!("{}%", figure(f64::from(per_mille) / 10.0, 1));
    ui.section("Next week's dangers");
    let (likeliest, rest) = odds.split_at(if odds.len() > MOST_LISTED { MOST_LISTED - 1 } else { odds.len() });
    for (kind, per_mille) in likeliest {
        ui.figure(kind.def().title, percent(*per_mille)).on_hover_text(kind.def().cause);
    }
    if !rest.is_empty() {
        ui.figure(format!("{} others", rest.len()), percent(rest.iter().map(|(_, per_mille)| per_mille).sum()))
            .on_hover_ui(|ui| {
                for (kind, per_mille) in rest {
                    ui.figure(kind.def().title, percent(*per_mille));
                    ui.note(kind.def().cause);
                }
            });
    }
}
