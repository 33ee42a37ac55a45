//! Where each pointer or ray of a group crosses each space that it may hit something in.

use fearless_simd::Simd;
use ultraviolet::Vec2;

use super::planes::{PlaneHits, Rays, WIDTH};
use crate::bvh::kernel::{Cast, SlabRay, Touching};
use crate::bvh::{BvhView, PacketTraversal, Pairs, Root, Traversal, root_of};
use crate::geometry::{PackedCamera, PlaneHit, ProjectedPointer, UnitRay};
use crate::packed::order::Class;
use crate::packed::{Crossing, NO_CLIP, OVERLAYS, SHARED, Space, screen_tree, world_tree};
use crate::query::{Context, GROUP};
use crate::simd::dispatch;
use crate::tuning::FEW_SPACES;
use crate::types::{NONE, Pointer, Pointers, Ray};

/// A pointer as the overlays or one camera see it, or a world-space ray.
#[derive(Clone, Copy)]
pub(in crate::query) struct ViewRay {
    pub(in crate::query) projected: ProjectedPointer,
    /// Which of the group's pointers it is.
    pub(in crate::query) pointer: u8,
}

#[derive(Clone, Default)]
pub(in crate::query) struct Crossings {
    pub(in crate::query) view_rays: Vec<ViewRay>,
    /// These four are columns, with a row for each crossing. Every space named exists.
    pub(in crate::query) rays: Vec<u32>,
    pub(in crate::query) pointers: Vec<u8>,
    pub(in crate::query) spaces: Vec<u32>,
    pub(in crate::query) at: Vec<Crossing>,
    /// The rows in use. The columns are longer, so that a row can be written before it is known to
    /// count.
    len: usize,
    /// A bit for each pointer that crosses a cylinder twice, and has a row for the first crossing
    /// or for the second.
    doubled: [u64; 2],
    broad_phase: Option<Box<BroadPhase>>,
    nested: Traversal,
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
    pub(in crate::query) fn len(&self) -> usize {
        self.len
    }

