//! The caption that names what a walker is passing.

use crate::panels::common::stage::Sight;
use crate::scene::diorama::Diorama;
use crate::scene::walk::Walker;
use crate::ui::overlays::float;
use crate::ui::phone::OnAPhone;
use crate::ui::theme::{self, CHALK, DUST, LAMP};
use crate::ui::widgets::Widgets;
use bevy_egui::egui::{Align2, RichText, Ui, vec2};
use shiftboss_game::views::{BayId, Duty, MineView, Spot, Stop, Worksite};
use shiftboss_rules::words::{agree, capitalised, figure, listed_up_to};

/// A thing is named from this far along the passage.
const NEAR_FT: f64 = 14.0;
const FACE_FT: f64 = 28.0;
const MOST_NAMED: usize = 3;

fn at_the_end(spot: Spot, diorama: &Diorama) -> Option<String> {
    let (mine, passage) = (diorama.mine(), diorama.mine().passage(spot.passage));
    ((passage.dug - spot.at).get() < FACE_FT && (passage.face.is_some() || passage.is_unfinished())).then_some(())?;
    let works_here = Duty::Work(Worksite::End(passage.id));
    let gang: Vec<_> = mine.crew.iter().filter(|hand| hand.duties[diorama.hours.crews_watch] == works_here).collect();
    let names = listed_up_to(MOST_NAMED, gang.iter().map(|hand| hand.worker.name.clone()).collect());
    let what = match passage.face.filter(|_| !passage.is_unfinished()) {
        Some(face) => format!("Face {face}, in the {}", mine.deposit_along(passage.id).product().unwrap_or("vein")),
        None => format!("The end of {}", passage.name),
    };
    Some(match gang.len() {
        0 => format!("{what}. Nobody is at work here."),
        diggers => format!("{what}. {names} {} at work.", agree(diggers, "is", "are")),
    })
}

fn side_passage(spot: Spot, mine: &MineView) -> Option<String> {
    let is_near = |stop: &&Stop| (stop.at - spot.at).get().abs() < NEAR_FT;
    let meeting = mine
        .passage(spot.passage)
        .stops
        .iter()
        .filter(is_near)
        .flat_map(|it| &mine.junctions[it.junction.index()].spots);
    let mut others = meeting.filter(|it| it.passage != spot.passage).map(|it| (mine.passage(it.passage), it.at));
    let (other, _) = others.find(|(other, at)| other.is_begun() && *at <= other.dug)?;
    Some(format!("{} opens here.", other.title()))
}

/// The most notable thing near a spot, if there is any.
fn what_is_near(spot: Spot, diorama: &Diorama) -> Option<String> {
    let (mine, passage) = (diorama.mine(), diorama.mine().passage(spot.passage));
    let is_near = |other: Spot| other.passage == spot.passage && (other.at - spot.at).get().abs() < NEAR_FT;
    let ends_of_heaps =
        mine.heaps.iter().flat_map(|it| [it.span.from, it.span.to].map(|at| Spot { passage: it.passage, at }));
    let is_bare = passage.sets.get(passage.place_of(BayId::at(spot))) == Some(&None) && diorama.view().has_cave_ins();
    let place = mine.affairs.landmarks.iter().find(|place| place.lies_open() && is_near(place.spot));
    (ends_of_heaps.into_iter().any(is_near).then(|| "A fall of rock blocks the way.".into()))
        .or_else(|| place.map(|place| format!("{}.", mine.title_of(*place))))
        .or_else(|| at_the_end(spot, diorama))
        .or_else(|| mine.fixtures.notes.iter().find(|note| is_near(note.spot)).map(|note| note.text.clone()))
        .or_else(|| {
            mine.fixtures
                .doors
                .iter()
                .find(|door| is_near(door.spot))
                .map(|door| format!("The {}.", door.kind.in_full()))
        })
        .or_else(|| side_passage(spot, mine))
        .or_else(|| is_bare.then(|| "This roof has no timber.".into()))
}

fn whereabouts(walker: &Walker, diorama: &Diorama) -> String {
    let depth_ft = -diorama.layout.frame(walker.spot.passage, walker.spot.at.get() as f32).floor.y;
    let depth =
        format!("{} ft {} the camp", figure(depth_ft.abs().into(), 0), if depth_ft < -0.5 { "above" } else { "below" });
    match walker.is_on_a_ladder {
        true if depth_ft.abs() < 0.5 => "On the ladder, at the top".into(),
        true => format!("On the ladder, {depth}"),
        false => capitalised(format!("{} ft along, {depth}", figure(walker.spot.at.get(), 0))),
    }
}

/// `size` is that of its type.
pub fn show(ui: &Ui, sight: Sight, size: f32, hint: Option<&str>) -> Option<()> {
    let (walker, diorama) = (sight.rig.walker.as_ref()?, sight.diorama);
    let passage = diorama.mine().passages.get(walker.spot.passage.index())?;
    let size = if ui.is_a_phone() { 14.0 } else { size };
    float(ui, "sights", (Align2::RIGHT_TOP, sight.stage.rect.right_top() + vec2(-12.0, 12.0)), 19.0 * size, |ui| {
        ui.card(theme::stone().inner_margin(10), |ui| {
            ui.spacing_mut().item_spacing.y = 2.0;
            ui.label(RichText::new(passage.title()).font(theme::display(1.2 * size)).color(LAMP));
            ui.label(RichText::new(whereabouts(walker, diorama)).size((0.75 * size).max(12.5)).color(DUST));
            what_is_near(walker.spot, diorama)
                .map(|words| ui.label(RichText::new(words).size(0.9 * size).color(CHALK)));
            match &walker.tour {
                Some(tour) => _ = ui.meter(tour.progress(), LAMP),
                None => _ = hint.map(|hint| ui.note(ui.hint(hint))),
            }
        })
    });
    Some(())
}
