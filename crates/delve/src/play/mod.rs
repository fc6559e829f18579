//! Carries out a deed. This is where what the party does meets what is really there.

mod clock;
pub(crate) mod doors;
pub(crate) mod fights;
mod looking;
mod magic;
mod searching;
mod springing;
mod walking;

use super::chart::{CellId, Chart};
use super::deed::Deed;
use super::dungeon::{Dungeon, Hang};
use super::expedition::{Expedition, Line, Tone};
use super::grid::Square;
use super::{Known, Visited};
use crate::grid::Way;
use crate::party::Toll;
use crate::play::clock::{burn_down, check_for_wanderers, hole_up, kindle, kindle_what_there_is, reset_rest_timer};
use crate::play::doors::{check_for_traps, chop, force, listen, seek, spike, swing_the_doors, uncover, work};
use crate::play::fights::{exchange_blows, flee, meet_the_dwellers, win};
use crate::play::looking::{chart_a_square, look, notice_bands};
use crate::play::searching::{
    concentrate, lift_the_rug, map_the_room, probe, search_the_room, take_the_treasure, tap, throw_a_spike,
};
use crate::play::springing::heave;
use crate::play::walking::{climb, step};
pub(super) use looking::seen_edge;
pub use looking::{Bearing, Bearings};
use shiftboss_rules::Rules;
use shiftboss_rules::exploring::{Lighting, Ticks};
use shiftboss_rules::words::count;
use shiftboss_sim::common::dice::ClaimDice;
use shiftboss_sim::common::order::{OrderResult, refuse};

pub(super) struct Delve<'a> {
    pub expedition: &'a mut Expedition,
    pub dungeon: &'a mut Dungeon,
    pub chart: &'a mut Chart,
    pub bearings: &'a mut Bearings,
    pub rules: &'a Rules,
    pub dice: ClaimDice<'a>,
}

impl<'a> Delve<'a> {
    pub fn of(it: &'a mut Expedition, visited: &'a mut Visited, rules: &'a Rules, dice: ClaimDice<'a>) -> Self {
        Self {
            expedition: it,
            dungeon: &mut visited.dungeon,
            chart: &mut visited.chart,
            bearings: &mut visited.bearings,
            rules,
            dice,
        }
    }

