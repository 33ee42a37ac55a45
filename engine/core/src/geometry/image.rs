//! An image's alpha at a point of its node.

use bytemuck::{Pod, Zeroable};
use ultraviolet::DVec2;

use super::{DRect, greater, lesser};
use crate::types::{Image, ImageKind, Texture};

/// A texture's alpha, borrowed from a scene or from packed data.
#[derive(Clone, Copy)]
pub(crate) struct Texels<'a> {
    pub(crate) size: [u32; 2],
    pub(crate) alpha: &'a [u8],
}

impl<'a> From<&'a Texture> for Texels<'a> {
    fn from(texture: &'a Texture) -> Self {
        Self {
            size: [texture.width, texture.height],
            alpha: &texture.alpha,
        }
    }
}

impl Texels<'_> {
    /// Bilinear and clamped, from 0 to 1.
    fn sample(&self, at: [f64; 2]) -> f32 {
        let [(x0, x1, across), (y0, y1, down)] = [0, 1].map(|axis| {
            let last = self.size[axis].saturating_sub(1);
            let centre = lesser(greater(at[axis] - 0.5, 0.0), f64::from(last));
            let before = centre as u32;
            (
                before,
                before.saturating_add(1).min(last),
                centre - f64::from(before),
            )
        });
        let texel = |x: u32, y: u32| {
            let index = usize::try_from(u64::from(y) * u64::from(self.size[0]) + u64::from(x)).ok();
            index
                .and_then(|index| self.alpha.get(index))
                .map_or(0.0, |&alpha| f64::from(alpha))
        };
        let mix = |a: f64, b: f64, share: f64| a + (b - a) * share;
        let row = |y| mix(texel(x0, y), texel(x1, y), across);
        (mix(row(y0), row(y1), down) / 255.0) as f32
    }
}

/// An [`Image`] laid over a node's unpadded rect.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct ImageMap {
    frame: DRect,
    /// `[x, y, width, height]` in texels. A negative width stands for the whole texture, whatever
    /// its size becomes.
    source: [f32; 4],
    border: [f32; 4],
    pixels_per_unit: f32,
    flip: [u8; 2],
    /// An [`ImageKind`].
    kind: u16,
    unused: u32,
    pub(crate) threshold: f32,
}

impl ImageMap {
    pub(crate) fn new(image: &Image, frame: DRect) -> Self {
        Self {
            frame,
            source: image.rect.unwrap_or([-1.0; 4]),
            border: if image.kind == ImageKind::Simple {
                [0.0; 4]
            } else {
                image.border
            },
            pixels_per_unit: image.pixels_per_unit,
            flip: image.flip.map(u8::from),
            kind: image.kind as u16,
            unused: 0,
            threshold: image.threshold,
        }
    }

    pub(crate) fn accepts(&self, texels: Texels<'_>, local: DVec2) -> bool {
        self.alpha(texels, local) >= self.threshold
    }

    pub(crate) fn alpha(&self, texels: Texels<'_>, local: DVec2) -> f32 {
        texels.sample([0, 1].map(|axis| {
            self.along(axis, texels.size)
                .texel_at([local.x, local.y][axis], self.kind())
        }))
    }

    #[inline(always)]
    pub(crate) fn kind(&self) -> ImageKind {
        match self.kind {
            0 => ImageKind::Simple,
            1 => ImageKind::Sliced,
            _ => ImageKind::Tiled,
        }
    }

    /// One axis of it, on a texture of `size`.
    #[inline(always)]
    pub(crate) fn along(&self, axis: usize, size: [u32; 2]) -> ImageAxis {
        let (start, length) = if self.source[2] < 0.0 {
            (0.0, size[axis].into())
        } else {
            (self.source[axis].into(), self.source[axis + 2].into())
        };
        let min = self.frame.min_along(axis);
        ImageAxis {
            min,
            width: self.frame.max_along(axis) - min,
            flip: self.flip[axis].into(),
            density: self.pixels_per_unit.into(),
            start,
            length,
            head: self.border[axis].into(),
            tail: self.border[axis + 2].into(),
        }
    }
}

/// One axis of an [`ImageMap`], all in floats so that it can be dealt into lanes.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct ImageAxis {
    /// The frame, in the node's units.
    min: f64,
    width: f64,
    /// 1 to flip it.
    flip: f64,
    /// Texels for each of the node's units.
    density: f64,
    /// The source and its two borders, in texels.
    start: f64,
    length: f64,
    head: f64,
    tail: f64,
}

impl ImageAxis {
    /// Where in the texture the coordinate `at` falls. For a constant `kind` other than `Tiled`
    /// this has no branch, so a loop over lanes of it vectorises. `Sliced` serves simple images
    /// too.
    #[inline(always)]
    pub(crate) fn texel_at(&self, at: f64, kind: ImageKind) -> f64 {
        let Self {
            width,
            density,
            length,
            head,
            tail,
            ..
        } = *self;
        let at = lesser(greater(at - self.min, 0.0), width);
        let at = if self.flip == 0.0 { at } else { width - at };
        let squeeze = lesser(width * density / (head + tail), 1.0);
        let (head_width, tail_width) = match kind {
            ImageKind::Simple => (0.0, 0.0),
            _ => (head / density * squeeze, tail / density * squeeze),
        };
        let middle = greater(length - head - tail, 0.0);
        let middle_width = width - head_width - tail_width;

        // Each slice is its first texel, the way into it, its width and its texels. The last that
        // applies counts.
        let mut slice = [head, at - head_width, middle_width, middle];
        // Selects of whole arrays would become a choice of addresses, which does not vectorise.
        let mut take = |applies: bool, [a, b, c, d]: [f64; 4]| {
            let pick = |new: f64, old: f64| if applies { new } else { old };
            slice = [
                pick(a, slice[0]),
                pick(b, slice[1]),
                pick(c, slice[2]),
                pick(d, slice[3]),
            ];
        };
        if kind == ImageKind::Tiled {
            take(
                true,
                [
                    head,
                    libm::fmod((at - head_width) * density, middle),
                    1.0,
                    1.0,
                ],
            );
        }
        take(
            (middle <= 0.0) | (middle_width <= 0.0),
            [head, 0.0, 1.0, 0.0],
        );
        take(
            width - at < tail_width,
            [length, width - at, tail_width, -tail],
        );
        // As in uGUI, the max edge shows the image's max edge even where a tile is cut short there.
        take(at >= width, [length, 0.0, 1.0, 0.0]);
        take(at < head_width, [0.0, at, head_width, head]);
        let [first, way, width, texels] = slice;
        self.start + lesser(greater(first + way / width * texels, 0.0), length)
    }
}
