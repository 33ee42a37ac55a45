//! Committed state, and where its nodes lie.

mod stored;

pub use stored::{PackedScene, Snapshot};

use crate::geometry::{narrow2, narrow3, widen2, widen3};
use crate::grid::GridCache;
use crate::packed::{Item, Packed, Space, flag};
use crate::simd::SimdLevel;
use crate::types::{Hit, NodeId, Pointer};

/// A committed scene, to ask with a [`Query`](crate::Query) from any number of threads.
///
/// It borrows its scene, so the scene cannot be edited while a view of it is in use.
#[derive(Clone)]
pub struct View<'a> {
    pub(crate) packed: Packed<'a>,
    pub(crate) grids: &'a GridCache,
}

/// Where a node's own space lies in the world. For a node on an overlay, the world is screen
/// pixels.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Plane {
    /// The node's pivot.
    pub origin: [f32; 3],
    /// One unit along the node's x.
    pub x_axis: [f32; 3],
    /// One unit along the node's y.
    pub y_axis: [f32; 3],
    /// Of unit length, on the node's front; zero if the node is collapsed.
    pub normal: [f32; 3],
}

impl Plane {
    /// A point of the node's space, in the world.
    pub fn point(&self, [x, y]: [f32; 2]) -> [f32; 3] {
        narrow3(
            widen3(self.origin)
                + widen3(self.x_axis) * f64::from(x)
                + widen3(self.y_axis) * f64::from(y),
        )
    }
}

impl<'a> View<'a> {
    #[inline]
    pub(crate) fn new(packed: Packed<'a>, grids: &'a GridCache) -> Self {
        Self { packed, grids }
    }

    /// The size of each display in pixels.
    pub fn displays(&self) -> &[[f32; 2]] {
        self.packed.displays
    }

    /// Builds the indexes for batches now, rather than when batches have done enough work to pay
    /// for them. They make queries several times faster. Commits keep the tile grid up to date
    /// while enough pointers ask, and drop it otherwise. It returns at once if another thread is
    /// building.
    pub fn build_grid(&self) {
        self.grids.build(SimdLevel::best(), &self.packed);
    }

    /// Where a node lies, active or not. `None` if the handle is stale.
    pub fn plane(&self, node: NodeId) -> Option<Plane> {
        let (item, space) = self.find(node)?;
        let plane = &space.surface.plane;
        let side = match (item.has(flag::COLLAPSED), item.is_reversed()) {
            (true, _) => 0.0,
            (false, true) => 1.0,
            (false, false) => -1.0,
        };
        Some(Plane {
            origin: narrow3(plane.origin + plane.vector(widen2(item.affine.origin))),
            x_axis: narrow3(plane.vector(widen2(item.affine.x))),
            y_axis: narrow3(plane.vector(widen2(item.affine.y))),
            normal: narrow3(plane.normal * side),
        })
    }

    /// Where a pointer meets a node's plane, in the node's space, however far from its rect,
    /// viewport or display. This is what a drag needs. `None` if the handle is stale or the pointer
    /// misses the plane, as beyond its horizon.
    pub fn local_point(&self, node: NodeId, pointer: impl Into<Pointer>) -> Option<[f32; 2]> {
        let (item, space) = self.find(node)?;
        let pointer = pointer.into();
        if !pointer.is_finite() || item.has(flag::COLLAPSED) {
            return None;
        }
        let projected = self.packed.project_pointer(space, &pointer)?;
        let plane_hit = space.surface.intersect(&projected)?;
        let camera = self.packed.cameras().get(space.camera as usize);
        let is_past_horizon =
            camera.is_some_and(|camera| camera.is_behind_eye(&projected, plane_hit.distance));
        (!is_past_horizon).then(|| item.local_point(plane_hit.point).into())
    }

    /// The pointer that lies over a point of a node's space, whether or not that is inside the
    /// screen or viewport. `None` if the handle is stale or the point is before the camera's near
    /// plane.
    pub fn screen_point(&self, node: NodeId, local: [f32; 2]) -> Option<Pointer> {
        let (item, space) = self.find(node)?;
        let surface = &space.surface;
        let point = widen2(item.affine.point(local.into()));
        let in_world = surface.plane.origin + surface.plane.vector(point);
        let (at, display) = match self.packed.cameras().get(space.camera as usize) {
            None => (narrow2(in_world.xy()), space.display),
            Some(camera) if surface.is_on_screen() => {
                (narrow2(surface.pixel_over(point)), camera.display)
            }
            Some(camera) => (camera.project(in_world)?, camera.display),
        };
        Some(Pointer::new(at.into()).with_display(display))
    }

    /// A number that rises along tree order, to compare nodes of this view by. `None` if the handle
    /// is stale.
    pub fn tree_order(&self, node: NodeId) -> Option<u64> {
        self.find(node).map(|(item, _)| u64::from(item.label()))
    }

    pub(crate) fn find(&self, node: NodeId) -> Option<(&'a Item, &'a Space)> {
        let item = self.packed.items.get(node.index());
        let item =
            item.filter(|item| item.generation == node.generation() && item.generation != 0)?;
        Some((item, self.packed.spaces.get(item.space as usize)?))
    }
}

impl std::fmt::Debug for View<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("View")
            .field("displays", &self.displays())
            .finish_non_exhaustive()
    }
}

impl Hit {
    /// The point in the world, or in screen pixels on an overlay. `None` if `view` does not have
    /// the node.
    pub fn world_position(&self, view: &View<'_>) -> Option<[f32; 3]> {
        Some(view.plane(self.node)?.point(self.local))
    }

    /// The unit normal on the graphic's front. `None` if `view` does not have the node.
    pub fn world_normal(&self, view: &View<'_>) -> Option<[f32; 3]> {
        Some(view.plane(self.node)?.normal)
    }
}
