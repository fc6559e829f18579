//! The space that has been dug, as boxes. Together they make the distance field that the rock's surface is found from.

use crate::scene::mesh::course::{Layout, in_the_scene};
use crate::scene::mesh::slice::Slice;
use crate::scene::models::chamber::{CHAMBER_FT, threshold};
use bevy::prelude::*;
use shiftboss_game::views::{Landmark, MineView, Mood, PassageId, PassageView, Setting, Solid, Spot, Stretch};
use shiftboss_rules::digging::{CrossSection, SECTION};
use shiftboss_rules::units::Feet;
use std::ops::Range;

/// Picks take a little more than was meant from the walls and the roof, and none from the floor.
const OVERBREAK_FT: f32 = 0.4;
/// How far the rock at a face is hollowed beyond what has been dug.
const FACE_BULGE_FT: f32 = 1.6;
/// A way out is carried this far into the open, so that nothing is drawn across it.
const PAST_THE_MOUTH_FT: f32 = 12.0;

/// A straight part of a passage, no longer than a section.
#[derive(Clone, Debug)]
pub struct Cavity {
    pub passage: PassageId,
    /// How far along the passage it is. It is empty for the doorway through another passage's wall.
    pub span: Range<f32>,
    /// The middle of its first cross-section.
    start: Vec3,
    /// Along it, to its right, and from its floor to its roof.
    pub axes: [Vec3; 3],
    length: f32,
    /// Its width and its height.
    pub size: Vec2,
    /// How far it goes on past its start and its end, to fill a corner.
    overlap: [f32; 2],
    pub is_upright: bool,
    pub is_on_a_vein: bool,
    /// The place in the workings that it is reached from.
    pub spot: Spot,
}

impl Cavity {
    fn of(passage: &PassageView, part: &Stretch, size: CrossSection) -> Self {
        let solid = Solid::of(part, size);
        let (axes, length) = (solid.axes.map(in_the_scene), part.length.get() as f32);
        Self {
            passage: passage.id,
            span: part.from.get() as f32..part.end().get() as f32,
            start: in_the_scene(solid.middle) - axes[0] * length / 2.0,
            axes,
            length,
            size: vec2(size.width_ft as f32, size.height_ft as f32),
            overlap: [0.0; 2],
            is_upright: part.course.is_upright(),
            is_on_a_vein: part.from >= passage.planned && passage.face.is_some(),
            spot: Spot { passage: passage.id, at: part.from },
        }
    }

    /// The part of it that lies before this point of its passage, which then ends in a face.
    pub fn cut_at(&self, shown: f32) -> Option<Self> {
        if shown > self.span.end || shown == self.span.end && self.overlap[1] == PAST_THE_MOUTH_FT {
            return Some(self.clone());
        }
        let bulge = if self.is_upright { 0.0 } else { FACE_BULGE_FT };
        let cut = || Self {
            span: self.span.start..shown,
            length: shown - self.span.start,
            overlap: [self.overlap[0], bulge],
            ..self.clone()
        };
        (shown > self.span.start).then(cut)
    }

    /// The part of it that is in a slice. Only an upright one is ever cut.
    pub fn within(self, slice: Slice) -> Option<Self> {
        if !self.is_upright {
            return slice.holds(self.middle().y - self.axes[2].y * self.size.y / 2.0).then_some(self);
        }
        let [one, other] = [slice.top, slice.bottom].map(|height| (height - self.start.y) / self.axes[0].y);
        let (from, to) = (one.min(other).max(0.0), one.max(other).min(self.length));
        let overlap =
            [if from > 0.0 { 0.0 } else { self.overlap[0] }, if to < self.length { 0.0 } else { self.overlap[1] }];
        let span = self.span.start + from..(self.span.start + to).min(self.span.end);
        (from < to).then(|| Self { start: self.start + self.axes[0] * from, length: to - from, overlap, span, ..self })
    }

    /// A place as feet along the passage, to the right of its middle, and above its floor.
    pub fn local(&self, place: Vec3) -> Vec3 {
        let [along, right, up] = self.axes.map(|axis| (place - self.start).dot(axis));
        vec3(self.span.start + along, right, up + self.size.y / 2.0)
    }

