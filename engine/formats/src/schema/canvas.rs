//! A node's `canvas`.

use hitlane::{Blocking, CameraId, Canvas, CanvasMode};

use super::naming::Naming;
use crate::json::{Choices, Reader, Writer};
use crate::{Error, ErrorKind, Names};

#[rustfmt::skip]
const FIELDS: &[&str] = &[
    "mode", "camera", "plane_distance", "display", "sorting_layer", "sorting_order", "override_sorting",
    "raycaster", "ignore_reversed", "blocking", "blocking_mask", "curve", "billboard",
];

#[derive(Clone, Copy, PartialEq)]
enum Mode {
    Overlay,
    Camera,
    World,
}

const MODES: Choices<Mode> = &[
    ("overlay", Mode::Overlay),
    ("camera", Mode::Camera),
    ("world", Mode::World),
];
const BLOCKING: Choices<Blocking> = &[
    ("none", Blocking::None),
    ("2d", Blocking::TwoD),
    ("3d", Blocking::ThreeD),
    ("all", Blocking::All),
];
const PLANE_DISTANCE: f32 = 100.0;

pub(super) fn read(
    json: &mut Reader<'_>,
    cameras: &Names<CameraId>,
    is_root: bool,
) -> Result<Canvas, Error> {
    let mut canvas = Canvas::overlay();
    let mut mode = Mode::Overlay;
    let mut named = None;
    let mut plane_distance = PLANE_DISTANCE;
    let mut display = 0;
    json.object(FIELDS, |json, key| {
        match key {
            "mode" => mode = json.choice(MODES)?,
            "camera" => named = json.optional(|json| read_cameras(json, cameras))?,
            "plane_distance" => plane_distance = json.value()?,
            "display" => display = json.value()?,
            "sorting_layer" => canvas.sorting_layer = json.value()?,
            "sorting_order" => canvas.sorting_order = json.value()?,
            "override_sorting" => canvas.override_sorting = json.value()?,
            "raycaster" => canvas.raycaster = json.value()?,
            "ignore_reversed" => canvas.ignore_reversed = json.optional(Reader::value)?,
            "blocking" => canvas.blocking = json.optional(|json| json.choice(BLOCKING))?,
            "billboard" => canvas.billboard = json.value()?,
            "curve" => canvas.curve = json.value()?,
            _ => canvas.blocking_mask = json.optional(Reader::value)?,
        }
        Ok(())
    })?;
    let camera = match named.as_deref() {
        Some(list) if mode == Mode::World || list.is_empty() => {
            return Ok(canvas.with_cameras(list)?);
        }
        Some(&[camera]) => Some(camera),
        Some(_) => {
            let cause = "`camera` must be one name unless the mode is world";
            return Err(Error::new(ErrorKind::Invalid, cause));
        }
        None => cameras.iter().next().map(|(first, _)| first),
    };
    Ok(canvas.with_mode(match (mode, camera) {
        (Mode::Camera, Some(camera)) => CanvasMode::Camera {
            camera,
            plane_distance,
        },
        (Mode::World, Some(camera)) => CanvasMode::World { camera },
        // A mode counts on a root only, and editors save any mode on a nested canvas.
        (Mode::Camera | Mode::World, None) if is_root => {
            return Err(Error::new(
                ErrorKind::Missing,
                "this mode needs a camera, and the scene has no cameras",
            ));
        }
        _ => CanvasMode::Overlay { display },
    }))
}

/// One name, or a list of them.
fn read_cameras(json: &mut Reader<'_>, cameras: &Names<CameraId>) -> Result<Vec<CameraId>, Error> {
    let mut list = Vec::new();
    let is_list = json.peek() == Some(b'[');
    let mut add = |json: &mut Reader<'_>| cameras.require(&json.string()?).map(|it| list.push(it));
    if is_list { json.array(add) } else { add(json) }?;
    Ok(list)
}

pub(super) fn write(out: &mut Writer, canvas: &Canvas, naming: &Naming<'_>) {
    match canvas.mode {
        CanvasMode::Overlay { display } => out.field_or("display", &display, &0),
        CanvasMode::Camera { plane_distance, .. } => {
            out.choice("mode", MODES, Mode::Camera);
            out.field_or("plane_distance", &plane_distance, &PLANE_DISTANCE);
        }
        CanvasMode::World { .. } => out.choice("mode", MODES, Mode::World),
        _ => out.unknown("canvas mode"),
    }
    if canvas.cameras().nth(1).is_some() {
        let names = canvas.cameras().map(|camera| naming.cameras.of(camera));
        out.key("camera")
            .array(|out| names.for_each(|name| out.string(name)));
    } else if let Some(camera) = canvas.mode.camera() {
        out.field("camera", naming.cameras.of(camera));
    }
    out.field_or("sorting_layer", &canvas.sorting_layer, &0);
    out.field_or("sorting_order", &canvas.sorting_order, &0);
    out.field_or("override_sorting", &canvas.override_sorting, &false);
    out.field_or("raycaster", &canvas.raycaster, &true);
    out.optional("ignore_reversed", &canvas.ignore_reversed);
    if let Some(blocking) = canvas.blocking {
        out.choice("blocking", BLOCKING, blocking);
    }
    out.optional("blocking_mask", &canvas.blocking_mask);
    if canvas.curve != 0.0 {
        out.field("curve", &canvas.curve);
    }
    out.field_or("billboard", &canvas.billboard, &false);
}
