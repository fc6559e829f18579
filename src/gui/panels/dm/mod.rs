//! The panels that only a DM has.

pub mod absence;
pub mod dice;
pub mod steer;
pub mod table;
pub mod values;

use super::Desk;
use super::bearings::tag;
use crate::game::decisions::Decision;
use crate::gui::theme::GHOST;
use crate::gui::widgets::{Widgets, icon};
use bevy_egui::egui::{Align2, Rect, Ui, vec2};

/// What he has typed and not yet given.
pub struct Notes {
    weeks_away: u32,
    steer: steer::Form,
    values: values::Form,
}

impl Default for Notes {
    fn default() -> Self {
        Self { weeks_away: 6, steer: Default::default(), values: Default::default() }
    }
}

pub fn ask_for_a_yes(ui: &mut Ui, desk: &mut Desk, decision: &Decision) {
    ui.title(format!("{} {}", icon::GAVEL, decision.title), 20.0);
    ui.label(&decision.text);
    ui.horizontal_wrapped(|ui| {
        for (label, order) in &decision.answers {
            if ui.button(*label).clicked() {
                desk.session.give([order.clone()]);
            }
        }
    });
}

/// So that he does not forget what he has left them looking at.
pub fn remind_of_the_players(ui: &Ui, desk: &Desk, stage: Rect) {
    let words = match &*desk.audience {
        audience if audience.blacked_out => format!("{} The players' view is blacked out (F4)", icon::EYE_SLASH),
        audience if audience.reel.is_some() => format!("{} The players are watching the time-lapse", icon::FILM_STRIP),
        audience if audience.frozen.is_some() => format!("{} The players' view is frozen (F3)", icon::SNOWFLAKE),
        _ => return,
    };
    tag(ui.painter(), stage.right_top() + vec2(-76.0, 26.0), Align2::RIGHT_TOP, words, GHOST);
}
