//! What a sheet has in store: `[[events]]`, and the `[[water]]` and `[[lairs]]` that lie in the rock.

use super::creatures::read_creature;
use super::rock::read_anchor;
use super::{SheetReader, lacks, read_name};
use crate::document::{Node, Table};
use crate::keys::GivenOutcome;
use crate::sheet::crew::face;
use crate::{Fault, Source, keys, places};
use shiftboss_game::setup::{DrawnPlace, Subject, naming};
use shiftboss_game::views::{
    Anchor, ClaimId, FaceId, HazardKind, Landmark, MOST_POCKETS, Marker, Pocket, Presets, ScriptedEvent, Setting,
};
use shiftboss_rules::exploring::DungeonKind;
use shiftboss_rules::fight::Creature;
use shiftboss_rules::interned::Label;
use shiftboss_rules::limits;
use shiftboss_rules::named::{Named, suggest};
use std::path::Path;

pub(super) fn read_events_and_pockets(reader: &mut SheetReader, sheet: &Table) -> Result<(), Fault> {
    let mut in_each_week = std::collections::BTreeMap::<_, usize>::new();
    for node in sheet.list("events") {
        let event = node.table(&keys::EVENTS.names())?;
        let week = event.read("week", |node| node.whole(1..=limits::WEEKS))?.ok_or_else(|| lacks(node, "week", "2"))?;
        let kind = event.read("kind", Node::name)?.ok_or_else(|| lacks(node, "kind", "\"earthquake\""))?;
        let given = read_given(reader, &event, node, kind)?;
        if kind == HazardKind::Burrowers && given.hit_dice.is_none() && given.count.is_none() {
            return Err(lacks(node, "hit_dice", "8"));
        }
        if *in_each_week.entry(week).and_modify(|events| *events += 1).or_insert(1) > limits::EVENTS_IN_A_WEEK {
            return Err(node.fault(
                format!("week {week} has too many events"),
                format!("A week can have at most {}.", limits::EVENTS_IN_A_WEEK),
            ));
        }
        reader.spec.events.push(ScriptedEvent { week, kind, presets: given });
    }
    for node in sheet.list("water") {
        read_pocket(reader, &node.table(&keys::WATER.names())?, node, HazardKind::Breach)?;
    }
    for node in sheet.list("lairs") {
        let lair = node.table(&keys::LAIRS.names())?;
        let usual = if lair.get("map").is_some() { HazardKind::Tomb } else { HazardKind::Lair };
        let kind = lair.read("kind", read_lair_kind)?.unwrap_or(usual);
        if lair.is_set("open")? {
            read_opening(reader, &lair, node, kind)?
        } else {
            read_pocket(reader, &lair, node, kind)?
        }
        read_its_map(reader, &lair, kind)?;
    }
    for (nth, node) in sheet.list("markers").into_iter().enumerate() {
        read_marker(reader, nth, node)?;
    }
    Ok(())
}

fn read_marker(reader: &mut SheetReader, nth: usize, node: Node) -> Result<(), Fault> {
    let table = node.table(&keys::MARKERS.names())?;
    let written = table.get("note").ok_or_else(|| lacks(node, "note", "\"A door of bronze\""))?;
    let note = naming::on_one_line(written.text()?);
    if note.chars().count() > limits::KEY_CHARS {
        return Err(written.wrong("A marker's note can have at most 4,000 characters."));
    }
    if nth >= limits::MARKERS || reader.spec.site.is_placer() {
        return Err(node.fault("there is no room for this marker", "A mine can have at most 200, and a placer none."));
    }
    if table.get("face").is_some() {
        table.forbid("passage", "its face is given")?;
    }
    let presets = Presets {
        face: table.read("face", |node| face(node, reader.spec.face_count()))?,
        passage: table.read("passage", |node| reader.names.find(node, &[]))?,
        ..Presets::default()
    };
    let anchor = read_its_place(reader, (&table, node), presets, Subject::Marker(nth))?;
    reader.spec.markers.push(Marker::new(anchor, note));
    Ok(())
}

/// For the lair that has just been read. A creature of the map that the sheet also has takes the sheet's figures.
fn read_its_map(reader: &mut SheetReader, lair: &Table, hazard: HazardKind) -> Result<(), Fault> {
    let Some(node) = lair.get("map") else { return Ok(()) };
    let kind = hazard
        .opens()
        .ok_or_else(|| node.fault(format!("a {hazard} has no map"), "Take this line out, or give another kind."))?;
    let mut dungeon = places::named_by(node.text()?, reader.folder.as_deref(), kind)
        .map_err(|fault| fault.within(node.fault("", "")))?
        .dungeon;
    for band in dungeon.bands_mut() {
        let own = reader.spec.creatures.iter().find(|own| own.name == band.creature.name());
        band.creature = own.map_or(band.creature, |own| Creature::Own(*own));
    }
    let anchor = match (lair.is_set("open")?, reader.spec.openings.last(), reader.spec.pockets.last()) {
        (true, Some(opening), _) => opening.anchor,
        (_, _, pocket) => pocket.expect("it has just been read").anchor,
    };
    reader.maps.0.push(DrawnPlace { claim: ClaimId(0), anchor, dungeon: dungeon.into() });
    Ok(())
}

/// A warning for each map that has something which the place made from it does not.
pub(super) fn unused_of_the_maps(source: &Source, folder: Option<&Path>) -> Vec<Fault> {
    let Ok(document) = source.parse() else { return Vec::new() };
    let lairs =
        Node::root(source, &document).table(&keys::top_level()).map(|sheet| sheet.list("lairs")).unwrap_or_default();
    let warning = |lair: Node| {
        let map = lair.table(&keys::LAIRS.names()).ok()?.get("map")?;
        let unused = places::named_by(map.text().ok()?, folder, DungeonKind::Tomb).ok()?.unused;
        (!unused.is_empty()).then(|| map.fault("not all of this map could be used", unused.join(" ")))
    };
    lairs.into_iter().filter_map(warning).collect()
}

