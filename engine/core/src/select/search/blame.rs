//! Dropping or splitting a cell along the edges of the figure that has turned a point away.

use ultraviolet::DVec2;

use super::{Aim, Miss, NUDGE, Search, Shard, longer_side};
use crate::figure::{Figure, Outline};
use crate::geometry::{DRect, greater, lesser};
use crate::select::clips::PlacedClip;
use crate::select::convex::Convex;
use crate::select::site::Homography;
use crate::select::slash::{Slash, Slasher};
use crate::tuning::{MOST_SPLITS, NEARLY_FLAT};
use crate::types::Take;

/// What a figure does to a cell.
enum Effect {
    /// It holds all of it, or none.
    Holds(bool),
    Splits(Slash),
    Unsure,
}

impl Search<'_, '_> {
    /// `there` leads from the graphic's space to the figure's.
    fn effect(&self, shard: &Shard, figure: &Figure<'_>, there: Option<Homography>) -> Effect {
        let Some(there) = there else {
            return Effect::Holds(false);
        };
        let to = &self.scratch.facets[shard.facet].0;
        let mut slasher = Slasher::new(&shard.cell, there, to, self.goal);
        match slasher.as_mut().map(|it| it.find(figure, self.tolerance)) {
            Some(None) => Effect::Holds(figure.holds(there.point(shard.cell.middle()))),
            Some(Some(slash)) if self.splits < MOST_SPLITS => Effect::Splits(slash),
            _ => Effect::Unsure,
        }
    }

    /// Drops or splits a shard for the reason that `probe` has failed. Says whether it could. With
    /// `is_nearest`, no point nearer to the goal than the probe is in question.
    pub(super) fn blame(
        &mut self,
        shard: &Shard,
        miss: Miss,
        probe: DVec2,
        is_nearest: bool,
    ) -> bool {
        let to = self.scratch.facets[shard.facet].0;
        let (figure, there, wanted) = match miss {
            Miss::Unknown => return false,
            Miss::Under(cover) => return self.blame_cover(shard, cover, probe).is_some(),
            Miss::Shape => (self.graphic.figure, Some(Homography::IDENTITY), true),
            Miss::Region => (self.region.figure(), Some(to), self.aim != Aim::Outside),
            Miss::Clip(nth) => {
                let link = self.scratch.clips.links()[nth];
                let Some(clip) = self.facts.clip(link.id) else {
                    return true;
                };
                let there = self.to_clip(&link, self.to_sheet(&to));
                (clip.figure, there, !clip.is_inverted)
            }
        };
        match self.effect(shard, &figure, there) {
            Effect::Unsure => false,
            Effect::Holds(holds) => holds != wanted,
            Effect::Splits(slash) => {
                // All that is nearer than the nearest edge fails as the probe has. And a thin shape
                // is likelier to be found at its edge than in the middle of a cell.
                let is_hint = is_nearest || (self.goal.is_none() && miss == Miss::Shape);
                let hint = is_hint.then(|| to.inverse().point(slash.point));
                let gap = self
                    .goal
                    .filter(|_| is_nearest)
                    .map(|it| (slash.point - it).mag());
                let gap = greater(gap.unwrap_or(0.0), shard.gap);
                for &cell in &self.split(shard, &slash, probe) {
                    self.push(&mut Shard {
                        cell,
                        hint,
                        gap,
                        ..*shard
                    });
                }
                true
            }
        }
    }

    /// From the graphic's space to a clip's.
    fn to_clip(&self, link: &PlacedClip, to_sheet: Homography) -> Option<Homography> {
        let to_surface = Homography::of(&self.site.affine);
        let (way, first) = link.way(self.surface(), [to_surface, to_sheet])?;
        Some(way.after(&first))
    }

    /// The part on the probe's side of an edge, and then the other.
    fn split(&mut self, shard: &Shard, slash: &Slash, probe: DVec2) -> [Convex; 2] {
        self.splits += 1;
        let sign = if slash.side_of(probe) < 0.0 {
            -1.0
        } else {
            1.0
        };
        let side = |sign: f64| shard.cell.keep(|it| slash.side_of(it) * sign);
        [side(sign), side(-sign)]
    }

