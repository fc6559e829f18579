//! The signs in the booth's scene, and the tunnel that a visitor drags toward one.

use crate::panels::common::free_space;
use crate::panels::common::stage::{Sight, sense};
use crate::panels::mountain::marks::{Marker, color_of};
use crate::scene::mesh::course::in_the_scene;
use crate::screens::booth::Booth;
use crate::ui::phone::OnAPhone;
use crate::ui::theme::{self, CHALK, EMBER, LAMP, STONE};
use crate::ui::widgets::icon;
use bevy::math::primitives::InfinitePlane3d;
use bevy::math::{DVec3, Vec3};
use bevy_egui::egui::{Align2, Color32, Pos2, Rect, StrokeKind, Ui, Vec2, vec2};
use shiftboss_exhibits::booth::programme::PROGRAMME;
use shiftboss_exhibits::booth::{Prospect, Step, Visit};
use shiftboss_game::views::Drive;
use shiftboss_rules::words::{capitalised, count, figure};

const PIN_RADIUS: f32 = 13.0;
const START_RADIUS: f32 = 7.0;
/// A finger hides what it is on, so this near to a pin counts as on it.
const SNAP: f32 = 20.0;
const SECONDS_TO_SHOW_HOW: f64 = 2.2;

fn place_of(prospect: &Prospect) -> DVec3 {
    prospect.place.map(f64::from).into()
}

fn start_of(prospect: &Prospect) -> DVec3 {
    DVec3::from(prospect.start) + DVec3::Z * 5.0
}

/// The place under the pointer that lies as far north as the nearest sign's.
fn place_under(pointer: Pos2, marker: Marker, prospects: &[Prospect]) -> Option<[i16; 3]> {
    let seen = prospects.iter().filter_map(|it| Some((it, marker.at(place_of(it))?.distance(pointer))));
    let (nearest, off) = seen.min_by(|one, other| one.1.total_cmp(&other.1))?;
    let point = marker
        .sight
        .ray(pointer)
        .plane_intersection_point(in_the_scene(place_of(nearest)), InfinitePlane3d::new(Vec3::Z))?;
    Some(if off < SNAP { nearest.place } else { [point.x, -point.z, point.y].map(|feet| feet.round() as i16) })
}

fn label(ui: &Ui, marker: Marker, at: Pos2, words: String, color: Color32) {
    let galley = marker.painter.layout_no_wrap(words, theme::bold(if ui.is_a_phone() { 12.5 } else { 15.0 }), color);
    let sides = [Align2::CENTER_TOP, Align2::LEFT_CENTER, Align2::RIGHT_CENTER, Align2::CENTER_BOTTOM];
    let places = [1.0, 2.5, 4.5].into_iter().flat_map(|far| {
        let size = galley.size() + vec2(12.0, 6.0);
        sides.map(|pivot| pivot.anchor_size(at - pivot.to_sign() * far * (PIN_RADIUS + 4.0), size))
    });
    if let Some(rect) = free_space::take(ui.ctx(), places, marker.sight.stage.rect) {
        let edge = rect.clamp(at);
        marker
            .painter
            .line_segment([at.lerp(edge, PIN_RADIUS / at.distance(edge).max(PIN_RADIUS)), edge], (1.0, color));
        marker.painter.rect(rect, 5.0, STONE.gamma_multiply(0.9), (1.0, color), StrokeKind::Inside);
        marker.painter.galley(rect.min + vec2(6.0, 3.0), galley, color);
    }
}

fn draw_the_signs(ui: &Ui, marker: Marker, visit: &Visit, prospects: &[Prospect], lit: usize) {
    let (painter, mountain) = (marker.painter, visit.known().mountain);
    let pins: Vec<_> = (0..).zip(prospects).filter_map(|(nth, it)| Some((nth, it, marker.at(place_of(it))?))).collect();
    let keep_clear = |at, radius: f32| {
        free_space::take(ui.ctx(), [Rect::from_center_size(at, Vec2::splat(2.0 * radius))], marker.sight.stage.rect);
    };
    for &(nth, prospect, at) in &pins {
        let lead = mountain.lead(prospect.lead);
        let color = color_of(lead.hint);
        marker.draw_the_signs(lead, true);
        painter.circle_stroke(at, lead.doubt_ft as f32 * marker.foot(lead.place()), (1.5, color.gamma_multiply(0.7)));
        painter.circle(at, PIN_RADIUS, STONE, if nth == lit { (3.5, CHALK) } else { (2.0, color) });
        painter.text(at, Align2::CENTER_CENTER, nth + 1, theme::bold(17.0), color);
        keep_clear(at, PIN_RADIUS);
    }
    prospects.iter().filter_map(|it| marker.at(start_of(it))).for_each(|at| keep_clear(at, START_RADIUS));
    for (_, prospect, at) in pins {
        let hint = mountain.lead(prospect.lead).hint;
        let [least, most] = prospect.weekly.map(|gp| figure((gp.get() / 50.0).round() * 50.0, 0));
        let weekly = if least == most { most } else { format!("{least} to {most}") };
        let (sign, days) = (capitalised(hint.sign()), count(prospect.days_off, "day"));
        let words = match ui.is_a_phone() {
            true => format!("{}, {days}\n{weekly} gp a week", capitalised(hint.cause())),
            false => format!("{sign}: {}, {days} off\n{weekly} gp a week", hint.cause()),
        };
        label(ui, marker, at, words, color_of(hint).lerp_to_gamma(CHALK, 0.45));
    }
}

