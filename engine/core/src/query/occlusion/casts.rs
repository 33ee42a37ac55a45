//! Rays against blockers: the nearest that each meets within its limit.
//!
//! The broad phase pairs rays with blockers, through the camera's bins or the BVH. Rays then go
//! down the meshes' BVHs in packets, and the pairs are dealt by shape into lanes for the exact
//! test.

use ultraviolet::DVec3;

use super::kernel::{PAIRS, ShadowTests};
use crate::bvh::kernel::SlabRay;
use crate::bvh::{BvhView, PACKET, PacketTraversal, Pairs, root_of};
use crate::geometry::solid::{self, LocalRay};
use crate::geometry::{lesser, widen3};
use crate::packed::form;
use crate::query::Context;
use crate::query::candidates::ViewRay;
use crate::simd::{SimdLevel, dispatch};
use crate::types::NONE;

#[derive(Clone, Copy)]
pub(super) struct Shadow {
    pub(super) view_ray: u32,
    pub(super) listens: u64,
    /// Blockers beyond this may be passed over.
    pub(super) limit: f32,
    /// The distance of the nearest blocker so far, and that blocker and its triangle.
    pub(super) nearest: (f32, [u32; 2]),
}

impl Shadow {
    #[inline(always)]
    pub(super) fn new(view_ray: u32, listens: u64, limit: f32) -> Self {
        Self {
            view_ray,
            listens,
            limit,
            nearest: (f32::INFINITY, [0; 2]),
        }
    }

    /// How far a blocker can be and still matter.
    #[inline(always)]
    fn reach(&self) -> f32 {
        lesser(self.nearest.0, self.limit)
    }

    #[inline(always)]
    fn meet(&mut self, distance: f32, part: [u32; 2]) {
        let (nearest, best) = self.nearest;
        let rank = |[blocker, triangle]: [u32; 2]| u64::from(blocker) << 32 | u64::from(triangle);
        let wins = (distance < nearest) | ((distance == nearest) & (rank(part) < rank(best)));
        self.nearest = std::hint::select_unpredictable(wins, (distance, part), self.nearest);
    }
}

#[derive(Clone, Default)]
pub(super) struct Casts {
    /// The input and the output.
    pub(super) shadows: Vec<Shadow>,
    slabs: Vec<SlabRay>,
    packet: PacketTraversal,
    binned: Pairs,
    /// The pairs of a shadow ray and a blocker that has a mesh.
    meshes: Vec<MeshPair>,
    local_rays: Vec<LocalRay>,
    lanes: Waiting,
}

#[derive(Clone, Copy)]
struct MeshPair {
    list: u32,
    blocker: u32,
    shadow: u32,
    /// No more than the distance to the blocker.
    entry: f32,
}

/// The pairs that wait for a full set of lanes, for each form that has a vector test. Each comes
/// with its shadow ray, blocker and triangle.
#[derive(Clone, Default)]
struct Waiting([(ShadowTests, [[u32; 3]; PAIRS]); form::POLYGON as usize]);

impl Waiting {
    #[inline(always)]
    fn push(
        &mut self,
        level: SimdLevel,
        form: u32,
        ray: LocalRay,
        shape: &[DVec3],
        owner: [u32; 3],
        shadows: &mut [Shadow],
    ) {
        let (pairs, owners) = &mut self.0[form as usize];
        let lane = pairs.push(ray, shape);
        owners[lane] = owner;
        if lane + 1 == PAIRS {
            self.flush(level, form, shadows);
        }
    }

    #[inline(never)]
    fn flush(&mut self, level: SimdLevel, form: u32, shadows: &mut [Shadow]) {
        let (pairs, owners) = &mut self.0[form as usize];
        let owners = &owners[..std::mem::take(&mut pairs.len)];
        let distances = dispatch!(level.0, _simd => pairs.distances(form));
        for (&[shadow, blocker, triangle], distance) in owners.iter().zip(distances) {
            shadows[shadow as usize].meet(distance, [blocker, triangle]);
        }
    }

    fn flush_all(&mut self, level: SimdLevel, shadows: &mut [Shadow]) {
        for form in 0..form::POLYGON {
            if self.0[form as usize].0.len > 0 {
                self.flush(level, form, shadows);
            }
        }
    }
}

impl Casts {
    /// Works out `nearest` for each of `shadows`.
    pub(super) fn run(&mut self, cx: &Context<'_>, view_rays: &[ViewRay]) {
        for first in (0..self.shadows.len()).step_by(PACKET) {
            self.test_packet(cx, view_rays, first);
            if !self.meshes.is_empty() {
                self.test_meshes(cx, view_rays);
            }
        }
    }

