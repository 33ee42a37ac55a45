//! Committed state, and where its nodes lie.

mod stored;

pub use stored::{PackedScene, Snapshot};

use ultraviolet::DVec2;

use crate::geometry::{
    DRect, PackedCamera, PlaneHit, ProjectedPointer, narrow2, narrow3, ordered_bits, widen2, widen3,
};
use crate::grid::GridCache;
use crate::packed::{Item, Packed, Space, flag};
use crate::simd::SimdLevel;
use crate::types::{CameraId, Hit, NONE, NodeId, Pointer, Ray};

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

    /// The same view, in which each canvas that `camera` shows is placed as that camera sees it.
    /// It matters to [`plane`](Self::plane), [`screen_point`](Self::screen_point) and the local
    /// points of a canvas with several cameras. Queries answer as before.
    #[must_use]
    pub fn through(&self, camera: CameraId) -> Self {
        let index = self.find_camera(camera).map_or(NONE, |it| it.index);
        Self::new(self.packed.through(index), self.grids)
    }

    /// The camera that a pointer sees a node through; `None` on an overlay, or if the handle is
    /// stale. Of several, it is the one that [`through`](Self::through) has picked, or else the one
    /// whose viewport is nearest, then one that puts the pointer in the node's rect, then the
    /// highest.
    pub fn camera_for(&self, node: NodeId, pointer: impl Into<Pointer>) -> Option<CameraId> {
        let camera = self.pick_camera(node, &pointer.into())?;
        Some(CameraId::new(camera.index, camera.generation))
    }

    fn pick_camera(&self, node: NodeId, pointer: &Pointer) -> Option<&'a PackedCamera> {
        let (packed, (_, space)) = (&self.packed, self.find(node)?);
        if !space.is_shared() || packed.picked_camera(space).is_some() {
            return packed.camera_of(space);
        }
        let shortfall = |camera: &&PackedCamera| {
            let local = self.local_through(node, Some(camera), pointer);
            let rect = packed.rects().get(node.index()).zip(local);
            (
                camera.display != pointer.display,
                camera
                    .viewport
                    .widened()
                    .gap(widen2(pointer.at.into()))
                    .mag_sq()
                    .to_bits(),
                !rect.is_some_and(|(rect, local)| rect.contains(widen2(local.into()))),
                !ordered_bits(camera.depth),
            )
        };
        let cameras = space.cameras.iter();
        let cameras = cameras.filter_map(|&index| packed.cameras().get(index as usize));
        cameras.min_by_key(shortfall)
    }

    /// Builds the indexes for batches now, rather than when batches have done enough work to pay
    /// for them. They make queries several times faster. Commits keep the tile grid up to date
    /// while enough pointers ask, and drop it otherwise. It returns at once if another thread is
    /// building.
    pub fn build_grid(&self) {
        self.grids.build(SimdLevel::best(), &self.packed);
    }

    /// Where a node lies, active or not. `None` if the handle is stale. On a curved canvas, it is
    /// the plane that touches the node at its pivot. A billboard faces its first camera.
    pub fn plane(&self, node: NodeId) -> Option<Plane> {
        self.plane_at(node, [0.0; 2])
    }

    /// As [`plane`](Self::plane), but on a curved canvas it touches the node at `local`, so that
    /// [`Plane::point`] is right for that point.
    pub fn plane_at(&self, node: NodeId, local: [f32; 2]) -> Option<Plane> {
        let (item, space) = self.find(node)?;
        let affine = self.packed.to_surface(node.index() as u32, item, space);
        let camera = self.packed.camera_of(space);
        let surface = self.packed.top_surface(space).facing(camera);
        let plane = surface.plane_at(affine.point(widen2(local.into())));

        let side = match (
            self.is_collapsed(item, space),
            item.is_reversed() != self.packed.is_flipped(space),
        ) {
            (true, _) => 0.0,
            (false, true) => 1.0,
            (false, false) => -1.0,
        };
        Some(Plane {
            origin: narrow3(plane.origin + plane.vector(affine.origin)),
            x_axis: narrow3(plane.vector(affine.axes.x)),
            y_axis: narrow3(plane.vector(affine.axes.y)),
            normal: narrow3(plane.normal * side),
        })
    }

    /// Where a pointer meets a node's plane, in the node's space, however far from its rect,
    /// viewport or display. This is what a drag needs. `None` if the handle is stale or the pointer
    /// misses the plane, as beyond its horizon.
    ///
    /// Of two crossings of a curved canvas, it takes the one on a side that the node is hit from,
    /// and then the one that is nearer to its rect. Of several cameras, it takes
    /// [`camera_for`](Self::camera_for).
    pub fn local_point(&self, node: NodeId, pointer: impl Into<Pointer>) -> Option<[f32; 2]> {
        let pointer = pointer.into();
        self.local_through(node, self.pick_camera(node, &pointer), &pointer)
    }

    fn local_through(
        &self,
        node: NodeId,
        camera: Option<&PackedCamera>,
        pointer: &Pointer,
    ) -> Option<[f32; 2]> {
        let (item, space) = self.find(node)?;
        if !pointer.is_finite() || item.has(flag::COLLAPSED) {
            return None;
        }
        let projected = match camera {
            Some(camera) => camera.project_pointer(pointer)?,
            None => ProjectedPointer::flat(pointer),
        };
        let plane_hit = self.meet(node, item, space, &projected)?;
        let is_past_horizon =
            camera.is_some_and(|camera| camera.is_behind_eye(&projected, plane_hit.distance));
        (!is_past_horizon).then(|| self.local(node, item, plane_hit.point))
    }

    /// As [`local_point`](Self::local_point), for a world-space ray of any length. `None` if the
    /// node's plane is behind the ray's origin.
    pub fn ray_local_point(&self, node: NodeId, ray: Ray) -> Option<[f32; 2]> {
        let (item, space) = self.find(node)?;
        let plane_hit = self.meet(node, item, space, &ProjectedPointer::of_ray(&ray)?)?;
        let is_met = plane_hit.distance >= 0.0 && !item.has(flag::COLLAPSED);
        is_met.then(|| self.local(node, item, plane_hit.point))
    }

    /// The point of a node's space that is nearest to a point of the world, however far from its
    /// rect. `None` if the handle is stale, the node is collapsed or the point is not finite.
    pub fn nearest_local_point(&self, node: NodeId, point: [f32; 3]) -> Option<[f32; 2]> {
        let (item, space) = self.find(node)?;
        let nearest = self.packed.descend(
            space,
            |top| {
                top.surface
                    .facing(self.packed.camera_of(top))
                    .nearest(widen3(point))
            },
            |nested, above| Some(nested.surface.map.to_local(above)),
        )?;
        let is_found = nearest.mag_sq().is_finite() && !self.is_collapsed(item, space);
        is_found.then(|| self.local(node, item, nearest))
    }

    fn local(&self, node: NodeId, item: &Item, point: DVec2) -> [f32; 2] {
        narrow2(self.packed.local_point(node.index() as u32, item, point)).into()
    }

    /// Whether a node spans no plane of its surface.
    fn is_collapsed(&self, item: &Item, space: &Space) -> bool {
        item.has(flag::COLLAPSED) || self.packed.nesting(space).any(|it| it.is_collapsed())
    }

    /// The crossing that a drag of a node follows.
    #[inline]
    fn meet(
        &self,
        node: NodeId,
        item: &Item,
        space: &Space,
        projected: &ProjectedPointer,
    ) -> Option<PlaneHit> {
        let first = self.packed.intersect(space, projected)?;
        if !self.packed.top_surface(space).is_curved() {
            return Some(first);
        }
        let Some(second) = self.packed.intersect(space, &projected.second_crossing()) else {
            return Some(first);
        };
        let pivot = DRect::new([0.0; 4]);
        let rect = self.packed.rects().get(node.index());
        let rect = rect.filter(|rect| !rect.is_empty()).unwrap_or(&pivot);
        let shortfall = |at: &PlaneHit| {
            let local = self.packed.local_point(node.index() as u32, item, at.point);
            (
                item.has(flag::missed_from(at.front)),
                rect.gap(local).mag_sq(),
            )
        };
        Some(if shortfall(&second) < shortfall(&first) {
            second
        } else {
            first
        })
    }

    /// The pointer that lies over a point of a node's space, whether or not that is inside the
    /// screen or viewport. `None` if the handle is stale or the point is before the camera's near
    /// plane.
    pub fn screen_point(&self, node: NodeId, local: [f32; 2]) -> Option<Pointer> {
        let (item, space) = self.find(node)?;
        let camera = self.packed.camera_of(space);
        let surface = self.packed.top_surface(space).facing(camera);
        let affine = self.packed.to_surface(node.index() as u32, item, space);
        let point = affine.point(widen2(local.into()));
        let in_world = surface.world_point(point);
        let (at, display) = match camera {
            None => (narrow2(in_world.xy()), space.display),
            Some(camera) if surface.is_on_screen() => {
                (narrow2(surface.map.point(point)), camera.display)
            }
            Some(camera) => (camera.project(in_world)?, camera.display),
        };
        Some(Pointer::new(at.into()).with_display(display))
    }

    /// A pointer's ray through a camera: from the near plane to the far one, with a unit direction.
    /// `None` if the handle is stale, or the camera's display and viewport do not hold the pointer.
    pub fn pointer_ray(&self, camera: CameraId, pointer: impl Into<Pointer>) -> Option<Ray> {
        let pointer = pointer.into();
        let camera = self.find_camera(camera).filter(|it| it.sees(&pointer))?;
        let ray = camera.project_pointer(&pointer)?.ray?;
        let endless = Ray::new(narrow3(ray.origin), narrow3(ray.direction));
        Some(endless.with_max_distance(ray.max_distance))
    }

    /// The way back: the pointer whose ray through a camera meets a point of the world, inside the
    /// viewport or not. `None` if the handle is stale or the point is before the near plane.
    pub fn project(&self, camera: CameraId, point: [f32; 3]) -> Option<Pointer> {
        let camera = self
            .find_camera(camera)
            .filter(|it| !it.viewport.is_empty())?;
        let at = camera.project(widen3(point))?;
        Some(Pointer::new(at.into()).with_display(camera.display))
    }

    fn find_camera(&self, id: CameraId) -> Option<&'a PackedCamera> {
        let camera = self.packed.cameras().get(id.index());
        camera.filter(|camera| camera.generation == id.generation())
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
    /// The camera that it is seen through, which for a ray is its canvas's first. `None` on an
    /// overlay, or if `view` does not have the node.
    pub fn camera(&self, view: &View<'_>) -> Option<CameraId> {
        let index = *view
            .find(self.node)?
            .1
            .cameras
            .get(usize::from(self.through))?;
        Some(CameraId::new(
            index,
            view.packed.cameras().get(index as usize)?.generation,
        ))
    }

    fn plane(&self, view: &View<'_>) -> Option<Plane> {
        let seen = self.camera(view).map(|camera| view.through(camera));
        seen.as_ref()
            .unwrap_or(view)
            .plane_at(self.node, self.local)
    }

    /// The point in the world, or in screen pixels on an overlay. `None` if `view` does not have
    /// the node.
    pub fn world_position(&self, view: &View<'_>) -> Option<[f32; 3]> {
        Some(self.plane(view)?.point(self.local))
    }

    /// The unit normal on the graphic's front there. `None` if `view` does not have the node.
    pub fn world_normal(&self, view: &View<'_>) -> Option<[f32; 3]> {
        Some(self.plane(view)?.normal)
    }
}
