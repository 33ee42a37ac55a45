//! Why a binding cannot be compiled or applied.

use std::fmt;

use hitlane::NodeId;

use crate::{Property, ValueType};

/// What is wrong with a binding, or with a value given to [`Property::set`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum BindingFault {
    /// The data has no value with that path, or with those ids.
    Unknown,
    /// The data has several.
    Ambiguous,
    /// The value does not fit the property.
    WrongType {
        /// What the property takes.
        expected: ValueType,
        /// What the value is.
        found: ValueType,
    },
    /// The node lacks the part that has the property.
    MissingPart {
        /// `"graphic"`, `"image"` or `"selectable or group"`.
        part: &'static str,
    },
    /// The scene refused the edit.
    Refused(hitlane::Error),
}

/// A bad binding, by name.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct BindingError {
    /// The bound node.
    pub node: NodeId,
    /// The bound property.
    pub property: Property,
    /// What it is bound to.
    pub path: String,
    /// What is wrong.
    pub fault: BindingFault,
}

/// Every binding that could not be compiled; at least one.
#[derive(Clone, Debug, PartialEq)]
pub struct BindingErrors(pub Vec<BindingError>);

impl From<hitlane::Error> for BindingFault {
    fn from(error: hitlane::Error) -> Self {
        Self::Refused(error)
    }
}

impl fmt::Display for BindingFault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Unknown => f.write_str("the data has no such value"),
            Self::Ambiguous => f.write_str("several members of the data have that name or id"),
            Self::WrongType { expected, found } => {
                write!(f, "the property takes a {expected}, not a {found}")
            }
            Self::MissingPart { part } => write!(f, "the node has no {part}"),
            Self::Refused(error) => error.fmt(f),
        }
    }
}

impl fmt::Display for BindingError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self {
            node,
            property,
            path,
            fault,
        } = self;
        write!(
            f,
            "`{property}` of {node:?} is bound to {path:?}, but {fault}"
        )
    }
}

impl fmt::Display for BindingErrors {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, error) in self.0.iter().enumerate() {
            write!(f, "{}{error}", if index > 0 { "\n" } else { "" })?;
        }
        Ok(())
    }
}

impl std::error::Error for BindingFault {}
impl std::error::Error for BindingError {}
impl std::error::Error for BindingErrors {}
