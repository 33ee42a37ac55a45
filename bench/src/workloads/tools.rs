//! The tools that run in a game's CI.

use std::hint::black_box;

use hitlane_bench::scenes::Subject;
use hitlane_formats::Document;
use hitlane_tools::AuditOptions;
use hitlane_ui::Selectable;

use crate::Outcome;
use crate::race::{Lap, Pace, Race, Summary};
use crate::report::Row;

/// A whole audit on one thread, from a scene without a grid, in which every third node is a button.
pub(super) fn audit(subject: &Subject, pace: Pace) -> Outcome<Row> {
    const HALF_A_SECOND: f64 = 5e8;
    let mut document = Document::new(subject.scene.clone());
    for node in subject.scene.nodes().skip(2).step_by(3) {
        document
            .interactions
            .set_selectable(node, Selectable::button());
    }
    let pool = rayon::ThreadPoolBuilder::new().num_threads(1).build()?;
    let audit = |document: &Document| {
        pool.install(|| hitlane_tools::audit(document, &AuditOptions::default(), |_| {}))
    };
    audit(&document.clone())?;

    let mut race = Race::default();
    race.enter("hitlane", || {
        let fresh = document.clone();
        Lap::time(1, || drop(black_box(audit(&fresh))))
    });
    Ok(race.run(pace, Summary::Median).at_most(Some(HALF_A_SECOND)))
}
