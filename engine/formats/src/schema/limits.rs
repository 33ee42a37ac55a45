//! Refuses a huge scene from its text alone, before any memory is spent on it.

use hitlane::{MAX_NESTING, MAX_NODES};

use crate::Error;

/// Brackets may nest this deep: two levels for each node, and room for the fields of the deepest.
const MAX_LEVELS: usize = 2 * MAX_NESTING + 16;

/// The scene checks the same limits, exactly and by node, as it is built. This only has to catch what would be slow
/// or large by then. Returns a count that the nodes are unlikely to pass.
pub(super) fn check(text: &str) -> Result<usize, Error> {
    let bytes = text.as_bytes();
    let count = |bracket| memchr::memchr_iter(bracket, bytes).count();
    let objects = count(b'{');
    if objects <= MAX_NODES && count(b'[') <= 4 * MAX_NODES {
        return Ok(objects);
    }
    // For each open bracket, whether it is a list of nodes.
    let mut levels = Vec::new();
    let mut nodes = 0;
    let mut last_string = &bytes[..0];
    let mut at = 0;
    while let Some(&byte) = bytes.get(at) {
        match byte {
            b'"' => {
                let start = at + 1;
                at = string_end(bytes, start);
                last_string = &bytes[start..at];
            }
            b'{' => {
                nodes += usize::from(levels.last() == Some(&true));
                levels.push(false);
            }
            b'[' => levels.push(matches!(last_string, b"nodes" | b"children")),
            b'}' | b']' => drop(levels.pop()),
            _ => {}
        }
        if nodes > MAX_NODES || levels.len() > MAX_LEVELS {
            let limit = if nodes > MAX_NODES {
                hitlane::Error::TooManyNodes
            } else {
                hitlane::Error::TooDeep
            };
            return Err(Error::from(limit).at_offset(text, at));
        }
        at += 1;
    }
    Ok(nodes)
}

/// The place of the quote that closes a string, or the end of the text.
fn string_end(bytes: &[u8], mut at: usize) -> usize {
    while let Some(&byte) = bytes.get(at).filter(|&&byte| byte != b'"') {
        at += if byte == b'\\' { 2 } else { 1 };
    }
    at.min(bytes.len())
}
