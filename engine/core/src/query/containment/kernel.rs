//! The exact tests in lanes: turned rects, ellipses, rounded corners and alpha, a different
//! pointer in each lane.
//!
//! In plain form: `Affine2::to_local`, `Outline::holds` and `ImageMap::accepts`. Tests are dealt
//! into columns by kind. Each loop over lanes is free of branches, so it compiles to vector code of
//! the width that `dispatch!` has picked.

use bytemuck::Zeroable;
use ultraviolet::DVec2;

use crate::geometry::{
    Affine2, Axes, DRect, ImageAxis, ImageMap, clamp_into, corners_hold, ellipse_holds, greater,
    lesser,
};
use crate::types::ImageKind;

/// The most tests of a kind that wait together.
pub(crate) const ROOM: usize = 64;

/// `N` columns of floats, with a row for each test.
#[derive(Clone, Zeroable)]
#[repr(align(64))]
struct Floats<const N: usize>([[f64; ROOM]; N]);

impl<const N: usize> Floats<N> {
    #[inline(always)]
    fn set<const LEN: usize>(&mut self, first: usize, lane: usize, values: [f64; LEN]) {
        for (column, value) in self.0[first..first + LEN].iter_mut().zip(values) {
            column[lane % ROOM] = value;
        }
    }

    #[inline(always)]
    fn vector(&self, first: usize, lane: usize) -> DVec2 {
        DVec2::new(self.0[first][lane], self.0[first + 1][lane])
    }

    #[inline(always)]
    fn rect(&self, first: usize, lane: usize) -> DRect {
        DRect {
            min: self.vector(first, lane),
            max: self.vector(first + 2, lane),
        }
    }
}

/// `len` rounded up to whole vectors, so that a loop over lanes needs no scalar tail.
#[inline(always)]
fn padded(len: usize) -> usize {
    (len.div_ceil(8) * 8).min(ROOM)
}

#[inline(always)]
fn truth(holds: bool) -> f64 {
    if holds { 1.0 } else { 0.0 }
}

/// Points of a space, to bring into their nodes' own spaces and test against their rects.
#[derive(Clone, Zeroable)]
pub(crate) struct RectTests {
    /// The transform, the point and the rect.
    input: Floats<12>,
    /// The local point, then 1 if the rect holds it, and 1 if the ellipse in the rect does.
    output: Floats<4>,
}

impl RectTests {
    #[inline(always)]
    pub(crate) fn set(&mut self, lane: usize, affine: &Affine2, rect: &DRect, point: DVec2) {
        self.input.set::<6>(0, lane, bytemuck::cast(*affine));
        self.input.set(6, lane, [point.x, point.y]);
        self.input.set(8, lane, rect.to_array());
    }

    #[inline(always)]
    pub(crate) fn run(&mut self, len: usize) {
        let Self { input, output } = self;
        for lane in 0..padded(len) {
            let affine = Affine2 {
                axes: Axes {
                    x: input.vector(0, lane),
                    y: input.vector(2, lane),
                },
                origin: input.vector(4, lane),
            };
            let local = affine.to_local(input.vector(6, lane));
            output.0[0][lane] = local.x;
            output.0[1][lane] = local.y;
            let rect = input.rect(8, lane);
            output.0[2][lane] = truth(rect.contains(local));
            output.0[3][lane] = truth(ellipse_holds(&rect, clamp_into(&rect, local)));
        }
    }

    #[inline(always)]
    pub(crate) fn local(&self, lane: usize) -> DVec2 {
        self.output.vector(0, lane % ROOM)
    }

    #[inline(always)]
    pub(crate) fn rect(&self, lane: usize) -> DRect {
        self.input.rect(8, lane % ROOM)
    }

    #[inline(always)]
    pub(crate) fn holds(&self, lane: usize) -> bool {
        self.output.0[2][lane % ROOM].to_bits() != 0
    }

    #[inline(always)]
    pub(crate) fn ellipse_holds(&self, lane: usize) -> bool {
        self.output.0[3][lane % ROOM].to_bits() != 0
    }
}

/// Local points, to test against rounded corners.
#[derive(Clone, Zeroable)]
pub(crate) struct RoundedTests {
    /// The point, the rect and the radii.
    input: Floats<10>,
    output: Floats<1>,
}

impl RoundedTests {
    #[inline(always)]
    pub(crate) fn set(&mut self, lane: usize, rect: &DRect, radii: [f32; 4], local: DVec2) {
        self.input.set(0, lane, [local.x, local.y]);
        self.input.set(2, lane, rect.to_array());
        self.input.set(6, lane, radii.map(f64::from));
    }

