//! The way to a place in the rock, for a passage or a bore. It is worked out from the players' view.

use crate::bores::Bore;
use crate::reach::OpenWays;
use glam::DVec3;
use shiftboss_rules::Rules;
use shiftboss_rules::calendar::ShiftNumber;
use shiftboss_rules::digging::{Course, CrossSection};
use shiftboss_rules::units::Feet;
use shiftboss_rules::words::capitalised;
use shiftboss_sim::claim::block::Block;
use shiftboss_sim::common::ids::PassageId;
use shiftboss_sim::common::places::Spot;
use shiftboss_sim::view::mine::MineView;
use shiftboss_sim::view::workings::PassageView;
use shiftboss_sim::workings::naming::must_be_a_new_name;
use shiftboss_sim::workings::obstacles::Closure;
use shiftboss_sim::workings::passages::Passage;
use shiftboss_sim::workings::surveying::{Design, Leg, Outset, PassageEnd, Surveyor, outside_the_wall};

/// The places that a passage can be begun from are this far apart.
const STEP_FT: f64 = 10.0;
/// So many of the likeliest starts are surveyed.
const STARTS_TRIED: usize = 24;
/// A bore goes this far past the likeliest place, if it can.
const BORE_PAST_FT: f64 = 20.0;

/// Every place in a mine that a gang can get at, with its floor.
pub struct Starts<'a> {
    mine: &'a MineView,
    spots: Vec<(Spot, DVec3)>,
    /// A plan that is to be rubbed out first, as it would then be.
    given_up: Option<Passage>,
}

/// A passage to be dug, and what it takes.
#[derive(Clone, Debug)]
pub struct Drive {
    pub design: Design,
    /// It has the id that it will have if it is the next to be planned.
    pub passage: Passage,
    /// It can be dug only once the rest of this plan has been rubbed out.
    pub replaces: Option<PassageId>,
}

fn course_between(from: DVec3, to: DVec3) -> Course {
    let way = to - from;
    Course {
        slope_deg: libm::atan2(way.z, way.truncate().length()).to_degrees(),
        ..Course::level(libm::atan2(way.x, way.y).to_degrees())
    }
}

fn leg(course: Course, feet: f64) -> Leg {
    Leg {
        length: Feet::new(feet.round().max(1.0)),
        heading_deg: Some(course.heading_deg.round()),
        slope_deg: course.slope_deg.round(),
    }
}

