//! The rules bench: a table or a race at the left, and what comes of it in the scene.

mod race;
mod tables;

use crate::panels::common::bearings;
use crate::panels::common::stage::{SceneArea, Sight, take_drags};
use crate::scene;
use crate::scene::Drawing;
use crate::scene::diorama::Diorama;
use crate::scene::rig::{Aim, Outlook, Rig};
use crate::screen_state::Screen;
use crate::screens::booth::{Booth, home};
use crate::screens::context::{GameSources, ScreenContext, form_panel};
use crate::ui::overlays::float;
use crate::ui::phone::OnAPhone;
use crate::ui::theme::{self, CHALK, LAMP, STONE};
use crate::ui::widgets::{Widgets, draw_a_die, icon};
use bevy::prelude::*;
use bevy_egui::egui::{self, Align2, Button, Frame, Key, Margin, RichText, Ui};
use bevy_egui::{EguiPrimaryContextPass, PrimaryEguiContext};
use shiftboss_exhibits::demo::chart::RollChart;
use shiftboss_exhibits::demo::presets::{DWARVES_AND_HUMANS, PRESETS};
use shiftboss_exhibits::demo::staging::{Act, Framing, Staging};
use shiftboss_files::{Fault, fresh_seed};
use shiftboss_game::PlayersView;
use shiftboss_game::views::FaceId;
use shiftboss_rules::rolls::RollName;
use std::sync::Arc;

const BAR_HEIGHT: f32 = 44.0;
const PANEL_WIDTH: f32 = 440.0;
/// How long an act takes to play, however many shifts it has.
const SECONDS_AN_ACT: f32 = 3.5;
const SECONDS_A_DEED: f32 = 0.4;

pub fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Screen::Bench), |mut commands: Commands| commands.insert_resource(Bench::default()))
        .add_systems(Update, perform.before(Drawing).run_if(in_state(Screen::Bench)))
        .add_systems(EguiPrimaryContextPass, lay_out.run_if(in_state(Screen::Bench)));
}

#[derive(Resource)]
struct Bench {
    act: Act,
    /// Whether the act has yet to be staged.
    is_new: bool,
    performance: Option<Result<Performance, Fault>>,
    table: tables::Notes,
}

struct Performance {
    staging: Staging,
    view: Arc<PlayersView>,
    seconds_a_beat: f32,
    /// Seconds since the last shift or deed was played.
    seconds: f32,
    outcome: Option<String>,
}

impl Default for Bench {
    fn default() -> Self {
        let act = Act::Roll(RollChart::of(RollName::Product), None);
        Self { act, is_new: true, performance: None, table: default() }
    }
}

impl Bench {
    fn start_act(&mut self, act: Act) {
        (self.act, self.is_new) = (act, true);
    }
}

fn rig_for(framing: Framing) -> Rig {
    let mut rig = Rig::on_stage(Rect::new(PANEL_WIDTH / 960.0, BAR_HEIGHT / 540.0, 1.0, 0.84));
    match framing {
        Framing::Whole => rig.aim_at(Aim::WholeMine),
        Framing::Plan => rig.look(Outlook::Plan),
        Framing::Side => rig.look(Outlook::Side),
        Framing::Face => rig.aim_at(Aim::Face(FaceId::ONE)),
    }
    rig
}

fn perform(
    mut commands: Commands,
    (time, sources): (Res<Time>, Res<GameSources>),
    mut bench: ResMut<Bench>,
    camera: Single<(Entity, Option<(&mut Diorama, &mut Rig)>), With<PrimaryEguiContext>>,
) {
    let is_new = std::mem::take(&mut bench.is_new);
    if is_new {
        // With no roll yet, the seed is fixed, so that the scene stays the same as the slider moves.
        let seed =
            if matches!(bench.act, Act::Roll(_, None)) { 1 } else { sources.overrides.seed.unwrap_or_else(fresh_seed) };
        bench.performance = Some(Staging::of(bench.act, seed, &sources.rules).map(|staging| {
            let view = staging.view().known;
            let seconds_a_beat = if view.below().is_some() {
                SECONDS_A_DEED
            } else {
                (SECONDS_AN_ACT / staging.beats_left as f32).min(0.7)
            };
            Performance { staging, view, seconds_a_beat, seconds: 0.0, outcome: None }
        }));
    }
    let Some(Ok(show)) = &mut bench.performance else { return };
    show.seconds += time.delta_secs();
    while show.staging.beats_left > 0 && show.seconds > show.seconds_a_beat {
        show.seconds -= show.seconds_a_beat;
        show.staging.play_a_beat();
        show.view = show.staging.view().known;
        show.outcome = (show.staging.beats_left == 0).then(|| show.staging.outcome());
    }
    let (entity, scene) = camera.into_inner();
    let Some((mut diorama, mut rig)) = scene.filter(|(diorama, _)| !is_new && diorama.is_of(show.view.mine())) else {
        return scene::mount(commands.entity(entity), Diorama::of(show.view.clone()), rig_for(show.staging.framing));
    };
    diorama.pace = 1.0 / show.seconds_a_beat;
    if !Arc::ptr_eq(diorama.view(), &show.view)
        && let Some(fall) = diorama.show_with_its_fall(show.view.clone())
    {
        rig.aim_at(Aim::at(fall.heap));
    }
}

