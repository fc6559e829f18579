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

    /// Says what is wrong with the page's address, and offers the game without it.
    #[wasm_bindgen(js_name = refuseTheAddress)]
    pub fn refuse_the_address(why: &str);
    #[wasm_bindgen(js_name = tellOfMissingLetters)]
    pub fn tell_of_missing_letters(such_as: &str);

    #[wasm_bindgen(js_name = isAMac)]
    pub fn is_a_mac() -> bool;
    /// Whether a finger is the main way to point.
    #[wasm_bindgen(js_name = isATouchScreen)]
    pub fn is_a_touch_screen() -> bool;
    #[wasm_bindgen(js_name = keepTheScreenOn)]
    pub fn keep_the_screen_on(is_wanted: bool);

    /// Whether a finger is on a field. A phone brings up its keyboard only as the finger lifts.
    #[wasm_bindgen(js_name = expectTyping)]
    pub fn expect_typing(is_expected: bool);
    /// Called in each frame while a field has the focus.
    pub fn edit(field: &str, text: &str, has_many_lines: bool);
    #[wasm_bindgen(js_name = stopEditing)]
    pub fn stop_editing();
    /// Whether the page's box is up.
    #[wasm_bindgen(js_name = isTyping)]
    pub fn is_typing() -> bool;
    /// All that the box holds, if that has changed.
    #[wasm_bindgen(js_name = takeTyped)]
    pub fn take_typed() -> Option<String>;
    #[wasm_bindgen(js_name = takeEnter)]
    pub fn take_enter() -> bool;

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
