//! One line or curve of a path, with all that its stroke needs to know of its neighbours.

use bytemuck::{Pod, Zeroable};
use ultraviolet::DVec2;

use super::bezier::{Bezier, cross};
use super::tip::Tip;
use crate::geometry::{crossing, greater, lesser, widen2};
use crate::types::{PathStyle, Segment};

/// This many pieces are within three millionths of a curve's size, whatever the tolerance.
const MOST_PIECES: f64 = 1024.0;
/// A point this near a curve, as a share of the curve's coordinates, is on it. That is far below
/// what `f32` resolves and far above what subdivision is wrong by, so no answer depends on where a
/// curve is cut.
const ON_CURVE: f64 = 2e-10;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Stretch {
    pub(super) from: [f32; 2],
    /// As in a cubic. A line has its end twice, and a quadratic its one control point.
    controls: [[f32; 2]; 2],
    pub(super) to: [f32; 2],
    /// With `JOINS`, the point that the next stretch sets out toward.
    pub(super) next: [f32; 2],
    degree: u8,
    pub(super) flags: u8,
    /// How many edges it is flattened to, and the index in its tree of the first.
    pub(super) pieces: u16,
    pub(super) first: u32,
}

impl Stretch {
    /// It starts a subpath.
    pub(super) const FIRST: u8 = 1;
    pub(super) const STROKED: u8 = 1 << 1;
    /// Its start has a cap.
    pub(super) const OPENS: u8 = 1 << 2;
    /// Its end has a join, in place of a cap.
    pub(super) const JOINS: u8 = 1 << 3;

    /// `start` is that of the subpath.
    pub(super) fn new(from: [f32; 2], segment: &Segment, start: [f32; 2]) -> Self {
        let (degree, controls, to) = match *segment {
            Segment::Move(to) | Segment::Line(to) => (1, [to; 2], to),
            Segment::Close => (1, [start; 2], start),
            Segment::Quad([control, to]) => (2, [control; 2], to),
            Segment::Cubic([first, second, to]) => (3, [first, second], to),
        };
        Self {
            from,
            controls,
            to,
            degree,
            pieces: 1,
            ..Self::zeroed()
        }
    }

    pub(super) fn has(&self, flag: u8) -> bool {
        self.flags & flag != 0
    }

    pub(super) fn is_line(&self) -> bool {
        self.degree < 2
    }

    /// The point that it sets out toward; `None` if it has no length.
    pub(super) fn toward(&self) -> Option<[f32; 2]> {
        let [first, second] = self.controls;
        [first, second, self.to]
            .into_iter()
            .find(|&it| it != self.from)
    }

    fn points(&self) -> [DVec2; 4] {
        let [first, second] = self.controls;
        [self.from, first, second, self.to].map(|it| widen2(it.into()))
    }

    pub(super) fn curve(&self) -> Bezier {
        let points @ [from, control, _, to] = self.points();
        match self.degree {
            2 => Bezier::quad(from, control, to),
            3 => Bezier(points),
            _ => Bezier::line(from, to),
        }
    }

    /// How many equal steps of its parameter keep within a tolerance.
    pub(super) fn pieces_for(&self, tolerance: f64) -> u16 {
        if self.is_line() {
            return 1;
        }
        // A path that is a single point gives 0 / 0, which `greater` turns into 1.
        let pieces = greater((self.curve().bulge() / tolerance).sqrt(), 1.0);
        libm::ceil(lesser(pieces, MOST_PIECES)) as u16
    }

    /// The parameter at which a piece starts.
    pub(super) fn start_of(&self, piece: u32) -> f64 {
        f64::from(piece) / f64::from(self.pieces)
    }

    pub(super) fn piece(&self, piece: u32) -> Bezier {
        self.curve()
            .between(self.start_of(piece), self.start_of(piece + 1))
    }

