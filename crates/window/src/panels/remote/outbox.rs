//! What a player has asked for, and the ways of sending it to the DM.

use crate::panels::common::stage::Sight;
use crate::panels::dig::requests::RequestList;
use crate::scene::rig::Rig;
use crate::ui::clipboard;
use crate::ui::phone::OnAPhone;
use crate::ui::picker::Picker;
use crate::ui::widgets::{Reckoned, Widgets, icon, primary_button};
use bevy_egui::egui::Ui;
use shiftboss_files::save_folder::{file_name, file_stem};
use shiftboss_files::{Fault, Source, reply, write_whole};
use shiftboss_game::PlayersView;
use shiftboss_game::requests::{DigRequest, MOST_REQUESTS, Request, Requests};
use shiftboss_game::views::StandingOrders;
use shiftboss_rules::words::count;
use std::path::PathBuf;
use std::sync::Arc;

enum Sent {
    Copied,
    Saved(PathBuf),
    Failed(Fault),
}

pub struct Outbox {
    list: RequestList,
    /// The list as it is sent. It is packed once for each change.
    line: String,
    /// The file that it is kept in.
    unsent: Option<PathBuf>,
    picker: Picker,
    /// What has been done with it since it last changed.
    sent: Option<Sent>,
}

impl Outbox {
    /// It holds what is in `unsent`, if that was asked for on this same view.
    pub fn on(view: &PlayersView, unsent: Option<PathBuf>) -> Self {
        let kept =
            unsent.as_ref().and_then(|path| Source::read(path).and_then(|file| reply::read(&file.text, view)).ok());
        let requests = kept.filter(|kept| kept.claim == view.focus).unwrap_or_else(|| Requests::on(view));
        Self {
            line: reply::line_of(&requests),
            list: RequestList::of(requests),
            unsent,
            picker: Picker::default(),
            sent: None,
        }
    }

    fn asked(&self) -> &[Request] {
        &self.list.requests().list
    }

    pub fn has_any(&self) -> bool {
        !self.asked().is_empty()
    }

    /// For another plan. One place is kept for the foreman's orders.
    pub fn has_room(&self) -> bool {
        self.asked().iter().filter(|request| matches!(request, Request::Dig(_))).count() + 1 < MOST_REQUESTS
    }

    pub fn orders(&self) -> Option<&StandingOrders> {
        self.asked().iter().find_map(|request| if let Request::Orders(orders) = request { Some(orders) } else { None })
    }

    fn change(&mut self, change: impl FnOnce(&mut Vec<Request>)) {
        change(self.list.edit());
        self.line = reply::line_of(self.list.requests());
        self.sent =
            self.unsent.as_ref().and_then(|path| write_whole(path, self.line.as_bytes()).err()).map(Sent::Failed);
    }

    pub fn ask_to_dig(&mut self, request: DigRequest) {
        self.change(|list| list.push(Request::Dig(request)));
    }

    pub fn ask_for_orders(&mut self, orders: Option<StandingOrders>) {
        if self.orders() != orders.as_ref() {
            self.change(|list| {
                list.retain(|request| !matches!(request, Request::Orders(_)));
                list.extend(orders.map(Request::Orders));
            });
        }
    }

    pub fn draw_the_ghosts(&mut self, ui: &Ui, sight: Sight, view: &Arc<PlayersView>) {
        self.list.draw_the_ghosts(ui, sight, view);
    }

    pub fn list(&mut self, ui: &mut Ui, view: &Arc<PlayersView>, rig: &mut Rig) {
        if self.has_any() {
            ui.section("What you ask for");
        }
        let mut dropped = None;
        for (nth, request) in self.list.described(view).iter().enumerate() {
            request.show(ui, rig, |ui| {
                dropped = dropped.or(ui.button(icon::TRASH).named("Take it out").clicked().then_some(nth))
            });
        }
        dropped.inspect(|nth| self.change(|list| _ = list.remove(*nth)));
    }

    pub fn offer_to_send(&mut self, ui: &mut Ui, view: &PlayersView) {
        ui.section(&format!("Send {} to your DM", count(self.asked().len(), "request")));
        ui.row(|ui| {
            let copy = ui.add_enabled(
                self.line.len() <= reply::LONGEST_FOR_A_CHAT,
                primary_button(format!("{} Copy for a chat", icon::COPY), 14.5),
            );
            if copy.on_disabled_hover_text("It is too long for one message. Send it as a file.").clicked() {
                clipboard::copy(ui.ctx(), self.line.clone());
                self.sent = Some(Sent::Copied);
            }
            if ui.button(format!("{} Save as a file…", icon::DOWNLOAD_SIMPLE)).clicked() {
                self.picker
                    .ask_to_save("Save your plans", &format!("{}-plans.txt", file_stem(&view.mine().claim.name)));
            }
        });
        match &self.sent {
            None => _ = ui.note("Nothing happens until the DM takes it."),
            Some(Sent::Saved(path)) => _ = ui.note(format!("Saved as {}.", file_name(path))),
            Some(Sent::Failed(fault)) => ui.warning(fault),
            Some(Sent::Copied) if let Some(Err(why)) = clipboard::outcome() => ui.warning(why),
            Some(Sent::Copied) => _ = ui.note("It is on the clipboard. Paste it to your DM."),
        }
    }

    /// Returns whether the picker is open.
    pub fn show_its_picker(&mut self, ui: &Ui) -> bool {
        if let Some(path) = self.picker.show(ui.ctx()) {
            self.sent = Some(
                write_whole(&path, format!("{}\n", self.line).as_bytes())
                    .map_or_else(Sent::Failed, |()| Sent::Saved(path)),
            );
        }
        self.picker.is_open()
    }
}
