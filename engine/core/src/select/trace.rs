//! A walk along the edges of a figure's shape.
//!
//! Curves are halved only where they are of interest, and only until their chords are within a
//! tolerance. The sides of a stroke are drawn a little inside it, so a point on one is a point of
//! the stroke.

use ultraviolet::DVec2;

use crate::figure::{Figure, Outline};
use crate::geometry::{DRect, fitted_radii, greater, lesser, widen2};
use crate::path::{Bezier, EdgeTree, FAN, Piece, TipKind};

/// How far from a curve its chords may lie, in pixels.
pub(crate) const TOLERANCE: f64 = 1.0 / 128.0;
/// The most times that a curve or an arc is halved.
pub(crate) const HALVINGS: u32 = 16;

/// How far from a figure's curves their chords may lie. `asked` is that in its own space.
pub(crate) fn tolerance_of(figure: &Figure<'_>, asked: f64) -> f64 {
    let size = figure.rect.max - figure.rect.min;
    let tolerance = lesser(asked, greater(size.x, size.y) / 4096.0);
    match figure.outline {
        Outline::Edges(tree) if tree.style().stroke > 0.0 => {
            let radius = tree.style().radius();
            greater(lesser(tolerance, radius / 4.0), radius * 1e-5)
        }
        _ => tolerance,
    }
}

/// A branch-and-bound search of edges. All that it is given is in the figure's space.
pub(crate) trait Trace: Sized {
    fn tolerance(&self) -> f64;

    /// Ranks a box that holds some edges. The least goes first.
    fn gap(&mut self, bounds: &DRect) -> f64;

    /// Only a box whose gap is less than this is opened.
    fn best(&self) -> f64;

    fn edge(&mut self, from: DVec2, to: DVec2);

    fn piece(&mut self, piece: &Piece) {
        self.sides(piece);
    }

    /// All of a figure's edges but those along the sides of its rect.
    fn contour(&mut self, Figure { rect, outline, .. }: &Figure<'_>) {
        match *outline {
            Outline::Rect => {}
            Outline::Polygon(points) => {
                self.polygon(points.iter().map(|it| widen2(it.into())));
            }
            Outline::Ellipse => {
                let (middle, radii) = ((rect.min + rect.max) * 0.5, (rect.max - rect.min) * 0.5);
                self.quarters([(middle, radii); 4]);
            }
            Outline::Rounded(radii) => self.quarters(corner_arcs(rect, radii)),
            Outline::Edges(tree) => self.subtree(&tree, 0),
        }
    }

    /// Visits those of some boxes that may hold a better edge, the nearest first.
    #[inline(always)]
    fn in_order<const N: usize>(
        &mut self,
        boxes: [DRect; N],
        mut visit: impl FnMut(&mut Self, usize),
    ) {
        let mut gaps = [0.0; N];
        for nth in 0..N {
            gaps[nth] = self.gap(&boxes[nth]);
        }
        loop {
            let nth = (1..N).fold(
                0,
                |best, nth| if gaps[nth] < gaps[best] { nth } else { best },
            );
            if std::mem::replace(&mut gaps[nth], f64::INFINITY) < self.best() {
                visit(self, nth);
            } else {
                return;
            }
        }
    }

    fn polygon(&mut self, corners: impl DoubleEndedIterator<Item = DVec2> + Clone) {
        let mut from = corners.clone().next_back().unwrap_or_default();
        corners.for_each(|to| self.edge(std::mem::replace(&mut from, to), to));
    }

    /// A centre and radii for each quarter of a turn, in the order of a rect's corners.
    fn quarters(&mut self, arcs: [(DVec2, DVec2); 4]) {
        let (x, y) = (DVec2::unit_x(), DVec2::unit_y());
        let ends = [[-x, -y], [-y, x], [x, y], [y, -x]];
        let boxes: [_; 4] = std::array::from_fn(|nth| {
            let ((centre, radii), [from, to]) = (arcs[nth], ends[nth]);
            DRect::between(centre, centre + (from + to) * radii)
        });
        self.in_order(boxes, |this, nth| {
            this.arc(arcs[nth].0, arcs[nth].1, ends[nth], 0)
        });
    }

