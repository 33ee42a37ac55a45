//! What gives a node a hit area: graphics, clips, shapes, images and textures.

use std::sync::Arc;

use super::error::{Error, finite, require};
use super::{MAX_TEXTURE_SIDE, Path, TextureId};

/// Makes a node hittable.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Graphic {
    /// `false` lets pointers through this graphic.
    pub raycast_target: bool,
    /// Within a root canvas a higher depth is on top; ties go to tree order.
    pub depth: i32,
    /// `[x_min, y_min, x_max, y_max]`; positive shrinks the hit rect, negative grows it.
    pub padding: [f32; 4],
    /// Fitted to the padded rect.
    pub shape: Shape,
    /// `false` ignores every clip and mask.
    pub maskable: bool,
    /// 0 to 31, for [`Query::layers`](crate::Query::layers).
    pub layer: u8,
    /// The graphic is hit, but [`Take::ToSolid`](crate::Take::ToSolid) goes on below it.
    pub pass_through: bool,
    /// Limits hits to where an image is opaque enough.
    pub image: Option<Image>,
}

impl Default for Graphic {
    fn default() -> Self {
        Self::new()
    }
}

impl Graphic {
    /// A raycast target that fills its node's rect.
    pub const fn new() -> Self {
        Self {
            raycast_target: true,
            depth: 0,
            padding: [0.0; 4],
            shape: Shape::Rect,
            maskable: true,
            layer: 0,
            pass_through: false,
            image: None,
        }
    }

    builders! {
        with_raycast_target: raycast_target bool,
        with_depth: depth i32,
        with_padding: padding [f32; 4],
        with_shape: shape Shape,
        with_maskable: maskable bool,
        with_layer: layer u8,
        with_pass_through: pass_through bool,
        with_image: image Image,
    }

    #[inline(always)]
    pub(crate) fn validate(&self) -> Result<(), Error> {
        finite("padding", &self.padding)?;
        require(self.layer < 32, "layer", "from 0 to 31")?;
        self.shape.validate()?;
        match &self.image {
            Some(image) => image.validate(),
            None => Ok(()),
        }
    }
}

/// Limits hits on a node and its descendants.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Clip {
    /// As on a [`Graphic`].
    pub padding: [f32; 4],
    /// As on a [`Graphic`].
    pub shape: Shape,
    /// Hits count only outside the shape: a hole.
    pub invert: bool,
}

impl Clip {
    /// A clip to the node's rect.
    pub const fn new() -> Self {
        Self {
            padding: [0.0; 4],
            shape: Shape::Rect,
            invert: false,
        }
    }

    builders! {
        with_padding: padding [f32; 4],
        with_shape: shape Shape,
        with_invert: invert bool,
    }

    #[inline]
    pub(crate) fn validate(&self) -> Result<(), Error> {
        finite("clip.padding", &self.padding)?;
        self.shape.validate()
    }
}

/// The outline of a graphic or clip. Edges are inside.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub enum Shape {
    /// The whole rect.
    #[default]
    Rect,
    /// The ellipse that touches the rect's four sides.
    Ellipse,
    /// Radii for the corners (min, min), (max, min), (max, max) and (min, max), scaled down
    /// together to fit, as in CSS. Negative radii count as 0.
    Rounded([f32; 4]),
    /// Points in node space, filled even-odd and cut by the rect.
    Polygon(Arc<[[f32; 2]]>),
    /// Lines and curves in node space, filled or stroked, and cut by the rect.
    Path(Arc<Path>),
}

impl Shape {
    /// Whether two shapes are surely the same, without reading their points.
    pub(crate) fn is(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Polygon(ours), Self::Polygon(theirs)) => Arc::ptr_eq(ours, theirs),
            (Self::Path(ours), Self::Path(theirs)) => Arc::ptr_eq(ours, theirs),
            _ => self == other,
        }
    }

    #[inline(always)]
    fn validate(&self) -> Result<(), Error> {
        match self {
            Self::Rect | Self::Ellipse | Self::Path(_) => Ok(()),
            Self::Rounded(radii) => finite("rounded", radii),
            Self::Polygon(points) => finite("polygon", points.as_flattened()),
        }
    }
}

