//! The invariants of a forest, for tests and fuzzers.

use super::forest::{Entry, Forest};
use super::{LANES, Root, empty_bounds, is_empty};
use crate::pack::ensure;
use crate::scene::tree::NONE;

impl<const D: usize> Forest<D> {
    pub(crate) fn tree_of(&self, item: u32) -> Option<u32> {
        let place = self
            .places
            .get(item as usize)
            .filter(|&&place| place != NONE)?;
        Some(self.links[*place as usize / LANES].tree)
    }

    /// Returns the number of items.
    pub(crate) fn check(&self, entry: impl Fn(u32) -> Entry<D>) -> Result<usize, String> {
        ensure!(self.is_settled(), "a forest has work left");
        let (mut blocks, mut items) = (0, 0);
        for (number, tree) in (0..).zip(&self.trees) {
            let before = items;
            let mut open: Vec<_> = (tree.root.height > 0)
                .then_some((tree.root, NONE))
                .into_iter()
                .collect();
            while let Some((Root { block, height }, above)) = open.pop() {
                let (at, links) = (block as usize, self.links[block as usize]);
                ensure!(
                    links.above == above && links.tree == number && links.used != 0,
                    "block {block} is mislinked"
                );
                blocks += 1;
                for lane in 0..LANES {
                    let (child, place) =
                        (self.blocks[at].children[lane], (at * LANES + lane) as u32);
                    let bounds = if links.used >> lane & 1 == 0 {
                        empty_bounds()
                    } else if height > 1 {
                        open.push((
                            Root {
                                block: child,
                                height: height - 1,
                            },
                            place,
                        ));
                        // A leaf's box may be left wide after a move within it. All others are tight.
                        let [own, tight] = [self.blocks[at].bounds(lane), self.enclose(child)];
                        let holds = |axis: usize| {
                            own[0][axis] <= tight[0][axis] && tight[1][axis] <= own[1][axis]
                        };
                        if height == 2 && !is_empty(tight) && (0..D).all(holds) {
                            own
                        } else {
                            tight
                        }
                    } else {
                        ensure!(
                            self.places[child as usize] == place,
                            "item {child} is not where it is thought to be"
                        );
                        ensure!(
                            self.tops[at] >= entry(child).key,
                            "item {child} is above its leaf's top"
                        );
                        items += 1;
                        entry(child).bounds
                    };
                    ensure!(
                        self.blocks[at].bounds(lane) == bounds,
                        "lane {lane} of block {block} is out of date"
                    );
                }
            }
            ensure!(
                items - before == tree.len as usize,
                "tree {number} is miscounted"
            );
        }
        ensure!(
            blocks + self.free.len() == self.blocks.len(),
            "blocks have leaked"
        );
        Ok(items)
    }
}
