//! The event system, and the order of a frame.

use std::fmt;

use hitlane::{Error, NodeId, Query, Scene, View};

use crate::clock::Clock;
use crate::dispatch::Dispatch;
use crate::focus::Focus;
use crate::mirror::Mirror;
use crate::navigation::{Navigator, Survey};
use crate::pointers::{PointerHit, Pointers};
use crate::selection::Selection;
use crate::states::States;
use crate::{Direction, Event, EventKind, Input, Interactions, Look, PointerId, Settings, State};

/// Turns frames of [`Input`] into [`Event`]s for one scene.
///
/// It follows that scene from commit to commit. Given another scene, or a clone as an undo gives,
/// it reads that afresh: presses are cancelled, hovers end and begin again, and the nodes that it
/// lacks count as removed.
#[derive(Default)]
pub struct EventSystem {
    /// Thresholds, times and navigation options.
    pub settings: Settings,
    /// What the pointers are hit-tested with. Its layer mask, for one, applies to them all.
    pub query: Query,
    interactions: Interactions,
    /// The queued input that is not a pointer's, each with its serial number and player.
    keys: Vec<(u64, u32, Input)>,
    /// Why `push` first refused an input since the last frame.
    refusal: Option<Error>,
    /// Numbers the inputs as they are pushed.
    serial: u64,
    clock: Clock,
    selections: Vec<Selection>,
    mirror: Mirror,
    pointers: Pointers,
    focus: Focus,
    pub(crate) navigator: Navigator,
    states: States,
}

impl EventSystem {
    /// An event system with no pointers, nothing selected and the default settings.
    pub fn new(interactions: Interactions) -> Self {
        Self {
            interactions,
            ..Self::default()
        }
    }

    /// The selectables, listeners and bindings.
    pub fn interactions(&self) -> &Interactions {
        &self.interactions
    }

    /// The same, to change them. The next frame takes the changes in.
    pub fn interactions_mut(&mut self) -> &mut Interactions {
        &mut self.interactions
    }

    /// Queues input from player 0 for the next frame. What [`push_for`](Self::push_for) would
    /// refuse is dropped, and is that frame's error.
    #[inline]
    pub fn push(&mut self, input: Input) {
        if let Err(error) = self.push_for(0, input) {
            self.refusal.get_or_insert(error);
        }
    }

    /// Queues input from a player for the next frame. Each player has a selection, held keys and
    /// repeat timers of their own.
    ///
    /// It refuses a player from [`MAX_PLAYERS`](crate::MAX_PLAYERS) on, a pointer's input from any
    /// player but 0, and an input that its kind of pointer cannot give.
    #[inline]
    pub fn push_for(&mut self, player: u32, input: Input) -> Result<(), Error> {
        input.check(player)?;
        self.serial += 1;
        if input.is_key() {
            self.keys.push((self.serial, player, input));
        } else {
            self.pointers.push(&self.settings.rules, self.serial, input);
        }
        Ok(())
    }

    /// Runs a frame on the queued input, and replaces what is in `events` with what came of it.
    ///
    /// Call it in every frame, with or without input: hover follows the scene, and held keys
    /// repeat. `time` is in seconds; one earlier than the last starts every timer afresh. If the
    /// scene has uncommitted edits, `time` is not finite or `push` has dropped an input, that is
    /// the error, `events` is left empty and the input stays queued.
    pub fn frame(
        &mut self,
        scene: &Scene,
        time: f64,
        events: &mut Vec<Event>,
    ) -> Result<(), Error> {
        events.clear();
        self.refusal.take().map_or(Ok(()), Err)?;
        let view = scene.view()?;
        if !time.is_finite() {
            return Err(Error::NotFinite { field: "time" });
        }
        self.clock.begin_frame(time);
        self.mirror.sync(scene, &mut self.interactions);
        for selection in &mut self.selections {
            selection.node.take_if(|node| !scene.contains(*node));
        }

        let dispatch = &mut Dispatch {
            scene,
            view,
            query: &mut self.query,
            interactions: &self.interactions,
            settings: &self.settings,
            is_flat: scene.cameras().next().is_none(),
            clock: self.clock,
            mirror: &mut self.mirror,
            navigator: &mut self.navigator,
            selections: &mut self.selections,
            events,
        };
        self.states.end_flashes(dispatch);
        self.focus.begin_frame(dispatch);
        self.pointers.begin_frame(dispatch, !self.keys.is_empty());
        let ordered = self.settings.rules.ordered_input;
        if !ordered {
            // As in uGUI: the host's selections, then the pointers, then the keys.
            let selections = self
                .keys
                .extract_if(.., |key| matches!(key.2, Input::Select(_)));
            for (_, player, input) in selections {
                self.focus.apply(dispatch, &mut self.states, player, input);
            }
        }
        for (serial, player, input) in self.keys.drain(..) {
            self.pointers
                .play_until(dispatch, if ordered { serial } else { u64::MAX });
            if self.focus.apply(dispatch, &mut self.states, player, input) {
                self.pointers.park(dispatch);
            }
        }
        self.pointers.end_frame(dispatch);
        if self.focus.end_frame(dispatch) {
            self.pointers.park(dispatch);
        }
        self.states.settle(dispatch);
        for event in events {
            event.user = scene.user(event.node).unwrap_or_default();
        }
        Ok(())
    }

