//! One graphic of a flat feed, and the nodes that stand for it.

use bytemuck::{Pod, Zeroable};
use ultraviolet::DVec2;

use crate::figure::Outline;
use crate::geometry::{Affine2, Axes, DRect, Rect, greater, lesser, round_down, widen2};
use crate::packed::flag;
use crate::store::Tree;
use crate::types::{Clip, Error, Graphic, Node, Shape, Transform, finite, require};

/// A graphic that the host has already placed, for a [`Feed`](crate::Feed) or
/// [`Query::top_records`](crate::Query::top_records).
///
/// It is 96 bytes of plain data in C layout, so a host's own buffer can be cast to a slice of them.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Record {
    /// The host's own value, returned in every [`Hit`](crate::Hit). It also tells the feed which
    /// record is which.
    pub user: u64,
    /// From the record's own space to the canvas's, as in [`Transform::affine`].
    pub transform: [f32; 6],
    /// `[x_min, y_min, x_max, y_max]` in the record's own space.
    pub rect: [f32; 4],
    /// As in [`Shape::Rounded`]; all 0 for a plain rect.
    pub radii: [f32; 4],
    /// `[x_min, y_min, x_max, y_max]` in the canvas's space. It counts only with
    /// [`SCISSORED`](Self::SCISSORED).
    pub scissor: [f32; 4],
    /// 0 to 31, for [`Query::layers`](crate::Query::layers).
    pub layer: u32,
    /// Any of this type's constants, or-ed together.
    pub flags: u32,
    /// Never read.
    padding: u64,
}

const _: () = assert!(size_of::<Record>() == 96);

/// Sides are kept within this, because hosts say "no bound" with `f32::MAX`, and such a rect has no
/// finite size.
const FAR: f32 = 1e18;

impl Record {
    /// The record is hit only inside its [`scissor`](Self::scissor).
    pub const SCISSORED: u32 = 1;
    /// The shape is the ellipse in the rect, whatever the radii.
    pub const ELLIPSE: u32 = 1 << 1;
    /// As [`Graphic::pass_through`].
    pub const PASS_THROUGH: u32 = 1 << 2;
    /// The record is never hit, but keeps its node.
    pub const HIDDEN: u32 = 1 << 3;

    const KNOWN_FLAGS: u32 = Self::SCISSORED | Self::ELLIPSE | Self::PASS_THROUGH | Self::HIDDEN;
    /// Those of [`bits`](Self::bits) that a valid record may have.
    pub(super) const VALID_BITS: u64 = (Self::KNOWN_FLAGS as u64) << 32 | 31;

    /// A solid rect, given in the canvas's space.
    pub const fn new(user: u64, rect: [f32; 4]) -> Self {
        let transform = [1.0, 0.0, 0.0, 1.0, 0.0, 0.0];
        Self {
            user,
            transform,
            rect,
            radii: [0.0; 4],
            scissor: [0.0; 4],
            layer: 0,
            flags: 0,
            padding: 0,
        }
    }

    /// Sets [`transform`](Self::transform).
    #[must_use]
    pub const fn with_transform(self, transform: [f32; 6]) -> Self {
        Self { transform, ..self }
    }

    /// Sets [`radii`](Self::radii).
    #[must_use]
    pub const fn with_radii(self, radii: [f32; 4]) -> Self {
        Self { radii, ..self }
    }

    /// Sets [`scissor`](Self::scissor) and the flag that makes it count.
    #[must_use]
    pub const fn with_scissor(self, scissor: [f32; 4]) -> Self {
        Self {
            scissor,
            ..self.with_flags(Self::SCISSORED)
        }
    }

    /// Sets [`layer`](Self::layer).
    #[must_use]
    pub const fn with_layer(self, layer: u32) -> Self {
        Self { layer, ..self }
    }

    /// Adds to [`flags`](Self::flags).
    #[must_use]
    pub const fn with_flags(self, flags: u32) -> Self {
        Self {
            flags: self.flags | flags,
            ..self
        }
    }

    #[inline(always)]
    pub(super) fn has(&self, flag: u32) -> bool {
        self.flags & flag != 0
    }

    #[inline]
    pub(super) fn active_scissor(&self) -> Option<[f32; 4]> {
        self.has(Self::SCISSORED).then_some(self.scissor)
    }

    /// Compares bits, which is quicker than comparing floats, and true of a NaN in an unused
    /// scissor.
    #[inline]
    pub(super) fn is(&self, other: &Self) -> bool {
        let (ours, theirs): (&[u32; 24], &[u32; 24]) =
            (bytemuck::cast_ref(self), bytemuck::cast_ref(other));
        ours.iter()
            .zip(theirs)
            .fold(0, |differences, (a, b)| differences | (a ^ b))
            == 0
    }

    /// Whether it differs from a valid record only in where it lies, and is valid too.
    #[inline(always)]
    pub(super) fn is_move_of(&self, old: &Self) -> bool {
        let (ours, theirs): (&[u64; 12], &[u64; 12]) =
            (bytemuck::cast_ref(self), bytemuck::cast_ref(old));
        let rest = (0..3).chain(6..12).fold(0, |differences, word| {
            differences | (ours[word] ^ theirs[word])
        });
        rest == 0 && are_finite(bytemuck::cast_slice(&ours[2..6]))
    }

