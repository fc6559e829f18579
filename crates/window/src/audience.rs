//! What the players are shown, in a window of their own or in the DM's. Nothing in here is ever given a secret.

use crate::scene;
use crate::scene::Drawing;
use crate::scene::diorama::Diorama;
use crate::scene::mesh::pose::Pose;
use crate::scene::rig::{Aim, Rig};
use crate::session::Session;
use crate::session::obituaries::Obituaries;
use crate::session::replay::Replay;
use crate::session::time_lapse::TimeLapse;
use bevy::prelude::*;
use shiftboss_game::PlayersView;
use shiftboss_game::notices::{NoticeKind, all_notices};
use shiftboss_game::views::{ClaimId, IncidentView, Phase};
use std::sync::Arc;

pub fn plugin(app: &mut App) {
    app.init_resource::<Audience>()
        .configure_sets(Update, Choosing.before(Drawing))
        .add_systems(Update, choose_what_is_shown.in_set(Choosing));
}

/// Systems that choose the players' view. They run after the game advances and before any scene is updated.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub struct Choosing;

#[derive(Resource, Default)]
pub struct Audience {
    pub has_a_window: bool,
    pub fills_the_screen: bool,
    /// Whether the DM's window shows the players' view instead of his own, for use with one screen.
    pub has_the_main_window: bool,
    pub blacked_out: bool,
    pub frozen: Option<Arc<PlayersView>>,
    pub time_lapse: Option<TimeLapse>,
    /// Where the DM has put the players' camera. If `None`, it follows the DM's camera.
    pub pushed: Option<(ClaimId, Pose)>,
    pub obituaries: Obituaries,
    /// The title and the words for what the picks have broken into, while that is still to be seen to.
    pub breach: Option<[String; 2]>,
    /// The fight that the DM is being shown, or was when their view was frozen.
    replay: Option<Replay>,
    /// The source view, and that view refocused on the mine that the players are shown.
    shown: Option<[Arc<PlayersView>; 2]>,
}

impl Audience {
    pub fn shown(&self) -> Option<&Arc<PlayersView>> {
        self.shown.as_ref().map(|[_, shown]| shown)
    }

    /// Whether the players see the live game, not a frozen view or a time-lapse.
    pub fn is_live(&self) -> bool {
        self.frozen.is_none() && self.time_lapse.is_none()
    }

    pub fn toggle_freeze(&mut self) {
        self.frozen = self.shown().filter(|_| self.frozen.is_none()).cloned();
        self.time_lapse = None;
    }

    pub fn play(&mut self, time_lapse: TimeLapse) {
        (self.time_lapse, self.frozen, self.blacked_out) = (Some(time_lapse), None, false);
        self.has_the_main_window |= !self.has_a_window;
    }

    /// Has the players see the live game through the DM's camera: in a window of their own, or else in his.
    pub fn share_the_dms_camera(&mut self, in_their_own_window: bool) {
        (self.frozen, self.time_lapse, self.pushed, self.blacked_out) = (None, None, None, false);
        self.has_a_window |= in_their_own_window;
        self.has_the_main_window |= !in_their_own_window;
    }

    /// Clears what was shown of the game. Leaves the players' window and any blackout as they are.
    pub fn forget_the_game(&mut self) {
        (self.frozen, self.time_lapse, self.pushed, self.shown, self.has_the_main_window) =
            (None, None, None, None, false);
        (self.obituaries, self.replay) = default();
    }

    /// Updates a camera's scene to the players' view, and animates any new fall.
    pub fn stage(&self, camera: EntityCommands, diorama: Option<&mut Diorama>, rig: &mut Rig) {
        let Some(view) = self.shown() else { return };
        let replay = self.replay.clone().filter(|replay| replay.fight.claim == view.focus);
        let Some(diorama) = diorama.filter(|diorama| diorama.is_of(view.mine())) else {
            let mut diorama = Diorama::of(view.clone());
            diorama.replay = replay;
            return scene::mount(camera, diorama, Rig::on_stage(rig.stage));
        };
        let (then, is_new) = (diorama.view().now, !Arc::ptr_eq(diorama.view(), view));
        let fall = is_new.then(|| diorama.show_with_its_fall(view.clone())).flatten();
        (diorama.pace, diorama.hours.plays_itself) = (6.0, self.time_lapse.is_some());
        diorama.replay = replay;
        if self.time_lapse.is_some() && is_new {
            let incident = view.mine().affairs.incidents.last().filter(|_| TimeLapse::is_eventful(view, then));
            rig.walk(None);
            rig.look(scene::rig::Outlook::Cutaway);
            rig.aim_at(fall.map(|fall| Aim::at(fall.heap)).or(incident.map(Aim::of)).unwrap_or(Aim::Auto));
        }
    }
}

