//! The examples of the README and of `docs`. `docs/contributing.md` says what runs each kind.

mod pages;

pub use pages::{Block, Kind, Page, Program, ROOT, pages};

#[cfg(doctest)]
include!(concat!(env!("OUT_DIR"), "/doctests.rs"));
