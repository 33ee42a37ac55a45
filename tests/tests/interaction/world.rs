//! Rays, fingertips and a host's own hits.

use hitlane::{
    Camera, CameraId, Canvas, Graphic, HostHit, Lens, Node, NodeId, Ray, Rotation, Transform,
};
use hitlane_ui::EventKind::{self, *};
use hitlane_ui::{Button, Input, PointerId};
use proptest::prelude::*;

use crate::rig::*;

const HAND: PointerId = PointerId::Ray(0);
const PRESSES: &[EventKind] = &[Enter, Exit, Down, Up, Click, BeginDrag, Drag, EndDrag];

/// A key of 200 by 200 units, a millimetre each, on a world canvas whose middle is at `position`.
fn key(rig: &mut Rig, position: [f32; 3], rotation: Rotation) -> (NodeId, CameraId) {
    let head = rig.scene().add_camera(Camera::default()).unwrap();
    let transform = Transform::Parts {
        position,
        rotation,
        scale: [0.001; 3],
    };
    let panel = Node::default()
        .with_transform(transform)
        .with_canvas(Canvas::world(head).with_ignore_reversed(false));
    let panel = rig.scene().add(None, panel).unwrap();
    (
        rig.listener(
            Some(panel),
            "key",
            rect([0, 0, 200, 200]).with_pivot([0.5; 2]),
            PRESSES,
        ),
        head,
    )
}

fn ahead(rig: &mut Rig, z: f32) -> NodeId {
    key(rig, [0.0, 0.0, z], Rotation::default()).0
}

/// Bends the canvas that a key is on.
fn bend(rig: &mut Rig, key: NodeId, radius: f32) {
    let panel = rig.scene().parent(key).unwrap().unwrap();
    let curve = |node: &mut Node| node.canvas.as_mut().unwrap().curve = radius;
    rig.scene().edit(panel, curve).unwrap();
}

fn toward(x: f32) -> Ray {
    Ray::new([0.0; 3], [x, 0.0, 1.0])
}

fn aim(ray: Ray) -> Input {
    Input::RayMove { number: 0, ray }
}

fn pull(ray: Ray) -> Input {
    Input::RayDown {
        number: 0,
        ray,
        button: Button::Left,
    }
}

fn let_go(ray: Ray) -> Input {
    Input::RayUp {
        number: 0,
        ray,
        button: Button::Left,
    }
}

fn tip(at: [f32; 3]) -> Input {
    Input::TipMove { number: 0, at }
}

#[track_caller]
fn assert_near<const N: usize>(found: [f32; N], expected: [f32; N]) {
    let is_near =
        |axis: usize| (found[axis] - expected[axis]).abs() <= 1e-3 * expected[axis].abs().max(0.1);
    assert!((0..N).all(is_near), "{found:?} is not {expected:?}");
}

#[test]
fn turning_the_head_changes_nothing_for_a_still_hand() {
    for mut rig in [Rig::ugui(), Rig::modern()] {
        let (_, head) = key(&mut rig, [0.0, 0.0, 1.0], Rotation::default());
        rig.frame([pull(toward(0.05))]);
        assert_near(rig.event(Down).world.unwrap(), [0.05, 0.0, 1.0]);
        let mut camera = Camera::default();
        if let Lens::Posed { rotation, .. } = &mut camera.lens {
            *rotation = Rotation::Quaternion([0.0, 1.0, 0.0, 0.0]);
        }
        rig.scene().set_camera(head, camera).unwrap();
        assert_eq!(rig.frame([aim(toward(0.05))]), "");
        assert_eq!(rig.frame([let_go(toward(0.05))]), "up key, click key");
    }
}

