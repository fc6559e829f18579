//! For the window tests. With `SHIFTBOSS_PROBE` set, that file holds the words on screen and where they are.

use crate::scene::diorama::Diorama;
use crate::scene::rig::Rig;
use bevy::prelude::*;
use bevy::window::PrimaryWindow;
use bevy_egui::egui::{self, Shape};
use bevy_egui::{EguiFullOutput, EguiPostUpdateSet, PrimaryEguiContext};
use serde::Serialize;
use serde_json::json;

/// Receives each frame's description of the screen.
#[derive(Resource)]
struct Probe(Box<dyn Fn(String) -> std::io::Result<()> + Send + Sync>);

#[cfg(not(target_family = "wasm"))]
fn asked_for() -> Option<Probe> {
    let path = std::path::PathBuf::from(std::env::var_os("SHIFTBOSS_PROBE")?);
    let draft = path.with_extension("draft");
    Some(Probe(Box::new(move |seen| std::fs::write(&draft, seen).and_then(|()| std::fs::rename(&draft, &path)))))
}

#[cfg(target_family = "wasm")]
fn asked_for() -> Option<Probe> {
    let tell_the_page = |seen: String| {
        shiftboss_files::page::probe(&seen);
        Ok(())
    };
    shiftboss_files::page::is_probed().then(|| Probe(Box::new(tell_the_page)))
}

pub fn plugin(app: &mut App) {
    if let Some(probe) = asked_for() {
        let write = write_what_is_seen.after(EguiPostUpdateSet::EndPass).before(EguiPostUpdateSet::ProcessOutput);
        app.insert_resource(probe).add_systems(PostUpdate, write);
    }
}

/// A piece of text that is on screen, with its middle and its size in pixels.
#[derive(Serialize)]
pub struct Words {
    pub text: String,
    pub x: i32,
    pub y: i32,
    size: f32,
}

fn gather(shape: &Shape, clip: egui::Rect, scale: f32, words: &mut Vec<Words>) {
    match shape {
        Shape::Vec(shapes) => shapes.iter().for_each(|shape| gather(shape, clip, scale, words)),
        Shape::Text(text) if clip.contains(shape.visual_bounding_rect().center()) => {
            let at = shape.visual_bounding_rect().center() * scale;
            let sizes = text.galley.job.sections.iter().map(|section| section.format.font_id.size * scale);
            let size = sizes.reduce(f32::min).unwrap_or_default();
            words.push(Words { text: text.galley.text().into(), x: at.x as i32, y: at.y as i32, size });
        }
        _ => {}
    }
}

/// In the order that they were drawn.
pub fn words_in(output: &egui::FullOutput) -> Vec<Words> {
    let mut words = Vec::new();
    output.shapes.iter().for_each(|shape| gather(&shape.shape, shape.clip_rect, output.pixels_per_point, &mut words));
    words
}

fn write_what_is_seen(
    probe: Res<Probe>,
    window: Single<&Window, With<PrimaryWindow>>,
    camera: Single<(&EguiFullOutput, &Diorama, &Rig), With<PrimaryEguiContext>>,
    players_camera: Option<Single<(&EguiFullOutput, &Rig), Without<PrimaryEguiContext>>>,
    mut context: Single<&mut bevy_egui::EguiContext, With<PrimaryEguiContext>>,
    mut frame: Local<u64>,
) -> Result {
    let (EguiFullOutput(Some(output)), diorama, rig) = *camera else { return Ok(()) };
    let on_screen = |output, rig: &Rig| json!({ "words": words_in(output), "eye": rig.now.eye().to_array() });
    let mut seen = on_screen(output, rig);
    seen["players"] = players_camera.and_then(|camera| Some(on_screen(camera.0.0.as_ref()?, camera.1))).into();
    let pixel = |point| Some((rig.project(point)? * window.physical_size().as_vec2()).as_ivec2().to_array());
    let figures: Vec<_> = diorama.figures.iter().filter_map(|(_, at)| pixel(*at)).collect();
    let focused = crate::ui::input::focused(context.get_mut()).map(|it| it.rect.center() * output.pixels_per_point);
    seen["focus"] = json!(focused.map(|at| [at.x as i32, at.y as i32]));
    *frame += 1;
    (seen["frame"], seen["figures"]) = (json!(*frame), json!(figures));
    Ok((probe.0)(seen.to_string())?)
}
