//! What a sheet has in store: `[[events]]`, and the `[[water]]` and `[[lairs]]` that lie in the rock.

use super::rock::read_anchor;
use super::{SheetReader, lacks};
use crate::document::{Node, Table};
use crate::keys::GivenOutcome;
use crate::sheet::crew::face;
use crate::{Fault, keys};
use shiftboss_game::setup::Subject;
use shiftboss_game::views::{
    Anchor, FaceId, HazardKind, Landmark, MOST_POCKETS, Pocket, Presets, ScriptedEvent, Setting,
};
use shiftboss_rules::fight::Creature;
use shiftboss_rules::limits;
use shiftboss_rules::named::{Named, suggest};

/// The most events in one week, since each is an incident with its own notice.
const MOST_IN_A_WEEK: usize = 20;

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
        if *in_each_week.entry(week).and_modify(|events| *events += 1).or_insert(1) > MOST_IN_A_WEEK {
            return Err(node.fault(
                format!("week {week} has too many events"),
                format!("A week can have at most {MOST_IN_A_WEEK}."),
            ));
        }
        reader.spec.events.push(ScriptedEvent { week, kind, presets: given });
    }
    for node in sheet.list("water") {
        read_pocket(reader, &node.table(&keys::WATER.names())?, node, HazardKind::Breach)?;
    }
    for node in sheet.list("lairs") {
        let lair = node.table(&keys::LAIRS.names())?;
        let kind = lair.read("kind", read_lair_kind)?.unwrap_or(HazardKind::Lair);
        if lair.is_set("open")? {
            read_opening(reader, &lair, node, kind)?
        } else {
            read_pocket(reader, &lair, node, kind)?
        }
    }
    Ok(())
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
    reader.spec.openings.push(Landmark::at(anchor.along.ok_or_else(off_a_passage)?, Setting::of(kind)));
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
    let of_any_kind = ["week", "kind", "at_ft", "open", "east_ft", "north_ft", "depth_ft", "heading_deg"];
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
        creature: table.read("creature", read_creature)?.or(named),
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

fn read_creature(node: Node) -> Result<Creature, Fault> {
    read_among(node, |creature: Creature| !creature.is_on_the_payroll())
}

fn read_lair_kind(node: Node) -> Result<HazardKind, Fault> {
    read_among(node, |kind: HazardKind| kind.def().in_the_rock && kind != HazardKind::Breach)
}