#[test]
fn a_rays_threshold_is_an_angle_whether_it_turns_or_is_carried() {
    for z in [0.1, 2.0] {
        let turned = |degrees: f32| toward(degrees.to_radians().tan());
        let carried =
            |degrees: f32| Ray::new([z * degrees.to_radians().tan(), 0.0, 0.0], [0.0, 0.0, 5.0]);
        for ray in [&turned as &dyn Fn(f32) -> Ray, &carried] {
            let mut rig = Rig::ugui();
            ahead(&mut rig, z);
            rig.frame([pull(ray(0.0))]);
            assert_eq!(rig.frame([aim(ray(1.9))]), "");
            assert_eq!(rig.frame([aim(ray(2.1))]), "begin_drag key, drag key");
        }
    }
}

#[test]
fn a_ray_drags_in_the_plane_of_a_node_that_it_has_left_and_that_follows_it() {
    let mut rig = Rig::modern();
    let key = ahead(&mut rig, 1.0);
    rig.frame([pull(toward(0.0))]);
    assert_eq!(
        rig.frame([aim(toward(0.5))]),
        "exit key, begin_drag key, drag key"
    );
    let drag = rig.event(Drag);
    assert_near(drag.delta, [500.0, 0.0]);
    assert_near(drag.local.unwrap(), [500.0, 0.0]);
    assert_near(drag.world.unwrap(), [0.5, 0.0, 1.0]);

    rig.scene().set_position(key, [500.0, 0.0]).unwrap();
    assert_eq!(
        rig.frame([aim(Ray::new([0.0; 3], [0.0, 0.0, -1.0]))]),
        "",
        "it points away"
    );
    rig.frame([let_go(toward(0.7))]);
    assert_near(rig.event(Drag).delta, [200.0, 0.0]);
    assert_near(rig.event(EndDrag).world.unwrap(), [0.7, 0.0, 1.0]);
}

#[test]
fn rays_and_tips_that_make_no_sense_or_fall_short_hit_nothing() {
    let mut rig = Rig::modern();
    ahead(&mut rig, 1.0);
    for bad in [
        Ray::new([0.0; 3], [0.0; 3]),
        Ray::new([f32::NAN, 0.0, 0.0], [0.0, 0.0, 1.0]),
        Ray::new([0.0; 3], [0.0, 0.0, f32::INFINITY]),
        toward(0.0).with_max_distance(0.9),
    ] {
        assert_eq!(rig.frame([aim(toward(0.0))]), "enter key");
        assert_eq!(rig.frame([pull(bad), let_go(bad)]), "exit key");
    }

    let lost = tip([0.0, 0.0, f32::INFINITY]);
    assert_eq!(
        rig.frame([tip([0.0, 0.0, 0.5]), lost, tip([0.0, 0.0, 1.01])]),
        ""
    );
    rig.frame([tip([0.0, 0.0, 0.9]), tip([0.0, 0.0, 1.01])]);
    assert_eq!(rig.frame([lost]), "pointer_cancel key, exit key");
    assert_eq!(
        rig.frame([tip([f32::MAX; 3]), tip([f32::MIN, f32::MAX, f32::MIN])]),
        ""
    );
}

#[test]
fn each_kind_is_numbered_apart() {
    let mut rig = Rig::ugui();
    let key = ahead(&mut rig, 1.0);
    let middle = [400.0, 300.0];
    rig.frame([
        aim(toward(0.0)),
        tip([0.0, 0.0, 0.99]),
        move_to(PointerId::Pen(0), middle),
        move_to(MOUSE, middle),
    ]);
    assert_eq!(rig.frame([Input::Leave { pointer: HAND }]), "exit key");
    let hovered =
        [HAND, PointerId::Tip(0), PointerId::Pen(0), MOUSE].map(|pointer| rig.ui.hovered(pointer));
    assert_eq!(hovered, [None, Some(key), Some(key), Some(key)]);
}

#[test]
fn a_fingertip_drags_along_the_surface_but_not_into_it() {
    for mut rig in [Rig::ugui(), Rig::modern()] {
        ahead(&mut rig, 1.0);
        rig.frame([tip([0.0, 0.0, 0.9])]);
        assert_eq!(rig.frame([tip([0.0, 0.0, 1.0])]), "enter key, down key");
        assert_eq!(rig.frame([tip([0.0, 0.0, 1.5])]), "");
        assert_eq!(
            rig.frame([tip([0.0, 0.04, 1.1])]),
            "begin_drag key, drag key"
        );
        assert_near(rig.event(Drag).delta, [0.0, 40.0]);
        rig.frame([tip([0.0, 0.08, 0.9])]);
        assert_near(rig.event(EndDrag).world.unwrap(), [0.0, 0.06, 1.0]);
    }
}

