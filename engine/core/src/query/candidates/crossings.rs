//! Where each pointer or ray of a group crosses each space that it may hit something in.

use std::ops::Index;

use ultraviolet::Vec2;

use super::planes::{PlaneHits, WIDTH};
use super::view_rays::ViewRay;
use crate::bvh::kernel::{SlabRay, Touching};
use crate::bvh::{PacketTraversal, Pairs, Root, Traversal, root_of};
use crate::geometry::{PlaneHit, ProjectedPointer};
use crate::packed::order::Class;
use crate::packed::{Crossing, NO_CLIP, OVERLAYS, SHARED, Space, screen_tree, world_tree};
use crate::query::{Context, GROUP};
use crate::simd::dispatch;

use crate::types::{NONE, Pointers, Ray};

/// A crossing, with what crosses what there.
#[derive(Clone, Copy, Default)]
pub(in crate::query) struct Row {
    pub(in crate::query) at: Crossing,
    pub(in crate::query) view_ray: u32,
    /// It exists.
    space: u32,
    pointer: u8,
}

impl Row {
    #[inline(always)]
    pub(in crate::query) fn pointer(&self) -> usize {
        usize::from(self.pointer) % GROUP
    }

    #[inline(always)]
    pub(in crate::query) fn space<'a>(&self, cx: &Context<'a>) -> &'a Space {
        &cx.packed.spaces[self.space as usize]
    }
}

#[derive(Clone, Default)]
pub(in crate::query) struct Crossings {
    pub(in crate::query) view_rays: Vec<ViewRay>,
    rows: Vec<Row>,
    /// The rows in use. There are more, so that one can be written before it is known to count.
    len: usize,
    /// A bit for each pointer that crosses a cylinder twice, and has a row for the first crossing
    /// or for the second.
    doubled: [u64; 2],
    broad_phase: Option<Box<BroadPhase>>,
    nested: Traversal,
}

impl Index<u32> for Crossings {
    type Output = Row;

    #[inline(always)]
    fn index(&self, crossing: u32) -> &Row {
        &self.rows[crossing as usize]
    }
}

#[derive(Clone, Default)]
struct BroadPhase {
    packet: PacketTraversal,
    binned: Pairs,
    points: Vec<Vec2>,
    slabs: Vec<SlabRay>,
}

impl Crossings {
    #[inline(always)]
    pub(in crate::query) fn rows(&self) -> &[Row] {
        &self.rows[..self.len]
    }

    #[inline(always)]
    pub(in crate::query) fn projected(&self, row: &Row) -> &ProjectedPointer {
        &self.view_rays[row.view_ray as usize].projected
    }

    /// Its space's class, under the camera that asks.
    #[inline(always)]
    pub(in crate::query) fn class(&self, cx: &Context<'_>, row: &Row) -> Class {
        cx.packed
            .class_of(row.space(cx), self.projected(row).camera)
    }

    fn clear(&mut self) {
        self.view_rays.clear();
        self.len = 0;
        self.doubled = [0; 2];
    }

    #[inline(always)]
    fn push_if(&mut self, counts: bool, row: Row) {
        if self.len >= self.rows.len() {
            self.grow();
        }
        self.rows[self.len] = row;
        self.len += usize::from(counts);
    }

    #[cold]
    fn grow(&mut self) {
        self.rows
            .resize((self.len * 2).max(8 * GROUP), Row::default());
    }

    /// Finds where a group of pointers cross the overlays.
    pub(in crate::query) fn of_overlays(&mut self, cx: &Context<'_>, pointers: Pointers<'_>) {
        debug_assert!(pointers.len() <= GROUP);
        self.clear();
        let root = root_of(cx.packed.screen_roots(), OVERLAYS);
        if root.height == 0 {
            return;
        }
        let project = |it| {
            cx.packed
                .is_on_display(&it)
                .then(|| ProjectedPointer::flat(&it))
        };
        self.view_rays
            .extend(ViewRay::of_group(pointers.iter().map(project)));
        self.cross_screen_tree(cx, root, 0, |pointer| pointers.get(pointer).display);
    }

