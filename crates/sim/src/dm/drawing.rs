//! The DM draws what has been dug already, or changes it. None of it costs anything, or counts as the crew's work.

use super::Logged;
use crate::claim::Stage;
use crate::claim::index::part_of;
use crate::common::ids::{ClaimId, PassageId};
use crate::common::order::{OrderResult, refuse};
use crate::common::places::Spot;
use crate::digging::planning::{self, PlanOrder};
use crate::further_veins::strikes::open_the_vein;
use crate::state::ClaimState;
use crate::state::capture::capture;
use crate::state::restore::restore;
use crate::state::validation::validate;
use crate::state::workings_state::PassageState;
use crate::workings::anchors::BuriedVein;
use crate::workings::meetings::{PieceIndex, lay_stretch};
use crate::workings::network::Network;
use crate::workings::obstacles::Closure;
use crate::workings::passages::Workings;
use crate::workings::plans::Plan;
use crate::workings::sets::ShoringSet;
use crate::workings::surveying::Design;
use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};
use shiftboss_rules::calendar::ShiftNumber;
use shiftboss_rules::digging::CrossSection;
use shiftboss_rules::units::Feet;
use shiftboss_rules::words::{capitalised, figure};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Drawing {
    /// A new passage with this name, all of it dug.
    Add(String, Design),
    /// Says how much of a passage's plan is dug. Whatever is filled in is a plan again.
    DugTo(PassageId, Feet),
    Resize(PassageId, CrossSection),
    /// Stands a set in every bay of a passage, or takes them all away.
    Shore(PassageId, bool),
}

/// It is drawn on a copy, which must then be as valid as any save.
pub(super) fn apply(world: &mut World, id: ClaimId, drawing: Drawing) -> Logged {
    let untouched = capture(world);
    draw(world, id, drawing).inspect_err(|_| restore(&untouched, world))
}

fn draw(world: &mut World, id: ClaimId, drawing: Drawing) -> Logged {
    let passage = match &drawing {
        Drawing::Add(name, design) => {
            planning::apply(world, id, PlanOrder::Lay(name.clone(), design.clone()))?;
            PassageId(part_of::<Workings>(world, id).passages.len() as u32 - 1)
        }
        Drawing::DugTo(passage, _) | Drawing::Resize(passage, _) | Drawing::Shore(passage, _) => *passage,
    };
    part_of::<Workings>(world, id).must_have_passage(passage)?;
    let mut state = capture(world);
    let mine = &mut state.claims[id.0 as usize];
    let before = mine.workings.passage(passage).clone();
    mine.claim.must_be_diggable()?;
    if before.part_of.is_some() || before.is_rubbed_out() || mine.closures.contains(&(passage, Closure::WalledOff)) {
        return refuse("Only a passage of the mine's own, that is not walled off, can be changed.");
    }
    let done = match drawing {
        Drawing::Add(..) => dig_to(mine, passage, before.planned).map(|()| format!("drawn, {} long", before.planned)),
        Drawing::DugTo(_, length) => {
            dig_to(mine, passage, length).map(|()| format!("{} dug, changed to {length}", before.dug))
        }
        Drawing::Resize(_, size) => resize(mine, passage, size)
            .map(|()| format!("made {} ft wide and {} high", figure(size.width_ft, 1), figure(size.height_ft, 1))),
        Drawing::Shore(_, is_shored) => {
            shore(mine, passage, is_shored.then_some(state.shift));
            Ok(if is_shored { "shored" } else { "made bare" }.into())
        }
    }?;
    validate(&state, world.resource()).or_else(|why| refuse(format!("That cannot be: {why}.")))?;
    restore(&state, world);
    Ok(format!("{}: {done}.", capitalised(&before.name)))
}

fn dig_to(mine: &mut ClaimState, id: PassageId, length: Feet) -> OrderResult {
    let (workings, passage) = (&mine.workings, mine.workings.passage(id));
    let (name, before) = (capitalised(&passage.name), passage.dug);
    if before > passage.planned || passage.planned == Feet::ZERO {
        return refuse(format!("{name} follows a vein, and goes where the vein does."));
    }
    if !(Feet::ZERO..=passage.planned).contains(&length) {
        return refuse(format!("{name} is {} long.", passage.planned));
    }
    if let Some(start) = passage.off.filter(|start| length > Feet::ZERO && !workings.has_dug_to(*start)) {
        return refuse(format!("{name} sets out from a part of {} that is not dug.", workings.name(start.passage)));
    }
    if length < before {
        must_be_empty_past(mine, Spot { passage: id, at: length })?;
    }
    let passage = &mut mine.workings.passages[id.index()].passage;
    passage.dug = length;
    mine.workings.origin.inherited += length - before;
    mine.workings.origin.inherited_volume += passage.size.volume_of(length) - passage.size.volume_of(before);
    let (is_unfinished, across) = (passage.is_unfinished(), passage.size.bays_across());
    if id == PassageId::FIRST && mine.workings.origin.has_a_shaft {
        if !mine.claim.stage.is_over() {
            mine.claim.stage = if is_unfinished { Stage::Sinking } else { Stage::Working };
        }
    } else if !is_unfinished {
        mine.plans.remove(id);
    } else if mine.plans.waiting.iter().all(|plan| plan.passage != id) {
        mine.plans.waiting.push(Plan { passage: id, gangs: Default::default() });
    }
    refit_the_bays(mine, id, across);
    mine.fixtures.keep_within(&mine.workings);
    strike_the_veins(mine, Spot { passage: id, at: before });
    Ok(())
}