/// Returns where it starts and ends on the screen.
fn draw_a_tunnel(marker: Marker, tunnel: &Drive) -> Option<[Pos2; 2]> {
    let passage = &tunnel.passage;
    let corners = passage.line.iter().map(|stretch| stretch.floor(0.0)).chain([passage.floor_at(passage.planned)]);
    let corners: Vec<_> = corners.map(|floor| floor + DVec3::Z * 5.0).collect();
    marker.draw_a_drive(tunnel);
    marker.line(corners.iter().copied(), (4.0, LAMP), true);
    Some([marker.at(*corners.first()?)?, marker.at(*corners.last()?)?])
}

/// A hand that drags from the mine to the lit sign, over and over.
fn show_how(ui: &Ui, marker: Marker, prospect: &Prospect) -> Option<()> {
    let [from, to] = [marker.at(start_of(prospect))?, marker.at(place_of(prospect))?];
    let hand = from.lerp(to, (1.3 * (ui.input(|input| input.time) / SECONDS_TO_SHOW_HOW).fract() as f32).min(1.0));
    marker.painter.extend(bevy_egui::egui::Shape::dashed_line(&[from, hand], (3.0, CHALK), 7.0, 5.0));
    marker.painter.circle_filled(from, START_RADIUS, LAMP);
    marker.painter.text(hand + vec2(4.0, 0.0), Align2::CENTER_TOP, icon::HAND_POINTING, theme::plain(36.0), CHALK);
    Some(())
}

/// The tunnel follows the pointer while that is down, and is chosen when it is let go. So a tap does as well as a drag.
pub fn show(ui: &Ui, sight: Sight, booth: &mut Booth) {
    let marker = Marker { painter: &ui.painter_at(sight.stage.rect), sight };
    let response = sense(ui, sight.stage);
    let prospects = match &booth.visit.step {
        Step::Aiming(prospects) => prospects.clone(),
        Step::Roof { tunnel, .. } => {
            draw_a_tunnel(marker, tunnel);
            return;
        }
        Step::Digging | Step::Over => return,
    };
    draw_the_signs(ui, marker, &booth.visit, &prospects, booth.lit);
    // The press that began the game is no drag, however long it is held.
    let held_seconds = ui.input(|input| input.pointer.press_start_time().map(|start| (input.time - start) as f32));
    let id = response.id.with("is a new press");
    if let Some(held_seconds) = held_seconds {
        ui.data_mut(|data| data.insert_temp(id, booth.shown_seconds - held_seconds > 0.3));
    }
    let is_a_new_press =
        ui.data(|data| data.get_temp(id)) != Some(false) || response.clicked() && booth.shown_seconds > 1.5;
    let pointer = response.interact_pointer_pos().filter(|at| sight.stage.rect.contains(*at) && is_a_new_press);
    let Some(toward) = pointer.and_then(|pointer| place_under(pointer, marker, &prospects)) else {
        prospects.get(booth.lit).and_then(|prospect| show_how(ui, marker, prospect));
        return;
    };
    let Some((tunnel, days)) = booth.visit.tunnel_to(toward) else { return };
    let is_too_far = days >= 7 * PROGRAMME.weeks_a_turn;
    let terms = format!("{} ft, {}", figure(tunnel.passage.planned.get(), 0), count(days, "day"));
    let (words, color) = if is_too_far { (format!("{terms}: too far"), EMBER) } else { (terms, CHALK) };
    draw_a_tunnel(marker, &tunnel).inspect(|[_, end]| label(ui, marker, *end - vec2(0.0, 40.0), words, color));
    if (response.drag_stopped() || response.clicked()) && booth.is_listening() && !is_too_far {
        booth.visit.aim(toward);
        booth.lit = 0;
    }
}
