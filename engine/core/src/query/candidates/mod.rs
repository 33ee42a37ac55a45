//! The first pass: from pointers or rays to the graphics whose boxes they meet.
//!
//! A pointer's `view_rays` first cross some spaces (`crossings`). `rounds` picks which of those to
//! try, and they go down their spaces' BVHs together.

mod crossings;
pub(crate) mod planes;
mod rounds;
mod view_rays;

pub(super) use crossings::Crossings;
pub(super) use rounds::Rounds;
use ultraviolet::Vec2;
pub(super) use view_rays::ViewRay;

use super::{Context, GROUP};
use crate::bvh::{PacketTraversal, Pairs, Root};
use crate::simd::dispatch;
use crate::tuning::CROWDED;
use crate::types::Take;

#[derive(Clone, Default)]
pub(super) struct Candidates(PacketTraversal);

impl Candidates {
    /// Each item whose rounded box holds one of a packet of crossings, with that one's place in
    /// `chosen`. For top hits it is `None` under a deep stack, where a lone walk can skip most
    /// leaves.
    pub(super) fn find(
        &mut self,
        cx: &Context<'_>,
        crossings: &Crossings,
        chosen: &[u32],
        take: Take,
    ) -> Option<&Pairs> {
        let mut roots = [Root::default(); GROUP];
        let mut points = [Vec2::zero(); GROUP];
        for ((&crossing, root), point) in chosen.iter().zip(&mut roots).zip(&mut points) {
            *root = crossings[crossing].space(cx).tree;
            *point = crossings[crossing].at.rounded;
        }
        let graphics = cx.packed.graphics;
        let most_nodes = if take == Take::Top {
            2 * CROWDED
        } else {
            graphics.nodes.len()
        };
        let (points, root) = (&points[..chosen.len()], |nth: usize| roots[nth % GROUP]);
        let is_done = dispatch!(cx.level.0, simd => {
            self.0.traverse(simd, graphics, points, root, most_nodes)
        });
        is_done.then(|| self.0.found())
    }
}
