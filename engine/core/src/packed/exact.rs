//! The exact test on packed records, one pointer and one item at a time: all that a graphic's box
//! does not decide.

use std::hint::select_unpredictable;

use ultraviolet::DVec2;

use super::order::{Class, SortKey};
use super::{ClipNode, Crossing, Detail, Item, NO_CLIP, Packed, Space, flag};
use crate::figure::{Figure, Outline};
use crate::geometry::{DRect, ProjectedPointer, Texels, narrow2, round2};
use crate::path::EdgeTree;
use crate::tuning::CLIP_CHAIN;
use crate::types::{Candidate, Hit, NONE};

impl<'a> Packed<'a> {
    /// An item and its space.
    #[inline(always)]
    pub(crate) fn locate(&self, index: u32) -> Option<(&'a Item, &'a Space)> {
        let item = self.items.get(index as usize)?;
        Some((item, self.spaces.get(item.space as usize)?))
    }

    #[inline(always)]
    pub(crate) fn hit(&self, index: u32, item: &Item, crossing: &Crossing) -> Hit {
        Hit {
            node: item.id(index),
            user: item.user,
            distance: crossing.distance,
            local: narrow2(self.local_point(index, item, crossing.point)).into(),
            pass_through: item.has(flag::PASS_THROUGH),
            through: 0,
        }
    }

    /// A space's class as one of its cameras sees it; for `NONE`, as a ray does.
    #[inline(always)]
    pub(crate) fn class_of(&self, space: &Space, camera: u32) -> Class {
        let is_other = self.summary.shared_spaces > 0 && camera != space.camera;
        match is_other
            .then(|| self.cameras().get(camera as usize))
            .flatten()
        {
            Some(camera) => space.class.with_camera_depth(camera.depth),
            None => space.class,
        }
    }

    /// What orders a hit that a query of this state has given.
    #[inline(always)]
    pub(crate) fn key_of(&self, hit: &Hit) -> Option<SortKey> {
        let (item, space) = self.locate(hit.node.index() as u32)?;
        let class = self.class_of(space, *space.cameras.get(usize::from(hit.through))?);
        Some(SortKey::new(
            self.summary,
            class,
            space.root,
            item.key,
            hit.distance,
        ))
    }

    /// A point of an item's space, in its own.
    #[inline(always)]
    pub(crate) fn local_point(&self, index: u32, item: &Item, point: DVec2) -> DVec2 {
        if item.has(flag::UNSCALED) {
            point - item.origin
        } else {
            item.affine(self.axes(), index).to_local(point)
        }
    }

    /// An item's shape and image; `NONE` for a plain rect.
    #[inline(always)]
    pub(crate) fn detail_of(&self, index: u32, item: &Item) -> u32 {
        let parts = self.parts().get(index as usize);
        select_unpredictable(
            item.has(flag::DETAILED),
            parts.map_or(NONE, |it| it.detail),
            NONE,
        )
    }

    /// Those of a space's clips, from `innermost` out, that their common box does not account for.
    #[inline(always)]
    pub(crate) fn clips_to_test(
        &self,
        innermost: u32,
    ) -> impl Iterator<Item = &'a ClipNode> + use<'a> {
        let clips = self.clips();
        let first_from = move |clip: u32| {
            let next = clips.get(clip as usize)?.first_to_test;
            clips.get(next as usize).filter(|_| next != NO_CLIP)
        };
        // The last node of a chain may add both a clip and a mask.
        std::iter::successors(first_from(innermost), move |clip| first_from(clip.outer))
            .take(CLIP_CHAIN + 1)
    }

    /// Tests [`clips_to_test`](Self::clips_to_test).
    pub(crate) fn clips_admit(&self, innermost: u32, point: DVec2) -> bool {
        self.clips_to_test(innermost).all(|clip| {
            let is_inside = self.items.get(clip.node as usize).is_some_and(|item| {
                clip.local_bounds.shifted(item.origin).contains(point)
                    && self.area_holds(clip.node, item, &clip.rect, clip.detail, point)
            });
            is_inside != (clip.inverted != 0)
        })
    }

    /// Whether a rect of a node, with a shape and image unless `detail` is `NONE`, holds a point
    /// that is in its box.
    #[inline(always)]
    fn area_holds(&self, index: u32, item: &Item, rect: &DRect, detail: u32, point: DVec2) -> bool {
        let local = self.local_point(index, item, point);
        let in_rect = !item.has(flag::TURNED) | rect.contains(local);
        if detail == NONE {
            in_rect
        } else {
            in_rect && self.detail_holds(detail, rect, local)
        }
    }

