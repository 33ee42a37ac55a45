//! Committed state as bytes that can be queried where they lie.
//!
//! The bytes are a header, a table of sections and the sections, each on a multiple of 64. They are in this build's
//! layout and byte order, so they are a cache and not an archive: keep the scene too, and pack it again when
//! [`PackedScene::new`] refuses them.

use std::ops::Range;

use bytemuck::{Pod, Zeroable};

use super::records::Summary;
use super::{Lists, Packed};
use crate::index::Trees;
use crate::index::grid::GridCache;
use crate::{Error, NodeId, View};

const MAGIC: [u8; 8] = *b"hlpacked";
const LAYOUT: u32 = 1;
const ALIGN: usize = 64;
const SECTIONS: usize = 27;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Header {
    magic: [u8; 8],
    /// In the writer's byte order, so that another order is another layout.
    layout: u32,
    unused: u32,
    summary: Summary,
    /// The start and end of each section, from the start of the header.
    sections: [[u64; 2]; SECTIONS],
}

struct Writer<'a> {
    out: &'a mut Vec<u8>,
    base: usize,
    sections: Vec<[u64; 2]>,
}

impl Writer<'_> {
    fn section<'t, T: Pod>(&mut self, parts: impl IntoIterator<Item = &'t [T]>) {
        let start = (self.out.len() - self.base).next_multiple_of(ALIGN);
        self.out.resize(self.base + start, 0);
        parts
            .into_iter()
            .for_each(|part| self.out.extend_from_slice(bytemuck::cast_slice(part)));
        self.sections
            .push([start as u64, (self.out.len() - self.base) as u64]);
    }

    fn table<T: Pod>(&mut self, table: &[T]) {
        self.section([table]);
    }

    fn trees<const D: usize>(&mut self, trees: Trees<'_, D>) {
        self.table(trees.blocks);
    }

    fn lists<T: Pod>(&mut self, lists: Lists<'_, T>) {
        let each = (0..lists.len() as u32).map(|index| lists.get(index));
        let mut starts = vec![0];
        each.clone()
            .for_each(|list| starts.push(starts[starts.len() - 1] + list.len() as u64));
        self.table(&starts);
        self.section(each);
    }
}

struct Reader<'a, 's> {
    bytes: &'a [u8],
    sections: std::slice::Iter<'s, Range<usize>>,
    /// Whether every section so far was a whole number of records, in bounds and aligned.
    is_sound: bool,
}

impl<'a> Reader<'a, '_> {
    fn table<T: Pod>(&mut self) -> &'a [T] {
        let bytes = self
            .sections
            .next()
            .and_then(|range| self.bytes.get(range.clone()));
        let table = bytes.and_then(|bytes| bytemuck::try_cast_slice(bytes).ok());
        self.is_sound &= table.is_some();
        table.unwrap_or_default()
    }

    fn trees<const D: usize>(&mut self) -> Trees<'a, D> {
        Trees {
            blocks: self.table(),
            strain: None,
        }
    }

    fn lists<T: Pod>(&mut self) -> Lists<'a, T> {
        Lists::Joined {
            starts: self.table(),
            data: self.table(),
        }
    }
}

/// Names each section once, for both the writer and the reader.
macro_rules! sections {
    ($($field:ident: $kind:ident),* $(,)?) => {
        fn write_sections(writer: &mut Writer<'_>, packed: &Packed<'_>) {
            $(writer.$kind(packed.$field);)*
        }

        fn read_sections<'a>(reader: &mut Reader<'a, '_>, summary: Summary, grid: &'a GridCache) -> Packed<'a> {
            Packed { $($field: reader.$kind(),)* summary, filters: &[], grid }
        }
    };
}

sections! {
    displays: table, optics: table, items: table, rects: table, gates: table, details: table, spaces: table,
    graphics: trees, tops: table, screens: trees, screen_roots: table, worlds: trees, world_roots: table,
    blockers: table, solids: trees, solid_roots: table, texture_sizes: table,
    texels: lists, polygons: lists, blocker_polygons: lists, mesh_blocks: lists, mesh_triangles: lists,
}

impl View<'_> {
    /// Appends the committed state to `out`, for a [`PackedScene`]. The same edits always give the same bytes.
    pub fn write_packed(&self, out: &mut Vec<u8>) -> Result<(), Error> {
        let packed = &self.packed;
        if let Some(link) = packed.filters.iter().find(|link| link.filter.is_some()) {
            return Err(Error::HasFilter {
                node: NodeId::new(link.node, packed.items[link.node as usize].generation),
            });
        }
        let base = out.len();
        out.resize(base + size_of::<Header>(), 0);
        let mut writer = Writer {
            out,
            base,
            sections: Vec::new(),
        };
        write_sections(&mut writer, packed);

        let mut header = Header {
            magic: MAGIC,
            layout: LAYOUT,
            summary: packed.summary,
            ..Header::zeroed()
        };
        header.sections.copy_from_slice(&writer.sections);
        out[base..][..size_of::<Header>()].copy_from_slice(bytemuck::bytes_of(&header));
        Ok(())
    }
}

