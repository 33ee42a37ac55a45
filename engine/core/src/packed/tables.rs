//! The kinds of table, and how each lies in bytes.

use std::sync::Arc;

use bytemuck::{Pod, Zeroable};

use crate::bvh::BvhView;

/// Each table starts on a multiple of this.
pub(crate) const ALIGN: usize = 64;

/// Lists of different lengths. A scene shares them with its host rather than copying; a file has
/// them end to end.
#[derive(Clone, Copy)]
pub(crate) enum Lists<'a, T> {
    Shared(&'a [Arc<[T]>]),
    Joined {
        /// Where each list starts and ends in `data`.
        ranges: &'a [[u64; 2]],
        data: &'a [T],
    },
}

impl<'a, T: Pod> Lists<'a, T> {
    pub(crate) fn len(&self) -> usize {
        match self {
            Self::Shared(lists) => lists.len(),
            Self::Joined { ranges, .. } => ranges.len(),
        }
    }

    /// Empty if there is no such list.
    #[inline(always)]
    pub(crate) fn get(&self, index: u32) -> &'a [T] {
        let list = || match *self {
            Self::Shared(lists) => lists.get(index as usize).map(|list| &**list),
            Self::Joined { ranges, data } => {
                let &[start, end] = ranges.get(index as usize)?;
                data.get(usize::try_from(start).ok()?..usize::try_from(end).ok()?)
            }
        };
        list().unwrap_or_default()
    }
}

/// Where a table starts and ends. One of lists has their ranges first, and then their data.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Extent {
    pub(super) ranges: [u64; 2],
    pub(super) data: [u64; 2],
}

pub(super) trait Table<'a> {
    /// Empty if it is damaged.
    fn read(bytes: &'a [u8], extent: &Extent) -> Self;

    fn write(self, writer: &mut TableWriter<'_>) -> Extent;
}

impl<'a, T: Pod> Table<'a> for &'a [T] {
    #[inline]
    fn read(bytes: &'a [u8], extent: &Extent) -> Self {
        records(bytes, extent.data)
    }

    fn write(self, writer: &mut TableWriter<'_>) -> Extent {
        let data = writer.part([self]);
        Extent {
            data,
            ..Extent::zeroed()
        }
    }
}

impl<'a, const D: usize> Table<'a> for BvhView<'a, D> {
    #[inline]
    fn read(bytes: &'a [u8], extent: &Extent) -> Self {
        Self::of(records(bytes, extent.data))
    }

    fn write(self, writer: &mut TableWriter<'_>) -> Extent {
        self.nodes.write(writer)
    }
}

impl<'a, T: Pod> Table<'a> for Lists<'a, T> {
    #[inline]
    fn read(bytes: &'a [u8], extent: &Extent) -> Self {
        Self::Joined {
            ranges: records(bytes, extent.ranges),
            data: records(bytes, extent.data),
        }
    }

    fn write(self, writer: &mut TableWriter<'_>) -> Extent {
        let each = || (0..self.len() as u32).map(|index| self.get(index));
        let ranges = each().scan(0, |end, list| {
            *end += list.len() as u64;
            Some([*end - list.len() as u64, *end])
        });
        Extent {
            ranges: writer.part(ranges),
            data: writer.part(each()),
        }
    }
}

#[inline]
pub(super) fn part(bytes: &[u8], [start, end]: [u64; 2]) -> Option<&[u8]> {
    bytes.get(usize::try_from(start).ok()?..usize::try_from(end).ok()?)
}

/// Empty if the part is damaged.
#[inline]
fn records<T: Pod>(bytes: &[u8], ends: [u64; 2]) -> &[T] {
    part(bytes, ends)
        .and_then(|part| bytemuck::try_cast_slice(part).ok())
        .unwrap_or_default()
}

pub(super) struct TableWriter<'a> {
    pub(super) emit: &'a mut dyn FnMut(&[u8]),
    /// The bytes so far.
    pub(super) len: usize,
}

impl TableWriter<'_> {
    /// Emits some slices end to end, and says where they start and end.
    pub(super) fn part<T: Pod>(&mut self, slices: impl IntoIterator<Item: AsRef<[T]>>) -> [u64; 2] {
        let start = self.len.next_multiple_of(ALIGN);
        (self.emit)(&[0; ALIGN][..start - self.len]);
        self.len = start;
        for slice in slices {
            (self.emit)(bytemuck::cast_slice(slice.as_ref()));
            self.len += size_of_val(slice.as_ref());
        }
        [start as u64, self.len as u64]
    }
}
