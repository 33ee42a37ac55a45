//! One point against the edges of a path or polygon, eight boxes or eight edges at a time.
//!
//! In plain form (`Path::holds`): for every line and curve, see whether its stroke holds the point,
//! and add its crossings of the ray along +x to the winding number.
//!
//! An *edge tree* is a BVH over runs of consecutive edges. A run whose box is clear of the point
//! needs no visit even if the ray goes through it, since its crossings cancel but for what its two
//! ends show: it adds 1 if it starts at or below the ray and ends above, and -1 the other way. So a
//! query visits only the boxes around the point, and not the many along its ray.
//!
//! The answers are those of the plain form, bit for bit. An edge that is clear of the point along
//! an axis has its crossing decided by signs, which never round, and the others take the same
//! `f64` operations in lanes. An edge only stands for its curve, caps and joins: where it is too
//! near the point to be sure, its [`Stretch`] settles the matter.

use bytemuck::{Pod, Zeroable};
use fearless_simd::prelude::*;
use fearless_simd::{f32x8, f64x4};
use ultraviolet::{DVec2, Vec2};

use super::piece::Piece;
use super::stretch::Stretch;
use crate::geometry::{DRect, Rect, greater, is_finite, round_down, round2, widen2};
use crate::simd::{SimdLevel, dispatch, set_bits};
use crate::types::{Cap, Fill, Join, PathStyle, Segment};

/// The children of a node, and the edges of a leaf.
pub(crate) const FAN: usize = 8;
/// Room for 7 waiting siblings on each of 9 levels, which hold a thousand million edges.
const STACK: usize = 64;

/// The start of a tree's words. Its nodes follow, then its leaves, then its stretches.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct TreeHeader {
    pub(super) nodes: u32,
    pub(super) leaves: u32,
    /// The fill rule, the cap and the join, each by its place in its enum.
    pub(super) choices: [u8; 4],
    pub(super) stroke: f32,
    pub(super) miter_limit: f32,
    /// The greatest magnitude of a coordinate.
    pub(super) extent: f32,
    /// A point this near a stroked edge is in the stroke.
    pub(super) sure: f32,
    /// A point farther than this from an edge is clear of all that the edge stands for.
    pub(super) reach: f32,
    /// A point that the path holds; NaN if none is known.
    pub(super) anchor: [f32; 2],
}

/// Eight runs of edges, one after the other. Unused lanes hold empty boxes.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct EdgeNode {
    pub(super) min: [[f32; FAN]; 2],
    pub(super) max: [[f32; FAN]; 2],
    /// The y at which each run starts, and at which the last ends.
    pub(super) joints: [f32; FAN + 1],
    /// The y at which each joint's subpath starts. Counting from there lets a run span subpaths,
    /// since a whole one adds nothing.
    pub(super) origins: [f32; FAN + 1],
}

/// Nine points, and the eight edges between them.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct EdgeLeaf {
    pub(super) x: [f32; FAN + 1],
    pub(super) y: [f32; FAN + 1],
    /// The index of its first edge along the chain of all.
    pub(super) first: u32,
    /// A bit for each edge that exists. The step from one subpath to the next is none.
    pub(super) edges: u16,
    pub(super) stroked: u16,
}

/// Nodes and then leaves are numbered together as in a heap: the children of `n` start at
/// `FAN * n + 1`. With no links to follow, damaged words cannot make a walk loop.
#[derive(Clone, Copy)]
pub(crate) struct EdgeTree<'a> {
    header: &'a TreeHeader,
    nodes: &'a [EdgeNode],
    leaves: &'a [EdgeLeaf],
    /// In the order of their edges. A line with round ends is its edge, and has none.
    stretches: &'a [Stretch],
}

impl<'a> EdgeTree<'a> {
    /// `None` if the words are damaged.
    #[inline(always)]
    pub(crate) fn open(words: &'a [u32]) -> Option<Self> {
        fn take<T: Pod>(words: &[u32], count: u32) -> Option<(&[T], &[u32])> {
            let len = (count as usize).checked_mul(size_of::<T>() / 4)?;
            let (taken, rest) = words.split_at_checked(len)?;
            Some((bytemuck::try_cast_slice(taken).ok()?, rest))
        }
        let (header, rest) = words.split_first_chunk::<{ size_of::<TreeHeader>() / 4 }>()?;
        let header: &TreeHeader = bytemuck::cast_ref(header);
        let (nodes, rest) = take(rest, header.nodes)?;
        let (leaves, rest) = take(rest, header.leaves)?;
        Some(Self {
            header,
            nodes,
            leaves,
            stretches: bytemuck::try_cast_slice(rest).ok()?,
        })
    }

