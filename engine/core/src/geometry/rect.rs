use bytemuck::{Pod, Zeroable};
use ultraviolet::Vec2;

use super::{greater, lesser};
use crate::types::Node;

/// An axis-aligned box that includes its edges.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Rect {
    pub(crate) min: Vec2,
    pub(crate) max: Vec2,
}

impl Rect {
    /// Contains nothing, adds nothing to a union, and stays so when shifted.
    pub(crate) const EMPTY: Self = Self::new([
        f32::INFINITY,
        f32::INFINITY,
        f32::NEG_INFINITY,
        f32::NEG_INFINITY,
    ]);
    pub(crate) const ALL: Self = Self::new([
        f32::NEG_INFINITY,
        f32::NEG_INFINITY,
        f32::INFINITY,
        f32::INFINITY,
    ]);
    /// Every point that a pointer can meet a surface at. Unlike `ALL`, the box kernel takes it.
    pub(crate) const FINITE: Self = Self::new([f32::MIN, f32::MIN, f32::MAX, f32::MAX]);

    #[inline(always)]
    pub(crate) const fn new([x_min, y_min, x_max, y_max]: [f32; 4]) -> Self {
        Self {
            min: Vec2::new(x_min, y_min),
            max: Vec2::new(x_max, y_max),
        }
    }

    #[inline(always)]
    pub(crate) const fn to_array(self) -> [f32; 4] {
        [self.min.x, self.min.y, self.max.x, self.max.y]
    }

    /// ultraviolet's own indexing is not inlined across crates.
    #[inline(always)]
    pub(crate) fn min_along(&self, axis: usize) -> f32 {
        [self.min.x, self.min.y][axis]
    }

    #[inline(always)]
    pub(crate) fn max_along(&self, axis: usize) -> f32 {
        [self.max.x, self.max.y][axis]
    }

    #[inline(always)]
    pub(crate) fn of_point(point: Vec2) -> Self {
        Self {
            min: point,
            max: point,
        }
    }

    /// The box around two points.
    #[inline(always)]
    pub(crate) fn between(a: Vec2, b: Vec2) -> Self {
        Self::of_point(a).union(&Self::of_point(b))
    }

    pub(crate) fn of_display(size: [f32; 2]) -> Self {
        Self {
            min: Vec2::zero(),
            max: size.into(),
        }
    }

    pub(crate) fn of_node(size: [f32; 2], pivot: [f32; 2]) -> Self {
        let (size, pivot) = (Vec2::from(size), Vec2::from(pivot));
        Self {
            min: Vec2::zero() - pivot * size,
            max: (Vec2::one() - pivot) * size,
        }
    }

    /// A node's rect less `padding`; `EMPTY` if the size is negative or no area is left.
    #[inline]
    pub(crate) fn padded(size: [f32; 2], pivot: [f32; 2], padding: [f32; 4]) -> Self {
        let rect = Self::of_node(size, pivot);
        let padding = Self::new(padding);
        let (min, max) = (rect.min + padding.min, rect.max - padding.max);
        let has_area = size[0] >= 0.0 && size[1] >= 0.0 && min.x < max.x && min.y < max.y;
        if has_area {
            Self { min, max }
        } else {
            Self::EMPTY
        }
    }

    /// True if a side is NaN, too.
    #[inline(always)]
    pub(crate) fn is_empty(&self) -> bool {
        !(self.min.x <= self.max.x && self.min.y <= self.max.y)
    }

    #[inline(always)]
    pub(crate) fn contains(&self, point: Vec2) -> bool {
        (self.min.x <= point.x)
            & (point.x <= self.max.x)
            & (self.min.y <= point.y)
            & (point.y <= self.max.y)
    }

    #[inline(always)]
    pub(crate) fn shifted(&self, by: Vec2) -> Self {
        Self {
            min: self.min + by,
            max: self.max + by,
        }
    }

    /// The points in both, or `EMPTY`. Only `self` may hold NaN.
    #[inline(always)]
    pub(crate) fn cut(&self, by: &Self) -> Self {
        let min = Vec2::new(greater(by.min.x, self.min.x), greater(by.min.y, self.min.y));
        let max = Vec2::new(lesser(by.max.x, self.max.x), lesser(by.max.y, self.max.y));
        let both = Self { min, max };
        if both.is_empty() { Self::EMPTY } else { both }
    }

    pub(crate) fn union(&self, other: &Self) -> Self {
        Self {
            min: self.min.min_by_component(other.min),
            max: self.max.max_by_component(other.max),
        }
    }
}

impl Node {
    /// The node's rect in its own space, as `[x_min, y_min, x_max, y_max]`.
    pub fn rect(&self) -> [f32; 4] {
        Rect::of_node(self.size, self.pivot).to_array()
    }
}
