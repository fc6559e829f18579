//! TOML as people type it. Every value knows its line, and keys and names ignore case and spacing.

use super::figures::{self, Misread, Unit};
use super::{Fault, mending};
use shiftboss_rules::named::{self, Named, plain, suggest};
use shiftboss_rules::words::figure;
use std::fmt;
use std::ops::{Range, RangeInclusive};
use toml::Spanned;
use toml::de::{DeTable, DeValue};

/// A file's text, and what to call it in a message.
#[derive(Clone, Debug)]
pub struct Source {
    pub name: String,
    pub text: String,
}

impl Source {
    pub(super) fn parse(&self) -> Result<Spanned<DeValue<'_>>, Fault> {
        let table = DeTable::parse(&self.text).map_err(|error| {
            let span = error.span().unwrap_or_default();
            let remedy = mending::remedy(&self.text[self.line_at(span.start)], error.message());
            self.fault(span, error.message()).remedy(remedy)
        })?;
        Ok(Spanned::new(table.span(), DeValue::Table(table.into_inner())))
    }
}

/// One value in a file.
#[derive(Clone, Copy)]
pub struct Node<'a> {
    source: &'a Source,
    /// The key of the table that holds it.
    within: &'a str,
    key: &'a str,
    value: &'a Spanned<DeValue<'a>>,
}

/// A table whose keys are all known ones.
#[derive(Default)]
pub struct Table<'a>(Vec<(&'a str, Node<'a>)>);

impl<'a> Table<'a> {
    pub fn get(&self, key: &str) -> Option<Node<'a>> {
        self.entries().find(|(known, _)| *known == key).map(|(_, node)| node)
    }

    pub fn entries(&self) -> impl Iterator<Item = (&'a str, Node<'a>)> {
        self.0.iter().copied()
    }

    pub fn read<T>(&self, key: &str, read: impl FnOnce(Node<'a>) -> Result<T, Fault>) -> Result<Option<T>, Fault> {
        self.get(key).map(read).transpose()
    }

    /// The table under this key, which is empty if it was left out.
    pub fn table(&self, key: &str, keys: &[&'a str]) -> Result<Self, Fault> {
        Ok(self.read(key, |node| node.table(keys))?.unwrap_or_default())
    }

    pub fn list(&self, key: &str) -> Vec<Node<'a>> {
        self.get(key).map(Node::list).unwrap_or_default()
    }

    /// A flag that is off unless it is given.
    pub fn is_set(&self, key: &str) -> Result<bool, Fault> {
        Ok(self.read(key, Node::flag)?.unwrap_or(false))
    }

    /// A count that is 0 unless it is given.
    pub fn count(&self, key: &str, most: u32) -> Result<u32, Fault> {
        Ok(self.read(key, |node| node.whole(0..=most))?.unwrap_or(0))
    }

    /// Refuses a key that cannot go with something else on the sheet.
    pub fn forbid(&self, key: &str, because: &str) -> Result<(), Fault> {
        self.get(key).map_or(Ok(()), |node| {
            Err(node.fault(format!("{key} cannot be given: {because}"), "Take out one of the two."))
        })
    }
}

impl<'a> Node<'a> {
    pub fn root(source: &'a Source, value: &'a Spanned<DeValue<'a>>) -> Self {
        Self { source, within: "", key: "", value }
    }

