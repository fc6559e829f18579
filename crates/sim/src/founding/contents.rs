//! Puts in their places the things that a new mine is said to have in its passages and in its rock.

use crate::common::dice::ClaimDice;
use crate::common::places::Spot;
use crate::common::rulebook::Options;
use crate::founding::spec::{Founded, MineSpec, Subject, contradiction};
use crate::further_veins::searching::roll_a_vein;
use crate::further_veins::strikes::open_the_vein;
use crate::incidents::hidden::{Marker, Pocket};
use crate::ore::finishing::flue_of;
use crate::state::ClaimState;
use crate::workings::anchors::{Anchor, BuriedVein};
use crate::workings::fixtures::{PinnedNote, room_used_as};
use crate::workings::landmarks::Landmark;
use crate::workings::network::Network;
use crate::workings::obstacles::{Closures, Rubble};
use crate::workings::passages::RoomUse;
use crate::workings::routes::Routes;
use shiftboss_rules::units::Feet;

/// What is said to lie along a passage that follows no vein must lie within its plan.
fn fixed(anchor: Anchor, about: Subject, network: &impl Network) -> Founded<Anchor> {
    let passage = anchor.along.map(|spot| (network.passage(spot.passage), spot.at));
    match passage.filter(|(passage, at)| passage.face.is_none() && *at > passage.planned) {
        Some((passage, at)) => {
            let what = format!("{} is only {} long, so nothing lies {at} along it", passage.name, passage.planned);
            contradiction(about, what, "Give less, or give its position as east_ft, north_ft and depth_ft.")
        }
        None => Ok(anchor.fixed(network)),
    }
}

/// Where something that is dug touches a box that is given only by its position.
fn dug_into(anchor: Anchor, side_ft: f64, network: &impl Network) -> Option<Spot> {
    let solid = anchor.position.filter(|_| anchor.along.is_none())?.solid(side_ft);
    let mut begun = network.passages().filter(|passage| passage.is_begun());
    begun.find_map(|passage| passage.first_touch([Feet::ZERO, passage.dug], &solid))
}

/// What is said to be shut must lie ahead of the digging, and what is said to be open must lie within the workings.
pub(super) fn place_the_pockets(spec: &MineSpec, mine: &mut ClaimState) -> Founded<()> {
    let workings = &mine.workings;
    for (nth, pocket) in spec.pockets.iter().enumerate() {
        if let Some(passage) = pocket
            .anchor
            .along
            .filter(|spot| spot.at <= workings.dug(spot.passage))
            .map(|spot| workings.passage(spot.passage))
        {
            let name = passage.face.map_or(passage.name.clone(), |face| format!("face {face}"));
            let remedy = "Put it further along the drift, or make it one of the events.";
            return contradiction(Subject::Pocket(nth), format!("{name} is already {} in", passage.dug), remedy);
        }
        if let Some(spot) = dug_into(pocket.anchor, Pocket::SIDE_FT, workings) {
            let what = format!("{} is dug into it already", workings.name(spot.passage));
            return contradiction(Subject::Pocket(nth), what, "Move it further off, or make it one of the events.");
        }
        mine.hidden.pockets.push(Pocket { anchor: fixed(pocket.anchor, Subject::Pocket(nth), workings)?, ..*pocket });
    }
    for (nth, marker) in spec.markers.iter().enumerate() {
        if let Some(spot) = marker.anchor.reached(workings).or(dug_into(marker.anchor, Marker::SIDE_FT, workings)) {
            return contradiction(
                Subject::Marker(nth),
                format!("{} is dug past it already", workings.name(spot.passage)),
                "Put it further on.",
            );
        }
        mine.hidden
            .markers
            .push(Marker { anchor: fixed(marker.anchor, Subject::Marker(nth), workings)?, ..marker.clone() });
    }
    for (nth, open) in spec.openings.iter().enumerate() {
        let passage = workings.passage(open.spot.passage);
        if open.spot.at > passage.dug {
            let what = format!("{} is only {} long, so this cannot lie open", passage.name, passage.dug);
            return contradiction(Subject::Opening(nth), what, "Bring it within the workings, or let it be shut.");
        }
        mine.landmarks.push(Landmark { anchor: open.anchor.fixed(workings), ..*open });
    }
    Ok(())
}

/// Those that a passage has been dug to already are struck.
pub(super) fn bury_the_veins(
    spec: &MineSpec,
    options: &Options,
    mine: &mut ClaimState,
    dice: &mut ClaimDice,
) -> Founded<()> {
    for (nth, given) in spec.veins.iter().enumerate() {
        let anchor = fixed(given.anchor, Subject::Vein(nth), &mine.workings)?;
        mine.buried_veins.push(roll_a_vein(
            spec.site,
            &given.chosen,
            given.life,
            anchor,
            options.double_zero_is_doubles,
            dice,
        ));
        let struck = anchor.reached(&mine.workings).or(dug_into(anchor, BuriedVein::SIDE_FT, &mine.workings));
        struck.inspect(|spot| open_the_vein(mine, mine.buried_veins.len() - 1, *spot));
    }
    Ok(())
}

pub(super) fn fit_out(spec: &MineSpec, mine: &mut ClaimState) -> Founded<()> {
    let ClaimState { claim, workings, fixtures, secrecy, .. } = mine;
    let refused =
        |about, why: String| contradiction::<()>(about, why.trim_end_matches('.').into(), "Move it, or take it out.");
    for (nth, door) in spec.doors.iter().enumerate() {
        fixtures.hang(*door, workings).map(|_| ()).or_else(|why| refused(Subject::Door(nth), why.0))?;
    }
    for (nth, &(passage, at, ref text)) in spec.notes.iter().enumerate() {
        let at = at.unwrap_or(workings.passage(passage).known_length().times(0.5));
        let mut note = PinnedNote { spot: Spot { passage, at }, text: text.clone() };
        // Two notes at one spot become one.
        fixtures
            .notes
            .iter()
            .find(|other| other.spot == note.spot)
            .inspect(|other| note.text = format!("{} {}", other.text, note.text));
        fixtures.pin(note, workings).or_else(|why| refused(Subject::Note(nth), why.0))?;
    }
    let routes = Routes::find(&workings.junctions, workings.passages(), &Rubble::default(), &Closures::default());
    secrecy.more_brush = if secrecy.brush { routes.open_exits.saturating_sub(1) as u32 } else { 0 };
    if let Some((smelter, room)) = claim.smelter.as_mut().zip(room_used_as(RoomUse::Smelter, workings)) {
        smelter.underground = true;
        smelter.vented |= flue_of(workings.passage(room.passage), &routes).is_some();
    }
    Ok(())
}
