use std::fmt;

use super::{MAX_NESTING, MAX_NODES, MAX_PATH_SEGMENTS, MAX_TEXTURE_SIDE, NodeId};

/// Why a call was refused. A refused edit leaves the scene as it was.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Error {
    /// The handle names something that has been removed, or that belongs to another scene.
    Stale {
        /// `"node"`, `"camera"`, `"texture"` or `"blocker"`.
        kind: &'static str,
    },
    /// A camera or texture cannot be removed while nodes name it.
    InUse {
        /// `"camera"` or `"texture"`.
        kind: &'static str,
    },
    /// A number is NaN or infinite.
    NotFinite {
        /// The field that holds it.
        field: &'static str,
    },
    /// A value makes no sense for its field.
    Invalid {
        /// The field that holds it.
        field: &'static str,
        /// What the value has to be.
        expected: &'static str,
    },
    /// The scene would hold more than [`MAX_NODES`].
    TooManyNodes,
    /// A node would be nested deeper than [`MAX_NESTING`].
    TooDeep,
    /// A side of a texture is longer than [`MAX_TEXTURE_SIDE`].
    TextureTooLarge,
    /// A node would become its own ancestor.
    Cycle,
    /// The scene has been edited since its last commit.
    Uncommitted,
    /// A host's filter is code, which cannot be written to bytes.
    HasFilter {
        /// The node that carries the filter.
        node: NodeId,
    },
    /// A record of a [`Feed`](crate::Feed) was refused.
    Record {
        /// Its place in the list.
        index: usize,
        /// What is wrong with it.
        cause: Box<Error>,
    },
    /// A node of a list for [`Scene::add_all`](crate::Scene::add_all) was refused.
    Node {
        /// Its place in the list.
        index: usize,
        /// What is wrong with it.
        cause: Box<Error>,
    },
    /// The bytes are not a packed scene that this build can query in place.
    BadPack {
        /// What is wrong with them.
        cause: &'static str,
    },
    /// A path would have more than [`MAX_PATH_SEGMENTS`].
    PathTooLong,
    /// A [`Feed`](crate::Feed) was given a clone of its scene that lacks its last update.
    OtherHistory,
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Stale { kind } => write!(
                f,
                "stale handle: the {kind} is not in the scene; it was removed, or is another scene's"
            ),
            Self::InUse { kind } => write!(f, "the {kind} cannot be removed while a node uses it"),
            Self::NotFinite { field } => write!(f, "`{field}` holds a number that is not finite"),
            Self::Invalid { field, expected } => write!(f, "`{field}` must be {expected}"),
            Self::TooManyNodes => write!(f, "past the limit of {MAX_NODES} nodes"),
            Self::TooDeep => write!(f, "nested past the limit of {MAX_NESTING} nodes deep"),
            Self::TextureTooLarge => write!(
                f,
                "past the texture limit of {MAX_TEXTURE_SIDE} texels a side"
            ),
            Self::Cycle => f.write_str("a node cannot be moved under itself"),
            Self::Uncommitted => f.write_str("the scene has been edited since its last commit"),
            Self::HasFilter { node } => {
                write!(f, "{node:?} has a host filter, which cannot be stored")
            }
            Self::Record { index, cause } => write!(f, "record {index}: {cause}"),
            Self::Node { index, cause } => write!(f, "node {index} of the list: {cause}"),
            Self::BadPack { cause } => write!(f, "unusable packed scene: {cause}"),
            Self::OtherHistory => f.write_str(
                "the scene is a clone that lacks the feed's last update; clone the feed with it",
            ),
            Self::PathTooLong => write!(
                f,
                "past the limit of {MAX_PATH_SEGMENTS} segments in a path, once curves are flattened"
            ),
        }
    }
}

impl std::error::Error for Error {}

#[inline(always)]
pub(crate) fn finite(field: &'static str, values: &[f32]) -> Result<(), Error> {
    let all_finite = if values.len() <= 16 {
        // Only infinity or NaN makes this product NaN. Its scalar loads do not stall, as
        // a vector load would, on values that the caller has just written.
        !values
            .iter()
            .fold(0.0_f32, |zero, value| zero * value)
            .is_nan()
    } else {
        // No early exit, so that long slices are checked in vectors.
        values
            .iter()
            .fold(true, |so_far, value| so_far & value.is_finite())
    };
    if all_finite {
        Ok(())
    } else {
        Err(Error::NotFinite { field })
    }
}

#[inline]
pub(crate) fn require(
    holds: bool,
    field: &'static str,
    expected: &'static str,
) -> Result<(), Error> {
    if holds {
        Ok(())
    } else {
        Err(Error::Invalid { field, expected })
    }
}
