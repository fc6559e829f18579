//! The editor of a place: squared paper, its tools, and the fields of whatever is chosen.

mod canvas;
mod door_fields;
mod room_fields;
mod square_fields;
mod tools;

use crate::ui::form::Ending;
use crate::ui::input::double_clicks::Repeatable;
use crate::ui::overlays::dialog;
use crate::ui::phone::OnAPhone;
use crate::ui::picker::Picker;
use crate::ui::theme;
use crate::ui::widgets::{Widgets, icon, primary_button};
use bevy_egui::egui::{Button, Id, Key, Modifiers, ScrollArea, Ui, vec2};
use canvas::Canvas;
use shiftboss_files::places;
use shiftboss_files::save_folder::file_stem;
use shiftboss_game::orders::PlaceDraft;
use shiftboss_game::setup::Imported;
use shiftboss_game::setup::naming::on_one_line;
use shiftboss_game::views::Dungeon;
use shiftboss_rules::interned::Interned;
use shiftboss_rules::limits;
use shiftboss_rules::own_creatures::OwnCreature;
use shiftboss_rules::words::{capitalised, count, listed_up_to};
use std::path::Path;
use tools::{Chosen, Tool};

const FIELDS_WIDTH: f32 = 340.0;
const MOST_UNDO_STEPS: usize = 100;

pub struct PlaceEditor {
    pub name: String,
    draft: PlaceDraft,
    /// As it was when the editor opened.
    original: (String, PlaceDraft),
    /// Each settled state of the draft, of which the last is the present one, and those that have been undone.
    history: Vec<PlaceDraft>,
    undone: Vec<PlaceDraft>,
    canvas: Canvas,
    tool: Tool,
    chosen: Chosen,
    picker: Picker,
    is_saving: bool,
    /// What the last import or save had to say, or why something was refused.
    remarks: Result<Vec<String>, String>,
    is_asked_to_leave: bool,
}

impl PlaceEditor {
    pub fn of(name: String, dungeon: Dungeon) -> Self {
        let draft = PlaceDraft(dungeon);
        Self {
            original: (name.clone(), draft.clone()),
            history: vec![draft.clone()],
            undone: Vec::new(),
            name,
            draft,
            canvas: Canvas::default(),
            tool: Tool::Choose,
            chosen: Chosen::Nothing,
            picker: Picker::default(),
            is_saving: false,
            remarks: Ok(Vec::new()),
            is_asked_to_leave: false,
        }
    }

    pub fn dungeon(&self) -> &Dungeon {
        &self.draft.0
    }

    pub fn warn(&mut self, why: String) {
        self.remarks = Err(why);
    }

    pub fn show(&mut self, ui: &Ui, creatures: &[Interned<OwnCreature>]) -> Option<Ending> {
        if self.picker.is_open() {
            self.picker.show(ui.ctx()).inspect(|path| self.use_the_file(path));
            return None;
        }
        let (window, mut ending) = (ui.ctx().viewport_rect().size(), None);
        let size = window - vec2(70.0, 196.0);
        // A drag on the paper draws, so a phone keeps some of the dialog in sight to scroll by.
        let paper =
            if ui.is_a_phone() { vec2(window.x - 32.0, 0.55 * window.y) } else { size - vec2(FIELDS_WIDTH + 8.0, 0.0) };
        let escape_is_free = crate::ui::input::escape_is_free(ui.ctx());
        let is_dismissed = dialog(ui, "place editor", theme::stone(), size.x + 44.0, |ui| {
            ui.row(|ui| self.offer_files(ui));
            ui.row(|ui| self.offer_tools(ui));
            ui.panes(|ui| {
                let stroke = self.canvas.show(ui, paper, &self.draft, (self.tool, self.chosen));
                if let Some(stroke) = stroke {
                    (self.chosen, self.tool) = self.tool.apply(&stroke, &mut self.draft, self.chosen);
                    self.remarks = Ok(Vec::new());
                }
                let fields = ScrollArea::vertical().max_height(size.y).min_scrolled_height(size.y).auto_shrink(false);
                ui.vertical(|ui| {
                    ui.inner_list(fields, |ui| {
                        ui.set_width((FIELDS_WIDTH - 14.0).min(paper.x));
                        self.show_the_fields(ui, creatures)
                    })
                });
            });
            ui.row(|ui| ending = self.offer_to_end(ui));
        });
        if !ui.ctx().text_edit_focused() && !ui.input(|input| input.pointer.any_down()) {
            self.settle();
        }
        let is_escaped = is_dismissed && escape_is_free && !ui.input(|input| input.pointer.any_click());
        ending.or_else(|| is_escaped.then(|| self.ask_to_leave()).flatten())
    }

    /// Makes what has changed a step of undo.
    fn settle(&mut self) {
        if self.history.last() != Some(&self.draft) {
            self.history.push(self.draft.clone());
            self.history.drain(..self.history.len().saturating_sub(MOST_UNDO_STEPS));
            self.undone.clear();
        }
    }

    fn step(&mut self, is_back: bool) {
        self.settle();
        match is_back {
            true if self.history.len() > 1 => self.undone.extend(self.history.pop()),
            true => {}
            false => self.history.extend(self.undone.pop()),
        }
        self.history.last().inspect(|last| self.draft.clone_from(last));
    }

    fn start_again(&mut self, draft: PlaceDraft) {
        (self.draft, self.canvas, self.chosen, self.remarks) =
            (draft, Canvas::default(), Chosen::Nothing, Ok(Vec::new()));
    }

