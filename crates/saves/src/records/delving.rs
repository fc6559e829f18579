//! The records of the places below, and of the party.

use super::hazards::Band;
use super::workings::{Anchor, Mood};
use crate::storing::{Stores, choice, record};
use shiftboss_delve::chart::CellId;
use shiftboss_delve::drawn::DrawnPlaces;
use shiftboss_delve::dungeon;
use shiftboss_delve::dungeon::{Clutter, Fitting, Motion, Relic};
use shiftboss_delve::grid::{Square, Way};
use shiftboss_delve::party::{Boon, Spell};
use shiftboss_delve::recruits::{Guild, LaidUp};
use shiftboss_delve::snare::{Omen, Snare, Trigger};
use shiftboss_rules::calendar::ShiftNumber;
use shiftboss_rules::dice::Damage;
use shiftboss_rules::doors::DoorKind;
use shiftboss_rules::exploring::{Calling, DungeonKind, Gear, Lighting, Ticks};
use shiftboss_rules::fight::Creature;
use shiftboss_rules::people::{Race, Strength};
use shiftboss_rules::units::Gp;
use shiftboss_sim::common::ids::{ClaimId, WorkerId};
use shiftboss_sim::workings::landmarks::OpeningId;
use std::collections::BTreeMap;
use std::sync::Arc;

