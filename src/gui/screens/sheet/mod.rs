//! The party's mine as a form, beside the mine that it describes.

mod drawing;
mod fields;
mod keeping;

use super::opening::Doorway;
use super::{Lobby, Screen, Theatre, rig_beside};
use crate::files::sheet::draft::{Draft, Place};
use crate::files::sheet::{self, keys};
use crate::files::shelf::{Writer, file_name, file_stem};
use crate::files::{Fault, Overrides, Source, fresh_seed};
use crate::game::{Game, PlayersView};
use crate::gui::picker::Picker;
use crate::gui::rules_editor::{Ending, RulesEditor};
use crate::gui::session::Session;
use crate::gui::theme::{self, STONE};
use crate::gui::widgets::{Widgets, icon, primary_button};
use crate::rules::Rules;
use crate::rules::words::{capitalised, count};
use bevy::prelude::{App, IntoScheduleConfigs, OnEnter, Res, ResMut, Resource, in_state};
use bevy_egui::EguiPrimaryContextPass;
use bevy_egui::egui::{self, Button, Frame, Margin, ScrollArea, Ui};
use std::path::{Path, PathBuf};
use std::sync::Arc;

const WIDTH: f32 = 690.0;
const AS_WRITTEN: &str = "As written";

pub fn plugin(app: &mut App) {
    let take_it_up = |mut form: ResMut<SheetForm>, lobby: Res<Lobby>| {
        form.go_on_with_the_last_sheet(&lobby);
        form.tried = None;
    };
    app.init_resource::<SheetForm>()
        .add_systems(OnEnter(Screen::Sheet), take_it_up)
        .add_systems(EguiPrimaryContextPass, fill_in_the_form.run_if(in_state(Screen::Sheet)));
}

/// It outlives its screen, so that going back loses nothing.
#[derive(Resource)]
pub struct SheetForm {
    fields: fields::Fields,
    page: &'static str,
    pen: drawing::Pen,
    file: Option<PathBuf>,
    /// The text that is in a file, or that the form began with.
    kept: String,
    /// Its place on the shelf, once it has been changed.
    writer: Option<Writer>,
    has_been_shown: bool,
    /// For a sheet that names none, so that the mine that is started is the one that was shown.
    seed: u64,
    /// The text that was last tried, and what is wrong with it.
    tried: Option<(String, Option<String>)>,
    /// The first thing in it that is legal but seldom meant.
    doubt: Option<String>,
    /// The last mine that could be made of it.
    preview: Option<Arc<PlayersView>>,
    picker: Picker,
    rules_editor: Option<RulesEditor>,
    remark: Option<Result<String, Fault>>,
}

impl Default for SheetForm {
    fn default() -> Self {
        let mut draft = Draft::default();
        let gang = draft.add(&keys::CREW);
        draft.put(gang, "count", 10);
        draft.put(Place(&keys::ORDERS, 0), "sell", "raw");
        Self::of(draft, None)
    }
}

impl SheetForm {
    fn of(draft: Draft, file: Option<PathBuf>) -> Self {
        let (pen, picker) = Default::default();
        let (kept, fields) = (draft.text(), fields::Fields::of(draft));
        let (page, seed) = (keys::pages()[0].0, fresh_seed());
        Self {
            fields,
            page,
            pen,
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
            remark: None,
        }
    }

    fn name(&self) -> String {
        self.fields.draft.get(Place(&keys::TOP, 0), "name").unwrap_or_default()
    }

    fn folder(&self) -> Option<&Path> {
        self.file.as_deref()?.parent()
    }

    fn source(&self) -> Source {
        Source { name: "the sheet".into(), text: self.fields.draft.text() }
    }

    fn found(&self, lobby: &Lobby) -> Result<Game, Fault> {
        let own = self.fields.draft.get(Place(&keys::TOP, 0), "seed").is_none().then_some(self.seed);
        sheet::found(
            &self.source(),
            self.folder(),
            &Overrides { seed: lobby.overrides.seed.or(own), ..lobby.overrides.clone() },
        )
    }

