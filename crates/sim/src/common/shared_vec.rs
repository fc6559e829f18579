//! A list whose copies share their contents, so that a view of a long log costs no more than one of a short log.

use serde::{Deserialize, Serialize};
use std::ops::Index;
use std::sync::Arc;

/// Changing a list that has been cloned copies at most this many items, as many pointers to chunks, and one to each group.
const CHUNK: usize = 32;

type Chunk<T> = Arc<Vec<T>>;

#[derive(Debug)]
pub struct SharedVec<T> {
    /// The chunks that hold exactly [`CHUNK`] items, in groups of as many. The last group can be smaller.
    groups: Option<Arc<Vec<Chunk<Chunk<T>>>>>,
    in_groups: usize,
    /// The last items, from one to [`CHUNK`] of them. An empty list has none, and so allocates nothing.
    tail: Option<Chunk<T>>,
}

impl<T> SharedVec<T> {
    fn groups(&self) -> &[Chunk<Chunk<T>>] {
        self.groups.as_deref().map_or(&[], Vec::as_slice)
    }

    fn tail(&self) -> &[T] {
        self.tail.as_deref().map_or(&[], Vec::as_slice)
    }

    pub fn len(&self) -> usize {
        self.in_groups + self.tail().len()
    }

    pub fn is_empty(&self) -> bool {
        self.tail.is_none()
    }

    pub fn get(&self, nth: usize) -> Option<&T> {
        (nth < self.len()).then(|| &self[nth])
    }

    pub fn first(&self) -> Option<&T> {
        self.get(0)
    }

    pub fn last(&self) -> Option<&T> {
        self.tail().last()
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
        let all_pass = |chunk: &Chunk<T>| passes(&chunk[CHUNK - 1]);
        let whole_group_passes = |group: &Chunk<Chunk<T>>| group.last().is_some_and(all_pass);
        // Most searches are for something at the end.
        if self.groups().last().is_none_or(whole_group_passes) {
            return self.in_groups + self.tail().partition_point(passes);
        }
        let group = self.groups().partition_point(whole_group_passes);
        let chunk = self.groups()[group].partition_point(all_pass);
        (group * CHUNK + chunk) * CHUNK + self.groups()[group][chunk].partition_point(passes)
    }
}

impl<T: Clone> SharedVec<T> {
    pub fn to_vec(&self) -> Vec<T> {
        self.iter().cloned().collect()
    }

    pub fn push(&mut self, item: T) {
        if let Some(filled) = self.tail.take_if(|tail| tail.len() == CHUNK) {
            let groups = Arc::make_mut(self.groups.get_or_insert_default());
            match groups.last_mut().filter(|group| group.len() < CHUNK) {
                Some(group) => Arc::make_mut(group).push(filled),
                None => groups.push(Arc::new(vec![filled])),
            }
            self.in_groups += CHUNK;
            self.tail = Some(Arc::new(Vec::with_capacity(CHUNK)));
        }
        Arc::make_mut(self.tail.get_or_insert_default()).push(item);
    }

    pub fn get_mut(&mut self, nth: usize) -> Option<&mut T> {
        match nth.checked_sub(self.in_groups) {
            Some(place) => Arc::make_mut(self.tail.as_mut()?).get_mut(place),
            None => {
                let group = &mut Arc::make_mut(self.groups.as_mut()?)[nth / CHUNK / CHUNK];
                Arc::make_mut(&mut Arc::make_mut(group)[nth / CHUNK % CHUNK]).get_mut(nth % CHUNK)
            }
        }
    }

    pub fn last_mut(&mut self) -> Option<&mut T> {
        Arc::make_mut(self.tail.as_mut()?).last_mut()
    }

    pub fn truncate(&mut self, len: usize) {
        if len == 0 {
            *self = Self::default();
        }
        if len >= self.len() {
            return;
        }
        let chunks = (len - 1) / CHUNK;
        if let Some(groups) = self.groups.as_mut().filter(|_| len <= self.in_groups).map(Arc::make_mut) {
            self.tail = Some(groups[chunks / CHUNK][chunks % CHUNK].clone());
            Arc::make_mut(&mut groups[chunks / CHUNK]).truncate(chunks % CHUNK);
            groups.truncate(chunks.div_ceil(CHUNK));
            self.in_groups = chunks * CHUNK;
        }
        self.tail.iter_mut().for_each(|tail| Arc::make_mut(tail).truncate(len - self.in_groups));
    }
}

impl<T> Default for SharedVec<T> {
    fn default() -> Self {
        Self { groups: None, in_groups: 0, tail: None }
    }
}

impl<T> Clone for SharedVec<T> {
    fn clone(&self) -> Self {
        Self { groups: self.groups.clone(), in_groups: self.in_groups, tail: self.tail.clone() }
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
        match nth.checked_sub(self.in_groups) {
            Some(place) => &self.tail()[place],
            None => &self.groups()[nth / CHUNK / CHUNK][nth / CHUNK % CHUNK][nth % CHUNK],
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

    /// Any small number, or one near the end of a chunk or of a group.
    fn any_size() -> impl Strategy<Value = usize> {
        prop_oneof![0..5 * CHUNK, near_a_boundary()]
    }

    fn near_a_boundary() -> impl Strategy<Value = usize> {
        (0..3_usize, 0..3_usize, 0..5_usize)
            .prop_map(|(groups, chunks, items)| ((groups * CHUNK + chunks) * CHUNK + items).saturating_sub(2))
    }

    proptest! {
        #![proptest_config(shiftboss_rules::seeded_cases!(200))]

        #[test]
        fn it_holds_what_a_vec_would_and_no_change_reaches_an_earlier_copy(
            changes in prop::collection::vec((0..3, any_size()), 0..30),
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
        fn it_finds_a_partition_point(len in any_size(), limit in any_size()) {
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
