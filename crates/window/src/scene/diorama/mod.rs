//! What a scene shows: a view, and how far the drawing has caught up with it.

pub mod collapse;
pub mod party;

use crate::scene::diorama::collapse::Collapse;
use crate::scene::diorama::party::{Below, March};
use crate::scene::mesh::course::Layout;
use crate::scene::models::chamber::threshold;
use bevy::camera::visibility::RenderLayers;
use bevy::prelude::*;
use shiftboss_game::PlayersView;
use shiftboss_game::views::{Duty, Fall, MineView, PassageId, PassageView, WorkerId, Worksite};
use shiftboss_rules::units::Feet;
use std::sync::Arc;

/// One scene. It sits on its camera, and its meshes are on that camera's render layers.
#[derive(Component)]
#[require(RenderLayers, Transform)]
pub struct Diorama {
    pub(super) view: Arc<PlayersView>,
    pub layout: Layout,
    /// How briskly the tunnel catches up with the view, in shifts a second.
    pub pace: f32,
    pub collapse: Option<Collapse>,
    /// Where each figure was last drawn, at chest height.
    pub figures: Vec<(WorkerId, Vec3)>,
    march: March,
    /// Goes up whenever the view is replaced.
    pub(super) revision: u64,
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

    /// Whether this scene can be updated to show `mine`. If not, rebuild it: a changed roll can change even the find.
    pub fn is_of(&self, mine: &MineView) -> bool {
        let ([old, new], ours) = ([&self.mine().claim, &mine.claim], self.mine());
        (old.id, old.scenery_seed, old.site, old.plot, &old.deposit)
            == (new.id, new.scenery_seed, new.site, new.plot, &new.deposit)
            && (ours.depth, ours.bearing_deg()) == (mine.depth, mine.bearing_deg())
    }

    /// Takes a newer view of the same game, and grows toward it.
    pub fn show(&mut self, view: Arc<PlayersView>) {
        let shown = std::mem::take(&mut self.layout.shown);
        self.layout = Layout::of(view.mine());
        if view.now >= self.view.now {
            self.layout.shown.iter_mut().zip(shown).for_each(|(dug, shown)| *dug = shown.min(*dug));
        } else {
            self.collapse = None;
        }
        self.view = view;
        self.revision += 1;
    }

    /// As `show`, but also animates a fall that has just happened. Returns that fall.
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

    /// Skips the animation, and shows the workings at their full current length.
    pub fn catch_up(&mut self) {
        self.layout = Layout::of(self.view.mine());
    }
}

pub fn grow(time: Res<Time>, dioramas: Query<&mut Diorama>) {
    for mut diorama in dioramas {
        diorama.march = diorama.below().map_or_else(default, |below| below.marched_on(time.delta_secs()));
        let Diorama { view, layout, pace, collapse, .. } = diorama.into_inner();
        // A one-watch crew digs every third shift, so growth is smoothed over about three shifts.
        let share = 1.0 - (-time.delta_secs() * (0.6 * *pace).max(1.2)).exp();
        for passage in &view.mine().passages {
            // A passage does not grow until the drawing has got to its start.
            if passage.off.is_none_or(|start| layout.shown(start.passage) + 0.5 >= start.at.get() as f32) {
                let (shown, dug) = (&mut layout.shown[passage.id.index()], passage.dug.get() as f32);
                *shown = if dug - *shown < 0.03 { dug } else { *shown + (dug - *shown) * share };
            }
        }
        if let Some(falling) = collapse {
            falling.seconds += time.delta_secs();
        }
        collapse.take_if(|falling| falling.is_over());
    }
}

impl Diorama {
    pub fn below(&self) -> Option<Below<'_>> {
        let known = self.view.below().filter(|known| known.expedition.opening.0 == self.view.focus)?;
        let spot = self.mine().affairs.landmarks.get(known.expedition.opening.1)?.spot;
        Some(Below { known, march: self.march, mine: self.mine(), spot, breach: threshold(&self.layout, spot) })
    }
}

/// The passage with the most diggers at its end, or else the longest that has a face, or else the longest.
pub fn busiest_passage(mine: &MineView) -> PassageId {
    let mut diggers = vec![0; mine.passages.len()];
    for hand in &mine.crew {
        let passage = match hand.duty() {
            Duty::Work(Worksite::End(passage)) => passage,
            Duty::Work(Worksite::Heap(end)) => mine.heaps[end.heap].passage,
            _ => continue,
        };
        diggers[passage.index()] += 1;
    }
    let business = |passage: &&PassageView| {
        let diggers = diggers[passage.id.index()];
        (diggers, passage.face.is_some() && !passage.run_out, if diggers > 0 { Feet::ZERO } else { passage.dug })
    };
    mine.kept_passages().rev().max_by_key(business).map_or(PassageId::FIRST, |passage| passage.id)
}
