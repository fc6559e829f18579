//! Choosing a solo game and its seed: a mountain or, one level down, a campaign or a scenario.

use crate::screen_state::Screen;
use crate::screens::context::{GameSources, ScreenContext, form_panel, offer_to_begin, rig_beside};
use crate::session::Session;
use crate::ui::phone::OnAPhone;
use crate::ui::theme;
use crate::ui::widgets::{Reckoned, Widgets, icon};
use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;
use bevy_egui::egui::{self, Margin, Ui};
use shiftboss_files::{Fault, fresh_seed};
use shiftboss_game::PlayersView;
use shiftboss_rules::campaign::Venture;
use shiftboss_rules::named::Named;
use shiftboss_rules::words::{capitalised, count};
use std::sync::Arc;

const WIDTH: f32 = 440.0;

pub fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Screen::NewCampaign), reset_form)
        .add_systems(EguiPrimaryContextPass, fill_in_the_form.run_if(in_state(Screen::NewCampaign)));
}

/// The venture that has just ended, which the form then opens on.
#[derive(Resource)]
pub struct PlayAgain(pub Venture);

#[derive(Resource)]
struct Form {
    venture: Venture,
    seed: String,
    tutorial: bool,
    /// The opening view, cached for the last venture and seed chosen.
    preview: Option<((Venture, u64), Result<Arc<PlayersView>, Fault>)>,
}

/// Parses a seed, however its digits are grouped.
fn read_a_seed(typed: &str) -> Option<u64> {
    typed
        .chars()
        .filter(|c| !c.is_whitespace() && !matches!(c, ',' | '.' | '_' | '\''))
        .collect::<String>()
        .parse()
        .ok()
}

fn reset_form(mut commands: Commands, sources: Res<GameSources>, again: Option<Res<PlayAgain>>) {
    let is_a_newcomer = again.is_none() && sources.save_folder.last_game().is_none();
    commands.remove_resource::<PlayAgain>();
    commands.insert_resource(Form {
        venture: again.map_or(if is_a_newcomer { Venture::GentleMountain } else { Venture::Mountain }, |again| again.0),
        seed: sources.overrides.seed.unwrap_or_else(fresh_seed).to_string(),
        tutorial: is_a_newcomer,
        preview: None,
    });
}

fn fill_in_the_form(mut context: ScreenContext, sources: Res<GameSources>, mut form: ResMut<Form>) {
    let (venture, seed) = (form.venture, read_a_seed(&form.seed));
    if let Some(seed) = seed.filter(|seed| form.preview.as_ref().is_none_or(|(asked, _)| *asked != (venture, *seed))) {
        let view = sources.overrides.embark(venture, seed, false).map(|game| Arc::new(game.players_view()));
        view.iter().for_each(|view| context.show(view.clone(), rig_beside(WIDTH / 1280.0)));
        form.preview = Some(((venture, seed), view));
    }
    let ui = &mut context.ui();
    form_panel(ui, "new campaign", WIDTH, Margin::symmetric(22, 14)).show(ui, |ui| {
        let seed = seed.filter(|_| matches!(form.preview, Some((_, Ok(_)))));
        if offer_to_begin(ui, &mut context, "Begin", seed.is_some())
            && let Some(Ok(game)) =
                seed.map(|seed| sources.overrides.embark(venture, seed, form.tutorial && !venture.is_scenario()))
        {
            context.begin(Session::on_new_slot(game, &sources.save_folder));
        }
        egui::ScrollArea::vertical().show(ui, |ui| {
            ask_for_the_venture(ui, &mut form);
            ask_for_the_seed(ui, &mut form);
            offer_the_other_games(ui, &mut form);
        });
    });
    context.give_the_rest_to_the_scene(ui);
}

fn ask_for_the_venture(ui: &mut Ui, form: &mut Form) {
    let those =
        |test: fn(Venture) -> bool| Venture::ALL.iter().copied().filter(|venture| test(*venture)).collect::<Vec<_>>();
    let difficulty = |venture: Venture| {
        ["Gentle", "Fair", "Harsh", "Endless"][(venture as usize).saturating_sub(Venture::GentleMountain as usize)]
            .into()
    };
    if form.venture.is_a_mountain() {
        ui.title("The mountain", 28.0);
        ui.note("An hour or more. You hold one mountain and a debt. Read the signs, choose where to dig, and grow one mine for two years.");
        ui.choice(&mut form.venture, &those(Venture::is_a_mountain), difficulty);
    } else {
        ask_for_a_campaign(ui, form, &those(Venture::has_a_region), &those(Venture::is_scenario));
    }
    ui.add_space(6.0);
    match form.preview.as_ref().map(|(_, view)| view) {
        Some(Ok(view)) => ui.card(theme::parchment(), |ui| show_the_terms(ui, view)),
        Some(Err(fault)) => ui.warning(fault),
        None => {}
    }
}

