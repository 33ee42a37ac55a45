//! The exact test on packed records: all that a graphic's box does not decide.

use ultraviolet::Vec2;

use crate::geometry::{Meeting, Outline, Rect, Sight, Texels};
use crate::pack::Packed;
use crate::pack::records::{Detail, Item, OPEN, Space, flag};
use crate::scene::tree::NONE;
use crate::{Candidate, Hit, MAX_NESTING, NodeId, Pointer};

/// A node has at most a space, a clip and a mask, so only damaged data takes more steps than this to walk up.
pub(super) const LONGEST_CHAIN: usize = 3 * MAX_NESTING;

/// Where a pointer passes through a space.
#[derive(Clone, Copy)]
pub(crate) struct Crossing {
    pub(crate) point: Vec2,
    pub(crate) distance: f32,
    /// Items with any of these flags are missed here.
    pub(crate) barred: u32,
}

impl Crossing {
    #[inline(always)]
    pub(crate) fn at(
        Meeting {
            point,
            distance,
            front,
        }: Meeting,
    ) -> Self {
        Self {
            point,
            distance,
            barred: flag::missed_from(front),
        }
    }

    /// Whether an item's facing, masking and layer allow a hit.
    #[inline(always)]
    pub(crate) fn allows(&self, item: &Item, layers: u32) -> bool {
        (item.flags & self.barred == 0) & (layers >> (item.flags & flag::LAYER) & 1 == 1)
    }

    #[inline(always)]
    pub(crate) fn hit(&self, index: u32, item: &Item) -> Hit {
        self.hit_at(index, item, item.localise(self.point))
    }

    #[inline(always)]
    pub(crate) fn hit_at(&self, index: u32, item: &Item, local: Vec2) -> Hit {
        Hit {
            node: NodeId::new(index, item.generation),
            user: item.user,
            distance: self.distance,
            local: local.into(),
            pass_through: item.has(flag::PASS_THROUGH),
        }
    }
}

