//! Blockers: their records, the BVH of their boxes, and a BVH for each mesh, which its instances
//! share.

use std::collections::BTreeMap;
use std::sync::Arc;

use bytemuck::Zeroable;
use ultraviolet::{DMat3, DVec3};

use crate::bvh::{Bounds, empty_bounds, is_empty};
use crate::bvh::{Bvh, Entry, Root, root_of};
use crate::geometry::solid::{self, Pose};
use crate::geometry::{box_with_margin, taxicab, widen3};
use crate::packed::{Columns, PackedBlocker, form};
use crate::simd::SimdLevel;
use crate::store::{Resources, entry};
use crate::types::{Blocker, BlockerId, BlockerShape, Rotation};

/// A blocker as it was when packed.
#[derive(Clone)]
struct KnownBlocker {
    /// A mesh is identified by its addresses, and holding it keeps those from being reused.
    shape: BlockerShape,
    /// The shape's box in its own space.
    local: Bounds<3>,
    rotation: Option<Rotation>,
    /// The middle and half size of the box around the turned shape, from the blocker's position.
    middle: DVec3,
    half: DVec3,
}

#[derive(Clone)]
struct Mesh {
    /// Its entry in `Columns::mesh_nodes`.
    list: u32,
    tree: Root,
    bounds: Bounds<3>,
    instances: u32,
}

#[derive(Clone, Default)]
pub(super) struct Blockers {
    /// Numbered as the scene's blockers are.
    states: Vec<Option<KnownBlocker>>,
    meshes: BTreeMap<[usize; 2], Mesh>,
    /// Shapes that blockers have let go of in this commit. Another may yet take up the same mesh.
    dropped: Vec<BlockerShape>,
}

impl Blockers {
    #[inline]
    pub(super) fn knows_mesh(&self, shape: &BlockerShape) -> bool {
        shape
            .mesh_identity()
            .is_some_and(|identity| self.meshes.contains_key(&identity))
    }

    pub(super) fn update(
        &mut self,
        level: SimdLevel,
        resources: &Resources,
        columns: &mut Columns,
    ) {
        for &index in resources.blockers.changed() {
            entry(&mut columns.blockers, index, vacant);
            let blocker = resources.blockers.at(index as usize);
            let state = entry(&mut self.states, index, || None);
            if !state
                .as_ref()
                .zip(blocker)
                .is_some_and(|(state, blocker)| is_same(&state.shape, &blocker.shape))
            {
                self.replace_shape(level, columns, index, blocker);
            }
            match (&mut self.states[index as usize], blocker) {
                (Some(state), Some(blocker)) => {
                    let record = &mut columns.blockers[index as usize];
                    let generation = resources.blockers.generation_at(index as usize);
                    record.id = BlockerId::new(index, generation).to_bits();
                    record.user = blocker.user;
                    pose(record, state, blocker);
                    columns.solids.put(0, index, record.bounds);
                }
                _ => columns.solids.remove(index),
            }
        }
        while let Some(shape) = self.dropped.pop() {
            self.release_mesh(columns, &shape);
        }
        columns
            .solids
            .flush(level, |index| solid_entry(&columns.blockers, index));
        columns.solids.forget_changes();
    }

    fn replace_shape(
        &mut self,
        level: SimdLevel,
        columns: &mut Columns,
        index: u32,
        blocker: Option<&Blocker>,
    ) {
        let old = std::mem::replace(&mut columns.blockers[index as usize], vacant());
        if let Some(KnownBlocker { shape, .. }) = self.states[index as usize].take() {
            columns.summary.blockers -= 1;
            match old.form {
                form::POLYGON => *columns.blocker_polygons.remove(old.list) = Arc::default(),
                form::TRIANGLES => self.dropped.push(shape),
                _ => {}
            }
        }
        let Some(Blocker { shape, .. }) = blocker else {
            return;
        };
        let mut record = PackedBlocker {
            dimensions: solid::dimensions(shape),
            ..vacant()
        };
        let [x, y, z] = <[f64; 3]>::from(record.dimensions).map(|part| part as f32);
        let centred = |half: [f32; 3]| around([half, half.map(|side| -side)]);
        let local;
        (record.form, local) = match shape {
            BlockerShape::Box(_) => (form::CUBOID, centred([x, y, z])),
            BlockerShape::Sphere(_) => (form::SPHERE, centred([x; 3])),
            BlockerShape::Capsule { .. } => (form::CAPSULE, centred([x, x + y, x])),
            BlockerShape::Rect(_) => (form::RECT, centred([x, y, 0.0])),
            BlockerShape::Circle(_) => (form::CIRCLE, centred([x, x, 0.0])),
            BlockerShape::Polygon(points) => {
                record.list = columns.blocker_polygons.insert(points.clone());
                (
                    form::POLYGON,
                    around(points.iter().map(|&[x, y]| [x, y, 0.0])),
                )
            }
            BlockerShape::Mesh {
                vertices,
                triangles,
            } => {
                let mesh = self.meshes.entry(shape.mesh_identity().unwrap_or_default());
                let mesh = mesh.or_insert_with(|| index_mesh(level, columns, vertices, triangles));
                mesh.instances += 1;
                record.list = mesh.list;
                record.tree = mesh.tree;
                (form::TRIANGLES, mesh.bounds)
            }
        };
        columns.blockers[index as usize] = record;
        columns.summary.blockers += 1;
        let (middle, half) = (DVec3::zero(), DVec3::zero());
        self.states[index as usize] = Some(KnownBlocker {
            shape: shape.clone(),
            local,
            rotation: None,
            middle,
            half,
        });
    }