#[test]
fn a_fingertip_presses_only_by_going_in_through_a_front() {
    let mut rig = Rig::modern();
    ahead(&mut rig, 1.0);
    let around = [
        [0.2, 0.0, 0.9],
        [0.2, 0.0, 1.01],
        [0.0, 0.0, 1.01],
        [0.0, 0.0, 1.0],
        [0.0, 0.0, 1.2],
        [0.0, 0.0, 0.5],
    ];
    assert!(!rig.frame(around.map(tip)).contains("down"));
    assert_eq!(
        rig.frame([tip([0.0, 0.0, 1.2]), tip([0.0, 0.0, 0.5])]),
        "enter key, down key, up key, click key, exit key"
    );
}

#[test]
fn a_fingertip_hovers_a_node_that_is_tilted_on_its_canvas_and_goes_through_a_glow() {
    let mut rig = Rig::modern();
    let key = ahead(&mut rig, 1.0);
    let glow = rect([-500, -500, 500, 500]).with_graphic(Graphic::new().with_pass_through(true));
    rig.listener(Some(key), "glow", glow, &[]);
    assert_eq!(rig.frame([tip([-0.03, 0.0, 1.05])]), "");
    let rotation = Rotation::Quaternion([0.0, 1.0, 0.0, 1.0]);
    rig.scene()
        .set_transform(
            key,
            Transform::Parts {
                position: [0.0; 3],
                rotation,
                scale: [1.0; 3],
            },
        )
        .unwrap();
    assert_eq!(rig.frame([]), "enter key");
    assert_eq!(rig.frame([tip([0.03, 0.0, 1.05])]), "down key");
}

#[test]
fn rays_and_fingertips_drag_along_a_curve() {
    // The origin is on the axis, so a turn of a tenth of a radian is 100 units.
    let around = |angle: f32, radius: f32| [radius * angle.sin(), 0.0, radius * angle.cos()];
    let ray = |angle| Ray::new([0.0; 3], around(angle, 1.0));
    for [hover, press, drag] in [
        [aim(ray(0.05)), pull(ray(0.05)), aim(ray(1.8))],
        [(0.05, 0.98), (0.05, 1.01), (1.8, 1.01)].map(|(angle, radius)| tip(around(angle, radius))),
    ] {
        let mut rig = Rig::modern();
        let key = ahead(&mut rig, 1.0);
        bend(&mut rig, key, 1000.0);
        assert_eq!(rig.frame([hover]), "enter key");
        assert_eq!(rig.frame([press]), "down key");
        assert_near(rig.event(Down).world.unwrap(), around(0.05, 1.0));
        assert_eq!(rig.frame([drag]), "exit key, begin_drag key, drag key");
        assert_near(rig.event(Drag).delta, [1750.0, 0.0]);
        assert_near(rig.event(Drag).world.unwrap(), around(1.8, 1.0));
    }
}

proptest! {
    #[test]
    fn a_fingertip_pokes_a_key_at_any_angle_and_speed(
        position in prop::array::uniform3(-20.0..20.0f32),
        turn in prop::array::uniform3(-3.0..3.0f32),
        local in prop::array::uniform2(-99.0..99.0f32),
        steps in 1..12,
        radius in prop::sample::select(&[0.0, 0.0, 120.0, -120.0, 2000.0f32]),
    ) {
        let mut rig = Rig::modern();
        let (key, _) = key(&mut rig, position, Rotation::Quaternion([turn[0], turn[1], turn[2], 1.0]));
        bend(&mut rig, key, radius);
        let plane = rig.scene().commit().plane_at(key, local).unwrap();
        let above = |height: f32| tip([0, 1, 2].map(|axis| plane.point(local)[axis] + plane.normal[axis] * height));
        prop_assert_eq!(rig.frame([above(0.051)]), "");
        prop_assert_eq!(rig.frame([above(0.049)]), "enter key");
        // An even number of steps stops on the surface, to within rounding.
        let inward = (0..=steps).map(|step| 0.02 - 0.04 * step as f32 / steps as f32);
        let told: Vec<_> = inward.chain([0.02]).map(|height| rig.frame([above(height)])).filter(|told| !told.is_empty()).collect();
        prop_assert_eq!(told, ["down key", "up key, click key"]);
    }
}

