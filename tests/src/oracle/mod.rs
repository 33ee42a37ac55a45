//! Checks of a scene's answers, for property tests and fuzz targets alike. Each panics with what it
//! found.

mod agreement;
mod areas;
mod draw_lists;
mod history;
mod order;
mod regions;

pub use agreement::{Answers, matches_reference, packed_matches_reference};
pub use areas::{AreaAnswer, AreaQuestion, areas_match_reference};
pub use draw_lists::list_matches_feed;
pub use history::{
    answers_alike, ignores_unhit_leaves, matches_fresh_build, survives_edits, survives_frame,
    survives_rebuilding,
};
pub use order::{OrderTally, follows_pairwise_order};
pub use regions::regions_match_reference;
