//! The shapes of places in a mine's rock, kept because the digging stays near one for many shifts.

use crate::building::build;
use crate::dungeon::Dungeon;
use crate::hollows::Hollow;
use shiftboss_rules::Rules;
use shiftboss_rules::exploring::DungeonKind;
use shiftboss_sim::workings::anchors::Position;
use shiftboss_sim::workings::solids::Solids;
use std::collections::BTreeMap;
use std::sync::Arc;

/// No more places than this are kept at once.
const MOST_KEPT: usize = 64;

pub struct Shape {
    pub dungeon: Dungeon,
    pub hollows: Vec<Hollow>,
    /// One for each hollow.
    pub solids: Arc<Solids>,
}

#[derive(Default)]
pub struct Shapes {
    /// By the place's kind and seed, the bits of its position, and whether its map was given.
    kept: BTreeMap<(DungeonKind, u64, [u64; 4], bool), Arc<Shape>>,
    /// No part of any place is further than this from its way in.
    pub reach_ft: f64,
}

impl Shapes {
    /// A place that has been visited or drawn is as it is given, whatever the rules have become since.
    pub fn of(
        &mut self,
        (kind, seed): (DungeonKind, u64),
        way_in: Position,
        visited: Option<&Dungeon>,
        rules: &Rules,
    ) -> Arc<Shape> {
        if self.kept.len() > MOST_KEPT {
            self.kept.clear();
        }
        let [east, north, up] = way_in.floor;
        let key = (kind, seed, [east, north, up, way_in.heading_deg].map(f64::to_bits), visited.is_some());
        let measure = || {
            let dungeon = visited.cloned().unwrap_or_else(|| build(kind, seed, rules));
            let hollows = dungeon.hollows(way_in);
            Arc::new(Shape { solids: Arc::new(hollows.iter().map(Hollow::solid).collect()), dungeon, hollows })
        };
        self.kept.entry(key).or_insert_with(measure).clone()
    }

    pub fn forget(&mut self, reach_ft: f64) {
        *self = Self { kept: BTreeMap::new(), reach_ft };
    }
}
