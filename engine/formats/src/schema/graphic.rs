//! A node's `graphic` and `clip`, with their shapes and images.

use hitlane::{Clip, Graphic, Image, ImageKind, Shape, TextureId};

use super::blocker::read_layer;
use super::naming::Naming;
use super::path;
use crate::json::{Choices, FromJson, Reader, ToJson, Writer};
use crate::{Error, ErrorKind, Names};

const GRAPHIC_FIELDS: &[&str] = &[
    "depth",
    "shape",
    "raycast_target",
    "padding",
    "maskable",
    "layer",
    "pass_through",
    "image",
];
const IMAGE_FIELDS: &[&str] = &[
    "texture",
    "threshold",
    "rect",
    "type",
    "border",
    "pixels_per_unit",
    "flip",
];
const IMAGE_KINDS: Choices<ImageKind> = &[
    ("simple", ImageKind::Simple),
    ("sliced", ImageKind::Sliced),
    ("tiled", ImageKind::Tiled),
];

pub(super) fn read(json: &mut Reader<'_>, textures: &Names<TextureId>) -> Result<Graphic, Error> {
    let mut graphic = Graphic::new();
    json.object(GRAPHIC_FIELDS, |json, key| {
        match key {
            "depth" => graphic.depth = json.value()?,
            "shape" => graphic.shape = json.value()?,
            "raycast_target" => graphic.raycast_target = json.value()?,
            "padding" => graphic.padding = json.value()?,
            "maskable" => graphic.maskable = json.value()?,
            "layer" => graphic.layer = read_layer(json)?,
            "pass_through" => graphic.pass_through = json.value()?,
            _ => graphic.image = json.optional(|json| read_image(json, textures))?,
        }
        Ok(())
    })?;
    Ok(graphic)
}

pub(super) fn write(out: &mut Writer, graphic: &Graphic, naming: &Naming<'_>) {
    out.field_or("raycast_target", &graphic.raycast_target, &true);
    out.field_or("depth", &graphic.depth, &0);
    out.field_or("padding", &graphic.padding, &[0.0; 4]);
    out.field_or("shape", &graphic.shape, &Shape::Rect);
    out.field_or("maskable", &graphic.maskable, &true);
    out.field_or("layer", &graphic.layer, &0);
    out.field_or("pass_through", &graphic.pass_through, &false);
    if let Some(image) = &graphic.image {
        out.key("image")
            .object(|out| write_image(out, image, naming));
    }
}

fn read_image(json: &mut Reader<'_>, textures: &Names<TextureId>) -> Result<Image, Error> {
    let mut texture = None;
    let mut threshold = 0.0;
    let mut rect = None;
    let mut kind = ImageKind::Simple;
    let mut border = [0.0; 4];
    let mut pixels_per_unit = 1.0;
    let mut flip = [false; 2];
    let fields = json.object(IMAGE_FIELDS, |json, key| {
        match key {
            "texture" => texture = Some(textures.require(&json.string()?)?),
            "threshold" => threshold = json.value()?,
            "rect" => rect = json.optional(Reader::value)?,
            "type" => kind = json.choice(IMAGE_KINDS)?,
            "border" => border = json.value()?,
            "pixels_per_unit" => pixels_per_unit = json.value()?,
            _ => flip = json.value()?,
        }
        Ok(())
    })?;
    let mut image = Image::new(fields.require("texture", texture)?, threshold);
    image.rect = rect;
    Ok(image
        .with_kind(kind)
        .with_border(border)
        .with_pixels_per_unit(pixels_per_unit)
        .with_flip(flip))
}

fn write_image(out: &mut Writer, image: &Image, naming: &Naming<'_>) {
    out.field("texture", naming.textures.of(image.texture));
    out.field_or("threshold", &image.threshold, &0.0);
    out.optional("rect", &image.rect);
    out.choice_or_first("type", IMAGE_KINDS, image.kind);
    out.field_or("border", &image.border, &[0.0; 4]);
    out.field_or("pixels_per_unit", &image.pixels_per_unit, &1.0);
    out.field_or("flip", &image.flip, &[false; 2]);
}

impl FromJson for Clip {
    fn from_json(json: &mut Reader<'_>) -> Result<Self, Error> {
        let mut clip = Self::new();
        json.object(&["padding", "shape", "invert"], |json, key| {
            match key {
                "padding" => clip.padding = json.value()?,
                "shape" => clip.shape = json.value()?,
                _ => clip.invert = json.value()?,
            }
            Ok(())
        })?;
        Ok(clip)
    }
}

impl ToJson for Clip {
    fn to_json(&self, out: &mut Writer) {
        out.object(|out| {
            out.field_or("padding", &self.padding, &[0.0; 4]);
            out.field_or("shape", &self.shape, &Shape::Rect);
            out.field_or("invert", &self.invert, &false);
        });
    }
}

impl FromJson for Shape {
    fn from_json(json: &mut Reader<'_>) -> Result<Self, Error> {
        let unknown = || {
            let cause = r#"expected "rect", "ellipse", {"rounded": radii}, {"polygon": points} or {"path": {"d": data}}"#;
            Error::new(ErrorKind::Invalid, cause)
        };
        if json.peek() != Some(b'{') {
            return match json.string().as_deref() {
                Ok("rect") => Ok(Self::Rect),
                Ok("ellipse") => Ok(Self::Ellipse),
                _ => Err(unknown()),
            };
        }
        let mut shape = None;
        let fields = json.object(&["rounded", "polygon", "path"], |json, key| {
            shape = Some(match key {
                "rounded" if json.peek() == Some(b'[') => Self::Rounded(json.value()?),
                "rounded" => Self::Rounded([json.value()?; 4]),
                "polygon" => Self::Polygon(json.value()?),
                _ => Self::Path(path::read(json)?.into()),
            });
            Ok(())
        })?;
        fields.exclude(&["rounded"], &["polygon", "path"])?;
        fields.exclude(&["polygon"], &["path"])?;
        shape.ok_or_else(unknown)
    }
}

impl ToJson for Shape {
    fn to_json(&self, out: &mut Writer) {
        match self {
            Self::Rect => out.string("rect"),
            Self::Ellipse => out.string("ellipse"),
            Self::Rounded(radii) if radii.is_same(&[radii[0]; 4]) => {
                out.object(|out| out.field("rounded", &radii[0]))
            }
            Self::Rounded(radii) => out.object(|out| out.field("rounded", radii)),
            Self::Polygon(points) => out.object(|out| out.field("polygon", &points[..])),
            Self::Path(path) => out.object(|out| path::write(out.key("path"), path)),
            _ => out.unknown("shape"),
        }
    }
}
