//! Everything laid over the scene while a mine is played.

pub mod bar;
pub mod bearings;
mod chart;
mod claim;
pub mod company;
mod crew;
mod dangers;
pub mod delve;
mod die;
mod dm;
mod feed;
pub mod find;
mod forecast;
pub mod ghosts;
mod handouts;
pub mod hiring;
mod inspector;
mod keys;
pub mod ledger;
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
mod side;
pub mod stage;
pub mod story;
mod trade;
mod water;

use super::audience::{Audience, overlay};
use super::preferences::Preferences;
use super::quality::Quality;
use super::rules_editor::{Ending, RulesEditor};
use super::scene::Diorama;
use super::scene::rig::Rig;
use super::session::Session;
use super::theme::{self, STONE};
use crate::campaign::{Campaign, CompanyOrder};
use crate::delve::recruits::Outfit;
use crate::game::troubles::Destination;
use crate::game::{Order, PlayersView, View};
use crate::land::region::AreaId;
use crate::sim::claim::ClaimId;
use crate::sim::dm::DmOrder;
use crate::sim::openings::OpeningId;
use crate::sim::view::MineView;
use bevy::prelude::Resource;
use bevy_egui::egui::{self, Frame, Margin, Sense, Ui, vec2};
use picking::Selection;
pub use side::Tab;
use stage::{Sight, Stage};

const BAR_HEIGHT: f32 = 52.0;
const SIDE_WIDTH: f32 = 336.0;

/// What is open over everything else. The clock waits for it.
enum Dialog {
    Absence,
    Forecast(Box<forecast::Forecaster>),
    Handouts(Box<handouts::Press>),
    Rules(Box<RulesEditor>),
    ChangeRoll(usize),
    Muster(OpeningId, Outfit),
    Atlas(delve::atlas::Atlas),
    SaveACopy(super::picker::Picker),
}

/// What the panels remember between frames. None of it is part of the game.
#[derive(Resource, Default)]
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

    dm: dm::Notes,
    delve: delve::Notes,
    dialog: Option<Dialog>,
    menu_is_open: bool,
}

impl Papers {
    pub fn for_a(session: &Session) -> Self {
        let at_the_table = session.view.secrets.is_some() && !session.is_a_picture();
        let usual = if session.view.known.campaign.is_some() { Tab::Company } else { Tab::Mine };
        let dialog = session.to_be_entered.map(|opening| Dialog::Muster(opening, Outfit::default()));
        Self { tab: Some(if at_the_table { Tab::Table } else { usual }), dialog, ..Self::default() }
    }

    pub fn hold_the_clock(&self) -> bool {
        self.menu_is_open || self.dialog.is_some()
    }
}

pub enum Leave {
    ToFile(std::path::PathBuf),
    ToTitle,
    ToNewGame,
    ToNewCampaign,
    Quit,
}

/// What every panel reads and acts on, for one frame.
pub struct Desk<'a> {
    pub view: &'a View,
    pub session: &'a mut Session,
    pub papers: &'a mut Papers,
    pub quality: &'a Quality,
    pub preferences: &'a mut Preferences,
    pub audience: &'a mut Audience,
    pub diorama: &'a Diorama,
    pub rig: &'a mut Rig,
    pub leave: Option<Leave>,
    pub wants_a_file: bool,
}

