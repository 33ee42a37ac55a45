//! What the lists of cameras, textures and blockers share: each item is an object with a `name`.

use super::naming::{Written, default_name};
use crate::json::{Reader, Writer};
use crate::{Error, Handle};

/// Calls `add` at each item of a list, with the item's name.
pub(super) fn read_list<H>(
    list: Option<Reader<'_>>,
    noun: &'static str,
    mut add: impl FnMut(&mut Reader<'_>, &str) -> Result<H, Error>,
) -> Result<(), Error> {
    let Some(mut list) = list else { return Ok(()) };
    if list.peek() != Some(b'[') {
        return Err(list.expected(&format!("an array of {noun}s")));
    }
    let mut buffer = String::new();
    let mut position = 0;
    list.array(|json| {
        let default = default_name(&mut buffer, position);
        position += 1;
        let given = json
            .member("name")
            .map(|mut name| name.string())
            .transpose();
        let given = given.map_err(|error| error.within("name").about(noun, default))?;
        let name = given.as_deref().unwrap_or(default);
        add(json, name)
            .map(drop)
            .map_err(|error| error.about(noun, name))
    })
}

/// Writes a list, unless it is empty. `fields` writes all of an item but its name.
pub(super) fn write_list<'a, H: Handle, T: 'a>(
    out: &mut Writer,
    key: &str,
    items: impl Iterator<Item = (H, &'a T)>,
    names: &Written<'_, H>,
    mut fields: impl FnMut(&mut Writer, &T),
) {
    let mut items = items.peekable();
    if items.peek().is_none() {
        return;
    }
    out.line(1).key(key).array(|out| {
        for (handle, item) in items {
            out.line(2).object(|out| {
                out.field("name", names.of(handle));
                fields(out, item);
            });
        }
        out.line(1);
    });
}
