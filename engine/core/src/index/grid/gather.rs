//! What goes into the grid: each graphic's box in screen pixels, and its place in the one order.

use fearless_simd::Level;
use ultraviolet::{DVec2, Vec2};

use super::tiling::lay_out;
use super::{Grid, lane};
use crate::geometry::{Rect, Sight, Surface};
use crate::index::{Frontier, LANES, Tally, Trees, ordered_bits};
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
    display: u32,
    /// Rises from the top down.
    order: (u64, u32, u64),
}

/// The finite part of the plane.
const ANYWHERE: Rect = Rect::new([f32::MIN, f32::MIN, f32::MAX, f32::MAX]);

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
            *sheet = Some(lay_out(on_display, packed.items.len(), packed.displays.len()));
        }
    }
    let flags = patches.iter().map(|patch| packed.items[(patch.entry & lane::INDEX) as usize].flags);
    let (layers, common) =
        flags.fold((0, u32::MAX), |(layers, common), it| (layers | 1 << (it & flag::LAYER), common & it));
    let generations = std::iter::once(0).chain(packed.items.iter().skip(1).map(|item| item.generation)).collect();
    Grid { sheets, generations, layers, is_complete, is_unscaled: common & flag::UNSCALED != 0 }
}

/// The spaces in one of the screen's trees that have something to hit.
fn spaces_in<'a>(packed: &Packed<'a>, tree: u32, frontier: &mut Frontier) -> Vec<&'a Space> {
    let (trees, root) = (Trees { strain: &Tally::default(), ..packed.screens }, root_of(packed.screen_roots, tree));
    let found = dispatch!(Level::baseline(), simd => frontier.find(trees, root, &Touching::rect(simd, ANYWHERE)));
    found.iter().filter_map(|&space| packed.spaces.get(space as usize)).take(packed.spaces.len()).collect()
}

/// The spaces under cameras, if all lie flat and in range, none can be blocked, and no two can trade places.
fn camera_spaces_in_fixed_order<'a>(packed: &Packed<'a>, frontier: &mut Frontier) -> Option<Vec<&'a Space>> {
    let has_blockers = root_of(packed.solid_roots, 0).height > 0;
    let mut spaces = Vec::new();
    for (camera, optics) in (0..).zip(packed.optics).filter(|(_, optics)| !optics.viewport.is_empty()) {
        if root_of(packed.world_roots, world_tree(camera, false)).height > 0 || spaces.len() > packed.spaces.len() {
            return None;
        }
        for space in spaces_in(packed, screen_tree(camera), frontier) {
            if (has_blockers && space.listens != [0; 2]) || !optics.always_reaches(space.surface.gap) {
                return None;
            }
            spaces.push(space);
        }
    }
    spaces.sort_unstable_by_key(|space| space.class);
    let stays_tied = |a: &Space, b: &Space| a.camera == b.camera && a.surface.gap == b.surface.gap;
    spaces.windows(2).all(|pair| pair[0].class != pair[1].class || stays_tied(pair[0], pair[1])).then_some(spaces)
}

fn add_patches(packed: &Packed<'_>, space: &Space, frontier: &mut Frontier, patches: &mut Vec<Patch>) {
    let (display, window) =
        match (packed.optics.get(space.camera as usize), packed.displays.get(space.display as usize)) {
            (Some(optics), _) => (optics.display, optics.viewport),
            (None, Some(&size)) => (space.display, Rect::of_display(size)),
            (None, None) => return,
        };
    let Some(meeting) = space.surface.meet(&Sight::flat(&Pointer::new([0.0; 2]))) else { return };
    let (barred, window) = (Crossing::at(meeting).barred, window.cut(&ANYWHERE));
    let (opening, opening_is_exact) = outer_opening(packed, space);
    let masked_window = opening.cut(&window);
    let mapped = if space.camera == NONE && space.surface.is_screen() { 0 } else { lane::MAPPED };
    let depth_leads = packed.summary.depth_leads != 0;

    let trees = Trees { strain: &Tally::default(), ..packed.graphics };
    let seen = region_under(&space.surface, if space.has_unmaskable != 0 { &window } else { &masked_window });
    dispatch!(Level::baseline(), simd => {
        let probe = Touching::rect(simd, seen);
        for block in frontier.find_leaves(trees, space.tree, &probe).iter().filter_map(|&at| trees.blocks.get(at as usize)) {
            for lane in set_bits(probe.bits(block)) {
                let index = block.children[lane % LANES];
                let item = packed.items.get(index as usize).filter(|_| (1..=lane::INDEX).contains(&index));
                let Some(item) = item.filter(|item| !item.has(barred)) else { continue };

                let (bounds, is_exact) = pixels_over(&space.surface, &bytemuck::cast(block.bounds(lane)));
                let maskable = item.has(flag::MASKABLE);
                let bounds = bounds.cut(if maskable { &masked_window } else { &window });
                let entry = match (is_exact && (opening_is_exact || !maskable), item.has(flag::NEEDS_TEST)) {
                    (true, false) => index,
                    (true, true) => index | lane::UNSURE,
                    (false, _) => index | lane::UNSURE | lane::LOOSE,
                };
                if !bounds.is_empty() {
                    let lead = if depth_leads { !item.key >> 32 } else { 0 };
                    let order = (u64::from(space.class) << 32 | lead, space.root, !item.key);
                    patches.push(Patch { bounds, entry: entry | mapped, display, order });
                }
            }
        }
    });
}

