//! Committed state as bytes that can be queried where they lie.
//!
//! The bytes are a header, a table of sections and the sections, each on a multiple of 64. They are
//! in this build's layout and byte order, so they are a cache and not an archive.

use bytemuck::{Pod, Zeroable};

use super::{FilterLink, Lists, Packed, Source, Summary};
use crate::bvh::BvhView;
use crate::types::Error;

const MAGIC: [u8; 8] = *b"hlpacked";
pub(crate) const LAYOUT: u32 = 3;
pub(crate) const ALIGN: usize = 64;

#[derive(Clone, Copy)]
pub(super) enum Section {
    Displays,
    Items,
    Spaces,
    Graphics,
    Cameras,
    Rects,
    Clips,
    Details,
    Polygons,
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

/// Where a section lies, from the start of the header. A section of lists has their start offsets
/// first, and then their data.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Extent {
    starts: [u64; 2],
    data: [u64; 2],
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Header {
    magic: [u8; 8],
    /// In the writer's byte order, so that another order is another layout.
    layout: u32,
    summary: Summary,
    sections: [Extent; SECTIONS],
}

/// A checked copy of the header of packed bytes.
pub(crate) struct Stored {
    header: Header,
}

impl Stored {
    /// Reads the header, and checks that each section is in bounds and aligned.
    pub(crate) fn open(bytes: &[u8]) -> Result<Self, Error> {
        let refuse = |cause| Err(Error::BadPack { cause });
        let Some(header) = bytes.get(..size_of::<Header>()) else {
            return refuse("its header is cut short");
        };
        let header: Header = bytemuck::pod_read_unaligned(header);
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
            .all(|section| is_sound(section.starts) && is_sound(section.data))
        {
            return refuse("a section is cut short or out of place");
        }
        Ok(Self { header })
    }

    #[inline]
    pub(crate) fn packed<'a>(&'a self, bytes: &'a [u8], filters: &'a [FilterLink]) -> Packed<'a> {
        Packed {
            summary: &self.header.summary,
            displays: self.table(bytes, Section::Displays),
            items: self.table(bytes, Section::Items),
            spaces: self.table(bytes, Section::Spaces),
            graphics: self.bvh(bytes, Section::Graphics),
            source: Source::Bytes(self, bytes, filters),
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
        let starts = records(bytes, self.header.sections[section as usize].starts);
        Lists::Joined {
            starts,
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

struct Writer<'a> {
    out: &'a mut Vec<u8>,
    base: usize,
    header: Header,
}

impl Writer<'_> {
    fn part(&mut self, write: impl FnOnce(&mut Vec<u8>)) -> [u64; 2] {
        let start = (self.out.len() - self.base).next_multiple_of(ALIGN);
        self.out.resize(self.base + start, 0);
        write(self.out);
        [start as u64, (self.out.len() - self.base) as u64]
    }

    fn table<T: Pod>(&mut self, section: Section, table: &[T]) {
        self.header.sections[section as usize].data =
            self.part(|out| out.extend_from_slice(bytemuck::cast_slice(table)));
    }

    fn lists<T: Pod>(&mut self, section: Section, lists: Lists<'_, T>) {
        let each = || (0..lists.len() as u32).map(|index| lists.get(index));
        let ends = each().scan(0, |end, list| {
            *end += list.len() as u64;
            Some(*end)
        });
        self.header.sections[section as usize] = Extent {
            starts: self
                .part(|out| out.extend(std::iter::once(0).chain(ends).flat_map(u64::to_ne_bytes))),
            data: self.part(|out| {
                each().for_each(|list| out.extend_from_slice(bytemuck::cast_slice(list)))
            }),
        };
    }
}

impl Packed<'_> {
    /// Appends all but the filters to `out`.
    pub(crate) fn write(&self, out: &mut Vec<u8>) {
        let base = out.len();
        out.resize(base + size_of::<Header>(), 0);
        let header = Header {
            magic: MAGIC,
            layout: LAYOUT,
            summary: *self.summary,
            ..Header::zeroed()
        };
        let mut writer = Writer { out, base, header };
        writer.table(Section::Displays, self.displays);
        writer.table(Section::Items, self.items);
        writer.table(Section::Spaces, self.spaces);
        writer.table(Section::Graphics, self.graphics.nodes);
        writer.table(Section::Cameras, self.cameras());
        writer.table(Section::Rects, self.rects());
        writer.table(Section::Clips, self.clips());
        writer.table(Section::Details, self.details());
        writer.lists(Section::Polygons, self.polygons());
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
        writer.lists(Section::Texels, self.texels());
        writer.out[base..][..size_of::<Header>()]
            .copy_from_slice(bytemuck::bytes_of(&writer.header));
    }
}
