//! What a party can do, when it can do it, and how long it takes.

use super::Known;
use super::chart::{Cell, CellId, ChartedRoom, Climb, Edge};
use super::dungeon::Hang;
use super::snare::Sense;
use crate::dungeon::{Fitting, Motion, Relic};
use crate::grid::Way;
use crate::party::{Boon, Spell};
use crate::snare::{Purpose, Snare};
use serde::{Deserialize, Serialize};
use shiftboss_rules::doors::DoorKind;
use shiftboss_rules::exploring::{Calling, Gear, Lighting, Ticks};
use shiftboss_rules::forcing::Barrier;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Deed {
    Step(Way),
    Climb,
    Leave,

    MapTheRoom,
    SearchTheRoom,
    /// Taps the walls of the room, or of this square of a passage.
    Tap,
    Concentrate,
    Take,
    LiftTheRug,
    Probe(Way),
    ThrowASpike(Way),

    Listen(Way),
    CheckForTraps(Way),
    Force(Way),
    Chop(Way),
    SpikeOpen(Way),
    SpikeShut(Way),
    /// Removes a curtain or plaster.
    Uncover(Way),
    /// Searches for a secret door, by a roll.
    Seek(Way),
    /// Tries a secret door's catch with a chosen motion and fitting.
    Work(Way, Motion, Fitting),

    Rest,
    HoleUp,
    Kindle(Lighting),
    /// Casts a spell, at the door on this side if one is given.
    Cast(Spell, Option<Way>),
    RopeUp(bool),
    ProbeEverySquare(bool),
    /// Moves the member at this index up the marching order.
    MoveUp(usize),
    SetMapping(usize, bool),

    Fight,
    Flee,
    /// The worst hurt of those who are fighting changes places with the strongest of those behind.
    Relieve,
    /// Heaves at whatever has shut the party in.
    Heave,
    /// The fight was played at the table, and the party won.
    Prevail,
    TurnUndead,
    /// Drinks a potion, points the wand, or puts on a magic thing that the party has found.
    Use(Relic),
    /// Someone who is outside a closing pit puts his weight on its lid.
    WeighDownTheLid,
    /// A party that is shut in searches for the way by which its captors would come.
    SeekTheCaptorsWay,
}

pub fn boon_of(spell: Spell) -> Option<Boon> {
    match spell {
        Spell::Bless => Some(Boon::Bless),
        Spell::Haste => Some(Boon::Haste),
        Spell::Strength => Some(Boon::Strength),
        _ => None,
    }
}

pub fn fuel_of(light: Lighting) -> Option<Gear> {
    match light {
        Lighting::Torch => Some(Gear::Torch),
        Lighting::Lantern => Some(Gear::Oil),
        Lighting::Spell | Lighting::Infravision => None,
    }
}

/// Whatever takes longer than this is rounded up to whole turns, as a fight is.
const LONGEST_BRIEF_DEED: Ticks = Ticks::ROUND.times(5);
pub const STAIRS: Ticks = Ticks::ROUND.times(3);

/// What a trap shuts a party in with.
pub const CAGE: Barrier = Barrier { kind: DoorKind::Portcullis, width_ft: 10, is_heavy: true, lock: None };

