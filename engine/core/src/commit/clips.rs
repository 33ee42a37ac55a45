//! Clip nodes: one for a node's clip, and one inside that for its mask.

use bytemuck::Zeroable;

use super::details::{add_detail, add_graphic_detail, release_detail};
use crate::geometry::{Axes, DRect};
use crate::packed::{ClipNode, Columns, Item, NO_CLIP, flag};
use crate::store::{Slot, Spec, kind};
use crate::types::NONE;

/// The clip nodes that an item owns, from the outer one in.
#[inline(always)]
fn owned(clips: &[ClipNode], item: &Item) -> impl Iterator<Item = u32> + use<> {
    debug_assert!(item.has(flag::OWNS_CLIP | flag::OWNS_MASK) && item.clip != NO_CLIP);
    let owns_both = item.has(flag::OWNS_CLIP) && item.has(flag::OWNS_MASK);
    owns_both
        .then(|| clips[item.clip as usize].outer)
        .into_iter()
        .chain([item.clip])
}

/// Adds clip nodes for a node's clip and mask, nested inside `item.clip`. They still need to be
/// [`place`]d.
pub(super) fn add(columns: &mut Columns, item: &mut Item, slot: &Slot, spec: &Spec) {
    for (has, owns) in [
        (spec.extras().clip.is_some(), flag::OWNS_CLIP),
        (slot.is(kind::MASK), flag::OWNS_MASK),
    ] {
        if has {
            item.clip = columns.clips.insert(ClipNode {
                node: slot.id.index() as u32,
                outer: item.clip,
                detail: NONE,
                ..ClipNode::zeroed()
            });
            item.flags |= owns;
        }
    }
    describe(columns, item, spec);
}

/// Writes the rects and shapes of an item's clip nodes. Says whether one has become, or stopped
/// being, a plain box.
fn describe(columns: &mut Columns, item: &Item, spec: &Spec) -> bool {
    let mut has_changed_kind = false;
    for (nth, index) in owned(&columns.clips.records, item).enumerate() {
        let old = columns.clips[index];
        if old.detail != NONE {
            release_detail(columns, old.detail);
        }
        let clip = spec.extras().clip.as_ref().filter(|_| nth == 0);
        let detail = match clip {
            Some(clip) => add_detail(columns, &clip.shape, None),
            None => spec
                .target()
                .and_then(|_| add_graphic_detail(columns, spec)),
        };
        let new = &mut columns.clips[index];
        new.rect = DRect::padded(
            spec.size,
            spec.pivot,
            clip.map_or([0.0; 4], |clip| clip.padding),
        );
        new.detail = detail.unwrap_or(NONE);
        new.inverted = clip.is_some_and(|clip| clip.invert).into();
        has_changed_kind |=
            new.inverted != old.inverted || (new.detail == NONE) != (old.detail == NONE);
    }
    has_changed_kind
}

/// Updates a node's clip nodes after an edit that neither adds nor removes one. Says whether one
/// has become, or stopped being, a plain box.
pub(super) fn reshape(columns: &mut Columns, item: &Item, spec: &Spec) -> bool {
    let has_changed_kind = describe(columns, item, spec);
    place(&mut columns.clips.records, &columns.axes, item);
    has_changed_kind
}

/// Brings an item's clip nodes up to date with its transform, and with the clips above them.
#[inline(never)]
pub(super) fn place(clips: &mut [ClipNode], axes: &[Axes], item: &Item) {
    for index in owned(clips, item) {
        let ClipNode {
            first_to_test,
            bounded,
            ..
        } = clips[clips[index as usize].outer as usize];
        let clip = &mut clips[index as usize];
        let is_box = clip.inverted == 0 && clip.detail == NONE && !item.has(flag::TURNED);
        clip.first_to_test = if is_box { first_to_test } else { index };
        clip.bounded = bounded | u32::from(clip.inverted == 0);
        clip.local_bounds = item.local_bounds(axes, clip.node, &clip.rect);
    }
    shift(clips, item);
}

/// [`place`], when only origins have changed.
#[inline(never)]
pub(super) fn shift(clips: &mut [ClipNode], item: &Item) {
    for index in owned(clips, item) {
        let outer = clips[clips[index as usize].outer as usize].clip_box;
        let clip = &mut clips[index as usize];
        clip.clip_box = if clip.inverted != 0 {
            outer
        } else {
            clip.local_bounds.shifted(item.origin).cut(&outer)
        };
    }
}

pub(super) fn release(columns: &mut Columns, item: &Item) {
    for index in owned(&columns.clips.records, item) {
        let detail = columns.clips.remove(index).detail;
        if detail != NONE {
            release_detail(columns, detail);
        }
    }
}
