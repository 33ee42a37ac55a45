//! Cubic Bézier curves, tested against the origin by subdivision.

use ultraviolet::DVec2;

use crate::geometry::{DRect, crossing, greater, lesser};

/// After this many halvings a curve is within 1e-12 of its size from its chord.
const HALVINGS: u32 = 20;

#[derive(Clone, Copy)]
pub(crate) struct Bezier(pub(crate) [DVec2; 4]);

#[inline(always)]
pub(crate) fn cross(a: DVec2, b: DVec2) -> f64 {
    a.x * b.y - a.y * b.x
}

/// The point of a line segment that is nearest to `point`.
#[inline]
pub(crate) fn nearest_on_line(from: DVec2, to: DVec2, point: DVec2) -> DVec2 {
    let along = to - from;
    let share = (point - from).dot(along) / along.mag_sq();
    mix(from, to, lesser(greater(share, 0.0), 1.0))
}

/// Exact at both ends, and in a coordinate that they share.
#[inline(always)]
fn mix(a: DVec2, b: DVec2, t: f64) -> DVec2 {
    if t == 1.0 { b } else { a + (b - a) * t }
}

impl Bezier {
    pub(crate) fn line(from: DVec2, to: DVec2) -> Self {
        Self([from, mix(from, to, 1.0 / 3.0), mix(to, from, 1.0 / 3.0), to])
    }

    pub(super) fn quad(from: DVec2, control: DVec2, to: DVec2) -> Self {
        let share = 2.0 / 3.0;
        Self([from, mix(from, control, share), mix(to, control, share), to])
    }

    /// With `point` as the origin.
    pub(super) fn seen_from(&self, point: DVec2) -> Self {
        Self(self.0.map(|it| it - point))
    }

    /// De Casteljau's algorithm, with a parameter for each step.
    #[inline]
    fn blossom(&self, t: f64, u: f64, v: f64) -> DVec2 {
        let [a, b, c, d] = self.0;
        let (a, b, c) = (mix(a, b, t), mix(b, c, t), mix(c, d, t));
        mix(mix(a, b, u), mix(b, c, u), v)
    }

    pub(super) fn at(&self, t: f64) -> DVec2 {
        self.blossom(t, t, t)
    }

    pub(super) fn between(&self, s: f64, t: f64) -> Self {
        let (b, c) = (self.blossom(s, s, t), self.blossom(s, t, t));
        Self([self.at(s), b, c, self.at(t)])
    }

    #[inline]
    pub(crate) fn halves(&self) -> [Self; 2] {
        let [a, b, c, d] = self.0;
        let (ab, bc, cd) = ((a + b) * 0.5, (b + c) * 0.5, (c + d) * 0.5);
        let (abc, bcd) = ((ab + bc) * 0.5, (bc + cd) * 0.5);
        let middle = (abc + bcd) * 0.5;
        [Self([a, ab, abc, middle]), Self([middle, bcd, cd, d])]
    }

    /// No less than how far it strays from its chord. Cut into n equal pieces, each strays at most
    /// this over n squared (Wang's formula).
    #[inline]
    pub(crate) fn bulge(&self) -> f64 {
        let [a, b, c, d] = self.0;
        let bend = |a: DVec2, b: DVec2, c: DVec2| ((a - b) + (c - b)).mag_sq();
        0.75 * greater(bend(a, b, c), bend(b, c, d)).sqrt()
    }

    /// The unit tangents at its start and end; along x if it is a point.
    #[inline]
    pub(crate) fn headings(&self) -> [DVec2; 2] {
        let [a, b, c, d] = self.0;
        let first = |ways: [DVec2; 3]| {
            let way = ways.into_iter().find(|way| way.mag_sq() > 0.0);
            way.map_or(DVec2::unit_x(), |way| way / way.mag())
        };
        [first([b - a, c - a, d - a]), first([d - c, d - b, d - a])]
    }

    /// The box around its control points.
    #[inline]
    pub(crate) fn hull(&self) -> DRect {
        DRect::between(self.0[0], self.0[1]).union(&DRect::between(self.0[2], self.0[3]))
    }

    /// The box around the curve itself, whose sides are at its ends or where it turns back.
    pub(super) fn bounds(&self) -> DRect {
        let mut bounds = DRect::between(self.0[0], self.0[3]);
        for [p, q, r, s] in [self.0.map(|it| it.x), self.0.map(|it| it.y)] {
            let (a, b, c) = (s - p + 3.0 * (q - r), p - 2.0 * q + r, q - p);
            let root = -(b + (b * b - a * c).sqrt().copysign(b));
            for t in [root / a, c / root] {
                if t > 0.0 && t < 1.0 {
                    bounds = bounds.union(&DRect::of_point(self.at(t)));
                }
            }
        }
        bounds
    }

    fn chord_distance(&self) -> f64 {
        nearest_on_line(self.0[0], self.0[3], DVec2::zero()).mag()
    }

    /// Whether it comes within `radius` of the origin.
    pub(super) fn is_within(&self, radius: f64) -> bool {
        self.is_within_after(radius, 0)
    }

    fn is_within_after(&self, radius: f64, depth: u32) -> bool {
        let (gap, bulge) = (self.chord_distance(), self.bulge());
        let is_possible = gap - bulge <= radius;
        if !is_possible || gap + bulge <= radius || depth == HALVINGS {
            return is_possible && gap <= radius;
        }
        lesser(self.0[0].mag_sq(), self.0[3].mag_sq()) <= radius * radius
            || (self.halves().iter()).any(|half| half.is_within_after(radius, depth + 1))
    }

    /// Whether a normal that reaches `radius` to each side passes over the origin on its way along
    /// the curve. That is a stroke without caps.
    pub(super) fn sweeps(&self, radius: f64) -> bool {
        self.sweeps_after(radius, 0)
    }

    fn sweeps_after(&self, radius: f64, depth: u32) -> bool {
        let [a, b, c, d] = self.0;
        let (gap, bulge) = (self.chord_distance(), self.bulge());
        // The origin is on a normal where the curve turns from nearing it to leaving it, or back.
        let always = |sign: f64| {
            [b - a, c - b, d - c].iter().all(|leg| {
                *leg == DVec2::zero() || self.0.iter().all(|point| point.dot(*leg) * sign > 0.0)
            })
        };
        let is_possible = gap - bulge <= radius;
        if !is_possible || always(1.0) || always(-1.0) {
            return false;
        }
        let [start, end] = self.headings();
        let (first, last) = (a.dot(start), d.dot(end));
        if first <= 0.0 && last >= 0.0 && gap + bulge <= radius {
            return true;
        }
        if depth == HALVINGS {
            return first * last <= 0.0 && gap <= radius;
        }
        let [before, after] = self.halves();
        let is_cusp = || before.headings()[1].dot(after.headings()[0]) < 0.0;
        before.sweeps_after(radius, depth + 1)
            || after.sweeps_after(radius, depth + 1)
            || (after.0[0].mag_sq() <= radius * radius && is_cusp())
    }

    /// What it adds to the winding number of the origin, which must not be on it.
    pub(super) fn crossings(&self) -> i32 {
        self.crossings_after(0)
    }

    fn crossings_after(&self, depth: u32) -> i32 {
        if depth == HALVINGS || !self.hull().contains(DVec2::zero()) {
            return crossing(self.0[0], self.0[3]).unwrap_or(0);
        }
        let [before, after] = self.halves();
        before.crossings_after(depth + 1) + after.crossings_after(depth + 1)
    }
}