    /// A point that the path holds, or else NaN.
    #[inline]
    pub(crate) fn anchor(&self) -> DVec2 {
        widen2(self.header.anchor.into())
    }

    #[inline(always)]
    pub(crate) fn style(&self) -> PathStyle {
        let [fill, cap, join, _] = self.header.choices.map(|it| usize::from(it).min(2));
        PathStyle {
            fill: [Fill::NonZero, Fill::EvenOdd, Fill::None][fill],
            stroke: self.header.stroke,
            cap: [Cap::Round, Cap::Butt, Cap::Square][cap],
            join: [Join::Round, Join::Miter, Join::Bevel][join],
            miter_limit: self.header.miter_limit,
            tolerance: None,
        }
    }

    /// Whether the fill or the stroke holds a point.
    #[inline(always)]
    pub(crate) fn holds<S: Simd>(&self, simd: S, point: DVec2) -> bool {
        if !is_finite(point) {
            return false;
        }
        match self.walk(simd, point, None) {
            Some(winding) => self.style().fill.encloses(winding),
            None => true,
        }
    }

    /// [`holds`](Self::holds), outside a kernel. Every level gives the same answer.
    #[inline(never)]
    pub(crate) fn holds_point(&self, point: DVec2) -> bool {
        dispatch!(SimdLevel::best().0, simd => self.holds(simd, point))
    }

    /// Whether it holds a box; `None` if the outline or the stroke may meet the box.
    #[inline(never)]
    pub(crate) fn holds_box(&self, it: &DRect) -> Option<bool> {
        let half = Some((it.max - it.min) * 0.5).filter(|&it| is_finite(it))?;
        let level = SimdLevel::best().0;
        let winding = dispatch!(level, simd => self.walk(simd, it.middle(), Some(half)))?;
        Some(self.style().fill.encloses(winding))
    }

    /// The winding number. It is `None` if the point is on the outline or in the stroke, or if an
    /// edge meets the box that reaches `half` from it.
    #[inline(always)]
    fn walk<S: Simd>(&self, simd: S, point: DVec2, half: Option<DVec2>) -> Option<i32> {
        let (reach, room) = (
            f64::from(self.header.reach),
            round2(half.unwrap_or_default()),
        );
        // The margins cover the rounding of the edge test, and of the box test in `f32`.
        let DVec2 { x, y } = point;
        let margin = 1e-13 * f64::from(self.header.extent) + 1.2e-7 * (x.abs() + y.abs());
        // An `f32` is above a point just when it is above the point rounded down.
        let floor = Vec2::new(round_down(x), round_down(y));
        let reach_sq = ((reach + margin) * (reach + margin) * 1.000_01) as f32 + f32::MIN_POSITIVE;
        let (sure, winds) = (f64::from(self.header.sure), self.style().fill != Fill::None);
        let mut winding = 0_i32;
        let mut stack = [0_u32; STACK];
        let mut len = 1;
        while len > 0 {
            len -= 1;
            let index = stack[len % STACK] as usize;
            if let Some(node) = self.nodes.get(index) {
                let near = node.near(simd, floor, room, reach_sq);
                if winds {
                    winding = winding.wrapping_add(node.crossings(simd, floor, !near));
                }
                for lane in set_bits(near) {
                    debug_assert!(len < STACK);
                    stack[len % STACK] = (FAN * index + 1 + lane) as u32;
                    len += 1;
                }
            } else if let Some(leaf) = self.leaves.get(index - self.nodes.len()) {
                let (from, to) = (leaf.relative(simd, 0, point), leaf.relative(simd, 1, point));
                let mut edges = u32::from(leaf.edges as u8);
                if sure > 0.0 && within(from, to, sure) & u32::from(leaf.stroked) != 0 {
                    return None;
                }
                if let Some(half) = half {
                    let half = half + DVec2::broadcast(reach + margin);
                    if (meets(from[0], to[0], half) | meets(from[1], to[1], half) << 4) & edges != 0
                    {
                        return None;
                    }
                } else if reach > sure {
                    let doubtful = within(from, to, reach) & edges;
                    if doubtful != 0 {
                        winding = winding.wrapping_add(self.settle(leaf, doubtful, point)?);
                        edges &= !doubtful;
                    }
                }
                if winds {
                    winding = winding.wrapping_add(leaf.crossings(simd, from, to, floor.y, edges)?);
                }
            }
        }
        Some(winding)
    }