    /// Finds where those of a group of pointers whose bits are set in `wanted` cross the canvases
    /// under cameras.
    pub(in crate::query) fn of_cameras(
        &mut self,
        cx: &Context<'_>,
        pointers: Pointers<'_>,
        wanted: u64,
    ) {
        debug_assert!(pointers.len() <= GROUP);
        self.clear();
        let screen_roots = cx.packed.screen_roots();
        let world_roots = cx.packed.world_roots();
        for (index, camera) in (0..NONE >> 1).zip(cx.packed.cameras()) {
            let flat = root_of(screen_roots, screen_tree(index));
            let tilted = root_of(world_roots, world_tree(index, false));
            let shared = root_of(world_roots, SHARED);
            if flat.height | tilted.height | shared.height == 0 {
                continue;
            }
            let first = self.view_rays.len();
            let project = |(nth, it)| {
                let is_wanted = wanted >> nth & 1 == 1 && camera.sees(&it);
                is_wanted.then(|| camera.project_pointer(&it))?
            };
            self.view_rays
                .extend(ViewRay::of_group(pointers.iter().enumerate().map(project)));
            if flat.height > 0 {
                self.cross_screen_tree(cx, flat, first, |_| NONE);
            }
            if tilted.height | shared.height > 0 {
                self.cross_world_trees(cx, &[tilted, shared], first);
            }
        }
    }

    /// Finds where a group of world-space rays cross the canvases under cameras.
    pub(in crate::query) fn of_rays(&mut self, cx: &Context<'_>, rays: &[Ray]) {
        self.clear();
        self.view_rays
            .extend(ViewRay::of_group(rays.iter().map(ProjectedPointer::of_ray)));
        self.cross_world_trees(cx, cx.packed.world_roots(), 0);
    }

    /// Crosses the view rays from `first` on with the spaces of one on-screen BVH. `display_of`
    /// gives the `Space::display` that a pointer can hit.
    fn cross_screen_tree(
        &mut self,
        cx: &Context<'_>,
        root: Root,
        first: usize,
        display_of: impl Fn(usize) -> u32,
    ) {
        let mut broad = self.broad_phase.take().unwrap_or_default();
        broad.points.clear();
        broad.points.extend(
            self.view_rays[first..]
                .iter()
                .map(|ray| ray.projected.at.unwrap_or_default()),
        );
        let found = broad
            .packet
            .find(cx.level, cx.packed.screens(), root, &broad.points);
        for (index, nth) in found.iter() {
            let ViewRay { projected, pointer } = &self.view_rays[first + nth];
            if let Some(space) = cx.packed.spaces.get(index as usize)
                && space.display == display_of(usize::from(*pointer))
                && let Some(at) = space.surface.intersect(projected)
            {
                self.push(cx, first + nth, index, space, at);
            }
        }
        self.broad_phase = Some(broad);
    }

    /// Crosses the spaces in the world with the view rays from `first` on, which are all under one
    /// camera or all in world space.
    fn cross_world_trees(&mut self, cx: &Context<'_>, roots: &[Root], first: usize) {
        let Some(camera) = self.view_rays.get(first).map(|ray| ray.projected.camera) else {
            return;
        };
        let mut broad = self.broad_phase.take().unwrap_or_default();
        let BroadPhase {
            packet,
            binned,
            slabs,
            ..
        } = &mut *broad;
        if let Some(bins) = cx.grids.bins().and_then(|bins| bins.of_camera(camera)) {
            binned.clear();
            let rays = &self.view_rays[first..];
            dispatch!(cx.level.0, simd => for (nth, ray) in rays.iter().enumerate() {
                bins.spaces.gather(simd, ray.projected.at.unwrap_or_default(), nth, binned);
            });
            self.cross_pairs(cx, binned, first);
        } else {
            slabs.clear();
            slabs.extend(
                self.view_rays[first..]
                    .iter()
                    .map(|it| SlabRay::new(it.ray().origin, it.ray().direction, it.limit())),
            );
            for &root in roots.iter().filter(|root| root.height > 0) {
                self.cross_pairs(
                    cx,
                    packet.find(cx.level, cx.packed.worlds(), root, slabs),
                    first,
                );
            }
        }
        self.broad_phase = Some(broad);
    }

    /// The narrow phase, for pairs of a space and a view ray counted from `first`.
    fn cross_pairs(&mut self, cx: &Context<'_>, pairs: &Pairs, first: usize) {
        let summary = cx.packed.summary;
        if summary.curved_spaces < summary.camera_spaces {
            self.cross_planes(cx, pairs, first);
        }
        if summary.curved_spaces > 0 {
            self.cross_cylinders(cx, pairs, first);
        }
    }