    #[inline(always)]
    pub(crate) fn run(&mut self, len: usize) {
        let Self { input, output } = self;
        for lane in 0..padded(len) {
            let rect = input.rect(2, lane);
            let point = clamp_into(&rect, input.vector(0, lane));
            let DRect { min, max } = rect;
            let holds = corners_hold(
                input.rect(6, lane).to_array(),
                point - min,
                max - point,
                max - min,
            );
            output.0[0][lane] = truth(holds);
        }
    }

    #[inline(always)]
    pub(crate) fn holds(&self, lane: usize) -> bool {
        self.output.0[0][lane % ROOM].to_bits() != 0
    }
}

/// Local points, to test against the alpha of stretched and sliced images. Only fetching the
/// texels is scalar.
#[derive(Clone, Zeroable)]
pub(crate) struct AlphaTests {
    /// For x and then y: an [`ImageAxis`], the point and the texture's last texel. Then the
    /// threshold.
    input: Floats<21>,
    /// For each axis: the texel before the point, and the way from it to the next.
    before: [[u32; ROOM]; 2],
    shares: [[f64; ROOM]; 2],
    /// The four texels around the point, a byte each.
    texels: [u32; ROOM],
    output: Floats<1>,
}

impl AlphaTests {
    #[inline(always)]
    pub(crate) fn set(&mut self, lane: usize, image: &ImageMap, size: [u32; 2], local: DVec2) {
        for (axis, at) in [local.x, local.y].into_iter().enumerate() {
            let last = f64::from(size[axis].saturating_sub(1));
            self.input
                .set::<8>(10 * axis, lane, bytemuck::cast(image.along(axis, size)));
            self.input.set(10 * axis + 8, lane, [at, last]);
        }
        self.input.set(20, lane, [image.threshold.into()]);
    }

    /// The first step: finds where in its texture each point falls. `kind` is `Simple` only if
    /// all are.
    #[inline(always)]
    pub(crate) fn locate(&mut self, len: usize, kind: ImageKind) {
        /// Adding this rounds a small number to a whole one, and leaves that in the low bits.
        const WHOLE: f64 = (1_u64 << 52) as f64;
        for axis in 0..2 {
            let input = &self.input.0[10 * axis..][..10];
            #[expect(clippy::needless_range_loop, reason = "a lane indexes every column")]
            for lane in 0..padded(len) {
                let image: [f64; 8] = std::array::from_fn(|nth| input[nth][lane]);
                let texel = bytemuck::cast::<_, ImageAxis>(image).texel_at(input[8][lane], kind);
                let centre = lesser(greater(texel - 0.5, 0.0), input[9][lane]);
                let nearest = centre + WHOLE - WHOLE;
                let before = if nearest > centre {
                    nearest - 1.0
                } else {
                    nearest
                };
                self.before[axis][lane] = (before + WHOLE).to_bits() as u32;
                self.shares[axis][lane] = centre - before;
            }
        }
    }

    /// The second step, for one lane. A neighbour past the texture's edge has a weight of 0, so any
    /// value serves.
    #[inline(always)]
    pub(crate) fn fetch(&mut self, lane: usize, width: u32, alpha: &[u8]) {
        let [x, y] = [self.before[0][lane % ROOM], self.before[1][lane % ROOM]];
        let first = y.wrapping_mul(width).wrapping_add(x);
        let texel = |offset: u32| {
            alpha
                .get(first.wrapping_add(offset) as usize)
                .copied()
                .unwrap_or(0)
        };
        self.texels[lane % ROOM] = u32::from_le_bytes([
            texel(0),
            texel(1),
            texel(width),
            texel(width.wrapping_add(1)),
        ]);
    }

    /// The last step: filters bilinearly, and compares with the thresholds.
    #[inline(always)]
    pub(crate) fn blend(&mut self, len: usize) {
        #[inline(always)]
        fn mix_pair(texels: u32, share: f64) -> f64 {
            let (a, b) = (
                f64::from((texels & 255) as i32),
                f64::from((texels >> 8 & 255) as i32),
            );
            a + (b - a) * share
        }
        for lane in 0..padded(len) {
            let upper = mix_pair(self.texels[lane], self.shares[0][lane]);
            let lower = mix_pair(self.texels[lane] >> 16, self.shares[0][lane]);
            let alpha = ((upper + (lower - upper) * self.shares[1][lane]) / 255.0) as f32;
            self.output.0[0][lane] = truth(f64::from(alpha) >= self.input.0[20][lane]);
        }
    }

    #[inline(always)]
    pub(crate) fn holds(&self, lane: usize) -> bool {
        self.output.0[0][lane % ROOM].to_bits() != 0
    }
}
