//! What every screen is made of: the colours, the widgets, the keys and the file dialog.

pub mod boxes;
pub mod clipboard;
pub mod egui_shader;
pub mod input;
#[cfg_attr(target_family = "wasm", path = "picker_in_a_browser.rs")]
pub mod picker;
pub mod rules_editor;
pub mod theme;
pub mod widgets;
