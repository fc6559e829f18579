//! The report of the weeks that the party was away: the story, the accounts, and what needs a decision.

use crate::panels::common::{ledger, story};
use crate::panels::context::PanelContext;
use crate::panels::context::state::Dialog;
use crate::panels::dialogs::handouts::HandoutsDialog;
use crate::panels::dm::table;
use crate::panels::mine::notices;
use crate::panels::mine::notices::show_decision_prompt;
use crate::ui::overlays::dialog;
use crate::ui::phone::OnAPhone;
use crate::ui::widgets::{Reckoned, Widgets, icon};
use crate::ui::{clipboard, theme};
use bevy_egui::egui::{ScrollArea, Ui, vec2};
use shiftboss_files::export::summary;
use shiftboss_files::report::chronicle::{books_since, chronicle, fell_after_mine_ended};
use shiftboss_game::views::{Duty, Fall};
use shiftboss_game::{PlayersView, View};
use shiftboss_rules::units::Gp;
use shiftboss_rules::words::{capitalised, count};

const HEIGHT: f32 = 440.0;

fn in_a_sentence(known: &PlayersView, before: &PlayersView) -> String {
    let net = books_since(known, before.now).net();
    let dead = |view: &PlayersView| view.mines.iter().map(|mine| mine.claim.dead.len()).sum::<usize>();
    let some = |how_many: usize, noun: &str| if how_many == 0 { format!("no {noun}") } else { count(how_many, noun) };
    let was_worked = |fall: &&Fall| {
        fall.shift > before.now && !fell_after_mine_ended(&known.mines[fall.claim.0 as usize], fall.shift)
    };
    let (claim, crew) = (&known.mine().claim, &known.mine().crew);
    let digs = crew.iter().any(|hand| matches!(hand.duty(), Duty::Work(_)));
    format!(
        "{}, with {} and {}. {}",
        if net < Gp::ZERO { format!("A loss of {}", Gp::ZERO - net) } else { format!("A profit of {net}") },
        some(known.falls.iter().filter(was_worked).count(), "cave-in"),
        some(dead(known).saturating_sub(dead(before)), "death"),
        if digs || claim.stage.is_over() { claim.stage.epitaph() } else { "Work has stopped." }
    )
}

fn tell_the_weeks(ui: &mut Ui, view: &View, before: &PlayersView) {
    let was_worked = |nth: usize| before.mines.get(nth).is_none_or(|mine| !mine.is_finished());
    for (nth, mine) in view.known.mines.iter().enumerate().filter(|(nth, _)| was_worked(*nth)) {
        let elsewhere = (nth != view.known.focus.0 as usize).then(|| view.known.looking_at(mine.claim.id));
        ui.section(if view.known.mines.len() > 1 { &mine.claim.name } else { "Week by week" });
        for chapter in chronicle(elsewhere.as_ref().unwrap_or(&view.known), Some(before)) {
            let sign = if chapter.net > Gp::ZERO { "+" } else { "" };
            ui.sides(|ui| _ = ui.bold(format!("{sign}{}", chapter.net)), |ui| _ = ui.bold(&chapter.when));
            ui.add_space(-5.0);
            ui.note(capitalised(&chapter.work) + ".");
            chapter.entries.iter().for_each(|entry| story::line(ui, entry, None));
            ui.add_space(3.0);
        }
    }
}

fn ask_what_is_to_be_done(ui: &mut Ui, panel: &mut PanelContext) {
    ui.section("Needs your decision");
    let (decisions, notices) = (panel.session.decisions.clone(), panel.session.notices.clone());
    if decisions.is_empty() && notices.is_empty() {
        ui.label("Nothing.");
    }
    decisions.iter().for_each(|decision| show_decision_prompt(ui, panel, decision));
    notices.iter().for_each(|notice| notices::tell(ui, panel, notice));
}

pub struct AbsenceReport;

impl Dialog for AbsenceReport {
    fn show(&mut self, ui: &Ui, panel: &mut PanelContext) -> bool {
        let (Some(before), known) = (panel.session.absence.clone(), panel.known()) else { return true };
        let mut done = false;
        done |= dialog(ui, "absence", theme::parchment(), 920.0, |ui| {
            let weeks = known.now.weeks_since(before.now);
            ui.title(format!("{} away", capitalised(count(weeks, "week"))), 30.0);
            ui.label(in_a_sentence(known, &before));
            ui.panes(|ui| {
                let mut column = |name: &str, width: f32, contents: &mut dyn FnMut(&mut Ui)| {
                    if ui.is_a_phone() {
                        return contents(ui);
                    }
                    ui.allocate_ui(vec2(width, HEIGHT), |ui| {
                        ScrollArea::vertical().id_salt(name).auto_shrink(false).show(ui, |ui| {
                            ui.vertical(|ui| {
                                ui.set_width(width - 14.0);
                                contents(ui);
                            })
                        })
                    });
                };
                column("story", 520.0, &mut |ui| tell_the_weeks(ui, panel.view, &before));
                column("accounts", 345.0, &mut |ui| {
                    ui.section("The accounts");
                    ledger::show_these_accounts(ui, known, books_since(known, before.now));
                    ui.figure(
                        "The stock would fetch",
                        known.mines.iter().map(|mine| mine.stock_as_it_is()).sum::<Gp>(),
                    )
                    .because("Every mine's, sold as it is.");
                    ask_what_is_to_be_done(ui, panel);
                });
            });
            ui.row(|ui| {
                if ui.primary(format!("{} Play it for the players", icon::FILM_STRIP)).clicked() {
                    table::play_the_time_lapse(panel);
                    done = true;
                }
                if ui.button(format!("{} Copy for a chat", icon::COPY)).on_hover_text("The players' version").clicked()
                {
                    let players = View { known: panel.view.known.clone(), secrets: None };
                    clipboard::copy(ui.ctx(), summary(&players, Some(&before)));
                    panel
                        .session
                        .remarks
                        .say_when_done(clipboard::outcome, "The players' summary is on the clipboard.");
                }
                if ui.button(format!("{} Handouts", icon::PRINTER)).clicked() {
                    panel.state.open(HandoutsDialog::default());
                }
                if ui.button(format!("{} Undo", icon::ARROW_U_UP_LEFT)).clicked() {
                    panel.session.undo();
                }
                done |= ui.button("Close").clicked();
            });
        });
        done
    }
}
