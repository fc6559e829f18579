//! Cuts the workings into battle maps. Each is of one level, is no larger than a given size, and never passes over itself.

use super::map_sheet::MapSheet;
use super::survey::{Bounds, Station, Survey, Way, distance};
use shiftboss_game::views::{Levels, PassageId, Spot};
use shiftboss_rules::units::Feet;
use std::collections::VecDeque;
use std::ops::Range;

const STEP: Feet = Feet::whole(10);
/// The margin of rock beside a passage, and around the way into a chamber or a shaft.
const MARGIN_FT: f64 = 15.0;
const CHAMBER_MARGIN_FT: f64 = 42.0;

/// A short part of a passage that is not upright.
struct Step {
    passage: PassageId,
    span: Range<f64>,
    level: usize,
    end: Station,
    /// How far its end is from the passage's start, on the level.
    run_ft: f64,
    /// The steps that can be walked to from it.
    neighbours: Vec<usize>,
    sheet: Option<usize>,
}

/// In the order of their passages, and along each.
fn steps_of(survey: Survey, levels: &Levels) -> Vec<Step> {
    let mut steps: Vec<Step> = Vec::new();
    for passage in survey.0.kept_passages() {
        let (mut run_ft, flat) = (0.0, passage.line_to(passage.dug).filter(|stretch| !stretch.course.is_upright()));
        for part in flat.flat_map(|stretch| stretch.in_pieces_of(STEP)) {
            let (span, level) = (part.from.get()..part.end().get(), levels.of_part(passage, &part));
            let (end, nth) = (survey.station(passage.id, span.end), steps.len());
            run_ft += distance([part.east_ft, -part.north_ft], end.at);
            let before = steps.last_mut().filter(|last| last.passage == passage.id && last.span.end == span.start);
            let neighbours = before.map(|before| before.neighbours.push(nth)).map(|()| nth - 1).into_iter().collect();
            steps.push(Step { passage: passage.id, span, level, end, run_ft, neighbours, sheet: None });
        }
    }
    for junction in survey.0.junctions.iter() {
        let there: Vec<_> = junction.spots.iter().filter_map(|spot| step_at(&steps, *spot)).collect();
        there.iter().for_each(|&nth| steps[nth].neighbours.extend(there.iter().filter(|other| **other != nth)));
    }
    steps
}

fn step_at(steps: &[Step], Spot { passage, at }: Spot) -> Option<usize> {
    let nth = steps.partition_point(|step| (step.passage, step.span.end) < (passage, at.get()));
    steps.get(nth).filter(|step| step.passage == passage && step.span.start <= at.get()).map(|_| nth)
}

/// A map while it is being cut.
struct Cutting {
    level: usize,
    bounds: Bounds,
    steps: Vec<usize>,
}

impl Cutting {
    /// Takes in a step, if it fits. `entered` is the step by which its passage was come into.
    fn take(&mut self, nth: usize, entered: usize, steps: &[Step], survey: Survey, longest_ft: f64) -> bool {
        let step = &steps[nth];
        let landmarks = survey.0.affairs.landmarks.iter();
        let chambers = landmarks.filter(|it| {
            it.spot.passage == step.passage && (step.span.start..=step.span.end).contains(&it.spot.at.get())
        });
        let ends = [survey.station(step.passage, step.span.start), step.end];
        let bounds = ends.iter().fold(self.bounds, |bounds, end| bounds.with(end.at, end.half_width + MARGIN_FT));
        let bounds = chambers.fold(bounds, |bounds, it| bounds.with(survey.station_of(it.spot).at, CHAMBER_MARGIN_FT));
        let passes_over = |other: &Step| {
            let near_on_foot = if other.passage == step.passage { other } else { &steps[entered] };
            distance(other.end.at, step.end.at) < other.end.half_width + step.end.half_width + 5.0
                && (step.run_ft - near_on_foot.run_ft).abs() > 30.0
                && (other.end.height_ft - step.end.height_ft).abs() > 5.0
        };
        let fits = self.steps.is_empty()
            || bounds.size().iter().all(|side| *side <= longest_ft)
                && !self.steps.iter().any(|other| passes_over(&steps[*other]));
        if fits {
            self.bounds = bounds;
            self.steps.push(nth);
        }
        fits
    }

    /// Takes in all that fits and can be walked to from this step, the nearest first.
    fn spread_from(&mut self, first: usize, sheet: usize, steps: &mut [Step], survey: Survey, longest_ft: f64) {
        let mut next = VecDeque::from([(first, first)]);
        while let Some((nth, entered)) = next.pop_front() {
            if steps[nth].sheet.is_none()
                && steps[nth].level == self.level
                && self.take(nth, entered, steps, survey, longest_ft)
            {
                steps[nth].sheet = Some(sheet);
                let way_in = |other: usize| if steps[other].passage == steps[nth].passage { entered } else { other };
                next.extend(steps[nth].neighbours.iter().map(|&other| (other, way_in(other))));
            }
        }
    }
}

