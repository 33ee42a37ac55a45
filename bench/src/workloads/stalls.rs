//! Edits whose cost an index could put off to one later frame. Figures are for the worst frame.

use std::collections::VecDeque;
use std::time::Instant;

use hitlane::{Error, Graphic, Node, NodeId, Place, Query, Scene};
use hitlane_bench::Random;
use hitlane_bench::scenes::{SCREEN, Subject};

use crate::Outcome;
use crate::engines::{Hitlane, Question, check_agreement, with_reference};
use crate::race::Pace;
use crate::report::{Figure, Row, Unit};
use crate::runner::Runner;

/// A mouse asks in every frame, and a batch of this many in some.
const BATCH: usize = 256;

pub(super) fn run_all(runner: &mut Runner) -> Outcome {
    runner.measure("jumps", &["sprites-100k"], jumps)?;
    runner.measure("swarm", &["sprites-10k"], swarm)?;
    runner.measure("one-gap", &["sprites-100k"], one_gap)?;
    runner.measure("one-canvas", &["curved-100k"], one_canvas)?;
    runner.measure("reparent", &["ui-10k", "ui-100k"], reparent)
}

/// 100 sprites jump in each frame, and the batch comes once half have.
fn jumps(subject: &Subject, pace: Pace) -> Outcome<Row> {
    let sprites = of_kind(subject, |children| children == 0);
    worst_frame(
        subject,
        pace,
        500,
        |scene: &mut Scene, random: &mut Random, _| {
            (0..100).try_for_each(|_| {
                let sprite = sprites[random.below(sprites.len())];
                scene.set_position(sprite, random.point(subject.aim))
            })
        },
    )
}

/// Every sprite flies about three times its size in each frame, and wraps around the screen.
fn swarm(subject: &Subject, pace: Pace) -> Outcome<Row> {
    let sprites = of_kind(subject, |children| children == 0);
    let speeds = Random::seeded(3).points([-60.0, -60.0, 60.0, 60.0], sprites.len());
    worst_frame(
        subject,
        pace,
        usize::MAX,
        |scene: &mut Scene, _: &mut Random, _| {
            sprites
                .iter()
                .zip(&speeds)
                .try_for_each(|(&sprite, speed)| {
                    let at = scene.position(sprite)?;
                    let next = [0, 1].map(|axis| at[axis] + speed[axis]);
                    let laps = [0, 1].map(|axis| {
                        f32::from(next[axis] > SCREEN[axis]) - f32::from(next[axis] < 0.0)
                    });
                    scene.set_position(
                        sprite,
                        [0, 1].map(|axis| next[axis] - laps[axis] * SCREEN[axis]),
                    )
                })
        },
    )
}

/// Ten sprites come in each frame at one place in the order, and live for 1,000 frames.
fn one_gap(subject: &Subject, pace: Pace) -> Outcome<Row> {
    let sprites = of_kind(subject, |children| children == 0);
    let (place, mut live) = (Place::Before(sprites[sprites.len() / 2]), VecDeque::new());
    worst_frame(
        subject,
        pace,
        500,
        move |scene: &mut Scene, random: &mut Random, _| {
            for _ in 0..10 {
                let sprite = Node::new(random.point(subject.aim), [6.0; 2]);
                live.push_back(scene.add(place, sprite.with_graphic(Graphic::new()))?);
            }
            let dead = live.len().saturating_sub(10_000);
            live.drain(..dead).try_for_each(|id| scene.remove(id))
        },
    )
}

/// A batch comes in every frame, and one of 10,000 curved canvases moves now and then.
fn one_canvas(subject: &Subject, pace: Pace) -> Outcome<Row> {
    let roots: Vec<_> = subject.scene.roots().collect();
    worst_frame(
        subject,
        pace,
        1,
        |scene: &mut Scene, random: &mut Random, frame| {
            if frame % 300 != 0 {
                return Ok(());
            }
            let root = roots[random.below(roots.len())];
            let [x, y] = scene.position(root)?;
            scene.set_position(root, [x + 0.1, y])
        },
    )
}

/// Ten leaves go to other panels in each frame.
fn reparent(subject: &Subject, pace: Pace) -> Outcome<Row> {
    let leaves = of_kind(subject, |children| children == 0);
    let panels = of_kind(subject, |children| children >= 10);
    worst_frame(
        subject,
        pace,
        500,
        |scene: &mut Scene, random: &mut Random, _| {
            (0..10).try_for_each(|_| {
                let [leaf, panel] = [&leaves, &panels].map(|ids| ids[random.below(ids.len())]);
                scene.move_to(leaf, panel)
            })
        },
    )
}

/// The nodes whose number of children passes a test.
fn of_kind(subject: &Subject, passes: fn(usize) -> bool) -> Vec<NodeId> {
    let children = |id| subject.scene.children(id).map_or(0, Iterator::count);
    (subject.scene.nodes().filter(|&id| passes(children(id)))).collect()
}

/// Plays the same frames three times, and gives each its least time, which leaves out the machine's
/// own stalls. The batch comes once in each `period`.
fn worst_frame(
    subject: &Subject,
    pace: Pace,
    period: usize,
    edit: impl FnMut(&mut Scene, &mut Random, usize) -> Result<(), Error> + Clone,
) -> Outcome<Row> {
    let [warm_up, frames] = if pace.is_quick {
        [20, 40]
    } else {
        [1000, 4000]
    };
    let mut times = vec![f64::INFINITY; frames];
    let mut scene = subject.scene.clone();
    for _ in 0..3 {
        scene = subject.scene.clone();
        let (mut edit, mut random) = (edit.clone(), Random::seeded(2));
        let (mut query, mut tops) = (Query::new(), Vec::new());
        for (frame, least) in times.iter_mut().enumerate() {
            let points = random.points(subject.aim, if frame % period == 0 { BATCH } else { 1 });
            let start = Instant::now();
            edit(&mut scene, &mut random, frame)?;
            query.top_ids(&scene.commit(), &points, &mut tops);
            *least = least.min(start.elapsed().as_nanos() as f64);
        }
    }
    let edited = Subject::new(&subject.name, scene);
    let mut contenders = with_reference(Hitlane::new(&edited.scene), &edited, pace);
    check_agreement(&mut contenders, Question::TopIds, edited.aim)?;

    let warm = &mut times[warm_up..];
    warm.sort_by(f64::total_cmp);
    let figures = [
        ("hitlane", warm.len() - 1),
        ("median frame", warm.len() / 2),
    ];
    let figures = figures.map(|(name, rank)| Figure {
        name,
        way: String::new(),
        value: warm[rank],
    });
    Ok(Row::new(Unit::Nanoseconds, figures.into()).at_most(Some(500_000.0)))
}
