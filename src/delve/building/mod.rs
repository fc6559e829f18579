//! Makes a place from a seed.
//!
//! Each level is a tree of rooms that leads back to the breach, with some loops added. Only a loop is ever given
//! something that can close it for good, and every door opens from its inside, so there is always a way out.

mod doors;

use super::dungeon::Dungeon;
use super::grid::{Square, Way};
use crate::rules::Rules;
use crate::rules::exploring::DungeonKind;
use crate::rules::scramble::{Scratch, scramble};
use crate::rules::units::Feet;
use crate::sim::claim::ClaimId;

pub(super) mod layout;
mod snares;
mod stock;

/// One passage, from a square of one room to a square of another.
struct Corridor {
    /// With those two, and each with the way to the next.
    squares: Vec<(Square, Way)>,
    role: Role,
}

#[derive(Clone, Copy, PartialEq)]
enum Role {
    Trunk,
    Loop,
    /// To a dead end with the level's best treasure.
    Vault,
}

struct Builder<'a> {
    dungeon: Dungeon,
    passages: Vec<Corridor>,
    vaults: Vec<usize>,
    dice: Scratch,
    rules: &'a Rules,
}

impl Corridor {
    /// Without the rooms' squares.
    fn between(&self) -> &[(Square, Way)] {
        &self.squares[1..self.squares.len() - 1]
    }
}

impl Builder<'_> {
    fn chance(&mut self, percent: u32) -> bool {
        self.dice.below(100) < percent
    }

    fn squares_of(&self, room: usize) -> Vec<Square> {
        self.dungeon.tiles.iter().filter(|(_, tile)| tile.room == Some(room)).map(|(square, _)| *square).collect()
    }
}

/// What decides a place: the game's seed, and where in which mine it lies.
pub fn seed_of(game_seed: u64, claim: ClaimId, passage: crate::sim::workings::Passage, lies_at: Feet) -> u64 {
    scramble(
        scramble(game_seed) ^ scramble(u64::from(claim.0) << 40 ^ (passage as u64) << 32 ^ lies_at.split().0 as u64),
    )
}

pub fn build(kind: DungeonKind, seed: u64, rules: &Rules) -> Dungeon {
    let dungeon = Dungeon::solid(kind);
    let mut builder = Builder { dungeon, passages: Vec::new(), vaults: Vec::new(), dice: Scratch::of([seed]), rules };
    builder.lay_out();
    builder.hang_doors();
    builder.set_snares();
    builder.stock();
    builder.dungeon
}
