//! What the host gets back.

use hitlane::NodeId;

use crate::{Button, Direction, EventKind, PointerId, State};

/// Something that happened to a node. A field that does not apply to the kind is `None`, 0 or `false`.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Event {
    /// What happened.
    pub kind: EventKind,
    /// Whom it happened to. The node was in the scene when the frame ran.
    pub node: NodeId,
    /// The pointer that caused it. `display`, `position`, `delta` and `local` go with this.
    pub pointer: Option<PointerId>,
    /// The button of the press that it belongs to.
    pub button: Option<Button>,
    /// The display that the pointer is on.
    pub display: u32,
    /// The pointer in screen pixels.
    pub position: [f32; 2],
    /// How far the pointer has just moved; for `Scroll`, how far the wheel turned.
    pub delta: [f32; 2],
    /// The pointer in the node's own space, even outside its rect. `None` if it does not meet the node's plane.
    pub local: Option<[f32; 2]>,
    /// 1 for the events of a single press, 2 for those of the second in a double click, and so on.
    pub count: u32,
    /// For `Move`, where to.
    pub direction: Option<Direction>,
    /// For `State`, the new state; for `Transition`, the one to draw.
    pub state: Option<State>,
    /// For `Transition`, that it should not fade.
    pub instant: bool,
    /// For `Drop`, the dragged node; for `ScrollTo`, the node whose clip or mask hides this one.
    pub related: Option<NodeId>,
}

impl Event {
    #[inline]
    pub(crate) fn new(kind: EventKind, node: NodeId) -> Self {
        Self {
            kind,
            node,
            pointer: None,
            button: None,
            display: 0,
            position: [0.0; 2],
            delta: [0.0; 2],
            local: None,
            count: 0,
            direction: None,
            state: None,
            instant: false,
            related: None,
        }
    }
}
