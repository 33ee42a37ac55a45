//! Where rounded corners cannot matter.
//!
//! Rounded buttons, panels and clips are everywhere, and each would need an exact test for every pointer. But two bands
//! cross such a shape clear of its corners, and in a tile that lies within either the box decides.

use super::pixels::pixels_over;
use crate::MAX_NESTING;
use crate::geometry::{Rect, Surface};
use crate::pack::Packed;
use crate::pack::records::{Detail, Item, OPEN, flag};
use crate::scene::tree::NONE;

/// A point in an item's box that is in either band passes the exact test. `None` stands for no such points.
#[derive(Clone, Copy)]
pub(super) struct Clearing {
    pub(super) bands: [Rect; 2],
}

impl Clearing {
    pub(super) const ALL: Self = Self {
        bands: [Rect::ALL; 2],
    };

    /// In the item's space, counting the gates there.
    pub(super) fn of_item(packed: &Packed<'_>, index: u32, item: &Item) -> Option<Self> {
        let rect = packed
            .rects
            .get(index as usize)
            .filter(|_| !item.has(flag::FILTERED))?;
        let own = Self::of_area(
            packed,
            item,
            rect,
            if item.has(flag::DETAILED) {
                item.detail
            } else {
                NONE
            },
        )?;
        if item.has(flag::GATED) {
            own.cut(&Self::of_gates(packed, item.gate)?)
        } else {
            Some(own)
        }
    }

    /// Of a gate and those above it in its space.
    pub(super) fn of_gates(packed: &Packed<'_>, innermost: u32) -> Option<Self> {
        let (mut clearing, mut next) = (
            Self::ALL,
            packed.gates.get(innermost as usize)?.first_to_test,
        );
        for _ in 0..MAX_NESTING {
            if next == OPEN {
                return Some(clearing);
            }
            let gate = packed
                .gates
                .get(next as usize)
                .filter(|gate| gate.inverted == 0)?;
            let own = Self::of_area(
                packed,
                packed.items.get(gate.node as usize)?,
                &gate.rect,
                gate.detail,
            )?;
            (clearing, next) = (
                clearing.cut(&own)?,
                packed.gates.get(gate.outer as usize)?.first_to_test,
            );
        }
        None
    }

    fn of_area(packed: &Packed<'_>, item: &Item, rect: &Rect, detail: u32) -> Option<Self> {
        if item.has(flag::TURNED) {
            return None;
        }
        let Some(detail) = packed.details.get(detail as usize) else {
            return Some(Self::ALL);
        };
        if detail.outline != Detail::ROUNDED || detail.texture != NONE {
            return None;
        }
        let (affine, radius) = (&item.affine, detail.radii.into_iter().fold(0.0, f32::max));
        let reach = affine.reach(rect);
        let bands = [0, 1].map(|axis| {
            let (min, max, origin) = (reach.min[axis], reach.max[axis], affine.origin[axis]);
            let margin = 1e-5 * (min.abs() + max.abs() + origin.abs()) + 1e-3;
            let inset = radius * (affine.x[axis] + affine.y[axis]).abs() + margin;
            let mut band = Rect::ALL;
            (band.min[axis], band.max[axis]) = (origin + min + inset, origin + max - inset);
            band
        });
        Self { bands }.cut(&Self::ALL)
    }

    pub(super) fn cut(self, by: &Self) -> Option<Self> {
        let bands = [0, 1].map(|nth| self.bands[nth].cut(&by.bands[nth]));
        bands
            .iter()
            .any(|band| !band.is_empty())
            .then_some(Self { bands })
    }

    /// From an upright surface's space to pixels.
    pub(super) fn on_screen(self, surface: &Surface) -> Option<Self> {
        let [(across, _), _] = surface.upright_axes()?;
        let bands = [across, 1 - across]
            .map(|nth| pixels_over(surface, &self.bands[nth].cut(&Rect::FINITE)).0);
        Some(Self { bands })
    }
}
