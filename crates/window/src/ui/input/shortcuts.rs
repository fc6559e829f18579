//! How a shortcut is written on this machine.

fn is_a_mac() -> bool {
    #[cfg(target_family = "wasm")]
    return shiftboss_files::page::is_a_mac();
    #[cfg(not(target_family = "wasm"))]
    cfg!(target_os = "macos")
}

fn for_a_keyboard(hint: &str, is_a_mac: bool) -> String {
    if is_a_mac { hint.replace("Ctrl+Y", "Shift+Cmd+Z").replace("Ctrl+", "Cmd+") } else { hint.into() }
}

/// A hint that is written with Ctrl, as this keyboard has it.
pub fn for_this_keyboard(hint: &str) -> String {
    for_a_keyboard(hint, is_a_mac())
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_mac_is_told_its_own_keys() {
        let hints = [true, false].map(|is_a_mac| super::for_a_keyboard("Ctrl+Z  Ctrl+Y", is_a_mac));
        assert_eq!(hints, ["Cmd+Z  Shift+Cmd+Z", "Ctrl+Z  Ctrl+Y"]);
    }
}
