//! Meeting what lives there, a round of blows, and running away.

use super::{CellId, Delve};
use crate::delve::Known;
use crate::delve::expedition::{Foes, Spectacle, Tone};
use crate::delve::grid::Way;
use crate::rules::exploring::{D6, Gear, Ticks};
use crate::rules::fight::{Fighter, holds, roll_fight};
use crate::rules::rolls::{RollName, Roller};
use crate::rules::scramble::Scratch;
use crate::rules::words::{capitalised, listed};
use crate::sim::hazards::Band;

const TRIAL_FIGHTS: u32 = 40;

impl Known<'_> {
    /// In percent, from trial fights with dice that are not the game's.
    pub fn chance_against(self, theirs: &[Fighter]) -> u32 {
        let (rules, dice) = (self.rules, &mut Scratch::of([]));
        let ours: Vec<_> = self.it.party.standing().map(|member| self.it.fighter(member, rules)).collect();
        let wins = (0..TRIAL_FIGHTS)
            .filter(|_| roll_fight(&mut ours.clone(), &mut theirs.to_vec(), rules.fight.abreast_below, rules, dice));
        wins.count() as u32 * 100 / TRIAL_FIGHTS
    }

    /// A slow party is caught more often.
    pub fn gets_away_in_6(self) -> u32 {
        self.rules
            .wandering
            .flee_in_6
            .saturating_sub(u32::from(self.it.is_weary()) + u32::from(self.it.party.is_burdened(self.rules)))
    }
}

