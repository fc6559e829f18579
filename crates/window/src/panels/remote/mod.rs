//! A players' file, as a player who is not in the room sees it. There is no game here: only views, and what he asks for.

mod outbox;
mod planning;
mod stage;
use crate::panels::common::gauges::{gauge, gauges};
use crate::panels::common::lists::scrolling;
use crate::panels::common::{camera_keys, find, ledger, story};
use crate::panels::mine::{orders, overview};
use crate::panels::on_foot;
use crate::panels::{BAR_HEIGHT, SIDE_WIDTH};
use crate::scene::diorama::Diorama;
use crate::scene::rig::Rig;
use crate::session::time_lapse::TimeLapse;
use crate::ui::phone::OnAPhone;
use crate::ui::theme::{self, CHALK, STONE};
use crate::ui::widgets::{Widgets, icon, write_up_to};
use bevy::prelude::Resource;
use bevy_egui::egui::{
    self, Align, Button, Frame, Key, Label, Layout, Margin, Modifiers, RichText, Sense, Slider, Ui, vec2,
};
use outbox::Outbox;
use planning::Planning;
use shiftboss_files::players_file::PlayersFile;
use shiftboss_game::PlayersView;
use shiftboss_rules::named::Named;
use shiftboss_rules::people::Race;
use shiftboss_rules::words::capitalised;
use std::path::PathBuf;
use std::sync::Arc;

const LINES_OF_STORY: usize = 200;

#[derive(Clone, Copy, PartialEq)]
enum Page {
    Story,
    Accounts,
    Dig,
    Orders,
}

#[derive(Resource)]
pub struct Remote {
    /// From the earliest. The last is the present, and there is always one.
    views: Vec<Arc<PlayersView>>,
    /// The one that is shown.
    nth: usize,
    /// While the time-lapse plays, the seconds that it has stayed at that one.
    playing: Option<f32>,
    page: Page,
    planning: Planning,
    outbox: Outbox,
}

impl Remote {
    /// What is asked for is kept in `unsent`, so that a reload does not lose it.
    pub fn of(file: PlayersFile, unsent: Option<PathBuf>) -> Self {
        let outbox = Outbox::on(file.present(), unsent);
        let views: Vec<_> = file.views.into_iter().map(Arc::new).collect();
        Self { nth: views.len() - 1, views, playing: None, page: Page::Story, planning: Planning::default(), outbox }
    }

    pub fn shown(&self) -> &Arc<PlayersView> {
        &self.views[self.nth]
    }

    fn is_at_the_present(&self) -> bool {
        self.nth + 1 == self.views.len()
    }

    pub fn is_playing(&self) -> bool {
        self.playing.is_some()
    }

    /// Lets this much real time go by.
    pub fn pass(&mut self, seconds: f32) {
        let Some(stayed) = self.playing.map(|stayed| stayed + seconds) else { return };
        let before = self.nth.checked_sub(1).map(|nth| self.views[nth].now);
        let moves_on = stayed >= TimeLapse::seconds_for(self.shown(), before);
        self.nth = (self.nth + usize::from(moves_on)).min(self.views.len() - 1);
        self.playing = Some(if moves_on { 0.0 } else { stayed }).filter(|_| !self.is_at_the_present());
    }

    fn play_or_pause(&mut self) {
        self.nth = if self.is_at_the_present() { 0 } else { self.nth };
        self.playing = self.playing.xor(Some(0.0));
    }

    fn is_planning(&self) -> bool {
        self.page == Page::Dig && self.is_at_the_present() && self.shown().mine().claim.must_be_diggable().is_ok()
    }

    /// Returns whether the title screen is asked for.
    pub fn show(&mut self, ui: &mut Ui, diorama: &Diorama, rig: &mut Rig) -> bool {
        if self.outbox.show_its_picker(ui) {
            return false;
        }
        self.take_keys(ui, rig);
        rig.is_planning = self.is_planning() && rig.walker.is_none();
        let stone = Frame::NONE.fill(STONE);
        let bar =
            egui::Panel::top("remote bar").exact_size(BAR_HEIGHT).frame(stone.inner_margin(Margin::symmetric(12, 0)));
        let leaves = bar.show(ui, |ui| self.show_the_bar(ui)).inner;
        if self.views.len() > 1 && ui.is_upright() {
            let bar = egui::Panel::top("time-lapse")
                .exact_size(BAR_HEIGHT)
                .frame(stone.inner_margin(Margin::symmetric(12, 0)));
            bar.show(ui, |ui| ui.with_layout(Layout::right_to_left(Align::Center), |ui| self.offer_the_time_lapse(ui)));
        }
        if rig.walker.is_some() {
            on_foot::show_the_walk(ui, (diorama, rig), false);
        } else {
            let side = match ui.is_upright() {
                true => egui::Panel::bottom("remote side").exact_size(0.5 * ui.available_height()),
                false => egui::Panel::right("remote side").exact_size(SIDE_WIDTH),
            };
            side.resizable(false).frame(stone).show(ui, |ui| self.show_the_side(ui, rig));
            stage::show(ui, self, diorama, rig);
        }
        leaves
    }

