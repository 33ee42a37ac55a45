//! The stack of focus scopes that are on show.

use hitlane::NodeId;

use crate::Navigation;
use crate::dispatch::Dispatch;

#[derive(Clone, Copy, Debug)]
struct Shown {
    scope: NodeId,
    /// What to select when it is hidden.
    previous: Option<NodeId>,
}

/// The active scopes, with the one that was shown last on top.
#[derive(Debug, Default)]
pub(super) struct Scopes(Vec<Shown>);

impl Scopes {
    pub(super) fn top(&self) -> Option<NodeId> {
        self.0.last().map(|shown| shown.scope)
    }

    /// Takes in the scopes that have been hidden or shown, and returns what should now be selected.
    pub(super) fn update(&mut self, dispatch: &mut Dispatch<'_>) -> Option<NodeId> {
        let mut shown = std::mem::take(&mut dispatch.mirror.shown_scopes);
        let is_open = |node: NodeId| dispatch.active(node).is_some_and(|record| record.scope);
        // Of scopes that are shown together, the last in tree order is drawn on top.
        shown.retain(|&scope| is_open(scope));
        shown.sort_unstable_by_key(|&scope| dispatch.view.tree_order(scope));
        shown.dedup();
        let is_new = |scope| {
            let order = |&scope: &NodeId| dispatch.view.tree_order(scope);
            shown.binary_search_by_key(&order(&scope), order).is_ok()
        };

        // A hidden scope hands what it remembers to the next one up the stack, or from the top to the selection.
        let mut handed = None;
        self.0.retain_mut(|entry| {
            let stays = is_open(entry.scope) && !is_new(entry.scope);
            if stays {
                entry.previous = handed.take().unwrap_or(entry.previous);
            } else {
                handed.get_or_insert(entry.previous);
            }
            stays
        });
        let mut selection = match handed {
            None => *dispatch.selection,
            Some(previous) => previous
                .filter(|&node| dispatch.active(node).is_some())
                .or_else(|| first_usable(dispatch, self.top()?)),
        };
        for scope in shown.drain(..) {
            self.0.push(Shown {
                scope,
                previous: selection,
            });
            selection = first_usable(dispatch, scope);
        }
        dispatch.mirror.shown_scopes = shown;
        selection
    }
}

/// One without navigation is the last resort, since no direction leads away from it.
fn first_usable(dispatch: &Dispatch<'_>, scope: NodeId) -> Option<NodeId> {
    let usable = || {
        let nodes = dispatch.scene.subtree(scope).into_iter().flatten();
        nodes.filter(|&node| {
            dispatch
                .active(node)
                .is_some_and(|record| record.is_usable())
        })
    };
    let navigates = |&node: &NodeId| {
        let selectable = dispatch.interactions.selectable(node);
        selectable.is_some_and(|selectable| selectable.navigation != Navigation::None)
    };
    usable().find(navigates).or_else(|| usable().next())
}
