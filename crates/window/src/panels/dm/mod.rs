//! The panels that only a DM has.

pub mod absence;
pub mod calendar;
pub mod character;
pub mod corrections;
pub mod creatures;
pub mod dice;
pub mod party;
pub mod payouts;
pub mod replies;
pub mod secrets;
pub mod steer;
pub mod table;
pub mod values;
use crate::panels::common::bearings::tag;
use crate::panels::context::PanelContext;
use crate::ui::theme::GHOST;
use crate::ui::widgets::icon;
use bevy_egui::egui::{Align2, Rect, Ui, vec2};

/// Reminds the DM that the players' view is blacked out, frozen or playing a time-lapse.
pub fn remind_of_the_players(ui: &Ui, panel: &PanelContext, stage: Rect) {
    let words = match &*panel.audience {
        audience if audience.blacked_out => format!("{} The players' view is blacked out (F4)", icon::EYE_SLASH),
        audience if audience.time_lapse.is_some() => {
            format!("{} The players are watching the time-lapse", icon::FILM_STRIP)
        }
        audience if audience.frozen.is_some() => format!("{} The players' view is frozen (F3)", icon::SNOWFLAKE),
        _ => return,
    };
    tag(ui.painter(), stage.right_top() + vec2(-76.0, 26.0), Align2::RIGHT_TOP, words, GHOST);
}
