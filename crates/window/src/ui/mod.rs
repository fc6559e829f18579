//! What every screen is made of: the colours, the widgets, the keys and the file dialog.

mod boxes;
pub mod clipboard;
mod discs_and_lines;
pub mod egui_shader;
pub mod form;
pub mod input;
pub mod other_scripts;
pub mod overlays;
pub mod painted_text;
pub mod phone;
#[cfg_attr(target_family = "wasm", path = "picker_in_a_browser.rs")]
pub mod picker;
mod round_edge;
pub mod rules_editor;
pub mod simplify;
pub mod theme;
pub mod widgets;
