//! The convention booth: games that play themselves until someone touches it, his own game, and the scores.

mod aiming;
mod camera;
mod cards;
mod controls;
mod initials;
mod layout;
mod scores;

use crate::IN_A_BROWSER;
use crate::scene::Drawing;
use crate::screen_state::Screen;
use crate::screens::context::GameSources;
use crate::session::obituaries::Obituaries;
use crate::stillness::IdleTimer;
use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;
use controls::{Chord, Intent};
use initials::Initials;
use qrcodegen::{QrCode, QrCodeEcc};
use shiftboss_exhibits::booth::programme::PROGRAMME;
use shiftboss_exhibits::booth::scoreboard::{Score, Scoreboard, seconds_from_1970};
use shiftboss_exhibits::booth::{BoothTerms, Step, Verdict, Visit, code};
use shiftboss_files::{Fault, fresh_seed};
use shiftboss_game::views::Work;
use shiftboss_rules::Rules;
use shiftboss_rules::mountain::Ware;
use shiftboss_rules::scramble::UnloggedRng;
use std::sync::Arc;

/// How long a new question ignores input, so that the press that brings it up does not also answer it.
const INPUT_DELAY_SECONDS: f32 = 0.6;
/// The least time that the scores stay up, even if keys are still being pressed.
const SECONDS_ON_THE_SCORES: f32 = 3.0;
/// In the booth's own game, so that a passer-by sees the signs and the tunnel that is drawn.
const SECONDS_THE_FOREMAN_THINKS: f32 = 2.5;
/// The booth's own game opens as this turn strikes its vein, since bare rock attracts nobody.
const FIRST_TURN_ON_SHOW: usize = 2;
/// A bench that is opened from the booth goes back to it after this long with no input.
const IDLE_SECONDS_AT_THE_BENCH: f32 = 300.0;

pub fn plugin(app: &mut App) {
    let is_on = |screen| in_state(screen).and_then(resource_exists::<Booth>);
    app.add_systems(Update, (update_booth, camera::follow).chain().before(Drawing).run_if(is_on(Screen::Booth)))
        .add_systems(Update, wait_behind_the_bench.run_if(is_on(Screen::Bench)))
        .add_systems(OnEnter(Screen::Booth), |mut booth: ResMut<Booth>| {
            (booth.is_new, booth.idle_seconds) = (true, 0.0)
        })
        .add_systems(EguiPrimaryContextPass, layout::show.run_if(is_on(Screen::Booth)));
    #[cfg(target_family = "wasm")]
    app.add_systems(Update, |booth: Option<Res<Booth>>| shiftboss_files::page::keep_the_screen_on(booth.is_some()));
}

#[derive(Clone, PartialEq)]
enum BoothPhase {
    Attract,
    Playing,
    Signing(Verdict, Initials),
    /// With the visitor's place on the board, from 0.
    Scores(Verdict, usize),
}

#[derive(Resource)]
pub struct Booth {
    terms: BoothTerms,
    /// False for a booth opened from the title screen, which Esc can leave.
    pub is_a_kiosk: bool,
    rules: Arc<Rules>,
    /// The site has not got them, and so could not make the visitor's mine again.
    has_house_rules: bool,
    seeds: UnloggedRng,
    board: Scoreboard,
    /// Of the site, or at the scores of the visitor's own mine there.
    qr_code: Option<QrCode>,
    phase: BoothPhase,
    visit: Visit,
    obituaries: Obituaries,
    /// Whether the scene has yet to be built for this visit.
    is_new: bool,
    /// The booth's own game waits while its tour is on.
    tour: camera::Tour,
    /// The choice that the keys and the gamepad have reached.
    lit: usize,
    /// Seconds since the present phase began.
    shown_seconds: f32,
    /// Seconds since the visitor's last input.
    idle_seconds: f32,
    /// Why the scores could not be saved.
    fault: Option<Fault>,
}

