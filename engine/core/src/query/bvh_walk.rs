//! The top hit of one pointer, straight down the BVHs. With no batch to fill lanes, the shortest
//! way is the quickest.

use fearless_simd::Simd;

use super::Context;
use super::crossing::{FEW_OVERLAYS, is_on_display};
use super::space_query::{Best, SpaceQuery};
use crate::bvh::{Traversal, root_of};
use crate::geometry::ProjectedPointer;
use crate::packed::order::{self, Class, SortKey};
use crate::packed::{Crossing, OVERLAYS};
use crate::simd::boxes::Touching;
use crate::simd::dispatch;
use crate::types::{Hit, Pointer};

/// With at most this many spaces in the scene, those under cameras are tried one by one, with no
/// broad phase.
pub(super) const FEW_SPACES: usize = 4;

#[derive(Clone, Default)]
pub(super) struct BvhWalk {
    spaces: Traversal,
    items: Traversal,
}

impl BvhWalk {
    /// The scene must have no canvas under a camera, or else no blocker, no curved canvas and no
    /// more than [`FEW_SPACES`].
    #[inline]
    pub(super) fn top(&mut self, cx: &Context<'_>, pointer: &Pointer) -> Option<Hit> {
        let camera_spaces = cx.packed.summary.camera_spaces as usize;
        if camera_spaces < cx.packed.spaces.len() {
            let top = dispatch!(cx.level.0, simd => self.top_overlay(simd, cx, pointer));
            if top.is_some() || camera_spaces == 0 {
                return top;
            }
        }
        dispatch!(cx.level.0, simd => self.top_under_cameras(simd, cx, pointer))
    }

    #[inline(always)]
    fn top_overlay<S: Simd>(
        &mut self,
        simd: S,
        cx: &Context<'_>,
        pointer: &Pointer,
    ) -> Option<Hit> {
        if !is_on_display(cx, pointer) {
            return None;
        }
        let packed = cx.packed;
        let spaces = if packed.spaces.len() <= FEW_OVERLAYS {
            &[0, 1][..packed.spaces.len()]
        } else {
            let root = root_of(packed.screen_roots(), OVERLAYS);
            self.spaces.find(
                packed.screens(),
                root,
                &Touching::point(simd, pointer.at.into()),
            )
        };
        let projected = &ProjectedPointer::flat(pointer);
        let mut best = Best::NONE;
        let mut best_class = Class::LAST;
        let mut best_crossing = Crossing::default();
        for &space in spaces {
            // An overlay's class includes its root, so within a class only keys need comparing.
            if let Some(space) = packed.spaces.get(space as usize)
                && space.display == pointer.display
                && space.class <= best_class
                && let Some(crossing) = &packed.cross(space, projected)
            {
                let floor = if space.class == best_class {
                    Best::above(best.key)
                } else {
                    Best::NONE
                };
                let top = SpaceQuery {
                    cx,
                    space,
                    crossing,
                    projected,
                }
                .top(simd, &mut self.items, floor);
                if top.item().is_some() {
                    best = top;
                    best_class = space.class;
                    best_crossing = *crossing;
                }
            }
        }
        let index = best.item()?;
        Some(best_crossing.hit(index, &packed.items[index as usize]))
    }

    #[inline(always)]
    fn top_under_cameras<S: Simd>(
        &mut self,
        simd: S,
        cx: &Context<'_>,
        pointer: &Pointer,
    ) -> Option<Hit> {
        let packed = cx.packed;
        let mut hits = [(SortKey::default(), (0, Crossing::default())); FEW_SPACES];
        let mut len = 0;
        for space in packed.spaces.iter().take(FEW_SPACES) {
            if let Some(camera) = packed.cameras().get(space.camera as usize)
                && camera.display == pointer.display
                && camera.viewport.contains(pointer.at.into())
                && let Some(projected) = &camera.project_pointer(pointer)
                && let Some(crossing) = &packed.cross(space, projected)
                && let Some(index) = (SpaceQuery {
                    cx,
                    space,
                    crossing,
                    projected,
                })
                .top(simd, &mut self.items, Best::NONE)
                .item()
            {
                let item = &packed.items[index as usize];
                if packed.summary.camera_spaces == 1 {
                    return Some(crossing.hit(index, item));
                }
                hits[len] = (
                    SortKey::of(packed.summary, space, item, crossing.distance),
                    (index, *crossing),
                );
                len += 1;
            }
        }
        order::sort(&mut hits[..len]);
        hits[..len]
            .first()
            .map(|&(_, (index, crossing))| crossing.hit(index, &packed.items[index as usize]))
    }
}