/// The maps, from the highest level down. No side of one is longer than `longest_ft`.
pub fn cut(survey: Survey<'_>, longest_ft: f64) -> Vec<MapSheet<'_>> {
    let levels = Levels::of(survey.0);
    let (mut steps, ways, mut cuttings) = (steps_of(survey, &levels), survey.ways(&levels), Vec::<Cutting>::new());
    let mut sheet_of_each_way = vec![0; ways.len()];
    for level in 0..levels.count() {
        let begins_a_part =
            |nth: &usize| steps[*nth].neighbours.iter().all(|other| other > nth || steps[*other].level != level);
        let starts: Vec<_> = (0..steps.len()).filter(|nth| steps[*nth].level == level).filter(begins_a_part).collect();
        let mut first = 0;
        while let Some(seed) =
            (first..steps.len()).find(|nth| steps[*nth].level == level && steps[*nth].sheet.is_none())
        {
            let (sheet, start) = (cuttings.len(), survey.station(steps[seed].passage, steps[seed].span.start));
            let mut cutting = Cutting { level, bounds: Bounds::around(start.at, CHAMBER_MARGIN_FT), steps: Vec::new() };
            // Parts of the level that are not joined to the seed share its map if they can.
            [seed]
                .iter()
                .chain(&starts)
                .for_each(|&nth| cutting.spread_from(nth, sheet, &mut steps, survey, longest_ft));
            cuttings.push(cutting);
            first = seed;
        }
        for (way, sheet) in ways.iter().zip(&mut sheet_of_each_way).filter(|(way, _)| way.level == level) {
            let opens_on = way.opens_on.iter().find_map(|spot| steps[step_at(&steps, *spot)?].sheet);
            let has_room = |it: &Cutting| {
                it.level == level
                    && it
                        .bounds
                        .with(way.station.at, way.reach_ft() + MARGIN_FT)
                        .size()
                        .iter()
                        .all(|side| *side <= longest_ft)
            };
            *sheet = opens_on.or_else(|| cuttings.iter().position(has_room)).unwrap_or_else(|| {
                let bounds = Bounds::around(way.station.at, CHAMBER_MARGIN_FT.max(way.reach_ft()) + 5.0);
                cuttings.push(Cutting { level, bounds, steps: Vec::new() });
                cuttings.len() - 1
            });
            if has_room(&cuttings[*sheet]) {
                cuttings[*sheet].bounds = cuttings[*sheet].bounds.with(way.station.at, way.reach_ft() + MARGIN_FT);
            }
        }
    }
    if cuttings.is_empty() {
        cuttings.push(Cutting {
            level: 0,
            bounds: Bounds::around([0.0; 2], CHAMBER_MARGIN_FT + 5.0),
            steps: Vec::new(),
        });
    }
    let placed: Vec<_> = ways.into_iter().zip(sheet_of_each_way).collect();
    cuttings.into_iter().enumerate().map(|(nth, cutting)| finish(nth, cutting, &steps, &placed, survey)).collect()
}

fn finish<'a>(
    number: usize,
    mut cutting: Cutting,
    steps: &[Step],
    ways: &[(Way, usize)],
    survey: Survey<'a>,
) -> MapSheet<'a> {
    let (mut spans, mut exits) = (Vec::<(PassageId, Range<f64>)>::new(), Vec::new());
    cutting.steps.sort_unstable();
    for &nth in &cutting.steps {
        let step = &steps[nth];
        match spans.last_mut() {
            Some((passage, span)) if *passage == step.passage && span.end == step.span.start => {
                span.end = step.span.end
            }
            _ => spans.push((step.passage, step.span.clone())),
        }
        let elsewhere = step
            .neighbours
            .iter()
            .filter_map(|&other| Some((&steps[other], steps[other].sheet.filter(|it| *it != number)?)));
        for (other, sheet) in elsewhere {
            let start = |it: &Step| survey.station_leaving(it.passage, it.span.start);
            let exit = match other.passage == step.passage {
                true if other.span.start == step.span.end => step.end,
                true if other.span.end == step.span.start => start(step).turned(),
                false if other.span.start == 0.0 => start(other),
                _ if step.span.start == 0.0 => start(step).turned(),
                _ => step.end,
            };
            exits.push((exit, sheet + 1));
        }
    }
    let with_its_maps = |(way, _): &(Way, usize)| {
        let others = ways.iter().filter(|(other, sheet)| other.is_part_of_the_same(way) && *sheet != number);
        (way.clone(), others.map(|(_, sheet)| sheet + 1).collect())
    };
    let ways = ways.iter().filter(|(_, sheet)| *sheet == number).map(with_its_maps).collect();
    MapSheet { survey, level: cutting.level, spans, ways, exits, bounds: cutting.bounds }
}
