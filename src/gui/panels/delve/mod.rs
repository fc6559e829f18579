//! Everything laid over the scene while a party is below.

pub mod atlas;
mod deeds;
mod ending;
pub mod muster;
pub mod paper;
pub mod party;
pub mod track;

use super::{Desk, Dialog, Sight, Stage, bar, dm, notices, rolls, scrolling, show_what_is_open, stage};
use crate::delve::Known;
use crate::delve::chart::CellId;
use crate::delve::deed::Deed;
use crate::delve::dungeon::Motion;
use crate::delve::expedition::{Glimpse, Line, Tone};
use crate::delve::grid::Way;
use crate::delve::routes::Goal;
use crate::game::PlayersView;
use crate::gui::theme;
use crate::gui::theme::{CHALK, DUST};
use crate::gui::widgets::{Reckoned, Widgets, float, icon};
use crate::rules::exploring::Ticks;
use crate::rules::named::{Named, named};
use crate::rules::words::capitalised;
use bevy_egui::egui;
use bevy_egui::egui::{
    Align, Align2, Button, Frame, Key, Label, Layout, Margin, Pos2, Rect, Response, RichText, Sense, Shape, Stroke, Ui,
    vec2,
};
use std::sync::Arc;

const BAR_HEIGHT: f32 = 64.0;
const DEEDS_WIDTH: f32 = 296.0;
const SIDE_WIDTH: f32 = 300.0;
const MAP_HEIGHT: f32 = 264.0;
const LINES_SHOWN: usize = 7;

pub const KEYS: [(&str, &str); 11] = [
    ("Do what is lit", "Enter"),
    ("A step, or force a door", "arrows"),
    ("Stop walking", "Space"),
    ("Go to a button, press it", "Tab  Enter"),
    ("Rest, listen, tap", "R  L  T"),
    ("The whole map", "M"),
    ("Turn the view, zoom", "drag, wheel"),
    ("Undo, redo", "Ctrl+Z  Ctrl+Y"),
    ("Save", "Ctrl+S"),
    ("The players' view, and back", "F2"),
    ("Freeze it, black it out", "F3  F4"),
];

named! {
    Page { Party = "Party", Story = "Story", Rolls = "Rolls", Dice = "Dice", Table = "Table" }
}

#[derive(Default)]
pub struct Notes {
    page: Option<Page>,
    /// The time of whatever the pointer was on in the last frame.
    considered: Option<Ticks>,
    /// Where the choice under the pointer leads, for the map to show.
    bound_for: Option<CellId>,
    /// The way that a secret door's catch is to be tried.
    motion: Option<Motion>,
    /// What can be done is worked out once for each view, since the odds of a fight take some trials.
    choices: Option<(Arc<PlayersView>, Arc<deeds::Choices>)>,
}

impl Desk<'_> {
    fn choices(&mut self, known: Known) -> Arc<deeds::Choices> {
        let kept = &mut self.papers.delve.choices;
        kept.take_if(|(view, _)| !Arc::ptr_eq(view, &self.view.known));
        kept.get_or_insert_with(|| (self.view.known.clone(), Arc::new(deeds::Choices::of(known)))).1.clone()
    }

    fn open_the_atlas(&mut self) {
        self.papers.dialog = self.view.map_in_use().map(|nth| Dialog::Atlas(atlas::Atlas::at(nth)));
    }
}

pub(super) fn obey_keys(ui: &Ui, desk: &mut Desk, known: Known, pressed: impl Fn(Key) -> bool) {
    if known.it.ending.is_some() {
        return;
    }
    desk.papers.menu_is_open |= crate::gui::input::escape_is_free(ui.ctx()) && pressed(Key::Escape);
    if pressed(Key::M) {
        desk.open_the_atlas();
    }
    if ui.memory(|memory| memory.focused().is_some()) {
        return;
    }
    if pressed(Key::Space) {
        desk.session.halt();
    }
    // A key pressed from habit in mid-walk must not choose for whatever the walk stops at.
    if pressed(Key::Enter) && !desk.session.is_walking() {
        desk.choices(known).advice.inspect(|advice| desk.session.follow(*advice));
    }
    // The arrows go by the picture, however it has been turned.
    let turns = desk.diorama.below().map_or(0, |below| below.quarters_turned(desk.rig.now));
    let arrows = [Key::ArrowUp, Key::ArrowRight, Key::ArrowDown, Key::ArrowLeft].into_iter().zip(Way::each());
    let mut wanted: Vec<_> = arrows
        .filter(|(key, _)| pressed(*key))
        .flat_map(|(_, way)| [Deed::Step, Deed::Force].map(|deed| deed(way.turned(turns))))
        .collect();
    wanted.extend(
        [(Key::R, Deed::Rest), (Key::T, Deed::Tap)].into_iter().filter(|(key, _)| pressed(*key)).map(|(_, deed)| deed),
    );
    if pressed(Key::L) {
        wanted.extend(Way::each().map(Deed::Listen));
    }
    wanted.into_iter().find(|deed| known.can(*deed)).inspect(|deed| desk.session.lead(*deed));
}

