//! Bringing items up to date with their nodes, parents before children.

use bytemuck::Zeroable;

use super::moves::Mover;
use super::records::{Item, OPEN, flag};
use super::{FilterLink, Pack, clip_of};
use crate::NodeId;
use crate::geometry::{Affine2, Rect, is_mirrored};
use crate::scene::tree::{NONE, TOP, Tree, dirt};

/// The flags in `flags` if `holds`, else none.
fn flag_if(holds: bool, flags: u32) -> u32 {
    if holds { flags } else { 0 }
}

fn flags_of_axes(affine: &Affine2) -> u32 {
    if [affine.x, affine.y] == [Affine2::IDENTITY.x, Affine2::IDENTITY.y] {
        return flag::UNSCALED;
    }
    flag_if(!affine.is_upright(), flag::TURNED)
        | flag_if(affine.is_collapsed(), flag::COLLAPSED)
        | flag_if(affine.is_flipped(), flag::REVERSED)
}

impl Pack {
    pub(super) fn update_nodes(&mut self, tree: &mut Tree, switched: &mut Vec<NodeId>) {
        let only_leaves = tree
            .dirty
            .iter()
            .all(|&index| tree.slot(index).first_child == NONE);
        let mut next = 0;
        while next < tree.dirty.len() {
            let Self {
                items,
                reaches,
                gates,
                spaces,
                graphics,
                ..
            } = self;
            let mover = Mover {
                slots: &mut tree.slots,
                items,
                reaches,
                gates,
                spaces,
                graphics: graphics.shifter(),
                only_leaves,
            };
            if let Some(top) = mover.run(self.level, &tree.dirty, &mut next) {
                self.redo(tree, top, switched);
            }
        }
        tree.dirty.clear();
    }

    /// Works a node out anew, and its descendants too if they may inherit the change.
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
        let (slot, spec, extras) = (
            tree.slot(index),
            tree.spec(index),
            tree.spec(index).extras(),
        );
        let (old, parent) = (self.items[index as usize], self.items[slot.parent as usize]);
        self.release_parts(&old);

        let overrides = extras.canvas.is_some_and(|canvas| canvas.override_sorting);
        let own_groups = overrides || extras.group.is_some_and(|group| group.ignore_parent_groups);
        let transform = tree.transform(index);
        let mut flags = parent.flags & (flag::INACTIVE | flag::MIRRORED | flag::FILTERED);
        flags |= flag_if(!own_groups, parent.flags & flag::GROUP_OFF);
        flags |= flag_if(
            extras.group.is_some_and(|group| !group.blocks_raycasts),
            flag::GROUP_OFF,
        );
        flags |= flag_if(!spec.active, flag::INACTIVE);
        flags ^= flag_if(is_mirrored(&transform), flag::MIRRORED);
        let mut item = Item {
            generation: slot.generation,
            user: spec.user,
            flags,
            detail: 0,
            ..parent
        };

        let old_space = old.has(flag::OWNS_SPACE).then_some(old.space);
        let stays_in_space = slot.parent != TOP && extras.canvas.is_none() && !spec.scrolls;
        if let Some(local) = Affine2::of(&transform).filter(|_| stays_in_space) {
            old_space.inspect(|&space| self.spaces.retire(space));
            item.affine = parent.affine.then(&local);
        } else {
            let above = (slot.parent != TOP).then_some(&parent);
            item.space = self.spaces.start(old_space, index, above, extras.canvas);
            (item.affine, item.gate) = (Affine2::IDENTITY, OPEN);
            item.flags |= flag::OWNS_SPACE;
        }
        item.flags |=
            flags_of_axes(&item.affine) ^ flag_if(item.has(flag::MIRRORED), flag::REVERSED);

        if let Some(filter) = &extras.filter {
            let outer = if parent.has(flag::FILTERED) {
                parent.filter
            } else {
                NONE
            };
            item.filter = self.filters.insert(FilterLink {
                filter: Some(filter.clone()),
                node: index,
                outer,
            });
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
        item.flags |= u32::from(graphic.layer)
            | flag_if(graphic.pass_through, flag::PASS_THROUGH)
            | flag_if(graphic.maskable, flag::MASKABLE)
            | flag_if(
                graphic.maskable && self.gates.gates[item.gate].first_to_test != OPEN,
                flag::GATED,
            )
            | flag_if(
                rules.ignore_reversed,
                flag::missed_from(item.has(flag::REVERSED)),
            );
        self.spaces.records[item.space as usize].has_unmaskable |= u32::from(!graphic.maskable);
        if let Some(detail) = self.gates.add_graphic_detail(spec) {
            (item.detail, item.flags) = (detail, item.flags | flag::DETAILED);
        }

        let can_be_hit = rules.raycaster && !item.has(flag::INACTIVE | flag::GROUP_OFF);
        self.rects[at] = Rect::padded(spec.size, spec.pivot, spec.extras().padding);
        self.reaches[at] = if can_be_hit {
            item.affine.reach(&self.rects[at])
        } else {
            Rect::EMPTY
        };
        let bounds = self.reaches[at]
            .shifted(item.affine.origin)
            .cut(clip_of(item, &self.gates));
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
