//! A new mine on one page: the ground, the find and the first crew.

use crate::panels::common::{find, rolls};
use crate::panels::mine::hiring;
use crate::screen_state::Screen;
use crate::screens::context::{GameSources, ScreenContext, form_panel, offer_to_begin, rig_beside};
use crate::session::Session;
use crate::ui::phone::OnAPhone;
use crate::ui::theme;
use crate::ui::widgets::{Widgets, icon, text_margin};
use bevy::prelude::{App, Commands, IntoScheduleConfigs, OnEnter, Res, ResMut, Resource, in_state};
use bevy_egui::EguiPrimaryContextPass;
use bevy_egui::egui::{self, Margin, Ui};
use shiftboss_files::fresh_seed;
use shiftboss_game::orders::Hiring;
use shiftboss_game::setup::{MineSpec, mine_name, roll_find};
use shiftboss_game::views::{Land, Post, Selling, Tenure};
use shiftboss_game::{Game, PlayersView};
use shiftboss_rules::claim::Country;
use shiftboss_rules::digging::Rock;
use shiftboss_rules::find::{Deposit, SiteKind};
use shiftboss_rules::land::region::Region;
use shiftboss_rules::named::Named;
use shiftboss_rules::people::{Job, Race};
use shiftboss_rules::scramble::scramble;
use shiftboss_rules::units::Gp;
use shiftboss_rules::words::capitalised;
use shiftboss_rules::{Rules, limits};
use std::sync::Arc;

const WIDTH: f32 = 440.0;
const PURSE: Gp = Gp::whole(2000);

/// A find that sells for this much a man-week repays its equipment in a mine of middling life.
const RICH: Gp = Gp::whole(20);

pub fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Screen::NewGame), reset_form)
        .add_systems(EguiPrimaryContextPass, fill_in_the_form.run_if(in_state(Screen::NewGame)));
}

#[derive(Clone, PartialEq)]
struct Answers {
    site: shiftboss_rules::find::Site,
    tenure: Tenure,
    seed: u64,
    race: Race,
    miners: u32,
    shorers: bool,
}

#[derive(Resource)]
struct Form {
    name: String,
    /// The map's public seed. It is not derived from the name, so that typing a name does not change the map.
    region_seed: u64,
    answers: Answers,
    rules: Arc<Rules>,
    /// The mine that these answers give.
    preview: Option<(Answers, Arc<PlayersView>)>,
}

impl Form {
    fn found(&self) -> Game {
        let Answers { site, tenure, seed, race, miners, shorers } = self.answers;
        let mut crew = vec![Hiring::of(miners, race, Post::default())];
        if shorers && !site.is_placer() {
            crew.extend([Job::Shore, Job::Help].map(|job| Hiring::of(1, Race::Human, Post { job, ..Post::default() })));
        }
        let name = Some(self.name.trim().to_owned()).filter(|name| !name.is_empty());
        let land = Land::unsearched(Region::drawn_from(self.region_seed));
        let country = [Country::Settled, Country::Frontier, Country::Wild][tenure as usize];
        let on_the_map =
            MineSpec::of_a_find(land.region.area_like(country, site.rock, site.is_placer()), site.kind, &land.region);
        let mut spec = MineSpec { name, purse: Some(PURSE), site, crew, tenure: Some(tenure), ..on_the_map };
        spec.land.seed = Some(self.region_seed);
        spec.standing.sell = Selling::Raw;
        // A solo game has no DM's setting to disrupt, so upheavals are on.
        (spec.options.upheavals, spec.options.solo) = (true, true);
        Game::found(&spec, seed, self.rules.clone()).expect("with no workings or dice, nothing can contradict")
    }

    /// Rolls new finds until one is wanted. House rules may allow none, so it gives up in the end.
    fn roll_until(&mut self, wanted: impl Fn(&Deposit) -> bool) {
        for _ in 0..5000 {
            self.answers.seed = scramble(self.answers.seed.wrapping_add(1)) % 1_000_000_000;
            if wanted(&roll_find(self.answers.site, self.answers.seed, 0, &self.rules).0) {
                return;
            }
        }
    }
}

fn reset_form(mut commands: Commands, sources: Res<GameSources>) {
    let seed = sources.overrides.seed.unwrap_or_else(fresh_seed);
    commands.insert_resource(Form {
        // The name is public, so it must not be derived from the secret seed.
        name: mine_name(fresh_seed()),
        region_seed: fresh_seed(),
        answers: Answers {
            site: Default::default(),
            tenure: Tenure::Title,
            seed,
            race: Race::Dwarf,
            miners: 8,
            shorers: true,
        },
        rules: sources.rules.clone(),
        preview: None,
    });
}

