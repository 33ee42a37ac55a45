//! Small convex polygons, which lines cut into smaller ones.

use ultraviolet::{DVec2, DVec3};

use crate::geometry::{DRect, lesser};
use crate::path::{cross, nearest_on_line};

/// A rect that a window, two depths and a strip have cut has no more corners than this.
pub(super) const MOST_CORNERS: usize = 12;

#[derive(Clone, Copy)]
pub(super) struct Convex {
    corners: [DVec2; MOST_CORNERS],
    len: usize,
}

impl Convex {
    const EMPTY: Self = Self {
        corners: [DVec2::new(0.0, 0.0); MOST_CORNERS],
        len: 0,
    };

    #[inline]
    pub(super) fn of(corners: &[DVec2]) -> Self {
        let mut convex = Self::EMPTY;
        corners.iter().for_each(|&it| convex.push(it));
        convex
    }

    #[inline]
    pub(super) fn of_rect(rect: &DRect) -> Self {
        if rect.is_empty() {
            Self::EMPTY
        } else {
            Self::of(&rect.corners())
        }
    }

    #[inline]
    fn push(&mut self, corner: DVec2) {
        if let Some(room) = self.corners.get_mut(self.len) {
            *room = corner;
            self.len += 1;
        }
    }

    #[inline]
    pub(super) fn corners(&self) -> &[DVec2] {
        &self.corners[..self.len]
    }

    /// Each side's two ends.
    #[inline]
    pub(super) fn sides(&self) -> impl Iterator<Item = (DVec2, DVec2)> {
        let mut last = self.corners().last().copied().unwrap_or_default();
        self.corners()
            .iter()
            .map(move |&it| (std::mem::replace(&mut last, it), it))
    }

    pub(super) fn is_empty(&self) -> bool {
        self.len < 3
    }

    #[inline]
    pub(super) fn map(&self, map: impl Fn(DVec2) -> DVec2) -> Self {
        let mut mapped = *self;
        mapped.corners[..self.len]
            .iter_mut()
            .for_each(|it| *it = map(*it));
        mapped
    }

    pub(super) fn middle(&self) -> DVec2 {
        self.corners()
            .iter()
            .fold(DVec2::zero(), |sum, &it| sum + it)
            / self.len as f64
    }

    /// The box around its image.
    #[inline(always)]
    pub(super) fn bounds_by(&self, map: impl Fn(DVec2) -> DVec2) -> DRect {
        let mut bounds = DRect::EMPTY;
        for &corner in self.corners() {
            bounds = bounds.union(&DRect::of_point(map(corner)));
        }
        bounds
    }

    /// Twice its area, which is negative if the inside is to the right of each side.
    pub(super) fn double_area(&self) -> f64 {
        let first = self.corners[0];
        self.sides().map(|(a, b)| cross(a - first, b - first)).sum()
    }

    /// A strip that reaches `half` to each side of one that has no width.
    #[cold]
    pub(super) fn widened(&self, half: f64) -> Self {
        let from = self.farthest(|it| (it - self.corners[0]).mag_sq());
        let to = self.farthest(|it| (it - from).mag_sq());
        let side = DVec2::new(from.y - to.y, to.x - from.x).normalized() * half;
        Self::of(&[from - side, to - side, to + side, from + side])
    }

    /// The first of its corners with the greatest `distance`.
    pub(super) fn farthest(&self, distance: impl Fn(DVec2) -> f64) -> DVec2 {
        let farther = |a, &b| if distance(b) > distance(a) { b } else { a };
        self.corners().iter().fold(self.corners[0], farther)
    }

    /// The part where a line's dot product with `(x, y, 1)` is not negative.
    #[inline]
    pub(super) fn cut(&self, line: DVec3) -> Self {
        self.keep(|it| line.xy().dot(it) + line.z)
    }

    /// The part where a linear function is not negative.
    #[inline]
    pub(super) fn keep(&self, value: impl Fn(DVec2) -> f64) -> Self {
        let mut kept = Self::EMPTY;
        let mut before = self.corners().last().map_or(0.0, |&it| value(it));
        for (from, to) in self.sides() {
            let after = value(to);
            if (before < 0.0 && after > 0.0) || (before > 0.0 && after < 0.0) {
                kept.push(from + (to - from) * (before / (before - after)));
            }
            if after >= 0.0 {
                kept.push(to);
            }
            before = after;
        }
        kept
    }

    pub(super) fn holds(&self, point: DVec2) -> bool {
        let sense = self.double_area().signum();
        self.bounds_by(|it| it).contains(point)
            && self
                .sides()
                .all(|(a, b)| cross(b - a, point - a) * sense >= 0.0)
    }

    /// Its point that is nearest to another.
    pub(super) fn nearest(&self, point: DVec2) -> DVec2 {
        if self.holds(point) {
            return point;
        }
        let nearer = |best: DVec2, it: DVec2| {
            if (it - point).mag_sq() < (best - point).mag_sq() {
                it
            } else {
                best
            }
        };
        self.sides()
            .map(|(a, b)| nearest_on_line(a, b, point))
            .fold(self.corners[0], nearer)
    }
}

/// A step from a point toward another, which stops there.
#[inline]
pub(super) fn toward(from: DVec2, to: DVec2, step: f64) -> DVec2 {
    from + (to - from) * lesser(step / (to - from).mag(), 1.0)
}