    /// What the true outline along some edges adds to the winding number; `None` if it holds the
    /// point.
    #[inline(never)]
    fn settle(&self, leaf: &EdgeLeaf, lanes: u32, point: DVec2) -> Option<i32> {
        let style = self.style();
        let (mut winding, mut tested) = (0, None);
        for lane in set_bits(lanes) {
            let (stretch, piece) = self.stretch_of(leaf, lane);
            if tested.replace(stretch.first) != Some(stretch.first)
                && stretch.strokes(&style, point)
            {
                return None;
            }
            if style.fill != Fill::None {
                let ends = leaf.ends(lane).map(widen2);
                winding += stretch.crossings_of(piece, ends, point)?;
            }
        }
        Some(winding)
    }

    /// The stretch that an edge is a piece of, and which piece.
    #[inline(always)]
    fn stretch_of(&self, leaf: &EdgeLeaf, lane: usize) -> (Stretch, u32) {
        let edge = leaf.first.wrapping_add(lane as u32);
        let before = &self.stretches[..self.stretches.partition_point(|it| it.first <= edge)];
        match before.last().map(|it| (*it, edge.wrapping_sub(it.first))) {
            Some((stretch, piece)) if piece < stretch.pieces.into() => (stretch, piece),
            _ => {
                let [from, to] = leaf.ends(lane).map(Into::into);
                let mut line = Stretch::new(from, &Segment::Line(to), from);
                line.flags = Stretch::OPENS | (Stretch::STROKED * (leaf.stroked >> lane & 1) as u8);
                line.first = edge;
                (line, 0)
            }
        }
    }

    /// The boxes around what each child of a node, or each edge of a leaf, stands for. The root is
    /// 0.
    #[inline(always)]
    pub(crate) fn boxes(&self, index: usize) -> [DRect; FAN] {
        let reach = greater(self.header.reach.into(), 0.0);
        let mut boxes = [DRect::EMPTY; FAN];
        let grown = |it: Rect| it.widened().grown(0.0, reach);
        if let Some(EdgeNode { min, max, .. }) = self.nodes.get(index) {
            for lane in (0..FAN).filter(|&lane| min[0][lane] <= max[0][lane]) {
                boxes[lane] = grown(Rect::new([
                    min[0][lane],
                    min[1][lane],
                    max[0][lane],
                    max[1][lane],
                ]));
            }
        } else if let Some(leaf) = self.leaves.get(index - self.nodes.len()) {
            for lane in set_bits(u32::from(leaf.edges as u8)) {
                let [from, to] = leaf.ends(lane);
                boxes[lane] = grown(Rect::between(from, to));
            }
        }
        boxes
    }

    /// What is in a lane of [`boxes`](Self::boxes): a piece, or else the index of a child.
    #[inline(always)]
    pub(crate) fn lane(&self, index: usize, lane: usize) -> Result<Piece, usize> {
        let Some(leaf) = self.leaves.get(index.wrapping_sub(self.nodes.len())) else {
            return Err(FAN * index + 1 + lane);
        };
        let ((stretch, nth), [from, to]) = (self.stretch_of(leaf, lane), leaf.ends(lane));
        Ok(Piece {
            edge: [widen2(from), widen2(to)],
            reach: self.header.reach.into(),
            style: self.style(),
            stretch,
            nth,
        })
    }
}

impl PartialEq for EdgeTree<'_> {
    fn eq(&self, other: &Self) -> bool {
        let words = |tree: &Self| -> [&[u32]; 3] {
            use bytemuck::cast_slice;
            let header = cast_slice(std::slice::from_ref(tree.header));
            [header, cast_slice(tree.leaves), cast_slice(tree.stretches)]
        };
        std::ptr::eq(self.header, other.header) || words(self) == words(other)
    }
}

/// Eight of nine values, from `first`.
#[inline(always)]
fn load<S: Simd>(simd: S, values: &[f32; FAN + 1], first: usize) -> f32x8<S> {
    f32x8::from_slice(simd, &values[first..first + FAN])
}

/// A bit for each of nine values that is above `y`.
#[inline(always)]
fn above<S: Simd>(simd: S, values: &[f32; FAN + 1], y: f32) -> u32 {
    load(simd, values, 0).simd_gt(y).to_bitmask() as u32 | u32::from(values[FAN] > y) << FAN
}

/// Over `lanes`, the sum of each lane's next bit of `above` less its own.
#[inline(always)]
fn rise(above: u32, lanes: u32) -> i32 {
    (above >> 1 & lanes).count_ones() as i32 - (above & lanes).count_ones() as i32
}

