//! The traps and the tricks: what each is for, and what can give it away.

use super::grid::Square;
use crate::grid::Way;
use Snare::*;
use serde::{Deserialize, Serialize};
use shiftboss_rules::named;
use shiftboss_rules::named::Named;
use shiftboss_rules::words::with_an_article;
named! {
    Snare {
        Bars = "dropping bars",
        Blocks = "sealing blocks",
        ClosingPit = "closing pit",
        ShiftingWall = "shifting wall",
        Pit = "pit",
        Blade = "swinging blade",
        Arrows = "arrow trap",
        Spears = "spear trap",
        SpikedPit = "spiked pit",
        Poison = "poison needle",
        FireChute = "fire chute",
        TiltingFloor = "tilting floor",
        FallingBlock = "falling block",
        FloodingRoom = "flooding room",
        Voices = "distant voices",
        Illusion = "illusion",
        Slope = "hidden slope",
        WarpedSpace = "warped space",
        Teleporter = "teleporter",
        SinkingRoom = "sinking room",
        SlidingRoom = "sliding room",
        TurningRoom = "turning room",
        Chute = "chute",
        PoisonedSpikes = "pit of poisoned spikes",
        PitWithAChute = "pit with a chute",
        RisingRoom = "rising room",
        FalseCreatures = "illusory creatures",
        FalsePit = "illusory pit",
        FalseFire = "illusory fire",
        FalseTreasure = "illusory treasure",
        FalseSounds = "false sounds",
    }
}

named! {
    Purpose { Confine = "confines", Channel = "channels", Injure = "injures", Kill = "kills", Trick = "is a trick" }
}

named! {
    Trigger { Plate = "plate", Cord = "cord" }
}

named! {
    /// Something on the floor that anyone can see, and that may or may not mean a trap.
    Omen { Bones = "bones", Stains = "dark stains", Scratches = "deep scratches" }
}

/// A way of looking for what is hidden.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Sense {
    Pole,
    ThrownSpike,
    Stonework,
    Magic,
    /// A cleric's spell, or a magic sword.
    Traps,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Trap {
    pub snare: Snare,
    pub trigger: Trigger,
    /// Where it carries the party.
    pub to: Option<Square>,
    /// The wall that an illusion hides.
    pub wall: Option<Way>,
    /// Once it has been found or sprung, the party steps round it.
    pub is_known: bool,
    pub is_sprung: bool,
}

impl Snare {
    pub fn purpose(self) -> Purpose {
        match self {
            Bars | Blocks | ClosingPit => Purpose::Confine,
            ShiftingWall => Purpose::Channel,
            Pit | PitWithAChute | Blade | Arrows | Spears => Purpose::Injure,
            SpikedPit | PoisonedSpikes | Poison | FireChute | TiltingFloor | FallingBlock | FloodingRoom => {
                Purpose::Kill
            }
            _ => Purpose::Trick,
        }
    }

    pub fn is_a_room(self) -> bool {
        matches!(self, FloodingRoom | SinkingRoom | RisingRoom | SlidingRoom | TurningRoom)
    }

    pub fn is_a_hole(self) -> bool {
        matches!(self, Pit | ClosingPit | SpikedPit | PoisonedSpikes | PitWithAChute | FireChute | TiltingFloor | Chute)
    }

    pub fn is_an_illusion(self) -> bool {
        matches!(self, Illusion | FalseCreatures | FalsePit | FalseFire | FalseTreasure)
    }

    /// Whether it takes the party to another square.
    pub fn carries(self) -> bool {
        matches!(self, Chute | PitWithAChute | Teleporter | SinkingRoom | RisingRoom | SlidingRoom)
    }

    /// Whether it can be set on a door.
    pub fn suits_a_door(self) -> bool {
        matches!(self, Blade | Arrows | Spears | Poison | FallingBlock | FalseSounds)
    }

    /// "a pit", "an arrow trap", "distant voices".
    pub fn in_words(self) -> String {
        match self {
            Bars | Blocks | Voices | WarpedSpace | FalseCreatures | FalseFire | FalseTreasure | FalseSounds => {
                self.to_string()
            }
            _ => with_an_article(self.name()),
        }
    }
}

impl Trap {
    pub fn of(snare: Snare) -> Self {
        Self { snare, trigger: Trigger::Plate, to: None, wall: None, is_known: false, is_sprung: false }
    }

    /// Whether `sense` finds this trap, given a successful d6 roll. Confining and channelling traps need a 1.
    pub fn shows_to(self, sense: Sense, roll: u32) -> bool {
        let (snare, purpose) = (self.snare, self.snare.purpose());
        let is_magic = snare.is_an_illusion() || matches!(snare, Voices | WarpedSpace | Teleporter);
        let can_show = match sense {
            Sense::Pole => purpose != Purpose::Trick || snare == Chute || snare.is_an_illusion(),
            Sense::ThrownSpike => self.trigger == Trigger::Cord || is_magic && snare != Voices,
            Sense::Stonework => !is_magic && !matches!(snare, Blade | Arrows | Spears | Poison),
            Sense::Magic => is_magic,
            Sense::Traps => purpose != Purpose::Trick,
        };
        can_show && (roll <= 1 || purpose > Purpose::Channel)
    }
}
