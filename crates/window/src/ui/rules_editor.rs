//! The house rules, with the book's value beside each of the DM's own.

use crate::ui::overlays::dialog;
use crate::ui::phone::OnAPhone;
use crate::ui::picker::Picker;
use crate::ui::theme::{self, LAMP};
use crate::ui::widgets::{Reckoned, Widgets, icon, primary_button};
use bevy_egui::egui::{self, Button, Label, RichText, ScrollArea, Ui, vec2};
use shiftboss_files::rules_draft::{RuleTable, RulesDraft};
use shiftboss_files::{Source, house_rules, write_whole};
use shiftboss_rules::Rules;
use shiftboss_rules::table::Mark;
use shiftboss_rules::words::{capitalised, count};
use std::path::Path;
use std::sync::Arc;

const HEIGHT: f32 = 420.0;

pub struct RulesEditor {
    draft: RulesDraft,
    open_table: usize,
    search: String,
    /// The rules as they are typed, or what is wrong with them.
    rules: Result<Arc<Rules>, String>,
    picker: Picker,
    is_saving: bool,
    is_edited: bool,
    remark: Option<Result<String, String>>,
}

pub enum EditorResult {
    Cancelled,
    Adopted(Arc<Rules>),
}

impl RulesEditor {
    pub fn of(rules: &Arc<Rules>) -> Self {
        let draft = RulesDraft::of(rules);
        let open_table = draft.tables.iter().position(|table| table.name == "digging").unwrap_or(0);
        let (picker, search) = Default::default();
        Self {
            draft,
            open_table,
            search,
            rules: Ok(rules.clone()),
            picker,
            is_saving: false,
            is_edited: false,
            remark: None,
        }
    }

    pub fn warn(&mut self, warning: String) {
        self.remark = Some(Err(warning));
    }

    /// The figures that differ from the book's, as a rules file.
    pub fn source(&self) -> Source {
        self.draft.source()
    }

    /// `adopt` is the label of the button that takes the rules into use.
    pub fn show(&mut self, ui: &Ui, adopt: &str) -> Option<EditorResult> {
        if self.picker.is_open() {
            self.picker.show(ui.ctx()).inspect(|path| self.use_the_file(path));
            return None;
        }
        let mut ending = None;
        let escaped = dialog(ui, "house rules", theme::stone(), 880.0, |ui| {
            ui.title(format!("{} House rules", icon::SCALES), 26.0);
            ui.panes(|ui| {
                if ui.is_a_phone() {
                    let (tables, all): (_, Vec<_>) = (&self.draft.tables, (0..self.draft.tables.len()).collect());
                    ui.pick("table", 280.0, &mut self.open_table, &all, |nth| {
                        capitalised(tables[nth].name.replace('_', " "))
                    });
                } else {
                    ui.allocate_ui(vec2(210.0, HEIGHT), |ui| ui.vertical(|ui| self.list_the_tables(ui)));
                }
                ui.add_space(12.0);
                if ui.vertical(|ui| edit_a_table(ui, &mut self.draft.tables[self.open_table])).inner {
                    self.rules = self.draft.rules().map_err(|fault| fault.in_a_form(&self.draft.source()));
                    (self.remark, self.is_edited) = (None, true);
                }
            });
            ui.separator();
            let differing = self.draft.tables.iter().flat_map(|table| &table.figures).filter(|it| it.differs()).count();
            match (&self.rules, &self.remark) {
                (Err(why), _) | (_, Some(Err(why))) => ui.warning(why),
                (_, Some(Ok(remark))) => _ = ui.label(remark),
                _ => {
                    _ = ui.label(format!(
                        "Differing from the book: {}. Only those are saved.",
                        count(differing, "figure")
                    ))
                }
            }
            ui.row(|ui| ending = self.show_editor_buttons(ui, adopt));
        });
        // Once there are edits, a click outside or Escape does not close the editor.
        ending.or((escaped && !self.is_edited).then_some(EditorResult::Cancelled))
    }

    fn show_editor_buttons(&mut self, ui: &mut Ui, adopt: &str) -> Option<EditorResult> {
        let mut ending = None;
        if ui.add_enabled(self.rules.is_ok(), primary_button(adopt, 14.5)).clicked() {
            ending = self.rules.clone().ok().map(EditorResult::Adopted);
        }
        if ui.add_enabled(self.rules.is_ok(), Button::new("Save as a file…")).clicked() {
            self.is_saving = true;
            self.picker.ask_to_save("Save the house rules", "house-rules.toml");
        }
        if ui.button("Open a file…").clicked() {
            self.is_saving = false;
            self.picker.ask_to_open("Open house rules", "Rules", &["toml"]);
        }
        if ui.button("Cancel").clicked() { Some(EditorResult::Cancelled) } else { ending }
    }

