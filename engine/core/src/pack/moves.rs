//! The hot loop of a commit: nodes that have only moved.

use fearless_simd::Simd;

use super::clip_of;
use super::gates::Gates;
use super::records::{Item, flag};
use super::spaces::Spaces;
use crate::SimdLevel;
use crate::geometry::Rect;
use crate::index::Shifter;
use crate::scene::tree::{NONE, Slot, TOP, dirt, skip_within};
use crate::simd::dispatch;
use crate::simd::shift::shift;

/// A scene with no more nodes than this stays in the cache from frame to frame.
const CACHED_NODES: usize = 4096;
/// In a larger one, scattered nodes are fetched this many at a time.
const AHEAD: usize = 64;

/// All that a move touches.
pub(super) struct Mover<'a> {
    pub(super) slots: &'a mut [Slot],
    pub(super) items: &'a mut [Item],
    pub(super) reaches: &'a [Rect],
    pub(super) gates: &'a mut Gates,
    pub(super) spaces: &'a mut Spaces,
    pub(super) graphics: Shifter<'a, 2>,
    /// No dirty node has children, so none has a dirty ancestor to look for.
    pub(super) only_leaves: bool,
}

impl Mover<'_> {
    /// Cleans the nodes of `dirty` from `next` on, ancestors first, until it comes to one that needs more than a move.
    pub(super) fn run(self, level: SimdLevel, dirty: &[u32], next: &mut usize) -> Option<u32> {
        // Two loops, since the one for a few moves has too much in it to keep a dense one's values in registers.
        if dirty.len() < self.slots.len() / 8 {
            dispatch!(level.0, simd => self.clean::<_, true>(simd, dirty, next))
        } else {
            dispatch!(level.0, simd => self.clean::<_, false>(simd, dirty, next))
        }
    }

    #[inline(always)]
    fn clean<S: Simd, const SPARSE: bool>(
        mut self,
        simd: S,
        dirty: &[u32],
        next: &mut usize,
    ) -> Option<u32> {
        // With one length for all three, one bounds check serves for a node.
        let len = self.slots.len();
        (self.items, self.reaches) = (&mut self.items[..len], &self.reaches[..len]);
        // A node known to have no dirt at or above it. Siblings are often edited together.
        let mut settled = TOP;
        for (at, &index) in dirty.iter().enumerate().skip(*next) {
            if SPARSE && len > CACHED_NODES && at % AHEAD == 0 {
                self.touch(&dirty[at..dirty.len().min(at + AHEAD)]);
            }
            while self.slots[index as usize].dirt & dirt::ANY != 0 {
                let (mut top, mut above) = (index, self.slots[index as usize].parent);
                while !self.only_leaves && above != settled && above != TOP {
                    let slot = &self.slots[above as usize];
                    top = if slot.dirt & dirt::ANY != 0 {
                        above
                    } else {
                        top
                    };
                    above = slot.parent;
                }
                if self.slots[top as usize].dirt & (dirt::OWN | dirt::RULES) != 0 {
                    *next = at;
                    return Some(top);
                }
                settled = self.slots[top as usize].parent;
                self.move_subtree(
                    simd,
                    top,
                    SPARSE && self.slots[top as usize].first_child == NONE,
                );
            }
            self.slots[index as usize].dirt = 0;
        }
        *next = dirty.len();
        None
    }

    /// Loads what moving these nodes needs. With no branch to mispredict, their cache misses all overlap.
    #[inline(never)]
    fn touch(&self, nodes: &[u32]) {
        std::hint::black_box(nodes.iter().fold(0, |bits, &index| {
            let parent = (self.slots[index as usize].parent as usize).min(self.slots.len() - 1);
            let own =
                self.items[index as usize].flags ^ self.reaches[index as usize].min.x.to_bits();
            bits ^ own
                ^ self.graphics.touch(index)
                ^ self.items[parent].flags
                ^ self.slots[parent].dirt
        }));
    }

    /// Shifts the boxes at and under `top`, down to where other spaces start.
    #[inline(always)]
    fn move_subtree<S: Simd>(&mut self, simd: S, top: u32, is_alone: bool) {
        let mut index = top;
        while index != NONE {
            let (slot, item) = (&mut self.slots[index as usize], &self.items[index as usize]);
            let mut child = slot.first_child;
            if slot.dirt & (dirt::OWN | dirt::RULES) != 0 {
                // Its own turn is yet to come.
                (slot.dirt, child) = (slot.dirt | dirt::MOVED, NONE);
            } else if item.has(flag::OWNS_SPACE) {
                self.spaces.mark_stale(item.space);
                (slot.dirt, child) = (slot.dirt & !dirt::MOVED, NONE);
            } else {
                slot.dirt &= !dirt::MOVED;
                let parent = &self.items[slot.parent as usize].affine;
                if item.has(flag::OWNS_CLIP | flag::OWNS_MASK) {
                    self.gates.shift(item, parent, slot.position);
                }
                let reach = &self.reaches[index as usize];
                let (origin, bounds) = shift(
                    simd,
                    parent,
                    &slot.position,
                    reach,
                    clip_of(item, self.gates),
                );
                self.items[index as usize].affine.origin = origin;
                if is_alone {
                    self.graphics.shift_alone(index, bytemuck::cast(bounds));
                } else {
                    self.graphics.shift(index, bytemuck::cast(bounds));
                }
            }
            index = if child == NONE {
                skip_within(self.slots, index, top)
            } else {
                child
            };
        }
    }
}
