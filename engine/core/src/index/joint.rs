//! Walking trees for many points at once.
//!
//! One point's walk is a chain of loads that each wait for the last, and ends every level on a branch that cannot be
//! guessed. Here a level is one long list of blocks, each with the point that reached it, so neither holds the CPU up.

use fearless_simd::Simd;
use ultraviolet::Vec2;

use super::walk::TALLEST;
use super::{LANES, Root, Trees};
use crate::simd::boxes::{Probe, Touching};

/// Blocks or items, each with the walk that reached it.
#[derive(Clone, Default)]
struct Level {
    reached: Vec<u32>,
    walks: Vec<u8>,
    len: usize,
}

impl Level {
    fn make_room(&mut self, room: usize) {
        if self.reached.len() < room {
            self.reached.resize(room.next_power_of_two().max(4096), 0);
            self.walks.resize(self.reached.len(), 0);
        }
    }
}

/// The memory for a joint walk.
#[derive(Clone, Default)]
pub(crate) struct JointWalk {
    parents: Level,
    children: Level,
}

impl JointWalk {
    /// The most walks that go together.
    pub(crate) const WALKS: usize = 64;

    /// The items whose boxes hold each walk's point, and the walk of each. `None` if a level has more than
    /// `most_blocks` blocks.
    #[inline(always)]
    pub(crate) fn find<S: Simd>(
        &mut self,
        simd: S,
        trees: Trees<'_, 2>,
        walks: &[(Root, Vec2)],
        most_blocks: usize,
    ) -> Option<(&[u32], &[u8])> {
        let Self { parents, children } = self;
        parents.len = 0;
        let (mut leaves, tallest) = (
            0,
            walks.iter().map(|(root, _)| root.height).max().unwrap_or(0),
        );
        for height in (1..=tallest.min(TALLEST)).rev() {
            // A shorter tree joins in at the level of its root.
            parents.make_room(parents.len + walks.len());
            for (walk, (root, _)) in walks.iter().enumerate() {
                (parents.reached[parents.len], parents.walks[parents.len]) =
                    (root.block, walk as u8);
                parents.len += usize::from(root.height == height);
            }
            if parents.len > most_blocks {
                return None;
            }
            children.make_room(parents.len * LANES);
            let (reached, owners, mut len) =
                (&mut children.reached[..], &mut children.walks[..], 0);
            for (&parent, &walk) in parents.reached[..parents.len].iter().zip(&parents.walks) {
                if let Some(block) = trees.blocks.get(parent as usize) {
                    *owners[len..].first_chunk_mut()? = [walk; LANES];
                    let probe = Touching::point(simd, walks[usize::from(walk)].1);
                    len += probe.gather(block, reached[len..].first_chunk_mut()?);
                }
            }
            (leaves, children.len) = (parents.len, len);
            std::mem::swap(parents, children);
        }
        trees.count_leaves(leaves, walks.len());
        Some((
            &parents.reached[..parents.len],
            &parents.walks[..parents.len],
        ))
    }
}
