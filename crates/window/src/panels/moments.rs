//! What stops the clock to be seen: a cave-in, the end of a rescue, and the end of the mine.

use crate::panels::common::{ledger, rolls, story};
use crate::panels::context::{Exit, PanelContext};
use crate::panels::mine::{overview, trade};
use crate::session::Moment;
use crate::ui::overlays::{dialog, float_or_list};
use crate::ui::phone::OnAPhone;
use crate::ui::theme::{self, RUST};
use crate::ui::widgets::{Reckoned, Widgets, announce, icon, primary_button};
use bevy_egui::egui::{Align, Align2, Layout, Rect, RichText, Ui, vec2};
use shiftboss_game::views::{ClaimId, Fall, News};
use shiftboss_rules::calendar::ShiftNumber;
use shiftboss_rules::rolls::RollName;
use shiftboss_rules::words::{capitalised, count, figure, listed};

pub fn show(ui: &mut Ui, panel: &mut PanelContext, stage: Rect) {
    let seen = match panel.session.moments.first() {
        Some(&Moment::CaveIn(fall)) => tell_of_a_fall(ui, panel, fall, stage),
        Some(&Moment::RescueOver(claim, fell)) => tell_of_a_rescue(ui, panel, (claim, fell), stage),
        Some(Moment::Ending(_)) if let Some(campaign) = panel.campaign() => {
            crate::panels::company::ending::show(ui, panel, campaign)
        }
        Some(Moment::Ending(_)) => sum_up(ui, panel),
        None => false,
    };
    if seen {
        panel.session.next_moment();
    }
}

fn tell_of_a_fall(ui: &mut Ui, panel: &PanelContext, fall: Fall, stage: Rect) -> bool {
    let known = panel.known();
    float_or_list(ui, "cave-in", (Align2::CENTER_BOTTOM, stage.center_bottom() - vec2(0.0, 58.0)), 640.0, |ui| {
        ui.card(theme::parchment().inner_margin(14).stroke((2.0, RUST)), |ui| {
            let mut seen = false;
            let check = known
                .rolls
                .iter()
                .rfind(|roll| roll.name == RollName::CaveIn && roll.shift == fall.shift && roll.claim == fall.claim);
            let the_die = |ui: &mut Ui| {
                ui.allocate_ui_with_layout(vec2(220.0, 0.0), Layout::top_down(Align::Min), |ui| {
                    check.inspect(|roll| rolls::in_full(ui, roll, None, &known.options));
                    seen = ui.add_sized([220.0, 28.0], primary_button("See to it", 14.5)).clicked();
                });
                ui.add_space(10.0);
            };
            ui.sides(the_die, |ui| {
                ui.label(RichText::new(format!("{} Cave-in!", icon::WARNING)).font(theme::display(28.0)).color(RUST));
                let of_this_fall =
                    known.story.iter().filter(|entry| entry.shift == fall.shift && entry.claim == fall.claim);
                for entry in of_this_fall {
                    match entry.news {
                        News::CaveIn => announce(&ui.label(entry.text.trim_start_matches("Cave-in! "))),
                        News::Peril | News::Death => story::line(ui, entry, None),
                        _ => {}
                    }
                }
            });
            seen
        })
    })
}

fn tell_of_a_rescue(ui: &mut Ui, panel: &PanelContext, (claim, fell): (ClaimId, ShiftNumber), stage: Rect) -> bool {
    let since_the_fall = panel.known().story.iter().rev().take_while(|entry| entry.shift >= fell);
    let fates: Vec<_> = since_the_fall
        .filter(|it| it.claim == claim && matches!(it.news, News::Rescue | News::Death))
        .take(6)
        .collect();
    let has = |news| fates.iter().any(|entry| entry.news == news);
    let (icon, heading) = match (has(News::Rescue), has(News::Death)) {
        (true, false) => (icon::FIRST_AID, "All are out alive"),
        (true, true) => (icon::FIRST_AID, "The living are out"),
        (false, true) => (icon::SKULL, "Nobody was reached in time"),
        (false, false) => (icon::LIFEBUOY, "Nobody is left below"),
    };
    float_or_list(ui, "rescue", (Align2::CENTER_BOTTOM, stage.center_bottom() - vec2(0.0, 58.0)), 560.0, |ui| {
        ui.card(theme::parchment().inner_margin(14), |ui| {
            let mut seen = false;
            ui.sides(|ui| seen = ui.primary("Go on").clicked(), |ui| _ = ui.title(format!("{icon} {heading}"), 26.0));
            fates.iter().rev().for_each(|entry| story::line(ui, entry, Some(&panel.known().options)));
            seen
        })
    })
}

fn sum_up(ui: &Ui, panel: &mut PanelContext) -> bool {
    let (known, mine) = (panel.known(), panel.mine());
    let mut seen = false;
    let closed = dialog(ui, "summary", theme::parchment(), 620.0, |ui| {
        ui.title(&mine.claim.name, 32.0);
        ui.label(mine.claim.stage.epitaph());
        ui.side_by_side(2, 28.0, |ui, column| {
            if column == 1 {
                ui.section(if known.mines.len() > 1 { "The company's money" } else { "The money" });
                ledger::show_the_accounts(ui, known);
                return;
            }
            ui.section("The work");
            ui.figure("It ended", known.options.date_of(mine.claim.ended.unwrap_or(known.now)));
            overview::show_the_tally(ui, mine, &known.rules);
            if known.has_cave_ins() {
                ui.figure("Sets stood", figure(mine.tally.sets_stood.into(), 0))
                    .because("With those that were broken later.");
                ui.figure("Cave-ins", figure(known.falls_here().count() as f64, 0))
                    .because("One for each weekly check that failed.");
            }
            if let Some((gem, worth)) = mine.mined.exceptional.iter().max_by_key(|(_, worth)| *worth) {
                ui.figure(format!("The finest {gem}"), worth).because("d100 times that week's average for the stone.");
            }
        });
        ui.section(&if mine.claim.dead.is_empty() {
            "The crew".into()
        } else {
            capitalised(count(mine.claim.dead.len(), "death"))
        });
        ui.label(if mine.claim.dead.is_empty() {
            "Everyone went home alive.".into()
        } else {
            listed(&mine.claim.dead.to_vec()) + "."
        });
        if mine.has_stock() {
            ui.section("Still in stock");
            trade::offer_the_stock(ui, panel);
        }
        ui.add_space(12.0);
        ui.row(|ui| {
            if ui.primary(format!("{} Prospect for another", icon::COMPASS)).clicked() {
                (seen, panel.session.map_is_open) = (true, true);
            }
            seen |= ui.button("Look around").clicked();
            if ui.button("New game").clicked() {
                panel.leave = Some(Exit::ToNewGame);
            }
            if ui.button("Title screen").clicked() {
                panel.leave = Some(Exit::ToTitle);
            }
        });
    });
    seen || closed
}
