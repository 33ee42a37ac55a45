//! A path as a whole: its stretches, its bounds, and the plain test of a point against all of it.

use std::sync::Arc;

use ultraviolet::DVec2;

use super::stretch::Stretch;
use super::tip::TipKind;
use crate::geometry::{DRect, Rect, greater, is_finite, lesser, narrow2, widen2};
use crate::types::{
    Error, Fill, Graphic, MAX_PATH_SEGMENTS, Node, Path, PathStyle, Segment, Shape, finite, require,
};

/// The default tolerance is the lesser of a length, which suits pixels, and a share of the path's
/// size, which suits a small path on a node that is scaled up.
const TOLERANCE: f64 = 0.05;
const TOLERANCE_BY_SIZE: f64 = 1.0 / 4096.0;

impl Path {
    /// Refuses numbers that are not finite, a first segment that is not a `Move`, and more than
    /// [`MAX_PATH_SEGMENTS`].
    pub fn new(segments: impl Into<Box<[Segment]>>, style: PathStyle) -> Result<Self, Error> {
        let segments = segments.into();
        style.validate()?;
        require(
            matches!(segments.first(), None | Some(Segment::Move(_))),
            "path",
            "started by a move",
        )?;
        let mut hull = Rect::EMPTY;
        for &point in segments.iter().flat_map(Segment::points) {
            finite("path", &point)?;
            hull = hull.union(&Rect::of_point(point.into()));
        }
        let size = widen2(hull.max) - widen2(hull.min);
        let by_size = greater(size.x, size.y) * TOLERANCE_BY_SIZE;
        let path = Self {
            segments,
            style,
            tolerance: style
                .tolerance
                .map_or(lesser(by_size, TOLERANCE), f64::from),
        };
        if path.flattened_len() > MAX_PATH_SEGMENTS {
            return Err(Error::PathTooLong);
        }
        Ok(path)
    }

    /// How many segments it has once its curves are flattened, which is what
    /// [`MAX_PATH_SEGMENTS`] limits.
    pub fn flattened_len(&self) -> usize {
        stretches_of(&self.segments, [0.0; 2]).fold(0, |len: usize, it| {
            len.saturating_add(it.pieces_for(self.tolerance).into())
        })
    }

    /// Gives `visit` the stretches that can be hit. If the path is filled, each subpath ends where
    /// it starts.
    pub(super) fn stretches(&self, mut visit: impl FnMut(Stretch)) {
        let is_filled = self.style.fill != Fill::None;
        let stroked = Stretch::STROKED * u8::from(self.style.stroke > 0.0);
        if !is_filled && stroked == 0 {
            return;
        }
        let is_one_subpath =
            |a: &Segment, b: &Segment| *a != Segment::Close && !matches!(b, Segment::Move(_));
        let mut start = [0.0; 2];
        for subpath in self.segments.chunk_by(is_one_subpath) {
            let drawn = match subpath {
                [Segment::Move(_)] | [Segment::Close] => &[],
                [Segment::Move(_), rest @ ..] => rest,
                _ => subpath,
            };
            if let Segment::Move(to) = subpath[0] {
                start = to;
            }
            let mut long = stretches_of(drawn, start)
                .filter(|it| it.toward().is_some())
                .peekable();
            // A closed subpath joins its own start. One of no length is a dot, with two caps.
            let closing = long.peek().and_then(Stretch::toward);
            let dot = (closing.is_none() && !drawn.is_empty())
                .then(|| Stretch::new(start, &Segment::Close, start));
            let closing = closing.filter(|_| drawn.last() == Some(&Segment::Close));
            let mut flags = Stretch::FIRST | (Stretch::OPENS * u8::from(closing.is_none()));
            let mut end = start;
            let mut current = long.next().or(dot);
            while let Some(mut stretch) = current {
                current = long.next();
                let next = current.map_or(closing, |it| it.toward());
                stretch.next = next.unwrap_or_default();
                stretch.flags = std::mem::take(&mut flags)
                    | stroked
                    | (Stretch::JOINS * u8::from(next.is_some()));
                end = stretch.to;
                visit(stretch);
            }
            if is_filled && end != start {
                visit(Stretch::new(end, &Segment::Close, start));
            }
        }
    }

    /// The box around all that can be hit, stroke included, as `[x_min, y_min, x_max, y_max]`;
    /// `None` if nothing can. It visits every segment.
    pub fn bounds(&self) -> Option<[f32; 4]> {
        let radius = self.style.radius();
        let mut bounds = DRect::EMPTY;
        self.stretches(|stretch| {
            bounds = bounds.union(&stretch.curve().bounds().grown(0.0, radius));
            let tips = stretch.tips(&self.style).into_iter().flatten();
            for tip in tips.filter(|it| it.kind != TipKind::Round) {
                let corners = DRect::around(tip.rim().map(|it| tip.at + it * radius));
                bounds = bounds.union(&corners.unwrap_or(DRect::EMPTY));
            }
        });
        let [min, max] = [bounds.min, bounds.max].map(narrow2);
        (!bounds.is_empty()).then_some([min.x, min.y, max.x, max.y])
    }

    /// Tests every stretch. `tree` gives the same answers from an index.
    pub(crate) fn holds(&self, point: DVec2) -> bool {
        let mut is_on_outline = false;
        let mut winding = 0;
        self.stretches(|stretch| {
            is_on_outline = is_on_outline || stretch.strokes(&self.style, point);
            if self.style.fill != Fill::None {
                match stretch.crossings(point) {
                    Some(crossings) => winding += crossings,
                    None => is_on_outline = true,
                }
            }
        });
        is_finite(point) && (is_on_outline || self.style.fill.encloses(winding))
    }
}

/// A stretch for each segment, moves included. The first sets out from `start`.
fn stretches_of(segments: &[Segment], mut start: [f32; 2]) -> impl Iterator<Item = Stretch> {
    let mut at = start;
    segments.iter().map(move |segment| {
        if let Segment::Move(to) = *segment {
            start = to;
        }
        let stretch = Stretch::new(at, segment, start);
        at = stretch.to;
        stretch
    })
}

impl Node {
    /// A node whose graphic is a path in its parent's coordinates, with a rect that just holds it.
    /// Its position is 0, and moves the path.
    pub fn from_path(path: impl Into<Arc<Path>>) -> Self {
        let path = path.into();
        let mut node = Self::default();
        if let Some(bounds) = path.bounds() {
            // The size and pivot are rounded, which must not cut the path.
            let DRect { min, max } = Rect::new(bounds).widened().grown(3e-7, 1e-30);
            node.size = narrow2(max - min).into();
            node.pivot = narrow2(-min / widen2(node.size.into())).into();
        }
        node.with_graphic(Graphic::new().with_shape(Shape::Path(path)))
    }
}

impl Fill {
    #[inline(always)]
    pub(crate) fn encloses(self, winding: i32) -> bool {
        match self {
            Self::NonZero => winding != 0,
            Self::EvenOdd => winding & 1 != 0,
            Self::None => false,
        }
    }
}
