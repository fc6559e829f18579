//! Copies text. A browser can refuse to, and says so only later.

use bevy_egui::egui::Context;

#[cfg(not(target_family = "wasm"))]
pub fn copy(context: &Context, text: String) {
    context.copy_text(text);
}

#[cfg(target_family = "wasm")]
pub fn copy(_: &Context, text: String) {
    shiftboss_files::page::copy(&text);
}

/// The result of the last copy. `None` while the browser has not answered.
pub fn outcome() -> Option<Result<(), String>> {
    #[cfg(target_family = "wasm")]
    if !shiftboss_files::page::was_copied()? {
        return Some(Err("Not copied: this browser does not let the page use the clipboard.".into()));
    }
    Some(Ok(()))
}