    /// For the packet of shadow rays that starts at `first`. It sets the meshes aside.
    fn test_packet(&mut self, cx: &Context<'_>, view_rays: &[ViewRay], first: usize) {
        let Self {
            slabs,
            packet,
            binned,
            ..
        } = self;
        let shadows = &self.shadows[first..self.shadows.len().min(first + PACKET)];
        let projected = |shadow: &Shadow| &view_rays[shadow.view_ray as usize].projected;
        let camera = projected(&shadows[0]).camera;
        let bins = cx.grids.bins().and_then(|bins| bins.of_camera(camera));
        let bins = bins.filter(|_| shadows.iter().all(|it| projected(it).camera == camera));

        slabs.clear();
        let candidates = if let Some(bins) = bins {
            binned.clear();
            dispatch!(cx.level.0, simd => for (nth, shadow) in shadows.iter().enumerate() {
                bins.blockers.gather(simd, projected(shadow).at.unwrap_or_default(), nth, binned);
            });
            &*binned
        } else {
            slabs.extend(shadows.iter().map(|shadow| {
                let ray = view_rays[shadow.view_ray as usize].ray();
                SlabRay::new(ray.origin, ray.direction, shadow.limit)
            }));
            let root = root_of(cx.packed.solid_roots(), 0);
            packet.find(cx.level, cx.packed.solids(), root, slabs)
        };

        let (blockers, shadows) = (cx.packed.blockers(), &mut self.shadows[..]);
        self.meshes.clear();
        for (index, nth) in candidates.iter() {
            let nth = (first + nth) as u32;
            let shadow = &shadows[nth as usize];
            let blocker = blockers.get(index as usize);
            let Some(blocker) = blocker.filter(|it| it.channel & shadow.listens != 0) else {
                continue;
            };
            let ray = || {
                blocker
                    .pose
                    .local_ray(view_rays[shadow.view_ray as usize].ray())
            };
            match blocker.form {
                form @ ..form::TRIANGLES => {
                    let (shape, owner) = (&[blocker.dimensions], [nth, index, 0]);
                    self.lanes
                        .push(cx.level, form, ray(), shape, owner, shadows);
                }
                form::TRIANGLES => {
                    let slab = slabs.get(nth as usize % PACKET);
                    self.meshes.push(MeshPair {
                        list: blocker.list,
                        blocker: index,
                        shadow: nth,
                        entry: slab.map_or(0.0, |slab| slab.entry(&blocker.bounds)),
                    });
                }
                _ => {
                    let points = cx.packed.polygons().get(blocker.list);
                    let distance = solid::polygon(ray(), points) as f32;
                    shadows[nth as usize].meet(distance, [index, 0]);
                }
            }
        }
        self.lanes.flush_all(cx.level, shadows);
    }

    /// Each ray tries the mesh whose box it enters first. A hit there rules out most of the others.
    fn test_meshes(&mut self, cx: &Context<'_>, view_rays: &[ViewRay]) {
        let mut meshes = std::mem::take(&mut self.meshes);
        let mut firsts = [(f32::INFINITY, NONE); PACKET];
        for pair in &meshes {
            let first = &mut firsts[pair.shadow as usize % PACKET];
            let own = (pair.entry, pair.blocker);
            *first = std::hint::select_unpredictable(own.0 < first.0, own, *first);
        }
        let is_first = |pair: &MeshPair| firsts[pair.shadow as usize % PACKET].1 == pair.blocker;
        let all = meshes.len();
        for round in [true, false] {
            meshes.truncate(all);
            meshes.extend_from_within(..);
            let mut end = all;
            for nth in 0..all {
                let pair = meshes[nth];
                let is_in_reach = pair.entry <= self.shadows[pair.shadow as usize].reach();
                meshes[end] = pair;
                end += usize::from((is_first(&pair) == round) & is_in_reach);
            }
            let chosen = &mut meshes[all..end];
            chosen.sort_unstable_by_key(|pair| pair.list);
            for instances in chosen.chunk_by(|a, b| a.list == b.list) {
                for packet in instances.chunks(PACKET) {
                    self.test_triangles(cx, view_rays, packet);
                }
            }
            self.lanes.flush_all(cx.level, &mut self.shadows);
        }
        self.meshes = meshes;
    }

    /// For a packet of pairs that share a mesh.
    fn test_triangles(&mut self, cx: &Context<'_>, view_rays: &[ViewRay], pairs: &[MeshPair]) {
        let blockers = cx.packed.blockers();
        self.slabs.clear();
        self.local_rays.clear();
        for pair in pairs {
            let shadow = &self.shadows[pair.shadow as usize];
            let ray = view_rays[shadow.view_ray as usize].ray();
            let ray = blockers[pair.blocker as usize].pose.local_ray(ray);
            self.slabs
                .push(SlabRay::new(ray.origin, ray.direction, shadow.reach()));
            self.local_rays.push(ray);
        }
        let mesh = BvhView::of(cx.packed.mesh_nodes().get(pairs[0].list));
        let triangles = cx.packed.mesh_triangles().get(pairs[0].list);
        let root = blockers[pairs[0].blocker as usize].tree;
        let found = self.packet.find(cx.level, mesh, root, &self.slabs);

        for (triangle, nth) in found.iter() {
            if let Some(corners) = triangles.get(triangle as usize) {
                let owner = [pairs[nth].shadow, pairs[nth].blocker, triangle];
                let (ray, corners) = (self.local_rays[nth], &corners.map(widen3));
                (self.lanes).push(
                    cx.level,
                    form::TRIANGLES,
                    ray,
                    corners,
                    owner,
                    &mut self.shadows,
                );
            }
        }
    }
}
