//! Crops the scene to the part of the window that no panel covers. The clear colour matches the panels, so they need no
//! fill. On a software renderer that saves drawing both the hidden scene and the fill.

use crate::scene::rig::Rig;
use bevy::camera::{SubCameraView, Viewport};
use bevy::core_pipeline::{Core3d, Core3dSystems};
use bevy::prelude::*;
use bevy::render::camera::ExtractedCamera;
use bevy::render::renderer::CurrentView;
use bevy::render::sync_world::RenderEntity;
use bevy::render::{Extract, RenderApp};

/// A viewport for the main pass only, since egui draws through the same camera.
#[derive(Component)]
struct Crop(Option<Viewport>);

/// How much of the window has no scene, at these sides. At the right it ends with the stage.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Margins {
    pub left: f32,
    pub top: f32,
    pub bottom: f32,
}

pub fn plugin(app: &mut App) {
    use Core3dSystems::{EarlyPostProcess, MainPass, Prepass};
    app.sub_app_mut(RenderApp)
        .add_systems(ExtractSchedule, extract)
        .add_systems(Core3d, (swap.after(Prepass).before(MainPass), swap.after(MainPass).before(EarlyPostProcess)));
}

impl Rig {
    /// Asks that the next frame draw no scene in these shares of the window. Returns whether this frame draws none.
    pub fn request_crop(&mut self, margins: Margins) -> bool {
        self.next_margins = margins;
        self.margins == margins
    }

    pub(super) fn crop(&mut self, full_size: UVec2) -> SubCameraView {
        self.margins = std::mem::take(&mut self.next_margins);
        let (from, whole) = (self.first_pixel(full_size), full_size.as_vec2());
        let to =
            (vec2(self.stage.max.x, 1.0 - self.margins.bottom) * whole).round().as_uvec2().clamp(from + 1, full_size);
        // The picture's centre is moved to the stage's, so that panels need no camera of their own.
        let offset = (Vec2::splat(0.5) - self.stage.center()) * whole + from.as_vec2();
        SubCameraView { full_size, offset, size: to - from }
    }

    fn first_pixel(&self, full_size: UVec2) -> UVec2 {
        (vec2(self.margins.left, self.margins.top) * full_size.as_vec2()).round().as_uvec2().min(full_size - 1)
    }
}

fn extract(mut commands: Commands, cameras: Extract<Query<(RenderEntity, &Camera, Option<&Rig>)>>) {
    for (entity, camera, rig) in &cameras {
        commands.entity(entity).insert(Crop(camera.sub_camera_view.zip(rig).map(|(view, rig)| Viewport {
            physical_position: rig.first_pixel(view.full_size),
            physical_size: view.size,
            ..default()
        })));
    }
}

fn swap(view: Res<CurrentView>, mut cameras: Query<(&mut ExtractedCamera, &mut Crop)>) {
    if let Ok((mut camera, mut crop)) = cameras.get_mut(view.0) {
        std::mem::swap(&mut camera.viewport, &mut crop.0);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_scene_keeps_clear_of_a_panel_from_the_frame_after_it_asks_until_it_stops_asking() {
        let (mut rig, window) = (Rig::on_stage(Rect::new(0.25, 0.125, 0.75, 1.0)), uvec2(1280, 720));
        let margins = Margins { left: 0.25, top: 0.125, bottom: 0.25 };
        assert!(!rig.request_crop(margins));
        assert_eq!(rig.crop(window).size, uvec2(640, 450));
        assert!(rig.request_crop(margins));
        assert_eq!(rig.crop(window).offset, vec2(320.0, 45.0));
        assert_eq!(rig.crop(window).size, uvec2(960, 720));
    }

    #[test]
    fn a_window_too_small_for_its_panels_still_has_a_pixel_of_scene() {
        let mut rig = Rig::on_stage(Rect::new(0.0, 0.0, 0.2, 1.0));
        rig.request_crop(Margins { left: 3.0, top: 2.0, bottom: 2.0 });
        assert_eq!(rig.crop(uvec2(100, 30)).size, UVec2::ONE);
    }
}
