//! Values that a DM has made up, held so that they can be copied as freely as the built-in ones.

use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;
use std::sync::{Mutex, PoisonError};

pub type Pool<T> = Mutex<BTreeSet<&'static T>>;

pub trait HasAPool: Ord + Sized + 'static {
    fn pool() -> &'static Pool<Self>;
}

/// It compares, and is stored, as its value. Each distinct value is kept until the program ends.
#[derive(Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
pub struct Interned<T: 'static>(&'static T);

/// A name that can be copied.
pub type Label = Interned<String>;

impl HasAPool for String {
    fn pool() -> &'static Pool<Self> {
        static POOL: Pool<String> = Mutex::new(BTreeSet::new());
        &POOL
    }
}

impl<T: HasAPool> Interned<T> {
    pub fn new(value: T) -> Self {
        let mut pool = T::pool().lock().unwrap_or_else(PoisonError::into_inner);
        let kept = pool.get(&value).copied().unwrap_or_else(|| Box::leak(Box::new(value)));
        pool.insert(kept);
        Self(kept)
    }

    pub fn get(self) -> &'static T {
        self.0
    }
}

impl<T> Clone for Interned<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Interned<T> {}

impl<T> std::ops::Deref for Interned<T> {
    type Target = T;

    fn deref(&self) -> &T {
        self.0
    }
}

impl<'de, T: HasAPool + Deserialize<'de>> Deserialize<'de> for Interned<T> {
    fn deserialize<From: serde::Deserializer<'de>>(from: From) -> Result<Self, From::Error> {
        T::deserialize(from).map(Self::new)
    }
}
