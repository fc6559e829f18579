//! Dark stone and parchment, with lamplight as the one accent.

use crate::assets::{Artwork, Typeface};
use crate::screen_state::Screen;
use bevy::prelude::{App, Assets, OnEnter, OnExit, Res, Single, With};
use bevy_egui::egui::style::WidgetVisuals;
use bevy_egui::egui::{self, Color32, FontFamily, FontId, Frame, Margin, Shadow, Stroke, TextStyle, Visuals, vec2};
use bevy_egui::{EguiContext, PrimaryEguiContext};

const fn hex(rgb: u32) -> Color32 {
    Color32::from_rgb((rgb >> 16) as u8, (rgb >> 8) as u8, rgb as u8)
}

pub const STONE: Color32 = hex(0x191b22);
pub const SLAB: Color32 = hex(0x242731);
pub const HOLLOW: Color32 = hex(0x101218);
pub const EDGE: Color32 = hex(0x3c404e);
pub const CHALK: Color32 = hex(0xece5d3);
pub const DUST: Color32 = hex(0xa9a596);
pub const PARCHMENT: Color32 = hex(0xeadcbc);
pub const INK: Color32 = hex(0x2c2114);
pub const LAMP: Color32 = hex(0xf2b54b);
pub const EMBER: Color32 = hex(0xf08066);
pub const RUST: Color32 = hex(0x9c3120);
/// The colour of what only the DM can see.
pub const GHOST: Color32 = hex(0xb9a5ff);
pub const WATER: Color32 = hex(0x6cb8f5);
pub const TIMBER: Color32 = hex(0xb9834b);

pub const HEADING: f32 = 22.0;

pub fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Screen::Loaded), apply_theme_to_main_window);
    let ring_the_focus = |mut context: Single<&mut EguiContext, With<PrimaryEguiContext>>| {
        crate::ui::widgets::show_the_focus(context.get_mut())
    };
    app.add_systems(bevy_egui::EguiPrimaryContextPass, ring_the_focus)
        .add_systems(OnEnter(Screen::Booth), set_subpixel_text::<false>)
        .add_systems(OnExit(Screen::Booth), set_subpixel_text::<true>);
}

pub fn display(size: f32) -> FontId {
    FontId::new(size, FontFamily::Name("display".into()))
}

pub fn bold(size: f32) -> FontId {
    FontId::new(size, FontFamily::Name("bold".into()))
}

pub fn plain(size: f32) -> FontId {
    FontId::proportional(size)
}

pub fn families() -> [FontFamily; 4] {
    [FontFamily::Proportional, FontFamily::Monospace, bold(0.0).family, display(0.0).family]
}

/// The icons are letters of their own font, from Unicode's private range.
pub fn is_an_icon(letter: char) -> bool {
    ('\u{e000}'..='\u{f8ff}').contains(&letter)
}

pub fn stone() -> Frame {
    Frame::NONE.fill(STONE).stroke(Stroke::new(1.0, EDGE)).corner_radius(7).inner_margin(16)
}

pub fn slab() -> Frame {
    Frame::NONE.fill(SLAB).corner_radius(6).inner_margin(10)
}

pub fn parchment() -> Frame {
    Frame::NONE.fill(PARCHMENT).stroke(Stroke::new(1.0, hex(0x8a7248))).corner_radius(6).inner_margin(12)
}

/// The look of widgets on a ground of these colours: at rest, under the pointer, the edge, and the text.
fn widgets_in([rest, hover, edge, text]: [Color32; 4]) -> egui::style::Widgets {
    let look = |fill: Color32, edge: Color32| WidgetVisuals {
        bg_fill: fill,
        weak_bg_fill: fill,
        bg_stroke: Stroke::new(1.0, edge),
        corner_radius: 5.into(),
        fg_stroke: Stroke::new(1.5, text),
        expansion: 0.0,
    };
    egui::style::Widgets {
        noninteractive: look(rest, edge),
        inactive: look(rest, edge),
        hovered: look(hover, LAMP),
        active: look(hover, LAMP),
        open: look(hover, edge),
    }
}

