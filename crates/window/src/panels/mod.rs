//! Everything laid over the scene while a mine is played.

pub mod bar;
pub mod common;
pub mod company;
pub mod context;
pub mod delve;
pub mod delve_layout;
pub mod dialogs;
pub mod dig;
pub mod dm;
pub mod feed;
pub mod fight;
pub mod inspector;
pub mod keys;
pub mod menu;
pub mod mine;
pub mod mine_stage;
pub mod moments;
pub mod mountain;
pub mod on_foot;
pub mod pen;
pub mod phone;
pub mod picking;
pub mod place_editor;
pub mod players_view;
pub mod region;
pub mod region_map;
pub mod remote;
pub mod side;

use crate::panels::common::lists::scrolling;
use crate::panels::common::remark::show_the_remark;
use crate::panels::common::stage::SceneArea;
use crate::panels::common::{banners, die, stage};
use crate::panels::context::PanelContext;
use crate::panels::context::state::{PanelState, Tab};
use crate::panels::delve::party_form::PartyForm;
use crate::panels::mine::notices;
use crate::scene::rig::cropping::Margins;
use crate::session::{Moment, Session};
use crate::ui::phone::OnAPhone;
use crate::ui::theme::STONE;
use bevy_egui::egui;
use bevy_egui::egui::{Frame, Margin, Ui, vec2};
use shiftboss_game::mountain::MountainView;
use shiftboss_game::notices::NoticeKind;

const BAR_HEIGHT: f32 = 52.0;
pub const SIDE_WIDTH: f32 = 336.0;

/// The tab and the dialog that a game opens with.
pub fn first_state(session: &Session) -> PanelState {
    let at_the_table = session.view.secrets.is_some() && !session.has_no_save_writer();
    let usual = if session.view.known.campaign.is_some() { Tab::Company } else { Tab::Mine };
    let mut state = PanelState { tab: Some(if at_the_table { Tab::Table } else { usual }), ..PanelState::default() };
    session.to_be_entered.inspect(|opening| state.open(PartyForm::at(*opening)));
    state
}

/// The part of the window that the panels leave to the scene, before they have been laid out.
pub fn usual_stage() -> bevy::math::Rect {
    bevy::math::Rect::new(0.0, BAR_HEIGHT / 720.0, 1.0 - SIDE_WIDTH / 1280.0, 1.0)
}

