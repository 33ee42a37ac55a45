//! A figure that lies flat on the screen, against a marquee or lasso.
//!
//! Boxes around parts of its outline are opened until one is on the wanted side of the region's
//! boundary. If none is, the boundary is either all in the shape or all out of it. Whatever is too
//! close to call is left to a search.

use ultraviolet::DVec2;

use crate::figure::{Figure, Outline};
use crate::geometry::{Affine2, DRect, clamp_into, greater};
use crate::select::Region;
use crate::select::trace::{HALVINGS, TOLERANCE, Trace, corner_arcs, tolerance_of};

/// More than how far, in pixels, the chords of this walk and of a search can lie from each other.
const MARGIN: f64 = 8.0 * TOLERANCE;
/// Rounding is far below the margin while no number stands for more pixels than this.
const LARGEST: f64 = 1e10;

pub(super) struct Overlap<'a> {
    figure: &'a Figure<'a>,
    map: &'a Affine2,
    region: &'a Region<'a>,
    /// Whether a point is wanted in the region, or out of it.
    inside: bool,
    /// The pixels at which a point counts.
    clear: DRect,
    tolerance: f64,
    /// Whether the shape has area in every box that is traced. A fill may have edges with none.
    is_solid: bool,
    /// It stays `Some(false)` until the walk ends.
    found: Option<bool>,
}

impl<'a> Overlap<'a> {
    /// Whether the figure has a point on one side of the region's boundary; `None` unless that is
    /// sure, and the point is in `clear`.
    pub(super) fn find(
        figure: &'a Figure<'a>,
        map: &'a Affine2,
        region: &'a Region<'a>,
        inside: bool,
        clear: DRect,
    ) -> Option<bool> {
        let (rect, axes) = (&figure.rect, map.axes);
        let gain = (axes.x.abs() + axes.y.abs()).component_max();
        let extent = (rect.min.abs() + rect.max.abs()) * gain + map.origin.abs();
        let mut walk = (extent.x + extent.y < LARGEST && !axes.is_collapsed()).then(|| Self {
            figure,
            map,
            region,
            inside,
            clear,
            tolerance: tolerance_of(figure, TOLERANCE / gain),
            is_solid: match figure.outline {
                Outline::Edges(tree) => tree.style().stroke > 0.0 && tree.style().is_round(),
                _ => figure.is_convex(),
            },
            found: Some(false),
        })?;
        if figure.is_convex() && inside {
            let inner = region.bounds.cut(&clear).grown(-2e-6, -4.0 * MARGIN);
            let likeliest = map.to_local(clamp_into(&inner, map.point(rect.middle())));
            if figure.holds(likeliest) && walk.counts(likeliest) {
                return Some(true);
            }
        } else if walk.is_solid && figure.anchor().is_some_and(|it| walk.counts(it)) {
            return Some(true);
        }
        match figure.outline {
            Outline::Rect => walk.polygon(rect.corners().into_iter()),
            Outline::Rounded(radii) => {
                let arcs = corner_arcs(rect, radii);
                let (x, y) = (DVec2::unit_x(), DVec2::unit_y());
                for (nth, way) in [-y, x, y, -x].into_iter().enumerate() {
                    let [from, to] = [arcs[nth], arcs[(nth + 1) % 4]].map(|it| it.0 + way * it.1);
                    walk.edge(from, to);
                }
            }
            _ => {}
        }
        walk.contour(figure);
        if walk.found != Some(false) {
            return walk.found;
        }
        let on_boundary = region.lasso.map_or(region.bounds.min, |it| it.anchor());
        let uncut = Figure {
            rect: if figure.is_convex() {
                *rect
            } else {
                DRect::ALL
            },
            ..*figure
        };
        (!uncut.holds(map.to_local(on_boundary))).then_some(false)
    }

    /// Whether a box is on the wanted side, and the box of its pixels.
    #[inline(always)]
    fn side(&self, bounds: &DRect) -> (Option<bool>, DRect) {
        let bounds = bounds.grown(0.0, 2.0 * self.tolerance);
        let pixels = self
            .map
            .axes
            .bounds(&bounds)
            .shifted(self.map.origin)
            .grown(1e-6, MARGIN);
        (
            self.region.holds_box(&pixels).map(|it| it == self.inside),
            pixels,
        )
    }

    fn counts(&self, point: DVec2) -> bool {
        let (side, pixels) = self.side(&DRect::of_point(point));
        side == Some(true) && self.clear.holds(&pixels)
    }

    fn line(&mut self, [from, to]: [DVec2; 2], depth: u32) {
        let around = |[a, b]: [DVec2; 2]| DRect::between(a, b);
        let (middle, along) = ((from + to) * 0.5, to - from);
        let length = greater(along.x.abs(), along.y.abs());
        let side = self.side(&around([from, to])).0;
        if side.is_none() && depth < HALVINGS && length > self.tolerance {
            let halves = [[from, middle], [middle, to]];
            self.in_order([around(halves[0]), around(halves[1])], |this, nth| {
                this.line(halves[nth], depth + 1)
            });
        } else if side != Some(false) {
            let step = DVec2::new(-along.y, along.x) * (2.0 * self.tolerance / length);
            let counts = |&it: &DVec2| self.counts(it) && self.figure.holds(it);
            self.found = [middle + step, middle - step]
                .iter()
                .any(counts)
                .then_some(true);
        }
    }
}

impl Trace for Overlap<'_> {
    fn tolerance(&self) -> f64 {
        self.tolerance
    }

    #[inline(always)]
    fn gap(&mut self, bounds: &DRect) -> f64 {
        if bounds.is_empty() || self.found != Some(false) {
            return f64::INFINITY;
        }
        match self.side(bounds) {
            (Some(false), _) => f64::INFINITY,
            (None, _) => 1.0,
            (Some(true), pixels) => {
                if self.is_solid && self.clear.holds(&pixels) && self.figure.rect.holds(bounds) {
                    self.found = Some(true);
                }
                0.0
            }
        }
    }

    fn best(&self) -> f64 {
        if self.found == Some(false) {
            f64::INFINITY
        } else {
            0.0
        }
    }

    fn edge(&mut self, from: DVec2, to: DVec2) {
        if self.found == Some(false) {
            self.line([from, to], 0);
        }
    }
}
