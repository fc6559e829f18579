//! Finds a font for a letter: the built-in one, or else one of the system's. A browser gives none of its own.

use skrifa::{FontRef, MetadataProvider};

#[derive(Clone, Copy)]
pub struct SystemFont {
    /// They are numbered from 0, in the order that they were first needed.
    pub id: usize,
    pub file: &'static [u8],
    /// Which face of the file it is.
    pub index: u32,
}

/// Only outlines can be drawn, so a font of coloured bitmaps does not count.
fn can_draw(file: &[u8], index: u32, letter: char) -> bool {
    let outline = |font: FontRef| font.outline_glyphs().get(font.charmap().map(letter)?).map(drop);
    FontRef::from_index(file, index).ok().and_then(outline).is_some()
}

pub fn is_built_in(letter: char) -> bool {
    can_draw(shiftboss_assets::fonts::LATO_REGULAR, 0, letter)
}

#[cfg(target_family = "wasm")]
pub fn of_the_system_with(_: char) -> Option<SystemFont> {
    None
}

/// The system's fonts are listed when the first letter is asked for. Each that is used stays in memory.
#[cfg(not(target_family = "wasm"))]
pub fn of_the_system_with(letter: char) -> Option<SystemFont> {
    use std::sync::{LazyLock, Mutex, PoisonError};
    static INSTALLED: LazyLock<fontdb::Database> = LazyLock::new(|| {
        let mut installed = fontdb::Database::new();
        installed.load_system_fonts();
        installed
    });
    static IN_USE: Mutex<Vec<SystemFont>> = Mutex::new(Vec::new());

    let mut in_use = IN_USE.lock().unwrap_or_else(PoisonError::into_inner);
    if let Some(font) = in_use.iter().find(|font| can_draw(font.file, font.index, letter)) {
        return Some(*font);
    }
    // A Mac's LastResort has a box for every letter.
    let mut faces: Vec<_> = INSTALLED.faces().filter(|face| !face.post_script_name.contains("LastResort")).collect();
    faces.sort_by_key(|face| {
        let (name, is_slanted) = (&face.post_script_name, face.style != fontdb::Style::Normal);
        (is_slanted, face.weight.0.abs_diff(400), face.monospaced, name.contains("Serif"), name)
    });
    let load = |file: &[u8], index| {
        can_draw(file, index, letter).then(|| SystemFont { id: in_use.len(), file: file.to_vec().leak(), index })
    };
    let font = faces.into_iter().find_map(|face| INSTALLED.with_face_data(face.id, load)?)?;
    in_use.push(font);
    Some(font)
}
