//! Which node a turn of the wheel goes to.

use hitlane::NodeId;

use super::cursor::Cursor;
use super::drag::heading;
use crate::EventKind;
use crate::dispatch::Dispatch;

/// Under `wheel_stays`, scrolls less than this many seconds apart go to one node.
const LATCH_TIME: f64 = 0.3;

/// The node that took a pointer's last scroll, and when.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Wheel(Option<(NodeId, f64)>);

impl Wheel {
    pub(super) fn scroll(
        &mut self,
        dispatch: &mut Dispatch<'_>,
        cursor: &Cursor,
        top: Option<NodeId>,
        delta: [f32; 2],
    ) {
        let taker = |from| {
            let mut nodes = dispatch.listeners(from, EventKind::Scroll);
            nodes.find(|&node| {
                !dispatch
                    .interactions
                    .declines(node)
                    .contains(heading(delta))
            })
        };
        let latched = self.0.filter(|&(node, time)| {
            dispatch.settings.rules.wheel_stays
                && dispatch.is_before(time + LATCH_TIME)
                && dispatch.handles(node, EventKind::Scroll)
        });
        if let Some(node) = taker(latched.map(|(node, _)| node)).or_else(|| taker(top)) {
            self.0 = Some((node, dispatch.time));
            cursor.emit(dispatch, EventKind::Scroll, node).delta = delta;
        }
    }
}
