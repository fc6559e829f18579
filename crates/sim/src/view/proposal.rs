//! What can be said of a passage before it is ordered. It is worked out from the players' view, so it can hold no secret.

use crate::common::ids::PassageId;
use crate::common::places::Spot;
use crate::secrets::Topic;
use crate::view::mine::MineView;
use crate::workings::anchors::{BuriedVein, Position};
use crate::workings::line::Stretch;
use crate::workings::meetings::{MEETING_MARGIN, PieceIndex, pieces_of};
use crate::workings::passages::Passage;
use crate::workings::surveying::{Design, PassageEnd, Surveyor, Undiggable, must_have_room_for_a_passage};
use glam::DVec3;
use shiftboss_rules::digging::SECTION;
use shiftboss_rules::units::{CubicFeet, Feet};
use shiftboss_rules::words::figure;
use std::collections::BTreeMap;

/// Less rock than this between two passages, or over a roof, is warned of.
const THIN_FT: f64 = 5.0;
/// Only this much of a very long plan is looked at for warnings.
const MOST_PIECES: usize = 500;

#[derive(Clone, Debug, PartialEq)]
pub struct Proposal {
    /// With none of it dug, and with no name and no junctions.
    pub passage: Passage,
    pub ending: PassageEnd,
    /// What it comes to on its way, as sentences.
    pub meetings: Vec<String>,
    pub warnings: Vec<String>,
}

impl Proposal {
    /// `pieces` is the mine's [`MineView::pieces`].
    pub fn of(design: &Design, mine: &MineView, pieces: &PieceIndex) -> Result<Self, Undiggable> {
        let find = |id: PassageId| mine.passages.get(id.index()).map(|view| &view.passage);
        let survey = Surveyor { passage: &find, surface: mine.claim.surface() }.survey(design)?;
        survey.must_keep_to(mine.claim.block)?;
        must_have_room_for_a_passage(survey.length(), mine.passages.iter().map(|view| &view.passage))?;
        let passage = survey.passage(PassageId(mine.passages.len() as u32), String::new(), design);
        let mut proposal = Self { passage, ending: survey.ending, meetings: Vec::new(), warnings: Vec::new() };
        proposal.look_at_the_surface(mine);
        proposal.look_at_the_neighbours(mine, pieces);
        proposal.look_at_what_is_known(mine);
        Ok(proposal)
    }

    pub fn volume(&self) -> CubicFeet {
        self.passage.size.volume_of(self.passage.planned)
    }

    fn parts(&self) -> impl Iterator<Item = Stretch> {
        self.passage.line.iter().flat_map(|stretch| stretch.in_pieces_of(SECTION)).take(MOST_PIECES)
    }

    fn look_at_the_surface(&mut self, mine: &MineView) {
        let (Some(relief), Passage { planned, off, size, .. }) = (mine.claim.surface(), &self.passage) else { return };
        // Near its own mouth a passage is bound to be shallow.
        let (from, to) = (
            if off.is_none() { SECTION.times(3.0) } else { Feet::ZERO },
            if self.ending == PassageEnd::Daylight { *planned - SECTION.times(3.0) } else { *planned },
        );
        let level_parts = self.parts().filter(|part| !part.course.is_upright() && (from..=to).contains(&part.end()));
        let least_cover =
            level_parts.map(|part| part.cover_ft(part.length.get(), relief) - size.height_ft).fold(f64::MAX, f64::min);
        if self.ending == PassageEnd::Daylight {
            self.warnings
                .push(format!("It comes out into daylight after {planned}: one more way out, and one more to hide."));
        }
        match least_cover {
            ..=0.0 => self.warnings.push("Its roof breaks through the surface.".into()),
            ..THIN_FT => {
                self.warnings.push(format!("Only {} ft of ground lies over its roof.", figure(least_cover.max(1.0), 0)))
            }
            _ => {}
        }
    }

