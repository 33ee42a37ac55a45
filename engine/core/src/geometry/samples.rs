//! The pointers that stand for an area of the screen. Area queries are defined by what these would
//! hit.

use std::hint::select_unpredictable;

use ultraviolet::Vec2;

use super::{Rect, greater, lesser, widen2};
use crate::types::Marquee;

/// The most steps across a sample grid, which bounds the work of a query whatever the size of the
/// display.
const MOST_STEPS: f64 = 2048.0;

/// A sample's column and row.
pub(crate) type Cell = [i32; 2];

/// A block of samples, never empty, with both corners included.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Cells {
    pub(crate) min: Cell,
    pub(crate) max: Cell,
}

impl Cells {
    /// Row by row.
    pub(crate) fn iter(self) -> impl Iterator<Item = Cell> {
        (self.min[1]..=self.max[1])
            .flat_map(move |y| (self.min[0]..=self.max[0]).map(move |x| [x, y]))
    }
}

/// The order in which samples are preferred: nearest to the anchor first, then by row, then by
/// column.
#[inline]
pub(crate) fn preference([x, y]: Cell) -> [i32; 3] {
    [x * x + y * y, y, x]
}

/// Samples in rows and columns. Cell `[0, 0]` is at the anchor.
#[derive(Clone, Copy, Debug)]
pub(crate) struct SampleGrid {
    anchor: [f64; 2],
    step: f64,
    per_step: f64,
    /// Samples beyond this are moved onto its edge.
    limits: Rect,
    pub(crate) cells: Cells,
    /// The box around every sample.
    pub(crate) extent: Rect,
    /// Cells whose squared distance from the anchor is more than this do not count.
    pub(crate) farthest: i32,
}

impl SampleGrid {
    #[inline]
    fn new(anchor: [f64; 2], step: f64, limits: Rect, cells: Cells) -> Self {
        let samples = Self {
            anchor,
            step,
            per_step: 1.0 / step,
            limits,
            cells,
            extent: limits,
            farthest: i32::MAX,
        };
        Self {
            extent: samples.bounds(cells),
            ..samples
        }
    }

    /// The points a whole number of pixels across and down from a finite `centre`, and within
    /// `radius` of it.
    pub(crate) fn around(centre: Vec2, radius: f32) -> Self {
        let radius = lesser(greater(f64::from(radius), 0.0), MOST_STEPS / 2.0);
        let cells = Cells {
            min: [-(radius as i32); 2],
            max: [radius as i32; 2],
        };
        Self {
            farthest: (radius * radius) as i32,
            ..Self::new(widen2(centre).into(), 1.0, Rect::ALL, cells)
        }
    }

    /// The pixel centres in a finite rect, and where their rows and columns meet its edges.
    pub(crate) fn across(rect: Rect) -> Option<Self> {
        let step = step_for(&rect)?;
        let [left, top, right, bottom] = rect.to_array().map(f64::from);
        let anchor = [left, top].map(|side| (libm::floor(side / step) + 0.5) * step);
        let last =
            [right - anchor[0], bottom - anchor[1]].map(|length| (length / step + 1.0) as i32);
        let cells = Cells {
            min: [-1; 2],
            max: last,
        };
        Some(Self::new(anchor, step, rect, cells))
    }

    /// The middle of a finite rect, and the points in it that are a whole number of pixels from
    /// there.
    pub(crate) fn from_middle(rect: Rect) -> Option<Self> {
        let step = step_for(&rect)?;
        let [left, top, right, bottom] = rect.to_array().map(f64::from);
        // Rounding takes out what a box's margins have added, so that a middle which is whole on
        // paper stays so.
        let anchor = [left + right, top + bottom].map(|twice| libm::round(twice * 8.0) / 16.0);
        let half = [right - left, bottom - top].map(|length| (length / 2.0 / step) as i32);
        let cells = Cells {
            min: half.map(|steps| -steps),
            max: half,
        };
        Some(Self::new(anchor, step, rect, cells))
    }