    /// Its middle, and how far it reaches each way along its axes. No side is less than `least_ft`.
    fn extent(&self, least_ft: f32) -> (Vec3, Vec3) {
        let ([back, on], lift) = (self.overlap, if self.is_upright { 0.0 } else { OVERBREAK_FT / 2.0 });
        let middle = self.start + self.axes[0] * (self.length + on - back) / 2.0 + self.axes[2] * lift;
        let reach = vec3(self.length + back + on, self.size.x, self.size.y) / 2.0;
        // Pieces that meet end to end overlap by a hair, or the field would be zero between them.
        let reach = reach + vec3(if self.is_upright { 0.05 } else { OVERBREAK_FT }, OVERBREAK_FT, OVERBREAK_FT - lift);
        (middle, reach.max(Vec3::splat(least_ft / 2.0)))
    }

    /// Its least and greatest corners.
    pub fn bounds(&self, least_ft: f32) -> [Vec3; 2] {
        let (middle, reach) = self.extent(least_ft);
        let reach = self.axes[0].abs() * reach.x + self.axes[1].abs() * reach.y + self.axes[2].abs() * reach.z;
        [middle - reach, middle + reach]
    }

    /// It is never beyond the cavity's end, and so lies back from a face.
    pub fn nearest_on_its_axis(&self, place: Vec3) -> Vec3 {
        self.start + self.axes[0] * (place - self.start).dot(self.axes[0]).min(self.length - 2.0)
    }

    pub fn middle(&self) -> Vec3 {
        self.start + self.axes[0] * self.length / 2.0
    }

    /// A function that gives how far a place is outside its nearest side, and is negative inside.
    pub fn field(&self, least_ft: f32) -> impl Fn(Vec3) -> f32 {
        let ((middle, reach), into_it) =
            (self.extent(least_ft), Mat3::from_cols(self.axes[0], self.axes[1], self.axes[2]).transpose());
        move |place| ((into_it * (place - middle)).abs() - reach).max_element()
    }

    /// Everything about its shape, to tell whether that has changed.
    pub fn fingerprint(&self) -> [u32; 12] {
        let ([x, y, z], [east, up, south]) = (self.start.to_array(), self.axes[0].to_array());
        [
            x,
            y,
            z,
            east,
            up,
            south,
            self.length,
            self.size.x,
            self.size.y,
            self.overlap[0],
            self.overlap[1],
            self.span.start,
        ]
        .map(f32::to_bits)
    }
}

/// Lengthens two cavities where the first leads into the second, so that the corner between them is filled.
fn mitre(before: &mut Cavity, after: &mut Cavity) {
    let [one, other] = [before.axes[0], after.axes[0]];
    let size = before.size.min(after.size);
    match (before.is_upright, after.is_upright) {
        (true, true) => {}
        // An upright part rises to the roof of the level one at its top.
        (true, false) if one.y > 0.0 => before.overlap[1] = after.size.y,
        (false, true) if other.y < 0.0 => after.overlap[0] = before.size.y,
        (true, false) | (false, true) => {}
        (false, false) => {
            let turn = one.xz().angle_to(other.xz()).abs();
            let dip = (one.y.asin() - other.y.asin()).clamp(-1.5, 1.5);
            let corner = size.x / 2.0 * (turn.min(std::f32::consts::FRAC_PI_2) / 2.0).tan()
                + size.y * (dip.max(0.0) / 2.0).tan();
            // In a hollow, either would dig into the other's floor.
            let overlap = if dip < -0.05 { corner.min(1.5) } else { corner };
            (before.overlap[1], after.overlap[0]) = (overlap, overlap);
        }
    }
}

