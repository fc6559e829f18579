//! A picture of the DM's own map, laid on the scene to be traced. It is no part of the sheet.

use crate::panels::common::stage::{SceneArea, Sight, move_the_camera};
use crate::panels::pen::figure_box;
use crate::panels::pen::pointing::in_a_plane;
use crate::scene::diorama::Diorama;
use crate::scene::rig::{Outlook, Rig};
use crate::ui::picker::Picker;
use crate::ui::theme::WATER;
use crate::ui::widgets::{Reckoned, Widgets, icon};
use bevy::math::{Vec3, vec3};
use bevy_egui::egui::epaint::Vertex;
use bevy_egui::egui::{
    Button, Color32, ColorImage, Mesh, PointerButton, Response, TextureHandle, TextureOptions, Ui, pos2,
};
use image::{DynamicImage, ImageDecoder, ImageReader, ImageResult, Limits};
use shiftboss_files::{Fault, read_up_to};
use shiftboss_game::views::Levels;
use std::io::Cursor;
use std::path::Path;

const MOST_BYTES: usize = 30_000_000;
const MOST_PIXELS_A_SIDE: u32 = 10_000;
/// A larger picture is shrunk to this, which every graphics card can hold.
const PIXELS_A_SIDE: u32 = 1600;
/// It is drawn in this many tiles each way, so that it keeps its perspective.
const TILES: u32 = 12;

struct Picture {
    ink: TextureHandle,
    /// Where its middle is in the scene. It is drawn at the height of the level that is shown.
    middle: Vec3,
    width_ft: f64,
}

#[derive(Default)]
pub struct Tracing {
    picker: Picker,
    picture: Option<Picture>,
    /// Whether a drag moves the picture.
    is_moving: bool,
    fault: Option<Fault>,
}

/// The right way up, as a camera has marked it.
fn decode(bytes: &[u8]) -> ImageResult<DynamicImage> {
    let (mut reader, mut limits) = (ImageReader::new(Cursor::new(bytes)).with_guessed_format()?, Limits::default());
    (limits.max_image_width, limits.max_image_height) = (Some(MOST_PIXELS_A_SIDE), Some(MOST_PIXELS_A_SIDE));
    reader.limits(limits);
    let mut decoder = reader.into_decoder()?;
    let (orientation, mut picture) = (decoder.orientation()?, DynamicImage::from_decoder(decoder)?);
    if picture.width().max(picture.height()) > PIXELS_A_SIDE {
        picture = picture.thumbnail(PIXELS_A_SIDE, PIXELS_A_SIDE);
    }
    picture.apply_orientation(orientation);
    Ok(picture)
}

/// Only what is drawn on the paper: each pixel is as opaque as it is unlike the picture's usual shade.
fn ink_of(picture: DynamicImage) -> ColorImage {
    let picture = picture.into_luma_alpha8();
    let on_white = |[shade, alpha]: [u8; 2]| 255 - (u16::from(255 - shade) * u16::from(alpha) / 255) as u8;
    let shades: Vec<_> = picture.pixels().map(|pixel| on_white(pixel.0)).collect();
    let paper = *shades.clone().select_nth_unstable(shades.len() / 2).1;
    let ink = shades
        .iter()
        .map(|shade| Color32::from_white_alpha(shade.abs_diff(paper).saturating_sub(14).saturating_mul(2)));
    ColorImage::new([picture.width() as usize, picture.height() as usize], ink.collect())
}

fn read(path: &Path) -> Result<ColorImage, Fault> {
    let (bytes, remedy) =
        (read_up_to(path, MOST_BYTES)?, "Use a PNG or a JPEG of at most 30 MB, and 10,000 pixels a side.");
    if bytes.len() > MOST_BYTES {
        return Err(Fault::of(path, "is too large").remedy(remedy));
    }
    decode(&bytes).map(ink_of).map_err(|why| Fault::of(path, format!("cannot be shown: {why}")).remedy(remedy))
}

fn height_on_show(sight: Sight) -> f32 {
    let levels = Levels::of(sight.diorama.mine());
    levels.height_ft(sight.rig.slice.level(&levels).unwrap_or(0)) as f32
}

