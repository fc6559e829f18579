//! A passage comes to one of the DM's markers, and work there stops.

use crate::claim::Claim;
use crate::claim::index::Claims;
use crate::common::context::tell_afterwards;
use crate::common::journal::News;
use crate::incidents::hidden::{HiddenHazards, Marker};
use crate::workings::anchors::DugThisShift;
use crate::workings::foresight::Foresight;
use crate::workings::network::{Network, Networks};
use crate::workings::obstacles::{Closure, Closures, set_closed};
use crate::workings::passages::Workings;
use bevy_ecs::prelude::Commands;

pub fn stop_at_markers(
    mut commands: Commands,
    mut claims: Claims<(&Claim, &Workings, &DugThisShift, &mut HiddenHazards, &mut Closures)>,
    networks: Networks,
    foresight: Foresight,
) {
    for (claim, workings, dug, mut hidden, mut closures) in claims.iter_mut() {
        let (network, anchors): (_, Vec<_>) =
            (networks.of(workings), hidden.markers.iter().map(|it| it.anchor).collect());
        for (nth, position) in foresight.positions(claim, workings, &anchors).into_iter().enumerate() {
            let reached = anchors[nth].met_by(&dug.0, position.map(|it| it.solid(Marker::SIDE_FT)), &network);
            if let Some(spot) = reached.filter(|_| hidden.markers[nth].stops.is_none()) {
                hidden.markers[nth].stops = Some(spot.passage);
                set_closed(&mut closures, spot.passage, Closure::AtAMarker, true);
                let text = format!(
                    "The picks have come to something in {}, and work there stops.",
                    network.name(spot.passage)
                );
                commands.queue(tell_afterwards(claim.id, News::Sign, text));
            }
        }
    }
}
