//! The graphics that a marquee selects.

use super::nearby::Nearby;
use super::search::{Field, Search};
use super::shade::{Exposure, Shade};
use crate::geometry::{Cells, Rect};
use crate::pack::records::flag;
use crate::query::worker::Worker;
use crate::{NodeId, Take};

/// A graphic that may be selected, or may cover one that would be.
#[derive(Clone)]
struct Layer {
    /// Its place in tree order, above its index.
    entry: u64,
    cells: Cells,
    /// Whether it is hit at every one of `cells`.
    is_full: bool,
    /// Whether it is on an overlay and ends the stack. Other canvases have no one order to be laid down in.
    covers: bool,
    is_wanted: bool,
}

#[derive(Clone, Default)]
pub(super) struct Selection {
    layers: Vec<Layer>,
    /// For each layer its class, its key inverted and its number, which together sort from the top.
    order: Vec<u128>,
    shade: Shade,
    /// The `Layer::entry` of each selected graphic.
    entries: Vec<u64>,
    pub(super) nodes: Vec<NodeId>,
}

impl Selection {
    /// Adds to `nodes`. With `inside`, only graphics that show wholly within it are wanted.
    pub(super) fn select(
        &mut self,
        field: &Field<'_>,
        inside: Option<Rect>,
        nearby: &mut Nearby,
        search: &mut Search,
        worker: &mut Worker,
    ) {
        let (
            Self {
                layers,
                order,
                shade,
                entries,
                nodes,
            },
            packed,
        ) = (self, field.cx.packed);
        layers.clear();
        order.clear();
        entries.clear();
        nearby.visit(field, |sheet, boxed, item| {
            let is_wanted =
                inside.is_none_or(|rect| sheet.shows_within(packed, boxed.index, item, &rect));
            let (pixels, is_full) = (sheet.pixels_of(boxed, item), sheet.is_filled_by(item));
            let entry = item.key << 32 | u64::from(boxed.index);
            if field.take == Take::All {
                let is_plainly_hit = is_full & field.lattice.is_sure_to_meet(&pixels);
                let mut is_found =
                    |cells| is_full || search.finds(field, worker, boxed.index, cells);
                if is_wanted
                    && (is_plainly_hit || field.lattice.within(&pixels).is_some_and(&mut is_found))
                {
                    entries.push(entry);
                }
            } else if let Some(cells) = field.lattice.within(&pixels) {
                let covers = sheet.is_overlay()
                    && (field.take == Take::Top || !item.has(flag::PASS_THROUGH));
                order.push(
                    u128::from(sheet.space.class) << 96
                        | u128::from(!item.key) << 32
                        | layers.len() as u128,
                );
                layers.push(Layer {
                    entry,
                    cells,
                    is_full,
                    covers,
                    is_wanted,
                });
            }
        });

        if !layers.is_empty() {
            shade.reset(field.lattice.cells);
            order.sort_unstable();
        }
        for &rank in &*order {
            let Layer {
                entry,
                cells,
                is_full,
                covers,
                is_wanted,
            } = layers[rank as u32 as usize];
            let exposure = shade.lay(cells, covers && is_full, covers);
            let mut is_found = || {
                is_full && exposure == Exposure::Open
                    || search.finds(field, worker, entry as u32, cells)
            };
            if is_wanted && exposure != Exposure::Hidden && is_found() {
                entries.push(entry);
            }
        }
        entries.sort_unstable();
        let id = |index: u32| NodeId::new(index, packed.items[index as usize].generation);
        nodes.extend(entries.iter().map(|&entry| id(entry as u32)));
    }
}
