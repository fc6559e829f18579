//! What the web page does for the game. The other side is `web/page.js`.

use wasm_bindgen::prelude::*;

/// What is written in this folder is downloaded, and not kept.
pub const DOWNLOADS: &str = "Downloads";

#[wasm_bindgen(js_namespace = shiftbossPage)]
extern "C" {
    /// The command line that the page's address stands for.
    #[wasm_bindgen(js_name = commandLine)]
    pub fn command_line() -> Vec<String>;
    pub fn address() -> String;
    /// Takes the loading screen away.
    pub fn ready();
    /// Says why the game has stopped.
    pub fn fail(why: &str);

    pub fn names() -> Vec<String>;
    pub fn read(name: &str) -> Option<js_sys::Uint8Array>;
    /// When the file was written, in milliseconds since 1970.
    pub fn written(name: &str) -> Option<f64>;
    pub fn write(name: &str, bytes: Vec<u8>);
    pub fn remove(name: &str);
    /// Why the browser refused to store files. `None` while it is still writing, and empty if it stored them all.
    #[wasm_bindgen(js_name = refusalToKeep)]
    pub fn refusal_to_keep() -> Option<String>;

    pub fn copy(text: &str);
    /// Whether the last text reached the clipboard. `None` until the browser has answered.
    #[wasm_bindgen(js_name = wasCopied)]
    pub fn was_copied() -> Option<bool>;

    /// Opens the browser's own dialog.
    pub fn pick(extensions: &str);
    /// The picked file's name. `None` while the dialog is open, and empty if it was cancelled.
    #[wasm_bindgen(js_name = takePicked)]
    pub fn take_picked() -> Option<String>;
    #[wasm_bindgen(js_name = takeDropped)]
    pub fn take_dropped() -> Option<String>;

    #[wasm_bindgen(js_name = isProbed)]
    pub fn is_probed() -> bool;
    pub fn probe(seen: &str);
}
