//! Shoring sets: two posts and a cap in a drift, and a frame in the shaft.

use super::course::HALF_WIDTH;
use super::mesher::Mesher;
use super::palette::{TIMBER, hex};
use super::tunnel::{Detail, Stretch};
use crate::rules::shoring::LENGTH_FT;
use crate::sim::shoring::Material;
use crate::sim::workings::Passage;
use bevy::prelude::*;

impl Stretch<'_> {
    /// The sets that stand in this stretch: each length's number and its middle.
    pub fn sets(&self) -> impl Iterator<Item = (i64, f32)> {
        let sets = &self.mine.passage(self.passage).sets;
        self.every(LENGTH_FT as f32, LENGTH_FT as f32 / 2.0)
            .filter(|(nth, _)| sets.get(*nth as usize).is_some_and(Option::is_some))
    }

    pub fn draw_sets(&self, mesher: &mut Mesher) {
        for (nth, along) in self.sets().filter(|_| self.detail < Detail::Distant) {
            let (frame, mut grain) = (self.frame(along), self.grain(3000, nth));
            let of_stone =
                self.mine.passage(self.passage).sets[nth as usize].is_some_and(|set| set.material == Material::Stone);
            let (color, thickness) = if of_stone { (hex(0xbcc0c8), 1.5) } else { (TIMBER, 0.95) };
            let color = color * grain.between(0.78, 1.05);
            mesher.light = self.light(along);
            if self.passage == Passage::Shaft {
                draw_square_frame(mesher, frame.floor, frame.ahead, color, self.layout.depth - along < 9.0);
                continue;
            }
            let lean = grain.signed() * 0.2;
            let deck = [-5.0, 5.0].map(|offset| self.frame(along + offset).at(0.0, -0.45));
            if deck.iter().any(|end| end.y > self.layout.surface(*end)) {
                mesher.tapered(deck, frame.right(), [vec2(10.4, 0.9); 2], TIMBER * 0.9);
            }
            for side in [-1.0, 1.0] {
                mesher.beam(
                    frame.at(side * 4.6, -0.1),
                    frame.point(side * 4.1, 8.9, lean),
                    frame.ahead,
                    thickness,
                    color,
                );
                // Over a gorge a set is a trestle, and goes down to the ground.
                let (post, ground) = (frame.at(side * 4.6, 0.0), self.layout.surface(frame.floor));
                if ground < post.y {
                    mesher.beam(
                        frame.at(side * 7.0, 0.0).with_y(ground - 1.0),
                        post,
                        frame.ahead,
                        thickness,
                        color * 0.8,
                    );
                }
                if self.detail == Detail::Fine {
                    mesher.beam(
                        frame.point(side * 4.2, 7.0, lean),
                        frame.point(side * 2.4, 9.0, lean),
                        frame.ahead,
                        0.5,
                        color * 0.8,
                    );
                }
            }
            mesher.beam(frame.point(-5.1, 9.35, lean), frame.point(5.1, 9.35, lean), frame.ahead, 1.1, color * 1.1);
        }
    }
}

/// Four timbers round the shaft. At its foot they stand on posts, to leave headroom.
pub fn draw_square_frame(mesher: &mut Mesher, middle: Vec3, axis: Vec3, color: Vec3, on_posts: bool) {
    let (side, reach) = (axis.cross(Vec3::Y), HALF_WIDTH - 0.5);
    let level = middle + Vec3::Y * if on_posts { 4.4 } else { 0.0 };
    for (out, along) in [(axis, side), (side, -axis), (-axis, -side), (-side, axis)] {
        mesher.beam(
            level + out * reach - along * (reach + 0.5),
            level + out * reach + along * (reach - 0.5),
            Vec3::Y,
            0.95,
            color,
        );
        if on_posts {
            let post = (out + along) * reach;
            mesher.beam(middle + post - Vec3::Y * 5.0, level + post, axis, 0.9, color * 0.9);
        }
    }
}
