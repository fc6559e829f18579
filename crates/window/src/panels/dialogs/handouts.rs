//! The handouts, each in the players' version or the DM's.

use crate::panels::context::PanelContext;
use crate::panels::context::state::Dialog;
use crate::ui::overlays::dialog;
use crate::ui::phone::OnAPhone;
use crate::ui::picker::Picker;
use crate::ui::widgets::{Widgets, icon};
use crate::ui::{clipboard, theme};
use bevy::tasks::futures::check_ready;
use bevy::tasks::{AsyncComputeTaskPool, Task};
use bevy_egui::egui::{Button, ScrollArea, Ui};
use shiftboss_files::Fault;
use shiftboss_files::export::{self, Format, Grid, MapOf};
use shiftboss_files::save_folder::{file_name, file_stem};
use shiftboss_game::{PlayersView, View};
use shiftboss_rules::named::Named;
use shiftboss_rules::words::count;
use std::path::PathBuf;

const OFFERED: [(Format, &str, &str, &str); 8] = [
    (Format::Page, icon::PRINTER, "A page to print", "HTML, with the plan, the side view, the story and the accounts."),
    (Format::Markdown, icon::MARKDOWN_LOGO, "Markdown", "The story and the accounts, for a wiki or your notes."),
    (Format::Ledger, icon::TABLE, "The ledger", "CSV, for a spreadsheet."),
    (Format::Png, icon::IMAGE, "The plan, as PNG", "With a scale and a north arrow."),
    (Format::Svg, icon::MAP_TRIFOLD, "The plan, as SVG", "The same, at any size."),
    (Format::Vtt, icon::GRID_FOUR, "A map for a VTT", "Universal VTT, with walls, doors and lamps."),
    (Format::Model, icon::CUBE, "The mine as a model", "glTF (.glb), for Blender, a 3D tabletop or a printer."),
    (
        Format::Players,
        icon::PAPER_PLANE_TILT,
        PLAYERS_FILE,
        "They look round, and send plans back. It never holds a secret.",
    ),
];

const PLAYERS_FILE: &str = "The players' file";

type Written = Result<Vec<PathBuf>, Fault>;

pub struct HandoutsDialog {
    for_the_dm: bool,
    grid: Grid,
    /// Which place to map, or `Some(None)` for the mine. `None` until chosen, which means wherever the party is.
    place: Option<Option<usize>>,
    picker: Picker,
    writing: Option<Task<Written>>,
    written: Option<Written>,
    copied: bool,
}

impl Default for HandoutsDialog {
    fn default() -> Self {
        Self {
            for_the_dm: false,
            grid: Grid::Five,
            place: None,
            picker: Picker::default(),
            writing: None,
            written: None,
            copied: false,
        }
    }
}

impl Dialog for HandoutsDialog {
    fn show(&mut self, ui: &Ui, panel: &mut PanelContext) -> bool {
        let view = panel.view;
        if self.picker.is_open() {
            if let Some(path) = self.picker.show(ui.ctx()) {
                if Format::of(&path).is_ok_and(|format| format == Format::Players) {
                    (self.written, self.copied) =
                        (Some(panel.session.write_the_players_file(&path).map(|()| vec![path])), false);
                    return false;
                }

                let view = self.version_of(view);
                let map = MapOf { place: self.place.unwrap_or(view.map_in_use()), grid: self.grid };
                let write = async move { export::write(&view, Format::of(&path)?, map, &path) };
                self.writing = Some(AsyncComputeTaskPool::get().spawn(write));
            }
            return false;
        }
        if let Some(written) = self.writing.as_mut().and_then(check_ready) {
            (self.written, self.writing, self.copied) = (Some(written), None, false);
        }
        let mut done = false;
        done |= dialog(ui, "handouts", theme::stone(), 660.0, |ui| {
            ui.title(format!("{} Handouts", icon::PRINTER), 26.0);
            ui.add_enabled_ui(self.writing.is_none(), |ui| {
                self.offer(ui, view);
                ui.separator();
                self.tell_what_was_written(ui);
                done = ui.button("Close").clicked();
            });
        });
        done && self.writing.is_none()
    }
}

