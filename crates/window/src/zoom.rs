//! Scales the panels with the window.

use crate::screen_state::Screen;
use crate::settings::preferences::Preferences;
use crate::ui::phone;
use bevy::prelude::{App, Res, Single, Update, Window, With};
use bevy::window::PrimaryWindow;
use bevy_egui::{EguiContext, PrimaryEguiContext};

pub fn plugin(app: &mut App) {
    app.add_systems(Update, scale_with_the_window);
}

/// The players' view, the booth and the bench are laid out for 960 × 540, and grow in full with the window, to be read from across a room.
pub fn presentation_zoom(window: &Window) -> f32 {
    ((window.width() / 960.0).min(window.height() / 540.0) * 8.0).floor().max(2.0) / 8.0
}

/// The panels are laid out for 1280 × 720, and keep most of their share of a larger window.
fn scale_with_the_window(
    mut context: Single<&mut EguiContext, With<PrimaryEguiContext>>,
    window: Single<&Window, With<PrimaryWindow>>,
    (audience, preferences): (Res<crate::audience::Audience>, Res<Preferences>),
    screen: Res<bevy::prelude::State<Screen>>,
) {
    if phone::fit_to(context.get_mut(), window.size().to_array()) {
        return context.get_mut().set_zoom_factor(
            phone::ZOOM
                * (preferences.settings.interface_percent as f32 / 100.0).clamp(1.0, (window.width() / 360.0).max(1.0)),
        );
    }
    if audience.has_the_main_window || matches!(screen.get(), Screen::Booth | Screen::Bench) {
        return context.get_mut().set_zoom_factor(presentation_zoom(&window));
    }
    let fit = (window.width() / 1280.0).min(window.height() / 720.0).max(0.25);
    let zoom = if fit > 1.0 { (fit.powf(0.8) * 8.0).floor() / 8.0 } else { fit };
    // Past this the panels would not fit, whatever was asked for.
    let most = (window.width() / 1110.0).min(window.height() / 630.0).max(zoom);
    context.get_mut().set_zoom_factor((zoom * preferences.settings.interface_percent as f32 / 100.0).min(most));
}
