//! The Shoring panel: this week's risk, the bare lengths, and what has fallen.

use crate::panels::context::PanelContext;
use crate::panels::context::state::Selection;
use crate::scene::rig::Aim;
use crate::ui::phone::OnAPhone;
use crate::ui::phone::TARGET;
use crate::ui::theme::{self, CHALK, DUST, EMBER, LAMP, TIMBER};
use crate::ui::widgets::{Reckoned, Widgets, icon};
use bevy_egui::egui::{Align2, Painter, Rect, RichText, Sense, Stroke, StrokeKind, Ui, vec2};
use shiftboss_game::orders::{CompanyOrder, CrewOrder, Hiring, ShoringOrder, TradeOrder};
use shiftboss_game::views::{Material, PassageId, Policy, Post, ShoringPriority};
use shiftboss_game::{Order, PlayersView};
use shiftboss_rules::named::Named;
use shiftboss_rules::people::{Job, Race};
use shiftboss_rules::units::Gp;
use shiftboss_rules::words::{capitalised, count, figure};
use std::cmp::Reverse;

const MOST_PASSAGES: usize = 12;
const CELL: f32 = 17.0;
const CELLS_IN_A_ROW: usize = 18;

/// In a longer passage, a cell stands for several lengths.
const MOST_ROWS: usize = 4;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum BayState {
    Shored,
    Bare,
    Fallen,
}

pub fn show(ui: &mut Ui, panel: &mut PanelContext) {
    let (known, mine) = (panel.known(), panel.mine());
    if mine.claim.site.is_placer() {
        ui.section("No roof");
        ui.note("A placer has no tunnel to shore.");
        return;
    }
    show_the_risk(ui, panel);
    crate::panels::mine::water::show(ui, panel);
    if mine.bays() > 0 {
        ui.section("Each 10 ft");
        // In a large mine, those with the most bare bays.
        let mut listed: Vec<_> = mine.passages.iter().filter(|passage| !passage.sets.is_empty()).collect();
        if listed.len() > MOST_PASSAGES {
            ui.note(format!("The {MOST_PASSAGES} barest of {} passages.", listed.len()));
            listed.sort_by_cached_key(|it| Reverse(it.sets.iter().filter(|set| set.is_none()).count()));
        }
        listed.iter().take(MOST_PASSAGES).for_each(|passage| show_the_lengths(ui, panel, passage.id));
        ui.row(|ui| {
            for (roof, name) in [(BayState::Shored, "shored"), (BayState::Bare, "bare"), (BayState::Fallen, "rubble")] {
                let (rect, _) = ui.allocate_exact_size(vec2(CELL, CELL), Sense::hover());
                draw_a_cell(ui.painter(), rect, roof);
                ui.note(name);
            }
        });
    }
    if !mine.claim.stage.is_over() {
        ui.section("Orders");
        let mut priority = mine.shoring.priority;
        if ui.field("Shore", |ui| {
            ui.choice(&mut priority, ShoringPriority::ALL, |end| format!("{} first", capitalised(end)))
        }) {
            panel.order(Order::Shoring, ShoringOrder::Prefer(priority));
        }
        let mut material = mine.shoring.material;
        let label = |material: Material| {
            format!("{}, {}", capitalised(material), material.price(Default::default(), &known.rules))
        };
        if ui.field("With", |ui| ui.choice(&mut material, Material::ALL, label)) {
            match panel.campaign() {
                Some(it) => panel.tell_the_company(CompanyOrder::Policy(Policy {
                    shoring: Some(material),
                    ..it.company.policy.clone()
                })),
                None => panel.order(Order::Shoring, ShoringOrder::BuildIn(material)),
            }
        }
        ui.note("A flood does not sweep stone away, and a fall that starts on it does not spread.");
        if panel.campaign().is_none() && ui.button(format!("{} Hire a shorer and a helper", icon::USER_PLUS)).clicked()
        {
            let hire = |job| CrewOrder::Hire(Hiring::of(1, Race::Human, Post { job, ..Post::default() }));
            panel.session.give([Job::Shore, Job::Help].map(|job| Order::Crew(mine.claim.id, hire(job))));
        }
        let tip = format!("A mule does a helper's work. The mine has {}.", count(mine.claim.mules, "mule"));
        if ui
            .button(format!("{} Buy a mule for {}", icon::HORSE, Gp::new(known.rules.prices.mule_gp)))
            .on_hover_text(tip)
            .clicked()
        {
            panel.order(Order::Trade, TradeOrder::BuyMule);
        }
    }
    if known.falls_here().next().is_some() {
        ui.section(&capitalised(count(known.falls_here().count(), "cave-in")));
        for fall in known.falls_here().rev().take(12) {
            if ui.link_to(format!("Week {}: {}", fall.shift.week(), mine.place_in_words(fall.spot))).clicked() {
                panel.rig.aim_at(Aim::at(fall.heap));
            }
        }
    }
}

