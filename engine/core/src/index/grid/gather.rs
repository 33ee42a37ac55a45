//! What goes into the grid: each graphic's box in screen pixels, and its place in the one order.

use fearless_simd::Level;

use super::clearing::Clearing;
use super::pixels::{pixels_over, region_under};
use super::tiling::lay_out;
use super::{Grid, lane};
use crate::geometry::{Rect, Sight};
use crate::index::Frontier;
use crate::pack::records::{OPEN, OVERLAYS, Space, flag, screen_tree, world_tree};
use crate::pack::{Packed, root_of};
use crate::query::exact::Crossing;
use crate::scene::tree::NONE;
use crate::simd::boxes::{Probe, Touching};
use crate::simd::{dispatch, set_bits};
use crate::{MAX_NESTING, Pointer};

/// A box on the screen, and the lane value that goes with it.
pub(super) struct Patch {
    pub(super) bounds: Rect,
    pub(super) entry: u32,
    /// For an unsure entry, the pixels where the box decides after all.
    pub(super) clearing: Option<Box<Clearing>>,
    display: u32,
    /// Rises from the top down.
    order: (u64, u32, u64),
}

pub(super) fn build(packed: &Packed<'_>) -> Grid {
    let mut frontier = Frontier::default();
    let mut spaces = spaces_in(packed, OVERLAYS, &mut frontier);
    let camera_spaces = camera_spaces_in_fixed_order(packed, &mut frontier);
    let is_complete = camera_spaces.is_some();
    spaces.extend(camera_spaces.into_iter().flatten());

    let mut patches = Vec::new();
    for space in spaces {
        add_patches(packed, space, &mut frontier, &mut patches);
        // Only damaged data reaches an item twice.
        if patches.len() > packed.items.len() {
            break;
        }
    }
    patches.sort_unstable_by_key(|patch| (patch.display, patch.order));

    let mut sheets: Vec<_> = packed.displays.iter().map(|_| None).collect();
    for on_display in patches.chunk_by(|a, b| a.display == b.display) {
        if let Some(sheet) = sheets.get_mut(on_display[0].display as usize) {
            *sheet = Some(lay_out(
                on_display,
                packed.items.len(),
                packed.displays.len(),
            ));
        }
    }
    let flags = patches
        .iter()
        .map(|patch| packed.items[(patch.entry & lane::INDEX) as usize].flags);
    let (layers, common) = flags.fold((0, u32::MAX), |(layers, common), it| {
        (layers | 1 << (it & flag::LAYER), common & it)
    });
    let generations = std::iter::once(0)
        .chain(packed.items.iter().skip(1).map(|item| item.generation))
        .collect();
    Grid {
        sheets,
        generations,
        layers,
        is_complete,
        is_unscaled: common & flag::UNSCALED != 0,
    }
}

/// The spaces in one of the screen's trees that have something to hit.
fn spaces_in<'a>(packed: &Packed<'a>, tree: u32, frontier: &mut Frontier) -> Vec<&'a Space> {
    let (trees, root) = (
        packed.screens.uncounted(),
        root_of(packed.screen_roots, tree),
    );
    let found = dispatch!(Level::baseline(), simd => frontier.find(trees, root, &Touching::rect(simd, Rect::FINITE)));
    found
        .iter()
        .filter_map(|&space| packed.spaces.get(space as usize))
        .take(packed.spaces.len())
        .collect()
}

/// The spaces under cameras, if all lie flat and in range, none can be blocked, and no two can trade places.
fn camera_spaces_in_fixed_order<'a>(
    packed: &Packed<'a>,
    frontier: &mut Frontier,
) -> Option<Vec<&'a Space>> {
    let has_blockers = root_of(packed.solid_roots, 0).height > 0;
    let mut spaces = Vec::new();
    for (camera, optics) in (0..)
        .zip(packed.optics)
        .filter(|(_, optics)| !optics.viewport.is_empty())
    {
        if root_of(packed.world_roots, world_tree(camera, false)).height > 0
            || spaces.len() > packed.spaces.len()
        {
            return None;
        }
        for space in spaces_in(packed, screen_tree(camera), frontier) {
            if (has_blockers && space.listens != [0; 2])
                || !optics.always_reaches(space.surface.gap)
            {
                return None;
            }
            spaces.push(space);
        }
    }
    spaces.sort_unstable_by_key(|space| space.class);
    let stays_tied = |a: &Space, b: &Space| a.camera == b.camera && a.surface.gap == b.surface.gap;
    spaces
        .windows(2)
        .all(|pair| pair[0].class != pair[1].class || stays_tied(pair[0], pair[1]))
        .then_some(spaces)
}

