//! What a query answers.

use super::NodeId;

/// A graphic under a pointer.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Hit {
    /// The graphic's node.
    pub node: NodeId,
    /// That node's [`Node::user`](crate::Node::user).
    pub user: u64,
    /// Along the pointer's ray from the near plane; 0 on an overlay.
    pub distance: f32,
    /// The point in the node's own space.
    pub local: [f32; 2],
    /// The graphic's [`Graphic::pass_through`](crate::Graphic::pass_through).
    pub pass_through: bool,
}

/// How much of the stack under a pointer to return, top first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Take {
    /// The top hit.
    Top,
    /// The hits down to and including the first that is not [`pass_through`](Hit::pass_through).
    ToSolid,
    /// Every hit.
    All,
}

impl Take {
    /// Whether nothing below this hit is wanted.
    #[inline(always)]
    pub(crate) fn ends_at(self, hit: &Hit) -> bool {
        self == Self::Top || (self == Self::ToSolid && !hit.pass_through)
    }

    /// How many hits of a whole stack are wanted.
    #[inline]
    pub(crate) fn count(self, stack: &[Hit]) -> usize {
        stack
            .iter()
            .position(|hit| self.ends_at(hit))
            .map_or(stack.len(), |last| last + 1)
    }
}

/// The answers to a batch: a list of hits for each pointer, top first. Reuse it, and it stops
/// allocating.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Hits {
    pub(crate) hits: Vec<Hit>,
    /// Where each pointer's list ends in `hits`.
    pub(crate) ends: Vec<usize>,
}

impl Hits {
    /// No answers yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// The number of pointers answered.
    pub fn len(&self) -> usize {
        self.ends.len()
    }

    /// Whether no pointer was asked about.
    pub fn is_empty(&self) -> bool {
        self.ends.is_empty()
    }

    /// The hits of one pointer; empty past the end of the batch.
    #[inline]
    pub fn get(&self, pointer: usize) -> &[Hit] {
        let Some(&end) = self.ends.get(pointer) else {
            return &[];
        };
        &self.hits[pointer.checked_sub(1).map_or(0, |before| self.ends[before])..end]
    }

    /// The hits of each pointer in turn.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = &[Hit]> {
        (0..self.len()).map(|pointer| self.get(pointer))
    }

    pub(crate) fn clear(&mut self) {
        self.hits.clear();
        self.ends.clear();
    }

    /// Adds the answers of the pointers that follow.
    #[cfg(feature = "rayon")]
    pub(crate) fn append(&mut self, more: &Self) {
        let base = self.hits.len();
        self.hits.extend_from_slice(&more.hits);
        self.ends.extend(more.ends.iter().map(|end| base + end));
    }

    /// Closes the current pointer's list.
    #[inline]
    pub(crate) fn end_list(&mut self) {
        self.ends.push(self.hits.len());
    }
}