/// A texture laid over a graphic's unpadded rect, for an alpha hit test.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Image {
    /// The texture to sample.
    pub texture: TextureId,
    /// The least alpha that is hit, from 0 to 1. At most 0 always passes, above 1 never.
    pub threshold: f32,
    /// The part of an atlas to use, as `[x, y, width, height]` in texels; `None` for the whole
    /// texture.
    pub rect: Option<[f32; 4]>,
    /// How the image fills the rect.
    pub kind: ImageKind,
    /// `[x_min, y_min, x_max, y_max]` in texels, for sliced and tiled images.
    pub border: [f32; 4],
    /// Texels to a unit of node space, for borders and tiles.
    pub pixels_per_unit: f32,
    /// Mirrors the picture along x and y.
    pub flip: [bool; 2],
}

/// How an [`Image`] fills its rect.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum ImageKind {
    /// Stretched.
    #[default]
    Simple,
    /// The borders keep their size and the middle stretches.
    Sliced,
    /// The borders keep their size and the middle repeats from its min side.
    Tiled,
}

impl Image {
    /// The whole of `texture`, stretched, and hit where its alpha is at least `threshold`.
    pub const fn new(texture: TextureId, threshold: f32) -> Self {
        let kind = ImageKind::Simple;
        Self {
            texture,
            threshold,
            rect: None,
            kind,
            border: [0.0; 4],
            pixels_per_unit: 1.0,
            flip: [false; 2],
        }
    }

    builders! {
        with_rect: rect [f32; 4],
        with_kind: kind ImageKind,
        with_border: border [f32; 4],
        with_pixels_per_unit: pixels_per_unit f32,
        with_flip: flip [bool; 2],
    }

    fn validate(&self) -> Result<(), Error> {
        finite("image.threshold", &[self.threshold])?;
        finite("image.border", &self.border)?;
        finite("image.pixels_per_unit", &[self.pixels_per_unit])?;
        if let Some(rect) = &self.rect {
            finite("image.rect", rect)?;
            require(
                rect[2] >= 0.0 && rect[3] >= 0.0,
                "image.rect",
                "[x, y, width, height] with no negative size",
            )?;
        }
        require(
            self.border.iter().all(|&side| side >= 0.0),
            "image.border",
            "0 or more on every side",
        )?;
        require(
            self.pixels_per_unit > 0.0,
            "image.pixels_per_unit",
            "more than 0",
        )
    }
}

/// The alpha channel of a picture. It is sampled bilinearly, with texel centres at +0.5, and
/// clamped at its edge.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Texture {
    /// Texels in a row.
    pub width: u32,
    /// The number of rows.
    pub height: u32,
    /// `width * height` values, row by row from y_min.
    pub alpha: Arc<[u8]>,
    /// The host's own value.
    pub user: u64,
}

impl Texture {
    /// The sizes are checked when the texture is given to a scene.
    pub fn new(width: u32, height: u32, alpha: impl Into<Arc<[u8]>>) -> Self {
        Self {
            width,
            height,
            alpha: alpha.into(),
            user: 0,
        }
    }

    builders! { with_user: user u64 }

    #[inline]
    pub(crate) fn validate(&self) -> Result<(), Error> {
        if self.width.max(self.height) > MAX_TEXTURE_SIDE {
            return Err(Error::TextureTooLarge);
        }
        require(self.width > 0, "width", "at least 1 texel")?;
        require(self.height > 0, "height", "at least 1 texel")?;
        require(
            self.alpha.len() == (self.width * self.height) as usize,
            "alpha",
            "width x height values long",
        )
    }
}
