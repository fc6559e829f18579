//! The 3D diorama. It is drawn from the players' view alone, and any number can exist at once.

mod beast;
pub mod below;
mod build;
mod camp;
mod cast;
mod chamber;
mod chunks;
mod collapse;
pub mod course;
mod cut;
mod figure;
mod fittings;
mod flood;
mod grain;
mod ground;
mod happenings;
mod live;
pub mod mesher;
pub mod paint;
pub mod palette;
pub mod rig;
mod rubble;
mod scenery;
mod shaft;
mod sky;
mod stream;
mod timber;
mod trees;
mod tunnel;

#[cfg(test)]
mod tests;

pub use collapse::Collapse;
pub use ground::map_square_ft;

use super::preferences::Preferences;
use crate::game::PlayersView;
use crate::sim::cave_in::Fall;
use crate::sim::crew::WorkerId;
use crate::sim::view::MineView;
use bevy::camera::visibility::RenderLayers;
use bevy::prelude::*;
use course::Layout;
use rig::Rig;
use std::sync::Arc;

pub fn plugin(app: &mut App) {
    app.init_resource::<paint::Paints>().init_resource::<Preferences>().add_systems(
        Update,
        (grow, rig::move_cameras, chunks::rebuild, scenery::rebuild, live::animate).chain().in_set(Drawing),
    );
}

/// The systems that bring each diorama's meshes up to date with its view.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub struct Drawing;

/// One scene. It sits on its camera, and its meshes are on that camera's render layers.
#[derive(Component)]
#[require(Rig, RenderLayers, Transform, chunks::Chunks, scenery::Scenery, live::Live)]
pub struct Diorama {
    view: Arc<PlayersView>,
    pub layout: Layout,
    /// How briskly the tunnel catches up with the view, in shifts a second.
    pub pace: f32,
    pub collapse: Option<Collapse>,
    /// Where each figure was last drawn, at chest height.
    pub figures: Vec<(WorkerId, Vec3)>,
    march: below::March,
    /// Goes up whenever the view is replaced.
    revision: u64,
}

impl Diorama {
    pub fn of(view: Arc<PlayersView>) -> Self {
        Self {
            layout: Layout::of(view.mine()),
            view,
            pace: 2.0,
            collapse: None,
            figures: Vec::new(),
            march: default(),
            revision: 0,
        }
    }

    pub fn view(&self) -> &Arc<PlayersView> {
        &self.view
    }

    pub fn mine(&self) -> &MineView {
        self.view.mine()
    }

    /// Whether it can grow into this mine, or must be built afresh: a changed roll can change even the find.
    pub fn is_of(&self, mine: &MineView) -> bool {
        let ([old, new], ours) = ([&self.mine().claim, &mine.claim], self.mine());
        (old.id, old.scenery_seed, old.site, old.plot, &old.deposit)
            == (new.id, new.scenery_seed, new.site, new.plot, &new.deposit)
            && (ours.depth, ours.bearing_deg) == (mine.depth, mine.bearing_deg)
    }

    /// Takes a newer view of the same game, and grows toward it.
    pub fn show(&mut self, view: Arc<PlayersView>) {
        let shown = self.layout.shown;
        self.layout = Layout::of(view.mine());
        if view.now >= self.view.now {
            self.layout.shown = std::array::from_fn(|nth| shown[nth].min(self.layout.shown[nth]));
        } else {
            self.collapse = None;
        }
        self.view = view;
        self.revision += 1;
    }

    /// The same, and lets a fall that has just happened be seen coming down. Returns that fall.
    pub fn show_with_its_fall(&mut self, view: Arc<PlayersView>) -> Option<Fall> {
        let (seen, then) = (self.view.falls_here().count(), self.view.now);
        let fall = view
            .falls_here()
            .skip(seen)
            .last()
            .filter(|fall| fall.shift >= then && fall.shift.0 + 6 > view.now.0)
            .copied();
        self.show(view);
        if let Some(fall) = fall {
            self.catch_up();
            self.collapse = Some(Collapse { fall, seconds: 0.0 });
        }
        fall
    }

    /// Skips the growing, for when the mine must be seen as it is now.
    pub fn catch_up(&mut self) {
        self.layout = Layout::of(self.view.mine());
    }
}

/// Puts a diorama on a camera, in place of any that was there.
pub fn mount(mut camera: EntityCommands, diorama: Diorama, rig: Rig) {
    let unbuilt = (chunks::Chunks::default(), scenery::Scenery::default(), live::Live::default());
    camera.despawn_related::<Parts>().insert((diorama, rig, unbuilt));
}

/// A mesh that belongs to a diorama, and goes when it goes.
#[derive(Component)]
#[relationship(relationship_target = Parts)]
pub struct PartOf(pub Entity);

#[derive(Component)]
#[relationship_target(relationship = PartOf, linked_spawn)]
pub struct Parts(Vec<Entity>);

fn grow(time: Res<Time>, dioramas: Query<&mut Diorama>) {
    for mut diorama in dioramas {
        diorama.march = diorama.below().map_or_else(default, |below| below.marched_on(time.delta_secs()));
        let Diorama { view, layout, pace, collapse, .. } = diorama.into_inner();
        // A crew on one watch digs every third shift, so the catching up is spread over about that long.
        let share = 1.0 - (-time.delta_secs() * (0.6 * *pace).max(1.2)).exp();
        for (shown, passage) in layout.shown.iter_mut().zip(&view.mine().passages) {
            let dug = passage.dug.get() as f32;
            *shown = if dug - *shown < 0.03 { dug } else { *shown + (dug - *shown) * share };
            // The drifts wait until the shaft is seen to be down.
            if dug - *shown > 0.5 && passage.sections.is_empty() {
                break;
            }
        }
        if let Some(falling) = collapse {
            falling.seconds += time.delta_secs();
        }
        collapse.take_if(|falling| falling.is_over());
    }
}
