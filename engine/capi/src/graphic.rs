//! What gives a node a hit area. Each `read` is unsafe because it follows a shape's pointer.

use std::mem::MaybeUninit;
use std::sync::Arc;

use bytemuck::CheckedBitPattern;

use crate::boundary::{TextureId, array, known, unused};
use crate::status::{Failure, Result};

#[derive(Clone, Copy, CheckedBitPattern)]
#[repr(u32)]
pub enum ShapeKind {
    Rect,
    Ellipse,
    Rounded,
    Polygon,
    /// Only `hitlane_path_shape` and `hitlane_node_get` make a shape of this kind.
    Path,
}

/// The outline of a graphic or clip, fitted to its padded rect. Edges are inside.
#[repr(C)]
pub struct Shape {
    kind: MaybeUninit<ShapeKind>,
    /// Rounded: for the corners (min, min), (max, min), (max, max) and (min, max).
    radii: [f32; 4],
    /// Polygon: x and y of each point in node space, filled even-odd. Path: opaque, with a count of 0.
    points: *const f32,
    point_count: usize,
}

#[derive(Clone, Copy, CheckedBitPattern)]
#[repr(u32)]
pub enum ImageKind {
    Simple,
    Sliced,
    Tiled,
}

/// A texture laid over a graphic's unpadded rect, for an alpha hit test.
#[repr(C)]
pub struct Image {
    /// 0 for no image.
    texture: TextureId,
    /// The least alpha that is hit, from 0 to 1.
    threshold: f32,
    kind: MaybeUninit<ImageKind>,
    /// x, y, width and height of a part of an atlas, in texels. It counts only with `has_rect`.
    rect: [f32; 4],
    /// x_min, y_min, x_max, y_max in texels, for sliced and tiled images.
    border: [f32; 4],
    pixels_per_unit: f32,
    has_rect: bool,
    flip: [bool; 2],
    reserved: [u32; 4],
}

/// Makes a node hittable.
#[repr(C)]
pub struct Graphic {
    /// Within a root canvas a higher depth is on top; ties go to tree order.
    depth: i32,
    /// x_min, y_min, x_max, y_max. Positive shrinks the hit rect, negative grows it.
    padding: [f32; 4],
    /// 0 to 31.
    layer: u8,
    /// False lets pointers through.
    raycast_target: bool,
    /// False ignores every clip and mask.
    maskable: bool,
    /// It is hit, but HITLANE_TAKE_TO_SOLID goes on below it.
    pass_through: bool,
    shape: Shape,
    image: Image,
    reserved: [u32; 4],
}

/// Limits hits on a node and its descendants.
#[repr(C)]
pub struct Clip {
    /// As on a graphic.
    padding: [f32; 4],
    /// Hits count only outside the shape.
    invert: bool,
    shape: Shape,
    reserved: [u32; 4],
}

impl Shape {
    pub(crate) unsafe fn read(&self) -> Result<hitlane::Shape> {
        Ok(match known("shape.kind", self.kind)? {
            ShapeKind::Rect => hitlane::Shape::Rect,
            ShapeKind::Ellipse => hitlane::Shape::Ellipse,
            ShapeKind::Rounded => hitlane::Shape::Rounded(self.radii),
            ShapeKind::Polygon => {
                // SAFETY: the header's rule for pointers.
                hitlane::Shape::Polygon(
                    unsafe { array("shape.points", self.points.cast(), self.point_count) }?.into(),
                )
            }
            ShapeKind::Path => {
                if self.points.is_null() || self.point_count != 0 {
                    return Err(Failure::invalid(
                        "shape",
                        "from hitlane_path_shape, if it is a path",
                    ));
                }
                let path = self.points.cast::<hitlane::Path>();
                // SAFETY: `of` took the pointer from an `Arc`, which by the header's rule for
                // pointers is still held.
                hitlane::Shape::Path(unsafe {
                    Arc::increment_strong_count(path);
                    Arc::from_raw(path)
                })
            }
        })
    }

