//! What the host feeds in.

use std::mem::MaybeUninit;

use bytemuck::CheckedBitPattern;

use crate::boundary::{NodeId, known, unused};
use crate::query::{Pointer, hitlane_pointer_default};
use crate::status::{Failure, Result};

/// Names a pointer. Mice and fingers are numbered apart. Give a new finger the lowest number that is free.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct PointerId {
    number: u32,
    is_finger: bool,
}

/// A mouse button. A finger's presses count as the left one.
#[derive(Clone, Copy, CheckedBitPattern)]
#[repr(u32)]
pub enum Button {
    None,
    Left,
    Right,
    Middle,
}

#[derive(Clone, Copy, CheckedBitPattern)]
#[repr(u32)]
pub enum Direction {
    None,
    Up,
    Down,
    Left,
    Right,
}

/// What happened, and the fields of the input that it reads.
#[derive(Clone, Copy, CheckedBitPattern)]
#[repr(u32)]
#[allow(dead_code, reason = "C callers make the values")]
pub enum InputKind {
    /// `pointer` is now `at` a place.
    Move,
    /// `pointer`, `at`, `button`.
    Down,
    /// `pointer`, `at`, `button`.
    Up,
    /// `pointer`, `at`, and the wheel's `delta`.
    Scroll,
    /// `pointer` left the window.
    Leave,
    /// The system took `pointer` away.
    PointerCancel,
    /// `pointer` acts as if `node` were its top hit, until its buttons are let go; 0 ends that.
    Capture,
    /// Selects `node`, or with 0 nothing.
    Select,
    /// One step in `direction`.
    Navigate,
    /// `direction`, which may be none, is held from now on.
    Hold,
    Submit,
    Cancel,
}

/// One thing that the player or the host did.
#[repr(C)]
pub struct Input {
    node: NodeId,
    kind: MaybeUninit<InputKind>,
    pointer: PointerId,
    at: Pointer,
    button: MaybeUninit<Button>,
    direction: MaybeUninit<Direction>,
    delta: [f32; 2],
    reserved: [u32; 5],
}

/// An input of this kind from the left button of mouse 0, at the origin.
#[unsafe(no_mangle)]
pub extern "C" fn hitlane_input_default(kind: MaybeUninit<InputKind>) -> Input {
    Input {
        node: 0,
        kind,
        pointer: PointerId::default(),
        at: hitlane_pointer_default(0.0, 0.0),
        button: MaybeUninit::new(Button::Left),
        direction: MaybeUninit::new(Direction::None),
        delta: [0.0; 2],
        reserved: [0; 5],
    }
}

impl PointerId {
    pub(super) fn read(self) -> hitlane_ui::PointerId {
        if self.is_finger {
            hitlane_ui::PointerId::Finger(self.number)
        } else {
            hitlane_ui::PointerId::Mouse(self.number)
        }
    }

    pub(super) fn of(pointer: hitlane_ui::PointerId) -> Option<Self> {
        match pointer {
            hitlane_ui::PointerId::Mouse(number) => Some(Self {
                number,
                is_finger: false,
            }),
            hitlane_ui::PointerId::Finger(number) => Some(Self {
                number,
                is_finger: true,
            }),
            _ => None,
        }
    }
}

impl Button {
    fn needed(self) -> Result<hitlane_ui::Button> {
        match self {
            Self::None => Err(Failure::invalid("button", "left, right or middle")),
            Self::Left => Ok(hitlane_ui::Button::Left),
            Self::Right => Ok(hitlane_ui::Button::Right),
            Self::Middle => Ok(hitlane_ui::Button::Middle),
        }
    }

    pub(super) fn of(button: Option<hitlane_ui::Button>) -> Self {
        match button {
            Some(hitlane_ui::Button::Left) => Self::Left,
            Some(hitlane_ui::Button::Right) => Self::Right,
            Some(hitlane_ui::Button::Middle) => Self::Middle,
            _ => Self::None,
        }
    }
}

impl Direction {
    fn read(self) -> Option<hitlane_ui::Direction> {
        match self {
            Self::None => None,
            Self::Up => Some(hitlane_ui::Direction::Up),
            Self::Down => Some(hitlane_ui::Direction::Down),
            Self::Left => Some(hitlane_ui::Direction::Left),
            Self::Right => Some(hitlane_ui::Direction::Right),
        }
    }

    pub(super) fn needed(self) -> Result<hitlane_ui::Direction> {
        self.read()
            .ok_or_else(|| Failure::invalid("direction", "up, down, left or right"))
    }

    pub(super) fn of(direction: Option<hitlane_ui::Direction>) -> Self {
        let all = [Self::Up, Self::Down, Self::Left, Self::Right];
        all.into_iter()
            .find(|ours| ours.read() == direction)
            .unwrap_or(Self::None)
    }
}

impl Input {
    pub(super) fn read(&self) -> Result<hitlane_ui::Input> {
        use hitlane_ui::Input::*;
        unused(&self.reserved)?;
        let (pointer, at, node) = (
            self.pointer.read(),
            self.at.read()?,
            hitlane::NodeId::from_bits(self.node),
        );
        let (button, direction) = (
            known("button", self.button)?,
            known("direction", self.direction)?,
        );
        Ok(match known("kind", self.kind)? {
            InputKind::Move => Move { pointer, at },
            InputKind::Down => Down {
                pointer,
                at,
                button: button.needed()?,
            },
            InputKind::Up => Up {
                pointer,
                at,
                button: button.needed()?,
            },
            InputKind::Scroll => Scroll {
                pointer,
                at,
                delta: self.delta,
            },
            InputKind::Leave => Leave { pointer },
            InputKind::PointerCancel => PointerCancel { pointer },
            InputKind::Capture => Capture { pointer, node },
            InputKind::Select => Select(node),
            InputKind::Navigate => Navigate(direction.needed()?),
            InputKind::Hold => Hold(direction.read()),
            InputKind::Submit => Submit,
            InputKind::Cancel => Cancel,
        })
    }
}
