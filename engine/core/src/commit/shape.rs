//! The shape pass: a node's own rect, graphic, depth and clip. Only a clip affects descendants.

use std::sync::Arc;

use bytemuck::Zeroable;

use super::{Committed, clips, indexed_box};
use crate::geometry::{ImageMap, Rect};
use crate::packed::{Columns, Detail, Item, NO_CLIP, flag};
use crate::store::{Spec, Tree, dirty};
use crate::types::{NONE, Shape};

impl Committed {
    pub(super) fn update_shapes(&mut self, tree: &mut Tree) {
        let is_sparse = tree.dirty.len() < tree.slots.len() / 4;
        for nth in 0..tree.dirty.len() {
            if is_sparse {
                self.prefetch(tree, nth, |index| tree.spec(index).level.into());
            }
            let index = tree.dirty[nth];
            let flags = tree.slot(index).dirty;
            if flags & dirty::SHAPE != 0 {
                self.update_shape(tree, index, is_sparse);
            }
            if flags & dirty::DEPTH != 0 {
                let item = &mut self.columns.items[index as usize];
                item.key = Item::key(
                    tree.spec(index).graphic.map_or(0, |it| it.depth),
                    item.label(),
                );
                self.columns.graphics.raise_key(index, item.key);
                self.grids.changes.reordered(index);
            }
        }
    }

    #[inline(always)]
    fn update_shape(&mut self, tree: &mut Tree, index: u32, is_sparse: bool) {
        let spec = tree.spec(index);
        let item = &self.columns.items[index as usize];
        if item.has(flag::DETAILED) {
            let detail = item.detail;
            release_detail(&mut self.columns, detail);
        }
        let rect = self.write_graphic(spec, index);
        let item = &self.columns.items[index as usize];
        let local_bounds = item.local_bounds(&rect);
        self.local_bounds[index as usize] = local_bounds;
        if item.has(flag::OWNS_CLIP | flag::OWNS_MASK) {
            let item = *item;
            let later = clips::reshape(&mut self.columns, &item, spec);
            tree.mark(index, later);
        }

        let Columns {
            items,
            clips,
            graphics,
            ..
        } = &mut self.columns;
        let item = &mut items[index as usize];
        item.flags |= flag::when(
            clips[item.graphic_clip()].first_to_test != NO_CLIP,
            flag::CLIPPED,
        );
        // A later pass may be about to write the box anyway.
        if tree.slot(index).dirty & (dirty::AXES | dirty::POSITION) == 0
            || item.has(flag::OWNS_SPACE)
        {
            let bounds = bytemuck::cast(indexed_box(
                item,
                &local_bounds,
                &clips.records,
                &self.spaces.culls,
            ));
            graphics.writer().set_either(is_sparse, index, bounds);
            self.grids.changes.moved(index);
        }
    }

    /// Writes what an item takes from its node's graphic, and returns its rect. The item must own
    /// no detail.
    #[inline(always)]
    pub(super) fn write_graphic(&mut self, spec: &Spec, index: u32) -> Rect {
        let mut flags = 0;
        let mut rect = Rect::EMPTY;
        if let Some(graphic) = spec.target() {
            rect = Rect::padded(spec.size, spec.pivot, spec.padding);
            flags = u32::from(graphic.layer)
                | flag::when(graphic.pass_through, flag::PASS_THROUGH)
                | flag::when(graphic.maskable, flag::MASKABLE);
            if !graphic.maskable {
                let space = self.columns.items[index as usize].space;
                self.spaces.note_unmaskable(&mut self.columns, space);
            }
            if spec.may_have_extras()
                && let Some(detail) = add_graphic_detail(&mut self.columns, spec)
            {
                self.columns.items[index as usize].detail = detail;
                flags |= flag::DETAILED;
            }
        }
        let item = &mut self.columns.items[index as usize];
        let stale =
            flag::LAYER | flag::PASS_THROUGH | flag::MASKABLE | flag::DETAILED | flag::CLIPPED;
        item.flags = item.flags & !stale | flags;
        item.user = spec.user;
        self.columns.rects[index as usize] = rect;
        rect
    }
}

/// `None` if the node's graphic is a plain rect.
pub(super) fn add_graphic_detail(columns: &mut Columns, spec: &Spec) -> Option<u32> {
    let image = spec
        .extras()
        .image
        .as_ref()
        .filter(|image| image.threshold > 0.0);
    let image = image.map(|it| {
        (
            it.texture.index() as u32,
            ImageMap::new(it, Rect::of_node(spec.size, spec.pivot)),
        )
    });
    add_detail(columns, &spec.extras().shape, image)
}

/// Stores a shape and image; `None` for a plain rect. `image` comes with its texture's index.
#[inline]
pub(super) fn add_detail(
    columns: &mut Columns,
    shape: &Shape,
    image: Option<(u32, ImageMap)>,
) -> Option<u32> {
    let plain = Detail {
        outline: Detail::RECT,
        polygon: NONE,
        texture: NONE,
        ..Detail::zeroed()
    };
    let mut detail = match shape {
        &Shape::Rounded(radii) if radii.iter().any(|&radius| radius > 0.0) => Detail {
            outline: Detail::ROUNDED,
            radii,
            ..plain
        },
        Shape::Rect | Shape::Rounded(_) if image.is_none() => return None,
        Shape::Rect | Shape::Rounded(_) => plain,
        Shape::Ellipse => Detail {
            outline: Detail::ELLIPSE,
            ..plain
        },
        Shape::Polygon(points) => Detail {
            outline: Detail::POLYGON,
            polygon: columns.polygons.insert(points.clone()),
            ..plain
        },
    };
    if let Some((texture, image)) = image {
        detail.texture = texture;
        detail.image = image;
    }
    Some(columns.details.insert(detail))
}

pub(super) fn release_detail(columns: &mut Columns, detail: u32) {
    let polygon = columns.details.remove(detail).polygon;
    if polygon != NONE {
        *columns.polygons.remove(polygon) = Arc::default();
    }
}
