//! The description of a node.

use std::fmt;
use std::sync::Arc;

use super::error::{Error, finite};
use super::{Canvas, Clip, Graphic, Hit, Transform};

/// A rect in a tree of transforms, and the parts that make it hittable or rule its descendants.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Node {
    /// `false` removes the node and its descendants from every query.
    pub active: bool,
    /// Where the node lies in its parent's space.
    pub transform: Transform,
    /// The node's rect spans `-pivot * size` to `(1 - pivot) * size` in its own space.
    pub size: [f32; 2],
    /// A fraction of `size`.
    pub pivot: [f32; 2],
    /// The host's own value, returned in every [`Hit`].
    pub user: u64,
    /// Prepares a container for moving. One with 64 descendants or more does that by itself on its
    /// first move, in one pass over them; this pays for the pass when the node is added. It changes
    /// answers by rounding only.
    pub scrolls: bool,
    /// Makes the node hittable.
    pub graphic: Option<Graphic>,
    /// Limits hits on the node and its descendants to a shape, or to the outside of one.
    pub clip: Option<Clip>,
    /// Limits hits on the node and its descendants to its rect and, if it has a graphic that is a
    /// raycast target, to that graphic's shape and image.
    pub mask: bool,
    /// Switches the node and its descendants together.
    pub group: Option<Group>,
    /// A root without one acts as a default overlay.
    pub canvas: Option<Canvas>,
    /// The host's own test for the node and all its descendants.
    pub filter: Option<Filter>,
}

impl Default for Node {
    fn default() -> Self {
        Self::new([0.0; 2], [0.0; 2])
    }
}

impl Node {
    /// An active node with its min corner at `position`. It needs a [`Graphic`] to be hit.
    #[inline]
    pub fn new(position: [f32; 2], size: [f32; 2]) -> Self {
        Self {
            active: true,
            transform: Transform::at(position),
            size,
            pivot: [0.0; 2],
            user: 0,
            scrolls: false,
            graphic: None,
            clip: None,
            mask: false,
            group: None,
            canvas: None,
            filter: None,
        }
    }

    builders! {
        with_active: active bool,
        with_transform: transform Transform,
        with_pivot: pivot [f32; 2],
        with_user: user u64,
        with_scrolls: scrolls bool,
        with_graphic: graphic Graphic,
        with_clip: clip Clip,
        with_mask: mask bool,
        with_group: group Group,
        with_canvas: canvas Canvas,
        with_filter: filter Filter,
    }

    #[inline(always)]
    pub(crate) fn validate_parts(&self) -> Result<(), Error> {
        finite("size", &self.size)?;
        finite("pivot", &self.pivot)?;
        if let Some(graphic) = &self.graphic {
            graphic.validate()?;
        }
        if let Some(clip) = &self.clip {
            clip.validate()?;
        }
        match &self.canvas {
            Some(canvas) => canvas.validate(),
            None => Ok(()),
        }
    }
}

/// Switches for a whole subtree, as on uGUI's `CanvasGroup`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Group {
    /// `false` lets pointers through the subtree.
    pub blocks_raycasts: bool,
    /// `false` disables the subtree's selectables. Hit tests ignore it.
    pub interactable: bool,
    /// Groups above this one do not count.
    pub ignore_parent_groups: bool,
}

impl Default for Group {
    fn default() -> Self {
        Self::new()
    }
}

impl Group {
    /// A group that changes nothing.
    pub const fn new() -> Self {
        Self {
            blocks_raycasts: true,
            interactable: true,
            ignore_parent_groups: false,
        }
    }

    builders! {
        with_blocks_raycasts: blocks_raycasts bool,
        with_interactable: interactable bool,
        with_ignore_parent_groups: ignore_parent_groups bool,
    }
}

/// A host's test that can veto hits.
///
/// It must be a pure function of its [`Candidate`] during a query: which candidates it sees, how
/// often and on which thread is not specified. Two filters are equal when one is a clone of the
/// other.
#[derive(Clone)]
pub struct Filter(Arc<dyn Fn(&Candidate) -> bool + Send + Sync>);

/// What a [`Filter`] is asked about.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Candidate {
    /// The hit on the filter's node or on one of its descendants.
    pub hit: Hit,
    /// The pointer in screen pixels; `None` for a world-space ray.
    pub at: Option<[f32; 2]>,
    /// The pointer in the space of the filter's node; `None` if it does not meet that node's plane.
    pub local: Option<[f32; 2]>,
}

impl Filter {
    /// `accepts` returns `false` to let the pointer through.
    pub fn new(accepts: impl Fn(&Candidate) -> bool + Send + Sync + 'static) -> Self {
        Self(Arc::new(accepts))
    }

    pub(crate) fn accepts(&self, candidate: &Candidate) -> bool {
        (self.0)(candidate)
    }
}

impl PartialEq for Filter {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl fmt::Debug for Filter {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Filter")
    }
}
