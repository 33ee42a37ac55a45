//! Generational handles, and the arena behind cameras, textures and blockers.

use std::fmt;
use std::num::NonZeroU64;

macro_rules! handle {
    ($(#[$doc:meta])* $name:ident) => {
        $(#[$doc])*
        ///
        /// A handle goes stale for good when its object is removed. It means something only to the scene that gave it.
        #[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[repr(transparent)]
        pub struct $name(NonZeroU64);

        impl $name {
            /// The handle as a number, never 0, for foreign code to hold.
            #[inline]
            pub fn to_bits(self) -> u64 {
                self.0.get()
            }

            /// The inverse of `to_bits`; `None` for 0.
            #[inline]
            pub fn from_bits(bits: u64) -> Option<Self> {
                NonZeroU64::new(bits).map(Self)
            }

            /// A small number that no other live handle of this kind has, for side tables. It is reused after removal.
            #[inline]
            pub fn index(self) -> usize {
                self.to_bits() as u32 as usize
            }

            #[inline]
            pub(crate) fn generation(self) -> u32 {
                (self.to_bits() >> 32) as u32
            }

            /// Generations start at 1, so only damaged packed data can make the bits 0.
            #[inline]
            pub(crate) fn new(index: u32, generation: u32) -> Self {
                Self(NonZeroU64::new(u64::from(generation) << 32 | u64::from(index)).unwrap_or(NonZeroU64::MAX))
            }
        }

        impl fmt::Debug for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                write!(f, "{}({}v{})", stringify!($name), self.index(), self.generation())
            }
        }
    };
}

handle! {
    /// Names a [`Node`](crate::Node).
    NodeId
}
handle! {
    /// Names a [`Camera`](crate::Camera).
    CameraId
}
handle! {
    /// Names a [`Texture`](crate::Texture).
    TextureId
}
handle! {
    /// Names a [`Blocker`](crate::Blocker).
    BlockerId
}

#[derive(Clone)]
struct Entry<T> {
    value: Option<T>,
    generation: u32,
    /// How many nodes name this entry.
    users: u32,
    /// Whether the entry is in `Arena::changed`.
    listed: bool,
}

/// Slots that are reused under a new generation, with a list of those that the next commit has to look at.
#[derive(Clone)]
pub(crate) struct Arena<T> {
    entries: Vec<Entry<T>>,
    free: Vec<u32>,
    changed: Vec<u32>,
}

impl<T> Default for Arena<T> {
    fn default() -> Self {
        Self {
            entries: Vec::new(),
            free: Vec::new(),
            changed: Vec::new(),
        }
    }
}

impl<T> Arena<T> {
    /// Returns the slot and its generation.
    pub(crate) fn insert(&mut self, value: T) -> (u32, u32) {
        let index = self.free.pop().unwrap_or_else(|| {
            self.entries.push(Entry {
                value: None,
                generation: 0,
                users: 0,
                listed: false,
            });
            self.entries.len() as u32 - 1
        });
        let entry = &mut self.entries[index as usize];
        entry.generation += 1;
        let generation = entry.generation;
        self.replace(index as usize, Some(value));
        (index, generation)
    }

    pub(crate) fn get(&self, index: usize, generation: u32) -> Option<&T> {
        self.entries
            .get(index)
            .filter(|entry| entry.generation == generation)?
            .value
            .as_ref()
    }

    pub(crate) fn at(&self, index: usize) -> Option<&T> {
        self.entries.get(index)?.value.as_ref()
    }

    /// `None` frees the slot, unless it has run out of generations.
    pub(crate) fn replace(&mut self, index: usize, value: Option<T>) {
        let entry = &mut self.entries[index];
        if value.is_none() && entry.generation < u32::MAX {
            self.free.push(index as u32);
        }
        entry.value = value;
        if !std::mem::replace(&mut entry.listed, true) {
            self.changed.push(index as u32);
        }
    }

    pub(crate) fn users(&mut self, index: usize) -> &mut u32 {
        &mut self.entries[index].users
    }

    /// Each live slot with its generation and value.
    pub(crate) fn iter(&self) -> impl Iterator<Item = (u32, u32, &T)> {
        (0..)
            .zip(&self.entries)
            .filter_map(|(index, entry)| Some((index, entry.generation, entry.value.as_ref()?)))
    }

    pub(crate) fn changed(&self) -> &[u32] {
        &self.changed
    }

    pub(crate) fn clear_changed(&mut self) {
        for index in self.changed.drain(..) {
            self.entries[index as usize].listed = false;
        }
    }
}
