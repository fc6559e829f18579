//! How much water passages hold at a given level. Heights are in feet, against the first mouth.

use crate::workings::passages::Passage;
use shiftboss_rules::shoring::LENGTH_FT;
use shiftboss_rules::units::Feet;

const ROW_FT: f64 = LENGTH_FT as f64;

/// A part of a passage, taken as having upright walls.
#[derive(Clone, Copy, Debug)]
pub struct Hollow {
    bottom_ft: f64,
    top_ft: f64,
    square_feet: f64,
    /// How many bays seep once its floor is under the water table. An upright passage has none of its own.
    bays: Option<f64>,
}

impl Hollow {
    /// The hollows of what has been dug of a passage's planned part.
    pub fn all_of(passage: &Passage) -> impl Iterator<Item = Self> {
        let size = passage.size;
        let pieces = passage.line_to(passage.dug.min(passage.planned)).flat_map(|stretch| {
            let is_one_hollow = stretch.course.is_upright() || stretch.course.slope_deg == 0.0;
            stretch.in_pieces_of(if is_one_hollow { stretch.length } else { Feet::whole(LENGTH_FT) })
        });
        pieces.map(move |piece| {
            let (ends, length) = ([piece.height_ft, piece.height_at(piece.end())], piece.length.get());
            if piece.course.is_upright() {
                return Self {
                    bottom_ft: ends[0].min(ends[1]),
                    top_ft: ends[0].max(ends[1]),
                    square_feet: size.square_feet(),
                    bays: None,
                };
            }
            let (bottom_ft, bays) =
                (f64::midpoint(ends[0], ends[1]), Some(length / ROW_FT * size.bays_across() as f64));
            Self { bottom_ft, top_ft: bottom_ft + size.height_ft, square_feet: size.width_ft * length, bays }
        })
    }

    pub fn is_upright(&self) -> bool {
        self.bays.is_none()
    }

    fn holds_below(&self, level_ft: f64) -> f64 {
        self.square_feet * (level_ft.min(self.top_ft) - self.bottom_ft).max(0.0)
    }

    /// An upright passage that reaches the height counts as at least one.
    fn bays_under(&self, height_ft: f64) -> f64 {
        let of_a_shaft = || ((height_ft.min(self.top_ft) - self.bottom_ft) / ROW_FT).max(1.0);
        if self.bottom_ft <= height_ft { self.bays.unwrap_or_else(of_a_shaft) } else { 0.0 }
    }
}

/// The totals of every floor and roof up to one height. A floor adds its area, and a roof takes it away again.
#[derive(Clone, Copy, Debug, Default)]
struct Step {
    height_ft: f64,
    square_feet: f64,
    /// The sum of each area times its height.
    moment: f64,
    bays: f64,
}

/// Many hollows as running totals, so that water finds its level without visiting each.
#[derive(Clone, Debug, Default)]
pub struct HollowTable(Vec<Step>);

impl HollowTable {
    /// None of the hollows may be upright.
    pub fn of(hollows: impl Iterator<Item = Hollow>) -> Self {
        let ends = |it: Hollow| {
            [(it.bottom_ft, it.square_feet, it.bays.unwrap_or_default()), (it.top_ft, -it.square_feet, 0.0)]
        };
        let mut ends: Vec<_> = hollows.flat_map(ends).collect();
        ends.sort_by(|one, other| one.0.total_cmp(&other.0));
        let add = |sum: &mut Step, (height_ft, square_feet, bays): (f64, f64, f64)| {
            let moment = sum.moment + square_feet * height_ft;
            *sum = Step { height_ft, square_feet: sum.square_feet + square_feet, moment, bays: sum.bays + bays };
            Some(*sum)
        };
        Self(ends.into_iter().scan(Step::default(), add).collect())
    }

    fn up_to(&self, height_ft: f64) -> Step {
        self.0[..self.0.partition_point(|step| step.height_ft <= height_ft)].last().copied().unwrap_or_default()
    }
}

/// Some passages that water can run between, as they are at this moment.
pub struct Vessel<'a> {
    pub table: &'a HollowTable,
    /// The hollows that are not in the table.
    pub hollows: Vec<Hollow>,
    /// The passages that follow a vein. Their planned parts are among the hollows.
    pub drifts: Vec<&'a Passage>,
    pub deepest_ft: f64,
}

/// What the part of a passage that follows a vein holds.
fn drift_holds_below(passage: &Passage, level_ft: f64) -> f64 {
    ROW_FT * passage.size.width_ft * passage.floors.depths_at(level_ft, passage.size.height_ft)
}

/// The cubic feet that one passage holds when the water stands at this height.
pub fn passage_holds_below(passage: &Passage, level_ft: f64) -> f64 {
    Hollow::all_of(passage).map(|hollow| hollow.holds_below(level_ft)).sum::<f64>()
        + drift_holds_below(passage, level_ft)
}

impl Vessel<'_> {
    /// The cubic feet that it holds when the water stands at this height.
    pub fn holds_below(&self, level_ft: f64) -> f64 {
        let Step { square_feet, moment, .. } = self.table.up_to(level_ft);
        let in_drifts: f64 = self.drifts.iter().map(|drift| drift_holds_below(drift, level_ft)).sum();
        let in_hollows: f64 = self.hollows.iter().map(|hollow| hollow.holds_below(level_ft)).sum();
        (square_feet * level_ft - moment).max(0.0) + in_drifts + in_hollows
    }

    /// The height that this much water stands at, to within a hundredth of a foot.
    pub fn level_of(&self, cu_ft: f64) -> f64 {
        let (mut low, mut high) = (self.deepest_ft, 0.0_f64);
        while high - low > 0.01 {
            let middle = low.midpoint(high);
            *(if self.holds_below(middle) < cu_ft { &mut low } else { &mut high }) = middle;
        }
        high
    }

    /// How many bays lie at or under this height.
    pub fn bays_under(&self, height_ft: f64) -> f64 {
        let of_a_drift =
            |drift: &&Passage| drift.floors.lengths_up_to(height_ft) as f64 * drift.size.bays_across() as f64;
        let in_hollows: f64 = self.hollows.iter().map(|hollow| hollow.bays_under(height_ft)).sum();
        self.table.up_to(height_ft).bays + self.drifts.iter().map(of_a_drift).sum::<f64>() + in_hollows
    }
}
