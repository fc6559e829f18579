//! Everything laid over the scene while a mine is played.

mod bar;
mod bearings;
mod chart;
mod claim;
mod crew;
mod dangers;
mod die;
pub mod find;
pub mod hiring;
mod inspector;
mod keys;
mod ledger;
mod management;
mod menu;
mod moments;
mod notices;
mod orders;
mod overview;
mod picking;
mod region;
pub mod rolls;
mod shoring;
mod stage;
mod story;
mod trade;
mod water;

use super::quality::Quality;
use super::scene::Diorama;
use super::scene::rig::Rig;
use super::session::Session;
use super::theme::{self, DUST, LAMP, STONE};
use super::widgets::icon;
use crate::game::{Order, PlayersView, View};
use crate::land::region::AreaId;
use crate::rules::named::{Named, named};
use crate::sim::claim::ClaimId;
use crate::sim::view::MineView;
use bevy::prelude::Resource;
use bevy_egui::egui::{self, Align2, Frame, Margin, Sense, Ui, vec2};
use picking::Selection;

const BAR_HEIGHT: f32 = 52.0;
const SIDE_WIDTH: f32 = 336.0;

named! {
    Tab { Mine = "Mine", Crew = "Crew", Shoring = "Shoring", Trade = "Trade", Claim = "Claim", Orders = "Orders", Ledger = "Ledger", Rolls = "Rolls" }
}

/// What the panels remember between frames. None of it is part of the game.
#[derive(Resource)]
pub struct Papers {
    /// None folds the side panel away.
    tab: Option<Tab>,
    selection: Option<Selection>,
    hiring: hiring::Form,
    die: die::Entry,
    door: claim::DoorForm,
    /// The area that is picked on the map.
    area: Option<AreaId>,
    smelter_underground: bool,
    pub menu_is_open: bool,
    pub warned_unsaved: bool,
}

impl Default for Papers {
    fn default() -> Self {
        let (hiring, die, door) = Default::default();
        Self {
            tab: Some(Tab::Mine),
            selection: None,
            hiring,
            die,
            door,
            area: None,
            smelter_underground: false,
            menu_is_open: false,
            warned_unsaved: false,
        }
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
    let side = egui::Panel::right("side").exact_size(SIDE_WIDTH).resizable(false);
    if desk.session.map_is_open {
        side.frame(stone).show(ui, |ui| scrolling(ui, "region", |ui| region::show_the_side(ui, desk)));
        let rect = ui.available_rect_before_wrap();
        region::show_the_map(ui, desk, rect);
        notices::show_the_remark(ui, desk, rect);
        return if desk.papers.menu_is_open { menu::show(ui, desk) } else { die::ask(ui, desk) };
    }
    if let Some(tab) = desk.papers.tab {
        side.frame(Frame::NONE).show(ui, |ui| show_the_side(ui, desk, tab));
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
    const IN_A_ROW: usize = 4;
    let size = vec2(SIDE_WIDTH / IN_A_ROW as f32, 31.0);
    let (whole, _) = ui.allocate_exact_size(vec2(SIDE_WIDTH, 2.0 * size.y), Sense::hover());
    let icons = [
        icon::MOUNTAINS,
        icon::USERS_THREE,
        icon::HAMMER,
        icon::FIRE,
        icon::CROWN_SIMPLE,
        icon::LIST_CHECKS,
        icon::COINS,
        icon::DICE_FIVE,
    ];
    for (nth, (&tab, icon)) in Tab::ALL.iter().zip(icons).enumerate() {
        let rect =
            egui::Rect::from_min_size(whole.min + vec2((nth % IN_A_ROW) as f32, (nth / IN_A_ROW) as f32) * size, size);
        let response = ui.interact(rect, ui.id().with(tab), Sense::click());
        let unchosen = if response.hovered() || response.has_focus() { theme::CHALK } else { DUST };
        let color = if tab == open { LAMP } else { unchosen };
        ui.painter().text(rect.center(), Align2::CENTER_CENTER, format!("{icon} {tab}"), theme::bold(14.0), color);
        let underline = if tab == open { (3.0, LAMP) } else { (1.0, theme::EDGE) };
        ui.painter().hline(rect.x_range(), rect.bottom() - underline.0 / 2.0, underline);
        if response.clicked() {
            desk.papers.tab = Some(tab);
        }
    }
    scrolling(ui, open.name(), |ui| match open {
        Tab::Mine => overview::show(ui, desk),
        Tab::Crew => crew::show(ui, desk),
        Tab::Shoring => shoring::show(ui, desk),
        Tab::Trade => trade::show(ui, desk),
        Tab::Claim => claim::show(ui, desk),
        Tab::Orders => orders::show(ui, desk),
        Tab::Ledger => ledger::show(ui, desk),
        Tab::Rolls => rolls::show(ui, desk),
    });
}

fn scrolling(ui: &mut Ui, name: &str, contents: impl FnOnce(&mut Ui)) {
    egui::ScrollArea::vertical().id_salt(name).auto_shrink(false).show(ui, |ui| {
        Frame::NONE.inner_margin(Margin { left: 14, right: 14, top: 4, bottom: 14 }).show(ui, contents);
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
