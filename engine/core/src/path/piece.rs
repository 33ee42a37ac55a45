//! What lies behind an edge of a tree, for those who need the true outline.

use ultraviolet::DVec2;

use super::bezier::Bezier;
use super::stretch::Stretch;
use super::tip::Tip;
use crate::types::PathStyle;

/// The part of a path that one edge stands for.
pub(crate) struct Piece {
    pub(crate) edge: [DVec2; 2],
    /// All of it is this near the edge.
    pub(crate) reach: f64,
    pub(super) style: PathStyle,
    pub(super) stretch: Stretch,
    pub(super) nth: u32,
}

impl Piece {
    #[inline]
    pub(crate) fn curve(&self) -> Bezier {
        self.stretch.piece(self.nth)
    }

    /// Half the width of its stroke; 0 for none.
    pub(crate) fn radius(&self) -> f64 {
        self.style.radius() * f64::from(self.stretch.has(Stretch::STROKED))
    }

    /// The cap or join at one end, and whether that end may show as a straight side. `None` unless
    /// a stroked stretch ends there.
    pub(crate) fn end(&self, end: usize) -> Option<(Option<Tip>, bool)> {
        let is_last = [self.nth == 0, self.nth + 1 == self.stretch.pieces.into()][end];
        (is_last && self.radius() > 0.0)
            .then(|| (self.stretch.tips(&self.style)[end], !self.style.is_round()))
    }
}