impl<'a> Desk<'a> {
    fn known(&self) -> &'a PlayersView {
        &self.view.known
    }

    fn mine(&self) -> &'a MineView {
        self.view.known.mine()
    }

    fn campaign(&self) -> Option<&'a Campaign> {
        self.view.known.campaign.as_deref()
    }

    fn tell_the_company(&mut self, order: CompanyOrder) {
        self.session.give([Order::Company(order)]);
    }

    fn open(&mut self, tab: Tab) {
        (self.papers.tab, self.session.map_is_open) = (Some(tab), false);
    }

    fn go(&mut self, to: Destination) {
        match to {
            Destination::Mine(claim) => self.session.go_to(claim),
            Destination::Map => self.session.map_is_open = true,
            Destination::Company => self.open(Tab::Company),
            Destination::Town => self.open(Tab::Town),
            Destination::Miners => self.open(Tab::Miners),
            Destination::Orders => self.open(Tab::Orders),
        }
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
    // Nothing of the DM's is laid out from the very frame in which he swaps.
    if desk.audience.has_the_main_window {
        desk.rig.stage = overlay::stage(desk.diorama.below().is_some());
        stage::take_drags(ui, Stage::within(ui, ui.max_rect()), desk.rig);
        return overlay::show(ui, desk.audience, Some(desk.diorama), desk.rig);
    }
    if let Some(known) = desk.known().below() {
        return delve::show(ui, desk, known);
    }
    if desk.papers.tab.is_some_and(|tab| !desk.tabs().contains(&tab)) {
        desk.papers.tab = Some(Tab::Mine);
    }
    let stone = Frame::NONE.fill(stage::make_way(ui, desk.rig, vec2(0.0, BAR_HEIGHT)));
    let top = egui::Panel::top("bar").exact_size(BAR_HEIGHT).frame(stone.inner_margin(Margin::symmetric(12, 0)));
    top.show(ui, |ui| bar::show(ui, desk));
    let side = egui::Panel::right("side").exact_size(SIDE_WIDTH).resizable(false);
    if desk.session.map_is_open {
        side.frame(stone.fill(STONE)).show(ui, |ui| scrolling(ui, "region", |ui| region::show_the_side(ui, desk)));
        let rect = ui.available_rect_before_wrap();
        region::show_the_map(ui, desk, rect);
        company::lesson::show(ui, desk, rect);
        notices::show_the_remark(ui, desk, rect);
        show_what_is_open(ui, desk);
        return;
    }
    if let Some(tab) = desk.papers.tab {
        side.frame(Frame::NONE).show(ui, |ui| side::show(ui, desk, tab));
    }
    let stage = stage::show(ui, desk);
    let sight = Sight { diorama: desk.diorama, rig: desk.rig, stage };
    ghosts::show(ui, sight, desk.view.ghosts());
    bearings::show(ui, sight);
    bearings::ring(ui, sight, desk.papers.selection);
    dm::remind_of_the_players(ui, desk, stage.rect);
    if desk.session.moments.is_empty() && desk.papers.dialog.is_none() {
        notices::show(ui, desk, stage.rect);
        inspector::show(ui, desk, stage.rect);
        company::lesson::show(ui, desk, stage.rect);
        feed::show(ui, desk, stage.rect);
    }
    notices::show_the_remark(ui, desk, stage.rect);
    if !show_what_is_open(ui, desk) {
        moments::show(ui, desk, stage.rect);
    }
}

/// A die that is asked for, the menu or a dialog. Returns whether there was any.
fn show_what_is_open(ui: &Ui, desk: &mut Desk) -> bool {
    if desk.session.question().is_some() {
        die::ask(ui, desk);
    } else if desk.papers.menu_is_open {
        menu::show(ui, desk);
    } else if let Some(mut dialog) = desk.papers.dialog.take() {
        let is_done = match &mut dialog {
            Dialog::Absence => dm::absence::show(ui, desk),
            Dialog::Forecast(forecaster) => forecaster.show(ui, desk),
            Dialog::Handouts(press) => press.show(ui, desk.view),
            Dialog::ChangeRoll(nth) => die::change(ui, desk, *nth),
            Dialog::Muster(opening, outfit) => delve::muster::show(ui, desk, *opening, outfit),
            Dialog::Atlas(atlas) => atlas.show(ui, desk),
            Dialog::SaveACopy(picker) => {
                picker.show(ui.ctx()).inspect(|path| desk.session.save_a_copy(path));
                !picker.is_open()
            }
            Dialog::Rules(editor) => match editor.show(ui, "Play by these from now on") {
                Some(Ending::Adopted(rules)) => {
                    desk.order(Order::Dm, DmOrder::AdoptRules(rules.to_tree()));
                    true
                }
                ending => ending.is_some(),
            },
        };
        // One dialog may have opened another.
        desk.papers.dialog = desk.papers.dialog.take().or((!is_done).then_some(dialog));
    } else {
        return false;
    }
    true
}

fn scrolling(ui: &mut Ui, name: &str, contents: impl FnOnce(&mut Ui)) {
    egui::ScrollArea::vertical().id_salt(name).auto_shrink(false).show(ui, |ui| {
        Frame::NONE.inner_margin(Margin { left: 14, right: 14, top: 4, bottom: 14 }).show(ui, contents);
        crate::gui::widgets::scroll_to_the_focus(ui);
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
