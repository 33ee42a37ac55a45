//! What a search needs to know, from packed data.

use ultraviolet::DVec2;

use crate::geometry::round2;
use crate::packed::{LONGEST_CHAIN, NO_CLIP, flag};
use crate::query::Context;
use crate::query::worker::Worker;
use crate::select::{ClipFacts, Facts, GraphicFacts, Site};
use crate::types::{Hit, NONE, Pointer, Take};

pub(super) struct PackedFacts<'a> {
    cx: Context<'a>,
    worker: &'a mut Worker,
    /// The one that sites are seen through.
    camera: u32,
}

impl<'a> PackedFacts<'a> {
    pub(super) fn new(cx: Context<'a>, worker: &'a mut Worker) -> Self {
        let camera = NONE;
        Self { cx, worker, camera }
    }
}

impl<'a> Facts<'a> for PackedFacts<'a> {
    #[inline]
    fn graphic(&self, node: u32) -> Option<GraphicFacts<'a>> {
        let packed = self.cx.packed;
        let (item, space) = packed.locate(node)?;
        let figure = packed.figure_of(node, item)?;
        if figure.rect.is_empty() || item.has(flag::HIDDEN) || !item.is_on(self.cx.layers) {
            return None;
        }
        Some(GraphicFacts {
            figure,
            hit: Hit {
                node: item.id(node),
                user: item.user,
                distance: 0.0,
                local: [0.0; 2],
                pass_through: item.has(flag::PASS_THROUGH),
                through: space.nth_of(self.camera).unwrap_or(0),
            },
            is_filtered: item.has(flag::FILTERED),
            listens: space.listens * u64::from(packed.summary.blockers > 0),
            one_sided: item.has(flag::ONE_SIDED).then(|| item.has(flag::MIRRORED)),
        })
    }

    fn look_through(&mut self, node: u32, nth: usize) -> Option<u32> {
        let cameras = &self.cx.packed.locate(node)?.1.cameras;
        self.camera = *cameras.get(nth).filter(|&&it| it != NONE || nth == 0)?;
        Some(self.camera)
    }

    #[inline]
    fn site(&self, node: u32) -> Option<Site<'a>> {
        let (packed, seen) = (self.cx.packed, self.cx.packed.through(self.camera));
        let (item, space) = packed.locate(node)?;
        let (surface, (display, window)) = (packed.top_surface(space), seen.window(space));
        let is_collapsed = item.has(flag::COLLAPSED) || packed.is_collapsed(space);
        (!is_collapsed).then(|| Site {
            affine: packed.to_surface(node, item, space),
            surface: Some(surface),
            camera: seen.camera_of(space),
            display,
            window: window.widened(),
            root: space.root,
        })
    }

    fn clips(&self, node: u32, out: &mut Vec<u32>) {
        let packed = self.cx.packed;
        let Some((item, space)) = packed.locate(node).filter(|it| it.0.has(flag::MASKABLE)) else {
            return;
        };
        let outer = packed
            .outer_clips(space)
            .flatten()
            .map(|(innermost, _)| innermost);
        let outward = |&clip: &u32| Some(packed.clips().get(clip as usize)?.outer);
        let chain = |innermost| {
            std::iter::successors(Some(innermost), outward).take_while(|&it| it != NO_CLIP)
        };
        out.extend(
            [item.clip]
                .into_iter()
                .chain(outer)
                .flat_map(chain)
                .take(LONGEST_CHAIN),
        );
    }

    fn clip(&self, clip: u32) -> Option<ClipFacts<'a>> {
        let clip = self.cx.packed.clips().get(clip as usize)?;
        Some(ClipFacts {
            figure: self.cx.packed.figure(clip.rect, clip.detail)?,
            node: clip.node,
            is_inverted: clip.inverted != 0,
        })
    }

    fn is_opaque(&self, node: u32, mask: Option<u32>, local: DVec2) -> bool {
        let packed = self.cx.packed;
        let detail = match mask {
            Some(clip) => packed.clips()[clip as usize].detail,
            None => packed.detail_of(node, &packed.items[node as usize]),
        };
        packed.is_opaque(detail, local)
    }

    fn hits(&mut self, at: DVec2, like: &Pointer, take: Take) -> &[Hit] {
        let pointer = Pointer {
            at: round2(at).into(),
            ..*like
        };
        self.worker.hits(&self.cx, &pointer, take)
    }

    fn is_above(&self, upper: &Hit, lower: &Hit) -> bool {
        let keys = self
            .cx
            .packed
            .key_of(upper)
            .zip(self.cx.packed.key_of(lower));
        keys.is_some_and(|(upper, lower)| upper.is_above(&lower))
    }
}
