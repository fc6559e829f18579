//! A booth's mountain, played a turn at a time. A seed and its turns always give the same mine.

use super::programme::{PROGRAMME, VENTURE};
use shiftboss_files::Fault;
use shiftboss_game::mountain::MountainView;
use shiftboss_game::orders::{GangOrder, MountainOrder};
use shiftboss_game::views::{Drive, GangId, Lead, LeadId, Work, worth_of};
use shiftboss_game::{Game, Order, PlayersView, View};
use shiftboss_rules::Rules;
use shiftboss_rules::calendar::SHIFTS_PER_DAY;
use shiftboss_rules::shoring::cave_in_percent;
use shiftboss_rules::units::Gp;
use std::sync::Arc;

/// Seen from the south, two signs that are nearer than this would hide each other.
const APART_FT: u16 = 30;

/// All that a visitor decides in one turn.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Turn {
    /// Where the tunnel is driven to, in whole feet east, north and up.
    pub toward: [i16; 3],
    pub is_timbered: bool,
}

/// A sign that is worth digging toward.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Prospect {
    pub lead: LeadId,
    pub place: [i16; 3],
    /// Where the floor of a tunnel to it would leave the mine.
    pub start: [f64; 3],
    pub days_off: u32,
    /// The least and the most that the gang is likely to win there in a week.
    pub weekly: [Gp; 2],
    /// What it would likely win in the rest of the turn.
    pub promise: Gp,
}

/// The foreman always digs toward the most promising.
pub fn foremans_choice(prospects: &[Prospect]) -> Option<[i16; 3]> {
    prospects.iter().max_by_key(|it| it.promise).map(|it| it.place)
}

/// The weekly chance of a fall once a tunnel has been dug, in percent.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct RoofOdds {
    pub timbered: u32,
    pub bare: u32,
}

pub struct SmallMine {
    pub game: Game,
    pub view: View,
    pub turns: Vec<Turn>,
    /// Of the latest turn.
    pub shifts_left: u32,
    /// The take of the earlier turns, and the worth of all the ore that they won.
    banked: Gp,
    ore_before: Gp,
}

fn ore_won(view: &PlayersView) -> Gp {
    let mine = view.mine();
    mine.further_veins.iter().map(|vein| worth_of(&vein.mined, mine.claim.deposit_of(vein.id), &view.rules)).sum()
}

impl SmallMine {
    pub fn on(seed: u64, rules: &Arc<Rules>) -> Result<Self, Fault> {
        let game = Game::embark(VENTURE, seed, false, rules.clone())?;
        let view = game.view(true);
        Ok(Self { game, view, turns: Vec::new(), shifts_left: 0, banked: Gp::ZERO, ore_before: Gp::ZERO })
    }

