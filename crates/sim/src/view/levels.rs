//! A mine's levels, for maps that show one at a time.

use crate::view::mine::MineView;
use crate::workings::line::Stretch;
use crate::workings::passages::Passage;
use shiftboss_rules::words::figure;

/// Floors that are nearer than this to the top of a level are on that level.
const LEVEL_DEPTH_FT: f64 = 15.0;
/// A planned stretch that slopes more than this leads from one level to another.
const STEEPEST_ON_A_LEVEL_DEG: f64 = 5.0;

/// The height of each level, from the highest down. There is always one.
/// A passage that follows a vein is on the level where it set out, however far up or down the vein has taken it.
#[derive(Clone, Debug, PartialEq)]
pub struct Levels(Vec<f64>);

impl Levels {
    pub fn of(mine: &MineView) -> Self {
        let mut heights = Vec::new();
        for passage in mine.kept_passages() {
            let flat =
                passage.line_to(passage.planned).filter(|it| it.course.slope_deg.abs() <= STEEPEST_ON_A_LEVEL_DEG);
            heights.extend(flat.chain(passage.sections().next().copied()).map(|stretch| stretch.height_ft));
        }
        heights.sort_by(|one, other| other.total_cmp(one));
        heights.dedup_by(|lower, top| *top - *lower < LEVEL_DEPTH_FT);
        Self(if heights.is_empty() { vec![-mine.depth.get()] } else { heights })
    }

    pub fn count(&self) -> usize {
        self.0.len()
    }

    pub fn height_ft(&self, level: usize) -> f64 {
        self.0[level]
    }

    /// "Level 2, 80 ft down".
    pub fn title(&self, level: usize) -> String {
        format!("Level {}, {} ft down", level + 1, figure(-self.0[level], 0))
    }

    pub fn nearest(&self, height_ft: f64) -> usize {
        let gap = |level: &usize| (self.0[*level] - height_ft).abs();
        (0..self.0.len()).min_by(|one, other| gap(one).total_cmp(&gap(other))).unwrap_or(0)
    }

    /// The level of a part of this passage.
    pub fn of_part(&self, passage: &Passage, part: &Stretch) -> usize {
        let first_section = passage.sections().next().filter(|_| part.from >= passage.planned);
        self.nearest(
            first_section.map_or_else(|| part.height_ft.midpoint(part.height_at(part.end())), |it| it.height_ft),
        )
    }
}