/// The pixels that the gates above a space may let in, and whether they let in exactly those.
fn outer_opening<'a>(packed: &Packed<'a>, mut space: &'a Space) -> (Rect, bool) {
    let (mut opening, mut is_exact) = (Rect::ALL, true);
    for _ in 0..MAX_NESTING {
        let gate = packed.gates.get(space.outer_gate as usize).filter(|_| space.outer_gate != OPEN);
        let (Some(gate), Some(outer)) = (gate, packed.spaces.get(space.outer_space as usize)) else { break };
        is_exact &= outer.surface.is_on_screen() && gate.first_to_test == OPEN;
        if outer.surface.is_on_screen() {
            let (pixels, pixels_are_exact) = pixels_over(&outer.surface, &gate.folded);
            (opening, is_exact) = (pixels.cut(&opening), is_exact && pixels_are_exact);
        }
        space = outer;
    }
    (opening, is_exact)
}

/// A finite box around all the points of a surface that are under a window.
fn region_under(surface: &Surface, window: &Rect) -> Rect {
    if window.is_empty() {
        return Rect::new([f32::NAN; 4]);
    }
    if surface.upright_axes().is_none() {
        return ANYWHERE;
    }
    let [a, b] = [window.min, window.max].map(|corner| surface.point_under(corner));
    Rect { min: a, max: a }.union(&Rect { min: b, max: b })
}

/// The pixels under which a surface has a point of `bounds`, and whether those are exactly the box returned.
///
/// On an upright surface each coordinate depends on one of the pixel's and never falls as that rises (or never rises),
/// so the pixels form a box, whose sides can be found to the last bit.
#[inline]
fn pixels_over(surface: &Surface, bounds: &Rect) -> (Rect, bool) {
    if surface.is_screen() || bounds.is_empty() {
        return (*bounds, true);
    }
    let Some(axes) = surface.upright_axes() else { return (surface.screen_bounds(bounds), false) };
    // Rounding moves a side to halfway between it and its neighbour outside.
    let halfway = |side: Vec2, outside: fn(f32) -> f32| {
        let [x, y] = [side.x, side.y].map(|side| (f64::from(side) + f64::from(outside(side))) / 2.0);
        surface.pixel_over(DVec2::new(x, y))
    };
    let guesses = [halfway(bounds.min, f32::next_down), halfway(bounds.max, f32::next_up)];

    let mut pixels = Rect::ALL;
    for (axis, (screen_axis, backwards)) in axes.into_iter().enumerate() {
        let sign = if backwards { -1.0 } else { 1.0 };
        let under = |pixel: f32| surface.point_under(Vec2::broadcast(pixel * sign))[axis];
        let guess = |end: usize| guesses[end][screen_axis] as f32 * sign;
        let first = first_where(guess(0), |pixel| under(pixel) >= bounds.min[axis]);
        let last = first_where(guess(1), |pixel| under(pixel) > bounds.max[axis]).next_down();
        (pixels.min[screen_axis], pixels.max[screen_axis]) = if backwards { (-last, -first) } else { (first, last) };
    }
    (pixels, true)
}

/// The least finite number for which `holds`, which must hold for all above it too; infinity if there is none.
fn first_where(guess: f32, holds: impl Fn(f32) -> bool) -> f32 {
    let number = |rank: i64| {
        let bits = rank as u32;
        f32::from_bits(if bits >> 31 == 1 { bits ^ 1 << 31 } else { !bits })
    };
    // `holds` counts as false at `low` and true at `high`. Steps double away from the guess, then halve the bracket.
    let [mut low, mut high] = [f32::NEG_INFINITY, f32::INFINITY].map(|end| i64::from(ordered_bits(end)));
    let (mut next, mut step) = (i64::from(ordered_bits(guess)), 1_i64);
    while high - low > 1 {
        if next <= low || next >= high {
            next = low.midpoint(high);
        }
        (low, high, next) = if holds(number(next)) { (low, next, next - step) } else { (next, high, next + step) };
        step = (step * 2).min(1 << 32);
    }
    number(high)
}