impl EdgeNode {
    /// A bit for each box whose squared distance from the point is at most `reach_sq`, once it is
    /// grown by `room`.
    #[inline(always)]
    fn near<S: Simd>(&self, simd: S, point: Vec2, room: Vec2, reach_sq: f32) -> u32 {
        let mut gap_sq = f32x8::splat(simd, 0.0);
        for (axis, (at, room)) in [(point.x, room.x), (point.y, room.y)]
            .into_iter()
            .enumerate()
        {
            let before = f32x8::load_array_ref(simd, &self.min[axis]) - at;
            let after = f32x8::splat(simd, at) - f32x8::load_array_ref(simd, &self.max[axis]);
            let gap = (before.max(after) - room).max(0.0);
            gap_sq += gap * gap;
        }
        gap_sq.simd_le(reach_sq).to_bitmask() as u32
    }

    /// What the runs in `lanes`, whose boxes do not hold the point, add to its winding number.
    #[inline(always)]
    fn crossings<S: Simd>(&self, simd: S, point: Vec2, lanes: u32) -> i32 {
        let on_right = f32x8::load_array_ref(simd, &self.min[0]).simd_gt(point.x);
        let lanes = lanes & on_right.to_bitmask() as u32;
        rise(above(simd, &self.joints, point.y), lanes)
            - rise(above(simd, &self.origins, point.y), lanes)
    }
}

/// Four points, relative to the one that is tested.
#[derive(Clone, Copy)]
struct Points<S: Simd> {
    x: f64x4<S>,
    y: f64x4<S>,
}

impl<S: Simd> Points<S> {
    #[inline(always)]
    fn dot(self, other: Self) -> f64x4<S> {
        self.x * other.x + self.y * other.y
    }

    #[inline(always)]
    fn cross(self, other: Self) -> f64x4<S> {
        self.x * other.y - self.y * other.x
    }
}

impl EdgeLeaf {
    /// Eight points from `first`, in two halves.
    #[inline(always)]
    fn relative<S: Simd>(&self, simd: S, first: usize, point: DVec2) -> [Points<S>; 2] {
        let x = load(simd, &self.x, first).widen();
        let y = load(simd, &self.y, first).widen();
        [
            Points {
                x: x.0 - point.x,
                y: y.0 - point.y,
            },
            Points {
                x: x.1 - point.x,
                y: y.1 - point.y,
            },
        ]
    }

    fn ends(&self, lane: usize) -> [Vec2; 2] {
        [lane, lane + 1].map(|nth| Vec2::new(self.x[nth], self.y[nth]))
    }

    /// What some of its edges add to the winding number; `None` if one passes through the point.
    #[inline(always)]
    fn crossings<S: Simd>(
        &self,
        simd: S,
        from: [Points<S>; 2],
        to: [Points<S>; 2],
        floor: f32,
        edges: u32,
    ) -> Option<i32> {
        let mut through = 0;
        let mut turns_left = 0;
        for half in 0..2 {
            let turn = from[half].cross(to[half]);
            let is_through = turn.simd_eq(0.0) & from[half].dot(to[half]).simd_le(0.0);
            through |= (is_through.to_bitmask() as u32) << (4 * half);
            turns_left |= (turn.simd_gt(0.0).to_bitmask() as u32) << (4 * half);
        }
        let above = above(simd, &self.y, floor);
        let on_right = !(turns_left ^ above >> 1);
        (through & edges == 0).then_some(rise(above, on_right & edges))
    }
}

/// A bit for each edge that meets the box that reaches `half` from the origin.
#[inline(always)]
fn meets<S: Simd>(from: Points<S>, to: Points<S>, half: DVec2) -> u32 {
    let (across, down) = ((to.x - from.x).abs(), (to.y - from.y).abs());
    let is_near = (from.x + to.x).abs().simd_le(across + 2.0 * half.x)
        & (from.y + to.y).abs().simd_le(down + 2.0 * half.y);
    (is_near
        & from
            .cross(to)
            .abs()
            .simd_le(down * half.x + across * half.y))
    .to_bitmask() as u32
}

/// A bit for each edge that comes within `radius` of the origin.
#[inline(always)]
fn within<S: Simd>(from: [Points<S>; 2], to: [Points<S>; 2], radius: f64) -> u32 {
    let limit = radius * radius;
    half_within(from[0], to[0], limit) | half_within(from[1], to[1], limit) << 4
}

#[inline(always)]
fn half_within<S: Simd>(from: Points<S>, to: Points<S>, limit: f64) -> u32 {
    let along = Points {
        x: to.x - from.x,
        y: to.y - from.y,
    };
    let across = from.cross(along);
    let is_alongside = from.dot(along).simd_lt(0.0) & to.dot(along).simd_gt(0.0);
    let at_an_end = from.dot(from).simd_le(limit) | to.dot(to).simd_le(limit);
    let beside = is_alongside & (across * across).simd_le(along.dot(along) * limit);
    (at_an_end | beside).to_bitmask() as u32
}
