//! What the host feeds in.

use hitlane::{NodeId, Pointer};

use crate::Direction;
use crate::macros::named_enum;

/// Names a pointer. Mice and fingers are numbered apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum PointerId {
    /// Anything that hovers. It is present from its first input until it [leaves](Input::Leave).
    Mouse(u32),
    /// It is present from [`Input::Down`] to [`Input::Up`], and all its presses count as the left button. Taps are
    /// counted for each number, so give a new finger the lowest one that is free.
    Finger(u32),
}

named_enum! {
    /// A mouse button.
    #[derive(Default)]
    #[non_exhaustive]
    Button {
        /// The only one that presses and activates selectables.
        #[default]
        Left = "left",
        /// The right button.
        Right = "right",
        /// The middle button.
        Middle = "middle",
    }
}

/// One thing that the player or the host did. A frame takes any number.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant's line covers its fields")]
pub enum Input {
    /// `pointer` is now `at` a place.
    Move { pointer: PointerId, at: Pointer },
    /// A button or finger was pressed. If it was held already, that press is cancelled first.
    Down {
        pointer: PointerId,
        at: Pointer,
        button: Button,
    },
    /// A button or finger was released.
    Up {
        pointer: PointerId,
        at: Pointer,
        button: Button,
    },
    /// A mouse's wheel turned by `delta`, in the host's own unit.
    Scroll {
        pointer: PointerId,
        at: Pointer,
        delta: [f32; 2],
    },
    /// A mouse left the window, and hovers nothing until its next input. Held buttons stay held. For a finger this is
    /// `PointerCancel`.
    Leave { pointer: PointerId },
    /// The system took the pointer away. Its presses end with no click and no drop, and a finger is gone.
    PointerCancel { pointer: PointerId },
    /// From the start of the frame, the pointer acts as if `node` were its top hit. That ends with `None`, when its
    /// last held button is let go, or when the node is deactivated or removed.
    Capture {
        pointer: PointerId,
        node: Option<NodeId>,
    },
    /// Selects a node, or nothing, at the start of the frame. A removed node is ignored.
    Select(Option<NodeId>),
    /// One step in a direction.
    Navigate(Direction),
    /// The direction that is held from now on. A new one steps at once and then repeats; the same one again changes
    /// nothing, so a stick's state can be pushed in every frame.
    Hold(Option<Direction>),
    /// The submit key.
    Submit,
    /// The cancel key.
    Cancel,
}
