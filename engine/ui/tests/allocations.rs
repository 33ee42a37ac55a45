//! Warm frames allocate nothing. This is a test binary of its own because it replaces the allocator.

use hitlane::{Clip, Graphic, Node, Place, Scene};
use hitlane_ui::{
    Button, Direction, EventKind, EventSystem, Input, PointerId, Property, Schema, Selectable,
};

fn allocations(work: impl FnOnce()) -> u64 {
    allocation_counter::measure(work).count_total
}

#[test]
fn warm_frames_and_bindings_allocate_nothing() {
    const POINTERS: u32 = 100;
    let (mut scene, mut ui) = (Scene::new([400.0; 2]).unwrap(), EventSystem::default());
    let list = scene
        .add(
            Place::Root,
            Node::new([0.0; 2], [400.0, 300.0]).with_clip(Clip::new()),
        )
        .unwrap();
    ui.interactions_mut()
        .set_handles(list, [EventKind::Enter, EventKind::Drag, EventKind::Drop]);
    for index in 0..400 {
        let at = [index % 20, index / 20].map(|step| step as f32 * 20.0);
        let button = scene
            .add(list, Node::new(at, [18.0; 2]).with_graphic(Graphic::new()))
            .unwrap();
        ui.interactions_mut()
            .set_selectable(button, Selectable::button());
        if let Some(&property) = [
            Property::Active,
            Property::Interactable,
            Property::RaycastTarget,
        ]
        .get(index % 50)
        {
            ui.interactions_mut().bind(button, property, "on");
        }
    }
    let schema = Schema::new().value(1, "on", |frame: &u32| frame % 8 < 4);
    let bindings = schema.compile(&scene, ui.interactions_mut()).unwrap();
    ui.settings.reachable_only = true;
    // The grid is the core's to build, and is rebuilt after edits.
    ui.query.may_build_grid = false;

    let mut events = Vec::new();
    let mut play = |frames: std::ops::Range<u32>| {
        let (mut counted, mut sent) = (0, 0);
        for frame in frames {
            counted += allocations(|| {
                _ = bindings
                    .apply(&frame, &mut scene, ui.interactions_mut())
                    .unwrap()
            });
            scene.commit();
            counted += allocations(|| {
                for number in 0..POINTERS {
                    let pointer = if number % 2 == 0 {
                        PointerId::Mouse(number)
                    } else {
                        PointerId::Finger(number)
                    };
                    let at = [number * 37 % 380, (number * 11 + frame % 8 / 2 * 25) % 380]
                        .map(|part| part as f32)
                        .into();
                    ui.push(match frame % 4 {
                        0 => Input::Down {
                            pointer,
                            at,
                            button: Button::Left,
                        },
                        1 | 3 if number % 3 == 0 => Input::Up {
                            pointer,
                            at,
                            button: Button::Left,
                        },
                        3 => Input::PointerCancel { pointer },
                        _ => Input::Move { pointer, at },
                    });
                }
                ui.extend([
                    Input::Navigate(Direction::ALL[frame as usize % 4]),
                    Input::Submit,
                ]);
                ui.frame(&scene, f64::from(frame) / 4.0, &mut events)
                    .unwrap();
            });
            sent += events.len();
        }
        (counted, sent)
    };
    assert!(play(0..64).0 > 0, "the counter works");
    let (counted, sent) = play(64..128);
    assert!(sent > 64 * POINTERS as usize);
    assert_eq!(counted, 0);
}
