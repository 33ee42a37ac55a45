//! Where a subtree is shown.

use std::mem::MaybeUninit;

use bytemuck::CheckedBitPattern;

use crate::boundary::{CameraId, camera_id, converts, from_default, known};
use crate::status::Result;

/// What a root canvas's parent space is.
#[derive(Clone, Copy, CheckedBitPattern)]
#[repr(u32)]
pub enum CanvasMode {
    /// The pixels of a display. Overlays are above all else.
    Overlay,
    /// The pixels of a camera's viewport, `plane_distance` in front of it.
    Camera,
    /// The world, seen through a camera.
    World,
}

/// The kinds of blocker that a canvas listens to.
#[derive(Clone, Copy, CheckedBitPattern)]
#[repr(u32)]
pub enum Blocking {
    None,
    TwoD,
    ThreeD,
    All,
}
converts!(Blocking => hitlane::Blocking: None TwoD ThreeD All);

/// Says where a subtree is shown, how it sorts and what can block it.
#[repr(C)]
pub struct Canvas {
    /// For a camera or world canvas.
    camera: CameraId,
    /// More cameras that a world canvas is hit through, and 0 for none. A graphic is still hit only
    /// once: through the camera of the highest depth, and of those the first.
    other_cameras: [CameraId; 7],
    /// It counts on a root only.
    mode: MaybeUninit<CanvasMode>,
    /// For an overlay.
    display: u32,
    plane_distance: f32,
    /// On a nested canvas these two count only with `override_sorting`.
    sorting_layer: i32,
    sorting_order: i32,
    /// Also frees a nested canvas from the clips, masks and `blocks_raycasts` of its ancestors.
    override_sorting: bool,
    /// False: graphics whose nearest canvas is this one are never hit.
    raycaster: bool,
    /// Whether graphics seen from behind are missed.
    ignore_reversed: bool,
    /// A field whose `has_` is false is inherited. On a root it is then: reversed graphics ignored,
    /// no blocking, and every layer.
    has_ignore_reversed: bool,
    has_blocking: bool,
    has_blocking_mask: bool,
    blocking: MaybeUninit<Blocking>,
    /// A bit for each blocker layer that counts.
    blocking_mask: u32,
    /// The radius of the cylinder that a root in the world is bent around, in its own units; 0 for
    /// a flat canvas. A positive one curves toward the viewer.
    curve: f32,
    /// Whether a flat root in the world takes the rotation of the camera that asks, and for a ray
    /// that of `camera`.
    billboard: bool,
    initialized: bool,
}

const _: () = assert!(hitlane::MAX_CANVAS_CAMERAS == 1 + 7);

impl Canvas {
    pub(crate) fn read(&self) -> Result<hitlane::Canvas> {
        from_default("canvas", self.initialized)?;
        let mode = match known("canvas.mode", self.mode)? {
            CanvasMode::Overlay => hitlane::CanvasMode::Overlay {
                display: self.display,
            },
            CanvasMode::Camera => hitlane::CanvasMode::Camera {
                camera: camera_id(self.camera)?,
                plane_distance: self.plane_distance,
            },
            CanvasMode::World => hitlane::CanvasMode::World {
                camera: camera_id(self.camera)?,
            },
        };
        let mut canvas = hitlane::Canvas::overlay()
            .with_mode(mode)
            .with_sorting_layer(self.sorting_layer)
            .with_sorting_order(self.sorting_order)
            .with_override_sorting(self.override_sorting)
            .with_raycaster(self.raycaster)
            .with_curve(self.curve)
            .with_billboard(self.billboard);
        if let hitlane::CanvasMode::World { camera } = mode {
            let (mut cameras, mut len) = ([camera; hitlane::MAX_CANVAS_CAMERAS], 1);
            for other in self
                .other_cameras
                .into_iter()
                .filter_map(hitlane::CameraId::from_bits)
            {
                cameras[len] = other;
                len += 1;
            }
            canvas = canvas.with_cameras(&cameras[..len])?;
        }
        canvas.ignore_reversed = self.has_ignore_reversed.then_some(self.ignore_reversed);
        canvas.blocking_mask = self.has_blocking_mask.then_some(self.blocking_mask);
        let blocking = known("canvas.blocking", self.blocking)?;
        canvas.blocking = self.has_blocking.then_some(blocking.into());
        Ok(canvas)
    }

    pub(crate) fn of(canvas: hitlane::Canvas) -> Self {
        const PLANE_DISTANCE: f32 = 100.0;
        let (mode, display, plane_distance) = match canvas.mode {
            hitlane::CanvasMode::Overlay { display } => {
                (CanvasMode::Overlay, display, PLANE_DISTANCE)
            }
            hitlane::CanvasMode::Camera { plane_distance, .. } => {
                (CanvasMode::Camera, 0, plane_distance)
            }
            _ => (CanvasMode::World, 0, PLANE_DISTANCE),
        };
        let mut cameras = canvas.cameras().map(hitlane::CameraId::to_bits);
        Self {
            camera: cameras.next().unwrap_or(0),
            other_cameras: std::array::from_fn(|_| cameras.next().unwrap_or(0)),
            mode: MaybeUninit::new(mode),
            display,
            plane_distance,
            sorting_layer: canvas.sorting_layer,
            sorting_order: canvas.sorting_order,
            override_sorting: canvas.override_sorting,
            raycaster: canvas.raycaster,
            ignore_reversed: canvas.ignore_reversed.unwrap_or(true),
            has_ignore_reversed: canvas.ignore_reversed.is_some(),
            has_blocking: canvas.blocking.is_some(),
            has_blocking_mask: canvas.blocking_mask.is_some(),
            blocking: MaybeUninit::new(match canvas.blocking.unwrap_or_default() {
                hitlane::Blocking::None => Blocking::None,
                hitlane::Blocking::TwoD => Blocking::TwoD,
                hitlane::Blocking::ThreeD => Blocking::ThreeD,
                hitlane::Blocking::All => Blocking::All,
            }),
            blocking_mask: canvas.blocking_mask.unwrap_or(u32::MAX),
            curve: canvas.curve,
            billboard: canvas.billboard,
            initialized: true,
        }
    }
}