/// The way from the mountain to the other solo games, and back, at the same difficulty for a newcomer.
fn offer_the_other_games(ui: &mut Ui, form: &mut Form) {
    ui.add_space(6.0);
    let (label, gentle, fair) = match form.venture.is_a_mountain() {
        true => (format!("{} Campaign and scenarios", icon::BANK), Venture::Gentle, Venture::Fair),
        false => (format!("{} The mountain", icon::MOUNTAINS), Venture::GentleMountain, Venture::Mountain),
    };
    if ui.button(label).clicked() {
        form.venture = if form.tutorial { gentle } else { fair };
    }
}

fn ask_for_a_campaign(ui: &mut Ui, form: &mut Form, campaigns: &[Venture], scenarios: &[Venture]) {
    ui.title("A company of your own", 28.0);
    ui.section("The campaign");
    ui.note("About an hour. Work one short claim after another, and meet eight payments.");
    ui.choice(&mut form.venture, campaigns, |venture| venture.title().into());
    ui.section("Or a scenario");
    ui.note("A few minutes at one mine, on one part of the rules.");
    scenarios.chunks(3).for_each(|row| _ = ui.choice(&mut form.venture, row, |venture| venture.title().into()));
}

fn show_the_terms(ui: &mut Ui, view: &PlayersView) {
    let Some(campaign) = view.campaign.as_deref() else { return };
    ui.title(campaign.company.venture.title(), theme::HEADING);
    ui.label(campaign.company.venture.blurb());
    ui.figure("You have", format!("{}, and {}", view.purse(), count(campaign.miners.len(), "miner")))
        .because("The equipment has been bought already.");
    match &view.mountain {
        Some(mountain) => {
            ui.figure(&view.mine().claim.name, format!("a {} mountain", mountain.character));
            ui.note(mountain.character.meaning());
        }
        None => _ = ui.figure("Your claim", capitalised(view.mine().claim.deposit.product().unwrap_or_default())),
    }
    if let Some(last) = campaign.company.debt.payments.last() {
        ui.figure("You owe", format!("{}, over {} weeks", campaign.company.debt.owed(), last.week))
            .on_hover_ui(|ui| crate::panels::company::list_the_payments(ui, campaign));
    }
}

fn ask_for_the_seed(ui: &mut Ui, form: &mut Form) {
    ui.add_space(6.0);
    ui.field("Seed", |ui| {
        ui.line_to_type(
            egui::Id::new("seed"),
            &mut form.seed,
            "a whole number",
            if ui.is_a_phone() { 110.0 } else { 190.0 },
        );
        if ui.button(format!("{} Another", icon::DICE_FIVE)).clicked() {
            form.seed = fresh_seed().to_string();
        }
    });
    match read_a_seed(&form.seed) {
        Some(_) => _ = ui.note("Whoever types the same seed gets the same country and the same dice."),
        None => ui.warning("A seed is a whole number, of up to 19 digits."),
    }
    if !form.venture.is_scenario() {
        ui.tick(
            &mut form.tutorial,
            if form.venture.is_a_mountain() { "Teach me as I dig" } else { "Teach me on the first claim" },
            "You can skip it at any time.",
        );
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use shiftboss_files::save_folder::SaveFolder;

    #[test]
    fn play_again_opens_on_the_venture_that_has_ended_and_only_that_once() {
        let (mut world, folder) = (World::new(), tempfile::tempdir().unwrap());
        world.insert_resource(GameSources::new(SaveFolder::at(folder.path().into()), default()).unwrap());
        world.insert_resource(PlayAgain(Venture::WetMine));
        for venture in [Venture::WetMine, Venture::GentleMountain] {
            world.run_system_cached(reset_form).unwrap();
            assert_eq!(world.resource::<Form>().venture, venture);
        }
    }
}
