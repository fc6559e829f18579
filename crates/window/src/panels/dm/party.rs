//! The Party panel: the player characters, their work, and their money.

use crate::panels::common::ledger::with_a_true_minus;
use crate::panels::common::tolls::TollsForm;
use crate::panels::context::PanelContext;
use crate::panels::dm::character::CharacterForm;
use crate::panels::dm::payouts::MoneyForm;
use crate::panels::mine::{crew, hiring};
use crate::ui::theme::{self, EMBER, LAMP};
use crate::ui::widgets::{Widgets, icon};
use bevy_egui::egui::collapsing_header::CollapsingState;
use bevy_egui::egui::{Button, Id, Label, RichText, Ui};
use shiftboss_files::report::shares_in_words;
use shiftboss_game::Order;
use shiftboss_game::orders::{Correction, CrewOrder, DmOrder, PartyOrder};
use shiftboss_game::views::{Condition, PartnerView, Post, WorkerView};
use shiftboss_rules::characters::Proficiency;
use shiftboss_rules::people::Job;
use shiftboss_rules::words::capitalised;

pub fn give(panel: &mut PanelContext, order: PartyOrder) {
    panel.order(Order::Dm, DmOrder::Party(order));
}

pub fn show(ui: &mut Ui, panel: &mut PanelContext) {
    let party = &panel.known().party;
    ui.add_space(4.0);
    if party.is_empty() {
        ui.note("Add the player characters who own the mine. They work, guard and go below as themselves, and share its net.");
    }
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing.x = 3.0;
        let mut offer =
            |is_offered: bool, icon: &str, label: &str| is_offered && ui.button(format!("{icon} {label}")).clicked();
        if offer(true, icon::USER_PLUS, "Add…") {
            panel.state.open(CharacterForm::for_a_newcomer());
        }
        if offer(!party.is_empty(), icon::HAND_COINS, "Pay out…") {
            panel.state.open(MoneyForm::to_pay_out(panel.known()));
        }
        if offer(!party.is_empty(), icon::COINS, "Put in…") {
            panel.state.open(MoneyForm::to_put_in(panel.known()));
        }
        if offer(!party.is_empty(), icon::FIRST_AID, "Wounds and spells…") {
            panel.state.open(TollsForm::at_the_mine(panel.mine(), panel.known(), None));
        }
    });
    for partner in party {
        ui.card(theme::slab().inner_margin(8), |ui| show_a_character(ui, panel, partner));
    }
}

fn show_a_character(ui: &mut Ui, panel: &mut PanelContext, partner: &PartnerView) {
    let (character, mine) = (&partner.character, panel.known().mine_at(partner.claim));
    let hand = mine.crew.iter().find(|hand| hand.worker.id == partner.id);
    let mut folded = CollapsingState::load_with_default_open(ui.ctx(), Id::new(("character", partner.id)), false);
    let buttons = |ui: &mut Ui| {
        ui.spacing_mut().item_spacing.x = 3.0;
        if hand.is_some() && ui.add(Button::new("Work").selected(folded.is_open())).clicked() {
            folded.toggle(ui);
        }
        if ui.button("Edit").clicked() {
            panel.state.open(CharacterForm::of(partner));
        }
    };
    ui.sides(buttons, |ui| {
        ui.spacing_mut().item_spacing.y = 1.0;
        ui.add(Label::new(RichText::new(&character.name).font(theme::bold(14.5))).truncate());
        ui.note(capitalised(format!("{}, {}", character.in_brief(), shares_in_words(partner))));
    });
    let health = partner.hit_points_left as f32 / character.hit_points as f32;
    ui.meter(health, if health > 0.5 { LAMP } else { EMBER });
    let elsewhere =
        if partner.claim == panel.known().focus { String::new() } else { format!(", at {}", mine.claim.name) };
    let doing = hand.map_or(partner.condition.to_string(), |hand| crew::doing(hand, mine));
    ui.figure(capitalised(doing) + &elsewhere, format!("{} of {} hp", partner.hit_points_left, character.hit_points));
    ui.figure("Balance", with_a_true_minus(partner.balance()));
    folded.store(ui.ctx());
    if matches!(partner.condition, Condition::Dead | Condition::Missing) && ui.button("Bring back").clicked() {
        panel.session.give([Order::Dm(partner.claim, DmOrder::Correct(Correction::BringBack(partner.id)))]);
    }
    hand.filter(|_| folded.is_open()).inspect(|hand| offer_work(ui, panel, partner, hand));
}

fn offer_work(ui: &mut Ui, panel: &mut PanelContext, partner: &PartnerView, hand: &WorkerView) {
    let (mine, mut post) = (panel.known().mine_at(partner.claim), hand.post);
    hiring::pick_post(ui, &mut post, mine);
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing.x = 3.0;
        if ui.add(Button::new("No job").selected(post.job == Job::AtLeisure)).clicked() {
            post = Post::of(Job::AtLeisure);
        }
        let mut offer = |label: &str, is_so: bool| {
            let button = ui.add_enabled(partner.character.has(Proficiency::Miner), Button::new(label).selected(is_so));
            button.on_disabled_hover_text("Only a miner can. Give the character that proficiency.").clicked() && !is_so
        };
        if offer("Prospects", partner.prospects) {
            give(panel, PartyOrder::Prospect(partner.id));
        }
        if offer("Is the foreman", panel.mine().affairs.management.foreman.name == partner.character.name) {
            give(panel, PartyOrder::Supervise(partner.id));
        }
    });
    if post != hand.post {
        panel.session.give([Order::Crew(partner.claim, CrewOrder::Post([partner.id].into(), post))]);
    }
}