    fn try_it(&mut self, theatre: &mut Theatre, lobby: &Lobby) {
        let source = self.source();
        if self.tried.as_ref().is_some_and(|(text, _)| *text == source.text) {
            return;
        }
        let fault = self.found(lobby).map(|game| self.preview = Some(Arc::new(game.players_view()))).err();
        self.preview.iter().for_each(|view| theatre.show(view.clone(), rig_beside(WIDTH / 1280.0)));
        if source.text != self.kept {
            self.remark = None;
            if let Err(fault) = self.keep(lobby) {
                self.remark = Some(Err(fault));
            }
        }
        self.doubt = sheet::doubts(&source, self.folder()).first().map(|doubt| doubt.in_a_form(&source));
        let in_words = |fault: Fault| self.fields.draft.lacks().unwrap_or_else(|| fault.in_a_form(&source));
        self.tried = Some((source.text.clone(), fault.map(in_words)));
    }

    fn show_what_is_open(&mut self, ui: &Ui, lobby: &Lobby) {
        if let Some(path) = self.picker.show(ui.ctx()) {
            self.save_as(path, lobby);
        }
        if let Some(editor) = &mut self.rules_editor
            && let Some(ending) = editor.show(ui, "Use these in this sheet")
        {
            if let Ending::Adopted(_) = ending {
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
                ui.horizontal(|ui| self.offer_the_house_rules(ui));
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

    fn show_how_it_stands(&self, ui: &mut Ui) {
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

fn fill_in_the_form(mut theatre: Theatre, lobby: Res<Lobby>, mut form: ResMut<SheetForm>, mut door: ResMut<Doorway>) {
    form.try_it(&mut theatre, &lobby);
    let (mut ui, frame) = (theatre.ui(), Frame::NONE.fill(STONE).inner_margin(Margin::symmetric(20, 12)));
    egui::Panel::left("sheet").exact_size(WIDTH).resizable(false).frame(frame).show(&mut ui, |ui| {
        egui::Panel::bottom("ways on").frame(Frame::NONE.inner_margin(Margin { top: 8, ..Margin::ZERO })).show(
            ui,
            |ui| {
                form.show_how_it_stands(ui);
                ui.horizontal(|ui| offer_ways_on(ui, &mut form, &lobby, &mut theatre, &mut door));
            },
        );
        ui.sides(
            |ui| _ = ui.note("Whatever you leave empty is rolled, or is as shown."),
            |ui| _ = ui.title("The party's mine", 26.0),
        );
        let pages: Vec<_> = keys::pages().iter().map(|(name, _)| *name).chain([AS_WRITTEN]).collect();
        ui.choice(&mut form.page, &pages, String::from);
        ScrollArea::vertical().id_salt(form.page).auto_shrink(false).show(ui, |ui| form.show_the_page(ui));
    });
    let SheetForm { page, pen, fields, preview, .. } = &mut *form;
    if let Some(view) = preview.as_ref().filter(|view| *page == "Workings" && !view.mine().claim.site.is_placer()) {
        pen.draw(&mut ui, &mut fields.draft, view.mine());
    }
    form.show_what_is_open(&ui, &lobby);
}

fn offer_ways_on(ui: &mut Ui, form: &mut SheetForm, lobby: &Lobby, theatre: &mut Theatre, door: &mut Doorway) {
    let mut offer = |label: &str| ui.add(Button::new(label).min_size([70.0, 36.0].into())).clicked();
    let [back, fresh, open, save] = ["Back", "A blank sheet", "Open…", "Save the sheet…"].map(&mut offer);
    let is_sound = form.tried.as_ref().is_some_and(|(_, fault)| fault.is_none());
    let start =
        primary_button(format!("{}  Go to the mine", icon::SHOVEL), 16.0).min_size([ui.available_width(), 36.0].into());
    let start = ui.add_enabled(is_sound, start).clicked();
    if open {
        door.ask_for_a_file();
    }
    if save {
        let name = form.file.as_deref().map_or_else(|| format!("{}.toml", file_stem(&form.name())), file_name);
        form.picker.ask_to_save("Save the sheet", &name);
    }
    if back || fresh || start {
        // A failure is told, and he goes on only by asking again.
        match form.keep(lobby) {
            Err(fault) if !matches!(form.remark, Some(Err(_))) => form.remark = Some(Err(fault)),
            _ if back => theatre.screen.set(Screen::Title),
            _ if fresh => *form = SheetForm { has_been_shown: true, ..SheetForm::default() },
            _ => match form.found(lobby) {
                Ok(game) => theatre.begin(Session::on_new_slot(game, &lobby.shelf)),
                Err(fault) => form.remark = Some(Err(fault)),
            },
        }
    }
}
