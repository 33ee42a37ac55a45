//! Blockers: their records, the BVH of their boxes, and a BVH for each mesh, which its instances
//! share.

use std::sync::Arc;

use bytemuck::Zeroable;
use ultraviolet::{DMat3, DVec3};

use crate::bvh::{Bounds, Bvh, empty_bounds, is_empty, root_of, unordered};
use crate::geometry::solid::{self, Pose};
use crate::geometry::{box_with_margin, taxicab, widen3};
use crate::packed::{Columns, PackedBlocker, form};
use crate::simd::SimdLevel;
use crate::store::{Resources, entry};
use crate::types::{Blocker, BlockerId, BlockerShape, Rotation};

/// A blocker as it was when packed.
#[derive(Clone)]
struct KnownBlocker {
    shape: BlockerShape,
    /// The shape's box in its own space.
    local: Bounds<3>,
    rotation: Option<Rotation>,
    /// The middle and half size of the box around the turned shape, from its position.
    turned: [DVec3; 2],
}

/// Numbered as the scene's blockers are.
#[derive(Clone, Default)]
pub(super) struct Blockers(Vec<Option<KnownBlocker>>);

impl Blockers {
    #[inline(never)]
    pub(super) fn update(
        &mut self,
        level: SimdLevel,
        resources: &Resources,
        columns: &mut Columns,
    ) {
        for &index in resources.blockers.changed() {
            let blocker = resources.blockers.at(index as usize);
            let known = entry(&mut self.0, index, || None);
            if !matches!((&known, blocker), (Some(old), Some(new)) if old.shape.is(&new.shape)) {
                *known = replace_shape(level, columns, index, blocker);
            }
            let (Some(known), Some(blocker)) = (known, blocker) else {
                columns.solids.remove(index);
                continue;
            };
            let record = &mut columns.blockers[index as usize];
            let generation = resources.blockers.generation_at(index as usize);
            record.id = BlockerId::new(index, generation).to_bits();
            record.user = blocker.user;
            pose(record, known, blocker);
            columns.solids.put(0, index, record.bounds);
        }
        let triangles = &mut columns.mesh_triangles;
        columns
            .meshes
            .drop_unused(|list| triangles[list as usize] = Arc::default());
        columns.solids.flush(level, unordered);
        columns.solids.forget_changes();
    }
}

#[cold]
fn replace_shape(
    level: SimdLevel,
    columns: &mut Columns,
    index: u32,
    blocker: Option<&Blocker>,
) -> Option<KnownBlocker> {
    let mut record = PackedBlocker {
        bounds: empty_bounds(),
        ..PackedBlocker::zeroed()
    };
    let old = std::mem::replace(entry(&mut columns.blockers, index, || record), record);
    columns.summary.blockers -= u32::from(old.channel != 0);
    match old.form {
        form::POLYGON => *columns.polygons.remove(old.list) = Arc::default(),
        form::TRIANGLES => columns.meshes.release(old.list),
        _ => {}
    }

    let shape = &blocker?.shape;
    record.dimensions = solid::dimensions(shape);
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
            record.list = columns.polygons.insert(points.clone());
            (
                form::POLYGON,
                around(points.iter().map(|&[x, y]| [x, y, 0.0])),
            )
        }
        BlockerShape::Mesh {
            vertices,
            triangles,
        } => {
            let mut corners = None;
            let (list, &(_, tree, bounds)) = columns.meshes.share(shape.mesh_identity()?, || {
                let all = triangles
                    .iter()
                    .map(|it| it.map(|at| vertices[at as usize]));
                let bvh = index_triangles(level, corners.insert(all.collect::<Arc<[_]>>()));
                let (tree, bounds) = (
                    root_of(bvh.entrances(), 0),
                    around(vertices.iter().copied()),
                );
                ((shape.clone(), tree, bounds), bvh.view().nodes.into())
            });
            if let Some(corners) = corners {
                *entry(&mut columns.mesh_triangles, list, Arc::default) = corners;
            }
            (record.list, record.tree) = (list, tree);
            (form::TRIANGLES, bounds)
        }
    };
    columns.blockers[index as usize] = record;
    columns.summary.blockers += 1;
    Some(KnownBlocker {
        shape: shape.clone(),
        local,
        rotation: None,
        turned: Default::default(),
    })
}

/// Writes where a blocker is. One that has only slid keeps its axes and the size of its box.
#[inline]
fn pose(record: &mut PackedBlocker, known: &mut KnownBlocker, blocker: &Blocker) {
    if known.rotation.map(Rotation::to_bits) != Some(blocker.rotation.to_bits()) {
        known.rotation = Some(blocker.rotation);
        record.pose = Pose::of(blocker);
        // A sphere's box does not grow as it turns.
        let axes = (record.form != form::SPHERE).then_some(record.pose.axes);
        known.turned = turned_box(&axes.unwrap_or(DMat3::identity()), known.local);
    }
    record.pose.position = widen3(blocker.position);
    record.channel = 1 << (blocker.layer + if blocker.shape.is_2d() { 0 } else { 32 });
    if !is_empty(known.local) {
        record.bounds = placed_box(known.turned, record.pose.position);
    }
}

fn index_triangles(level: SimdLevel, triangles: &[[[f32; 3]; 3]]) -> Bvh<3> {
    let mut bvh = Bvh::default();
    for (triangle, &corners) in (0..).zip(triangles) {
        let bounds = turned_box(&DMat3::identity(), around(corners));
        bvh.put(0, triangle, placed_box(bounds, DVec3::zero()));
    }
    bvh.flush(level, unordered);
    bvh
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
fn turned_box(axes: &DMat3, [min, max]: Bounds<3>) -> [DVec3; 2] {
    let ([x, y, z], half) = (axes.cols, (widen3(max) - widen3(min)) / 2.0);
    let middle = *axes * ((widen3(min) + widen3(max)) / 2.0);
    [
        middle,
        x.abs() * half.x + y.abs() * half.y + z.abs() * half.z,
    ]
}

/// Such a box at a position, with a margin for the slab test's rounding.
#[inline]
fn placed_box([middle, half]: [DVec3; 2], position: DVec3) -> Bounds<3> {
    let magnitude = taxicab(position) + taxicab(middle) + taxicab(half);
    box_with_margin(position + middle, half, magnitude)
}
