use std::fmt;

use hitlane_formats::internals::Quoted;

use crate::Check;

/// Why a tool could not do its work. Its message quotes ids with escapes, so a terminal can show it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Error {
    /// The scene has uncommitted edits, or a handle is stale.
    Scene(hitlane::Error),
    /// No node has this id, or an id that ends so.
    UnknownNode {
        /// What was asked for.
        id: String,
        /// The id that is nearest in spelling; `None` if the scene has no ids.
        nearest: Option<String>,
    },
    /// Several ids end so.
    AmbiguousNode {
        /// What was asked for.
        id: String,
        /// Every id that ends so.
        matches: Vec<String>,
    },
    /// An allowance names no [`Check`].
    UnknownCheck {
        /// What it names.
        name: String,
        /// The id of the node that has it, if it is on one.
        node: Option<String>,
    },
    /// An option is out of its range.
    Invalid {
        /// The option's name.
        option: &'static str,
        /// What it has to be.
        expected: String,
    },
    /// A map would have too many pixels.
    PictureTooLarge {
        /// Its width and height.
        size: [f64; 2],
        /// A scale at which it would fit.
        fitting_scale: f64,
    },
    /// An audit would have to test more than 2^32 pixels.
    ScreenTooLarge,
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Scene(error) => error.fmt(f),
            Self::UnknownNode {
                id,
                nearest: Some(nearest),
            } => {
                write!(
                    f,
                    "no node has the id {}; the nearest is {}",
                    Quoted(id),
                    Quoted(nearest)
                )
            }
            Self::UnknownNode { id, nearest: None } => {
                write!(f, "no node has the id {}; the scene has none", Quoted(id))
            }
            Self::AmbiguousNode { id, matches } => {
                let shown: Vec<_> = matches
                    .iter()
                    .take(5)
                    .map(|id| Quoted(id).to_string())
                    .collect();
                let more = if shown.len() < matches.len() {
                    ", ..."
                } else {
                    ""
                };
                write!(
                    f,
                    "{} ids end in {}: {}{more}",
                    matches.len(),
                    Quoted(id),
                    shown.join(", ")
                )
            }
            Self::UnknownCheck { name, node } => {
                node.iter()
                    .try_for_each(|node| write!(f, "node {}: ", Quoted(node)))?;
                let known: Vec<_> = Check::ALL.iter().map(|check| check.name()).collect();
                write!(
                    f,
                    "no finding has the name {}; the names are {}",
                    Quoted(name),
                    known.join(", ")
                )
            }
            Self::Invalid { option, expected } => write!(f, "`{option}` must be {expected}"),
            Self::PictureTooLarge {
                size: [width, height],
                fitting_scale,
            } => write!(
                f,
                "a picture of {width} x {height} is past the limit of {} pixels a side and {} in all; crop it, or \
                 use a scale of {fitting_scale} or less",
                crate::map::MAX_SIDE,
                crate::map::MAX_PIXELS,
            ),
            Self::ScreenTooLarge => {
                f.write_str("past the audit's limit of 4,294,967,296 pixels to test one by one")
            }
        }
    }
}

impl std::error::Error for Error {}

impl From<hitlane::Error> for Error {
    fn from(error: hitlane::Error) -> Self {
        Self::Scene(error)
    }
}

pub(crate) fn require(
    holds: bool,
    option: &'static str,
    expected: impl fmt::Display,
) -> Result<(), Error> {
    if holds {
        Ok(())
    } else {
        Err(Error::Invalid {
            option,
            expected: expected.to_string(),
        })
    }
}