#[test]
fn a_hosts_hit_takes_a_pointer_for_the_frame_if_it_sorts_on_top() {
    for (pointer, arrive) in [
        (HAND, aim(toward(0.0))),
        (MOUSE, move_to(MOUSE, [400.0, 300.0])),
    ] {
        let mut rig = Rig::modern();
        ahead(&mut rig, 1.0);
        let chest = rig.listener(None, "chest", Node::default(), &[Enter, Exit]);
        let hit = |hit, node| Input::HostHit { pointer, hit, node };
        assert_eq!(
            rig.frame([hit(HostHit::new(3.0), Some(chest)), arrive]),
            "enter key"
        );
        let near = HostHit::new(0.2);
        assert_eq!(
            rig.frame([hit(HostHit::new(3.0), None), hit(near, Some(chest))]),
            "exit key, enter chest"
        );
        assert_eq!(rig.frame([hit(near, None)]), "exit chest");
        assert!(!rig.ui.is_over_ui(pointer));
        assert_eq!(rig.frame([]), "enter key");
        assert_eq!(rig.frame([hit(near.with_pass_through(true), None)]), "");
    }
}

#[test]
fn a_ray_or_a_fingertip_on_a_screen_is_an_error_that_loses_no_other_input() {
    let mut rig = Rig::modern();
    ahead(&mut rig, 1.0);
    rig.frame([]);
    for pointer in [HAND, PointerId::Tip(0)] {
        for input in [down, up, move_to].map(|input| input(pointer, [400.0, 300.0])) {
            rig.ui.extend([aim(toward(0.0)), input]);
            let refusal = rig.ui.frame(&rig.document.scene, rig.time, &mut rig.events);
            assert!(
                refusal
                    .unwrap_err()
                    .to_string()
                    .contains("`pointer` must be a mouse")
            );
            assert_eq!(rig.frame([]), "enter key");
            rig.frame([aim(toward(9.0))]);
        }
    }
}

#[test]
fn a_hosts_hit_lies_on_the_pointers_ray_at_its_distance() {
    for (pointer, press, expected) in [
        (
            HAND,
            pull(Ray::new([1.0, 0.0, 0.0], [0.0, 3.0, 4.0])),
            [1.0, 3.0, 4.0],
        ),
        // From the near plane.
        (MOUSE, down(MOUSE, [400.0, 300.0]), [0.0, 0.0, 5.3]),
    ] {
        for mut rig in [Rig::ugui(), Rig::modern()] {
            ahead(&mut rig, 9.0);
            let room = rig.listener(None, "room", Node::default(), &[Down]);
            let node = Some(rig.listener(Some(room), "chest", Node::default(), &[Enter]));
            let hit = HostHit::new(5.0);
            rig.frame([Input::HostHit { pointer, hit, node }, press]);
            for kind in [Enter, Down] {
                assert_near(rig.event(kind).world.unwrap(), expected);
            }
        }
    }
}

#[test]
fn a_fingertip_releases_only_once_it_is_well_out() {
    for mut rig in [Rig::ugui(), Rig::modern()] {
        ahead(&mut rig, 1.0);
        rig.frame([tip([0.0, 0.0, 0.99])]);
        let way = [1.001, 0.9975, 1.001, 0.9975, 0.997].map(|z| rig.frame([tip([0.0, 0.0, z])]));
        assert_eq!(way, ["down key", "", "", "", "up key, click key"]);
    }
}