    pub fn key(self) -> &'a str {
        self.key
    }

    pub fn typed(self) -> &'a str {
        self.source.text.get(self.span()).unwrap_or_default()
    }

    pub fn span(self) -> Range<usize> {
        self.value.span()
    }

    pub fn fault(self, what: impl fmt::Display, remedy: impl Into<String>) -> Fault {
        self.source.fault(self.span(), what).remedy(remedy).of_the_key(self.within, self.key)
    }

    /// Refuses this value, quoting it as it was typed.
    pub fn wrong(self, remedy: impl Into<String>) -> Fault {
        let typed = self.typed();
        let brief = typed.lines().next().unwrap_or_default();
        let brief = &brief[..brief.floor_char_boundary(60)];
        self.fault(
            format!("{} cannot be {brief}{}", self.key, if brief.len() < typed.len() { "…" } else { "" }),
            remedy,
        )
    }

    pub fn is_list(self) -> bool {
        self.value.get_ref().is_array()
    }

    pub fn is_table(self) -> bool {
        self.value.get_ref().is_table()
    }

    /// What a table holds, under whatever keys were typed.
    pub fn entries(self) -> Vec<Self> {
        let entries = self.value.get_ref().as_table().into_iter().flatten();
        entries.map(|(typed, value)| Self { within: self.key, key: typed.get_ref(), value, ..self }).collect()
    }

    pub fn table(self, keys: &[&'a str]) -> Result<Table<'a>, Fault> {
        let DeValue::Table(entries) = self.value.get_ref() else {
            return Err(self.wrong(format!(
                "It is a table, such as [{}], with the keys: {}.",
                self.key,
                keys.join(", ")
            )));
        };
        let mut table = Table::default();
        let mut entries: Vec<_> = entries.iter().collect();
        entries.sort_by_key(|(typed, _)| typed.span().start);
        for (typed, value) in entries {
            let plain_key = key_of(typed.get_ref());
            let fault = |what| self.source.fault(typed.span(), what);
            let Some(&key) = keys.iter().find(|key| key_of(key) == plain_key) else {
                let brief = &typed.get_ref()[..typed.get_ref().floor_char_boundary(60)];
                let place =
                    if self.key.is_empty() { "at the top of the file".into() } else { format!("of [{}]", self.key) };
                return Err(fault(format!("\"{brief}\" is not a key {place}")).remedy(suggest(typed.get_ref(), keys)));
            };
            if table.get(key).is_some() {
                return Err(fault(format!("{key} is given twice"))
                    .remedy("Give it once, and spell it the same way throughout."));
            }
            table.0.push((key, Self { within: self.key, key, value, ..self }));
        }
        Ok(table)
    }

    /// The items of a list. A single value is a list of one.
    pub fn list(self) -> Vec<Self> {
        match self.value.get_ref() {
            DeValue::Array(items) => items.iter().map(|value| Self { value, ..self }).collect(),
            _ => vec![self],
        }
    }

    /// Words, or a whole number as its digits.
    pub fn text(self) -> Result<&'a str, Fault> {
        match self.value.get_ref() {
            DeValue::String(text) => Ok(text.trim()),
            DeValue::Integer(integer) if integer.radix() == 10 => Ok(integer.as_str()),
            _ => Err(self.wrong("Put it in quotes.")),
        }
    }

    pub fn name<T: Named>(self) -> Result<T, Fault> {
        named::read(self.text().unwrap_or_default()).map_err(|remedy| self.wrong(remedy))
    }

    pub fn flag(self) -> Result<bool, Fault> {
        match (self.value.get_ref().as_bool(), plain(self.text().unwrap_or_default()).as_str()) {
            (Some(flag), _) => Ok(flag),
            (_, "true" | "yes") => Ok(true),
            (_, "false" | "no") => Ok(false),
            _ => Err(self.wrong("Write true or false.")),
        }
    }

    /// A number. In quotes it can have commas, and the unit that its key names.
    fn figure(self) -> Result<f64, Misread> {
        let typed = self.value.get_ref().as_float().map_or(self.text().unwrap_or_default(), |float| float.as_str());
        figures::read(typed, Unit::of(self.key))
    }

    pub fn as_number(self) -> Option<f64> {
        self.figure().ok()
    }

    fn figure_that(self, is_allowed: impl Fn(f64) -> bool, remedy: impl Fn() -> String) -> Result<f64, Fault> {
        match self.figure() {
            Ok(number) if is_allowed(number) => Ok(number),
            Err(Misread::Mendable(remedy)) => Err(self.wrong(remedy)),
            _ => Err(self.wrong(remedy())),
        }
    }

    pub fn number(self, range: RangeInclusive<f64>) -> Result<f64, Fault> {
        let remedy = || format!("Give a number from {} to {}.", figure(*range.start(), 2), figure(*range.end(), 2));
        self.figure_that(|number| range.contains(&number), remedy)
    }

    pub fn whole(self, range: RangeInclusive<u32>) -> Result<u32, Fault> {
        let (low, high) = (f64::from(*range.start()), f64::from(*range.end()));
        let remedy = || format!("Give a whole number from {} to {}.", figure(low, 0), figure(high, 0));
        Ok(self.figure_that(|number| number.fract() == 0.0 && (low..=high).contains(&number), remedy)? as u32)
    }
}

/// What two spellings of one key have in common.
pub fn key_of(typed: &str) -> String {
    plain(typed).replace("armor", "armour")
}
