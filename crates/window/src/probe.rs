//! For the window tests. With `SHIFTBOSS_PROBE` set, that file holds the words on screen and where they are.

use crate::scene::diorama::Diorama;
use crate::scene::rig::Rig;
use crate::ui::painted_text::{PaintedText, painted_in};
use bevy::prelude::*;
use bevy::window::PrimaryWindow;
use bevy_egui::egui;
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
        // For the booth's soak, which plays a day's games in minutes.
        if let Some(speed) = std::env::var("SHIFTBOSS_SPEED").ok().and_then(|speed| speed.parse().ok()) {
            app.world_mut().resource_mut::<Time<Virtual>>().set_relative_speed(speed);
        }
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

/// In the order that they were drawn.
pub fn words_in(output: &egui::FullOutput) -> Vec<Words> {
    let scale = output.pixels_per_point;
    let words = |painted: PaintedText| {
        let (at, sections) = (painted.rect.center() * scale, &painted.galley.job.sections);
        let size =
            sections.iter().map(|section| section.format.font_id.size * scale).reduce(f32::min).unwrap_or_default();
        Words { text: painted.text().into(), x: at.x as i32, y: at.y as i32, size }
    };
    painted_in(&output.shapes)
        .into_iter()
        .filter(|painted| painted.clip.contains(painted.rect.center()))
        .map(words)
        .collect()
}

/// What would trouble someone with a phone: type under 14 pixels, a target under 44, words past the screen's side, or talk of keys.
pub fn unfit_for_a_phone(context: &egui::Context, output: &egui::FullOutput) -> Vec<String> {
    let (screen, zoom) = (context.viewport_rect().expand(1.0), context.zoom_factor());
    let (painted, mut faults) = (painted_in(&output.shapes), Vec::new());
    for words in painted.iter().filter(|words| !words.text().trim().is_empty()) {
        let is_small = words.galley.job.sections.iter().any(|section| section.format.font_id.size * zoom < 14.0);
        // What has a clip of its own, such as the scene or a row that slides, is meant to go past the edge.
        let is_cut = (words.rect.left() < screen.left() || words.rect.right() > screen.right())
            && words.clip.intersects(words.rect)
            && words.galley.job.wrap.max_width.is_finite();
        let is_of_keys = ["press N", "ress Space", "Click", "Ctrl", "Enter ", "Esc ", "(Esc"]
            .iter()
            .any(|key| words.text().contains(key));
        let found = [(is_small, "small type"), (is_cut, "cut off"), (is_of_keys, "not for a finger")];
        faults.extend(
            found.into_iter().filter(|(is_so, _)| *is_so).map(|(_, fault)| format!("{fault}: {}", words.text())),
        );
    }
    let widgets: Vec<_> =
        context.viewport(|window| window.prev_pass.widgets.layers().flat_map(|(_, all)| all.to_vec()).collect());
    for widget in
        widgets.iter().filter(|widget| widget.sense.senses_click() && widget.enabled && widget.rect.is_positive())
    {
        let label =
            || painted.iter().rfind(|words| widget.rect.contains(words.rect.center())).map_or("", |words| words.text());
        let is_a_scroll_bar = widget.sense.senses_drag() && widget.rect.width() < 14.0;
        if (widget.rect.size() * zoom).min_elem() < 44.0 && !is_a_scroll_bar {
            faults.push(format!("small target, {:?}: {}", widget.rect.size() * zoom, label()));
        }
        // The row of tabs slides along, and is meant to.
        let is_a_tab = (widget.rect.height() - crate::panels::common::drawer::TAB.y).abs() < 1.1;
        if widget.rect.right() > screen.right() && !is_a_tab {
            faults.push(format!("target past the side: {}", label()));
        }
    }
    faults
}

fn write_what_is_seen(
    probe: Res<Probe>,
    window: Single<&Window, With<PrimaryWindow>>,
    camera: Single<(&EguiFullOutput, &Diorama, &Rig), With<PrimaryEguiContext>>,
    players_camera: Option<Single<(&EguiFullOutput, &Rig), Without<PrimaryEguiContext>>>,
    mut context: Single<&mut bevy_egui::EguiContext, With<PrimaryEguiContext>>,
    (mut frame, booth): (Local<u64>, Option<Res<crate::screens::booth::Booth>>),
) -> Result {
    let (EguiFullOutput(Some(output)), diorama, rig) = *camera else { return Ok(()) };
    let on_screen = |output, rig: &Rig| json!({ "words": words_in(output), "eye": rig.now.eye().to_array() });
    let mut seen = on_screen(output, rig);
    seen["players"] = players_camera.and_then(|camera| Some(on_screen(camera.0.0.as_ref()?, camera.1))).into();
    let pixel = |point| Some((rig.project(point)? * window.physical_size().as_vec2()).as_ivec2().to_array());
    let figures: Vec<_> = diorama.figures.iter().filter_map(|(_, at)| pixel(*at)).collect();
    let focused = crate::ui::input::focused(context.get_mut()).map(|it| it.rect.center() * output.pixels_per_point);
    seen["focus"] = json!(focused.map(|at| [at.x as i32, at.y as i32]));
    seen["unfit_for_a_phone"] = json!(unfit_for_a_phone(context.get_mut(), output));
    seen["qr_code"] = json!(booth.and_then(|booth| booth.link()));
    *frame += 1;
    (seen["frame"], seen["figures"]) = (json!(*frame), json!(figures));
    Ok((probe.0)(seen.to_string())?)
}
