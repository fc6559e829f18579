//! The convention booth: games that play themselves until someone touches it, his own game, and the scores.

mod camera;
mod cards;
mod controls;
mod scores;

pub use controls::Controls;

use super::{Lobby, Screen, Theatre};
use crate::booth::scoreboard::{Score, Scoreboard, seconds_from_1970};
use crate::booth::{Terms, Verdict, Visit};
use crate::files::{Fault, fresh_seed};
use crate::gui::IN_A_BROWSER;
use crate::gui::pacing::Stillness;
use crate::gui::scene::Drawing;
use crate::rules::Rules;
use crate::rules::scramble::Scratch;
use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;
use controls::{Chord, Intent};
use std::sync::Arc;

/// So that the press that brings up a card does not also answer it.
const SECONDS_DEAF: f32 = 0.8;
/// So that the scores are seen, by someone who is still pressing things too.
const SECONDS_ON_THE_SCORES: f32 = 3.0;
const SECONDS_FOR_THE_BOOTHS_OWN_GAME: u32 = 170;
const FIRST_WEEK_ON_SHOW: u32 = 3;

pub fn plugin(app: &mut App) {
    let is_open = || in_state(Screen::Booth).and_then(resource_exists::<Booth>);
    app.add_systems(Update, (attend, camera::follow).chain().before(Drawing).run_if(is_open()))
        .add_systems(OnEnter(Screen::Booth), |mut booth: ResMut<Booth>| booth.begin(Phase::Attract))
        .add_systems(EguiPrimaryContextPass, lay_out.run_if(is_open()));
}

#[derive(Clone, PartialEq)]
enum Phase {
    Attract,
    Playing,
    /// With the visitor's place on the board, from 0.
    Scores(Verdict, usize),
}

#[derive(Resource)]
pub struct Booth {
    terms: Terms,
    /// One that was opened from the title screen can be left with Esc.
    pub is_a_kiosk: bool,
    rules: Arc<Rules>,
    seeds: Scratch,
    board: Scoreboard,
    code: Option<qrcodegen::QrCode>,
    phase: Phase,
    visit: Visit,
    /// Whether the scene has yet to be built for this visit.
    is_new: bool,
    /// The choice that the keys and the gamepad have reached.
    lit: usize,
    /// Since the card that is up came up.
    shown_seconds: f32,
    /// For how long it has waited for the visitor since he last did anything.
    idle_seconds: f32,
    /// Why the scores could not be saved.
    fault: Option<Fault>,
}

impl Booth {
    pub fn open(terms: Terms, is_a_kiosk: bool, lobby: &Lobby) -> Result<Self, Fault> {
        #[cfg(target_family = "wasm")]
        let terms = Terms { link: terms.link.or(Some(crate::page::address())), ..terms };
        let (rules, seed) = (lobby.rules.clone(), lobby.overrides.seed.unwrap_or_else(fresh_seed));
        Ok(Self {
            board: Scoreboard::kept_in(lobby.shelf.scoreboard_file())?,
            code: terms
                .link
                .as_ref()
                .and_then(|link| qrcodegen::QrCode::encode_text(link, qrcodegen::QrCodeEcc::Low).ok()),
            visit: Visit::begin(seed, SECONDS_FOR_THE_BOOTHS_OWN_GAME, &rules)?,
            seeds: Scratch::of([seed]),
            terms,
            is_a_kiosk,
            rules,
            phase: Phase::Attract,
            is_new: true,
            lit: 0,
            shown_seconds: 0.0,
            idle_seconds: 0.0,
            fault: None,
        })
    }

    #[cfg(feature = "sound")]
    pub fn visitors_game(&self) -> Option<&Visit> {
        (self.phase == Phase::Playing).then_some(&self.visit)
    }

    fn begin(&mut self, phase: Phase) {
        let seconds = if phase == Phase::Attract { SECONDS_FOR_THE_BOOTHS_OWN_GAME } else { self.terms.game_seconds };
        // Under house rules that leave few mines fit to play, the next press or frame tries others.
        if let Ok(visit) = Visit::begin(self.seeds.below(u32::MAX).into(), seconds, &self.rules) {
            (self.visit, self.phase, self.is_new) = (visit, phase, true);
        }
        // A bare hole stops nobody, so the booth's own games are joined when there is a mine to see.
        while self.phase == Phase::Attract
            && self.visit.view.now.week() < FIRST_WEEK_ON_SHOW
            && self.visit.verdict().is_none()
        {
            self.choose_at_random();
            self.visit.pass(1.0);
        }
        (self.lit, self.shown_seconds, self.idle_seconds) = (0, 0.0, 0.0);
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
        if self.shown_seconds > SECONDS_DEAF {
            self.visit.choose(nth);
            self.idle_seconds = 0.0;
        }
    }

