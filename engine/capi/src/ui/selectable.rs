//! Which nodes are selectable, and what they listen for.

use std::mem::MaybeUninit;

use bytemuck::CheckedBitPattern;
use hitlane_ui::{Interactions, Links};

use super::event::EventKind;
use crate::boundary::{NodeId, known, node_id, unused};
use crate::scene::{Scene, editable_mut};
use crate::status::{Error, Failure, Result, Status, call};

/// Where the direction keys lead from a selectable.
#[derive(Clone, Copy, CheckedBitPattern)]
#[repr(u32)]
#[allow(dead_code, reason = "C callers make the values")]
pub enum Navigation {
    None,
    Horizontal,
    Vertical,
    Automatic,
    /// To `up`, `down`, `left` and `right`.
    Explicit,
}

/// Gives a node the five states and a place in navigation. Draw it from its TRANSITION events.
#[repr(C)]
pub struct Selectable {
    up: NodeId,
    down: NodeId,
    left: NodeId,
    right: NodeId,
    navigation: MaybeUninit<Navigation>,
    /// False disables it. So does a group on it or above it.
    interactable: bool,
    /// Whether a left click or a submit activates it.
    button: bool,
    /// Whether horizontal or vertical navigation goes on at the far end.
    wrap_around: bool,
    reserved: [u32; 16],
}

/// An interactable selectable with automatic navigation, which is not a button.
#[unsafe(no_mangle)]
pub extern "C" fn hitlane_selectable_default() -> Selectable {
    Selectable {
        up: 0,
        down: 0,
        left: 0,
        right: 0,
        navigation: MaybeUninit::new(Navigation::Automatic),
        interactable: true,
        button: false,
        wrap_around: false,
        reserved: [0; 16],
    }
}

impl Selectable {
    /// What this struct has no field for is kept from `old`.
    fn read(&self, old: hitlane_ui::Selectable) -> Result<hitlane_ui::Selectable> {
        unused(&self.reserved)?;
        let [up, down, left, right] =
            [self.up, self.down, self.left, self.right].map(hitlane::NodeId::from_bits);
        let navigation = match known("navigation", self.navigation)? {
            Navigation::None => hitlane_ui::Navigation::None,
            Navigation::Horizontal => hitlane_ui::Navigation::Horizontal,
            Navigation::Vertical => hitlane_ui::Navigation::Vertical,
            Navigation::Automatic => hitlane_ui::Navigation::Automatic,
            Navigation::Explicit => hitlane_ui::Navigation::Explicit(Links {
                up,
                down,
                left,
                right,
            }),
        };
        let new = old
            .with_navigation(navigation)
            .with_interactable(self.interactable);
        Ok(new
            .with_button(self.button)
            .with_wrap_around(self.wrap_around))
    }
}

/// The interactions, and a node that is in the scene.
fn interactions(
    scene: Option<&mut Scene>,
    id: NodeId,
) -> Result<(&mut Interactions, hitlane::NodeId)> {
    let (editable, id) = (editable_mut(scene)?, node_id(id)?);
    editable.document.scene.is_active(id)?;
    Ok((editable.ui.interactions_mut(), id))
}

/// Makes a node selectable, or with NULL no longer. A transition that a file gave it is kept.
#[unsafe(no_mangle)]
pub extern "C" fn hitlane_ui_set_selectable(
    scene: Option<&mut Scene>,
    id: NodeId,
    selectable: Option<&Selectable>,
    error: Option<&mut MaybeUninit<Error>>,
) -> Status {
    call(error, || {
        let (interactions, id) = interactions(scene, id)?;
        let old = || interactions.selectable(id).cloned().unwrap_or_default();
        let new = selectable
            .map(|selectable| selectable.read(old()))
            .transpose()?;
        interactions.set_selectable(id, new);
        Ok(())
    })
}

/// Enables or disables a selectable. HITLANE_STATUS_NOT_FOUND if the node is not one.
#[unsafe(no_mangle)]
pub extern "C" fn hitlane_ui_set_interactable(
    scene: Option<&mut Scene>,
    id: NodeId,
    interactable: bool,
    error: Option<&mut MaybeUninit<Error>>,
) -> Status {
    call(error, || {
        let (interactions, id) = interactions(scene, id)?;
        interactions
            .selectable_mut(id)
            .ok_or_else(not_selectable)?
            .interactable = interactable;
        Ok(())
    })
}

pub(super) fn not_selectable() -> Failure {
    Failure::new(Status::NotFound, "the node is not a selectable")
}

/// Sets the events that a node listens for, besides a selectable's own: `1u << kind` for each HitlaneEventKind.
#[unsafe(no_mangle)]
pub extern "C" fn hitlane_ui_set_handles(
    scene: Option<&mut Scene>,
    id: NodeId,
    kinds: u32,
    error: Option<&mut MaybeUninit<Error>>,
) -> Status {
    call(error, || {
        let chosen = EventKind::PAIRS
            .iter()
            .filter(|&&(ours, _)| kinds >> ours as u32 & 1 == 1);
        let handles: hitlane_ui::Handles = chosen.map(|&(_, theirs)| theirs).collect();
        if handles.iter().count() != kinds.count_ones() as usize {
            return Err(Failure::invalid(
                "kinds",
                "bits of events that a node can listen for",
            ));
        }
        interactions(scene, id).map(|(interactions, id)| interactions.set_handles(id, handles))
    })
}