fn add_patches(
    packed: &Packed<'_>,
    space: &Space,
    frontier: &mut Frontier,
    patches: &mut Vec<Patch>,
) {
    let (display, window) = packed.window(space);
    let Some(meeting) = space.surface.meet(&Sight::flat(&Pointer::new([0.0; 2]))) else {
        return;
    };
    let (barred, window) = (Crossing::at(meeting).barred, window.cut(&Rect::FINITE));
    let opening = Opening::above(packed, space);
    let masked_window = opening.bounds.cut(&window);
    let mapped = if space.camera == NONE && space.surface.is_screen() {
        0
    } else {
        lane::MAPPED
    };

    let patch = |index: u32, bounds: Rect| {
        let item = packed
            .items
            .get(index as usize)
            .filter(|it| (1..=lane::INDEX).contains(&index) && !it.has(barred))?;
        let (window, opening) = if item.has(flag::MASKABLE) {
            (&masked_window, &opening)
        } else {
            (&window, &Opening::ALL)
        };
        let (bounds, is_exact) = pixels_over(&space.surface, &bounds);
        let bounds = Some(bounds.cut(window)).filter(|bounds| !bounds.is_empty())?;

        let doubt = match (is_exact && opening.is_exact, item.has(flag::NEEDS_TEST)) {
            (true, false) => 0,
            (true, true) => lane::UNSURE,
            (false, _) => lane::UNSURE | lane::LOOSE,
        };
        let clearing = (doubt != 0 && is_exact)
            .then(|| Clearing::of_item(packed, index, item))
            .flatten();
        let clearing = clearing.and_then(|own| {
            own.on_screen(&space.surface)?
                .cut(opening.clearing.as_ref()?)
        });
        let lead = if packed.summary.depth_leads != 0 {
            !item.key >> 32
        } else {
            0
        };
        let order = (u64::from(space.class) << 32 | lead, space.root, !item.key);
        Some(Patch {
            bounds,
            entry: index | doubt | mapped,
            clearing: clearing.map(Box::new),
            display,
            order,
        })
    };

    let trees = packed.graphics.uncounted();
    let seen = region_under(
        &space.surface,
        if space.has_unmaskable != 0 {
            &window
        } else {
            &masked_window
        },
    );
    dispatch!(Level::baseline(), simd => {
        let probe = Touching::rect(simd, seen);
        let leaves = frontier.find_leaves(trees, space.tree, &probe);
        for leaf in leaves.iter().filter_map(|&leaf| trees.blocks.get(leaf as usize)) {
            let lanes = set_bits(probe.bits(leaf));
            patches.extend(lanes.filter_map(|lane| patch(leaf.children[lane], bytemuck::cast(leaf.bounds(lane)))));
        }
    });
}

/// What the gates above a space let in, in pixels.
struct Opening {
    bounds: Rect,
    /// Whether they let in all of `bounds`.
    is_exact: bool,
    /// The part of `bounds` that they surely let in.
    clearing: Option<Clearing>,
}

impl Opening {
    const ALL: Self = Self {
        bounds: Rect::ALL,
        is_exact: true,
        clearing: Some(Clearing::ALL),
    };

    fn above<'a>(packed: &Packed<'a>, mut space: &'a Space) -> Self {
        let mut opening = Self::ALL;
        for _ in 0..MAX_NESTING {
            let gate = packed
                .gates
                .get(space.outer_gate as usize)
                .filter(|_| space.outer_gate != OPEN);
            let (Some(gate), Some(outer)) = (gate, packed.spaces.get(space.outer_space as usize))
            else {
                break;
            };
            let surface = &outer.surface;
            let (pixels, is_exact) = if surface.is_on_screen() {
                pixels_over(surface, &gate.folded)
            } else {
                (Rect::ALL, false)
            };
            opening.bounds = pixels.cut(&opening.bounds);
            opening.is_exact &= is_exact && gate.first_to_test == OPEN;
            opening.clearing = (opening.clearing.filter(|_| is_exact)).and_then(|so_far| {
                Clearing::of_gates(packed, space.outer_gate)?
                    .on_screen(surface)?
                    .cut(&so_far)
            });
            space = outer;
        }
        opening
    }
}