    /// A polygon's points and a path are shared with their owner's copy, and so outlive `shape`.
    pub(crate) fn of(shape: &hitlane::Shape) -> Self {
        let plain = |kind| Self {
            kind: MaybeUninit::new(kind),
            radii: [0.0; 4],
            points: std::ptr::null(),
            point_count: 0,
        };
        match shape {
            hitlane::Shape::Ellipse => plain(ShapeKind::Ellipse),
            &hitlane::Shape::Rounded(radii) => Self {
                radii,
                ..plain(ShapeKind::Rounded)
            },
            hitlane::Shape::Polygon(points) => Self {
                points: points.as_ptr().cast(),
                point_count: points.len(),
                ..plain(ShapeKind::Polygon)
            },
            hitlane::Shape::Path(path) => Self {
                points: Arc::as_ptr(path).cast(),
                ..plain(ShapeKind::Path)
            },
            _ => plain(ShapeKind::Rect),
        }
    }
}

impl Image {
    fn read(&self) -> Result<Option<hitlane::Image>> {
        unused(&self.reserved)?;
        let Some(texture) = hitlane::TextureId::from_bits(self.texture) else {
            return Ok(None);
        };
        let mut image = hitlane::Image::new(texture, self.threshold)
            .with_border(self.border)
            .with_pixels_per_unit(self.pixels_per_unit)
            .with_flip(self.flip);
        image.rect = self.has_rect.then_some(self.rect);
        image.kind = match known("image.kind", self.kind)? {
            ImageKind::Simple => hitlane::ImageKind::Simple,
            ImageKind::Sliced => hitlane::ImageKind::Sliced,
            ImageKind::Tiled => hitlane::ImageKind::Tiled,
        };
        Ok(Some(image))
    }

    fn of(image: Option<hitlane::Image>) -> Self {
        let rect = image.and_then(|image| image.rect);
        Self {
            texture: image.map_or(0, |image| image.texture.to_bits()),
            threshold: image.map_or(0.0, |image| image.threshold),
            kind: MaybeUninit::new(match image.map(|image| image.kind) {
                Some(hitlane::ImageKind::Sliced) => ImageKind::Sliced,
                Some(hitlane::ImageKind::Tiled) => ImageKind::Tiled,
                _ => ImageKind::Simple,
            }),
            rect: rect.unwrap_or_default(),
            border: image.map_or([0.0; 4], |image| image.border),
            pixels_per_unit: image.map_or(1.0, |image| image.pixels_per_unit),
            has_rect: rect.is_some(),
            flip: image.map_or([false; 2], |image| image.flip),
            reserved: [0; 4],
        }
    }
}

impl Graphic {
    pub(crate) unsafe fn read(&self) -> Result<hitlane::Graphic> {
        unused(&self.reserved)?;
        let mut graphic = hitlane::Graphic::new()
            .with_depth(self.depth)
            .with_padding(self.padding)
            .with_layer(self.layer)
            .with_raycast_target(self.raycast_target)
            .with_maskable(self.maskable)
            .with_pass_through(self.pass_through);
        // SAFETY: the header's rule for pointers.
        graphic.shape = unsafe { self.shape.read() }?;
        graphic.image = self.image.read()?;
        Ok(graphic)
    }

    pub(crate) fn of(graphic: &hitlane::Graphic) -> Self {
        let &hitlane::Graphic {
            depth,
            padding,
            layer,
            raycast_target,
            maskable,
            pass_through,
            ..
        } = graphic;
        let (shape, image) = (Shape::of(&graphic.shape), Image::of(graphic.image));
        Self {
            depth,
            padding,
            layer,
            raycast_target,
            maskable,
            pass_through,
            shape,
            image,
            reserved: [0; 4],
        }
    }
}

impl Clip {
    pub(crate) unsafe fn read(&self) -> Result<hitlane::Clip> {
        unused(&self.reserved)?;
        // SAFETY: the header's rule for pointers.
        let shape = unsafe { self.shape.read() }?;
        Ok(hitlane::Clip::new()
            .with_padding(self.padding)
            .with_invert(self.invert)
            .with_shape(shape))
    }

    pub(crate) fn of(clip: &hitlane::Clip) -> Self {
        Self {
            padding: clip.padding,
            invert: clip.invert,
            shape: Shape::of(&clip.shape),
            reserved: [0; 4],
        }
    }
}
