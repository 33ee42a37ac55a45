//! The exact test for many pointers at once: [`Packed::area_and_clips_hold`], dealt out to the
//! kernels.

use std::hint::black_box;

use bytemuck::Zeroable;
use ultraviolet::DVec2;

use super::kernel::{AlphaTests, ROOM, RectTests, RoundedTests};
use crate::packed::{Detail, Packed, flag};
use crate::simd::{SimdLevel, dispatch};
use crate::tuning::FEW_LANES;
use crate::types::{ImageKind, NONE};

/// An item that exists, and a point of its space that is in its box.
#[derive(Clone, Copy)]
pub(super) struct Test {
    point: DVec2,
    /// The caller's number for it.
    pub(super) owner: usize,
    pub(super) item: u32,
    pub(super) passed: bool,
}

#[derive(Clone, Default)]
pub(super) struct ExactTests {
    tests: Vec<Test>,
    /// Several kilobytes, which scenes of plain rects never need.
    lanes: Option<Box<ShapeLanes>>,
}

#[derive(Clone, Zeroable)]
struct ShapeLanes {
    rects: RectTests,
    rounded: RoundedTests,
    alpha: AlphaTests,
}

impl ExactTests {
    #[inline(always)]
    pub(super) fn clear(&mut self) {
        self.tests.clear();
    }

    #[inline(always)]
    pub(super) fn push(&mut self, item: u32, point: DVec2, owner: usize) {
        self.tests.push(Test {
            point,
            owner,
            item,
            passed: false,
        });
    }

    #[inline]
    pub(super) fn run(&mut self, packed: &Packed<'_>, level: SimdLevel) -> &[Test] {
        if self.tests.len() >= FEW_LANES {
            let lanes = self
                .lanes
                .get_or_insert_with(|| Box::new(Zeroable::zeroed()));
            for tests in self.tests.chunks_mut(ROOM) {
                prefetch(packed, tests.iter().map(|it| it.item));
                dispatch!(level.0, _simd => lanes.test(packed, tests));
            }
        } else {
            for test in &mut self.tests {
                let item = &packed.items[test.item as usize];
                test.passed = packed.area_and_clips_hold(test.item, item, test.point);
            }
        }
        &self.tests
    }
}

/// Loads what the tests of some items will read. Much of it is at the end of a chain of cache
/// misses, and with no branch to mispredict, the CPU follows many chains at once. An item that has
/// no shape or edge tree loads another's, which does no harm.
pub(super) fn prefetch(packed: &Packed<'_>, items: impl Iterator<Item = u32>) {
    let (rects, parts, details) = (packed.rects(), packed.parts(), packed.details());
    let (trees, mut sum) = (packed.edge_trees(), 0);
    for index in items.map(|it| it as usize) {
        sum ^= rects.get(index).map_or(0, |it| it.min.x.to_bits() as u32);

        let Some(detail) = parts
            .get(index)
            .and_then(|it| details.get(it.detail as usize))
        else {
            continue;
        };
        let words: &[u32; 28] = bytemuck::cast_ref(detail);
        sum ^= words[0] ^ words[14] ^ words[27];
        if let Some(last) = (trees.len() as u32).checked_sub(1) {
            // A word from each cache line of the header and the root's boxes.
            let words = trees.get(detail.list.min(last));
            for at in [0, 14, 28, 41] {
                sum ^= words
                    .get(at.min(words.len().saturating_sub(1)))
                    .unwrap_or(&0);
            }
        }
    }
    black_box(sum);
}

impl ShapeLanes {
    /// Takes a test to each lane.
    #[inline(always)]
    fn test(&mut self, packed: &Packed<'_>, tests: &mut [Test]) {
        let (rects, axes, details) = (packed.rects(), packed.axes(), packed.details());
        let mut parts = [(0, NONE); ROOM];
        for (lane, test) in (0..ROOM).zip(&mut *tests) {
            let item = &packed.items[test.item as usize];
            if let Some(rect) = rects.get(test.item as usize) {
                test.passed = packed.box_holds(test.item, item, test.point);
                parts[lane] = (item.flags, packed.detail_of(test.item, item));
                self.rects
                    .set(lane, &item.affine(axes, test.item), rect, test.point);
            }
        }
        self.rects.run(tests.len());

        // Rounded corners and images go on to lanes of their own. These lists say whose each is.
        let (mut rounded, mut images) = ([0; ROOM], [(0, 0); ROOM]);
        let (mut rounded_len, mut images_len, mut has_slices) = (0, 0, false);
        let sizes = packed.texture_sizes();
        for (lane, (test, &(flags, index))) in tests.iter_mut().zip(&parts).enumerate() {
            test.passed &= (flags & flag::TURNED == 0) | self.rects.holds(lane);
            if flags & flag::CLIPPED != 0 && test.passed {
                test.passed = packed.clips_admit(packed.items[test.item as usize].clip, test.point);
            }
            let Some(detail) = details.get(index as usize) else {
                continue;
            };
            let (rect, local) = (self.rects.rect(lane), self.rects.local(lane));
            if matches!(detail.outline, Detail::POLYGON | Detail::EDGE_TREE)
                || detail.image.kind() == ImageKind::Tiled
            {
                test.passed &= packed.detail_holds(index, &rect, local);
                continue;
            }
            test.passed &= (detail.outline != Detail::ELLIPSE) | self.rects.ellipse_holds(lane);
            if detail.outline == Detail::ROUNDED {
                self.rounded.set(rounded_len, &rect, detail.radii, local);
                rounded[rounded_len % ROOM] = lane as u8;
                rounded_len += 1;
            }
            if let Some(&size) = sizes.get(detail.texture as usize) {
                self.alpha.set(images_len, &detail.image, size, local);
                images[images_len % ROOM] = (lane as u8, detail.texture);
                images_len += 1;
                has_slices |= detail.image.kind() == ImageKind::Sliced;
            }
        }

        self.rounded.run(rounded_len);
        for (lane, &test) in rounded[..rounded_len].iter().enumerate() {
            tests[usize::from(test)].passed &= self.rounded.holds(lane);
        }
        if has_slices {
            self.alpha.locate(images_len, ImageKind::Sliced);
        } else {
            self.alpha.locate(images_len, ImageKind::Simple);
        }
        let texels = packed.texels();
        for (lane, &(_, texture)) in images[..images_len].iter().enumerate() {
            self.alpha
                .fetch(lane, sizes[texture as usize][0], texels.get(texture));
        }
        self.alpha.blend(images_len);
        for (lane, &(test, _)) in images[..images_len].iter().enumerate() {
            tests[usize::from(test)].passed &= self.alpha.holds(lane);
        }
    }
}
