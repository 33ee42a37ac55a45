//! What holds for the command as a whole.

use hitlane::SimdLevel;

use crate::hitlane;

#[test]
fn the_version_names_the_simd_level() {
    let expected = format!("hitlane {} (simd: {})\n", env!("CARGO_PKG_VERSION"), SimdLevel::best().name());
    assert_eq!(hitlane(&["--version"]).ok(), expected);
}

#[test]
fn bad_usage_exits_with_2() {
    hitlane(&[]).refused(&["Usage"]);
    hitlane(&["hti"]).refused(&["hit"]);
}
