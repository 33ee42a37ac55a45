//! Finds an edge of a figure's boundary that crosses a convex cell.

use ultraviolet::DVec2;

use super::convex::Convex;
use super::site::{Homography, lifted};
use super::trace::{Trace, tolerance_of};
use crate::figure::Figure;
use crate::geometry::{DRect, greater, lesser};
use crate::path::{cross, nearest_on_line};

/// An edge that crosses a cell.
#[derive(Clone, Copy)]
pub(super) struct Slash {
    /// From the cell's space to the figure's, where the ends are.
    there: Homography,
    ends: [DVec2; 2],
    /// A point of it in the cell, in the query's space: the nearest to the goal, if there is one.
    pub(super) point: DVec2,
}

impl Slash {
    /// Linear over the cell, and 0 on the edge's line.
    pub(super) fn side_of(&self, point: DVec2) -> f64 {
        let [from, to] = self.ends;
        let weight = self.there.0[2].dot(lifted(point)).abs();
        cross(to - from, self.there.point(point) - from) * weight
    }
}

pub(super) struct Slasher {
    there: Homography,
    /// From the figure's space to the query's.
    shown: Homography,
    goal: Option<DVec2>,
    /// The rest are in the figure's space.
    cell: Convex,
    sense: f64,
    bounds: DRect,
    /// Whether the cell fills `bounds`.
    is_box: bool,
    /// More than rounding has moved the cell's corners by.
    noise: f64,
    tolerance: f64,
    /// The squared distance of `found` from the goal; 0 without a goal.
    best: f64,
    found: Option<Slash>,
}

impl Slasher {
    /// `there` leads from the cell's space to the figure's, and `shown` to the query's. `None` if
    /// the cell takes in the horizon of the figure's plane.
    #[inline(always)]
    pub(super) fn new(
        cell: &Convex,
        there: Homography,
        shown: &Homography,
        goal: Option<DVec2>,
    ) -> Option<Self> {
        let weights = || cell.corners().iter().map(|&it| there.0[2].dot(lifted(it)));
        let least = weights().map(f64::abs).fold(f64::INFINITY, lesser);
        let DRect { min, max } = cell.bounds_by(|it| it);
        let farthest = lifted(min.abs().max_by_component(max.abs()));
        let [x, y, weight] = there.0.map(|row| row.abs().dot(farthest));
        let is_own = there == Homography::IDENTITY;
        let mut mapped = cell.map(|it| there.point(it));
        let mut noise = 1e-14 * (x + y) * weight / (least * least);
        let (bounds, mut area) = (mapped.bounds_by(|it| it), mapped.double_area());
        // No edge would cross a cell that is seen edge-on, or is scaled to a hairline.
        if area.abs() < noise * (bounds.max - bounds.min).component_max() {
            (mapped, area) = (mapped.widened(noise), 1.0);
            noise *= 4.0;
        }
        let is_sound = weights().all(|it| it > 0.0) || weights().all(|it| it < 0.0);
        (is_sound && noise.is_finite()).then(|| Self {
            there,
            shown: if is_own {
                *shown
            } else {
                shown.after(&there.inverse())
            },
            goal,
            cell: mapped,
            sense: area.signum(),
            bounds,
            is_box: mapped.sides().all(|(a, b)| a.x == b.x || a.y == b.y),
            noise,
            tolerance: 0.0,
            best: f64::INFINITY,
            found: None,
        })
    }

    /// The crossing edge that is nearest to the goal, or any without one. `tolerance` is in the
    /// query's space.
    pub(super) fn find(&mut self, figure: &Figure<'_>, tolerance: f64) -> Option<Slash> {
        self.tolerance = tolerance_of(figure, tolerance / self.shown.gain(self.cell.middle()));
        let rect = &figure.rect;
        if rect.cut(&self.bounds).is_empty() {
            return None;
        }
        if !rect.holds(&self.bounds) {
            self.polygon(rect.corners().into_iter());
        }
        self.contour(figure);
        self.found
    }
}

impl Trace for Slasher {
    fn tolerance(&self) -> f64 {
        self.tolerance
    }

    fn best(&self) -> f64 {
        self.best
    }

    /// No more than the squared distance from the goal to the part of a box that is in the cell;
    /// infinite if there is none.
    #[inline]
    fn gap(&mut self, bounds: &DRect) -> f64 {
        let part = bounds.cut(&self.bounds);
        let (middle, half) = ((part.min + part.max) * 0.5, (part.max - part.min) * 0.5);
        let is_beyond = |(from, to): (DVec2, DVec2)| {
            let along = to - from;
            let spread = along.y.abs() * half.x + along.x.abs() * half.y;
            cross(along, middle - from) * self.sense + spread < 0.0
        };
        if part.is_empty() || (!self.is_box && self.cell.sides().any(is_beyond)) {
            return f64::INFINITY;
        }
        self.goal
            .filter(|_| self.shown.is_affine())
            .map_or(0.0, |goal| self.shown.bounds(&part).gap(goal).mag_sq())
    }

    fn edge(&mut self, from: DVec2, to: DVec2) {
        let (mut enters, mut leaves) = (0.0, 1.0);
        for (a, b) in self.cell.sides() {
            let side = |it: DVec2| cross(b - a, it - a) * self.sense;
            let (before, after) = (side(from), side(to));
            match (before < 0.0, after < 0.0) {
                (true, true) => return,
                (true, false) => enters = greater(before / (before - after), enters),
                (false, true) => leaves = lesser(before / (before - after), leaves),
                (false, false) => {}
            }
        }
        // An edge along a side of the cell has split it already.
        let along = to - from;
        let taxicab = |it: DVec2| it.x.abs() + it.y.abs();
        let noise = (self.noise + 1e-14 * taxicab(from)) * taxicab(along);
        let offsets = || {
            self.cell
                .corners()
                .iter()
                .map(|&it| cross(along, it - from))
        };
        if enters < leaves && offsets().any(|it| it > noise) && offsets().any(|it| it < -noise) {
            let [a, b] = [enters, leaves].map(|share| self.shown.point(from + along * share));
            let point = self
                .goal
                .map_or((a + b) * 0.5, |goal| nearest_on_line(a, b, goal));
            let distance = self.goal.map_or(0.0, |goal| (point - goal).mag_sq());
            if distance < self.best {
                self.best = distance;
                self.found = Some(Slash {
                    there: self.there,
                    ends: [from, to],
                    point,
                });
            }
        }
    }
}
