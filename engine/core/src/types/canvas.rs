use super::error::{Error, finite, require};
use super::{CameraId, MAX_CANVAS_CAMERAS};

/// Says where a subtree is shown, how it sorts and what can block it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Canvas {
    /// Counts on a root only.
    pub mode: CanvasMode,
    /// On a nested canvas it counts only with `override_sorting`.
    pub sorting_layer: i32,
    /// On a nested canvas it counts only with `override_sorting`.
    pub sorting_order: i32,
    /// Sorts a nested canvas by its own layer and order, and frees it from the clips, masks and
    /// `blocks_raycasts` of its ancestors.
    pub override_sorting: bool,
    /// `false`: graphics whose nearest canvas is this one are never hit. It is not inherited.
    pub raycaster: bool,
    /// Whether graphics seen from behind are missed. `None` inherits, and is `true` on a root.
    pub ignore_reversed: Option<bool>,
    /// Which blockers count. `None` inherits, and is [`Blocking::None`] on a root.
    pub blocking: Option<Blocking>,
    /// A bit for each blocker layer that counts. `None` inherits, and is every layer on a root.
    pub blocking_mask: Option<u32>,
    /// The radius of the cylinder that a world canvas is bent around, in its root's units, or 0 for
    /// a flat one. The point (x, y) of the root lies at `(r sin(x/r), y, r cos(x/r) - r)`, for up
    /// to half a turn each way, so the root's z scale counts. A positive radius curves toward the
    /// viewer. Counts on a root only.
    pub curve: f32,
    /// Whether a flat world canvas faces whoever asks. Its root keeps its position and scale, and
    /// takes the rotation of the pointer's camera, or for a ray that of its first camera. Counts on
    /// a root only.
    pub billboard: bool,
    /// Those of a world canvas after the one in `mode`.
    other_cameras: [Option<CameraId>; MAX_CANVAS_CAMERAS - 1],
}

/// What a root canvas's parent space is.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum CanvasMode {
    /// Screen pixels, with z projected away. Overlays are above all else and are never blocked.
    Overlay {
        /// The display that shows it. Nothing is hit on a display that the scene does not have.
        display: u32,
    },
    /// The pixels of a camera's viewport, from its min corner.
    Camera {
        /// The camera that shows it.
        camera: CameraId,
        /// How far in front of the camera the canvas lies.
        plane_distance: f32,
    },
    /// The world.
    World {
        /// The camera that turns pointers into rays: the first of [`Canvas::cameras`].
        camera: CameraId,
    },
}

/// Which kinds of [`Blocker`](crate::Blocker) a canvas listens to.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Blocking {
    /// Nothing blocks the canvas.
    #[default]
    None,
    /// Rects, circles and polygons.
    TwoD,
    /// Boxes, spheres, capsules and meshes.
    ThreeD,
    /// Both kinds.
    All,
}

impl Default for Canvas {
    fn default() -> Self {
        Self::overlay()
    }
}

impl Canvas {
    /// An overlay on display 0. This is also the canvas to nest.
    pub const fn overlay() -> Self {
        Self {
            mode: CanvasMode::Overlay { display: 0 },
            sorting_layer: 0,
            sorting_order: 0,
            override_sorting: false,
            raycaster: true,
            ignore_reversed: None,
            blocking: None,
            blocking_mask: None,
            curve: 0.0,
            billboard: false,
            other_cameras: [None; MAX_CANVAS_CAMERAS - 1],
        }
    }

    /// A canvas that fills the viewport of `camera`, `plane_distance` in front of it.
    pub const fn camera(camera: CameraId, plane_distance: f32) -> Self {
        Self {
            mode: CanvasMode::Camera {
                camera,
                plane_distance,
            },
            ..Self::overlay()
        }
    }

    /// A canvas in the world, seen through `camera`.
    pub const fn world(camera: CameraId) -> Self {
        Self {
            mode: CanvasMode::World { camera },
            ..Self::overlay()
        }
    }

