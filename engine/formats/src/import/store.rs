//! The objects of a file with its prefabs expanded, as both importers keep them.

use std::cell::OnceCell;

use super::Result;
use crate::Error;

/// Entries of type `E`, with whatever `L` the editor's references are looked up in.
pub(super) struct Store<E, L> {
    pub(super) entries: Vec<E>,
    pub(super) lookup: L,
    /// The first unreadable value. Keeping it here spares every reader of a field a `Result`.
    fault: OnceCell<Error>,
}

impl<E, L> Store<E, L> {
    pub(super) fn new(lookup: L) -> Self {
        Self {
            entries: Vec::new(),
            lookup,
            fault: OnceCell::new(),
        }
    }

    pub(super) fn len(&self) -> usize {
        self.entries.len()
    }

    pub(super) fn at(&self, index: usize) -> Stored<'_, E, L> {
        Stored {
            objects: self,
            index,
        }
    }

    /// Records that a value could not be read, unless an earlier one could not.
    pub(super) fn unreadable<T>(&self, error: impl FnOnce() -> Error) -> Option<T> {
        self.fault.get_or_init(error);
        None
    }

    /// Whether every value that was asked for could be read.
    pub(super) fn check(self) -> Result<()> {
        self.fault.into_inner().map_or(Ok(()), Err)
    }
}

/// One entry of a store.
pub(super) struct Stored<'a, E, L> {
    pub(super) objects: &'a Store<E, L>,
    pub(super) index: usize,
}

// Deriving these would ask the same of `E` and `L`.
impl<E, L> Copy for Stored<'_, E, L> {}

impl<E, L> Clone for Stored<'_, E, L> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<'a, E, L> Stored<'a, E, L> {
    pub(super) fn entry(self) -> &'a E {
        &self.objects.entries[self.index]
    }
}
