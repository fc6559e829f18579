//! The lines that are drawn over a mountain's scene: its bounds, signs, bores, bands and the rival.

use crate::panels::common::bearings::tag;
use crate::panels::common::stage::Sight;
use crate::panels::pen::chalk::outline;
use crate::scene::mesh::course::in_the_scene;
use crate::ui::theme::{self, CHALK, DUST, EMBER, WATER};
use bevy::math::DVec3;
use bevy_egui::egui::{self, Align2, Color32, Pos2, Stroke, pos2, vec2};
use shiftboss_files::export::poster;
use shiftboss_game::mountain::MountainView;
use shiftboss_game::views::{Drive, Hint, Lead, LeadState, MineView, SignSource, Spot};
use shiftboss_rules::calendar::SHIFTS_PER_WEEK;
use shiftboss_rules::units::Feet;
use shiftboss_rules::words::figure;

pub fn color_of(hint: Hint) -> Color32 {
    match hint {
        Hint::Ore(ware) => {
            let [_, red, green, blue] = poster::color_of(ware).to_be_bytes();
            Color32::from_rgb(red, green, blue)
        }
        Hint::Damp => WATER,
        Hint::Draught => DUST,
        Hint::Knocking => theme::GHOST,
    }
}

/// Draws in a scene, by east, north and up.
#[derive(Clone, Copy)]
pub struct Marker<'a> {
    pub painter: &'a egui::Painter,
    pub sight: Sight<'a>,
}

