//! Setting a search up: the flat parts of its graphic that show in the region's box.

use ultraviolet::DVec3;

use super::{Aim, NUDGE, Search, longer_side};
use crate::geometry::{DRect, clamp_into, greater, lesser};
use crate::select::convex::Convex;
use crate::select::region::TOUCHING;
use crate::select::site::{Homography, lifted};

/// Samples are a pixel apart, but a graphic gets at least the first of these along its longer side,
/// and its part in the region at most the second.
const SAMPLES: [f64; 2] = [8.0, 2048.0];

impl Search<'_, '_> {
    /// Finds the facets that may be hit, and says whether there are any.
    pub(super) fn lay_out(&mut self) -> bool {
        let (site, graphic, is_whole) = (self.site, self.graphic, self.aim == Aim::Outside);
        if self.bounds.is_empty() {
            return false;
        }
        // The margin keeps a graphic that only touches the region, and a region with no area.
        let gap = if site.is_curved() { NUDGE } else { TOUCHING[1] };
        let near = self.bounds.grown(TOUCHING[0], gap);
        let missed_front = graphic
            .one_sided
            .map(|it| it != (site.affine.axes.determinant() < 0.0));
        let (mut shown, mut gain) = (DRect::EMPTY, 0.0);
        let (facets, is_cut_short) = (&mut self.scratch.facets, &mut self.is_cut_short);
        facets.clear();
        site.facets(&graphic.figure.rect, |mut cell, view| {
            let to = Homography(view.rows);
            let [x, y, weight] = view.rows;
            let holds = |cell: &Convex, line: DVec3| {
                cell.corners().iter().all(|&it| line.dot(lifted(it)) >= 0.0)
            };
            if is_whole {
                *is_cut_short |= !holds(&cell, view.depth);
            } else if missed_front == Some(view.front) {
                return;
            } else {
                let mut lines_needed = 6;
                if to.is_affine() && !site.is_curved() {
                    // Cutting a rect by a box loses no precision, however large the rect.
                    cell = Convex::of_rect(&to.inverse().bounds(&near).cut(&graphic.figure.rect));
                    lines_needed = if x.y == 0.0 && y.x == 0.0 { 2 } else { 6 };
                }
                let lines = [
                    view.depth,
                    DVec3::unit_z() * site.span() - view.depth,
                    x - weight * near.min.x,
                    y - weight * near.min.y,
                    weight * near.max.x - x,
                    weight * near.max.y - y,
                ];
                for &line in &lines[..lines_needed] {
                    if !holds(&cell, line) {
                        cell = cell.cut(line);
                    }
                }
            }
            if !cell.is_empty() {
                shown = shown.union(&cell.bounds_by(|it| to.point(it)));
                gain = greater(to.gain(cell.middle()), gain);
                facets.push((to, cell));
            }
        });
        if facets.is_empty() {
            return false;
        }
        let whole = longer_side(&graphic.figure.rect) * gain;
        // Far out, the margin alone is many pixels wide, and all its samples would be one pointer.
        let noise = (shown.min.abs() + shown.max.abs()).component_max() * 10.0 * TOUCHING[0];
        self.sample = greater(
            lesser(whole / SAMPLES[0], 1.0),
            greater(longer_side(&shown) / SAMPLES[1], noise),
        );
        if let Aim::Nearest { goal, .. } = self.aim {
            let [min, max] = [shown.min, shown.max].map(|it| clamp_into(&self.bounds, it));
            self.goal = goal.or(Some((min + max) * 0.5));
        }
        if !is_whole {
            self.scratch
                .clips
                .follow(self.facts, graphic.hit.node.index() as u32);
            self.needs_pointer = site.is_curved()
                || !site.has_rays()
                || graphic.listens != 0
                || graphic.is_filtered
                || graphic.figure.has_alpha
                || self.scratch.clips.has_alpha();
        }
        true
    }
}