/// A committed scene in bytes from [`View::write_packed`], queried in place. `B` may be a slice or a memory map.
///
/// Opening checks the header and the bounds of the sections, and reads nothing else. Damage beyond that can give wrong
/// answers, but never a panic, a hang or undefined behaviour. Handles are those of the scene that was written.
pub struct PackedScene<B> {
    bytes: B,
    summary: Summary,
    sections: [Range<usize>; SECTIONS],
    grid: GridCache,
}

impl<B: AsRef<[u8]>> PackedScene<B> {
    /// Names the layout that this build writes and reads. It may change in any release.
    pub const LAYOUT: u32 = LAYOUT;
    /// The bytes must start at a multiple of this in memory.
    pub const ALIGN: usize = ALIGN;

    /// Refuses bytes that are cut short, misaligned, foreign or of another layout.
    pub fn new(bytes: B) -> Result<Self, Error> {
        let refuse = |cause| Err(Error::BadPack { cause });
        let Some(header) = bytes.as_ref().get(..size_of::<Header>()) else {
            return refuse("its header is cut short");
        };
        let header: Header = bytemuck::pod_read_unaligned(header);
        if header.magic != MAGIC {
            return refuse("it does not start as one does");
        }
        if header.layout != LAYOUT {
            return refuse("it has another build's layout");
        }
        if !bytes.as_ref().as_ptr().addr().is_multiple_of(ALIGN) {
            return refuse("it is not aligned to 64 bytes in memory");
        }
        let sections = header
            .sections
            .map(|ends| ends.map(|at| usize::try_from(at).unwrap_or(usize::MAX)));
        let sections = sections.map(|[start, end]| start..end);
        let scene = Self {
            bytes,
            summary: header.summary,
            sections,
            grid: GridCache::default(),
        };
        if scene.read().1 {
            Ok(scene)
        } else {
            refuse("a section is cut short or out of place")
        }
    }

    /// The scene, to query.
    pub fn view(&self) -> View<'_> {
        View::new(self.read().0)
    }

    fn read(&self) -> (Packed<'_>, bool) {
        let (bytes, sections) = (self.bytes.as_ref(), self.sections.iter());
        let mut reader = Reader {
            bytes,
            sections,
            is_sound: true,
        };
        (
            read_sections(&mut reader, self.summary, &self.grid),
            reader.is_sound,
        )
    }
}

impl<B> std::fmt::Debug for PackedScene<B> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("PackedScene").finish_non_exhaustive()
    }
}

/// An owned copy of a committed scene, filters included, for one thread to query while another edits the next frame.
///
/// Handles are those of the scene that was copied.
pub struct Snapshot {
    bytes: Vec<u8>,
    start: usize,
    filters: Vec<super::FilterLink>,
    grid: GridCache,
}

impl Default for Snapshot {
    fn default() -> Self {
        Self::new()
    }
}

impl Snapshot {
    /// A snapshot of nothing.
    pub fn new() -> Self {
        let mut snapshot = Self {
            bytes: Vec::new(),
            start: 0,
            filters: Vec::new(),
            grid: GridCache::default(),
        };
        snapshot.refresh(&super::Pack::default().view());
        snapshot
    }

    /// Copies bytes from [`View::write_packed`], wherever in memory they lie.
    pub fn from_packed(bytes: &[u8]) -> Result<Self, Error> {
        let mut snapshot = Self::new();
        snapshot.bytes = bytes.to_vec();
        snapshot.align();
        PackedScene::new(&snapshot.bytes[snapshot.start..])?;
        Ok(snapshot)
    }

    /// Replaces the copy with that of `view`, in the same memory if it fits.
    pub fn refresh(&mut self, view: &View<'_>) {
        self.bytes.clear();
        let packed = Packed {
            filters: &[],
            ..view.packed.clone()
        };
        let _ = View::new(packed).write_packed(&mut self.bytes);
        self.align();
        view.packed.filters.clone_into(&mut self.filters);
        self.grid = GridCache::default();
    }

    fn align(&mut self) {
        let len = self.bytes.len();
        self.bytes.reserve(ALIGN);
        self.start = self.bytes.as_ptr().addr().wrapping_neg() % ALIGN;
        self.bytes.resize(self.start + len, 0);
        self.bytes.copy_within(..len, self.start);
    }

    /// The scene, to query.
    pub fn view(&self) -> View<'_> {
        let bytes = &self.bytes[self.start..];
        let header: Header = bytemuck::pod_read_unaligned(&bytes[..size_of::<Header>()]);
        let sections = header
            .sections
            .map(|[start, end]| start as usize..end as usize);
        let mut reader = Reader {
            bytes,
            sections: sections.iter(),
            is_sound: true,
        };
        View::new(Packed {
            filters: &self.filters,
            ..read_sections(&mut reader, header.summary, &self.grid)
        })
    }
}

impl std::fmt::Debug for Snapshot {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Snapshot").finish_non_exhaustive()
    }
}
