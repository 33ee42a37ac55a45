//! Answers do not depend on threads.

use std::sync::Barrier;

use hitlane::{Hits, Query, Take};
use hitlane_tests::choices::Choices;
use hitlane_tests::oracle::Answers;
use hitlane_tests::sample::{Sample, Style};

/// Long enough to be spread over a pool, and no multiple of any chunk.
const LARGE_BATCH: usize = 70_001;

#[test]
fn a_large_batch_is_the_same_at_any_thread_count() {
    for (seed, style) in [(1, Style::Mixed), (2, Style::Flat)] {
        let mut sample = Sample::new(Choices::seeded(seed), style, 50);
        let probes = sample.probes(101);
        let answers = Answers::of_reference(&sample.scene, &probes);
        let pointers: Vec<_> = probes
            .pointers
            .iter()
            .copied()
            .cycle()
            .take(LARGE_BATCH)
            .collect();
        let rays: Vec<_> = probes
            .rays
            .iter()
            .copied()
            .cycle()
            .take(LARGE_BATCH / 4)
            .collect();
        for (threads, may_build_grid) in [(1, true), (2, false), (5, true)] {
            let mut scene = sample.scene.clone();
            let (view, mut query, mut hits, mut ids) =
                (scene.commit(), Query::new(), Hits::new(), Vec::new());
            (query.layers, query.may_build_grid) = (probes.layers, may_build_grid);
            rayon::ThreadPoolBuilder::new()
                .num_threads(threads)
                .build()
                .unwrap()
                .install(|| {
                    let stacks = answers.stacks.iter().cycle().take(pointers.len());
                    query.batch(&view, &pointers, Take::All, &mut hits);
                    assert!(
                        hits.iter().eq(stacks.clone()),
                        "all hits on {threads} threads"
                    );
                    assert!(hits.len() == pointers.len() && hits.get(pointers.len()).is_empty());
                    query.top_ids(&view, &pointers, &mut ids);
                    let tops = stacks.map(|stack| stack.first().map(|hit| hit.node));
                    assert!(ids.iter().copied().eq(tops), "top ids on {threads} threads");
                    query.rays(&view, &rays, Take::All, &mut hits);
                    assert!(
                        hits.iter()
                            .eq(answers.ray_stacks.iter().cycle().take(rays.len())),
                        "rays on {threads} threads"
                    );
                    let shared = hits.clone();
                    query.parallel = false;
                    query.rays(&view, &rays, Take::All, &mut hits);
                    assert!(hits == shared, "one thread after {threads}");
                });
        }
    }
}

#[test]
fn many_threads_query_one_scene_while_its_grid_is_built() {
    const THREADS: usize = 8;
    let mut sample = Sample::new(Choices::seeded(3), Style::Crowd, 600);
    for _ in 0..4 {
        sample.move_or_resize();
        let probes = sample.probes(200);
        let (answers, view) = (
            Answers::of_reference(&sample.scene, &probes),
            sample.scene.view().unwrap(),
        );
        let start = Barrier::new(THREADS);
        let ask = |thread| {
            let (mut query, mut hits) = (Query::new(), Hits::new());
            query.layers = probes.layers;
            start.wait();
            for round in 0..10 {
                if round == thread {
                    view.build_grid();
                }
                query.batch(&view, &probes.pointers, Take::All, &mut hits);
                assert!(
                    hits.iter().eq(&answers.stacks),
                    "thread {thread}, round {round}"
                );
            }
        };
        std::thread::scope(|scope| {
            (1..=THREADS).for_each(|thread| drop(scope.spawn(move || ask(thread))))
        });
    }
}
