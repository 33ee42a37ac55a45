//! Input that is queued ahead of a frame, since a `HitlaneInput` has no room for it.

use std::mem::MaybeUninit;

use super::input::{Device, Input};
use crate::boundary::{NodeId, given, known};
use crate::host::HostHit;
use crate::query::Ray;
use crate::scene::{Scene, editable_mut};
use crate::status::{Error, Result, Status, call};

fn push(scene: Option<&mut Scene>, input: hitlane_ui::Input) -> Result {
    editable_mut(scene)?.ui.push(input);
    Ok(())
}

/// Queues an input for the next frame. All that is pushed comes, in order, before that frame's own `inputs`.
#[unsafe(no_mangle)]
pub extern "C" fn hitlane_ui_push(
    scene: Option<&mut Scene>,
    input: Option<&Input>,
    error: Option<&mut MaybeUninit<Error>>,
) -> Status {
    call(error, || push(scene, given("input", input)?.read()?))
}

/// Queues a MOVE, DOWN, UP or SCROLL of the ray that has the input's `pointer.number`, with `ray` in place of `at`.
#[unsafe(no_mangle)]
pub extern "C" fn hitlane_ui_push_ray(
    scene: Option<&mut Scene>,
    input: Option<&Input>,
    ray: Option<&Ray>,
    error: Option<&mut MaybeUninit<Error>>,
) -> Status {
    call(error, || {
        let ray = given("ray", ray)?.read()?;
        push(scene, given("input", input)?.read_with_ray(ray)?)
    })
}

/// Queues a fingertip's move to a point of the world. It presses where it goes in through a graphic's front, and
/// releases where it comes back out.
#[unsafe(no_mangle)]
pub extern "C" fn hitlane_ui_push_tip(
    scene: Option<&mut Scene>,
    number: u32,
    x: f32,
    y: f32,
    z: f32,
    error: Option<&mut MaybeUninit<Error>>,
) -> Status {
    call(error, || {
        push(
            scene,
            hitlane_ui::Input::TipMove {
                number,
                at: [x, y, z],
            },
        )
    })
}

/// Gives a pointer a hit of your own raycaster for the next frame. Where that sorts on top it takes the pointer, whose
/// events then go to `node`, or with 0 to nothing.
#[unsafe(no_mangle)]
pub extern "C" fn hitlane_ui_push_host_hit(
    scene: Option<&mut Scene>,
    device: MaybeUninit<Device>,
    number: u32,
    hit: Option<&HostHit>,
    node: NodeId,
    error: Option<&mut MaybeUninit<Error>>,
) -> Status {
    call(error, || {
        let input = hitlane_ui::Input::HostHit {
            pointer: known("device", device)?.pointer(number),
            hit: given("hit", hit)?.read()?,
            node: hitlane::NodeId::from_bits(node),
        };
        push(scene, input)
    })
}
