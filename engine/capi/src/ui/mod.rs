//! The event system that each editable scene has: its frames, and what it knows after one.

mod event;
mod input;
mod selectable;
mod settings;

use std::mem::MaybeUninit;

use crate::boundary::{Buffer, NodeId, array, given, known, node_bits, node_id, offer};
use crate::scene::{Editable, Scene, editable, editable_mut, node_in, view};
use crate::status::{Error, Failure, Status, call};
use event::Event;
pub(crate) use event::State;
use input::{Device, Direction, Input, known_player};
pub(crate) use selectable::not_selectable;

/// Queues an input for the next frame, ahead of that frame's own `inputs`.
#[unsafe(no_mangle)]
pub extern "C" fn hitlane_ui_push(
    scene: Option<&mut Scene>,
    input: Option<&Input>,
    error: Option<&mut MaybeUninit<Error>>,
) -> Status {
    call(error, || {
        let Editable { document, ui, .. } = editable_mut(scene)?;
        let (player, input) = given("input", input)?.read(&document.scene)?;
        Ok(ui.push_for(player, input)?)
    })
}

/// Runs a frame of `count` inputs on the committed scene, at `time` in seconds. Call it in every
/// frame, with input or without: hover follows the scene, and held keys repeat. On failure none of
/// the input is taken, and what was pushed stays queued.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hitlane_ui_frame(
    scene: Option<&mut Scene>,
    time: f64,
    inputs: *const Input,
    count: usize,
    error: Option<&mut MaybeUninit<Error>>,
) -> Status {
    call(error, || {
        let Editable {
            document,
            ui,
            events,
            ..
        } = editable_mut(scene)?;
        events.clear();
        // SAFETY: the header's rule for pointers.
        let inputs = unsafe { array("inputs", inputs, count) }?;
        // A failed frame would leave its input queued, and the caller's second try would double it.
        let read = inputs.iter().map(|input| input.read(&document.scene));
        read.clone().try_for_each(|input| input.map(drop))?;
        document.scene.view()?;
        if !time.is_finite() {
            return Err(hitlane::Error::NotFinite { field: "time" }.into());
        }
        for (player, input) in read.flatten() {
            ui.push_for(player, input)?;
        }
        Ok(ui.frame(&document.scene, time, events)?)
    })
}

/// Lists the events of the last frame, in order. They stay until the next, so edit the scene freely
/// as you read them.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hitlane_ui_events(
    scene: Option<&Scene>,
    events: *mut Event,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
    error: Option<&mut MaybeUninit<Error>>,
) -> Status {
    call(error, || {
        let list = editable(scene)?.events.iter().map(Event::of);
        // SAFETY: the header's rule for pointers.
        unsafe { Buffer::new("events", events, capacity) }?.fill(count, list)
    })
}

/// The node that a player has selected, or 0, as of the last frame.
#[unsafe(no_mangle)]
pub extern "C" fn hitlane_ui_selection(
    scene: Option<&Scene>,
    player: u32,
    node: Option<&mut MaybeUninit<NodeId>>,
    error: Option<&mut MaybeUninit<Error>>,
) -> Status {
    call(error, || {
        let selected = editable(scene)?.ui.selection_of(known_player(player)?);
        given("node", node)?.write(node_bits(selected));
        Ok(())
    })
}

/// A selectable's state, as of the last frame. HITLANE_STATUS_NOT_FOUND if the node was not a
/// selectable then.
#[unsafe(no_mangle)]
pub extern "C" fn hitlane_ui_state(
    scene: Option<&Scene>,
    id: NodeId,
    state: Option<&mut MaybeUninit<State>>,
    error: Option<&mut MaybeUninit<Error>>,
) -> Status {
    call(error, || {
        let (Editable { ui, .. }, id) = node_in(scene, id)?;
        let found = ui.state(id).ok_or_else(not_selectable)?;
        given("state", state)?.write(State::of(found));
        Ok(())
    })
}

/// The node that a pointer hovers, or 0, and whether it is over any graphic, so that the game
/// should ignore it. Both are as of the last frame, and either output may be NULL.
#[unsafe(no_mangle)]
pub extern "C" fn hitlane_ui_device_hovered(
    scene: Option<&Scene>,
    device: MaybeUninit<Device>,
    pointer: u32,
    node: Option<&mut MaybeUninit<NodeId>>,
    is_over_ui: Option<&mut MaybeUninit<bool>>,
    error: Option<&mut MaybeUninit<Error>>,
) -> Status {
    call(error, || {
        let ui = &editable(scene)?.ui;
        let pointer = known("device", device)?.pointer(pointer);
        offer(node, node_bits(ui.hovered(pointer)));
        offer(is_over_ui, ui.is_over_ui(pointer));
        Ok(())
    })
}

/// What a pointer is on.
#[repr(C)]
pub struct PointerHit {
    /// The graphic's node. For a hit of your own, the node that it was given, or 0.
    node: NodeId,
    /// From a ray's origin, a fingertip or the camera's near plane; 0 on an overlay.
    distance: f32,
    /// The point in the world, or in screen pixels on an overlay.
    world: [f32; 3],
    has_normal: bool,
    /// Of unit length, on the graphic's front. A hit of your own has none.
    normal: [f32; 3],
}

/// What a pointer hit in the last frame and where, so that a laser or a cursor can end on it.
/// HITLANE_STATUS_NOT_FOUND if it hit nothing.
#[unsafe(no_mangle)]
pub extern "C" fn hitlane_ui_device_hit(
    scene: Option<&Scene>,
    device: MaybeUninit<Device>,
    pointer: u32,
    hit: Option<&mut MaybeUninit<PointerHit>>,
    error: Option<&mut MaybeUninit<Error>>,
) -> Status {
    call(error, || {
        let pointer = known("device", device)?.pointer(pointer);
        let found = editable(scene)?.ui.hit(&view(scene)?, pointer);
        let found = found.ok_or_else(|| Failure::new(Status::NotFound, "it hit nothing"))?;
        given("hit", hit)?.write(PointerHit {
            node: node_bits(found.node),
            distance: found.distance,
            world: found.world,
            has_normal: found.normal.is_some(),
            normal: found.normal.unwrap_or_default(),
        });
        Ok(())
    })
}

/// Where a direction leads from a selectable of the committed scene, or 0. It selects nothing.
#[unsafe(no_mangle)]
pub extern "C" fn hitlane_ui_neighbor(
    scene: Option<&mut Scene>,
    id: NodeId,
    direction: MaybeUninit<Direction>,
    neighbor: Option<&mut MaybeUninit<NodeId>>,
    error: Option<&mut MaybeUninit<Error>>,
) -> Status {
    call(error, || {
        let Editable { document, ui, .. } = editable_mut(scene)?;
        let found = ui.neighbor(
            &document.scene,
            node_id(id)?,
            known("direction", direction)?.needed()?,
        )?;
        given("neighbor", neighbor)?.write(node_bits(found));
        Ok(())
    })
}
