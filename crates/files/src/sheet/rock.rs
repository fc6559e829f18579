//! What a sheet says of the rock: its `[[strata]]`, its further `[[veins]]`, and where anything lies in it.

use super::find::{read_deposit, read_life};
use super::workings::read_length;
use super::{SheetReader, lacks};
use crate::document::{Node, Table};
use crate::{Fault, keys};
use shiftboss_game::setup::{GivenVein, Subject};
use shiftboss_game::views::{Anchor, PassageId, Position, Spot};
use shiftboss_rules::digging::Stratum;
use shiftboss_rules::limits;

pub(super) fn read_strata_and_veins(reader: &mut SheetReader, sheet: &Table) -> Result<(), Fault> {
    for key in ["strata", "veins"].into_iter().filter(|_| reader.spec.site.is_placer()) {
        sheet.forbid(key, "a placer has no tunnel")?;
    }
    for node in sheet.list("strata") {
        let (given, strata) = (node.table(&keys::STRATA.names())?, &mut reader.spec.strata);
        let depth = given.read("depth_ft", read_length)?.ok_or_else(|| lacks(node, "depth_ft", "50"))?;
        let rock = given.read("rock", Node::name)?.ok_or_else(|| lacks(node, "rock", "\"hard\""))?;
        match strata.binary_search_by_key(&depth, |stratum| stratum.depth) {
            Ok(_) => return Err(node.fault(format!("two strata begin {depth} down"), "Give each a depth of its own.")),
            Err(_) if strata.len() >= limits::STRATA => {
                return Err(node.fault("there are too many strata", "A mine can have at most 50."));
            }
            Err(place) => strata.insert(place, Stratum { depth, rock }),
        }
    }
    for (nth, node) in sheet.list("veins").into_iter().enumerate() {
        if nth >= limits::VEINS {
            return Err(node.fault("there are too many veins", "A mine can have at most 50 besides its find."));
        }
        let vein = node.table(&keys::VEINS.names())?;
        let life = vein.read("life_man_weeks", read_life)?;
        if life.is_some() {
            vein.forbid("whole_life_man_weeks", "life_man_weeks already says what is left")?;
        }
        let passage = |reader: &SheetReader| {
            reader.names.find(vein.get("passage").ok_or_else(|| lacks(node, "passage", "\"drift 1\""))?, &[])
        };
        let anchor = read_anchor(reader, (&vein, node), Subject::Vein(nth), passage)?;
        let life = life.or(vein.read("whole_life_man_weeks", read_life)?);
        reader.spec.veins.push(GivenVein { chosen: read_deposit(&vein)?, life, anchor });
    }
    Ok(())
}

/// Something lies `at_ft` along a passage, or else at a position. One that runs no given way runs away from the mouth.
pub(super) fn read_anchor(
    reader: &mut SheetReader,
    (table, node): (&Table, Node),
    subject: Subject,
    passage: impl FnOnce(&SheetReader) -> Result<PassageId, Fault>,
) -> Result<Anchor, Fault> {
    let Some(given) = table.get("east_ft").or(table.get("north_ft")) else {
        let at = table.get("at_ft").ok_or_else(|| lacks(node, "at_ft", "120"))?;
        reader.places.insert(subject, at.span());
        table.forbid("heading_deg", "it runs the way that its passage does")?;
        return Ok(Anchor::along(Spot { passage: passage(reader)?, at: read_length(at)? }));
    };
    reader.places.insert(subject, given.span());
    ["face", "passage", "at_ft"].iter().try_for_each(|key| table.forbid(key, "its position is given"))?;
    let far = f64::from(limits::WORKINGS_FT);
    let [east, north] = ["east_ft", "north_ft"].map(|key| table.read(key, |node| node.number(-far..=far)));
    let (east, north) = (east?.unwrap_or(0.0), north?.unwrap_or(0.0));
    let depth = table.read("depth_ft", read_length)?.ok_or_else(|| lacks(node, "depth_ft", "30"))?;
    let away_deg = (libm::atan2(east, north).to_degrees() / 90.0).round() * 90.0;
    let heading_deg = table.read("heading_deg", |node| node.number(-360.0..=360.0))?.unwrap_or(away_deg);
    Ok(Anchor::at(Position { floor: [east, north, -depth.get()], heading_deg: heading_deg.rem_euclid(360.0) }))
}
