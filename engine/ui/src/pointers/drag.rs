//! The part of a press that drags: when it begins, which node takes it, and which finger drives it.

use hitlane::{NodeId, View};

use super::cursor::Cursor;
use super::groups::{Groups, Member};
use super::pose::{Anchor, Pose, difference, distance};
use super::velocity::Velocity;
use crate::dispatch::Dispatch;
use crate::vector::widen;
use crate::{EventKind, Heading};

/// One drag that the fingers on a node share.
#[derive(Debug, Default)]
pub(super) struct SharedDrag {
    /// The node has had its `BeginDrag`.
    begun: bool,
    /// The frame of the last `Drag`, and the tracker that drove it.
    driven: Option<(u64, usize)>,
}

pub(super) type SharedDrags = Groups<SharedDrag>;

#[derive(Clone, Copy, Debug)]
pub(super) struct Drag {
    /// The nearest drag node at the press, and then the node that took the drag. It may have been removed since.
    node: Option<NodeId>,
    is_active: bool,
    /// It has been cancelled, so not even a capture gives it another node.
    is_cancelled: bool,
    /// The pose up to which deltas have been accounted for.
    reported: Pose,
    /// The mirror's tree version when `node` was last found to handle `Drag`.
    handled_at: Option<u64>,
    pub(super) velocity: Velocity,
    /// `Some` for a finger under `one_dragger`. It is in the group of `node`.
    member: Option<Member>,
}

/// What a move does for a press that is not dragging yet.
pub(super) enum Verdict {
    Waits,
    /// It is a drag, but every node declines it.
    Declined,
    Begins,
}

/// What the dragged node is to be told of a move.
pub(super) struct Motion {
    pub(super) node: NodeId,
    pub(super) begins: bool,
    /// `None` if there is nothing to report.
    pub(super) delta: Option<[f32; 2]>,
}

/// The heading of a vector that is not zero.
pub(super) fn heading([x, y]: [f32; 2]) -> Heading {
    match (x.abs() > y.abs(), x > 0.0, y > 0.0) {
        (true, true, _) => Heading::PlusX,
        (true, false, _) => Heading::MinusX,
        (false, _, true) => Heading::PlusY,
        (false, _, false) => Heading::MinusY,
    }
}

/// The heading from one pose to another along a node's own axes, whatever their scales.
fn heading_on(view: &View<'_>, node: NodeId, from: &Pose, to: &Pose) -> Option<Heading> {
    let plane = view.plane(node)?;
    let [x, y] = difference(to.local(view, node)?, from.local(view, node)?);
    let [x_scale, y_scale] = [plane.x_axis, plane.y_axis].map(|axis| widen(axis).mag() as f32);
    Some(heading([x * x_scale, y * y_scale]))
}

/// Whether a pose is as far from a press as the threshold of its nearest drag node, or else of its device.
pub(super) fn is_past_threshold(
    dispatch: &Dispatch<'_>,
    press: &Anchor,
    cursor: &Cursor,
    node: Option<NodeId>,
) -> bool {
    if !cursor.pose.has_moved_from(&press.pose) {
        return false;
    }
    let own =
        node.and_then(|node| Some((node, dispatch.interactions.drag_threshold(node)?.max(0.0))));
    match (own, cursor.pose) {
        (None, _) => press.distance_to(&cursor.pose) >= dispatch.settings.threshold(cursor.id),
        (Some((_, pixels)), Pose::Screen(_)) => {
            press.distance_to(&cursor.pose) >= dispatch.settings.physical(pixels)
        }
        (Some((node, units)), _) => cursor
            .pose
            .delta_from(&press.pose, &dispatch.view, node)
            .is_none_or(|delta| distance(delta, [0.0; 2]) >= units.into()),
    }
}

/// The nodes that could be dragged, going up from `top`.
pub(super) fn drag_nodes<'a>(
    dispatch: &'a Dispatch<'_>,
    top: Option<NodeId>,
) -> impl Iterator<Item = NodeId> + 'a {
    let presses_end = dispatch.settings.rules.presses_end;
    dispatch
        .listeners(top, EventKind::Drag)
        .filter(move |&node| !presses_end || dispatch.is_available(node))
}

impl Drag {
    pub(super) fn new(
        dispatch: &Dispatch<'_>,
        shared: &mut SharedDrags,
        pose: Pose,
        node: Option<NodeId>,
        member: Option<Member>,
    ) -> Self {
        let mut drag = Self {
            node: None,
            is_active: false,
            is_cancelled: false,
            reported: pose,
            handled_at: None,
            velocity: Velocity::new(dispatch.time),
            member,
        };
        drag.set_node(shared, node);
        drag
    }

    pub(super) fn node(&self) -> Option<NodeId> {
        self.node
    }

    /// The node, once the drag is under way.
    pub(super) fn dragged(&self) -> Option<NodeId> {
        if self.is_active { self.node } else { None }
    }

