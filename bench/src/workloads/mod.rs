//! Every row of the comparison. A workload is a function from a scene to a
//! [`Row`](crate::report::Row); to add one, write it in a file here and name it in [`run_all`].

mod apps;
mod areas;
mod billboards;
mod events;
mod feed;
mod frames;
mod live;
mod meshes;
mod paths;
mod queries;
mod scale;
mod scripts;
mod spaces;
mod stalls;
mod tools;
mod whiteboard;

use hitlane::Take;
use hitlane_bench::scenes::Subject;

use crate::Outcome;
use crate::engines::Question;
use crate::runner::Runner;

const GENERATED: [&str; 6] = [
    "ui-100",
    "ui-1k",
    "ui-10k",
    "ui-100k",
    "sprites-10k",
    "sprites-100k",
];
const TYPICAL: [&str; 2] = ["ui-10k", "sprites-10k"];
const HUGE: [&str; 2] = ["ui-1M", "sprites-1M"];
const HARD: [&str; 3] = ["stacked-10k", "one-tile-10k", "outlier-10k"];

pub(crate) fn run_all(runner: &mut Runner) -> Outcome {
    let files = runner.files.clone();
    let usual: Vec<&str> = GENERATED
        .into_iter()
        .chain(files.iter().map(String::as_str))
        .collect();
    let all = [&usual[..], &HARD, &HUGE].concat();
    let generated = [&GENERATED[..], &HARD, &HUGE].concat();

    frames::run_live(runner)?;
    apps::run_all(runner)?;
    stalls::run_all(runner)?;
    feed::run_all(runner)?;
    runner.measure("batch-top", &all, queries::batch_top)?;
    runner.measure(
        "batch-all",
        &[&usual[..], &HARD].concat(),
        queries::batch_all,
    )?;
    runner.measure("single", &all, queries::single)?;
    runner.measure("frame-1", &usual, frames::move_some)?;
    runner.measure("frame-100", &usual, frames::move_all)?;
    runner.measure("churn", &usual, frames::churn)?;
    runner.measure("scroll", &["list-10k"], frames::scroll)?;
    runner.measure("pile", &["pile-1k", "pile-10k"], frames::pile)?;
    runner.measure("world", &["world-10k"], queries::world)?;
    spaces::run_all(runner)?;
    runner.measure("billboards", &["world-10k"], billboards::all_move)?;
    meshes::run_all(runner)?;
    paths::run_all(runner)?;
    whiteboard::run_all(runner)?;
    runner.measure("rays", &["world-10k"], areas::rays)?;
    runner.measure("host-hits", &["world-10k"], areas::host_hits)?;
    runner.measure("pass-through", &["ui-10k"], areas::pass_through)?;
    runner.measure("touch", &["ui-10k"], areas::touch)?;
    runner.measure("marquee", &["ui-10k"], |subject, pace| {
        areas::marquee(Take::All, subject, pace)
    })?;
    runner.measure("marquee-shown", &["ui-10k"], |subject, pace| {
        areas::marquee(Take::ToSolid, subject, pace)
    })?;
    runner.measure(
        "marquee-covered",
        &["covered-100", "clips-1024"],
        areas::marquee_covered,
    )?;
    runner.measure("reach", &["ui-10k"], areas::reach)?;
    runner.measure("raster", &["ui-1k"], scale::raster)?;
    runner.measure(
        "audit",
        &[&TYPICAL[..], &["list-10k", "world-10k", "stacked-10k"]].concat(),
        tools::audit,
    )?;
    for (workload, question) in [
        ("threads", Question::TopIds),
        ("threads-all", Question::AllHits),
    ] {
        runner.measure(
            workload,
            &[&TYPICAL[..], &["world-10k"]].concat(),
            |subject, pace| scale::threads(question, subject, pace),
        )?;
    }
    runner.measure("memory", &generated, scale::memory)?;
    runner.measure("memory-grid", &generated, scale::grid_memory)?;
    runner.measure("growth", &[&HARD[..], &HUGE].concat(), scale::growth)?;
    runner.measure("hidden-single", &["hidden-100k"], queries::hidden_single)?;
    runner.measure("hidden-batch", &["hidden-100k"], queries::hidden_batch)?;
    runner.measure("cold", &TYPICAL, queries::cold)?;
    events::run_all(runner)?;
    if let Some(sse2) = hitlane::SimdLevel::available().find(|level| level.name() == "sse2") {
        runner.measure("sse2-batch-top", &TYPICAL, |subject, pace| {
            queries::batch_top_at(sse2, subject, pace)
        })?;
    }
    Ok(())
}

/// `ratio`, on the scenes that speed targets are set for: from 1,000 graphics, but for the hard and
/// huge ones.
fn target(subject: &Subject, ratio: f64) -> Option<f64> {
    let name = subject.name.as_str();
    (subject.graphics >= 1000 && !HARD.contains(&name) && !HUGE.contains(&name)).then_some(ratio)
}
