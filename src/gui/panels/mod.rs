//! Everything laid over the scene while a mine is played.

mod bar;
mod bearings;
mod crew;
mod die;
pub mod find;
pub mod hiring;
mod inspector;
mod keys;
mod ledger;
mod menu;
mod moments;
mod notices;
mod overview;
mod picking;
pub mod rolls;
mod shoring;
mod stage;
mod story;

use super::quality::Quality;
use super::scene::Diorama;
use super::scene::rig::Rig;
use super::session::Session;
use super::theme::{self, DUST, LAMP, STONE};
use super::widgets::icon;
use crate::game::{Order, PlayersView, View};
use crate::rules::named::{Named, named};
use crate::sim::claim::ClaimId;
use crate::sim::view::MineView;
use bevy::prelude::Resource;
use bevy_egui::egui::{self, Align2, Frame, Margin, Sense, Ui, vec2};
use picking::Selection;

const BAR_HEIGHT: f32 = 52.0;
const SIDE_WIDTH: f32 = 336.0;

named! {
    Tab { Mine = "Mine", Crew = "Crew", Shoring = "Shoring", Ledger = "Ledger", Rolls = "Rolls" }
}

/// What the panels remember between frames. None of it is part of the game.
#[derive(Resource)]
pub struct Papers {
    /// None folds the side panel away.
    tab: Option<Tab>,
    selection: Option<Selection>,
    hiring: hiring::Form,
    die: die::Entry,
    pub menu_is_open: bool,
    pub warned_unsaved: bool,
}

impl Default for Papers {
    fn default() -> Self {
        let (hiring, die) = Default::default();
        Self { tab: Some(Tab::Mine), selection: None, hiring, die, menu_is_open: false, warned_unsaved: false }
    }
}

#[derive(Clone, Copy)]
pub enum Leave {
    ToTitle,
    ToNewGame,
    Quit,
}

/// What every panel reads and acts on, for one frame.
pub struct Desk<'a> {
    pub view: &'a View,
    pub session: &'a mut Session,
    pub papers: &'a mut Papers,
    pub quality: &'a mut Quality,
    pub diorama: &'a Diorama,
    pub rig: &'a mut Rig,
    pub leave: Option<Leave>,
}

impl<'a> Desk<'a> {
    fn known(&self) -> &'a PlayersView {
        &self.view.known
    }

    fn mine(&self) -> &'a MineView {
        self.view.known.mine()
    }

    /// Gives an order to this mine, as in `desk.order(Order::Trade, TradeOrder::SellNow)`.
    fn order<Kind>(&mut self, to: fn(ClaimId, Kind) -> Order, order: Kind) {
        self.session.give([to(self.mine().claim.id, order)]);
    }
}

/// The part of the window that the panels leave to the scene, before they have been laid out.
pub fn usual_stage() -> bevy::math::Rect {
    bevy::math::Rect::new(0.0, BAR_HEIGHT / 720.0, 1.0 - SIDE_WIDTH / 1280.0, 1.0)
}

pub fn show(ui: &mut Ui, desk: &mut Desk) {
    keys::obey(ui, desk);
    let stone = Frame::NONE.fill(STONE);
    let top = egui::Panel::top("bar").exact_size(BAR_HEIGHT).frame(stone.inner_margin(Margin::symmetric(12, 0)));
    top.show(ui, |ui| bar::show(ui, desk));
    if let Some(tab) = desk.papers.tab {
        let side = egui::Panel::right("side").exact_size(SIDE_WIDTH).resizable(false).frame(Frame::NONE);
        side.show(ui, |ui| show_the_side(ui, desk, tab));
    }
    let stage = stage::show(ui, desk);
    bearings::show(ui, desk, stage);
    if desk.session.moments.is_empty() {
        notices::show(ui, desk, stage.rect);
        inspector::show(ui, desk, stage.rect);
    }
    notices::show_the_remark(ui, desk, stage.rect);
    if desk.papers.menu_is_open {
        menu::show(ui, desk);
    } else {
        moments::show(ui, desk, stage.rect);
        die::ask(ui, desk);
    }
}

fn show_the_side(ui: &mut Ui, desk: &mut Desk, open: Tab) {
    let tabs: Vec<_> =
        Tab::ALL.iter().filter(|tab| **tab != Tab::Shoring || !desk.mine().claim.site.is_placer()).collect();
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 0.0;
        for &&tab in &tabs {
            let (rect, response) = ui.allocate_exact_size(vec2(SIDE_WIDTH / tabs.len() as f32, 52.0), Sense::click());
            let icon = [icon::MOUNTAINS, icon::USERS_THREE, icon::HAMMER, icon::COINS, icon::DICE_FIVE][tab as usize];
            let color = if tab == open {
                LAMP
            } else if response.hovered() || response.has_focus() {
                theme::CHALK
            } else {
                DUST
            };
            ui.painter().text(rect.center() - vec2(0.0, 8.0), Align2::CENTER_CENTER, icon, theme::plain(20.0), color);
            ui.painter().text(rect.center() + vec2(0.0, 12.0), Align2::CENTER_CENTER, tab, theme::bold(12.5), color);
            let underline = if tab == open { (3.0, LAMP) } else { (1.0, theme::EDGE) };
            ui.painter().hline(rect.x_range(), rect.bottom() - underline.0 / 2.0, underline);
            if response.clicked() {
                desk.papers.tab = Some(tab);
            }
        }
    });
    egui::ScrollArea::vertical().id_salt(open).auto_shrink(false).show(ui, |ui| {
        Frame::NONE.inner_margin(Margin { left: 14, right: 14, top: 4, bottom: 14 }).show(ui, |ui| match open {
            Tab::Mine => overview::show(ui, desk),
            Tab::Crew => crew::show(ui, desk),
            Tab::Shoring => shoring::show(ui, desk),
            Tab::Ledger => ledger::show(ui, desk),
            Tab::Rolls => rolls::show(ui, desk),
        });
    });
}

/// A list of any length, newest first, of which only the rows in sight are laid out.
fn long_list<Row>(ui: &mut Ui, rows: &[Row], height: f32, mut show_row: impl FnMut(&mut Ui, &Row)) {
    let (whole, _) = ui.allocate_exact_size(vec2(ui.available_width(), height * rows.len() as f32), Sense::hover());
    let nth_at = |y: f32| (((y - whole.top()) / height).max(0.0) as usize).min(rows.len());
    for nth in nth_at(ui.clip_rect().top())..nth_at(ui.clip_rect().bottom() + height) {
        let rect = egui::Rect::from_min_size(whole.min + vec2(0.0, height * nth as f32), vec2(whole.width(), height));
        let mut row = ui.new_child(egui::UiBuilder::new().id_salt(nth).max_rect(rect.shrink2(vec2(0.0, 3.0))));
        row.style_mut().wrap_mode = Some(egui::TextWrapMode::Truncate);
        row.spacing_mut().item_spacing.y = 1.0;
        show_row(&mut row, &rows[rows.len() - 1 - nth]);
        ui.painter().hline(rect.x_range(), rect.bottom(), (1.0, theme::SLAB));
    }
}