pub fn reckon_the_risk(known: &PlayersView) -> String {
    let (mine, rule) = (known.mine(), &known.rules.cave_in);
    let strain = mine
        .chance_this_week
        .zip(mine.cave_in_percent)
        .map(|(chance, usual)| chance - usual)
        .filter(|strain| *strain > 0);
    let later = (mine.later_strain > 0).then(|| format!(" Next week's strain is {} so far.", mine.later_strain));
    format!(
        "{} + {} × {} bare of {}, to the nearest whole percent.{}{}",
        rule.shored_percent,
        i64::from(rule.bare_percent) - i64::from(rule.shored_percent),
        mine.bare_bays,
        count(mine.bays(), "length"),
        strain.map(|strain| format!(" Rain, a quake or burrowers add {strain} this week.")).unwrap_or_default(),
        later.unwrap_or_default()
    )
}

fn show_the_risk(ui: &mut Ui, panel: &PanelContext) {
    let (known, mine) = (panel.known(), panel.mine());
    let rule = &known.rules.cave_in;
    ui.add_space(4.0);
    ui.card(theme::slab(), |ui| {
        let (Some(chance), Some(from_shoring), true) =
            (mine.chance_this_week, mine.cave_in_percent, known.has_cave_ins())
        else {
            ui.label(if known.has_cave_ins() {
                "Nothing can fall until the first 10 ft are dug."
            } else {
                "Cave-ins are switched off."
            });
            return;
        };
        let color = if chance >= 10 { EMBER } else { LAMP };
        ui.row(|ui| {
            ui.label(RichText::new(format!("{chance}%")).font(theme::bold(36.0)).color(color))
                .because(reckon_the_risk(known));
            ui.label("chance of a cave-in\nthis week");
        });
        ui.meter(chance as f32 / 100.0, color);
        ui.figure("Sets standing", figure(mine.sets() as f64, 0))
            .because("One holds up each 10 ft. Those that a fall or a flood has broken are not counted.");
        ui.figure("Bare lengths", format!("{} of {}", figure(mine.bare_bays as f64, 0), figure(mine.bays() as f64, 0)))
            .because("Each 10 ft of a passage counts once it is fully dug, and once for each 10 ft of its width.");
        if chance > from_shoring {
            ui.figure("Shaken or soaked this week", format!("+{}", chance - from_shoring))
                .because("A quake adds d4 × 10, rain or a flood d3 × 10, and burrowers 1 for each hit die.");
        }
        ui.sides(
            |ui| _ = ui.mark(rule.mark),
            |ui| _ = ui.note(format!("{}% fully shored, and {}% bare.", rule.shored_percent, rule.bare_percent)),
        );
    });
}

fn draw_a_cell(painter: &Painter, cell: Rect, roof: BayState) {
    let cell = cell.shrink(2.5);
    match roof {
        BayState::Shored => {
            _ = painter.line(
                vec![cell.left_bottom(), cell.left_top(), cell.right_top(), cell.right_bottom()],
                Stroke::new(2.5, TIMBER),
            )
        }
        BayState::Bare => _ = painter.circle_stroke(cell.center(), 4.5, Stroke::new(1.5, EMBER)),
        BayState::Fallen => _ = painter.text(cell.center(), Align2::CENTER_CENTER, icon::X, theme::plain(16.0), DUST),
    }
}

fn show_the_lengths(ui: &mut Ui, panel: &mut PanelContext, passage: PassageId) {
    let (mine, sets) = (panel.mine(), &panel.mine().passage(passage).sets);
    if sets.is_empty() {
        return;
    }
    let (side, in_a_row) = if ui.is_a_phone() { (TARGET, 7) } else { (CELL, CELLS_IN_A_ROW) };
    let each = sets.len().div_ceil(MOST_ROWS * in_a_row);
    ui.note(
        capitalised(mine.name(passage)) + &if each > 1 { format!(", the worst of each {each}") } else { String::new() },
    );
    let cells = sets.len().div_ceil(each);
    let (whole, response) =
        ui.allocate_exact_size(vec2(in_a_row as f32, cells.div_ceil(in_a_row) as f32) * side, Sense::CLICK);
    let heaps: Vec<_> = mine.heaps.iter().filter(|heap| heap.passage == passage).map(|heap| heap.span.rows()).collect();
    let roof = |nth: usize| match sets[nth] {
        _ if heaps.iter().any(|heap| heap.contains(&mine.passage(passage).bay(nth).row)) => BayState::Fallen,
        Some(_) => BayState::Shored,
        None => BayState::Bare,
    };
    for cell in 0..cells {
        let at = whole.min + vec2((cell % in_a_row) as f32, (cell / in_a_row) as f32) * side;
        let rect = Rect::from_min_size(at, vec2(side, side));
        let Some(nth) = (cell * each..sets.len().min((cell + 1) * each)).max_by_key(|&nth| roof(nth)) else { continue };
        let length = mine.passage(passage).bay(nth);
        draw_a_cell(ui.painter(), rect.shrink((side - CELL) / 4.0), roof(nth));
        let pointed_at = response.hover_pos().is_some_and(|pointer| rect.contains(pointer));
        if pointed_at || panel.state.selection == Some(Selection::Length(length)) {
            ui.painter().rect_stroke(rect, 2.0, Stroke::new(1.0, CHALK), StrokeKind::Middle);
        }
        if pointed_at && response.clicked() {
            panel.state.selection = Some(Selection::Length(length));
            panel.rig.aim_at(Aim::Place(passage, length.start().get() as f32, length.end().get() as f32));
        }
    }
}
