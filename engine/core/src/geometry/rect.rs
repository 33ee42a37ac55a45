//! Axis-aligned boxes: in `f64` for the exact test, and in `f32` for indexes and pixels.

use bytemuck::{Pod, Zeroable};
use ultraviolet::{DVec2, Vec2, f64x2};
use wide::{CmpGe, CmpLe, CmpLt};

use super::{greater, lesser, round_down, round2, widen2};
use crate::types::Node;

macro_rules! rect {
    ($name:ident, $vector:ident, $float:ident) => {
        /// An axis-aligned box that includes its edges.
        #[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
        #[repr(C)]
        pub(crate) struct $name {
            pub(crate) min: $vector,
            pub(crate) max: $vector,
        }

        impl $name {
            const FAR: $float = $float::INFINITY;
            /// Contains nothing, adds nothing to a union, and stays so when shifted.
            pub(crate) const EMPTY: Self =
                Self::new([Self::FAR, Self::FAR, -Self::FAR, -Self::FAR]);
            pub(crate) const ALL: Self = Self::new([-Self::FAR, -Self::FAR, Self::FAR, Self::FAR]);

            #[inline(always)]
            pub(crate) const fn new([x_min, y_min, x_max, y_max]: [$float; 4]) -> Self {
                Self {
                    min: $vector::new(x_min, y_min),
                    max: $vector::new(x_max, y_max),
                }
            }

            #[inline(always)]
            pub(crate) const fn to_array(self) -> [$float; 4] {
                [self.min.x, self.min.y, self.max.x, self.max.y]
            }

            /// ultraviolet's own indexing is not inlined across crates.
            #[inline(always)]
            pub(crate) fn min_along(&self, axis: usize) -> $float {
                [self.min.x, self.min.y][axis]
            }

            #[inline(always)]
            pub(crate) fn max_along(&self, axis: usize) -> $float {
                [self.max.x, self.max.y][axis]
            }

            /// In order around the box.
            #[inline(always)]
            pub(crate) fn corners(&self) -> [$vector; 4] {
                let Self { min, max } = *self;
                [
                    min,
                    $vector::new(max.x, min.y),
                    max,
                    $vector::new(min.x, max.y),
                ]
            }

            #[inline(always)]
            pub(crate) fn of_point(point: $vector) -> Self {
                Self {
                    min: point,
                    max: point,
                }
            }

            /// The box around two points.
            #[inline(always)]
            pub(crate) fn between(a: $vector, b: $vector) -> Self {
                Self::of_point(a).union(&Self::of_point(b))
            }

            /// True if a side is NaN, too.
            #[inline(always)]
            pub(crate) fn is_empty(&self) -> bool {
                !((self.min.x <= self.max.x) & (self.min.y <= self.max.y))
            }

            #[inline(always)]
            pub(crate) fn contains(&self, $vector { x, y }: $vector) -> bool {
                (self.min.x <= x) & (x <= self.max.x) & (self.min.y <= y) & (y <= self.max.y)
            }

            /// The points in both, or `EMPTY`. Only `self` may hold NaN.
            #[inline(always)]
            pub(crate) fn cut(&self, by: &Self) -> Self {
                let both = Self::new([
                    greater(by.min.x, self.min.x),
                    greater(by.min.y, self.min.y),
                    lesser(by.max.x, self.max.x),
                    lesser(by.max.y, self.max.y),
                ]);
                if both.is_empty() { Self::EMPTY } else { both }
            }

            #[inline(always)]
            pub(crate) fn union(&self, other: &Self) -> Self {
                Self::new([
                    lesser(other.min.x, self.min.x),
                    lesser(other.min.y, self.min.y),
                    greater(other.max.x, self.max.x),
                    greater(other.max.y, self.max.y),
                ])
            }
        }
    };
}

rect!(Rect, Vec2, f32);
rect!(DRect, DVec2, f64);

impl Rect {
    /// Every point that a pointer can meet a surface at. Unlike `ALL`, the box kernel takes it.
    pub(crate) const FINITE: Self = Self::new([f32::MIN, f32::MIN, f32::MAX, f32::MAX]);

    pub(crate) fn of_display(size: [f32; 2]) -> Self {
        Self {
            min: Vec2::zero(),
            max: size.into(),
        }
    }

    /// Whether a point is inside and on no edge.
    #[inline(always)]
    pub(crate) fn surrounds(&self, Vec2 { x, y }: Vec2) -> bool {
        (self.min.x < x) & (x < self.max.x) & (self.min.y < y) & (y < self.max.y)
    }

    #[inline(always)]
    pub(crate) fn widened(&self) -> DRect {
        DRect {
            min: widen2(self.min),
            max: widen2(self.max),
        }
    }

    /// A box around every point that rounds into this one.
    #[inline(always)]
    pub(crate) fn unrounded(&self) -> DRect {
        if self.is_empty() {
            return DRect::EMPTY;
        }
        self.widened().grown(f32::EPSILON.into(), 1e-44)
    }
}

