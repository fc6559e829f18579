//! A list whose copies share their contents, so that a view of a long log costs no more than one of a short log.

use serde::{Deserialize, Serialize};
use std::ops::Index;
use std::sync::Arc;

/// Changing a list that has been cloned copies at most this many items.
const CHUNK: usize = 32;

#[derive(Debug)]
pub struct SharedVec<T> {
    /// Each holds exactly [`CHUNK`] items.
    full: Arc<Vec<Arc<Vec<T>>>>,
    /// The last items, from one to [`CHUNK`] of them unless the list is empty.
    tail: Arc<Vec<T>>,
}

impl<T> SharedVec<T> {
    pub fn len(&self) -> usize {
        self.full.len() * CHUNK + self.tail.len()
    }

    pub fn is_empty(&self) -> bool {
        self.tail.is_empty()
    }

    pub fn get(&self, nth: usize) -> Option<&T> {
        (nth < self.len()).then(|| &self[nth])
    }

    pub fn first(&self) -> Option<&T> {
        self.get(0)
    }

    pub fn last(&self) -> Option<&T> {
        self.tail.last()
    }

    pub fn iter(&self) -> Iter<'_, T> {
        self.iter_from(0)
    }

    /// The items from the `first` on. There are none if that is past the end.
    pub fn iter_from(&self, first: usize) -> Iter<'_, T> {
        Iter { list: self, indices: first..self.len() }
    }

    /// As for a slice: how many items pass the test, when all that pass come first.
    pub fn partition_point(&self, passes: impl Fn(&T) -> bool) -> usize {
        let chunks = self.full.partition_point(|chunk| passes(&chunk[CHUNK - 1]));
        chunks * CHUNK + self.full.get(chunks).unwrap_or(&self.tail).partition_point(passes)
    }
}

impl<T: Clone> SharedVec<T> {
    pub fn to_vec(&self) -> Vec<T> {
        self.iter().cloned().collect()
    }

    pub fn push(&mut self, item: T) {
        if self.tail.len() == CHUNK {
            let filled = std::mem::replace(&mut self.tail, Arc::new(Vec::with_capacity(CHUNK)));
            Arc::make_mut(&mut self.full).push(filled);
        }
        Arc::make_mut(&mut self.tail).push(item);
    }

    pub fn get_mut(&mut self, nth: usize) -> Option<&mut T> {
        let chunk = match (nth / CHUNK).cmp(&self.full.len()) {
            std::cmp::Ordering::Less => &mut Arc::make_mut(&mut self.full)[nth / CHUNK],
            std::cmp::Ordering::Equal => &mut self.tail,
            std::cmp::Ordering::Greater => return None,
        };
        Arc::make_mut(chunk).get_mut(nth % CHUNK)
    }

    pub fn last_mut(&mut self) -> Option<&mut T> {
        Arc::make_mut(&mut self.tail).last_mut()
    }

    pub fn truncate(&mut self, len: usize) {
        if len >= self.len() {
            return;
        }
        let full_chunks = len.saturating_sub(1) / CHUNK;
        if let Some(last) = self.full.get(full_chunks) {
            self.tail = last.clone();
            Arc::make_mut(&mut self.full).truncate(full_chunks);
        }
        Arc::make_mut(&mut self.tail).truncate(len - full_chunks * CHUNK);
    }
}

impl<T> Default for SharedVec<T> {
    fn default() -> Self {
        Self { full: Arc::default(), tail: Arc::default() }
    }
}

impl<T> Clone for SharedVec<T> {
    fn clone(&self) -> Self {
        Self { full: self.full.clone(), tail: self.tail.clone() }
    }
}

impl<T: PartialEq> PartialEq for SharedVec<T> {
    fn eq(&self, other: &Self) -> bool {
        self.iter().eq(other)
    }
}

impl<T> Index<usize> for SharedVec<T> {
    type Output = T;

    fn index(&self, nth: usize) -> &T {
        match self.full.get(nth / CHUNK) {
            Some(chunk) => &chunk[nth % CHUNK],
            None => &self.tail[nth - self.full.len() * CHUNK],
        }
    }
}

impl<T: Clone> Extend<T> for SharedVec<T> {
    fn extend<Items: IntoIterator<Item = T>>(&mut self, items: Items) {
        items.into_iter().for_each(|item| self.push(item));
    }
}

impl<T: Clone> FromIterator<T> for SharedVec<T> {
    fn from_iter<Items: IntoIterator<Item = T>>(items: Items) -> Self {
        let mut list = Self::default();
        list.extend(items);
        list
    }
}

impl<T: Serialize> Serialize for SharedVec<T> {
    fn serialize<S: serde::Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        to.collect_seq(self)
    }
}

impl<'de, T: Clone + Deserialize<'de>> Deserialize<'de> for SharedVec<T> {
    fn deserialize<D: serde::Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        Ok(Vec::deserialize(from)?.into_iter().collect())
    }
}

pub struct Iter<'a, T> {
    list: &'a SharedVec<T>,
    indices: std::ops::Range<usize>,
}

impl<T> Clone for Iter<'_, T> {
    fn clone(&self) -> Self {
        Self { list: self.list, indices: self.indices.clone() }
    }
}

impl<'a, T> Iterator for Iter<'a, T> {
    type Item = &'a T;

    fn next(&mut self) -> Option<&'a T> {
        self.nth(0)
    }

    fn nth(&mut self, skipped: usize) -> Option<&'a T> {
        self.indices.nth(skipped).map(|nth| &self.list[nth])
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        self.indices.size_hint()
    }
}

impl<T> DoubleEndedIterator for Iter<'_, T> {
    fn next_back(&mut self) -> Option<Self::Item> {
        self.indices.next_back().map(|nth| &self.list[nth])
    }
}

impl<T> ExactSizeIterator for Iter<'_, T> {}

impl<'a, T> IntoIterator for &'a SharedVec<T> {
    type Item = &'a T;
    type IntoIter = Iter<'a, T>;

    fn into_iter(self) -> Iter<'a, T> {
        self.iter()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;

    proptest! {
        #![proptest_config(shiftboss_rules::seeded_cases!(200))]

        #[test]
        fn it_holds_what_a_vec_would_and_no_change_reaches_an_earlier_copy(
            changes in prop::collection::vec((0..3, 0..4 * CHUNK), 0..30),
        ) {
            let (mut shared, mut plain, mut copies) = (SharedVec::default(), Vec::new(), Vec::new());
            for (change, number) in changes {
                match change {
                    0 => {
                        shared.extend(0..number);
                        plain.extend(0..number);
                    }
                    1 => {
                        shared.truncate(number);
                        plain.truncate(number);
                    }
                    _ => shared.get_mut(number).into_iter().chain(plain.get_mut(number)).for_each(|item| *item += 7),
                }
                copies.push((shared.clone(), plain.clone()));
            }
            for (shared, plain) in copies {
                prop_assert!(shared.iter().rev().eq(plain.iter().rev()));
                prop_assert_eq!((shared.last(), shared.get(plain.len())), (plain.last(), None));
            }
        }

        #[test]
        fn it_finds_a_partition_point(len in 0..4 * CHUNK, limit in 0..5 * CHUNK) {
            let list: SharedVec<_> = (0..len).collect();
            prop_assert_eq!(list.partition_point(|item| *item < limit), len.min(limit));
        }
    }

    #[test]
    fn a_copy_shares_its_items() {
        let mut list: SharedVec<_> = (0..3 * CHUNK).collect();
        let copy = list.clone();
        list.push(0);
        assert!(std::ptr::eq(&list[0], &copy[0]));
    }
}
