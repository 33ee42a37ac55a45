//! Finding a node by what a person types.

use hitlane::NodeId;
use hitlane_formats::Document;

use crate::Error;

/// The node that has `id`, or else the only one whose id is a path that ends in `/` and `id`.
///
/// The error lists the matches if there are several, and suggests the nearest id if there is none.
pub fn find_node(document: &Document, id: &str) -> Result<NodeId, Error> {
    let is_live = |&node: &NodeId| document.scene.contains(node);
    if let Some(node) = document.ids.find(id).filter(is_live) {
        return Ok(node);
    }
    let ids = || document.ids.iter().filter(|(node, _)| is_live(node));
    let ending = format!("/{}", id.strip_prefix('/').unwrap_or(id));
    let matches: Vec<_> = ids().filter(|(_, path)| path.ends_with(&ending)).collect();
    match matches[..] {
        [(node, _)] => Ok(node),
        [] => Err(Error::UnknownNode { id: id.into(), nearest: nearest(id, ids().map(|(_, path)| path)) }),
        _ => Err(Error::AmbiguousNode { id: id.into(), matches: matches.iter().map(|it| it.1.into()).collect() }),
    }
}

/// Compares `given` with as many segments from the end of each path as it has itself.
fn nearest<'a>(given: &str, paths: impl Iterator<Item = &'a str>) -> Option<String> {
    let slashes = given.matches('/').count();
    // Long ids are cut at the start, since paths differ at their ends.
    let key = |path: &str| -> String {
        let ending = path.rmatch_indices('/').nth(slashes).map_or(path, |(slash, _)| &path[slash + 1..]);
        ending.chars().rev().take(64).flat_map(char::to_lowercase).collect()
    };
    let given = key(given);
    let scored = paths.map(|path| (strsim::normalized_levenshtein(&given, &key(path)), path));
    scored.reduce(|best, next| if next.0 > best.0 { next } else { best }).map(|(_, path)| path.to_owned())
}
