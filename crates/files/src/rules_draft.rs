//! House rules that are being edited: every figure of the book's beside the DM's own.

use super::{Fault, Source, house_rules};
use serde_json::{Map, Value};
use shiftboss_rules::Rules;
use shiftboss_rules::table::Mark;
use std::sync::Arc;
use toml_edit::DocumentMut;

pub struct RulesDraft {
    pub tables: Vec<RuleTable>,
    /// The rules that the draft started from, which give each figure its kind.
    tree: Value,
}

pub struct RuleTable {
    pub name: String,
    /// The comment over it in the built-in file.
    pub about: String,
    pub mark: Mark,
    pub figures: Vec<RuleFigure>,
}

pub struct RuleFigure {
    pointer: String,
    pub label: String,
    /// Empty for a row that the book does not have.
    pub book: String,
    pub typed: String,
}

impl RuleFigure {
    pub fn differs(&self) -> bool {
        let number = |text: &str| text.trim().parse::<f64>().ok();
        self.typed.trim() != self.book && (number(&self.typed).is_none() || number(&self.typed) != number(&self.book))
    }
}

fn as_typed(value: &Value) -> String {
    match value {
        Value::String(text) => text.clone(),
        Value::Number(number) => number.as_f64().unwrap_or_default().to_string(),
        other => other.to_string(),
    }
}

fn gather(value: &Value, pointer: &str, label: &str, book: &Value, figures: &mut Vec<RuleFigure>) {
    let mut within = |step: &dyn ToString, name: String, inner| {
        let label = if label.is_empty() || label == "rows" { name } else { format!("{label}: {name}") };
        gather(inner, &format!("{pointer}/{}", step.to_string()), &label, book, figures);
    };
    match value {
        Value::Object(entries) => {
            entries
                .iter()
                .filter(|(key, _)| *key != "mark")
                .for_each(|(key, inner)| within(key, key.replace('_', " "), inner));
        }
        Value::Array(row) if label.starts_with("row ") && row.len() == 2 => {
            row.iter()
                .zip(["up to", "gives"])
                .enumerate()
                .for_each(|(nth, (inner, name))| within(&nth, name.into(), inner));
        }
        Value::Array(items) => {
            let name = |nth: usize| if label == "rows" { format!("row {}", nth + 1) } else { (nth + 1).to_string() };
            items.iter().enumerate().for_each(|(nth, inner)| within(&nth, name(nth), inner));
        }
        Value::Null => {}
        _ => {
            let book = book.pointer(pointer).map(as_typed).unwrap_or_default();
            figures.push(RuleFigure { pointer: pointer.into(), label: label.into(), book, typed: as_typed(value) });
        }
    }
}

/// What `ours` has that `book` does not. A list differs as a whole.
fn difference(ours: &Value, book: &Value) -> Option<Value> {
    let Value::Object(entries) = ours else { return (ours != book).then(|| ours.clone()) };
    let entries = entries.iter().filter(|(key, _)| *key != "mark");
    let differing: Map<_, _> =
        entries.filter_map(|(key, ours)| Some((key.clone(), difference(ours, &book[key])?))).collect();
    (!differing.is_empty()).then_some(differing.into())
}

impl RulesDraft {
    pub fn of(rules: &Rules) -> Self {
        let (tree, book) = (rules.to_tree(), Rules::built_in().to_tree());
        let files: DocumentMut = Rules::built_in_text().parse().expect("the built-in rules are tested");
        let table = |(name, item): (&str, &toml_edit::Item)| {
            let comment = item.as_table().and_then(|table| table.decor().prefix()?.as_str()).unwrap_or_default();
            let lines = comment.rsplit("\n\n").next().unwrap_or_default().lines();
            let about = lines.filter_map(|line| line.strip_prefix("# ")).collect::<Vec<_>>().join(" ").replace('`', "");
            let mut figures = Vec::new();
            gather(&tree[name], &format!("/{name}"), "", &book, &mut figures);
            let mark = serde_json::from_value(book[name]["mark"].clone()).unwrap_or(Mark::House);
            RuleTable { name: name.into(), about, mark, figures }
        };
        Self { tables: files.iter().map(table).collect(), tree }
    }

    /// A rules file that holds only what differs from the book.
    pub fn source(&self) -> Source {
        let (mut tree, book) = (self.tree.clone(), Rules::built_in().to_tree());
        for figure in self.tables.iter().flat_map(|table| &table.figures) {
            let (value, typed) = (tree.pointer_mut(&figure.pointer).expect("it was found there"), figure.typed.trim());
            *value = match book.pointer(&figure.pointer).filter(|_| !figure.differs()) {
                Some(book) => book.clone(),
                // A value of the wrong type is written as a string, which the reader refuses with the usual message.
                None => serde_json::from_str(typed)
                    .ok()
                    .filter(|read: &Value| !value.is_string() && (read.is_f64() || read.is_i64() || read.is_boolean()))
                    .unwrap_or_else(|| typed.into()),
            };
        }
        let text = difference(&tree, &book).and_then(|differing| toml::to_string(&differing).ok()).unwrap_or_default();
        Source {
            name: "the house rules".into(),
            text: format!("# House rules for Shiftboss: only what differs from the book.\n\n{text}"),
        }
    }

    pub fn rules(&self) -> Result<Arc<Rules>, Fault> {
        house_rules::lay_over(&self.source(), &Rules::built_in())
    }
}
