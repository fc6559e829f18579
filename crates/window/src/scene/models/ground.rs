//! The block of country: bands of strata on the cut face, and turf and trees on top.

use crate::scene::mesh::course::Layout;
use crate::scene::mesh::mesher::{Light, Mesher, normal};
use crate::scene::mesh::outdoors::Outdoors;
use crate::scene::mesh::palette::{self, GALLERY, LAMPLIGHT, SOIL, TRODDEN, hex};
use crate::scene::mesh::visual_rng::{VisualRng, ramp, swell};
use crate::scene::models::camp::CAMP_RADIUS_FT;
use crate::scene::models::cut::Cut;
use crate::scene::models::sky::HAZE;
use crate::scene::models::trees::draw_growth;
use crate::scene::models::village::Village;
use bevy::prelude::*;
use shiftboss_game::views::{Claim, PLOT_FT};
use shiftboss_rules::land::relief::Landform;
use std::ops::RangeInclusive;

const LEDGE_FT: f32 = 10.0;

pub struct Ground<'a> {
    pub cut: &'a Cut,
    pub claim: &'a Claim,
    pub layout: &'a Layout,
    pub outdoors: Outdoors,
    /// A mountain has one.
    pub village: Option<&'a Village>,
    /// Whether anything within so many feet of a point can be in the picture.
    pub may_be_seen: &'a dyn Fn(Vec3, f32) -> bool,
}

