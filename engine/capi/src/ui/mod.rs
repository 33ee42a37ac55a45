//! The event system that each editable scene has: its settings, its frames and what it knows after one.

mod event;
mod input;
mod selectable;

use std::mem::MaybeUninit;

use crate::boundary::{Buffer, NodeId, array, given, known, node_bits, node_id, offer, unused};
use crate::scene::{Editable, Scene, editable, editable_mut};
use crate::status::{Error, Failure, Status, call};
use event::{Event, State};
use input::{Direction, Input, PointerId};

/// How the event system reads input.
#[repr(C)]
pub struct UiSettings {
    /// A press adds to the click count if the one before began less than this many seconds ago.
    double_click_time: f64,
    /// Seconds from a held direction's first step to its second.
    repeat_delay: f64,
    /// Steps a second after that; 0 turns repeating off.
    repeat_rate: f64,
    /// Pixels from a press at which a drag begins.
    drag_threshold: f32,
    /// The most degrees by which a neighbour may lie off the direction. It counts only with `has_cone`.
    cone: f32,
    /// A bit for each layer that pointers can hit.
    layers: u32,
    has_cone: bool,
    /// Navigation skips what is covered, and asks for clipped rows to be scrolled to.
    reachable_only: bool,
    reserved: [u32; 8],
}

/// The settings that a new scene has.
#[unsafe(no_mangle)]
pub extern "C" fn hitlane_ui_settings_default() -> UiSettings {
    let settings = hitlane_ui::Settings::default();
    UiSettings {
        double_click_time: settings.double_click_time,
        repeat_delay: settings.repeat_delay,
        repeat_rate: settings.repeat_rate,
        drag_threshold: settings.drag_threshold,
        cone: settings.cone.unwrap_or(90.0),
        layers: u32::MAX,
        has_cone: settings.cone.is_some(),
        reachable_only: settings.reachable_only,
        reserved: [0; 8],
    }
}

/// Replaces the event system's settings.
#[unsafe(no_mangle)]
pub extern "C" fn hitlane_ui_set_settings(
    scene: Option<&mut Scene>,
    settings: Option<&UiSettings>,
    error: Option<&mut MaybeUninit<Error>>,
) -> Status {
    call(error, || {
        let (ui, new) = (&mut editable_mut(scene)?.ui, given("settings", settings)?);
        unused(&new.reserved)?;
        let numbers = [
            new.double_click_time,
            new.repeat_delay,
            new.repeat_rate,
            new.drag_threshold.into(),
            new.cone.into(),
        ];
        if numbers.iter().any(|number| number.is_nan()) {
            return Err(Failure::invalid("settings", "free of NaN"));
        }
        ui.settings.double_click_time = new.double_click_time;
        ui.settings.repeat_delay = new.repeat_delay;
        ui.settings.repeat_rate = new.repeat_rate;
        ui.settings.drag_threshold = new.drag_threshold;
        ui.settings.cone = new.has_cone.then_some(new.cone);
        ui.settings.reachable_only = new.reachable_only;
        ui.query.layers = new.layers;
        Ok(())
    })
}

/// Runs a frame of `count` inputs on the committed scene, at `time` in seconds. Call it in every frame, with input or
/// without: hover follows the scene, and held keys repeat. On failure none of the input is taken.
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
        } = editable_mut(scene)?;
        events.clear();
        // SAFETY: the header's rule for pointers.
        let inputs = unsafe { array("inputs", inputs, count) }?;
        // A failed frame would leave its input queued, and the caller's second try would double it.
        inputs.iter().try_for_each(|input| input.read().map(drop))?;
        document.scene.view()?;
        if !time.is_finite() {
            return Err(hitlane::Error::NotFinite { field: "time" }.into());
        }
        ui.extend(inputs.iter().flat_map(Input::read));
        Ok(ui.frame(&document.scene, time, events)?)
    })
}

/// Lists the events of the last frame, in order. They stay until the next, so edit the scene freely as you read them.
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

/// The selected node, or 0, as of the last frame.
#[unsafe(no_mangle)]
pub extern "C" fn hitlane_ui_selection(
    scene: Option<&Scene>,
    node: Option<&mut MaybeUninit<NodeId>>,
    error: Option<&mut MaybeUninit<Error>>,
) -> Status {
    call(error, || {
        given("node", node)?.write(node_bits(editable(scene)?.ui.selection()));
        Ok(())
    })
}

/// A selectable's state, as of the last frame. HITLANE_STATUS_NOT_FOUND if the node was not a selectable then.
#[unsafe(no_mangle)]
pub extern "C" fn hitlane_ui_state(
    scene: Option<&Scene>,
    id: NodeId,
    state: Option<&mut MaybeUninit<State>>,
    error: Option<&mut MaybeUninit<Error>>,
) -> Status {
    call(error, || {
        let (Editable { document, ui, .. }, id) = (editable(scene)?, node_id(id)?);
        document.scene.is_active(id)?;
        let found = ui.state(id).ok_or_else(selectable::not_selectable)?;
        given("state", state)?.write(State::of(found));
        Ok(())
    })
}

/// The node that a pointer hovers, or 0, and whether it is over any graphic, so that the game should ignore it. Both are
/// as of the last frame, and either output may be NULL.
#[unsafe(no_mangle)]
pub extern "C" fn hitlane_ui_hovered(
    scene: Option<&Scene>,
    pointer: PointerId,
    node: Option<&mut MaybeUninit<NodeId>>,
    is_over_ui: Option<&mut MaybeUninit<bool>>,
    error: Option<&mut MaybeUninit<Error>>,
) -> Status {
    call(error, || {
        let ui = &editable(scene)?.ui;
        offer(node, node_bits(ui.hovered(pointer.read())));
        offer(is_over_ui, ui.is_over_ui(pointer.read()));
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