fn choose_what_is_shown(time: Res<Time>, session: Option<Res<Session>>, mut audience: ResMut<Audience>) {
    let Some(session) = session else { return audience.forget_the_game() };
    let seconds = if audience.blacked_out { 0.0 } else { time.delta_secs() };
    audience.time_lapse.take_if(|time_lapse| !time_lapse.run(seconds));
    let source = audience
        .time_lapse
        .as_ref()
        .map(TimeLapse::frame)
        .or(audience.frozen.as_ref())
        .unwrap_or(&session.view.known)
        .clone();
    let focus = audience.pushed.filter(|_| audience.is_live()).map_or(source.focus, |(claim, _)| claim);
    let focus = if (focus.0 as usize) < source.mines.len() { focus } else { source.focus };
    if audience.shown.as_ref().is_none_or(|[old, shown]| !Arc::ptr_eq(old, &source) || shown.focus != focus) {
        let shown = if focus == source.focus { source.clone() } else { Arc::new(source.looking_at(focus)) };
        audience.breach = caption_of_a_breach(&shown);
        audience.shown = Some([source, shown]);
    }
    // A fight that is frozen stays at its round, since the frozen view holds how it ends.
    if audience.frozen.is_none() {
        audience.replay = session.replay.clone().filter(|_| audience.is_live());
    }
    let Audience { obituaries, shown, replay, has_a_window, has_the_main_window, .. } = &mut *audience;
    if let Some([_, shown]) = shown.as_ref().filter(|_| replay.is_none()) {
        obituaries.read(shown);
        // With nobody to tell, none is kept for later.
        obituaries.pass(if *has_a_window || *has_the_main_window { seconds } else { f32::INFINITY });
    }
}

pub fn caption_of_a_breach(view: &PlayersView) -> Option<[String; 2]> {
    let (mine, is_dug_into) = (view.mine(), |it: &IncidentView| it.kind.def().in_the_rock && it.phase == Phase::Upon);
    if view.campaign.is_some() || mine.affairs.landmarks.is_empty() && !mine.affairs.incidents.iter().any(is_dug_into) {
        return None;
    }
    all_notices(view).into_iter().filter(|notice| notice.claim == view.focus).find_map(|notice| {
        let is_about_one = match notice.kind {
            NoticeKind::Incident(id, ..) => mine.affairs.incidents.iter().any(|it| it.id == id && is_dug_into(it)),
            kind => matches!(kind, NoticeKind::Opening(..)),
        };
        let title = notice.title.filter(|_| is_about_one)?.into();
        Some([title, notice.text])
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::session::fighting;
    use shiftboss_play_tests::{played, quiet};

    #[test]
    fn players_who_are_frozen_during_a_fight_see_neither_its_end_nor_its_dead_until_they_are_thawed() {
        let raid = "events = [{ week = 1, kind = 'raid', creature = 'ogre', count = 2 }]\n\
            dice.attack = [1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 20, 20]\ndice.damage = [6, 6]\n[[crew]]\njob = 'guard'\ncount = 9";
        let mut app = App::new();
        app.init_resource::<Time>().add_plugins(plugin).insert_resource(Session::of(played(&quiet(raid), 9), None));
        let mut after = |deed: fn(&mut Session, &mut Audience)| {
            app.world_mut()
                .resource_scope(|world, mut session: Mut<Session>| deed(&mut session, &mut world.resource_mut()));
            app.update();
            let audience = app.world().resource::<Audience>();
            (audience.replay.is_some(), audience.obituaries.shown().count())
        };
        assert_eq!(after(|_, audience| audience.has_a_window = true), (false, 0));
        assert_eq!(after(|session, _| session.step_a_shift()), (true, 0));
        assert_eq!(after(|_, audience| audience.toggle_freeze()), (true, 0));
        assert_eq!(after(|session, _| fighting::skip(session)), (true, 0));
        assert_eq!(after(|_, audience| audience.toggle_freeze()), (false, 1));
    }
}
