//! Indexes of shapes that many nodes or blockers share. Each is built once, and outlasts the edits
//! of its users.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::pool::{Pool, entry};

/// Where a shape's lists lie in memory. That identifies it for as long as someone holds it.
pub(crate) type Address = [usize; 2];

/// A list of `T` for each shape, and an `S` that holds the shape.
#[derive(Clone)]
pub(crate) struct ShapeIndexes<S, T> {
    pub(crate) lists: Pool<Arc<[T]>>,
    /// Numbered as the lists are, each with the number of its users.
    sources: Vec<(Option<(Address, S)>, u32)>,
    by_address: BTreeMap<Address, u32>,
    /// Those that have lost their last user in this commit. A node that is resized lets go of its
    /// index and takes it up again.
    released: Vec<u32>,
}

impl<S, T> Default for ShapeIndexes<S, T> {
    fn default() -> Self {
        Self {
            lists: Pool::default(),
            sources: Vec::new(),
            by_address: BTreeMap::new(),
            released: Vec::new(),
        }
    }
}

impl<S, T> ShapeIndexes<S, T> {
    pub(crate) fn contains(&self, address: Address) -> bool {
        self.by_address.contains_key(&address)
    }

    /// Adds a user to a shape's index, and returns its number.
    pub(crate) fn share(
        &mut self,
        address: Address,
        build: impl FnOnce() -> (S, Arc<[T]>),
    ) -> (u32, &S) {
        let list = *self.by_address.entry(address).or_insert_with(|| {
            let (source, index) = build();
            let list = self.lists.insert(index);
            *entry(&mut self.sources, list, Default::default) = (Some((address, source)), 0);
            list
        });
        let (source, users) = &mut self.sources[list as usize];
        *users += 1;
        (list, &source.as_ref().expect("it has an address").1)
    }

    pub(crate) fn release(&mut self, list: u32) {
        let (_, users) = &mut self.sources[list as usize];
        *users -= 1;
        self.released.extend((*users == 0).then_some(list));
    }

    /// Frees those that were released and not taken up again, and tells `dropped` of each.
    #[inline]
    pub(crate) fn drop_unused(&mut self, mut dropped: impl FnMut(u32)) {
        while let Some(list) = self.released.pop() {
            if let (source, 0) = &mut self.sources[list as usize]
                && let Some((address, _)) = source.take()
            {
                self.by_address.remove(&address);
                *self.lists.remove(list) = Arc::default();
                dropped(list);
            }
        }
    }

    /// The users of all together; `None` if one is held that has none.
    #[cfg(feature = "internals")]
    pub(crate) fn users(&self) -> Option<u32> {
        let users = |&list: &u32| Some(self.sources[list as usize].1).filter(|&it| it > 0);
        self.by_address.values().map(users).sum()
    }
}