impl<'a> Known<'a> {
    pub fn here(self) -> &'a Cell {
        &self.chart[self.expedition.here]
    }

    pub fn room(self) -> Option<&'a ChartedRoom> {
        self.here().room.map(|room| &self.chart.rooms[room])
    }

    /// The square that can be stepped into this way, if it has been seen.
    pub fn beside(self, way: Way) -> Option<&'a Cell> {
        self.here().link(way).filter(|_| self.here().edge(way).is_open()).map(|id| &self.chart[id])
    }

    /// The squares whose walls are tapped together.
    pub fn to_be_tapped(self) -> impl Iterator<Item = (CellId, &'a Cell)> {
        let is_here = move |(id, cell): &(CellId, &Cell)| {
            *id == self.expedition.here || cell.room.is_some() && cell.room == self.here().room
        };
        self.chart.each().filter(is_here).filter(|(_, cell)| !cell.is_tapped)
    }

    pub fn will_probe(self, cell: Option<&Cell>) -> bool {
        let is_untried = cell.is_none_or(|cell| !cell.is_trodden && !cell.is_probed && cell.snare.is_none());
        self.expedition.probes_every_square && is_untried
    }

    pub fn time_to_enter(self, cell: Option<&Cell>) -> Ticks {
        let (care, exploring) = (&self.rules.care, Ticks::for_a_square(self.expedition.inches(self.rules)));
        match cell {
            Some(cell) if cell.snare.is_some_and(|snare| snare.purpose() != Purpose::Trick) => exploring + Ticks::ROUND,
            Some(cell) if cell.is_trodden && cell.is_inked => Ticks(exploring.0.div_ceil(care.mapped_times)),
            _ => exploring + Ticks::ROUND.times(u32::from(self.will_probe(cell)) * care.probe_rounds),
        }
    }

    /// The senses that the party can use by concentrating, each with its chance in 6.
    pub fn senses(self) -> Vec<(Sense, u32)> {
        let (party, care) = (&self.expedition.party, &self.rules.care);
        let senses = [
            (party.standing().any(|member| member.folk.knows_stonework()), Sense::Stonework, care.stonework_in_6),
            (party.has_a(Calling::MagicUser), Sense::Magic, care.magic_in_6),
            (party.haul.relics.contains(&Relic::Sword), Sense::Traps, care.stonework_in_6),
        ];
        senses.into_iter().filter(|(has, ..)| *has).map(|(_, sense, in_6)| (sense, in_6)).collect()
    }

    /// Who would fall back, and who would step up. Nobody can while the rear is attacked.
    pub fn relief(self) -> Option<[usize; 2]> {
        let (party, ranks) = (&self.expedition.party, self.expedition.party.ranks(false));
        let (front, rest) = ranks.split_at_checked(self.rules.fight.abreast_below as usize)?;
        let left = |nth: &usize| party.members[*nth].left();
        let worst = front.iter().copied().filter(|nth| party.members[*nth].damage > 0).min_by_key(left)?;
        let fresh = rest.iter().copied().max_by_key(left).filter(|fresh| left(fresh) > left(&worst))?;
        self.expedition.foes.iter().all(|foes| !foes.are_behind).then_some([worst, fresh])
    }

    /// The breach is drawn as wall, since nothing of the place lies beyond it.
    fn is_a_wall(self, id: CellId, way: Way) -> bool {
        self.chart[id].edge(way) == Edge::Wall && (id, way) != (CellId::BREACH, Way::Back)
    }

    /// How long a deed takes. `None` if it cannot be done now.
    pub fn time_of(self, deed: Deed) -> Option<Ticks> {
        let (it, party) = (self.expedition, &self.expedition.party);
        let a_round_if = |can: bool| can.then_some(Ticks::ROUND);
        match deed {
            _ if it.ending.is_some() => None,

            Deed::Cast(spell, _) if party.knows(spell) == 0 => None,
            Deed::Cast(Spell::Cure, None) => a_round_if(party.worst_hurt().is_some()),
            Deed::Cast(spell, None) if let Some(boon) = boon_of(spell) => a_round_if(!party.enjoys(boon)),
            Deed::Use(relic) if !party.haul.relics.contains(&relic) => None,
            Deed::Use(Relic::Healing) => a_round_if(party.worst_hurt().is_some()),
            Deed::Use(relic) if let Some(boon) = relic.boon() => a_round_if(!party.enjoys(boon)),
            Deed::Fight | Deed::Prevail | Deed::Cast(Spell::Bolt, None) | Deed::Use(_) => a_round_if(it.foes.is_some()),
            Deed::TurnUndead => a_round_if(self.needs_to_turn().is_some()),
            Deed::Relieve => it.foes.as_ref().and(self.relief()).map(|_| Ticks::NONE),
            Deed::Flee => a_round_if(it.foes.is_some() && it.held_by.is_none() && self.has_a_retreat()),
            _ if it.foes.is_some() => None,
            Deed::Cast(Spell::Knock, None) => a_round_if(it.held_by.is_some()),
            Deed::Heave => it
                .held_by
                .filter(|snare| *snare != Snare::ClosingPit)
                .map(|snare| if snare == Snare::FloodingRoom { Ticks::ROUND } else { Ticks::TURN }),
            Deed::WeighDownTheLid => a_round_if(it.held_by == Some(Snare::ClosingPit) && party.standing().count() > 1),
            Deed::SeekTheCaptorsWay => {
                it.held_by.filter(|snare| snare.purpose() == Purpose::Confine).map(|_| Ticks::TURN)
            }
            _ if it.held_by.is_some() => None,
            Deed::Rest | Deed::HoleUp => self.time_at_leisure(deed),
            Deed::Step(_) if !it.needs_a_rest() => self.time_at_leisure(deed),
            _ => self
                .time_at_leisure(deed)
                .filter(|time| !it.needs_a_rest() || *time == Ticks::NONE || matches!(deed, Deed::SpikeShut(_)))
                .map(|time| if time > LONGEST_BRIEF_DEED { Ticks::TURN.times(time.whole_turns()) } else { time }),
        }
    }

    /// What the best cleric needs on a d20, if there are undead that he has not yet tried to turn.
    pub fn needs_to_turn(self) -> Option<u32> {
        let foes =
            self.expedition.foes.as_ref().filter(|foes| foes.creature.is_undead() && !foes.were_faced_by_a_cleric)?;
        let level =
            self.expedition.party.standing().map(|member| member.cleric_level).max().filter(|level| *level > 0)?;
        let (rule, hit_dice) = (&self.rules.turning, foes.creature.row(self.rules).hit_dice);
        let needs = rule
            .per_level
            .saturating_mul(hit_dice)
            .saturating_add(rule.needs)
            .saturating_sub(rule.per_level.saturating_mul(level));
        Some(needs.max(1)).filter(|needs| *needs <= 20)
    }

    fn time_at_leisure(self, deed: Deed) -> Option<Ticks> {
        let (it, party, here, rules) = (self.expedition, &self.expedition.party, self.here(), self.rules);
        let rounds_if = |can: bool, rounds: u32| can.then_some(Ticks::ROUND.times(rounds));
        let shut = |way: Way| here.edge(way).shut_door();
        let hang = |way: Way| if let Edge::Door(door) = here.edge(way) { Some(door.hang) } else { None };
        match deed {
            Deed::Step(way) => here.edge(way).is_open().then(|| self.time_to_enter(self.beside(way))),
            Deed::Leave => rounds_if(it.here == CellId::BREACH, 0),
            Deed::Climb => matches!(here.climb, Some(Climb::Up | Climb::Down)).then_some(STAIRS),
            Deed::MapTheRoom => {
                self.room().filter(|room| !room.is_mapped).map(|_| Ticks::TURN.times(rules.pace.look_over_turns))
            }
            Deed::SearchTheRoom => {
                let ChartedRoom { squares, clutter, .. } =
                    self.room().filter(|room| room.is_mapped && !room.is_searched)?;
                let times = [0, 1, rules.pace.clutter_times][*clutter as usize];
                Some(Ticks::TURN.times(squares.div_ceil(rules.care.squares_searched)).times(times))
                    .filter(|_| times > 0)
            }
            Deed::Tap => {
                let walls = self
                    .to_be_tapped()
                    .flat_map(|(id, _)| Way::each().filter(move |way| self.is_a_wall(id, *way)))
                    .count();
                rounds_if(walls > 0, walls as u32 * rules.care.tap_rounds)
            }
            Deed::Concentrate => (!self.senses().is_empty() || party.standing().any(|member| member.folk.is_elven()))
                .then_some(Ticks::TURN),
            Deed::Take => {
                let hoard = &self.room()?.hoard;
                let has_room = party.haul.coins < party.can_carry(rules);
                rounds_if(hoard.coins > 0 && has_room || hoard.gems_gp > 0 || !hoard.relics.is_empty(), 2)
            }
            Deed::LiftTheRug => rounds_if(here.climb == Some(Climb::Rug), 1),
            Deed::Probe(way) => {
                let is_untried = self.beside(way).is_none_or(|cell| !cell.is_trodden && cell.snare.is_none());
                rounds_if(party.has(Gear::Pole) > 0 && here.edge(way).is_open() && is_untried, rules.care.probe_rounds)
            }
            Deed::ThrowASpike(way) => rounds_if(
                party.has(Gear::Spike) > 0
                    && here.edge(way).is_open()
                    && self.beside(way).is_none_or(|cell| !cell.is_trodden),
                1,
            ),
            Deed::Listen(way) => rounds_if(shut(way)?.heard.is_none(), rules.care.listen_rounds),
            Deed::CheckForTraps(way) => rounds_if(!shut(way)?.is_checked, rules.care.check_rounds),
            Deed::Force(way) => rounds_if(shut(way)?.barrier.odds(&party.pushers(), rules).percent() > 0.0, 1),
            Deed::Chop(way) => shut(way)?.barrier.turns_to_chop(rules).map(|turns| Ticks::TURN.times(turns)),
            Deed::Cast(Spell::Knock, Some(way)) => {
                rounds_if(shut(way).is_some() || matches!(here.edge(way), Edge::Hollow(_)), 1)
            }
            Deed::Cast(Spell::Bolt, Some(way)) => rounds_if(shut(way).is_some(), 1),
            Deed::SpikeOpen(way) => rounds_if(party.has(Gear::Spike) > 0 && hang(way)? == Hang::Open, 1),
            Deed::SpikeShut(way) => {
                rounds_if(party.has(Gear::Spike) > 0 && matches!(hang(way)?, Hang::Open | Hang::Shut), 1)
            }
            Deed::Uncover(way) => rounds_if(matches!(here.edge(way), Edge::Curtain | Edge::Plaster), 1),
            Deed::Seek(way) => {
                (self.is_a_wall(it.here, way) || matches!(here.edge(way), Edge::Hollow(_))).then_some(Ticks::TURN)
            }
            Deed::Work(way, ..) => rounds_if(matches!(here.edge(way), Edge::Hollow(Some(_))), 2),
            Deed::Rest => Some(Ticks::TURN),
            Deed::HoleUp => {
                self.room().map(|_| it.night.map_or(Ticks::TURN.times(rules.wandering.night_turns), |night| night.left))
            }
            Deed::Kindle(light) => rounds_if(party.has(fuel_of(light)?) > 0 && it.sees_by() != Some(light), 1),
            Deed::Cast(Spell::Light, None) => rounds_if(it.sees_by() != Some(Lighting::Spell), 1),
            Deed::Cast(Spell::FindTraps, None) => rounds_if(it.finds_traps_until <= it.now, 1),
            Deed::RopeUp(roped) => rounds_if(roped != it.is_roped && party.has(Gear::Rope) > 0, 1),
            Deed::ProbeEverySquare(every) => rounds_if(every != it.probes_every_square && party.has(Gear::Pole) > 0, 0),
            Deed::MoveUp(nth) => rounds_if((1..party.members.len()).contains(&nth), 0),
            Deed::SetMapping(nth, maps) => rounds_if(party.members.get(nth)?.maps != maps, 0),
            Deed::Cast(..)
            | Deed::Fight
            | Deed::Flee
            | Deed::Relieve
            | Deed::Heave
            | Deed::Prevail
            | Deed::TurnUndead
            | Deed::Use(_)
            | Deed::WeighDownTheLid
            | Deed::SeekTheCaptorsWay => None,
        }
    }

    pub fn can(self, deed: Deed) -> bool {
        self.time_of(deed).is_some()
    }
}
