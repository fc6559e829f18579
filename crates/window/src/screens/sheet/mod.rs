//! The party's mine as a form, beside the mine that it describes.

mod drawing;
mod fields;
mod history;
mod keeping;
mod maps;
mod tracing;
use crate::scene::diorama::Diorama;
use crate::scene::rig::Rig;
use crate::screen_state::Screen;
use crate::screens::context::file_opener::FileOpener;
use crate::screens::context::{GameSources, ScreenContext, form_panel, rig_beside};
use crate::session::Session;
use crate::ui::input::Repeatable;
use crate::ui::phone::OnAPhone;
use crate::ui::picker::Picker;
use crate::ui::rules_editor::{EditorResult, RulesEditor};
use crate::ui::theme;
use crate::ui::widgets::{Widgets, icon, primary_button};
use bevy::prelude::{App, IntoScheduleConfigs, OnEnter, Res, ResMut, Resource, Single, With, in_state};
use bevy_egui::egui::{self, Button, Frame, Key, Margin, Modifiers, ScrollArea, Ui};
use bevy_egui::{EguiPrimaryContextPass, PrimaryEguiContext};
use shiftboss_files::save_folder::{Writer, file_name, file_stem};
use shiftboss_files::sheet::draft::{Draft, KeyPlace};
use shiftboss_files::{Fault, Overrides, Source, fresh_seed, keys, sheet};
use shiftboss_game::{Game, PlayersView};
use shiftboss_rules::Rules;
use shiftboss_rules::words::{capitalised, count};
use std::path::{Path, PathBuf};
use std::sync::Arc;

const WIDTH: f32 = 690.0;
const AS_WRITTEN: &str = "As written";

pub fn plugin(app: &mut App) {
    let take_it_up = |mut form: ResMut<SheetForm>, sources: Res<GameSources>| {
        form.go_on_with_the_last_sheet(&sources);
        (form.tried, form.is_on_show) = (None, false);
    };
    app.init_resource::<SheetForm>()
        .add_systems(OnEnter(Screen::Sheet), take_it_up)
        .add_systems(EguiPrimaryContextPass, fill_in_the_form.run_if(in_state(Screen::Sheet)));
}

/// The sheet form's state. It outlives its screen, so that going back loses nothing.
#[derive(Resource)]
pub struct SheetForm {
    fields: fields::Fields,
    page: &'static str,
    drawing: drawing::Drawing,
    history: history::History,
    /// Whether the scene is this form's yet.
    is_on_show: bool,
    file: Option<PathBuf>,
    /// The sheet's text as last saved, or as the form began.
    kept: String,
    /// Its place in the save folder, once it has been changed.
    writer: Option<Writer>,
    has_been_shown: bool,
    /// The seed for a sheet that names none, so that the mine started is the one previewed.
    seed: u64,
    /// The text that was last tried, and what is wrong with it.
    tried: Option<(String, Option<String>)>,
    /// The sheet's first warning about a legal but unlikely value.
    doubt: Option<String>,
    /// The mine made from the last valid version of the sheet.
    preview: Option<Arc<PlayersView>>,
    picker: Picker,
    rules_editor: Option<RulesEditor>,
    map_editor: Option<maps::MapEditor>,
    remark: Option<Result<String, Fault>>,
}

impl Default for SheetForm {
    fn default() -> Self {
        let mut draft = Draft::default();
        let gang = draft.add(&keys::CREW);
        draft.put(gang, "count", 10);
        draft.put(KeyPlace(&keys::ORDERS, 0), "sell", "raw");
        Self::of(draft, None)
    }
}

impl SheetForm {
    fn of(draft: Draft, file: Option<PathBuf>) -> Self {
        let (drawing, picker) = Default::default();
        let history = history::History::starting_at(draft.clone());
        let (kept, fields) = (draft.text(), fields::Fields::of(draft));
        let (page, seed) = (keys::pages()[0].0, fresh_seed());
        Self {
            fields,
            page,
            drawing,
            history,
            is_on_show: false,
            file,
            kept,
            writer: None,
            has_been_shown: false,
            doubt: None,
            seed,
            tried: None,
            preview: None,
            picker,
            rules_editor: None,
            map_editor: None,
            remark: None,
        }
    }

    fn name(&self) -> String {
        self.fields.draft.get(KeyPlace(&keys::TOP, 0), "name").unwrap_or_default()
    }

    fn folder(&self) -> Option<&Path> {
        self.file.as_deref()?.parent()
    }

    fn source(&self) -> Source {
        Source { name: "the sheet".into(), text: self.fields.draft.text() }
    }

    fn found(&self, sources: &GameSources) -> Result<Game, Fault> {
        let own = self.fields.draft.get(KeyPlace(&keys::TOP, 0), "seed").is_none().then_some(self.seed);
        sheet::found(
            &self.source(),
            self.folder(),
            &Overrides { seed: sources.overrides.seed.or(own), ..sources.overrides.clone() },
        )
    }

