//! The shapes that the rules files are made of.

use super::dice::Dice;
use crate::by_name::ByName;
use crate::named;
use crate::named::Named;
use serde::{Deserialize, Serialize};

named! {
    /// Where a rule comes from.
    Mark { Book = "Book", Ruling = "Ruling", House = "House" }
}

/// A table that one die is rolled on. Each row holds the highest roll that gives it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct RollTable<Row> {
    pub mark: Mark,
    rows: Vec<(u16, Row)>,
}

impl<Row: Copy> RollTable<Row> {
    fn last(&self) -> (u16, Row) {
        *self.rows.last().expect("a checked table has rows")
    }

    pub fn dice(&self) -> Dice {
        Dice::one(self.last().0)
    }

    pub fn row(&self, roll: u32) -> Row {
        self.rows.iter().copied().find(|(up_to, _)| roll <= u32::from(*up_to)).unwrap_or(self.last()).1
    }

    /// "1 north-south, 2 to 3 east-west."
    pub fn in_words(&self) -> String
    where
        Row: Named,
    {
        let mut next = 1;
        let row = |&(last, row): &(u16, Row)| match std::mem::replace(&mut next, last + 1) {
            first if first == last => format!("{last}: {}", row.name()),
            first => format!("{first} to {last}: {}", row.name()),
        };
        self.rows.iter().map(row).collect::<Vec<_>>().join("; ") + "."
    }

    /// The mean of `worth` over every face of the die.
    pub fn mean(&self, worth: impl Fn(Row) -> f64) -> f64 {
        self.dice().totals().map(|roll| worth(self.row(roll))).sum::<f64>() / f64::from(self.dice().sides)
    }

    pub fn check(&self, sides: u16) -> Result<(), String> {
        let rising = self.rows.is_sorted_by(|a, b| a.0 < b.0);
        if rising && self.rows.first().is_some_and(|row| row.0 > 0) && self.last().0 == sides {
            Ok(())
        } else {
            Err(format!("the rows must rise from 1 and end at {sides}"))
        }
    }
}

/// A value for each of some names, under one mark.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Lookup<Key: Named + Ord, Value> {
    pub mark: Mark,
    #[serde(flatten)]
    entries: ByName<Key, Value>,
}

impl<Key: Named + Ord, Value> Lookup<Key, Value> {
    pub fn get(&self, key: Key) -> Option<&Value> {
        self.entries.get(key)
    }

    pub fn values(&self) -> impl Iterator<Item = &Value> {
        self.entries.iter().map(|(_, value)| value)
    }
}

impl<Key: Named + Ord, Value> std::ops::Index<Key> for Lookup<Key, Value> {
    type Output = Value;

    /// Panics on a missing key. Use it for lookups that the built-in rules fill: house rules cannot remove an entry.
    fn index(&self, key: Key) -> &Value {
        self.get(key).expect("the built-in rules fill this table")
    }
}

impl<Key: Named + Ord, Value> std::ops::IndexMut<Key> for Lookup<Key, Value> {
    fn index_mut(&mut self, key: Key) -> &mut Value {
        self.entries.slot(key).as_mut().expect("the built-in rules fill this table")
    }
}

/// Declares a table of plain values, with its mark.
macro_rules! marked {
    ($(#[$doc:meta])* $name:ident { $($field:ident: $kind:ty),+ $(,)? }) => {
        $(#[$doc])*
        #[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
        pub struct $name {
            pub mark: $crate::table::Mark,
            $(pub $field: $kind),+
        }
    };
}
pub(crate) use marked;
