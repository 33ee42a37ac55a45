//! Generational handles.

use std::fmt;
use std::num::NonZeroU64;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

/// Tells a [`Scene`](crate::Scene) from every other in the process, its clones included.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct SceneId(u64);

impl SceneId {
    pub(crate) fn new() -> Self {
        static NEXT: AtomicU64 = AtomicU64::new(0);
        Self(NEXT.fetch_add(1, Relaxed))
    }
}

macro_rules! handle {
    ($(#[$doc:meta])* $name:ident) => {
        $(#[$doc])*
        ///
        /// A handle goes stale when its object is removed. Every other scene refuses it, except the
        /// clones that are made afterwards.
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

            /// A small number that no other live handle of this kind has, for side tables. It is
            /// reused after removal.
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
            pub(crate) const fn new(index: u32, generation: u32) -> Self {
                match NonZeroU64::new((generation as u64) << 32 | index as u64) {
                    Some(bits) => Self(bits),
                    None => Self(NonZeroU64::MAX),
                }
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
