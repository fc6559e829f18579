//! A mine whose picks have just opened a place, for an expedition that is played by itself.

use crate::rules::exploring::DungeonKind;
use crate::rules::find::{Chosen, Metal, Product};
use crate::rules::named::Named;
use crate::rules::people::{Job, Race};
use crate::rules::scramble::scramble;
use crate::rules::units::{Feet, Gp, ManWeeks};
use crate::sim::claim::ClaimId;
use crate::sim::crew::{Hiring, Post};
use crate::sim::founding::{GivenLife, GivenWorkings, Leg, Prospectus};
use crate::sim::hazards::Landmark;
use crate::sim::names::mine_name;
use crate::sim::office::Options;
use crate::sim::openings::OpeningId;
use crate::sim::workings::{Face, Passage, Spot};

pub const OPENING: OpeningId = OpeningId(ClaimId(0), 0);

/// With no kind, each seed takes the next.
pub fn mine_at_a_breach(kind: Option<DungeonKind>, seed: u64) -> Prospectus {
    let kind = kind.unwrap_or(DungeonKind::ALL[(seed % 4) as usize]);
    let length = Feet::whole(60);
    let legs = vec![Leg { face: Face::One, length, heading_deg: Some(0.0), slope_deg: 0.0 }];
    Prospectus {
        name: Some(mine_name(scramble(seed) % 1000)),
        chosen: Chosen { product: Some(Product::Metal(Metal::Gold)), quality: Some(3), ..Chosen::default() },
        purse: Some(Gp::whole(1000)),
        depth: Some(Feet::whole(50)),
        life: Some(GivenLife::Left(ManWeeks::whole(120))),
        workings: Some(GivenWorkings { legs, ..GivenWorkings::default() }),
        crew: vec![
            Hiring::of(4, Race::Human, Post::default()),
            Hiring::of(2, Race::Dwarf, Post::default()),
            Hiring::of(2, Race::Human, Post::of(Job::Guard)),
        ],
        openings: vec![Landmark::at(Spot { passage: Passage::DriftOne, at: length }, kind.setting())],
        options: Options { solo: true, ..Options::default() },
        ..Prospectus::default()
    }
}
