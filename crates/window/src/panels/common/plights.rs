//! What is written on the scene about people in danger: who is under a fall or behind it, and how their rescue goes.

use crate::panels::common::free_space::{self, at_or_near};
use crate::panels::common::stage::Sight;
use crate::ui::theme::{self, CHALK, EDGE, EMBER, LAMP, STONE};
use crate::ui::widgets::icon;
use bevy::math::Vec3;
use bevy_egui::egui::text::LayoutJob;
use bevy_egui::egui::{Align2, Color32, Painter, Rect, Stroke, TextFormat, vec2};
use shiftboss_game::PlayersView;
use shiftboss_game::views::{Caught, Duty, Heap, MineView, Spot, Worksite, air_in_words};
use shiftboss_rules::words::{count, figure, listed_up_to};

const WIDEST_POINTS: f32 = 250.0;
const MOST_NAMED: usize = 12;
const MOST_GROUPS: usize = 4;

/// Those who are caught alike, in one passage.
fn groups(mine: &MineView) -> Vec<(Caught, Vec<String>)> {
    let mut groups: Vec<(Caught, Vec<String>)> = Vec::new();
    for (hand, caught) in mine.crew.iter().filter_map(|hand| Some((hand, hand.caught?))) {
        let kind = |it: &Caught| (it.spot.passage, it.buried, it.cornered, it.air);
        match groups.iter_mut().find(|(other, _)| kind(other) == kind(&caught)) {
            Some((_, names)) => names.push(hand.worker.name.clone()),
            None => groups.push((caught, vec![hand.worker.name.clone()])),
        }
    }
    groups
}

fn heading_of(caught: Caught) -> String {
    match caught {
        Caught { cornered: true, .. } => format!("{} Cornered", icon::PAW_PRINT),
        Caught { buried: true, air, .. } => {
            format!("{} Under the rock, with air for {}", icon::LIFEBUOY, air_in_words(air))
        }
        Caught { air, .. } => format!("{} Behind the fall, with air for {}", icon::LIFEBUOY, air_in_words(air)),
    }
}

/// The share of a heap that has been dug away, of the falls that made it.
fn share_cleared(heap: &Heap, view: &PlayersView) -> f32 {
    let overlaps = |it: &Heap| it.passage == heap.passage && it.span.from < heap.span.to && heap.span.from < it.span.to;
    let fallen = view.falls_here().rev().map(|fall| fall.heap).find(overlaps).map_or(heap.span, |it| it.span);
    1.0 - (heap.span.length().get() / fallen.length().max(heap.span.length()).get()) as f32
}

/// A card with a line to its place. With `progress` it has a bar, and stands under the place and not over it.
fn draw_a_card(
    painter: &Painter,
    sight: Sight,
    floor: Vec3,
    (heading, color): (String, Color32),
    words: String,
    progress: Option<f32>,
) -> Option<()> {
    let (at, foot) = (sight.shows(floor + Vec3::Y * 4.0)?, sight.stage.foot(sight.rig, floor));
    let mut job = LayoutJob::simple(heading + "\n", theme::bold(14.0), color, WIDEST_POINTS);
    job.append(&words, 0.0, TextFormat::simple(theme::plain(13.0), CHALK));
    let galley = painter.layout_job(job);
    let size = galley.size() + vec2(16.0, if progress.is_some() { 20.0 } else { 10.0 });
    let [over, under] = [(Align2::CENTER_BOTTOM, -14.0), (Align2::CENTER_TOP, 8.0)]
        .map(|(pivot, feet): (_, f32)| pivot.anchor_size(at + vec2(0.0, feet * foot.max(1.5)), size));
    let sides = if progress.is_some() { [under, over] } else { [over, under] };
    let beside = |rect: Rect| [0.0, 1.0, -1.0].map(|way| rect.translate(vec2(way * (WIDEST_POINTS + 20.0), 0.0)));
    let rect =
        free_space::take(painter.ctx(), sides.into_iter().flat_map(beside).chain(at_or_near(over)), sight.stage.rect)?;
    painter.line_segment([rect.clamp(at), at], Stroke::new(1.5, color));
    painter.rect_filled(rect, 5.0, STONE.gamma_multiply(0.92));
    painter.galley(rect.min + vec2(8.0, 5.0), galley, CHALK);
    let track = Rect::from_min_size(rect.left_bottom() + vec2(8.0, -12.0), vec2(size.x - 16.0, 6.0));
    let done = track.with_max_x(track.lerp_inside([progress?, 0.0]).x);
    painter.rect_filled(track, 3.0, EDGE);
    painter.rect_filled(done, 3.0, color);
    Some(())
}

pub fn show(painter: &Painter, sight: Sight) {
    let (mine, layout) = (sight.diorama.mine(), &sight.diorama.layout);
    let floor = |spot: Spot| layout.frame(spot.passage, spot.at.get() as f32).floor;
    for (caught, names) in groups(mine).into_iter().take(MOST_GROUPS) {
        draw_a_card(
            painter,
            sight,
            floor(caught.spot),
            (heading_of(caught), EMBER),
            listed_up_to(MOST_NAMED, names),
            None,
        );
    }
    for (nth, heap) in mine
        .heaps
        .iter()
        .enumerate()
        .filter(|_| !sight.diorama.is_falling())
        .take(if mine.claim.block.is_some() { usize::MAX } else { MOST_GROUPS })
    {
        let digs_it = |duty: Duty| matches!(duty, Duty::Work(Worksite::Heap(end)) if end.heap == nth);
        let diggers = mine.crew.iter().filter(|hand| digs_it(hand.duty())).count();
        // A mountain is full of old falls that nobody needs to clear.
        if diggers > 0 || mine.trapped() > 0 && mine.claim.block.is_none() {
            let work = if mine.trapped() > 0 { "Rescue" } else { "Clearing" };
            let heading = format!("{} {work}: {} ft to go", icon::SHOVEL, figure(heap.span.length().get().ceil(), 0));
            let words =
                if diggers > 0 { format!("{} at it", count(diggers, "digger")) } else { "Nobody is digging".into() };
            let near_end = floor(Spot { passage: heap.passage, at: heap.span.from });
            draw_a_card(
                painter,
                sight,
                near_end,
                (heading, LAMP),
                words,
                Some(share_cleared(heap, sight.diorama.view())),
            );
        }
    }
}
