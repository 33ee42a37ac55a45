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
    /// Which of its canvas's cameras it is seen through.
    pub(crate) through: u8,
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
#[derive(Clone, Debug, Default)]
pub struct Hits {
    pub(crate) hits: Vec<Hit>,
    /// Where each pointer's list ends in `hits`.
    pub(crate) ends: Vec<usize>,
    /// A batch on threads leaves its answers in these, as many to each but the last. Joining them
    /// would take as long as the threads have saved.
    shares: Vec<Hits>,
    /// The number of pointers answered in `shares`.
    shared: usize,
}

impl PartialEq for Hits {
    fn eq(&self, other: &Self) -> bool {
        self.iter().eq(other.iter())
    }
}

impl Hits {
    /// No answers yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// The number of pointers answered.
    pub fn len(&self) -> usize {
        self.ends.len() + self.shared
    }

    /// Whether no pointer was asked about.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The hits of one pointer; empty past the end of the batch.
    #[inline]
    pub fn get(&self, pointer: usize) -> &[Hit] {
        let Some(&end) = self.ends.get(pointer) else {
            return self.get_shared(pointer);
        };
        &self.hits[pointer.checked_sub(1).map_or(0, |before| self.ends[before])..end]
    }

    fn get_shared(&self, pointer: usize) -> &[Hit] {
        if pointer >= self.shared {
            return &[];
        }
        let share = self.shares[0].len();
        self.shares[pointer / share].get(pointer % share)
    }

    /// The hits of each pointer in turn.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = &[Hit]> {
        (0..self.len()).map(|pointer| self.get(pointer))
    }

    pub(crate) fn clear(&mut self) {
        self.hits.clear();
        self.ends.clear();
        self.shared = 0;
    }

    /// Room for the answers to `len` pointers, with `share` in each part. It must be empty.
    #[cfg(feature = "rayon")]
    pub(crate) fn split(&mut self, len: usize, share: usize) -> &mut [Self] {
        let count = len.div_ceil(share);
        self.shared = len;
        self.shares
            .resize_with(count.max(self.shares.len()), Self::new);
        self.shares.iter_mut().for_each(Self::clear);
        &mut self.shares[..count]
    }

    /// Closes the current pointer's list.
    #[inline]
    pub(crate) fn end_list(&mut self) {
        self.ends.push(self.hits.len());
    }
}
