//! The point of a flat graphic's shape that is nearest to a finger. Unless another rule keeps a
//! pointer from it, a touch needs no search.

use ultraviolet::DVec2;

use super::convex::{Convex, toward};
use super::trace::{Trace, tolerance_of};
use crate::figure::{Figure, Outline};
use crate::geometry::{Affine2, Axes, DRect, clamp_into, greater};
use crate::path::{Piece, cross, nearest_on_line};
use crate::types::{Fill, PathStyle};

pub(super) struct Closest<'a> {
    figure: &'a Figure<'a>,
    /// From the figure's space to the query's.
    to: Affine2,
    /// The lengths of its axes, which are square to each other.
    scale: DVec2,
    /// These are in the figure's space.
    goal: DVec2,
    tolerance: f64,
    point: Option<DVec2>,
    /// The edge that the point is on, unless it is simply the nearest of the rect.
    edge: Option<[DVec2; 2]>,
    /// The squared distance to beat, in the query's space.
    best: f64,
    is_centred: bool,
}

impl<'a> Closest<'a> {
    /// `None` if the axes are skewed.
    #[inline(always)]
    pub(super) fn new(
        figure: &'a Figure<'a>,
        to: Affine2,
        goal: DVec2,
        tolerance: f64,
    ) -> Option<Self> {
        let Axes { x, y } = to.axes;
        let scale = DVec2::new(x.mag(), y.mag());
        let gain = greater(x.x * x.x + y.x * y.x, x.y * x.y + y.y * y.y).sqrt();
        let is_round = |it: PathStyle| it.is_round() && it.fill == Fill::None;
        (x.dot(y).abs() <= 1e-7 * scale.x * scale.y).then(|| Self {
            figure,
            to,
            scale,
            goal: to.to_local(goal),
            tolerance: tolerance_of(figure, tolerance / gain),
            point: None,
            edge: None,
            best: 0.0,
            // A round stroke that is scaled evenly is nearest where its middle is.
            is_centred: (scale.x - scale.y).abs() <= 1e-7 * scale.x
                && matches!(figure.outline, Outline::Edges(tree) if is_round(tree.style())),
        })
    }

    /// The point in the query's space; `None` if it is clearly farther than `limit`. A shape that
    /// reaches out of its rect may give a point there.
    #[inline(always)]
    pub(super) fn find(&mut self, limit: f64) -> Option<DVec2> {
        let (figure, goal) = (self.figure, self.goal);
        let radius = match figure.outline {
            Outline::Edges(tree) if self.is_centred => {
                greater(tree.style().radius() - 2.0 * self.tolerance, 0.0)
            }
            _ => 0.0,
        };
        let limit = limit + (radius + 4.0 * self.tolerance) * greater(self.scale.x, self.scale.y);
        let on_rect = clamp_into(&figure.rect, goal);
        self.best = limit * limit;
        if self.is_centred || !figure.holds(on_rect) {
            self.contour(figure);
        } else if ((on_rect - goal) * self.scale).mag_sq() < self.best {
            self.point = Some(on_rect);
        }
        let point = self.point?;
        self.point = Some(if radius > 0.0 {
            toward(point, goal, radius)
        } else {
            point
        });
        self.point.map(|it| self.to.point(it))
    }

    /// Where to try if the point rounds off the shape: a little way into the part of the rect that
    /// is in `bounds` and behind the edge, just as a search would.
    pub(super) fn nudged(&self, bounds: &DRect) -> Option<DVec2> {
        let (rect, point) = (
            &self.figure.rect,
            self.point.filter(|_| self.to.axes.is_upright())?,
        );
        let [min, max] = [bounds.min, bounds.max].map(|it| self.to.to_local(it));
        let mut cell = Convex::of_rect(&DRect::between(min, max).cut(rect));
        if let Some([from, to]) = self.edge {
            let side = |it: DVec2| cross(to - from, it - from);
            let sign = -side(clamp_into(rect, self.goal)).signum();
            cell = cell.keep(|it| side(it) * sign);
        }
        (!cell.is_empty()).then(|| {
            self.to
                .point(toward(point, cell.middle(), 2.0 * self.tolerance))
        })
    }
}

impl Trace for Closest<'_> {
    fn tolerance(&self) -> f64 {
        self.tolerance
    }

    #[inline(always)]
    fn gap(&mut self, bounds: &DRect) -> f64 {
        (bounds.gap(self.goal) * self.scale).mag_sq()
    }

    fn best(&self) -> f64 {
        self.best
    }

    #[inline(always)]
    fn piece(&mut self, piece: &Piece) {
        // An edge bounds its piece far more tightly than its box does.
        let ([from, to], goal) = (piece.edge, self.goal * self.scale);
        let gap = (nearest_on_line(from * self.scale, to * self.scale, goal) - goal).mag();
        let reach = piece.reach - piece.radius() * f64::from(self.is_centred);
        let gap = greater(gap - reach * greater(self.scale.x, self.scale.y), 0.0);
        match (gap * gap <= self.best, self.is_centred) {
            (true, true) => self.curve(&piece.curve(), 0.0, 0),
            (true, false) => self.sides(piece),
            (false, _) => {}
        }
    }

    #[inline]
    fn edge(&mut self, from: DVec2, to: DVec2) {
        let goal = self.goal * self.scale;
        let point = nearest_on_line(from * self.scale, to * self.scale, goal);
        let distance = (point - goal).mag_sq();
        if distance < self.best {
            (self.best, self.point, self.edge) =
                (distance, Some(point / self.scale), Some([from, to]));
        }
    }
}
