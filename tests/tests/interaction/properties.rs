//! Random input and edits.

use hitlane_tests::events::{self, Op};
use hitlane_ui::EventKind;
use proptest::prelude::*;
use proptest::strategy::ValueTree;
use proptest::test_runner::TestRunner;

fn ops() -> impl Strategy<Value = Vec<Op>> {
    prop::collection::vec(any::<Op>(), 0..150)
}

proptest! {
    // Each case is played six times.
    #![proptest_config(ProptestConfig::with_cases(ProptestConfig::default().cases / 4))]

    #[test]
    fn events_pair_up_whatever_happens(ops in ops()) {
        events::check(&ops);
    }
}

#[test]
fn random_runs_reach_every_kind_of_event() {
    let mut runner = TestRunner::deterministic();
    let mut missing = EventKind::ALL.to_vec();
    for _ in 0..5000 {
        let events = events::check(&ops().new_tree(&mut runner).unwrap().current());
        missing.retain(|&kind| events.iter().all(|event| event.kind != kind));
        if missing.is_empty() {
            return;
        }
    }
    panic!("never seen: {missing:?}");
}