#[test]
fn a_still_ray_or_fingertip_clicks_a_key_that_has_shrunk() {
    let edge = |z| tip([0.098, 0.0, z]);
    for [arrive, press, release] in [
        [aim, pull, let_go].map(|it| it(toward(0.098))),
        [0.99, 1.01, 0.99].map(edge),
    ] {
        let mut rig = Rig::modern();
        let key = ahead(&mut rig, 1.0);
        rig.frame([arrive, press]);
        rig.scene().set_size(key, [180.0; 2]).unwrap();
        assert!(rig.frame([release]).contains("click key"));
    }
}

#[test]
fn a_laser_ends_on_what_it_hits_whatever_it_drags() {
    let mut rig = Rig::modern();
    let key = ahead(&mut rig, 2.0);
    let end = |rig: &Rig| rig.ui.hit(&rig.document.scene.view().unwrap(), HAND);
    rig.frame([pull(toward(0.0))]);
    let hit = end(&rig).unwrap();
    assert_eq!(
        (hit.node, hit.distance, hit.world),
        (Some(key), 2.0, [0.0, 0.0, 2.0])
    );
    assert_eq!(hit.normal, Some([0.0, 0.0, -1.0]));

    let (pointer, hit, node) = (HAND, HostHit::new(1.5), None);
    rig.frame([Input::HostHit { pointer, hit, node }]);
    let hit = end(&rig).unwrap();
    assert_eq!(
        (hit.node, hit.world, hit.normal),
        (None, [0.0, 0.0, 1.5], None)
    );
    rig.frame([]);
    assert_eq!(end(&rig).unwrap().node, Some(key));
    rig.frame([aim(toward(1.0))]);
    assert_eq!(end(&rig), None);
}

#[test]
fn a_mouse_s_hit_follows_moves_that_send_no_event() {
    let mut rig = Rig::modern();
    let node = rig.listener(None, "panel", rect([0, 0, 200, 200]), &[]);
    for x in [10.0, 20.0, 30.0, 40.0] {
        rig.frame([Input::Move {
            pointer: MOUSE,
            at: [x, 5.0].into(),
        }]);
        let hit = rig
            .ui
            .hit(&rig.document.scene.view().unwrap(), MOUSE)
            .unwrap();
        assert_eq!(
            (hit.node, hit.distance, hit.world),
            (Some(node), 0.0, [x, 5.0, 0.0])
        );
    }
    rig.frame([Input::Leave { pointer: MOUSE }]);
    assert_eq!(rig.ui.hit(&rig.document.scene.view().unwrap(), MOUSE), None);
}

#[test]
fn a_press_on_a_host_s_hit_is_at_that_hit_s_distance() {
    let mut rig = Rig::modern();
    let (pointer, hit, node) = (HAND, HostHit::new(7.0), Some(ahead(&mut rig, 8.0)));
    rig.frame([Input::HostHit { pointer, hit, node }, pull(toward(0.0))]);
    assert_eq!(rig.event(Down).world, Some([0.0, 0.0, 7.0]));
}

#[test]
fn a_drag_into_the_other_half_of_a_split_screen_stays_with_its_camera() {
    let mut rig = Rig::modern();
    let key = ahead(&mut rig, 1.0);
    let half = |left| Camera::default().with_viewport([left, 0.0, 400.0, 600.0]);
    let cameras = [0.0, 400.0].map(|left| rig.scene().add_camera(half(left)).unwrap());
    let panel = rig.scene().parent(key).unwrap().unwrap();
    let canvas = Canvas::overlay().with_cameras(&cameras).ok();
    rig.scene()
        .edit(panel, |node| node.canvas = canvas)
        .unwrap();
    rig.frame([down(MOUSE, [600.0, 300.0])]);
    assert_near(rig.event(Down).local.unwrap(), [0.0; 2]);
    rig.frame([Input::Move {
        pointer: MOUSE,
        at: [300.0; 2].into(),
    }]);
    assert_near(
        rig.event(Drag).world.unwrap(),
        [-30.0_f32.to_radians().tan(), 0.0, 1.0],
    );
}
