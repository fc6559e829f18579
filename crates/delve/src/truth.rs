//! A place as the DM sees it: all of it on one map, with a key.

use super::Delving;
use super::building::{build, seed_of};
use super::chart::{Cell, Chart, ChartedRoom, Climb, Edge, SeenDoor};
use super::dungeon::{Cover, Door, Dungeon, Room, Side, Tile};
use super::grid::Square;
use crate::grid::Way;
use crate::hollows::Hollow;
use crate::open_places::position_of;
use bevy_ecs::change_detection::Tick;
use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParam;
use serde::{Deserialize, Serialize};
use shiftboss_rules::Rules;
use shiftboss_rules::exploring::DungeonKind;
use shiftboss_rules::interned::Label;
use shiftboss_rules::named::Named;
use shiftboss_rules::words::capitalised;
use shiftboss_sim::claim::index::Claims;
use shiftboss_sim::common::dice::DiceState;
use shiftboss_sim::common::ids::ClaimId;
use shiftboss_sim::incidents::hidden::HiddenHazards;
use shiftboss_sim::secrets::SecretReader;
use shiftboss_sim::workings::anchors::{Anchor, Position};
use shiftboss_sim::workings::landmarks::{Landmark, Landmarks, OpeningId};
use shiftboss_sim::workings::naming::on_one_line;
use shiftboss_sim::workings::network::Network;
use shiftboss_sim::workings::passages::Workings;
use std::borrow::Cow;
use std::collections::BTreeMap;
use std::sync::Arc;

/// A place as it really is, whether opened or still hidden in the rock.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Truth {
    pub claim: ClaimId,
    /// Of its way in. What lies far along a vein has none yet.
    pub position: Option<Position>,
    /// "The tomb 120 ft along drift 1".
    place_in_words: String,
    /// None while it is still in the rock.
    pub opening: Option<OpeningId>,

    pub kind: DungeonKind,
    /// These two are as the DM has set them.
    pub anchor: Anchor,
    pub name: Option<Label>,
    /// Where the party really is.
    pub party: Option<Square>,
    source: TruthSource,
}

/// A place that nobody has entered or drawn is stored as its seed, and built on demand.
#[derive(Clone, Debug, Serialize, Deserialize)]
enum TruthSource {
    Whole(Arc<Dungeon>),
    Seed(u64),
}

impl Truth {
    pub fn title(&self) -> String {
        let title = self.place_in_words.clone();
        if self.opening.is_some() { title } else { title + ", still in the rock" }
    }
    /// The space that it takes up in the mine's rock.
    pub fn hollows(&self, rules: &Rules) -> Vec<Hollow> {
        self.position.map(|position| self.dungeon(rules).hollows(position)).unwrap_or_default()
    }

    pub fn dungeon(&self, rules: &Rules) -> Cow<'_, Dungeon> {
        match &self.source {
            TruthSource::Whole(dungeon) => Cow::Borrowed(dungeon),
            TruthSource::Seed(seed) => Cow::Owned(build(self.kind, *seed, rules)),
        }
    }
}

/// When each thing that some places were read from had last changed, and the game's seed.
type MadeFrom = ([Tick; 3], u64);

