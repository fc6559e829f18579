//! The places that the DM has drawn, edited or imported. Each stands in for the one that the seed would give.

use crate::building::{build, seed_of};
use crate::drafting::must_be_playable;
use crate::dungeon::Dungeon;
use crate::grid::Square;
use crate::hollows::{LEVEL_FT, REACH_FT};
use crate::{Delving, Visited};
use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};
use shiftboss_rules::exploring::DungeonKind;
use shiftboss_rules::fight::Creature;
use shiftboss_rules::interned::Label;
use shiftboss_rules::limits;
use shiftboss_sim::claim::index::{ClaimIndex, part_of, part_of_mut};
use shiftboss_sim::common::context::Clock;
use shiftboss_sim::common::dice::DiceState;
use shiftboss_sim::common::ids::ClaimId;
use shiftboss_sim::common::journal::{Change, Journal};
use shiftboss_sim::common::order::{OrderResult, refuse};
use shiftboss_sim::common::rulebook::Rulebook;
use shiftboss_sim::incidents::hidden::{HiddenHazards, Pocket, Presets};
use shiftboss_sim::incidents::incident::Incident;
use shiftboss_sim::workings::anchors::{Anchor, Position};
use shiftboss_sim::workings::landmarks::{Landmarks, Mood, OpeningId};
use shiftboss_sim::workings::naming::on_one_line;
use shiftboss_sim::workings::passages::{Passage, Workings};
use std::sync::Arc;

#[derive(Clone, Debug, PartialEq)]
pub struct DrawnPlace {
    pub claim: ClaimId,
    pub anchor: Anchor,
    pub dungeon: Arc<Dungeon>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct DrawnPlaces(pub Vec<DrawnPlace>);

/// What lies along a vein is given a position once that is known, and is still the same place.
fn is_the_same(one: Anchor, other: Anchor) -> bool {
    seed_of(0, ClaimId(0), one) == seed_of(0, ClaimId(0), other)
}

impl DrawnPlace {
    fn is_at(&self, claim: ClaimId, kind: DungeonKind, anchor: Anchor) -> bool {
        (self.claim, self.dungeon.kind) == (claim, kind) && is_the_same(self.anchor, anchor)
    }
}

impl DrawnPlaces {
    pub fn at(&self, claim: ClaimId, kind: DungeonKind, anchor: Anchor) -> Option<&Arc<Dungeon>> {
        self.0.iter().find(|place| place.is_at(claim, kind, anchor)).map(|place| &place.dungeon)
    }

    /// No part of any place, drawn or not, is further than this from its way in.
    pub(crate) fn reach_ft(&self) -> f64 {
        let squares = self.0.iter().flat_map(|place| place.dungeon.tiles.keys());
        let feet = |square: &Square| {
            10.0 * (f64::from(square.x).abs() + f64::from(square.y).abs() + 3.0) + LEVEL_FT * f64::from(square.level)
        };
        squares.map(feet).fold(REACH_FT, f64::max)
    }
}

/// A new map and name for the place of this kind that lies here. The map says which kind.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct PlaceEdit {
    pub claim: ClaimId,
    pub anchor: Anchor,
    pub name: String,
    pub dungeon: Dungeon,
}