impl HandoutsDialog {
    /// It opens by asking where to write that.
    pub fn for_the_players_file(known: &PlayersView) -> Self {
        let mut dialog = Self::default();
        dialog.ask_where(Format::Players, PLAYERS_FILE, known);
        dialog
    }

    fn ask_where(&mut self, format: Format, title: &str, known: &PlayersView) {
        let whose = if self.for_the_dm && format != Format::Players { "dm" } else { "players" };
        self.picker.ask_to_save(title, &format!("{}-{whose}.{format}", file_stem(&known.mine().claim.name)));
    }

    fn version_of(&self, view: &View) -> View {
        View { known: view.known.clone(), secrets: view.secrets.clone().filter(|_| self.for_the_dm) }
    }

    fn offer(&mut self, ui: &mut Ui, view: &View) {
        if view.secrets.is_some() {
            let version =
                |for_the_dm| if for_the_dm { "The DM's, with every secret" } else { "The players' version" }.into();
            // The two versions number their places differently.
            if ui.choice(&mut self.for_the_dm, &[false, true], version) {
                self.place = None;
            }
            ui.add_space(4.0);
        }
        let version = self.version_of(view);
        let (maps, mut place) = (version.maps(), self.place.unwrap_or(version.map_in_use()));
        if !maps.is_empty() {
            let options: Vec<_> = [None].into_iter().chain((0..maps.len()).map(Some)).collect();
            let label = |place: Option<usize>| place.map_or("The mine".into(), |nth| maps[nth].title.clone());
            ui.field("Maps of", |ui| ui.pick("place", 380.0, &mut place, &options, label));
        }
        self.place = Some(place);
        let button = |ui: &mut Ui, icon: &str, name: &str, about: &str| {
            let clicked = ui.add(Button::new(format!("{icon}  {name}")).min_size([180.0, 30.0].into())).clicked();
            ui.note(about);
            clicked
        };
        if ui.row(|ui| button(ui, icon::COPY, "Copy for a chat", "A summary of at most 2,000 characters.")).inner {
            clipboard::copy(ui.ctx(), export::summary(&self.version_of(view), None));
            self.copied = true;
        }
        let has_a_dm = view.known.campaign.is_none();
        for (format, icon, name, about) in
            OFFERED.into_iter().filter(|(format, ..)| has_a_dm || *format != Format::Players)
        {
            ui.row(|ui| {
                if button(ui, icon, name, about) {
                    self.ask_where(format, name, &view.known);
                }
                if format == Format::Vtt {
                    ui.choice(&mut self.grid, Grid::ALL, |grid| format!("{grid}-ft grid"));
                }
            });
        }
    }

    fn tell_what_was_written(&self, ui: &mut Ui) {
        match &self.written {
            _ if self.writing.is_some() => _ = ui.label("Writing…"),
            _ if self.copied => match clipboard::outcome() {
                Some(Ok(())) => _ = ui.label(format!("{} The summary is on the clipboard.", icon::CHECK)),
                Some(Err(why)) => ui.warning(why),
                None => _ = ui.label("Copying…"),
            },
            Some(Err(fault)) => ui.warning(fault),
            Some(Ok(paths)) => {
                let folder = paths.first().and_then(|path| path.parent()).map(|folder| folder.display().to_string());
                ui.label(format!(
                    "{} Wrote {} in {}",
                    icon::CHECK,
                    count(paths.len(), "file"),
                    folder.unwrap_or_default()
                ));
                ScrollArea::vertical()
                    .max_height(90.0)
                    .show(ui, |ui| ui.bold(paths.iter().map(|path| file_name(path)).collect::<Vec<_>>().join(",  ")));
            }
            None => {}
        }
    }
}