impl<'a> Starts<'a> {
    pub fn of(mine: &'a MineView) -> Self {
        let is_open = |passage: &&PassageView| {
            passage.is_begun() && !matches!(passage.closure, Some(Closure::Held | Closure::WalledUp))
        };
        let spots_of = |passage: &'a PassageView| {
            let steps = (1..)
                .map(|nth| Feet::new(STEP_FT * f64::from(nth)))
                .take_while(|at| *at + Feet::whole(5) < passage.dug);
            // Where a gang is still at work, a new passage would be in its way.
            let end = Some(passage.dug).filter(|_| !passage.is_unfinished());
            steps.chain(end).map(|at| (Spot { passage: passage.id, at }, passage.floor_at(at)))
        };
        let is_clear = |(spot, _): &(Spot, DVec3)| !mine.heaps.iter().any(|heap| heap.covers(*spot));
        Self {
            mine,
            spots: mine.own_passages().filter(is_open).flat_map(spots_of).filter(is_clear).collect(),
            given_up: None,
        }
    }

    /// The same, if the rest of a plan were rubbed out. Its gang could then dig straight on from where it is.
    pub fn without(&self, plan: PassageId) -> Self {
        let (mut given_up, mut spots) = (self.mine.passage(plan).passage.clone(), self.spots.clone());
        given_up.give_up_the_rest();
        spots.extend(given_up.is_begun().then(|| (given_up.end(), given_up.floor_at(given_up.dug))));
        Self { mine: self.mine, spots, given_up: Some(given_up) }
    }

    fn passage(&self, id: PassageId) -> Option<&Passage> {
        self.given_up.as_ref().filter(|it| it.id == id).or(self.mine.passages.get(id.index()).map(|view| &view.passage))
    }

    pub fn keep(mut self, is_wanted: impl Fn(Spot) -> bool) -> Self {
        self.spots.retain(|(spot, _)| is_wanted(*spot));
        self
    }

    pub fn all(&self) -> &[(Spot, DVec3)] {
        &self.spots
    }

    fn steepest(&self) -> f64 {
        libm::tan(self.mine.claim.block.map_or(89.0, |block| block.steepest_deg.min(89.0) - 0.5).to_radians())
    }

    /// How much of the way from one floor to another has to be straight up or down, and how long the rest is.
    fn parts(from: DVec3, to: DVec3, steepest: f64) -> (f64, f64) {
        let (level, rise) = ((to - from).truncate().length(), to.z - from.z);
        let upright = (rise.abs() - level * steepest).max(0.0);
        // A shaft is at least a storey, and then what is left is gentler.
        let upright = if upright > 0.0 { upright.max(12.0).min(rise.abs()) } else { 0.0 };
        (upright.copysign(rise), (level * level + (rise.abs() - upright).powi(2)).sqrt())
    }

    /// About how long the shortest passage to a place would be.
    pub fn feet_to(&self, place: DVec3) -> f64 {
        let steepest = self.steepest();
        let lengths = self.spots.iter().map(|(_, floor)| Self::parts(*floor, place - DVec3::Z * 5.0, steepest));
        lengths.map(|(upright, rest)| upright.abs() + rest).fold(f64::MAX, f64::min)
    }

    fn design_from(&self, (spot, floor): (Spot, DVec3), goal: DVec3, size: CrossSection) -> Option<Design> {
        let parent = self.passage(spot.passage)?;
        let (upright, rest) = Self::parts(floor, goal, self.steepest());
        let legs = if upright == 0.0 {
            let wall = outside_the_wall(parent, spot.at, course_between(floor, goal)).ok()?;
            let course = course_between(wall, goal);
            let limit = libm::atan(self.steepest()).to_degrees();
            vec![leg(Course { slope_deg: course.slope_deg.clamp(-limit, limit), ..course }, wall.distance(goal))]
        } else {
            let foot = floor + DVec3::Z * upright;
            let course = course_between(foot, goal);
            let shaft = leg(Course { slope_deg: 90_f64.copysign(upright), ..course }, upright.abs());
            [shaft].into_iter().chain((rest > 6.0).then(|| leg(course, rest))).collect()
        };
        Some(Design { from: Outset::Off(spot), legs, to: None, size })
    }

    /// What would be dug by this design, if it can be.
    pub fn survey(&self, design: Design) -> Option<(Drive, PassageEnd)> {
        let find = |id: PassageId| self.passage(id);
        let survey = Surveyor { passage: &find, surface: self.mine.claim.surface() }.survey(&design).ok()?;
        survey.must_keep_to(self.mine.claim.block).ok()?;
        let passage = survey.passage(PassageId(self.mine.passages.len() as u32), String::new(), &design);
        Some((Drive { design, passage, replaces: self.given_up.as_ref().map(|plan| plan.id) }, survey.ending))
    }

    /// The shortest passage that can be dug to a place, or to as near it as the claim allows.
    pub fn drive_to(&self, place: DVec3) -> Option<Drive> {
        let inside = |block: Block| {
            place.clamp(DVec3::from(block.least) + 8.0, DVec3::from(block.most) - DVec3::new(3.0, 3.0, 12.0))
        };
        let (goal, steepest) = (self.mine.claim.block.map_or(place, inside) - DVec3::Z * 5.0, self.steepest());
        let length = |(_, floor): &(Spot, DVec3)| {
            let (upright, rest) = Self::parts(*floor, goal, steepest);
            Feet::new(upright.abs() + rest)
        };
        let mut starts = self.spots.clone();
        starts.sort_by_cached_key(length);
        let designs = starts
            .into_iter()
            .take(STARTS_TRIED)
            .filter_map(|start| self.design_from(start, goal, CrossSection::default()));
        designs
            .filter_map(|design| self.survey(design))
            .find(|(_, ending)| *ending == PassageEnd::Rock)
            .map(|(drive, _)| drive)
    }

    /// The adit that would drain the mine deepest for its length: level, and out of the valley's side.
    pub fn drain(&self) -> Option<Drive> {
        let (relief, table) = (self.mine.claim.plot.relief, self.mine.affairs.water.table_ft?);
        let feet_out =
            |floor: DVec3| relief.daylight_ft(floor.z) - relief.edge_ft - relief.past_the_edge(floor.x, floor.y);
        let lowest_exit = self
            .mine
            .junctions
            .iter()
            .filter(|it| it.is_exit)
            .filter_map(|it| it.spots.first())
            .map(|spot| self.mine.passage(spot.passage).floor_at(spot.at).z);
        let top = lowest_exit.fold(table, f64::min) - 15.0;
        let mut starts: Vec<_> =
            self.spots.iter().filter(|(_, floor)| (relief.foot_ft() + 3.0..top).contains(&floor.z)).collect();
        starts.sort_by_cached_key(|(_, floor)| Feet::new(100.0 * feet_out(*floor) / (table - floor.z)));
        let design = |&(spot, floor): &(Spot, DVec3)| {
            let legs = vec![leg(Course::level(relief.toward_deg), feet_out(floor) + 20.0)];
            Design { from: Outset::Off(spot), legs, to: None, size: CrossSection { width_ft: 5.0, height_ft: 7.0 } }
        };
        let drives = starts.into_iter().take(STARTS_TRIED).map(design).filter_map(|design| self.survey(design));
        drives.into_iter().find(|(_, ending)| *ending == PassageEnd::Daylight).map(|(drive, _)| drive)
    }

    /// The shortest bore through a place, if one can reach it.
    pub fn bore_through(
        &self,
        place: DVec3,
        past_ft: Option<f64>,
        now: ShiftNumber,
        rules: &Rules,
    ) -> Option<(Spot, Bore)> {
        let reach = OpenWays::of(self.mine);
        let eyes = self
            .spots
            .iter()
            .filter(|(spot, _)| !reach.is_cut_off(*spot))
            .map(|(spot, floor)| (*spot, *floor + DVec3::Z * 5.0));
        let (spot, start) = eyes.min_by(|one, other| one.1.distance(place).total_cmp(&other.1.distance(place)))?;
        let (feet, reach) = (start.distance(place), f64::from(rules.bores.reach_ft));
        let end =
            start + (place - start).normalize_or(DVec3::NEG_Z) * (feet + past_ft.unwrap_or(BORE_PAST_FT)).min(reach);
        Some((spot, Bore::between(start, end, now, rules).ok().filter(|_| feet <= reach)?))
    }
}

/// A name that says what kind of passage it is, and is not taken.
pub fn name_for(passage: &Passage, mine: &MineView) -> String {
    let course = passage.line[0].course;
    let kind = match course.slope_deg {
        _ if passage.size.width_ft < 5.0 => "Crawl".into(),
        _ if passage.size.width_ft < 10.0 => "Adit".into(),
        -90.0 => "Winze".into(),
        90.0 => "Raise".into(),
        ..-10.0 | 10.0.. => "Ramp".into(),
        _ => capitalised(format!("{} gallery", course.compass_point())),
    };
    let mut names = [kind.clone()].into_iter().chain((2..).map(|nth| format!("{kind} {nth}")));
    names.find(|name| must_be_a_new_name(name, mine.every_passage().map(|it| &it.passage)).is_ok()).unwrap_or(kind)
}
