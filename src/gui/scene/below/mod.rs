//! A party's scene: as much of a place as its light reaches, where that joins the workings.

mod doors;
mod furnishings;
mod halls;
mod marchers;
mod spectacles;

pub use doors::draw_leaf;

use super::Diorama;
use super::chamber::threshold;
use super::course::Frame;
use super::grain::ramp;
use super::live::Canvas;
use super::mesher::Light;
use super::rig::Pose;
use crate::delve::Known;
use crate::delve::chart::Cell;
use crate::delve::deed::Deed;
use crate::delve::expedition::{Foes, Glimpse, Spectacle};
use crate::delve::grid::{Square, Way};
use crate::delve::snare::Snare;
use crate::gui::session::SECONDS_A_SQUARE;
use crate::rules::exploring::{Lighting, SQUARE_FT};
use crate::sim::view::MineView;
use crate::sim::workings::Spot;
use bevy::prelude::*;

const SQUARE: f32 = SQUARE_FT as f32;
const LEVEL_FT: f32 = 20.0;

/// The party as it is drawn, which is a little behind the game.
#[derive(Clone, Copy, Default)]
pub struct March {
    /// The middle of the line, and the way that it faces. None until it has first been placed.
    place: Option<(Vec3, Vec3)>,
    is_moving: bool,
    deeds: u32,
    /// Since the last deed.
    pub seconds: f32,
}

#[derive(Clone, Copy)]
pub struct Below<'a> {
    pub known: Known<'a>,
    pub march: March,
    mine: &'a MineView,
    spot: Spot,
    /// The floor at the breach, facing in.
    breach: Frame,
}

impl Diorama {
    pub fn below(&self) -> Option<Below<'_>> {
        let known = self.view.below().filter(|known| known.it.opening.0 == self.view.focus)?;
        let spot = self.mine().affairs.perils.landmarks.get(known.it.opening.1)?.spot;
        Some(Below { known, march: self.march, mine: self.mine(), spot, breach: threshold(&self.layout, spot) })
    }
}

impl<'a> Below<'a> {
    /// The middle of the square that is so far from the party's.
    pub fn floor(self, offset: [i16; 2]) -> Frame {
        let Square { level, x, y } = self.known.it.felt.moved(offset);
        let middle =
            self.breach.point(f32::from(x) * SQUARE, -f32::from(level) * LEVEL_FT, (f32::from(y) + 0.5) * SQUARE);
        Frame::level(middle, self.breach.ahead)
    }

    fn direction(self, way: Way) -> Vec3 {
        let [right, ahead] = way.step().map(f32::from);
        self.breach.right() * right + self.breach.ahead * ahead
    }

    /// The foot of one side of a square, facing out of it.
    fn side(self, glimpse: Glimpse, way: Way) -> Frame {
        Frame::level(self.floor(glimpse.offset).floor + self.direction(way) * SQUARE / 2.0, self.direction(way))
    }

    fn lit(self) -> impl Iterator<Item = (Glimpse, &'a Cell)> {
        self.known.it.lit.iter().map(move |glimpse| (*glimpse, &self.known.chart[glimpse.cell]))
    }

    /// Which of the party's ways is up in the picture.
    pub fn quarters_turned(self, pose: Pose) -> u8 {
        let upward = |way: &Way| self.direction(*way).dot(pose.back());
        Way::each().max_by(|a, b| upward(a).total_cmp(&upward(b))).map_or(0, |way| way as u8)
    }

    /// How bright it is at a point: most of all by the party, and nothing where the light ends.
    fn brightness(self, at: Vec3) -> f32 {
        let (reach, away) =
            (self.known.it.sight_ft(self.known.rules) as f32 + 9.0, (at - self.floor([0, 0]).floor).xz().length());
        ramp(reach, reach - 16.0, away) * (0.3 + 1.35 / (1.0 + (away / 15.0).powi(2)))
    }