    /// `Some` if the shard has been dropped or split.
    fn blame_cover(&mut self, shard: &Shard, node: u32, probe: DVec2) -> Option<()> {
        let (cover, site) = (self.facts.graphic(node)?, self.facts.site(node)?);
        let to = self.scratch.facets[shard.facet].0;
        self.scratch.cover_clips.follow(self.facts, node);
        let shares_surface = site.surface_address() == self.site.surface_address();
        let other_channels = cover.listens & !(self.graphic.listens * u64::from(shares_surface));
        let has_holes = cover.figure.has_alpha || cover.is_filtered || other_channels != 0;

        // The graphic is hit only within its own clips, so a cover's need no test if they are
        // those.
        let (own, links) = (self.scratch.clips.links(), self.scratch.cover_clips.links());
        let shared = own
            .iter()
            .zip(links)
            .take_while(|(a, b)| a.id == b.id)
            .count();
        let has_holes = has_holes || (shared < links.len() && self.scratch.cover_clips.has_alpha());
        if site.is_curved() && site.root != self.site.root {
            let size = longer_side(&shard.cell.bounds_by(|it| to.point(it)));
            let is_plain = cover.figure.is_convex() && links.is_empty() && !has_holes;
            let is_sure = is_plain && size <= NEARLY_FLAT && self.covers_corners(shard, node);
            return is_sure.then_some(());
        }
        let to_sheet = if site.is_curved() {
            self.site.to_sheet()
        } else {
            to
        };
        let is_same = shares_surface
            && site.affine == self.site.affine
            && cover.figure.outline != Outline::Rect
            && cover.figure == self.graphic.figure;
        let there = || site.to_sheet().inverse().after(&to_sheet);
        let shape = (!is_same).then(|| (Some((cover.figure, true)), Some(there())));
        let mut on_sheet = DRect::ALL;
        if shared < links.len() {
            on_sheet = shard.cell.bounds_by(|it| to_sheet.point(it));
        }
        let clips = (self.scratch.cover_clips.doubtful(shared, on_sheet)).map(|(_, link)| {
            let clip = self.facts.clip(link.id);
            (
                clip.map(|it| (it.figure, !it.is_inverted)),
                self.to_clip(link, to_sheet),
            )
        });
        let mut slash = None;
        for (figure, there) in shape.into_iter().chain(clips) {
            let (figure, wanted) = figure?;
            match self.effect(shard, &figure, there) {
                Effect::Holds(holds) if holds == wanted => {}
                Effect::Splits(found) => {
                    slash = Some(found);
                    break;
                }
                _ => return None,
            }
        }
        let Some(slash) = slash else {
            let is_sure = !has_holes && (shares_surface || self.covers_corners(shard, node));
            return is_sure.then_some(());
        };
        let [under, beside] = self.split(shard, &slash, probe);
        // Where many covers lie within each other, the corner farthest from this one is bare.
        let corner = beside.farthest(|it| slash.side_of(it).abs());
        self.push(&mut Shard {
            cell: under,
            hint: None,
            ..*shard
        });
        self.push(&mut Shard {
            cell: beside,
            hint: self.goal.is_none().then_some(corner),
            ..*shard
        });
        Some(())
    }

    /// Whether a graphic on another surface is hit above this one at each corner of a shard. Its
    /// window, its range and the order of two planes then hold all over it.
    fn covers_corners(&mut self, shard: &Shard, cover: u32) -> bool {
        let (to, middle) = (self.scratch.facets[shard.facet].0, shard.cell.middle());
        let (node, step) = (self.graphic.hit.node, NUDGE / to.gain(middle));
        shard.cell.corners().iter().all(|&corner| {
            let way = middle - corner;
            let at = self.pointer_at(&to, corner + way * lesser(step / way.mag(), 0.5));

            let stack = self.facts.hits(at, &self.pointer, Take::All);
            let own = stack.iter().position(|hit| hit.node == node);
            let found = stack
                .iter()
                .enumerate()
                .find(|(_, hit)| hit.node.index() == cover as usize);
            match (found.map(|(rank, &hit)| (rank, hit)), own) {
                (Some((rank, _)), Some(own)) => rank < own,
                (Some((_, hit)), None) => self.is_above(&hit, at),
                (None, _) => false,
            }
        })
    }
}