pub(super) fn show(ui: &mut Ui, desk: &mut Desk, known: Known) {
    let stone = Frame::NONE.fill(stage::make_way(ui, desk.rig, vec2(DEEDS_WIDTH, BAR_HEIGHT)));
    let top = egui::Panel::top("delve bar").exact_size(BAR_HEIGHT).frame(stone.inner_margin(Margin::symmetric(12, 0)));
    top.show(ui, |ui| show_the_bar(ui, desk, known));
    let left = egui::Panel::left("deeds").exact_size(DEEDS_WIDTH).resizable(false).frame(stone);
    left.show(ui, |ui| scrolling(ui, "deeds", |ui| deeds::show(ui, desk, known)));
    let right = egui::Panel::right("party").exact_size(SIDE_WIDTH).resizable(false).frame(Frame::NONE);
    right.show(ui, |ui| show_the_side(ui, desk, known));

    let stage = Stage::within(ui, ui.available_rect_before_wrap());
    desk.rig.stage = stage.shares(stage.rect.with_max_y(stage.rect.bottom() - 50.0));
    let response = stage::take_drags(ui, stage, desk.rig);
    offer_the_floor(ui, desk, known, stage, &response);
    party::mark_wounds(ui, Sight { diorama: desk.diorama, rig: desk.rig, stage });
    tell_the_news(ui, known, stage.rect, 14.5);
    dm::remind_of_the_players(ui, desk, stage.rect);
    notices::show_the_remark(ui, desk, stage.rect.with_max_y(stage.rect.top() + 130.0));
    if !show_what_is_open(ui, desk)
        && let Some(homecoming) = known.it.ending
    {
        ending::show(ui, desk, known, homecoming);
    }
}

fn show_the_bar(ui: &mut Ui, desk: &mut Desk, known: Known) {
    ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
        desk.papers.menu_is_open |= ui.icon_button(icon::LIST, "Menu (Esc)", false).clicked();
        let (rect, _) = ui.allocate_exact_size(vec2(DEEDS_WIDTH - 60.0, 44.0), Sense::hover());
        ui.painter().text(
            rect.left_top() + vec2(4.0, 12.0),
            Align2::LEFT_CENTER,
            format!("The {}", known.it.kind),
            theme::display(23.0),
            CHALK,
        );
        ui.painter().text(
            rect.left_top() + vec2(4.0, 35.0),
            Align2::LEFT_CENTER,
            track::whereabouts(known),
            theme::plain(13.0),
            DUST,
        );
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            let haul = &known.it.party.haul;
            bar::gauge(ui, icon::TREASURE_CHEST, haul.worth().to_string(), "carried", CHALK)
                .because(format!("{}. It counts only once it is carried out.", capitalised(haul)));
            ui.add_space(10.0);
            ui.spacing_mut().item_spacing.x = 3.0;
            bar::offer_undo(ui, desk.session);
            ui.add_space(14.0);
            let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), BAR_HEIGHT - 8.0), Sense::hover());
            track::draw(ui.painter(), rect, known, desk.papers.delve.considered.take());
            response.on_hover_ui(|ui| track::explain(ui, known));
        });
    });
}

fn show_the_side(ui: &mut Ui, desk: &mut Desk, known: Known) {
    let (rect, response) = ui.allocate_exact_size(vec2(SIDE_WIDTH, MAP_HEIGHT), Sense::CLICK);
    let pointed_at =
        paper::draw_about_the_party(ui, rect, known, 18.0, (response.hover_pos(), desk.papers.delve.bound_for.take()));
    offer_a_walk(desk, known, pointed_at, &response);
    let corner = Rect::from_min_size(rect.right_top() + vec2(-34.0, 6.0), vec2(28.0, 26.0));
    if ui.place(corner, Button::new(icon::CORNERS_OUT)).on_hover_text("The whole map (M)").clicked() {
        desk.open_the_atlas();
    }
    let pages = &Page::ALL[..if desk.view.secrets.is_some() {
        5
    } else if desk.campaign().is_some() {
        3
    } else {
        4
    }];
    let mut page = desk.papers.delve.page.filter(|page| pages.contains(page)).unwrap_or(Page::Party);
    Frame::NONE
        .inner_margin(Margin::symmetric(12, 0))
        .show(ui, |ui| ui.choice(&mut page, pages, |page| page.to_string()));
    desk.papers.delve.page = Some(page);
    scrolling(ui, page.name(), |ui| match page {
        Page::Party => party::show(ui, desk, known),
        Page::Story => {
            known.it.log.iter().rev().take(200).for_each(|line| show_a_line(ui, line, line.at.turn().to_string()))
        }
        Page::Rolls => rolls::show(ui, desk),
        Page::Dice => dm::dice::show(ui, desk),
        Page::Table => dm::table::offer_the_players_window(ui, desk),
    });
}

