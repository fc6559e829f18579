//! The list of every game and sheet in the save folder, to open, rename or delete.

use crate::session::Session;
use crate::ui::input::escape_is_free;
use crate::ui::overlays::dialog;
use crate::ui::phone::OnAPhone;
use crate::ui::theme;
use crate::ui::widgets::{Widgets, icon};
use bevy_egui::egui::{Button, Key, ScrollArea, TextEdit, Ui};
use shiftboss_files::save_folder::{SaveFolder, Slot};
use shiftboss_files::sheet::draft::{Draft, KeyPlace};
use shiftboss_files::{Fault, Overrides, Source, keys};
use shiftboss_rules::limits;
use shiftboss_rules::words::count;

const ROW: f32 = 32.0;

/// A game's name and week, or a sheet's name. It reads the file.
pub fn describe(slot: &Slot) -> String {
    if !slot.holds_a_game() {
        let draft = Source::read(&slot.sheet_path()).and_then(|source| Draft::read(&source)).ok();
        let name = slot
            .title()
            .filter(|title| !title.is_empty())
            .or(draft.and_then(|it| it.get(KeyPlace(&keys::TOP, 0), "name")));
        return name.map_or("A sheet with no name".into(), |name| format!("{name}, a sheet"));
    }
    let title = slot.title().filter(|title| !title.is_empty());
    match slot.open(&Overrides::default()).map(|(game, _)| Session::of(game, None)) {
        Ok(session) => format!("{}, week {}", title.unwrap_or_else(|| session.name()), session.view.known.now.week()),
        Err(_) => format!("{}, which cannot be opened", title.unwrap_or("A save".into())),
    }
}

fn how_long_ago(seconds: u64) -> String {
    let units = [(86_400, "day"), (3_600, "hour"), (60, "minute")];
    let unit = units.into_iter().find(|(length, _)| seconds >= *length);
    unit.map_or("just now".into(), |(length, name)| format!("{} ago", count(seconds / length, name)))
}

struct SavedGameRow {
    slot: Slot,
    /// The row's description and age. Read only when the row scrolls into view, since there can be hundreds.
    words: Option<(String, String)>,
}

enum Edit {
    Renaming(String),
    Deleting,
}

pub enum SavedGamesResult {
    Closed,
    Chosen(Slot),
}

pub struct SavedGames {
    rows: Vec<SavedGameRow>,
    edit: Option<(usize, Edit)>,
    pub fault: Option<Fault>,
}

impl SavedGames {
    pub fn on(save_folder: &SaveFolder) -> Self {
        let rows = save_folder.contents().into_iter().map(|slot| SavedGameRow { slot, words: None }).collect();
        Self { rows, edit: None, fault: None }
    }

    pub fn show(&mut self, ui: &Ui) -> Option<SavedGamesResult> {
        let (mut ending, was_editing) = (None, self.edit.is_some());
        let dismissed = dialog(ui, "saved games", theme::stone(), 720.0, |ui| {
            ui.title("Saved games", 26.0);
            let list = ScrollArea::vertical()
                .auto_shrink([false, true])
                .max_height(360.0_f32.min(ui.ctx().viewport_rect().height() - 170.0));
            list.show_rows(ui, ROW.max(ui.spacing().interact_size.y), self.rows.len(), |ui, in_sight| {
                for nth in in_sight {
                    let row = ui.horizontal(|ui| (nth < self.rows.len()).then(|| self.show_a_row(ui, nth)).flatten());
                    ending = ending.take().or(row.inner.map(SavedGamesResult::Chosen));
                }
            });
            if self.rows.is_empty() {
                ui.note("There are none.");
            }
            self.fault.iter().for_each(|fault| ui.warning(fault));
            if ui.button("Close").clicked() {
                ending = Some(SavedGamesResult::Closed);
            }
        });
        self.edit.take_if(|_| dismissed);
        ending.or((dismissed && !was_editing && escape_is_free(ui.ctx())).then_some(SavedGamesResult::Closed))
    }

    /// Returns the slot if it is to be opened.
    fn show_a_row(&mut self, ui: &mut Ui, nth: usize) -> Option<Slot> {
        let (height, width) = (ROW.max(ui.spacing().interact_size.y), ui.available_width());
        ui.set_height(height);
        let SavedGameRow { slot, words } = &mut self.rows[nth];
        let (name, age) = words.get_or_insert_with(|| {
            let written = slot.last_written().unwrap_or_default().as_secs();
            (
                describe(slot),
                how_long_ago(shiftboss_exhibits::booth::scoreboard::seconds_from_1970().saturating_sub(written)),
            )
        });
        match self.edit.as_mut().filter(|(edited, _)| *edited == nth).map(|(_, edit)| edit) {
            Some(Edit::Renaming(title)) => {
                let field = TextEdit::singleline(title).hint_text("Its new name").char_limit(limits::NAME_CHARS);
                ui.add_sized([width - 175.0, height], field).request_focus();
                if ui.primary("Rename").clicked() || ui.input(|input| input.key_pressed(Key::Enter)) {
                    (self.fault, *words) = (slot.rename(title).err(), None);
                    self.edit = None;
                } else if ui.button("Cancel").clicked() {
                    self.edit = None;
                }
            }
            Some(Edit::Deleting) => {
                let doomed = Button::new(&*name).right_text("").truncate();
                ui.add_enabled_ui(false, |ui| ui.add_sized([(width - 225.0).max(50.0), height], doomed));
                if ui.button("Delete it for good").clicked() {
                    (self.fault, self.edit) = (slot.delete().err(), None);
                    self.fault.is_none().then(|| self.rows.remove(nth));
                } else if ui.primary("Keep it").clicked() {
                    self.edit = None;
                }
            }
            None => {
                let open = Button::new(&*name).right_text(if ui.is_upright() { "" } else { age }).truncate();
                let opens = ui.add_sized([width - 104.0, height], open).clicked();
                if ui.icon_button(icon::PENCIL_SIMPLE, "Rename", false).clicked() {
                    self.edit = Some((nth, Edit::Renaming(slot.title().unwrap_or_default())));
                }
                if ui.icon_button(icon::TRASH, "Delete", false).clicked() {
                    self.edit = Some((nth, Edit::Deleting));
                }
                return opens.then(|| slot.clone());
            }
        }
        None
    }
}
