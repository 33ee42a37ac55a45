//! The second stage of a query: camera and world canvases, for a group of pointers at a time.
//!
//! Each pass runs over the whole group before the next begins: cross the spaces, find the graphics, drop what is
//! blocked, put the rest in order. That is what gives the last two enough independent work to fill their lanes.

use fearless_simd::Simd;

use super::exact::Crossing;
use super::occlusion::Occlusion;
use super::sorting::Sorter;
use super::tops::{Tops, Visit};
use super::within::Within;
use super::{Context, Hit, Pointer, Ray, Take};
use crate::geometry::Sight;
use crate::index::Frontier;
use crate::pack::records::{Item, Space, screen_tree, world_tree};
use crate::pack::root_of;
use crate::scene::tree::NONE;
use crate::simd::boxes::{Crossed, Touching};
use crate::simd::dispatch;
use crate::simd::order::SortKey;

/// A pointer as one camera sees it, or a world-space ray.
#[derive(Clone, Copy)]
pub(super) struct Look {
    pub(super) sight: Sight,
    /// Which of the group's pointers it is.
    pub(super) asker: u32,
    /// `NONE` for a world-space ray, which sees every camera's canvases.
    camera: u32,
}

/// A hit that has yet to pass the blockers and find its place.
#[derive(Clone, Copy)]
pub(super) struct Found {
    pub(super) key: SortKey,
    pub(super) crossing: Crossing,
    pub(super) item: u32,
    pub(super) look: u32,
    pub(super) asker: u32,
    pub(super) listens: [u32; 2],
    pub(super) is_blocked: bool,
}

#[derive(Clone, Default)]
pub(super) struct Deep {
    looks: Vec<Look>,
    crossings: Vec<Visit>,
    tops: Tops,
    /// Grouped by look, and so by asker.
    found: Vec<Found>,
    frontier: Frontier,
    occlusion: Occlusion,
    sorter: Sorter,
    /// How much of `sorter.order` has been handed out.
    taken: usize,
}

impl Deep {
    /// Askers must be added in rising order.
    pub(super) fn add_pointer(&mut self, cx: Context<'_>, asker: usize, pointer: &Pointer) {
        for (camera, optics) in (0..).zip(cx.packed.optics) {
            if optics.display == pointer.display
                && optics.viewport.contains(pointer.at.into())
                && let Some(sight) = optics.sight(pointer)
            {
                self.looks.push(Look {
                    sight,
                    asker: asker as u32,
                    camera,
                });
            }
        }
    }

    pub(super) fn add_ray(&mut self, asker: usize, ray: &Ray) {
        self.looks.extend(Sight::of_ray(ray).map(|sight| Look {
            sight,
            asker: asker as u32,
            camera: NONE,
        }));
    }

    /// Forgets askers that a filter's panic has left unanswered.
    pub(super) fn clear(&mut self) {
        self.looks.clear();
    }

    /// Answers all who were added.
    pub(super) fn run(&mut self, cx: Context<'_>, take: Take) {
        self.crossings.clear();
        self.found.clear();
        self.taken = 0;
        dispatch!(cx.level.0, simd => self.cross_spaces(simd, cx));
        if take == Take::Top {
            self.find_tops(cx);
        } else {
            dispatch!(cx.level.0, simd => self.find_all(simd, cx));
        }
        self.occlusion
            .drop_blocked(cx, &self.looks, &mut self.found);
        self.sorter.sort(cx.level, &self.found);
        self.looks.clear();
    }

    /// Appends one asker's hits, top first. Askers must be taken in rising order.
    pub(super) fn push_hits(
        &mut self,
        cx: Context<'_>,
        asker: usize,
        take: Take,
        out: &mut Vec<Hit>,
    ) {
        let mut wants_more = true;
        while let Some(found) = self
            .sorter
            .order
            .get(self.taken)
            .map(|&at| &self.found[at as usize])
            && found.asker as usize == asker
        {
            self.taken += 1;
            if wants_more {
                let hit = found
                    .crossing
                    .hit(found.item, &cx.packed.items[found.item as usize]);
                wants_more = !take.ends_at(&hit);
                out.push(hit);
            }
        }
    }

