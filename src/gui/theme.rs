//! Dark stone and parchment, with lamplight as the one accent.

use super::assets::{Artwork, Typeface};
use super::preferences::Preferences;
use super::screens::Screen;
use bevy::prelude::{App, Assets, OnEnter, OnExit, Res, Single, Update, Window, With};
use bevy::window::PrimaryWindow;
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
/// What only the DM can see.
pub const GHOST: Color32 = hex(0xb9a5ff);
pub const WATER: Color32 = hex(0x6cb8f5);
pub const TIMBER: Color32 = hex(0xb9834b);

pub const HEADING: f32 = 22.0;

pub fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Screen::Loaded), dress_the_main_window).add_systems(Update, scale_with_the_window);
    let ring_the_focus = |mut context: Single<&mut EguiContext, With<PrimaryEguiContext>>| {
        super::widgets::show_the_focus(context.get_mut())
    };
    app.add_systems(bevy_egui::EguiPrimaryContextPass, ring_the_focus)
        .add_systems(OnEnter(Screen::Booth), draw_letters_between_pixels::<false>)
        .add_systems(OnExit(Screen::Booth), draw_letters_between_pixels::<true>);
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

fn dress_the_main_window(
    mut context: Single<&mut EguiContext, With<PrimaryEguiContext>>,
    artwork: Res<Artwork>,
    typefaces: Res<Assets<Typeface>>,
) {
    dress(context.get_mut(), &artwork, &typefaces);
}

pub fn dress(context: &egui::Context, artwork: &Artwork, typefaces: &Assets<Typeface>) {
    let mut fonts = egui::FontDefinitions::empty();
    let icons = egui::FontData::from_static(egui_phosphor::Variant::Regular.font_bytes());
    fonts.font_data.insert("icons".into(), icons.into());
    let faces = [
        ("text", &artwork.text, FontFamily::Proportional),
        ("text", &artwork.text, FontFamily::Monospace),
        ("bold", &artwork.bold, bold(0.0).family),
        ("display", &artwork.display, display(0.0).family),
    ];
    for (name, handle, family) in faces {
        let Typeface(bytes) = typefaces.get(handle).expect("the loading state has waited for it");
        // These faces sit high in their line, beside the icons.
        let lower = egui::FontTweak { y_offset_factor: 0.06, ..Default::default() };
        fonts.font_data.insert(name.into(), egui::FontData::from_owned(bytes.clone()).tweak(lower).into());
        fonts.families.insert(family, vec![name.into(), "icons".into(), "text".into()]);
    }

    context.set_fonts(fonts);
    context.options_mut(|options| options.zoom_with_keyboard = false);
    // They would be scaled out of the font texture, which is read unfiltered.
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
        style.spacing.button_padding = vec2(9.0, 4.0);
        style.spacing.interact_size = vec2(28.0, 26.0);
        style.spacing.menu_margin = Margin::same(8);
        style.spacing.icon_width = 17.0;
        style.spacing.combo_height = 480.0;
        style.spacing.tooltip_width = 300.0;
        style.spacing.scroll.dormant_handle_opacity = 0.35;
        style.interaction.selectable_labels = false;
        style.interaction.tooltip_delay = 0.3;
        style.animation_time = 0.0;
    });
}

/// That evens out small text, but keeps four pictures of each letter. With the booth's large ones, the font texture would
/// go on doubling long after the booth had opened.
fn draw_letters_between_pixels<const ON: bool>(mut context: Single<&mut EguiContext, With<PrimaryEguiContext>>) {
    context.get_mut().all_styles_mut(|style| style.visuals.text_options.subpixel_binning = ON);
}

/// The players' view, the booth and the bench are laid out for 960 × 540, and grow in full with the window, to be read from across a room.
pub fn zoom_for_a_room(window: &Window) -> f32 {
    ((window.width() / 960.0).min(window.height() / 540.0) * 8.0).floor().max(2.0) / 8.0
}

/// The panels are laid out for 1280 × 720, and keep most of their share of a larger window.
fn scale_with_the_window(
    mut context: Single<&mut EguiContext, With<PrimaryEguiContext>>,
    window: Single<&Window, With<PrimaryWindow>>,
    (audience, preferences): (Res<super::audience::Audience>, Res<Preferences>),
    screen: Res<bevy::prelude::State<Screen>>,
) {
    if audience.has_the_main_window || matches!(screen.get(), Screen::Booth | Screen::Bench) {
        return context.get_mut().set_zoom_factor(zoom_for_a_room(&window));
    }
    let fit = (window.width() / 1280.0).min(window.height() / 720.0).max(0.25);
    let zoom = if fit > 1.0 { (fit.powf(0.8) * 8.0).floor() / 8.0 } else { fit };
    // Past this the panels would not fit, whatever was asked for.
    let most = (window.width() / 1110.0).min(window.height() / 630.0).max(zoom);
    context.get_mut().set_zoom_factor((zoom * preferences.settings.interface_percent as f32 / 100.0).min(most));
}
