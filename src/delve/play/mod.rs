//! Carries out a deed. This is where what the party does meets what is really there.

mod clock;
mod doors;
mod fights;
mod looking;
mod searching;
mod springing;
mod walking;

use super::chart::{CellId, Chart};
use super::deed::Deed;
use super::dungeon::{Dungeon, Hang};
use super::expedition::{Expedition, Line, Tone};
use super::grid::{Square, Way};
use super::party::Spell;
use super::{Known, Visited};
use crate::rules::Rules;
use crate::rules::exploring::{Lighting, Ticks};
use crate::rules::rolls::{RollName, Roller};
use crate::rules::words::count;
use crate::sim::dice::ClaimDice;
use crate::sim::{Verdict, refuse};

pub(super) use looking::{Bearings, seen_edge};

pub(super) struct Delve<'a> {
    pub it: &'a mut Expedition,
    pub dungeon: &'a mut Dungeon,
    pub chart: &'a mut Chart,
    pub bearings: &'a mut Bearings,
    pub rules: &'a Rules,
    pub dice: ClaimDice<'a>,
}

impl<'a> Delve<'a> {
    pub fn of(it: &'a mut Expedition, visited: &'a mut Visited, rules: &'a Rules, dice: ClaimDice<'a>) -> Self {
        Self {
            it,
            dungeon: &mut visited.dungeon,
            chart: &mut visited.chart,
            bearings: &mut visited.bearings,
            rules,
            dice,
        }
    }

