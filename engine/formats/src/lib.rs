//! The files of the hitlane hit-test engine.
//!
//! A [`Document`] is a scene with all else that a scene file holds. It is read from and written to JSON, or baked to a
//! file that [`Baked`] queries in place. [`PointerReader`] streams pointers from CSV or JSON Lines.
//!
//! ```
//! use hitlane::Query;
//! use hitlane_formats::Document;
//!
//! let json = r#"{"version": 1, "screen": [640, 480], "nodes": [{"id": "play", "size": [160, 40], "graphic": {}}]}"#;
//! let mut document = Document::from_bytes(json.as_bytes(), None)?;
//!
//! let hit = Query::new().top(&document.scene.commit(), [10.0, 10.0]).expect("the button is there");
//! assert_eq!(document.ids.name(hit.node), Some("play"));
//! # Ok::<(), hitlane_formats::Error>(())
//! ```

mod append;
mod atomic;
mod baked;
mod baseline;
mod document;
mod editor;
mod error;
mod file;
#[cfg(feature = "import")]
pub mod import;
mod json;
mod lines;
mod memory;
mod names;
mod picture;
mod pointers;
mod replay;
mod schema;
mod svg;
mod text;

pub use baked::Baked;
pub use document::{Document, Notes};
pub use error::{Error, ErrorKind};
pub use names::{Handle, Names};
pub use pointers::PointerReader;
pub use replay::{Replay, ReplayFrame};
pub use svg::{read_path_data, write_path_data};

/// Shared with this repository's other crates. Promises nothing.
#[doc(hidden)]
pub mod internals {
    pub use crate::atomic::{stream_atomically, write_atomically};
    pub use crate::baked::Baking;
    pub use crate::editor::{Control, EditorNode, Look, Placement, Switching};
    pub use crate::error::{Quoted, nearest};
    pub use crate::file::read_text;
    #[cfg(feature = "import")]
    pub use crate::import::scripts::describe_scripts;
    pub use crate::lines::node_lines;

    pub mod baseline {
        pub use crate::baseline::{Entry, open, read, write};
    }
}

/// The largest scene file that is read or written as JSON: 1 GiB.
pub const MAX_SCENE_BYTES: u64 = 1 << 30;
