//! Committed state as bytes that can be queried where they lie.
//!
//! The bytes are a header, a table of sections and the sections, each on a multiple of 64. They are
//! in this build's layout and byte order, so they are a cache and not an archive.

use std::ops::Range;

use bytemuck::{Pod, Zeroable};

use super::{Backing, FilterLink, Lists, Packed, Summary};
use crate::bvh::BvhView;
use crate::types::{Error, NONE};

const MAGIC: [u8; 8] = *b"hlpacked";
pub(crate) const LAYOUT: u32 = 9;
pub(crate) const ALIGN: usize = 64;

#[derive(Clone, Copy)]
pub(super) enum Section {
    Displays,
    Items,
    Spaces,
    Graphics,
    Cameras,
    Rects,
    Axes,
    Parts,
    Clips,
    Details,
    Polygons,
    EdgeTrees,
    MaxKeys,
    Screens,
    ScreenRoots,
    Worlds,
    WorldRoots,
    Blockers,
    Solids,
    SolidRoots,
    BlockerPolygons,
    MeshNodes,
    MeshTriangles,
    TextureSizes,
    Texels,
}

const SECTIONS: usize = Section::Texels as usize + 1;

/// Where a section lies, from the start of the header. A section of lists has their ranges first,
/// and then their data.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Ranges {
    ranges: [u64; 2],
    data: [u64; 2],
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct PackHeader {
    magic: [u8; 8],
    /// In the writer's byte order, so that another order is another layout.
    layout: u32,
    summary: Summary,
    sections: [Ranges; SECTIONS],
}

/// A checked copy of the header of packed bytes.
pub(crate) struct Stored {
    header: PackHeader,
}

impl Stored {
    /// Reads the header, and checks that each section is in bounds and aligned.
    pub(crate) fn open(bytes: &[u8]) -> Result<Self, Error> {
        let refuse = |cause| Err(Error::BadPack { cause });
        let Some(header) = bytes.get(..size_of::<PackHeader>()) else {
            return refuse("its header is cut short");
        };
        let header: PackHeader = bytemuck::pod_read_unaligned(header);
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
        Ok(Self { header })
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
        let sections = &mut stored.header.sections;
        for offset in bytemuck::cast_slice_mut::<_, u64>(sections) {
            *offset += base;
        }
        sections[Section::Texels as usize].data = [texels.start as u64, texels.end as u64];
        Ok(stored)
    }

    #[inline]
    pub(crate) fn packed<'a>(&'a self, bytes: &'a [u8], filters: &'a [FilterLink]) -> Packed<'a> {
        Packed {
            summary: &self.header.summary,
            displays: self.table(bytes, Section::Displays),
            items: self.table(bytes, Section::Items),
            spaces: self.table(bytes, Section::Spaces),
            graphics: self.bvh(bytes, Section::Graphics),
            asking: NONE,
            source: Backing::Bytes(self, bytes, filters),
        }
    }

    #[inline]
    pub(super) fn table<'a, T: Pod>(&self, bytes: &'a [u8], section: Section) -> &'a [T] {
        records(bytes, self.header.sections[section as usize].data)
    }

    #[inline]
    pub(super) fn bvh<'a, const D: usize>(
        &self,
        bytes: &'a [u8],
        section: Section,
    ) -> BvhView<'a, D> {
        BvhView {
            nodes: self.table(bytes, section),
            excess_leaves: None,
        }
    }

    #[inline]
    pub(super) fn lists<'a, T: Pod>(&self, bytes: &'a [u8], section: Section) -> Lists<'a, T> {
        Lists::Joined {
            ranges: records(bytes, self.header.sections[section as usize].ranges),
            data: self.table(bytes, section),
        }
    }
}

#[inline]
fn part(bytes: &[u8], [start, end]: [u64; 2]) -> Option<&[u8]> {
    bytes.get(usize::try_from(start).ok()?..usize::try_from(end).ok()?)
}

