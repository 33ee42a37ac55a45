//! The backend against Bevy's own, in a real headless app.

mod generated;
mod headless;
mod rig;

use bevy_app::PreUpdate;
use bevy_camera::{Camera, Viewport};
use bevy_ecs::entity_disabling::Disabled;
use bevy_ecs::prelude::*;
use bevy_math::{UVec2, Vec2};
use bevy_picking::PickingSystems;
use bevy_picking::pointer::PointerId;
use bevy_ui::prelude::*;

use rig::{Report, Rig};

/// A rig with a camera, and the mouse at `at`.
fn pointing_at(at: [f32; 2]) -> (Rig, Entity) {
    let mut rig = Rig::new();
    let window = rig.window;
    rig.world()
        .spawn((PointerId::Mouse, headless::location(window, at.into())));
    let camera = rig
        .world()
        .spawn((headless::camera(window, 1.0), IsDefaultUiCamera))
        .id();
    (rig, camera)
}

/// A square of 100 pixels.
fn square(left: i32) -> Node {
    let position_type = PositionType::Absolute;
    Node {
        position_type,
        left: px(left),
        width: px(100),
        height: px(100),
        ..Default::default()
    }
}

fn entities(reports: &[Report]) -> Vec<Entity> {
    reports
        .iter()
        .flat_map(|report| &report.2)
        .map(|pick| pick.0)
        .collect()
}

/// What is hit once the latest edits have been laid out, and their nodes have come to rest.
fn settled(rig: &mut Rig) -> Vec<Entity> {
    rig.frame();
    rig.frame();
    entities(&rig.frame())
}

#[test]
fn a_hit_is_reported_once_with_its_position_and_order() {
    let (mut rig, camera) = pointing_at([75.0, 25.0]);
    let node = rig.world().spawn(square(0)).id();
    rig.frame();
    let data =
        bevy_picking::backend::HitData::new(camera, 0.0, Some([0.25, -0.25, 0.0].into()), None);
    assert_eq!(rig.frame(), [(PointerId::Mouse, 0.5, vec![(node, data)])]);
}

#[test]
fn a_growing_viewport_reveals_a_node_that_has_not_moved() {
    let (mut rig, camera) = pointing_at([1050.0, 50.0]);
    let small = Viewport {
        physical_size: UVec2::splat(500),
        ..Default::default()
    };
    rig.world().get_mut::<Camera>(camera).unwrap().viewport = Some(small);
    let node = rig.world().spawn(square(1000)).id();
    assert_eq!(settled(&mut rig), []);
    rig.world().get_mut::<Camera>(camera).unwrap().viewport = None;
    assert_eq!(settled(&mut rig), [node]);
}

#[test]
fn a_node_that_is_disabled_just_after_moving_is_found_when_enabled() {
    let (mut rig, _) = pointing_at([550.0, 50.0]);
    let node = rig.world().spawn(square(0)).id();
    assert_eq!(settled(&mut rig), []);
    rig.world().entity_mut(node).insert(square(500));
    rig.frame();
    rig.world().entity_mut(node).insert(Disabled);
    assert_eq!(settled(&mut rig), []);
    rig.world().entity_mut(node).remove::<Disabled>();
    assert_eq!(settled(&mut rig), [node]);
}

#[test]
fn moves_are_found_in_an_app_that_disables_entities_with_a_sparse_component() {
    #[derive(Component)]
    #[component(storage = "SparseSet")]
    struct Asleep;

    let (mut rig, _) = pointing_at([550.0, 50.0]);
    rig.world().register_disabling_component::<Asleep>();
    let node = rig.world().spawn(square(0)).id();
    assert_eq!(settled(&mut rig), []);
    rig.world().entity_mut(node).insert(square(500));
    assert_eq!(settled(&mut rig), [node]);
}

#[test]
fn edits_made_while_picking_is_paused_are_not_lost() {
    #[derive(Resource, PartialEq)]
    struct Paused(bool);

    let (mut rig, _) = pointing_at([50.0, 50.0]);
    rig.app.insert_resource(Paused(false));
    rig.app.configure_sets(
        PreUpdate,
        PickingSystems::Backend.run_if(resource_equals(Paused(false))),
    );
    let old: Vec<_> = (0..300)
        .map(|_| rig.world().spawn(square(0)).id())
        .collect();
    assert_eq!(settled(&mut rig), [old[299]]);

    rig.world().insert_resource(Paused(true));
    assert!(old.iter().all(|&node| rig.world().despawn(node)));
    let new = rig.world().spawn(square(0)).id();
    assert!(
        old.iter().any(|old| old.index() == new.index()),
        "the case needs an index to be reused"
    );
    (0..8).for_each(|_| assert_eq!(rig.reports()[1], []));
    rig.world().insert_resource(Paused(false));
    assert_eq!(settled(&mut rig), [new]);
}

#[test]
fn unlike_in_the_stock_backend_a_node_placed_at_nan_is_never_hit() {
    let (mut rig, _) = pointing_at([550.0, 50.0]);
    let button = rig.world().spawn(square(500)).id();
    let rounded = Node {
        border_radius: BorderRadius::all(px(8)),
        ..square(0)
    };
    let broken = rig
        .world()
        .spawn((rounded, UiTransform::from_scale(Vec2::NAN)))
        .id();
    rig.frame();
    assert_eq!(
        rig.reports().map(|reports| entities(&reports)),
        [[broken], [button]]
    );
}

#[test]
fn unlike_in_the_stock_backend_a_camera_of_unknown_size_picks_nothing() {
    let (mut rig, camera) = pointing_at([50.0, 50.0]);
    rig.world()
        .get_mut::<Camera>(camera)
        .unwrap()
        .computed
        .target_info = None;
    let node = rig.world().spawn(square(0)).id();
    rig.frame();
    assert_eq!(
        rig.reports().map(|reports| entities(&reports)),
        [vec![node], vec![]]
    );
}