    fn tint(self) -> Vec3 {
        match self.known.it.sees_by() {
            Some(Lighting::Torch) => vec3(1.1, 0.68, 0.34),
            Some(Lighting::Lantern) => vec3(1.0, 0.84, 0.55),
            Some(Lighting::Spell) => vec3(0.7, 0.85, 1.1),
            Some(Lighting::Infravision) => vec3(0.5, 0.13, 0.12),
            None => vec3(0.1, 0.12, 0.2),
        }
    }

    /// The light on something that stands at a point.
    fn light_at(self, at: Vec3) -> Light {
        let (glow, flame) = (self.tint() * self.brightness(at), self.floor([0, 0]).at(0.0, 11.0));
        Light {
            fill: glow * 0.3 + vec3(0.012, 0.016, 0.03),
            key: glow * 0.85,
            from: (flame - at).normalize_or(Vec3::Y),
        }
    }

    /// The way that it faces, and where it stands: short of a hole, and a pace back from its foes.
    fn stance(self) -> (Vec3, Vec3) {
        let (it, here) = (self.known.it, self.known.here());
        let facing = self.direction(self.foes().filter(|foes| !foes.are_behind).map_or(it.facing, |foes| foes.way));
        let back = match () {
            _ if here.snare.is_some_and(Snare::is_a_hole) && it.held_by != Some(Snare::Bars) => 8.5,
            _ if self.foes().is_some_and(|foes| !foes.are_behind) => 1.5,
            _ if it.last_deed.and_then(Deed::way).is_some() && !matches!(it.last_deed, Some(Deed::Step(_))) => 1.2,
            _ => 0.0,
        };
        (self.floor([0, 0]).floor - facing * back, facing)
    }

    /// Those that it is fighting, or has just fought.
    fn foes(self) -> Option<&'a Foes> {
        let just_fought = if let Some(Spectacle::Clash(foes)) = &self.known.it.spectacle { Some(foes) } else { None };
        self.known.it.foes.as_ref().or(just_fought)
    }

    pub(super) fn marched_on(self, seconds: f32) -> March {
        let ((goal, facing), deeds) = (self.stance(), self.known.it.deeds);
        let Some((at, faced)) = self.march.place else {
            // A scene that is only pictured shows the last deed at its height.
            return March { place: Some((goal, facing)), is_moving: false, deeds, seconds: 0.7 };
        };
        let speed = (SQUARE / SECONDS_A_SQUARE).max(4.0 * at.distance(goal));
        let turn = faced.xz().angle_to(facing.xz()).clamp(-9.0 * seconds, 9.0 * seconds);
        let place = Some((at.move_towards(goal, speed * seconds), Quat::from_rotation_y(-turn) * faced));
        March {
            place,
            is_moving: at.distance(goal) > 0.3,
            deeds,
            seconds: if deeds == self.march.deeds { self.march.seconds + seconds } else { 0.0 },
        }
    }

    fn line(self) -> Frame {
        let (at, facing) = self.march.place.unwrap_or_else(|| self.stance());
        Frame::level(at, facing)
    }

    /// Between the party and the middle of what it can see.
    pub fn centre_of_interest(self) -> Vec3 {
        let seen = self.lit().map(|(glimpse, _)| self.floor(glimpse.offset).floor).sum::<Vec3>()
            / self.known.it.lit.len().max(1) as f32;
        let interest = self.foes().map_or(seen, |foes| self.line().floor + self.direction(foes.way) * SQUARE);
        self.line().floor.lerp(interest, 0.45) + Vec3::Y * 3.0
    }

    /// It comes closer for a fight or a trap.
    pub fn half_width_of_interest(self) -> f32 {
        if self.known.it.foes.is_some() || self.known.it.spectacle.is_some() { 19.0 } else { 29.0 }
    }

    pub fn draw_what_moves(self, canvas: &mut Canvas) {
        self.draw_doors(canvas);
        self.draw_the_party(canvas);
        self.draw_bands(canvas);
        self.draw_the_spectacle(canvas);
    }
}
