//! Frames of the event system and steps of navigation, on a scene whose every graphic is a button.

use std::hint::black_box;

use hitlane::{NodeId, Query, Scene};
use hitlane_bench::Random;
use hitlane_bench::scenes::Subject;
use hitlane_ui::{Direction, Event, EventSystem, Input, PointerId, Selectable, internals};

use crate::Outcome;
use crate::race::{Lap, Pace, Race, Summary};
use crate::report::Row;

/// The frames of a lap. The pointers end it where they began it, so that every lap is the same.
const FRAMES: usize = 32;
/// Pixels a frame each way, at most: a brisk hand.
const SPEED: f32 = 4.0;

fn buttons(scene: &Scene) -> EventSystem {
    let mut system = EventSystem::default();
    for node in scene
        .nodes()
        .filter(|&node| scene.node(node).is_ok_and(|node| node.graphic.is_some()))
    {
        system
            .interactions_mut()
            .set_selectable(node, Selectable::button());
    }
    system
}

/// The pointers' places in each frame, out along a line and back.
fn paths(subject: &Subject, pointers: usize, speed: f32) -> Vec<Vec<[f32; 2]>> {
    let mut random = Random(3);
    let (starts, steps) = (
        random.points(subject.aim, pointers),
        random.points([-speed, -speed, speed, speed], pointers),
    );
    let places = |frame: usize| {
        let along = frame.min(FRAMES - frame) as f32;
        starts
            .iter()
            .zip(&steps)
            .map(|(start, step)| [0, 1].map(|axis| start[axis] + step[axis] * along))
            .collect()
    };
    (0..FRAMES).map(places).collect()
}

/// A frame against the least that it could cost: its hit tests, and queueing its events with their local points.
pub(super) fn frame(subject: &Subject, pace: Pace, pointers: usize, moves: bool) -> Outcome<Row> {
    let scene = &subject.scene.clone();
    let (view, paths) = (
        &scene.view()?,
        &paths(subject, pointers, if moves { SPEED } else { 0.0 }),
    );
    view.build_grid();
    let (mut system, mut events) = (buttons(scene), Vec::new());
    let mut play =
        move |places: &[[f32; 2]], report: bool, seen: &mut dyn FnMut(&EventSystem, &[Event])| {
            if report {
                system.extend((0..).zip(places).map(|(id, &at)| Input::Move {
                    pointer: PointerId::Mouse(id),
                    at: at.into(),
                }));
            }
            system
                .frame(scene, 0.0, &mut events)
                .expect("the scene is committed");
            seen(&system, &events);
        };

    let (mut query, mut tops, mut made, mut agrees) = (Query::new(), Vec::new(), Vec::new(), true);
    play(&paths[FRAMES - 1], true, &mut |_, _| {});
    for places in paths {
        query.top_ids(view, places, &mut tops);
        play(places, moves, &mut |system, events| {
            agrees &= (0..)
                .zip(&tops)
                .all(|(id, &top)| system.hovered(PointerId::Mouse(id)) == top);
            made.push(events.to_vec());
        });
    }
    if !agrees {
        return Err("a pointer does not hover its top hit".into());
    }

    let (mut race, made) = (Race::default(), &made);
    race.enter("hitlane", move || {
        Lap::time(FRAMES, || {
            paths
                .iter()
                .for_each(|places| play(places, moves, &mut |_, _| {}))
        })
    });
    for (name, repeats) in [("hits + events", 1), ("3 x hits + events", 3)] {
        let (mut query, mut tops, mut queue) = (Query::new(), Vec::new(), Vec::new());
        race.enter(name, move || {
            Lap::time(FRAMES, || {
                for (places, made) in paths.iter().zip(made) {
                    (0..repeats).for_each(|_| query.top_ids(view, black_box(places), &mut tops));
                    queue.clear();
                    queue.extend(made.iter().copied().map(|mut event| {
                        event.local = event
                            .pointer
                            .and_then(|_| view.local_point(event.node, event.position));
                        event
                    }));
                    black_box((&tops, &queue));
                }
            })
        });
    }
    Ok(race
        .run(pace, Summary::Median)
        .costs_at_most(Some(3.0), "hits + events")
        .costs_at_most(None, "3 x hits + events"))
}

/// A whole frame that selects a button and takes one step from it.
pub(super) fn navigation(subject: &Subject, pace: Pace) -> Outcome<Row> {
    let scene = &subject.scene;
    let mut nodes: Vec<NodeId> = buttons(scene)
        .interactions()
        .selectables()
        .map(|(node, _)| node)
        .collect();
    let starts = Random(4).choose(&mut nodes, 64);
    let (mut race, mut answers) = (Race::default(), Vec::new());
    for (name, scalar) in [("hitlane", false), ("scalar twin", true)] {
        let (mut system, mut events) = (buttons(scene), Vec::new());
        internals::use_scalar_navigation(&mut system, scalar);
        let mut step = move |(&from, &direction): (&NodeId, &Direction)| {
            system.extend([Input::Select(Some(from)), Input::Navigate(direction)]);
            system
                .frame(scene, 0.0, &mut events)
                .expect("the scene is committed");
            system.selection()
        };
        let steps = || starts.iter().zip(Direction::ALL.iter().cycle());
        answers.push(steps().map(&mut step).collect::<Vec<_>>());
        race.enter(name, move || {
            Lap::time(starts.len(), || {
                steps().for_each(|each| _ = black_box(step(each)))
            })
        });
    }
    if answers[0] != answers[1] {
        return Err("the scalar twin finds other neighbours".into());
    }
    Ok(race
        .run(pace, Summary::Median)
        .faster_than("scalar twin", Some(4.0)))
}
