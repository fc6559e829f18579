//! The convention booth: games that play themselves until someone touches it, his own game, and the scores.

mod camera;
mod cards;
mod controls;
mod scores;

use crate::IN_A_BROWSER;
use crate::panels::common::banners;
use crate::scene::Drawing;
use crate::screen_state::Screen;
use crate::screens::context::{GameSources, ScreenContext};
use crate::session::obituaries::Obituaries;
use crate::stillness::IdleTimer;
use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;
pub use controls::Controls;
use controls::{Chord, Intent};
use shiftboss_exhibits::booth::scoreboard::{Score, Scoreboard, seconds_from_1970};
use shiftboss_exhibits::booth::{BoothTerms, Visit, WagerResult};
use shiftboss_files::{Fault, fresh_seed};
use shiftboss_rules::Rules;
use shiftboss_rules::scramble::UnloggedRng;
use std::sync::Arc;

/// How long a new card ignores input, so that the press that brings it up does not also answer it.
const INPUT_DELAY_SECONDS: f32 = 0.8;
/// The least time that the scores stay up, even if keys are still being pressed.
const SECONDS_ON_THE_SCORES: f32 = 3.0;
const SECONDS_FOR_THE_BOOTHS_OWN_GAME: u32 = 170;
const FIRST_WEEK_ON_SHOW: u32 = 3;

pub fn plugin(app: &mut App) {
    let is_open = || in_state(Screen::Booth).and_then(resource_exists::<Booth>);
    app.add_systems(Update, (update_booth, camera::follow).chain().before(Drawing).run_if(is_open()))
        .add_systems(OnEnter(Screen::Booth), |mut booth: ResMut<Booth>| booth.begin(BoothPhase::Attract))
        .add_systems(EguiPrimaryContextPass, lay_out.run_if(is_open()));
}

#[derive(Clone, PartialEq)]
enum BoothPhase {
    Attract,
    Playing,
    /// With the visitor's place on the board, from 0.
    Scores(WagerResult, usize),
}

#[derive(Resource)]
pub struct Booth {
    terms: BoothTerms,
    /// False for a booth opened from the title screen, which Esc can leave.
    pub is_a_kiosk: bool,
    rules: Arc<Rules>,
    seeds: UnloggedRng,
    board: Scoreboard,
    code: Option<qrcodegen::QrCode>,
    phase: BoothPhase,
    visit: Visit,
    obituaries: Obituaries,
    /// Whether the scene has yet to be built for this visit.
    is_new: bool,
    /// The choice that the keys and the gamepad have reached.
    lit: usize,
    /// Seconds since the current card appeared.
    shown_seconds: f32,
    /// Seconds spent waiting for the visitor since his last input.
    idle_seconds: f32,
    /// Why the scores could not be saved.
    fault: Option<Fault>,
}

impl Booth {
    pub fn open(terms: BoothTerms, is_a_kiosk: bool, sources: &GameSources) -> Result<Self, Fault> {
        #[cfg(target_family = "wasm")]
        let terms = BoothTerms { link: terms.link.or(Some(shiftboss_files::page::address())), ..terms };
        let (rules, seed) = (sources.rules.clone(), sources.overrides.seed.unwrap_or_else(fresh_seed));
        Ok(Self {
            board: Scoreboard::kept_in(sources.save_folder.scoreboard_file())?,
            code: terms
                .link
                .as_ref()
                .and_then(|link| qrcodegen::QrCode::encode_text(link, qrcodegen::QrCodeEcc::Low).ok()),
            visit: Visit::begin(seed, SECONDS_FOR_THE_BOOTHS_OWN_GAME, &rules)?,
            seeds: UnloggedRng::of([seed]),
            terms,
            is_a_kiosk,
            rules,
            phase: BoothPhase::Attract,
            obituaries: Obituaries::default(),
            is_new: true,
            lit: 0,
            shown_seconds: 0.0,
            idle_seconds: 0.0,
            fault: None,
        })
    }

    #[cfg(feature = "sound")]
    pub fn visitors_game(&self) -> Option<&Visit> {
        (self.phase == BoothPhase::Playing).then_some(&self.visit)
    }

    fn begin(&mut self, phase: BoothPhase) {
        let seconds =
            if phase == BoothPhase::Attract { SECONDS_FOR_THE_BOOTHS_OWN_GAME } else { self.terms.game_seconds };
        // This can fail under house rules that leave few playable mines. The next press or frame tries again.
        if let Ok(visit) = Visit::begin(self.seeds.below(u32::MAX).into(), seconds, &self.rules) {
            (self.visit, self.phase, self.is_new) = (visit, phase, true);
        }
        // An empty shaft attracts nobody, so attract mode skips ahead until there is a mine to see.
        while self.phase == BoothPhase::Attract
            && self.visit.view.now.week() < FIRST_WEEK_ON_SHOW
            && self.visit.verdict().is_none()
        {
            self.choose_at_random();
            self.visit.pass(1.0);
        }
        (self.lit, self.shown_seconds, self.idle_seconds) = (0, 0.0, 0.0);
        self.obituaries = Obituaries::default();
        self.obituaries.read(&self.visit.view);
    }

    fn choose_at_random(&mut self) {
        if let Some(decision) = self.visit.decision() {
            // A bare roof soon buries the crew, and leaves a passer-by nothing to see.
            let keeps_the_roof = |nth: &usize| !decision.choices[*nth].leaves_the_roof_bare();
            let choices: Vec<_> = (0..decision.choices.len()).filter(keeps_the_roof).collect();
            self.visit.choose(choices[self.seeds.below(choices.len() as u32) as usize]);
        }
    }