impl Booth {
    pub fn open(terms: BoothTerms, is_a_kiosk: bool, sources: &GameSources) -> Result<Self, Fault> {
        #[cfg(target_family = "wasm")]
        let terms = BoothTerms { link: terms.link.or(Some(shiftboss_files::page::address())), ..terms };
        let (rules, seed) = (PROGRAMME.rules(&sources.overrides)?, sources.overrides.seed.unwrap_or_else(fresh_seed));
        let mut booth = Self {
            board: Scoreboard::kept_in(sources.save_folder.scoreboard_file())?,
            qr_code: None,
            visit: Visit::begin(seed, terms.game_seconds, &rules)?,
            seeds: UnloggedRng::of([seed]),
            terms,
            is_a_kiosk,
            rules,
            has_house_rules: sources.overrides.rules.is_some(),
            phase: BoothPhase::Attract,
            obituaries: Obituaries::default(),
            is_new: true,
            tour: camera::Tour::Over,
            lit: 0,
            shown_seconds: 0.0,
            idle_seconds: 0.0,
            fault: None,
        };
        booth.begin(BoothPhase::Attract);
        Ok(booth)
    }

    #[cfg(feature = "sound")]
    pub fn visitors_game(&self) -> Option<&Visit> {
        (self.phase == BoothPhase::Playing).then_some(&self.visit)
    }

    /// What the QR code holds.
    pub fn link(&self) -> Option<String> {
        let site = self.terms.link.as_ref()?;
        Some(if self.offers_the_visitors_mine() { code::link(site, &self.visit.code()) } else { site.clone() })
    }

    fn offers_the_visitors_mine(&self) -> bool {
        matches!(self.phase, BoothPhase::Scores(..)) && !self.has_house_rules
    }

    fn go_on_to(&mut self, phase: BoothPhase) {
        (self.phase, self.lit, self.shown_seconds, self.idle_seconds) = (phase, 0, 0.0, 0.0);
        self.qr_code = self.link().and_then(|link| QrCode::encode_text(&link, QrCodeEcc::Low).ok());
    }

    fn begin(&mut self, phase: BoothPhase) {
        let is_its_own = phase == BoothPhase::Attract;
        let seconds = if is_its_own { BoothTerms::USUAL.game_seconds } else { self.terms.game_seconds };
        // This can fail under house rules that leave few playable mines. The next press or frame tries again.
        let Ok(mut visit) = Visit::begin(self.seeds.below(1_000_000_000).into(), seconds, &self.rules) else { return };
        let is_worth_seeing = |visit: &Visit| {
            visit.number_of_the_turn() >= FIRST_TURN_ON_SHOW
                && visit.is_digging()
                && matches!(visit.work(), Some(Work::Face(_)))
        };
        while is_its_own && !is_worth_seeing(&visit) && visit.verdict().is_none() {
            visit.let_the_foreman_choose();
            visit.pass(1.0);
        }
        (self.visit, self.is_new, self.obituaries) = (visit, true, Obituaries::default());
        self.tour = if is_its_own { camera::Tour::ToCome } else { camera::Tour::Over };
        self.obituaries.read(self.visit.view());
        self.go_on_to(phase);
    }

    fn is_listening(&self) -> bool {
        self.phase == BoothPhase::Playing && self.visit.seconds_in_the_step() > INPUT_DELAY_SECONDS
    }

    /// A sign by its number, or else timber first and then the gamble.
    fn choose(&mut self, nth: usize) {
        match &self.visit.step {
            _ if !self.is_listening() => return,
            Step::Aiming(prospects) if nth < prospects.len() => self.visit.aim(prospects[nth].place),
            Step::Roof { .. } if nth < 2 => self.visit.choose_the_roof(nth == 0),
            _ => return,
        }
        self.lit = 0;
    }

    fn pass(&mut self, seconds: f32, intent: Intent) {
        if self.tour == camera::Tour::Over {
            self.visit.pass(seconds);
        }
        self.obituaries.read(self.visit.view());
        self.obituaries.pass(seconds);
        self.shown_seconds += seconds;
        // Idle time starts only while the booth waits for input, but keeps counting if the visitor never answers.
        let is_missed = self.visit.is_asking() || self.phase != BoothPhase::Playing || self.idle_seconds > 0.0;
        self.idle_seconds = if intent.is_present { 0.0 } else { self.idle_seconds + seconds * f32::from(is_missed) };
        let has_gone = self.idle_seconds > self.terms.idle_seconds as f32;
        match &mut self.phase {
            BoothPhase::Attract if intent.presses => self.begin(BoothPhase::Playing),
            BoothPhase::Attract if self.visit.verdict().is_some() => self.begin(BoothPhase::Attract),
            BoothPhase::Attract if self.visit.seconds_in_the_step() > SECONDS_THE_FOREMAN_THINKS => {
                self.visit.let_the_foreman_choose()
            }
            BoothPhase::Playing if let Some(verdict) = self.visit.verdict() => {
                self.go_on_to(BoothPhase::Signing(verdict, Initials::default()))
            }
            BoothPhase::Playing | BoothPhase::Scores(..) if has_gone => self.begin(BoothPhase::Attract),
            BoothPhase::Playing => self.take_the_keys(intent),
            BoothPhase::Signing(_, initials) if self.shown_seconds > INPUT_DELAY_SECONDS => {
                let is_done = initials.obey(intent);
                if is_done || has_gone {
                    self.enter_the_score();
                }
            }
            BoothPhase::Scores(..) if intent.presses && self.shown_seconds > SECONDS_ON_THE_SCORES => {
                self.begin(BoothPhase::Playing)
            }
            _ => {}
        }
    }