    #[inline(always)]
    fn cross_spaces<S: Simd>(&mut self, simd: S, cx: Context<'_>) {
        let packed = cx.packed;
        for (index, look @ Look { sight, camera, .. }) in (0..).zip(&self.looks) {
            let Some(beam) = &sight.beam else { continue };
            let probe = Crossed::by(simd, beam, beam.reach.min(sight.blocked_at));
            let mut cross =
                |spaces: &[u32]| cross_each(cx, index, look, spaces, &mut self.crossings);
            if let Some(at) = sight.at {
                let flat = root_of(packed.screen_roots, screen_tree(*camera));
                if flat.height > 0 {
                    cross(
                        self.frontier
                            .find(packed.screens, flat, &Touching::point(simd, at)),
                    );
                }
                let tilted = root_of(packed.world_roots, world_tree(*camera, false));
                cross(self.frontier.find(packed.worlds, tilted, &probe));
            } else {
                for &root in packed.world_roots {
                    cross(self.frontier.find(packed.worlds, root, &probe));
                }
            }
        }
    }

    /// A space's hits share a distance, so they are blocked together and only the highest can come out on top.
    fn find_tops(&mut self, cx: Context<'_>) {
        let sight_of = |look: u32| self.looks[look as usize].sight;
        for (visit, best) in
            self.crossings
                .iter()
                .zip(self.tops.find(&cx, &self.crossings, &sight_of))
        {
            self.found.extend(
                best.index
                    .map(|index| Found::new(cx, visit, &self.looks, index)),
            );
        }
    }

    #[inline(always)]
    fn find_all<S: Simd>(&mut self, simd: S, cx: Context<'_>) {
        for visit @ Visit {
            look,
            space,
            crossing,
        } in &self.crossings
        {
            let (sight, space) = (
                &self.looks[*look as usize].sight,
                &cx.packed.spaces[*space as usize],
            );
            let within = Within {
                cx: &cx,
                space,
                crossing,
                sight,
            };
            for &index in within.candidates(simd, &mut self.frontier) {
                if within.hit_item(index).is_some() {
                    self.found.push(Found::new(cx, visit, &self.looks, index));
                }
            }
        }
    }
}

impl Found {
    #[inline(always)]
    fn new(
        cx: Context<'_>,
        &Visit {
            look,
            space,
            crossing,
        }: &Visit,
        looks: &[Look],
        item: u32,
    ) -> Self {
        let (space, asker) = (
            &cx.packed.spaces[space as usize],
            looks[look as usize].asker,
        );
        let key = sort_key(
            cx,
            space,
            &cx.packed.items[item as usize],
            crossing.distance,
        );
        Self {
            key,
            crossing,
            item,
            look,
            asker,
            listens: space.listens,
            is_blocked: false,
        }
    }
}

#[inline(never)]
fn cross_each(cx: Context<'_>, index: u32, look: &Look, spaces: &[u32], out: &mut Vec<Visit>) {
    for &space in spaces {
        if let Some(crossing) = cx
            .packed
            .spaces
            .get(space as usize)
            .and_then(|it| cx.packed.cross(it, &look.sight))
        {
            out.push(Visit {
                look: index,
                space,
                crossing,
            });
        }
    }
}

#[inline(always)]
fn sort_key(cx: Context<'_>, space: &Space, item: &Item, distance: f32) -> SortKey {
    let descending = |bits: u32| (!bits ^ 1 << 31).cast_signed();
    let depth = descending((item.key >> 32) as u32);
    SortKey {
        class: space.class.cast_signed(),
        lead: if cx.packed.summary.depth_leads != 0 {
            depth
        } else {
            0
        },
        distance: distance.to_bits().cast_signed(),
        root: space.root.cast_signed(),
        depth,
        label: descending(item.key as u32),
    }
}
