//! Enter and exit.

use hitlane::NodeId;

use super::cursor::Cursor;
use crate::EventKind;
use crate::dispatch::Dispatch;

/// The nodes that one pointer hovers.
#[derive(Debug, Default)]
pub(super) struct Hover {
    top: Option<NodeId>,
    /// `top` and its ancestors as they were when it was last followed, root first.
    chain: Vec<NodeId>,
    /// The tree has changed since `chain` was made.
    pub(super) stale: bool,
}

impl Hover {
    pub(super) fn innermost(&self) -> Option<NodeId> {
        self.top
    }

    #[inline]
    pub(super) fn follow(
        &mut self,
        dispatch: &mut Dispatch<'_>,
        cursor: &Cursor,
        top: Option<NodeId>,
    ) {
        if top != self.top || self.stale {
            self.change(dispatch, cursor, top);
        }
    }

    fn change(&mut self, dispatch: &mut Dispatch<'_>, cursor: &Cursor, top: Option<NodeId>) {
        // The newly hovered nodes go after the old chain, innermost first, up to the first that it holds already.
        let old_len = self.chain.len();
        let mut shared = 0;
        let mut next = top;
        while let Some((node, record)) =
            next.and_then(|node| Some((node, dispatch.mirror.get(node)?)))
        {
            if !self.stale && self.chain[..old_len].get(usize::from(record.depth)) == Some(&node) {
                shared = usize::from(record.depth) + 1;
                break;
            }
            self.chain.push(node);
            next = record.parent;
        }

        let (old, new) = self.chain[shared..].split_at(old_len - shared);
        // After edits a node can be at another depth, so it has to be looked for; mostly it is where it was.
        let stays = |depth: usize, node, others: &[NodeId]| {
            self.stale && (others.iter().rev().nth(depth) == Some(node) || others.contains(node))
        };
        for (_, &node) in old
            .iter()
            .enumerate()
            .rev()
            .filter(|&(depth, node)| !stays(depth, node, new))
        {
            self.cross(dispatch, cursor, node, EventKind::Exit);
        }
        for (_, &node) in new
            .iter()
            .enumerate()
            .filter(|&(height, node)| !stays(height, node, old))
        {
            self.cross(dispatch, cursor, node, EventKind::Enter);
        }

        self.chain[shared..].reverse();
        self.chain.truncate(shared + self.chain.len() - old_len);
        self.top = top;
        self.stale = false;
    }

    #[inline]
    fn cross(&self, dispatch: &mut Dispatch<'_>, cursor: &Cursor, node: NodeId, kind: EventKind) {
        let Some(record) = dispatch.mirror.touch(node) else {
            return;
        };
        record.hovers = record
            .hovers
            .saturating_add_signed(if kind == EventKind::Enter { 1 } else { -1 });
        if record.listens.contains(kind) && (!self.stale || dispatch.active(node).is_some()) {
            cursor.emit(dispatch, kind, node);
        }
    }
}
