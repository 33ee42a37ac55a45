//! The order of hits, against the rules as they are written.

use std::cell::RefCell;

use hitlane_tests::oracle::{self, OrderTally};
use hitlane_tests::sample::Style;

use crate::for_samples;

#[test]
fn stacks_follow_the_pairwise_order_wherever_it_has_no_cycle() {
    let tally = RefCell::new(OrderTally::default());
    for (style, cases, nodes) in [
        (Style::Ties, 200, 60),
        (Style::Mixed, 40, 60),
        (Style::Spaces, 10, 150),
    ] {
        for_samples(style, cases, 0..=nodes, |mut sample, _| {
            let probes = sample.probes(30);
            oracle::follows_pairwise_order(&mut sample.scene, &probes, &mut tally.borrow_mut());
        });
    }
    let tally = tally.into_inner();
    assert!(
        tally.merges > 500 && tally.distance_ties > 100 && tally.cycles > 20,
        "{tally:?}"
    );
}

#[test]
fn a_leaf_that_is_not_hit_changes_nothing() {
    for style in [Style::Ties, Style::Mixed] {
        for_samples(style, 30, 0..=50, |mut sample, _| {
            let probes = sample.probes(30);
            for _ in 0..4 {
                oracle::ignores_unhit_leaves(&mut sample, &probes);
            }
        });
    }
}
