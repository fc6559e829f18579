//! A sheet that is being filled in. What a person wrote in it, comments and all, stays as he wrote it.

use crate::document::{Node, Source, key_of};
use crate::figures::{Unit, could_be_one_figure, is_one_figure, split_a_list};
use crate::keys::{DIGS, Key, KeyKind, LAIRS, LEGS, NEEDED, PASSAGES, Section, TOP, WORKINGS, pages, top_level};
use crate::{Fault, places};
use shiftboss_rules::exploring::DungeonKind;
use std::ops::Range;
use std::path::{Path, PathBuf};
use toml_edit::{Array, ArrayOfTables, DocumentMut, InlineTable, Item, Table, TableLike, Value};

#[derive(Clone, Default)]
pub struct Draft(DocumentMut);

/// A section that has been taken out of a draft, and can be put back as it was.
pub struct SetAside(&'static Section, Item);

/// A section's one table, or the `nth` of many. Legs are counted on from one passage to the next.
#[derive(Clone, Copy)]
pub struct KeyPlace(pub &'static Section, pub usize);

/// The key as this table spells it.
fn spelling(table: &dyn TableLike, name: &str) -> String {
    table.iter().map(|(typed, _)| typed).find(|typed| key_of(typed) == key_of(name)).unwrap_or(name).into()
}

fn as_typed(value: &Value) -> String {
    match value {
        Value::String(text) => text.value().clone(),
        Value::Array(items) => items.iter().map(as_typed).collect::<Vec<_>>().join(", "),
        // Only a creature's `digs` is a table, and the form shows that as a list.
        Value::InlineTable(rates) => {
            let typed = DIGS.map(|key| rates.get(&spelling(rates, key)).map(as_typed));
            let given =
                typed.iter().enumerate().filter_map(|(nth, figure)| figure.clone().or((nth < 3).then(|| "0".into())));
            given.collect::<Vec<_>>().join(", ")
        }
        other => other.clone().decorated("", "").to_string(),
    }
}

/// Parses a plain number. Anything else stays a string, for the sheet reader to accept or refuse.
fn as_figure(typed: &str) -> Value {
    typed.parse().ok().filter(|value: &Value| value.is_integer() || value.is_float()).unwrap_or_else(|| typed.into())
}

/// Parses a typed list. An ambiguous one, such as 12,500, is written as typed, so that it gets a warning.
fn as_list(typed: &str, unit: Option<Unit>) -> Value {
    let items: Value = split_a_list(typed, unit).iter().map(|item| as_figure(item)).collect();
    let is_doubtful = unit.is_some()
        && typed
            .split_once(',')
            .is_some_and(|(one, other)| could_be_one_figure(one, other) && !is_one_figure(one, other));
    format!("[{typed}]").parse().ok().filter(|_| is_doubtful).unwrap_or(items)
}

/// A copy that does not remember where it stood in its file, or its tables would be shuffled among the sheet's.
fn unplaced(table: &Table) -> Table {
    let mut copy = Table::new();
    copy.set_implicit(table.is_implicit());
    copy.set_dotted(table.is_dotted());
    for (key, item) in table {
        copy.insert(key, item.as_table().map_or_else(|| item.clone(), |inner| Item::Table(unplaced(inner))));
    }
    copy
}

/// The tables in an item, whether written as `[[tables]]`, as inline tables or as a single table.
fn tables_in(item: Option<&Item>) -> Vec<&dyn TableLike> {
    match item {
        Some(Item::ArrayOfTables(tables)) => tables.iter().map(|table| table as &dyn TableLike).collect(),
        Some(Item::Value(Value::Array(items))) => {
            items.iter().filter_map(|item| Some(item.as_inline_table()? as &dyn TableLike)).collect()
        }
        other => other.and_then(Item::as_table_like).into_iter().collect(),
    }
}

fn nth_table(item: &mut Item, nth: usize) -> Option<&mut dyn TableLike> {
    if item.is_table_like() { Some(item) } else { item.get_mut(nth) }?.as_table_like_mut()
}

fn legs_in(passage: &dyn TableLike) -> Vec<&dyn TableLike> {
    tables_in(passage.get(&spelling(passage, "legs")))
}

/// Adds an empty table to an item. Inline ones go one to a line.
fn push_a_table(item: &mut Item) {
    *item = match std::mem::take(item) {
        Item::Table(only) => Item::ArrayOfTables([only].into_iter().collect()),
        Item::Value(Value::InlineTable(only)) => Item::Value([only].into_iter().collect()),
        many @ (Item::ArrayOfTables(_) | Item::Value(Value::Array(_))) => many,
        _ => Item::Value(Array::new().into()),
    };
    if let Some(tables) = item.as_array_of_tables_mut() {
        tables.push(Table::new());
    } else if let Some(items) = item.as_array_mut() {
        items.push_formatted(Value::from(InlineTable::new()).decorated("\n    ", ""));
        items.set_trailing_comma(true);
        items.set_trailing("\n");
    }
}

/// Takes out one of the tables under a key, and the key with the last of them.
fn remove_a_table(outer: &mut dyn TableLike, key: &str, nth: usize) {
    let key = spelling(outer, key);
    match (tables_in(outer.get(&key)).len(), outer.get_mut(&key)) {
        (1, _) => _ = outer.remove(&key),
        (count, Some(Item::ArrayOfTables(tables))) if nth < count => _ = tables.remove(nth),
        (count, Some(Item::Value(Value::Array(items)))) if nth < count => _ = items.remove(nth),
        _ => {}
    }
}

impl Draft {
    pub fn read(source: &Source) -> Result<Self, Fault> {
        Node::root(source, &source.parse()?).table(&top_level())?;
        source.text.parse().map(Self).map_err(|why| Fault::new(format!("{}: {why}", source.name)))
    }

    pub fn text(&self) -> String {
        self.0.to_string().trim_start().into()
    }

    /// The first field that must be filled in and is not, in the form's words.
    pub fn lacks(&self) -> Option<String> {
        let sections = pages().into_iter().flat_map(|(_, sections)| sections);
        let mut needed = sections
            .flat_map(|section| section.keys.iter().filter(|key| key.usual == NEEDED).map(move |key| (section, key)));
        needed.find_map(|(section, key)| {
            let nth = self.each(section, key.name).iter().position(Option::is_none)?;
            Some(format!("{} {}: fill in “{}”.", section.title, nth + 1, key.label))
        })
    }

    fn item(&self, section: &Section) -> Option<&Item> {
        section.path.iter().try_fold(self.0.as_item(), |item, name| {
            item.as_table_like().and_then(|table| table.get(&spelling(table, name)))
        })
    }

    /// The item at `path`. Creates it and its parent tables if they are missing.
    fn item_mut(&mut self, path: &[&str], new: Item) -> &mut Item {
        let mut item = self.0.as_item_mut();
        for (nth, name) in path.iter().enumerate() {
            if !item.is_table_like() {
                *item = Item::Table(Table::new());
            }
            let table = item.as_table_like_mut().expect("it has just been made one");
            let name = spelling(table, name);
            if !table.contains_key(&name) {
                table.insert(&name, if nth + 1 == path.len() { new.clone() } else { Item::Table(Table::new()) });
            }
            item = table.get_mut(&name).expect("it has just been put there");
        }
        item
    }

    fn tables(&self, section: &Section) -> Vec<&dyn TableLike> {
        if section.path == LEGS.path {
            return self.tables(&PASSAGES).into_iter().flat_map(legs_in).collect();
        }
        tables_in(self.item(section))
    }

    /// The places of this passage's legs.
    pub fn legs_of(&self, passage: usize) -> Range<usize> {
        let counts: Vec<_> =
            self.tables(&PASSAGES).into_iter().take(passage + 1).map(|table| legs_in(table).len()).collect();
        counts.iter().take(passage).sum()..counts.iter().sum()
    }

    /// The passage that has this leg, and the leg's place in it.
    fn passage_of_a_leg(&mut self, mut leg: usize) -> Option<(&mut dyn TableLike, usize)> {
        let has_it = |table: &dyn TableLike| leg.checked_sub(legs_in(table).len()).map(|rest| leg = rest).is_none();
        let passage = self.tables(&PASSAGES).into_iter().position(has_it)?;
        Some((self.table_mut(KeyPlace(&PASSAGES, passage))?, leg))
    }

    /// A section that does not repeat is made if it is missing.
    fn table_mut(&mut self, KeyPlace(section, nth): KeyPlace) -> Option<&mut dyn TableLike> {
        if section.path != LEGS.path {
            return nth_table(self.item_mut(section.path, Item::Table(Table::new())), nth);
        }
        let (passage, leg) = self.passage_of_a_leg(nth)?;
        nth_table(passage.get_mut(&spelling(passage, "legs"))?, leg)
    }

    /// Adds an empty leg to the end of a passage, and returns its place.
    pub fn add_a_leg(&mut self, passage: usize) -> KeyPlace {
        let place = KeyPlace(&LEGS, self.legs_of(passage).end);
        if let Some(table) = self.table_mut(KeyPlace(&PASSAGES, passage)) {
            push_a_table(table.entry(&spelling(table, "legs")).or_insert(Item::Value(Array::new().into())));
        }
        place
    }

    pub fn count(&self, section: &Section) -> usize {
        self.tables(section).len()
    }

    pub fn get(&self, KeyPlace(section, nth): KeyPlace, key: &str) -> Option<String> {
        let table = *self.tables(section).get(nth)?;
        table.get(&spelling(table, key))?.as_value().map(as_typed)
    }

    /// A key's value in each of a section's tables.
    pub fn each(&self, section: &Section, key: &str) -> Vec<Option<String>> {
        self.tables(section)
            .into_iter()
            .map(|table| table.get(&spelling(table, key))?.as_value().map(as_typed))
            .collect()
    }

    /// Sets a key, or removes it if `typed` is `None`. A list has commas between its items.
    pub fn set(&mut self, KeyPlace(section, nth): KeyPlace, key: &Key, typed: Option<&str>) {
        if typed.is_none() && self.get(KeyPlace(section, nth), key.name).is_none() {
            return;
        }
        let Some(table) = self.table_mut(KeyPlace(section, nth)) else { return };
        let name = spelling(table, key.name);
        let Some(typed) = typed.map(str::trim) else {
            table.remove(&name);
            // An empty `[workings]` is kept, since it means that the shaft is down.
            if table.is_empty() && !section.repeats && section.path != WORKINGS.path {
                self.remove(KeyPlace(section, 0));
            }
            return;
        };
        let mut value = match key.kind {
            KeyKind::Words | KeyKind::PassageName | KeyKind::Race | KeyKind::Creature | KeyKind::Map => typed.into(),
            KeyKind::Flag => (typed == "true").into(),
            KeyKind::Figure | KeyKind::OneOf(_) => as_figure(typed),
            _ => as_list(typed, Unit::of(key.name)),
        };
        match table.get_mut(&name).and_then(Item::as_value_mut) {
            Some(old) => {
                value.decor_mut().clone_from(old.decor());
                *old = value;
            }
            None => {
                table.insert(&name, Item::Value(value));
                // Reformats an inline table, or the new key would follow the space before its closing brace.
                if section.path.len() > 1 {
                    table.fmt();
                }
            }
        }
    }

    /// Adds an empty table, and returns its place. For a leg, use [`Self::add_a_leg`].
    pub fn add(&mut self, section: &'static Section) -> KeyPlace {
        let nth = self.count(section);
        let new = match (section.repeats, section.path.len()) {
            (false, _) => Item::Table(Table::new()),
            (true, 1) => Item::ArrayOfTables(ArrayOfTables::new()),
            (true, _) => Item::Value(Array::new().into()),
        };
        let item = self.item_mut(section.path, new);
        if !section.repeats {
            return KeyPlace(section, 0);
        }
        push_a_table(item);
        KeyPlace(section, nth)
    }

    pub fn remove(&mut self, KeyPlace(section, nth): KeyPlace) {
        let Some((name, outer)) = section.path.split_last().filter(|_| self.count(section) > 0) else { return };
        let outer = match section.path == LEGS.path {
            true => self.passage_of_a_leg(nth),
            false => self.item_mut(outer, Item::None).as_table_like_mut().map(|table| (table, nth)),
        };
        outer.into_iter().for_each(|(table, nth)| remove_a_table(table, name, nth));
    }

    pub fn set_aside(&mut self, section: &'static Section) -> Option<SetAside> {
        let item = self.item(section)?.clone();
        self.remove(KeyPlace(section, 0));
        Some(SetAside(section, item))
    }

    pub fn put_back(&mut self, SetAside(section, item): SetAside) {
        *self.item_mut(section.path, Item::Table(Table::new())) = item;
    }

    pub fn holds_its_rules(&self) -> bool {
        self.0.get(&spelling(self.0.as_table(), "rules")).is_some_and(Item::is_table_like)
    }

    /// The path of the rules file that the sheet names, given the sheet's folder.
    pub fn rules_file(&self, folder: Option<&Path>) -> Option<PathBuf> {
        let named = self.get(KeyPlace(&TOP, 0), "rules").filter(|_| !self.holds_its_rules())?;
        Some(folder.unwrap_or(Path::new("")).join(named.trim()))
    }

    /// Embeds a rules file's tables, replacing any house rules that the sheet had or named.
    pub fn hold_rules(&mut self, rules: &Source) -> Result<(), Fault> {
        let file: DocumentMut = rules.text.parse().map_err(|why| Fault::new(format!("{}: {why}", rules.name)))?;
        let name = spelling(self.0.as_table(), "rules");
        self.0.remove(&name);
        if !file.is_empty() {
            let mut table = unplaced(file.as_table());
            table.set_implicit(true);
            self.0.insert("rules", Item::Table(table));
        }
        Ok(())
    }

    /// Puts in the place of each map's file name the map itself. One that cannot be read is left, for the reader to refuse.
    pub fn hold_maps(&mut self, folder: Option<&Path>) {
        for (nth, map) in self.each(&LAIRS, "map").into_iter().enumerate() {
            let named = map.filter(|map| !map.starts_with(places::PACKED));
            if let Some(imported) = named.and_then(|map| places::named_by(map.trim(), folder, DungeonKind::Tomb).ok()) {
                self.put(KeyPlace(&LAIRS, nth), "map", places::packed(&imported.dungeon));
            }
        }
    }

    /// Sets a key by its name.
    pub fn put(&mut self, place: KeyPlace, name: &str, typed: impl ToString) {
        let key = place.0.keys.iter().find(|key| key.name == name).expect("the section has this key");
        self.set(place, key, Some(typed.to_string()).filter(|typed| !typed.is_empty()).as_deref());
    }
}
