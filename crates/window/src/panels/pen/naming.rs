//! What a new passage is called, and what is said of its shape.

use super::{Pen, Shape};
use shiftboss_game::orders::{Outset, PassageEnd};
use shiftboss_game::setup::naming::key_of;
use shiftboss_game::views::{MineView, Proposal};
use shiftboss_rules::words::{capitalised, count, figure};
use std::collections::BTreeSet;

/// The name that has been typed, or else one that says what it is and is not taken.
pub fn name(pen: &Pen, mine: &MineView, proposal: &Proposal) -> String {
    if !pen.name.trim().is_empty() {
        return pen.name.trim().into();
    }
    let (course, is_from_outside) = (proposal.passage.line[0].course, matches!(pen.from, Some(Outset::Surface { .. })));
    let kind = match course.slope_deg {
        _ if pen.shape == Shape::Room => "Chamber".into(),
        -90.0 if is_from_outside => "New shaft".into(),
        -90.0 => "Winze".into(),
        90.0 => "Raise".into(),
        ..-5.0 => "Decline".into(),
        _ if is_from_outside => "Adit".into(),
        5.0.. => "Incline".into(),
        _ if matches!(proposal.ending, PassageEnd::Joins(_)) => "Crosscut".into(),
        _ => capitalised(format!("{} gallery", course.compass_point())),
    };
    let taken: BTreeSet<_> = mine.kept_passages().map(|passage| key_of(&passage.name)).collect();
    let mut names = [kind.clone()].into_iter().chain((2..).map(|nth| format!("{kind} {nth}")));
    names.find(|name| !taken.contains(&key_of(name))).unwrap_or(kind)
}

/// "40 ft north: 4,000 cu ft".
pub fn in_words(pen: &Pen, proposal: &Proposal) -> String {
    let (passage, course) = (&proposal.passage, proposal.passage.line[0].course);
    let (length, way) = (figure(passage.planned.get(), 1), if course.slope_deg < 0.0 { "down" } else { "up" });
    let shape = match passage.line.len() {
        _ if pen.shape == Shape::Room => format!("{} × {length} ft", figure(passage.size.width_ft, 1)),
        1 if course.is_upright() => format!("{length} ft {way}"),
        1 if course.slope_deg.abs() < 0.5 => format!("{length} ft {}", course.compass_point()),
        1 => format!("{length} ft {}, {way} {}°", course.compass_point(), figure(course.slope_deg.abs(), 0)),
        legs => format!("{length} ft, with {}", count(legs - 1, "bend")),
    };
    format!("{shape}: {} cu ft", figure(proposal.volume().get(), 0))
}
