//! Floating origins: what keeps the `f32` coordinates of a space small where they can be hit.
//!
//! A list that is scrolled by ten million pixels shows rows whose positions are that large, and
//! `f32` has no room left for a pointer's fraction. So its space takes as origin a point near what
//! shows. That cancels the rows' large positions first, and the way from there to the pointer is
//! covered in `f64`.

use ultraviolet::{DVec2, Vec2};

use super::affine::spans_plane;
use super::{Affine2, Affine3, Rect, greater, lesser, widen2};

/// An origin moves in steps of about this many pixels. Each step visits the whole space, and half
/// of one is the distance at which `f32` is still good to 1/128.
const STEP: f64 = 262_144.0;

/// Axes that are shorter than this are a change of unit, as from metres to millimetres.
const FINER_UNIT: f32 = 1.0 / 16.0;

/// Whether a node's axes are so short that its parent's coordinates may be too coarse for what is
/// under it. In the world, where no screen bounds those coordinates, such a node starts a space.
#[inline(always)]
pub(crate) fn changes_unit([x, y]: [Vec2; 2]) -> bool {
    let longest = greater(greater(x.x.abs(), x.y.abs()), greater(y.x.abs(), y.y.abs()));
    longest < FINER_UNIT && longest > 0.0
}

/// Whether a position is so large that adding it would round away the detail under its node. In
/// the world, where no clip bounds what can be hit either, such a node starts a space.
#[inline(always)]
pub(crate) fn is_far([x, y]: [f32; 2]) -> bool {
    greater(x.abs(), y.abs()) >= STEP as f32
}

/// The point of a node's own coordinates that is the origin of the space that it starts.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct FloatingOrigin(Vec2);

impl FloatingOrigin {
    /// For a node that `frame` leads to screen or viewport pixels.
    #[inline(always)]
    pub(crate) fn on_screen(frame: &Affine3) -> Self {
        Self::near(frame, -frame.origin.xy(), 1.0)
    }

    /// For a node that `frame` leads to the coordinates of a clip's `rect`. Either of the two may
    /// be the one that counts in pixels.
    pub(crate) fn in_clip(frame: &Affine3, rect: &Rect) -> Self {
        if rect.is_empty() {
            return Self::default();
        }
        let origin = frame.origin.xy();
        let nearest = origin.clamped(widen2(rect.min), widen2(rect.max));
        let [x, y, _] = frame.axes.cols.map(|axis| axis.xy().mag());
        Self::near(frame, nearest - origin, lesser(1.0, greater(x, y)))
    }

    /// The step that is nearest to `offset` from the node's pivot. That and `pixel` are in the
    /// units that `frame` leads to.
    #[inline(always)]
    fn near(frame: &Affine3, offset: DVec2, pixel: f64) -> Self {
        let step = STEP * pixel;
        if (offset.x.abs() < step / 2.0) & (offset.y.abs() < step / 2.0) {
            Self::default()
        } else {
            Self::round(frame, offset, step)
        }
    }

    #[cold]
    fn round(frame: &Affine3, offset: DVec2, step: f64) -> Self {
        let [x, y, _] = frame.axes.cols.map(|axis| axis.xy());
        let cross = |a: DVec2, b: DVec2| a.x * b.y - a.y * b.x;
        let along = |axis: DVec2, area: f64| {
            // A power of two, so that it cancels exactly and stays put through most of a zoom.
            let step = libm::ldexp(1.0, libm::ilogb(step / axis.mag()));
            (libm::round(area / cross(x, y) / step) * step) as f32 + 0.0
        };
        let point = Vec2::new(along(x, cross(offset, y)), along(y, cross(x, offset)));
        if spans_plane(x, y) && point.x.is_finite() && point.y.is_finite() {
            Self(point)
        } else {
            Self::default()
        }
    }

    /// From the node's coordinates to its space's.
    #[inline]
    pub(crate) fn affine(self) -> Affine2 {
        Affine2 {
            origin: Vec2::zero() - self.0,
            ..Affine2::IDENTITY
        }
    }

    /// The frame of the space, given the node's.
    #[inline(always)]
    pub(crate) fn frame(self, node: &Affine3) -> Affine3 {
        let mut frame = *node;
        if self != Self::default() {
            frame.origin = node.point(widen2(self.0).xyz());
        }
        frame
    }
}