    fn use_the_file(&mut self, path: &Path) {
        let done = if self.is_saving {
            write_whole(path, self.source().text.as_bytes())
        } else {
            house_rules::read(path, &Rules::built_in())
                .map(|rules| *self = Self { is_edited: true, ..Self::of(&rules) })
        };
        let what = if self.is_saving { "Saved as" } else { "Opened" };
        self.remark = Some(done.map(|()| format!("{what} {}", path.display())).map_err(|fault| fault.to_string()));
    }

    fn list_the_tables(&mut self, ui: &mut Ui) {
        ui.line_to_type(egui::Id::new("rule search"), &mut self.search, "Search", 196.0);
        let wanted = self.search.trim().to_lowercase();
        ScrollArea::vertical().id_salt("tables").auto_shrink(false).max_height(HEIGHT - 32.0).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 2.0;
            for (nth, table) in self.draft.tables.iter().enumerate() {
                let name = table.name.replace('_', " ");
                let mut words = [&name, &table.about].into_iter().chain(table.figures.iter().map(|it| &it.label));
                if wanted.is_empty() || words.any(|words| words.to_lowercase().contains(&wanted)) {
                    let changed = if table.figures.iter().any(|it| it.differs()) { icon::PENCIL_SIMPLE } else { "" };
                    let button = Button::selectable(nth == self.open_table, capitalised(&name)).right_text(changed);
                    if ui.add(button.min_size(vec2(196.0, 0.0))).clicked() {
                        self.open_table = nth;
                    }
                }
            }
        });
    }
}

/// Returns whether anything was changed.
fn edit_a_table(ui: &mut Ui, table: &mut RuleTable) -> bool {
    let (mut changed, top) = (false, ui.cursor().top());
    let mark = if table.figures.iter().any(|figure| figure.differs()) { Mark::House } else { table.mark };
    ui.sides(|ui| _ = ui.mark(mark), |ui| _ = ui.title(capitalised(table.name.replace('_', " ")), 20.0));
    ui.note(&table.about);
    if ui.is_a_phone() {
        for figure in &mut table.figures {
            let id = egui::Id::new((&table.name, &figure.label));
            ui.sides(
                |ui| changed |= ui.line_to_type(id, &mut figure.typed, "", 110.0).changed(),
                |ui| {
                    ui.spacing_mut().item_spacing.y = 0.0;
                    ui.label(capitalised(&figure.label));
                    ui.note(format!("Built in: {}", figure.book));
                },
            );
        }
        return changed;
    }
    let cell = |ui: &mut Ui, width: f32, text: RichText| {
        ui.allocate_ui_with_layout(vec2(width, 26.0), egui::Layout::left_to_right(egui::Align::Center), |ui| {
            ui.set_min_width(width);
            ui.add(Label::new(text).truncate());
        });
    };
    ui.horizontal(|ui| {
        let built_in = if table.mark == Mark::Book { "The book's" } else { "Built in" };
        [(230.0, ""), (140.0, built_in), (140.0, "Yours")]
            .into_iter()
            .for_each(|(width, name)| cell(ui, width, RichText::new(name).weak()));
    });
    let room = HEIGHT - (ui.cursor().top() - top);
    ScrollArea::vertical().id_salt(&table.name).auto_shrink(false).max_height(room).show_rows(
        ui,
        26.0,
        table.figures.len(),
        |ui, rows| {
            for figure in &mut table.figures[rows] {
                ui.horizontal(|ui| {
                    let label = RichText::new(capitalised(&figure.label));
                    cell(ui, 230.0, if figure.differs() { label.color(LAMP) } else { label });
                    cell(ui, 140.0, RichText::new(&figure.book).weak());
                    changed |= ui
                        .line_to_type(egui::Id::new((&table.name, &figure.label)), &mut figure.typed, "", 140.0)
                        .changed();
                    if figure.differs() && ui.button(icon::ARROW_U_UP_LEFT).named("Back to the book's").clicked() {
                        (figure.typed, changed) = (figure.book.clone(), true);
                    }
                });
            }
        },
    );
    changed
}