/// The way from the middle of the passage that this one sets out from to its own start, if that is at a wall.
fn doorway(passage: &PassageView, first: &Stretch, mine: &MineView) -> Option<Cavity> {
    let start = passage.off.filter(|_| passage.part_of.is_none())?;
    let parent = mine.passage(start.passage);
    let course = shiftboss_rules::digging::Course::level(first.course.heading_deg);
    let ahead = bevy::math::DVec2::from(course.run(1.0)).extend(0.0);
    let length = Feet::new((first.floor(0.0) - parent.floor_at(start.at)).dot(ahead)).max(Feet::hundredths(1));
    let middle = first.floor(0.0) - ahead * length.get();
    let size = match parent.stretch_at(start.at).course.is_upright() {
        true => CrossSection { width_ft: passage.size.width_ft.min(parent.size.width_ft), ..passage.size },
        false => CrossSection {
            width_ft: passage.size.width_ft.min(parent.size.width_ft),
            height_ft: if first.course.is_upright() {
                parent.size.height_ft
            } else {
                passage.size.height_ft.min(parent.size.height_ft)
            },
        },
    };
    Some(Cavity {
        span: 0.0..0.0,
        is_on_a_vein: passage.planned == Feet::ZERO,
        ..Cavity::of(passage, &Stretch::starting_at(middle, course, length), size)
    })
}

fn cavities_of(passage: &PassageView, mine: &MineView) -> Vec<Cavity> {
    let parts = passage.line_to(passage.dug).flat_map(|stretch| stretch.in_pieces_of(SECTION));
    let mut cavities: Vec<_> = parts.map(|part| Cavity::of(passage, &part, passage.size)).collect();
    if cavities.is_empty() {
        return cavities;
    }
    cavities.splice(..0, doorway(passage, &passage.line[0], mine));
    for nth in 1..cavities.len() {
        if let [before, after] = &mut cavities[nth - 1..=nth] {
            mitre(before, after);
        }
    }
    let is_a_way_out = |at: Feet| {
        let spot = Spot { passage: passage.id, at };
        passage.stops.iter().any(|stop| {
            stop.at == at
                && mine.junctions[stop.junction.index()].is_exit
                && mine.junctions[stop.junction.index()].spots.contains(&spot)
        })
    };
    if is_a_way_out(Feet::ZERO) {
        cavities[0].overlap[0] = PAST_THE_MOUTH_FT;
    }
    if let Some(last) = cavities.last_mut().filter(|_| is_a_way_out(passage.dug)) {
        last.overlap[1] = PAST_THE_MOUTH_FT;
    }
    cavities
}

/// The breach and the chamber of each place that has been opened, and that has not become passages of the mine.
pub fn of_the_chambers(mine: &MineView, layout: &Layout) -> Vec<Cavity> {
    let is_a_chamber = |place: &&Landmark| {
        place.setting != Setting::Wall && place.mood != Mood::Sealed && !mine.shows_the_parts_of(**place)
    };
    let boxes = |place: &Landmark| {
        let (floor, passage) = (threshold(layout, place.spot), place.spot.passage);
        [(-2.0, 4.0, layout.size(passage).min(Vec2::splat(10.0))), (0.0, CHAMBER_FT + 0.6, vec2(21.2, 15.0))].map(
            |(ahead, length, size)| Cavity {
                passage,
                span: 0.0..0.0,
                start: floor.point(0.0, size.y / 2.0 - 0.2, ahead),
                axes: [floor.ahead, floor.right(), Vec3::Y],
                length,
                size,
                overlap: [0.0; 2],
                is_upright: false,
                is_on_a_vein: false,
                spot: place.spot,
            },
        )
    };
    mine.affairs.landmarks.iter().filter(is_a_chamber).flat_map(boxes).collect()
}

/// All that has been dug of a mine, whether or not the drawing has caught up with it.
pub fn all_of(mine: &MineView) -> Vec<Cavity> {
    mine.passages.iter().flat_map(|passage| cavities_of(passage, mine)).collect()
}

/// Those of them that are on show, when this much of each passage is.
pub fn on_show<'a>(cavities: impl IntoIterator<Item = &'a Cavity>, lengths: &[f32]) -> Vec<Cavity> {
    let shown = |cavity: &Cavity| match lengths[cavity.passage.index()] {
        shown if cavity.span.is_empty() => (shown > 0.0).then(|| cavity.clone()),
        shown => cavity.cut_at(shown),
    };
    cavities.into_iter().filter_map(shown).collect()
}
