//! The feed of the latest minor notices, at the bottom of the scene. A click goes to a notice's subject.

use crate::panels::common::story;
use crate::panels::context::PanelContext;
use crate::ui::overlays::float;
use crate::ui::theme::{self, CHALK, STONE};
use bevy_egui::egui::{Align2, Button, Rect, RichText, Stroke, Ui, vec2};
use shiftboss_game::PlayersView;
use shiftboss_game::notices::Destination;
use shiftboss_game::views::{ClaimId, Entry, News};
use shiftboss_rules::calendar::SHIFTS_PER_WEEK;
use shiftboss_rules::words::capitalised;

const MOST_LINES: usize = 4;

fn is_worth_noting(entry: &Entry, known: &PlayersView) -> bool {
    let is_empty = || known.mines.get(entry.claim.0 as usize).is_some_and(|mine| mine.crew.is_empty());
    match entry.news {
        // A sandbox is told only what its digging has come to.
        news if known.campaign.is_none() => news == News::Strike,
        News::Crew | News::End => false,
        News::CaveIn | News::Water | News::Strain => !is_empty(),
        _ => true,
    }
}

pub fn show(ui: &Ui, panel: &mut PanelContext, stage: Rect) {
    let known = panel.known();
    let is_a_plain_sandbox = known.campaign.is_none() && panel.mine().has_a_shaft && panel.mine().passages.len() <= 3;
    if is_a_plain_sandbox || panel.state.selection.is_some() {
        return;
    }
    let recent =
        known.story.iter().rev().take_while(|entry| known.now.0 - entry.shift.0.min(known.now.0) < SHIFTS_PER_WEEK);
    let lines: Vec<_> = recent.filter(|entry| is_worth_noting(entry, known)).take(MOST_LINES).collect();
    float(
        ui,
        "feed",
        (Align2::LEFT_BOTTOM, stage.left_bottom() + vec2(12.0, -58.0)),
        stage.width() / 2.0 - 140.0,
        |ui| {
            (ui.spacing_mut().item_spacing.y, ui.spacing_mut().interact_size.y) = (2.0, 20.0);
            for entry in lines.into_iter().rev() {
                let words = RichText::new(format!("{}  {}", story::icon_of(entry.news), entry.text))
                    .font(theme::plain(13.0))
                    .color(CHALK);
                let line = Button::new(words).small().truncate().fill(STONE.gamma_multiply(0.85)).stroke(Stroke::NONE);
                if ui.add(line).on_hover_text(format!("{}: {}", capitalised(entry.shift), entry.text)).clicked() {
                    panel.go(match entry.news {
                        News::Land => Destination::Map,
                        _ if entry.claim == ClaimId::COMPANY => Destination::Town,
                        _ => Destination::Mine(entry.claim),
                    });
                }
            }
        },
    );
}
