//! The pins in a mountain's scene: one for each thing that can be clicked, or that a gang can be dragged to.

use super::marks::{Marker, color_of};
use crate::panels::common::free_space;
use crate::panels::common::stage::Sight;
use crate::panels::context::state::Selection;
use crate::ui::theme::{self, CHALK, EMBER, STONE};
use crate::ui::widgets::icon;
use bevy::math::DVec3;
use bevy_egui::egui::{self, Align2, Color32, Pos2, Rect, Ui, vec2};
use shiftboss_game::mountain::{MountainView, OpenFace};
use shiftboss_game::views::{BayId, Hint, Lead, Phase, Spot, Work};
use shiftboss_rules::mountain::Ware;
use shiftboss_rules::mountain::buildings::Building;
use shiftboss_rules::units::{Feet, Gp};
use shiftboss_rules::words::{agree, capitalised, figure};
use std::sync::Arc;

const RADIUS: f32 = 11.0;
/// How far from a pin's middle it can still be hit, which is about what a finger needs.
const GRASP: f32 = 20.0;

const JUST_OUT_OF_SIGHT: f32 = 60.0;
/// So that the mine can be seen, only this many veins have a whole pin, and only those dangers that are this near.
const MOST_PROMISING: usize = 7;
const DANGER_NEAR_FT: f64 = 60.0;
/// A vein that the player has paid to bore is weighed as this many times its promise.
const PROOF_COUNTS: f64 = 2.5;
const DOT_RADIUS: f32 = 4.5;

pub struct Pin {
    pub selection: Selection,
    pub at: Pos2,
    icon: &'static str,
    color: Color32,
    label: String,
    /// Where its label was put, which is as good to click as the pin.
    label_at: Option<Rect>,
    /// How much it deserves the player's eye, if that has to be weighed against the others.
    promise: Option<f64>,
    /// It is only a dot, until it is pointed at.
    is_slight: bool,
}

impl Pin {
    fn new(selection: Selection, at: Pos2, icon: &'static str, color: Color32, label: String) -> Self {
        Self { selection, at, icon, color, label, label_at: None, promise: None, is_slight: false }
    }
}

pub fn icon_of(building: Building) -> &'static str {
    [
        icon::BED,
        icon::FIRE,
        icon::SCALES,
        icon::HORSE,
        icon::TREE_EVERGREEN,
        icon::BEER_STEIN,
        icon::HAMMER,
        icon::SKETCH_LOGO,
        icon::FIRST_AID,
        icon::DROP_HALF_BOTTOM,
        icon::SHIELD,
        icon::TREASURE_CHEST,
        icon::CRANE_TOWER,
        icon::TRAIN_SIMPLE,
    ][building as usize]
}

pub fn under(pins: &[Pin], pointer: Pos2) -> Option<&Pin> {
    let within = |reach: f32| {
        pins.iter()
            .filter(|pin| pin.at.distance(pointer) < reach)
            .min_by(|one, other| one.at.distance(pointer).total_cmp(&other.at.distance(pointer)))
    };
    let by_its_label = || pins.iter().find(|pin| pin.label_at.is_some_and(|rect| rect.contains(pointer)));
    within(RADIUS).filter(|pin| !pin.is_slight).or_else(by_its_label).or_else(|| within(GRASP))
}

fn length_at(known: &MountainView, spot: Spot) -> Selection {
    let at = spot.at.min(known.mine.passage(spot.passage).dug - Feet::hundredths(1)).max(Feet::ZERO);
    Selection::Length(BayId::at(Spot { at, ..spot }))
}

/// A vein's worth, against the digging that it takes to get there and to work it, and against what is unsold of its ore.
fn promise_of((ware, man_week): (Ware, Gp), feet_off: f64, known: &MountainView) -> f64 {
    man_week.get() / (feet_off + 80.0) / (1.0 + known.weeks_in_store(ware) / 12.0)
}

