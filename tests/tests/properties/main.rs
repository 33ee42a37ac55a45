//! Properties of the core on generated scenes.
//!
//! Runs are seeded. `HITLANE_EFFORT=20` runs twenty times as many cases, and `HITLANE_SEED` picks
//! others.

mod agreement;
mod areas;
mod boards;
mod cameras;
mod clutter;
mod containers;
mod curves;
mod edits;
mod generators;
mod kernels;
mod live;
mod model;
mod nesting;
mod order;
mod paths;
mod precision;
mod scaling;
mod shrinking;
mod threads;

use std::ops::RangeInclusive;

use hitlane_tests::choices::Choices;
use hitlane_tests::oracle;
use hitlane_tests::sample::{Sample, Style};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed, TestError, TestRunner};
use shrinking::{Case, Cases};

fn runner(cases: u32) -> TestRunner {
    let setting = |name| {
        std::env::var(name)
            .ok()
            .map(|value| value.parse::<u32>().expect("a whole number"))
    };
    TestRunner::new(Config {
        cases: cases * setting("HITLANE_EFFORT").unwrap_or(1),
        rng_seed: RngSeed::Fixed(setting("HITLANE_SEED").unwrap_or(0).into()),
        failure_persistence: None,
        max_shrink_iters: 600,
        ..Config::default()
    })
}

/// Checks `property` on `cases` seeds and sizes. A failure is shrunk to a small size.
fn for_all(cases: u32, sizes: RangeInclusive<usize>, property: impl Fn(u64, usize)) {
    let outcome = runner(cases).run(&(any::<u64>().no_shrink(), sizes), |(seed, size)| {
        property(seed, size);
        Ok(())
    });
    if let Err(failure) = outcome {
        panic!("{failure} (seed, size)");
    }
}

/// The smallest case found on which `property` fails, with the reason.
fn first_failure(cases: u32, strategy: &Cases, property: impl Fn(&Case)) -> Option<(String, Case)> {
    let outcome = runner(cases).run(strategy, |case| {
        property(&case);
        Ok(())
    });
    outcome.err().map(|failure| match failure {
        TestError::Fail(reason, case) => (reason.to_string(), case),
        TestError::Abort(reason) => panic!("{reason}"),
    })
}

fn for_cases(cases: u32, strategy: &Cases, property: impl Fn(&Case)) {
    if let Some((reason, case)) = first_failure(cases, strategy, property) {
        let scene = case.sample().scene;
        let nodes: Vec<_> = scene
            .nodes()
            .take(20)
            .map(|id| (id, scene.parent(id), scene.node(id)))
            .collect();
        panic!("{reason}\nshrunk to {case:?}\nwhich starts with {nodes:#?}");
    }
}

/// Checks `property` on scenes of one style, with choices to spare.
fn for_samples(
    style: Style,
    cases: u32,
    nodes: RangeInclusive<usize>,
    property: impl Fn(Sample, Choices),
) {
    for_cases(
        cases,
        &Cases {
            style,
            nodes,
            frames: 0,
        },
        |case| property(case.sample(), Choices::seeded(!case.seed)),
    );
}

/// Checks that scenes of one style survive `frames` frames of edits.
fn for_histories(
    style: Style,
    cases: u32,
    nodes: RangeInclusive<usize>,
    frames: usize,
    pointers: usize,
) {
    for_cases(
        cases,
        &Cases {
            style,
            nodes,
            frames,
        },
        |case| {
            let mut sample =
                case.play(|sample, choices| oracle::survives_frame(sample, choices, pointers));
            oracle::survives_rebuilding(&mut sample, pointers * 4);
        },
    );
}
