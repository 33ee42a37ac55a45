//! Frames of a game: edits, a commit and ten pointers. Figures are for one frame, put-off work included.

use hitlane_bench::Random;
use hitlane_bench::scenes::Subject;

use super::{scripts, target};
use crate::Outcome;
use crate::engines::{
    BATCH, Contender, Edit, Hitlane, Motion, Question, check_agreement, others, with_reference,
};
use crate::race::{Lap, Pace, Race, Summary};
use crate::report::Row;
use crate::runner::generate;

const POINTERS_A_FRAME: usize = 10;

pub(super) fn move_some(subject: &Subject, pace: Pace) -> Outcome<Row> {
    let others = others(&subject.scene, &[], Motion::Some, pace);
    Ok(
        compare(others, scripts::moves(subject, false), subject, pace)?
            .faster_than_peers(target(subject, 2.0)),
    )
}

pub(super) fn move_all(subject: &Subject, pace: Pace) -> Outcome<Row> {
    let others = others(&subject.scene, &[], Motion::All, pace);
    Ok(
        compare(others, scripts::moves(subject, true), subject, pace)?
            .faster_than_peers(target(subject, 2.0)),
    )
}

pub(super) fn churn(subject: &Subject, pace: Pace) -> Outcome<Row> {
    let (spares, twin) = scripts::spares(subject)?;
    let others = others(&twin, &spares, Motion::Some, pace);
    Ok(compare(others, scripts::churn(spares), subject, pace)?
        .faster_than_peers(target(subject, 1.0)))
}

pub(super) fn scroll(subject: &Subject, pace: Pace) -> Outcome<Row> {
    let (short, mut race) = (generate("list-100")?, Race::default());
    for (name, subject) in [("hitlane", subject), ("list-100", &short)] {
        let mut contenders = with_reference(Hitlane::new(&subject.scene), subject, pace);
        let script = rehearse(&mut contenders, scripts::scroll(subject)?, subject, pace)?;
        enter(
            &mut race,
            Contender {
                name,
                ..contenders.swap_remove(0)
            },
            script,
            subject.aim,
            16,
        );
    }
    Ok(race
        .run(pace, Summary::Mean)
        .costs_at_most(Some(2.0), "list-100"))
}

fn compare(
    others: Vec<Contender<'_>>,
    script: impl FnMut() -> Edit + Clone,
    subject: &Subject,
    pace: Pace,
) -> Outcome<Row> {
    let mut contenders = with_reference(Hitlane::new(&subject.scene), subject, pace);
    contenders.extend(others);
    let script = rehearse(&mut contenders, script, subject, pace)?;
    let mut race = Race::default();
    for contender in contenders {
        // Enough that reading the clock does not count, and few enough that the script stays in the cache.
        let frames_a_lap = if contender.batch < BATCH {
            1
        } else {
            (20_000 / subject.graphics.max(1)).clamp(1, 16)
        };
        enter(
            &mut race,
            contender,
            script.clone(),
            subject.aim,
            frames_a_lap,
        );
    }
    Ok(race.run(pace, Summary::Mean))
}

/// Plays the first frames to all, checks that they agree after them, and returns the rest of the script.
fn rehearse<S: FnMut() -> Edit>(
    contenders: &mut [Contender<'_>],
    mut script: S,
    subject: &Subject,
    pace: Pace,
) -> Outcome<S> {
    for _ in 0..if pace.is_quick { 3 } else { 18 } {
        let edit = script();
        contenders
            .iter_mut()
            .for_each(|contender| contender.engine.apply(&edit));
    }
    check_agreement(contenders, Question::AllHits, subject.aim)?;
    check_agreement(contenders, Question::TopIds, subject.aim)?;
    Ok(script)
}

fn enter<'a>(
    race: &mut Race<'a>,
    contender: Contender<'a>,
    mut script: impl FnMut() -> Edit + 'a,
    aim: [f32; 4],
    frames: usize,
) {
    let (
        Contender {
            name,
            way,
            mut engine,
            ..
        },
        mut random,
    ) = (contender, Random(2));
    race.enter_way(name, &way, move || {
        let frames: Vec<_> = (0..frames)
            .map(|_| (script(), random.points(aim, POINTERS_A_FRAME)))
            .collect();
        Lap::time(frames.len(), || {
            for (edit, points) in &frames {
                engine.apply(edit);
                engine.ask(Question::TopIds, points);
            }
        })
    });
}