    /// No less than how far it lies from its edges, whose corners are rounded to `f32`.
    pub(super) fn error(&self) -> f64 {
        if self.is_line() {
            return 1e-12 * self.magnitude();
        }
        let pieces = f64::from(self.pieces);
        1.001 * self.curve().bulge() / (pieces * pieces) + 2e-7 * self.magnitude() + 1e-44
    }

    fn magnitude(&self) -> f64 {
        let most = |most, it: DVec2| greater(most, greater(it.x.abs(), it.y.abs()));
        self.points().into_iter().fold(0.0, most)
    }

    /// What its stroke has at its start and at its end.
    pub(super) fn tips(&self, style: &PathStyle) -> [Option<Tip>; 2] {
        let points @ [from, .., to] = self.points();
        let [start, end] = Bezier(points).headings();
        let last = if self.has(Self::JOINS) {
            let next = widen2(self.next.into()) - to;
            Some(Tip::join(style, to, end, next / next.mag()))
        } else {
            Tip::cap(style, to, end)
        };
        let first = Tip::cap(style, from, -start);
        [first.filter(|_| self.has(Self::OPENS)), last]
    }

    /// Whether its stroke holds a point.
    pub(super) fn strokes(&self, style: &PathStyle, point: DVec2) -> bool {
        let radius = style.radius();
        let [from, to] = [self.from, self.to].map(|it| widen2(it.into()) - point);
        if !self.has(Self::STROKED) {
            return false;
        }
        let is_in_body = match (style.is_round(), self.is_line()) {
            (true, true) => return is_within(from, to, radius),
            (true, false) => return self.curve().seen_from(point).is_within(radius),
            (false, true) => is_beside(from, to, radius),
            (false, false) => self.curve().seen_from(point).sweeps(radius),
        };
        let is_in_tip = |tip: &Tip| tip.holds(radius, point);
        is_in_body || self.tips(style).iter().flatten().any(is_in_tip)
    }

    /// What it adds to the winding number of a point; `None` if it passes through the point.
    pub(super) fn crossings(&self, point: DVec2) -> Option<i32> {
        let [from, to] = [self.from, self.to].map(|it| widen2(it.into()) - point);
        if self.is_line() {
            return crossing(from, to);
        }
        (!self.passes(point)).then(|| self.curve().seen_from(point).crossings())
    }

    /// The share of [`crossings`](Self::crossings) that falls to the edge between `ends`.
    pub(super) fn crossings_of(&self, piece: u32, ends: [DVec2; 2], point: DVec2) -> Option<i32> {
        let [from, to] = ends.map(|it| it - point);
        if self.is_line() {
            return crossing(from, to);
        }
        let curve = self.piece(piece).seen_from(point);
        // The edge's ends are rounded, so two short steps lead to the curve and back.
        let step = |from, to| crossing(from, to).unwrap_or(0);
        (!self.passes(point))
            .then(|| step(from, curve.0[0]) + curve.crossings() + step(curve.0[3], to))
    }

    fn passes(&self, point: DVec2) -> bool {
        let curve = self.curve().seen_from(point);
        curve.is_within(ON_CURVE * self.magnitude())
    }
}

/// Whether a line comes within `radius` of the origin: at an end, or alongside it. Rounding moves
/// the boundary by under 1e-14 of the distance to the farther end, however short the line.
fn is_within(from: DVec2, to: DVec2, radius: f64) -> bool {
    let limit = radius * radius;
    let along = to - from;
    let is_alongside = from.dot(along) < 0.0 && to.dot(along) > 0.0;
    from.mag_sq() <= limit || to.mag_sq() <= limit || (is_alongside && is_beside(from, to, radius))
}

/// Whether the origin is alongside a line, and within `radius` of it.
fn is_beside(from: DVec2, to: DVec2, radius: f64) -> bool {
    let along = to - from;
    let across = cross(from, along);
    from != to
        && from.dot(along) <= 0.0
        && to.dot(along) >= 0.0
        && across * across <= radius * radius * along.mag_sq()
}
