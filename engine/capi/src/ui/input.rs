//! What the host feeds in.

use std::mem::MaybeUninit;

use bytemuck::CheckedBitPattern;

use crate::boundary::{NodeId, known, node_id, unused};
use crate::query::{Pointer, hitlane_pointer_default};
use crate::status::{Failure, Result};

/// Names a pointer. Mice and fingers are numbered apart. Give a new finger the lowest number that is free.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct PointerId {
    number: u32,
    is_finger: bool,
}

/// The kind of a pointer. Each kind is numbered apart.
#[derive(Clone, Copy, CheckedBitPattern)]
#[repr(u32)]
pub enum Device {
    /// In an input, a finger if its `pointer.is_finger`.
    Mouse,
    Finger,
    /// It hovers, as a mouse does.
    Pen,
    /// A controller or a gaze, which `hitlane_ui_push_ray` moves.
    Ray,
    /// A fingertip in the world, which `hitlane_ui_push_tip` moves.
    Tip,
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
    /// `pointer`'s drag goes to the nearest node that handles DRAG, from `node` up, and begins there at once.
    HandDrag,
    /// The presses that `pointer` holds will not click.
    SuppressClick,
    /// A stick leans by `delta`, from -1 to 1 along the scene's x and y. Past the dead zone it holds a direction.
    Stick,
    /// Selects the next selectable in tree order.
    Next,
    Previous,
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
    /// The kind of `pointer`.
    device: MaybeUninit<Device>,
    reserved: [u32; 4],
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
        device: MaybeUninit::new(Device::Mouse),
        reserved: [0; 4],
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

    pub(super) fn of(pointer: hitlane_ui::PointerId) -> Option<(Self, Device)> {
        let (number, device) = match pointer {
            hitlane_ui::PointerId::Mouse(number) => (number, Device::Mouse),
            hitlane_ui::PointerId::Finger(number) => (number, Device::Finger),
            hitlane_ui::PointerId::Pen(number) => (number, Device::Pen),
            hitlane_ui::PointerId::Ray(number) => (number, Device::Ray),
            hitlane_ui::PointerId::Tip(number) => (number, Device::Tip),
            _ => return None,
        };
        let is_finger = matches!(device, Device::Finger);
        Some((Self { number, is_finger }, device))
    }
}

impl Device {
    pub(super) fn pointer(self, number: u32) -> hitlane_ui::PointerId {
        match self {
            Self::Mouse => hitlane_ui::PointerId::Mouse(number),
            Self::Finger => hitlane_ui::PointerId::Finger(number),
            Self::Pen => hitlane_ui::PointerId::Pen(number),
            Self::Ray => hitlane_ui::PointerId::Ray(number),
            Self::Tip => hitlane_ui::PointerId::Tip(number),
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
    pub(super) const ALL: [Self; 4] = [Self::Up, Self::Down, Self::Left, Self::Right];

    pub(super) fn read(self) -> Option<hitlane_ui::Direction> {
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
        Self::ALL
            .into_iter()
            .find(|ours| ours.read() == direction)
            .unwrap_or(Self::None)
    }
}

impl Input {
    pub(super) fn read(&self) -> Result<hitlane_ui::Input> {
        use hitlane_ui::Input::*;
        unused(&self.reserved)?;
        let at = self.at.read()?;
        let node = hitlane::NodeId::from_bits(self.node);
        let button = known("button", self.button)?;
        let direction = known("direction", self.direction)?;
        let kind = known("kind", self.kind)?;
        let pointer = match (known("device", self.device)?, kind) {
            (
                Device::Ray | Device::Tip,
                InputKind::Move | InputKind::Down | InputKind::Up | InputKind::Scroll,
            ) => {
                return Err(Failure::invalid(
                    "device",
                    "on a screen; use hitlane_ui_push_ray or hitlane_ui_push_tip",
                ));
            }
            (Device::Mouse, _) => self.pointer.read(),
            (device, _) => device.pointer(self.pointer.number),
        };
        Ok(match kind {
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
            InputKind::HandDrag => HandDrag {
                pointer,
                node: node_id(self.node)?,
            },
            InputKind::SuppressClick => SuppressClick { pointer },
            InputKind::Stick => Stick(self.delta),
            InputKind::Next => Next,
            InputKind::Previous => Previous,
        })
    }

    /// The same input with a ray in place of `at`.
    pub(super) fn read_with_ray(&self, ray: hitlane::Ray) -> Result<hitlane_ui::Input> {
        use hitlane_ui::Input::*;
        unused(&self.reserved)?;
        let number = self.pointer.number;
        let button = || known("button", self.button)?.needed();
        Ok(match known("kind", self.kind)? {
            InputKind::Move => RayMove { number, ray },
            InputKind::Down => RayDown {
                number,
                ray,
                button: button()?,
            },
            InputKind::Up => RayUp {
                number,
                ray,
                button: button()?,
            },
            InputKind::Scroll => RayScroll {
                number,
                ray,
                delta: self.delta,
            },
            _ => return Err(Failure::invalid("kind", "move, down, up or scroll")),
        })
    }
}
