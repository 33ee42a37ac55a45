//! `Query::top_records`, which asks a list with no scene.

use hitlane::{Error, Query};
use hitlane_tests::oracle::list_matches_feed;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed, TestRunner};

use crate::{SCISSORS, record, rows};

#[test]
fn a_list_with_no_scene_answers_as_its_feed_does() {
    let extreme =
        prop::sample::select(&[0.0, 1e-30, 1e-3, -1.0, 3e7, -1e18, 1e30, f32::MAX, f32::MIN]);
    let twisted = (record(), 0..16_usize, extreme, 0..8_usize).prop_map(
        |(mut record, nth, value, scissor)| {
            let mut numbers = record.transform.iter_mut().chain(&mut record.rect);
            numbers
                .nth(nth)
                .into_iter()
                .for_each(|number| *number = value);
            SCISSORS
                .get(scissor)
                .map_or(record, |&scissor| record.with_scissor(scissor))
        },
    );
    let lists = prop::collection::vec(twisted, 0..24);
    let points = prop::collection::vec([0f32..200.0, 0f32..200.0], 0..40);
    let config = Config {
        cases: 256,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Config::default()
    };
    let found = std::cell::Cell::new(0);
    let strategy = (lists, points, prop::sample::select(&[!0, 0b101]));
    let outcome = TestRunner::new(config).run(&strategy, |(records, points, layers)| {
        let hits = list_matches_feed(&records, points, layers);
        found.update(|count| count + hits);
        Ok(())
    });
    outcome.unwrap();
    assert!(found.get() > 2000, "{found:?}");
}

#[test]
fn a_list_with_no_scene_names_its_first_bad_record() {
    let mut records = rows(0..40);
    // A scissor that does not count may hold anything.
    records[3].scissor[0] = f32::NAN;
    let (query, mut tops) = (Query::new(), Vec::new());
    query
        .top_records(&records, &[[5.0, 3.5]], &mut tops)
        .unwrap();
    assert_eq!(tops[0].map(|hit| hit.index), Some(3));

    records[7].layer = 99;
    records[20].rect[1] = f32::NAN;
    for points in [&[][..], &[[5.0, 39.5]]] {
        let outcome = query.top_records(&records, points, &mut tops);
        assert!(
            matches!(outcome, Err(Error::Record { index: 7, .. })),
            "{outcome:?}"
        );
        assert!(tops.is_empty());
    }
}