    #[inline(always)]
    pub(in crate::query) fn space<'a>(&self, cx: &Context<'a>, crossing: u32) -> &'a Space {
        &cx.packed.spaces[self.spaces[crossing as usize] as usize]
    }

    #[inline(always)]
    pub(in crate::query) fn view_ray(&self, crossing: u32) -> &ViewRay {
        &self.view_rays[self.rays[crossing as usize] as usize]
    }

    #[inline(always)]
    pub(in crate::query) fn pointer(&self, crossing: u32) -> usize {
        usize::from(self.pointers[crossing as usize]) % GROUP
    }

    /// Its space's class, under the camera that asks.
    #[inline(always)]
    pub(in crate::query) fn class(&self, cx: &Context<'_>, crossing: u32) -> Class {
        let space = self.space(cx, crossing);
        if cx.packed.summary.shared_spaces == 0 {
            return space.class;
        }
        cx.packed
            .class_of(space, self.view_ray(crossing).projected.camera)
    }

    fn clear(&mut self) {
        self.view_rays.clear();
        self.len = 0;
        self.doubled = [0; 2];
    }

    #[cold]
    fn grow(&mut self) {
        let rows = (self.at.len() * 2).max(8 * GROUP);
        self.rays.resize(rows, 0);
        self.pointers.resize(rows, 0);
        self.spaces.resize(rows, 0);
        self.at.resize(rows, Crossing::default());
    }

    /// Finds where a group of pointers cross the overlays.
    pub(in crate::query) fn of_overlays(&mut self, cx: &Context<'_>, pointers: Pointers<'_>) {
        debug_assert!(pointers.len() <= GROUP);
        self.clear();
        let root = root_of(cx.packed.screen_roots(), OVERLAYS);
        if root.height == 0 {
            return;
        }
        for index in 0..pointers.len() {
            let pointer = pointers.get(index);
            if !cx.packed.is_on_display(&pointer) {
                continue;
            }
            let ray = self.view_rays.len();
            let projected = ProjectedPointer::flat(&pointer);
            self.view_rays.push(ViewRay {
                projected,
                pointer: index as u8,
            });
            if cx.packed.spaces.len() <= FEW_SPACES {
                for (index, space) in (0..)
                    .zip(cx.packed.spaces)
                    .filter(|(_, space)| space.display == pointer.display)
                {
                    if let Some(at) = space.surface.intersect(&projected) {
                        self.push(cx, ray, index, space, at);
                    }
                }
            }
        }
        if cx.packed.spaces.len() > FEW_SPACES {
            self.cross_screen_tree(cx, root, 0, |pointer| pointers.get(pointer).display);
        }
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
            self.add_view_rays(camera, pointers, wanted);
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
        self.aim_rays(rays);
        self.cross_world_trees(cx, cx.packed.world_roots(), 0);
    }

    /// Makes the view rays of a group of world-space rays, and no crossings.
    pub(in crate::query) fn aim_rays(&mut self, rays: &[Ray]) {
        debug_assert!(rays.len() <= GROUP);
        self.clear();
        for (pointer, ray) in (0..).zip(rays) {
            self.view_rays.extend(
                ProjectedPointer::of_ray(ray).map(|projected| ViewRay { projected, pointer }),
            );
        }
    }

    /// The same for a group of pointers, each through the highest camera that sees it.
    pub(in crate::query) fn aim_pointers(&mut self, cx: &Context<'_>, pointers: Pointers<'_>) {
        self.clear();
        for nth in 0..pointers.len() {
            let pointer = pointers.get(nth);
            let camera = PackedCamera::highest_over(cx.packed.cameras(), &pointer);
            if let Some(projected) = camera.and_then(|it| it.project_pointer(&pointer)) {
                let pointer = nth as u8;
                self.view_rays.push(ViewRay { projected, pointer });
            }
        }
    }

    fn add_view_rays(&mut self, camera: &PackedCamera, pointers: Pointers<'_>, wanted: u64) {
        let mut seen = [0; GROUP + 1];
        let mut len = 0;
        for nth in 0..pointers.len() {
            let pointer = pointers.get(nth);
            seen[len] = nth as u8;
            len += usize::from(camera.sees(&pointer) & (wanted >> nth & 1 == 1));
        }
        for step in seen[..len].chunks(WIDTH) {
            let four: [Pointer; WIDTH] =
                std::array::from_fn(|lane| pointers.get(step[lane.min(step.len() - 1)].into()));
            let rays = Rays::through(camera, four.map(|pointer| pointer.at.into()));
            for (lane, &pointer) in (0..WIDTH).zip(step) {
                if let ray @ Some(_) = rays.get(lane) {
                    let projected = ProjectedPointer {
                        ray,
                        camera: camera.index,
                        ..ProjectedPointer::flat(&four[lane])
                    };
                    self.view_rays.push(ViewRay { projected, pointer });
                }
            }
        }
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
        for (space, nth) in find(
            cx,
            &mut broad.packet,
            cx.packed.screens(),
            root,
            &broad.points,
        )
        .iter()
        {
            let display = display_of(self.view_rays[first + nth].pointer.into());
            self.cross_on_screen(cx, first + nth, space, display);
        }
        self.broad_phase = Some(broad);
    }

    #[inline(always)]
    fn cross_on_screen(&mut self, cx: &Context<'_>, ray: usize, index: u32, display: u32) {
        if let Some(space) = cx
            .packed
            .spaces
            .get(index as usize)
            .filter(|space| space.display == display)
            && let Some(at) = space.surface.intersect(&self.view_rays[ray].projected)
        {
            self.push(cx, ray, index, space, at);
        }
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
            dispatch!(cx.level.0, simd => for (nth, ray) in self.view_rays[first..].iter().enumerate() {
                bins.spaces.gather(simd, ray.projected.at.unwrap_or_default(), nth, binned);
            });
            self.cross_pairs(cx, binned, first);
        } else {
            slabs.clear();
            slabs.extend(
                self.view_rays[first..]
                    .iter()
                    .map(|ViewRay { projected, .. }| {
                        let ray = unit_ray(projected);
                        SlabRay::new(
                            ray.origin,
                            ray.direction,
                            ray.max_distance.min(projected.blocked_at),
                        )
                    }),
            );
            for &root in roots.iter().filter(|root| root.height > 0) {
                self.cross_pairs(cx, find(cx, packet, cx.packed.worlds(), root, slabs), first);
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
                && let Some((near, far)) = cylinder.intersect(unit_ray(&view_ray.projected))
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
                unit_ray(&self.view_rays[first + usize::from(rays[pair(lane)])].projected)
            });
            let turned: [_; WIDTH];
            let mut planes = spaces.map(|space| &space.surface.plane);
            if spaces.iter().any(|space| space.surface.anchor().is_some()) {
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
        let mut row = 0;
        dispatch!(cx.level.0, simd => while row < self.len && self.len < most {
            let (above, root) = (self.at[row], self.space(cx, row as u32).nested);
            if root.height > 0 {
                for &index in nested.find(packed.screens(), root, &Touching::point(simd, above.rounded)) {
                    let space = packed.spaces.get(index as usize);
                    if let Some(crossing) = space.and_then(|space| packed.enter(space, &above)) {
                        if self.len >= self.at.len() {
                            self.grow();
                        }
                        self.at[self.len] = crossing;
                        self.pointers[self.len] = self.pointers[row];
                        self.rays[self.len] = self.rays[row];
                        self.spaces[self.len] = index;
                        self.len += 1;
                    }
                }
            }
            row += 1;
        });
        self.nested = nested;
    }

    /// As `Packed::cross`, with no branch on whether the pointer meets the space.
    #[inline(always)]
    pub(in crate::query) fn push(
        &mut self,
        cx: &Context<'_>,
        ray: usize,
        index: u32,
        space: &Space,
        at: PlaneHit,
    ) {
        if self.len >= self.at.len() {
            self.grow();
        }
        let ViewRay {
            projected, pointer, ..
        } = &self.view_rays[ray];
        let crossing = &mut self.at[self.len];
        *crossing = Crossing::at(at);
        let mut counts = space.is_met_at(projected, &at);
        if cx.packed.summary.shared_spaces > 0 && projected.camera != NONE {
            counts &= space.nth_of(projected.camera).is_some();
        }
        if space.outer_clip != NO_CLIP {
            counts = clip_if(counts, cx, space, projected, crossing);
        }
        self.pointers[self.len] = *pointer;
        self.rays[self.len] = ray as u32;
        self.spaces[self.len] = index;
        self.len += usize::from(counts);
    }
}

