//! Committed state as bytes that can be queried where they lie.
//!
//! The bytes are a header, a table of sections and the sections, each on a multiple of 64. They are
//! in this build's layout and byte order, so they are a cache and not an archive.

use std::ops::Range;

use bytemuck::{Pod, Zeroable};

pub(crate) use super::tables::ALIGN;
use super::tables::{Extent, Table, TableWriter, part};
use super::{Backing, FilterLink, Lists, Packed, SECTIONS, Section, Summary};
use crate::types::{Error, NONE};

const MAGIC: [u8; 8] = *b"hlpacked";
pub(crate) const LAYOUT: u32 = 9;

/// Bytes that start on a multiple of [`ALIGN`].
#[derive(Default)]
pub(crate) struct Aligned {
    lines: Vec<CacheLine>,
    pub(crate) len: usize,
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
struct CacheLine([u8; ALIGN]);

impl Aligned {
    pub(crate) fn extend(&mut self, bytes: &[u8]) {
        let start = self.len;
        self.len += bytes.len();
        let lines = self.len.div_ceil(ALIGN).max(self.lines.len());
        self.lines.resize(lines, CacheLine::zeroed());
        bytemuck::cast_slice_mut(&mut self.lines)[start..self.len].copy_from_slice(bytes);
    }
}

impl AsRef<[u8]> for Aligned {
    fn as_ref(&self) -> &[u8] {
        &bytemuck::cast_slice(&self.lines)[..self.len]
    }
}

/// The header of packed bytes.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Stored {
    magic: [u8; 8],
    /// In the writer's byte order, so that another order is another layout.
    layout: u32,
    summary: Summary,
    sections: [Extent; SECTIONS],
}

impl Stored {
    /// Reads the header, and checks that each section is in bounds and aligned.
    pub(crate) fn open(bytes: &[u8]) -> Result<Self, Error> {
        let refuse = |cause| Err(Error::BadPack { cause });
        let Some(header) = bytes.get(..size_of::<Stored>()) else {
            return refuse("its header is cut short");
        };
        let header: Stored = bytemuck::pod_read_unaligned(header);
        if header.magic != MAGIC {
            return refuse("it does not start as one does");
        }
        if header.layout != LAYOUT {
            return refuse("it has another build's layout");
        }
        if !bytes.as_ptr().addr().is_multiple_of(ALIGN) {
            return refuse("it is not aligned to 64 bytes in memory");
        }
        let is_sound =
            |ends: [u64; 2]| ends[0].is_multiple_of(ALIGN as u64) && part(bytes, ends).is_some();
        if !header
            .sections
            .iter()
            .all(|section| is_sound(section.ranges) && is_sound(section.data))
        {
            return refuse("a section is cut short or out of place");
        }
        Ok(header)
    }

    /// [`open`](Self::open) for a part of a file whose texels lie in another part. The result reads
    /// the whole file.
    pub(crate) fn open_within(
        file: &[u8],
        packed: Range<usize>,
        texels: Range<usize>,
    ) -> Result<Self, Error> {
        let base = packed.start as u64;
        let mut stored = Self::open(file.get(packed).unwrap_or_default())?;
        let sections = &mut stored.sections;
        for offset in bytemuck::cast_slice_mut::<_, u64>(sections) {
            *offset += base;
        }
        sections[Section::texels as usize].data = [texels.start as u64, texels.end as u64];
        Ok(stored)
    }

    #[inline]
    pub(crate) fn packed<'a>(&'a self, bytes: &'a [u8], filters: &'a [FilterLink]) -> Packed<'a> {
        Packed {
            summary: &self.summary,
            displays: self.table(bytes, Section::displays),
            items: self.table(bytes, Section::items),
            spaces: self.table(bytes, Section::spaces),
            graphics: self.table(bytes, Section::graphics),
            asking: NONE,
            source: Backing::Bytes(self, bytes, filters),
        }
    }

    #[inline]
    pub(super) fn table<'a, T: Table<'a>>(&self, bytes: &'a [u8], section: Section) -> T {
        T::read(bytes, &self.sections[section as usize])
    }
}

impl Packed<'_> {
    /// Appends all but the filters to `out`.
    pub(crate) fn write(&self, out: &mut Vec<u8>) {
        self.stream(None, &mut |bytes| out.extend_from_slice(bytes));
    }

    /// Hands all but the filters to `emit`, piece by piece. With `texel_ranges`, those stand in for
    /// the texels, and the bytes are for [`Stored::open_within`].
    pub(crate) fn stream(&self, texel_ranges: Option<&[[u64; 2]]>, emit: &mut dyn FnMut(&[u8])) {
        let sections = |emit: &mut dyn FnMut(&[u8])| {
            let writer = &mut TableWriter {
                emit,
                len: size_of::<Stored>(),
            };
            let texels = match texel_ranges {
                None => self.texels(),
                Some(_) => Lists::Shared(&[]),
            };
            let mut sections = self.write_tables(texels, writer);
            if let Some(ranges) = texel_ranges {
                sections[Section::texels as usize].ranges = writer.part([ranges]);
            }
            sections
        };
        let header = Stored {
            magic: MAGIC,
            layout: LAYOUT,
            summary: *self.summary,
            sections: sections(&mut |_| {}),
        };
        emit(bytemuck::bytes_of(&header));
        sections(emit);
    }
}
