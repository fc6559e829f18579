//! What a sheet has in store: `[[events]]`, and the `[[water]]` and `[[lairs]]` that lie in the rock.

use super::{Reading, keys};
use crate::files::Fault;
use crate::files::document::{Node, Table};
use crate::rules::exploring::DungeonKind;
use crate::rules::fight::Creature;
use crate::rules::limits;
use crate::rules::named::{Named, named, suggest};
use crate::rules::units::Feet;
use crate::sim::founding::Subject;
use crate::sim::hazards::{EventKind, Given, Hidden, Landmark, Pocket, ScriptedEvent};
use crate::sim::workings::{Face, Spot};

/// Each is an incident with a notice of its own.
const MOST_IN_A_WEEK: usize = 20;

named! {
    Outcome { Won = "won" | "win", Lost = "lost" | "lose" }
}

fn lacks(node: Node, key: &str, example: &str) -> Fault {
    node.fault(format!("this has no {key}"), format!("Add a line such as {key} = {example}."))
        .in_the_form_say("Fill it in.")
}

impl Reading {
    pub(super) fn read_events_and_pockets(&mut self, sheet: &Table) -> Result<(), Fault> {
        let mut in_each_week = std::collections::BTreeMap::<_, usize>::new();
        for node in sheet.list("events") {
            let event = node.table(&keys::EVENTS.names())?;
            let week =
                event.read("week", |node| node.whole(1..=limits::WEEKS))?.ok_or_else(|| lacks(node, "week", "2"))?;
            let kind = event.read("kind", Node::name)?.ok_or_else(|| lacks(node, "kind", "\"earthquake\""))?;
            let given = self.read_given(&event, node, kind)?;
            if kind == EventKind::Burrowers && given.hit_dice.is_none() && given.count.is_none() {
                return Err(lacks(node, "hit_dice", "8"));
            }
            if *in_each_week.entry(week).and_modify(|events| *events += 1).or_insert(1) > MOST_IN_A_WEEK {
                return Err(node.fault(
                    format!("week {week} has too many events"),
                    format!("A week can have at most {MOST_IN_A_WEEK}."),
                ));
            }
            self.prospectus.events.push(ScriptedEvent { week, kind, given });
        }
        for node in sheet.list("water") {
            self.read_pocket(&node.table(&keys::WATER.names())?, node, EventKind::Breach)?;
        }
        for node in sheet.list("lairs") {
            let lair = node.table(&keys::LAIRS.names())?;
            let kind = lair.read("kind", read_lair_kind)?.unwrap_or(EventKind::Lair);
            if lair.is_set("open")? {
                self.read_opening(&lair, node, kind)?
            } else {
                self.read_pocket(&lair, node, kind)?
            }
        }
        Ok(())
    }

    fn read_opening(&mut self, table: &Table, node: Node, hazard: EventKind) -> Result<(), Fault> {
        let Some(kind) = DungeonKind::met_as(hazard) else {
            return Err(node.fault(format!("a {hazard} cannot be explored"), "Let it be shut, or give another kind."));
        };
        for key in ["creature", "count", "hit_dice", "outcome"] {
            table.forbid(key, "nothing comes out of a place that lies open already")?;
        }
        let passage = self.read_given(table, node, hazard)?.face.unwrap_or(Face::One).drift();
        let at = self.read_its_place(table, node, Subject::Opening(self.prospectus.openings.len()))?;
        self.prospectus.openings.push(Landmark::at(Spot { passage, at }, kind.setting()));
        Ok(())
    }

    fn read_pocket(&mut self, table: &Table, node: Node, kind: EventKind) -> Result<(), Fault> {
        let given = self.read_given(table, node, kind)?;
        let at = self.read_its_place(table, node, Subject::Pocket(self.prospectus.pockets.len()))?;
        self.prospectus.pockets.push(Pocket { kind, face: given.face.unwrap_or(Face::One), at, given, incident: None });
        Ok(())
    }

    fn read_its_place(&mut self, table: &Table, node: Node, subject: Subject) -> Result<Feet, Fault> {
        let at = table.get("at_ft").ok_or_else(|| lacks(node, "at_ft", "120"))?;
        if self.prospectus.pockets.len() + self.prospectus.openings.len() >= Hidden::MOST_POCKETS {
            return Err(node.fault(
                "there is too much in the rock",
                format!("A mine can have at most {} bodies of water and lairs.", Hidden::MOST_POCKETS),
            ));
        }
        self.places.insert(subject, at.span());
        at.number(0.0..=limits::WORKINGS_FT.into()).map(Feet::new)
    }

    fn read_given(&self, table: &Table, node: Node, kind: EventKind) -> Result<Given, Fault> {
        let threat = kind.threat();
        if threat.needs_a_tunnel && self.prospectus.site.is_placer() {
            return Err(node.fault(
                format!("{kind} cannot befall a placer, which has no tunnel"),
                "Take it out, or make the site a tunnel.",
            ));
        }
        let is_heeded = |key: &str| threat.takes.contains(&key) || ["week", "kind", "at_ft", "open"].contains(&key);
        if let Some((key, node)) = table.entries().find(|(key, _)| !is_heeded(key)) {
            let takes = if threat.takes.is_empty() { "no other keys".into() } else { threat.takes.join(", ") };
            return Err(node
                .fault(
                    format!("{key} means nothing for {kind}"),
                    format!("Take this line out. This kind takes {takes}."),
                )
                .in_the_form_say("Leave it empty."));
        }
        if table.get("count").is_some() {
            table.forbid("hit_dice", "their number is given already")?;
        }
        // The kind's own word can name the creature.
        let named =
            table.get("kind").and_then(|node| Creature::parse(node.text().ok()?)).filter(|_| kind == EventKind::Drow);
        Ok(Given {
            hit_dice: table.read("hit_dice", |node| node.whole(1..=10_000))?,
            creature: table.read("creature", read_creature)?.or(named),
            count: table.read("count", |node| node.whole(1..=limits::BAND))?,
            face: table.read("face", Node::name)?,
            won: table.read("outcome", Node::name)?.map(|outcome: Outcome| outcome == Outcome::Won),
            head_ft: table.read("head_ft", |node| node.number(0.0..=10_000.0))?,
            cu_ft: table.read("cu_ft", |node| node.number(0.0..=1e9))?,
            ..Given::default()
        })
    }
}

/// One of some of a set of names.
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

fn read_lair_kind(node: Node) -> Result<EventKind, Fault> {
    read_among(node, |kind: EventKind| kind.threat().in_the_rock && kind != EventKind::Breach)
}