impl DRect {
    /// Every point that rounds into [`Rect::FINITE`].
    pub(crate) const IN_RANGE: Self = {
        let far = (f32::MAX as f64 + (1_u128 << 103) as f64).next_down();
        Self::new([-far, -far, far, far])
    };

    /// The box around four points; `None` if one is NaN.
    #[inline(always)]
    pub(crate) fn around(points: [DVec2; 4]) -> Option<Self> {
        let [a, b, c, d] = points;
        let has_nan = points.iter().any(|&it| Self::of_point(it).is_empty());
        (!has_nan).then(|| Self::between(a, b).union(&Self::between(c, d)))
    }

    #[inline(always)]
    pub(crate) fn of_node(size: [f32; 2], pivot: [f32; 2]) -> Self {
        let (size, pivot) = (widen2(size.into()), widen2(pivot.into()));
        Self {
            min: DVec2::zero() - pivot * size,
            max: (DVec2::one() - pivot) * size,
        }
    }

    /// A node's rect less `padding`; `EMPTY` if the size is negative or no area is left.
    #[inline(always)]
    pub(crate) fn padded(size: [f32; 2], pivot: [f32; 2], padding: [f32; 4]) -> Self {
        // The steps of `of_node`, with x and y in lanes, which the compiler does not find itself.
        let wide = |[x, y]: [f32; 2]| f64x2::new([x.into(), y.into()]);
        let (size, pivot, [left, top, right, bottom]) = (wide(size), wide(pivot), padding);
        let min = f64x2::ZERO - pivot * size + wide([left, top]);
        let max = (f64x2::ONE - pivot) * size - wide([right, bottom]);
        if (size.cmp_lt(f64x2::ZERO) | min.cmp_ge(max)).any() {
            return Self::empty();
        }
        bytemuck::cast([min, max])
    }

    #[inline(always)]
    pub(crate) fn shifted(&self, by: DVec2) -> Self {
        Self {
            min: self.min + by,
            max: self.max + by,
        }
    }

    /// Whether all of another box is in it.
    #[inline(always)]
    pub(crate) fn holds(&self, other: &Self) -> bool {
        self.contains(other.min) & self.contains(other.max)
    }

    #[inline(always)]
    pub(crate) fn middle(&self) -> DVec2 {
        (self.min + self.max) * 0.5
    }

    /// How far it is from a point along each axis.
    #[inline(always)]
    pub(crate) fn gap(&self, DVec2 { x, y }: DVec2) -> DVec2 {
        let gap = |min: f64, max: f64, at: f64| greater(greater(min - at, at - max), 0.0);
        DVec2::new(
            gap(self.min.x, self.max.x, x),
            gap(self.min.y, self.max.y, y),
        )
    }

    /// With a margin of `by`, and of a share of its coordinates.
    #[inline(always)]
    pub(crate) fn grown(&self, share: f64, by: f64) -> Self {
        let margin = (self.min.abs() + self.max.abs()) * share + DVec2::broadcast(by);
        Self {
            min: self.min - margin,
            max: self.max + margin,
        }
    }

    /// Rounding is monotonic. So a point in this box rounds into the result, and one that rounds
    /// into the result and onto none of its edges is in this box.
    #[inline(always)]
    pub(crate) fn rounded(&self) -> Rect {
        Rect {
            min: round2(self.min),
            max: round2(self.max),
        }
    }

    /// Does [`shifted`](Self::shifted), [`cut`](Self::cut) and [`rounded`](Self::rounded) in one,
    /// with x and y in lanes.
    #[inline(always)]
    pub(crate) fn placed(&self, origin: DVec2, by: &Self) -> Rect {
        let lanes = |it: DVec2| f64x2::new(it.into());
        let (min, max) = (
            lanes(self.min) + lanes(origin),
            lanes(self.max) + lanes(origin),
        );
        // Platforms differ in what `fast_max` makes of NaN, so that is ruled out first.
        let is_sound = min.cmp_le(max);
        let (min, max) = (min.fast_max(lanes(by.min)), max.fast_min(lanes(by.max)));
        let is_shown = is_sound & min.cmp_le(max);
        let rounded = bytemuck::cast::<_, Self>([min, max]).rounded();
        if is_shown.move_mask() != 3 {
            return Self::empty().rounded();
        }
        rounded
    }

    #[cold]
    #[inline(always)]
    fn empty() -> Self {
        Self::EMPTY
    }

    /// The box of exactly those `f32` points that this one contains.
    #[inline(always)]
    pub(crate) fn inward(&self) -> Rect {
        let Self { min, max } = *self;
        Rect::new([
            -round_down(-min.x),
            -round_down(-min.y),
            round_down(max.x),
            round_down(max.y),
        ])
    }
}

impl Node {
    /// The node's rect in its own space, as `[x_min, y_min, x_max, y_max]`.
    pub fn rect(&self) -> [f32; 4] {
        DRect::of_node(self.size, self.pivot).rounded().to_array()
    }
}