    fn look_at_the_neighbours(&mut self, mine: &MineView, pieces: &PieceIndex) {
        let mut gaps: BTreeMap<PassageId, f64> = BTreeMap::new();
        let (passage, target) =
            (&self.passage, if let PassageEnd::Joins(spot) = self.ending { Some(spot) } else { None });
        // Whatever meets at its start or its end is bound to be near it there.
        let joints: Vec<_> = passage
            .off
            .into_iter()
            .chain(target)
            .map(|spot: Spot| (spot.passage, mine.passage(spot.passage).floor_at(spot.at)))
            .collect();
        for piece in
            passage.line.iter().flat_map(|stretch| pieces_of(passage.id, *stretch, passage.size)).take(MOST_PIECES)
        {
            for other in pieces.near(&piece.solid.grown(DVec3::splat(THIN_FT))) {
                let is_at_a_joint = |(id, place): &(PassageId, DVec3)| {
                    let reach = if *id == other.start.passage {
                        passage.size.width_ft.max(SECTION.get())
                    } else {
                        THIN_FT + 1.0
                    };
                    other.solid.distance_to(*place) < reach
                        && piece.solid.distance_to(*place) < SECTION.get() + mine.passage(*id).size.width_ft
                };
                let is_met = piece.solid.grown(MEETING_MARGIN).gap_to(&other.solid) <= 0.0;
                let gap = if is_met { -1.0 } else { piece.solid.gap_to(&other.solid).max(0.0) };
                if gap < THIN_FT && !joints.iter().any(is_at_a_joint) {
                    gaps.entry(other.start.passage).and_modify(|least| *least = least.min(gap)).or_insert(gap);
                }
            }
        }
        gaps.extend(target.map(|spot| (spot.passage, -1.0)));
        for (other, gap) in gaps.into_iter().map(|(id, gap)| (mine.passage(id), gap)) {
            match gap {
                ..0.0 if other.water_cu_ft > 0.0 => {
                    self.warnings.push(format!("It breaks into {}, which has water in it.", other.name))
                }
                ..0.0 => self.meetings.push(format!("It joins {}.", other.name)),
                ..1.0 => {
                    self.warnings.push(format!("It leaves less than a foot of rock between itself and {}.", other.name))
                }
                _ => self.warnings.push(format!(
                    "It leaves only {} ft of rock between itself and {}.",
                    figure(gap, 0),
                    other.name
                )),
            }
        }
    }

    fn look_at_what_is_known(&mut self, mine: &MineView) {
        let (passage, revealed) = (&self.passage, &mine.affairs.revealed);
        let lowest_ft = passage.line.iter().map(|it| it.height_ft.min(it.height_at(it.end()))).fold(f64::MAX, f64::min);
        let told = revealed
            .iter()
            .filter(|secret| secret.topic == Topic::WaterTable)
            .find_map(|secret| Some(secret.points.first()?[2]));
        if let Some(table_ft) = mine.affairs.water.table_ft.or(told).filter(|table_ft| lowest_ft < *table_ft) {
            self.warnings.push(format!(
                "It goes under the water table, which is {} ft down. Water will seep in.",
                figure(-table_ft, 0)
            ));
        }
        let touches =
            |position: Position, side_ft| passage.first_touch([Feet::ZERO, passage.planned], &position.solid(side_ft));
        for (deposit, position) in &mine.veins_to_dig_to {
            let product = deposit.product().unwrap_or_default();
            self.meetings.extend(touches(*position, BuriedVein::SIDE_FT).map(|spot| {
                format!("It strikes the vein of {product} after {}.", Feet::whole(spot.at.get().round() as i64))
            }));
        }
        for secret in revealed.iter().filter(|secret| matches!(secret.topic, Topic::Pocket(..))) {
            let is_close = |point: &[f64; 3]| {
                self.parts().any(|part| part.floor_at(part.end()).distance((*point).into()) < 2.0 * SECTION.get())
            };
            if secret.points.iter().any(is_close) {
                self.warnings
                    .push(format!("It comes close to what is known to lie there: {}.", secret.label().to_lowercase()));
            }
        }
    }
}
