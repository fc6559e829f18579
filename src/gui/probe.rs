//! For the window tests. With `SHIFTBOSS_PROBE` set, that file holds the words on screen and where they are.

use super::scene::Diorama;
use super::scene::rig::Rig;
use bevy::prelude::*;
use bevy::window::PrimaryWindow;
use bevy_egui::egui::{self, Shape};
use bevy_egui::{EguiFullOutput, EguiPostUpdateSet, PrimaryEguiContext};
use serde_json::{Value, json};

/// Takes each frame's account of the screen.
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
        crate::page::probe(&seen);
        Ok(())
    };
    crate::page::is_probed().then(|| Probe(Box::new(tell_the_page)))
}

pub fn plugin(app: &mut App) {
    if let Some(probe) = asked_for() {
        let write = write_what_is_seen.after(EguiPostUpdateSet::EndPass).before(EguiPostUpdateSet::ProcessOutput);
        app.insert_resource(probe).add_systems(PostUpdate, write);
    }
}

fn gather(shape: &Shape, clip: egui::Rect, scale: f32, words: &mut Vec<Value>) {
    match shape {
        Shape::Vec(shapes) => shapes.iter().for_each(|shape| gather(shape, clip, scale, words)),
        Shape::Text(text) if clip.contains(shape.visual_bounding_rect().center()) => {
            let at = shape.visual_bounding_rect().center() * scale;
            let sizes = text.galley.job.sections.iter().map(|section| section.format.font_id.size * scale);
            let size = sizes.reduce(f32::min).unwrap_or_default();
            words.push(json!({ "text": text.galley.text(), "x": at.x as i32, "y": at.y as i32, "size": size }));
        }
        _ => {}
    }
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
    let on_screen = |output: &egui::FullOutput, rig: &Rig| {
        let mut words = Vec::new();
        output
            .shapes
            .iter()
            .for_each(|shape| gather(&shape.shape, shape.clip_rect, output.pixels_per_point, &mut words));
        json!({ "words": words, "eye": rig.now.eye().to_array() })
    };
    let mut seen = on_screen(output, rig);
    seen["players"] = players_camera.and_then(|camera| Some(on_screen(camera.0.0.as_ref()?, camera.1))).into();
    let pixel = |point| Some((rig.project(point)? * window.physical_size().as_vec2()).as_ivec2().to_array());
    let figures: Vec<_> = diorama.figures.iter().filter_map(|(_, at)| pixel(*at)).collect();
    let focused = crate::gui::widgets::focused(context.get_mut()).map(|it| it.rect.center() * output.pixels_per_point);
    seen["focus"] = json!(focused.map(|at| [at.x as i32, at.y as i32]));
    *frame += 1;
    (seen["frame"], seen["figures"]) = (json!(*frame), json!(figures));
    Ok((probe.0)(seen.to_string())?)
}