fn on_stone() -> Visuals {
    Visuals {
        widgets: widgets_in([hex(0x2e323e), hex(0x3d4251), EDGE, CHALK]),
        selection: egui::style::Selection { bg_fill: LAMP, stroke: Stroke::new(1.0, INK) },
        weak_text_color: Some(DUST),
        panel_fill: STONE,
        window_fill: SLAB,
        window_stroke: Stroke::new(1.0, EDGE),
        window_shadow: Shadow::NONE,
        popup_shadow: Shadow::NONE,
        extreme_bg_color: HOLLOW,
        faint_bg_color: SLAB,
        error_fg_color: EMBER,
        hyperlink_color: LAMP,
        ..Visuals::dark()
    }
}

pub fn on_parchment() -> Visuals {
    Visuals {
        widgets: widgets_in([hex(0xdcc9a0), hex(0xf5ead0), hex(0xa88f60), INK]),
        weak_text_color: Some(hex(0x66553a)),
        extreme_bg_color: hex(0xf8f0dc),
        error_fg_color: RUST,
        hyperlink_color: hex(0x7a4a10),
        text_cursor: egui::style::TextCursorStyle { stroke: Stroke::new(2.0, INK), ..Default::default() },
        ..on_stone()
    }
}

fn apply_theme_to_main_window(
    mut context: Single<&mut EguiContext, With<PrimaryEguiContext>>,
    artwork: Res<Artwork>,
    typefaces: Res<Assets<Typeface>>,
) {
    apply_theme(context.get_mut(), artwork.fonts(&typefaces));
}

/// Applies the theme, given the three font files.
pub fn apply_theme(context: &egui::Context, [text_file, bold_file, display_file]: [&[u8]; 3]) {
    let mut fonts = egui::FontDefinitions::empty();
    let icons = egui::FontData::from_static(egui_phosphor::Variant::Regular.font_bytes());
    fonts.font_data.insert("icons".into(), icons.into());
    let faces = [("text", text_file), ("text", text_file), ("bold", bold_file), ("display", display_file)];
    for ((name, bytes), family) in faces.into_iter().zip(families()) {
        // These faces sit high in their line, beside the icons.
        let lower = egui::FontTweak { y_offset_factor: 0.06, ..Default::default() };
        fonts.font_data.insert(name.into(), egui::FontData::from_owned(bytes.to_vec()).tweak(lower).into());
        fonts.families.insert(family, vec![name.into(), "icons".into(), "text".into()]);
    }

    context.set_fonts(fonts);
    context.options_mut(|options| options.zoom_with_keyboard = false);
    // Prerasterised discs would look jagged when scaled, since the font texture is unfiltered.
    context.tessellation_options_mut(|options| options.prerasterized_discs = false);
    context.all_styles_mut(|style| {
        style.visuals = on_stone();
        style.text_styles = [
            (TextStyle::Small, plain(12.5)),
            (TextStyle::Body, plain(14.5)),
            (TextStyle::Button, plain(14.5)),
            (TextStyle::Monospace, plain(14.5)),
            (TextStyle::Heading, display(HEADING)),
        ]
        .into();
        style.spacing.item_spacing = vec2(7.0, 6.0);
        style.spacing.menu_margin = Margin::same(8);
        style.spacing.combo_height = 480.0;
        style.spacing.tooltip_width = 300.0;
        style.spacing.scroll.dormant_handle_opacity = 0.35;
        style.interaction.selectable_labels = false;
        style.interaction.tooltip_delay = 0.3;
        style.animation_time = 0.0;
    });
    crate::ui::phone::size_the_targets(context);
}

/// Sets subpixel text positioning. It evens out small text but caches four images of each glyph, so it is off in the
/// booth, whose large glyphs would keep doubling the font texture.
fn set_subpixel_text<const ON: bool>(mut context: Single<&mut EguiContext, With<PrimaryEguiContext>>) {
    context.get_mut().all_styles_mut(|style| style.visuals.text_options.subpixel_binning = ON);
}
