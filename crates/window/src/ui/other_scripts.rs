//! Shows names in scripts that the built-in fonts lack, with the system's fonts.

use crate::ui::painted_text::painted_in;
use crate::ui::theme;
use bevy::platform::collections::HashSet;
use bevy::prelude::*;
use bevy_egui::egui::epaint::ClippedShape;
use bevy_egui::egui::epaint::text::{FontInsert, FontPriority, InsertFontFamily};
use bevy_egui::egui::{Context, FontData, Shape};
use bevy_egui::{EguiContext, EguiFullOutput, EguiPostUpdateSet};
use shiftboss_files::fonts;

pub fn plugin(app: &mut App) {
    app.register_required_components::<EguiContext, LettersSeen>().add_systems(
        PostUpdate,
        (|windows: Query<(&mut EguiContext, &mut EguiFullOutput, &mut LettersSeen)>| {
            for (mut context, mut output, mut seen) in windows {
                output.0.iter_mut().for_each(|output| seen.show_all_of(context.get_mut(), &mut output.shapes));
            }
        })
        .after(EguiPostUpdateSet::EndPass)
        .before(EguiPostUpdateSet::ProcessOutput),
    );
}

/// Those for which a font has been looked for.
#[derive(Component, Default)]
pub struct LettersSeen(HashSet<char>);

impl LettersSeen {
    /// A font that is added here is used from the next frame.
    pub fn show_all_of(&mut self, context: &Context, shapes: &mut [ClippedShape]) {
        let painted = painted_in(shapes);
        let letters = painted.iter().filter(|it| !it.text().is_ascii()).flat_map(|it| it.text().chars());
        let mut has_right_to_left = false;
        for letter in letters.filter(|letter| !letter.is_ascii() && !theme::is_an_icon(*letter)) {
            has_right_to_left |= is_right_to_left(letter);
            if self.0.insert(letter) && !fonts::is_built_in(letter) {
                add_a_font_for(letter, context);
            }
        }
        if has_right_to_left {
            shapes.iter_mut().for_each(|shape| order_the_words(&mut shape.shape, context));
        }
    }
}

fn add_a_font_for(letter: char, context: &Context) {
    let Some(font) = fonts::of_the_system_with(letter) else {
        #[cfg(target_family = "wasm")]
        if letter.is_alphanumeric() {
            shiftboss_files::page::tell_of_missing_letters(&letter.to_string());
        }
        return;
    };
    let as_a_last_resort = |family| InsertFontFamily { family, priority: FontPriority::Lowest };
    let data = FontData { index: font.index, ..FontData::from_static(font.file) };
    context.add_font(FontInsert::new(
        &format!("system {}", font.id),
        data,
        theme::families().map(as_a_last_resort).into(),
    ));
}

/// Hebrew, Arabic and their neighbours.
fn is_right_to_left(letter: char) -> bool {
    matches!(letter, '\u{590}'..='\u{8ff}' | '\u{fb1d}'..='\u{fdff}' | '\u{fe70}'..='\u{fefc}')
}

/// egui shapes each word the right way round, but sets all words from left to right.
fn order_the_words(shape: &mut Shape, context: &Context) {
    match shape {
        Shape::Vec(shapes) => shapes.iter_mut().for_each(|shape| order_the_words(shape, context)),
        Shape::Text(text) if text.galley.job.sections.len() == 1 && text.galley.text().contains(is_right_to_left) => {
            let mut job = (*text.galley.job).clone();
            job.text = as_it_is_read(&job.text);
            text.galley = context.fonts_mut(|fonts| fonts.layout_job(job));
        }
        _ => {}
    }
}

/// Reverses each run of right-to-left words. Marks before and after a run stay where they are.
fn as_it_is_read(text: &str) -> String {
    let (mut ordered, mut rest) = (String::new(), text);
    while let Some(start) = rest.find(is_right_to_left) {
        let from_here = &rest[start..];
        let run =
            from_here.split(|letter| letter != ' ' && !is_right_to_left(letter)).next().unwrap_or_default().trim_end();
        ordered += &rest[..start];
        ordered += &run.rsplit(' ').collect::<Vec<_>>().join(" ");
        rest = &from_here[run.len()..];
    }
    ordered + rest
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_words_of_a_right_to_left_name_change_places() {
        let [first, second] = ["מכרה", "הזהב"];
        let name = format!("Abandon {first} {second}? Or {first} 2");
        assert_eq!(as_it_is_read(&name), format!("Abandon {second} {first}? Or {first} 2"));
    }
}
