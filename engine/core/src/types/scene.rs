//! Settings and reports of a whole scene.

use super::NodeId;

/// How hits of different root canvases are merged when their camera depth, layer and order tie.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Ordering {
    /// The smallest distance first, as in current uGUI.
    #[default]
    Nearest,
    /// The highest graphic depth first, then the smallest distance, as in older uGUI.
    Depth,
}

/// Which way +y points on the screen. Hit tests ignore it; navigation and pictures need it to know
/// which way is up.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum YAxis {
    /// The origin is at the top.
    #[default]
    Down,
    /// The origin is at the bottom.
    Up,
}

/// What the latest commit that changed anything took in, for systems that mirror a scene.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Changes {
    /// How many commits have changed anything. A mirror that finds it more than 1 ahead has missed
    /// some changes.
    pub revision: u64,
    /// Whether any node was removed.
    pub removed: bool,
    /// The tops of the subtrees that were added, reordered or reparented, or had `active` or
    /// `group` changed.
    pub switched: Vec<NodeId>,
}

/// A place in the tree. Later siblings are drawn above earlier ones, and all above their parent.
///
/// A [`NodeId`] converts to [`LastIn`](Self::LastIn), and `None` to [`Root`](Self::Root).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Place {
    /// After the last root.
    Root,
    /// Before this node's first child.
    FirstIn(NodeId),
    /// After this node's last child.
    LastIn(NodeId),
    /// Just before this sibling.
    Before(NodeId),
    /// Just after this sibling.
    After(NodeId),
}

impl From<NodeId> for Place {
    #[inline]
    fn from(parent: NodeId) -> Self {
        Self::LastIn(parent)
    }
}

impl From<Option<NodeId>> for Place {
    #[inline]
    fn from(parent: Option<NodeId>) -> Self {
        parent.map_or(Self::Root, Self::LastIn)
    }
}
