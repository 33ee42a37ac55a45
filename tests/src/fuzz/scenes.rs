//! Targets for the core.

use hitlane::{Record, SimdLevel, Snapshot};

use super::Case;
use crate::choices::Choices;
use crate::oracle::{self, Answers, AreaQuestion, OrderTally};
use crate::sample::{Sample, Style};

/// Scenes dense in ties. Every level and index equals the reference, stacks follow the pairwise
/// order, and a leaf that is not hit changes nothing.
pub fn ordering(Case { size, mut choices }: Case) {
    let style = choices.pick(&[
        Style::Ties,
        Style::Ties,
        Style::Ties,
        Style::Stacks,
        Style::Spaces,
    ]);
    let mut sample = Sample::new(choices, style, size / 3);
    let probes = sample.probes(12);
    oracle::follows_pairwise_order(&mut sample.scene, &probes, &mut OrderTally::default());
    oracle::matches_reference(&mut sample.scene, &probes);
    oracle::ignores_unhit_leaves(&mut sample, &probes);
}

/// Edits and commits equal a fresh build and keep the invariants, and stale handles give errors.
pub fn edits(Case { size, mut choices }: Case) {
    let (style, pacing) = (choices.pick(&Style::ALL), choices.fork());
    // A small start leaves most of the input to steer the edits.
    let mut sample = Sample::new(choices, style, size % 16);
    oracle::survives_edits(&mut sample, pacing, 1 + size / 16, 6);
    sample.refuse_edits();
}

/// One snapshot is refreshed from either of two scenes, or copied from packed bytes. It answers as
/// that scene did then, whatever it held before and whatever becomes of the scene.
pub fn snapshots(Case { size, mut choices }: Case) {
    let mut pacing = choices.fork();
    let other = Sample::new(choices.fork(), choices.pick(&Style::ALL), size % 8);
    let style = choices.pick(&Style::ALL);
    let mut samples = [Sample::new(choices, style, size % 24), other];
    let mut snapshot = Snapshot::new();
    for _ in 0..2 + size / 48 {
        let sample = &mut samples[usize::from(pacing.chance(25))];
        let probes = sample.probes(6);
        let view = sample.scene.commit();
        if pacing.chance(30) {
            view.build_grid();
        }
        // The bytes need not be aligned.
        let offset = pacing.below(64);
        let mut bytes = vec![0; offset];
        if pacing.chance(25) && view.write_packed(&mut bytes).is_ok() {
            snapshot = Snapshot::from_packed(&bytes[offset..]).unwrap();
        } else {
            snapshot.refresh(&view);
        }
        let copied = sample.scene.clone();
        (0..pacing.between(1, 6)).for_each(|_| sample.edit());
        sample.scene.commit();

        let answers = Answers::of_reference(&copied, &probes);
        for note in ["snapshot", "snapshot with a grid"] {
            answers.check(
                &snapshot.view(),
                pacing.any(SimdLevel::available()).unwrap(),
                note,
            );
            snapshot.view().build_grid();
        }
    }
}

/// Tiny, huge, denormal and singular values. No conservative box loses a hit, also after a move.
pub fn geometry(Case { size, choices }: Case) {
    let mut sample = Sample::new(choices, Style::Extreme, 1 + size / 12);
    for _ in 0..2 {
        let probes = sample.probes(20);
        oracle::matches_reference(&mut sample.scene, &probes);
        sample.move_or_resize();
    }
}

/// Touches, marquees, lassos, reachable points and a host's own hits equal the reference, as do
/// regions in a node's own space.
pub fn areas(Case { size, mut choices }: Case) {
    let style = choices.pick(&[
        Style::Mixed,
        Style::Ties,
        Style::Extreme,
        Style::Flat,
        Style::Spaces,
    ]);
    let mut asking = choices.fork();
    let mut sample = Sample::new(choices, style, 1 + size % 12);
    let probes = sample.probes(2);
    let questions = AreaQuestion::around(&sample.scene, &probes, &mut asking);
    oracle::areas_match_reference(&sample.scene, &questions, probes.layers);
    oracle::regions_match_reference(&sample.scene, &probes, &mut asking);
}

/// A list of records gives the same hits when it is asked as it is, and through a feed.
pub fn draw_list(Case { size, mut choices }: Case) {
    const EXTREMES: [f32; 8] = [0.0, 1e-30, 1e-3, 3e7, -1e18, 1e30, f32::MAX, f32::MIN];
    let number = |choices: &mut Choices, low, high| match choices.below(32) {
        31 => choices.pick(&EXTREMES),
        16.. => choices.float(low, high).round(),
        _ => choices.float(low, high),
    };
    let mut records = Vec::new();
    for _ in 0..size / 6 {
        let choices = &mut choices;
        let mut rect = || [-20.0, -20.0, 60.0, 60.0].map(|low| number(choices, low, low + 120.0));
        let (rect, scissor) = (rect(), rect());
        let mut record = Record::new(choices.below(40) as u64, rect)
            .with_layer(choices.pick(&[0, 1, 2, 31]))
            .with_flags(choices.pick(&[
                0,
                0,
                Record::ELLIPSE,
                Record::PASS_THROUGH,
                Record::HIDDEN,
            ]));
        if choices.chance(50) {
            record.transform =
                [1.5, 1.0, 1.0, 1.5, 60.0, 60.0].map(|most| number(choices, -most, most));
        }
        if choices.chance(40) {
            record.radii = [(); 4].map(|()| number(choices, -10.0, 60.0));
        }
        if choices.chance(40) {
            record = record.with_scissor(scissor);
        }
        records.push(record);
    }
    let points = (0..choices.below(40)).map(|_| [(); 2].map(|()| number(&mut choices, 0.0, 200.0)));
    oracle::list_matches_feed(&records, points.collect(), choices.pick(&[!0, 0b101]));
}
