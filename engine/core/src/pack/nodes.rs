//! Bringing items up to date with their nodes, parents before children.

use bytemuck::Zeroable;
use fearless_simd::Simd;

use super::records::{Item, OPEN, flag};
use super::{FilterLink, Pack, clip_of};
use crate::NodeId;
use crate::geometry::{Affine2, Affine3, Rect, is_mirrored};
use crate::scene::tree::{NONE, TOP, Tree, dirt};
use crate::simd::dispatch;
use crate::simd::shift::shift;

/// The flags in `flags` if `holds`, else none.
fn flag_if(holds: bool, flags: u32) -> u32 {
    if holds { flags } else { 0 }
}

impl Pack {
    pub(super) fn update_nodes(&mut self, tree: &mut Tree, switched: &mut Vec<NodeId>) {
        let mut dirty = std::mem::take(&mut tree.dirty);
        dispatch!(self.level.0, simd => self.clean(simd, tree, &dirty, switched));
        dirty.clear();
        tree.dirty = dirty;
    }

    #[inline(always)]
    fn clean<S: Simd>(&mut self, simd: S, tree: &mut Tree, dirty: &[u32], switched: &mut Vec<NodeId>) {
        // A node known to have no dirt at or above it. Siblings are often edited together.
        let mut settled = TOP;
        for &index in dirty {
            tree.slot_mut(index).dirt &= !dirt::LISTED;
            while tree.slot(index).dirt & dirt::ANY != 0 {
                let (mut top, mut above) = (index, tree.slot(index).parent);
                while above != settled && above != TOP {
                    top = if tree.slot(above).dirt & dirt::ANY != 0 { above } else { top };
                    above = tree.slot(above).parent;
                }
                settled = tree.slot(top).parent;
                if tree.slot(top).dirt & (dirt::OWN | dirt::RULES) != 0 {
                    self.redo(tree, top, switched);
                }
                if tree.slot(top).dirt & dirt::MOVED != 0 {
                    self.move_subtree(simd, tree, top);
                }
            }
        }
    }

    /// Shifts the boxes at and under `top`, down to where other spaces start.
    #[inline(always)]
    fn move_subtree<S: Simd>(&mut self, simd: S, tree: &mut Tree, top: u32) {
        let mut index = top;
        while index != NONE {
            let slot = tree.slot_mut(index);
            if slot.dirt & (dirt::OWN | dirt::RULES) != 0 {
                // Its own turn is yet to come.
                slot.dirt |= dirt::MOVED;
                index = tree.skip_within(index, top);
                continue;
            }
            slot.dirt &= !dirt::MOVED;
            let (parent, item) = (&self.items[slot.parent as usize].affine, &self.items[index as usize]);
            if item.has(flag::OWNS_SPACE) {
                self.spaces.mark_stale(item.space);
                index = tree.skip_within(index, top);
                continue;
            }
            if item.has(flag::OWNS_CLIP | flag::OWNS_MASK) {
                self.gates.shift(item, parent.point(slot.position.into()));
            }
            let reach = &self.reaches[index as usize];
            let (origin, bounds) = shift(simd, parent, slot.position, reach, clip_of(item, &self.gates));
            self.items[index as usize].affine.origin = origin;
            self.graphics.shift(index, bytemuck::cast(bounds));
            index = tree.next_within(index, top);
        }
    }

    /// Works a node out anew, and its descendants too if they may inherit the change.
    #[inline(never)]
    fn redo(&mut self, tree: &mut Tree, top: u32, switched: &mut Vec<NodeId>) {
        if tree.slot(top).dirt & dirt::RULES == 0 {
            tree.slot_mut(top).dirt &= !dirt::OWN;
            return self.resolve(tree, top);
        }
        // The subtree under the last node reported is passed over until `reported_until`.
        let (mut index, mut reported_until) = (top, top);
        let mut in_reported = false;
        while index != NONE {
            in_reported &= index != reported_until;
            if tree.slot(index).dirt & dirt::SWITCHED != 0 && !in_reported {
                switched.push(tree.id(index));
                (in_reported, reported_until) = (true, tree.skip_within(index, top));
            }
            if tree.slot(index).label == 0 {
                self.label(tree, index);
            }
            tree.slot_mut(index).dirt &= !dirt::ANY;
            self.resolve(tree, index);
            index = tree.next_within(index, top);
        }
    }

