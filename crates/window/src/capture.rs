//! `shiftboss screenshot`: holds time still, waits until everything can be drawn, and writes the picture.

use crate::failure::Failure;
use crate::scene::Drawing;
use crate::scene::diorama::Diorama;
use crate::scene::diorama::collapse::Collapse;
use crate::scene::diorama::surge::Surge;
use crate::scene::rig::{Aim, Outlook, Rig};
use crate::scene::walk::Walker;
use crate::screen_state::Screen;
use crate::screens::play::Bare;
use crate::session::replay::Replay;
use crate::session::{Moment, Session};
use crate::settings::preferences::Preferences;
use bevy::prelude::*;
use bevy::render::render_resource::{CachedPipeline, CachedPipelineState, PipelineCache, PipelineDescriptor};
use bevy::render::view::screenshot::{Screenshot, ScreenshotCaptured};
use bevy::render::{Render, RenderApp};
use shiftboss_files::picture::PictureSubject;
use shiftboss_files::settings::Level;
use shiftboss_files::{Fault, write_whole};
use shiftboss_game::views::FaceId;
use std::io::Cursor;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};

/// Panels take a few frames to find their sizes, and a mesh a few to ask for its pipeline.
const SETTLED_FRAMES: u32 = 8;

#[derive(Resource, Clone)]
pub struct Capture {
    pub out: PathBuf,
    pub subject: PictureSubject,
    pub is_bare: bool,
}

/// How many frames in a row have been drawn with no shader still compiling.
#[derive(Resource, Clone, Default)]
struct Settled(Arc<AtomicU32>);

impl Plugin for Capture {
    fn build(&self, app: &mut App) {
        let settled = Settled::default();
        app.world_mut().resource_mut::<Time<Virtual>>().pause();
        app.world_mut().resource_mut::<Preferences>().settings.quality = Some(Level::Glowing);
        let mut session = app.world_mut().resource_mut::<Session>();
        let known = session.view.known.clone();
        let just_fallen = known.falls.last().filter(|fall| {
            fall.shift == known.now && fall.claim == known.focus && self.subject == PictureSubject::Scene
        });
        session.map_is_open = self.subject == PictureSubject::Region;
        session.to_be_seen.take_if(|_| self.subject != PictureSubject::Scene);
        session.moments = just_fallen.copied().map(Moment::CaveIn).into_iter().collect();
        session.replay = Replay::of_the_next(&known, 0)
            .filter(|replay| replay.fight.claim == known.focus && self.subject == PictureSubject::Scene)
            .map(|replay| Replay { seconds: Replay::HEIGHT_SECONDS, ..replay });
        if self.is_bare {
            app.insert_resource(Bare);
        }
        app.insert_resource(self.clone())
            .insert_resource(settled.clone())
            .add_systems(Update, (set_capture_camera.before(Drawing), take_the_picture).run_if(in_state(Screen::Play)));
        app.sub_app_mut(RenderApp).insert_resource(settled).add_systems(Render, count_settled_frames);
    }
}

fn count_settled_frames(pipelines: Res<PipelineCache>, settled: Res<Settled>) {
    // Bevy queues compute shaders that it never builds.
    let draws =
        |pipeline: &&CachedPipeline| matches!(pipeline.descriptor, PipelineDescriptor::RenderPipelineDescriptor(_));
    match pipelines.pipelines().filter(draws).find(|pipeline| !matches!(pipeline.state, CachedPipelineState::Ok(_))) {
        Some(_) => settled.0.store(0, Ordering::Relaxed),
        None => _ = settled.0.fetch_add(1, Ordering::Relaxed),
    }
}

fn set_capture_camera(capture: Res<Capture>, camera: Single<(&mut Diorama, &mut Rig)>) {
    let (mut diorama, mut rig) = camera.into_inner();
    match capture.subject {
        PictureSubject::Scene | PictureSubject::Region => {}
        PictureSubject::Camp => rig.aim_at(Aim::CAMP),
        PictureSubject::Face => rig.aim_at(Aim::Face(FaceId::ONE)),
        PictureSubject::All => rig.aim_at(Aim::WholeMine),
        PictureSubject::Side => rig.look(Outlook::Side),
        PictureSubject::Plan => rig.look(Outlook::Plan),
        PictureSubject::Walk if rig.walker.is_none() => rig.walk(Walker::at_the_face(&diorama)),
        PictureSubject::Walk => {}
    }
    let surge = Surge::of(diorama.mine(), None).filter(|_| capture.subject == PictureSubject::Scene);
    diorama.surge = surge.map(|mut surge| {
        surge.seconds = Surge::HEIGHT_SECONDS;
        surge
    });
    if capture.is_bare {
        rig.stage = Rect::new(0.0, 0.0, 1.0, 1.0);
    }
    rig.cut_to_goal = true;
    if let Some(collapse) = &mut diorama.collapse {
        collapse.seconds = Collapse::HEIGHT_SECONDS;
    }
}

fn take_the_picture(mut commands: Commands, settled: Res<Settled>, mut frames: Local<u32>, mut taken: Local<bool>) {
    *frames += 1;
    if !*taken && settled.0.load(Ordering::Relaxed).min(*frames) >= SETTLED_FRAMES {
        *taken = true;
        commands.spawn(Screenshot::primary_window()).observe(write_the_picture);
    }
}

fn write_the_picture(
    captured: On<ScreenshotCaptured>,
    capture: Res<Capture>,
    failure: Res<Failure>,
    mut exit: MessageWriter<AppExit>,
) {
    let write = || {
        let picture = captured.image.clone().try_into_dynamic().map_err(Fault::new)?;
        let mut png = Cursor::new(Vec::new());
        let format = ImageFormat::Png.as_image_crate_format().expect("PNG is built in");
        picture.to_rgb8().write_to(&mut png, format).map_err(Fault::new)?;
        write_whole(&capture.out, png.get_ref())
    };
    match write() {
        Ok(()) => _ = exit.write(AppExit::Success),
        Err(fault) => failure.stop(fault, &mut exit),
    }
}
