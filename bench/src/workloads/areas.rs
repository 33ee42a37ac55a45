//! The queries beyond a plain pointer, each against a scan. Figures are for one question.

use std::hint::black_box;

use hitlane::{Marquee, NodeId, Query, Reach, Take};
use hitlane_bench::Random;
use hitlane_bench::scenes::{SCREEN, Subject};

use super::queries::race;
use crate::Outcome;
use crate::engines::{AreaScan, Asking, Contender, Motion, Question, Way, others, others_in_world};
use crate::race::{Lap, Pace, Race, Summary};
use crate::report::Row;

const TARGET: Option<f64> = Some(10.0);
const RADIUS: f32 = 8.0;
const MARQUEE: [f32; 2] = [128.0, 96.0];
/// The questions in one lap, and in the check that comes first.
const LAP: usize = 32;
const CHECKED: usize = 1000;

pub(super) fn rays(subject: &Subject, pace: Pace) -> Outcome<Row> {
    Ok(in_world(Way::Rays, subject, pace)?.faster_than("embree", Some(1.25)))
}

pub(super) fn host_hits(subject: &Subject, pace: Pace) -> Outcome<Row> {
    in_world(Way::WithHost, subject, pace)
}

/// The rivals have the easier job: their rays all start at the origin, and they merge nothing.
fn in_world(way: Way, subject: &Subject, pace: Pace) -> Outcome<Row> {
    let own = Contender::new("hitlane", "", Asking::new(way, subject.scene.clone()));
    let has_embree = matches!(way, Way::Rays);
    let rivals = others_in_world(&subject.scene, pace)
        .into_iter()
        .filter(|it| it.name.starts_with("scan") || has_embree && it.name == "embree");
    let row = race(
        [own].into_iter().chain(rivals).collect(),
        Question::TopIds,
        subject,
        pace,
    )?;
    Ok(row
        .faster_than("scan", TARGET)
        .faster_than("scan by canvas", None))
}

/// Every graphic but the background lets the pointer through.
pub(super) fn pass_through(subject: &Subject, pace: Pace) -> Outcome<Row> {
    let mut scene = subject.scene.clone();
    for id in subject.scene.nodes().skip(1) {
        let mut node = scene.node(id)?;
        node.graphic = node.graphic.map(|graphic| graphic.with_pass_through(true));
        scene.set(id, node)?;
    }
    scene.commit();
    let own = Contender::new("hitlane", "", Asking::new(Way::ToSolid, scene));
    let scans = others(&subject.scene, &[], Motion::None, pace)
        .into_iter()
        .filter(|it| it.name == "scan");
    Ok(race(
        [own].into_iter().chain(scans).collect(),
        Question::AllHits,
        subject,
        pace,
    )?
    .faster_than("scan", TARGET))
}

/// The targets are the graphics without children: icons and labels.
pub(super) fn touch(subject: &Subject, pace: Pace) -> Outcome<Row> {
    let (view, mut query, mut scan) = (subject.scene.view()?, Query::new(), scan_of(subject)?);
    let mut is_leaf = vec![false; subject.scene.len() + 1];
    for id in subject.scene.nodes() {
        is_leaf[id.index()] = subject.scene.children(id)?.next().is_none();
    }
    let is_target = |id: NodeId| is_leaf[id.index()];
    compare(
        pace,
        |random| random.point(subject.aim),
        |at, out| {
            out.extend(
                query
                    .touch(&view, at, RADIUS, |id, _| is_target(id))
                    .map(|spot| spot.hit.node),
            )
        },
        |at, out| out.extend(scan.touch(at, RADIUS, is_target)),
    )
}

pub(super) fn marquee(take: Take, subject: &Subject, pace: Pace) -> Outcome<Row> {
    let (view, mut query, mut scan) = (subject.scene.view()?, Query::new(), scan_of(subject)?);
    let ([left, top, right, bottom], [width, height]) = (subject.aim, MARQUEE);
    compare(
        pace,
        |random| {
            random
                .point([left, top, right - width, bottom - height])
                .map(f32::floor)
        },
        |[x, y], out| {
            out.extend(query.marquee(&view, Marquee::new([x, y], [x + width, y + height]), take))
        },
        |[x, y], out| scan.marquee([x, y, x + width, y + height], take == Take::All, out),
    )
}

/// The whole screen, in a scene whose last graphic covers all others.
pub(super) fn marquee_covered(subject: &Subject, pace: Pace) -> Outcome<Row> {
    let (view, mut query) = (subject.scene.view()?, Query::new());
    let mut count = |take| {
        query
            .marquee(&view, Marquee::new([0.0; 2], SCREEN), take)
            .len()
    };
    if [count(Take::All), count(Take::ToSolid)] != [subject.graphics, 1] {
        return Err("it does not select just the cover".into());
    }
    let mut race = Race::default();
    race.enter("hitlane", || {
        Lap::time(1, || _ = black_box(count(Take::ToSolid)))
    });
    Ok(race.run(pace, Summary::Median).at_most(Some(50e6)))
}

/// Any graphic that is on the screen, covered or not.
pub(super) fn reach(subject: &Subject, pace: Pace) -> Outcome<Row> {
    let (view, mut query, mut scan) = (subject.scene.view()?, Query::new(), scan_of(subject)?);
    let ids = scan.ids.clone();
    compare(
        pace,
        |random| random.below(ids.len()),
        |rank, out| {
            if let Reach::At(spot) | Reach::Covered(spot) = query.reach(&view, [ids[rank]]) {
                out.push(spot.hit.node);
            }
        },
        |rank, out| out.extend(scan.reach(rank)),
    )
}

fn scan_of(subject: &Subject) -> Outcome<AreaScan> {
    AreaScan::new(&subject.scene).ok_or_else(|| "the scan cannot lay out this scene".into())
}

/// `own` and `scan` each append their answer to a question.
fn compare<Q: Copy>(
    pace: Pace,
    question: impl Fn(&mut Random) -> Q,
    mut own: impl FnMut(Q, &mut Vec<NodeId>),
    mut scan: impl FnMut(Q, &mut Vec<NodeId>),
) -> Outcome<Row> {
    let mut random = Random::seeded(3);
    let differs = |_: &usize| {
        let (asked, mut answers) = (question(&mut random), [Vec::new(), Vec::new()]);
        own(asked, &mut answers[0]);
        scan(asked, &mut answers[1]);
        answers[0] != answers[1]
    };
    // The scan takes the middle of a clipped graphic from what shows of it, so a few of its answers
    // are others.
    let differing = (0..CHECKED).filter(differs).count();
    if differing > CHECKED / 100 {
        return Err(format!("the scan disagrees on {differing} of {CHECKED} questions").into());
    }

    let mut race = Race::default();
    race.enter("hitlane", laps(&question, own));
    if !pace.is_alone {
        race.enter("scan", laps(&question, scan));
    }
    Ok(race.run(pace, Summary::Median).faster_than("scan", TARGET))
}

fn laps<Q: Copy>(
    question: impl Fn(&mut Random) -> Q,
    mut ask: impl FnMut(Q, &mut Vec<NodeId>),
) -> impl FnMut() -> Lap {
    let (mut random, mut out) = (Random::seeded(2), Vec::new());
    move || {
        let questions: [Q; LAP] = std::array::from_fn(|_| question(&mut random));
        out.clear();
        Lap::time(LAP, || {
            questions
                .into_iter()
                .for_each(|asked| ask(asked, black_box(&mut out)))
        })
    }
}
