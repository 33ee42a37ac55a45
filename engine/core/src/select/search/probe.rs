//! Trying one point of a graphic, and saying why it is not taken.

use ultraviolet::DVec2;

use super::{Aim, Miss, Search};
use crate::geometry::{DRect, clamp_into};
use crate::select::site::Homography;
use crate::types::{Hit, Take};

impl Search<'_, '_> {
    /// Takes a point of the graphic's space through every rule, and gives it in the query's.
    pub(super) fn try_point(&mut self, to: &Homography, local: DVec2) -> Result<DVec2, Miss> {
        let local = clamp_into(&self.graphic.figure.rect, local);
        let (at, is_outside) = match self.aim {
            Aim::Outside => (to.point(local), true),
            _ => (clamp_into(&self.bounds, to.point(local)), false),
        };
        let is_in_region = match self.region.lasso {
            Some(lasso) => lasso.holds_point(at),
            None => !is_outside || self.region.figure().holds(at),
        };
        // If both fail they take turns at the blame, so the one with fewer edges bounds the work.
        let is_astray = is_in_region == is_outside;
        let is_shapes_turn = !is_astray || self.splits % 2 == 1;
        if is_shapes_turn && !self.graphic.figure.holds(local) {
            return Err(Miss::Shape);
        } else if is_astray {
            return Err(Miss::Region);
        } else if is_outside {
            return Ok(at);
        }
        if !self.scratch.clips.links().is_empty() {
            let on_sheet = self.to_sheet(to).point(local);
            let points = [self.site.affine.point(local), on_sheet];
            for (nth, link) in self.scratch.clips.doubtful(0, DRect::of_point(on_sheet)) {
                let local = link
                    .way(self.surface(), points)
                    .map(|(way, at)| way.point(at));
                let clip = self.facts.clip(link.id).ok_or(Miss::Clip(nth))?;
                if local.is_some_and(|it| clip.figure.holds(it)) == clip.is_inverted {
                    return Err(Miss::Clip(nth));
                }
            }
        }
        if self.take == Take::All && self.aim == Aim::Inside && !self.needs_pointer {
            return Ok(at);
        }

        let (at, node, take) = (self.pointer_at(to, local), self.graphic.hit.node, self.take);
        let stack = self.facts.hits(at, &self.pointer, take);
        if stack.iter().any(|hit| hit.node == node) {
            return Ok(at);
        }
        match stack.last().copied().filter(|hit| take.ends_at(hit)) {
            Some(cover) if self.is_above(&cover, at) || self.is_hit(at) => {
                self.has_met_cover = true;
                Err(Miss::Under(cover.node.index() as u32))
            }
            _ => {
                self.has_slipped = true;
                Err(Miss::Unknown)
            }
        }
    }

    /// A facet is off a curve by a little, so there the point is worked out anew.
    pub(super) fn pointer_at(&self, to: &Homography, local: DVec2) -> DVec2 {
        let exact = self
            .site
            .is_curved()
            .then(|| Homography(self.site.view_at(local).rows));
        clamp_into(&self.bounds, exact.as_ref().unwrap_or(to).point(local))
    }

    /// The surface through which clips are reached. A region needs one, since it takes graphics so
    /// small or far out that rounding on the sheet flattens them. A search for a pointer does not.
    pub(super) fn surface(&self) -> Option<usize> {
        self.goal.is_none().then(|| self.site.surface_address())
    }

    /// To the space in which the graphic's clips are placed.
    pub(super) fn to_sheet(&self, to: &Homography) -> Homography {
        if self.site.is_curved() {
            self.site.to_sheet()
        } else {
            *to
        }
    }

    pub(super) fn is_above(&self, cover: &Hit, at: DVec2) -> bool {
        let own = Hit {
            distance: self.site.distance(at),
            ..self.graphic.hit
        };
        self.facts.is_above(cover, &own)
    }

    fn is_hit(&mut self, at: DVec2) -> bool {
        let node = self.graphic.hit.node;
        self.facts
            .hits(at, &self.pointer, Take::All)
            .iter()
            .any(|hit| hit.node == node)
    }
}
