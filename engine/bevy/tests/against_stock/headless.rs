//! A real Bevy app with layout, text, visibility and picking, but no window system or renderer.

use bevy_app::{App, TaskPoolPlugin};
use bevy_asset::{AssetApp, AssetPlugin};
use bevy_camera::{
    Camera, Camera2d, CameraPlugin, ComputedCameraValues, RenderTarget, RenderTargetInfo,
};
use bevy_ecs::prelude::*;
use bevy_image::{ImagePlugin, TextureAtlasPlugin};
use bevy_math::{UVec2, Vec2};
use bevy_picking::pointer::{Location, PointerLocation};
use bevy_picking::{InteractionPlugin, PickingPlugin, PickingSettings};
use bevy_window::{ExitCondition, PrimaryWindow, WindowPlugin, WindowRef};

/// The size of every window, in physical pixels.
pub(crate) const SCREEN: UVec2 = UVec2::new(1920, 1080);

/// An app that picks with the stock backend, and its primary window.
pub(crate) fn app() -> (App, Entity) {
    let mut app = App::new();
    app.insert_resource(PickingSettings {
        is_window_picking_enabled: false,
        ..Default::default()
    })
    .add_plugins((
        TaskPoolPlugin::default(),
        bevy_time::TimePlugin,
        bevy_transform::TransformPlugin,
        bevy_input::InputPlugin,
        bevy_input_focus::InputFocusPlugin,
        WindowPlugin {
            exit_condition: ExitCondition::DontExit,
            ..Default::default()
        },
        AssetPlugin::default(),
        ImagePlugin::default(),
        TextureAtlasPlugin,
        CameraPlugin,
        bevy_text::TextPlugin,
        bevy_ui::UiPlugin,
        PickingPlugin,
        InteractionPlugin,
    ))
    .init_asset::<bevy_mesh::Mesh>()
    .init_asset::<bevy_mesh::skinning::SkinnedMeshInverseBindposes>();
    let world = app.world_mut();
    let window = world
        .query_filtered::<Entity, With<PrimaryWindow>>()
        .single(world)
        .expect("there is one window");
    (app, window)
}

/// A camera on `window`, with the values that a renderer would compute.
pub(crate) fn camera(window: Entity, scale_factor: f32) -> (Camera2d, Camera, RenderTarget) {
    let target_info = Some(RenderTargetInfo {
        physical_size: SCREEN,
        scale_factor,
    });
    let computed = ComputedCameraValues {
        target_info,
        ..Default::default()
    };
    (
        Camera2d,
        Camera {
            computed,
            ..Default::default()
        },
        RenderTarget::Window(WindowRef::Entity(window)),
    )
}

/// A place on `window`, in logical pixels.
pub(crate) fn location(window: Entity, position: Vec2) -> PointerLocation {
    let target = RenderTarget::Window(WindowRef::Entity(window))
        .normalize(None)
        .expect("the window is named");
    PointerLocation::new(Location { target, position })
}