    fn use_the_file(&mut self, path: &Path) {
        let outcome = match self.is_saving {
            true => {
                places::write(&self.name, &self.draft.0, path).map(|()| vec![format!("Saved as {}.", path.display())])
            }
            false => places::read(path, self.draft.0.kind).map(|imported| self.take_in(imported)),
        };
        self.remarks = outcome.map_err(|fault| fault.to_string());
    }

    /// Returns what there is to say of it.
    fn take_in(&mut self, Imported { title, dungeon, unused }: Imported) -> Vec<String> {
        let summary =
            format!("Imported {} and {}.", count(dungeon.rooms.len(), "room"), count(dungeon.doors.len(), "door"));
        self.start_again(PlaceDraft(dungeon));
        if self.name.trim().is_empty() {
            self.name = on_one_line(&title).chars().take(limits::NAME_CHARS).collect();
        }
        let heading = (!unused.is_empty()).then(|| "What could not be used:".to_owned());
        [summary].into_iter().chain(heading).chain(unused).collect()
    }

    fn offer_files(&mut self, ui: &mut Ui) {
        let kind = self.draft.0.kind;
        ui.title(capitalised(kind), 22.0);
        ui.line_to_type(Id::new("the place's name"), &mut self.name, "Its name, if it has one", 260.0);
        if ui.button(format!("{} Blank paper", icon::FILE)).clicked() {
            self.start_again(PlaceDraft::blank(kind));
            self.tool = Tool::Room;
        }
        if ui
            .button(format!("{} Import…", icon::FOLDER_OPEN))
            .on_hover_text("A One Page Dungeon JSON file, or a place that you saved")
            .clicked()
        {
            self.picker.ask_to_open("Import a place", "Maps", &["json"]);
            self.is_saving = false;
        }
        if ui
            .add_enabled(self.canvas.fault().is_none(), Button::new(format!("{} Save to a file…", icon::FLOPPY_DISK)))
            .clicked()
        {
            self.picker.ask_to_save("Save the place", &format!("{}-place.json", file_stem(&self.name)));
            self.is_saving = true;
        }
        let pressed = |ui: &Ui, key| {
            !ui.ctx().text_edit_focused() && ui.input_mut(|input| input.consume_key(Modifiers::COMMAND, key))
        };
        let steps = [
            (true, self.history.len() > 1, icon::ARROW_U_UP_LEFT, "Undo (Ctrl+Z)", Key::Z),
            (false, !self.undone.is_empty(), icon::ARROW_U_UP_RIGHT, "Redo (Ctrl+Y)", Key::Y),
        ];
        for (is_back, is_possible, icon, tip, key) in steps {
            if ui.add_enabled_ui(is_possible, |ui| ui.icon_button(icon, tip, false)).inner.clicked_repeatably()
                || pressed(ui, key)
            {
                self.step(is_back);
            }
        }
    }

    fn offer_tools(&mut self, ui: &mut Ui) {
        ui.choice(&mut self.tool, &Tool::OFFERED, Tool::label);
        ui.add_space(10.0);
        self.canvas.offer_the_view(ui, &self.draft.0);
    }

    fn show_the_fields(&mut self, ui: &mut Ui, creatures: &[Interned<OwnCreature>]) {
        self.remarks.iter().flatten().for_each(|line| _ = ui.label(line));
        let (draft, tool) = (&mut self.draft, &mut self.tool);
        match self.chosen {
            Chosen::Square(square) if let Some(tile) = draft.0.tiles.get(&square) => {
                tile.room.inspect(|room| room_fields::show(ui, &mut draft.0.rooms[*room], *room, creatures, tool));
                square_fields::show(ui, draft, square, tool);
            }
            Chosen::Side(square, way)
                if draft.0.tiles.contains_key(&square) && draft.0.door_at(square, way).is_some() =>
            {
                door_fields::show(ui, draft, (square, way), tool)
            }
            _ => {
                ui.section("The whole place");
                room_fields::ask_for_key_text(ui, &mut draft.0.key_text);
                ui.note(ui.hint("Click a room, a square or a door to set what is there."));
            }
        }
    }

    /// It is left at once only if nothing has changed. Otherwise the question is put, or taken away again.
    fn ask_to_leave(&mut self) -> Option<Ending> {
        let has_changed = (&self.name, &self.draft) != (&self.original.0, &self.original.1);
        self.is_asked_to_leave ^= has_changed;
        (!has_changed).then_some(Ending::Left)
    }

    fn offer_to_end(&mut self, ui: &mut Ui) -> Option<Ending> {
        if self.is_asked_to_leave {
            self.is_asked_to_leave = !ui.primary("Go on editing").clicked();
            ui.label("Your changes are not in the game yet.");
            return ui.button("Throw them away").clicked().then_some(Ending::Left);
        }
        let fault = self.canvas.fault();
        let is_taken = ui.add_enabled(fault.is_none(), primary_button("Use this map", 14.5)).clicked();
        let is_left = ui.button("Cancel").clicked();
        match (&self.remarks, fault, self.canvas.rooms_out_of_reach()) {
            (Err(why), ..) => ui.warning(why),
            (_, Some(fault), _) if !self.draft.0.rooms.is_empty() => ui.warning(fault),
            (_, _, rooms @ [_, ..]) => ui.warning(format!(
                "No way leads from the mine to {} {}.",
                if rooms.len() > 1 { "rooms" } else { "room" },
                listed_up_to(8, rooms.iter().map(usize::to_string).collect())
            )),
            _ => _ = ui.note(ui.hint(self.tool.hint())),
        }
        is_taken.then_some(Ending::Taken).or_else(|| is_left.then(|| self.ask_to_leave()).flatten())
    }
}