fn lay_out(
    mut context: ScreenContext,
    (sources, booth): (Res<GameSources>, Option<Res<Booth>>),
    mut bench: ResMut<Bench>,
    camera: Single<(&Diorama, &mut Rig), With<PrimaryEguiContext>>,
) {
    let ((diorama, mut rig), ui) = (camera.into_inner(), &mut context.ui());
    let mut leaves = false;
    if !ui.is_a_phone() {
        let frame = Frame::NONE.fill(STONE).inner_margin(Margin::symmetric(14, 0));
        let top = egui::Panel::top("bar").exact_size(BAR_HEIGHT).frame(frame);
        leaves = top.show(ui, |ui| ui.horizontal_centered(|ui| offer_the_pages(ui, &mut bench)).inner).inner;
    }
    let contents = |ui: &mut Ui| {
        leaves |= ui.is_a_phone() && ui.horizontal_wrapped(|ui| offer_the_pages(ui, &mut bench)).inner;
        let next = match bench.act {
            Act::Roll(chart, total) => bench.table.show(ui, chart, total, &sources.rules),
            Act::Race(contest) => race::show(ui, contest, diorama.view()).map(Act::Race),
            Act::March => {
                ui.title("Exploring underground", 22.0);
                ui.label("A party that explores and maps moves one 10-ft square a turn for each point of its movement rate. The slowest sets the pace.");
                ui.primary("March again").clicked().then_some(Act::March)
            }
        };
        next.inspect(|act| bench.start_act(*act));
    };
    form_panel(ui, "bench", PANEL_WIDTH, Margin::symmetric(14, 8)).show(ui, |ui| ui.scrolled_on_a_phone(contents));
    if leaves {
        context.screen.set(home(booth.as_deref()));
    }
    let stage = SceneArea::within(ui, ui.available_rect_before_wrap());
    rig.stage = stage.shares(stage.rect.with_max_y(stage.rect.bottom() - 86.0));
    take_drags(ui, stage, &mut rig);
    if diorama.below().is_none() {
        bearings::show(ui, Sight { diorama, rig: &rig, stage });
    }
    tell_the_result(ui, &bench, &sources, stage.rect);
}

/// Returns whether the user asked to leave the bench.
fn offer_the_pages(ui: &mut Ui, bench: &mut Bench) -> bool {
    let escapes = ui.input(|input| input.key_pressed(Key::Escape)) && !ui.ctx().any_popup_open();
    if !ui.is_a_phone() {
        ui.label(RichText::new("Rules bench").font(theme::display(24.0)).color(LAMP));
        ui.add_space(14.0);
    }
    let is_the_roof = matches!(bench.act, Act::Roll(RollChart { roll: RollName::CaveIn, .. }, _));
    let pages = [
        (icon::DICE_FIVE, "Tables", matches!(bench.act, Act::Roll(..)) && !is_the_roof, Bench::default().act),
        (icon::FLAG_CHECKERED, "Race", matches!(bench.act, Act::Race(_)), Act::Race(DWARVES_AND_HUMANS)),
        (icon::HAMMER, "Shoring", is_the_roof, Act::Roll(RollChart::of(RollName::CaveIn), None)),
    ];
    for (icon, name, is_open, act) in pages {
        if ui.add(Button::new(format!("{icon} {name}")).selected(is_open)).clicked() {
            bench.start_act(act);
        }
    }
    egui::Popup::menu(&ui.button(format!("{} Worked examples", icon::BOOK_OPEN))).show(|ui| {
        ui.scrolled_on_a_phone(|ui| {
            PRESETS
                .into_iter()
                .filter(|(name, _)| ui.button(*name).clicked())
                .for_each(|(_, act)| bench.start_act(act));
        })
    });
    ui.at_the_right(|ui| ui.button(format!("{} Back", icon::ARROW_LEFT)).clicked()) || escapes
}

fn tell_the_result(ui: &Ui, bench: &Bench, sources: &GameSources, stage: egui::Rect) {
    let rolled = if let Act::Roll(chart, Some(total)) = bench.act { Some((chart, total)) } else { None };
    let outcome = match &bench.performance {
        Some(Ok(show)) => show.outcome.clone().filter(|outcome| !outcome.is_empty() && !bench.is_new),
        Some(Err(fault)) => Some(format!("It cannot be shown under these house rules: {fault}")),
        None => None,
    };
    if rolled.is_none() && outcome.is_none() {
        return;
    }
    float(
        ui,
        "result",
        (Align2::CENTER_BOTTOM, stage.center_bottom() - egui::vec2(0.0, 10.0)),
        stage.width() - 20.0,
        |ui| {
            ui.card(theme::stone().inner_margin(10), |ui| {
                ui.horizontal_top(|ui| {
                    if let Some((chart, total)) = rolled {
                        let (rect, _) = ui.allocate_exact_size(egui::Vec2::splat(56.0), egui::Sense::hover());
                        draw_a_die(ui.painter(), rect, &chart.dice(&sources.rules).to_string(), total);
                    }
                    ui.vertical(|ui| {
                        ui.spacing_mut().item_spacing.y = 0.0;
                        rolled.map(|(chart, total)| {
                            ui.label(
                                RichText::new(chart.gives(total, &sources.rules))
                                    .font(theme::display(26.0))
                                    .color(LAMP),
                            )
                        });
                        outcome.map(|outcome| ui.label(RichText::new(outcome).size(16.0).color(CHALK)));
                    });
                });
            });
        },
    );
}