impl Marker<'_> {
    pub fn at(self, place: impl Into<DVec3>) -> Option<Pos2> {
        self.sight.stage.project(self.sight.rig, in_the_scene(place.into()))
    }

    /// A foot on the screen.
    pub fn foot(self, place: DVec3) -> f32 {
        self.sight.stage.foot(self.sight.rig, in_the_scene(place))
    }

    pub fn line(self, places: impl IntoIterator<Item = DVec3>, stroke: impl Into<Stroke>, is_dashed: bool) {
        let (stroke, near) = (stroke.into(), self.sight.stage.rect.expand(3000.0));
        let seen: Vec<_> = places.into_iter().map(|place| self.at(place).filter(|at| near.contains(*at))).collect();
        for ends in seen.windows(2).filter_map(|ends| Some([ends[0]?, ends[1]?])) {
            if is_dashed {
                self.painter.extend(egui::Shape::dashed_line(&ends, stroke, 7.0, 5.0))
            } else {
                _ = self.painter.line_segment(ends, stroke)
            }
        }
    }

    pub fn middle_of(self, mine: &MineView, spot: Spot) -> DVec3 {
        mine.passage(spot.passage).floor_at(spot.at) + DVec3::Z * 5.0
    }

    /// The claim's edge at the water table and at the bedrock, which are what a depth has to be judged against.
    fn draw_the_levels(self, mine: &MineView) -> Option<()> {
        let (block, pose) = (mine.claim.block?, self.sight.rig.now);
        let bedrock = mine.claim.strata.last().map(|stratum| -stratum.depth.get());
        for (height, color, name) in [(mine.affairs.water.table_ft?, WATER, "Water table"), (bedrock?, DUST, "Bedrock")]
            .into_iter()
            .filter(|_| !pose.looks_down())
        {
            let y = self.sight.stage.project(self.sight.rig, pose.focus.with_y(height as f32))?.y;
            let rect = self.sight.stage.rect;
            self.painter.hline(rect.x_range(), y, (1.0, color.gamma_multiply(0.3)));
            self.painter.text(
                pos2(rect.left() + 8.0, y - 2.0),
                Align2::LEFT_BOTTOM,
                format!("{name}, {} ft", figure(-height, 0)),
                theme::plain(12.5),
                color,
            );
        }
        let corners = [[0, 0], [0, 1], [1, 1], [1, 0], [0, 0]].map(|[east, north]| {
            DVec3::new([block.least, block.most][east][0], [block.least, block.most][north][1], pose.focus.y.into())
        });
        pose.looks_down().then(|| self.line(corners, (1.5, DUST), true))
    }

    /// Those of the chosen lead are drawn with their cones.
    pub fn draw_the_signs(self, lead: &Lead, is_chosen: bool) {
        let color = color_of(lead.hint);
        for sign in lead.signs.iter().filter(|sign| sign.bearing.is_some()) {
            let (place, way) = (DVec3::from(sign.place), DVec3::from(sign.bearing.unwrap_or_default()));
            let Some(at) = self.at(place).filter(|_| is_chosen || sign.source != SignSource::Bore) else { continue };
            // A stronger sign is a longer streak.
            let streak_ft = (400.0 / sign.distance_ft[1]).clamp(3.0, 10.0);
            self.line([place, place + way * streak_ft], (2.0, color.gamma_multiply(0.8)), false);
            self.painter.circle_filled(at, if is_chosen { 4.0 } else { 2.5 }, color);
            let ends = sign.distance_ft.map(|feet| place + way * feet);
            if let [Some(near), Some(far)] = ends.map(|end| self.at(end))
                && is_chosen
                && !lead.is_proved()
            {
                let aside = |nth: usize| {
                    (far - at).normalized().rot90()
                        * (sign.distance_ft[nth] * sign.spread_deg.to_radians().tan()) as f32
                        * self.foot(ends[nth])
                };
                let mut cone = egui::Mesh::default();
                [near - aside(0), near + aside(0), far + aside(1), far - aside(1)]
                    .into_iter()
                    .for_each(|corner| cone.colored_vertex(corner, color.gamma_multiply(0.1)));
                cone.indices = vec![0, 1, 2, 0, 2, 3];
                self.painter.add(egui::Shape::mesh(cone));
                self.painter.line_segment([at, near], (1.0, color.gamma_multiply(0.5)));
            }
        }
    }

    /// All but the signs.
    pub fn draw_all(self, known: &MountainView) {
        let (mountain, now) = (known.mountain, known.view.now);
        self.draw_the_levels(known.mine);

        for bore in mountain.bores.iter().filter(|bore| now.0 < bore.ends.0 + SHIFTS_PER_WEEK) {
            let (start, end) = (DVec3::from(bore.start), DVec3::from(bore.end));
            let done = (f64::from(now.0 - bore.begun.0) / f64::from((bore.ends.0 - bore.begun.0).max(1))).min(1.0);
            self.line([start, end], (1.0, CHALK.gamma_multiply(0.5)), true);
            self.line(
                [start, start.lerp(end, done)],
                (1.5, CHALK.gamma_multiply(if done < 1.0 { 1.0 } else { 0.4 })),
                false,
            );
        }
        if let Some(rival) = &mountain.rival {
            self.line(
                rival.line.iter().map(|place| DVec3::from(*place)),
                (5.0, theme::RUST.gamma_multiply(0.7)),
                false,
            );
            if let Some(mouth) = self.at(rival.line[0]).filter(|at| self.sight.stage.rect.contains(*at)) {
                tag(self.painter, mouth - vec2(6.0, 0.0), Align2::RIGHT_CENTER, "The rival's tunnel".into(), EMBER);
            }
            let goal = rival.toward.map(|id| mountain.lead(id)).filter(|lead| lead.state == LeadState::Open);
            self.line([rival.end()].into_iter().chain(goal.map(Lead::place)), (1.5, EMBER), true);
        }
        for march in &mountain.marches {
            let steps = (0..=(march.length().get() / 8.0).ceil().min(400.0) as i64)
                .map(|nth| march.spot_after(Feet::whole(8 * nth)));
            self.line(steps.map(|spot| self.middle_of(known.mine, spot)), (3.0, EMBER), true);
        }
    }

    /// A passage that could be dug.
    pub fn draw_a_drive(self, drive: &Drive) {
        for stretch in &drive.passage.line {
            outline(self.painter, self.sight, (stretch, drive.passage.size), Stroke::new(1.5, CHALK));
        }
    }
}
