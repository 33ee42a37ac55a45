//! Millions of pointers, memory, and how costs grow with a scene.

use std::hint::black_box;
use std::sync::Mutex;

use hitlane::{NodeId, Query};
use hitlane_bench::Random;
use hitlane_bench::scenes::{SCREEN, Subject};

use crate::engines::{BATCH, Engine, Hitlane, Question, check_agreement, with_reference};
use crate::race::{Lap, Pace, Race, Summary};
use crate::report::{Figure, Row, Unit};
use crate::runner::generate;
use crate::{Outcome, heap};

/// Every pixel's centre in scanline order, on a scene that has no grid yet. Figures are for one
/// pixel.
pub(super) fn raster(subject: &Subject, pace: Pace) -> Outcome<Row> {
    let [width, height] = SCREEN.map(|side| side as usize);
    let pixels: Vec<_> = (0..width * height)
        .map(|at| [(at % width) as f32 + 0.5, (at / width) as f32 + 0.5])
        .collect();
    let (mut query, mut ids, mut copies) = (Query::new(), Vec::new(), Vec::new());
    query.parallel = false;

    query.top_ids(&subject.scene.clone().commit(), &pixels, &mut ids);
    let reference = hitlane::reference::Reference::new(&subject.scene);
    let top = |pixel| {
        reference
            .hits(pixel, hitlane::Take::Top)
            .first()
            .map(|hit| hit.node)
    };
    if let Some((pixel, _)) = pixels
        .iter()
        .zip(&ids)
        .step_by(2003)
        .find(|&(&pixel, &id)| top(pixel) != id)
    {
        return Err(format!("the reference disagrees at {pixel:?}").into());
    }

    let mut race = Race::default();
    race.enter("hitlane", || {
        let mut scene = subject.scene.clone();
        Lap::time(pixels.len(), || {
            query.top_ids(&scene.commit(), &pixels, &mut ids)
        })
    });
    race.enter("floor", || {
        Lap::time(pixels.len(), || {
            copies.clear();
            copies.extend(
                pixels
                    .iter()
                    .map(|[x, y]| NodeId::from_bits((x.to_bits() ^ y.to_bits()).into())),
            );
            black_box(&copies);
        })
    });
    Ok(race
        .run(pace, Summary::Median)
        .costs_at_most(Some(5.0), "floor"))
}

/// 262,144 pointers in a pool of two threads, against one thread. Figures are for one pointer.
pub(super) fn threads(question: Question, subject: &Subject, pace: Pace) -> Outcome<Row> {
    let points = &Random::seeded(2).points(subject.aim, 1 << 18);
    let pool = &rayon::ThreadPoolBuilder::new().num_threads(2).build()?;
    let engine = |parallel| {
        let mut hitlane = Hitlane::new(&subject.scene).with_grid();
        hitlane.query.parallel = parallel;
        pool.install(|| hitlane.ask(question, points));
        hitlane
    };
    let (mut two, mut one) = (engine(true), engine(false));
    check_agreement(
        &mut with_reference(engine(false), subject, pace),
        question,
        subject.aim,
    )?;
    if two.answers(question) != one.answers(question) {
        return Err("two threads disagree with one".into());
    }
    let copies = [(); 2].map(|()| Mutex::new(engine(false)));
    let mut race = Race::default();
    race.enter("hitlane", || {
        Lap::time(points.len(), || pool.install(|| two.ask(question, points)))
    });
    race.enter("one thread", || {
        Lap::time(points.len(), || one.ask(question, points))
    });
    // All that the machine's two cores can give: threads that share no scene, query or answer.
    race.enter("two copies", || {
        let parts = Mutex::new(points.chunks(points.len() / 16));
        let next = || parts.lock().expect("no thread panics").next();
        Lap::time(points.len(), || {
            pool.broadcast(|thread| {
                let mut copy = copies[thread.index()].lock().expect("no thread panics");
                std::iter::from_fn(next).for_each(|part| copy.ask(question, part));
            });
        })
    });
    Ok(race
        .run(pace, Summary::Median)
        .faster_than("one thread", Some(1.7))
        .faster_than("two copies", None))
}

/// All that a scene holds on the heap after its first commit, for each graphic.
pub(super) fn memory(subject: &Subject, _: Pace) -> Outcome<Row> {
    let (fresh, bytes) = heap::growth(|| generate(&subject.name));
    Ok(bytes_a_graphic(bytes, &fresh?, 320.0))
}

/// What the grid adds to that.
pub(super) fn grid_memory(subject: &Subject, _: Pace) -> Outcome<Row> {
    let mut scene = subject.scene.clone();
    let view = scene.commit();
    Ok(bytes_a_graphic(
        heap::growth(|| view.build_grid()).1,
        subject,
        200.0,
    ))
}

fn bytes_a_graphic(bytes: f64, subject: &Subject, most: f64) -> Row {
    let figure = Figure {
        name: "hitlane",
        way: String::new(),
        value: bytes / subject.graphics as f64,
    };
    Row::new(Unit::Bytes, vec![figure]).at_most((subject.graphics >= 1000).then_some(most))
}

/// Making a scene, committing it, building its grid and answering one batch, against the same with
/// a tenth of the graphics. Figures are for one graphic, so they are equal where growth is linear.
pub(super) fn growth(subject: &Subject, pace: Pace) -> Outcome<Row> {
    /// With room for the larger scene falling out of a cache.
    const LINEAR: f64 = 1.5;
    let (kind, _) = subject
        .name
        .rsplit_once('-')
        .ok_or("not a generated scene")?;
    let points = &Random::seeded(2).points(subject.aim, BATCH);
    let mut race = Race::default();
    for (name, graphics) in [
        ("hitlane", subject.graphics),
        ("a tenth", subject.graphics / 10),
    ] {
        race.enter(name, move || {
            let mut made = None;
            Lap::time(graphics, || {
                made = Subject::generate(&format!("{kind}-{graphics}"));
                let view = made
                    .as_mut()
                    .expect("a smaller scene of the same kind")
                    .scene
                    .commit();
                view.build_grid();
                Query::new().top_ids(&view, points, black_box(&mut Vec::new()));
            })
        });
    }
    Ok(race
        .run(pace, Summary::Median)
        .costs_at_most(Some(LINEAR), "a tenth"))
}
