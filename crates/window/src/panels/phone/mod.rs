//! A mine on a phone: two bars, a row of tabs, and one panel that holds all that would float over the scene on a desk.

mod bars;

use crate::panels::common::drawer;
use crate::panels::common::remark::show_the_remark;
use crate::panels::common::stage::SceneArea;
use crate::panels::context::PanelContext;
use crate::panels::context::state::Tab;
use crate::panels::mine::notices;
use crate::panels::{company, inspector, mine_stage, moments, mountain, on_foot, region, side};
use crate::panels::{show_the_banners, show_what_is_open};
use bevy_egui::egui::Ui;
use shiftboss_game::mountain::MountainView;
use shiftboss_game::notices::Notice;
use shiftboss_game::tutorial::lesson_due;
use shiftboss_rules::named::Named;

/// A game opens with its tab shut, so that the mine is seen first.
#[derive(Default)]
struct HasBeenShown(bool);

pub fn show(ui: &mut Ui, panel: &mut PanelContext) {
    if !std::mem::replace(&mut panel.state.forms.get::<HasBeenShown>().0, true) {
        panel.state.tab = None;
    }
    bars::show(ui, panel);
    let is_on_foot = panel.rig.walker.is_some();
    let open = panel.state.tab.map(|tab| tab.panel_in(panel.known())).filter(|_| !is_on_foot);
    if !is_on_foot && !panel.session.map_is_open {
        offer_the_tabs(ui, panel, open);
    }
    // A notice that has stopped the clock must not be left out of sight.
    let stopper = panel.session.notices().into_iter().find(Notice::stops_the_clock).map(|notice| notice.kind);
    let cards =
        format!("{:?}", (panel.state.selection, panel.session.moments.len(), lesson_due(panel.known()), stopper));
    let tab = if panel.session.map_is_open { Some("region") } else { open.map(Tab::name) };
    let whole = SceneArea::within(ui, ui.available_rect_before_wrap());
    let panel_is_under_a_map = panel.session.map_is_open;
    drawer::show(
        ui,
        panel,
        if panel_is_under_a_map { 0.42 } else { drawer::USUAL_SHARE },
        (cards, |ui, panel| show_the_cards(ui, panel, whole)),
        (tab, |ui, panel| match panel.state.tab {
            _ if panel.session.map_is_open => region::show_the_side(ui, panel),
            Some(chosen) => side::show_what_it_holds(ui, panel, chosen),
            None => {}
        }),
    );
    let stage = ui.available_rect_before_wrap();
    match () {
        _ if panel.session.map_is_open => region::show_the_map(ui, panel, stage),
        _ if is_on_foot => _ = on_foot::show(ui, panel),
        _ => _ = mine_stage::show(ui, panel),
    }
    if panel.session.moments.is_empty() && panel.state.dialog.is_none() && !panel.session.map_is_open {
        show_the_banners(ui, panel, stage);
    }
    show_the_remark(ui, panel, stage);
    show_what_is_open(ui, panel);
}

/// A tap on the open one shuts it.
fn offer_the_tabs(ui: &mut Ui, panel: &mut PanelContext, open: Option<Tab>) {
    let tabs = panel.tabs();
    let names: Vec<_> = tabs.iter().map(|tab| (side::icon_of(*tab), tab.name())).collect();
    if let Some(nth) = drawer::offer_tabs(ui, &names, tabs.iter().position(|tab| Some(*tab) == open)) {
        (panel.state.tab, panel.state.selection) = (Some(tabs[nth]).filter(|tab| Some(*tab) != open), None);
    }
}

fn show_the_cards(ui: &mut Ui, panel: &mut PanelContext, stage: SceneArea) {
    if !panel.session.moments.is_empty() {
        if !panel.state.pauses_the_game() && panel.session.question().is_none() {
            moments::show(ui, panel, stage.rect);
        }
        return;
    }
    if panel.rig.walker.is_some() || panel.session.map_is_open {
        return;
    }
    let mountain = MountainView::of(panel.known());
    if !mountain.iter().any(|known| mountain::cards::show(ui, panel, known, stage)) {
        inspector::show(ui, panel, stage.rect);
    }
    mountain.iter().for_each(|known| mountain::callout::show(ui, panel, known, stage));
    company::lesson::show(ui, panel, stage.rect);
    notices::show_the_cards(ui, panel);
}