/// Opened places seldom change, so they are shared with the last view.
#[derive(SystemParam)]
pub struct TruthReader<'w, 's> {
    claims: Claims<'w, 's, (Ref<'static, Workings>, Ref<'static, Landmarks>, &'static HiddenHazards)>,
    delving: Res<'w, Delving>,
    dice: Res<'w, DiceState>,
    last: Local<'s, BTreeMap<ClaimId, (Option<MadeFrom>, Vec<Arc<Truth>>)>>,
}

impl TruthReader<'_, '_> {
    /// Every place at one mine: those that have been opened, in order, and then those in the rock.
    pub fn at(&mut self, claim: ClaimId, secrets: &SecretReader) -> Vec<Arc<Truth>> {
        let ((workings, landmarks, hidden), network) = (self.claims.get(claim), &secrets.network(claim));
        let (delving, seed) = (&self.delving, self.dice.seed);
        let unentered = |kind, anchor| match delving.drawn.at(claim, kind, anchor) {
            Some(own) => TruthSource::Whole(own.clone()),
            None => TruthSource::Seed(seed_of(seed, claim, anchor)),
        };
        let opened = |(nth, landmark): (usize, &Landmark)| {
            let (opening, kind) = (OpeningId(claim, nth), landmark.kind()?);
            let visited = delving.visit_to(opening);
            let below = delving.expedition.as_ref().filter(|expedition| expedition.opening == opening).zip(visited);

            Some(Arc::new(Truth {
                claim,
                position: position_of(landmark.anchor, network),
                place_in_words: landmark.title(network.passage(landmark.spot.passage)),
                opening: Some(opening),
                kind,
                party: below.map(|(expedition, visited)| visited.bearings.square_of(expedition.here)),
                anchor: landmark.anchor,
                name: landmark.name,
                source: visited.map_or_else(
                    || unentered(kind, landmark.anchor),
                    |visited| TruthSource::Whole(Arc::new(visited.dungeon.clone())),
                ),
            }))
        };
        let made_from = ([workings.last_changed(), landmarks.last_changed(), delving.last_changed()], seed);
        let (was_made_from, truths) = self.last.entry(claim).or_default();
        if was_made_from.replace(made_from) != Some(made_from) {
            *truths = landmarks.0.iter().enumerate().filter_map(opened).collect();
        }
        let anchors: Vec<_> = hidden.pockets.iter().map(|pocket| pocket.anchor).collect();
        let in_the_rock =
            hidden.pockets.iter().zip(secrets.positions(claim, &anchors)).filter_map(|(pocket, position)| {
                let (kind, anchor, name) = (pocket.kind.opens()?, pocket.anchor, pocket.presets.name);
                let place_in_words = format!(
                    "{} {}",
                    name.map_or(format!("The {kind}"), |name| format!("{},", name.get())),
                    anchor.in_words(network)
                );
                Some(Arc::new(Truth {
                    claim,
                    position,
                    place_in_words,
                    opening: None,
                    kind,
                    anchor,
                    name,
                    party: None,
                    source: unentered(kind, anchor),
                }))
            });
        truths.iter().cloned().chain(in_the_rock).collect()
    }
}

impl Door {
    /// Describes what the map cannot show about this door, if anything.
    fn in_words(&self) -> Option<String> {
        let what = match (self.cover, &self.niche) {
            (_, Some(hoard)) => format!("a niche that holds {hoard}"),
            _ if self.is_one_way => "a one-way door".into(),
            (None, _) if self.barrier.lock.is_none() && self.trap.is_none() && !self.barrier.is_heavy => return None,
            _ => format!("a {}", self.barrier.in_words()),
        };
        let cover = match self.cover {
            Some(Cover::Curtain) => ", behind a curtain".into(),
            Some(Cover::Plaster) => ", under plaster".into(),
            Some(Cover::Secret { sides, catch: None }) => format!(", found on d{sides}"),
            Some(Cover::Secret { sides, catch: Some((fitting, motion)) }) => {
                format!(", found on d{sides} or if they {motion} the {fitting}")
            }
            None => String::new(),
        };
        let trap = self.trap.map(|trap| format!(", which sets off {}", trap.snare.in_words())).unwrap_or_default();
        Some(format!(
            "{what}{cover}{trap}{}",
            match (self.elsewhere, self.two_catches) {
                (None, _) => String::new(),
                (_, None) => ", which opens on two places by turns".into(),
                (_, Some([_, (fitting, motion)])) =>
                    format!(", which opens on another place if they {motion} the {fitting}"),
            }
        ))
    }
}

impl Dungeon {
    /// A complete and error-free map of the place.
    pub fn whole_chart(&self) -> Chart {
        let edge = |square, way| match self.door_at(square, way).map(|door| &self.doors[door]) {
            Some(Door { niche: Some(_), .. }) => Edge::Hollow(None),
            Some(Door { cover: Some(Cover::Curtain | Cover::Plaster), .. }) => Edge::Curtain,
            Some(door) => Edge::Door(SeenDoor {
                barrier: door.barrier,
                hang: door.hang,
                heard: None,
                is_checked: true,
                trap: door.trap.map(|trap| trap.snare),
            }),
            None if self.side(square, way) == Side::Wall => Edge::Wall,
            None => Edge::Open,
        };
        let cell = |(&square, tile): (&Square, &Tile)| Cell {
            room: tile.room,
            edges: std::array::from_fn(|nth| edge(square, Way::ALL[nth])),
            climb: tile.stairs.map(|stairs| if stairs.to.level > square.level { Climb::Down } else { Climb::Up }),
            snare: tile.trap.map(|trap| trap.snare),
            is_inked: true,
            ..Cell::blank(square, 0)
        };
        let room = |(nth, room): (usize, &Room)| ChartedRoom {
            name: format!("{}. {}", nth + 1, room.name),
            is_entered: true,
            band: room.dwellers,
            ..ChartedRoom::of(room)
        };
        let rooms = self.rooms.iter().enumerate().map(room).collect();
        Chart { cells: self.tiles.iter().map(cell).collect(), rooms, ..Chart::default() }
    }

    /// A line for each room of a level, and for each trick there that carries a party off.
    pub fn key(&self, level: i16) -> Vec<String> {
        let rooms =
            self.rooms.iter().enumerate().filter(|(_, room)| room.middle.level == level).map(|(nth, room)| {
                let mut parts = vec![format!("{}. {}, {}", nth + 1, capitalised(&room.name), room.clutter)];
                parts.extend(room.dwellers.map(capitalised));
                parts.extend((!room.in_view.is_empty()).then(|| format!("In view: {}", room.in_view)));
                parts.extend((!room.hidden.is_empty()).then(|| format!("Hidden: {}", room.hidden)));
                for (&square, tile) in self.tiles.iter().filter(|(_, tile)| tile.room == Some(nth)) {
                    parts.extend(
                        tile.stairs.filter(|stairs| stairs.is_under_a_rug).map(|_| "A rug hides the way down".into()),
                    );
                    let doors =
                        Way::each().filter_map(|way| Some((way, self.doors[self.door_at(square, way)?].in_words()?)));
                    parts.extend(doors.map(|(way, door)| {
                        format!("{} wall: {door}", ["Top", "Right", "Bottom", "Left"][way as usize])
                    }));
                }
                format!("{}. {}", parts.join(". "), on_one_line(&room.key_text)).trim_end().to_owned()
            });
        let traps = self.tiles.iter().filter(|(square, _)| square.level == level).filter_map(|(_, tile)| tile.trap);
        let carriers = traps.filter_map(|trap| {
            let to = if trap.to? == Square::BREACH {
                "the breach".into()
            } else {
                format!("a square by room {}", self.room_nearest(trap.to?)? + 1)
            };
            Some(format!("The {} leads to {to}.", trap.snare))
        });
        let story = Some(on_one_line(&self.key_text)).filter(|text| level == 0 && !text.is_empty());
        story.into_iter().chain(rooms).chain(carriers).collect()
    }

    fn room_nearest(&self, square: Square) -> Option<usize> {
        let on_its_level = self.rooms.iter().enumerate().filter(|(_, room)| room.middle.level == square.level);
        on_its_level
            .min_by_key(|(_, room)| room.middle.offset_from(square).map(i16::abs).iter().sum::<i16>())
            .map(|(nth, _)| nth)
    }
}
