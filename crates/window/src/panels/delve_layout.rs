//! Lays out the panels while a party is below.

use crate::panels::common::gauges::{gauge, offer_undo};
use crate::panels::common::lists::scrolling;
use crate::panels::common::remark::show_the_remark;
use crate::panels::common::stage::{SceneArea, Sight};
use crate::panels::common::{drawer, paper, rolls, stage};
use crate::panels::context::PanelContext;
use crate::panels::delve::news::{show_a_line, tell_the_news};
use crate::panels::delve::walking::{offer_a_walk, offer_the_floor};
use crate::panels::delve::{DelveForm, deeds, open_the_atlas, party, track};
use crate::panels::{dm, show_what_is_open};
use crate::scene::rig::cropping::Margins;
use crate::ui::phone::OnAPhone;
use crate::ui::theme;
use crate::ui::theme::{CHALK, DUST};
use crate::ui::widgets::{Reckoned, Widgets, icon, write_up_to};
use bevy_egui::egui;
use bevy_egui::egui::{Align, Align2, Button, Frame, Layout, Margin, Sense, Ui, vec2};
use shiftboss_game::views::Known;
use shiftboss_rules::named;
use shiftboss_rules::named::Named;
use shiftboss_rules::words::capitalised;

const BAR_HEIGHT: f32 = 64.0;

const DEEDS_WIDTH: f32 = 296.0;

const SIDE_WIDTH: f32 = 300.0;

const MAP_HEIGHT: f32 = 264.0;

named! {
    /// On a desk the last two are always in sight.
    Page { Party = "Party", Story = "Story", Rolls = "Rolls", Dice = "Dice", Table = "Table", Deeds = "Deeds", Map = "Map" }
}

pub(super) fn show(ui: &mut Ui, panel: &mut PanelContext, known: Known) {
    if ui.is_a_phone() {
        lay_out_for_a_phone(ui, panel, known)
    } else {
        lay_out_for_a_desk(ui, panel, known)
    }
    let stage = SceneArea::within(ui, ui.available_rect_before_wrap());
    panel.rig.stage =
        stage.shares(stage.rect.with_max_y(stage.rect.bottom() - if ui.is_a_phone() { 0.0 } else { 50.0 }));
    let response = stage::take_drags(ui, stage, panel.rig);
    offer_the_floor(ui, panel, known, stage, &response);
    party::mark_wounds(ui, Sight { diorama: panel.diorama, rig: panel.rig, stage });
    if !ui.is_a_phone() {
        tell_the_news(ui, known, stage.rect, 14.5);
    }
    dm::remind_of_the_players(ui, panel, stage.rect);
    show_the_remark(ui, panel, stage.rect.with_max_y(stage.rect.top() + 130.0));
    if !show_what_is_open(ui, panel)
        && let Some(homecoming) = known.expedition.ending
    {
        crate::panels::delve::ending::show(ui, panel, known, homecoming);
    }
}

fn lay_out_for_a_desk(ui: &mut Ui, panel: &mut PanelContext, known: Known) {
    let stone = Frame::NONE.fill(stage::crop_scene_for_panels(
        ui,
        panel.rig,
        Margins { left: DEEDS_WIDTH, top: BAR_HEIGHT, bottom: 0.0 },
    ));
    let top = egui::Panel::top("delve bar").exact_size(BAR_HEIGHT).frame(stone.inner_margin(Margin::symmetric(12, 0)));
    top.show(ui, |ui| show_the_bar(ui, panel, known));
    let left = egui::Panel::left("deeds").exact_size(DEEDS_WIDTH).resizable(false).frame(stone);
    left.show(ui, |ui| scrolling(ui, "deeds", |ui| deeds::show(ui, panel, known)));
    let right = egui::Panel::right("party").exact_size(SIDE_WIDTH).resizable(false).frame(Frame::NONE);
    right.show(ui, |ui| show_the_side(ui, panel, known));
}

fn lay_out_for_a_phone(ui: &mut Ui, panel: &mut PanelContext, known: Known) {
    let bar = |name, height| {
        egui::Panel::top(name).exact_size(height).frame(drawer::stone().inner_margin(Margin::symmetric(4, 0)))
    };
    bar("delve bar", if ui.is_upright() { 46.0 } else { BAR_HEIGHT - 6.0 })
        .show(ui, |ui| show_the_bar(ui, panel, known));
    if ui.is_upright() {
        bar("track", BAR_HEIGHT - 6.0).show(ui, |ui| show_the_track(ui, panel, known));
    }
    let pages: Vec<_> = [Page::Deeds, Page::Map].iter().chain(pages_of(panel)).copied().collect();
    let icons = [
        icon::USERS_THREE,
        icon::SCROLL,
        icon::DICE_FIVE,
        icon::HAND,
        icon::MONITOR,
        icon::FOOTPRINTS,
        icon::MAP_TRIFOLD,
    ];
    let (names, open): (Vec<_>, _) = (
        pages.iter().map(|page| (icons[*page as usize], page.name())).collect(),
        &mut panel.state.forms.get::<OpenPage>().0,
    );
    let tapped = drawer::offer_tabs(ui, &names, pages.iter().position(|page| *page == open.unwrap_or(Page::Deeds)));
    *open = tapped.map(|nth| pages[nth]).or(*open);
    let (page, whole) = (open.unwrap_or(Page::Deeds), ui.max_rect());
    let news =
        |ui: &mut Ui, _: &mut PanelContext| _ = (page == Page::Deeds).then(|| tell_the_news(ui, known, whole, 14.5));
    let tab = |ui: &mut Ui, panel: &mut PanelContext| show_a_page(ui, panel, known, page);
    drawer::show(
        ui,
        panel,
        drawer::USUAL_SHARE,
        ((known.expedition.log.len(), page.name()), news),
        (Some("delving"), tab),
    );
}

