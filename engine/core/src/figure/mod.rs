//! The shape of a graphic or a clip in its node's space, borrowed from a scene or from packed data.

use ultraviolet::DVec2;

use crate::geometry::{
    DRect, clamp_into, ellipse_holds, greater, is_finite, polygon_holds, rounded_holds, widen2,
};
use crate::path::EdgeTree;
use crate::types::Shape;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Outline<'a> {
    Rect,
    Ellipse,
    Rounded([f32; 4]),
    Polygon(&'a [[f32; 2]]),
    /// A path, or a long polygon.
    Edges(EdgeTree<'a>),
}

impl Outline<'_> {
    /// Whether it holds a point that `rect` is known to hold.
    #[inline]
    pub(crate) fn holds(&self, rect: &DRect, local: DVec2) -> bool {
        let point = clamp_into(rect, local);
        match self {
            Self::Rect => true,
            Self::Ellipse => ellipse_holds(rect, point),
            Self::Rounded(radii) => rounded_holds(rect, radii.map(f64::from), point),
            Self::Polygon(points) => is_finite(point) && polygon_holds(points, point),
            Self::Edges(tree) => tree.holds_point(point),
        }
    }
}

impl Shape {
    /// [`Outline::holds`], with no index.
    pub(crate) fn holds(&self, rect: &DRect, local: DVec2) -> bool {
        let outline = match self {
            Self::Rect => Outline::Rect,
            Self::Ellipse => Outline::Ellipse,
            Self::Rounded(radii) => Outline::Rounded(*radii),
            Self::Polygon(points) => Outline::Polygon(points),
            Self::Path(path) => return path.holds(clamp_into(rect, local)),
        };
        outline.holds(rect, local)
    }
}

/// An outline that is cut by a rect.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Figure<'a> {
    pub(crate) rect: DRect,
    pub(crate) outline: Outline<'a>,
    /// Whether an image takes more away from it.
    pub(crate) has_alpha: bool,
}

impl<'a> Figure<'a> {
    /// One with no image.
    #[inline(always)]
    pub(crate) fn new(rect: DRect, outline: Outline<'a>) -> Self {
        Self {
            rect,
            outline,
            has_alpha: false,
        }
    }

    #[inline]
    pub(crate) fn holds(&self, local: DVec2) -> bool {
        self.rect.contains(local) && self.outline.holds(&self.rect, local)
    }

    /// A point that it holds, if one is known without a search.
    #[inline]
    pub(crate) fn anchor(&self) -> Option<DVec2> {
        let point = match &self.outline {
            Outline::Polygon([first, _, _, ..]) => widen2(first.into()),
            Outline::Polygon(_) => return None,
            Outline::Edges(tree) => tree.anchor(),
            _ => self.rect.middle(),
        };
        self.rect.contains(point).then_some(point)
    }

    /// A box that its outline holds all of. It may be empty.
    #[inline]
    pub(crate) fn core(&self) -> DRect {
        let DRect { min, max } = self.rect;
        // A quarter of an ellipse passes 0.293 of its radii from its corner.
        let inset = match self.outline {
            Outline::Rect => DVec2::zero(),
            Outline::Ellipse => (max - min) * 0.15,
            Outline::Rounded(radii) => {
                DVec2::broadcast(radii.into_iter().fold(0.0, greater).into()) * 0.3
            }
            _ => return DRect::EMPTY,
        };
        let (min, max) = (min + inset, max - inset);
        DRect { min, max }.cut(&DRect::ALL)
    }

    pub(crate) fn is_convex(&self) -> bool {
        !matches!(self.outline, Outline::Polygon(_) | Outline::Edges(_))
    }
}
