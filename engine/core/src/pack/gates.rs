//! Clips and masks, and the shapes and images that they share with graphics.

use std::sync::Arc;

use bytemuck::Zeroable;
use ultraviolet::Vec2;

use super::pool::Pool;
use super::records::{Detail, Gate, Item, OPEN, flag};
use crate::Shape;
use crate::geometry::{Affine2, ImageMap, Rect};
use crate::scene::spec::Spec;
use crate::scene::tree::NONE;

#[derive(Clone)]
pub(super) struct Gates {
    pub(super) gates: Pool<Gate>,
    pub(super) details: Pool<Detail>,
    pub(super) polygons: Pool<Arc<[[f32; 2]]>>,
}

impl Default for Gates {
    fn default() -> Self {
        let mut gates = Pool::default();
        gates.insert(Gate {
            folded: Rect::ALL,
            detail: NONE,
            ..Gate::zeroed()
        });
        Self {
            gates,
            details: Pool::default(),
            polygons: Pool::default(),
        }
    }
}

impl Gates {
    /// Puts a node's clip, then its mask, inside `item.gate`.
    #[inline]
    pub(super) fn add(&mut self, item: &mut Item, node: u32, spec: &Spec) {
        if let Some(clip) = &spec.extras().clip {
            let detail = self.add_detail(&clip.shape, None);
            self.add_gate(
                item,
                node,
                Rect::padded(spec.size, spec.pivot, clip.padding),
                detail,
                clip.invert,
            );
            item.flags |= flag::OWNS_CLIP;
        }
        if spec.mask {
            let is_target = spec.graphic.is_some_and(|graphic| graphic.raycast_target);
            let detail = if is_target {
                self.add_graphic_detail(spec)
            } else {
                None
            };
            self.add_gate(
                item,
                node,
                Rect::padded(spec.size, spec.pivot, [0.0; 4]),
                detail,
                false,
            );
            item.flags |= flag::OWNS_MASK;
        }
    }

    fn add_gate(
        &mut self,
        item: &mut Item,
        node: u32,
        rect: Rect,
        detail: Option<u32>,
        inverted: bool,
    ) {
        let outer = self.gates[item.gate];
        let gate = self.gates.insert(Gate {
            rect,
            reach: item.affine.reach(&rect),
            node,
            detail: detail.unwrap_or(NONE),
            outer: item.gate,
            inverted: inverted.into(),
            bounded: outer.bounded | u32::from(!inverted),
            ..outer
        });
        if inverted || detail.is_some() || item.has(flag::TURNED) {
            self.gates[gate].first_to_test = gate;
        }
        self.fold(gate, item.affine.origin);
        item.gate = gate;
    }

    fn fold(&mut self, gate: u32, origin: Vec2) {
        let outer = self.gates[self.gates[gate].outer].folded;
        let gate = &mut self.gates[gate];
        gate.folded = if gate.inverted != 0 {
            outer
        } else {
            gate.reach.shifted(origin).cut(&outer)
        };
    }

    /// Moves the gates of an item that has some to its new position.
    #[inline(never)]
    pub(super) fn shift(&mut self, item: &Item, parent: &Affine2, position: [f32; 2]) {
        let origin = parent.point(position.into());
        if item.has(flag::OWNS_CLIP) && item.has(flag::OWNS_MASK) {
            self.fold(self.gates[item.gate].outer, origin);
        }
        self.fold(item.gate, origin);
    }

    /// `None` if the node's graphic is a plain rect.
    #[inline]
    pub(super) fn add_graphic_detail(&mut self, spec: &Spec) -> Option<u32> {
        let image = spec
            .extras()
            .image
            .as_ref()
            .filter(|image| image.threshold > 0.0);
        let frame = || Rect::of_node(spec.size, spec.pivot);
        self.add_detail(
            &spec.extras().shape,
            image.map(|it| (it.texture.index() as u32, ImageMap::new(it, frame()))),
        )
    }

    #[inline]
    fn add_detail(&mut self, shape: &Shape, image: Option<(u32, ImageMap)>) -> Option<u32> {
        let (outline, radii, polygon) = match shape {
            Shape::Rounded(radii) if radii.iter().any(|&radius| radius > 0.0) => {
                (Detail::ROUNDED, *radii, NONE)
            }
            Shape::Rect | Shape::Rounded(_) if image.is_none() => return None,
            Shape::Rect | Shape::Rounded(_) => (Detail::RECT, [0.0; 4], NONE),
            Shape::Ellipse => (Detail::ELLIPSE, [0.0; 4], NONE),
            Shape::Polygon(points) => (
                Detail::POLYGON,
                [0.0; 4],
                self.polygons.insert(points.clone()),
            ),
        };
        let (texture, image) = image.unwrap_or((NONE, ImageMap::zeroed()));
        Some(self.details.insert(Detail {
            outline,
            radii,
            polygon,
            texture,
            image,
        }))
    }

    /// Frees the gates and the detail that an item owns.
    #[inline]
    pub(super) fn release(&mut self, item: &Item) {
        if item.has(flag::DETAILED) {
            self.release_detail(item.detail);
        }
        let mut gate = item.gate;
        for _ in 0..(item.flags & (flag::OWNS_CLIP | flag::OWNS_MASK)).count_ones() {
            debug_assert_ne!(gate, OPEN);
            let Gate { detail, outer, .. } = *self.gates.remove(gate);
            if detail != NONE {
                self.release_detail(detail);
            }
            gate = outer;
        }
    }

    fn release_detail(&mut self, detail: u32) {
        let polygon = self.details.remove(detail).polygon;
        if polygon != NONE {
            *self.polygons.remove(polygon) = Arc::default();
        }
    }
}