fn show_the_bar(ui: &mut Ui, panel: &mut PanelContext, known: Known) {
    ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
        panel.state.menu_is_open |= ui.icon_button(icon::LIST, "Menu (Esc)", false).clicked();
        let width = match () {
            _ if ui.is_upright() => ui.available_width() - 96.0,
            _ if ui.is_a_phone() => 170.0,
            _ => DEEDS_WIDTH - 60.0,
        };
        let (rect, _) = ui.allocate_exact_size(vec2(width, 44.0), Sense::hover());
        write_up_to(
            ui.painter(),
            rect.left_top() + vec2(4.0, 12.0),
            rect.right(),
            &track::title_of(panel.known(), known),
            (theme::display(if ui.is_a_phone() { 17.0 } else { 23.0 }), CHALK),
        );
        ui.painter().text(
            rect.left_top() + vec2(4.0, 35.0),
            Align2::LEFT_CENTER,
            track::whereabouts(known),
            theme::plain(13.0),
            DUST,
        );
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            if !ui.is_upright() {
                show_the_haul(ui, known);
                ui.add_space(10.0);
            }
            ui.spacing_mut().item_spacing.x = 3.0;
            offer_undo(ui, panel.session);
            if !ui.is_upright() {
                ui.add_space(14.0);
                show_the_track(ui, panel, known);
            }
        });
    });
}

fn show_the_haul(ui: &mut Ui, known: Known) {
    let haul = &known.expedition.party.haul;
    gauge(ui, icon::TREASURE_CHEST, haul.worth().to_string(), "carried", CHALK)
        .because(format!("{}. It counts only once it is carried out.", capitalised(haul)));
}

fn show_the_track(ui: &mut Ui, panel: &mut PanelContext, known: Known) {
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), BAR_HEIGHT - 8.0), Sense::hover());
    track::draw(
        ui.painter(),
        rect,
        known,
        panel.state.forms.get::<DelveForm>().considered.take(),
        panel.view.shows_odds(),
    );
    response.on_hover_ui(|ui| track::explain(ui, known, panel.view.shows_odds()));
}

fn show_the_map(ui: &mut Ui, panel: &mut PanelContext, known: Known) {
    let height = MAP_HEIGHT.min(ui.clip_rect().height() - 12.0);
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), height), Sense::CLICK);
    let pointed_at = paper::draw_about_the_party(
        ui,
        rect,
        known,
        if ui.is_a_phone() { 28.0 } else { 18.0 },
        (response.hover_pos(), panel.state.forms.get::<DelveForm>().bound_for.take()),
    );
    offer_a_walk(panel, known, pointed_at, &response);
    let corner = Align2::RIGHT_TOP.anchor_size(rect.right_top() + vec2(-6.0, 6.0), ui.spacing().interact_size);
    if ui.place(corner, Button::new(icon::CORNERS_OUT)).named("The whole map (M)").clicked() {
        open_the_atlas(panel);
    }
}

fn pages_of(panel: &PanelContext) -> &'static [Page] {
    &Page::ALL[..if panel.view.secrets.is_some() {
        5
    } else if panel.campaign().is_some() {
        3
    } else {
        4
    }]
}

fn show_the_side(ui: &mut Ui, panel: &mut PanelContext, known: Known) {
    show_the_map(ui, panel, known);
    let pages = pages_of(panel);
    let mut page = panel.state.forms.get::<OpenPage>().0.filter(|page| pages.contains(page)).unwrap_or(Page::Party);
    Frame::NONE.inner_margin(Margin::symmetric(12, 0)).show(ui, |ui| {
        ui.spacing_mut().button_padding.x = 7.0;
        ui.choice(&mut page, pages, |page| page.to_string())
    });
    panel.state.forms.get::<OpenPage>().0 = Some(page);
    scrolling(ui, page.name(), |ui| show_a_page(ui, panel, known, page));
}

fn show_a_page(ui: &mut Ui, panel: &mut PanelContext, known: Known, page: Page) {
    match page {
        Page::Deeds => deeds::show(ui, panel, known),
        Page::Map => show_the_map(ui, panel, known),
        Page::Party => {
            ui.is_upright().then(|| show_the_haul(ui, known));
            party::show(ui, panel, known)
        }
        Page::Story => known
            .expedition
            .log
            .iter()
            .rev()
            .take(200)
            .for_each(|line| show_a_line(ui, line, line.at.turn().to_string())),
        Page::Rolls => rolls::show(ui, panel),
        Page::Dice => dm::dice::show(ui, panel),
        Page::Table => dm::table::offer_the_players_window(ui, panel),
    }
}

#[derive(Default)]
struct OpenPage(Option<Page>);