/// Applies the clips above a space to a crossing that `counts`. Inlined, that test would be hoisted
/// above the one for clips, and mispredicted for spaces that have none.
#[inline(never)]
fn clip_if(
    counts: bool,
    cx: &Context<'_>,
    space: &Space,
    projected: &ProjectedPointer,
    crossing: &mut Crossing,
) -> bool {
    counts && cx.packed.apply_outer_clips(space, projected, crossing)
}

/// The ray of a pointer under a camera, or of a world-space ray.
#[inline(always)]
pub(in crate::query) fn unit_ray(projected: &ProjectedPointer) -> &UnitRay {
    projected.ray.as_ref().expect("only overlays have no ray")
}

/// The items whose boxes each cast meets in one tree.
pub(in crate::query) fn find<'a, const D: usize>(
    cx: &Context<'_>,
    packet: &'a mut PacketTraversal,
    bvh: BvhView<'_, D>,
    root: Root,
    casts: &[impl Cast<D>],
) -> &'a Pairs {
    #[inline(always)]
    fn find_at<S: Simd, const D: usize>(
        simd: S,
        packet: &mut PacketTraversal,
        bvh: BvhView<'_, D>,
        root: Root,
        casts: &[impl Cast<D>],
    ) {
        // Only damaged data reaches more nodes than there are.
        packet.traverse(simd, bvh, casts, |_| root, bvh.nodes.len());
    }
    dispatch!(cx.level.0, simd => find_at(simd, packet, bvh, root, casts));
    packet.found()
}