    builders! {
        with_mode: mode CanvasMode,
        with_sorting_layer: sorting_layer i32,
        with_sorting_order: sorting_order i32,
        with_override_sorting: override_sorting bool,
        with_raycaster: raycaster bool,
        with_ignore_reversed: ignore_reversed bool,
        with_blocking: blocking Blocking,
        with_blocking_mask: blocking_mask u32,
        with_curve: curve f32,
        with_billboard: billboard bool,
    }

    /// Puts the canvas in the world, where a pointer hits it through each of `cameras` whose
    /// viewport holds it. A graphic is still hit only once: through the camera of the highest
    /// depth, and of those the first. A ray sorts it by the depth of the first camera.
    pub fn with_cameras(self, cameras: &[CameraId]) -> Result<Self, Error> {
        let is_in_range = (1..=MAX_CANVAS_CAMERAS).contains(&cameras.len());
        require(is_in_range, "camera", "a list of 1 to 8 cameras")?;
        Ok(Self {
            mode: CanvasMode::World { camera: cameras[0] },
            other_cameras: std::array::from_fn(|nth| cameras.get(nth + 1).copied()),
            ..self
        })
    }

    /// Replaces each of its cameras, as a copy into another scene needs.
    pub fn map_cameras(&mut self, mut map: impl FnMut(CameraId) -> CameraId) {
        match &mut self.mode {
            CanvasMode::Overlay { .. } => {}
            CanvasMode::Camera { camera, .. } => *camera = map(*camera),
            CanvasMode::World { camera } => {
                let others = self.other_cameras.iter_mut().flatten();
                [camera]
                    .into_iter()
                    .chain(others)
                    .for_each(|it| *it = map(*it));
            }
        }
    }

    /// The cameras that show it: none for an overlay, and several only in the world.
    pub fn cameras(&self) -> impl Iterator<Item = CameraId> + use<> {
        let others = self.other_cameras.into_iter().map_while(|camera| camera);
        let is_in_world = matches!(self.mode, CanvasMode::World { .. });
        (self.mode.camera().into_iter()).chain(others.filter(move |_| is_in_world))
    }

    /// What counts for a canvas that is nested in this one, which has all that it inherits already.
    pub(crate) fn nest(mut self, inner: &Self) -> Self {
        if inner.override_sorting {
            (self.sorting_layer, self.sorting_order) = (inner.sorting_layer, inner.sorting_order);
        }
        Self {
            raycaster: inner.raycaster,
            ignore_reversed: inner.ignore_reversed.or(self.ignore_reversed),
            blocking: inner.blocking.or(self.blocking),
            blocking_mask: inner.blocking_mask.or(self.blocking_mask),
            ..self
        }
    }

    /// A bit for each blocker channel that it listens to: the 2D layers, then the 3D ones.
    pub(crate) fn listens(&self) -> u64 {
        let layers = u64::from(self.blocking_mask.unwrap_or(u32::MAX));
        match self.mode.camera().and(self.blocking).unwrap_or_default() {
            Blocking::None => 0,
            Blocking::TwoD => layers,
            Blocking::ThreeD => layers << 32,
            Blocking::All => layers << 32 | layers,
        }
    }

    pub(crate) fn validate(&self) -> Result<(), Error> {
        finite("curve", &[self.curve])?;
        let is_in_world = matches!(self.mode, CanvasMode::World { .. });
        require(
            self.curve == 0.0 || is_in_world,
            "curve",
            "0 unless the mode is world",
        )?;
        require(
            !self.billboard || (is_in_world && self.curve == 0.0),
            "billboard",
            "false unless the mode is world and the curve is 0",
        )?;
        let is_new = |(nth, camera)| self.cameras().take(nth).all(|it| it != camera);
        let are_distinct = self.cameras().enumerate().all(is_new);
        require(are_distinct, "camera", "a list with no camera twice")?;
        match self.mode {
            CanvasMode::Camera { plane_distance, .. } => {
                finite("plane_distance", &[plane_distance])
            }
            CanvasMode::Overlay { .. } | CanvasMode::World { .. } => Ok(()),
        }
    }
}

impl CanvasMode {
    /// The first camera, unless this is an overlay.
    pub fn camera(self) -> Option<CameraId> {
        match self {
            Self::Overlay { .. } => None,
            Self::Camera { camera, .. } | Self::World { camera } => Some(camera),
        }
    }
}