fn of_a_lead(lead: &Lead, marker: Marker, known: &MountainView) -> Option<Pin> {
    let icon = match lead.hint {
        Hint::Ore(_) if lead.is_rumoured() => icon::STAR,
        Hint::Ore(_) if lead.is_proved() => icon::SPARKLE,
        Hint::Ore(_) => icon::QUESTION_MARK,
        Hint::Damp => icon::DROP,
        Hint::Draught => icon::WIND,
        Hint::Knocking => icon::EAR,
    };
    let worth =
        lead.assay.as_ref().and_then(|_| known.guess_at(lead)).map_or(String::new(), |worth| format!(" {worth}"));
    let (at, stage) = (marker.at(lead.place)?, marker.sight.stage.rect);
    // The view from the side hides how far north or south it is.
    let feet = known.starts().feet_to(lead.place()).min(9999.0);
    let far = lead.hint.ware().map_or(String::new(), |_| format!(", {} ft off", figure(feet, 0)));
    // One that is just out of sight, or is a rumoured prize, waits at the stage's edge, and clear of its buttons.
    let in_sight =
        Rect::from_min_max(stage.min + vec2(18.0, 18.0), stage.max - vec2(18.0, 66.0_f32.min(stage.height() / 3.0)));
    let seen = if lead.is_rumoured() || stage.expand(JUST_OUT_OF_SIGHT).contains(at) { in_sight.clamp(at) } else { at };
    let name = if lead.is_rumoured() && lead.assay.is_none() {
        format!("Talk of {}, {} ft down", lead.hint.cause(), figure(lead.depth_ft(), 0))
    } else {
        format!("{}{worth}{far}", capitalised(lead.hint.cause()))
    };
    let is_wanted = lead.is_rumoured() || known.gang_bound_for(lead.id).is_some();
    let promise = lead.hint.ware().zip(known.guess_at(lead)).filter(|_| !is_wanted).map(|(ware, guess)| {
        promise_of((ware, guess.mean), feet, known) * if lead.is_proved() { PROOF_COUNTS } else { 1.0 }
    });
    let is_slight = lead.hint.ware().is_none() && !is_wanted && feet > DANGER_NEAR_FT;
    Some(Pin { promise, is_slight, ..Pin::new(Selection::Lead(lead.id), seen, icon, color_of(lead.hint), name) })
}

/// Those that matter most come first, and take their room first.
fn all_pins(marker: Marker, known: &MountainView) -> Vec<Pin> {
    let (mine, mountain) = (known.mine, known.mountain);
    let at_a_spot = |spot: Spot, selection, icon, color, label: &str| {
        Some(Pin::new(selection, marker.at(marker.middle_of(mine, spot))?, icon, color, label.into()))
    };
    let of_the_workings =
        |spot: Spot, icon, color, label: &str| at_a_spot(spot, length_at(known, spot), icon, color, label);
    let mut pins: Vec<Pin> = mountain
        .groan
        .iter()
        .filter_map(|groan| of_the_workings(groan.spot, icon::WARNING, EMBER, "The roof groans"))
        .collect();
    for incident in
        mine.affairs.incidents.iter().filter(|it| it.phase != Phase::Past && it.kind.is_fought() && it.band.is_some())
    {
        pins.extend(incident.spot().and_then(|spot| of_the_workings(spot, icon::SKULL, EMBER, &incident.who())));
    }
    let is_worked = |face: &OpenFace| known.gangs().any(|gang| gang.work() == Some(Work::Face(face.id)));
    for face in known.open_faces().filter(|face| !is_worked(face)) {
        let is_second =
            known.open_faces().any(|other| other.vein == face.vein && (other.id < face.id || is_worked(&other)));
        // A face that has not been dug is pinned a little way into its vein, clear of its twin.
        let first = face.drift.line[0];
        let place =
            if face.drift.dug < Feet::whole(8) { first.floor(8.0) } else { face.drift.floor_at(face.drift.dug) }
                + DVec3::Z * 5.0;
        let (color, label) =
            (color_of(Hint::Ore(face.ware)), format!("{} {}", capitalised(face.ware), face.worth.rounded()));
        pins.extend(marker.at(place).map(|at| Pin {
            promise: Some(promise_of((face.ware, face.worth), 0.0, known)).filter(|_| !is_second),
            is_slight: is_second,
            ..Pin::new(Selection::Face(face.id), at, icon::HAMMER, color, label)
        }));
    }
    if let asking @ 1.. = known.campaign.company.applicants().count() {
        let camp = marker
            .sight
            .stage
            .project(marker.sight.rig, marker.sight.rig.now.right() * -34.0 + bevy::math::Vec3::Y * 22.0);
        let label = format!("{asking} {} work", agree(asking, "wants", "want"));
        pins.extend(camp.map(|at| {
            Pin::new(
                Selection::Applicants,
                marker.sight.stage.rect.shrink(18.0).clamp(at),
                icon::USER_PLUS,
                CHALK,
                label,
            )
        }));
    }
    pins.extend(mountain.open_leads().filter_map(|lead| of_a_lead(lead, marker, known)));
    pins.retain(|pin| marker.sight.stage.rect.contains(pin.at));
    let mut weighed: Vec<_> = pins.iter_mut().filter_map(|pin| Some((pin.promise?, pin))).collect();
    weighed.sort_by(|one, other| other.0.total_cmp(&one.0));
    weighed.into_iter().skip(MOST_PROMISING).for_each(|(_, pin)| pin.is_slight = true);
    pins.sort_by_key(|pin| pin.is_slight);
    // One that would hide another steps aside, toward the middle.
    for nth in 1..pins.len() {
        let step = (marker.sight.stage.rect.center() - pins[nth].at).normalized() * RADIUS / 2.0;
        for _ in 0..12 {
            let is_hidden = pins[..nth].iter().any(|other| other.at.distance(pins[nth].at) < 1.6 * RADIUS);
            pins[nth].at += step * f32::from(is_hidden);
        }
    }
    pins
}

