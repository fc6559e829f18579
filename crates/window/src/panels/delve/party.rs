//! The party in its marching order, with what it has left.

use crate::panels::common::bearings::tag;
use crate::panels::common::stage::Sight;
use crate::panels::common::tolls::TollsForm;
use crate::panels::context::PanelContext;
use crate::scene::below::marchers::place_of;
use crate::ui::phone::OnAPhone;
use crate::ui::theme;
use crate::ui::theme::{CHALK, DUST, EMBER, LAMP};
use crate::ui::widgets::{Reckoned, Widgets, icon, write_up_to};
use bevy_egui::egui::{Align2, Button, Painter, Rect, RichText, Sense, Ui, pos2, vec2};
use shiftboss_game::orders::Deed;
use shiftboss_game::views::{Delver, Known, Party, Spell};
use shiftboss_rules::exploring::Gear;
use shiftboss_rules::named::Named;
use shiftboss_rules::words::{count, listed};

/// How long a damage number floats over the member who took it.
const WOUND_SECONDS: f32 = 2.2;

pub fn icon_of(gear: Gear) -> &'static str {
    [icon::FLAME, icon::DROP, icon::LINE_SEGMENT, icon::LASSO, icon::NEEDLE][gear as usize]
}

/// A member's roles in words, such as "front guard, maps".
pub fn post_of(party: &Party, nth: usize) -> String {
    let (member, ranks) = (&party.members[nth], party.ranks(false));
    let ends = [(ranks.first(), false, "front guard"), (ranks.last(), true, "rear guard")];
    let guards =
        ends.into_iter().find(|(end, rear, _)| *end == Some(&nth) && party.is_guarded(*rear)).map(|(.., post)| post);
    let post = match () {
        _ if member.is_dead => Some("dead"),
        _ if !member.stands() => Some("down"),
        _ => guards.or(member.maps.then_some("mapper")),
    };
    [member.in_brief()].into_iter().chain(post.map(String::from)).collect::<Vec<_>>().join(", ")
}

/// A name, and a bar of hit points.
pub fn draw_a_member(painter: &Painter, rect: Rect, member: &Delver, size: f32) {
    let share = member.left() as f32 / member.hit_points.max(1) as f32;
    let (color, top) = (if share > 0.5 { LAMP } else { EMBER }, rect.top() + 0.55 * size);
    let name = if member.is_dead { format!("{} {}", icon::SKULL, member.name) } else { member.name.clone() };
    let figure = painter.text(
        pos2(rect.right(), top),
        Align2::RIGHT_CENTER,
        format!("{}/{}", member.left(), member.hit_points),
        theme::bold(size),
        if share > 0.5 { CHALK } else { EMBER },
    );
    let look = (theme::bold(size), if member.stands() { CHALK } else { DUST });
    write_up_to(painter, pos2(rect.left(), top), figure.left() - 4.0, &name, look);
    let bar = rect.with_min_y(rect.bottom() - 3.0);
    let (left, lost) = bar.split_left_right_at_fraction(share);
    painter.rect_filled(left, 0.0, color);
    painter.rect_filled(lost, 0.0, theme::EDGE);
}

pub fn explain(ui: &mut Ui, member: &Delver) {
    ui.bold(format!("{}, {}", member.name, member.in_brief().to_lowercase()));
    ui.label(member.scores_in_words());
    ui.label(format!(
        "{}, armour class {}, moves {}\".",
        count(member.hit_points, "hit point"),
        member.row.armour_class,
        member.inches
    ));
    let gifts = [
        (member.folk.knows_stonework(), "Senses stonework."),
        (member.folk.is_elven(), "Finds secret doors twice as often."),
        (member.folk.has_infravision(), "Has infravision."),
        (member.can_guard, "Can guard an end of the line."),
    ];
    gifts.into_iter().filter(|(has, _)| *has).for_each(|(_, gift)| _ = ui.note(gift));
    if !member.spells.is_empty() {
        ui.note(format!("Spells: {}.", listed(&member.spells.iter().map(Spell::to_string).collect::<Vec<_>>())));
    }
}

pub fn show(ui: &mut Ui, panel: &mut PanelContext, known: Known) {
    let party = &known.expedition.party;
    ui.spacing_mut().item_spacing = vec2(3.0, 5.0);
    for (nth, member) in party.members.iter().enumerate() {
        ui.horizontal(|ui| {
            let (rect, response) = ui.allocate_exact_size(
                vec2(ui.available_width() - if ui.is_a_phone() { 90.0 } else { 78.0 }, 36.0),
                Sense::hover(),
            );
            draw_a_member(ui.painter(), rect, member, 13.5);
            ui.painter().text(
                rect.left_top() + vec2(0.0, 23.0),
                Align2::LEFT_CENTER,
                post_of(party, nth),
                theme::plain(12.5),
                DUST,
            );
            response.on_hover_ui(|ui| explain(ui, member));
            let changes = [
                (
                    Deed::MoveUp(nth),
                    icon::CARET_UP,
                    false,
                    "Move up the line. The first three fight, and traps strike the first.",
                ),
                (
                    Deed::SetMapping(nth, !member.maps),
                    icon::PENCIL_LINE,
                    member.maps,
                    "Keeps the map. Two do better than one, and neither can keep watch.",
                ),
            ];
            for (deed, icon, is_on, tip) in changes {
                if ui
                    .add_enabled(
                        known.can(deed) && !member.is_dead,
                        ui.small_on_a_desk(Button::new(icon).selected(is_on).frame_when_inactive(is_on)),
                    )
                    .named(tip)
                    .clicked()
                {
                    panel.session.lead(deed);
                }
            }
        });
    }
    let gear = Gear::ALL
        .iter()
        .map(|&gear| format!("{} {}", icon_of(gear), gear.counted(party.has(gear))).replace(' ', "\u{a0}"));
    ui.label(RichText::new(gear.collect::<Vec<_>>().join("    ")).size(13.0));
    let states = [
        (known.expedition.is_roped, "Roped together."),
        (known.expedition.probes_every_square, "Probing every square."),
        (party.is_burdened(known.rules), "Slowed by its load."),
        (!party.is_guarded(false), "Nobody guards the front."),
        (!party.is_guarded(true), "Nobody guards the rear."),
        (party.mappers() == 0, "Nobody is mapping."),
    ];
    ui.note(states.into_iter().filter(|(is_so, _)| *is_so).map(|(_, state)| state).collect::<Vec<_>>().join(" "));
    if panel.view.secrets.is_some() && ui.button(format!("{} Wounds and spells…", icon::FIRST_AID)).clicked() {
        panel.state.open(TollsForm::below(known));
    }
}

/// Draws a damage number over each member who has just been hurt.
pub fn mark_wounds(ui: &Ui, sight: Sight) -> Option<()> {
    let below = sight.diorama.below().filter(|below| below.march.seconds < WOUND_SECONDS)?;
    for (nth, member) in
        below.known.expedition.party.members.iter().enumerate().filter(|(_, member)| member.fresh_damage > 0)
    {
        let at = sight.stage.project(sight.rig, place_of(below, nth).at(0.0, 8.0 + 2.0 * below.march.seconds))?;
        tag(&ui.painter_at(sight.stage.rect), at, Align2::CENTER_BOTTOM, format!("−{}", member.fresh_damage), EMBER);
    }
    Some(())
}
