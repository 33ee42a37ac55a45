//! Each pass at each SIMD level, against its scalar twin.

use criterion::{Criterion, Throughput};
use hitlane::SimdLevel;
use hitlane::internals::{Pass, set_commit_level};
use hitlane_bench::Random;
use hitlane_bench::scenes::Subject;

/// Few enough to stay in the cache, and too many for a branch predictor to learn.
const CASES: usize = 2048;

fn compare(criterion: &mut Criterion, name: &str, pass: &Pass) {
    let mut group = criterion.benchmark_group(name);
    group.throughput(Throughput::Elements(CASES as u64));
    let (mut expected, mut out) = (Vec::new(), Vec::new());
    pass.run(None, &mut expected);
    for level in std::iter::once(None).chain(SimdLevel::available().map(Some)) {
        pass.run(level, &mut out);
        assert!(out == expected, "{name} at {level:?} differs from its twin");
        group.bench_function(level.map_or("twin", SimdLevel::name), |bencher| {
            bencher.iter(|| pass.run(level, &mut out))
        });
    }
}

/// The whole of a commit in which every node has moved.
fn commit(criterion: &mut Criterion, scene: &str) {
    let Subject {
        mut scene, name, ..
    } = Subject::generate(scene).expect("a known scene");
    let ids: Vec<_> = scene.nodes().collect();
    let position = |&id| scene.node(id).expect("a live node").transform.position();
    let positions: Vec<_> = ids.iter().map(position).map(|[x, y, _]| [x, y]).collect();

    let mut group = criterion.benchmark_group(format!("commit-{name}"));
    group.throughput(Throughput::Elements(ids.len() as u64));
    for level in SimdLevel::available() {
        set_commit_level(&mut scene, level);
        group.bench_function(level.name(), |bencher| {
            bencher.iter(|| {
                scene.set_positions(&ids, &positions).expect("valid moves");
                scene.commit();
            });
        });
    }
}

fn main() {
    let mut criterion = Criterion::default().configure_from_args();
    let mut random = Random::seeded(1);
    let mut next = || random.between(-1.0, 1.0);

    compare(
        &mut criterion,
        "containment",
        &Pass::containment(CASES, &mut next),
    );
    let planes = Pass::planes(CASES, &hitlane::Camera::default(), &mut next);
    compare(&mut criterion, "planes", &planes);
    for (shape, name) in Pass::SHAPES.iter().enumerate() {
        compare(
            &mut criterion,
            &format!("blockers-{name}"),
            &Pass::blockers(shape, CASES, &mut next),
        );
    }
    let coast = Subject::generate("coast-1k").expect("a known scene");
    let island = coast.scene.roots().next().map(|id| coast.scene.node(id));
    let island = island.and_then(|node| node.ok()?.graphic).expect("a path");
    let points = Random::seeded(2).points(coast.aim, CASES);
    compare(&mut criterion, "edges", &Pass::edges(island.shape, &points));
    for hits in [3, 8, 16] {
        compare(
            &mut criterion,
            &format!("sorting-{hits}"),
            &Pass::sorting(CASES, Some(hits), &mut next),
        );
    }
    commit(&mut criterion, "ui-10k");
    criterion.final_summary();
}
