//! Makes a place from a seed.
//!
//! Each level is a tree of rooms that leads back to the breach, with some loops added. Only a loop is ever given
//! something that can close it for good, and every door opens from its inside, so there is always a way out.

pub(crate) mod doors;

use super::dungeon::Dungeon;
use super::grid::Square;
use crate::building::doors::hang_doors;
use crate::building::layout::lay_out;
use crate::building::snares::set_snares;
use crate::grid::Way;
use shiftboss_rules::Rules;
use shiftboss_rules::exploring::DungeonKind;
use shiftboss_rules::scramble::{UnloggedRng, scramble};
use shiftboss_sim::common::ids::ClaimId;
use shiftboss_sim::workings::anchors::Anchor;
pub(crate) use stock::band_of;

pub(super) mod layout;
mod snares;
mod stock;
mod variations;

/// One passage, from a square of one room to a square of another.
struct Corridor {
    /// Its squares, including the room square at each end, each with the way to the next.
    squares: Vec<(Square, Way)>,
    role: RoomRole,
}

#[derive(Clone, Copy, PartialEq)]
enum RoomRole {
    Trunk,
    Loop,
    /// To a dead end with the level's best treasure.
    Vault,
}

struct Builder<'a> {
    dungeon: Dungeon,
    passages: Vec<Corridor>,
    /// The near left square of each room, and its size.
    rectangles: Vec<(Square, [i16; 2])>,
    vaults: Vec<usize>,
    dice: UnloggedRng,
    rules: &'a Rules,
}

impl Corridor {
    /// The corridor's squares, without the room square at each end.
    fn between(&self) -> &[(Square, Way)] {
        &self.squares[1..self.squares.len() - 1]
    }
}

impl Builder<'_> {
    fn chance(&mut self, percent: u32) -> bool {
        self.dice.below(100) < percent
    }

    fn any_square_of(&mut self, room: usize) -> Square {
        let (corner, [across, along]) = self.rectangles[room];
        let nth = self.dice.below((across * along) as u32) as i16;
        corner.moved([nth / along, nth % along])
    }
}

/// What decides a place: the game's seed, and where in which mine it lies.
pub fn seed_of(game_seed: u64, claim: ClaimId, anchor: Anchor) -> u64 {
    let by_position = || {
        anchor
            .position
            .iter()
            .flat_map(|it| it.floor)
            .fold(1, |mixed, feet| scramble(mixed ^ feet.round() as i64 as u64))
    };
    let place =
        anchor.along.map_or_else(by_position, |spot| u64::from(spot.passage.0) << 32 ^ spot.at.split().0 as u64);
    scramble(scramble(game_seed) ^ scramble(u64::from(claim.0) << 40 ^ place))
}

pub fn build(kind: DungeonKind, seed: u64, rules: &Rules) -> Dungeon {
    let dungeon = Dungeon::solid(kind);
    let (passages, rectangles, vaults) = Default::default();
    let mut builder = Builder { dungeon, passages, rectangles, vaults, dice: UnloggedRng::of([seed]), rules };
    lay_out(&mut builder);
    hang_doors(&mut builder);
    set_snares(&mut builder);
    stock::stock(&mut builder);
    variations::vary(&mut builder);
    builder.dungeon
}
