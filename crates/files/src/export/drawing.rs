//! What the drawings share: their inks, their lines and words, and the making of a PNG.

use super::survey::Point;
use crate::Fault;
use crate::fonts::{self, SystemFont};
use maud::{Markup, html};
use resvg::{tiny_skia, usvg};
use std::sync::Mutex;

pub const PAPER: &str = "#fffdf6";
pub const INK: &str = "#2c2114";
pub const FAINT: &str = "#e0d5ba";
pub const FLOOR: &str = "#f3dfae";
pub const TIMBER: &str = "#8a5524";
pub const RUBBLE: &str = "#6f6a66";
pub const WATER: &str = "#5b9bd0";
pub const SECRET: &str = "#9c3120";

pub fn two_places(figure: f64) -> f64 {
    (figure * 100.0).round() / 100.0
}

pub fn path_of(points: impl IntoIterator<Item = Point>) -> String {
    let steps: Vec<_> = points.into_iter().map(|[x, y]| format!("{} {}", two_places(x), two_places(y))).collect();
    format!("M{}", steps.join("L"))
}

pub fn line(points: impl IntoIterator<Item = Point>, color: &str, width: f64) -> Markup {
    html! { path d=(path_of(points)) fill="none" stroke=(color) stroke-width=(two_places(width)) stroke-linejoin="round" {} }
}

pub fn dashed(points: impl IntoIterator<Item = Point>, color: &str, width: f64) -> Markup {
    html! { g stroke-dasharray=(format!("{} {}", 3.0 * width, 2.0 * width)) { (line(points, color, width)) } }
}

pub fn shape(points: impl IntoIterator<Item = Point>, fill: &str, edge: &str, width: f64) -> Markup {
    html! { path d=(path_of(points) + "Z") fill=(fill) stroke=(edge) stroke-width=(two_places(width)) stroke-linejoin="round" {} }
}

pub fn disc([x, y]: Point, radius: f64, fill: &str) -> Markup {
    html! { circle cx=(two_places(x)) cy=(two_places(y)) r=(two_places(radius)) fill=(fill) {} }
}

/// Words on a halo, so that they can be read over anything. The anchor is "start", "middle" or "end".
pub fn words([x, y]: Point, anchor: &str, size: f64, [color, halo]: [&str; 2], text: &str) -> Markup {
    // Replaces characters that XML cannot represent.
    let text = text.replace(|letter: char| letter.is_control() || matches!(letter, '\u{fffe}' | '\u{ffff}'), " ");
    html! {
        text x=(two_places(x)) y=(two_places(y)) text-anchor=(anchor) font-size=(size) fill=(color) stroke=(halo)
            stroke-width=(size / 4.0) stroke-linejoin="round" paint-order="stroke" { (text) }
    }
}

pub fn sheet([width, height]: Point, ground: &str, contents: Markup) -> Markup {
    html! {
        svg xmlns="http://www.w3.org/2000/svg" width=(width) height=(height) viewBox=(format!("0 0 {width} {height}"))
            font-family="Lato, Helvetica, Arial, sans-serif" {
            rect width=(width) height=(height) fill=(ground) {}
            (contents)
        }
    }
}

/// The first of 10, 20, 50, 100 and so on that is at least this.
pub fn round_feet(least: f64) -> f64 {
    let steps = (1..).flat_map(|power| [1.0, 2.0, 5.0].map(|times| times * 10_f64.powi(power)));
    steps.take(30).find(|step| *step >= least).unwrap_or(least)
}

/// The built-in face, so that a picture is the same on every machine, and the system's only for letters that it lacks.
#[derive(Default)]
struct Faces {
    /// Each is known by its id plus 1.
    of_the_system: Mutex<Vec<SystemFont>>,
}

impl usvg::FontResolver for Faces {
    fn select_font(&self, _: &usvg::Font) -> Option<usvg::FontKey> {
        Some(usvg::FontKey(0))
    }

    fn select_fallback(&self, letter: char, _: &usvg::Font, tried: &[usvg::FontKey]) -> Option<usvg::FontKey> {
        let font = fonts::of_the_system_with(letter)?;
        self.of_the_system.lock().ok()?.push(font);
        Some(usvg::FontKey(font.id as u64 + 1)).filter(|key| !tried.contains(key))
    }

    fn load(&self, key: usvg::FontKey) -> Option<usvg::FontData> {
        Some(match self.of_the_system.lock().ok()?.iter().find(|font| font.id as u64 + 1 == key.0) {
            Some(font) => usvg::FontData::new(font.file, font.index),
            None => usvg::FontData::new(shiftboss_assets::fonts::LATO_REGULAR, 0),
        })
    }
}

pub fn png(svg: &str, scale: f32) -> Result<Vec<u8>, Fault> {
    let faces = Faces::default();
    let resolvers = usvg::Resolvers { font: &faces, ..Default::default() };
    let undrawn = |why: &dyn std::fmt::Display| Fault::new(format!("the picture cannot be drawn: {why}"));
    let tree = usvg::Tree::from_str(svg, &Default::default(), &resolvers).map_err(|why| undrawn(&why))?;
    let [width, height] = [tree.size().width(), tree.size().height()].map(|side| (side * scale).round() as u32);
    let mut picture = tiny_skia::Pixmap::new(width, height).ok_or_else(|| undrawn(&"it has no size"))?;
    resvg::render(&tree, tiny_skia::Transform::from_scale(scale, scale), &mut picture.as_mut());
    picture.encode_png().map_err(|why| undrawn(&why))
}

/// A note as it is written on a map. The report has the whole of it.
pub fn in_brief(text: &str) -> String {
    const MOST_CHARS: usize = 36;
    let mut brief: String = text.chars().take(MOST_CHARS).collect();
    brief.extend((brief.len() < text.len()).then_some('…'));
    format!("“{brief}”")
}
