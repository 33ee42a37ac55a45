//! Enter and exit.

use hitlane::NodeId;

use super::tracker::Cursor;
use crate::EventKind;
use crate::dispatch::Dispatch;

/// The nodes that one pointer hovers.
#[derive(Debug, Default)]
pub(super) struct Hover {
    top: Option<NodeId>,
    /// `top` and its ancestors as they were when it was last followed, innermost first.
    chain: Vec<NodeId>,
    /// The tree has changed since `chain` was made.
    pub(super) stale: bool,
}

impl Hover {
    pub(super) fn innermost(&self) -> Option<NodeId> {
        self.top
    }

    #[inline]
    pub(super) fn follow(&mut self, dispatch: &mut Dispatch<'_>, cursor: &Cursor, top: Option<NodeId>) {
        if top != self.top || self.stale {
            self.change(dispatch, cursor, top);
        }
    }

    fn change(&mut self, dispatch: &mut Dispatch<'_>, cursor: &Cursor, top: Option<NodeId>) {
        let old_len = self.chain.len();
        self.chain.extend(std::iter::successors(top, |&node| dispatch.mirror.get(node)?.parent));
        let (old, new) = self.chain.split_at(old_len);
        let shared = old.iter().rev().zip(new.iter().rev()).take_while(|(old, new)| old == new).count();
        let (left, entered) = (&old[..old.len() - shared], &new[..new.len() - shared]);

        // Below their shared ancestors, the chains have a node in common only if that has been reparented.
        for (nodes, others, kind) in [(left, entered, EventKind::Exit), (entered, left, EventKind::Enter)] {
            for &node in nodes.iter().filter(|node| !(self.stale && others.contains(node))) {
                let Some(record) = dispatch.mirror.touch(node) else { continue };
                record.hovers = record.hovers.saturating_add_signed(if kind == EventKind::Enter { 1 } else { -1 });
                if dispatch.handles(node, kind) {
                    dispatch.events.push(cursor.event(dispatch, kind, node));
                }
            }
        }
        self.chain.drain(..old_len);
        (self.top, self.stale) = (top, false);
    }
}
