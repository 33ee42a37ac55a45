//! The clips and masks that limit a graphic, placed for a search.

use super::facts::{ClipFacts, Facts};
use super::site::{Homography, Site};
use crate::geometry::DRect;

/// A clip, with the way to its space.
#[derive(Clone, Copy)]
pub(super) struct PlacedClip {
    pub(super) id: u32,
    /// `None` if it is collapsed, and holds nothing.
    ways: Option<Ways>,
    /// Whether it is the clip before it over again.
    is_repeat: bool,
    /// A box of the sheet that it and all before it let through.
    core: DRect,
    /// Whether it or one before it has an image.
    has_alpha: bool,
}

/// To a clip's space, from that of its surface and from the sheet.
#[derive(Clone, Copy, PartialEq)]
struct Ways {
    surface: usize,
    from_surface: Homography,
    from_sheet: Homography,
}

impl PlacedClip {
    /// Takes something in the space of a `surface`, and the same on the sheet. Gives one of them,
    /// and the way from there to the clip: the first, if the clip is on that surface.
    #[inline]
    pub(super) fn way<T>(
        &self,
        surface: Option<usize>,
        [near, far]: [T; 2],
    ) -> Option<(&Homography, T)> {
        let ways = self.ways.as_ref()?;
        Some(match Some(ways.surface) == surface {
            true => (&ways.from_surface, near),
            false => (&ways.from_sheet, far),
        })
    }
}

/// A graphic's clips, from the outermost in. Neighbours share most, so it is changed in place.
#[derive(Clone, Default)]
pub(super) struct ClipChain {
    /// Those past the length of `ids` are a deeper graphic's, and may be needed again.
    links: Vec<PlacedClip>,
    ids: Vec<u32>,
}

impl ClipChain {
    pub(super) fn forget(&mut self) {
        self.links.clear();
        self.ids.clear();
    }

    pub(super) fn links(&self) -> &[PlacedClip] {
        &self.links[..self.ids.len()]
    }

    pub(super) fn follow(&mut self, facts: &dyn Facts<'_>, node: u32) {
        self.ids.clear();
        facts.clips(node, &mut self.ids);
        let ids = self.ids.iter().rev();
        let shared = ids
            .clone()
            .zip(&self.links)
            .take_while(|(id, link)| **id == link.id);
        let shared = shared.count();
        if shared < self.ids.len() {
            self.links.truncate(shared);
        }
        for &id in ids.skip(self.links.len()) {
            let (clip, outer) = (facts.clip(id), self.links.last());
            let site = clip.and_then(|it| facts.site(it.node));
            let to_sheet = site.map(Site::to_sheet);
            let ways = site.zip(to_sheet).map(|(site, to_sheet)| Ways {
                surface: site.surface_address(),
                from_surface: Homography::of(&site.affine).inverse(),
                from_sheet: to_sheet.inverse(),
            });
            let core = match clip.zip(to_sheet) {
                Some((clip, to)) if !clip.is_inverted && to.is_upright() => {
                    to.bounds(&clip.figure.core()).grown(-1e-9, 0.0)
                }
                _ => DRect::EMPTY,
            };
            let area = |clip: Option<ClipFacts<'_>>| clip.map(|it| it.is_inverted);
            let is_repeat = outer.is_some_and(|outer| {
                let other = facts.clip(outer.id);
                outer.ways == ways
                    && area(other) == area(clip)
                    && other.map(|it| it.figure) == clip.map(|it| it.figure)
            });
            let has_alpha =
                outer.is_some_and(|it| it.has_alpha) || clip.is_some_and(|it| it.figure.has_alpha);
            self.links.push(PlacedClip {
                id,
                ways,
                is_repeat,
                core: core.cut(&outer.map_or(DRect::ALL, |it| it.core)),
                has_alpha,
            });
        }
    }

    /// The clips from `first` in that may keep out part of a box of the sheet, innermost first.
    pub(super) fn doubtful(
        &self,
        first: usize,
        part: DRect,
    ) -> impl Iterator<Item = (usize, &PlacedClip)> {
        let links = self.links().iter().enumerate().skip(first).rev();
        links
            .take_while(move |(_, it)| !it.core.holds(&part))
            .filter(|(_, it)| !it.is_repeat)
    }

    pub(super) fn has_alpha(&self) -> bool {
        self.links().last().is_some_and(|it| it.has_alpha)
    }
}
