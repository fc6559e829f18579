//! The mine sheet: a TOML file in which every key is optional.

mod belongings;
mod calendar;
mod creatures;
mod crew;
pub mod draft;
pub mod drawn;
mod events;
mod find;
mod fixtures;
mod land;
mod magic;
mod party;
mod passages;
mod play;
mod rock;
mod workings;

use super::document::{Node, Source, Table};
use super::{Fault, Overrides, fresh_seed, house_rules};
use crate::keys;
use crate::sheet::belongings::read_belongings;
use crate::sheet::crew::read_crew;
use crate::sheet::events::read_events_and_pockets;
use crate::sheet::find::read_site_and_find;
use crate::sheet::land::read_land;
use crate::sheet::play::read_play;
use crate::sheet::workings::read_workings;
use shiftboss_game::Game;
use shiftboss_game::setup::{DrawnPlaces, MineSpec, Subject, naming};
use shiftboss_rules::interned::Interned;
use shiftboss_rules::own_creatures::OwnCreature;
use shiftboss_rules::units::Gp;
use shiftboss_rules::{Rules, limits};
use std::collections::BTreeMap;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Arc;

impl<'a> Table<'a> {
    fn section(&self, section: &keys::Section) -> Result<Table<'a>, Fault> {
        self.table(section.path[0], &section.names())
    }
}

/// A sheet being read.
#[derive(Default)]
struct SheetReader {
    spec: MineSpec,
    names: passages::PassageNames,
    /// Where the files that it names are looked for.
    folder: Option<PathBuf>,
    maps: DrawnPlaces,
    /// Each subject's span in the file, for reporting a contradiction that is found after rolling.
    places: BTreeMap<Subject, Range<usize>>,
}

/// Starts a game from a sheet. A rules file that it names is looked for in `folder`.
pub fn found(source: &Source, folder: Option<&Path>, overrides: &Overrides) -> Result<Game, Fault> {
    found_with(source, (overrides.seed, folder), |sheet| overrides.rules_over(read_rules(sheet, folder)?))
}

/// Warnings about legal but unlikely values, in a sheet and in the rules file that it names, and what its maps have that is not used.
pub fn doubts(source: &Source, folder: Option<&Path>) -> Vec<Fault> {
    let rules = draft::Draft::read(source).ok().and_then(|draft| Source::read(&draft.rules_file(folder)?).ok());
    [source]
        .into_iter()
        .chain(&rules)
        .flat_map(super::doubts::of)
        .chain(events::unused_of_the_maps(source, folder))
        .collect()
}

/// The rules that a sheet holds or names, whatever is wrong with the rest of it.
pub fn rules_of(source: &Source, folder: Option<&Path>) -> Result<Arc<Rules>, Fault> {
    read_rules(&Node::root(source, &source.parse()?).table(&keys::top_level())?, folder)
}

/// The creatures that a sheet makes up, as far as they can be read, whatever is wrong with the rest of it.
pub fn creatures_of(source: &Source) -> Vec<Interned<OwnCreature>> {
    let mut reader = SheetReader::default();
    if let Ok(document) = source.parse()
        && let Ok(sheet) = Node::root(source, &document).table(&keys::top_level())
    {
        _ = creatures::read_creatures(&mut reader, &sheet);
    }
    reader.spec.creatures
}

/// For the program's own sheets, under rules that have been read already.
pub fn found_under(rules: &Arc<Rules>, text: String, seed: u64) -> Result<Game, Fault> {
    found_with(&Source { name: "a built-in sheet".into(), text }, (Some(seed), None), |_| Ok(rules.clone()))
}

fn found_with(
    source: &Source,
    seed_and_folder: (Option<u64>, Option<&Path>),
    rules: impl Fn(&Table) -> Result<Arc<Rules>, Fault>,
) -> Result<Game, Fault> {
    source.read_with(|source, root| read_and_found(source, root, seed_and_folder, &rules))
}

fn read_and_found(
    source: &Source,
    root: Node,
    (given_seed, folder): (Option<u64>, Option<&Path>),
    rules: impl Fn(&Table) -> Result<Arc<Rules>, Fault>,
) -> Result<Game, Fault> {
    let sheet = root.table(&keys::top_level())?;
    let mut reading = SheetReader { folder: folder.map(Path::to_owned), ..SheetReader::default() };
    reading.spec.name = sheet.read("name", read_name)?.flatten();
    reading.spec.purse = sheet.read("purse_gp", read_gp)?;
    read_site_and_find(&mut reading, &sheet)?;
    read_workings(&mut reading, &sheet)?;
    passages::read_passages(&mut reading, &sheet)?;
    fixtures::read_fixtures(&mut reading, &sheet)?;
    rock::read_strata_and_veins(&mut reading, &sheet)?;
    creatures::read_creatures(&mut reading, &sheet)?;
    party::read_party(&mut reading, &sheet)?;
    read_crew(&mut reading, &sheet)?;
    read_land(&mut reading, &sheet)?;
    read_belongings(&mut reading, &sheet)?;
    read_play(&mut reading, &sheet)?;
    reading.spec.options.calendar = calendar::read_calendar(&sheet)?;
    read_events_and_pockets(&mut reading, &sheet)?;
    let seed = sheet.read("seed", read_seed)?;
    let rules = rules(&sheet)?;
    magic::read_magic(&mut reading, &sheet, &rules)?;
    Game::found_with_places(&reading.spec, reading.maps, given_seed.or(seed).unwrap_or_else(fresh_seed), rules).map_err(
        |contradiction| {
            let place = reading.places.get(&contradiction.about).cloned().unwrap_or_default();
            source.fault(place, contradiction.what).remedy(contradiction.remedy)
        },
    )
}

fn read_seed(node: Node) -> Result<u64, Fault> {
    node.text().ok().and_then(|digits| digits.parse().ok()).ok_or_else(|| node.wrong("Give a whole number, 0 or more."))
}

fn read_gp(node: Node) -> Result<Gp, Fault> {
    node.number(0.0..=limits::PURSE_GP).map(Gp::new)
}

fn read_rules(sheet: &Table, folder: Option<&Path>) -> Result<Arc<Rules>, Fault> {
    let Some(node) = sheet.get("rules") else { return Ok(Rules::built_in()) };
    if node.is_table() {
        return house_rules::lay_table_over(node, &Rules::built_in());
    }
    let path = folder.unwrap_or(Path::new("")).join(node.text()?);
    if !super::store::is_file(&path) {
        return Err(node.fault(
            format!("there is no rules file {}", path.display()),
            "Put it beside the sheet, or leave this out.",
        ));
    }
    house_rules::read(&path, &Rules::built_in())
}

/// A name on one line. An empty one is as good as none.
fn read_name(node: Node) -> Result<Option<String>, Fault> {
    let name = naming::on_one_line(node.text()?);
    if name.chars().count() > limits::NAME_CHARS {
        return Err(node.wrong(format!("A name can have at most {} characters.", limits::NAME_CHARS)));
    }
    Ok(Some(name).filter(|name| !name.is_empty()))
}

fn lacks(node: Node, key: &str, example: &str) -> Fault {
    node.fault(format!("this has no {key}"), format!("Add a line such as {key} = {example}."))
        .in_the_form_say("Fill it in.")
}
