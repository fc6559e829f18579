//! The plug of broken rock that a fall leaves, and the timber in it.

use super::grain::Grain;
use super::mesher::Mesher;
use super::palette::{self, RUBBLE, TIMBER};
use super::tunnel::{Detail, Stretch};
use crate::sim::cave_in::Fall;
use crate::sim::rubble::Heap;
use crate::sim::workings::Passage;
use bevy::prelude::*;
use std::ops::Range;

pub fn span_of(heap: &Heap) -> Range<f32> {
    heap.span.from.get() as f32..heap.span.to.get() as f32
}

/// One stone or broken timber, where it comes to rest.
pub struct Piece {
    pub along: f32,
    pub at: Vec3,
    /// Its height in the heap, from 0 to 1.
    pub layer: f32,
    pub grain: Grain,
    size: f32,
    color: Vec3,
    timber: bool,
}

impl Piece {
    pub fn draw(&self, mesher: &mut Mesher, at: Vec3) {
        let mut grain = self.grain;
        if self.timber {
            let half = (grain.offset() + Vec3::Y * 0.8).normalize() * self.size;
            mesher.beam(at - half, at + half * 0.7, Vec3::X, 0.95, self.color);
            mesher.shard(at + half * 0.5, at + half * 1.25, 1.1, self.color * 1.7);
        } else {
            mesher.lump(at, Vec3::new(1.1, 0.85, 1.1) * self.size, self.color, grain);
        }
    }
}

impl Stretch<'_> {
    /// The pieces of a heap that lie in this stretch. Each keeps its place as the heap is dug away.
    pub fn pieces(&self, heap: &Heap, falls: &[Fall]) -> Vec<Piece> {
        let span = span_of(heap);
        let scale = [1.0, 1.6, 3.0][self.detail as usize];
        let stone = RUBBLE.lerp(palette::wall(self.mine.claim.site.rock), 0.25);
        let mut pieces = Vec::new();
        for (nth, along) in self.every(2.3 * scale, 0.0).filter(|(_, along)| span.contains(along)) {
            let (frame, mut grain) = (self.frame(along), self.grain(4000, nth));
            let inside = (along - span.start).min(span.end - along);
            // The ends slope, and the middle stands up into the hole that it fell from.
            let top = if self.passage == Passage::Shaft {
                9.0
            } else {
                (2.5 + 2.0 * inside).min(9.0 + 0.55 * inside).min(14.5)
            };
            for layer in 0..(top / (2.3 * scale)).ceil() as u32 {
                for lane in [-3.4, 0.0, 3.4].into_iter().filter(|lane| *lane != 0.0 || layer >= 2 || inside < 5.0) {
                    let height = 1.0 + layer as f32 * 2.3 * scale;
                    let place = match self.passage {
                        Passage::Shaft => frame.point(lane, 0.0, height - 4.6),
                        _ => frame.at(lane * if height > 10.0 { 0.6 } else { 1.0 }, height),
                    };
                    let color = stone * grain.between(0.5, 1.05) * (1.0 - 0.03 * height);
                    let (at, size) = (self.grounded(place + grain.offset() * 0.7), grain.between(1.35, 2.2) * scale);
                    pieces.push(Piece { along, at, layer: height / 15.0, grain, size, color, timber: false });
                }
            }
            let crushed_here = |fall: &Fall| {
                fall.sets_crushed > 0 && fall.heap.passage == self.passage && span_of(&fall.heap).contains(&along)
            };
            if nth % 2 == 0 && self.detail == Detail::Fine && falls.iter().any(crushed_here) {
                for side in [-4.8, 4.8] {
                    let at = frame.at(side, if self.passage == Passage::Shaft { 0.0 } else { grain.between(2.5, 6.5) });
                    pieces.push(Piece {
                        along,
                        at,
                        layer: 0.2,
                        grain,
                        size: grain.between(2.6, 4.2),
                        color: TIMBER,
                        timber: true,
                    });
                }
            }
        }
        pieces
    }

    /// `in_the_air` is the part of this passage whose rock is still falling.
    pub fn draw_rubble(&self, mesher: &mut Mesher, falls: &[Fall], in_the_air: Range<f32>) {
        for heap in self.heaps() {
            for piece in self.pieces(heap, falls).iter().filter(|piece| !in_the_air.contains(&piece.along)) {
                mesher.light = self.rubble_light(piece.along);
                piece.draw(mesher, piece.at);
            }
        }
    }

    pub fn rubble_light(&self, along: f32) -> super::mesher::Light {
        super::mesher::Light { fill: Vec3::new(0.26, 0.24, 0.27), key: Vec3::new(1.0, 0.78, 0.55), ..self.light(along) }
    }

    pub fn heaps(&self) -> impl Iterator<Item = &Heap> {
        let overlaps = |heap: &&Heap| {
            heap.passage == self.passage && span_of(heap).start < self.span.end && self.span.start < span_of(heap).end
        };
        self.mine.heaps.iter().filter(overlaps)
    }
}
