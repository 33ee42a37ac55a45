//! Committed state apart from its scene: in bytes that a host owns, or in a snapshot.

use std::fmt;
use std::ops::Range;

use super::View;
use crate::grid::GridCache;
use crate::packed::bytes::{ALIGN, Aligned, LAYOUT, Stored};
use crate::packed::{Columns, FilterLink};
use crate::types::Error;

impl View<'_> {
    /// Appends the committed state to `out`, for a [`PackedScene`] or [`Snapshot::from_packed`].
    ///
    /// They are in this build's layout, so keep the scene too, and pack it again when they are
    /// refused.
    pub fn write_packed(&self, out: &mut Vec<u8>) -> Result<(), Error> {
        if let Some(link) = self
            .packed
            .filters()
            .iter()
            .find(|link| link.filter.is_some())
        {
            return Err(Error::HasFilter {
                node: self.packed.items[link.node as usize].id(link.node),
            });
        }
        self.packed.write(out);
        Ok(())
    }

    /// The size of the packed bytes, which is about what a [`Snapshot`] takes.
    pub fn packed_len(&self) -> usize {
        let mut len = 0;
        self.packed.stream(None, &mut |bytes| len += bytes.len());
        len
    }

    /// For baked files, which hold the texels in a section of their own: hands `emit` the bytes for
    /// [`PackedScene::within`]. `texel_ranges` says where in that section each texture lies, by the
    /// index of its handle. Filters are left out.
    #[doc(hidden)]
    pub fn stream_packed(&self, texel_ranges: &[[u64; 2]], emit: &mut dyn FnMut(&[u8])) {
        self.packed.stream(Some(texel_ranges), emit);
    }
}

/// A committed scene in bytes from [`View::write_packed`], queried in place. `B` may be a slice or
/// a memory map. For bytes that may not be [aligned](Self::ALIGN), such as those of a `Vec`, use
/// [`Snapshot::from_packed`].
///
/// Opening checks the header and the bounds of the sections, and reads nothing else. Damage beyond
/// that can give wrong answers, but never a panic, a hang or undefined behaviour. Handles are those
/// of the scene that was written.
pub struct PackedScene<B> {
    bytes: B,
    stored: Stored,
    grids: GridCache,
}

impl<B: AsRef<[u8]>> PackedScene<B> {
    /// Names the layout that this build writes and reads. It may change in any release.
    pub const LAYOUT: u32 = LAYOUT;
    /// The bytes must start at a multiple of this in memory.
    pub const ALIGN: usize = ALIGN;

    /// Refuses bytes that are cut short, misaligned, foreign or of another layout.
    pub fn new(bytes: B) -> Result<Self, Error> {
        Ok(Self {
            stored: Stored::open(bytes.as_ref())?,
            bytes,
            grids: GridCache::default(),
        })
    }

    /// For baked files: `packed` is where the bytes from [`View::stream_packed`] lie.
    #[doc(hidden)]
    pub fn within(file: B, packed: Range<usize>, texels: Range<usize>) -> Result<Self, Error> {
        Ok(Self {
            stored: Stored::open_within(file.as_ref(), packed, texels)?,
            bytes: file,
            grids: GridCache::default(),
        })
    }

    /// The scene, to query.
    pub fn view(&self) -> View<'_> {
        View::new(self.stored.packed(self.bytes.as_ref(), &[]), &self.grids)
    }
}

impl<B> fmt::Debug for PackedScene<B> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("PackedScene").finish_non_exhaustive()
    }
}

/// An owned copy of a committed scene, filters included, for one thread to query while another
/// edits the next frame.
///
/// Handles are those of the scene that was copied.
pub struct Snapshot {
    scene: PackedScene<Aligned>,
    filters: Vec<FilterLink>,
}

impl Default for Snapshot {
    fn default() -> Self {
        Self::new()
    }
}

impl Snapshot {
    /// A snapshot of nothing.
    pub fn new() -> Self {
        let mut bytes = Vec::new();
        Columns::default().packed().write(&mut bytes);
        Self::from_packed(&bytes).expect("the bytes are whole")
    }

    /// Copies bytes from [`View::write_packed`], wherever in memory they lie.
    pub fn from_packed(bytes: &[u8]) -> Result<Self, Error> {
        let mut copy = Aligned::default();
        copy.extend(bytes);
        let (scene, filters) = (PackedScene::new(copy)?, Vec::new());
        Ok(Self { scene, filters })
    }

    /// Replaces the copy with that of `view`, in the same memory if it fits.
    pub fn refresh(&mut self, view: &View<'_>) {
        let scene = &mut self.scene;
        scene.bytes.len = 0;
        view.packed.stream(None, &mut |it| scene.bytes.extend(it));
        scene.stored = Stored::open(scene.bytes.as_ref()).expect("the bytes are whole");
        scene.grids.clear();
        view.packed.filters().clone_into(&mut self.filters);
    }

    /// The scene, to query.
    pub fn view(&self) -> View<'_> {
        let PackedScene {
            bytes,
            stored,
            grids,
        } = &self.scene;
        View::new(stored.packed(bytes.as_ref(), &self.filters), grids)
    }
}

impl fmt::Debug for Snapshot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Snapshot").finish_non_exhaustive()
    }
}