    /// An arc between two unit vectors, of a quarter turn at most.
    fn arc(&mut self, centre: DVec2, radii: DVec2, [from, to]: [DVec2; 2], depth: u32) {
        let point = |way: DVec2| centre + way * radii;
        let sag = greater(radii.x, radii.y) * (to - from).mag_sq() / 6.0;
        if depth == HALVINGS || sag <= self.tolerance() || sag.is_nan() {
            return self.edge(point(from), point(to));
        }
        let middle = (from + to) / (from + to).mag();
        let halves = [[from, middle], [middle, to]];
        let around = |from, to| DRect::between(point(from), point(to)).grown(0.0, sag / 4.0);
        let boxes = [around(from, middle), around(middle, to)];
        self.in_order(boxes, |this, nth| {
            this.arc(centre, radii, halves[nth], depth + 1)
        });
    }

    fn subtree(&mut self, tree: &EdgeTree<'_>, index: usize) {
        self.in_order::<FAN>(tree.boxes(index), |this, lane| {
            match tree.lane(index, lane) {
                Ok(piece) => this.piece(&piece),
                Err(child) => this.subtree(tree, child),
            }
        });
    }

    /// The edges of a piece's stroke, or else the piece itself.
    fn sides(&mut self, piece: &Piece) {
        let (curve, radius) = (
            piece.curve(),
            greater(piece.radius() - self.tolerance(), 0.0),
        );
        self.curve(&curve, radius, 0);
        let ends = [piece.end(0), piece.end(1)];
        for (end, at) in [curve.0[0], curve.0[3]].into_iter().enumerate() {
            if let Some((_, true)) = ends[end] {
                let side = normal(curve.headings()[end]) * radius;
                self.edge(at - side, at + side);
            }
        }
        for tip in ends.iter().flatten().flat_map(|it| &it.0) {
            for &[from, to] in tip.rim().array_windows() {
                if tip.kind == TipKind::Round {
                    self.arc(tip.at, DVec2::broadcast(radius), [from, to], 0);
                } else {
                    self.edge(tip.at + from * radius, tip.at + to * radius);
                }
            }
        }
    }

    /// The two sides of a stroke, or with no radius the curve itself.
    fn curve(&mut self, curve: &Bezier, radius: f64, depth: u32) {
        let [a, b, c, d] = curve.0;
        let [start, end] = if radius > 0.0 {
            curve.headings()
        } else {
            [DVec2::zero(); 2]
        };
        let (turn_sq, length_sq) = ((end - start).mag_sq(), (d - a).mag_sq());
        if depth < HALVINGS && curve.bulge() + radius * turn_sq / 6.0 > self.tolerance() {
            let halves = curve.halves();
            let boxes = [
                halves[0].hull().grown(0.0, radius),
                halves[1].hull().grown(0.0, radius),
            ];
            return self.in_order(boxes, |this, nth| {
                this.curve(&halves[nth], radius, depth + 1)
            });
        }
        let (first, last) = (normal(start) * radius, normal(end) * radius);
        self.edge(a + first, d + last);
        if radius > 0.0 {
            self.edge(a - first, d - last);
            // In a bend that is tighter than the stroke is wide, the normals bound its inner side.
            if radius * radius * turn_sq > length_sq {
                self.edge(a - first, a + first);
            }
            // At a cusp they go all the way round.
            if turn_sq > 1.0 || a == b || c == d {
                self.quarters([(if a == b { a } else { d }, DVec2::broadcast(radius)); 4]);
            }
        }
    }
}

fn normal(heading: DVec2) -> DVec2 {
    DVec2::new(-heading.y, heading.x)
}

/// The centres and radii of a rounded rect's corners.
pub(crate) fn corner_arcs(rect: &DRect, radii: [f32; 4]) -> [(DVec2, DVec2); 4] {
    let radii = fitted_radii(radii.map(f64::from), rect.max - rect.min);
    let (corners, inward) = (rect.corners(), DRect::new([1.0, 1.0, -1.0, -1.0]).corners());
    std::array::from_fn(|nth| {
        let radius = radii[nth];
        (
            corners[nth] + inward[nth] * radius,
            DVec2::broadcast(radius),
        )
    })
}
