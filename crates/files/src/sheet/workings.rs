//! A sheet's `[workings]`: a mine already under way.

use super::SheetReader;
use crate::document::{Node, Table};
use crate::sheet::crew::face;
use crate::{Fault, keys};
use shiftboss_game::setup::{DriftLeg, GivenWorkings, Subject};
use shiftboss_game::views::FaceId;
use shiftboss_rules::limits;
use shiftboss_rules::named::plain;
use shiftboss_rules::units::Feet;

const STEEPEST_DEG: f64 = 80.0;

pub(super) fn read_workings(reader: &mut SheetReader, sheet: &Table) -> Result<(), Fault> {
    let Some(node) = sheet.get("workings") else { return Ok(()) };
    if reader.spec.site.is_placer() {
        sheet.forbid("workings", "a placer has no tunnel")?;
    }
    let workings = node.table(&keys::WORKINGS.names())?;
    reader.places.insert(Subject::Workings, workings.get("drift_ft").or(workings.get("path")).unwrap_or(node).span());

    let lacks_a_shaft = workings.read("shaft", Node::flag)? == Some(false);
    for key in ["drift_ft", "path"].into_iter().filter(|_| lacks_a_shaft) {
        workings.forbid(key, "with no shaft there are no drifts")?;
    }
    let drifts = workings.list("drift_ft");
    if let Some(third) = drifts.get(FaceId::FROM_THE_SHAFT.len()) {
        return Err(third.fault(
            "a mine has only two drifts",
            "Give two lengths at most: face 1's, and then face 2's. Leave out any comma inside a figure.",
        ));
    }
    let mut legs = Vec::new();
    for (&face, node) in FaceId::FROM_THE_SHAFT.iter().zip(drifts) {
        workings.forbid("path", "drift_ft already says what is dug")?;
        legs.push(DriftLeg { face, length: read_length(node)?, heading_deg: None, slope_deg: 0.0 });
    }
    for node in workings.list("path") {
        reader.places.insert(Subject::Leg(legs.len()), node.span());
        legs.push(read_leg(node)?);
    }

    workings.get("sets").inspect(|node| _ = reader.places.insert(Subject::Sets, node.span()));
    let sets = workings.read("sets", read_sets)?.unwrap_or(Some(0));
    reader.spec.workings =
        Some(GivenWorkings { lacks_a_shaft, legs, sets, material: workings.read("sets_of", Node::name)? });
    Ok(())
}

/// None is all.
pub(super) fn read_sets(node: Node) -> Result<Option<usize>, Fault> {
    if node.text().is_ok_and(|text| plain(text) == "all") {
        return Ok(None);
    }
    Ok(Some(node.whole(0..=u32::MAX).map_err(|_| node.wrong("Give a whole number, or \"all\"."))? as usize))
}

pub(super) fn read_length(node: Node) -> Result<Feet, Fault> {
    node.number(0.0..=limits::WORKINGS_FT.into()).map(Feet::new)
}

fn read_leg(node: Node) -> Result<DriftLeg, Fault> {
    let leg = node.table(&keys::PATH.names())?;
    let no_length = || node.fault("this stretch of the path has no length", "Add length_ft.");
    Ok(DriftLeg {
        face: leg.read("face", |node| face(node, FaceId::FROM_THE_SHAFT.len()))?.unwrap_or(FaceId::ONE),
        length: leg.read("length_ft", read_length)?.ok_or_else(no_length)?,
        heading_deg: leg.read("heading_deg", |node| node.number(-360.0..=360.0))?,
        slope_deg: leg.read("slope_deg", |node| node.number(-STEEPEST_DEG..=STEEPEST_DEG))?.unwrap_or(0.0),
    })
}
