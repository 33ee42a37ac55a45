//! Status codes and messages, and the guard that keeps a panic from reaching C.

use std::any::Any;
use std::ffi::c_char;
use std::mem::MaybeUninit;
use std::panic::{AssertUnwindSafe, catch_unwind};

use hitlane_formats::ErrorKind;

/// How a call ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u32)]
pub enum Status {
    Ok,
    /// A pointer that is needed is NULL.
    Null,
    /// A handle is 0 or another scene's, or its object has been removed.
    Stale,
    /// A value is not finite, or makes no sense where it is.
    Invalid,
    /// The input is past a documented limit.
    Limit,
    /// A camera or texture cannot be removed while a node names it. In C#, also an object that
    /// another call is using.
    InUse,
    /// The scene has been edited since its last commit.
    Uncommitted,
    /// The call needs an editable scene, and this one is baked or a snapshot.
    Baked,
    /// The list is longer than the buffer. Its length has been written.
    BufferTooSmall,
    /// Nothing has that id, or there is no such point.
    NotFound,
    /// The system could not read or write a file.
    Io,
    /// The bytes are not a scene that this release can use: malformed, damaged or newer.
    BadFile,
    /// A filter is code, which no file can hold.
    Unstorable,
    /// A fault in hitlane. The objects that the call was given should only be freed.
    Internal,
    /// The program was built with the header of another release.
    OtherRelease,
}

/// Why a call failed. A call that succeeds leaves it alone. Its layout is the same in every
/// release.
#[repr(C)]
pub struct Error {
    status: Status,
    /// UTF-8 that ends in a zero, cut short if need be.
    message: [c_char; 508],
}

pub(crate) struct Failure {
    status: Status,
    message: Message,
}

enum Message {
    Text(String),
    /// Kept as numbers, since asking for a length is routine and should not allocate.
    TooSmall {
        needed: usize,
        capacity: usize,
    },
}

pub(crate) type Result<T = ()> = std::result::Result<T, Failure>;

impl Failure {
    #[cold]
    pub(crate) fn new(status: Status, message: impl ToString) -> Self {
        Self {
            status,
            message: Message::Text(message.to_string()),
        }
    }

    /// The same, with a place in front of its message.
    pub(crate) fn within(mut self, place: impl std::fmt::Display) -> Self {
        if let Message::Text(text) = &mut self.message {
            *text = format!("{place}: {text}");
        }
        self
    }

    pub(crate) fn too_small(needed: usize, capacity: usize) -> Self {
        Self {
            status: Status::BufferTooSmall,
            message: Message::TooSmall { needed, capacity },
        }
    }

    pub(crate) fn invalid(field: &'static str, expected: &'static str) -> Self {
        hitlane::Error::Invalid { field, expected }.into()
    }

    fn of_panic(payload: &(dyn Any + Send)) -> Self {
        let text = payload
            .downcast_ref::<&str>()
            .copied()
            .or(payload.downcast_ref::<String>().map(String::as_str));
        Self::new(
            Status::Internal,
            format_args!("internal error: {}", text.unwrap_or("unknown")),
        )
    }

    fn to_error(&self) -> Error {
        use std::io::Write;
        let mut message = [0; 508];
        let mut room = &mut message[..507];
        // Neither can fail: the first is cut to fit, and the second is short.
        let _ = match &self.message {
            Message::Text(text) => {
                room.write_all(&text.as_bytes()[..text.floor_char_boundary(room.len())])
            }
            Message::TooSmall { needed, capacity } => {
                write!(room, "the buffer holds {capacity} of {needed} items")
            }
        };
        Error {
            status: self.status,
            message: message.map(|byte| byte as c_char),
        }
    }
}

impl From<hitlane::Error> for Failure {
    fn from(error: hitlane::Error) -> Self {
        use hitlane::Error::*;
        let status = match error {
            Stale { .. } => Status::Stale,
            InUse { .. } => Status::InUse,
            TooManyNodes | TooDeep | TextureTooLarge | PathTooLong => Status::Limit,
            Uncommitted => Status::Uncommitted,
            _ => Status::Invalid,
        };
        Self::new(status, error)
    }
}

impl From<hitlane_formats::Error> for Failure {
    fn from(error: hitlane_formats::Error) -> Self {
        let status = match error.kind() {
            ErrorKind::Io => Status::Io,
            ErrorKind::Limit => Status::Limit,
            ErrorKind::Unstorable => Status::Unstorable,
            _ => Status::BadFile,
        };
        Self::new(status, error)
    }
}

/// Runs the body of an exported function.
#[inline]
pub(crate) fn call(
    error: Option<&mut MaybeUninit<Error>>,
    body: impl FnOnce() -> Result,
) -> Status {
    let outcome = catch_unwind(AssertUnwindSafe(body))
        .unwrap_or_else(|payload| Err(Failure::of_panic(&*payload)));
    let Err(failure) = outcome else {
        return Status::Ok;
    };
    if let Some(error) = error {
        error.write(failure.to_error());
    }
    failure.status
}

#[cfg(test)]
mod tests {
    use super::*;

    fn message(error: &Error) -> String {
        String::from_utf8(
            error
                .message
                .iter()
                .map(|&byte| byte as u8)
                .take_while(|&byte| byte != 0)
                .collect(),
        )
        .unwrap()
    }

    #[test]
    fn a_panic_becomes_a_status() {
        let mut error = MaybeUninit::new(Failure::too_small(0, 0).to_error());
        assert_eq!(
            call(Some(&mut error), || panic!(
                "index {} is out of range",
                std::hint::black_box(3)
            )),
            Status::Internal
        );
        assert_eq!(
            // SAFETY: it was made with a value.
            message(unsafe { error.assume_init_ref() }),
            "internal error: index 3 is out of range"
        );
    }

    #[test]
    fn a_long_message_is_cut_between_characters() {
        assert_eq!(
            message(&Failure::new(Status::Io, "é".repeat(400)).to_error()),
            "é".repeat(253)
        );
    }
}