/// Refuses to fill in a part of a passage that anything depends on.
fn must_be_empty_past(mine: &ClaimState, Spot { passage: id, at }: Spot) -> OrderResult {
    let is_lost = |spot: Spot| spot.passage == id && (spot.at > at || at == Feet::ZERO);
    let mut others = mine
        .workings
        .passages()
        .filter(|other| other.is_begun() || other.face.is_some() && other.planned == Feet::ZERO);
    let is_the_shaft = id == PassageId::FIRST && mine.workings.origin.has_a_shaft;
    let why = match others.find(|other| other.off.is_some_and(is_lost) && (other.is_begun() || !is_the_shaft)) {
        Some(other) => format!("{} sets out from there", other.name),
        None if mine.rubble.iter().any(|heap| is_lost(Spot { passage: heap.passage, at: heap.span.to })) => {
            "it has rubble in it".into()
        }
        None if mine.landmarks.iter().any(|place| is_lost(place.spot)) => {
            "something has been opened or built there".into()
        }
        None if mine.incidents.iter().filter_map(|state| state.incident.spot()).any(is_lost) => {
            "something is happening there".into()
        }
        None if !mine.pools.is_empty() => "the mine has water in it".into(),
        None => return Ok(()),
    };
    refuse(format!("That cannot be filled in, since {why}."))
}

/// Opens each vein that the passage, which ended at this spot, now comes to.
fn strike_the_veins(mine: &mut ClaimState, before: Spot) {
    let struck = |mine: &ClaimState| {
        let passage = mine.workings.passage(before.passage);
        mine.buried_veins.iter().enumerate().find_map(|(nth, vein)| {
            let touch =
                || passage.first_touch([before.at, passage.dug], &vein.anchor.position?.solid(BuriedVein::SIDE_FT));
            Some((nth, vein.anchor.reached(&mine.workings).or_else(touch).filter(|_| passage.dug > before.at)?))
        })
    };
    while let Some((nth, spot)) = struck(mine) {
        open_the_vein(mine, nth, spot);
    }
}

fn resize(mine: &mut ClaimState, id: PassageId, size: CrossSection) -> OrderResult {
    if !size.is_possible() {
        return refuse("A passage is 3 to 100 ft wide, and 5 to 50 ft high.");
    }
    if !mine.pools.is_empty() {
        return refuse("That cannot be changed while the mine has water in it.");
    }
    let workings = &mut mine.workings;
    let others = workings.passages().filter(|other| other.id != id);
    let mut pieces = PieceIndex::of(others.map(|other| (other, other.known_length())));
    let passage = &mut workings.passages[id.index()].passage;
    let old = std::mem::replace(&mut passage.size, size);
    workings.origin.inherited_volume += size.volume_of(passage.dug) - old.volume_of(passage.dug);
    // A wider passage can meet others that it did not.
    for stretch in passage.line_to(passage.known_length()).collect::<Vec<_>>() {
        lay_stretch(workings, &mut pieces, id, stretch);
    }
    refit_the_bays(mine, id, old.bays_across());
    Ok(())
}

/// Gives a passage the bays that it now has room for. A new bay beside an old one is shored as that was.
fn refit_the_bays(mine: &mut ClaimState, id: PassageId, were_across: usize) {
    let PassageState { passage, ages, sets } = &mut mine.workings.passages[id.index()];
    let old_place = |place| passage.bay(place).row * were_across + passage.bay(place).column.min(were_across - 1);
    *ages = (0..passage.bay_count()).map(|place| ages.get(old_place(place)).copied().unwrap_or(u32::MAX)).collect();
    *sets = (0..passage.bay_count()).map(|place| sets.get(old_place(place)).copied().flatten()).collect();
    mine.shoring.urgent.retain(|bay| bay.passage != id);
    mine.shoring.last_stood.take_if(|(_, bay)| bay.passage == id);

    // The ages must again be 0, 1, 2 and so on.
    let passages = &mut mine.workings.passages;
    let each_bay = passages
        .iter()
        .enumerate()
        .flat_map(|(nth, state)| state.ages.iter().enumerate().map(move |(place, age)| (*age, nth, place)));
    let mut by_age: Vec<_> = each_bay.collect();
    by_age.sort_unstable();
    for (age, (_, nth, place)) in (0..).zip(by_age) {
        passages[nth].ages.get_mut(place).into_iter().for_each(|listed| *listed = age);
    }
}

fn shore(mine: &mut ClaimState, id: PassageId, stood: Option<ShiftNumber>) {
    let (sets, material) = (&mut mine.workings.passages[id.index()].sets, mine.shoring.material);
    *sets = sets.iter().map(|old| stood.map(|stood| old.unwrap_or(ShoringSet { stood, material }))).collect();
    mine.shoring.urgent.retain(|bay| bay.passage != id);
}