impl Ground<'_> {
    fn rng(&self, purpose: i64, x: i32, y: i32) -> VisualRng {
        VisualRng::of([self.claim.scenery_seed as i64, purpose, x.into(), y.into()])
    }

    /// Features of the ground are drawn this many times their size, when they would be too small to see.
    fn scale(&self) -> f32 {
        (self.cut.cell / 8.0).max(1.0)
    }

    /// Whether the picture may reach past the top of the block, or past either end of it.
    pub fn leaves_room_for_the_sky(&self) -> bool {
        let cut = self.cut;
        let may_be_seen = |across: f32, lowest: f32, radius: f32| {
            (self.may_be_seen)(cut.place(across, cut.pose.focus.y.max(lowest), cut.back(across)), radius)
        };
        let mut across = cut.columns.clone().map(|column| column as f32 * cut.cell);
        cut.shows_the_surface() && across.any(|across| may_be_seen(across, cut.foot, cut.cell))
            || cut.shows_an_end() && cut.sides.iter().any(|side| may_be_seen(*side, f32::MIN, cut.pose.half_height()))
    }

    pub fn draw_block(&self, mesher: &mut Mesher) {
        let cut = self.cut;
        self.draw_face(mesher, cut.columns.clone(), cut.bottom, &|across| cut.back(across));
        if self.claim.site.deep || !cut.shows_the_surface() {
            return;
        }
        self.draw_turf(mesher);
        self.draw_trees(mesher);
        self.village.inspect(|village| village.draw(mesher, cut, self.layout, self.scale()));
        // Where the workings wind behind the shaft, a pillar of ground is left to carry the camp.
        let reach = (CAMP_RADIUS_FT / cut.cell).ceil() as i32;
        if cut.shows_the_camp() && (-reach..=reach).any(|column| cut.back(column as f32 * cut.cell) > 7.0) {
            let front =
                |across: f32| cut.back(across).min(((across.abs() - CAMP_RADIUS_FT * 0.7) * 1.4).max(0.0)) - 0.4;
            // It is only a ledge if it would hide them.
            let would_hide = cut.near.iter().any(|point| point.x.abs() < CAMP_RADIUS_FT && point.z > 7.0);
            self.draw_face(mesher, -reach..=reach, if would_hide { -LEDGE_FT } else { cut.bottom }, &front);
            for column in -reach..reach {
                let sides = [column, column + 1].map(|column| column as f32 * cut.cell);
                for row in 0..5 {
                    let corner = |across: f32, row: i32| {
                        let rear =
                            (CAMP_RADIUS_FT * 0.8 - 0.12 * across.abs()).min(cut.back(across) + 2.0).max(front(across));
                        cut.place(across, 0.15, front(across).lerp(rear, row as f32 / 5.0))
                    };
                    let corners = [
                        corner(sides[0], row),
                        corner(sides[1], row),
                        corner(sides[1], row + 1),
                        corner(sides[0], row + 1),
                    ];
                    self.draw_sod(mesher, corners, 0.0, self.rng(7, column, row));
                }
            }
        }
    }

    fn draw_face(&self, mesher: &mut Mesher, columns: RangeInclusive<i32>, lowest: f32, back: &dyn Fn(f32) -> f32) {
        let (cut, seed, deep) = (self.cut, self.claim.scenery_seed, self.claim.site.deep);
        let (step, sight) = (cut.cell * 0.7, cut.upright_sight());
        let row_at = |height: f32| (-height.clamp(cut.bottom, if deep { cut.top } else { 0.0 }) / step).round() as i32;
        let rows = row_at(cut.pose.focus.y + sight)..=row_at((cut.pose.focus.y - sight).max(lowest));
        let last_row = row_at(cut.bottom);
        let corner = |column: i32, row: i32| {
            let (across, level) = (column as f32 * cut.cell, -row as f32 * step);
            let loose = ramp(0.0, 14.0 * self.scale(), if deep { 1e9 } else { -level })
                * ramp(0.0, 6.0, (last_row - row) as f32);
            let fold = swell(vec2(across, level * 0.6), 70.0 * self.scale(), seed) * 6.5 * self.scale() * loose;
            let at_the_side = column == *columns.start() || column == *columns.end();
            let rough = self.rng(1, column, row).offset()
                * cut.cell
                * vec3(0.34 * f32::from(!at_the_side), 0.17, 0.2)
                * loose.max(0.3 * f32::from(row != 0 && row != last_row));
            let at = vec3(across + rough.x, level + fold + rough.y, back(across) + rough.z);
            // The tunnel's lamps warm the rock around it.
            let from_lamps =
                cut.near.iter().map(|point| (*point + Vec3::Y * 5.0 - at).length_squared()).fold(f32::MAX, f32::min);
            let warmth = 0.85 / (1.0 + from_lamps / 130.0)
                * f32::from(cut.near.len() > 2 || cut.near.iter().any(|point| point.y < -1.0));
            let gloom = 1.0
                - 0.62
                    * ramp(
                        0.2,
                        1.0,
                        (at.xy() - vec2(cut.pose.focus.dot(cut.pose.right()), cut.pose.focus.y)).length()
                            / (1.7 * sight),
                    );
            let at = cut.place(at.x, at.y, at.z);
            (at.with_y(at.y.min(self.layout.surface(at))), Vec3::splat(0.72 * gloom) + LAMPLIGHT * warmth)
        };
        let edge = |row: i32| columns.clone().map(|column| corner(column, row).0).collect::<Vec<_>>();
        let line = |row: i32| {
            let may_be_seen = |column: i32| {
                let at = cut.place(column as f32 * cut.cell, -row as f32 * step, back(column as f32 * cut.cell));
                (self.may_be_seen)(at.with_y(at.y.min(self.layout.surface(at))), cut.cell + 3.0 * self.scale())
            };
            columns.clone().map(|column| may_be_seen(column).then(|| corner(column, row))).collect::<Vec<_>>()
        };
        let light = Light { fill: Vec3::splat(0.42), key: Vec3::splat(0.85), ..mesher.light };
        let mut upper = line(*rows.start());
        if !deep && cut.shows_the_surface() {
            self.draw_lip(mesher, &edge(0));
        }
        for row in *rows.start()..*rows.end() {
            let (lower, band) = (line(row + 1), self.band((row as f32 + 0.5) * step));
            for (nth, column) in (0..upper.len() - 1).zip(columns.clone()) {
                let mut rng = self.rng(2, column, row);
                let (Some(a), Some(b), Some(c), Some(d)) = (lower[nth], lower[nth + 1], upper[nth + 1], upper[nth])
                else {
                    continue;
                };
                for corners in if rng.unit() < 0.5 { [[a, b, c], [a, c, d]] } else { [[a, b, d], [b, c, d]] } {
                    let places = corners.map(|corner| corner.0);
                    let color = band * light.on(normal(places)) * rng.between(0.93, 1.07);
                    mesher.painted(places, corners.map(|corner| color * corner.1));
                }
                if rng.unit() < 0.022 && a.0.y < self.layout.surface(a.0) - 3.0 {
                    let radii = vec3(1.3, 0.75, 1.3) * cut.cell * rng.between(0.11, 0.28);
                    mesher.light = Light { fill: light.fill * a.1, key: light.key * a.1, ..light };
                    mesher.lump(a.0, radii, band * 1.35, rng);
                }
            }
            upper = lower;
        }
        mesher.light = self.outdoors.light(cut.pose.right());
        if *rows.end() == last_row {
            self.draw_plinth(mesher, &edge(last_row));
        }
    }

    /// The colour of the rock this far down.
    fn band(&self, down: f32) -> Vec3 {
        let (colors, down) = (palette::strata(self.claim.rock_at((-down).into())), down / self.scale());
        let nth = (down / 8.5 + 0.45 * (down / 13.0).sin()).floor() as i32;

        let rock = colors[(nth + (self.claim.scenery_seed % 5) as i32).rem_euclid(5) as usize]
            * self.rng(3, nth, 0).between(0.85, 1.2);
        match down {
            _ if self.claim.site.deep => rock,
            ..3.3 => SOIL * 1.25,
            ..6.5 => SOIL.lerp(hex(0x6b5a48), 0.7),
            _ => rock,
        }
    }

    /// The turf's ragged edge, hanging over the cut.
    fn draw_lip(&self, mesher: &mut Mesher, edge: &[Vec3]) {
        let forward = -self.cut.pose.back() * self.cut.cell * 0.25;
        for pair in edge.windows(2).filter(|pair| (pair[0].y - pair[1].y).abs() < self.cut.cell) {
            let hang =
                |point: Vec3| point + forward + Vec3::NEG_Y * self.scale() * (0.9 + 0.7 * swell(point.xz(), 5.0, 3));
            let color = self.sod_color(pair[0]) * 0.3;
            mesher.painted_quad(
                [hang(pair[0]), hang(pair[1]), pair[1], pair[0]],
                [color * 0.7, color * 0.7, color, color],
            );
        }
    }

    /// The dark wood and brass that the diorama stands on.
    fn draw_plinth(&self, mesher: &mut Mesher, edge: &[Vec3]) {
        for pair in edge.windows(2) {
            for (from, to, upper, lower) in
                [(0.0, 0.9, hex(0x9a7432), hex(0x5e451c)), (0.9, 12.0, hex(0x2b1d15), GALLERY)]
            {
                let drop = |point: Vec3, by: f32| point + Vec3::NEG_Y * by * self.scale();
                mesher.painted_quad(
                    [drop(pair[0], to), drop(pair[1], to), drop(pair[1], from), drop(pair[0], from)],
                    [lower, lower, upper, upper],
                );
            }
        }
    }

    /// The terrain's height. It matches the rules' relief at the cut, and gains hills well behind it.
    fn height(&self, at: Vec3, behind: f32) -> f32 {
        let hills = swell(at.xz(), 60.0 * self.scale(), self.claim.scenery_seed) * 0.5 + 0.5;
        let clear_of_camp = ramp(CAMP_RADIUS_FT, CAMP_RADIUS_FT * 1.7, at.xz().length());
        let surface = self.layout.surface(at).min(0.0);
        let in_the_gorge = self.is_in_the_gorge(at);
        surface
            + hills
                * 9.0
                * self.outdoors.ruggedness()
                * self.scale()
                * ramp(0.15, 0.9, behind / self.cut.thickness)
                * clear_of_camp
                * f32::from(!in_the_gorge && self.village.is_none())
    }

    fn is_in_the_gorge(&self, at: Vec3) -> bool {
        self.claim.plot.relief.form == Landform::Gorge && self.layout.surface(at) < 0.0
    }

    fn sod_color(&self, at: Vec3) -> Vec3 {
        let dry = ramp(-0.4, 0.7, swell(at.xz(), 34.0 * self.scale(), self.claim.scenery_seed + 1));
        let trodden = ramp(33.0, 16.0, at.xz().length() + 9.0 * swell(at.xz(), 9.0, 5));
        if self.claim.plot.relief.form == Landform::Gorge && at.y < self.cut.foot + 3.0 {
            return hex(0x3f93c4);
        }
        self.outdoors.ground(dry).lerp(TRODDEN, trodden * (1.0 - 0.6 * self.outdoors.snow()))
    }

    fn draw_sod(&self, mesher: &mut Mesher, [a, b, c, d]: [Vec3; 4], haze: f32, mut rng: VisualRng) {
        for corners in [[a, b, c], [a, c, d]] {
            let middle = corners.iter().sum::<Vec3>() / 3.0;
            let is_steep = crate::scene::mesh::mesher::normal(corners).y < 0.6;
            let color = if is_steep { self.band(9.0 - middle.y) * 3.2 } else { self.sod_color(middle) }
                * rng.between(0.9, 1.08);
            mesher.painted(
                corners,
                [(color * mesher.light.on(normal(corners)) * 0.8).lerp(self.outdoors.far_off(HAZE) * 0.5, haze); 3],
            );
        }
    }

    fn draw_turf(&self, mesher: &mut Mesher) {
        let (cut, rows) = (self.cut, if self.claim.plot.relief.is_level() { 7 } else { 13 });
        let corner = |column: i32, row: i32| {
            let across = column as f32 * cut.cell;
            let behind = cut.thickness * (row as f32 + 0.3 * self.rng(4, column, row).signed() * f32::from(row > 0))
                / rows as f32;
            let at = cut.place(across, 0.0, cut.back(across) + behind);
            at.with_y(self.height(at, behind))
        };
        for column in *cut.columns.start()..*cut.columns.end() {
            for row in 0..rows {
                let corners = [
                    corner(column, row),
                    corner(column + 1, row),
                    corner(column + 1, row + 1),
                    corner(column, row + 1),
                ];
                if !(self.may_be_seen)(corners[0].midpoint(corners[2]), corners[0].distance(corners[2])) {
                    continue;
                }
                self.draw_sod(mesher, corners, 0.3 * (row as f32 / rows as f32).powi(2), self.rng(5, column, row));
            }
        }
    }

    /// The places where something grows, within `radius` of a point. They are fixed to the ground, not to the camera.
    fn growth_near(&self, middle: Vec3, radius: f32) -> impl Iterator<Item = (Vec3, VisualRng)> {
        let spacing = 9.0 * if self.village.is_some() { self.scale().sqrt() * 1.3 } else { self.scale() };
        let (low, high) =
            (((middle.xz() - radius) / spacing).as_ivec2(), ((middle.xz() + radius) / spacing).as_ivec2());
        (low.x..=high.x).flat_map(move |x| (low.y..=high.y).map(move |z| (x, z))).filter_map(move |(x, z)| {
            let mut rng = self.rng(6, x, z);
            let at = (vec3(x as f32, 0.0, z as f32) + rng.offset().with_y(0.0) * 0.45) * spacing;
            let on_a_brink = [Vec3::X, Vec3::Z]
                .iter()
                .any(|way| (self.layout.surface(at + *way * 7.0) - self.layout.surface(at - *way * 7.0)).abs() > 7.0);
            (at.length() > CAMP_RADIUS_FT * 0.95 && !on_a_brink && !self.is_in_the_gorge(at)).then_some((at, rng))
        })
    }

    fn woodiness(&self, at: Vec3) -> f32 {
        0.24 + 0.4 * swell(at.xz(), 70.0 * self.scale(), self.claim.scenery_seed + 2)
    }

    fn draw_trees(&self, mesher: &mut Mesher) {
        let cut = self.cut;
        let (in_sight, daylight) = (cut.in_sight(), mesher.light);
        let across = in_sight.start().midpoint(*in_sight.end());
        let radius = (in_sight.end() - in_sight.start()) * 0.62 + cut.thickness;
        let built_on: Vec<_> =
            self.village.iter().flat_map(|it| &it.houses).map(|(_, plot)| cut.plot(*plot, self.layout).floor).collect();
        for (at, rng) in self.growth_near(cut.place(across, 0.0, cut.back(across)), radius) {
            let across = at.dot(cut.pose.right());
            let behind = at.dot(cut.pose.back()) - cut.back(across);
            let may_be_seen =
                || (self.may_be_seen)(at.with_y(self.height(at, behind) + 8.0 * self.scale()), 10.0 * self.scale());
            if in_sight.contains(&across)
                && (3.0 * self.scale()..cut.thickness * 0.95).contains(&behind)
                && may_be_seen()
            {
                let far = behind / cut.thickness;
                mesher.light = Light {
                    fill: daylight.fill * (1.0 + 0.9 * far),
                    key: daylight.key * (1.0 - 0.45 * far),
                    ..daylight
                };
                let woodiness = self.woodiness(at) * (0.35 + 1.2 * far);
                let (at, size) = (at.with_y(self.height(at, behind) - 0.3), self.scale().powf(0.85));
                match self.village {
                    Some(_) if built_on.iter().any(|plot| plot.distance(at) < 0.6 * PLOT_FT) => {}
                    Some(village) => village.draw_growth(mesher, at, size.min(2.0), self.outdoors, rng),
                    None => draw_growth(mesher, at, size, (self.outdoors, woodiness), rng),
                }
            }
        }
        mesher.light = daylight;
    }

    /// The ground from above, as a dim map with a square for each 50 ft or some multiple of it.
    pub fn draw_map(&self, mesher: &mut Mesher) {
        let (pose, cell) = (self.cut.pose, self.cut.cell * 1.5);
        let (reach, level) = (pose.half_height() * 3.2, pose.focus.y);
        let (low, high) =
            (((pose.focus.xz() - reach) / cell).as_ivec2(), ((pose.focus.xz() + reach) / cell).as_ivec2());
        let corner = |x: i32, z: i32| {
            (vec3(x as f32, 0.0, z as f32) + self.rng(8, x, z).offset().with_y(0.0) * 0.3) * cell + Vec3::Y * level
        };
        for (x, z) in (low.x..high.x).flat_map(|x| (low.y..high.y).map(move |z| (x, z))) {
            let (a, b, c, d) = (corner(x, z + 1), corner(x + 1, z + 1), corner(x + 1, z), corner(x, z));
            let mut rng = self.rng(9, x, z);
            for corners in [[a, b, c], [a, c, d]] {
                let rock = || {
                    self.band(
                        60.0 * self.scale() * swell(corners[1].xz(), 200.0 * self.scale(), self.claim.scenery_seed),
                    )
                };
                let color = if self.claim.site.deep {
                    rock() * 0.6
                } else {
                    self.sod_color(corners[1]) * vec3(0.13, 0.15, 0.24) * (1.2 - self.woodiness(a))
                };
                let lowness = self.layout.surface(corners[1]).min(0.0) / self.cut.foot.min(-1.0);
                mesher.painted(corners, [color * rng.between(0.9, 1.1) * (1.0 - 0.7 * lowness); 3]);
            }
        }
        let square = map_square_ft(pose.distance);
        for nth in -(reach / square) as i32 - 1..=(reach / square) as i32 + 1 {
            let middle = ((pose.focus / square).round() * square).with_y(level + pose.distance * 0.004);
            for (along, across) in [(Vec3::X, Vec3::Z), (Vec3::NEG_Z, Vec3::X)] {
                let (centre, half) = (middle + across * nth as f32 * square, across * pose.half_height() * 0.0016);
                let (start, end) = (centre - along * reach * 1.4, centre + along * reach * 1.4);
                mesher.painted_quad([start + half, end + half, end - half, start - half], [hex(0x4c5866); 4]);
            }
        }
    }
}

/// The side of the map's squares from this far away.
pub fn map_square_ft(distance: f32) -> f32 {
    50.0 * (distance / 700.0).log2().ceil().exp2().max(1.0)
}
