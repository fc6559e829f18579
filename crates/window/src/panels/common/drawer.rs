//! A phone's one panel, with the row of tabs that opens it. It is at the foot of an upright phone, and at the right of one held sideways.

use crate::ui::phone::OnAPhone;
use crate::ui::theme::{self, DUST, LAMP, STONE};
use bevy_egui::egui::scroll_area::ScrollBarVisibility;
use bevy_egui::egui::{Align, Align2, Frame, Id, Margin, Panel, ScrollArea, Sense, Ui, vec2};
use std::hash::Hash;

pub const TAB: bevy_egui::egui::Vec2 = vec2(62.0, 46.0);
const WIDTH_SIDEWAYS: f32 = 322.0;
/// Of the height that the bars leave of an upright phone.
pub const USUAL_SHARE: f32 = 0.56;

pub fn stone() -> Frame {
    Frame::NONE.fill(STONE)
}

/// Each is an icon and a name. Returns the one that is tapped. More than fit can be slid along.
pub fn offer_tabs(ui: &mut Ui, tabs: &[(&str, &str)], open: Option<usize>) -> Option<usize> {
    let (is_upright, mut tapped) = (ui.is_upright(), None);
    let panel =
        if is_upright { Panel::bottom("tabs").exact_size(TAB.y) } else { Panel::right("tabs").exact_size(TAB.x + 6.0) };
    panel.resizable(false).frame(stone()).show(ui, |ui| {
        let (room, count) = (ui.available_size(), tabs.len() as f32);
        // If they do not all fit, half a tab shows at the edge, to say that there are more.
        let share = |room: f32, least: f32| {
            if room / count >= least { room / count } else { room / ((room / least - 0.5).floor() + 0.5) }
        };
        let size = if is_upright { vec2(share(room.x, TAB.x), room.y) } else { vec2(room.x, share(room.y, TAB.y)) };
        let mut offer = |ui: &mut Ui| {
            ui.spacing_mut().item_spacing = vec2(0.0, 0.0);
            for (nth, (icon, name)) in tabs.iter().enumerate() {
                let (rect, response) = ui.allocate_exact_size(size, Sense::click());
                let (painter, color) = (ui.painter(), if open == Some(nth) { LAMP } else { DUST });
                if open == Some(nth) {
                    painter.rect_filled(rect, 0.0, theme::SLAB);
                }
                painter.text(rect.center() + vec2(0.0, 2.0), Align2::CENTER_BOTTOM, icon, theme::plain(19.0), color);
                painter.text(rect.center() + vec2(0.0, 3.0), Align2::CENTER_TOP, name, theme::bold(12.5), color);
                tapped = tapped.or(response.clicked().then_some(nth));
            }
        };
        let sliding =
            ScrollArea::new([is_upright, !is_upright]).scroll_bar_visibility(ScrollBarVisibility::AlwaysHidden);
        sliding.show(ui, |ui| if is_upright { ui.horizontal(offer).inner } else { offer(ui) });
    });
    tapped
}

#[derive(Clone, Default)]
struct LastFrame {
    height: f32,
    cards: Option<Id>,
    tab: Option<Id>,
}

/// What a panel holds: cards that want the player's eye, and under them a tab. It is only as large as they need.
///
/// Each part comes with something that changes when it does, and it is then scrolled to.
pub fn show<Context>(
    ui: &mut Ui,
    context: &mut Context,
    largest_share: f32,
    (which_cards, cards): (impl Hash + std::fmt::Debug, impl FnOnce(&mut Ui, &mut Context)),
    (which_tab, tab): (Option<&str>, impl FnOnce(&mut Ui, &mut Context)),
) {
    let id = Id::new("drawer");
    let last: LastFrame = ui.data(|data| data.get_temp(id)).unwrap_or_default();
    let mut now = LastFrame { height: 0.0, cards: Some(Id::new(which_cards)), tab: which_tab.map(Id::new) };
    let (room, needed) = (ui.available_size(), if now.tab.is_some() { f32::MAX } else { last.height });
    let (panel, width) = match ui.is_upright() {
        true => (Panel::bottom(id).exact_size(needed.min(largest_share * room.y)), room.x),
        false => (Panel::right(id).exact_size(if needed > 0.0 { WIDTH_SIDEWAYS } else { 0.0 }), WIDTH_SIDEWAYS),
    };
    panel.resizable(false).show_separator_line(false).frame(stone()).show(ui, |ui| {
        // A panel that is shut still lays its cards out, unseen, to learn whether there are any.
        let whole = bevy_egui::egui::Rect::from_min_size(ui.max_rect().min, vec2(width, ui.max_rect().height()));
        let ui = &mut ui.new_child(bevy_egui::egui::UiBuilder::new().max_rect(whole));
        let mut scrolling = ScrollArea::vertical().auto_shrink(false).min_scrolled_height(0.0).animated(false);
        if now.cards != last.cards {
            scrolling = scrolling.vertical_scroll_offset(0.0);
        }
        scrolling.show(ui, |ui| {
            Frame::NONE.inner_margin(Margin::symmetric(8, 6)).show(ui, |ui| {
                let top = ui.cursor().top();
                cards(ui, context);
                let height = ui.cursor().top() - top;
                now.height = if height > 0.0 { height + 8.0 } else { 0.0 };
                if now.tab.is_some() {
                    if now.tab != last.tab {
                        ui.scroll_to_cursor(Some(Align::Min));
                    }
                    tab(ui, context);
                }
            })
        });
    });
    ui.data_mut(|data| data.insert_temp(id, now));
}