    /// The camera stays where it is, unless the mine has become another.
    fn show_the_preview(&mut self, context: &mut ScreenContext, diorama: &mut Diorama, rig: &Rig) {
        let Some(view) = self.preview.clone() else { return };
        if !std::mem::replace(&mut self.is_on_show, true) {
            context.show(view, rig_beside(WIDTH / 1280.0));
        } else if diorama.is_of(view.mine()) {
            diorama.show(view);
            diorama.catch_up();
        } else {
            context.show(view, rig.clone());
        }
    }

    fn is_sound(&self) -> bool {
        self.tried.as_ref().is_some_and(|(_, fault)| fault.is_none())
    }

    /// Laid out from right to left.
    fn offer_undo(&mut self, ui: &mut Ui) {
        let pressed = |ui: &Ui, modifiers, key| {
            !ui.ctx().text_edit_focused() && ui.input_mut(|input| input.consume_key(modifiers, key))
        };
        let [can_undo, can_redo] = self.history.can_undo_and_redo();
        let mut button = |is_enabled, icon, tip| {
            ui.add_enabled_ui(is_enabled, |ui| ui.icon_button(icon, tip, false)).inner.clicked_repeatably()
        };
        let (redo, undo) = (
            button(can_redo, icon::ARROW_U_UP_RIGHT, "Redo (Ctrl+Y)"),
            button(can_undo, icon::ARROW_U_UP_LEFT, "Undo (Ctrl+Z)"),
        );
        let redo = redo
            || pressed(ui, Modifiers::COMMAND | Modifiers::SHIFT, Key::Z)
            || pressed(ui, Modifiers::COMMAND, Key::Y);
        if let Some(draft) =
            (redo || undo || pressed(ui, Modifiers::COMMAND, Key::Z)).then(|| self.history.step(!redo)).flatten()
        {
            self.fields.replace(draft);
        }
    }

    fn try_it(&mut self, context: &mut ScreenContext, sources: &GameSources, (diorama, rig): (&mut Diorama, &Rig)) {
        let source = self.source();
        if self.tried.as_ref().is_some_and(|(text, _)| *text == source.text) {
            return;
        }
        let fault = self.found(sources).map(|game| self.preview = Some(Arc::new(game.players_view()))).err();
        self.show_the_preview(context, diorama, rig);
        self.history.record(
            &self.fields.draft,
            self.fields.typed_in().filter(|_| context.camera.1.get_mut().text_edit_focused()),
        );
        if source.text != self.kept {
            self.remark = None;
            if let Err(fault) = self.keep(sources) {
                self.remark = Some(Err(fault));
            }
        }
        self.fields.creatures = sheet::creatures_of(&source);
        self.doubt = sheet::doubts(&source, self.folder()).first().map(|doubt| doubt.in_a_form(&source));
        let in_words = |fault: Fault| self.fields.draft.lacks().unwrap_or_else(|| fault.in_a_form(&source));
        self.tried = Some((source.text.clone(), fault.map(in_words)));
    }

    fn show_what_is_open(&mut self, ui: &Ui, sources: &GameSources) {
        if let Some(path) = self.picker.show(ui.ctx()) {
            self.save_as(path, sources);
        }
        if let Some(nth) = self.fields.map_to_edit.take() {
            match maps::MapEditor::of(&self.fields.draft, nth, self.folder(), (self.seed, &sources.rules)) {
                Ok(editor) => self.map_editor = Some(editor),
                Err(fault) => self.remark = Some(Err(fault)),
            }
        }
        self.map_editor.take_if(|editor| editor.show(ui, &mut self.fields.draft, &self.fields.creatures));
        if let Some(editor) = &mut self.rules_editor
            && let Some(ending) = editor.show(ui, "Use these in this sheet")
        {
            if let EditorResult::Adopted(_) = ending {
                self.remark = self.fields.draft.hold_rules(&editor.source()).err().map(Err);
            }
            self.rules_editor = None;
        }
    }

    fn show_the_page(&mut self, ui: &mut Ui) {
        let Some((_, sections)) = keys::pages().into_iter().find(|(name, _)| *name == self.page) else {
            return ui.card(theme::parchment(), |ui| _ = ui.label(self.fields.draft.text()));
        };
        if self.page == "Secrets" {
            ui.note(
                "What lies in the rock ahead, and what will happen whatever the dice say. The players see none of it.",
            );
        }
        for section in sections {
            if section.path == keys::OPTIONS.path {
                ui.row(|ui| self.offer_the_house_rules(ui));
            }
            self.fields.show(ui, section);
        }
    }

    fn offer_the_house_rules(&mut self, ui: &mut Ui) {
        if ui.button(format!("{} Edit the house rules…", icon::SCALES)).clicked() {
            let rules = sheet::rules_of(&self.source(), self.folder());
            let mut editor = RulesEditor::of(&rules.clone().unwrap_or_else(|_| Rules::built_in()));
            if let Err(fault) = rules {
                let why = fault.in_a_form(&self.source());
                editor.warn(format!(
                    "The sheet's own house rules cannot be read, and these would replace them all. {why}"
                ));
            }
            self.rules_editor = Some(editor);
        }
        if self.fields.draft.holds_its_rules() {
            ui.note("This sheet holds house rules of its own.");
        }
    }