/// Empty if the part is damaged.
#[inline]
fn records<T: Pod>(bytes: &[u8], ends: [u64; 2]) -> &[T] {
    part(bytes, ends)
        .and_then(|part| bytemuck::try_cast_slice(part).ok())
        .unwrap_or_default()
}

/// Hands the sections to `emit`, and notes in the header where each lies.
struct SectionWriter<'a> {
    emit: &'a mut dyn FnMut(&[u8]),
    /// The bytes so far, with the header's.
    len: usize,
    header: PackHeader,
}

impl SectionWriter<'_> {
    fn push<T: Pod>(&mut self, records: &[T]) {
        (self.emit)(bytemuck::cast_slice(records));
        self.len += size_of_val(records);
    }

    fn part(&mut self, write: impl FnOnce(&mut Self)) -> [u64; 2] {
        self.push(&[0_u8; ALIGN][..self.len.next_multiple_of(ALIGN) - self.len]);
        let start = self.len;
        write(self);
        [start as u64, self.len as u64]
    }

    fn table<T: Pod>(&mut self, section: Section, table: &[T]) {
        self.header.sections[section as usize].data = self.part(|out| out.push(table));
    }

    fn lists<T: Pod>(&mut self, section: Section, lists: Lists<'_, T>) {
        let each = || (0..lists.len() as u32).map(|index| lists.get(index));
        let ranges = each().scan(0, |end, list| {
            let start = *end;
            *end += list.len() as u64;
            Some([start, *end])
        });
        self.header.sections[section as usize] = Ranges {
            ranges: self.part(|out| ranges.for_each(|range| out.push(&range))),
            data: self.part(|out| each().for_each(|list| out.push(list))),
        };
    }

    /// A section of lists whose data lies elsewhere.
    fn ranges(&mut self, section: Section, ranges: &[[u64; 2]]) {
        self.header.sections[section as usize].ranges = self.part(|out| out.push(ranges));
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
        let header = self.emit_sections(texel_ranges, &mut |_| {});
        emit(bytemuck::bytes_of(&header));
        self.emit_sections(texel_ranges, emit);
    }

    fn emit_sections(
        &self,
        texel_ranges: Option<&[[u64; 2]]>,
        emit: &mut dyn FnMut(&[u8]),
    ) -> PackHeader {
        let header = PackHeader {
            magic: MAGIC,
            layout: LAYOUT,
            summary: *self.summary,
            ..PackHeader::zeroed()
        };
        let len = size_of::<PackHeader>();
        let mut writer = SectionWriter { emit, len, header };
        writer.table(Section::Displays, self.displays);
        writer.table(Section::Items, self.items);
        writer.table(Section::Spaces, self.spaces);
        writer.table(Section::Graphics, self.graphics.nodes);
        writer.table(Section::Cameras, self.cameras());
        writer.table(Section::Rects, self.rects());
        writer.table(Section::Axes, self.axes());
        writer.table(Section::Parts, self.parts());
        writer.table(Section::Clips, self.clips());
        writer.table(Section::Details, self.details());
        writer.lists(Section::Polygons, self.polygons());
        writer.lists(Section::EdgeTrees, self.edge_trees());
        writer.table(Section::MaxKeys, self.max_keys());
        writer.table(Section::Screens, self.screens().nodes);
        writer.table(Section::ScreenRoots, self.screen_roots());
        writer.table(Section::Worlds, self.worlds().nodes);
        writer.table(Section::WorldRoots, self.world_roots());
        writer.table(Section::Blockers, self.blockers());
        writer.table(Section::Solids, self.solids().nodes);
        writer.table(Section::SolidRoots, self.solid_roots());
        writer.lists(Section::BlockerPolygons, self.blocker_polygons());
        writer.lists(Section::MeshNodes, self.mesh_nodes());
        writer.lists(Section::MeshTriangles, self.mesh_triangles());
        writer.table(Section::TextureSizes, self.texture_sizes());
        match texel_ranges {
            Some(ranges) => writer.ranges(Section::Texels, ranges),
            None => writer.lists(Section::Texels, self.texels()),
        }
        writer.header
    }
}
