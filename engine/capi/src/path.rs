//! Paths, which are made once and then given to any number of nodes.

use std::ffi::c_char;
use std::mem::MaybeUninit;
use std::sync::Arc;

use bytemuck::CheckedBitPattern;

use crate::boundary::{Buffer, array, given, known, text, unused};
use crate::graphic::Shape;
use crate::status::{Error, Failure, Result, Status, call};

/// Lines and curves with a fill, a stroke or both. It never changes, and any thread may use it.
pub struct Path(Arc<hitlane::Path>);

#[derive(Clone, Copy, CheckedBitPattern)]
#[repr(u32)]
#[allow(dead_code, reason = "C callers make the values")]
pub enum SegmentKind {
    /// Starts a subpath at its one point.
    Move,
    /// A line to its one point.
    Line,
    /// A quadratic curve: its control point, then its end.
    Quad,
    /// A cubic curve: its two control points, then its end.
    Cubic,
    /// A line to the start of the subpath.
    Close,
}

/// One step of a path, from where the last has ended.
#[repr(C)]
pub struct Segment {
    kind: MaybeUninit<SegmentKind>,
    /// In node space. Only as many count as its kind has.
    points: [[f32; 2]; 3],
}

/// Which points a path encloses. Open subpaths are closed for filling.
#[derive(Clone, Copy, CheckedBitPattern)]
#[repr(u32)]
pub enum Fill {
    Nonzero,
    Evenodd,
    None,
}

/// How a path is hit: in its fill, or on its stroke.
#[repr(C)]
pub struct PathStyle {
    fill: MaybeUninit<Fill>,
    /// The width of the stroke, which has round caps and joins; 0 for none.
    stroke: f32,
    /// How far from a curve the lines that stand for it may lie. 0 means 0.05, or 1/4096 of the path's size if less.
    tolerance: f32,
    reserved: [u32; 5],
}

impl Segment {
    fn read(&self) -> Result<hitlane::Segment> {
        let [first, second, _] = self.points;
        Ok(match known("segment.kind", self.kind)? {
            SegmentKind::Move => hitlane::Segment::Move(first),
            SegmentKind::Line => hitlane::Segment::Line(first),
            SegmentKind::Quad => hitlane::Segment::Quad([first, second]),
            SegmentKind::Cubic => hitlane::Segment::Cubic(self.points),
            SegmentKind::Close => hitlane::Segment::Close,
        })
    }
}

impl PathStyle {
    fn read(&self) -> Result<hitlane::PathStyle> {
        unused(&self.reserved)?;
        let mut style = hitlane::PathStyle::filled(match known("style.fill", self.fill)? {
            Fill::Nonzero => hitlane::Fill::NonZero,
            Fill::Evenodd => hitlane::Fill::EvenOdd,
            Fill::None => hitlane::Fill::None,
        });
        style.stroke = self.stroke;
        style.tolerance = (self.tolerance != 0.0).then_some(self.tolerance);
        Ok(style)
    }

    fn of(style: hitlane::PathStyle) -> Self {
        Self {
            fill: MaybeUninit::new(match style.fill {
                hitlane::Fill::NonZero => Fill::Nonzero,
                hitlane::Fill::EvenOdd => Fill::Evenodd,
                _ => Fill::None,
            }),
            stroke: style.stroke,
            tolerance: style.tolerance.unwrap_or(0.0),
            reserved: [0; 5],
        }
    }
}

/// Leaves NULL in `out` if `make` fails.
fn create(
    out: Option<&mut MaybeUninit<Option<Box<Path>>>>,
    make: impl FnOnce() -> Result<Arc<hitlane::Path>>,
) -> Result {
    let out = given("path", out)?.write(None);
    *out = Some(Box::new(Path(make()?)));
    Ok(())
}

/// A nonzero fill with no stroke.
#[unsafe(no_mangle)]
pub extern "C" fn hitlane_path_style_default() -> PathStyle {
    PathStyle::of(hitlane::PathStyle::default())
}

