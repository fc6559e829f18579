//! What a scene shows: a view, and how far the drawing has caught up with it.

pub mod collapse;
pub mod hours;
pub mod party;
pub mod stockpile;
pub mod surge;

use crate::scene::diorama::collapse::Collapse;
use crate::scene::diorama::hours::Hours;
use crate::scene::diorama::party::{Below, March};
use crate::scene::diorama::stockpile::Stockpile;
use crate::scene::diorama::surge::Surge;
use crate::scene::mesh::course::Layout;
use crate::scene::mesh::outdoors::Outdoors;
use crate::scene::models::cavity::{self, Cavity};
use crate::scene::models::chamber::threshold;
use crate::scene::ways::Ways;
use crate::scene::ways::route::Route;
use crate::session::replay::Replay;
use bevy::camera::visibility::RenderLayers;
use bevy::prelude::*;
use shiftboss_game::PlayersView;
use shiftboss_game::views::{
    Duty, Fall, IncidentId, IncidentView, MineView, PassageId, PassageView, Place, Spot, WorkerId, Worksite,
};
use shiftboss_rules::fight::Blow;
use shiftboss_rules::units::Feet;
use std::sync::{Arc, OnceLock};

/// One scene. It sits on its camera, and its meshes are on that camera's render layers.
#[derive(Component)]
#[require(RenderLayers, Transform)]
pub struct Diorama {
    pub(super) view: Arc<PlayersView>,
    pub layout: Layout,
    /// How briskly the tunnel catches up with the view, in shifts a second.
    pub pace: f32,
    pub hours: Hours,
    pub stockpile: Stockpile,
    pub collapse: Option<Collapse>,
    pub surge: Option<Surge>,
    /// Whoever shows a fight keeps its time.
    pub replay: Option<Replay>,
    /// Where each figure was last drawn, at chest height.
    pub figures: Vec<(WorkerId, Vec3)>,
    /// The blows that were last drawn landing, each with where its target's head is.
    pub hits: Vec<(Blow, Vec3)>,
    /// Where the worker is whom the camera follows.
    pub followed_at: Option<Vec3>,
    march: March,
    /// The incidents that have moved or begun in sight of this scene, each with the seconds since.
    arrivals: Vec<(IncidentId, Place, f32)>,
    /// These two are worked out from the view when first needed. The cavities are the passages', and then the chambers'.
    ways: OnceLock<Ways>,
    cavities: OnceLock<[Vec<Cavity>; 2]>,
    /// Goes up whenever the view is replaced.
    pub(super) revision: u64,
}

impl Diorama {
    pub fn of(view: Arc<PlayersView>) -> Self {
        Self {
            layout: Layout::of(view.mine()),
            hours: Hours::of(&view),
            stockpile: Stockpile::of(view.mine()),
            view,
            pace: 2.0,
            collapse: None,
            surge: None,
            replay: None,
            figures: Vec::new(),
            hits: Vec::new(),
            followed_at: None,
            march: default(),
            arrivals: Vec::new(),
            ways: OnceLock::new(),
            cavities: OnceLock::new(),
            revision: 0,
        }
    }

    pub fn outdoors(&self) -> Outdoors {
        Outdoors::of(&self.view, self.hours.sky)
    }

    /// The ways in from outside.
    pub fn ways(&self) -> &Ways {
        self.ways.get_or_init(|| Ways::from_outside(self.mine()))
    }

    pub fn way_out(&self, from: Spot) -> Option<Route> {
        self.ways().route_to(self.mine(), &self.layout, from).map(Route::reversed)
    }

    /// All that has been dug. On foot, the chambers that have been opened are part of it.
    pub fn cavities(&self, is_on_foot: bool) -> impl Iterator<Item = &Cavity> {
        let both = || [cavity::all_of(self.mine()), cavity::of_the_chambers(self.mine(), &self.layout)];
        self.cavities.get_or_init(both)[..=usize::from(is_on_foot)].iter().flatten()
    }

    /// Whether the rock of a fall is still in the air.
    pub fn is_falling(&self) -> bool {
        self.collapse.is_some_and(|collapse| !collapse.has_landed())
    }

    /// Whether a fall, a flood or a fight is being played out.
    pub fn is_eventful(&self) -> bool {
        self.collapse.is_some() || self.surge.is_some() || self.replay.is_some()
    }

    /// It is endless for one that was there when the scene was made.
    pub fn seconds_in_place(&self, incident: &IncidentView) -> f32 {
        self.arrivals.iter().find(|(id, ..)| *id == incident.id).map_or(f32::INFINITY, |(.., seconds)| *seconds)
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
        let (before, mine) = (self.view.mine(), view.mine());
        if view.now >= self.view.now {
            self.layout.shown.iter_mut().zip(shown).for_each(|(dug, shown)| *dug = shown.min(*dug));
            self.hours.count_shifts(view.now.0 - self.view.now.0);
            self.stockpile.notice_what_has_gone(before, mine);
            self.surge = Surge::of(mine, Some(before)).or(self.surge.take());
        } else {
            (self.collapse, self.surge, self.replay) = (None, None, None);
            (self.hours, self.stockpile) = (Hours::of(&view), Stockpile::of(mine));
        }
        self.surge.take_if(|surge| surge.from.passage.index() >= mine.passages.len());
        let is_in =
            |mine: &MineView, id, place| mine.affairs.incidents.iter().any(|it| (it.id, it.place) == (id, place));
        self.arrivals.retain(|&(id, place, _)| is_in(mine, id, place));
        let arrived = mine.affairs.incidents.iter().filter(|it| !is_in(before, it.id, it.place));
        self.arrivals.extend(arrived.map(|incident| (incident.id, incident.place, 0.0)));
        (self.view, self.ways, self.cavities) = (view, OnceLock::new(), OnceLock::new());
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
        let Diorama { view, layout, pace, hours, stockpile, collapse, surge, replay, arrivals, .. } =
            diorama.into_inner();
        // A one-watch crew digs every third shift, so growth is smoothed over about three shifts.
        let share = 1.0 - (-time.delta_secs() * (0.6 * *pace).max(1.2)).exp();
        for passage in &view.mine().passages {
            // A passage does not grow until the drawing has got to its start.
            if passage.off.is_none_or(|start| layout.shown(start.passage) + 0.5 >= start.at.get() as f32) {
                let (shown, dug) = (&mut layout.shown[passage.id.index()], passage.dug.get() as f32);
                *shown = if dug - *shown < 0.03 { dug } else { *shown + (dug - *shown) * share };
            }
        }
        let seconds = time.delta_secs();
        hours.pass(seconds, view);
        arrivals.iter_mut().for_each(|(.., since)| *since += seconds);
        // Nothing that came of a fight is shown until the fight has been.
        if replay.is_none() {
            stockpile.pass(seconds, view.mine());
            collapse.iter_mut().for_each(|it| it.seconds += seconds);
            surge.iter_mut().for_each(|it| it.seconds += seconds);
        }
        collapse.take_if(|it| it.is_over());
        surge.take_if(|it| it.is_over());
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