    /// Whether the node handles `Drag`. The answer is kept, since looking it up misses the cache twice in each frame.
    #[inline]
    pub(super) fn is_handled(&mut self, dispatch: &Dispatch<'_>) -> bool {
        let version = Some(dispatch.mirror.tree_version);
        if self.handled_at != version
            && self
                .node
                .is_some_and(|node| dispatch.handles(node, EventKind::Drag))
        {
            self.handled_at = version;
        }
        self.handled_at == version
    }

    /// Leaves the present node for another. Returns the node whose drag that ends, which is owed an `EndDrag`.
    pub(super) fn set_node(
        &mut self,
        shared: &mut SharedDrags,
        node: Option<NodeId>,
    ) -> Option<NodeId> {
        let old = std::mem::replace(&mut self.node, node);
        self.handled_at = None;
        let mut ends = std::mem::take(&mut self.is_active);
        if let Some(member) = self.member {
            ends = old
                .and_then(|old| shared.leave(old, member.tracker))
                .is_some_and(|drag| drag.begun);
            if let Some(node) = node {
                shared.join(node, member);
            }
        }
        if ends { old } else { None }
    }

    /// Returns the node whose drag that ends.
    pub(super) fn cancel(&mut self, shared: &mut SharedDrags) -> Option<NodeId> {
        self.is_cancelled = true;
        self.set_node(shared, None)
    }

    /// Takes part in a drag that another finger has begun on the same node, from `pose` on. Returns whether it does.
    #[inline]
    pub(super) fn join_if_begun(&mut self, shared: &mut SharedDrags, pose: Pose) -> bool {
        let joins = !self.is_active
            && self.member.is_some()
            && self
                .node
                .and_then(|node| shared.get_mut(node))
                .is_some_and(|group| group.state.begun);
        if joins {
            self.is_active = true;
            self.reported = pose;
        }
        joins
    }

    /// Looks for the node that takes a drag, once the pointer is past the threshold.
    pub(super) fn try_to_begin(
        &mut self,
        dispatch: &Dispatch<'_>,
        shared: &mut SharedDrags,
        press: &Anchor,
        cursor: &Cursor,
        capture: Option<NodeId>,
    ) -> Verdict {
        debug_assert!(!self.is_active);
        let nearest = match capture {
            Some(_) if !self.is_cancelled => drag_nodes(dispatch, capture).next(),
            _ => self.node,
        };
        let Some(nearest) =
            nearest.filter(|&node| is_past_threshold(dispatch, press, cursor, Some(node)))
        else {
            return Verdict::Waits;
        };
        let accepts = |&node: &NodeId| {
            let declines = dispatch.interactions.declines(node);
            declines.is_empty()
                || heading_on(&dispatch.view, node, &press.pose, &cursor.pose)
                    .is_some_and(|heading| !declines.contains(heading))
        };
        let parent = dispatch
            .mirror
            .get(nearest)
            .and_then(|record| record.parent);
        let Some(taker) = std::iter::once(nearest)
            .chain(drag_nodes(dispatch, parent))
            .find(accepts)
        else {
            return Verdict::Declined;
        };
        if self.node != Some(taker) {
            let ended = self.set_node(shared, Some(taker));
            debug_assert_eq!(ended, None);
        }
        self.join_if_begun(shared, cursor.previous);
        self.is_active = true;
        Verdict::Begins
    }

    /// Begins the drag of the present node at once. Returns whether that node is owed a `BeginDrag`.
    pub(super) fn begin(&mut self, shared: &mut SharedDrags) -> bool {
        self.is_active = true;
        match self
            .member
            .and(self.node)
            .and_then(|node| shared.get_mut(node))
        {
            Some(group) => !std::mem::replace(&mut group.state.begun, true),
            None => true,
        }
    }

    /// Accounts for a move of an active drag. `None` if another finger drives it.
    #[inline]
    pub(super) fn advance(
        &mut self,
        dispatch: &Dispatch<'_>,
        shared: &mut SharedDrags,
        cursor: &Cursor,
        is_first: bool,
        press_frame: u64,
    ) -> Option<Motion> {
        let node = self.dragged()?;
        let from = if dispatch.settings.rules.whole_drags {
            self.reported
        } else {
            cursor.previous
        };
        // A ray that has turned away from the plane has no delta. Its way is reported when it comes back.
        let delta = cursor.pose.position(&dispatch.view, node).and_then(|to| {
            self.reported = cursor.pose;
            Some(difference(to, from.position(&dispatch.view, node)?))
        });
        let Some(Member { tracker, .. }) = self.member else {
            return Some(Motion {
                node,
                begins: is_first,
                delta,
            });
        };
        let group = shared.get_mut(node)?;
        // Two fingers that move together must not both count in the frame in which one takes over from the other.
        let is_counted = press_frame != dispatch.frame
            && group
                .state
                .driven
                .is_some_and(|(frame, driver)| frame == dispatch.frame && driver != tracker);
        if group.latest != Some(tracker) || is_counted {
            return None;
        }
        group.state.driven = Some((dispatch.frame, tracker));
        let begins = !std::mem::replace(&mut group.state.begun, true);
        Some(Motion {
            node,
            begins,
            delta,
        })
    }
}