    pub fn known(&self) -> MountainView<'_> {
        MountainView::of(&self.view.known).expect("it is a mountain")
    }

    /// None if nobody is left to dig.
    fn gang(&self) -> Option<GangId> {
        self.known().gangs().next().map(|gang| gang.id)
    }

    /// The shortest way there, and the days that it would take.
    pub fn tunnel_to(&self, place: [i16; 3]) -> Option<(Drive, u32)> {
        let known = self.known();
        let drive = known.starts().drive_to(place.map(f64::from).into())?;
        let days = known.estimate(&drive.passage, self.gang()?)?.days();
        Some((drive, days))
    }

    /// The most promising, from west to east. If none is within reach, it is the nearest alone.
    pub fn prospects(&self) -> Vec<Prospect> {
        let known = self.known();
        let prospect = |lead: &Lead| {
            let place = lead.place.map(|feet| feet.round() as i16);
            let (guess, (drive, days_off)) = (known.guess_at(lead)?, self.tunnel_to(place)?);
            let weeks_left = f64::from((PROGRAMME.shifts_a_turn() / SHIFTS_PER_DAY).saturating_sub(days_off)) / 7.0;
            let pace = known.pace_of(self.gang()?, known.mine.claim.rock_at(lead.place[2]));
            let weekly = [guess.least, guess.most].map(|man_week| man_week.times(pace));
            let (start, promise) = (drive.passage.line[0].floor(0.0).into(), guess.mean.times(pace * weeks_left));
            Some(Prospect { lead: lead.id, place, start, days_off, weekly, promise })
        };
        let has_a_bearing = |lead: &&Lead| lead.signs.iter().any(|sign| sign.bearing.is_some());
        let mut all: Vec<_> = known.mountain.open_leads().filter(has_a_bearing).filter_map(prospect).collect();
        let reach = all.iter().map(|it| it.days_off).min().unwrap_or(0).max(PROGRAMME.most_days_off);
        all.retain(|it| it.days_off <= reach);
        all.sort_by_key(|it| std::cmp::Reverse(it.promise));
        let mut shown: Vec<Prospect> = Vec::new();
        for next in all {
            let hides =
                |other: &Prospect| [0, 2].iter().all(|axis| other.place[*axis].abs_diff(next.place[*axis]) < APART_FT);
            if shown.len() < PROGRAMME.signs_shown && !shown.iter().any(hides) {
                shown.push(next);
            }
        }
        shown.sort_by_key(|it| it.place[0]);
        shown
    }

    pub fn roof_odds(&self, tunnel: &Drive) -> RoofOdds {
        let (mine, rules) = (self.view.known.mine(), &self.view.known.rules);
        let new_bays = (tunnel.passage.planned.get() / 10.0).ceil() as usize;
        let bare = cave_in_percent(rules, mine.bare_bays + new_bays, mine.bays() + new_bays);
        RoofOdds { timbered: rules.cave_in.shored_percent, bare: bare.unwrap_or(rules.cave_in.bare_percent) }
    }

    /// Returns false if no tunnel can be dug there.
    pub fn begin(&mut self, turn: Turn) -> bool {
        let Some(((drive, _), gang)) = self.tunnel_to(turn.toward).zip(self.gang()) else { return false };
        let roof = MountainOrder::TimberAsARule { drives: turn.is_timbered, drifts: turn.is_timbered };
        // So that the gang is free of its last tunnel, and this one is not taken for a change to it.
        let rest = MountainOrder::Gang(gang, GangOrder::Send(None));
        let orders =
            [roof, rest].map(Order::Mountain).into_iter().chain(self.known().orders_to_dig(&drive, gang, false));
        if self.game.give(orders).is_err() {
            return false;
        }
        (self.banked, self.ore_before) = (self.take_before_blood_money(), ore_won(&self.view.known));
        (self.shifts_left, self.view) = (PROGRAMME.shifts_a_turn(), self.game.view(true));
        self.turns.push(turn);
        true
    }

    /// A turn ends early once the gang has nothing to dig, and nobody is waiting to be dug out.
    pub fn play_a_shift(&mut self) {
        self.game.play_on(1).expect("a few weeks are within every limit");
        self.view = self.game.view(true);
        let is_busy = self.work().is_some() || self.view.known.mine().trapped() > 0;
        self.shifts_left = if is_busy { self.shifts_left - 1 } else { 0 };
    }

    pub fn work(&self) -> Option<Work> {
        self.known().gangs().next()?.work()
    }

    /// Returns false if no tunnel can be dug there.
    pub fn play(&mut self, turn: Turn) -> bool {
        let is_begun = self.begin(turn);
        while self.shifts_left > 0 {
            self.play_a_shift();
        }
        is_begun
    }

    fn take_before_blood_money(&self) -> Gp {
        let is_timbered = self.turns.last().is_some_and(|turn| turn.is_timbered);
        let kept = 100 - PROGRAMME.timber_percent * u32::from(is_timbered);
        self.banked + (ore_won(&self.view.known) - self.ore_before).percent(kept)
    }

    /// The worth of all the ore, less the timber's share and the blood money.
    pub fn take(&self) -> Gp {
        let blood_money = PROGRAMME.blood_money_percent * self.view.known.mine().claim.dead.len() as u32;
        self.take_before_blood_money().percent(100_u32.saturating_sub(blood_money))
    }

    pub fn played_by_the_foreman(mut self, turns: usize, is_timbered: bool) -> Self {
        while self.turns.len() < turns
            && let Some(toward) = foremans_choice(&self.prospects())
            && self.play(Turn { toward, is_timbered })
        {}
        self
    }
}
