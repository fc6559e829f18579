//! A game being played: its clock, its saves, and what the player has been told.

mod alerts;
mod delving;
pub mod fighting;
pub mod obituaries;
mod remarks;
pub mod replay;
pub mod retrospect;
mod saving;
pub mod table;
pub mod time_lapse;

use bevy::prelude::Resource;
pub use delving::SECONDS_A_SQUARE;
use shiftboss_files::save_folder::{SaveFolder, Slot, Writer};
use shiftboss_files::{Fault, Overrides};
use shiftboss_game::decisions::{Decision, decisions};
use shiftboss_game::notices::{Notice, NoticeKind, all_notices};
use shiftboss_game::views::{ClaimId, Company, Fall, IncidentId, OpeningId, OrderResult, Question};
use shiftboss_game::{Game, Order, PlayersView, View};
use shiftboss_rules::calendar::{SHIFTS_PER_WEEK, ShiftNumber};
use shiftboss_rules::named;
use std::collections::BTreeSet;
use std::sync::Arc;

/// Caps the work in a frame, so that a slow machine plays slower instead of freezing.
const MOST_SHIFTS_IN_A_FRAME: f32 = 4.0;

named! {
    Speed { Slow = "slow", Brisk = "brisk", Fast = "fast" }
}

impl Speed {
    pub fn shifts_per_second(self) -> f32 {
        [2.0, 6.0, 21.0][self as usize]
    }
}

/// Something that has stopped the clock, and is shown until the player has seen it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Moment {
    CaveIn(Fall),
    /// Nobody is trapped at this mine any more. It holds the shift of the last fall there.
    RescueOver(ClaimId, ShiftNumber),
    Ending(ClaimId),
}

impl Moment {
    fn claim(self) -> ClaimId {
        match self {
            Self::CaveIn(fall) => fall.claim,
            Self::RescueOver(claim, _) | Self::Ending(claim) => claim,
        }
    }
}

#[derive(Resource)]
pub struct Session {
    game: Game,
    /// Where the game is saved. `None` for a screenshot.
    writer: Option<Writer>,
    pub takeover: Option<saving::Takeover>,
    pub view: Arc<View>,
    pub notices: Vec<Notice>,
    pub decisions: Vec<Decision>,
    /// How things stood when the party last went away.
    pub absence: Option<Arc<PlayersView>>,
    /// Whether weeks are being played at one go, with no stop for what happens in them.
    is_leaping: bool,
    /// Dismissed notices. One that ends and later recurs is shown again.
    pub put_away: BTreeSet<(ClaimId, NoticeKind)>,
    /// The region's map lies over the scene.
    pub map_is_open: bool,
    /// An incident that the camera should go to.
    pub to_be_seen: Option<IncidentId>,
    pub moments: Vec<Moment>,
    /// The clock waits while a fight is shown.
    pub replay: Option<replay::Replay>,
    /// While a mountain's ending shows its mine growing.
    pub retrospect: Option<retrospect::Retrospect>,
    pub obituaries: obituaries::Obituaries,
    pub remarks: remarks::Remarks,
    /// If set, the game opens with the party form for this place.
    pub to_be_entered: Option<OpeningId>,
    walk: Option<delving::Walk>,
    pub speed: Speed,
    running: bool,
    /// Whether an undo step has been started for the shifts played since the clock last started.
    in_a_step: bool,
    shifts_due: f32,
    /// Seconds since the first unsaved change. `None` if everything is saved.
    unsaved_seconds: Option<f32>,
}

impl Session {
    pub fn of(mut game: Game, writer: Option<Writer>) -> Self {
        let at_work = game
            .players_view()
            .mines
            .iter()
            .rev()
            .min_by_key(|mine| (mine.is_finished(), mine.crew.is_empty()))
            .map(|mine| mine.claim.id);
        let at_work = game
            .below()
            .map(|below| below.expedition.opening.0)
            .or(game.players_view().campaign.and_then(|campaign| campaign.main_claim()))
            .or(at_work);
        let view = Arc::new(game.view_of(at_work.unwrap_or_default(), !game.is_solo()));
        let has_ended = game.company().map_or(view.known.mine().is_finished(), Company::is_over);
        Self {
            decisions: decisions(&view),
            absence: game.view_before_the_absence().map(Arc::new),
            is_leaping: false,
            notices: all_notices(&view.known),
            map_is_open: false,
            to_be_seen: view.known.mine().affairs.incidents.last().map(|incident| incident.id),
            put_away: BTreeSet::new(),
            moments: has_ended.then_some(Moment::Ending(view.known.focus)).into_iter().collect(),
            retrospect: None,
            replay: None,
            obituaries: obituaries::Obituaries::default(),
            remarks: remarks::Remarks::default(),
            takeover: None,
            to_be_entered: None,
            walk: None,
            speed: if game.company().is_some() { Speed::Brisk } else { Speed::Slow },
            running: false,
            in_a_step: false,
            shifts_due: 0.0,
            unsaved_seconds: None,
            game,
            writer,
            view,
        }
    }

