//! The DM puts markers in the rock, and takes them out.

use super::Logged;
use super::steering::must_lie_ahead;
use crate::claim::Claim;
use crate::claim::index::Claims;
use crate::common::ids::ClaimId;
use crate::common::order::refuse;
use crate::incidents::hidden::{HiddenHazards, Marker};
use crate::secrets::{Revealed, Topic};
use crate::workings::anchors::Anchor;
use crate::workings::naming::on_one_line;
use crate::workings::network::Networks;
use crate::workings::obstacles::{Closure, Closures, set_closed};
use crate::workings::passages::Workings;
use bevy_ecs::prelude::*;
use shiftboss_rules::limits;

pub(super) fn place(
    In((id, anchor, note)): In<(ClaimId, Anchor, String)>,
    mut claims: Claims<(&Claim, &Workings, &mut HiddenHazards)>,
    networks: Networks,
) -> Logged {
    let (claim, workings, mut hidden) = claims.get_mut(id);
    claim.must_be_diggable()?;
    let (anchor, note) = (must_lie_ahead(anchor, workings, &networks.of(workings))?, on_one_line(&note));
    match () {
        _ if note.is_empty() => return refuse("Write the note that you want to be shown."),
        _ if note.chars().count() > limits::KEY_CHARS => {
            return refuse("A marker's note can have at most 4,000 characters.");
        }
        _ if hidden.markers.len() >= limits::MARKERS => return refuse("A mine can have at most 200 markers."),
        _ if hidden.markers.iter().any(|other| other.anchor == anchor) => return refuse("A marker is there already."),
        _ => hidden.markers.push(Marker::new(anchor, note)),
    }
    Ok(format!("A marker: placed {}.", anchor.in_words(&networks.of(workings))))
}

pub(super) fn answer(
    In((id, nth, takes_it_out)): In<(ClaimId, usize, bool)>,
    mut claims: Claims<(&mut HiddenHazards, &mut Closures, &mut Revealed)>,
) -> Logged {
    let (mut hidden, mut closures, mut revealed) = claims.get_mut(id);
    let Some(marker) = hidden.markers.get_mut(nth) else { return refuse("There is no such marker.") };
    if !takes_it_out {
        marker.is_heeded = marker.stops.is_some();
        return Ok("A marker: work stays stopped there.".into());
    }
    let Marker { anchor, stops, note, .. } = hidden.markers.remove(nth);
    revealed.0.retain(|secret| secret.topic != Topic::Marker(anchor));
    if let Some(passage) = stops.filter(|_| hidden.markers.iter().all(|other| other.stops != stops)) {
        set_closed(&mut closures, passage, Closure::AtAMarker, false);
    }
    Ok(format!("A marker: taken out. It said: {note}"))
}