/// Draws them, with all else that is marked on the scene.
pub fn show(ui: &Ui, sight: Sight, known: &MountainView, selection: Option<Selection>) -> Vec<Pin> {
    let marker = Marker { painter: &ui.painter_at(sight.stage.rect), sight };
    let (painter, mut pins) = (marker.painter, all_pins(marker, known));
    let labels = place_the_labels(ui, &mut pins, sight.stage.rect);
    let hovered = ui.ctx().pointer_hover_pos().and_then(|pointer| under(&pins, pointer)).map(|pin| pin.selection);
    let lead_of =
        |selection| if let Some(Selection::Lead(id)) = selection { known.mountain.leads.get(id.index()) } else { None };
    let chosen = lead_of(selection).or(lead_of(hovered));
    let is_whole = |pin: &&Pin| !pin.is_slight || [selection, hovered].contains(&Some(pin.selection));
    marker.draw_all(known);
    for lead in pins.iter().filter(is_whole).filter_map(|pin| lead_of(Some(pin.selection))) {
        marker.draw_the_signs(lead, chosen.is_some_and(|chosen| chosen.id == lead.id));
    }
    if let Some(lead) = chosen {
        known.starts().drive_to(lead.place()).inspect(|drive| marker.draw_a_drive(drive));
        marker.line([lead.place(), lead.place().with_z(0.0)], (1.0, color_of(lead.hint).gamma_multiply(0.6)), true);
    }
    for built in &known.mountain.buildings {
        if let Some(at) = built
            .site
            .spot()
            .and_then(|spot| marker.at(marker.middle_of(known.mine, spot)))
            .filter(|_| marker.foot(DVec3::ZERO) < 4.0)
        {
            painter.circle_filled(at, 8.0, STONE);
            painter.text(at, Align2::CENTER_CENTER, icon_of(built.building), theme::plain(12.5), CHALK);
        }
    }
    for pin in pins.iter().rev() {
        let is_chosen = [selection, hovered].contains(&Some(pin.selection));
        if !is_whole(&pin) {
            painter.circle(pin.at, DOT_RADIUS, pin.color.lerp_to_gamma(STONE, 0.35), (1.0, STONE));
            continue;
        }
        let lead = lead_of(Some(pin.selection)).filter(|lead| marker.at(lead.place) == Some(pin.at));
        let doubt = lead.map_or(0.0, |lead| lead.doubt_ft as f32 * marker.foot(lead.place()));
        if doubt > RADIUS + 2.0 {
            painter.circle_stroke(pin.at, doubt, (1.0, pin.color.gamma_multiply(if is_chosen { 0.9 } else { 0.22 })));
        }
        // What is sure is solid, and what is only guessed is hollow.
        let is_sure = lead_of(Some(pin.selection)).is_none_or(Lead::is_proved);
        let [fill, ink] = if is_sure { [pin.color, STONE] } else { [STONE, pin.color] };
        painter.circle(pin.at, RADIUS + 2.0 * f32::from(is_chosen), fill, (1.5, if is_chosen { CHALK } else { ink }));
        painter.text(pin.at, Align2::CENTER_CENTER, pin.icon, theme::plain(14.0), ink);
    }
    for (pin, galley) in pins.iter().zip(labels) {
        let over_it =
            || Align2::CENTER_BOTTOM.anchor_size(pin.at - vec2(0.0, RADIUS + 4.0), galley.size() + vec2(8.0, 2.0));
        if let Some(rect) = pin.label_at.or_else(|| (hovered == Some(pin.selection)).then(over_it)) {
            painter.rect_filled(rect, 3.0, STONE.gamma_multiply(0.75));
            painter.galley(rect.min + vec2(4.0, 1.0), galley, pin.color);
        }
    }
    pins
}

/// The pins take their room, and then each label takes what is left beside its own. Returns the labels, laid out.
fn place_the_labels(ui: &Ui, pins: &mut [Pin], stage: Rect) -> Vec<Arc<egui::Galley>> {
    for pin in pins.iter().filter(|pin| !pin.is_slight) {
        free_space::take(ui.ctx(), [Rect::from_center_size(pin.at, egui::Vec2::splat(2.0 * RADIUS - 4.0))], stage);
    }
    let sides = [
        (Align2::CENTER_TOP, vec2(0.0, 1.0)),
        (Align2::LEFT_CENTER, vec2(1.0, 0.0)),
        (Align2::RIGHT_CENTER, vec2(-1.0, 0.0)),
        (Align2::CENTER_BOTTOM, vec2(0.0, -1.0)),
    ];
    let place = |pin: &mut Pin| {
        let galley = ui.painter().layout_no_wrap(pin.label.clone(), theme::bold(12.5), pin.color);
        let places =
            sides.map(|(pivot, way)| pivot.anchor_size(pin.at + way * (RADIUS + 2.0), galley.size() + vec2(8.0, 2.0)));
        pin.label_at = (!pin.is_slight).then(|| free_space::take(ui.ctx(), places, stage)).flatten();
        galley
    };
    pins.iter_mut().map(place).collect()
}
