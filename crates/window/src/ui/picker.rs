//! The dialog that picks a file. It is drawn in the window, so it needs nothing of the desktop.

use crate::ui::input::double_clicks::allow_a_second_click;
use crate::ui::widgets::icon;
use bevy_egui::egui::{Align2, Context, vec2};
use egui_file_dialog::{DialogState, FileDialog, FileDialogConfig, FileDialogLabels};
use shiftboss_files::export::Format;
use shiftboss_files::save_folder::file_name;
use shiftboss_files::{has_extension, store};
use std::path::{Path, PathBuf};

#[derive(Default)]
pub struct Picker {
    dialog: Option<Box<FileDialog>>,
    /// Where the last file was picked.
    folder: Option<PathBuf>,
    /// The dialog's title and the name that it offers, when it is for saving.
    saving: Option<(String, PathBuf)>,
    has_been_shown: bool,
}

/// Adds the offered name's extension, unless the typed name has it or that of another handout format.
fn completed(typed: &Path, offered: &Path) -> PathBuf {
    let extension = offered.extension().unwrap_or_default();
    let are_handouts = Format::of(offered).is_ok() && Format::of(typed).is_ok();
    let is_complete = has_extension(typed, &extension.to_string_lossy()) || are_handouts;
    if is_complete { typed.into() } else { typed.with_added_extension(extension) }
}

impl Picker {
    /// Builds the dialog with our own icons, since its default ones are in a font that the game does not bundle.
    fn dialog(&self, title: &str) -> FileDialog {
        let named = |icon: &str, name: &str| format!("{icon}  {name}");
        let labels = FileDialogLabels {
            home_dir: named(icon::HOUSE, "Home"),
            desktop_dir: named(icon::MONITOR, "Desktop"),
            documents_dir: named(icon::FILES, "Documents"),
            downloads_dir: named(icon::DOWNLOAD_SIMPLE, "Downloads"),
            audio_dir: named(icon::MUSIC_NOTE, "Audio"),
            pictures_dir: named(icon::IMAGE, "Pictures"),
            videos_dir: named(icon::FILM_STRIP, "Videos"),
            open_button: "Open".into(),
            save_button: "Save".into(),
            cancel_button: "Cancel".into(),
            ..Default::default()
        };
        let usual = FileDialogConfig::default();
        FileDialog::with_config(FileDialogConfig {
            labels,
            title: Some(title.into()),
            initial_directory: self.folder.clone().unwrap_or(usual.initial_directory.clone()),
            anchor: Some((Align2::CENTER_CENTER, vec2(0.0, 0.0))),
            default_size: vec2(760.0, 420.0),
            err_icon: icon::WARNING.into(),
            warn_icon: icon::WARNING.into(),
            default_file_icon: icon::FILE.into(),
            default_folder_icon: icon::FOLDER.into(),
            device_icon: icon::HARD_DRIVE.into(),
            removable_device_icon: icon::USB.into(),
            parent_directory_icon: icon::ARROW_UP.into(),
            back_icon: icon::ARROW_LEFT.into(),
            forward_icon: icon::ARROW_RIGHT.into(),
            search_icon: icon::MAGNIFYING_GLASS.into(),
            show_menu_button: false,
            show_new_folder_button: false,
            show_path_edit_button: false,
            show_pinned_folders: false,
            ..usual
        })
    }

    pub fn ask_to_open(&mut self, title: &str, kind: &str, extensions: &[&'static str]) {
        let mut dialog =
            self.dialog(title).add_file_filter_extensions(kind, extensions.into()).default_file_filter(kind);
        dialog.pick_file();
        (self.dialog, self.saving, self.has_been_shown) = (Some(Box::new(dialog)), None, false);
    }

    pub fn ask_to_save(&mut self, title: &str, file_name: &str) {
        let mut dialog = self.dialog(title).default_file_name(file_name);
        dialog.save_file();
        (self.dialog, self.has_been_shown) = (Some(Box::new(dialog)), false);
        self.saving = Some((title.into(), file_name.into()));
    }

    pub fn is_open(&self) -> bool {
        self.dialog.is_some()
    }

    /// Returns the file, in the frame in which it is picked.
    pub fn show(&mut self, context: &Context) -> Option<PathBuf> {
        self.dialog.as_mut()?.update(context);
        let closed = self.dialog.take_if(|dialog| *dialog.state() != DialogState::Open);
        // A double click opens a file or a folder.
        if std::mem::replace(&mut self.has_been_shown, true)
            && closed.is_none()
            && context.input(|it| it.pointer.any_click())
        {
            allow_a_second_click(context);
        }
        let typed = closed?.take_picked()?;
        self.folder = typed.parent().map(Path::to_owned);
        let Some((title, offered)) = self.saving.take() else { return Some(typed) };
        let path = completed(&typed, &offered);
        if path != typed && store::exists(&path) {
            // The dialog's overwrite check did not see the completed name, so ask again.
            self.ask_to_save(&format!("{title}: that file is there already"), &file_name(&path));
            return None;
        }
        Some(path)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_typed_name_gets_the_extension_that_it_lacks() {
        for (typed, offered, name) in [
            ("Week 1.2", "mine.json", "Week 1.2.json"),
            ("Week 1", "mine.json", "Week 1.json"),
            ("week.JSON", "mine.json", "week.JSON"),
            ("v1.0", "mine.toml", "v1.0.toml"),
            ("plan.svg", "mine.png", "plan.svg"),
            ("plan 2.5", "mine.png", "plan 2.5.png"),
        ] {
            assert_eq!(completed(typed.as_ref(), offered.as_ref()), Path::new(name));
        }
    }
}