    fn release_mesh(&mut self, columns: &mut Columns, shape: &BlockerShape) {
        let identity = shape.mesh_identity().unwrap_or_default();
        let mesh = self
            .meshes
            .get_mut(&identity)
            .expect("an instance keeps its mesh");
        mesh.instances -= 1;
        if mesh.instances == 0 {
            *columns.mesh_nodes.remove(mesh.list) = Arc::default();
            columns.mesh_triangles[mesh.list as usize] = Arc::default();
            self.meshes.remove(&identity);
        }
    }
}

pub(super) fn optimise(level: SimdLevel, columns: &mut Columns) {
    columns
        .solids
        .optimise(level, |index| solid_entry(&columns.blockers, index));
    columns.solids.forget_changes();
}

pub(super) fn solid_entry(blockers: &[PackedBlocker], index: u32) -> Entry<3> {
    Entry {
        tree: 0,
        bounds: blockers[index as usize].bounds,
        key: 0,
    }
}

fn vacant() -> PackedBlocker {
    PackedBlocker {
        bounds: empty_bounds(),
        ..PackedBlocker::zeroed()
    }
}

/// Writes where a blocker is. One that has only slid keeps its axes and the size of its box.
#[inline]
fn pose(record: &mut PackedBlocker, state: &mut KnownBlocker, blocker: &Blocker) {
    if !state
        .rotation
        .is_some_and(|rotation| rotation.is(&blocker.rotation))
    {
        state.rotation = Some(blocker.rotation);
        record.pose = Pose::of(blocker);
        // A sphere's box does not grow as it turns.
        let axes = if record.form == form::SPHERE {
            DMat3::identity()
        } else {
            record.pose.axes
        };
        (state.middle, state.half) = turned_box(&axes, state.local);
    }
    record.pose.position = widen3(blocker.position);
    record.channel = 1 << (blocker.layer + if blocker.shape.is_2d() { 0 } else { 32 });
    if !is_empty(state.local) {
        record.bounds = placed_box(record.pose.position, state.middle, state.half);
    }
}

fn index_mesh(
    level: SimdLevel,
    columns: &mut Columns,
    vertices: &[[f32; 3]],
    triangles: &[[u32; 3]],
) -> Mesh {
    let triangles: Arc<[_]> = triangles
        .iter()
        .map(|corners| corners.map(|at| vertices[at as usize]))
        .collect();
    let boxes = triangles.iter().map(|&corners| {
        let (middle, half) = turned_box(&DMat3::identity(), around(corners));
        placed_box(DVec3::zero(), middle, half)
    });
    let boxes: Vec<_> = boxes.collect();
    let mut bvh = Bvh::default();
    (0..)
        .zip(&boxes)
        .for_each(|(triangle, &bounds)| bvh.put(0, triangle, bounds));
    bvh.flush(level, |triangle| Entry {
        tree: 0,
        bounds: boxes[triangle as usize],
        key: 0,
    });

    let list = columns.mesh_nodes.insert(bvh.view().nodes.into());
    *entry(&mut columns.mesh_triangles, list, Arc::default) = triangles;
    Mesh {
        list,
        tree: root_of(bvh.entrances(), 0),
        bounds: around(vertices.iter().copied()),
        instances: 0,
    }
}

/// Whether packing `new` would give what packing `old` gave, without reading a mesh to find out.
#[inline]
fn is_same(old: &BlockerShape, new: &BlockerShape) -> bool {
    match (old, new) {
        (BlockerShape::Mesh { .. }, _) => old.mesh_identity() == new.mesh_identity(),
        (BlockerShape::Polygon(old), BlockerShape::Polygon(new)) => Arc::ptr_eq(old, new),
        _ => old == new,
    }
}

fn around(points: impl IntoIterator<Item = [f32; 3]>) -> Bounds<3> {
    points
        .into_iter()
        .fold(empty_bounds(), |[min, max], point| {
            [
                [0, 1, 2].map(|axis| min[axis].min(point[axis])),
                [0, 1, 2].map(|axis| max[axis].max(point[axis])),
            ]
        })
}

/// The middle and half size of the box around a turned box.
fn turned_box(axes: &DMat3, [min, max]: Bounds<3>) -> (DVec3, DVec3) {
    let middle = (widen3(min) + widen3(max)) / 2.0;
    let half = (widen3(max) - widen3(min)) / 2.0;
    let [x, y, z] = axes.cols;
    (
        *axes * middle,
        x.abs() * half.x + y.abs() * half.y + z.abs() * half.z,
    )
}

/// A blocker's box in the world, with a margin for the slab test's rounding.
#[inline]
fn placed_box(position: DVec3, middle: DVec3, half: DVec3) -> Bounds<3> {
    box_with_margin(
        position + middle,
        half,
        taxicab(position) + taxicab(middle) + taxicab(half),
    )
}