fn fill_in_the_form(mut context: ScreenContext, sources: Res<GameSources>, mut form: ResMut<Form>) {
    let view = match &form.preview {
        Some((answers, view)) if *answers == form.answers => view.clone(),
        _ => {
            let view = Arc::new(form.found().players_view());
            context.show(view.clone(), rig_beside(WIDTH / 1280.0));
            form.preview = Some((form.answers.clone(), view.clone()));
            view
        }
    };
    let ui = &mut context.ui();
    form_panel(ui, "new mine", WIDTH, Margin::symmetric(22, 14)).show(ui, |ui| {
        let label = if form.answers.site.is_placer() { "Start panning" } else { "Start digging" };
        if offer_to_begin(ui, &mut context, label, view.mine().claim.deposit != Deposit::Barren) {
            let mut session = Session::on_new_slot(form.found(), &sources.save_folder);
            session.run(true);
            context.begin(session);
        }
        egui::ScrollArea::vertical().show(ui, |ui| {
            ui.title("A new mine", 28.0);
            ask_for_the_ground(ui, &mut form);
            show_the_find(ui, &mut form, &view);
            ask_for_the_crew(ui, &mut form, &view);
        });
    });
    context.give_the_rest_to_the_scene(ui);
}

fn ask_for_the_ground(ui: &mut Ui, form: &mut Form) {
    ui.field("Name", |ui| {
        ui.add(
            egui::TextEdit::singleline(&mut form.name)
                .char_limit(limits::NAME_CHARS)
                .margin(text_margin(ui))
                .desired_width(ui.available_size_before_wrap().x - 2.0),
        )
    });
    ui.field("Land", |ui| {
        ui.choice(&mut form.answers.tenure, Tenure::ALL, |tenure| {
            ["Your own", "By charter", "Wilderness"][tenure as usize].into()
        })
    });
    ui.note(match form.answers.tenure {
        Tenure::Title => "Settled country near the town: no share to pay, and few dangers.",
        Tenure::Charter => "The ruler takes a share of each sale, unless you cheat him.",
        Tenure::Wilderness => "No share to pay, and nobody to keep raiders off.",
    });
    let site = &mut form.answers.site;
    let moved = ui.field("Site", |ui| {
        let moved = ui.choice(&mut site.kind, SiteKind::ALL, |kind| {
            if kind == SiteKind::Placer { "Stream" } else { "Tunnel" }.into()
        });
        ui.checkbox(&mut site.deep, "Deep underground")
            .on_hover_text("Far down in bedrock, where mithril can be found.");
        moved
    });
    if !site.is_placer() {
        ui.field("Rock", |ui| ui.choice(&mut site.rock, Rock::ALL, capitalised));
    } else if moved {
        form.roll_until(|deposit| *deposit != Deposit::Barren);
    }
}

fn show_the_find(ui: &mut Ui, form: &mut Form, view: &PlayersView) {
    let (deposit, rules) = (&view.mine().claim.deposit, &view.rules);
    ui.section("The find");
    let weekly = deposit.raw_worth_of_a_man_week(rules);
    ui.row(|ui| {
        if ui.button(format!("{} Roll again", icon::DICE_FIVE)).clicked() {
            form.roll_until(|_| true);
        }
        if ui.button(format!("{} Roll until it is rich", icon::SPARKLE)).clicked() {
            form.roll_until(|deposit| deposit.raw_worth_of_a_man_week(rules) >= RICH);
        }
    });
    ui.card(theme::parchment(), |ui| {
        find::headline(ui, deposit);
        ui.label(match deposit {
            Deposit::Barren => "Only gold, silver and platinum can be panned. Roll again.".into(),
            _ if weekly >= RICH => format!("A rich find: a miner's week sells for about {weekly}."),
            _ => format!(
                "A poor find, as most are: a miner's week sells for about {weekly}. It may never repay the equipment."
            ),
        });
        ui.spacing_mut().item_spacing.y = 2.0;
        view.rolls.iter().take(6).for_each(|roll| rolls::on_one_line(ui, roll));
    });
}

fn ask_for_the_crew(ui: &mut Ui, form: &mut Form, view: &PlayersView) {
    let (answers, rules) = (&mut form.answers, &view.rules);
    ui.section("The crew");
    ui.field("Miners", |ui| {
        hiring::pick_race(ui, &mut answers.race, Race::ALL, answers.site, rules);
        let most = if answers.site.is_placer() { 40 } else { answers.race.digging(rules).at_a_face };
        answers.miners = answers.miners.min(most);
        ui.stepper(&mut answers.miners, 1..=most.min(100));
    });
    if !answers.site.is_placer() {
        let (shored, bare) = (rules.cave_in.shored_percent, rules.cave_in.bare_percent);
        ui.checkbox(&mut answers.shorers, "A shorer and his helper, to timber the roof");
        ui.note(format!("Each week a timbered mine has a {shored}% chance of a cave-in, and a bare one {bare}%."));
    }
    let wages = view.mine().crew.iter().map(|hand| hand.monthly_wage).sum::<Gp>().times(0.25);
    ui.note(format!(
        "You have {PURSE}. The equipment costs {}, and wages {wages} a week.",
        Gp::new(rules.equipment.gp)
    ));
}
