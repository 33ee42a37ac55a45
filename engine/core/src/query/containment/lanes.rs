//! The exact test for many pointers at once: [`Packed::area_and_clips_hold`], dealt out to the
//! kernels.

use fearless_simd::Simd;
use ultraviolet::DVec2;

use super::kernel::{AlphaTests, ROOM, RectTests, RoundedTests};
use crate::geometry::{Affine2, DRect, Texels};
use crate::packed::{Detail, Item, Packed, flag};
use crate::simd::{SimdLevel, dispatch};
use crate::tuning::FEW_LANES;
use crate::types::ImageKind;

/// A rect that is waiting in a lane.
#[derive(Clone, Copy, Default)]
struct Lane {
    candidate: u32,
    detail: u32,
    is_turned: bool,
}

#[derive(Clone)]
struct ShapeLanes {
    waiting: [Lane; ROOM],
    len: usize,
    rects: RectTests,
    rounded: RoundedTests,
    alpha: AlphaTests,
}

/// Candidates to test, as columns, and then whether each has passed.
#[derive(Clone, Default)]
pub(in crate::query) struct ExactTests {
    items: Vec<u32>,
    points: Vec<DVec2>,
    passed: Vec<bool>,
    /// Several kilobytes, which scenes of plain rects never need.
    lanes: Option<Box<ShapeLanes>>,
}

impl ExactTests {
    /// Adds an item, and a point of its space that is in its box.
    #[inline(always)]
    pub(in crate::query) fn push(&mut self, item: u32, point: DVec2) {
        self.items.push(item);
        self.points.push(point);
    }

    /// Forgets candidates that a filter's panic has left untested.
    #[inline(always)]
    pub(in crate::query) fn clear(&mut self) {
        self.items.clear();
        self.points.clear();
    }

    /// Whether each candidate has passed, in the order of adding. It leaves none waiting.
    #[inline]
    pub(in crate::query) fn run(&mut self, packed: &Packed<'_>, level: SimdLevel) -> &[bool] {
        self.passed.clear();
        if !self.items.is_empty() {
            self.test_all(packed, level);
            self.clear();
        }
        &self.passed
    }

    fn test_all(&mut self, packed: &Packed<'_>, level: SimdLevel) {
        self.passed.resize(self.items.len(), true);
        if self.items.len() < FEW_LANES {
            let candidates = self.items.iter().zip(&self.points);
            for ((&index, &point), passed) in candidates.zip(&mut self.passed) {
                let item = packed.items.get(index as usize);
                *passed = item.is_some_and(|item| packed.area_and_clips_hold(index, item, point));
            }
        } else if self.test_areas(packed, level) & flag::CLIPPED != 0 {
            let candidates = self.items.iter().zip(&self.points);
            for ((&index, &point), passed) in candidates.zip(&mut self.passed) {
                let item = packed
                    .items
                    .get(index as usize)
                    .filter(|it| it.has(flag::CLIPPED));
                *passed = *passed && item.is_none_or(|item| packed.clips_admit(item.clip, point));
            }
        }
    }

    /// Tests each candidate's own rect, shape and image. Returns the flags that any has.
    #[inline(always)]
    fn test_areas(&mut self, packed: &Packed<'_>, level: SimdLevel) -> u32 {
        let lanes = self.lanes.get_or_insert_with(ShapeLanes::new);
        let passed = &mut self.passed[..];
        let (rects, axes) = (packed.rects(), packed.axes());
        let mut flags = 0;
        packed.prefetch_paths(&self.items);
        for (candidate, (&index, &point)) in (0..).zip(self.items.iter().zip(&self.points)) {
            let (Some(item), Some(rect)) =
                (packed.items.get(index as usize), rects.get(index as usize))
            else {
                passed[candidate as usize] = false;
                continue;
            };
            flags |= item.flags;
            passed[candidate as usize] = packed.box_holds(index, item, point);
            if !item.has(flag::TURNED | flag::DETAILED) {
                continue;
            }
            let detail = packed.detail_of(index, item);
            lanes.push(
                candidate,
                item,
                &item.affine(axes, index),
                rect,
                detail,
                point,
            );
            lanes.flush_at(ROOM, packed, level, passed);
        }
        lanes.flush_at(1, packed, level, passed);
        flags
    }
}