/// The lit square under the pointer can be walked to.
fn offer_the_floor(ui: &Ui, desk: &mut Desk, known: Known, stage: Stage, response: &Response) -> Option<()> {
    let (below, pointer) = (desk.diorama.below()?, response.hover_pos().filter(|_| !response.dragged())?);
    let corners = |glimpse: &Glimpse| {
        let frame = below.floor(glimpse.offset);
        [[-5.0, -5.0], [5.0, -5.0], [5.0, 5.0], [-5.0, 5.0]]
            .iter()
            .map(|[right, ahead]| stage.project(desk.rig, frame.point(*right, 0.0, *ahead)))
            .collect::<Option<Vec<_>>>()
    };
    let holds_it =
        |quad: &[Pos2]| (0..4).all(|nth| (quad[(nth + 1) % 4] - quad[nth]).rot90().dot(pointer - quad[nth]) >= 0.0);
    // The scene may be a frame behind the view, and its squares are then not this map's.
    let lit = known.it.lit.iter().filter(|_| Arc::ptr_eq(desk.diorama.view(), &desk.view.known));
    let (cell, quad) =
        lit.filter_map(|glimpse| Some((glimpse.cell, corners(glimpse)?))).find(|(_, quad)| holds_it(quad))?;
    if offer_a_walk(desk, known, Some(cell), response) {
        ui.painter_at(stage.rect).add(Shape::closed_line(quad, Stroke::new(2.0, CHALK)));
    }
    Some(())
}

/// Says how far it is, and sets out on a click. Returns whether there is a way.
fn offer_a_walk(desk: &mut Desk, known: Known, to: Option<CellId>, response: &Response) -> bool {
    let is_free = known.it.foes.is_none() && known.it.held_by.is_none() && known.it.ending.is_none();
    let Some(to) = to.filter(|to| is_free && *to != known.it.here) else { return false };
    let measure = known.routes().measure(to);
    let words =
        measure.map_or("The map shows no way there".into(), |(feet, time)| format!("Walk here: {feet} ft, {time}"));
    response.clone().on_hover_text_at_pointer(words);
    desk.papers.delve.considered = measure.map(|(_, time)| time);
    if measure.is_some() && response.clicked() {
        desk.session.walk_to(Goal::Cell(to));
    }
    measure.is_some()
}

fn show_a_line(ui: &mut Ui, line: &Line, margin: String) {
    let visuals = ui.visuals();
    let color = match line.tone {
        Tone::Plain => visuals.weak_text_color(),
        Tone::Notable => visuals.text_color(),
        Tone::Good => visuals.hyperlink_color,
        Tone::Danger => visuals.error_fg_color,
    };
    ui.horizontal_top(|ui| {
        ui.label(RichText::new(margin).color(color));
        ui.add(Label::new(RichText::new(&line.text).color(color)).wrap());
    });
}

/// What the last deed that anything came of led to, at the foot of the scene.
pub fn tell_the_news(ui: &Ui, known: Known, stage: Rect, size: f32) {
    let log = &known.it.log;
    let Some(last) = log.last().filter(|last| last.deed + 3 > known.it.deeds) else { return };
    let first = log.partition_point(|line| line.deed < last.deed);
    let is_crowded = log.len() - first > LINES_SHOWN / 2;
    let width = (stage.width() - 24.0).min(640.0);
    // Named by its first line, since a float keeps the height that it had.
    float(
        ui,
        &format!("delve news {first}"),
        (Align2::CENTER_BOTTOM, stage.center_bottom() - vec2(0.0, 12.0)),
        width,
        |ui| {
            ui.set_width(width);
            ui.card(theme::parchment().inner_margin(9), |ui| {
                (ui.style_mut().override_font_id, ui.spacing_mut().item_spacing.y) = (Some(theme::plain(size)), 2.0);
                ui.spacing_mut().interact_size.y = size;
                for line in log[first..].iter().filter(|line| !is_crowded || line.tone != Tone::Plain).take(LINES_SHOWN)
                {
                    show_a_line(
                        ui,
                        line,
                        [icon::DOT_OUTLINE, icon::EYE, icon::SPARKLE, icon::WARNING][line.tone as usize].into(),
                    );
                }
            });
        },
    );
}
