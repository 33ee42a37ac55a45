//! The exact test for many pointers at once: [`Packed::area_and_clips_hold`], dealt out to the
//! kernels of `shapes`.

use fearless_simd::Simd;
use ultraviolet::Vec2;

use super::verdicts::SHORT_CHAIN;
use super::{Detail, Item, LONGEST_CHAIN, NO_CLIP, Packed, flag};
use crate::geometry::{Rect, Texels};
use crate::simd::shapes::{AlphaTests, ROOM, RectTests, RoundedTests};
use crate::simd::{SimdLevel, dispatch, prefetch};
use crate::types::NONE;

/// Fewer tests than this are quicker one by one.
const FEW: usize = 4;

/// A rect that is waiting in a lane: a candidate's own, or that of one of its clips.
#[derive(Clone, Copy, Default)]
struct Waiting {
    candidate: u32,
    detail: u32,
    is_turned: bool,
}

#[derive(Clone)]
struct Lanes {
    waiting: [Waiting; ROOM],
    len: usize,
    rects: RectTests,
    rounded: RoundedTests,
    alpha: AlphaTests,
}

/// Candidates to test, as columns, and then whether each has passed.
#[derive(Clone, Default)]
pub(crate) struct ExactTests {
    items: Vec<u32>,
    points: Vec<Vec2>,
    passed: Vec<bool>,
    /// Several kilobytes, which scenes of plain rects never need.
    lanes: Option<Box<Lanes>>,
}

impl ExactTests {
    /// Adds an item, and a point of its space that is in its box.
    #[inline(always)]
    pub(crate) fn push(&mut self, item: u32, point: Vec2) {
        self.items.push(item);
        self.points.push(point);
    }

    /// Forgets candidates that a filter's panic has left untested.
    #[inline(always)]
    pub(crate) fn clear(&mut self) {
        self.items.clear();
        self.points.clear();
    }

    /// Whether each candidate has passed, in the order of adding. It leaves none waiting.
    #[inline]
    pub(crate) fn run(&mut self, packed: &Packed<'_>, level: SimdLevel) -> &[bool] {
        self.passed.clear();
        if !self.items.is_empty() {
            self.test_all(packed, level);
            self.clear();
        }
        &self.passed
    }

    fn test_all(&mut self, packed: &Packed<'_>, level: SimdLevel) {
        let Self {
            items,
            points,
            passed,
            lanes,
        } = self;
        let lanes = lanes.get_or_insert_with(Lanes::new);
        passed.resize(items.len(), true);
        let rects = packed.rects();
        let clips = packed.clips();
        let details = packed.details();
        prefetch(&*items, |&index| {
            let item = packed.items.get(index as usize);
            let rect = rects.get(index as usize);
            item.map_or(0, |item| item.flags) ^ rect.map_or(0, |rect| rect.min.x.to_bits())
        });
        if !details.is_empty() {
            prefetch(&*items, |&index| {
                let item = packed.items.get(index as usize);
                let detail = item.and_then(|item| details.get(item.detail as usize));
                detail.map_or(0, |it| {
                    it.outline ^ it.texture ^ it.image.threshold.to_bits()
                })
            });
            packed.prefetch_edge_trees(items);
        }
        for (candidate, (&index, &point)) in items.iter().zip(&*points).enumerate() {
            let (Some(item), Some(rect)) =
                (packed.items.get(index as usize), rects.get(index as usize))
            else {
                passed[candidate] = false;
                continue;
            };
            if items.len() < FEW {
                passed[candidate] = packed.area_and_clips_hold(index, item, point);
                continue;
            }
            let mut test = |passed: &mut [bool], item: &Item, rect: &Rect, detail: u32| {
                let is_turned = item.has(flag::TURNED);
                lanes.waiting[lanes.len % ROOM] = Waiting {
                    candidate: candidate as u32,
                    detail,
                    is_turned,
                };
                lanes.rects.set(lanes.len, &item.affine, rect, point);
                lanes.len += 1;
                if lanes.len == ROOM {
                    lanes.flush(packed, level, passed);
                }
            };
            test(
                passed,
                item,
                rect,
                if item.has(flag::DETAILED) {
                    item.detail
                } else {
                    NONE
                },
            );
            if !item.has(flag::CLIPPED) {
                continue;
            }
            let mut inner = item.clip;
            for nth in 0..=SHORT_CHAIN {
                let next = clips
                    .get(inner as usize)
                    .map_or(NO_CLIP, |clip| clip.first_to_test);
                let Some(clip) = clips.get(next as usize).filter(|_| next != NO_CLIP) else {
                    break;
                };
                match packed.items.get(clip.node as usize) {
                    // The item's box lies within the box of a clip that is not inverted.
                    Some(owner) if clip.inverted == 0 && nth < SHORT_CHAIN => {
                        test(passed, owner, &clip.rect, clip.detail)
                    }
                    _ => {
                        passed[candidate] &=
                            packed.clips_admit(next, point, &mut (0..LONGEST_CHAIN));
                        break;
                    }
                }
                inner = clip.outer;
            }
        }
        if lanes.len > 0 {
            lanes.flush(packed, level, passed);
        }
    }
}

impl Lanes {
    fn new() -> Box<Self> {
        Box::new(Self {
            waiting: [Waiting::default(); ROOM],
            len: 0,
            rects: RectTests::default(),
            rounded: RoundedTests::default(),
            alpha: AlphaTests::default(),
        })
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
        for (
            lane,
            &Waiting {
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
            let image = size.and_then(|&size| Some((detail.image.stretched(size)?, size)));
            if !matches!(detail.outline, Detail::RECT | Detail::ROUNDED)
                || image.is_some() != size.is_some()
            {
                passed[candidate as usize] &=
                    packed.detail_holds(index, &self.rects.rect(lane), local);
                continue;
            }
            if detail.outline == Detail::ROUNDED {
                self.rounded
                    .set(rounded_len, &self.rects.rect(lane), detail.radii, local);
                rounded[rounded_len % ROOM] = candidate;
                rounded_len += 1;
            }
            if let Some((image, size)) = image {
                self.alpha
                    .set(images_len, &image, size, detail.image.threshold, local);
                images[images_len % ROOM] = (candidate, detail.texture);
                images_len += 1;
            }
        }

        self.rounded.run(rounded_len);
        for (lane, &candidate) in rounded[..rounded_len].iter().enumerate() {
            passed[candidate as usize] &= self.rounded.holds(lane);
        }

        self.alpha.locate(images_len);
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
