//! The places that the picks have opened, as the mine knows them, and what it can do short of going in.

use super::claim::{ClaimId, Closure};
use super::field::{Field, Mine};
use super::hazards::{EventKind, Incident, Landmark, Next, Setting};
use super::journal::News;
use super::workings::Passage;
use super::{Refusal, Verdict, refuse};
use crate::rules::doors::DoorKind;
use crate::rules::exploring::DungeonKind;
use crate::rules::named::Named;
use crate::rules::units::Gp;
use crate::rules::words::capitalised;
use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};

/// A mine, and a place among its landmarks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct OpeningId(pub ClaimId, pub usize);

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Mood {
    #[default]
    Quiet,
    /// A party has roused its dwellers and left some alive.
    Stirred,
    Cleared,
    /// There is no way in, or nothing to go in for.
    Sealed,
}

impl Mood {
    pub fn in_words(self) -> &'static str {
        ["quiet", "stirred up", "cleared", "sealed"][self as usize]
    }
}

impl DungeonKind {
    pub fn setting(self) -> Setting {
        [Setting::Tomb, Setting::Cave, Setting::OldWorkings, Setting::Outpost][self as usize]
    }

    /// The hazard that breaks into one.
    pub fn hazard(self) -> EventKind {
        [EventKind::Tomb, EventKind::Lair, EventKind::OldWorkings, EventKind::Outpost][self as usize]
    }

    pub fn met_as(hazard: EventKind) -> Option<Self> {
        Self::ALL.iter().copied().find(|kind| kind.hazard() == hazard)
    }
}

impl Landmark {
    /// None for what cannot be explored, such as a wall.
    pub fn kind(self) -> Option<DungeonKind> {
        DungeonKind::ALL.iter().copied().find(|kind| kind.setting() == self.setting)
    }

    pub fn lies_open(self) -> bool {
        self.kind().is_some() && self.mood != Mood::Sealed
    }

    /// "The tomb 120 ft along drift 1".
    pub fn title(self) -> String {
        format!("The {} {}", self.kind().map_or("place", Named::name), self.spot)
    }

    /// "stirred up, behind the mine's iron door".
    pub fn state_in_words(self) -> String {
        let door = self.door.map(|door| format!(", behind the mine's {}", door.in_full()));
        format!("{}{}", self.mood.in_words(), door.unwrap_or_default())
    }

    /// Whether this is the band that came out of it, and still holds the way in.
    pub fn is_held_by(self, incident: &Incident) -> bool {
        incident.holds.is_some() && incident.setting == self.setting && incident.spot() == Some(self.spot)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum OpeningOrder {
    WallUp,
    HangDoor(DoorKind),
    /// Nobody digs at its face until it is taken up again.
    AbandonTheFace(bool),
}

pub fn obey(In((OpeningId(claim, nth), order)): In<(OpeningId, OpeningOrder)>, mut field: Field) -> Verdict {
    field.at(claim, |mine| {
        let opening = mine.opening(nth)?;
        let passage = opening.spot.passage;
        match order {
            OpeningOrder::HangDoor(DoorKind::Trap) => return refuse("A trap door cannot be hung across a passage."),
            OpeningOrder::HangDoor(_) if mine.band_at(opening).is_some() => {
                return refuse("Nobody can hang a door while they hold the passage.");
            }
            OpeningOrder::HangDoor(kind) => {
                mine.buy(
                    capitalised(format!("{} at {}", kind.in_full(), opening.spot)),
                    Gp::new(mine.rules.doors[kind].gp),
                )?;
                mine.it.perils.landmarks[nth].door = Some(kind);
            }
            _ if passage == Passage::Shaft => return refuse("It opens off the shaft, which cannot be done without."),
            OpeningOrder::WallUp => {
                mine.buy(format!("A wall across {passage}"), Gp::new(mine.rules.remedies.wall_gp))?;
                mine.band_at(opening).inspect(|incident| mine.with_incident(incident.id, |_, _| Next::Gone));
                mine.wall_off(passage);
            }
            OpeningOrder::AbandonTheFace(abandon) => {
                if !mine.it.claim.set_closed(passage, Closure::Abandoned, abandon, &mut mine.it.roster) {
                    return refuse("That is so already.");
                }
                mine.tell(
                    News::Work,
                    format!("Work in {passage} is {}.", if abandon { "given up" } else { "taken up again" }),
                );
            }
        }
        Ok(())
    })
}

impl Mine<'_, '_, '_> {
    pub fn opening(&self, nth: usize) -> Result<Landmark, Refusal> {
        self.it.claim.must_be_open()?;
        let found = self.it.perils.landmarks.get(nth).copied().filter(|landmark| landmark.lies_open());
        found.map_or_else(|| refuse("No such place lies open."), Ok)
    }

    /// The band that came out of it, if that still holds the way in.
    pub fn band_at(&self, opening: Landmark) -> Option<Incident> {
        self.it.perils.incidents.iter().find(|incident| opening.is_held_by(incident)).cloned()
    }

    /// The face is lost, and every place that opens off that drift is shut in.
    pub(super) fn wall_off(&mut self, passage: Passage) {
        self.it.claim.set_closed(passage, Closure::WalledUp, true, &mut self.it.roster);
        let behind = self.it.perils.landmarks.iter_mut().filter(|it| it.spot.passage == passage && it.lies_open());
        behind.for_each(|landmark| landmark.mood = Mood::Sealed);
        self.it.perils.landmarks.push(Landmark::at(self.it.workings.end_of(passage), Setting::Wall));
        self.tell(News::Work, format!("The end of {passage} is walled up."));
    }
}