    fn known(&self) -> Known<'_> {
        Known { expedition: self.expedition, chart: self.chart, rules: self.rules }
    }

    fn square(&self) -> Square {
        self.bearings.square_of(self.expedition.here)
    }

    fn tell(&mut self, tone: Tone, text: impl Into<String>) {
        self.expedition.log.push(Line {
            at: self.expedition.now,
            deed: self.expedition.deeds,
            tone,
            text: text.into(),
        });
    }

    /// Starts the expedition, with the party in the breach.
    pub fn begin(&mut self, light: Lighting) {
        if self.chart.cells.is_empty() {
            chart_a_square(self, Square::BREACH, Square::BREACH, 0);
        }
        // Doors that the last party left open have long since swung to.
        self.dungeon.doors.iter_mut().for_each(|door| door.swings_at = door.swings_at.map(|_| Ticks::NONE));
        self.chart[CellId::BREACH].is_trodden = true;
        self.expedition.next_check = Ticks::TURN.times(self.rules.wandering.every_turns);
        reset_rest_timer(self);
        kindle_what_there_is(self, light);
        self.tell(
            Tone::Plain,
            format!("The party steps through the breach, into {}.", self.expedition.kind.in_words()),
        );
        self.update_after_deed();
    }

    pub fn act(&mut self, deed: Deed) -> OrderResult {
        let Some(time) = self.known().time_of(deed) else { return refuse(self.why_not()) };
        (self.expedition.deeds, self.expedition.last_deed, self.expedition.spectacle) =
            (self.expedition.deeds.saturating_add(1), Some(deed), None);
        self.expedition.party.members.iter_mut().for_each(|member| member.fresh_damage = 0);
        if deed != Deed::HoleUp {
            self.expedition.now = self.expedition.now + time;
        }
        self.carry_out(deed, time);
        if deed != Deed::Leave && self.expedition.party.standing().next().is_some() {
            self.update_after_deed();
            self.shed_the_dead_ones_loads();
        }
        self.see_whether_all_have_fallen();
        Ok(())
    }

    fn see_whether_all_have_fallen(&mut self) {
        if self.expedition.party.standing().next().is_none() {
            self.expedition.party.members.iter_mut().for_each(|member| member.is_dead = true);
            self.tell(Tone::Danger, "Nobody is left standing. The light gutters, and goes out.");
        }
    }

    fn why_not(&self) -> &'static str {
        match () {
            _ if self.expedition.ending.is_some() => "The expedition is over.",
            _ if self.expedition.foes.is_some() => "Not in the middle of a fight.",
            _ if self.expedition.held_by.is_some() => "The party is shut in.",
            _ if self.expedition.needs_a_rest() => "The party must rest first.",
            _ => "That cannot be done here.",
        }
    }

    fn shed_the_dead_ones_loads(&mut self) {
        let lost = self.expedition.party.haul.coins.saturating_sub(self.expedition.party.can_carry(self.rules));
        if lost > 0 && self.expedition.party.standing().next().is_some() {
            self.expedition.party.haul.coins -= lost;
            self.tell(
                Tone::Notable,
                format!("With nobody left to carry them, {} must be abandoned.", count(lost, "coin")),
            );
        }
    }

    /// The updates that follow every deed.
    fn update_after_deed(&mut self) {
        burn_down(self);
        magic::let_boons_run_out(self);
        swing_the_doors(self);
        look(self);
        meet_the_dwellers(self);
        notice_bands(self);
        check_for_wanderers(self);
    }

    fn carry_out(&mut self, deed: Deed, time: Ticks) {
        if let Some(way) = deed.way() {
            self.expedition.facing = way;
        }
        match deed {
            Deed::Step(way) => step(self, way),
            Deed::Climb => climb(self),
            Deed::Leave => self.tell(Tone::Good, "The party comes out into the mine."),
            Deed::MapTheRoom => map_the_room(self),
            Deed::SearchTheRoom => search_the_room(self),
            Deed::Tap => tap(self),
            Deed::Concentrate => concentrate(self),
            Deed::Take => take_the_treasure(self),
            Deed::LiftTheRug => lift_the_rug(self),
            Deed::Probe(way) => {
                if !probe(self, way) {
                    self.tell(Tone::Plain, "The pole finds nothing.");
                }
            }
            Deed::ThrowASpike(way) => throw_a_spike(self, way),
            Deed::Listen(way) => listen(self, way),
            Deed::CheckForTraps(way) => check_for_traps(self, way),
            Deed::Force(way) => force(self, way),
            Deed::Chop(way) => chop(self, way),
            Deed::SpikeOpen(way) => spike(self, way, Hang::SpikedOpen),
            Deed::SpikeShut(way) => spike(self, way, Hang::SpikedShut),
            Deed::Uncover(way) => uncover(self, way),
            Deed::Seek(way) => seek(self, way),
            Deed::Work(way, motion, fitting) => work(self, way, (fitting, motion)),
            Deed::Rest => {
                reset_rest_timer(self);
                self.tell(Tone::Plain, "The party rests for a turn.");
            }
            Deed::HoleUp => hole_up(self, time),
            Deed::Kindle(light) => kindle(self, light),
            Deed::Cast(spell, at) => magic::cast(self, spell, at),
            Deed::TurnUndead => magic::turn_undead(self),
            Deed::Use(relic) => magic::use_a_thing(self, relic),
            Deed::WeighDownTheLid => springing::weigh_down_the_lid(self),
            Deed::SeekTheCaptorsWay => springing::seek_the_captors_way(self),
            Deed::RopeUp(roped) => self.expedition.is_roped = roped,
            Deed::ProbeEverySquare(every) => self.expedition.probes_every_square = every,
            Deed::MoveUp(nth) => self.expedition.party.members.swap(nth - 1, nth),
            Deed::SetMapping(nth, maps) => self.expedition.party.members[nth].maps = maps,
            Deed::Fight => exchange_blows(self, true),
            Deed::Flee => flee(self),
            Deed::Relieve => {
                let [worst, fresh] = self.known().relief().expect("the deed is possible");
                let [worst_name, fresh_name] =
                    [worst, fresh].map(|nth| self.expedition.party.members[nth].first_name().to_owned());
                self.expedition.party.members.swap(worst, fresh);
                self.tell(Tone::Notable, format!("{worst_name} falls back, and {fresh_name} steps up."));
            }
            Deed::Heave => heave(self),
            Deed::Prevail => win(self, "The fight is won at the table."),
        }
    }

    /// Enters what a fight at the table has cost. It takes no time.
    pub fn record(&mut self, tolls: &[Toll]) -> OrderResult {
        let mut members = self.expedition.party.members.clone();
        for toll in tolls {
            let Some(member) = members.get_mut(toll.member).filter(|_| self.expedition.ending.is_none()) else {
                return refuse("There is no such member of the party.");
            };
            for spell in &toll.spells {
                let Some(nth) = member.spells.iter().position(|known| known == spell) else {
                    return refuse(format!("{} has no {spell} left.", member.name));
                };
                member.spells.remove(nth);
            }
            if member.is_dead && !toll.is_dead {
                return refuse(format!(
                    "{} is dead. Undo that, or bring him back once the party is home.",
                    member.name
                ));
            }
            (member.damage, member.is_dead) = (member.hit_points.saturating_sub(toll.hit_points_left), toll.is_dead);
        }
        self.expedition.deeds = self.expedition.deeds.saturating_add(1);
        for (before, after) in
            std::mem::replace(&mut self.expedition.party.members, members.clone()).iter().zip(&members)
        {
            match () {
                _ if after.is_dead && !before.is_dead => self.tell(Tone::Danger, format!("{} is dead.", after.name)),
                _ if after.left() != before.left() => self.tell(
                    Tone::Notable,
                    format!("{} has {} of {} hit points.", after.first_name(), after.left(), after.hit_points),
                ),
                _ => {}
            }
        }
        self.see_whether_all_have_fallen();
        Ok(())
    }

    /// Wounds a member. Logs it only if he falls or dies.
    fn wound(&mut self, nth: usize, damage: u32) {
        let member = &mut self.expedition.party.members[nth];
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
    /// The side of the square that this deed is aimed at.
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
