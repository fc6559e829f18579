//! Copies text. A browser can refuse to, and says so only later.

use bevy_egui::egui::Context;

#[cfg(not(target_family = "wasm"))]
pub fn copy(context: &Context, text: String) {
    context.copy_text(text);
}

#[cfg(target_family = "wasm")]
pub fn copy(_: &Context, text: String) {
    crate::page::copy(&text);
}

/// Of the last copy. Nothing while the browser has yet to say.
pub fn outcome() -> Option<Result<(), String>> {
    #[cfg(target_family = "wasm")]
    if !crate::page::was_copied()? {
        return Some(Err("Not copied: this browser does not let the page use the clipboard.".into()));
    }
    Some(Ok(()))
}