impl Delve<'_> {
    fn face(&mut self, band: Band, room: Option<usize>, way: Way, are_behind: bool) {
        let damage = vec![0; band.count as usize];
        self.it.foes = Some(Foes {
            creature: band.creature,
            damage,
            room,
            way,
            are_behind,
            are_surprised: false,
            since: self.it.now,
        });
        self.it.has_stirred_it_up = true;
    }

    /// In their room, or on its threshold.
    fn dwellers_at_hand(&self) -> Option<(Band, usize, Way)> {
        let known = self.known();
        let beside = Way::each().filter_map(|way| Some((known.beside(way)?, way)));
        let mut rooms = [(known.here(), self.it.facing)]
            .into_iter()
            .chain(beside)
            .filter_map(|(cell, way)| Some((cell.room?, way)));
        rooms
            .find_map(|(charted, way)| Some((self.dungeon.rooms[self.bearings.rooms[charted]].dwellers?, charted, way)))
    }

    pub(super) fn meet_the_dwellers(&mut self) {
        let Some((band, charted, way)) = self.dwellers_at_hand().filter(|_| self.it.foes.is_none()) else { return };
        let room = &mut self.dungeon.rooms[self.bearings.rooms[charted]];
        let (is_alert, is_expected) = (std::mem::replace(&mut room.is_alert, true), room.is_expected);
        self.face(band, Some(charted), way, false);
        self.it.facing = way;
        self.tell(Tone::Danger, format!("{}! {}", capitalised(band), band.creature.description()));
        let in_6 = self.rules.wandering.surprise_in_6 + u32::from(is_expected);
        if !is_alert && self.dice.check(RollName::Surprise, D6, in_6, ["they are surprised", "they are ready"]) {
            self.it.foes.iter_mut().for_each(|foes| foes.are_surprised = true);
            self.tell(Tone::Good, "They are surprised, and lose their first blows.");
        } else if !is_expected {
            self.risk_surprise(false);
        }
    }

    pub(super) fn meet_wanderers(&mut self) {
        let roll =
            self.dice.throw(RollName::Unseen, D6, &|| "Who comes, and from where: on 4 or more, from behind.".into());
        let level = (self.square().level.max(0) as usize).min(2);
        let band = self.dungeon.kind.band(self.rules.stocking.wanderers[level], roll as usize, self.rules);
        let are_behind = roll >= 4;
        self.dice.note(format!("{band}, from {}", if are_behind { "behind" } else { "ahead" }));
        let expected = if are_behind { self.it.facing.opposite() } else { self.it.facing };
        let way = (0..4)
            .map(|turn| expected.turned(turn))
            .find(|way| self.known().beside(*way).is_some())
            .unwrap_or(expected);
        self.face(band, None, way, are_behind);
        self.tell(Tone::Danger, format!("Out of the dark {}: {band}.", if are_behind { "behind" } else { "ahead" }));
        self.risk_surprise(are_behind);
    }

    fn risk_surprise(&mut self, at_the_rear: bool) {
        let rule = &self.rules.wandering;
        let in_6 = if self.it.party.is_guarded(at_the_rear) { rule.guarded_in_6 } else { rule.surprise_in_6 };
        if self.dice.check(RollName::Surprise, D6, in_6, ["the party is surprised", "the party is ready"]) {
            self.tell(Tone::Danger, "The party is surprised, and they strike first.");
            self.exchange_blows(false);
        }
    }

    /// Both sides strike at once. Those at the end that was attacked bear the first round.
    pub(super) fn exchange_blows(&mut self, party_strikes: bool) {
        let Some(mut foes) = self.it.foes.take() else { return };
        let (rules, abreast) = (self.rules, self.rules.fight.abreast_below as usize);
        let mut front = self.it.party.ranks(std::mem::take(&mut foes.are_behind));
        front.truncate(abreast);
        let mut ours: Vec<_> = front.iter().map(|nth| self.it.fighter(&self.it.party.members[*nth], rules)).collect();
        let (mut theirs, before) = (foes.fighters(rules), foes.band(rules));
        let their_front: Vec<_> = (0..theirs.len()).filter(|nth| theirs[*nth].stands()).take(abreast).collect();
        for (attacker, &target) in ours.iter().zip(their_front.iter().cycle()).filter(|_| party_strikes) {
            attacker.strike(&mut theirs[target], rules, &mut self.dice);
        }
        if !std::mem::take(&mut foes.are_surprised) {
            for (&attacker, target) in their_front.iter().zip((0..ours.len()).cycle()) {
                theirs[attacker].strike(&mut ours[target], rules, &mut self.dice);
            }
        }
        let dealt =
            theirs.iter().zip(&foes.damage).map(|(after, before)| u64::from(after.damage - before)).sum::<u64>();
        foes.damage = theirs.iter().map(|fighter| fighter.damage).collect();
        let wounds =
            front.iter().zip(&ours).map(|(&nth, after)| (nth, after.damage - self.it.party.members[nth].damage));
        let wounds: Vec<_> = wounds.filter(|(_, damage)| *damage > 0).collect();
        let mut told = match before.count - foes.band(rules).count {
            _ if !party_strikes => Vec::new(),
            0 if dealt == 0 => vec!["the party misses".into()],
            0 => vec![format!("the party deals {dealt} damage")],
            slain => vec![format!("the party fells {}", foes.creature.counted(slain))],
        };
        told.extend(
            wounds.iter().map(|(nth, damage)| format!("{} takes {damage}", self.it.party.members[*nth].first_name())),
        );
        told.extend(wounds.is_empty().then(|| "nobody is hurt".into()));
        self.tell(if wounds.is_empty() { Tone::Notable } else { Tone::Danger }, capitalised(listed(&told)) + ".");
        wounds.into_iter().for_each(|(nth, damage)| self.wound(nth, damage));
        self.see_who_holds(foes);
    }

    fn see_who_holds(&mut self, foes: Foes) {
        let (band, theirs) = (foes.band(self.rules), foes.fighters(self.rules));
        (self.it.spectacle, self.it.foes) = (Some(Spectacle::Clash(foes.clone())), Some(foes));
        if !holds(&theirs, "they run", self.rules, &mut self.dice) {
            self.win(if band.count == 0 { "The fight is won." } else { "The rest run, and do not come back." });
        }
    }

    /// It goes through each in turn, until it is spent.
    pub(super) fn blast_the_foes(&mut self) {
        let mut foes = self.it.foes.take().expect("the deed is possible");
        let (whole, each) = (
            self.dice.reckon(RollName::Spell, self.rules.spells.bolt, " damage"),
            Fighter::of(foes.creature, self.rules).hit_points,
        );
        let mut left = whole;
        for damage in &mut foes.damage {
            let dealt = left.min(each.saturating_sub(*damage));
            (*damage, left) = (*damage + dealt, left - dealt);
        }
        self.tell(Tone::Good, format!("It tears through them, for {whole} damage."));
        if foes.band(self.rules).count == 0 {
            return self.see_who_holds(foes);
        }
        self.it.foes = Some(foes);
        self.exchange_blows(true);
    }

    /// It is rounded up to whole turns, and calls for a rest.
    fn end_the_fight(&mut self, left: Option<Band>) {
        let Some(foes) = self.it.foes.take() else { return };
        self.it.now = foes.since + Ticks::TURN.times(self.it.now.since(foes.since).whole_turns().max(1));
        self.be_tired_out();
        if let Some(charted) = foes.room {
            (self.dungeon.rooms[self.bearings.rooms[charted]].dwellers, self.chart.rooms[charted].band) = (left, left);
        }
    }

    pub(super) fn win(&mut self, how: &str) {
        self.end_the_fight(None);
        self.tell(Tone::Good, how);
        if self.dungeon.is_cleared() {
            self.tell(Tone::Good, "The whole place has fallen quiet. It is cleared.");
        }
    }

    pub(super) fn flee(&mut self) {
        let is_at_the_breach = self.it.here == CellId::BREACH;
        let (path, in_6) = (self.known().way_of_flight(), self.known().gets_away_in_6());
        if !self.dice.check(RollName::Flee, D6, in_6, ["the party gets away", "it is caught"]) {
            self.tell(Tone::Danger, "The party is caught as it turns to run.");
            return self.exchange_blows(false);
        }
        self.tell(Tone::Notable, "The party gets away.");
        if std::mem::take(&mut self.it.is_roped) {
            self.it.party.use_up(Gear::Rope);
            self.tell(Tone::Notable, "The rope has to be cut.");
        }
        for nth in 0..self.it.party.members.len() {
            let member = &mut self.it.party.members[nth];
            if !member.stands() && !std::mem::replace(&mut member.is_dead, true) {
                let text = format!("{} is left behind.", member.name);
                self.tell(Tone::Danger, text);
            }
        }
        self.end_the_fight(self.it.foes.as_ref().map(|foes| Band { slain: 0, ..foes.band(self.rules) }));
        if self.known().here().climbs_to.is_some() {
            return self.climb();
        }
        for way in path.into_iter().filter(|_| !is_at_the_breach) {
            let Some(next) = self.see_beyond(self.it.here, way) else { break };
            (self.it.facing, self.it.felt) = (way, self.it.felt.toward(way));
            self.enter(next);
        }
    }
}
