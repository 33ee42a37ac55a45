//! The rays that a group of pointers make through a camera.

use super::planes::{Rays, WIDTH};
use crate::geometry::{PackedCamera, ProjectedPointer, UnitRay, lesser};
use crate::query::GROUP;
use crate::types::{Pointer, Pointers};

/// A pointer as the overlays or one camera see it, or a world-space ray.
#[derive(Clone, Copy)]
pub(in crate::query) struct ViewRay {
    pub(in crate::query) projected: ProjectedPointer,
    /// Which of the group's pointers it is.
    pub(in crate::query) pointer: u8,
}

impl ViewRay {
    #[inline(always)]
    pub(in crate::query) fn ray(&self) -> &UnitRay {
        self.projected
            .ray
            .as_ref()
            .expect("only overlays have no ray")
    }

    /// No hit is farther than this.
    #[inline(always)]
    pub(in crate::query) fn limit(&self) -> f32 {
        lesser(self.projected.blocked_at, self.ray().max_distance)
    }

    /// Those of a group that have a ray.
    pub(in crate::query) fn of_group(
        group: impl Iterator<Item = Option<ProjectedPointer>>,
    ) -> impl Iterator<Item = Self> {
        (0..GROUP as u8)
            .zip(group)
            .filter_map(|(pointer, it)| it.map(|projected| Self { projected, pointer }))
    }

    /// Appends the rays of the pointers that a camera sees, and whose bits are set in `wanted`.
    pub(super) fn through(
        camera: &PackedCamera,
        pointers: Pointers<'_>,
        wanted: u64,
        out: &mut Vec<Self>,
    ) {
        let mut seen = [0; GROUP + 1];
        let mut len = 0;
        for (nth, pointer) in pointers.iter().enumerate() {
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
                    out.push(Self { projected, pointer });
                }
            }
        }
    }
}
