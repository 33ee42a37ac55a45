//! Hits from a host's own raycaster.

use super::{Hit, Take};

/// What a host's own raycaster has found under a pointer or along a ray: a collider, say, or a
/// gizmo.
///
/// It sorts as would a graphic of depth 0, alone on a world canvas that comes after all the
/// scene's. So it is below every overlay, and loses an exact tie. One whose distance is negative,
/// or with a number that is not finite, is left out.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct HostHit {
    /// As [`Hit::distance`]: from the camera's near plane, or from a ray's origin.
    pub distance: f32,
    /// The [`depth`](crate::Camera::depth) of the camera that it is seen through.
    pub camera_depth: f32,
    /// As on a [`Canvas`](crate::Canvas).
    pub sorting_layer: i32,
    /// As on a [`Canvas`](crate::Canvas).
    pub sorting_order: i32,
    /// As on a [`Graphic`](crate::Graphic).
    pub pass_through: bool,
}

impl HostHit {
    /// A solid hit whose camera depth, sorting layer and sorting order are 0.
    pub const fn new(distance: f32) -> Self {
        Self {
            distance,
            camera_depth: 0.0,
            sorting_layer: 0,
            sorting_order: 0,
            pass_through: false,
        }
    }

    builders! {
        with_camera_depth: camera_depth f32,
        with_sorting_layer: sorting_layer i32,
        with_sorting_order: sorting_order i32,
        with_pass_through: pass_through bool,
    }

    pub(crate) fn counts(&self) -> bool {
        (0.0..f32::INFINITY).contains(&self.distance) && self.camera_depth.is_finite()
    }
}

/// One place in an order of the scene's hits and a host's.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Merged {
    /// A graphic of the scene.
    Graphic(Hit),
    /// The [`HostHit`] at this index of those given.
    Host(usize),
}

impl Merged {
    /// Whether `take` wants nothing below this.
    pub(crate) fn ends(&self, take: Take, host: &[HostHit]) -> bool {
        match *self {
            Self::Graphic(hit) => take.ends_at(&hit),
            Self::Host(index) => {
                take == Take::Top || (take == Take::ToSolid && !host[index].pass_through)
            }
        }
    }
}
