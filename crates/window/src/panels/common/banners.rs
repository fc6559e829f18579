//! What stays over the scene until it has been seen or has ended: each death, and a siege.

use crate::session::obituaries::Obituaries;
use crate::ui::overlays::float;
use crate::ui::phone::OnAPhone;
use crate::ui::theme::{self, CHALK, EMBER};
use crate::ui::widgets::{announce, icon};
use bevy_egui::egui::{Align2, Label, Pos2, RichText, Ui};
use shiftboss_game::PlayersView;
use shiftboss_game::views::{IncidentView, MineView, Phase};
use shiftboss_rules::words::count;

/// The incidents whose bands hold the mine or a part of it.
pub fn sieges(mine: &MineView) -> impl Iterator<Item = &IncidentView> {
    mine.affairs.incidents.iter().filter(|incident| incident.holds.is_some() && incident.phase == Phase::Upon)
}

/// "9 bandits hold the mine".
pub fn siege_in_words(siege: &IncidentView) -> String {
    let place = if siege.spot().is_some() { &siege.passage_name } else { "the mine" };
    format!("{} {place}", siege.who_does("holds", "hold"))
}

/// They hang from `top`, and `size` is that of their type. Returns a siege that has been clicked.
pub fn show<'a>(
    ui: &Ui,
    top: Pos2,
    size: f32,
    view: &'a PlayersView,
    deaths: Option<&Obituaries>,
) -> Option<&'a IncidentView> {
    let deaths = deaths.into_iter().flat_map(Obituaries::shown).map(|text| (icon::SKULL, text.to_owned(), None));
    let of_a_siege = |siege: &'a IncidentView| {
        let days = siege.days_left(view.now);
        let left = days.map(|days| format!(", for up to {} more", count(days, "day"))).unwrap_or_default();
        (icon::SWORD, format!("{}{left}.", siege_in_words(siege)), Some(siege))
    };
    let lines: Vec<_> = sieges(view.mine()).take(3).map(of_a_siege).chain(deaths).collect();
    if lines.is_empty() {
        return None;
    }
    let mut clicked = None;
    float(ui, "banners", (Align2::CENTER_TOP, top), 26.0 * size, |ui| {
        for (icon, text, siege) in lines {
            theme::stone().inner_margin(8).stroke((1.5, EMBER)).show(ui, |ui| {
                let words = RichText::new(format!("{icon}  {text}")).font(theme::bold(size)).color(CHALK);
                let words =
                    if siege.is_some() { ui.long_words_to_click(words) } else { ui.add(Label::new(words).wrap()) };
                announce(&words);
                if words.clicked() {
                    clicked = siege;
                }
            });
        }
    });
    clicked
}