    fn take_keys(&mut self, ui: &Ui, rig: &mut Rig) {
        let pressed = |key| ui.ctx().input_mut(|input| input.consume_key(Modifiers::NONE, key));
        if ui.ctx().text_edit_focused() {
            return;
        }
        if let Some(walker) = &mut rig.walker {
            on_foot::walk_by_the_keys(ui, walker);
            if pressed(Key::Escape) || pressed(Key::I) {
                rig.walk(None);
            }
            return;
        }
        let view = self.shown().clone();
        let pen_is_down = self.is_planning() && self.planning.take_keys(ui, &view, &mut self.outbox);
        if ui.memory(|memory| memory.focused().is_none()) && pressed(Key::Space) {
            self.play_or_pause();
        }
        camera_keys::steer(ui, rig, view.mine(), pressed, !pen_is_down);
    }

    fn show_the_bar(&mut self, ui: &mut Ui) -> bool {
        let view = self.shown().clone();
        let bar = ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            let figures =
                gauges(&view, view.shows_odds()).into_iter().take(if ui.is_a_phone() { 0 } else { usize::MAX });
            for (_, icon, figure, caption, color) in figures.rev() {
                gauge(ui, icon, figure, &caption, color);
            }
            let (rect, _) =
                ui.allocate_exact_size(vec2(if ui.is_upright() { 110.0 } else { 170.0 }, 40.0), Sense::hover());
            let date = capitalised(view.options.date_of(view.now));
            write_up_to(ui.painter(), rect.left_center(), rect.right(), &date, (theme::bold(16.0), CHALK));
            if self.views.len() > 1 && !ui.is_upright() {
                self.offer_the_time_lapse(ui);
            }
            let title = ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                let leaves = ui.icon_button(icon::HOUSE, "Title screen", false).clicked();
                ui.add(Label::new(RichText::new(&view.mine().claim.name).font(theme::display(23.0))).truncate());
                leaves
            });
            title.inner
        });
        bar.inner
    }

    /// Laid out from right to left.
    fn offer_the_time_lapse(&mut self, ui: &mut Ui) {
        ui.spacing_mut().slider_width = 170.0;
        let last = self.views.len() - 1;

        if ui.add(Slider::new(&mut self.nth, 0..=last).show_value(false)).changed() {
            self.playing = None;
        }
        let label = if self.is_playing() {
            format!("{} Pause", icon::PAUSE)
        } else {
            format!("{} Time-lapse", icon::FILM_STRIP)
        };
        if ui.add_sized([116.0, 30.0], Button::new(label)).on_hover_text("Space").clicked() {
            self.play_or_pause();
        }
    }

    fn show_the_side(&mut self, ui: &mut Ui, rig: &mut Rig) {
        let pages = [Page::Story, Page::Accounts, Page::Dig, Page::Orders];
        let margin = Frame::NONE.inner_margin(Margin::symmetric(14, 4));
        let label = |page: Page| ["Story", "Accounts", "Draw a plan", "Orders"][page as usize].into();
        if margin.show(ui, |ui| ui.choice(&mut self.page, &pages, label)).inner
            && matches!(self.page, Page::Dig | Page::Orders)
        {
            (self.nth, self.playing) = (self.views.len() - 1, None);
        }
        let (view, present) = (self.shown().clone(), self.views[self.views.len() - 1].clone());
        if self.outbox.has_any() {
            egui::Panel::bottom("send").frame(margin).show(ui, |ui| self.outbox.offer_to_send(ui, &present));
        }
        scrolling(ui, &label(self.page), |ui| match self.page {
            Page::Story => tell_the_story(ui, &view),
            Page::Accounts => _ = ledger::show_the_books(ui, &view, false),
            _ if !self.is_at_the_present() => {
                _ = ui.note("This is the past. Move the slider to its end to draw plans or set orders.")
            }
            Page::Dig => {
                self.planning.show(ui, &view, &mut self.outbox);
                self.outbox.list(ui, &view, rig);
            }
            Page::Orders => {
                let mut wanted = self.outbox.orders().unwrap_or(&view.mine().affairs.standing).clone();
                orders::edit(ui, &view, Race::ALL, &mut wanted);
                self.outbox.ask_for_orders(Some(wanted).filter(|wanted| *wanted != view.mine().affairs.standing));
                self.outbox.list(ui, &view, rig);
            }
        });
    }
}

fn tell_the_story(ui: &mut Ui, view: &PlayersView) {
    ui.add_space(4.0);
    ui.card(theme::parchment(), |ui| {
        find::headline(ui, &view.mine().claim.deposit);
        overview::show_the_tally(ui, view.mine(), &view.rules);
    });
    for entry in view.story.iter().rev().filter(|entry| entry.claim == view.focus).take(LINES_OF_STORY) {
        if ui.cursor().top() > ui.clip_rect().bottom() + 200.0 {
            break;
        }
        story::line(ui, entry, Some(&view.options));
    }
}
