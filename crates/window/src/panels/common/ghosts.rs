//! Secrets in the rock, drawn over the scene and never in it, so that no mesh can carry one to the players.

use crate::panels::common::bearings::tag;
use crate::panels::common::stage::Sight;
use crate::scene::models::ghost::corners_of;
use crate::ui::theme::{self, GHOST, WATER};
use crate::ui::widgets::icon;
use bevy::math::Vec3;
use bevy_egui::egui::{Align2, Painter, Pos2, Shape, Stroke, Ui, pos2, vec2};
use shiftboss_game::View;
use shiftboss_game::views::{HazardKind, Hollow, Position, Secret, Topic};
use shiftboss_rules::exploring::DungeonKind;

const RADIUS_FT: f32 = 5.0;
const MOST_PLACES: usize = 12;

pub fn icon_of(topic: Topic) -> &'static str {
    match topic {
        Topic::BuriedVein(_) => icon::SPARKLE,
        Topic::Life(_) | Topic::LifeOf(..) => icon::HOURGLASS_MEDIUM,
        Topic::Vein(..) => icon::PATH,
        Topic::WaterTable | Topic::Pocket(HazardKind::Breach, ..) => icon::DROP,
        Topic::Pocket(HazardKind::Gate, ..) => icon::SPIRAL,
        Topic::Pocket(HazardKind::Tomb, ..) => icon::SKULL,
        Topic::Pocket(HazardKind::OldWorkings, ..) => icon::SHOVEL,
        Topic::Pocket(HazardKind::Outpost, ..) => icon::CASTLE_TURRET,
        Topic::Pocket(..) => icon::PAW_PRINT,
        Topic::Spies => icon::DETECTIVE,
        Topic::Scripted(..) => icon::CALENDAR,
        Topic::Marker(_) => icon::MAP_PIN,
        Topic::Thieves | Topic::Thefts => icon::HAND_GRABBING,
    }
}

pub fn show(ui: &Ui, sight: Sight, secrets: &[Secret]) {
    let painter = &ui.painter_at(sight.stage.rect);
    for secret in secrets {
        let in_the_scene = |&[east, north, height]: &[f64; 3]| Vec3::new(east as f32, height as f32, -north as f32);
        let points: Vec<_> = secret.points.iter().map(in_the_scene).collect();
        match (secret.topic, points.first()) {
            (Topic::Vein(..), _) => draw_the_vein(painter, sight, &points),
            (Topic::WaterTable, Some(point)) if !sight.rig.now.looks_down() => {
                _ = draw_the_water_table(painter, sight, point.y)
            }
            // One that the players know of has a label of its own.
            (Topic::BuriedVein(anchor), _)
                if sight.diorama.mine().veins_to_dig_to.iter().any(|(_, at)| Some(*at) == anchor.position) => {}
            (Topic::Pocket(..) | Topic::BuriedVein(_) | Topic::Marker(_), Some(&floor)) => {
                _ = draw_a_pocket(painter, sight, secret, floor + Vec3::Y * RADIUS_FT)
            }
            _ => {}
        }
    }
}

/// The outlines of the places at a mine, which only the DM sees. Each is kept until its place moves, or he changes anything.
/// The count is of his changes.
#[derive(Default)]
pub struct Places(Vec<(Position, DungeonKind, Vec<[Vec3; 4]>)>, usize);

impl Places {
    pub fn show(&mut self, ui: &Ui, sight: Sight, view: &View) {
        let (painter, mut kept) = (ui.painter_at(sight.stage.rect), std::mem::take(&mut self.0));
        let changes = view.secrets.as_ref().map_or(0, |secrets| secrets.changes.len());
        if std::mem::replace(&mut self.1, changes) != changes {
            kept.clear();
        }
        for (truth, position) in view.truths().filter_map(|truth| Some((truth, truth.position?))).take(MOST_PLACES) {
            let floor = |hollow: &Hollow| {
                let [near, far] = corners_of(&hollow.stretch, hollow.size);
                [near[0], near[1], far[1], far[0]]
            };
            let old = kept.extract_if(.., |(at, kind, _)| (*at, *kind) == (position, truth.kind)).next();
            self.0.push(old.unwrap_or_else(|| {
                (position, truth.kind, truth.hollows(&view.known.rules).iter().map(floor).collect())
            }));
        }
        for corners in self
            .0
            .iter()
            .flat_map(|(.., floors)| floors)
            .filter(|corners| corners.iter().any(|corner| sight.shows(*corner).is_some()))
        {
            let seen = corners.iter().filter_map(|corner| sight.stage.project(sight.rig, *corner));
            painter.extend(
                (0..4)
                    .zip(seen.clone().zip(seen.cycle().skip(1)))
                    .map(|(_, ends)| Shape::line_segment(ends.into(), (1.0, GHOST.gamma_multiply(0.55)))),
            );
        }
    }
}

/// The tunnel that is not yet dug: a faint band, and a ring at each bend.
fn draw_the_vein(painter: &Painter, Sight { rig, stage, .. }: Sight, floor: &[Vec3]) {
    let middles: Vec<_> = floor.iter().map(|point| *point + Vec3::Y * RADIUS_FT).collect();
    let seen: Vec<Pos2> = middles.iter().filter_map(|point| stage.project(rig, *point)).collect();
    let near_the_stage = stage.rect.expand(2000.0);
    for (ends, middle) in
        seen.windows(2).zip(&middles).filter(|(ends, _)| ends.iter().all(|end| near_the_stage.contains(*end)))
    {
        let width = (2.0 * RADIUS_FT * stage.foot(rig, *middle)).clamp(2.0, 200.0);
        painter.line_segment([ends[0], ends[1]], Stroke::new(width, GHOST.gamma_multiply(0.16)));
        painter.extend(Shape::dashed_line(ends, Stroke::new(2.0, GHOST), 7.0, 5.0));
        painter.circle_filled(ends[1], 3.0, GHOST);
    }
}

/// Draws the water table as a dashed line. It is accurate at the distance of the camera's focus.
fn draw_the_water_table(painter: &Painter, Sight { rig, stage, .. }: Sight, height: f32) -> Option<()> {
    let y = stage.project(rig, rig.now.focus.with_y(height))?.y;
    stage.rect.y_range().contains(y).then(|| {
        let ends = [pos2(stage.rect.left(), y), pos2(stage.rect.right(), y)];
        painter.extend(Shape::dashed_line(&ends, Stroke::new(1.5, WATER), 12.0, 8.0));
        tag(
            painter,
            pos2(stage.rect.right() - 90.0, y),
            Align2::RIGHT_CENTER,
            format!("{} The water table", icon::DROP),
            WATER,
        );
    })
}

fn draw_a_pocket(painter: &Painter, Sight { rig, stage, .. }: Sight, secret: &Secret, middle: Vec3) -> Option<()> {
    let (at, radius) = (stage.project(rig, middle)?, (9.0 * stage.foot(rig, middle)).clamp(12.0, 160.0));
    let color = if matches!(secret.topic, Topic::Pocket(HazardKind::Breach, ..)) { WATER } else { GHOST };
    painter.circle(at, radius, color.gamma_multiply(0.25), Stroke::new(1.5, color));
    painter.text(
        at,
        Align2::CENTER_CENTER,
        icon_of(secret.topic),
        theme::plain(if radius < 26.0 { 17.0 } else { 30.0 }),
        color,
    );
    tag(painter, at - vec2(0.0, radius + 3.0), Align2::CENTER_BOTTOM, secret.label().into(), color);
    Some(())
}
