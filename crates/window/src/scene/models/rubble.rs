//! The plug of broken rock that a fall leaves, and the timber in it.

use crate::scene::mesh::mesher::{Light, Mesher, Surface};
use crate::scene::mesh::palette::{self, RUBBLE, TIMBER};
use crate::scene::mesh::visual_rng::VisualRng;
use crate::scene::models::tunnel::{Detail, TunnelPiece};
use bevy::prelude::*;
use shiftboss_game::views::{Fall, Heap, SharedVec};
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
    pub rng: VisualRng,
    size: f32,
    color: Vec3,
    timber: bool,
}

impl Piece {
    fn draw_from_afar(&self, mesher: &mut Mesher) {
        let half = Vec3::Y * self.size;
        mesher.shard(self.at - half, self.at + half, 2.6 * self.size, self.color);
    }

    pub fn draw(&self, mesher: &mut Mesher, at: Vec3) {
        let mut rng = self.rng;
        if self.timber {
            let half = (rng.offset() + Vec3::Y * 0.8).normalize() * self.size;
            mesher.timber(at - half, at + half * 0.7, Vec3::X, 0.95, self.color);
            mesher.shard(at + half * 0.5, at + half * 1.25, 1.1, self.color * 1.7);
        } else {
            mesher.made_of(Surface::Rock, |it| it.lump(at, Vec3::new(1.1, 0.85, 1.1) * self.size, self.color, rng));
        }
    }
}

/// The pieces of a heap that lie in this stretch. Each keeps its place as the heap is dug away.
pub fn pieces(tunnel: &TunnelPiece, heap: &Heap, falls: &SharedVec<Fall>) -> Vec<Piece> {
    let span = span_of(heap);
    let scale = match tunnel.detail {
        Detail::Close | Detail::Fine => 1.0,
        Detail::Coarse | Detail::Rough => 1.6,
        Detail::Distant => 3.0,
    };
    let stone = RUBBLE.lerp(palette::wall(tunnel.mine.claim.site.rock), 0.25);
    let mut pieces = Vec::new();
    for (nth, along) in tunnel.every(2.3 * scale, 0.0).filter(|(_, along)| span.contains(along)) {
        let (frame, mut rng) = (tunnel.frame(along), tunnel.rng(4000, nth));
        let inside = (along - span.start).min(span.end - along);
        // The heap slopes at its ends, and its middle rises into the hole in the roof.
        let (is_upright, size) = (tunnel.is_upright(along), tunnel.size());
        let top = if is_upright {
            size.y - 1.0
        } else {
            (2.5 + 2.0 * inside).min(size.y.min(10.0) - 1.0 + 0.55 * inside).min(14.5)
        };
        // A fall is at most 20 ft wide.
        let half_width = size.x.min(20.0) / 2.0 - 1.6;
        let lanes = (half_width / 3.4).round().max(0.0) as i32;
        for layer in 0..(top / (2.3 * scale)).ceil() as u32 {
            // What is deep inside the heap cannot be seen.
            let shows = |lane: &i32| lane.abs() == lanes || layer >= 2 || inside < 5.0;
            for lane in (-lanes..=lanes).filter(shows).map(|lane| half_width * lane as f32 / lanes.max(1) as f32) {
                let height = 1.0 + layer as f32 * 2.3 * scale;
                let place = match is_upright {
                    true => frame.point(lane, 0.0, height + 0.4 - size.y / 2.0),
                    false => frame.at(lane * if height > 10.0 { 0.6 } else { 1.0 }, height),
                };
                let color = stone * rng.between(0.5, 1.05) * (1.0 - 0.03 * height);
                let (at, size) = (tunnel.grounded(place + rng.offset() * 0.7), rng.between(1.35, 2.2) * scale);
                pieces.push(Piece { along, at, layer: height / 15.0, rng, size, color, timber: false });
            }
        }
        let crushed_here = |fall: &Fall| {
            fall.sets_crushed > 0 && fall.heap.passage == tunnel.passage && span_of(&fall.heap).contains(&along)
        };
        if nth % 2 == 0 && tunnel.detail <= Detail::Fine && falls.iter().any(crushed_here) {
            for side in [-1.0, 1.0].map(|side| side * (half_width + 1.4)) {
                let at = frame.at(side, if is_upright { 0.0 } else { rng.between(2.5, 6.5) });
                pieces.push(Piece {
                    along,
                    at,
                    layer: 0.2,
                    rng,
                    size: rng.between(2.6, 4.2),
                    color: TIMBER,
                    timber: true,
                });
            }
        }
    }
    pieces
}

/// `in_the_air` is the part of this passage whose rock is still falling.
pub fn draw_rubble(tunnel: &TunnelPiece, mesher: &mut Mesher, falls: &SharedVec<Fall>, in_the_air: Range<f32>) {
    for heap in heaps(tunnel) {
        for piece in pieces(tunnel, heap, falls).iter().filter(|piece| !in_the_air.contains(&piece.along)) {
            mesher.light = rubble_light(tunnel, piece.along);
            if tunnel.detail == Detail::Distant { piece.draw_from_afar(mesher) } else { piece.draw(mesher, piece.at) }
        }
    }
}

pub fn rubble_light(tunnel: &TunnelPiece, along: f32) -> Light {
    Light { fill: Vec3::new(0.26, 0.24, 0.27), key: Vec3::new(1.0, 0.78, 0.55), ..tunnel.light(along) }
}

pub fn heaps<'a>(tunnel: &'a TunnelPiece) -> impl Iterator<Item = &'a Heap> {
    let overlaps = |heap: &&Heap| {
        heap.passage == tunnel.passage && span_of(heap).start < tunnel.span.end && tunnel.span.start < span_of(heap).end
    };
    tunnel.mine.heaps.iter().filter(overlaps)
}
