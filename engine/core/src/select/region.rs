//! The area that a query is about.

use super::trace::TOLERANCE;
use crate::figure::{Figure, Outline};
use crate::geometry::{DRect, Rect, greater, lesser};
use crate::path::{EdgeTree, TreeWriter};
use crate::types::{Lasso, Marquee, finite};

/// More than how far, in pixels, a search may stray outside its area or its graphic's box.
pub(crate) const STRAY: f64 = 0.25;

/// A flat graphic this near a region touches it: a share of the coordinates, and a distance.
pub(super) const TOUCHING: [f64; 2] = [1e-10, 1e-9];

/// What a user has dragged out.
#[derive(Clone, Copy)]
pub(crate) enum Drag<'a> {
    Marquee(Marquee),
    Lasso(Lasso<'a>),
}

pub(crate) struct Region<'a> {
    pub(crate) bounds: DRect,
    /// A search may take a graphic that only touches this.
    near: DRect,
    /// `None` if the region is all of `bounds`.
    pub(crate) lasso: Option<EdgeTree<'a>>,
    pub(crate) display: u32,
    pub(crate) wholly_inside: bool,
}

impl<'a> Region<'a> {
    pub(super) fn of_box(bounds: DRect, display: u32) -> Self {
        Self {
            bounds,
            near: bounds.grown(4.0 * TOUCHING[0], 2.0 * TOUCHING[1]),
            lasso: None,
            display,
            wholly_inside: false,
        }
    }

    /// `None` if it selects nothing.
    pub(crate) fn new(drag: Drag<'_>, writer: &'a mut TreeWriter) -> Option<Self> {
        let (points, display, wholly_inside) = match &drag {
            Drag::Marquee(it) => (&it.corners[..], it.display, it.wholly_inside),
            Drag::Lasso(it) => (it.points, it.display, it.wholly_inside),
        };
        finite("region", points.as_flattened()).ok()?;
        let lasso = match drag {
            Drag::Marquee(_) => None,
            Drag::Lasso(_) if points.len() < 3 => return None,
            Drag::Lasso(_) => EdgeTree::open(writer.polygon(points)),
        };
        let bounds = points
            .iter()
            .fold(Rect::EMPTY, |all, it| all.union(&Rect::of_point(it.into())));
        Some(Self {
            lasso,
            wholly_inside,
            ..Self::of_box(bounds.widened(), display)
        })
    }

    /// A box that every graphic with a point in the region is sure to touch.
    #[inline]
    pub(crate) fn area(&self) -> Rect {
        self.bounds.grown(1e-6, STRAY).rounded().cut(&Rect::FINITE)
    }

    /// How far from a curve its chords may lie, in the region's space.
    pub(super) fn tolerance(&self) -> f64 {
        let size = self.bounds.max - self.bounds.min;
        greater(lesser(greater(size.x, size.y) / 1024.0, TOLERANCE), 1e-9)
    }

    /// Whether it holds a box; `None` if it may hold only part.
    #[inline(always)]
    pub(crate) fn holds_box(&self, it: &DRect) -> Option<bool> {
        let (DRect { min, max }, all) = (it, &self.near);
        if (max.x < all.min.x) | (max.y < all.min.y) | (min.x > all.max.x) | (min.y > all.max.y) {
            return Some(false);
        }
        match &self.lasso {
            None => self.bounds.holds(it).then_some(true),
            Some(tree) => tree.holds_box(&it.grown(1e-6, 1e-6)),
        }
    }

    pub(super) fn figure(&self) -> Figure<'a> {
        match self.lasso {
            // What rounds into a marquee is in it.
            None => Figure::new(self.bounds.rounded().unrounded(), Outline::Rect),
            Some(tree) => Figure::new(Rect::FINITE.widened(), Outline::Edges(tree)),
        }
    }
}
