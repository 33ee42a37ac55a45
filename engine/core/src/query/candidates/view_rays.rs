//! A group of pointers or rays, as the passes take it.

use crate::geometry::{ProjectedPointer, UnitRay, lesser};
use crate::query::GROUP;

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
}
