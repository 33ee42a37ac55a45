//! Which window a space's floating origin keeps near to.

use super::tree::{TOP, Tree};
use crate::geometry::{Affine3, FloatingOrigin, Rect};

impl Tree {
    /// For a node that starts a space in a world canvas. The world has no screen, so the window is
    /// the nearest clip or mask that limits the node.
    pub(crate) fn origin_in_world(&self, index: u32) -> FloatingOrigin {
        let mut frame = Affine3::new(&self.transform(index));
        let mut below = index;
        for above in self.ancestry(index).skip(1) {
            let canvas = self.spec(below).extras().canvas;
            if above == TOP || canvas.is_some_and(|canvas| canvas.override_sorting) {
                break;
            }
            let spec = self.spec(above);
            let clip = spec.extras().clip.as_ref().filter(|clip| !clip.invert);
            if clip.is_some() || spec.mask {
                let padding = clip.map_or([0.0; 4], |clip| clip.padding);
                let rect = Rect::padded(spec.size, spec.pivot, padding);
                return FloatingOrigin::in_clip(&frame, &rect);
            }
            frame = Affine3::new(&self.transform(above)).then(&frame);
            below = above;
        }
        FloatingOrigin::default()
    }
}
