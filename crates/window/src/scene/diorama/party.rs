//! Where a party stands in the scene, and how far its light reaches.

use crate::scene::mesh::course::Frame;
use crate::scene::mesh::mesher::Light;
use crate::scene::mesh::pose::Pose;
use crate::scene::mesh::visual_rng::ramp;
use crate::session::SECONDS_A_SQUARE;
use bevy::prelude::*;
use shiftboss_game::orders::Deed;
use shiftboss_game::views::{Cell, Foes, Glimpse, Known, MineView, Snare, Spectacle, Spot, Square, Way};
use shiftboss_rules::exploring::{Lighting, SQUARE_FT};

pub const SQUARE: f32 = SQUARE_FT as f32;

pub const LEVEL_FT: f32 = 20.0;

/// The party as it is drawn, which is a little behind the game.
#[derive(Clone, Copy, Default)]
pub struct March {
    /// The middle of the line, and the way that it faces. None until it has first been placed.
    pub place: Option<(Vec3, Vec3)>,
    pub is_moving: bool,
    pub deeds: u32,
    /// Seconds since the last deed.
    pub seconds: f32,
}

#[derive(Clone, Copy)]
pub struct Below<'a> {
    pub known: Known<'a>,
    pub march: March,
    pub mine: &'a MineView,
    pub spot: Spot,
    /// The floor at the breach, facing in.
    pub breach: Frame,
}

impl<'a> Below<'a> {
    /// The middle of the square at `offset` from the party's.
    pub fn floor(self, offset: [i16; 2]) -> Frame {
        let Square { level, x, y } = self.known.expedition.felt.moved(offset);
        let middle =
            self.breach.point(f32::from(x) * SQUARE, -f32::from(level) * LEVEL_FT, (f32::from(y) + 0.5) * SQUARE);
        Frame::level(middle, self.breach.ahead)
    }

    pub fn direction(self, way: Way) -> Vec3 {
        let [right, ahead] = way.step().map(f32::from);
        self.breach.right() * right + self.breach.ahead * ahead
    }

    /// The foot of one side of a square, facing out of it.
    pub fn side(self, glimpse: Glimpse, way: Way) -> Frame {
        Frame::level(self.floor(glimpse.offset).floor + self.direction(way) * SQUARE / 2.0, self.direction(way))
    }

    pub fn lit(self) -> impl Iterator<Item = (Glimpse, &'a Cell)> {
        self.known.expedition.lit.iter().map(move |glimpse| (*glimpse, &self.known.chart[glimpse.cell]))
    }

    /// The `Way` that points up the screen, as a number of quarter turns.
    pub fn quarters_turned(self, pose: Pose) -> u8 {
        let upward = |way: &Way| self.direction(*way).dot(pose.back());
        Way::each().max_by(|a, b| upward(a).total_cmp(&upward(b))).map_or(0, |way| way as u8)
    }

    /// How bright it is at a point: most of all by the party, and nothing where the light ends.
    pub fn brightness(self, at: Vec3) -> f32 {
        let (reach, away) = (
            self.known.expedition.sight_ft(self.known.rules) as f32 + 9.0,
            (at - self.floor([0, 0]).floor).xz().length(),
        );
        ramp(reach, reach - 16.0, away) * (0.3 + 1.35 / (1.0 + (away / 15.0).powi(2)))
    }

    pub fn tint(self) -> Vec3 {
        match self.known.expedition.sees_by() {
            Some(Lighting::Torch) => vec3(1.1, 0.68, 0.34),
            Some(Lighting::Lantern) => vec3(1.0, 0.84, 0.55),
            Some(Lighting::Spell) => vec3(0.7, 0.85, 1.1),
            Some(Lighting::Infravision) => vec3(0.5, 0.13, 0.12),
            None => vec3(0.1, 0.12, 0.2),
        }
    }

    /// The light on something that stands at a point.
    pub fn light_at(self, at: Vec3) -> Light {
        let (glow, flame) = (self.tint() * self.brightness(at), self.floor([0, 0]).at(0.0, 11.0));
        Light {
            fill: glow * 0.3 + vec3(0.012, 0.016, 0.03),
            key: glow * 0.85,
            from: (flame - at).normalize_or(Vec3::Y),
        }
    }

    /// Which way the party faces, and where it stands: short of a hole, and a pace back from its foes.
    pub fn stance(self) -> (Vec3, Vec3) {
        let (it, here) = (self.known.expedition, self.known.here());
        let facing = self.direction(self.foes().filter(|foes| !foes.are_behind).map_or(it.facing, |foes| foes.way));
        let back = match () {
            _ if here.snare.is_some_and(Snare::is_a_hole) && it.held_by != Some(Snare::Bars) => 8.5,
            _ if self.foes().is_some_and(|foes| !foes.are_behind) => 1.5,
            _ if it.last_deed.and_then(Deed::way).is_some() && !matches!(it.last_deed, Some(Deed::Step(_))) => 1.2,
            _ => 0.0,
        };
        (self.floor([0, 0]).floor - facing * back, facing)
    }

    /// The foes that the party is fighting, or has just fought.
    pub fn foes(self) -> Option<&'a Foes> {
        let just_fought =
            if let Some(Spectacle::Clash(foes)) = &self.known.expedition.spectacle { Some(foes) } else { None };
        self.known.expedition.foes.as_ref().or(just_fought)
    }

    pub(super) fn marched_on(self, seconds: f32) -> March {
        let ((goal, facing), deeds) = (self.stance(), self.known.expedition.deeds);
        let Some((at, faced)) = self.march.place else {
            // For a screenshot, the last deed's animation is held at its peak.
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

    pub fn line(self) -> Frame {
        let (at, facing) = self.march.place.unwrap_or_else(|| self.stance());
        Frame::level(at, facing)
    }

    /// The camera's focus: between the party and the middle of what it can see.
    pub fn centre_of_interest(self) -> Vec3 {
        let seen = self.lit().map(|(glimpse, _)| self.floor(glimpse.offset).floor).sum::<Vec3>()
            / self.known.expedition.lit.len().max(1) as f32;
        let interest = self.foes().map_or(seen, |foes| self.line().floor + self.direction(foes.way) * SQUARE);
        self.line().floor.lerp(interest, 0.45) + Vec3::Y * 3.0
    }

    /// Half the width that the camera frames. It is narrower for a fight or a trap.
    pub fn half_width_of_interest(self) -> f32 {
        if self.known.expedition.foes.is_some() || self.known.expedition.spectacle.is_some() { 19.0 } else { 29.0 }
    }
}