    /// A sample's coordinate, which is monotonic in `index`.
    #[inline(always)]
    fn coordinate(&self, axis: usize, index: i32) -> f32 {
        let free = (self.anchor[axis] + f64::from(index) * self.step) as f32;
        let (min, max) = sides(&self.limits, axis);
        lesser(max, greater(min, free))
    }

    #[inline]
    pub(crate) fn point(&self, [x, y]: Cell) -> Vec2 {
        Vec2::new(self.coordinate(0, x), self.coordinate(1, y))
    }

    /// The box around some samples.
    #[inline(always)]
    pub(crate) fn bounds(&self, cells: Cells) -> Rect {
        Rect {
            min: self.point(cells.min),
            max: self.point(cells.max),
        }
    }

    /// Whether a box, which is within the sample grid's own, is too large to lie between samples.
    #[inline]
    pub(crate) fn is_sure_to_meet(&self, rect: &Rect) -> bool {
        let size = rect.max - rect.min;
        let ample = (self.step * 1.001) as f32;
        (size.x >= ample) & (size.y >= ample)
    }

    /// The samples in a box.
    #[inline]
    pub(crate) fn within(&self, rect: &Rect) -> Option<Cells> {
        let ((left, right), (top, bottom)) = (self.span(0, rect)?, self.span(1, rect)?);
        Some(Cells {
            min: [left, top],
            max: [right, bottom],
        })
    }

    /// Works out the first and last index on paper, then steps to where rounding has put them,
    /// which is rare.
    #[inline(always)]
    fn span(&self, axis: usize, rect: &Rect) -> Option<(i32, i32)> {
        let (lowest, highest) = (self.cells.min[axis], self.cells.max[axis]);
        let ((min, max), (start, end)) = (sides(rect, axis), sides(&self.extent, axis));
        if !((min <= max) & (start <= max) & (min <= end)) {
            return None;
        }
        let at = |index| self.coordinate(axis, index);
        // Counted from the far end, so that the cast rounds inwards.
        let steps = |side: f32| (f64::from(side) - self.anchor[axis]) * self.per_step;
        let first = highest
            - ((f64::from(highest) - steps(min)) as u32).min((highest - lowest) as u32) as i32;
        let last = lowest
            + ((steps(max) - f64::from(lowest)) as u32).min((highest - lowest) as u32) as i32;
        let mut first = select_unpredictable(min <= start, lowest, first);
        let mut last = select_unpredictable(max >= end, highest, last);
        while (first > lowest) & (at(first - 1) >= min) {
            first -= 1;
        }
        while at(first) < min {
            first += 1;
        }
        while (last < highest) & (at(last + 1) <= max) {
            last += 1;
        }
        while at(last) > max {
            last -= 1;
        }
        (first <= last).then_some((first, last))
    }
}

#[inline(always)]
fn sides(rect: &Rect, axis: usize) -> (f32, f32) {
    (rect.min_along(axis), rect.max_along(axis))
}

/// One pixel, doubled until the rect is no more than `MOST_STEPS` across. `None` if it is empty or
/// not finite.
fn step_for(rect: &Rect) -> Option<f64> {
    let size = widen2(rect.max) - widen2(rect.min);
    let longest = Some(greater(size.x, size.y))
        .filter(|_| !rect.is_empty() && (size.x + size.y).is_finite())?;
    std::iter::successors(Some(1.0), |step| Some(step * 2.0))
        .find(|step| longest <= step * MOST_STEPS)
}

impl Marquee {
    /// The whole rect, and the samples of the part that is on its display.
    pub(crate) fn lay_out(&self, displays: &[[f32; 2]]) -> Option<(Rect, SampleGrid)> {
        let [from, to] = self.corners.map(Into::into);
        let is_finite = self
            .corners
            .as_flattened()
            .iter()
            .all(|part| part.is_finite());
        let rect = Rect::around([from, to, from, to]).filter(|_| is_finite)?;
        let display = Rect::of_display(*displays.get(self.display as usize)?);
        Some((rect, SampleGrid::across(display.cut(&rect))?))
    }
}