record!(Delving stores shiftboss_delve::Delving {
    visited: Vec<Visited>, expedition: Option<Expedition>, guild: Guild,
    #[serde(default)] laid_up: LaidUp, #[serde(default)] drawn: Vec<DrawnPlace>,
});
record!(Visited stores shiftboss_delve::Visited {
    opening: OpeningId, dungeon: Dungeon, chart: Chart, bearings: Bearings,
});
record!(Dungeon stores shiftboss_delve::dungeon::Dungeon {
    kind: DungeonKind, tiles: BTreeMap<Square, Tile>, rooms: Vec<Room>, doors: Vec<Door>,
    #[serde(default)] key_text: String, #[serde(default)] foes_are_false: bool,
});
record!(Tile stores shiftboss_delve::dungeon::Tile {
    room: Option<usize>, sides: [Side; 4], trap: Option<Trap>, omen: Option<Omen>, stairs: Option<Stairs>,
});
choice!(Side stores shiftboss_delve::dungeon::Side { Wall, Open, Slope(number: i16), Door(number: usize) });
record!(Trap stores shiftboss_delve::snare::Trap {
    snare: Snare, trigger: Trigger, to: Option<Square>, wall: Option<Way>, is_known: bool, is_sprung: bool,
});
record!(Stairs stores shiftboss_delve::dungeon::Stairs { to: Square, is_under_a_rug: bool });
record!(Room stores shiftboss_delve::dungeon::Room {
    name: String, middle: Square, squares: u32, clutter: Clutter, dwellers: Option<Band>, is_alert: bool,
    is_expected: bool, in_view: Hoard, hidden: Hoard, #[serde(default)] key_text: String,
});
record!(Hoard stores shiftboss_delve::dungeon::Hoard { coins: u32, gems_gp: u32, relics: Vec<Relic> });
record!(Door stores shiftboss_delve::dungeon::Door {
    barrier: Barrier, hang: Hang, swings_at: Option<Ticks>, cover: Option<Cover>, inside: Square, is_one_way: bool,
    trap: Option<Trap>, elsewhere: Option<Square>, openings: u32, niche: Option<Hoard>, has_rung_hollow: bool,
    heard: Option<bool>, is_checked: bool, two_catches: Option<[(Fitting, Motion); 2]>,
});
record!(Barrier stores shiftboss_rules::forcing::Barrier {
    kind: DoorKind, width_ft: u32, is_heavy: bool, lock: Option<u8>,
});
choice!(Hang stores shiftboss_delve::dungeon::Hang { Shut, Open, SpikedOpen, SpikedShut, Wrecked });
choice!(Cover stores shiftboss_delve::dungeon::Cover {
    Curtain, Plaster, Secret { sides: u16, catch: Option<(Fitting, Motion)> },
});
record!(Chart stores shiftboss_delve::chart::Chart { heading_deg: f64, cells: Vec<Cell>, rooms: Vec<ChartedRoom> });
record!(Cell stores shiftboss_delve::chart::Cell {
    drawn: Square, turn: u8, room: Option<usize>, edges: [Edge; 4], links: [Option<CellId>; 4], climb: Option<Climb>,
    climbs_to: Option<CellId>, omen: Option<Omen>, snare: Option<Snare>, is_sprung: bool, is_inked: bool,
    is_trodden: bool, is_probed: bool, is_tapped: bool,
});
choice!(Edge stores shiftboss_delve::chart::Edge {
    Wall, Open, Curtain, Plaster, Hollow(motion: Option<Motion>), Door(seen_door: SeenDoor),
});
record!(SeenDoor stores shiftboss_delve::chart::SeenDoor {
    barrier: Barrier, hang: Hang, heard: Option<bool>, is_checked: bool, trap: Option<Snare>,
});
choice!(Climb stores shiftboss_delve::chart::Climb { Up, Down, Rug });
record!(ChartedRoom stores shiftboss_delve::chart::ChartedRoom {
    name: String, squares: u32, clutter: Clutter, is_entered: bool, is_mapped: bool, is_searched: bool,
    band: Option<Band>, hoard: Hoard,
});
record!(Bearings stores shiftboss_delve::Bearings {
    cells: Vec<Bearing>, ids: BTreeMap<Square, CellId>, rooms: Vec<usize>,
});
record!(Bearing stores shiftboss_delve::Bearing { square: Square, turn: u8, owed: i16, slip: [i16; 2] });
record!(Expedition stores shiftboss_delve::expedition::Expedition {
    opening: OpeningId, kind: DungeonKind, party: Party, outlay: Gp, began: ShiftNumber, now: Ticks, here: CellId,
    felt: Square, facing: Way, lit: Vec<Glimpse>, flame: Option<(Lighting, Ticks)>, finds_traps_until: Ticks,
    rest_due: Ticks, next_check: Ticks, night: Option<Night>, is_roped: bool, probes_every_square: bool,
    has_stirred_it_up: bool, foes: Option<Foes>, held_by: Option<Snare>, deeds: u32, last_deed: Option<Deed>,
    spectacle: Option<Spectacle>, log: Vec<Line>, ending: Option<Homecoming>,
});
record!(Party stores shiftboss_delve::party::Party {
    members: Vec<Delver>, gear: BTreeMap<Gear, u32>, haul: Hoard, #[serde(default)] boons: Vec<ActiveBoon>,
});
record!(ActiveBoon stores shiftboss_delve::party::ActiveBoon { boon: Boon, on: Option<Who>, until: Option<Ticks> });
record!(Delver stores shiftboss_delve::party::Delver {
    who: Who, name: String, folk: Folk, calling: Option<Calling>, trade: String, strength: Strength, scores: Scores,
    row: CreatureRow, hit_points: u32, damage: u32, fresh_damage: u32, inches: u32, can_guard: bool, maps: bool,
    spells: Vec<Spell>, is_dead: bool, #[serde(default)] daily_spells: Vec<Spell>, #[serde(default)] cleric_level: u32,
});
choice!(Who stores shiftboss_delve::party::Who { Crew(worker_id: WorkerId), Hired(number: usize) });
choice!(Folk stores shiftboss_delve::party::Folk { Of(race: Race), Elf, HalfElf });
record!(Scores stores shiftboss_delve::party::Scores {
    intelligence: u32, wisdom: u32, dexterity: u32, constitution: u32, charisma: u32,
});
record!(CreatureRow stores shiftboss_rules::fight::CreatureRow {
    hit_dice: u32, armour_class: i32, blow: u32, morale: u32, damage: Option<Damage>,
});
record!(Glimpse stores shiftboss_delve::expedition::Glimpse { cell: CellId, offset: [i16; 2] });
record!(Night stores shiftboss_delve::expedition::Night { left: Ticks, interruptions: u32 });
record!(Foes stores shiftboss_delve::expedition::Foes {
    creature: Creature, damage: Vec<u32>, room: Option<usize>, way: Way, are_behind: bool, are_surprised: bool,
    since: Ticks, #[serde(default)] were_faced_by_a_cleric: bool,
});
choice!(Deed stores shiftboss_delve::deed::Deed {
    Step(way: Way), Climb, Leave, MapTheRoom, SearchTheRoom, Tap, Concentrate, Take, LiftTheRug, Probe(way: Way),
    ThrowASpike(way: Way), Listen(way: Way), CheckForTraps(way: Way), Force(way: Way), Chop(way: Way),
    SpikeOpen(way: Way), SpikeShut(way: Way), Uncover(way: Way), Seek(way: Way),
    Work(way: Way, motion: Motion, fitting: Fitting), Rest, HoleUp, Kindle(lighting: Lighting),
    Cast(spell: Spell, way: Option<Way>), RopeUp(flag: bool), ProbeEverySquare(flag: bool), MoveUp(number: usize),
    SetMapping(number: usize, flag: bool), Fight, Flee, Relieve, Heave, Prevail, TurnUndead, Use(relic: Relic),
    WeighDownTheLid, SeekTheCaptorsWay,
});
choice!(Spectacle stores shiftboss_delve::expedition::Spectacle {
    Sprung(snare: Snare, number: Option<usize>), Clash(foes: Foes),
});
record!(Line stores shiftboss_delve::expedition::Line { at: Ticks, deed: u32, tone: Tone, text: String });
choice!(Tone stores shiftboss_delve::expedition::Tone { Plain, Notable, Good, Danger });
record!(Homecoming stores shiftboss_delve::expedition::Homecoming {
    came_out: bool, treasure: Gp, shares: Gp, mood: Mood,
});
record!(DrawnPlace stores shiftboss_delve::drawn::DrawnPlace { claim: ClaimId, anchor: Anchor, dungeon: Dungeon });

impl Stores<Arc<dungeon::Dungeon>> for Dungeon {
    fn store(model: &Arc<dungeon::Dungeon>) -> Self {
        Stores::<dungeon::Dungeon>::store(model)
    }

    fn load(self) -> Arc<dungeon::Dungeon> {
        Arc::new(self.load())
    }
}

impl Stores<DrawnPlaces> for Vec<DrawnPlace> {
    fn store(model: &DrawnPlaces) -> Self {
        Stores::store(&model.0)
    }

    fn load(self) -> DrawnPlaces {
        DrawnPlaces(self.load())
    }
}