pub(crate) fn draw(world: &mut World, PlaceEdit { claim, anchor, name, dungeon }: PlaceEdit) -> OrderResult {
    world.resource::<ClaimIndex>().must_have(claim)?;
    must_be_playable(&dungeon).or_else(refuse)?;
    let (kind, name) = (dungeon.kind, on_one_line(&name));
    if name.chars().count() > limits::NAME_CHARS {
        return refuse("A name can have at most 80 characters.");
    }
    let label = (!name.is_empty()).then(|| Label::new(name));
    let is_it = |pocket: &Pocket| pocket.kind.opens() == Some(kind) && is_the_same(pocket.anchor, anchor);
    let opened = part_of::<Landmarks>(world, claim)
        .0
        .iter()
        .position(|it| it.kind() == Some(kind) && is_the_same(it.anchor, anchor));
    let hidden = part_of::<HiddenHazards>(world, claim).pockets.iter().position(is_it);
    match (opened, hidden) {
        (Some(nth), _) => redraw_an_open_place(world, OpeningId(claim, nth), &dungeon, label)?,
        (None, None) => return refuse("There is no such place."),
        (None, Some(nth)) => {
            let mark_as_drawn = |it: &mut Presets| {
                *it = Presets { name: label, is_drawn: true, is_quiet: it.is_quiet || it.creature.is_none(), ..*it }
            };
            mark_as_drawn(&mut part_of_mut::<HiddenHazards>(world, claim).pockets[nth].presets);
            let mut signs = world.query::<(&Incident, &mut Presets)>();
            let is_its_sign = |it: &Incident, presets: &Presets| {
                it.claim == claim && presets.anchor.is_some_and(|its| is_the_same(its, anchor))
            };
            signs
                .iter_mut(world)
                .filter(|(it, presets)| is_its_sign(it, presets))
                .for_each(|(_, mut presets)| mark_as_drawn(&mut presets));
        }
    }
    let drawn = &mut world.resource_mut::<Delving>().into_inner().drawn.0;
    drawn.retain(|place| !place.is_at(claim, kind, anchor));
    drawn.push(DrawnPlace { claim, anchor, dungeon: Arc::new(dungeon) });
    let (shift, text) =
        (world.resource::<Clock>().0, format!("Drew the map of {}.", label.map_or(kind.in_words(), |it| it.get())));
    world.resource_mut::<Journal>().changes.push(Change { shift, claim, text });
    Ok(())
}

/// What the party has mapped, and what has become a part of the mine, must stay where it is.
fn redraw_an_open_place(
    world: &mut World,
    opening @ OpeningId(claim, nth): OpeningId,
    new: &Dungeon,
    name: Option<Label>,
) -> OrderResult {
    let (delving, landmark) = (world.resource::<Delving>(), part_of::<Landmarks>(world, claim).0[nth]);
    let visited = delving.visit_to(opening);
    let passages = &part_of::<Workings>(world, claim).passages;
    if passages.iter().filter_map(|it| world.get::<Passage>(*it)?.part_of).any(|part| part.landmark == nth) {
        let built = || {
            build(
                new.kind,
                seed_of(world.resource::<DiceState>().seed, claim, landmark.anchor),
                &world.resource::<Rulebook>().rules,
            )
        };
        let old = visited
            .map(|it| &it.dungeon)
            .or(delving.drawn.at(claim, new.kind, landmark.anchor).map(Arc::as_ref))
            .cloned();
        let anywhere = Position { floor: [0.0; 3], heading_deg: 0.0 };
        if old.unwrap_or_else(built).hollows(anywhere) != new.hollows(anywhere) {
            return refuse(
                "Parts of it are passages of the mine by now, so its shape must stay. What is in it can be changed.",
            );
        }
    }
    if let Some(old) = visited {
        let redrawn =
            Visited { dungeon: Dungeon { foes_are_false: old.dungeon.foes_are_false, ..new.clone() }, ..old.clone() };
        let keeps_its_room =
            |square: &Square| new.tiles.get(square).map(|tile| tile.room) == Some(old.dungeon.tiles[square].room);
        if !old.bearings.ids.keys().all(keeps_its_room) || !redrawn.is_whole() {
            return refuse(
                "The party has mapped a square that this takes away, or puts in another room. Leave those as they were.",
            );
        }
        let below = delving.expedition.as_ref().filter(|it| it.opening == opening && it.ending.is_none());
        if below.is_some_and(|it| !redrawn.holds(it)) {
            return refuse("That changes the walls, the doors or the stairs of the square that the party stands on.");
        }
        let all = &mut world.resource_mut::<Delving>().into_inner().visited;
        all.iter_mut().filter(|it| it.opening == opening).for_each(|it| *it = redrawn.clone());
    }
    let place = &mut part_of_mut::<Landmarks>(world, claim).into_inner().0[nth];
    place.name = name;
    if place.mood == Mood::Cleared && !new.is_cleared() {
        place.mood = Mood::Quiet;
    }
    Ok(())
}

/// The DM has changed one of his creatures. Any that the party is fighting keep their old figures.
pub fn replace_a_creature(delving: &mut Delving, [old, new]: [Creature; 2]) {
    let drawn = delving.drawn.0.iter_mut().map(|place| Arc::make_mut(&mut place.dungeon));
    let bands = drawn.chain(delving.visited.iter_mut().map(|it| &mut it.dungeon)).flat_map(Dungeon::bands_mut);
    bands.filter(|band| band.creature == old).for_each(|band| band.creature = new);
}