    /// Makes a node's item from its description and its parent's item.
    fn resolve(&mut self, tree: &Tree, index: u32) {
        let (slot, spec, extras) = (tree.slot(index), tree.spec(index), tree.spec(index).extras());
        let (old, parent) = (self.items[index as usize], self.items[slot.parent as usize]);
        self.release_parts(&old);

        let overrides = extras.canvas.is_some_and(|canvas| canvas.override_sorting);
        let own_groups = overrides || extras.group.is_some_and(|group| group.ignore_parent_groups);
        let transform = tree.transform(index);
        let mut flags = parent.flags & (flag::INACTIVE | flag::MIRRORED | flag::FILTERED);
        flags |= flag_if(!own_groups, parent.flags & flag::GROUP_OFF);
        flags |= flag_if(extras.group.is_some_and(|group| !group.blocks_raycasts), flag::GROUP_OFF);
        flags |= flag_if(!spec.active, flag::INACTIVE);
        flags ^= flag_if(is_mirrored(&transform), flag::MIRRORED);
        let mut item = Item { generation: slot.generation, user: spec.user, flags, detail: 0, ..parent };

        let old_space = old.has(flag::OWNS_SPACE).then_some(old.space);
        let stays_in_space = slot.parent != TOP && extras.canvas.is_none() && !spec.scrolls;
        if let Some(local) = Affine3::new(&transform).planar().filter(|_| stays_in_space) {
            old_space.inspect(|&space| self.spaces.retire(space));
            item.affine = parent.affine.then(&local);
        } else {
            let above = (slot.parent != TOP).then_some(&parent);
            item.space = self.spaces.start(old_space, index, above, extras.canvas);
            (item.affine, item.gate) = (Affine2::IDENTITY, OPEN);
            item.flags |= flag::OWNS_SPACE;
        }
        item.flags |= flag_if(!item.affine.is_upright(), flag::TURNED);
        item.flags |= flag_if(item.affine.is_collapsed(), flag::COLLAPSED);
        item.flags |= flag_if(item.affine.is_flipped() != item.has(flag::MIRRORED), flag::REVERSED);

        if let Some(filter) = &extras.filter {
            let outer = if parent.has(flag::FILTERED) { parent.filter } else { NONE };
            item.filter = self.filters.insert(FilterLink { filter: Some(filter.clone()), node: index, outer });
            item.flags |= flag::FILTERED | flag::OWNS_FILTER;
        }
        self.gates.add(&mut item, index, spec);
        item.key = Item::key(spec.graphic.map_or(0, |graphic| graphic.depth), slot.label);
        self.resolve_graphic(tree, index, &mut item);
        self.items[index as usize] = item;
    }

    fn resolve_graphic(&mut self, tree: &Tree, index: u32, item: &mut Item) {
        let (spec, at) = (tree.spec(index), index as usize);
        let Some(graphic) = spec.graphic.filter(|graphic| graphic.raycast_target) else {
            (self.rects[at], self.reaches[at]) = (Rect::EMPTY, Rect::EMPTY);
            return self.graphics.remove(index);
        };
        let rules = self.spaces.rules(item.space);
        let back = if item.has(flag::REVERSED) { flag::MISSED_FROM_FRONT } else { flag::MISSED_FROM_BACK };
        item.flags |= u32::from(graphic.layer)
            | flag_if(graphic.pass_through, flag::PASS_THROUGH)
            | flag_if(graphic.maskable, flag::MASKABLE)
            | flag_if(graphic.maskable && self.gates.gates[item.gate].first_to_test != OPEN, flag::GATED)
            | flag_if(rules.ignore_reversed, back);
        self.spaces.records[item.space as usize].has_unmaskable |= u32::from(!graphic.maskable);
        if let Some(detail) = self.gates.add_graphic_detail(spec) {
            (item.detail, item.flags) = (detail, item.flags | flag::DETAILED);
        }

        let can_be_hit = rules.raycaster && !item.has(flag::INACTIVE | flag::GROUP_OFF);
        self.rects[at] = Rect::padded(spec.size, spec.pivot, spec.extras().padding);
        self.reaches[at] = if can_be_hit { item.affine.reach(&self.rects[at]) } else { Rect::EMPTY };
        let bounds = self.reaches[at].shifted(item.affine.origin).cut(clip_of(item, &self.gates));
        self.graphics.put(item.space, index, bytemuck::cast(bounds));
        self.graphics.rekey(index, item.key);
    }

    /// Forgets a node that has been removed.
    pub(super) fn release(&mut self, index: u32) {
        let item = std::mem::replace(&mut self.items[index as usize], Item::zeroed());
        self.release_parts(&item);
        self.graphics.remove(index);
        if item.has(flag::OWNS_SPACE) {
            self.spaces.retire(item.space);
        }
    }

    #[inline]
    fn release_parts(&mut self, item: &Item) {
        self.gates.release(item);
        if item.has(flag::OWNS_FILTER) {
            self.filters.remove(item.filter).filter = None;
        }
    }
}