    fn known(&self) -> Known<'_> {
        Known { it: self.it, chart: self.chart, rules: self.rules }
    }

    fn square(&self) -> Square {
        self.bearings.square_of(self.it.here)
    }

    fn tell(&mut self, tone: Tone, text: impl Into<String>) {
        self.it.log.push(Line { at: self.it.now, deed: self.it.deeds, tone, text: text.into() });
    }

    /// The party stands in the breach.
    pub fn begin(&mut self, light: Lighting) {
        if self.chart.cells.is_empty() {
            self.chart_a_square(Square::BREACH, Square::BREACH, 0);
        }
        // Doors that the last party left open have long since swung to.
        self.dungeon.doors.iter_mut().for_each(|door| door.swings_at = door.swings_at.map(|_| Ticks::NONE));
        self.chart[CellId::BREACH].is_trodden = true;
        self.it.next_check = Ticks::TURN.times(self.rules.wandering.every_turns);
        self.be_rested();
        self.kindle_what_there_is(light);
        self.tell(Tone::Plain, format!("The party steps through the breach, into {}.", self.it.kind.in_words()));
        self.take_stock();
    }

    pub fn act(&mut self, deed: Deed) -> Verdict {
        let Some(time) = self.known().time_of(deed) else { return refuse(self.why_not()) };
        (self.it.deeds, self.it.last_deed, self.it.spectacle) = (self.it.deeds.saturating_add(1), Some(deed), None);
        self.it.party.members.iter_mut().for_each(|member| member.fresh_damage = 0);
        if deed != Deed::HoleUp {
            self.it.now = self.it.now + time;
        }
        self.carry_out(deed, time);
        if deed != Deed::Leave && self.it.party.standing().next().is_some() {
            self.take_stock();
            self.shed_the_dead_ones_loads();
        }
        if self.it.party.standing().next().is_none() {
            self.it.party.members.iter_mut().for_each(|member| member.is_dead = true);
            self.tell(Tone::Danger, "Nobody is left standing. The light gutters, and goes out.");
        }
        Ok(())
    }

    fn why_not(&self) -> &'static str {
        match () {
            _ if self.it.ending.is_some() => "The expedition is over.",
            _ if self.it.foes.is_some() => "Not in the middle of a fight.",
            _ if self.it.held_by.is_some() => "The party is shut in.",
            _ => "That cannot be done here.",
        }
    }

    fn shed_the_dead_ones_loads(&mut self) {
        let lost = self.it.party.haul.coins.saturating_sub(self.it.party.can_carry(self.rules));
        if lost > 0 && self.it.party.standing().next().is_some() {
            self.it.party.haul.coins -= lost;
            self.tell(
                Tone::Notable,
                format!("With nobody left to carry them, {} must be abandoned.", count(lost, "coin")),
            );
        }
    }

    /// All that follows any deed.
    fn take_stock(&mut self) {
        self.burn_down();
        self.swing_the_doors();
        self.look();
        self.meet_the_dwellers();
        self.notice_bands();
        self.check_for_wanderers();
    }

    fn carry_out(&mut self, deed: Deed, time: Ticks) {
        if let Some(way) = deed.way() {
            self.it.facing = way;
        }
        match deed {
            Deed::Step(way) => self.step(way),
            Deed::Climb => self.climb(),
            Deed::Leave => self.tell(Tone::Good, "The party comes out into the mine."),
            Deed::MapTheRoom => self.map_the_room(),
            Deed::SearchTheRoom => self.search_the_room(),
            Deed::Tap => self.tap(),
            Deed::Concentrate => self.concentrate(),
            Deed::Take => self.take_the_treasure(),
            Deed::LiftTheRug => self.lift_the_rug(),
            Deed::Probe(way) => {
                if !self.probe(way) {
                    self.tell(Tone::Plain, "The pole finds nothing.");
                }
            }
            Deed::ThrowASpike(way) => self.throw_a_spike(way),
            Deed::Listen(way) => self.listen(way),
            Deed::CheckForTraps(way) => self.check_for_traps(way),
            Deed::Force(way) => self.force(way),
            Deed::Chop(way) => self.chop(way),
            Deed::SpikeOpen(way) => self.spike(way, Hang::SpikedOpen),
            Deed::SpikeShut(way) => self.spike(way, Hang::SpikedShut),
            Deed::Uncover(way) => self.uncover(way),
            Deed::Seek(way) => self.seek(way),
            Deed::Work(way, motion, fitting) => self.work(way, (fitting, motion)),
            Deed::Rest => {
                self.be_rested();
                self.tell(Tone::Plain, "The party rests for a turn.");
            }
            Deed::HoleUp => self.hole_up(time),
            Deed::Kindle(light) => self.kindle(light),
            Deed::Cast(spell, at) => self.cast(spell, at),
            Deed::RopeUp(roped) => self.it.is_roped = roped,
            Deed::ProbeEverySquare(every) => self.it.probes_every_square = every,
            Deed::MoveUp(nth) => self.it.party.members.swap(nth - 1, nth),
            Deed::SetMapping(nth, maps) => self.it.party.members[nth].maps = maps,
            Deed::Fight => self.exchange_blows(true),
            Deed::Flee => self.flee(),
            Deed::Relieve => {
                let [worst, fresh] = self.known().relief().expect("the deed is possible");
                let [worst_name, fresh_name] =
                    [worst, fresh].map(|nth| self.it.party.members[nth].first_name().to_owned());
                self.it.party.members.swap(worst, fresh);
                self.tell(Tone::Notable, format!("{worst_name} falls back, and {fresh_name} steps up."));
            }
            Deed::Heave => self.heave(),
            Deed::Prevail => self.win("The fight is won at the table."),
        }
    }

    fn cast(&mut self, spell: Spell, at: Option<Way>) {
        let mut casters = self.it.party.members.iter_mut().filter(|member| member.stands());
        let found = casters.find_map(|member| Some((member.spells.iter().position(|known| *known == spell)?, member)));
        let (nth, caster) = found.expect("the deed is possible");
        caster.spells.remove(nth);
        let text = format!("{} casts {spell}.", caster.first_name());
        self.tell(Tone::Plain, text);
        match (spell, at) {
            (Spell::Light, _) => self.kindle(Lighting::Spell),
            (Spell::FindTraps, _) => {
                self.it.finds_traps_until = self.it.now + Ticks::TURN.times(self.rules.spells.find_traps_turns)
            }
            (Spell::Knock, Some(way)) => self.knock(way),
            (Spell::Knock, None) => self.break_free(),
            (Spell::Bolt, Some(way)) => self.wreck(way, "The door is blasted from its hinges."),
            (Spell::Bolt, None) => self.blast_the_foes(),
            (Spell::Cure, _) => {
                let healed = self.dice.reckon(RollName::Spell, self.rules.spells.cure, " hit points");
                let nth = self.it.party.worst_hurt().expect("the deed is possible");
                let member = &mut self.it.party.members[nth];
                member.damage = member.damage.saturating_sub(healed);
                let text =
                    format!("{} now has {} of {} hit points.", member.first_name(), member.left(), member.hit_points);
                self.tell(Tone::Good, text);
                if self.it.foes.is_some() {
                    self.exchange_blows(true);
                }
            }
        }
    }

    /// Tells of a fall or a death, and not of a lesser wound.
    fn wound(&mut self, nth: usize, damage: u32) {
        let member = &mut self.it.party.members[nth];
        (member.damage, member.fresh_damage) =
            (member.damage.saturating_add(damage), member.fresh_damage.saturating_add(damage));
        member.is_dead |= member.damage >= member.hit_points.saturating_add(self.rules.fight.dead_below_zero);
        if !member.stands() {
            let text =
                format!("{} {}.", member.name, if member.is_dead { "is dead" } else { "is down, and must be carried" });
            self.tell(Tone::Danger, text);
        }
    }
}

impl Deed {
    /// The side of the square that it is done at.
    pub fn way(self) -> Option<Way> {
        match self {
            Self::Step(way)
            | Self::Probe(way)
            | Self::ThrowASpike(way)
            | Self::Listen(way)
            | Self::CheckForTraps(way)
            | Self::Force(way)
            | Self::Chop(way)
            | Self::SpikeOpen(way)
            | Self::SpikeShut(way)
            | Self::Uncover(way)
            | Self::Seek(way)
            | Self::Work(way, ..) => Some(way),
            Self::Cast(_, at) => at,
            _ => None,
        }
    }
}
