//! The size and settings of a window on the desktop.

use crate::IN_A_BROWSER;
use bevy::prelude::*;
use bevy::window::{PresentMode, WindowResizeConstraints, WindowResolution};

pub fn ordinary_window() -> Window {
    Window {
        title: "Shiftboss".into(),
        name: Some("shiftboss".into()),
        resize_constraints: if IN_A_BROWSER {
            default()
        } else {
            WindowResizeConstraints { min_width: 960.0, min_height: 540.0, ..default() }
        },
        canvas: Some("#game".into()),
        fit_canvas_to_parent: true,
        // The page decides which keys the browser keeps.
        prevent_default_event_handling: false,
        ..default()
    }
}

/// A window of exactly this many pixels, with no vsync.
pub fn fixed_window([width, height]: [u32; 2]) -> Window {
    Window {
        resolution: WindowResolution::new(width, height).with_scale_factor_override(1.0),
        resizable: false,
        present_mode: PresentMode::AutoNoVsync,
        ..ordinary_window()
    }
}
