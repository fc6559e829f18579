//! A sheet's `[[doors]]` and `[[notes]]`.

use super::workings::read_length;
use super::{SheetReader, lacks};
use crate::document::{Node, Table};
use crate::{Fault, keys};
use shiftboss_game::setup::Subject;
use shiftboss_game::views::{HungDoor, PassageId, Spot};
use shiftboss_rules::doors::DoorKind;

pub(super) fn read_fixtures(reader: &mut SheetReader, sheet: &Table) -> Result<(), Fault> {
    for key in ["doors", "notes"].into_iter().filter(|_| reader.spec.site.is_placer()) {
        sheet.forbid(key, "a placer has no tunnel")?;
    }
    for (nth, node) in sheet.list("doors").into_iter().enumerate() {
        let door = node.table(&keys::DOORS.names())?;
        let passage = read_its_passage(reader, &door, node, Subject::Door(nth))?;
        let spot = Spot { passage, at: door.read("at_ft", read_length)?.unwrap_or_default() };
        reader.spec.doors.push(HungDoor { spot, kind: door.read("kind", Node::name)?.unwrap_or(DoorKind::Wooden) });
    }
    for (nth, node) in sheet.list("notes").into_iter().enumerate() {
        let note = node.table(&keys::NOTES.names())?;
        let passage = read_its_passage(reader, &note, node, Subject::Note(nth))?;
        let text = note.read("text", Node::text)?.ok_or_else(|| lacks(node, "text", "\"Loose roof\""))?;
        reader.spec.notes.push((passage, note.read("at_ft", read_length)?, text.into()));
    }
    Ok(())
}

fn read_its_passage(reader: &mut SheetReader, table: &Table, node: Node, subject: Subject) -> Result<PassageId, Fault> {
    let named = table.get("passage").ok_or_else(|| lacks(node, "passage", "\"drift 1\""))?;
    reader.places.insert(subject, table.get("at_ft").unwrap_or(named).span());
    reader.names.find(named, &[])
}