    /// A rect with a shape and image, unless `detail` is `NONE`. `None` if the data is damaged.
    #[inline(always)]
    pub(crate) fn figure(&self, rect: DRect, detail: u32) -> Option<Figure<'a>> {
        let Some(detail) = self.details().get(detail as usize) else {
            return (detail == NONE).then_some(Figure::new(rect, Outline::Rect));
        };
        let outline = match detail.outline {
            Detail::ELLIPSE => Outline::Ellipse,
            Detail::ROUNDED => Outline::Rounded(detail.radii),
            Detail::POLYGON => Outline::Polygon(self.polygons().get(detail.list)),
            Detail::EDGE_TREE => {
                Outline::Edges(EdgeTree::open(self.edge_trees().get(detail.list))?)
            }
            _ => Outline::Rect,
        };
        let has_alpha = (detail.texture as usize) < self.texture_sizes().len();
        Some(Figure {
            rect,
            outline,
            has_alpha,
        })
    }

    /// That of an item's graphic.
    #[inline(always)]
    pub(crate) fn figure_of(&self, index: u32, item: &Item) -> Option<Figure<'a>> {
        self.figure(
            *self.rects().get(index as usize)?,
            self.detail_of(index, item),
        )
    }

    pub(crate) fn detail_holds(&self, detail: u32, rect: &DRect, local: DVec2) -> bool {
        self.figure(*rect, detail).is_some_and(|it| {
            it.outline.holds(rect, local) && (!it.has_alpha || self.is_opaque(detail, local))
        })
    }

    /// Whether a detail has no image, or one that is opaque enough at a point.
    pub(crate) fn is_opaque(&self, detail: u32, local: DVec2) -> bool {
        self.details().get(detail as usize).is_none_or(|detail| {
            let alpha = self.texels().get(detail.texture);
            let size = self.texture_sizes().get(detail.texture as usize);
            size.is_none_or(|&size| detail.image.accepts(Texels { size, alpha }, local))
        })
    }

    /// Whether an item is hit, given that the crossing allows it and is in its box.
    #[inline(always)]
    pub(crate) fn accepts(
        &self,
        index: u32,
        item: &Item,
        crossing: &Crossing,
        projected: &ProjectedPointer,
    ) -> bool {
        crossing.is_sure_of(item)
            || (self.area_and_clips_hold(index, item, crossing.point)
                && (!item.has(flag::FILTERED)
                    || self.filters_accept(index, item, crossing, projected)))
    }

    /// Whether an item's rect, shape and image, and the clips in its space, hold a point that is in
    /// its rounded box.
    pub(crate) fn area_and_clips_hold(&self, index: u32, item: &Item, point: DVec2) -> bool {
        let detail = self.detail_of(index, item);
        self.box_holds(index, item, point)
            && (self.rects().get(index as usize))
                .is_some_and(|rect| self.area_holds(index, item, rect, detail, point))
            && (!item.has(flag::CLIPPED) || self.clips_admit(item.clip, point))
    }

    /// Whether an item's box holds a point. Only on an edge does the rounded box leave a doubt.
    #[inline(always)]
    pub(crate) fn box_holds(&self, index: u32, item: &Item, point: DVec2) -> bool {
        let rounded = round2(point);
        item.bounds.surrounds(rounded)
            || (item.bounds.contains(rounded) && self.box_of(index, item).contains(point))
    }

    /// An item's box in its space, cut by its clips; empty if it cannot be hit.
    #[inline(always)]
    pub(crate) fn box_of(&self, index: u32, item: &Item) -> DRect {
        match (
            self.rects().get(index as usize),
            self.clips().get(item.graphic_clip() as usize),
        ) {
            (Some(rect), Some(clip)) if !item.has(flag::HIDDEN) => {
                let bounds = item.local_bounds(self.axes(), index, rect);
                bounds.shifted(item.origin).cut(&clip.clip_box)
            }
            _ => DRect::EMPTY,
        }
    }

    #[inline(never)]
    pub(crate) fn filters_accept(
        &self,
        index: u32,
        item: &Item,
        crossing: &Crossing,
        projected: &ProjectedPointer,
    ) -> bool {
        let filters = self.filters();
        let innermost = self
            .parts()
            .get(index as usize)
            .map_or(NONE, |it| it.filter);
        std::iter::successors(filters.get(innermost as usize), |link| {
            filters.get(link.outer as usize)
        })
        .all(|link| {
            let local = self.meet(link.node, projected).map(|it| narrow2(it).into());
            let candidate = Candidate {
                hit: self.hit(index, item, crossing),
                at: projected.at.map(Into::into),
                local,
            };
            link.filter
                .as_ref()
                .is_none_or(|filter| filter.accepts(&candidate))
        })
    }

    /// Where a pointer meets an item's plane, in the item's own space.
    fn meet(&self, index: u32, projected: &ProjectedPointer) -> Option<DVec2> {
        let (item, space) = self.locate(index)?;
        let at = self.intersect(space, projected)?;
        (!item.has(flag::COLLAPSED)).then(|| self.local_point(index, item, at.point))
    }
}