    fn choose(&mut self, nth: usize) {
        if self.shown_seconds > INPUT_DELAY_SECONDS {
            self.visit.choose(nth);
            self.idle_seconds = 0.0;
        }
    }

    fn pass(&mut self, seconds: f32, intent: Intent) {
        self.visit.pass(seconds);
        self.obituaries.read(&self.visit.view);
        self.obituaries.pass(seconds);
        let choices = self.visit.decision().map(|decision| decision.choices.len());
        let waits = choices.is_some() || matches!(self.phase, BoothPhase::Scores(..));
        self.shown_seconds = if waits { self.shown_seconds + seconds } else { 0.0 };
        // Idle time starts only while the booth waits for input, but keeps counting if the visitor never answers.
        let is_missed = waits || self.idle_seconds > 0.0;
        self.idle_seconds = if intent.is_present { 0.0 } else { self.idle_seconds + seconds * f32::from(is_missed) };
        match (&self.phase, choices, self.visit.verdict()) {
            (BoothPhase::Attract, ..) if intent.presses => self.begin(BoothPhase::Playing),
            (BoothPhase::Attract, Some(_), _) => self.choose_at_random(),
            (BoothPhase::Attract, _, Some(_)) if self.obituaries.shown().next().is_none() => {
                self.begin(BoothPhase::Attract)
            }
            (BoothPhase::Playing | BoothPhase::Scores(..), ..)
                if self.idle_seconds > self.terms.idle_seconds as f32 =>
            {
                self.begin(BoothPhase::Attract)
            }
            (BoothPhase::Scores(..), ..) if intent.presses && self.shown_seconds > SECONDS_ON_THE_SCORES => {
                self.begin(BoothPhase::Playing)
            }
            (BoothPhase::Playing, Some(choices), _) => {
                self.lit = self.lit.saturating_add_signed(intent.nudge).min(choices - 1);
                intent.number.or(intent.confirms.then_some(self.lit)).inspect(|nth| self.choose(*nth));
            }
            (BoothPhase::Playing, None, Some(verdict)) => self.enter_the_score(verdict),
            _ => self.lit = 0,
        }
    }

    fn enter_the_score(&mut self, verdict: WagerResult) {
        let claim = &self.visit.view.mine().claim;
        let product = claim
            .deposit
            .gems()
            .next()
            .map_or(claim.deposit.product().unwrap_or_default().into(), |(gem, _)| gem.to_string());
        let score = Score { mine: claim.name.clone(), product, percent_of_par: verdict.percent_of_par() };
        let (place, kept) = self.board.enter(score, seconds_from_1970());
        (self.phase, self.fault, self.idle_seconds) = (BoothPhase::Scores(verdict, place), kept.err(), 0.0);
    }
}

fn update_booth(
    time: Res<Time>,
    (mut booth, mut stillness): (ResMut<Booth>, ResMut<IdleTimer>),
    mut controls: Controls,
    (mut commands, mut screen): (Commands, ResMut<NextState<Screen>>),
    mut exit: MessageWriter<AppExit>,
) {
    stillness.reset_idle_time();
    let intent = controls.intent();
    let leaves = intent.chord == Some(Chord::Exit) || intent.escapes && !booth.is_a_kiosk;
    match intent.chord {
        _ if leaves && booth.is_a_kiosk && !IN_A_BROWSER => _ = exit.write(AppExit::Success),
        _ if leaves => leave(&mut commands, &mut screen),
        Some(Chord::Bench) => screen.set(Screen::Bench),
        _ => booth.pass(time.delta_secs(), intent),
    }
}

fn leave(commands: &mut Commands, screen: &mut NextState<Screen>) {
    commands.remove_resource::<Booth>();
    screen.set(Screen::Title);
}

fn lay_out(mut context: ScreenContext, mut booth: ResMut<Booth>) {
    let ui = &mut context.ui();
    match &booth.phase {
        BoothPhase::Attract => {
            cards::invite(ui, &booth);
            scores::show_the_leaders(ui, &booth);
            cards::show_the_caption(ui, &booth.visit);
        }
        BoothPhase::Playing => {
            cards::show_the_band(ui, &booth.visit);
            match booth.visit.decision() {
                Some(decision) => _ = cards::ask(ui, decision, &mut booth).inspect(|nth| booth.choose(*nth)),
                None if booth.idle_seconds > 0.0 => {
                    cards::show_the_caption(ui, &booth.visit);
                    cards::show_idle_prompt(ui, booth.terms.idle_seconds as f32 - booth.idle_seconds);
                }
                None => cards::show_the_caption(ui, &booth.visit),
            }
        }
        BoothPhase::Scores(verdict, place) => scores::show(ui, &booth, verdict, *place),
    }
    let top = ui.max_rect().lerp_inside([0.5, cards::STAGE.min.y + 0.03]);
    banners::show(ui, top, 22.0, &booth.visit.view, Some(&booth.obituaries));
    if !booth.is_a_kiosk && cards::offer_to_leave(ui) {
        leave(&mut context.commands, &mut context.screen);
    }
}

/// The screen that the others lead back to.
pub fn home(booth: Option<&Booth>) -> Screen {
    if booth.is_some() { Screen::Booth } else { Screen::Title }
}
