//! One pointer, straight down the BVHs. With no batch to fill lanes, the shortest way is the
//! quickest.

use fearless_simd::Simd;

use super::Context;
use super::containment::SpaceQuery;
use crate::bvh::kernel::Touching;
use crate::bvh::{Traversal, root_of};
use crate::geometry::ProjectedPointer;
use crate::packed::order::{self, SortKey};
use crate::packed::{Crossing, OVERLAYS, Space};
use crate::simd::dispatch;
use crate::tuning::FEW_SPACES;
use crate::types::{Hit, NONE, Pointer, Take};

#[derive(Clone, Default)]
pub(super) struct Walk {
    tops: Traversal,
    descent: Descent,
}

/// From a space that is crossed to the hits in it and in those that are nested in it.
#[derive(Clone, Default)]
struct Descent {
    traversal: Traversal,
    /// The nested spaces that have been crossed and not yet visited.
    open: Vec<(u32, Crossing)>,
    found: Vec<(SortKey, Hit)>,
}

impl Walk {
    /// Whether a scene has only overlays, or else few spaces and nothing that can block.
    #[inline(always)]
    pub(super) fn suits(cx: &Context<'_>) -> bool {
        let summary = cx.packed.summary;
        summary.camera_spaces == 0
            || (summary.blockers == 0
                && summary.curved_spaces == 0
                && summary.shared_spaces == 0
                && cx.packed.spaces.len() <= FEW_SPACES)
    }

    /// The hits, top first. For `Take::Top`, only the first counts.
    #[inline(always)]
    pub(super) fn hits(
        &mut self,
        cx: &Context<'_>,
        pointer: &Pointer,
        take: Take,
    ) -> &[(SortKey, Hit)] {
        self.descent.found.clear();
        dispatch!(cx.level.0, simd => self.find(simd, cx, pointer, take));
        if self.descent.found.len() > 1 {
            order::sort(&mut self.descent.found);
        }
        &self.descent.found
    }

    #[inline(always)]
    fn find<S: Simd>(&mut self, simd: S, cx: &Context<'_>, pointer: &Pointer, take: Take) {
        let packed = cx.packed;
        const EACH: [u32; FEW_SPACES] = [0, 1, 2, 3];
        let tops = EACH.get(..packed.spaces.len()).unwrap_or_else(
            #[inline(always)]
            || {
                let root = root_of(packed.screen_roots(), OVERLAYS);
                self.tops.find(
                    packed.screens(),
                    root,
                    &Touching::point(simd, pointer.at.into()),
                )
            },
        );
        let mut projected = ProjectedPointer::flat(pointer);
        for space in tops
            .iter()
            .filter_map(|&index| packed.spaces.get(index as usize))
        {
            let mut crossing = if space.camera == NONE {
                projected.ray = None;
                let is_shown = space.display == pointer.display && packed.is_on_display(pointer);
                if is_shown {
                    packed.cross_overlay(space, pointer)
                } else {
                    None
                }
            } else {
                cross_under_camera(cx, space, pointer, &mut projected)
            };
            if let Some(crossing) = &mut crossing {
                self.descent
                    .visit(simd, cx, (space, crossing), &projected, take);
            }
        }
    }
}

#[inline(always)]
fn keyed_hit(query: &SpaceQuery<'_>, index: u32) -> (SortKey, Hit) {
    let (packed, crossing) = (query.cx.packed, query.crossing);
    let item = &packed.items[index as usize];
    let key = SortKey::of(packed.summary, query.space, item, crossing.distance);
    (key, packed.hit(index, item, crossing))
}

#[inline(never)]
fn cross_under_camera(
    cx: &Context<'_>,
    space: &Space,
    pointer: &Pointer,
    projected: &mut ProjectedPointer,
) -> Option<Crossing> {
    let camera = cx
        .packed
        .camera_of(space)
        .filter(|it| it.sees(pointer) && space.parent == NONE)?;
    *projected = camera.project_pointer(pointer)?;
    cx.packed.cross(space, projected)
}

impl Descent {
    #[inline(always)]
    fn visit<'a, S: Simd>(
        &mut self,
        simd: S,
        cx: &Context<'a>,
        (mut space, crossing): (&'a Space, &mut Crossing),
        projected: &ProjectedPointer,
        take: Take,
    ) {
        let packed = cx.packed;
        self.open.clear();
        // Only damaged data leads to a space twice.
        for _ in 0..packed.spaces.len() {
            let query = SpaceQuery {
                cx,
                space,
                crossing,
                projected,
            };
            if take != Take::Top {
                for index in query.all(simd, &mut self.traversal) {
                    self.found.push(keyed_hit(&query, index));
                }
            } else if let Some(index) = query.top(simd, &mut self.traversal) {
                self.found.push(keyed_hit(&query, index));
            }
            if space.nested.height > 0 {
                let probe = Touching::point(simd, crossing.rounded);
                for &index in self.traversal.find(packed.screens(), space.nested, &probe) {
                    let nested = packed.spaces.get(index as usize);
                    if let Some(entered) = nested.and_then(|it| packed.enter(it, crossing)) {
                        self.open.push((index, entered));
                    }
                }
            }
            let Some((index, next)) = self.open.pop() else {
                break;
            };
            (space, *crossing) = (&packed.spaces[index as usize], next);
        }
    }
}
