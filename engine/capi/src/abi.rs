//! Refusing a program that was built with another release's header.
//!
//! Every function that takes no object has a last parameter `abi`, which a macro in the header
//! fills in. So a program's first call is checked, whichever it is.

use crate::status::{Failure, Result, Status};

/// A checksum of this header's declarations. The macros at its end pass it to the functions that
/// have an `abi` parameter, so leave that argument out.
pub const ABI: u32 = 2223903380;

const MISMATCH: &str = "this program was built with the hitlane.h of another release; \
    build it again with the header of the library that it uses";

pub(crate) fn check(abi: u32) -> Result {
    if abi == ABI {
        Ok(())
    } else {
        Err(Failure::new(Status::OtherRelease, MISMATCH))
    }
}

/// For a function that returns a struct. It has no status, and the struct may not fit the caller's.
#[inline]
pub(crate) fn require(abi: u32) {
    // WebAssembly has no standard error, and JavaScript is checked when it makes a scene.
    if abi != ABI && cfg!(not(target_family = "wasm")) {
        eprintln!("hitlane: {MISMATCH}");
        std::process::abort();
    }
}