/// Makes a path from segments, of which the first must be a move.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hitlane_path_new(
    segments: *const Segment,
    count: usize,
    style: Option<&PathStyle>,
    path: Option<&mut MaybeUninit<Option<Box<Path>>>>,
    error: Option<&mut MaybeUninit<Error>>,
) -> Status {
    call(error, || {
        create(path, || {
            let style = given("style", style)?.read()?;
            // SAFETY: the header's rule for pointers.
            let segments = unsafe { array("segments", segments, count) }?;
            let segments: Result<Vec<_>> = segments.iter().map(Segment::read).collect();
            Ok(hitlane::Path::new(segments?, style)?.into())
        })
    })
}

/// Makes a path from SVG path data. If that is malformed, the status is HITLANE_STATUS_BAD_FILE.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hitlane_path_parse(
    data: *const c_char,
    style: Option<&PathStyle>,
    path: Option<&mut MaybeUninit<Option<Box<Path>>>>,
    error: Option<&mut MaybeUninit<Error>>,
) -> Status {
    call(error, || {
        create(path, || {
            let style = given("style", style)?.read()?;
            // SAFETY: the header's rule for pointers.
            let segments = hitlane_formats::read_path_data(unsafe { text("data", data) }?)?;
            Ok(hitlane::Path::new(segments, style)?.into())
        })
    })
}

/// Gives the path of a shape, such as one from `hitlane_node_get`, without copying it. Free it as any other. The status
/// is HITLANE_STATUS_NOT_FOUND for a shape of another kind.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hitlane_path_of_shape(
    shape: Option<&Shape>,
    path: Option<&mut MaybeUninit<Option<Box<Path>>>>,
    error: Option<&mut MaybeUninit<Error>>,
) -> Status {
    call(error, || {
        // SAFETY: the header's rule for pointers.
        create(path, || match unsafe { given("shape", shape)?.read() }? {
            hitlane::Shape::Path(path) => Ok(path),
            _ => Err(Failure::new(Status::NotFound, "the shape is not a path")),
        })
    })
}

/// Frees a path. Nodes that have it keep it. NULL is allowed.
#[unsafe(no_mangle)]
pub extern "C" fn hitlane_path_free(path: Option<Box<Path>>) {
    drop(path);
}

/// Writes a shape for a graphic or a clip. It points into the path, so add or set the node before you free that. Nodes
/// with the same path share its index.
#[unsafe(no_mangle)]
pub extern "C" fn hitlane_path_shape(
    path: Option<&Path>,
    shape: Option<&mut MaybeUninit<Shape>>,
    error: Option<&mut MaybeUninit<Error>>,
) -> Status {
    call(error, || {
        let path = hitlane::Shape::Path(given("path", path)?.0.clone());
        given("shape", shape)?.write(Shape::of(&path));
        Ok(())
    })
}

/// A path's fill, stroke and tolerance.
#[unsafe(no_mangle)]
pub extern "C" fn hitlane_path_style(
    path: Option<&Path>,
    style: Option<&mut MaybeUninit<PathStyle>>,
    error: Option<&mut MaybeUninit<Error>>,
) -> Status {
    call(error, || {
        given("style", style)?.write(PathStyle::of(given("path", path)?.0.style()));
        Ok(())
    })
}

/// Writes a path's segments as SVG path data, which reads back to the same bits.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hitlane_path_data(
    path: Option<&Path>,
    data: *mut c_char,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
    error: Option<&mut MaybeUninit<Error>>,
) -> Status {
    call(error, || {
        let written = hitlane_formats::write_path_data(given("path", path)?.0.segments())?;
        // SAFETY: the header's rule for pointers.
        unsafe { Buffer::new("data", data, capacity) }?.fill_text(count, &written)
    })
}

/// Writes x_min, y_min, x_max and y_max of all that can be hit, stroke included. The status is HITLANE_STATUS_NOT_FOUND
/// if nothing can.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hitlane_path_bounds(
    path: Option<&Path>,
    bounds: *mut f32,
    error: Option<&mut MaybeUninit<Error>>,
) -> Status {
    call(error, || {
        // SAFETY: the header's rule for pointers.
        let mut out = unsafe { Buffer::new("bounds", bounds, 4) }?;
        let bounds = given("path", path)?.0.bounds();
        out.write(bounds.ok_or_else(|| Failure::new(Status::NotFound, "the path is empty"))?);
        Ok(())
    })
}