    fn take_the_keys(&mut self, intent: Intent) {
        let choices = match &self.visit.step {
            Step::Aiming(prospects) => prospects.len(),
            Step::Roof { .. } => 2,
            Step::Digging | Step::Over => 1,
        };
        self.lit = (self.lit as isize + intent.nudge).rem_euclid(choices as isize) as usize;
        intent.number.or(intent.confirms.then_some(self.lit)).inspect(|nth| self.choose(*nth));
    }

    fn enter_the_score(&mut self) {
        let BoothPhase::Signing(verdict, initials) = self.phase.clone() else { return };
        let (mine, rules) = (self.visit.view().mine(), &self.rules);
        let richest = mine.further_veins.iter().map(|vein| (mine.claim.deposit_of(vein.id), &vein.mined));
        let richest = richest.max_by_key(|(deposit, mined)| shiftboss_game::views::worth_of(mined, deposit, rules));
        let score = Score {
            initials: initials.letters,
            mine: mine.claim.name.clone(),
            product: richest.map_or("bare rock".into(), |(deposit, _)| Ware::of(deposit).to_string()),
            percent_of_par: verdict.percent_of_par(),
        };
        let (place, kept) = self.board.enter(score, seconds_from_1970());
        self.fault = kept.err();
        self.go_on_to(BoothPhase::Scores(verdict, place));
    }
}

/// The ways out of the booth.
#[derive(bevy::ecs::system::SystemParam)]
struct WaysOut<'w, 's> {
    commands: Commands<'w, 's>,
    screen: ResMut<'w, NextState<Screen>>,
    exit: MessageWriter<'w, AppExit>,
}

impl WaysOut<'_, '_> {
    fn leave(&mut self, booth: &mut Booth) {
        booth.enter_the_score();
        if booth.is_a_kiosk && !IN_A_BROWSER {
            self.exit.write(AppExit::Success);
        } else {
            self.commands.remove_resource::<Booth>();
            self.screen.set(Screen::Title);
        }
    }
}

fn update_booth(
    time: Res<Time>,
    (mut booth, mut stillness): (ResMut<Booth>, ResMut<IdleTimer>),
    mut controls: controls::Controls,
    mut ways_out: WaysOut,
) {
    stillness.reset_idle_time();
    let intent = controls.intent();
    match intent.chord {
        Some(Chord::Exit) => ways_out.leave(&mut booth),
        _ if intent.escapes && !booth.is_a_kiosk => ways_out.leave(&mut booth),
        Some(Chord::Bench) => ways_out.screen.set(Screen::Bench),
        None => booth.pass(time.delta_secs(), intent),
    }
}

/// A visitor's game waits as it is.
fn wait_behind_the_bench(
    time: Res<Time>,
    (mut booth, mut stillness): (ResMut<Booth>, ResMut<IdleTimer>),
    mut controls: controls::Controls,
    mut ways_out: WaysOut,
) {
    stillness.reset_idle_time();
    let intent = controls.intent();
    booth.idle_seconds = if intent.is_present { 0.0 } else { booth.idle_seconds + time.delta_secs() };
    if intent.chord == Some(Chord::Exit) {
        ways_out.leave(&mut booth);
    } else if booth.idle_seconds > IDLE_SECONDS_AT_THE_BENCH {
        ways_out.screen.set(Screen::Booth);
    }
}

/// The screen that the others lead back to.
pub fn home(booth: Option<&Booth>) -> Screen {
    if booth.is_some() { Screen::Booth } else { Screen::Title }
}