impl Packed<'_> {
    /// The display that shows a space, and the part of it in which the space can be hit.
    pub(crate) fn window(&self, space: &Space) -> (u32, Rect) {
        match (
            self.optics.get(space.camera as usize),
            self.displays.get(space.display as usize),
        ) {
            (Some(optics), _) => (optics.display, optics.viewport),
            (None, size) => (
                space.display,
                size.map_or(Rect::EMPTY, |&size| Rect::of_display(size)),
            ),
        }
    }

    /// A pointer as a space's camera sees it.
    #[inline(always)]
    pub(crate) fn sight(&self, space: &Space, pointer: &Pointer) -> Option<Sight> {
        match self.optics.get(space.camera as usize) {
            None => Some(Sight::flat(pointer)),
            Some(optics) => optics.sight(pointer),
        }
    }

    /// `None` if nothing in the space can be hit.
    #[inline(always)]
    pub(crate) fn cross(&self, space: &Space, sight: &Sight) -> Option<Crossing> {
        let mut crossing = Crossing::at(space.surface.meet(sight)?);
        if !(sight.reaches(crossing.distance) && sight.is_clear(crossing.distance)) {
            return None;
        }
        if space.outer_gate != OPEN && !self.outer_gates_admit(space, sight) {
            crossing.barred |= flag::MASKABLE;
            return (space.has_unmaskable != 0).then_some(crossing);
        }
        Some(crossing)
    }

    /// Whether the gates in the spaces above let the pointer in, each tested on its own plane.
    fn outer_gates_admit<'s>(&'s self, mut space: &'s Space, sight: &Sight) -> bool {
        let mut steps = 0..LONGEST_CHAIN;
        while space.outer_gate != OPEN && steps.next().is_some() {
            let (gate, outer) = (
                self.gates.get(space.outer_gate as usize),
                self.spaces.get(space.outer_space as usize),
            );
            let (Some(gate), Some(outer)) = (gate, outer) else {
                return false;
            };
            let admits = match outer.surface.meet(sight) {
                Some(Meeting { point, .. }) => {
                    let is_inside = gate.bounded == 0 || gate.folded.contains(point);
                    is_inside
                        && self
                            .gates_admit(space.outer_gate, point, &mut steps)
                            .unwrap_or(false)
                }
                None => gate.bounded == 0,
            };
            if !admits {
                return false;
            }
            space = outer;
        }
        true
    }

    /// Tests those of a space's gates, from `innermost` out, that their folded box does not account for.
    fn gates_admit(
        &self,
        innermost: u32,
        point: Vec2,
        steps: &mut std::ops::Range<usize>,
    ) -> Option<bool> {
        let mut next = self.gates.get(innermost as usize)?.first_to_test;
        while next != OPEN && steps.next().is_some() {
            let gate = self.gates.get(next as usize)?;
            let item = self.items.get(gate.node as usize)?;
            let is_inside = gate.reach.shifted(item.affine.origin).contains(point)
                && self.area_holds(item, &gate.rect, gate.detail, point);
            if is_inside == (gate.inverted != 0) {
                return Some(false);
            }
            next = self.gates.get(gate.outer as usize)?.first_to_test;
        }
        Some(true)
    }

    /// Whether a rect of a node, with a shape and image unless `detail` is `NONE`, holds a point that is in its box.
    #[inline(always)]
    fn area_holds(&self, item: &Item, rect: &Rect, detail: u32, point: Vec2) -> bool {
        let local = item.affine.to_local(point);
        let in_rect = !item.has(flag::TURNED) | rect.contains(local);
        if detail == NONE {
            in_rect
        } else {
            in_rect && self.detail_holds(detail, rect, local)
        }
    }

    pub(super) fn detail_holds(&self, detail: u32, rect: &Rect, local: Vec2) -> bool {
        let Some(detail) = self.details.get(detail as usize) else {
            return false;
        };
        let outline = match detail.outline {
            Detail::ELLIPSE => Outline::Ellipse,
            Detail::ROUNDED => Outline::Rounded(detail.radii),
            Detail::POLYGON => Outline::Polygon(self.polygons.get(detail.polygon)),
            _ => Outline::Rect,
        };
        outline.holds(rect, local)
            && self
                .texture_sizes
                .get(detail.texture as usize)
                .is_none_or(|&size| {
                    detail.image.accepts(
                        Texels {
                            size,
                            alpha: self.texels.get(detail.texture),
                        },
                        local,
                    )
                })
    }

    /// Whether an item is hit, given that the crossing allows it and is in its box.
    #[inline(always)]
    pub(crate) fn accepts(
        &self,
        index: u32,
        item: &Item,
        crossing: &Crossing,
        sight: &Sight,
    ) -> bool {
        !item.has(flag::NEEDS_TEST)
            || (self.own_area_holds(index, item, crossing.point)
                && (!item.has(flag::GATED | flag::FILTERED)
                    || self.ancestors_admit(index, item, crossing, sight)))
    }

    /// Whether an item's rect, shape and image hold a point that is in its box.
    #[inline(always)]
    pub(crate) fn own_area_holds(&self, index: u32, item: &Item, point: Vec2) -> bool {
        let detail = if item.has(flag::DETAILED) {
            item.detail
        } else {
            NONE
        };
        self.rects
            .get(index as usize)
            .is_some_and(|rect| self.area_holds(item, rect, detail, point))
    }

    /// Whether a point is in the box that the trees hold for an item that can be hit.
    pub(crate) fn box_holds(&self, index: u32, item: &Item, point: Vec2) -> bool {
        let gate = self.gates.get(if item.has(flag::MASKABLE) {
            item.gate
        } else {
            OPEN
        } as usize);
        gate.is_some_and(|gate| gate.folded.contains(point))
            && self
                .rects
                .get(index as usize)
                .is_some_and(|rect| item.affine.bounds(rect).contains(point))
    }

    #[inline(never)]
    fn ancestors_admit(&self, index: u32, item: &Item, crossing: &Crossing, sight: &Sight) -> bool {
        if item.has(flag::GATED)
            && self.gates_admit(item.gate, crossing.point, &mut (0..LONGEST_CHAIN)) != Some(true)
        {
            return false;
        }
        let first = self
            .filters
            .get(item.filter as usize)
            .filter(|_| item.has(flag::FILTERED));
        std::iter::successors(first, |link| self.filters.get(link.outer as usize)).all(|link| {
            let local = self
                .local_point(&self.items[link.node as usize], sight)
                .map(Into::into);
            let candidate = Candidate {
                hit: crossing.hit(index, item),
                at: sight.at.map(Into::into),
                local,
            };
            link.filter
                .as_ref()
                .is_none_or(|filter| filter.accepts(&candidate))
        })
    }

    /// Where a pointer meets an item's plane, in the item's own space.
    pub(crate) fn local_point(&self, item: &Item, sight: &Sight) -> Option<Vec2> {
        let meeting = self.spaces.get(item.space as usize)?.surface.meet(sight)?;
        (!item.has(flag::COLLAPSED)).then(|| item.affine.to_local(meeting.point))
    }
}
