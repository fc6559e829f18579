//! The last week in one line, at the head of a mountain's strip. Its hover has all of the week's news.

use crate::panels::common::story;
use crate::ui::theme;
use crate::ui::theme::{CHALK, DUST};
use crate::ui::widgets::write_up_to;
use bevy_egui::egui::{Align2, Rect, Sense, Ui};
use shiftboss_game::mountain::MountainView;
use shiftboss_game::mountain::digest::Digest;
use shiftboss_rules::words::figure;

const MOST_LINES: usize = 14;

pub fn show(ui: &Ui, known: &MountainView, row: Rect) {
    let (digest, painter) = (Digest::of(known.view), ui.painter());
    let mut at = row.left_center();
    if digest.week > 0 {
        let (dug, sold, spent) = (figure(digest.dug.get(), 0), digest.sold.rounded(), digest.spent.rounded());
        let sums = format!("Week {}: dug {dug} ft, sold {sold}, spent {spent}", digest.week);
        at.x = painter.text(at, Align2::LEFT_CENTER, sums, theme::bold(13.0), CHALK).right() + 14.0;
    }
    let news: Vec<_> = digest
        .news
        .iter()
        .rev()
        .take(MOST_LINES)
        .map(|entry| format!("{} {}", story::icon_of(entry.news), entry.text))
        .collect();
    write_up_to(painter, at, row.right(), &news.join("   "), (theme::plain(13.0), DUST));
    if !news.is_empty() {
        ui.interact(row, ui.id().with("digest"), Sense::hover()).on_hover_text_at_pointer(news.join("\n"));
    }
}