    /// A second crossing gets a view ray of its own.
    fn cross_cylinders(&mut self, cx: &Context<'_>, pairs: &Pairs, first: usize) {
        for (index, nth) in pairs.iter() {
            let view_ray = self.view_rays[first + nth];
            let space = cx.packed.spaces.get(index as usize);
            if let Some(space) = space.filter(|it| !it.surface.is_collapsed())
                && let Some(cylinder) = space.surface.cylinder()
                && let Some((near, far)) = cylinder.intersect(view_ray.ray())
            {
                for (side, hit) in [Some(near), far].iter().flatten().enumerate() {
                    if !view_ray.projected.reaches(hit.distance) {
                        continue;
                    }
                    let (mut ray, before) = (first + nth, self.len);
                    if side == 1 {
                        ray = self.view_rays.len();
                        let projected = view_ray.projected.second_crossing();
                        self.view_rays.push(ViewRay {
                            projected,
                            ..view_ray
                        });
                    }
                    self.push(cx, ray, index, space, space.surface.unroll(cylinder, hit));
                    self.doubled[side] |=
                        u64::from(far.is_some() & (self.len > before)) << view_ray.pointer;
                }
            }
        }
    }

    /// A bit for each pointer that may have both crossings of one curved canvas.
    #[inline(always)]
    pub(in crate::query) fn doubled(&self) -> u64 {
        self.doubled[0] & self.doubled[1]
    }

    /// A curved space has no normal, so it gives no crossing here.
    fn cross_planes(&mut self, cx: &Context<'_>, pairs: &Pairs, first: usize) {
        let (indices, rays) = pairs.columns();
        let Some(last_space) = cx.packed.spaces.len().checked_sub(1) else {
            return;
        };
        for (indices, rays) in indices.chunks(WIDTH).zip(rays.chunks(WIDTH)) {
            let pair = |lane: usize| lane.min(indices.len() - 1);
            let indices: [usize; WIDTH] =
                std::array::from_fn(|lane| (indices[pair(lane)] as usize).min(last_space));
            let spaces = indices.map(|index| &cx.packed.spaces[index]);
            let units = std::array::from_fn(|lane| {
                self.view_rays[first + usize::from(rays[pair(lane)])].ray()
            });
            let turned: [_; WIDTH];
            let mut planes = spaces.map(|space| &space.surface.plane);
            if spaces
                .iter()
                .any(|space| space.surface.as_billboard().is_some())
            {
                let projected = &self.view_rays[first].projected;
                turned =
                    spaces.map(|it| it.surface.facing(cx.packed.camera_for(it, projected)).plane);
                planes = turned.each_ref();
            }
            let hits = PlaneHits::new(units, planes);
            for (lane, &ray) in (0..WIDTH).zip(rays) {
                let ray = first + usize::from(ray);
                let index = indices[lane] as u32;
                if let Some(at) = hits.get(lane) {
                    self.push(cx, ray, index, spaces[lane], at);
                }
            }
        }
    }

    /// Adds the crossings of the spaces that are nested in those crossed so far, and so on down.
    pub(in crate::query) fn enter_nested(&mut self, cx: &Context<'_>) {
        let (packed, mut nested) = (cx.packed, std::mem::take(&mut self.nested));
        // Only damaged data leads to a space twice.
        let most = packed.spaces.len().saturating_mul(self.view_rays.len());
        let mut visited = 0;
        dispatch!(cx.level.0, simd => while visited < self.len && self.len < most {
            let above = self.rows[visited];
            let (root, probe) = (above.space(cx).nested, Touching::point(simd, above.at.rounded));
            if root.height > 0 {
                for &space in nested.find(packed.screens(), root, &probe) {
                    let inner = packed.spaces.get(space as usize);
                    if let Some(at) = inner.and_then(|it| packed.enter(it, &above.at)) {
                        self.push_if(true, Row { at, space, ..above });
                    }
                }
            }
            visited += 1;
        });
        self.nested = nested;
    }

    /// As `Packed::cross`, with no branch on whether the pointer meets the space.
    #[inline(always)]
    fn push(&mut self, cx: &Context<'_>, ray: usize, index: u32, space: &Space, at: PlaneHit) {
        let ViewRay { projected, pointer } = &self.view_rays[ray];
        let mut row = Row {
            at: Crossing::at(at),
            view_ray: ray as u32,
            space: index,
            pointer: *pointer,
        };
        let mut counts = space.is_met_at(projected, &at);
        if cx.packed.summary.shared_spaces > 0 && projected.camera != NONE {
            counts &= space.nth_of(projected.camera).is_some();
        }
        if space.outer_clip != NO_CLIP {
            counts = counts && cx.packed.apply_outer_clips(space, projected, &mut row.at);
        }
        self.push_if(counts, row);
    }
}