pub fn show(ui: &mut Ui, panel: &mut PanelContext) {
    keys::obey(ui, panel);
    panel.rig.is_planning =
        dig::is_open(panel) && !panel.audience.has_the_main_window && panel.known().mountain.is_none();
    // Checked after the keys, so that no DM panel is drawn in the frame that switches to the players' view.
    if panel.audience.has_the_main_window {
        panel.rig.stage = players_view::stage(panel.diorama.below().is_some());
        on_foot::take_the_pointer(ui, (panel.diorama, panel.rig), SceneArea::within(ui, ui.max_rect()));
        panel.audience.has_the_main_window = !players_view::offer_the_way_back(ui, panel.diorama.below().is_some());
        return players_view::show(ui, panel.audience, Some(panel.diorama), panel.rig);
    }
    if let Some(known) = panel.known().below() {
        return delve_layout::show(ui, panel, known);
    }
    if let Some(replay) = panel.session.replay.clone() {
        return fight::show(ui, panel, &replay);
    }
    if panel.state.tab.is_some_and(|tab| !panel.tabs().contains(&tab.panel_in(panel.known()))) {
        panel.state.tab = Some(Tab::Mine);
    }
    if let Some(known) =
        MountainView::of(panel.known()).filter(|_| matches!(panel.session.moments.first(), Some(Moment::Ending(_))))
    {
        mountain::ending::show(ui, panel, &known);
        show_the_remark(ui, panel, ui.max_rect());
        show_what_is_open(ui, panel);
        return;
    }
    *panel.state.forms.get() = mountain::ending::HasLookedBack(false);
    if ui.is_a_phone() {
        return phone::show(ui, panel);
    }
    let mountain = MountainView::of(panel.known()).filter(|_| panel.rig.walker.is_none());
    let margins =
        Margins { left: 0.0, top: BAR_HEIGHT, bottom: mountain.as_ref().map_or(0.0, mountain::strip::height) };
    let stone = Frame::NONE.fill(stage::crop_scene_for_panels(ui, panel.rig, margins));
    let top = egui::Panel::top("bar").exact_size(BAR_HEIGHT).frame(stone.inner_margin(Margin::symmetric(12, 0)));
    top.show(ui, |ui| bar::show(ui, panel));
    let side = egui::Panel::right("side").exact_size(SIDE_WIDTH).resizable(false);
    if panel.session.map_is_open {
        side.frame(stone.fill(STONE)).show(ui, |ui| scrolling(ui, "region", |ui| region::show_the_side(ui, panel)));
        let rect = ui.available_rect_before_wrap();
        region::show_the_map(ui, panel, rect);
        company::lesson::show(ui, panel, rect);
        show_the_remark(ui, panel, rect);
        show_what_is_open(ui, panel);
        return;
    }
    if let Some(tab) = panel.state.tab.filter(|_| panel.rig.walker.is_none()) {
        side.frame(Frame::NONE).show(ui, |ui| side::show(ui, panel, tab));
    }

    mountain.iter().for_each(|known| mountain::strip::show(ui, panel, known, stone));
    let stage = if panel.rig.walker.is_some() { on_foot::show(ui, panel) } else { mine_stage::show(ui, panel) };
    dm::remind_of_the_players(ui, panel, stage.rect);
    if panel.session.moments.is_empty() && panel.state.dialog.is_none() {
        notices::show(ui, panel, stage.rect);
        mountain.iter().for_each(|known| mountain::callout::show(ui, panel, known, stage));
        company::lesson::show(ui, panel, stage.rect);
        if !mountain.iter().any(|known| mountain::cards::show(ui, panel, known, stage)) {
            inspector::show(ui, panel, stage.rect);
        }
        if mountain.is_none() {
            feed::show(ui, panel, stage.rect);
        }
        show_the_banners(ui, panel, stage.rect);
    }
    show_the_remark(ui, panel, stage.rect);
    if !show_what_is_open(ui, panel) {
        moments::show(ui, panel, stage.rect);
    }
}

/// A campaign has notices of its deaths. A click on a siege brings its notice back.
fn show_the_banners(ui: &Ui, panel: &mut PanelContext, stage: egui::Rect) {
    let deaths = Some(&panel.session.obituaries).filter(|_| panel.campaign().is_none());
    let top = stage.with_min_x(stage.left() + notices::WIDTH).center_top() + vec2(-30.0, 12.0);
    let top = if panel.rig.walker.is_some() { top - vec2(170.0, 0.0) } else { top };
    let top = if ui.is_a_phone() { stage.center_top() + vec2(0.0, 4.0) } else { top };
    if let Some(siege) = banners::show(ui, top, 15.0, panel.known(), deaths) {
        panel.session.put_away.retain(|(_, kind)| !matches!(kind, NoticeKind::Incident(id, ..) if *id == siege.id));
        panel.session.to_be_seen = Some(siege.id);
    }
}

/// Shows the pending die prompt, menu or dialog. Returns whether any was open.
fn show_what_is_open(ui: &Ui, panel: &mut PanelContext) -> bool {
    if panel.session.question().is_some() {
        die::ask(ui, panel);
    } else if panel.state.menu_is_open {
        menu::show(ui, panel);
    } else if let Some(mut dialog) = panel.state.dialog.take() {
        let is_done = dialog.show(ui, panel);
        // One dialog may have opened another.
        panel.state.dialog = panel.state.dialog.take().or((!is_done).then_some(dialog));
    } else {
        return false;
    }
    true
}

#[cfg(test)]
mod tests;
