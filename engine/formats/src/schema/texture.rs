//! An item of `textures`.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use hitlane::{MAX_TEXTURE_SIDE, Texture, YAxis};

use crate::error::Quoted;
use crate::json::{Reader, ToJson, Writer};
use crate::{Error, ErrorKind, picture};

const FIELDS: &[&str] = &["name", "width", "height", "alpha", "png", "user"];

/// Where alpha values are found that are not in the text.
pub(crate) enum Texels<'a> {
    /// In PNG files, whose paths start from this folder.
    Beside(Option<&'a Path>),
    /// In a baked file's block, one texture after another.
    Block(&'a [u8]),
}

/// The PNG files read so far. Textures that name one file share its texels, or a short list could fill any memory.
pub(super) type Pictures = BTreeMap<PathBuf, Texture>;

pub(super) fn read(
    json: &mut Reader<'_>,
    texels: &mut Texels<'_>,
    y_axis: YAxis,
    pictures: &mut Pictures,
) -> Result<Texture, Error> {
    let mut width = None;
    let mut height = None;
    let mut alpha = None;
    let mut png = None;
    let mut user = 0;
    let fields = json.object(FIELDS, |json, key| {
        match key {
            "width" => width = Some(read_side(json)?),
            "height" => height = Some(read_side(json)?),
            "alpha" => {
                // Read last, so that a size past the limit is refused before its values take any memory.
                alpha = Some(*json);
                json.skip()?;
            }
            "png" => png = Some(json.string()?),
            "user" => user = json.value()?,
            _ => json.skip()?,
        }
        Ok(())
    })?;
    fields.exclude(&["png"], &["width", "height", "alpha"])?;
    if let Some(png) = png {
        let texture = read_png(&png, texels, y_axis, pictures)
            .map_err(|error| error.within(format!("png {}", Quoted(&png))));
        return Ok(texture?.with_user(user));
    }
    let width = fields.require("width", width)?;
    let height = fields.require("height", height)?;
    let len = width as usize * height as usize;
    let texture = match (texels, alpha) {
        (Texels::Block(block), None) => Texture::new(
            width,
            height,
            fields.require("alpha", block.split_off(..len))?,
        ),
        _ => {
            let alpha = read_alpha(fields.require("alpha", alpha)?, len)
                .map_err(|error| error.within("alpha"))?;
            Texture::new(width, height, alpha)
        }
    };
    Ok(texture.with_user(user))
}

fn read_side(json: &mut Reader<'_>) -> Result<u32, Error> {
    let side: u64 = json.value()?;
    Ok(u32::try_from(side)
        .ok()
        .filter(|&side| side <= MAX_TEXTURE_SIDE)
        .ok_or(hitlane::Error::TextureTooLarge)?)
}

fn read_alpha(start: Reader<'_>, len: usize) -> Result<Vec<u8>, Error> {
    let mut alpha = Vec::new();
    let mut count = 0;
    { start }.array(|json| {
        let value = json.value()?;
        alpha.extend((count < len).then_some::<u8>(value));
        count += 1;
        Ok(())
    })?;
    if count != len {
        return Err(start.error(
            ErrorKind::Invalid,
            format!("expected width x height = {len} values, found {count}"),
        ));
    }
    Ok(alpha)
}

fn read_png(
    path: &str,
    texels: &Texels<'_>,
    y_axis: YAxis,
    pictures: &mut Pictures,
) -> Result<Texture, Error> {
    let Texels::Beside(Some(folder)) = texels else {
        return Err(Error::new(
            ErrorKind::Missing,
            "the scene was read with no folder to find it in",
        ));
    };
    // A scene that was saved on Windows must open elsewhere.
    let path = folder.join(path.replace('\\', "/")).canonicalize()?;
    if let Some(texture) = pictures.get(&path) {
        return Ok(texture.clone());
    }
    picture::read_png(&path, y_axis).inspect(|texture| drop(pictures.insert(path, texture.clone())))
}

pub(super) fn write(out: &mut Writer, texture: &Texture, block: Option<&mut Vec<u8>>) {
    out.field("width", &texture.width);
    out.field("height", &texture.height);
    out.field_or("user", &texture.user, &0);
    match block {
        Some(block) => block.extend_from_slice(&texture.alpha),
        None => out.key("alpha").array(|out| {
            for row in texture.alpha.chunks(texture.width as usize) {
                out.line(3);
                row.iter().for_each(|alpha| alpha.to_json(out));
            }
            out.line(2);
        }),
    }
}
