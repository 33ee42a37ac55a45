//! Blockers: their records, the tree of their boxes, and a tree for each mesh's triangles.

use std::sync::Arc;

use bytemuck::Zeroable;
use ultraviolet::DVec3;

use super::pool::entry;
use super::records::PackedBlocker;
use super::root_of;
use crate::geometry::solid::{self, Pose};
use crate::geometry::widen3;
use crate::index::{Block, Bounds, Entry, Forest, Root, empty_bounds};
use crate::scene::Stage;
use crate::simd::blockers::form;
use crate::{Blocker, BlockerShape, SimdLevel};

/// All tables are numbered as the scene's blockers are.
#[derive(Clone, Default)]
pub(super) struct Blockers {
    pub(super) records: Vec<PackedBlocker>,
    pub(super) forest: Forest<3>,
    pub(super) polygons: Vec<Arc<[[f32; 2]]>>,
    pub(super) mesh_blocks: Vec<Arc<[Block<3>]>>,
    pub(super) mesh_triangles: Vec<Arc<[[[f32; 3]; 3]]>>,
    /// Each shape as it was when packed, and its box in its own space.
    shapes: Vec<Option<(BlockerShape, Bounds<3>)>>,
    /// In the world.
    boxes: Vec<Bounds<3>>,
}

impl Blockers {
    pub(super) fn update(&mut self, level: SimdLevel, stage: &Stage) {
        if stage.blockers.changed().is_empty() {
            return;
        }
        for &index in stage.blockers.changed() {
            match stage.blockers.at(index as usize) {
                Some(blocker) => self.put(level, index, blocker),
                None => {
                    self.forget_shape(index);
                    self.forest.remove(index);
                }
            }
        }
        self.forest
            .settle(level, |index| Entry::of(self.boxes[index as usize]));
        self.forest.forget_changes();
    }

    pub(super) fn tidy(&mut self, level: SimdLevel) {
        if self
            .forest
            .tidy(level, |index| Entry::of(self.boxes[index as usize]))
        {
            self.forest.forget_changes();
        }
    }

    #[cfg(feature = "internals")]
    pub(super) fn check(&self) -> Result<(), String> {
        self.forest
            .check(|index| Entry::of(self.boxes[index as usize]))
            .map(drop)
    }

    fn put(&mut self, level: SimdLevel, index: u32, blocker: &Blocker) {
        let local = match entry(&mut self.shapes, index, None) {
            Some((shape, local)) if is_same(shape, &blocker.shape) => *local,
            _ => self.pack_shape(level, index, &blocker.shape),
        };
        let record = &mut self.records[index as usize];
        record.pose = Pose::of(blocker);
        record.heard_by = if blocker.shape.is_2d() {
            [1 << blocker.layer, 0]
        } else {
            [0, 1 << blocker.layer]
        };
        let bounds = posed_box(&record.pose, local);
        *entry(&mut self.boxes, index, bounds) = bounds;
        self.forest.put(0, index, bounds);
    }

    fn forget_shape(&mut self, index: u32) {
        *entry(&mut self.shapes, index, None) = None;
        *entry(&mut self.polygons, index, Arc::default()) = Arc::default();
        *entry(&mut self.mesh_triangles, index, Arc::default()) = Arc::default();
        // Few blockers are meshes, and an empty list of blocks is not free to make.
        if let Some(blocks) = self
            .mesh_blocks
            .get_mut(index as usize)
            .filter(|blocks| !blocks.is_empty())
        {
            *blocks = Arc::default();
        }
    }

    /// Returns the shape's box.
    fn pack_shape(&mut self, level: SimdLevel, index: u32, shape: &BlockerShape) -> Bounds<3> {
        self.forget_shape(index);
        let dimensions = solid::dimensions(shape);
        let [x, y, z] = [
            dimensions.x as f32,
            dimensions.y as f32,
            dimensions.z as f32,
        ];
        let centred = |half: [f32; 3]| around([half, half.map(|side| -side)]);
        let mut tree = Root::default();
        let (form, local) = match shape {
            BlockerShape::Box(_) => (form::CUBOID, centred([x, y, z])),
            BlockerShape::Sphere(_) => (form::SPHERE, centred([x; 3])),
            BlockerShape::Capsule { .. } => (form::CAPSULE, centred([x, x + y, x])),
            BlockerShape::Rect(_) => (form::RECT, centred([x, y, 0.0])),
            BlockerShape::Circle(_) => (form::CIRCLE, centred([x, x, 0.0])),
            BlockerShape::Polygon(points) => {
                self.polygons[index as usize] = points.clone();
                (
                    form::POLYGON,
                    around(points.iter().map(|&[x, y]| [x, y, 0.0])),
                )
            }
            BlockerShape::Mesh {
                vertices,
                triangles,
            } => {
                let triangles: Arc<[_]> = triangles
                    .iter()
                    .map(|it| it.map(|at| vertices[at as usize]))
                    .collect();
                tree = self.index_mesh(level, index, &triangles);
                self.mesh_triangles[index as usize] = triangles;
                (form::TRIANGLES, around(vertices.iter().copied()))
            }
        };
        *entry(&mut self.records, index, PackedBlocker::zeroed()) = PackedBlocker {
            form,
            list: index,
            tree,
            dimensions,
            ..PackedBlocker::zeroed()
        };
        self.shapes[index as usize] = Some((shape.clone(), local));
        local
    }

    fn index_mesh(&mut self, level: SimdLevel, index: u32, triangles: &[[[f32; 3]; 3]]) -> Root {
        let mut forest = Forest::default();
        (0..triangles.len() as u32).for_each(|triangle| forest.put(0, triangle, empty_bounds()));
        let unmoved = Pose {
            position: DVec3::zero(),
            axes: ultraviolet::DMat3::identity(),
        };
        forest.settle(level, |triangle| {
            Entry::of(posed_box(&unmoved, around(triangles[triangle as usize])))
        });
        *entry(&mut self.mesh_blocks, index, Arc::default()) = forest.view().blocks.into();
        root_of(forest.entrances(), 0)
    }
}

/// Whether packing `new` would give what packing `old` gave, without reading a mesh to find out.
fn is_same(old: &BlockerShape, new: &BlockerShape) -> bool {
    match (old, new) {
        (
            BlockerShape::Mesh {
                vertices,
                triangles,
            },
            BlockerShape::Mesh {
                vertices: v,
                triangles: t,
            },
        ) => Arc::ptr_eq(vertices, v) && Arc::ptr_eq(triangles, t),
        _ => old == new,
    }
}

fn around(points: impl IntoIterator<Item = [f32; 3]>) -> Bounds<3> {
    points
        .into_iter()
        .fold(empty_bounds(), |[min, max], point| {
            [0, 1].map(|end| {
                [0, 1, 2].map(|axis| {
                    if end == 0 {
                        min[axis].min(point[axis])
                    } else {
                        max[axis].max(point[axis])
                    }
                })
            })
        })
}

/// The box around a posed box, with a margin for the slab test's rounding.
fn posed_box(pose: &Pose, [min, max]: Bounds<3>) -> Bounds<3> {
    if min[0] > max[0] {
        return empty_bounds();
    }
    let (middle, half) = (
        (widen3(min) + widen3(max)) / 2.0,
        (widen3(max) - widen3(min)) / 2.0,
    );
    let [x, y, z] = pose.axes.cols;
    let extent = x.abs() * half.x + y.abs() * half.y + z.abs() * half.z;
    crate::geometry::box_with_margin(
        pose.position + pose.axes * middle,
        extent,
        pose.position.mag() + middle.mag() + half.mag(),
    )
}