    fn show_status(&self, ui: &mut Ui) {
        match (self.tried.as_ref().and_then(|(_, fault)| fault.as_ref()), &self.remark, &self.preview) {
            (_, Some(Err(fault)), _) => ui.warning(fault),
            (Some(fault), ..) => ui.warning(fault),
            _ if let Some(doubt) = &self.doubt => ui.warning(doubt),
            (_, Some(Ok(remark)), _) => _ = ui.label(format!("{} {remark}", icon::CHECK)),
            (_, _, Some(view)) => {
                let (mine, find) = (view.mine(), capitalised(view.mine().claim.deposit.describe(&view.rules)));
                ui.label(format!("{find}; {} of workings; {}.", mine.length(), count(mine.crew.len(), "worker")));
            }
            _ => {}
        }
    }
}

fn fill_in_the_form(
    mut context: ScreenContext,
    sources: Res<GameSources>,
    mut form: ResMut<SheetForm>,
    mut opener: ResMut<FileOpener>,
    camera: Single<(&mut Diorama, &mut Rig), With<PrimaryEguiContext>>,
) {
    let ((mut diorama, mut rig), form) = (camera.into_inner(), &mut *form);
    form.try_it(&mut context, &sources, (&mut diorama, &rig));
    let drawn_on = form.preview.clone().filter(|view| form.page == "Workings" && !view.mine().claim.site.is_placer());
    rig.is_planning = drawn_on.is_some();
    let mut ui = context.ui();
    form_panel(&ui, "sheet", WIDTH, Margin::symmetric(20, 12)).show(&mut ui, |ui| {
        let mut actions = |ui: &mut Ui, form: &mut SheetForm| {
            _ = ui.row(|ui| show_sheet_actions(ui, form, &sources, &mut context, &mut opener))
        };
        egui::Panel::bottom("ways on").frame(Frame::NONE.inner_margin(Margin { top: 8, ..Margin::ZERO })).show(
            ui,
            |ui| {
                form.show_status(ui);
                (!ui.is_a_phone()).then(|| actions(ui, form));
            },
        );
        ui.scrolled_on_a_phone(|ui| {
            ui.sides(
                |ui| {
                    form.offer_undo(ui);
                    (!ui.is_a_phone()).then(|| ui.note("Whatever you leave empty is rolled, or is as shown."));
                },
                |ui| _ = ui.title("The party's mine", if ui.is_a_phone() { 22.0 } else { 26.0 }),
            );
            ui.is_a_phone().then(|| actions(ui, form));
            let pages: Vec<_> = keys::pages().iter().map(|(name, _)| *name).chain([AS_WRITTEN]).collect();
            ui.scope(|ui| {
                ui.spacing_mut().button_padding.x = 6.0;
                ui.choice(&mut form.page, &pages, String::from);
            });
            if let Some(view) = &drawn_on {
                let is_sound = form.is_sound();
                form.drawing.offer(ui, &mut form.fields, view.mine(), is_sound);
                ui.row(|ui| form.drawing.tracing.offer(ui, &mut rig));
                form.drawing.tracing.tell_what_is_wrong(ui);
            }
            ui.inner_list(ScrollArea::vertical().id_salt(form.page).auto_shrink(false), |ui| form.show_the_page(ui));
        });
    });
    context.give_the_rest_to_the_scene(&ui);
    if drawn_on.is_some_and(|view| Arc::ptr_eq(&view, diorama.view())) {
        form.drawing.work_the_stage(&ui, &diorama, &mut rig);
    }
    form.show_what_is_open(&ui, &sources);
}

fn show_sheet_actions(
    ui: &mut Ui,
    form: &mut SheetForm,
    sources: &GameSources,
    context: &mut ScreenContext,
    opener: &mut FileOpener,
) {
    let mut offer = |label: &str| ui.add(Button::new(label).min_size([70.0, 36.0].into())).clicked();
    let [back, fresh, open, save] = ["Back", "A blank sheet", "Open…", "Save the sheet…"].map(&mut offer);

    let start = primary_button(format!("{}  Go to the mine", icon::SHOVEL), 16.0)
        .min_size([ui.available_size_before_wrap().x, 36.0].into());
    let start = ui.add_enabled(form.is_sound(), start).clicked();
    if open {
        opener.ask_for_a_file();
    }
    if save {
        let name = form.file.as_deref().map_or_else(|| format!("{}.toml", file_stem(&form.name())), file_name);
        form.picker.ask_to_save("Save the sheet", &name);
    }
    if back || fresh || start {
        // If saving fails, shows the error and stays. A second click goes ahead anyway.
        match form.keep(sources) {
            Err(fault) if !matches!(form.remark, Some(Err(_))) => form.remark = Some(Err(fault)),
            _ if back => context.screen.set(Screen::Title),
            _ if fresh => *form = SheetForm { has_been_shown: true, ..SheetForm::default() },
            _ => match form.found(sources) {
                Ok(game) => context.begin(Session::on_new_slot(game, &sources.save_folder)),
                Err(fault) => form.remark = Some(Err(fault)),
            },
        }
    }
}