fn read_opening(reader: &mut SheetReader, table: &Table, node: Node, hazard: HazardKind) -> Result<(), Fault> {
    let Some(kind) = hazard.opens() else {
        return Err(node.fault(format!("a {hazard} cannot be explored"), "Let it be shut, or give another kind."));
    };
    for key in ["creature", "count", "hit_dice", "outcome"] {
        table.forbid(key, "nothing comes out of a place that lies open already")?;
    }
    let presets = read_given(reader, table, node, hazard)?;
    let anchor = read_its_place(reader, (table, node), presets, Subject::Opening(reader.spec.openings.len()))?;
    let off_a_passage = || {
        node.fault("a place that lies open must open off a passage", "Give it a passage and at_ft, or let it be shut.")
    };
    reader.spec.openings.push(Landmark {
        name: presets.name,
        ..Landmark::at(anchor.along.ok_or_else(off_a_passage)?, Setting::of(kind))
    });
    Ok(())
}

fn read_pocket(reader: &mut SheetReader, table: &Table, node: Node, kind: HazardKind) -> Result<(), Fault> {
    let presets = read_given(reader, table, node, kind)?;
    let anchor = read_its_place(reader, (table, node), presets, Subject::Pocket(reader.spec.pockets.len()))?;
    reader.spec.pockets.push(Pocket { presets, ..Pocket::new(kind, anchor) });
    Ok(())
}

fn read_its_place(
    reader: &mut SheetReader,
    (table, node): (&Table, Node),
    given: Presets,
    subject: Subject,
) -> Result<Anchor, Fault> {
    if reader.spec.pockets.len() + reader.spec.openings.len() >= MOST_POCKETS {
        return Err(node.fault(
            "there is too much in the rock",
            format!("A mine can have at most {} bodies of water and lairs.", MOST_POCKETS),
        ));
    }
    if table.get("at_ft").is_some() {
        table.forbid("depth_ft", "it lies along a passage")?;
    }
    let no_face = || {
        node.fault(
            "this lies along a vein, and the mine follows none",
            "Name its passage, or give one of them on_vein = true.",
        )
    };
    let passage = |reader: &SheetReader| {
        given.passage.or_else(|| reader.spec.passage_of(given.face.unwrap_or(FaceId::ONE))).ok_or_else(no_face)
    };
    read_anchor(reader, (table, node), subject, passage)
}

fn read_given(reader: &SheetReader, table: &Table, node: Node, kind: HazardKind) -> Result<Presets, Fault> {
    let threat = kind.def();
    if threat.needs_a_tunnel && reader.spec.site.is_placer() {
        return Err(node.fault(
            format!("{kind} cannot befall a placer, which has no tunnel"),
            "Take it out, or make the site a tunnel.",
        ));
    }
    let of_any_kind =
        ["week", "kind", "name", "map", "at_ft", "open", "east_ft", "north_ft", "depth_ft", "heading_deg"];
    let is_heeded =
        |key: &str| threat.takes.contains(&if key == "passage" { "face" } else { key }) || of_any_kind.contains(&key);
    if let Some((key, node)) = table.entries().find(|(key, _)| !is_heeded(key)) {
        let takes = if threat.takes.is_empty() { "no other keys".into() } else { threat.takes.join(", ") };
        return Err(node
            .fault(format!("{key} means nothing for {kind}"), format!("Take this line out. This kind takes {takes}."))
            .in_the_form_say("Leave it empty."));
    }
    if table.get("face").is_some() {
        table.forbid("passage", "its face is given")?;
    }
    if table.get("count").is_some() {
        table.forbid("hit_dice", "their number is given already")?;
    }
    // The `kind` value can itself name the creature.
    let named =
        table.get("kind").and_then(|node| Creature::parse(node.text().ok()?)).filter(|_| kind == HazardKind::Drow);
    Ok(Presets {
        hit_dice: table.read("hit_dice", |node| node.whole(1..=10_000))?,
        creature: table.read("creature", |node| read_creature(node, &reader.spec))?.or(named),
        name: table.read("name", read_name)?.flatten().map(Label::new),
        is_drawn: table.get("map").is_some(),
        is_quiet: table.get("map").is_some()
            && ["creature", "count", "hit_dice", "outcome"].iter().all(|key| table.get(key).is_none()),
        count: table.read("count", |node| node.whole(1..=limits::BAND))?,
        face: table.read("face", |node| face(node, reader.spec.face_count()))?,
        passage: table.read("passage", |node| reader.names.find(node, &[]))?,
        won: table.read("outcome", Node::name)?.map(|outcome: GivenOutcome| outcome == GivenOutcome::Won),
        head_ft: table.read("head_ft", |node| node.number(0.0..=10_000.0))?,
        cu_ft: table.read("cu_ft", |node| node.number(0.0..=1e9))?,
        ..Presets::default()
    })
}

/// Reads a name, accepting only the values that pass `allowed`.
fn read_among<T: Named>(node: Node, allowed: impl Fn(T) -> bool) -> Result<T, Fault> {
    let typed = node.text().unwrap_or_default();
    T::parse(typed).filter(|value| allowed(*value)).ok_or_else(|| {
        node.wrong(suggest(
            typed,
            &T::ALL.iter().filter(|value| allowed(**value)).map(|value| value.name()).collect::<Vec<_>>(),
        ))
    })
}

fn read_lair_kind(node: Node) -> Result<HazardKind, Fault> {
    read_among(node, |kind: HazardKind| kind.def().in_the_rock && kind != HazardKind::Breach)
}
