//! A map whose keys are the values of a [`Named`] enum. A lookup is one index into a list.

use crate::named::Named;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::marker::PhantomData;

/// It is written and read as a map, in the order of its keys.
#[derive(Clone, Debug, PartialEq)]
pub struct ByName<Key, Value> {
    /// One for each of `Key::ALL`.
    values: Box<[Option<Value>]>,
    key: PhantomData<Key>,
}

impl<Key: Named, Value> ByName<Key, Value> {
    pub fn get(&self, key: Key) -> Option<&Value> {
        self.values.get(key.place())?.as_ref()
    }

    /// The place for this key's value, which is empty if it has none.
    pub fn slot(&mut self, key: Key) -> &mut Option<Value> {
        &mut self.values[key.place()]
    }

    pub fn iter(&self) -> impl Iterator<Item = (Key, &Value)> {
        Key::ALL.iter().zip(&self.values).filter_map(|(key, value)| Some((*key, value.as_ref()?)))
    }
}

impl<Key: Named, Value> Default for ByName<Key, Value> {
    fn default() -> Self {
        Self { values: Key::ALL.iter().map(|_| None).collect(), key: PhantomData }
    }
}

impl<Key: Named + Serialize, Value: Serialize> Serialize for ByName<Key, Value> {
    fn serialize<To: serde::Serializer>(&self, to: To) -> Result<To::Ok, To::Error> {
        // Collected first, since a binary format has to be told the length.
        to.collect_map(self.iter().collect::<Vec<_>>())
    }
}

impl<'de, Key: Named + Ord + Deserialize<'de>, Value: Deserialize<'de>> Deserialize<'de> for ByName<Key, Value> {
    fn deserialize<From: serde::Deserializer<'de>>(from: From) -> Result<Self, From::Error> {
        let mut map = Self::default();
        for (key, value) in BTreeMap::<Key, _>::deserialize(from)? {
            if key.place() >= Key::ALL.len() {
                return Err(serde::de::Error::custom(format!("{} has no row in this table", key.name())));
            }
            *map.slot(key) = Some(value);
        }
        Ok(map)
    }
}
