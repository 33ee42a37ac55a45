//! Refuses a scene that is past a limit, or too large for the memory that there is, before it is
//! committed and mostly from its text alone.

use hitlane::{MAX_NESTING, MAX_NODES, Scene, Shape};

use crate::{Error, ErrorKind, memory};

/// Brackets may nest this deep: two levels for each node, and room for the fields of the deepest.
const MAX_LEVELS: usize = 2 * MAX_NESTING + 16;
/// The most cameras, the most textures and the most blockers.
const MAX_RESOURCES: usize = 1 << 24;
/// The most triangles in all meshes together.
const MAX_TRIANGLES: usize = 1 << 27;
/// The most texels in all PNG files together.
const MAX_TEXELS: u64 = 1 << 36;

/// A text with no more objects and arrays than these needs too little memory to be worth counting.
const FEW_OBJECTS: usize = 1 << 17;
const FEW_ARRAYS: usize = 1 << 20;

/// The lists whose items are counted.
#[derive(Clone, Copy)]
enum List {
    Roots,
    Children,
    Cameras,
    Textures,
    Blockers,
    Triangles,
    Points,
}

impl List {
    fn named(key: &[u8]) -> Option<Self> {
        Some(match key {
            b"nodes" => Self::Roots,
            b"children" => Self::Children,
            b"cameras" => Self::Cameras,
            b"textures" => Self::Textures,
            b"blockers" => Self::Blockers,
            b"triangles" => Self::Triangles,
            b"vertices" | b"polygon" => Self::Points,
            _ => return None,
        })
    }

    /// The bytes that an item takes once it is committed. Like [`bytes_of_field`], they are
    /// measured and rounded down, so that a scene which would fit is not refused.
    fn bytes_of_item(self) -> u64 {
        match self {
            Self::Roots => NODE_BYTES + SPACE_BYTES,
            Self::Children => NODE_BYTES,
            Self::Cameras => 460,
            Self::Textures => 130,
            Self::Blockers => 500,
            Self::Triangles => 140,
            Self::Points => 8,
        }
    }
}

const NODE_BYTES: u64 = 290;
const SPACE_BYTES: u64 = 450;
const EDGE_BYTES: u64 = 13;

/// The bytes that a field adds to its node.
fn bytes_of_field(key: &[u8], is_root: bool) -> u64 {
    match key {
        b"graphic" if is_root => 580,
        b"graphic" => 20,
        b"canvas" | b"scrolls" if !is_root => SPACE_BYTES,
        b"clip" | b"shape" | b"image" | b"selectable" => 120,
        _ => 0,
    }
}

/// What a text holds, up to some place in it.
#[derive(Default)]
struct Census {
    items: [usize; List::Points as usize + 1],
    bytes: u64,
}

impl Census {
    fn nodes(&self) -> usize {
        self.items[List::Roots as usize] + self.items[List::Children as usize]
    }

    fn add_item(&mut self, list: List) -> Result<(), Error> {
        self.items[list as usize] += 1;
        self.bytes += list.bytes_of_item();
        let (limit, noun) = match list {
            List::Roots | List::Children if self.nodes() > MAX_NODES => {
                return Err(hitlane::Error::TooManyNodes.into());
            }
            List::Roots | List::Children | List::Points => return Ok(()),
            List::Cameras => (MAX_RESOURCES, "cameras"),
            List::Textures => (MAX_RESOURCES, "textures"),
            List::Blockers => (MAX_RESOURCES, "blockers"),
            List::Triangles => (MAX_TRIANGLES, "triangles"),
        };
        within(self.items[list as usize] as u64, limit as u64, noun)
    }
}

fn within(count: u64, limit: u64, noun: &str) -> Result<(), Error> {
    if count > limit {
        let cause = format!("past the limit of {limit} {noun}");
        return Err(Error::new(ErrorKind::Limit, cause));
    }
    Ok(())
}

/// For the PNG files that a scene names.
pub(super) fn check_texels(texels: u64) -> Result<(), Error> {
    within(texels, MAX_TEXELS, "texels")?;
    memory::require(texels, 0)
}

/// A dozen bytes of path data can flatten to a thousand edges, which the text does not show.
pub(super) fn check_paths(text: &str, scene: &Scene) -> Result<(), Error> {
    if memchr::memmem::find(text.as_bytes(), br#""path""#).is_none() {
        return Ok(());
    }
    let mut edges = 0;
    for id in scene.nodes() {
        let node = scene.node(id)?;
        let shapes = [
            node.graphic.map(|it| it.shape),
            node.clip.map(|it| it.shape),
        ];
        for shape in shapes {
            if let Some(Shape::Path(path)) = shape {
                edges += path.flattened_len() as u64;
            }
        }
    }
    memory::require(edges * EDGE_BYTES, 0)
}

/// The scene checks its nodes again, exactly and by name, as it is built. This only has to catch
/// what would be slow or large by then. Returns a count that the nodes are unlikely to pass.
pub(super) fn check(text: &str) -> Result<usize, Error> {
    let count = |bracket| memchr::memchr_iter(bracket, text.as_bytes()).count();
    let objects = count(b'{');
    if objects <= FEW_OBJECTS && count(b'[') <= FEW_ARRAYS {
        return Ok(objects);
    }
    let census = take_census(text)?;
    // The text is usually gone before the scene is committed.
    let held = (text.len() as u64).min(census.bytes);
    memory::require(census.bytes - held, held)?;
    Ok(census.nodes())
}

fn take_census(text: &str) -> Result<Census, Error> {
    let bytes = text.as_bytes();
    let mut census = Census::default();
    // For each open bracket, the list that it starts, if any.
    let mut levels: Vec<Option<List>> = Vec::new();
    let mut last_string = &bytes[..0];
    let mut at = 0;
    while let Some(&byte) = bytes.get(at) {
        match byte {
            b'"' => {
                let start = at + 1;
                at = string_end(bytes, start);
                last_string = &bytes[start..at];
            }
            b':' => {
                let is_root = matches!(levels[..], [_, Some(List::Roots), _]);
                census.bytes += bytes_of_field(last_string, is_root);
            }
            b'{' | b'[' => {
                let key = std::mem::take(&mut last_string);
                let counted = match levels.last() {
                    _ if levels.len() == MAX_LEVELS => Err(hitlane::Error::TooDeep.into()),
                    Some(&Some(list)) => census.add_item(list),
                    _ => Ok(()),
                };
                counted.map_err(|error| error.at_offset(text, at))?;
                levels.push(List::named(key).filter(|_| byte == b'['));
            }
            b'}' | b']' => drop(levels.pop()),
            _ => {}
        }
        at += 1;
    }
    Ok(census)
}

/// The place of the quote that closes a string, or the end of the text.
fn string_end(bytes: &[u8], mut at: usize) -> usize {
    while let Some(&byte) = bytes.get(at).filter(|&&byte| byte != b'"') {
        at += if byte == b'\\' { 2 } else { 1 };
    }
    at.min(bytes.len())
}
