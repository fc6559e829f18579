//! The names that are written on the scene. Each is left out if it would cover one that matters more.

use crate::panels::common::free_space;
use crate::panels::common::stage::Sight;
use crate::scene::mesh::course::in_the_scene;
use crate::scene::rig::Aim;
use crate::ui::theme::{self, CHALK, DUST, LAMP, PARCHMENT, STONE};
use crate::ui::widgets::icon;
use bevy::math::Vec3;
use bevy_egui::egui::text::{LayoutJob, TextWrapping};
use bevy_egui::egui::{Align2, Color32, Painter, vec2};
use shiftboss_game::views::{BuriedVein, Spot};
use shiftboss_rules::units::Feet;
use shiftboss_rules::words::capitalised;

const MOST_LABELS: usize = 20;
const WIDEST_POINTS: f32 = 220.0;
/// A passage that is shorter than this on the screen is not named.
const SHORTEST_NAMED_POINTS: f32 = 40.0;

struct Labels<'a> {
    painter: &'a Painter,
    sight: Sight<'a>,
    written: usize,
}

impl Labels<'_> {
    /// `floor` decides whether it is in the slice. It is written above that or below, whichever is free.
    fn write(&mut self, floor: Vec3, prefers_above: bool, text: impl FnOnce() -> String, color: Color32) {
        let Some(at) = self.sight.shows(floor).filter(|_| self.written < MOST_LABELS) else { return };
        let mut job = LayoutJob::simple_singleline(text(), theme::bold(13.0), color);
        job.wrap = TextWrapping::truncate_at_width(WIDEST_POINTS);
        let (galley, foot) = (self.painter.layout_job(job), self.sight.stage.foot(self.sight.rig, floor));
        let (size, roof) = (galley.size() + vec2(12.0, 6.0), 7.0 + 8.0 * self.sight.rig.now.pitch.cos());
        let above = Align2::CENTER_BOTTOM.anchor_size(at - vec2(0.0, (roof * foot).max(8.0)), size);
        let below = Align2::CENTER_TOP
            .anchor_size(at + vec2(0.0, ((4.0 + 3.0 * self.sight.rig.now.pitch.sin()) * foot).max(8.0)), size);
        let places = if prefers_above { [above, below] } else { [below, above] };
        if let Some(rect) = free_space::take(self.painter.ctx(), places, self.sight.stage.rect) {
            self.painter.rect_filled(rect, 4.0, STONE.gamma_multiply(0.85));
            self.painter.galley(rect.min + vec2(6.0, 3.0), galley, color);
            self.written += 1;
        }
    }
}

pub fn show(painter: &Painter, sight: Sight) {
    let (mine, layout) = (sight.diorama.mine(), &sight.diorama.layout);
    let mut labels = Labels { painter, sight, written: 0 };
    let floor = |spot: Spot| layout.frame(spot.passage, spot.at.get() as f32).floor;
    let followed = mine.crew.iter().find(|hand| sight.rig.aim == Aim::Worker(hand.worker.id));
    if let Some((hand, feet)) = followed.zip(sight.diorama.followed_at) {
        labels.write(feet - Vec3::Y * 5.0, true, || format!("{} {}", icon::FOOTPRINTS, hand.worker.name), CHALK);
    }
    // A mountain has pins for what matters, and its passages are named only from close by.
    if sight.diorama.view().mountain.is_some() && sight.stage.foot(sight.rig, sight.rig.now.focus) < 4.0 {
        return;
    }
    // The shaft of a plain mine needs no sign from close by.
    let is_plain = mine.has_a_shaft && mine.own_passages().nth(3).is_none() && mine.exits <= 1;
    if !is_plain || sight.rig.now.looks_down() || sight.rig.now.distance > 900.0 {
        let exits =
            mine.junctions.iter().filter(|junction| junction.is_exit).filter_map(|junction| junction.spots.first());
        for &spot in
            exits.filter(|spot| mine.passage(spot.passage).is_begun() && spot.at <= mine.passage(spot.passage).dug)
        {
            let name = if is_plain { "Shaft".into() } else { format!("{} Way out", icon::SIGN_OUT) };
            labels.write(floor(spot), true, || name, LAMP);
        }
    }
    for (face, drift) in mine.face_ids().map(|face| (face, mine.drift(face))).filter(|_| mine.claim.block.is_none()) {
        if layout.shown(drift.id) > 6.0 + drift.planned.get() as f32
            || drift.planned == drift.dug && drift.dug > Feet::ZERO
        {
            let text = || format!("Face {face}{}", if drift.run_out { ", run out" } else { "" });
            labels.write(layout.frame(drift.id, layout.shown(drift.id)).floor, false, text, CHALK);
        }
    }
    for (deposit, position) in &mine.veins_to_dig_to {
        let place = in_the_scene(position.offset(0.0, BuriedVein::SIDE_FT / 2.0, 0.0));
        if let Some(at) = sight.shows(place).and(sight.stage.project(sight.rig, place + Vec3::Y * 5.0)) {
            painter.circle(at, 14.0, STONE, (2.0, LAMP));
            painter.text(at, Align2::CENTER_CENTER, icon::SPARKLE, theme::plain(18.0), LAMP);
        }
        labels.write(
            place,
            false,
            || capitalised(format!("{} to dig to", deposit.product().unwrap_or_default())),
            LAMP,
        );
    }
    for passage in mine.own_passages().filter(|passage| passage.planned > Feet::ZERO && !mine.is_the_shaft(passage.id))
    {
        let middle = floor(Spot { passage: passage.id, at: passage.planned.times(0.5) });
        if passage.planned.get().max(passage.size.width_ft) as f32 * sight.stage.foot(sight.rig, middle)
            > SHORTEST_NAMED_POINTS
        {
            let text = || passage.title() + if mine.is_walled_off(passage.id) { ", walled off" } else { "" };
            labels.write(middle, true, text, DUST);
        }
    }
    for note in mine.fixtures.notes.iter().filter(|note| sight.stage.foot(sight.rig, floor(note.spot)) > 1.2) {
        labels.write(floor(note.spot), false, || format!("{} {}", icon::PUSH_PIN, note.text), PARCHMENT);
    }
}
