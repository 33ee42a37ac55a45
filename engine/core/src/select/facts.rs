//! What a search needs to know of a scene. Nodes are named by their indexes.

use ultraviolet::DVec2;

use super::site::Site;
use crate::figure::Figure;
use crate::types::{Hit, Pointer, Take};

pub(crate) trait Facts<'a> {
    /// `None` unless the node has a graphic that is switched on.
    fn graphic(&self, node: u32) -> Option<GraphicFacts<'a>>;

    /// Makes the `nth` of a node's cameras the one that sites are seen through, and returns a
    /// number for it. `None` if there are no more; a node without a camera has one, numbered
    /// `NONE`.
    fn look_through(&mut self, node: u32, nth: usize) -> Option<u32>;

    /// `None` if the node is collapsed.
    fn site(&self, node: u32) -> Option<Site<'a>>;

    /// Appends a number for each clip and mask that limits a node's graphic, from the innermost
    /// out.
    fn clips(&self, node: u32, out: &mut Vec<u32>);

    fn clip(&self, clip: u32) -> Option<ClipFacts<'a>>;

    /// Whether the image of a node's graphic is opaque enough at a point that its shape holds. With
    /// `mask`, it is that of the node's mask.
    fn is_opaque(&self, node: u32, mask: Option<u32>, local: DVec2) -> bool;

    /// The hits under a pointer that is `like` another but for its position.
    fn hits(&mut self, at: DVec2, like: &Pointer, take: Take) -> &[Hit];

    /// Whether one hit would sort above another, if there were no more.
    fn is_above(&self, upper: &Hit, lower: &Hit) -> bool;
}

#[derive(Clone, Copy)]
pub(crate) struct GraphicFacts<'a> {
    pub(crate) figure: Figure<'a>,
    /// A hit on it, with no distance or point yet.
    pub(crate) hit: Hit,
    pub(crate) is_filtered: bool,
    /// The blocker channels that it listens to; 0 if the scene has no blockers.
    pub(crate) listens: u64,
    /// Whether it is mirrored; `None` if it is hit from both sides.
    pub(crate) one_sided: Option<bool>,
}

#[derive(Clone, Copy)]
pub(crate) struct ClipFacts<'a> {
    pub(crate) figure: Figure<'a>,
    pub(crate) node: u32,
    pub(crate) is_inverted: bool,
}
