//! What the players are shown, in a window of their own or in the DM's. Nothing in here is ever given a secret.

pub mod overlay;
mod reel;
mod window;

pub use reel::Reel;

use super::scene::rig::{Aim, Pose, Rig};
use super::scene::{self, Diorama, Drawing};
use super::session::Session;
use crate::game::PlayersView;
use crate::sim::claim::ClaimId;
use bevy::prelude::*;
use std::sync::Arc;

pub fn plugin(app: &mut App) {
    app.init_resource::<Audience>()
        .add_plugins(window::plugin)
        .configure_sets(Update, Choosing.before(Drawing))
        .add_systems(Update, choose_what_is_shown.in_set(Choosing));
}

/// After the game has moved on, and before any scene follows it.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub struct Choosing;

#[derive(Resource, Default)]
pub struct Audience {
    pub has_a_window: bool,
    pub fills_the_screen: bool,
    /// With only one screen, the DM's window shows their view in place of his.
    pub has_the_main_window: bool,
    pub blacked_out: bool,
    pub frozen: Option<Arc<PlayersView>>,
    pub reel: Option<Reel>,
    /// Where the DM has pushed their camera. Otherwise it follows his.
    pub pushed: Option<(ClaimId, Pose)>,
    /// The view that it was made from, and the view itself.
    shown: Option<[Arc<PlayersView>; 2]>,
}

impl Audience {
    pub fn shown(&self) -> Option<&Arc<PlayersView>> {
        self.shown.as_ref().map(|[_, shown]| shown)
    }

    /// Whether they see the game as it stands.
    pub fn is_live(&self) -> bool {
        self.frozen.is_none() && self.reel.is_none()
    }

    pub fn freeze_or_thaw(&mut self) {
        self.frozen = self.shown().filter(|_| self.frozen.is_none()).cloned();
        self.reel = None;
    }

    pub fn play(&mut self, reel: Reel) {
        (self.reel, self.frozen, self.blacked_out) = (Some(reel), None, false);
        self.has_the_main_window |= !self.has_a_window;
    }

    /// Their window stays as it is, and a blackout with it.
    pub fn forget_the_game(&mut self) {
        (self.frozen, self.reel, self.pushed, self.shown, self.has_the_main_window) = (None, None, None, None, false);
    }

    /// Brings a camera's scene up to date with what is shown, and lets a new fall be seen coming down.
    pub fn stage(&self, camera: EntityCommands, diorama: Option<&mut Diorama>, rig: &mut Rig) {
        let Some(view) = self.shown() else { return };
        let Some(diorama) = diorama.filter(|diorama| diorama.is_of(view.mine())) else {
            return scene::mount(camera, Diorama::of(view.clone()), Rig::on_stage(rig.stage));
        };
        if Arc::ptr_eq(diorama.view(), view) {
            return;
        }
        let then = diorama.view().now;
        let fall = diorama.show_with_its_fall(view.clone());
        diorama.pace = 6.0;
        if self.reel.is_some() {
            let incident = view.mine().affairs.perils.incidents.last().filter(|_| Reel::is_eventful(view, then));
            rig.look(scene::rig::Outlook::Cutaway);
            rig.aim_at(fall.map(|fall| Aim::at(fall.heap)).or(incident.map(Aim::of)).unwrap_or(Aim::Auto));
        }
    }
}

fn choose_what_is_shown(time: Res<Time>, session: Option<Res<Session>>, mut audience: ResMut<Audience>) {
    let Some(session) = session else { return audience.forget_the_game() };
    let seconds = if audience.blacked_out { 0.0 } else { time.delta_secs() };
    audience.reel.take_if(|reel| !reel.run(seconds));
    let source =
        audience.reel.as_ref().map(Reel::frame).or(audience.frozen.as_ref()).unwrap_or(&session.view.known).clone();
    let focus = audience.pushed.filter(|_| audience.is_live()).map_or(source.focus, |(claim, _)| claim);
    let focus = if (focus.0 as usize) < source.mines.len() { focus } else { source.focus };
    if audience.shown.as_ref().is_none_or(|[old, shown]| !Arc::ptr_eq(old, &source) || shown.focus != focus) {
        let shown = if focus == source.focus { source.clone() } else { Arc::new(source.looking_at(focus)) };
        audience.shown = Some([source, shown]);
    }
}
