//! Why a graphic is missed.

use crate::types::{BlockerId, NodeId};

/// A rule that keeps a pointer or a ray from hitting a node, and who is responsible.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Rejection {
    /// The node has no graphic.
    NoGraphic,
    /// The node or an ancestor is not active.
    Inactive {
        /// The one that is not.
        node: NodeId,
    },
    /// The graphic is not a raycast target.
    NotTarget,
    /// The query's layer mask leaves the graphic out.
    Layer {
        /// The graphic's layer.
        layer: u8,
    },
    /// The nearest canvas has no raycaster.
    NoRaycaster {
        /// That canvas's node.
        canvas: NodeId,
    },
    /// The pointer is on another display.
    OtherDisplay {
        /// The display that shows the node.
        display: u32,
    },
    /// The pointer is outside the screen or the camera's viewport, or is not finite.
    OutsideViewport,
    /// The node is scaled to nothing along an axis, or is seen edge-on in an overlay.
    Collapsed {
        /// The node or ancestor whose transform did it.
        node: NodeId,
    },
    /// The node's size is negative, or its padded rect has no area.
    EmptyRect,
    /// The ray runs along the node's plane, or does not meet the cylinder of its curved canvas.
    MissesPlane,
    /// The pointer is outside the padded rect.
    OutsideRect {
        /// The pointer in the node's space.
        local: [f32; 2],
    },
    /// The pointer is inside the padded rect but outside the shape.
    OutsideShape {
        /// The pointer in the node's space.
        local: [f32; 2],
    },
    /// The pointer is outside a clip, or inside an inverted one.
    Clipped {
        /// The node that has the clip.
        node: NodeId,
    },
    /// A mask's rect, shape or image leaves the pointer out.
    Masked {
        /// The node that has the mask.
        node: NodeId,
    },
    /// A group does not block raycasts.
    Group {
        /// The node that has the group.
        node: NodeId,
    },
    /// The image is too transparent there.
    Alpha {
        /// From 0 to 1.
        alpha: f32,
        /// The least alpha that is hit.
        threshold: f32,
    },
    /// The pointer sees the graphic's back.
    Reversed,
    /// The point is before the near plane or past the far one. For a ray, it is behind the origin
    /// or past the maximum distance.
    OutOfRange {
        /// From the near plane, or a ray's origin; negative before it.
        distance: f32,
    },
    /// A blocker is in the way.
    Blocked {
        /// The nearest one that the canvas listens to.
        blocker: BlockerId,
        /// How far along the ray it is.
        distance: f32,
    },
    /// The host's own physics is in the way.
    HostBlocked {
        /// The pointer's [`blocked_at`](crate::Pointer::blocked_at).
        distance: f32,
    },
    /// A host's filter said no.
    Filtered {
        /// The node that has the filter.
        node: NodeId,
    },
    /// The node is on an overlay, which has no place in the world for a ray to meet.
    NotInWorld {
        /// The overlay's root.
        root: NodeId,
    },
    /// The ray is not finite, has no direction, or starts 1e30 or more from the world's origin.
    InvalidRay,
    /// The ray crosses the node's curved canvas twice, and hits it at the nearer crossing.
    NearerCrossing {
        /// The top graphic there.
        node: NodeId,
    },
}