    /// Starts a session in a new slot and saves at once, so that it can be continued even if no order is given.
    pub fn on_new_slot(game: Game, save_folder: &SaveFolder) -> Self {
        let mut session = Self::of(game, None);
        (session.writer, session.unsaved_seconds) = (Some(save_folder.new_slot(&session.name())), Some(0.0));
        session.autosave_or_warn();
        session
    }

    /// Goes on from the slot's latest whole save, and takes it over from any other window.
    pub fn resume(slot: Slot, overrides: &Overrides) -> Result<Self, Fault> {
        let (game, fault) = slot.open(overrides)?;
        let mut session = Self::of(game, Some(slot.take_over()));
        fault.inspect(|fault| {
            session.remarks.say(format!("An earlier save is open instead of the latest. {fault}"), true)
        });
        Ok(session)
    }

    /// What it is called in the save folder.
    pub fn name(&self) -> String {
        match self.game.company().map(|campaign| campaign.venture) {
            Some(venture) if venture.is_scenario() => venture.title().into(),
            Some(venture) if venture.is_a_mountain() => self.view.known.mine().claim.name.clone(),
            Some(venture) => format!("{} campaign at {}", venture.title(), self.view.known.land.region.town_name),
            None => self.view.known.mine().claim.name.clone(),
        }
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    pub fn is_running(&self) -> bool {
        self.running
    }

    pub fn has_no_save_writer(&self) -> bool {
        self.writer.is_none()
    }

    pub fn question(&self) -> Option<&Question> {
        self.game.question()
    }

    pub fn can_undo_and_redo(&self) -> [bool; 2] {
        [self.game.can_undo(), self.game.can_redo()]
    }

    pub fn allow_going_back(&mut self, is_allowed: bool) {
        self.game.allow_going_back(is_allowed);
        self.unsaved_seconds.get_or_insert(0.0);
    }

    /// Begins to show the whole game again.
    pub fn look_back(&mut self) {
        self.retrospect = Some(retrospect::Retrospect::of(&mut self.game));
    }

    pub fn show_secrets(&mut self, shown: bool) {
        let focus = self.game.below().map_or(self.view.known.focus, |below| below.expedition.opening.0);
        self.view = Arc::new(self.game.view_of(focus, shown));
        self.decisions = decisions(&self.view);
    }

    pub fn go_to(&mut self, claim: ClaimId) {
        self.map_is_open = false;
        self.look_at(claim);
    }

    fn look_at(&mut self, claim: ClaimId) {
        if claim != self.view.known.focus && self.game.below().is_none() {
            self.view = Arc::new(self.game.view_of(claim, self.view.secrets.is_some()));
            self.notices = all_notices(&self.view.known);
        }
    }

    /// Dismisses the first moment, and goes to the next one's mine.
    pub fn next_moment(&mut self) {
        self.moments.drain(..self.moments.len().min(1));
        self.moments.first().copied().inspect(|moment| self.go_to(moment.claim()));
    }

    pub fn run(&mut self, running: bool) {
        // Once the company has ended, running shows the ending again, so that a stray key cannot dismiss it.
        if running && self.game.company().is_some_and(Company::is_over) {
            self.moments = vec![Moment::Ending(self.view.known.focus)];
            return;
        }
        // The clock cannot run while a party is below: only its deeds advance time.
        let running = running && self.game.below().is_none();
        (self.running, self.in_a_step, self.shifts_due) = (running, false, 0.5);
        if running {
            self.moments.clear();
            self.dismiss_notices_on_resume();
        }
    }

    pub fn give(&mut self, orders: impl IntoIterator<Item = Order>) {
        self.in_a_step = false;
        self.act(|game| game.give(orders));
    }

    /// As `give`, but a refusal is returned, for a form to show.
    pub fn try_to_give(&mut self, orders: impl IntoIterator<Item = Order>) -> Result<(), String> {
        self.in_a_step = false;
        self.game.give(orders).map(|()| self.refresh_view()).map_err(|refusal| refusal.to_string())
    }

    /// Gives an order and plays one shift, for orders whose effect shows only then.
    pub fn give_and_play_on(&mut self, order: Order) {
        self.act(|game| game.give([order]).and_then(|()| game.play_on(1)));
    }

    pub fn undo(&mut self) {
        self.travel(Game::undo);
    }

    pub fn redo(&mut self) {
        self.travel(Game::redo);
    }

    fn travel(&mut self, through_time: fn(&mut Game) -> OrderResult) {
        self.run(false);
        self.halt();
        self.act(through_time);
        self.moments.clear();
        (self.replay, self.obituaries) = Default::default();
        self.absence.take_if(|before| before.now >= self.view.known.now);
        if self.absence.is_none() {
            self.absence = self.game.view_before_the_absence().map(Arc::new);
        }
    }

    pub fn step_a_shift(&mut self) {
        self.step_until(|_| true);
    }

    pub fn step_a_week(&mut self) {
        self.step_until(ShiftNumber::ends_week);
    }

    fn step_until(&mut self, far_enough: impl Fn(ShiftNumber) -> bool) {
        self.run(true);
        while self.running {
            self.play_a_shift();
            self.running &= !far_enough(self.game.now()) && self.question().is_none() && self.replay.is_none();
        }
    }

    fn play_a_shift(&mut self) {
        let play = if std::mem::replace(&mut self.in_a_step, true) { Game::play_on } else { Game::advance };
        self.act(|game| play(game, 1));
    }

    fn act(&mut self, on_the_game: impl FnOnce(&mut Game) -> OrderResult) {
        match on_the_game(&mut self.game) {
            Ok(()) => self.refresh_view(),
            Err(refusal) => {
                self.running = false;
                self.remarks.say(refusal, true);
            }
        }
    }

    /// Reads the game afresh, and stops the clock for anything new that needs the player.
    fn refresh_view(&mut self) {
        let (before, notices_before) = (self.view.known.clone(), std::mem::take(&mut self.notices));
        let decisions_before = self.decisions.len();
        self.show_secrets(self.view.secrets.is_some());
        self.running &= self.decisions.len() <= decisions_before;
        let (mines, searching) = (&self.view.known.mines, self.view.known.land.is_being_searched());
        let only_stones_are_left =
            mines.iter().all(|mine| mine.claim.crew_paid_off) && mines.iter().any(|mine| !mine.is_finished());
        if only_stones_are_left
            && before.campaign.is_none()
            && !searching
            && self.game.now() >= before.now
            && self.question().is_none()
            && !self.game.can_redo()
        {
            // Only the last week's stones remain to be counted, so skip to the end of the week.
            _ = self.game.play_on(SHIFTS_PER_WEEK - self.game.now().of_week());
            self.show_secrets(self.view.secrets.is_some());
        }
        let known = self.view.known.clone();
        self.notices = all_notices(&known);
        let lasts = |key: &(ClaimId, NoticeKind)| self.notices.iter().any(|notice| (notice.claim, notice.kind) == *key);
        self.put_away.retain(|key| key.1.is_told_only_once() && known.now >= before.now || lasts(key));
        self.unsaved_seconds.get_or_insert(0.0);
        if known.now >= before.now && !self.is_leaping {
            self.handle_new_events(&before, &notices_before);
            // A party below has its own fights to see.
            if self.game.below().is_none() {
                fighting::show_the_next(self, before.fights.len());
            }
        }
    }

    /// Lets this much real time go by. While `held`, as under a menu, no shift is played.
    pub fn pass(&mut self, seconds: f32, held: bool) {
        if !held {
            self.walk_on(seconds);
            fighting::play_on(self, seconds);
        }
        if self.replay.is_none() && !held {
            self.obituaries.read(&self.view.known);
            let is_covered = !self.moments.is_empty() || self.map_is_open;
            self.obituaries.pass(if is_covered { 0.0 } else { seconds });
        }
        if self.running && !held && self.replay.is_none() {
            self.shifts_due = (self.shifts_due + seconds * self.speed.shifts_per_second()).min(MOST_SHIFTS_IN_A_FRAME);
            while self.running && self.shifts_due >= 1.0 && self.question().is_none() && self.replay.is_none() {
                self.shifts_due -= 1.0;
                self.play_a_shift();
            }
        }
        self.retrospect.take_if(|retrospect| !held && !retrospect.pass(seconds) || self.moments.is_empty());
        self.remarks.age(seconds);
        self.autosave_when_due(seconds);
    }
}

#[cfg(test)]
mod tests;