    fn pass(&mut self, seconds: f32, intent: Intent) {
        self.visit.pass(seconds);
        let choices = self.visit.decision().map(|decision| decision.choices.len());
        let waits = choices.is_some() || matches!(self.phase, Phase::Scores(..));
        self.shown_seconds = if waits { self.shown_seconds + seconds } else { 0.0 };
        // Watching is not idling, unless the last question went unanswered.
        let is_missed = waits || self.idle_seconds > 0.0;
        self.idle_seconds = if intent.is_present { 0.0 } else { self.idle_seconds + seconds * f32::from(is_missed) };
        match (&self.phase, choices, self.visit.verdict()) {
            (Phase::Attract, ..) if intent.presses => self.begin(Phase::Playing),
            (Phase::Attract, Some(_), _) => self.choose_at_random(),
            (Phase::Attract, _, Some(_)) => self.begin(Phase::Attract),
            (Phase::Playing | Phase::Scores(..), ..) if self.idle_seconds > self.terms.idle_seconds as f32 => {
                self.begin(Phase::Attract)
            }
            (Phase::Scores(..), ..) if intent.presses && self.shown_seconds > SECONDS_ON_THE_SCORES => {
                self.begin(Phase::Playing)
            }
            (Phase::Playing, Some(choices), _) => {
                self.lit = self.lit.saturating_add_signed(intent.nudge).min(choices - 1);
                intent.number.or(intent.confirms.then_some(self.lit)).inspect(|nth| self.choose(*nth));
            }
            (Phase::Playing, None, Some(verdict)) => self.enter_the_score(verdict),
            _ => self.lit = 0,
        }
    }

    fn enter_the_score(&mut self, verdict: Verdict) {
        let claim = &self.visit.view.mine().claim;
        let product = claim
            .deposit
            .gems()
            .next()
            .map_or(claim.deposit.product().unwrap_or_default().into(), |(gem, _)| gem.to_string());
        let score = Score { mine: claim.name.clone(), product, percent_of_par: verdict.percent_of_par() };
        let (place, kept) = self.board.enter(score, seconds_from_1970());
        (self.phase, self.fault, self.idle_seconds) = (Phase::Scores(verdict, place), kept.err(), 0.0);
    }
}

fn attend(
    time: Res<Time>,
    (mut booth, mut stillness): (ResMut<Booth>, ResMut<Stillness>),
    mut controls: Controls,
    (mut commands, mut screen): (Commands, ResMut<NextState<Screen>>),
    mut exit: MessageWriter<AppExit>,
) {
    stillness.stir();
    let intent = controls.intent();
    let leaves = intent.chord == Some(Chord::Leave) || intent.escapes && !booth.is_a_kiosk;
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

fn lay_out(mut theatre: Theatre, mut booth: ResMut<Booth>) {
    let ui = &mut theatre.ui();
    match &booth.phase {
        Phase::Attract => {
            cards::invite(ui, &booth);
            scores::show_the_leaders(ui, &booth);
            cards::show_the_caption(ui, &booth.visit);
        }
        Phase::Playing => {
            cards::show_the_band(ui, &booth.visit);
            match booth.visit.decision() {
                Some(decision) => _ = cards::ask(ui, decision, &mut booth).inspect(|nth| booth.choose(*nth)),
                None if booth.idle_seconds > 0.0 => {
                    cards::show_the_caption(ui, &booth.visit);
                    cards::ask_if_he_is_there(ui, booth.terms.idle_seconds as f32 - booth.idle_seconds);
                }
                None => cards::show_the_caption(ui, &booth.visit),
            }
        }
        Phase::Scores(verdict, place) => scores::show(ui, &booth, verdict, *place),
    }
    if !booth.is_a_kiosk && cards::offer_to_leave(ui) {
        leave(&mut theatre.commands, &mut theatre.screen);
    }
}
