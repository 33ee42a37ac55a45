//! Properties of the core on generated scenes.
//!
//! Runs are seeded. `HITLANE_EFFORT=20` runs twenty times as many cases, and `HITLANE_SEED` picks others.

mod agreement;
mod areas;
mod cameras;
mod clutter;
mod edits;
mod generators;
mod kernels;
mod nesting;
mod order;
mod threads;

use std::ops::RangeInclusive;

use hitlane_tests::choices::Choices;
use hitlane_tests::sample::{Sample, Style};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed, TestRunner};

/// Checks `property` on `cases` seeds and sizes. A failure is shrunk to a small size.
fn for_all(cases: u32, sizes: RangeInclusive<usize>, property: impl Fn(u64, usize)) {
    let setting = |name| {
        std::env::var(name)
            .ok()
            .map(|value| value.parse::<u32>().expect("a whole number"))
    };
    let config = Config {
        cases: cases * setting("HITLANE_EFFORT").unwrap_or(1),
        rng_seed: RngSeed::Fixed(setting("HITLANE_SEED").unwrap_or(0).into()),
        failure_persistence: None,
        max_shrink_iters: 16,
        ..Config::default()
    };
    let outcome =
        TestRunner::new(config).run(&(any::<u64>().no_shrink(), sizes), |(seed, size)| {
            property(seed, size);
            Ok(())
        });
    if let Err(failure) = outcome {
        panic!("{failure} (seed, size)");
    }
}

/// Checks `property` on scenes of one style, with choices to spare.
fn for_samples(
    style: Style,
    cases: u32,
    nodes: RangeInclusive<usize>,
    property: impl Fn(Sample, Choices),
) {
    for_all(cases, nodes, |seed, nodes| {
        let mut choices = Choices::seeded(seed ^ style as u64);
        property(Sample::new(choices.fork(), style, nodes), choices);
    });
}
