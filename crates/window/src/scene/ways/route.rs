//! One way on foot: along floors, up and down ladders, and over the open ground.

use crate::scene::mesh::course::{Frame, Layout};
use crate::scene::ways::spot_at;
use bevy::prelude::*;
use shiftboss_game::views::{MineView, PassageId, Spot};

/// A step up or down that is no higher than this is taken in a straight line.
const KERB_FT: f32 = 3.0;

#[derive(Clone, Copy)]
enum Leg {
    /// Part of a passage that is upright all the way, or not at all.
    Along { passage: PassageId, ends: [f32; 2] },
    /// A straight line. It has no spot if it is out of doors.
    Across { ends: [Vec3; 2], spot: Option<Spot> },
}

/// A place on a route, facing the way that it goes or else a ladder.
#[derive(Clone, Copy)]
pub struct Footing {
    pub place: Frame,
    /// None is out of doors.
    pub spot: Option<Spot>,
    /// On a ladder: 1 going up, and -1 going down. Otherwise 0.
    pub climb: f32,
}

impl Leg {
    fn length(self) -> f32 {
        match self {
            Self::Along { ends, .. } => (ends[1] - ends[0]).abs(),
            Self::Across { ends, .. } => ends[0].distance(ends[1]),
        }
    }

    fn at(self, share: f32, layout: &Layout) -> Footing {
        match self {
            Self::Along { passage, ends } => {
                // It keeps just inside its ends, where the next part of the passage may go another way.
                let (way, inset) = ((ends[1] - ends[0]).signum(), (0.02 / self.length()).min(0.5));
                let along = ends[0].lerp(ends[1], share.clamp(inset, 1.0 - inset));
                let (frame, spot) = (layout.frame(passage, along), Some(spot_at(passage, along)));
                if !layout.is_upright(passage, along) {
                    return Footing { place: Frame::level(frame.floor, frame.ahead * way), spot, climb: 0.0 };
                }
                let climb = way * (layout.frame(passage, along + 0.01).floor.y - frame.floor.y).signum();
                Footing { place: layout.on_the_ladder(passage, along), spot, climb }
            }
            Self::Across { ends, spot } => {
                let (at, ahead) = (ends[0].lerp(ends[1], share), (ends[1] - ends[0]).with_y(0.0).normalize_or(Vec3::X));
                let is_over_country = self.length() > 60.0 || (ends[1].y - ends[0].y).abs() > 6.0;
                if spot.is_some() || layout.relief.is_none() || !is_over_country {
                    return Footing { place: Frame::level(at, ahead), spot, climb: 0.0 };
                }
                // A cliff between a mouth and the camp is climbed, facing it.
                let [here, next] = [at, at + ahead].map(|point| layout.surface(point).min(0.0));
                let climb = if (next - here).abs() > 1.5 { (next - here).signum() } else { 0.0 };
                Footing { place: Frame::level(at.with_y(here), if climb < 0.0 { -ahead } else { ahead }), spot, climb }
            }
        }
    }
}

/// The legs from one floor to another at a junction. Passages that only graze each other have rock between their
/// middles, so the way keeps to the upper floor as far as its edge.
fn step_over(ends: [Footing; 2], layout: &Layout) -> Vec<Leg> {
    let [from, to] = ends.map(|end| end.place.floor);
    let (upper, lower) = if from.y > to.y { (ends[0], to) } else { (ends[1], from) };
    let edge = upper.spot.filter(|_| (from.y - to.y).abs() > KERB_FT).map(|spot| {
        upper.place.floor.move_towards(lower.with_y(upper.place.floor.y), layout.size(spot.passage).x / 2.0)
    });
    let points: Vec<_> = [from].into_iter().chain(edge).chain([to]).collect();
    let steps = points.windows(2).filter(|pair| pair[0].distance(pair[1]) > 0.2);
    steps.map(|pair| Leg::Across { ends: [pair[0], pair[1]], spot: ends[1].spot }).collect()
}

