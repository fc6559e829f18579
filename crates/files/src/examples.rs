//! The sheets that are built in.

use super::{Fault, Overrides, Source, sheet};
use shiftboss_game::Game;

pub struct Example {
    pub title: &'static str,
    pub blurb: &'static str,
    /// The example's name on the command line.
    pub id: &'static str,
    pub text: &'static str,
}

pub const EXAMPLES: [Example; 4] = [
    Example {
        title: "Gold tunnel",
        blurb: "Two faces, and the shoring falling behind.",
        id: "example:gold",
        text: shiftboss_assets::examples::GOLD_TUNNEL,
    },
    Example {
        title: "Gem mine",
        blurb: "Jade and ruby, deep in hard rock.",
        id: "example:gems",
        text: shiftboss_assets::examples::GEM_MINE,
    },
    Example {
        title: "Placer",
        blurb: "Pans, a cold stream, and no roof to fall.",
        id: "example:placer",
        text: shiftboss_assets::examples::PLACER,
    },
    Example {
        title: "Two levels",
        blurb: "An adit, galleries, a vault and two levels.",
        id: "example:party",
        text: shiftboss_assets::examples::PARTY_MINE,
    },
];

impl Example {
    pub fn found(&self, overrides: &Overrides) -> Result<Game, Fault> {
        sheet::found(&Source { name: self.id.into(), text: self.text.into() }, None, overrides)
    }
}
