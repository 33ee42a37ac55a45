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
use crate::types::{Hit, NONE, Pointer};

#[derive(Clone, Default)]
pub(super) struct Walk {
    descent: Descent,
    found: Vec<(SortKey, Hit)>,
}

/// The way from a pointer to each space that it crosses.
#[derive(Clone, Default)]
struct Descent {
    tops: Traversal,
    traversal: Traversal,
    /// The nested spaces that have been crossed and not yet visited.
    open: Vec<(u32, Crossing)>,
}

impl Walk {
    /// Whether a scene has only overlays, or else few spaces and nothing that can block. With a
    /// third surface in the world, the order of two hits could depend on another.
    #[inline(always)]
    pub(super) fn suits(cx: &Context<'_>) -> bool {
        let summary = cx.packed.summary;
        summary.camera_spaces == 0
            || (summary.blockers | summary.curved_spaces | summary.shared_spaces == 0
                && (summary.world_spaces == 0 || summary.camera_spaces <= 2)
                && cx.packed.spaces.len() <= FEW_SPACES)
    }

    #[inline(always)]
    pub(super) fn top(&mut self, cx: &Context<'_>, pointer: &Pointer) -> Option<Hit> {
        let space = match cx.packed.spaces {
            [space] if space.surface.is_screen() && space.camera == NONE => space,
            _ => return self.top_of_spaces(cx, pointer),
        };
        // A plain menu is one space, in the screen's own coordinates.
        if space.display != pointer.display || !cx.packed.is_on_display(pointer) {
            return None;
        }
        let (crossing, projected) = (
            &Crossing::on_screen(pointer),
            &ProjectedPointer::flat(pointer),
        );
        let query = &SpaceQuery {
            cx,
            space,
            crossing,
            projected,
        };
        let index = dispatch!(cx.level.0, simd => query.top(simd, &mut self.descent.traversal))?;
        Some(query.hit(index))
    }

    #[inline(never)]
    fn top_of_spaces(&mut self, cx: &Context<'_>, pointer: &Pointer) -> Option<Hit> {
        dispatch!(cx.level.0, simd => {
            let mut top: Option<Hit> = None;
            self.descent.visit(simd, cx, pointer, #[inline(always)] |query, traversal| {
                if let Some(index) = query.top(simd, traversal)
                    && top.as_ref().is_none_or(|top| query.is_above(index, top))
                {
                    top = Some(query.hit(index));
                }
            });
            top
        })
    }

    /// Every hit, top first.
    pub(super) fn all(&mut self, cx: &Context<'_>, pointer: &Pointer) -> impl Iterator<Item = Hit> {
        self.found.clear();
        dispatch!(cx.level.0, simd => {
            self.descent.visit(simd, cx, pointer, #[inline(always)] |query, traversal| {
                for index in query.all(simd, traversal) {
                    self.found.push((query.key(index), query.hit(index)));
                }
            });
        });
        order::sort(&mut self.found);
        self.found.iter().map(|it| it.1)
    }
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
    fn visit<S: Simd>(
        &mut self,
        simd: S,
        cx: &Context<'_>,
        pointer: &Pointer,
        mut each: impl FnMut(SpaceQuery<'_>, &mut Traversal),
    ) {
        let packed = cx.packed;
        const EACH: [u32; FEW_SPACES] = [0, 1, 2, 3];
        let tops = match EACH.get(..packed.spaces.len()) {
            Some(all) => all,
            None => {
                let root = root_of(packed.screen_roots(), OVERLAYS);
                self.tops.find(
                    packed.screens(),
                    root,
                    &Touching::point(simd, pointer.at.into()),
                )
            }
        };
        let mut projected = ProjectedPointer::flat(pointer);
        for mut space in tops.iter().filter_map(|&it| packed.spaces.get(it as usize)) {
            let mut crossing = if space.camera != NONE {
                cross_under_camera(cx, space, pointer, &mut projected)
            } else if space.display == pointer.display && packed.is_on_display(pointer) {
                projected.ray = None;
                packed.cross_overlay(space, pointer)
            } else {
                None
            };
            let Some(crossing) = &mut crossing else {
                continue;
            };
            self.open.clear();
            // Only damaged data leads to a space twice.
            for _ in 0..packed.spaces.len() {
                each(
                    SpaceQuery {
                        cx,
                        space,
                        crossing,
                        projected: &projected,
                    },
                    &mut self.traversal,
                );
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
}