impl Tracing {
    pub fn offer(&mut self, ui: &mut Ui, rig: &mut Rig) {
        if ui
            .button(format!("{} Trace a picture…", icon::IMAGE))
            .on_hover_text("A scan or a photograph of your own map, with north at the top")
            .clicked()
        {
            self.picker.ask_to_open(
                "Open a picture to trace",
                "Pictures",
                &["png", "jpg", "jpeg", "PNG", "JPG", "JPEG"],
            );
        }
        if let Some(path) = self.picker.show(ui.ctx()) {
            let lay = |ink| Picture {
                ink: ui.ctx().load_texture("tracing", ink, TextureOptions::NEAREST),
                middle: rig.now.focus,
                width_ft: 300.0,
            };
            self.fault = read(&path).map(|ink| self.picture = Some(lay(ink))).err();
            if self.fault.is_none() {
                rig.look(Outlook::Plan);
            }
        }
        if let Some(picture) = &mut self.picture {
            figure_box(ui, &mut picture.width_ft, " ft across", 20.0..=20_000.0);
            self.is_moving ^= ui
                .add(Button::new("Move it").selected(self.is_moving))
                .on_hover_text("Drag it until it lies true, then click this again")
                .clicked();
            self.picture.take_if(|_| ui.button(icon::X).named("Take the picture away").clicked());
        }
    }

    pub fn tell_what_is_wrong(&self, ui: &mut Ui) {
        self.fault.iter().for_each(|fault| ui.warning(fault));
    }

    /// Returns whether the pointer is the picture's, and so not the pen's.
    pub fn take_the_pointer(
        &mut self,
        ui: &Ui,
        response: &Response,
        (diorama, rig, stage): (&Diorama, &mut Rig, SceneArea),
    ) -> bool {
        let Some(picture) = self.picture.as_mut().filter(|_| self.is_moving) else { return false };
        let (sight, is_dragged) = (Sight { diorama, rig, stage }, response.dragged_by(PointerButton::Primary));
        if let Some(pointer) = response.interact_pointer_pos().filter(|_| is_dragged) {
            let on_the_paper = |at| in_a_plane(sight, at, Vec3::Y * height_on_show(sight), Vec3::Y);
            picture.middle += on_the_paper(pointer) - on_the_paper(pointer - response.drag_delta());
        }
        move_the_camera(ui, response, stage, rig, !is_dragged);
        true
    }

    pub fn draw(&self, ui: &Ui, sight: Sight) -> Option<()> {
        let picture = self.picture.as_ref()?;
        let (middle, width) = (picture.middle.with_y(height_on_show(sight)), picture.width_ft as f32);
        let mut mesh = Mesh::with_texture(picture.ink.id());
        for (row, column) in (0..=TILES).flat_map(|row| (0..=TILES).map(move |column| (row, column))) {
            let uv = pos2(column as f32, row as f32) / TILES as f32;
            let place = middle + vec3(uv.x - 0.5, 0.0, (uv.y - 0.5) / picture.ink.aspect_ratio()) * width;
            mesh.vertices.push(Vertex {
                pos: sight.stage.project(sight.rig, place)?,
                uv,
                color: WATER.gamma_multiply(0.75),
            });
            let nth = row * (TILES + 1) + column;
            if row < TILES && column < TILES {
                mesh.indices.extend([0, 1, TILES + 1, 1, TILES + 2, TILES + 1].map(|offset| nth + offset));
            }
        }
        ui.painter_at(sight.stage.rect).add(mesh);
        Some(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use image::{GrayImage, Luma};

    fn read_from(name: &str, write: impl FnOnce(&Path)) -> Result<ColorImage, Fault> {
        let folder = tempfile::tempdir().unwrap();
        write(&folder.path().join(name));
        read(&folder.path().join(name))
    }

    #[test]
    fn a_line_is_kept_and_its_paper_is_not_whichever_is_the_darker() {
        for (name, paper, line) in [("map.png", 240, 20), ("map.jpg", 200, 40), ("night.png", 10, 250)] {
            let map = GrayImage::from_fn(3200, 64, |x, _| Luma([if (1600..1680).contains(&x) { line } else { paper }]));
            let ink = read_from(name, |path| map.save(path).unwrap()).unwrap();
            assert_eq!((ink.size, ink[(820, 9)].a(), ink[(100, 9)].a()), ([1600, 32], 255, 0), "{name}");
        }
    }

    #[test]
    fn what_is_no_picture_or_too_large_a_one_is_refused_by_name() {
        let text = read_from("notes.png", |path| std::fs::write(path, "not a picture").unwrap());
        let wide = read_from("wide.png", |path| GrayImage::new(10_001, 1).save(path).unwrap());
        assert!(
            text.unwrap_err().to_string().contains("notes.png")
                && wide.unwrap_err().to_string().contains("10,000 pixels")
        );
    }
}