    /// Its transform, rect, radii and scissor.
    #[inline(always)]
    pub(super) fn numbers(&self) -> &[f32] {
        &bytemuck::cast_ref::<_, [f32; 24]>(self)[2..20]
    }

    /// Its flags and layer.
    #[inline(always)]
    pub(super) fn bits(&self) -> u64 {
        u64::from(self.flags) << 32 | u64::from(self.layer)
    }

    /// Reports the first record that is not valid.
    pub(super) fn validate_all(records: &[Self]) -> Result<(), Error> {
        records.iter().enumerate().try_for_each(|(index, record)| {
            record.validate().map_err(|cause| Error::Record {
                index,
                cause: Box::new(cause),
            })
        })
    }

    /// Passes only records whose nodes a scene accepts.
    pub(super) fn validate(&self) -> Result<(), Error> {
        finite("transform", &self.transform)?;
        finite("rect", &self.rect)?;
        finite("radii", &self.radii)?;
        finite("scissor", &self.active_scissor().unwrap_or_default())?;
        require(self.layer < 32, "layer", "from 0 to 31")?;
        require(
            self.flags & !Self::KNOWN_FLAGS == 0,
            "flags",
            "made of known flags",
        )
    }

    /// Where in its own space a point hits it. The steps are those that a scene takes for its node.
    pub(super) fn hit_at(&self, point: DVec2) -> Option<DVec2> {
        let axes = Axes::new(&Transform::affine(self.transform));
        let origin = widen2([self.transform[4], self.transform[5]].into());
        let (rect, form) = (Frame::of(self.rect).rect(), flag::of_axes(&axes));
        let (bounds, local) = if form & flag::UNSCALED != 0 {
            (rect, point - origin)
        } else {
            (axes.bounds(&rect), Affine2 { axes, origin }.to_local(point))
        };
        let outline = if self.has(Self::ELLIPSE) {
            Outline::Ellipse
        } else {
            Outline::Rounded(self.radii)
        };
        let is_hit = form & flag::COLLAPSED == 0
            && bounds.shifted(origin).contains(point)
            && (form & flag::TURNED == 0 || rect.contains(local))
            && (self.active_scissor()).is_none_or(|it| Frame::of(it).rect().contains(point))
            && outline.holds(&rect, local);
        is_hit.then_some(local)
    }

    pub(super) fn to_node(self) -> Node {
        let shape = match self.radii {
            _ if self.has(Self::ELLIPSE) => Shape::Ellipse,
            [0.0, 0.0, 0.0, 0.0] => Shape::Rect,
            radii => Shape::Rounded(radii),
        };
        let frame = Frame::of(self.rect);
        let graphic = Graphic::new()
            .with_padding(frame.padding)
            .with_shape(shape)
            .with_layer(self.layer as u8)
            .with_pass_through(self.has(Self::PASS_THROUGH));
        frame
            .node()
            .with_transform(Transform::affine(self.transform))
            .with_user(self.user)
            .with_active(!self.has(Self::HIDDEN))
            .with_graphic(graphic)
    }
}

#[inline(always)]
fn are_finite(floats: &[u32]) -> bool {
    const EXPONENT: u32 = 0x7f80_0000;
    floats
        .iter()
        .fold(true, |so_far, bits| so_far & (bits & EXPONENT != EXPONENT))
}

/// The parent of a run of records that have this scissor.
pub(super) fn run_node(scissor: Option<[f32; 4]>) -> Node {
    let Some(scissor) = scissor else {
        return Node::default();
    };
    let frame = Frame::of(scissor);
    frame
        .node()
        .with_clip(Clip::new().with_padding(frame.padding))
}

/// A size and a pivot that give a rect to within rounding, and the padding that takes that rounding
/// back, so that a pointer on an edge stays inside.
#[derive(Default)]
pub(super) struct Frame {
    size: [f32; 2],
    pivot: [f32; 2],
    padding: [f32; 4],
}

impl Frame {
    #[inline(always)]
    pub(super) fn of(rect: [f32; 4]) -> Self {
        let rect = Rect::new(rect.map(|side| lesser(greater(side, -FAR), FAR)));
        let size = rect.max - rect.min;
        if (size.x <= 0.0) | (size.y <= 0.0) {
            return Self::default();
        }
        let (size, pivot) = (size.into(), (-rect.min / size).into());
        let (wanted, unpadded) = (rect.widened(), DRect::of_node(size, pivot));
        let (min, max) = (wanted.min - unpadded.min, unpadded.max - wanted.max);
        Self {
            size,
            pivot,
            padding: [min.x, min.y, max.x, max.y].map(round_down),
        }
    }

    #[inline(always)]
    pub(super) fn give_to(&self, tree: &mut Tree, index: u32) {
        tree.set_area(index, self.size, self.pivot, self.padding);
    }

    fn rect(&self) -> DRect {
        DRect::padded(self.size, self.pivot, self.padding)
    }

    fn node(&self) -> Node {
        Node::new([0.0; 2], self.size).with_pivot(self.pivot)
    }
}
