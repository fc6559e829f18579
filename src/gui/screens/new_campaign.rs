//! Choosing a campaign's difficulty or a scenario, and its seed.

use super::{Lobby, Screen, Theatre, rig_beside};
use crate::files::{Fault, fresh_seed};
use crate::game::PlayersView;
use crate::gui::session::Session;
use crate::gui::theme::{self, STONE};
use crate::gui::widgets::{Reckoned, Widgets, icon};
use crate::rules::campaign::Venture;
use crate::rules::named::Named;
use crate::rules::words::{capitalised, count};
use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;
use bevy_egui::egui::{self, Frame, Margin, Ui};
use std::sync::Arc;

const WIDTH: f32 = 440.0;

pub fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Screen::NewCampaign), take_a_fresh_form)
        .add_systems(EguiPrimaryContextPass, fill_in_the_form.run_if(in_state(Screen::NewCampaign)));
}

#[derive(Resource)]
struct Form {
    venture: Venture,
    seed: String,
    tutorial: bool,
    /// How the game that was last asked for would open.
    preview: Option<((Venture, u64), Result<Arc<PlayersView>, Fault>)>,
}

/// However its digits are grouped.
fn read_a_seed(typed: &str) -> Option<u64> {
    typed
        .chars()
        .filter(|c| !c.is_whitespace() && !matches!(c, ',' | '.' | '_' | '\''))
        .collect::<String>()
        .parse()
        .ok()
}

fn take_a_fresh_form(mut commands: Commands, lobby: Res<Lobby>) {
    let is_a_newcomer = lobby.shelf.last_game().is_none();
    commands.insert_resource(Form {
        venture: if is_a_newcomer { Venture::Gentle } else { Venture::Fair },
        seed: lobby.overrides.seed.unwrap_or_else(fresh_seed).to_string(),
        tutorial: is_a_newcomer,
        preview: None,
    });
}

fn fill_in_the_form(mut theatre: Theatre, lobby: Res<Lobby>, mut form: ResMut<Form>) {
    let (venture, seed) = (form.venture, read_a_seed(&form.seed));
    if let Some(seed) = seed.filter(|seed| form.preview.as_ref().is_none_or(|(asked, _)| *asked != (venture, *seed))) {
        let view = lobby.overrides.embark(venture, seed, false).map(|game| Arc::new(game.players_view()));
        view.iter().for_each(|view| theatre.show(view.clone(), rig_beside(WIDTH / 1280.0)));
        form.preview = Some(((venture, seed), view));
    }
    let frame = Frame::NONE.fill(STONE).inner_margin(Margin::symmetric(22, 14));
    egui::Panel::left("new campaign").exact_size(WIDTH).resizable(false).frame(frame).show(&mut theatre.ui(), |ui| {
        let seed = seed.filter(|_| matches!(form.preview, Some((_, Ok(_)))));
        if super::offer_to_begin(ui, &mut theatre, "Begin", seed.is_some())
            && let Some(Ok(game)) =
                seed.map(|seed| lobby.overrides.embark(venture, seed, form.tutorial && !venture.is_scenario()))
        {
            theatre.begin(Session::on_new_slot(game, &lobby.shelf));
        }
        egui::ScrollArea::vertical().show(ui, |ui| {
            ask_for_the_venture(ui, &mut form);
            ask_for_the_seed(ui, &mut form);
        });
    });
}

fn ask_for_the_venture(ui: &mut Ui, form: &mut Form) {
    let (campaigns, scenarios): (Vec<Venture>, Vec<_>) =
        Venture::ALL.iter().partition(|venture| !venture.is_scenario());
    ui.title("A company of your own", 28.0);
    ui.section("The campaign");
    ui.note("About an hour. Work one short claim after another, and meet eight payments.");
    ui.choice(&mut form.venture, &campaigns, |venture| venture.title().into());
    ui.section("Or a scenario");
    ui.note("A few minutes at one mine, on one part of the rules.");
    scenarios.chunks(3).for_each(|row| _ = ui.choice(&mut form.venture, row, |venture| venture.title().into()));
    ui.add_space(6.0);
    match form.preview.as_ref().map(|(_, view)| view) {
        Some(Ok(view)) => ui.card(theme::parchment(), |ui| show_the_terms(ui, view)),
        Some(Err(fault)) => ui.warning(fault),
        None => {}
    }
}

fn show_the_terms(ui: &mut Ui, view: &PlayersView) {
    let Some(campaign) = view.campaign.as_deref() else { return };
    ui.title(campaign.venture.title(), theme::HEADING);
    ui.label(campaign.venture.blurb());
    ui.figure("You have", format!("{}, and {}", view.purse(), count(campaign.miners.len(), "miner")))
        .because("The equipment has been bought already.");
    ui.figure("Your claim", capitalised(view.mine().claim.deposit.product().unwrap_or_default()));
    if let Some(last) = campaign.debt.payments.last() {
        ui.figure("You owe", format!("{}, over {} weeks", campaign.debt.owed(), last.week))
            .on_hover_ui(|ui| crate::gui::panels::company::list_the_payments(ui, campaign));
    }
}

fn ask_for_the_seed(ui: &mut Ui, form: &mut Form) {
    ui.add_space(6.0);
    ui.field("Seed", |ui| {
        ui.line_to_type(egui::Id::new("seed"), &mut form.seed, "a whole number", 190.0);
        if ui.button(format!("{} Another", icon::DICE_FIVE)).clicked() {
            form.seed = fresh_seed().to_string();
        }
    });
    match read_a_seed(&form.seed) {
        Some(_) => _ = ui.note("Whoever types the same seed gets the same country and the same dice."),
        None => ui.warning("A seed is a whole number, of up to 19 digits."),
    }
    if !form.venture.is_scenario() {
        ui.tick(&mut form.tutorial, "Teach me on the first claim", "You can skip it at any time.");
    }
}