    /// Gives back the memory that was kept for nodes that `scene` no longer has, as
    /// [`Scene::shrink_to_fit`] does for the scene's own. It changes no event.
    pub fn shrink_to_fit(&mut self, scene: &Scene) {
        self.interactions.shrink_to_fit(scene);
        self.mirror.shrink_to_fit(scene);
        self.states.shrink_to_fit();
        self.navigator.shrink_to_fit();
    }

    /// The node that player 0 has selected, as of the last frame.
    pub fn selection(&self) -> Option<NodeId> {
        self.selection_of(0)
    }

    /// The same for any player.
    pub fn selection_of(&self, player: u32) -> Option<NodeId> {
        self.selections.get(player as usize)?.node
    }

    /// A selectable's state, as of the last frame. One whose node is removed may keep the state
    /// that it had.
    pub fn state(&self, node: NodeId) -> Option<State> {
        Some(self.mirror.get(node)?.status?.state)
    }

    /// The innermost node that a pointer hovers, as of the last frame: its target, or the node that
    /// captured it.
    pub fn hovered(&self, pointer: PointerId) -> Option<NodeId> {
        self.pointers.hovered(pointer)
    }

    /// What a pointer hit in the last frame and where, so that a laser or a cursor can end on it. A
    /// capture or a drag does not change it. `view` should be of the scene as that frame saw it.
    pub fn hit(&self, view: &View<'_>, pointer: PointerId) -> Option<PointerHit> {
        self.pointers.hit(view, pointer)
    }

    /// Whether a pointer had a target in the last frame, so that the game should ignore it. A
    /// finger still counts in the frame in which it lifts.
    pub fn is_over_ui(&self, pointer: PointerId) -> bool {
        self.pointers.is_over_ui(pointer)
    }

    /// For a [`Transition`](EventKind::Transition) event, the node to draw on and what to draw.
    pub fn look(&self, event: &Event) -> Option<(NodeId, Look<'_>)> {
        if event.kind != EventKind::Transition {
            return None;
        }
        let selectable = self.interactions.selectable(event.node)?;
        let look = selectable.transition.look(event.state?, event.instant)?;
        let target = match look {
            Look::Trigger(_) => event.node,
            _ => selectable.target.unwrap_or(event.node),
        };
        Some((target, look))
    }

    /// Where a direction leads player 0 from a selectable under the current settings. It selects
    /// nothing.
    ///
    /// The candidates are gathered once for each state of the scene, which has to be committed.
    pub fn neighbor(
        &mut self,
        scene: &Scene,
        node: NodeId,
        direction: Direction,
    ) -> Result<Option<NodeId>, Error> {
        let view = &scene.view()?;
        scene.is_active(node)?;
        self.mirror.sync(scene, &mut self.interactions);
        let (navigator, mut survey) = self.survey(scene, view, node);
        Ok(navigator.neighbor(&mut survey, node, direction, None))
    }

    /// Every active selectable in tree order, with its [`neighbor`](Self::neighbor) in each of
    /// [`Direction::ALL`].
    ///
    /// It builds a spatial index first, so it takes about n log n where asking for each is
    /// quadratic.
    pub fn neighbors<'a>(
        &'a mut self,
        scene: &'a Scene,
    ) -> Result<impl Iterator<Item = (NodeId, [Option<NodeId>; 4])> + 'a, Error> {
        let view = scene.view()?;
        self.mirror.sync(scene, &mut self.interactions);
        let mut tree = None;
        Ok(scene.nodes().filter_map(move |node| {
            self.mirror.get(node).filter(|it| it.active)?.status?;
            let (navigator, mut survey) = self.survey(scene, &view, node);
            let tree = &*tree.get_or_insert_with(|| navigator.build_tree(&mut survey));
            let toward =
                |way: usize| navigator.neighbor(&mut survey, node, Direction::ALL[way], Some(tree));
            Some((node, std::array::from_fn(toward)))
        }))
    }

    fn survey<'a>(
        &'a mut self,
        scene: &'a Scene,
        view: &'a View<'a>,
        from: NodeId,
    ) -> (&'a mut Navigator, Survey<'a>) {
        let survey = Survey {
            scene,
            view,
            interactions: &self.interactions,
            mirror: &self.mirror,
            settings: &self.settings,
            query: &mut self.query,
            scope: self.focus.scope_around(&self.mirror, from),
            remembered: self.selections.first().map_or(&[], |it| &it.remembered),
        };
        (&mut self.navigator, survey)
    }
}

impl Extend<Input> for EventSystem {
    fn extend<I: IntoIterator<Item = Input>>(&mut self, inputs: I) {
        inputs.into_iter().for_each(|input| self.push(input));
    }
}

impl fmt::Debug for EventSystem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("EventSystem")
            .field("settings", &self.settings)
            .field("time", &self.clock.now.time)
            .field("selection", &self.selection())
            .finish_non_exhaustive()
    }
}