impl ShapeLanes {
    fn new() -> Box<Self> {
        Box::new(Self {
            waiting: [Lane::default(); ROOM],
            len: 0,
            rects: RectTests::default(),
            rounded: RoundedTests::default(),
            alpha: AlphaTests::default(),
        })
    }

    /// Adds a rect of `owner`'s, with a shape and image unless `detail` is `NONE`.
    #[inline(always)]
    fn push(
        &mut self,
        candidate: u32,
        owner: &Item,
        affine: &Affine2,
        rect: &DRect,
        detail: u32,
        point: DVec2,
    ) {
        self.waiting[self.len % ROOM] = Lane {
            candidate,
            detail,
            is_turned: owner.has(flag::TURNED),
        };
        self.rects.set(self.len, affine, rect, point);
        self.len += 1;
    }

    /// Runs the waiting tests, if there are at least `len`.
    #[inline(always)]
    fn flush_at(&mut self, len: usize, packed: &Packed<'_>, level: SimdLevel, passed: &mut [bool]) {
        if self.len >= len {
            self.flush(packed, level, passed);
        }
    }

    #[inline(never)]
    fn flush(&mut self, packed: &Packed<'_>, level: SimdLevel, passed: &mut [bool]) {
        dispatch!(level.0, simd => self.test_waiting(simd, packed, passed));
    }

    #[inline(always)]
    fn test_waiting<S: Simd>(&mut self, _: S, packed: &Packed<'_>, passed: &mut [bool]) {
        let len = std::mem::take(&mut self.len);
        self.rects.run(len);

        let details = packed.details();
        let sizes = packed.texture_sizes();
        let mut rounded = [0; ROOM];
        let mut rounded_len = 0;
        let mut images = [(0, 0); ROOM];
        let mut images_len = 0;
        let mut has_slices = false;
        for (
            lane,
            &Lane {
                candidate,
                detail: index,
                is_turned,
            },
        ) in self.waiting[..len].iter().enumerate()
        {
            passed[candidate as usize] &= !is_turned | self.rects.holds(lane);
            let Some(detail) = details.get(index as usize) else {
                continue;
            };
            let local = self.rects.local(lane);
            let size = sizes.get(detail.texture as usize);
            if matches!(detail.outline, Detail::POLYGON | Detail::EDGE_TREE)
                || detail.image.kind() == ImageKind::Tiled
            {
                passed[candidate as usize] &=
                    packed.detail_holds(index, &self.rects.rect(lane), local);
                continue;
            }
            passed[candidate as usize] &=
                (detail.outline != Detail::ELLIPSE) | self.rects.ellipse_holds(lane);
            if detail.outline == Detail::ROUNDED {
                self.rounded
                    .set(rounded_len, &self.rects.rect(lane), detail.radii, local);
                rounded[rounded_len % ROOM] = candidate;
                rounded_len += 1;
            }
            if let Some(&size) = size {
                self.alpha.set(images_len, &detail.image, size, local);
                images[images_len % ROOM] = (candidate, detail.texture);
                images_len += 1;
                has_slices |= detail.image.kind() == ImageKind::Sliced;
            }
        }

        self.rounded.run(rounded_len);
        for (lane, &candidate) in rounded[..rounded_len].iter().enumerate() {
            passed[candidate as usize] &= self.rounded.holds(lane);
        }

        if has_slices {
            self.alpha.locate(images_len, ImageKind::Sliced);
        } else {
            self.alpha.locate(images_len, ImageKind::Simple);
        }
        let texels = packed.texels();
        for (lane, &(_, texture)) in images[..images_len].iter().enumerate() {
            self.alpha.fetch(
                lane,
                Texels {
                    size: sizes[texture as usize],
                    alpha: texels.get(texture),
                },
            );
        }
        self.alpha.blend(images_len);
        for (lane, &(candidate, _)) in images[..images_len].iter().enumerate() {
            passed[candidate as usize] &= self.alpha.holds(lane);
        }
    }
}
