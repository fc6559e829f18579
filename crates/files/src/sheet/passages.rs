//! A sheet's `[[passages]]`.

use super::workings::{read_length, read_sets};
use super::{SheetReader, read_name};
use crate::document::{Node, Table};
use crate::{Fault, keys};
use shiftboss_game::orders::{Destination, Leg};
use shiftboss_game::setup::{GivenOutset, GivenPassage, Subject, naming};
use shiftboss_game::views::PassageId;
use shiftboss_rules::digging::{CrossSection, HEIGHT_FT, WIDTH_FT};
use shiftboss_rules::limits;
use shiftboss_rules::named::{plain, suggest};
use std::collections::BTreeMap;

/// No more names than this are listed in a message.
const MOST_SUGGESTED: usize = 12;

/// The names of a sheet's passages, in the order of their ids.
#[derive(Default)]
pub(super) struct PassageNames {
    names: Vec<String>,
    ids: BTreeMap<String, PassageId>,
}

impl PassageNames {
    /// Returns whether the name was free.
    fn add(&mut self, name: String) -> bool {
        let (key, id) = (naming::key_of(&name), PassageId(self.names.len() as u32));
        self.names.push(name);
        key != naming::SURFACE && self.ids.insert(key, id).is_none()
    }

    pub(super) fn find(&self, node: Node, or_else: &[&str]) -> Result<PassageId, Fault> {
        let typed = node.text()?;
        self.ids.get(&naming::key_of(typed)).copied().ok_or_else(|| {
            let mut names: Vec<_> = self.names.iter().map(String::as_str).chain(or_else.iter().copied()).collect();
            if names.len() > MOST_SUGGESTED {
                let brief = plain(&typed[..typed.floor_char_boundary(limits::NAME_CHARS)]);
                names.sort_by_cached_key(|name| strsim::damerau_levenshtein(&plain(name), &brief));
                names.truncate(MOST_SUGGESTED);
            }
            node.wrong(suggest(typed, &names))
        })
    }

    /// None is the surface.
    fn find_or_surface(&self, node: Node) -> Result<Option<PassageId>, Fault> {
        let is_the_surface = naming::key_of(node.text()?) == naming::SURFACE;
        if is_the_surface { Ok(None) } else { self.find(node, &[naming::SURFACE]).map(Some) }
    }
}

pub(super) fn read_passages(reader: &mut SheetReader, sheet: &Table) -> Result<(), Fault> {
    if reader.spec.site.is_placer() {
        return sheet.forbid("passages", "a placer has no tunnel");
    }
    if reader.spec.has_a_shaft() {
        [naming::SHAFT.into(), naming::drift_name(1), naming::drift_name(2)]
            .into_iter()
            .for_each(|name| _ = reader.names.add(name));
    }
    let mut tables = Vec::new();
    for node in sheet.list("passages") {
        let table = node.table(&keys::PASSAGES.names())?;
        let no_name = || {
            node.fault("this passage has no name", "Add a line such as name = \"North gallery\".")
                .in_the_form_say("Fill it in.")
        };
        let name = table
            .read("name", read_name)?
            .flatten()
            .filter(|name| !naming::key_of(name).is_empty())
            .ok_or_else(no_name)?;
        if reader.names.names.len() >= limits::PASSAGES {
            return Err(node.fault(format!("{name} is one passage too many"), "A mine can have at most 2,000."));
        }
        let at_its_name = table.get("name").unwrap_or(node);
        if !reader.names.add(name.clone()) {
            return Err(
                at_its_name.fault(format!("the name \"{name}\" is taken"), "Give each passage a name of its own.")
            );
        }
        reader.places.insert(Subject::Passage(tables.len()), at_its_name.span());
        tables.push((name, table, at_its_name));
    }
    for (name, table, node) in tables {
        let passage = read_passage(name.clone(), &table, node, &reader.names).map_err(|fault| fault.about(&name))?;
        reader.spec.passages.push(passage);
    }
    Ok(())
}

fn read_passage(name: String, table: &Table, node: Node, names: &PassageNames) -> Result<GivenPassage, Fault> {
    let from = table.get("from").ok_or_else(|| {
        node.fault("it does not say where it sets out from", "Add a line such as from = \"drift 1\".")
            .in_the_form_say("Fill in From.")
    })?;
    let far = f64::from(limits::WORKINGS_FT);
    let [east, north] = ["east_ft", "north_ft"].map(|key| table.read(key, |node| node.number(-far..=far)));
    let from = match (names.find_or_surface(from)?, east?, north?) {
        (Some(parent), ..) => {
            ["east_ft", "north_ft"]
                .iter()
                .try_for_each(|key| table.forbid(key, "it does not set out from the surface"))?;
            GivenOutset::Off(parent, table.read("at_ft", read_length)?)
        }
        (None, east, north) => {
            table.forbid("at_ft", "it sets out from the surface")?;
            GivenOutset::Surface(east.or(north).map(|_| [east, north].map(Option::unwrap_or_default)))
        }
    };
    let to = match table.read("to", |node| names.find_or_surface(node))? {
        Some(Some(target)) => Some(Destination::Join(target, table.read("to_ft", read_length)?)),
        other => {
            table.forbid("to_ft", "it does not go on to another passage")?;
            other.map(|_| Destination::Surface)
        }
    };
    let usual = CrossSection::default();
    let size = CrossSection {
        width_ft: table.read("width_ft", |node| node.number(WIDTH_FT))?.unwrap_or(usual.width_ft),
        height_ft: table.read("height_ft", |node| node.number(HEIGHT_FT))?.unwrap_or(usual.height_ft),
    };
    let dug = table.read("dug_ft", |node| match node.text() {
        Ok(text) if plain(text) == "all" => Ok(None),
        _ => read_length(node).map(Some).map_err(|_| node.wrong("Give a length from 0 to 500,000, or \"all\".")),
    })?;
    Ok(GivenPassage {
        name,
        from,
        legs: table.list("legs").into_iter().map(read_leg).collect::<Result<_, _>>()?,
        to,
        size,
        dug: dug.flatten(),
        sets: table.read("sets", read_sets)?.unwrap_or(Some(0)),
        on_vein: table.is_set("on_vein")?,
        used_as: table.read("use", Node::name)?,
    })
}

fn read_leg(node: Node) -> Result<Leg, Fault> {
    let leg = node.table(&keys::LEGS.names())?;
    Ok(Leg {
        length: leg
            .read("length_ft", read_length)?
            .ok_or_else(|| node.fault("this leg has no length", "Add length_ft."))?,
        heading_deg: leg.read("heading_deg", |node| node.number(-360.0..=360.0))?,
        slope_deg: leg.read("slope_deg", |node| node.number(-90.0..=90.0))?.unwrap_or(0.0),
    })
}