#[derive(Clone)]
pub struct Route {
    /// Never empty.
    legs: Vec<Leg>,
}

impl Route {
    pub fn straight(ends: [Vec3; 2], spot: Option<Spot>) -> Self {
        Self { legs: vec![Leg::Across { ends, spot }] }
    }

    /// There must be a spot. Each is in the passage of the one before, or at the same junction.
    pub(super) fn through(spots: &[Spot], mine: &MineView, layout: &Layout) -> Self {
        let mut legs: Vec<Leg> = Vec::new();
        for pair in spots.windows(2).filter(|pair| pair[0].passage == pair[1].passage && pair[0].at != pair[1].at) {
            let (passage, [from, to]) = (mine.passage(pair[0].passage), [pair[0].at, pair[1].at]);
            let ladders = passage.line_to(passage.planned).filter(|stretch| stretch.course.is_upright());
            let between =
                ladders.flat_map(|it| [it.from, it.end()]).filter(|at| from.min(to) < *at && *at < from.max(to));
            let mut cuts: Vec<_> = [from.min(to)].into_iter().chain(between).chain([from.max(to)]).collect();
            cuts.dedup();
            if to < from {
                cuts.reverse();
            }
            for ends in cuts.windows(2) {
                let leg = Leg::Along { passage: passage.id, ends: [ends[0], ends[1]].map(|at| at.get() as f32) };
                let step = legs.last().map(|last| step_over([last.at(1.0, layout), leg.at(0.0, layout)], layout));
                legs.extend(step.into_iter().flatten().chain([leg]));
            }
        }
        let only = layout.frame(spots[0].passage, spots[0].at.get() as f32).floor;
        if legs.is_empty() { Self::straight([only; 2], Some(spots[0])) } else { Self { legs } }
    }

    pub fn reversed(mut self) -> Self {
        self.legs.reverse();
        self.legs.iter_mut().for_each(|leg| match leg {
            Leg::Along { ends, .. } => ends.reverse(),
            Leg::Across { ends, .. } => ends.reverse(),
        });
        self
    }

    /// Goes straight on from its end to a point, which has no spot if it is out of doors.
    pub fn on_to(mut self, point: Vec3, spot: Option<Spot>, layout: &Layout) -> Self {
        let end = self.legs[self.legs.len() - 1].at(1.0, layout).place.floor;
        self.legs.push(Leg::Across { ends: [end, point], spot });
        self
    }

    /// As `on_to`, but before its start.
    pub fn starting_from(self, point: Vec3, spot: Option<Spot>, layout: &Layout) -> Self {
        self.reversed().on_to(point, spot, layout).reversed()
    }

    pub fn length(&self) -> f32 {
        self.legs.iter().map(|leg| leg.length()).sum()
    }

    pub fn at(&self, mut distance_ft: f32, layout: &Layout) -> Footing {
        for leg in &self.legs {
            if distance_ft < leg.length() {
                return leg.at(distance_ft.max(0.0) / leg.length(), layout);
            }
            distance_ft -= leg.length();
        }
        self.legs[self.legs.len() - 1].at(1.0, layout)
    }
}

/// How fast a route is gone along. One that would take too long is hurried in its middle, so that both ends can be watched.
#[derive(Clone, Copy)]
pub struct Pace {
    pub ft_per_second: f32,
    pub most_seconds: f32,
}

impl Pace {
    pub fn seconds_for(self, length_ft: f32) -> f32 {
        (length_ft / self.ft_per_second).clamp(0.01, self.most_seconds)
    }

    /// How far has been gone after this share of the time.
    pub fn distance_ft(self, length_ft: f32, share: f32) -> f32 {
        let (share, walked) = (share.clamp(0.0, 1.0), length_ft.min(self.ft_per_second * self.most_seconds));
        let hurried = share.powi(3) * (10.0 + share * (6.0 * share - 15.0));
        walked * share + (length_ft - walked) * hurried
    }
}
